//! `pde flow`.

mod builtin;
mod files;
mod matching;
mod rules;
mod runs;

use serde_json::Value;

use crate::support::{Sandbox, texts};

const BUG: &[&str] = &["task_description", "bug_symptoms", "reproduction_steps"];

/// A project whose library holds the workflows `repair`, `survey` and `publish`.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/fixtures/flow/library", ".agents");
    sandbox
}

#[track_caller]
fn flow(sandbox: &Sandbox, args: &[&str]) -> Value {
    sandbox.json(&[&["flow"], args].concat())
}

#[track_caller]
fn start(sandbox: &Sandbox, id: &str, keys: &[&str]) -> Value {
    let have = keys.iter().flat_map(|key| ["--have", key]);
    flow(sandbox, &["start", id].into_iter().chain(have).collect::<Vec<_>>())
}

#[track_caller]
fn next(sandbox: &Sandbox) -> Value {
    flow(sandbox, &["next"])
}

fn states(overview: &Value) -> Vec<&str> {
    texts(&overview["steps"], "state")
}

/// The id of the step in a reply, and whether it can run.
fn place(reply: &Value) -> (&str, bool) {
    let step = &reply["currentStep"];
    (step["id"].as_str().unwrap_or("the end"), step["validation"]["canExecute"] == true)
}

/// Takes the open run to its end, and returns the steps. None may be blocked.
#[track_caller]
fn walk(sandbox: &Sandbox) -> Vec<String> {
    let replies = std::iter::repeat_with(|| next(sandbox));
    let steps = replies.take_while(|reply| reply["isComplete"] == false).map(|reply| {
        assert!(place(&reply).1, "{reply:#}");
        place(&reply).0.to_owned()
    });
    steps.collect()
}
