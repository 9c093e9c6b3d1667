//! A document as its headings, each with the lines below it.

use std::ops::Range;

use super::lines::{Line, LineKind, lines, lines_with_body};
use super::syntax::{ListItem, indent, list_item};
use crate::text::one_line;

pub struct Sections<'a>(Vec<Line<'a>>);

impl<'a> Sections<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(lines(text).collect())
    }

    /// For a caller that has already found the `body` after the front matter.
    pub fn with_body(text: &'a str, body: &str) -> Self {
        let mut all = Vec::with_capacity(memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1);
        all.extend(lines_with_body(text, body));
        Self(all)
    }

    /// The whole text, as a section without a heading.
    pub fn whole(&self) -> Section<'_, 'a> {
        Section { lines: &self.0, ..Section::default() }
    }

    /// One for each heading of any level, in the order of the text.
    pub fn iter(&self) -> impl Iterator<Item = Section<'_, 'a>> {
        self.0.iter().filter_map(|line| {
            let (level, title) = line.heading()?;
            let lines = until_heading(&self.0[line.number..], level);
            Some(Section { level, title, line: line.number, lines })
        })
    }
}

/// The default is an empty section, which can stand in for a missing one.
#[derive(Debug, Clone, Copy, Default)]
pub struct Section<'s, 'a> {
    pub level: usize,
    pub title: &'a str,
    /// The number of the heading's line.
    pub line: usize,
    /// Up to the next heading that is no deeper, so its subsections are among them.
    pub lines: &'s [Line<'a>],
}

impl<'s, 'a> Section<'s, 'a> {
    /// The indexes of its lines, counted from 0.
    pub fn range(self) -> Range<usize> {
        self.line..self.line + self.lines.len()
    }

    /// The sections directly in it.
    pub fn subsections(self) -> impl Iterator<Item = Self> {
        let mut rest = self.lines;
        std::iter::from_fn(move || {
            let (index, (level, title)) =
                rest.iter().enumerate().find_map(|(index, line)| Some((index, line.heading()?)))?;
            let (line, lines) = (rest[index].number, until_heading(&rest[index + 1..], level));
            rest = &rest[index + 1 + lines.len()..];
            Some(Self { level, title, line, lines })
        })
    }

    pub fn without_subsections(self) -> Self {
        Self { lines: until_heading(self.lines, usize::MAX), ..self }
    }

    pub fn prose(self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().filter(|line| line.kind == LineKind::Prose).map(|line| line.text)
    }

    /// The first paragraph, on one line.
    pub fn paragraph(self) -> String {
        let lines = self.prose().map(str::trim).skip_while(|line| line.is_empty());
        one_line(&lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
    }

    /// The outermost list items, each with its text joined to the lines that continue it.
    pub fn items(self) -> Vec<(ListItem<'a>, String)> {
        let mut items: Vec<(ListItem, String)> = Vec::new();
        let (mut margin, mut is_open) = (usize::MAX, false);
        for line in self.prose().filter(|line| !line.trim().is_empty()) {
            match (list_item(line), items.last_mut()) {
                // One stray space does not nest an item.
                (Some(item), _) if item.indent <= margin.saturating_add(1) => {
                    (margin, is_open) = (margin.min(item.indent), true);
                    items.push((item, item.text.to_owned()));
                }
                (None, Some((_, text))) if is_open && indent(line) > margin => {
                    text.extend([" ", line.trim()]);
                }
                _ => is_open = false,
            }
        }
        items
    }
}

fn until_heading<'s, 'a>(lines: &'s [Line<'a>], deepest: usize) -> &'s [Line<'a>] {
    let ends = |line: &Line| line.heading().is_some_and(|(level, _)| level <= deepest);
    &lines[..lines.iter().position(ends).unwrap_or(lines.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_section_holds_its_subsections_and_ignores_headings_in_code() {
        let sections =
            Sections::new("## A\n\nDig\nin.\n\n```\n# no\n```\n### B\n- x\n  y\n  - z\n## C");
        let all: Vec<_> = sections.iter().collect();
        let ranges: Vec<_> = all.iter().map(|section| (section.title, section.range())).collect();
        assert_eq!(ranges, [("A", 1..12), ("B", 9..12), ("C", 13..13)]);
        assert_eq!(all[0].without_subsections().range(), 1..8);
        assert_eq!(all[0].paragraph(), "Dig in.");
        assert_eq!(all[0].items().into_iter().map(|item| item.1).collect::<Vec<_>>(), ["x y"]);
    }
}
