//! What a user can ask for: one request type and one function for each operation.
//!
//! A request's fields are the arguments of its MCP tool, and their comments are what a model reads.
//! Fields marked `serde(skip)` are offered by the command line alone.

mod decompose;
mod flow;
mod load;
mod plan_brief;
mod progress;
pub mod project;
mod record;
mod skills;
mod suggest;

pub use decompose::*;
pub use flow::*;
pub use load::*;
pub use progress::*;
pub use record::*;
pub use skills::*;
pub use suggest::*;

// These features have the shape of an operation as they are.
pub use crate::check::{CheckRequest as Check, check};
pub use crate::install::{install, uninstall};
pub use crate::learn::record as learn;
pub use crate::report::report;
