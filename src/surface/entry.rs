//! What a scan gives: entries, and the index of them all.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::harness::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Project,
    User,
    Plugin,
    Builtin,
    /// A folder named by `--source-root` or in `.pde.yaml`.
    Root,
}

/// An entry's text, lent for the time of one visit.
#[derive(Debug, Clone, Copy)]
pub struct Document<'a> {
    pub name: &'a str,
    /// Whole. Where the file declares none, its first paragraph.
    pub description: &'a str,
    /// When to use it, tags, keywords, globs, and a learning's topic and rules; one a line.
    pub triggers: &'a str,
    /// The text after the front matter.
    pub body: &'a str,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Entry {
    pub kind: Kind,
    pub name: String,
    /// One line.
    pub description: String,
    /// Relative to its source root or to the project's root, else absolute.
    pub file: String,
    /// An estimate for the whole file.
    #[serde(rename = "tokens_est")]
    pub tokens: usize,
    pub origin: Origin,
    /// Its other name, where the path and the front matter disagree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    /// Only a person may invoke it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub manual_only: bool,
    /// Absolute. A text in memory has none.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Index {
    pub entries: Vec<Entry>,
    pub total: usize,
    pub by_kind: BTreeMap<Kind, usize>,
    pub skipped_roots: Vec<String>,
    /// Whether it holds built-in entries.
    pub builtin: bool,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Stats {
    pub entries: usize,
    pub by_kind: BTreeMap<Kind, usize>,
    pub skipped_roots: Vec<String>,
    /// Whether the index holds built-in entries.
    pub builtin: bool,
}

impl Index {
    pub(super) fn new(
        entries: Vec<Entry>,
        skipped_roots: Vec<String>,
        diagnostics: Vec<Diagnostic>,
    ) -> Self {
        let mut by_kind = BTreeMap::new();
        entries.iter().for_each(|entry| *by_kind.entry(entry.kind).or_default() += 1);
        let builtin = entries.iter().any(|entry| entry.origin == Origin::Builtin);
        Self { total: entries.len(), entries, by_kind, skipped_roots, builtin, diagnostics }
    }

    pub fn stats(&self) -> Stats {
        Stats {
            entries: self.total,
            by_kind: self.by_kind.clone(),
            skipped_roots: self.skipped_roots.clone(),
            builtin: self.builtin,
        }
    }
}
