//! `pde next` and `pde tick`, and the one progress that every view shows.

mod next;
mod shared;
mod tick;

use serde_json::Value;

use crate::support::{Run, Sandbox};

const TASKS: &str = "# Kiln\n\n## Build\n\n\
    - [ ] T001 Fire the pots (depends on T002)\n\
    - [ ] T002 [P] Measure the glacier retreat in src/ice.rs\n  Use last year's images.\n\
    - [ ] T003 [P] Sweep the floor\n\
    - [ ] T004 Checkpoint: look at the colour\n\
    - [ ] T005 [P] Pack the pots\n";

fn with_tasks() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tasks.md", TASKS);
    sandbox
}

/// Runs the command that `pde next` named, as a shell would.
fn follow(sandbox: &Sandbox, next: &Value) -> Run {
    let command = next["command"].as_str().unwrap();
    Run::of(sandbox.program("sh").args(["-c", command]), b"").ok()
}

/// The texts of the tasks, in the order in which `next` and `tick` get through `plan`.
fn work_through(sandbox: &Sandbox, plan: &str) -> Vec<String> {
    let mut order = Vec::new();
    loop {
        let next = sandbox.json(&["next", plan]);
        let Some(text) = next["task"]["task"].as_str() else { return order };
        assert!(order.len() < 20, "{order:?}");
        order.push(text.to_owned());
        follow(sandbox, &next);
    }
}
