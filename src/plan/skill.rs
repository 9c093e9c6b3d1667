//! An entry that `pde` chose for a task, and the sentence that cites it in a project plan.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const STRONG: &str = "strong";
const BUILTIN: &str = "builtin:";

/// An installed entry that matched a task when the plan was made. It is the ranker's own guess:
/// only once the task is done has anyone carried it out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Skill {
    pub kind: String,
    pub name: String,
    pub file: String,
    /// A project plan does not keep it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    pub confidence: String,
}

impl Skill {
    pub fn is_builtin(&self) -> bool {
        self.file.starts_with(BUILTIN)
    }

    pub fn citation(&self) -> String {
        let Self { kind, name, file, .. } = self;
        let verb = if self.confidence == STRONG { "Use" } else { "Consider" };
        match self.is_builtin() {
            true => format!("{verb} the {kind} `{name}` (`pde skills show {name}`)."),
            false => format!("{verb} the {kind} `{name}` ({file})."),
        }
    }

    /// The entry that `line` cites, if it has the form of a [`Self::citation`].
    pub fn cited_in(line: &str) -> Option<Self> {
        let (verb, rest) = line.strip_suffix(").")?.split_once(" the ")?;
        let (kind, rest) = rest.split_once(" `").filter(|(kind, _)| !kind.contains(' '))?;
        let (name, source) = rest.split_once("` (")?;
        let confidence = match verb {
            "Use" => STRONG,
            "Consider" => "possible",
            _ => return None,
        };
        let file = match source.starts_with("`pde ") {
            true => format!("{BUILTIN}{name}"),
            false => Some(source).filter(|source| source.contains('/'))?.to_owned(),
        };
        let (kind, name, confidence) = (kind.to_owned(), name.to_owned(), confidence.to_owned());
        Some(Self { kind, name, file, score: None, confidence })
    }
}
