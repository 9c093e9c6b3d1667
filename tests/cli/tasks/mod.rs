//! `pde tasks`: what it sees in a draft.

mod dependencies;
mod documents;
mod input;
mod lists;
mod records;
mod states;
mod structured;
mod ticks;
mod tools;

use serde_json::{Value, json};

use crate::support::{Sandbox, texts};

/// The JSON for `draft`, with its dialect guessed.
#[track_caller]
fn read(draft: &str) -> Value {
    Sandbox::new().pde_with_stdin(&["tasks", "-f", "-", "--json"], draft).ok().json()
}

/// Reads `draft`, and checks its dialect and the text of its tasks.
#[track_caller]
fn expect(draft: &str, dialect: &str, tasks: &[&str]) -> Value {
    let found = read(draft);
    assert_eq!(texts(&found["tasks"], "task"), tasks, "in:\n{draft}");
    assert_eq!(found["dialect"], dialect, "in:\n{draft}");
    found
}

/// The value under `key` in each task.
fn column(found: &Value, key: &str) -> Value {
    json!(found["tasks"].as_array().unwrap().iter().map(|task| &task[key]).collect::<Vec<_>>())
}

fn rules(found: &Value) -> Vec<&str> {
    texts(&found["diagnostics"], "rule")
}
