//! Sections, fields and table rows as GSD's documents name them. Lines are counted from 0.

use std::ops::Range;

use regex::regex;

use crate::text::markdown::{self, Line, LineKind, Section, Sections};

/// What `read` gives for the first section whose title starts with `title`. Case, spaces and
/// punctuation do not count.
fn with_section<'a, T>(
    text: &'a str,
    title: &str,
    read: impl FnOnce(Section<'_, 'a>) -> T,
) -> Option<T> {
    let wanted = letters(title);
    let is_wanted = |found: &Section| found.level > 1 && letters(found.title).starts_with(&wanted);
    Sections::new(text).iter().find(is_wanted).map(read)
}

/// The lines of the section `title`.
pub fn find(text: &str, title: &str) -> Option<Range<usize>> {
    with_section(text, title, |section| section.range())
}

/// The lines of that section which are neither blank nor comments.
pub fn content<'a>(text: &'a str, title: &str) -> Vec<Line<'a>> {
    let mut lines = with_section(text, title, |found| found.lines.to_vec()).unwrap_or_default();
    lines.retain(|line| line.kind != LineKind::Comment && !line.text.trim().is_empty());
    lines
}

/// The outermost list items of that section. A ticked one starts with `[x]`.
pub fn items(text: &str, title: &str) -> Vec<String> {
    let items = with_section(text, title, |section| section.items()).into_iter().flatten();
    items.map(|(item, text)| if item.is_ticked() { format!("[x] {text}") } else { text }).collect()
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

/// The whole value of the field `label`, if the first of `lines` starts it.
pub fn wrapped_value(lines: &[Line], label: &str) -> Option<String> {
    Some(unwrapped(value(lines.first()?.text, label)?, continuation(lines)))
}

/// The lines onto which the first of `lines` wraps.
pub fn continuation<'s, 'a>(lines: &'s [Line<'a>]) -> &'s [Line<'a>] {
    /// A line this long was probably broken for its length.
    const FULL_LINE: usize = 70;
    const MOST_LINES: usize = 20;
    let continues = |pair: &&[Line]| {
        let (above, line) = (pair[0].text.trim_end(), pair[1].text);
        let starts_anew = || {
            let block_or_label =
                regex!(r"^\s*(?:$|[#|>]|<|---|[*_]*[A-Z][-/ 0-9A-Za-z]{0,30}[*_]*:)");
            markdown::list_item(line).is_some() || block_or_label.is_match(line)
        };
        let is_cut = above.ends_with([',', '—', '–'])
            || (above.chars().count() >= FULL_LINE && !above.ends_with(['.', '!', '?']));
        pair[1].kind == LineKind::Prose
            && pair[1].number == pair[0].number + 1
            && (is_cut || line.starts_with(|c: char| c.is_whitespace() || c.is_lowercase()))
            && !starts_anew()
    };
    lines
        .get(1..=lines.windows(2).take(MOST_LINES).take_while(continues).count())
        .unwrap_or_default()
}

/// `start` and the lines that continue it, as one line.
pub fn unwrapped(start: &str, rest: &[Line]) -> String {
    rest.iter().fold(start.to_owned(), |all, line| all + " " + line.text.trim()).trim().to_owned()
}

/// Whether one of two names holds all the words of the other, in their order.
pub fn is_alike(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|name| {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.fold(" ".to_owned(), |all, word| all + &word.to_lowercase() + " ")
    });
    first.contains(&second) || second.contains(&first)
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
