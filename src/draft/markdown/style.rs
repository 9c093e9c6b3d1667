//! How one dialect uses Markdown.

use super::outline::Outline;
use super::row::OutlineRow;
use crate::plan::State;

pub struct Style {
    /// The indexes of the rows that start tasks, in order.
    pub pick: fn(&Outline) -> Vec<usize>,
    pub ids: IdStyle,
    /// What `[-]` means.
    pub dash: State,
    /// A task that is a list item also owns the unindented lines up to the next task or heading.
    pub runs_to_next: bool,
    pub suspects: Suspects,
    /// A numbered heading that is no task is reported too.
    pub suspects_headings: bool,
}

/// What counts as an id at the start of a task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IdStyle {
    /// In a plain list, "2.0 release notes" and "T5 fine-tuning" start with none.
    SetOff,
    /// `1.2` and `T3` need no punctuation after them.
    Bare,
    /// `U1` counts too.
    Lettered,
}

/// The rows that are reported as left out when they belong to no task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suspects {
    Lines,
    Items,
    /// Checkboxes and items with an id, for dialects that keep plain lists for remarks.
    Marked,
    Checkboxes,
}

impl Style {
    /// Every checkbox is a task, with a number as its id.
    pub const NUMBERED: Self = Self {
        ids: IdStyle::Bare,
        ..Self::new(|outline| outline.indexes(OutlineRow::is_checkbox))
    };

    pub const fn new(pick: fn(&Outline) -> Vec<usize>) -> Self {
        Self {
            pick,
            ids: IdStyle::SetOff,
            dash: State::Cancelled,
            runs_to_next: false,
            suspects: Suspects::Marked,
            suspects_headings: false,
        }
    }
}
