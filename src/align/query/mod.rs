//! From a task to clues: the terms that would show an entry to be about it, and how much each says.

mod builder;
mod parts;
mod passage;
pub mod refusals;
mod synonyms;
mod tokens;

use schemars::JsonSchema;
use serde::Serialize;

pub use builder::QueryBuilder;
pub use parts::parts;
pub use passage::{Mentions, Passage, Reader};
pub use synonyms::Synonyms;

use super::terms::TermId;

#[derive(Debug, Clone, Default)]
pub struct Query {
    /// In order of group.
    pub clues: Vec<Clue>,
}

#[derive(Debug, Clone)]
pub struct Clue {
    pub term: TermId,
    pub link: Link,
    /// 1 for a word that the task holds once.
    pub weight: f32,
    /// Any task could give it, so it never makes a match by itself.
    pub is_glue: bool,
    /// The task holds it only inside a path, where it is a folder's or a file's name.
    pub is_in_path: bool,
    /// From 0 to 1: how much it is all over the plan or the project, and so says little of one task.
    pub spread: f32,
    /// The task's words that gave it.
    pub source: String,
    /// The concept or technology that they lead to.
    pub target: Option<String>,
    /// Clues from the same words share a group, so that one word does not score several times.
    pub group: u32,
}

/// How a task's words lead to a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Link {
    /// The task holds the word itself.
    Word,
    /// The task holds the two words side by side.
    Phrase,
    Synonym,
    /// The task holds a narrower term or a symptom.
    Topic,
    Technology,
}
