//! The one task type, the one task graph, and what can be wrong with a plan's order.

pub mod faults;
mod graph;

use schemars::JsonSchema;
use serde::Serialize;

pub use graph::Graph;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Task {
    #[serde(rename = "task")]
    pub text: String,
    /// Where the task starts in its draft, from 1.
    pub line: usize,
    pub done: bool,
    pub id: Option<String>,
    /// The lines that describe the task further.
    pub detail: String,
    pub files: Vec<String>,
    /// Ids of the tasks that the plan says must come first.
    pub depends_on: Vec<String>,
    /// Marked as able to run beside its neighbours.
    pub parallel: bool,
    pub optional: bool,
    /// A stop for a person to decide or verify.
    pub checkpoint: bool,
    /// The place in the plan of the task that this one is a part of, from 0.
    pub parent: Option<usize>,
    /// The heading that the task stands under.
    pub section: Option<String>,
}

impl Task {
    pub fn new(text: impl Into<String>, line: usize) -> Self {
        Self { text: text.into(), line, ..Self::default() }
    }

    /// The start of the detail, which says what the task is about. The rest says how to do it.
    pub fn opening(&self) -> &str {
        const BYTES: usize = 600;
        &self.detail[..self.detail.floor_char_boundary(BYTES)]
    }

    /// The words of its text, its opening and its files.
    pub fn word_count(&self) -> usize {
        let files = self.files.iter().map(String::as_str);
        let mut count = 0;
        for text in files.chain([&self.text, self.opening()]) {
            crate::text::words::for_each(text, |_| count += 1);
        }
        count
    }
}
