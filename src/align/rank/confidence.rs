//! From relevance, which only orders one task's entries, to a score that means the same everywhere.
//!
//! The score is a logistic curve. Its weights were fitted to tasks with and without a right entry.

use libm::{expf, logf};

use super::{Ranked, Ranker};
use crate::align::alignment::Confidence;
use crate::align::technology::Fit;

const POSSIBLE: u32 = 50;
const STRONG: u32 = 78;
const NAMED: u32 = 100;

const BASE: f32 = 0.56;
const PER_RELEVANCE: f32 = 2.35;
const PER_NAME_COVER: f32 = 1.25;
const UNIQUE_WORD: f32 = 0.45;
/// Long entries and long tasks share more words by chance.
const PER_ENTRY_LENGTH: f32 = -0.22;
const PER_TASK_LENGTH: f32 = -0.5;
/// Makes up for the share of the task that crowding takes off even a right entry.
const PER_CROWDING: f32 = 0.6;
/// An entry that is well behind the best one is seldom right.
const PER_SHORTFALL: f32 = 2.0;

#[derive(Debug, Clone)]
pub struct Judged {
    pub ranked: Ranked,
    pub score: u32,
    pub confidence: Option<Confidence>,
    pub is_named: bool,
    /// Why it is no match, whatever its relevance.
    pub veto: Option<&'static str>,
}

/// Scores the entries that a task names and then the `best` others. Scores never rise down the list.
pub fn judge(ranker: &Ranker, named: &[usize], best: Vec<Ranked>) -> Vec<Judged> {
    let name = |&entry: &usize| Judged {
        ranked: ranker.one(entry, |_, _, _| ()),
        score: NAMED,
        confidence: Some(Confidence::Strong),
        is_named: true,
        veto: None,
    };
    let mut judged: Vec<Judged> = named.iter().map(name).collect();
    let top = best.iter().find(|ranked| veto(ranked).is_none()).map_or(0.0, |top| top.relevance);
    let mut most = NAMED - 1;
    for ranked in best.into_iter().filter(|ranked| !named.contains(&ranked.entry)) {
        let veto = veto(&ranked);
        let mut score = score(ranker, &ranked, top).min(most);
        if veto.is_some() {
            score = score.min(POSSIBLE - 1);
        } else {
            most = score;
        }
        let confidence = match score {
            STRONG.. => Some(Confidence::Strong),
            POSSIBLE.. => Some(Confidence::Possible),
            _ => None,
        };
        judged.push(Judged { ranked, score, confidence, is_named: false, veto });
    }
    judged.sort_by_key(|judged| std::cmp::Reverse(judged.score));
    judged
}

fn veto(ranked: &Ranked) -> Option<&'static str> {
    if !ranked.evidence.is_in_head {
        Some("its name, description and triggers say nothing of the task's topic")
    } else if matches!(ranked.fit, Fit::Rival(_)) {
        Some("it is for another technology")
    } else if ranked.evidence.excluded > ranked.evidence.points.total {
        Some("its author says that it is not for this")
    } else {
        None
    }
}

fn score(ranker: &Ranker, ranked: &Ranked, top: f32) -> u32 {
    const ONE_LINE: u32 = 20;
    let entry_length = ranker.corpus.usual_length.max(ONE_LINE) as f32 / 1000.0;
    let odds = BASE
        + PER_RELEVANCE * logf(ranked.relevance + 0.05)
        + PER_NAME_COVER * ranked.name_cover
        + if ranked.evidence.has_unique_word { UNIQUE_WORD } else { 0.0 }
        + PER_ENTRY_LENGTH * logf(entry_length)
        + PER_TASK_LENGTH * logf(1.0 + ranker.worth / 12.0)
        + PER_CROWDING * ranker.crowding
        + PER_SHORTFALL * logf((ranked.relevance / top).min(1.0));
    ((100.0 / (1.0 + expf(-odds))).round() as u32).max(1)
}
