//! The four kinds of work that a decomposition sorts tasks into.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    East,
    South,
    West,
    #[default]
    North,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    pub fn name(self) -> &'static str {
        ["east", "south", "west", "north"][self as usize]
    }

    /// The kind of work that it stands for.
    pub fn meaning(self) -> &'static str {
        ["Vision", "Analysis", "Validation", "Action"][self as usize]
    }

    pub fn emoji(self) -> &'static str {
        ["🌅", "🔥", "🌊", "❄️"][self as usize]
    }
}
