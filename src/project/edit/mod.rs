//! Edits to the two files that people and other tools also write.

pub mod quick_table;
pub mod roadmap;
pub mod state;
