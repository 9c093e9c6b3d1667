//! A brief, as text and as JSON. Both say the same.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::part::EntryPart;
use crate::align::{Confidence, Match};
use crate::diagnostic::Diagnostic;
use crate::surface::{Entry, Kind};

/// The `tasks` of an entry that applies to the plan as a whole.
pub const WHOLE_PLAN: &str = "the whole plan";

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Brief {
    /// How many tasks are served, and how they are named.
    pub summary: String,
    pub entries: Vec<BriefEntry>,
    /// What was odd in the plan or the entries.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// How many entries did not fit.
    pub left_out: usize,
    /// What did not fit, and how to get it.
    pub more: String,
    /// Those that are not among the notes.
    #[serde(skip)]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct BriefEntry {
    pub name: String,
    pub kind: Kind,
    pub level: Level,
    /// The tasks for which it has that level, as ranges.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tasks: String,
    /// The tasks for which a strong entry is only possible.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub maybe: String,
    /// Whether those are line numbers. The text says so, since `pde tick` counts tasks.
    #[serde(skip)]
    pub by_line: bool,
    pub why: String,
    /// What it is, or a lesson's rule.
    pub about: String,
    /// Its file, or the command that prints it.
    pub read: String,
    /// The piece of a long entry that fits its best task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<EntryPart>,
    #[serde(skip)]
    pub entry: Entry,
}

/// From the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Guess,
    Possible,
    Strong,
}

impl Level {
    pub fn of(found: &Match) -> Self {
        match found.confidence {
            Some(Confidence::Strong) => Self::Strong,
            Some(Confidence::Possible) => Self::Possible,
            None => Self::Guess,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Guess => "guess",
            Self::Possible => "possible",
            Self::Strong => "strong",
        }
    }
}

impl fmt::Display for Brief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.summary)?;
        self.entries.iter().try_for_each(|item| write!(f, "{item}"))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        writeln!(f, "{}", self.more)
    }
}

impl fmt::Display for BriefEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "- {} ({}, {})", self.name, self.kind, self.level.as_str())?;
        let lead = match self.by_line {
            true if self.tasks.contains([',', '-']) => " for lines ",
            true => " for line ",
            false => " for ",
        };
        let clauses = [
            (lead, &self.tasks),
            (" and maybe ", &self.maybe),
            (": ", &self.why),
            ("\n  ", &self.about),
            ("\n  Read: ", &self.read),
        ];
        for (lead, text) in clauses.into_iter().filter(|(_, text)| !text.is_empty()) {
            write!(f, "{lead}{text}")?;
        }
        if let Some(EntryPart { heading, lines: [first, last] }) = &self.part {
            write!(f, ", lines {first}-{last} \"{heading}\"")?;
        }
        writeln!(f)
    }
}

/// The bytes that `value` takes as text or in a JSON list, whichever is more.
pub fn size(value: &(impl Serialize + fmt::Display)) -> usize {
    let json = serde_json::to_string(value).unwrap_or_default();
    value.to_string().len().max(json.len()) + 1
}
