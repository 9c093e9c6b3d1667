//! The figures of a ranking, by suite.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::cases::Case;
use crate::model::{Model, POSSIBLE, STRONG};

const NAMES: [&str; 7] =
    ["hit@1", "recall@3", "found", "precision", "strong precision", "strong share", "false match"];
const SHOWN: usize = 3;

/// One case's part in each figure, where it has one.
pub struct Outcome<'a> {
    case: &'a Case,
    figures: [Option<f64>; NAMES.len()],
}

impl<'a> Outcome<'a> {
    pub fn of(case: &'a Case, model: &Model) -> Self {
        let ranked = model.rank(case);
        let needed = || ranked.iter().take(SHOWN).filter(|(candidate, _)| candidate.is_needed);
        let (is_hit, is_welcome, score) = match ranked.first() {
            Some((first, score)) => (first.is_needed, first.is_needed || first.is_fine, *score),
            None => (false, false, 0.0),
        };
        let when = |applies: bool, holds: bool| applies.then_some(f64::from(holds));
        let has_need = case.needed > 0;
        let figures = [
            when(has_need, is_hit),
            has_need.then(|| needed().count() as f64 / case.needed as f64),
            when(has_need, needed().any(|(_, score)| *score >= POSSIBLE)),
            when(score >= POSSIBLE, is_welcome),
            when(score >= STRONG, is_welcome),
            when(has_need, is_hit && score >= STRONG),
            when(!has_need, score >= POSSIBLE && !is_welcome),
        ];
        Self { case, figures }
    }
}

/// A row for each suite and model. Each figure is a mean over cases.
pub fn report(fitted: &[Outcome], left_out: &[Outcome]) -> String {
    let mut text = format!("{:26}{}\n", "", NAMES.join("  "));
    let suites: BTreeSet<&str> = fitted.iter().map(|outcome| outcome.case.suite.as_str()).collect();
    for suite in suites {
        for (label, outcomes) in [("fitted", fitted), ("left out", left_out)] {
            let mut sums: BTreeMap<usize, (f64, f64)> = BTreeMap::new();
            for outcome in outcomes.iter().filter(|outcome| outcome.case.suite == suite) {
                for (column, figure) in outcome.figures.iter().enumerate() {
                    let (sum, count) = sums.entry(column).or_default();
                    (*sum, *count) =
                        (*sum + figure.unwrap_or(0.0), *count + f64::from(figure.is_some()));
                }
            }
            let cell = |(name, (sum, count)): (&&str, &(f64, f64))| {
                let figure =
                    if *count > 0.0 { format!("{:.3}", sum / count) } else { "-".to_owned() };
                format!("{figure:>0$}", name.len())
            };
            let cells: Vec<String> = NAMES.iter().zip(sums.values()).map(cell).collect();
            let _ = writeln!(text, "{suite:16}{label:10}{}", cells.join("  "));
        }
    }
    text
}
