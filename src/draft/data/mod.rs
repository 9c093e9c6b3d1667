//! Drafts whose tasks are records with named fields: JSON, YAML, CSV and tables.
//!
//! Each format is parsed into nodes, and one reader knows what the fields are called.

pub mod json;
mod lists;
mod node;
mod record;
pub mod yaml;

pub use lists::{Lists, holds_tasks};
pub use node::{Node, Value, split_cells};
pub use record::{Conventions, TaskFields, is_known_key, is_title_key, key_of};
