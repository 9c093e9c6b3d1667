//! Sorts lines into prose, front matter, code and comments.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::fences::Fences;
use super::syntax::{heading, list_item};
use crate::text::{front_matter, lines_with_ends};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Prose,
    FrontMatter,
    /// A code fence, or a line inside one.
    Code,
    /// A line that lies wholly inside an HTML comment.
    Comment,
}

#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// Without its line end.
    pub text: &'a str,
    /// From 1.
    pub number: usize,
    /// Where the line starts in the text, in bytes.
    pub offset: usize,
    pub kind: LineKind,
}

impl<'a> Line<'a> {
    /// Its level and title, if it is a `#` heading outside code and comments.
    #[inline]
    pub fn heading(&self) -> Option<(usize, &'a str)> {
        // This is asked of each line many times, and the first character rules most of them out.
        let may_be =
            self.kind == LineKind::Prose && !matches!(self.text.as_bytes(), [] | [b'$'..=b'~', ..]);
        may_be.then(|| heading(self.text))?
    }
}

/// Every line of `text`. Line ends may be `\n` or `\r\n`.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines_with_body(text, body_of(text))
}

/// [`lines`] for a caller that has already found the `body` after the front matter.
pub fn lines_with_body<'a>(text: &'a str, body: &str) -> impl Iterator<Item = Line<'a>> + use<'a> {
    lines_and_fences(text, body).map(|(line, _)| line)
}

/// The lines that are neither front matter, code nor comment.
pub fn prose_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| line.kind == LineKind::Prose)
}

/// The level and title of each heading.
pub fn headings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter_map(|line| line.heading())
}

/// The number of the line that opens a code block which never ends.
pub fn unclosed_fence(text: &str) -> Option<usize> {
    lines_and_fences(text, body_of(text))
        .fold(None, |opened, (line, is_open)| opened.or(Some(line.number)).filter(|_| is_open))
}

fn body_of(text: &str) -> &str {
    front_matter::locate(text).map_or(text, |block| block.body)
}

/// Each line, and whether a code block is open after it.
fn lines_and_fences<'a>(
    text: &'a str,
    body: &str,
) -> impl Iterator<Item = (Line<'a>, bool)> + use<'a> {
    static COMMENT: LazyLock<[Finder; 2]> = LazyLock::new(|| ["<!--", "-->"].map(Finder::new));
    let (document, body_start) = (text, text.len() - body.len());
    let has_comments = COMMENT[0].find(text.as_bytes()).is_some();
    let last_comment_end = has_comments.then(|| COMMENT[1].find_iter(text.as_bytes()).last());
    let last_comment_end = last_comment_end.flatten().unwrap_or(0);
    let (mut next_offset, mut fences, mut in_comment) = (0, Fences::default(), false);
    lines_with_ends(text).zip(1..).map(move |(whole, number)| {
        let offset = next_offset;
        next_offset += whole.len();
        let text = whole.trim_end_matches(['\n', '\r']);
        let kind = if offset < body_start {
            LineKind::FrontMatter
        } else if !in_comment && fences.is_code(text.trim()) {
            LineKind::Code
        } else if !has_comments {
            LineKind::Prose
        } else {
            let has_prose = scan_comments(text.trim(), &mut in_comment);
            // A comment that never ends would swallow the rest unseen, so it counts as text.
            in_comment &= next_offset <= last_comment_end;
            in_comment = in_comment && (!has_prose || ends_in_its_block(&document[next_offset..]));
            if has_prose { LineKind::Prose } else { LineKind::Comment }
        };
        (Line { text, number, offset, kind }, fences.is_open())
    })
}

/// Whether a comment that opens after some words ends before the next item or heading. If it does
/// not, its `<!--` is one of those words.
fn ends_in_its_block(rest: &str) -> bool {
    const MOST_LINES: usize = 50;
    let mut block = rest
        .lines()
        .take(MOST_LINES)
        .take_while(|line| list_item(line).is_none() && heading(line).is_none());
    block.any(|line| line.contains("-->"))
}

/// Follows the comments on a line, and tells whether it is prose: blank, or with text outside them.
fn scan_comments(mut rest: &str, in_comment: &mut bool) -> bool {
    let mut has_prose = rest.is_empty() && !*in_comment;
    let mut backticks = 0;
    while !rest.is_empty() {
        if *in_comment {
            let Some((_, after)) = rest.split_once("-->") else { break };
            (rest, *in_comment) = (after.trim_start(), false);
        } else {
            let Some((before, after)) = rest.split_once("<!--") else { return true };
            has_prose |= !before.is_empty();
            backticks += before.matches('`').count();
            (rest, *in_comment) = (after, backticks % 2 == 0);
        }
    }
    has_prose
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fences_comments_and_front_matter_are_not_prose() {
        let text = "---\na: b\n---\none\n````md\n```\nno\n````\n<!--\nno\n-->\ntwo `<!--`\nthree <!-- x -->\n<!-- open\nfour";
        let prose: Vec<_> = prose_lines(text).map(|line| line.number).collect();
        assert_eq!(prose, [4, 12, 13, 15]);
    }

    #[test]
    fn only_the_fence_that_stays_open_is_unclosed() {
        assert_eq!(unclosed_fence("```\na\n```"), None);
        assert_eq!(unclosed_fence("```\na\n```\n~~~\nb\n"), Some(4));
    }
}
