//! `pde install` and `pde uninstall`, completions and man pages.

mod faults;
#[cfg(unix)]
mod git_hook;
mod harnesses;
mod manual;
mod merges;
mod settings;

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::support::Sandbox;

const HARNESSES: [&str; 6] = ["claude", "codex", "gemini", "copilot", "cursor", "opencode"];

/// The project and the home folder: each file with its bytes, and each folder.
fn everything(sandbox: &Sandbox) -> BTreeMap<String, Option<String>> {
    let base = sandbox.root.parent().unwrap();
    let paths = walkdir::WalkDir::new(base).into_iter().map(|entry| entry.unwrap().into_path());
    let entry = |path: std::path::PathBuf| {
        let bytes = fs::read(&path).ok().map(|bytes| bytes.escape_ascii().to_string());
        (path.strip_prefix(base).unwrap().display().to_string(), bytes)
    };
    paths.map(entry).collect()
}

/// A settings file as a harness reads it.
fn settings(sandbox: &Sandbox, path: &str) -> Value {
    jsonc_parser::parse_to_serde_value(&sandbox.read(path), &Default::default()).unwrap()
}

/// The action that a report gives for the first change of `file`.
#[track_caller]
fn action<'a>(report: &'a Value, file: &str) -> &'a str {
    let change = report["changes"].as_array().unwrap().iter().find(|change| change["file"] == file);
    change.unwrap_or_else(|| panic!("no {file} in {report:#}"))["action"].as_str().unwrap()
}
