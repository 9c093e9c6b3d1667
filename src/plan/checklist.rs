//! How far a plan has come, for a view that shows it beside other things.

use schemars::JsonSchema;
use serde::Serialize;

use super::{State, Task};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Checklist {
    /// The plan's name for `pde next` and `pde tick`.
    pub plan: String,
    pub done: usize,
    pub total: usize,
    pub tasks: Vec<ChecklistItem>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ChecklistItem {
    pub id: Option<String>,
    pub task: String,
    pub state: State,
    pub checkpoint: bool,
    pub skills: Vec<String>,
}

impl Checklist {
    pub fn of(plan: &str, tasks: &[Task]) -> Self {
        let item = |task: &Task| ChecklistItem {
            id: task.id.clone(),
            task: task.text.clone(),
            state: task.state,
            checkpoint: task.checkpoint,
            skills: task.skills.iter().map(|skill| skill.name.clone()).collect(),
        };
        let (done, total) = (count_done(tasks), tasks.len());
        Self { plan: plan.to_owned(), done, total, tasks: tasks.iter().map(item).collect() }
    }
}

/// Every view of progress counts a cancelled task as done, since it leaves no work.
pub fn count_done(tasks: &[Task]) -> usize {
    tasks.iter().filter(|task| !task.is_open()).count()
}
