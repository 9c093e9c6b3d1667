//! The ranker's two steps, as `src/align/rank/judge.rs` takes them, and how each is fitted.

use crate::cases::{Candidate, Case};
use crate::newton::{self, Contest, dot};
use crate::table::{CLASSES, Table};

/// The least score of each level, as in `src/align/confidence.rs`.
pub const POSSIBLE: f64 = 50.0;
pub const STRONG: f64 = 88.0;

const ORDER_RIDGE: f64 = 0.01;
const LEVEL_RIDGE: f64 = 0.004;
/// What a `fine` entry counts for beside a needed one, in the order and in the level.
const FINE_IN_ORDER: f64 = 0.15;
const FINE_IN_LEVEL: f64 = 0.6;
/// A reader can discard a wrong match and cannot recover a missing one, so it costs less.
const WRONG_MATCH: f64 = 0.55;
/// Lessons are labelled by citations, whose absence counts for little, so their fit is too sure of
/// itself. Shrinking its log-odds leaves every match a match, and makes fewer of them strong.
const CAUTION: [f64; CLASSES] = [1.0, 0.7];
/// Levels are fitted on the first few entries, and mostly on the very first.
const SHOWN: usize = 4;
const AFTER_FIRST: f64 = 0.25;

#[derive(Debug, Clone)]
pub struct Model {
    pub order: Table,
    pub level: Table,
}

impl Candidate {
    fn is_vetoed(&self) -> bool {
        self.ruled.is_some_and(|score| score < POSSIBLE)
    }
}

impl Model {
    pub fn fit(&self, cases: &[&Case]) -> Self {
        let mut model = self.clone();
        for (class, caution) in CAUTION.into_iter().enumerate() {
            let contests: Vec<_> =
                cases.iter().filter_map(|case| order_contest(case, class)).collect();
            model.order.columns[class] =
                newton::fit(&contests, &self.order.columns[class], ORDER_RIDGE, |_| false);
            let contests: Vec<_> =
                cases.iter().flat_map(|case| model.level_contests(case, class)).collect();
            model.level.columns[class] =
                newton::fit(&contests, &self.level.columns[class], LEVEL_RIDGE, |row| {
                    self.level.names[row] == "intercept"
                });
            model.level.columns[class].iter_mut().for_each(|weight| *weight *= caution);
        }
        model
    }

    /// The candidates with their scores, best first.
    pub fn rank<'a>(&self, case: &'a Case) -> Vec<(&'a Candidate, f64)> {
        let mut all = Vec::new();
        for class in 0..CLASSES {
            let mut most = 99.0f64;
            for (candidate, values) in self.rivals(case, class) {
                let log_odds = dot(&values, &self.level.columns[class]);
                most = most.min((100.0 / (1.0 + (-log_odds).exp())).round());
                let score = match candidate.ruled {
                    Some(_) if candidate.is_vetoed() => most.min(POSSIBLE - 1.0),
                    Some(least) => most.max(least),
                    None => most,
                };
                all.push((candidate, score));
            }
        }
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        all
    }

    /// The candidates of one class in order, each with its level's signals under that order.
    fn rivals<'a>(&self, case: &'a Case, class: usize) -> Vec<(&'a Candidate, Vec<f64>)> {
        let own = case.candidates.iter().filter(|candidate| candidate.class == class);
        let mut rivals: Vec<_> =
            own.map(|it| (it, dot(&it.order, &self.order.columns[class]))).collect();
        rivals.sort_by(|a, b| a.0.is_vetoed().cmp(&b.0.is_vetoed()).then(b.1.total_cmp(&a.1)));
        let best = rivals.first().map_or(0.0, |(_, order)| *order);
        let open = rivals.iter().filter(|(candidate, _)| !candidate.is_vetoed());
        let contenders = open.map(|(_, order)| (order - best).exp()).sum::<f64>().max(1.0).ln();
        let rows = ["order", "shortfall", "contenders"].map(|name| {
            self.level.index(name).filter(|&row| self.level.columns[class][row] != 0.0)
        });
        let standing = |(candidate, order): (&'a Candidate, f64)| {
            let mut values = candidate.level.clone();
            for (row, value) in rows.into_iter().zip([order, (best - order).max(0.0), contenders]) {
                row.into_iter().for_each(|row| values[row] = value);
            }
            (candidate, values)
        };
        rivals.into_iter().map(standing).collect()
    }

    /// For each of the first candidates, right against wrong.
    fn level_contests(&self, case: &Case, class: usize) -> Vec<Contest> {
        let first = self.rivals(case, class).into_iter().take(SHOWN).enumerate();
        let contest = |(rank, (candidate, values)): (usize, (&Candidate, Vec<f64>))| {
            let (right, weight) = match (candidate.is_needed, candidate.is_fine) {
                (true, _) => (1.0, 1.0),
                (false, true) => (1.0, FINE_IN_LEVEL),
                (false, false) => (0.0, WRONG_MATCH * case.completeness),
            };
            let weight = case.weight * weight * if rank == 0 { 1.0 } else { AFTER_FIRST };
            let nothing = vec![0.0; values.len()];
            let choices = vec![(values, right), (nothing, 1.0 - right)];
            candidate.ruled.is_none().then_some(Contest { weight, choices })
        };
        first.filter_map(contest).collect()
    }
}

/// The candidates of one class against each other, if one of them is needed.
fn order_contest(case: &Case, class: usize) -> Option<Contest> {
    let own = || case.candidates.iter().filter(|candidate| candidate.class == class);
    let worth =
        |it: &Candidate| if it.is_needed { 1.0 } else { FINE_IN_ORDER * f64::from(it.is_fine) };
    let total: f64 = own().map(worth).sum();
    let choices = own().map(|it| (it.order.clone(), worth(it) / total));
    own()
        .any(|it| it.is_needed)
        .then(|| Contest { weight: case.weight, choices: choices.collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_levels_start_where_the_binary_starts_them() {
        let source = include_str!("../../../src/align/confidence.rs");
        for (name, least) in [("POSSIBLE", POSSIBLE), ("STRONG", STRONG)] {
            assert!(source.contains(&format!("const {name}: u32 = {least};")), "{name}");
        }
    }
}
