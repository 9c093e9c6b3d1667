//! Markdown line by line: which lines are prose, and which headings, lists and sections they form.
//!
//! Plans mix Markdown with pseudo-XML and sloppy indentation, which a CommonMark parser would take
//! for code, so this reader is deliberately more lenient.

mod fences;
mod lines;
mod sections;
mod syntax;

pub use fences::code_blocks;
pub use lines::{Line, LineKind, headings, lines, prose_lines, unclosed_fence};
pub use sections::{Section, Sections};
pub use syntax::{ListItem, heading, indent, list_item};
