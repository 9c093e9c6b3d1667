//! Markdown line by line: which lines are prose, and which of those are headings and list items.
//!
//! Plans mix Markdown with pseudo-XML and sloppy indentation, which a CommonMark parser would take
//! for code, so this reader is deliberately more lenient.

use super::front_matter;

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

/// Every line of `text`. Line ends may be `\n` or `\r\n`.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let body_start = front_matter::locate(text).map_or(0, |block| text.len() - block.body.len());
    let last_comment_end = memchr::memmem::rfind(text.as_bytes(), b"-->").unwrap_or(0);
    let mut next_offset = 0;
    let mut fence: Option<&str> = None;
    // A sample or prompt often holds a fence as long as its own, which its author means to nest.
    let mut in_inner_fence = false;
    let mut in_comment = false;
    text.split_inclusive('\n').enumerate().map(move |(index, whole)| {
        let offset = next_offset;
        next_offset += whole.len();
        let text = whole.trim_end_matches(['\n', '\r']);
        let content = text.trim();
        let kind = if offset < body_start {
            LineKind::FrontMatter
        } else if let Some(opening) = fence {
            let marks = fence_of(content).filter(|marks| marks.starts_with(opening));
            if marks == Some(content) {
                fence = fence.filter(|_| std::mem::take(&mut in_inner_fence));
            } else if let Some(marks) = marks {
                // The end of a string may follow the marks that close it.
                in_inner_fence = content[marks.len()..].starts_with(char::is_alphabetic);
            }
            LineKind::Code
        } else if let Some(opening) =
            fence_of(list_item(content).map_or(content, |item| item.text)).filter(|_| !in_comment)
        {
            fence = Some(opening);
            LineKind::Code
        } else {
            let has_prose = scan_comments(content, &mut in_comment);
            // A comment that never ends would swallow the rest unseen, so it counts as text.
            in_comment &= next_offset <= last_comment_end;
            if has_prose { LineKind::Prose } else { LineKind::Comment }
        };
        Line { text, number: index + 1, offset, kind }
    })
}

/// The lines that are neither front matter, code nor comment.
pub fn prose_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| line.kind == LineKind::Prose)
}

/// The run of backticks or tildes with which `content` opens or closes a fence.
fn fence_of(content: &str) -> Option<&str> {
    let mark = content.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let info = content.trim_start_matches(mark);
    let run = &content[..content.len() - info.len()];
    (run.len() >= 3 && !info.contains(mark)).then_some(run)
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

/// The level and title of a `#` heading.
pub fn heading(line: &str) -> Option<(usize, &str)> {
    let line = line.trim();
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    if !(1..=6).contains(&level) || !(title.is_empty() || title.starts_with(char::is_whitespace)) {
        return None;
    }
    let unclosed = title.trim_end_matches('#');
    Some((level, if unclosed.ends_with(' ') { unclosed } else { title }.trim()))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ListItem<'a> {
    /// In columns, with a tab as four.
    pub indent: usize,
    /// The number of an ordered item, without its `.` or `)`.
    pub number: Option<&'a str>,
    /// What stands inside a checkbox: a space, `x`, or a mark such as `-` for work in progress.
    pub checkbox: Option<char>,
    pub text: &'a str,
}

impl ListItem<'_> {
    pub fn is_ticked(&self) -> bool {
        matches!(self.checkbox, Some('x' | 'X'))
    }
}

/// A line that starts with a bullet, a number or a checkbox.
pub fn list_item(line: &str) -> Option<ListItem<'_>> {
    let content = line.trim_start();
    let digits = content.bytes().take_while(u8::is_ascii_digit).count();
    let spaced = |rest: &&str| {
        rest.is_empty() || rest.starts_with(char::is_whitespace) || checkbox(rest).is_some()
    };
    let (number, rest) = if (1..=9).contains(&digits) {
        (Some(&content[..digits]), content[digits..].strip_prefix(['.', ')']).filter(spaced)?)
    } else if let Some(rest) =
        content.strip_prefix(['•', '◦', '▪', '‣', '●', '○', '■', '·', '\u{f0b7}'])
    {
        (None, rest)
    } else if let Some(rest) = content.strip_prefix(['-', '*', '+', '–', '—']).filter(spaced) {
        (None, rest)
    } else {
        (None, checkbox(content).map(|_| content)?)
    };
    let (checkbox, text) =
        checkbox(rest.trim_start()).map_or((None, rest), |(mark, text)| (Some(mark), text));
    Some(ListItem { indent: indent(line), number, checkbox, text: text.trim() })
}

fn checkbox(text: &str) -> Option<(char, &str)> {
    let mut characters = text.chars();
    match characters.next()? {
        '☐' => return Some((' ', characters.as_str())),
        '☑' | '☒' => return Some(('x', characters.as_str())),
        '[' => {}
        _ => return None,
    }
    let (mark, rest) = match characters.next()? {
        ']' => (' ', characters.as_str()),
        '✓' | '✔' | '✅' => ('x', characters.as_str().strip_prefix(']')?),
        mark => (mark, characters.as_str().strip_prefix(']')?),
    };
    (" xX-~/!>?*".contains(mark) && !rest.starts_with('(')).then_some((mark, rest))
}

/// The leading white space of `line` in columns, with a tab as four.
pub fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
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
    fn list_items_take_every_usual_marker() {
        for line in ["- go", "*\tgo", "•go", "12) go", "- [ ] go", "-[x] go", "[ ] go", "☐ go"]
        {
            assert_eq!(list_item(line).map(|item| item.text), Some("go"), "{line}");
        }
        for line in ["-5 degrees", "**bold**", "3.2.0 is out", "[x](link)", "---"] {
            assert_eq!(list_item(line), None, "{line}");
        }
    }

    #[test]
    fn a_heading_keeps_a_sharp_in_its_title() {
        assert_eq!(heading("## Port to C#"), Some((2, "Port to C#")));
        assert_eq!(heading("## Closed ##"), Some((2, "Closed")));
        assert_eq!(heading("#42 is fixed"), None);
    }
}
