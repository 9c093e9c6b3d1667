//! What a scan gives: entries, and the index of them all.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::paths::Paths;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::harness::{Harness, Harnesses, Kind};
use crate::{assets, files, text};

/// What the `file` of a built-in entry starts with.
pub const BUILTIN_PREFIX: &str = "builtin:";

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

/// Why an entry no longer holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Deprecated,
    Stale,
    Superseded,
    Rejected,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Deprecated => "deprecated",
            Self::Stale => "stale",
            Self::Superseded => "superseded",
            Self::Rejected => "rejected",
        }
    }
}

/// How much of an entry a scan reads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Whole,
    /// Its body may be missing.
    Head,
    /// It is read whole, to show what the bodies that are left out are like.
    Sample,
}

/// An entry's text, lent for the time of one visit.
#[derive(Debug, Clone, Copy, Default)]
pub struct Document<'a> {
    pub name: &'a str,
    /// Whole. Where the file declares none, a lesson's title or the first paragraph.
    pub description: &'a str,
    /// When to use it, tags, keywords, globs, and a lesson's module, symptoms and rules; one a line.
    pub triggers: &'a str,
    /// The text after the front matter.
    pub body: &'a str,
    pub depth: Depth,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Entry {
    pub kind: Kind,
    pub name: String,
    /// One line.
    pub description: String,
    /// Relative to its source root or to the project's root, else absolute.
    pub file: String,
    /// Where it starts, if it is one lesson of many in its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_line: Option<usize>,
    /// An estimate for its whole text.
    #[serde(rename = "tokens_est")]
    pub tokens: usize,
    pub origin: Origin,
    /// Its other name, where the path and the front matter disagree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    /// Only a person may invoke it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub manual_only: bool,
    /// The files and globs that it is tied to, from the project's root.
    #[serde(default, skip_serializing_if = "Paths::is_empty")]
    #[schemars(with = "Vec<String>")]
    pub paths: Paths,
    /// The folder of the package whose files it applies to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    /// When a lesson was written, as `YYYY-MM-DD`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// Present if it no longer holds. It is then never a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status_reason: Option<String>,
    /// The entry that replaces it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub successor: Option<String>,
    /// It is one person's own note, so nothing of it may go into a file that is committed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// Absolute. A text in memory has none.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    #[serde(skip)]
    pub(super) loaders: Harnesses,
    /// The index of its file in the surface.
    #[serde(skip)]
    pub(super) source: usize,
}

/// An entry that a harness's settings turn off.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Disabled {
    pub name: String,
    pub file: String,
    /// The file of settings that does so.
    pub by: String,
}

impl Entry {
    /// Whether `harness` can invoke it by name. If not, an agent can still read its file.
    pub fn is_loaded_by(&self, harness: Harness) -> bool {
        self.loaders.contains(harness)
    }

    /// The name under which `harness` lists it.
    pub fn name_in(&self, harness: Harness) -> &str {
        let goes_by_folder = harness.row().loading.lists_by_folder
            && self.kind == Kind::Skill
            && self.origin != Origin::Plugin;
        self.alias.as_ref().filter(|_| goes_by_folder).unwrap_or(&self.name)
    }

    /// Whether an agent must not start it unasked. Codex keeps this in a file beside the skill,
    /// which is read only now.
    pub fn is_for_people_only(&self) -> bool {
        let codex_allows = || {
            let file = self.path.as_ref()?.parent()?.join("agents/openai.yaml");
            let policy: serde_yaml::Value =
                text::yaml::parse(&files::read_text(&file).ok()?).ok()?;
            policy["policy"]["allow_implicit_invocation"].as_bool()
        };
        self.manual_only || codex_allows() == Some(false)
    }

    /// Its own text, read afresh, and the line of its file on which that starts.
    pub fn text(&self) -> Result<(String, usize)> {
        let builtin = || assets::skill_file(self.file.strip_prefix(BUILTIN_PREFIX)?);
        let text = match &self.path {
            Some(path) => files::read_text(path)?,
            None => builtin().ok_or_else(|| Error::new("this entry has no file"))?.to_owned(),
        };
        let Some((first, last)) = self.line.zip(self.last_line) else { return Ok((text, 1)) };
        Ok((text::lines_with_ends(&text).take(last).skip(first - 1).collect(), first))
    }

    /// Says that it no longer holds and what does, such as "superseded; see `new-name`".
    pub fn retirement(&self) -> Option<String> {
        let successor = self.successor.as_ref().map(|name| format!("; see `{name}`"));
        Some(format!("{}{}", self.status?.as_str(), successor.unwrap_or_default()))
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Index {
    pub entries: Vec<Entry>,
    pub total: usize,
    pub by_kind: BTreeMap<Kind, usize>,
    pub skipped_roots: Vec<String>,
    /// Whether it holds built-in entries.
    pub builtin: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disabled: Vec<Disabled>,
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
        disabled: Vec<Disabled>,
        diagnostics: Vec<Diagnostic>,
    ) -> Self {
        let mut by_kind = BTreeMap::new();
        entries.iter().for_each(|entry| *by_kind.entry(entry.kind).or_default() += 1);
        let builtin = entries.iter().any(|entry| entry.origin == Origin::Builtin);
        Self {
            total: entries.len(),
            entries,
            by_kind,
            skipped_roots,
            builtin,
            disabled,
            diagnostics,
        }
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
