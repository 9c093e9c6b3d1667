//! What one line of prose is: a heading or a list item.

/// The level and title of a `#` heading.
pub fn heading(line: &str) -> Option<(usize, &str)> {
    let line = Some(line.trim_start()).filter(|line| line.starts_with('#'))?.trim_end();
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
