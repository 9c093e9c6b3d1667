//! The word tables, and the tokens that they are matched against.
//!
//! The words themselves are in `data/`. `compile.rs` describes the format.

mod cues;
mod forms;
pub mod list;
mod phrases;
mod spelling;
mod token;
mod verbs;
mod words;

pub use cues::{Cue, cue_at};
pub use forms::{inflected, verb_at};
pub use list::List;
pub use phrases::Phrases;
pub use token::{Shape, Token, Tokens, tokens};
pub use verbs::{Lean, Verb, VerbKind};
pub use words::{Class, is_function_word};
