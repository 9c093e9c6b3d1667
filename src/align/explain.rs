//! Why an entry got its score, in the scorer's own figures.

use schemars::JsonSchema;
use serde::Serialize;

use super::count::Field;
use super::query::Link;
use super::rank::{Judged, Ranker};
use super::technology::Fit;

/// The points of `clues` and `bonuses`, added up and multiplied by the `factors`, are `relevance`.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Explanation {
    pub clues: Vec<Earned>,
    pub bonuses: Vec<Adjustment>,
    pub factors: Vec<Adjustment>,
    pub relevance: f64,
    /// What decided the score over the head of its relevance.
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
    pub fields: Vec<Field>,
    pub points: f64,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Adjustment {
    pub reason: String,
    pub value: f64,
}

pub fn explain(ranker: &Ranker, judged: &Judged) -> Explanation {
    let counts = &ranker.corpus.entries[judged.ranked.entry];
    let mut clues = Vec::new();
    let ranked = ranker.one(judged.ranked.entry, |clue, _, points| {
        let hit = counts.hits.iter().find(|hit| hit.term == clue.term);
        let holds = |&field: &Field| hit.is_some_and(|hit| hit.in_field(field) > 0);
        clues.push(Earned {
            words: clue.source.clone(),
            link: clue.link,
            via: clue.target.clone(),
            fields: Field::ALL.into_iter().filter(holds).collect(),
            points: rounded(points),
        });
    });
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
        ("it is named for another kind of work", ranked.factors.activity),
        ("it holds only a part of the task", ranked.factors.task_cover),
    ];
    Explanation {
        clues,
        bonuses: other_than(0.0, &bonuses),
        factors: other_than(1.0, &factors),
        relevance: rounded(ranked.relevance),
        verdict: if judged.is_named { Some("the task names it") } else { judged.veto },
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
