//! The one scorer: orders the entries for a task. `docs/ranking.md` gives the reasons.

mod confidence;
mod corpus;
mod evidence;

pub use confidence::{Judged, judge};
pub use corpus::{Corpus, Posting};
pub use evidence::{Evidence, Weighed};

use super::count::Field;
use super::query::{Clue, Link, Query};
use super::technology::{Fit, Technologies};

/// The least weight of a word that is in none of the lists of common ones.
const UNCOMMON_WORD: f32 = 0.78;

const NAME_BONUS: f32 = 0.3;
const DESCRIPTION_BONUS: f32 = 0.5;
const EXCLUSION_PENALTY: f32 = 0.3;
const UNMENTIONED_TECHNOLOGY: f32 = 0.6;
const RIVAL_TECHNOLOGY: f32 = 0.35;
const OTHER_ACTIVITY: f32 = 0.7;
/// A clue this weak is no sign of an activity.
const FAINT_CLUE: f32 = 0.2;

/// An entry's relevance to a task, with all that went into it.
#[derive(Debug, Clone)]
pub struct Ranked {
    pub entry: usize,
    pub evidence: Evidence,
    /// From 0 to 1: how much of its name the task says.
    pub name_cover: f32,
    pub name_points: f32,
    pub excluded_points: f32,
    pub fit: Fit,
    pub factors: Factors,
    pub relevance: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Factors {
    pub description: f32,
    pub technology: f32,
    pub activity: f32,
    pub task_cover: f32,
}

/// Ranks the entries of one corpus for one task.
pub struct Ranker<'a> {
    pub corpus: &'a Corpus<'a>,
    pub clues: Vec<Weighed<'a>>,
    /// The worth of all the clues.
    worth: f32,
    /// Past 100 entries, some name shares a word with any task, so the rest of the task matters more.
    crowding: f32,
    own: &'a Technologies,
    around: &'a Technologies,
}

impl<'a> Ranker<'a> {
    /// `around` holds the technologies of the task's plan and project.
    pub fn new(corpus: &'a Corpus, query: &'a Query, around: &'a Technologies) -> Self {
        let weigh = |clue: &'a Clue| {
            let is_word = clue.link == Link::Word;
            let rarity = if is_word { Corpus::rarity } else { Corpus::rarity_as_topic };
            let worth = clue.weight * rarity(corpus, clue.term);
            let is_sole = corpus.holders(clue.term) == 1;
            Weighed { clue, worth, is_unique: is_word && is_sole && clue.weight > UNCOMMON_WORD }
        };
        let clues: Vec<Weighed> = query.clues.iter().map(weigh).collect();
        let worth = clues.iter().map(|clue| clue.worth).sum();
        let crowding = 0.6 * (libm::log10f(corpus.entries.len() as f32) - 2.0).clamp(0.0, 1.5);
        Self { corpus, clues, worth, crowding, own: &query.technologies, around }
    }

    /// The `count` most relevant entries that share anything with the task, best first.
    /// `scratch` is only there to be used again.
    pub fn best(&self, count: usize, scratch: &mut Vec<Evidence>) -> Vec<Ranked> {
        scratch.clear();
        scratch.resize(self.corpus.entries.len(), Evidence::default());
        for &weighed in &self.clues {
            let postings = self.corpus.postings(weighed.clue.term);
            postings.for_each(|posting| scratch[posting.entry as usize].add(weighed, posting));
        }
        let mut best: Vec<Ranked> = Vec::with_capacity(count + 1);
        for (entry, evidence) in scratch.iter().enumerate() {
            let to_beat = best.get(count.saturating_sub(1)).map_or(0.0, |last| last.relevance);
            if self.ceiling(evidence) <= to_beat {
                continue;
            }
            let ranked = self.rank(entry, *evidence);
            if ranked.relevance > to_beat {
                best.insert(best.partition_point(|b| b.relevance >= ranked.relevance), ranked);
                best.truncate(count);
            }
        }
        best
    }

    /// One entry. `earned` is told each clue that it holds, and the points that this added.
    pub fn one(&self, entry: usize, mut earned: impl FnMut(&'a Clue, &Posting, f32)) -> Ranked {
        let mut evidence = Evidence::default();
        for &weighed in &self.clues {
            if let Some(posting) = self.corpus.posting(weighed.clue.term, entry) {
                let before = evidence.points.total;
                evidence.add(weighed, posting);
                earned(weighed.clue, posting, evidence.points.total - before);
            }
        }
        self.rank(entry, evidence)
    }

    fn rank(&self, entry: usize, evidence: Evidence) -> Ranked {
        let counts = &self.corpus.entries[entry];
        let (mut said, mut whole) = (0.0, 0.0);
        for (weight, share) in self.corpus.name_weights(entry).zip(evidence.name_words) {
            said += weight * share;
            whole += weight;
        }
        let name_cover = if said > 0.0 { said / whole } else { 0.0 };
        let description_length = counts.lengths[Field::Description as usize].max(1) as f32;
        let is_unsaid_activity = |(place, share): (usize, &f32)| {
            counts.name.activities >> place & 1 == 1 && *share < FAINT_CLUE
        };
        let is_other_activity = evidence.name_words.iter().enumerate().any(is_unsaid_activity);
        let fit = self.fit(entry);
        let factors = Factors {
            description: 1.0
                + DESCRIPTION_BONUS * (evidence.description_words / description_length).min(1.0),
            technology: match fit {
                Fit::Fits => 1.0,
                Fit::Unmentioned(_) => UNMENTIONED_TECHNOLOGY,
                Fit::Rival(_) => RIVAL_TECHNOLOGY,
            },
            activity: if is_other_activity { OTHER_ACTIVITY } else { 1.0 },
            task_cover: libm::powf(self.task_cover(&evidence), self.crowding),
        };
        let name_points = NAME_BONUS * said * name_cover;
        let excluded_points = EXCLUSION_PENALTY * evidence.excluded;
        let relevance = (evidence.points.total + name_points - excluded_points).max(0.0)
            * factors.description
            * factors.technology
            * factors.activity
            * factors.task_cover;
        Ranked {
            entry,
            evidence,
            name_cover,
            name_points,
            excluded_points,
            fit,
            factors,
            relevance,
        }
    }

    /// The worst fit of the technologies in an entry's name.
    fn fit(&self, entry: usize) -> Fit {
        let fit = |&technology| match self.own.fit(technology, self.around) {
            Fit::Unmentioned(_) if self.corpus.is_usual(technology) => Fit::Fits,
            fit => fit,
        };
        self.corpus.entries[entry].name.technologies.iter().map(fit).min().unwrap_or(Fit::Fits)
    }

    fn task_cover(&self, evidence: &Evidence) -> f32 {
        (evidence.found.total / self.worth).min(1.0)
    }

    /// More than any relevance that `evidence` can give, and quicker to work out.
    fn ceiling(&self, evidence: &Evidence) -> f32 {
        let name_points = NAME_BONUS * evidence.name_words.iter().sum::<f32>();
        let description = if evidence.description_words > 0.0 { DESCRIPTION_BONUS } else { 0.0 };
        // A power below 1 lies under its tangent.
        let task_cover = 1.0 - self.crowding * (1.0 - self.task_cover(evidence));
        (evidence.points.total + name_points) * (1.001 + description) * task_cover
    }
}
