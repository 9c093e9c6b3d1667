//! What is measured of each candidate. A signal is a function here and a row in `table`.

use libm::logf;

use super::{Candidate, Ranker};
use crate::align::technology::Fit;

/// Keeps the logarithm of no relevance finite.
const FLOOR: f32 = 0.05;

/// Where a candidate stands among its rivals, once they are in order.
#[derive(Debug, Clone, Copy, Default)]
pub struct Standing {
    /// The weighted sum of its ordering signals.
    pub order: f32,
    /// How far that is below the best rival's.
    pub shortfall: f32,
    /// The logarithm of the number of rivals that are about as good as the best.
    pub contenders: f32,
}

// The task's topic.

pub fn relevance(_: &Ranker, one: &Candidate) -> f32 {
    logf(one.relevance.total + FLOOR)
}

/// A long task shares many words with any entry, so its first few say less.
pub fn relevance_in_long_task(ranker: &Ranker, one: &Candidate) -> f32 {
    ranker.length * relevance(ranker, one)
}

/// Among thousands of entries, one is written for the very topic.
pub fn relevance_in_crowd(ranker: &Ranker, one: &Candidate) -> f32 {
    ranker.corpus.crowding * relevance(ranker, one)
}

/// An entry needs one good reason, whether topic, kind of work or language, and not all three.
pub fn best_reason(ranker: &Ranker, one: &Candidate) -> f32 {
    let reasons = [
        one.relevance.total,
        1.75 * work(ranker, one).powi(2),
        0.6 * one.purpose.for_language() * ranker.query.works.coding,
        0.5 * framework(ranker, one),
    ];
    logf(reasons.iter().map(|reason| reason * reason).sum::<f32>().sqrt() + FLOOR)
}

pub fn name_cover(_: &Ranker, one: &Candidate) -> f32 {
    one.relevance.name_cover
}

pub fn task_cover(_: &Ranker, one: &Candidate) -> f32 {
    one.relevance.task_cover
}

/// How many words of the task its name, description and triggers hold.
pub fn head_words(_: &Ranker, one: &Candidate) -> f32 {
    logf(1.0 + one.relevance.evidence.head_words)
}

/// The part of its relevance that rests on one word, which may be a homonym.
pub fn lone_word(_: &Ranker, one: &Candidate) -> f32 {
    share_of_relevance(one, one.relevance.evidence.best_group)
}

/// The part that rests on words that are all over the plan or the project.
pub fn widespread_words(_: &Ranker, one: &Candidate) -> f32 {
    share_of_relevance(one, one.relevance.evidence.spread_points)
}

/// The part that rests on the names of folders and files. They order entries, and make no match.
pub fn words_in_paths(_: &Ranker, one: &Candidate) -> f32 {
    share_of_relevance(one, one.relevance.evidence.path_points)
}

fn share_of_relevance(one: &Candidate, points: f32) -> f32 {
    points / one.relevance.evidence.points.total.max(1e-6) * one.relevance.total.min(1.0)
}

/// How much it is about what the plan's tasks have in common.
pub fn plan_topic(ranker: &Ranker, one: &Candidate) -> f32 {
    ranker.plan.share(one.entry)
}

// The whole text of a long task. Each is a z-score among the entries.

pub fn detail_words(ranker: &Ranker, one: &Candidate) -> f32 {
    ranker.length * ranker.passage.words.z(one.entry, 0.2)
}

pub fn detail_pairs(ranker: &Ranker, one: &Candidate) -> f32 {
    ranker.length * ranker.passage.pairs.z(one.entry, 0.3)
}

pub fn head_cover(ranker: &Ranker, one: &Candidate) -> f32 {
    ranker.length * ranker.passage.head.z(one.entry, 0.01)
}

// The kind of work, and the technology.

/// It is for the task's kind of work, by its name or else by its description.
pub fn work(_: &Ranker, one: &Candidate) -> f32 {
    match one.purpose.work {
        Some(_) => one.purpose.for_work(),
        None => one.described * one.purpose.breadth(),
    }
}

/// It is for that kind of work in the task's own technology, like `rust-testing`.
pub fn work_in_technology(_: &Ranker, one: &Candidate) -> f32 {
    one.purpose.for_work() * f32::from(one.purpose.technology.is_some())
}

pub fn other_work(_: &Ranker, one: &Candidate) -> f32 {
    one.purpose.for_other_work()
}

/// It is the general entry for the language of a plan's code. A lone question needs no such thing.
pub fn language(ranker: &Ranker, one: &Candidate) -> f32 {
    one.purpose.for_language() * ranker.query.works.coding * f32::from(ranker.query.is_in_plan)
}

/// It is the general entry for a framework or tool that the task uses.
pub fn framework(ranker: &Ranker, one: &Candidate) -> f32 {
    one.purpose.for_tool() * one.purpose.served.max(ranker.query.works.coding / 2.0)
}

/// Its name has no subject that the task lacks.
pub fn generality(_: &Ranker, one: &Candidate) -> f32 {
    one.purpose.generality
}

pub fn rival_technology(_: &Ranker, one: &Candidate) -> f32 {
    f32::from(matches!(one.relevance.fit, Fit::Rival(_)))
}

// Files, and the project's past.

/// It declares a pattern that covers a file of the task.
pub fn tied_file(_: &Ranker, one: &Candidate) -> f32 {
    one.tie.as_ref().map_or(0.0, |tie| tie.narrowness)
}

/// Its text names the task's files or folders.
pub fn named_paths(ranker: &Ranker, one: &Candidate) -> f32 {
    logf(1.0 + ranker.paths.value(one.entry))
}

/// Earlier tasks that are like this one cite it. It is a z-score among the entries.
pub fn precedent(ranker: &Ranker, one: &Candidate) -> f32 {
    ranker.precedents.scores.z(one.entry, 0.0003)
}

/// A project's work moves on, so a lesson with many newer ones is less often wanted.
pub fn age(ranker: &Ranker, one: &Candidate) -> f32 {
    logf(1.0 + ranker.corpus.newer(one.entry))
}

/// The signals that turn an order into a level.
pub mod level {
    use super::{Candidate, Fit, Ranker, Standing};

    pub fn intercept(_: &Ranker, _: &Candidate, _: &Standing) -> f32 {
        1.0
    }

    pub fn order(_: &Ranker, _: &Candidate, standing: &Standing) -> f32 {
        standing.order
    }

    pub fn shortfall(_: &Ranker, _: &Candidate, standing: &Standing) -> f32 {
        standing.shortfall
    }

    pub fn contenders(_: &Ranker, _: &Candidate, standing: &Standing) -> f32 {
        standing.contenders
    }

    pub fn task_cover(ranker: &Ranker, one: &Candidate, _: &Standing) -> f32 {
        super::task_cover(ranker, one)
    }

    pub fn head_words(ranker: &Ranker, one: &Candidate, _: &Standing) -> f32 {
        super::head_words(ranker, one)
    }

    pub fn generality(ranker: &Ranker, one: &Candidate, _: &Standing) -> f32 {
        super::generality(ranker, one)
    }

    /// An entry for the kind of work or the language applies beside one for the topic.
    pub fn work_or_language(ranker: &Ranker, one: &Candidate, _: &Standing) -> f32 {
        super::work(ranker, one).max(super::language(ranker, one))
    }

    pub fn unmentioned_technology(_: &Ranker, one: &Candidate, _: &Standing) -> f32 {
        f32::from(matches!(one.relevance.fit, Fit::Unmentioned(_)))
    }

    pub fn relevance(ranker: &Ranker, one: &Candidate, _: &Standing) -> f32 {
        super::relevance(ranker, one)
    }

    pub fn many_entries(ranker: &Ranker, _: &Candidate, _: &Standing) -> f32 {
        ranker.corpus.crowding
    }

    pub fn long_task(ranker: &Ranker, _: &Candidate, _: &Standing) -> f32 {
        ranker.length
    }

    pub fn mechanical_task(ranker: &Ranker, _: &Candidate, _: &Standing) -> f32 {
        ranker.query.works.mechanical()
    }
}
