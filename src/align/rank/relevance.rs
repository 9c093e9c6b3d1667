//! How much an entry is about a task's topic: BM25F over the task's clues.

use super::corpus::Corpus;
use super::evidence::{Evidence, Weighed};
use super::postings::Posting;
use crate::align::count::IndexField;
use crate::align::query::{Clue, Link, Query};
use crate::align::technology::{Fit, Technologies};
use crate::align::weights::{
    DESCRIPTION_BONUS, EXCLUSION_PENALTY, NAME_BONUS, RIVAL_TECHNOLOGY, UNMENTIONED_TECHNOLOGY,
};

/// An entry's relevance to a task, with all that went into it.
#[derive(Debug, Clone)]
pub struct Relevance {
    pub evidence: Evidence,
    /// From 0 to 1: how much of its name the task says.
    pub name_cover: f32,
    pub name_points: f32,
    pub excluded_points: f32,
    /// From 0 to 1: how much of the task it holds.
    pub task_cover: f32,
    pub fit: Fit,
    pub factors: Factors,
    pub total: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Factors {
    pub description: f32,
    pub technology: f32,
    pub task_cover: f32,
}

/// A task's clues, weighed against one corpus.
pub struct Clues<'a> {
    corpus: &'a Corpus,
    pub weighed: Vec<Weighed<'a>>,
    /// The worth of all the clues.
    worth: f32,
    technologies: &'a Technologies,
}

impl<'a> Clues<'a> {
    pub fn new(corpus: &'a Corpus, query: &'a Query, technologies: &'a Technologies) -> Self {
        let weigh = |clue: &'a Clue| {
            let is_word = clue.link == Link::Word;
            let idf = if is_word { Corpus::idf } else { Corpus::idf_as_topic };
            let worth = clue.weight * idf(corpus, clue.term);
            Weighed { clue, worth }
        };
        let weighed: Vec<Weighed> = query.clues.iter().map(weigh).collect();
        let worth = weighed.iter().map(|clue| clue.worth).sum();
        Self { corpus, weighed, worth, technologies }
    }

    /// For every entry, a quick estimate that is good enough to choose the candidates by.
    pub fn estimates(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.corpus.entries.len()];
        for weighed in &self.weighed {
            for posting in self.corpus.postings(weighed.clue.term) {
                let in_name = if posting.name_words > 0 { NAME_BONUS } else { 0.0 };
                sums[posting.entry as usize] += weighed.worth * (posting.strength + in_name);
            }
        }
        sums
    }

    /// The relevance of each of `entries`, from the postings.
    pub fn relevances(&self, entries: &[usize]) -> Vec<Relevance> {
        let mut slots = vec![u32::MAX; self.corpus.entries.len()];
        (0..).zip(entries).for_each(|(slot, &entry)| slots[entry] = slot);
        let mut found = vec![Evidence::default(); entries.len()];
        for &weighed in &self.weighed {
            for posting in self.corpus.postings(weighed.clue.term) {
                if let Some(evidence) = found.get_mut(slots[posting.entry as usize] as usize) {
                    evidence.add(weighed, posting);
                }
            }
        }
        entries
            .iter()
            .zip(found)
            .map(|(&entry, evidence)| self.relevance(entry, evidence))
            .collect()
    }

    /// The same for one entry, from its own counts.
    pub fn relevance_of(&self, entry: usize) -> Relevance {
        let mut evidence = Evidence::default();
        self.held_by(entry).for_each(|(weighed, posting)| evidence.add(weighed, &posting));
        self.relevance(entry, evidence)
    }

    /// Each clue that `entry` holds, with the points that it adds.
    pub fn earned(&self, entry: usize) -> Vec<(&'a Clue, Posting, f32)> {
        let mut evidence = Evidence::default();
        let earn = |(weighed, posting): (Weighed<'a>, Posting)| {
            let before = evidence.points.total;
            evidence.add(weighed, &posting);
            (weighed.clue, posting, evidence.points.total - before)
        };
        self.held_by(entry).map(earn).collect()
    }

    fn held_by(&self, entry: usize) -> impl Iterator<Item = (Weighed<'a>, Posting)> {
        let posting = move |weighed: Weighed| self.corpus.posting(weighed.clue.term, entry);
        self.weighed.iter().filter_map(move |&weighed| Some((weighed, posting(weighed)?)))
    }

    fn relevance(&self, entry: usize, evidence: Evidence) -> Relevance {
        let counts = &self.corpus.entries[entry];
        let (mut said, mut whole) = (0.0, 0.0);
        for (weight, share) in self.corpus.name_weights(entry).zip(evidence.name_words) {
            said += weight * share;
            whole += weight;
        }
        let name_cover = if said > 0.0 { said / whole } else { 0.0 };
        let description_length = counts.lengths[IndexField::Description as usize].max(1) as f32;
        let task_cover = (evidence.found.total / self.worth.max(f32::EPSILON)).min(1.0);
        let fit = self.fit(entry);
        let factors = Factors {
            description: 1.0
                + DESCRIPTION_BONUS * (evidence.description_words / description_length).min(1.0),
            technology: match fit {
                Fit::Fits => 1.0,
                Fit::Unmentioned(_) => UNMENTIONED_TECHNOLOGY,
                Fit::Rival(_) => RIVAL_TECHNOLOGY,
            },
            task_cover: libm::powf(task_cover, self.corpus.crowding),
        };
        let name_points = NAME_BONUS * said * name_cover;
        let excluded_points = EXCLUSION_PENALTY * evidence.excluded;
        let total = (evidence.points.total + name_points - excluded_points).max(0.0)
            * factors.description
            * factors.technology
            * factors.task_cover;
        Relevance {
            evidence,
            name_cover,
            name_points,
            excluded_points,
            task_cover,
            fit,
            factors,
            total,
        }
    }

    /// The worst fit of the technologies in an entry's name.
    fn fit(&self, entry: usize) -> Fit {
        let fit = |technology| match self.technologies.fit(technology) {
            Fit::Unmentioned(_) if self.corpus.is_usual(technology) => Fit::Fits,
            fit => fit,
        };
        self.corpus.entries[entry].name.technologies().map(fit).min().unwrap_or(Fit::Fits)
    }
}
