//! The `<details>` blocks of a roadmap, and which lines lie in a shipped one.

use super::lines;
use crate::text::markdown::{Line, LineKind};

const LONGEST_SUMMARY: usize = 400;

#[derive(Debug)]
pub struct Block<'a> {
    pub start: usize,
    /// The line of its closing tag.
    pub end: Option<usize>,
    pub summary: &'a str,
}

/// Every block, by its first line.
pub fn find<'a>(text: &[Line<'a>]) -> Vec<Block<'a>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut unclosed = Vec::new();
    let mut awaits_summary = false;
    for (at, line) in text.iter().enumerate().filter(|(_, line)| line.kind == LineKind::Prose) {
        // Every other piece is inline code, where a tag is only mentioned.
        let pieces = line.text.split('`').step_by(2);
        for (index, piece) in pieces.flat_map(|piece| piece.split('<').enumerate()) {
            let (tag, after) = if index == 0 { ("", piece) } else { split_tag(piece) };
            if tag.eq_ignore_ascii_case("details") {
                unclosed.push(blocks.len());
                blocks.push(Block { start: at, end: None, summary: "" });
            } else if tag.eq_ignore_ascii_case("/details") {
                if let Some(block) = unclosed.pop() {
                    blocks[block].end = Some(at);
                }
            } else if tag.eq_ignore_ascii_case("summary") || tag.eq_ignore_ascii_case("/summary") {
                awaits_summary = !tag.starts_with('/');
            }
            if let Some(&block) = unclosed.last().filter(|_| awaits_summary)
                && !after.trim().is_empty()
            {
                let rest = &line.text[after.as_ptr().addr() - line.text.as_ptr().addr()..];
                let summary = &rest[..rest.floor_char_boundary(LONGEST_SUMMARY)];
                blocks[block].summary = summary.split("</summary").next().unwrap_or(summary);
                awaits_summary = false;
            }
        }
    }
    blocks
}

/// The name of the tag that `piece` starts with, and the text after that tag.
fn split_tag(piece: &str) -> (&str, &str) {
    let (tag, after) = piece.split_once('>').unwrap_or(("", piece));
    (tag.split(' ').next().unwrap_or(tag), after)
}

/// For each line, whether a shipped block holds it. A block that never closes would hide all the
/// open work below it, so it holds nothing.
pub fn shipped_lines(blocks: &[Block], count: usize) -> Vec<bool> {
    let mut shipped = vec![false; count];
    let mut covered = 0;
    for block in blocks.iter().filter(|block| lines::is_shipped(block.summary)) {
        if let Some(end) = block.end.filter(|&end| end >= covered) {
            shipped[block.start.max(covered)..=end].fill(true);
            covered = end + 1;
        }
    }
    shipped
}

pub fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.split_once('>').map_or(piece, |x| x.1))).collect()
}
