//! `DecompositionResult`: the shape that mcp-pde and every tool around it read and write.

use schemars::JsonSchema;
use serde::Serialize;

use crate::plan::Direction;

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct DecompositionResult {
    pub primary: PrimaryIntent,
    pub secondary: Vec<SecondaryIntent>,
    pub context: RequestContext,
    pub outputs: Outputs,
    pub directions: Directions,
    #[serde(rename = "actionStack")]
    pub action_stack: Vec<StackAction>,
    pub ambiguities: Vec<Ambiguity>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct PrimaryIntent {
    pub action: String,
    pub target: String,
    pub urgency: Urgency,
    #[schemars(range(min = 0, max = 1))]
    pub confidence: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Urgency {
    Immediate,
    #[default]
    Session,
    Persistent,
}

impl Urgency {
    pub const ALL: [Self; 3] = [Self::Immediate, Self::Session, Self::Persistent];

    pub fn name(self) -> &'static str {
        match self {
            Self::Immediate => "immediate",
            Self::Session => "session",
            Self::Persistent => "persistent",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct SecondaryIntent {
    pub action: String,
    pub target: String,
    pub implicit: bool,
    pub dependency: Option<String>,
    #[schemars(range(min = 0, max = 1))]
    pub confidence: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct RequestContext {
    pub files_needed: Vec<String>,
    pub tools_required: Vec<String>,
    pub assumptions: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Outputs {
    pub artifacts: Vec<String>,
    pub updates: Vec<String>,
    pub communications: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Directions {
    pub east: Vec<DirectionItem>,
    pub south: Vec<DirectionItem>,
    pub west: Vec<DirectionItem>,
    pub north: Vec<DirectionItem>,
}

impl Directions {
    pub fn of(&self, direction: Direction) -> &[DirectionItem] {
        [&self.east, &self.south, &self.west, &self.north][direction as usize]
    }

    pub(super) fn implicit_texts(&self) -> impl Iterator<Item = &str> {
        let items = Direction::ALL.into_iter().flat_map(|direction| self.of(direction));
        items.filter(|item| item.implicit).map(|item| item.text.as_str())
    }

    pub fn of_mut(&mut self, direction: Direction) -> &mut Vec<DirectionItem> {
        match direction {
            Direction::East => &mut self.east,
            Direction::South => &mut self.south,
            Direction::West => &mut self.west,
            Direction::North => &mut self.north,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct DirectionItem {
    pub text: String,
    #[schemars(range(min = 0, max = 1))]
    pub confidence: f64,
    pub implicit: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct StackAction {
    pub text: String,
    pub direction: Direction,
    /// What must come first, in words.
    pub dependency: Option<String>,
    pub completed: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Ambiguity {
    pub text: String,
    pub suggestion: String,
}
