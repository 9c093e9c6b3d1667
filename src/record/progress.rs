//! How far the work on a record has come, and what can start now.

use schemars::JsonSchema;
use serde::Serialize;

use super::steps::Steps;
use super::{Direction, Record};
use crate::diagnostic::Diagnostic;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Progress {
    /// The record's id, or the plan's file.
    pub id: String,
    pub done: usize,
    pub total: usize,
    /// The numbers of the actions that can start now.
    pub ready: Vec<usize>,
    pub actions: Vec<ActionStatus>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ActionStatus {
    pub number: usize,
    /// Its id in a plan's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub text: String,
    /// Every action of a record has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    pub completed: bool,
    pub depends_on: Vec<usize>,
    /// Dependencies that name no single action, as written.
    pub unclear: Vec<String>,
    pub skills: Vec<String>,
}

impl Progress {
    pub fn of(record: &Record) -> Self {
        let stack = &record.result.action_stack;
        let planned = record.planned();
        let first_open = stack.iter().position(|action| !action.completed);
        let (mut ready, mut actions) = (Vec::new(), Vec::new());
        for (index, (action, needs)) in stack.iter().zip(Steps::of(record).needs).enumerate() {
            let unclear = needs.unresolved();

            // The stack is in order, so an unclear dependency is met once all before it is done.
            let is_free = needs.actions.iter().all(|&need| stack[need].completed)
                && (unclear.is_empty() || first_open == Some(index));
            ready.extend((is_free && !action.completed).then_some(index + 1));
            let skills = planned[index].into_iter().flat_map(|task| &task.skills);
            actions.push(ActionStatus {
                number: index + 1,
                id: None,
                text: action.text.clone(),
                direction: Some(action.direction),
                completed: action.completed,
                depends_on: needs.actions.iter().map(|need| need + 1).collect(),
                unclear,
                skills: skills.map(|skill| skill.name.clone()).collect(),
            });
        }
        let done = stack.iter().filter(|action| action.completed).count();
        let (id, total) = (record.id.clone(), stack.len());
        Self { id, done, total, ready, actions, diagnostics: Vec::new() }
    }
}

impl ActionStatus {
    /// What it waits for, as in `1, 2, "the tests pass"`.
    pub fn after(&self) -> Option<String> {
        let numbers = self.depends_on.iter().map(usize::to_string);
        let quoted = self.unclear.iter().map(|words| format!("\"{words}\""));
        let parts: Vec<String> = numbers.chain(quoted).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}
