//! Drafts in Markdown or plain text. A dialect picks the rows that start tasks; the rest is shared.

pub mod checklist;
pub mod list;
mod outline;
mod purpose;
mod row;
mod shapes;
pub mod steps;
mod style;
mod task;

pub use outline::Outline;
pub use style::{Style, Suspects};
