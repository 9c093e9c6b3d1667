//! One line of a Markdown draft.

use super::sections::Role;
use crate::text::markdown::ListItem;

/// The level of a line that serves as a heading without being one, such as `**Backend**`.
pub const CAPTION_LEVEL: usize = 7;

#[derive(Debug, Clone, Copy)]
pub enum Shape<'a> {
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
pub struct Row<'a> {
    /// Trimmed.
    pub text: &'a str,
    pub line: usize,
    pub indent: usize,
    pub shape: Shape<'a>,
    pub follows_blank: bool,
    /// The row of the nearest heading that holds this one.
    pub under: Option<usize>,
    /// What that heading, and those that hold it, are for.
    pub role: Role,
}

impl<'a> Row<'a> {
    pub fn heading(&self) -> Option<(usize, &'a str)> {
        match self.shape {
            Shape::Heading { level, title } => Some((level, title)),
            _ => None,
        }
    }

    pub fn item(&self) -> Option<ListItem<'a>> {
        match self.shape {
            Shape::Item(item) => Some(item),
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
        matches!(self.shape, Shape::Text)
    }

    /// The words of the row, without its heading or list marker.
    pub fn words(&self) -> &'a str {
        match self.shape {
            Shape::Heading { title, .. } => title,
            Shape::Item(item) => item.text,
            _ => self.text,
        }
    }
}
