//! Why an entry got its score, in the scorer's own figures.

use schemars::JsonSchema;
use serde::Serialize;

use super::count::IndexField;
use super::query::Link;
use super::rank::{Judged, LEVEL, ORDER, Ranker, Verdict};
use super::technology::Fit;

/// Every step from a task's words to a score.
///
/// The points of `clues` and `bonuses`, added up and multiplied by the `factors`, are `relevance`.
/// The points of `signals` add up to `order`, and those of `calibration` to `log_odds`.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Explanation {
    pub clues: Vec<Earned>,
    pub bonuses: Vec<Adjustment>,
    pub factors: Vec<Adjustment>,
    pub relevance: f64,
    pub signals: Vec<Signal>,
    /// A task's entries are ranked by this.
    pub order: f64,
    pub calibration: Vec<Signal>,
    /// The score is the logistic function of this, in per cent.
    pub log_odds: f64,
    /// The closest earlier task that cites the entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precedent: Option<PrecedentSource>,
    /// A rule that set the score, whatever the figures say.
    pub verdict: Option<&'static str>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Earned {
    /// The task's words.
    pub words: String,
    pub link: Link,
    /// The concept or technology that the lexicon links them to.
    pub via: Option<String>,
    /// Where the entry holds it.
    pub fields: Vec<IndexField>,
    pub points: f64,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Adjustment {
    pub reason: String,
    pub value: f64,
}

/// A measure of the entry, and the points that it gives by its weight.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Signal {
    pub name: &'static str,
    pub value: f64,
    pub points: f64,
}

/// A task in one of the project's plans.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PrecedentSource {
    pub task: String,
    pub file: String,
    pub line: usize,
}

impl PrecedentSource {
    pub fn new(task: &str, file: &str, line: usize) -> Self {
        const LONGEST_TASK: usize = 100;
        Self { task: crate::text::shorten(task, LONGEST_TASK), file: file.to_owned(), line }
    }
}

pub fn explain(
    ranker: &Ranker,
    judged: &Judged,
    precedent: Option<PrecedentSource>,
) -> Explanation {
    let counts = &ranker.corpus.entries[judged.candidate.entry];
    let (candidate, ranked) = (&judged.candidate, &judged.candidate.relevance);
    let mut clues = Vec::new();
    for (clue, _, points) in ranker.clues.earned(candidate.entry) {
        let hit = counts.hit(clue.term);
        let holds = |&field: &IndexField| hit.is_some_and(|hit| hit.in_field(field) > 0);
        clues.push(Earned {
            words: clue.source.clone(),
            link: clue.link,
            via: clue.target.clone(),
            fields: IndexField::ALL.into_iter().filter(holds).collect(),
            points: rounded(points),
        });
    }
    clues.sort_by(|a, b| b.points.total_cmp(&a.points));
    let technology = match ranked.fit {
        Fit::Rival(named) => format!("it is for {}, and the task is not", named.label()),
        Fit::Unmentioned(named) => format!("nothing shows that the task is in {}", named.label()),
        Fit::Fits => String::new(),
    };
    let bonuses = [
        ("the task says its name", ranked.name_points),
        ("its author says that it is not for this", -ranked.excluded_points),
    ];
    let factors = [
        ("the task says much of its description", ranked.factors.description),
        (&technology, ranked.factors.technology),
        ("it holds only a part of the task", ranked.factors.task_cover),
    ];
    let signal = |name, value: f32, weights: [f32; 2]| {
        let points = value * weights[usize::from(candidate.is_lesson)];
        (points != 0.0).then(|| Signal { name, value: rounded(value), points: rounded(points) })
    };
    let signals =
        ORDER.iter().map(|row| signal(row.name, (row.signal)(ranker, candidate), row.weights));
    let calibration = LEVEL.iter().map(|row| {
        signal(row.name, (row.signal)(ranker, candidate, &judged.standing), row.weights)
    });
    Explanation {
        clues,
        bonuses: other_than(0.0, &bonuses),
        factors: other_than(1.0, &factors),
        relevance: rounded(ranked.total),
        signals: signals.flatten().collect(),
        order: rounded(judged.standing.order),
        calibration: calibration.flatten().collect(),
        log_odds: rounded(judged.log_odds),
        precedent,
        verdict: judged.verdict.map(Verdict::reason),
    }
}

fn other_than(neutral: f64, all: &[(&str, f32)]) -> Vec<Adjustment> {
    let adjustment = |&(reason, value): &(&str, f32)| Adjustment {
        reason: reason.into(),
        value: rounded(value),
    };
    all.iter().map(adjustment).filter(|adjustment| adjustment.value != neutral).collect()
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
