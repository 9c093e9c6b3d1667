//! Finds what is broken in a project's plans, skills, records, workflows and planning folder.
//!
//! `tree` gives the files, from the disk or from git's index. `subject` says what each is, and
//! `installed` reads the project's own surface. `plan`, `entry`, `collection` and `lessons` hold
//! the checks, and `readers` tells which harnesses a fault affects.

mod collection;
mod entry;
mod git;
mod installed;
mod lessons;
mod listing;
mod plan;
mod readers;
mod report;
mod rules;
mod run;
mod selection;
mod subject;
mod suppress;
mod tree;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

pub use report::{Finding, Report};
pub use rules::{ListedRule, rules};
pub use run::check;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CheckRequest {
    /// Files and folders. Default: the whole project
    pub paths: Vec<PathBuf>,
    /// In place of paths: a plan's text
    pub draft: Option<String>,
    /// Judge what is in git's index.
    pub staged: bool,
    /// Take each named file for a plan, whatever it looks like.
    #[serde(rename = "plan")]
    pub as_plan: bool,
    /// A warning fails the check.
    pub strict: bool,
    #[serde(skip)]
    pub without_notes: bool,
    /// The least share of each plan's tasks that must match something installed.
    pub min_coverage: Option<f64>,
}
