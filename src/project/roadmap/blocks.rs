//! The `<details>` blocks of a roadmap, and which lines lie in a shipped one.

use regex::regex;

use super::lines;
use crate::text::markdown::{Line, LineKind};

const LONGEST_SUMMARY: usize = 400;
/// How many lines below its tag the text of a summary may start.
const SUMMARY_LINES: usize = 5;

#[derive(Debug)]
pub struct DetailsBlock {
    pub start: usize,
    /// The line of its closing tag.
    pub end: Option<usize>,
    /// Without its tags.
    pub summary: String,
}

/// Every block, by its first line.
pub fn find(text: &[Line]) -> Vec<DetailsBlock> {
    let (mut blocks, mut unclosed) = (Vec::new(), Vec::new());
    let has_tag = |line: &Line| line.kind == LineKind::Prose && line.text.contains('<');
    for (at, line) in text.iter().enumerate().filter(|(_, line)| has_tag(line)) {
        // Inline code is matched too, so that a tag which it only mentions is passed over.
        let tags = regex!("(?i)`[^`]*`?|<(/?details|summary)(?: [^<>]*)?>");
        for tag in tags.captures_iter(line.text) {
            let name = tag.get(1).map(|name| name.as_str().to_ascii_lowercase());
            match (name.as_deref(), unclosed.last().copied()) {
                (Some("details"), _) => {
                    unclosed.push(blocks.len());
                    blocks.push(DetailsBlock { start: at, end: None, summary: String::new() });
                }
                (Some("/details"), Some(block)) => {
                    blocks[block].end = Some(at);
                    unclosed.pop();
                }
                (Some("summary"), Some(block)) => {
                    let rest = &line.text[tag.get_match().end()..];
                    blocks[block].summary = summary(rest, &text[at + 1..]);
                }
                _ => {}
            }
        }
    }
    blocks
}

/// The first line of text in a summary, which starts in the `rest` of its line or `below` it.
fn summary(rest: &str, below: &[Line]) -> String {
    let lines = [rest].into_iter().chain(below.iter().take(SUMMARY_LINES).map(|line| line.text));
    let lines =
        Vec::from_iter(lines.map(|line| &line[..line.floor_char_boundary(LONGEST_SUMMARY)]));
    let text = lines.join("\n");
    let text = regex!("(?is)</summary.*|<[^<>]*>").replace_all(&text, "");
    text.trim_start().lines().next().unwrap_or_default().to_owned()
}

/// For each line, whether a shipped block holds it. A block that never closes would hide all the
/// open work below it, so it holds nothing.
pub fn shipped_lines(blocks: &[DetailsBlock], count: usize) -> Vec<bool> {
    let mut shipped = vec![false; count];
    let mut covered = 0;
    for block in blocks.iter().filter(|block| lines::is_shipped(&block.summary)) {
        if let Some(end) = block.end.filter(|&end| end >= covered) {
            shipped[block.start.max(covered)..=end].fill(true);
            covered = end + 1;
        }
    }
    shipped
}
