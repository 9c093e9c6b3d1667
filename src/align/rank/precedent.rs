//! Precedent: what the project's earlier tasks cited is evidence for tasks that are like them.

use super::corpus::Corpus;
use super::spread::Spread;
use crate::align::count::Counts;
use crate::align::history::{Earlier, EarlierPlan};
use crate::align::request::TaskQuery;
use crate::align::weights::{K1_OF_PRECEDENTS, LIKENESS_POWER};

/// The earlier tasks that cite something, as a corpus of their own.
pub struct EarlierTasks<'a> {
    pub plans: &'a [EarlierPlan],
    /// Each with the index of its plan.
    pub earlier: Vec<(usize, &'a Earlier)>,
    corpus: Corpus,
    entries: usize,
}

/// What the earlier tasks say for one task.
#[derive(Debug, Default)]
pub struct Precedents {
    /// For each entry, the likeness of the earlier tasks that cite it, summed.
    pub scores: Spread,
    /// For each cited entry, the closest such task.
    closest: Vec<Option<Precedent>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Precedent {
    /// Its index among the earlier tasks.
    pub earlier: usize,
    /// From 0 to 1.
    pub likeness: f32,
}

impl<'a> EarlierTasks<'a> {
    /// `counts` line up with the citing tasks of `plans`.
    pub fn new(
        plans: &'a [EarlierPlan],
        counts: Vec<Counts>,
        terms: usize,
        entries: usize,
    ) -> Self {
        let tasks = plans
            .iter()
            .enumerate()
            .flat_map(|(index, plan)| plan.citing.iter().map(move |task| (index, task)));
        Self { plans, earlier: tasks.collect(), corpus: Corpus::new(counts, &[], terms), entries }
    }

    /// `is_itself` tells, by the index of an earlier plan, whether it is the one being aligned.
    pub fn precedents(&self, query: &TaskQuery, is_itself: &[bool]) -> Precedents {
        if self.earlier.is_empty() {
            return Precedents::default();
        }
        let terms = [&query.passage.words[..], &query.passage.pairs, &query.passage.paths].concat();
        let most: f32 = terms.iter().map(|&(term, weight)| weight * self.corpus.idf(term)).sum();
        let sums = self.corpus.bm25(&terms, K1_OF_PRECEDENTS);
        let (mut scores, mut closest) = (vec![0.0; self.entries], vec![None; self.entries]);
        for (index, (&(plan, earlier), sum)) in self.earlier.iter().zip(sums).enumerate() {
            if is_itself[plan] || sum == 0.0 {
                continue;
            }
            let precedent = Precedent { earlier: index, likeness: sum / most };
            for &entry in &earlier.cited {
                scores[entry] += precedent.likeness.powi(LIKENESS_POWER);
                let closest: &mut Precedent = closest[entry].get_or_insert(precedent);
                if precedent.likeness > closest.likeness {
                    *closest = precedent;
                }
            }
        }
        Precedents { scores: Spread::new(scores), closest }
    }
}

impl Precedents {
    pub fn closest(&self, entry: usize) -> Option<Precedent> {
        self.closest.get(entry).copied().flatten()
    }
}
