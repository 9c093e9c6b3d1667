//! `pde skills align` and `pde skills eval`.

mod advice;
mod confidence;
mod contract;
mod eval;
mod large;
mod precedent;
mod ranking;
mod report;
mod work;

use serde_json::Value;

use crate::support::{Sandbox, texts};

/// A project with skills on many topics, some of them for one technology.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, description) in [
        ("atomic-writes", "Replace a file atomically, so that readers never see half of it."),
        ("authentication", "Sessions, tokens and passwords for signing users in."),
        ("database-migrations", "Change a database schema without downtime."),
        ("documentation", "Write documentation that readers can find their way in."),
        ("frontend", "Build user interfaces that stay consistent."),
        ("golang-patterns", "Idiomatic Go errors, interfaces and packages."),
        ("golang-testing", "Table-driven tests and fuzzing in Go."),
        ("python-retries", "Retry a failed call with backoff in Python."),
        ("python-testing", "Fixtures and parametrised tests with pytest."),
        ("rust-retries", "Retry a failed call with backoff in Rust."),
        ("release-notes", "Draft release notes and a changelog from commits."),
        ("spreadsheets", "Read and write Excel workbooks with formulas."),
    ] {
        sandbox.skill(name, description, "Follow the steps in order.");
    }
    sandbox
}

fn align(sandbox: &Sandbox, draft: &str, flags: &[&str]) -> Value {
    sandbox.json(&[&["skills", "align", "--draft", draft], flags].concat())
}

/// The one task of `draft`.
fn task(sandbox: &Sandbox, draft: &str) -> Value {
    align(sandbox, draft, &[])["tasks"][0].take()
}

fn matches(task: &Value) -> Vec<&str> {
    texts(&task["matches"], "name")
}

#[track_caller]
fn assert_first(sandbox: &Sandbox, draft: &str, name: &str) {
    let task = task(sandbox, draft);
    assert_eq!(matches(&task).first(), Some(&name), "{task:#}");
}

#[track_caller]
fn assert_unmatched(sandbox: &Sandbox, draft: &str) {
    let task = task(sandbox, draft);
    assert_eq!((&task["matched"], matches(&task).len()), (&Value::Bool(false), 0), "{task:#}");
}
