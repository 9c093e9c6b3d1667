//! `pde skills index` and `pde skills show`.

mod duplicates;
mod lessons;
#[cfg(unix)]
mod links;
mod loading;
mod plugins;
mod reading;
mod roots;
mod search;
mod show;
mod switches;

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

/// The entry called `name`.
#[track_caller]
fn entry<'a>(index: &'a Value, name: &str) -> &'a Value {
    let found = index["entries"].as_array().unwrap().iter().find(|entry| entry["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {:?}", names(index)))
}

/// The index without the built-in entries, which stand in beside a few lessons.
fn own(sandbox: &Sandbox) -> Value {
    let mut index = index(sandbox, &[]);
    index["entries"].as_array_mut().unwrap().retain(|entry| entry["origin"] != "builtin");
    index
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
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
