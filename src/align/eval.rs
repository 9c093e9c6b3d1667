//! Measures routing on a skill author's own cases.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{AlignedTask, Match, Options, align_together};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::plan::Task;
use crate::surface::{Entry, Index, Surface};
use crate::{limits, text};

const RANKED: usize = 10;
const RECALLED: usize = 3;
const CASE_FORM: &str = r#"write one case a line: {"task": "…", "expected": ["skill-name"]}"#;

#[derive(Debug, Deserialize)]
struct Case {
    task: String,
    /// Empty if nothing should match.
    expected: Vec<String>,
}

/// A share is absent where no case counts towards it.
#[derive(Debug, Serialize)]
pub struct Evaluation {
    pub positives: usize,
    pub negatives: usize,
    pub hit_at_1: Option<f64>,
    pub recall_at_3: Option<f64>,
    pub mrr: Option<f64>,
    /// The share of positives that have a match.
    pub matched_rate: Option<f64>,
    pub false_match_rate: Option<f64>,
    pub misses: Vec<Miss>,
    pub false_matches: Vec<Miss>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize)]
pub struct Miss {
    pub task: String,
    pub line: usize,
    pub expected: Vec<String>,
    /// The first entries, whether matches or near.
    pub got: Vec<String>,
    /// The place of the first expected entry, from 1, if it is among the first ten.
    pub rank: Option<usize>,
}

/// `cases` holds a JSON object on each line. Errors and diagnostics about them name `file`.
pub fn evaluate(
    cases: &str,
    file: &str,
    surface: &Surface,
    options: &Options,
) -> Result<Evaluation> {
    let (tasks, expected) = read(cases).map_err(|error| error.in_file(file))?;
    let options = Options { top: RANKED, independent: true, ..options.clone() };
    let (Index { entries, mut diagnostics, .. }, plans) =
        align_together(&[&tasks], surface, &options)?;
    let outcomes: Vec<Outcome> = (plans.iter().flatten().zip(&expected))
        .map(|(task, expected)| Outcome::new(task, expected, &entries))
        .collect();
    let (negatives, positives): (Vec<_>, Vec<_>) =
        outcomes.iter().partition(|outcome| outcome.expected.is_empty());

    diagnostics.extend(unknown_names(&outcomes, &entries).into_iter().map(|d| d.in_file(file)));
    Ok(Evaluation {
        positives: positives.len(),
        negatives: negatives.len(),
        hit_at_1: mean(&positives, |outcome| f64::from(outcome.rank() == Some(1))),
        recall_at_3: mean(&positives, Outcome::recall),
        mrr: mean(&positives, |outcome| outcome.rank().map_or(0.0, |rank| 1.0 / rank as f64)),
        matched_rate: mean(&positives, |outcome| f64::from(outcome.task.matched)),
        false_match_rate: mean(&negatives, |outcome| f64::from(outcome.task.matched)),
        misses: positives.iter().filter(|o| o.rank() != Some(1)).map(|o| o.miss()).collect(),
        false_matches: negatives.iter().filter(|o| o.task.matched).map(|o| o.miss()).collect(),
        diagnostics,
    })
}

fn read(cases: &str) -> Result<(Vec<Task>, Vec<Vec<String>>)> {
    let (mut tasks, mut expected) = (Vec::new(), Vec::new());
    for (text, line) in cases.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
        let help = if text.contains(['“', '”']) { "use straight quotes" } else { CASE_FORM };
        let case: Case = text::json::parse(text).map_err(|e| e.at_line(line).help(help))?;
        tasks.push(Task::new(case.task, line));
        expected.push(text::distinct(case.expected.iter().map(String::as_str)));
        limits::check_task_count(tasks.len())?;
    }
    if tasks.is_empty() {
        return Err(Error::new("there are no cases").help(CASE_FORM));
    }
    Ok((tasks, expected))
}

struct Outcome<'a> {
    task: &'a AlignedTask,
    expected: &'a [String],
    ranked: Vec<&'a Entry>,
}

impl<'a> Outcome<'a> {
    fn new(task: &'a AlignedTask, expected: &'a [String], entries: &'a [Entry]) -> Self {
        let entry = |found: &Match| entries.get(found.entry);
        let ranked = task.matches.iter().chain(&task.near).filter_map(entry).collect();
        Self { task, expected, ranked }
    }

    fn rank_of(&self, name: &str) -> Option<usize> {
        self.ranked.iter().position(|entry| names_of(entry).any(|own| own == name)).map(|at| at + 1)
    }

    fn rank(&self) -> Option<usize> {
        self.expected.iter().filter_map(|name| self.rank_of(name)).min()
    }

    fn recall(&self) -> f64 {
        let ranks = self.expected.iter().filter_map(|name| self.rank_of(name));
        ranks.filter(|&rank| rank <= RECALLED).count() as f64 / self.expected.len() as f64
    }

    fn miss(&self) -> Miss {
        Miss {
            task: self.task.task.clone(),
            line: self.task.line,
            expected: self.expected.to_vec(),
            got: self.ranked.iter().take(RECALLED).map(|entry| entry.name.clone()).collect(),
            rank: self.rank(),
        }
    }
}

fn names_of(entry: &Entry) -> impl Iterator<Item = &str> {
    entry.alias.iter().chain([&entry.name]).map(String::as_str)
}

/// A mistyped name would pass for a routing fault.
fn unknown_names(outcomes: &[Outcome], entries: &[Entry]) -> Vec<Diagnostic> {
    const MOST_SUGGESTIONS: usize = 20;
    let names = || entries.iter().flat_map(names_of);
    let mut seen: HashSet<&str> = names().collect();
    let mut unknown = Vec::new();
    for outcome in outcomes {
        for name in outcome.expected.iter().filter(|name| seen.insert(name)) {
            let message = format!("no entry is named `{name}`, so it can never be found");
            let mut diagnostic =
                Diagnostic::warning("unknown-entry", message).at_line(outcome.task.line);
            if unknown.len() < MOST_SUGGESTIONS {
                diagnostic.help = text::suggestion(name, names());
            }
            unknown.push(diagnostic);
        }
    }
    unknown
}

fn mean<'a>(outcomes: &[&Outcome<'a>], value: impl Fn(&Outcome<'a>) -> f64) -> Option<f64> {
    let sum: f64 = outcomes.iter().map(|outcome| value(outcome)).sum();
    (!outcomes.is_empty()).then(|| sum / outcomes.len() as f64)
}
