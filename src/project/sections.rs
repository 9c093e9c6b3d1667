//! The sections and tables of a Markdown document. Lines are counted from 0.

use std::ops::Range;

use crate::text::markdown::{self, Line, LineKind};

/// The lines under the first heading whose title starts with `title`, up to the next heading that
/// is no deeper. Case, spaces and punctuation do not count.
pub fn find(text: &str, title: &str) -> Option<Range<usize>> {
    let wanted = letters(title);
    let mut headings = markdown::prose_lines(text)
        .filter_map(|line| Some((line.number, markdown::heading(line.text)?)));
    let (start, (level, _)) =
        headings.find(|(_, (level, title))| *level > 1 && letters(title).starts_with(&wanted))?;
    let end = headings.find(|(_, (other, _))| *other <= level).map(|(number, _)| number - 1);
    Some(start..end.unwrap_or_else(|| text.lines().count()))
}

/// The lines of that section which are neither blank nor comments.
pub fn content<'a>(text: &'a str, title: &str) -> Vec<Line<'a>> {
    let range = find(text, title).unwrap_or_default();
    let inside = markdown::lines(text).skip(range.start).take(range.len());
    inside.filter(|line| line.kind != LineKind::Comment && !line.text.trim().is_empty()).collect()
}

/// The outermost list items of that section, each with the lines that it runs on to.
pub fn items(text: &str, title: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for line in content(text, title).iter().filter(|line| line.kind == LineKind::Prose) {
        match (markdown::list_item(line.text), items.last_mut()) {
            (Some(item), _) if item.indent < 2 && item.is_ticked() => {
                items.push(format!("[x] {}", item.text));
            }
            (Some(item), _) if item.indent < 2 => items.push(item.text.to_owned()),
            (None, Some(last)) if markdown::indent(line.text) >= 2 => {
                *last = format!("{last} {}", line.text.trim());
            }
            _ => {}
        }
    }
    items
}

/// Whether a line only says that there is nothing yet.
pub fn is_placeholder(line: &str) -> bool {
    let line = line.trim();
    let words = letters(line);
    (line.starts_with('{') && line.ends_with('}'))
        || ["none", "noneyet", "nonecurrently", "tbd", "na"].contains(&words.as_str())
}

/// The letters and digits of `text`, in lower case.
pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Where the value starts in `Label: value`, `**Label**: value` or `**Label:** value`.
pub fn value_start(line: &str, label: &str) -> Option<usize> {
    let text = line.trim_start_matches(|c: char| c == '*' || c == '-' || c.is_whitespace());
    let (start, rest) = text.split_at_checked(label.len())?;
    let after_colon = rest.trim_start_matches('*').strip_prefix(':')?;
    let is_open = line.trim_start().starts_with("**") && !rest.starts_with('*');
    let value = after_colon.strip_prefix("**").filter(|_| is_open).unwrap_or(after_colon);
    start.eq_ignore_ascii_case(label).then(|| line.len() - value.trim_start().len())
}

pub fn value<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    value_start(line, label).map(|start| line[start..].trim_end())
}

/// The cells of a table row as written, spaces included.
pub fn cells(line: &str) -> Option<Vec<&str>> {
    let inner = line.trim().strip_prefix('|')?;
    let mut cells = Vec::new();
    let mut start = 0;
    for (at, _) in inner.match_indices('|').filter(|(at, _)| !inner[..*at].ends_with('\\')) {
        cells.push(&inner[start..at]);
        start = at + 1;
    }
    cells.extend(Some(&inner[start..]).filter(|last| !last.is_empty()));
    Some(cells)
}
