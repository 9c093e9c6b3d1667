//! `pde skills index` and `pde skills show`.

mod duplicates;
#[cfg(unix)]
mod links;
mod plugins;
mod reading;
mod roots;
mod show;

use serde_json::Value;

use crate::support::{Sandbox, texts};

fn index(sandbox: &Sandbox, flags: &[&str]) -> Value {
    sandbox.json(&[&["skills", "index"], flags].concat())
}

fn names(index: &Value) -> Vec<&str> {
    texts(&index["entries"], "name")
}

fn files(index: &Value) -> Vec<&str> {
    texts(&index["entries"], "file")
}

fn descriptions(index: &Value) -> Vec<&str> {
    texts(&index["entries"], "description")
}

/// Each entry as `kind name`.
fn listing(index: &Value) -> Vec<String> {
    let kinds = texts(&index["entries"], "kind");
    kinds.iter().zip(names(index)).map(|(kind, name)| format!("{kind} {name}")).collect()
}

fn rules(index: &Value) -> Vec<&str> {
    texts(&index["diagnostics"], "rule")
}

/// A file with a description and no name.
fn described(description: &str) -> String {
    format!("---\ndescription: {description}\n---\nBody\n")
}

/// Writes a different entry to each of `paths`.
fn fill(sandbox: &Sandbox, paths: &[&str]) {
    for path in paths {
        sandbox.write(path, described(&format!("Lies at {path}")));
    }
}
