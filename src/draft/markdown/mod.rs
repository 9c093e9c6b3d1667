//! Drafts in Markdown or plain text. A dialect picks the rows that start tasks; the rest is shared.

pub mod checklist;
pub mod constraints;
mod left_out;
pub mod list;
mod options;
mod outline;
mod phases;
mod purpose;
mod read;
mod row;
mod shapes;
mod state;
pub mod steps;
mod style;
pub mod table;
mod task;

pub use outline::Outline;
pub use purpose::SectionPurpose;
pub use row::OutlineRow;
pub use style::{IdStyle, Style, Suspects};
