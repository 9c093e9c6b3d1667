//! The levels of a match.

use schemars::JsonSchema;
use serde::Serialize;

/// The least score of each level.
pub const POSSIBLE: u32 = 50;
pub const STRONG: u32 = 88;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    /// It can be acted on unread.
    Strong,
    /// It is worth a look.
    Possible,
}

impl Confidence {
    pub fn of(score: u32) -> Option<Self> {
        match score {
            STRONG.. => Some(Self::Strong),
            POSSIBLE.. => Some(Self::Possible),
            _ => None,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Strong => "strong",
            Self::Possible => "possible",
        }
    }
}
