//! Inserts whole lines into a text, and takes them out again.

use super::Undo;

pub fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The indentation of the line that holds the offset `at`.
pub fn indent_at(text: &str, at: usize) -> &str {
    let line = text[..at].rsplit('\n').next().unwrap_or_default();
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// `text` with `lines` at the offset `at`, which starts a line or ends the text.
pub fn insert(text: &str, at: usize, lines: &str) -> (String, Undo) {
    let (head, tail) = text.split_at(at);
    let gap = if head.is_empty() || head.ends_with('\n') { "" } else { "\n" };
    let inserted = format!("{gap}{lines}");
    let text = format!("{head}{}{tail}", inserted.replace('\n', line_end(text)));
    (text, Undo { inserted, ..Undo::default() })
}

/// `text` with `lines` at its end, after an empty line.
pub fn append(text: &str, lines: &str) -> (String, Undo) {
    let gap = if text.is_empty() { "" } else { "\n" };
    insert(text, text.len(), &format!("{gap}{lines}"))
}

/// `text` without `lines`, if it holds them.
pub fn cut(text: &str, lines: &str) -> Option<String> {
    let crlf = lines.replace('\n', "\r\n");
    let (head, tail) = text.rsplit_once(&crlf).or_else(|| text.rsplit_once(lines))?;
    // The lines may have brought the end of the line before them, which what follows now needs.
    let is_joined = !head.is_empty() && !head.ends_with('\n') && !tail.is_empty();
    Some(format!("{head}{}{tail}", if is_joined { line_end(text) } else { "" }))
}
