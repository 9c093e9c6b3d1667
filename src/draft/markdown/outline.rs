//! A Markdown draft as rows, each with its shape and the heading that it stands under.

use std::ops::Range;

use super::purpose::{self, SectionPurpose};
use super::row::{CAPTION_LEVEL, OutlineRow, RowShape};
use super::{options, shapes};
use crate::draft::label::{self, LabelKind};
use crate::draft::slot::offset_in;
use crate::text::markdown::{self, LineKind};

pub struct Outline<'a> {
    pub text: &'a str,
    pub rows: Vec<OutlineRow<'a>>,
    /// The row of the heading that names the whole document.
    pub title: Option<usize>,
    /// The line of a code fence that runs to the end.
    pub unclosed_fence: Option<usize>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut outline = Self { text, rows: Vec::new(), title: None, unclosed_fence: None };
        let (mut follows_blank, mut in_code) = (true, false);
        for line in markdown::lines(text) {
            let written = line.text.trim();
            let content = written.strip_suffix(OutlineRow::TICK).map_or(written, str::trim_end);
            let unticked = &line.text[..offset_in(line.text, content) + content.len()];
            let shape = match line.kind {
                LineKind::Prose if !content.is_empty() => Some(shapes::of_line(unticked)),
                LineKind::Code if !in_code => Some(RowShape::Block),
                _ => None,
            };
            in_code = line.kind == LineKind::Code;
            outline.rows.extend(shape.map(|shape| OutlineRow {
                written,
                text: content,
                line: line.number,
                indent: markdown::indent(line.text),
                shape,
                follows_blank,
                under: None,
                purpose: SectionPurpose::Other,
                is_lettered: false,
            }));
            follows_blank = content.is_empty();
        }
        outline.unclosed_fence = in_code.then(|| markdown::unclosed_fence(text)).flatten();
        shapes::settle_text(&mut outline.rows);
        outline.mark_lettered_series();
        outline.link_headings();
        for at in options::passed_over(&outline.rows) {
            let end = at + outline.body(at).count();
            outline.rows[at..=end]
                .iter_mut()
                .for_each(|it| it.purpose = SectionPurpose::Background);
        }
        outline
    }

    /// The rows with their indexes.
    pub fn indexed(&self) -> impl Iterator<Item = (usize, &OutlineRow<'a>)> + Clone {
        self.rows.iter().enumerate()
    }

    /// The indexes of the rows that pass `test`.
    pub fn indexes(&self, test: impl Fn(&OutlineRow<'a>) -> bool) -> Vec<usize> {
        self.indexed().filter(|(_, row)| test(row)).map(|(at, _)| at).collect()
    }

    /// The headings called `name`, whatever their case and punctuation.
    pub fn headings_called(&self, name: &str) -> Vec<usize> {
        let start = name.as_bytes().first().copied().unwrap_or_default();
        self.indexes(|row| {
            // Few headings have the right initial, which is far quicker to test.
            let first =
                row.heading().and_then(|(_, title)| title.bytes().find(u8::is_ascii_alphabetic));
            first.is_some_and(|first| first.eq_ignore_ascii_case(&start))
                && purpose::words(row.name()) == name
        })
    }

    /// The checkboxes below any of `headings`, which are in order.
    pub fn checkboxes_under(&self, headings: &[usize]) -> Vec<usize> {
        let mut boxes = self.indexes(|row| !headings.is_empty() && row.is_checkbox());
        boxes
            .retain(|&at| self.headings_over(at).any(|over| headings.binary_search(&over).is_ok()));
        boxes
    }

    /// The text of `rows` as it was written, with its code blocks.
    pub fn written(&self, rows: Range<usize>) -> &'a str {
        let start_of = |at: usize| {
            let offset =
                self.rows.get(at).map_or(self.text.len(), |row| offset_in(self.text, row.text));
            self.text[..offset].trim_end_matches([' ', '\t']).len()
        };
        self.text[start_of(rows.start)..start_of(rows.end)].trim_end()
    }

    /// The indexes of the headings that hold the row at `at`, nearest first.
    pub fn headings_over(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.rows[at].under, |&heading| self.rows[heading].under)
    }

    /// The rows that belong to the one at `at`: a heading's section, or what is indented below.
    pub fn body(&self, at: usize) -> impl Iterator<Item = &OutlineRow<'a>> + Clone {
        let head = self.rows[at];
        self.rows[at + 1..].iter().take_while(move |row| match (head.heading(), row.shape) {
            (Some((own, _)), RowShape::Heading { level, .. }) => level > own,
            (Some(_), _) | (None, RowShape::Wrapped) => true,
            (None, RowShape::Heading { .. }) => false,
            (None, RowShape::Text) if head.is_text() => false,
            (None, _) => row.indent > head.indent + usize::from(row.item().is_some()),
        })
    }

    /// A series starts at `A` and never skips a letter, so `P0` and `S3` stay words.
    fn mark_lettered_series(&mut self) {
        let (mut series, mut last) = (Vec::new(), None);
        for (at, row) in self.indexed() {
            let label = OutlineRow { is_lettered: true, ..*row }.heading_label();
            let label = label.filter(|label| label.kind == LabelKind::Number);
            let Some(letter) = label.and_then(|label| label::letter(label.id)) else { continue };
            if letter == b'A' || last.is_some_and(|last| letter == last || letter == last + 1) {
                series.push(at);
                last = Some(letter);
            }
        }
        if series.len() > 1 {
            series.into_iter().for_each(|at| self.rows[at].is_lettered = true);
        }
    }

    fn link_headings(&mut self) {
        let first = self.rows.iter().position(|row| row.heading().is_some());
        let top = self.indexes(|row| row.heading().is_some_and(|(level, _)| level == 1));
        let is_unlabelled = |at: usize| self.rows[at].label_in(self.rows[at].words()).is_none();
        self.title =
            first.filter(|&at| top == [at] || (top.first() == Some(&at) && is_unlabelled(at)));
        let mut open: Vec<(usize, usize, SectionPurpose)> = Vec::new();
        for (at, row) in self.rows.iter_mut().enumerate() {
            if let Some((level, _)) = row.heading() {
                open.truncate(open.partition_point(|&(_, outer, _)| outer < level));
            }
            if let Some(&(heading, _, purpose)) = open.last() {
                (row.under, row.purpose) = (Some(heading), purpose);
            }
            if let Some((level, title)) = row.heading() {
                // The document's title says nothing of a section's purpose, and a mere caption such as
                // `**Steps**` does not start a work section.
                let purpose = match purpose::of_section(title, row.label_in(title), row.purpose) {
                    _ if self.title == Some(at) => SectionPurpose::Other,
                    _ if row.purpose != SectionPurpose::Work && purpose::is_aside(title) => {
                        SectionPurpose::Background
                    }
                    SectionPurpose::Work if level == CAPTION_LEVEL => row.purpose,
                    purpose => purpose,
                };
                open.push((at, level, purpose));
            }
        }
    }
}
