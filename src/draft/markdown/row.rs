//! One line of a Markdown draft.

use super::purpose::SectionPurpose;
use crate::draft::label::{self, Label};
use crate::text::markdown::{self, ListItem};

/// The level of a line that serves as a heading without being one, such as `**Backend**`.
pub const CAPTION_LEVEL: usize = 7;

#[derive(Debug, Clone, Copy)]
pub enum RowShape<'a> {
    Heading {
        level: usize,
        title: &'a str,
    },
    Item(ListItem<'a>),
    Text,
    /// The rest of the item or text above, wrapped onto another line.
    Wrapped,
    /// A code block, table, quotation, rule or lone tag.
    Block,
}

/// A line that is not blank.
#[derive(Debug, Clone, Copy)]
pub struct OutlineRow<'a> {
    /// Trimmed.
    pub written: &'a str,
    /// The same without a closing [`OutlineRow::TICK`], so that ticking a task never changes its shape.
    pub text: &'a str,
    pub line: usize,
    pub indent: usize,
    pub shape: RowShape<'a>,
    pub follows_blank: bool,
    /// The row of the nearest heading that holds this one.
    pub under: Option<usize>,
    /// What that heading, and those that hold it, are for.
    pub purpose: SectionPurpose,
    /// It is a heading in a series such as `A1`, `A2`, `B1`.
    pub is_lettered: bool,
}

impl<'a> OutlineRow<'a> {
    /// What marks a task that has no checkbox as done.
    pub const TICK: &'static str = " (done)";

    /// Its closing tick, or nothing.
    pub fn tick(&self) -> &'a str {
        &self.written[self.text.len()..]
    }

    /// The title of a heading such as `## [x] Dig`, as an item.
    pub fn heading_checkbox(&self) -> Option<ListItem<'a>> {
        let item = markdown::list_item(self.heading()?.1)?;
        Some(item).filter(|item| item.checkbox.is_some() && item.number.is_none())
    }

    pub fn heading(&self) -> Option<(usize, &'a str)> {
        match self.shape {
            RowShape::Heading { level, title } => Some((level, title)),
            _ => None,
        }
    }

    /// The label of a heading, past any checkbox.
    pub fn heading_label(&self) -> Option<Label<'a>> {
        // This is asked again for each heading below, so it must not cost a long title's length.
        const LONGEST_LABEL: usize = 80;
        let title = self.heading()?.1;
        let title = &title[..title.floor_char_boundary(LONGEST_LABEL)];
        let checkbox = markdown::list_item(title).filter(|item| item.checkbox.is_some());
        self.label_in(checkbox.filter(|item| item.number.is_none()).map_or(title, |item| item.text))
    }

    /// The label that starts `words`, which are this row's.
    pub fn label_in<'w>(&self, words: &'w str) -> Option<Label<'w>> {
        if self.is_lettered { label::lettered(words) } else { label::label(words) }
    }

    /// The words of the row, without its label.
    pub fn name(&self) -> &'a str {
        // This is asked of a heading for each row below it, so it must not cost a long title's length.
        const LONGEST_NAME: usize = 400;
        let words = &self.words()[..self.words().floor_char_boundary(LONGEST_NAME)];
        self.label_in(words).map_or(words, |label| label.rest)
    }

    pub fn item(&self) -> Option<ListItem<'a>> {
        match self.shape {
            RowShape::Item(item) => Some(item),
            _ => None,
        }
    }

    pub fn is_checkbox(&self) -> bool {
        self.item().is_some_and(|item| item.checkbox.is_some())
    }

    /// The number of an ordered item.
    pub fn number(&self) -> Option<&'a str> {
        self.item()?.number
    }

    pub fn is_text(&self) -> bool {
        matches!(self.shape, RowShape::Text)
    }

    /// The words of the row, without its heading or list marker.
    pub fn words(&self) -> &'a str {
        match self.shape {
            RowShape::Heading { title, .. } => title,
            RowShape::Item(item) => item.text,
            _ => self.text,
        }
    }
}
