//! The one plan and task type, the one task graph, and what can be wrong with a plan's order.

mod checklist;
mod dialect;
mod direction;
pub mod faults;
mod graph;
mod links;
mod schedule;
mod skill;
mod task;

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::Diagnostic;

pub use checklist::{Checklist, count_done};
pub use dialect::{Dialect, Order};
pub use direction::Direction;
pub use graph::Graph;
pub use links::{link, select, set_parents, texts, twins};
pub use schedule::Schedule;
pub use skill::Skill;
pub use task::{State, Task};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Plan {
    pub dialect: Dialect,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub tasks: Vec<Task>,
    /// Rules that hold for every task.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub constraints: Vec<String>,
    /// Ids of the requirements that the plan as a whole claims to meet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requirements: Vec<String>,
    /// The whole draft, or nothing if the plan was not read from one.
    #[serde(skip)]
    pub text: String,
    /// What reading the plan had to say.
    pub diagnostics: Vec<Diagnostic>,
}

impl Plan {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::listed(Vec::new(), Vec::new()) }
    }

    /// Tasks that no reader had to find, such as those of a record.
    pub fn listed(tasks: Vec<Task>, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            dialect: Dialect::LIST,
            title: None,
            tasks,
            constraints: Vec::new(),
            requirements: Vec::new(),
            text: String::new(),
            diagnostics,
        }
    }
}
