//! What can be installed for, and what a person asks for.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::item::InstallItem;
use crate::harness::Harness;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum InstallTarget {
    Harness(Harness),
    GitHook,
}

impl InstallTarget {
    pub fn all() -> impl Iterator<Item = Self> {
        let harnesses = Harness::ALL.into_iter().filter(|harness| harness.row().install.is_some());
        harnesses.map(Self::Harness).chain([Self::GitHook])
    }

    /// As the command line and the receipt spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Harness(harness) => harness.row().name,
            Self::GitHook => "git-hook",
        }
    }
}

impl From<InstallTarget> for &str {
    fn from(target: InstallTarget) -> Self {
        target.name()
    }
}

impl TryFrom<String> for InstallTarget {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let target = Self::all().find(|target| target.name().eq_ignore_ascii_case(&name));
        target.ok_or_else(|| format!("unknown target `{name}`"))
    }
}

#[derive(Debug, Clone, Default)]
pub struct InstallOptions {
    /// None means those in use when installing, and all when uninstalling.
    pub targets: Vec<InstallTarget>,
    /// In the user's folders, not the project's.
    pub user: bool,
    pub hooks: bool,
    pub dry_run: bool,
}

/// An item that a target needs in a file.
#[derive(Debug, Clone)]
pub struct Wanted {
    pub target: InstallTarget,
    pub file: PathBuf,
    /// As a report names it, such as "MCP server".
    pub what: String,
    pub item: InstallItem,
}
