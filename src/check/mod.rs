//! Finds what is broken in a project's plans, skills, records, workflows and planning folder.
//!
//! `tree` gives the files, from the disk or from git's index. `subject` says what each is, and
//! `installed` reads the project's own surface. `plan`, `entry` and `collection` hold the checks.

mod collection;
mod entry;
mod git;
mod installed;
mod listing;
mod plan;
mod report;
mod rules;
mod run;
mod selection;
mod subject;
mod suppress;
mod tree;

use std::path::PathBuf;

pub use report::{Finding, Report};
pub use rules::{ListedRule, rules};
pub use run::check;

#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Files and folders. With none, the whole project or everything that is staged.
    pub paths: Vec<PathBuf>,
    /// Judge what is in git's index.
    pub staged: bool,
    /// Take each named file for a plan, whatever it looks like.
    pub as_plan: bool,
    /// A warning fails the check.
    pub strict: bool,
    pub without_notes: bool,
    /// The least share of each plan's tasks that must match something installed.
    pub min_coverage: Option<f64>,
}
