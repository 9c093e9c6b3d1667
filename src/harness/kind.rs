//! The kinds of entry that an agent can use.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// In index order.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Skill,
    Command,
    Template,
    Reference,
    Learning,
    Agent,
    Rule,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Skill,
        Self::Command,
        Self::Template,
        Self::Reference,
        Self::Learning,
        Self::Agent,
        Self::Rule,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Command => "command",
            Self::Template => "template",
            Self::Reference => "reference",
            Self::Learning => "learning",
            Self::Agent => "agent",
            Self::Rule => "rule",
        }
    }

    /// Whether only prompts refer to it, so that no harness parses its front matter.
    pub fn is_library(self) -> bool {
        matches!(self, Self::Template | Self::Reference | Self::Learning)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
