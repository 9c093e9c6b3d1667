//! What aligning gives.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::advice::Advice;
use super::confidence::Confidence;
use super::explain::Explanation;
use super::rank::Grounds;
use crate::diagnostic::Diagnostic;
use crate::plan::Skill;
use crate::surface::{Kind, Stats};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Alignment {
    pub tasks: Vec<AlignedTask>,
    pub coverage: Coverage,
    /// The matched entries that fit the budget, most useful first.
    pub vocabulary: Vec<Hint>,
    pub vocabulary_tokens: usize,
    /// The matched entries that did not fit.
    pub dropped: Vec<Dropped>,
    pub index_stats: Stats,
    pub top_k: usize,
    pub min_score: u32,
    pub token_budget: usize,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct AlignedTask {
    pub task: String,
    pub line: usize,
    /// Its kind of work, such as `code`, `test` or `debug`.
    pub work: &'static str,
    pub matches: Vec<Match>,
    /// Whether there is a match. A skill in other words may still exist.
    pub matched: bool,
    /// The best entries that are not matches.
    pub near: Vec<Match>,
    pub advice: Vec<Advice>,
}

impl AlignedTask {
    /// Its matches as a plan keeps them.
    pub fn skills(&self) -> Vec<Skill> {
        let skill = |found: &Match| Skill {
            kind: found.kind.to_string(),
            name: found.name.clone(),
            file: found.file.clone(),
            score: Some(found.score),
            confidence: found.confidence.map_or("", Confidence::as_str).to_owned(),
        };
        self.matches.iter().map(skill).collect()
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Match {
    pub kind: Kind,
    pub name: String,
    pub file: String,
    /// From 1 to 100, on one scale for all tasks and surfaces.
    pub score: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
    /// The reason, in a few words.
    pub why: String,
    /// It suits any code of the plan, as the language's own skill does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub general: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explain: Option<Explanation>,
    /// A rule keeps it from being a match, so it is no guess either.
    #[serde(skip)]
    pub is_ruled_out: bool,
    #[serde(skip)]
    pub grounds: Grounds,
    /// Its position in the index.
    #[serde(skip)]
    pub entry: usize,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct Coverage {
    pub matched: usize,
    pub total: usize,
    /// To two decimals.
    #[serde(serialize_with = "without_needless_decimals")]
    #[schemars(with = "f64")]
    pub ratio: f64,
}

impl Coverage {
    pub fn of(tasks: &[AlignedTask]) -> Self {
        let (matched, total) = (tasks.iter().filter(|task| task.matched).count(), tasks.len());
        Self {
            matched,
            total,
            ratio: (100.0 * matched as f64 / total.max(1) as f64).round() / 100.0,
        }
    }
}

/// pan-wizard writes `1`, not `1.0`.
fn without_needless_decimals<S: Serializer>(ratio: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if ratio.fract() == 0.0 {
        serializer.serialize_u8(*ratio as u8)
    } else {
        ratio.serialize(serializer)
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Hint {
    pub kind: Kind,
    pub name: String,
    pub description: String,
    pub file: String,
    pub tokens: usize,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Dropped {
    pub kind: Kind,
    pub name: String,
    pub tokens: usize,
}
