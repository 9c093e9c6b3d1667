//! Measures routing on a skill author's own cases.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{AlignedTask, Match, Options, align_plans};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::plan::{Plan, Task};
use crate::surface::{Entry, Index, Surface};
use crate::{limits, text};

const RANKED: usize = 10;
const RECALLED: usize = 3;
const CASE_FORM: &str = r#"write one case a line: {"task": "…", "expected": ["skill-name"]}"#;

/// A case of our own, or one of skill-creator's.
#[derive(Debug, Deserialize)]
struct Case {
    #[serde(alias = "query")]
    task: String,
    /// Empty if nothing should match.
    expected: Option<Vec<String>>,
    should_trigger: Option<bool>,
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
    /// The entries that no case expects.
    pub untested: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize)]
pub struct Miss {
    pub task: String,
    pub line: usize,
    pub expected: Vec<String>,
    /// The first entries, whether matches or near.
    pub got: Vec<String>,
    /// The score of each in `got`.
    pub scores: Vec<u32>,
    /// The position of the first expected entry, from 1, if it is among the first ten. In a false
    /// match of a trigger file, it is that of the skill.
    pub rank: Option<usize>,
    /// The score of the entry at `rank`.
    pub score: Option<u32>,
}

/// `cases` holds a JSON array, or an object on each line. Errors and diagnostics about them name
/// `file`. With `skill`, they are that skill's triggers, and other entries may match as they like.
pub fn evaluate(
    cases: &str,
    file: &str,
    skill: Option<&str>,
    surface: &Surface,
    options: &Options,
) -> Result<Evaluation> {
    let (tasks, expected) = read(cases, skill).map_err(|error| error.in_file(file))?;
    let options = Options { top: RANKED, independent: true, ..options.clone() };
    let (Index { entries, mut diagnostics, .. }, plans) =
        align_plans(&[&Plan::listed(tasks, Vec::new())], surface, &options)?;
    if let Some(skill) = skill.filter(|&skill| !entries.iter().any(|entry| is_named(entry, skill)))
    {
        let help = text::suggestion(skill, entries.iter().flat_map(names_of));
        return Err(Error::new(format!("no entry is named `{skill}`"))
            .help(help.unwrap_or_else(|| "give its folder with --source-root".to_owned())));
    }
    let outcomes: Vec<Outcome> = (plans.iter().flatten().zip(&expected))
        .map(|(task, expected)| Outcome::new(task, expected, skill, &entries))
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
        matched_rate: mean(&positives, |outcome| f64::from(outcome.is_matched())),
        false_match_rate: mean(&negatives, |outcome| f64::from(outcome.is_matched())),
        misses: positives.iter().filter(|o| o.rank() != Some(1)).map(|o| o.miss()).collect(),
        false_matches: negatives.iter().filter(|o| o.is_matched()).map(|o| o.miss()).collect(),
        untested: untested(&expected, &entries),
        diagnostics,
    })
}

/// Each case as a task, and the names that it expects.
fn read(cases: &str, skill: Option<&str>) -> Result<(Vec<Task>, Vec<Vec<String>>)> {
    let (mut tasks, mut expected) = (Vec::new(), Vec::new());
    for (case, line) in parse(cases)? {
        let names = match (&case.expected, case.should_trigger, skill) {
            (Some(names), _, None) => Ok(text::distinct(names.iter().map(String::as_str))),
            (_, Some(true), Some(skill)) => Ok(vec![skill.to_owned()]),
            (_, Some(false), Some(_)) => Ok(Vec::new()),
            (None, Some(_), None) => Err(Error::usage("a trigger file does not name its skill")
                .help("name it with --skill NAME")),
            (None, None, None) => Err(Error::new("missing field `expected`").help(CASE_FORM)),
            (_, None, Some(_)) => Err(Error::new("missing field `should_trigger`")
                .help("--skill is for trigger files; leave it out for cases with `expected`")),
        };
        expected.push(names.map_err(|error| error.at_line(line))?);
        tasks.push(Task::new(case.task, line));
        limits::check_task_count(tasks.len())?;
    }
    if tasks.is_empty() {
        return Err(Error::new("there are no cases").help(CASE_FORM));
    }
    Ok((tasks, expected))
}

/// Each case with its line.
fn parse(cases: &str) -> Result<Vec<(Case, usize)>> {
    let lines = cases.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty());
    if cases.trim_start().starts_with('[') {
        // The parser keeps no positions. Inside a JSON string the quotes of a key would be escaped.
        let keys = |text| regex::regex!(r#""(?:query|task)"\s*:"#).find_iter(text);
        let starts = lines.flat_map(|(text, line)| keys(text).map(move |_| line));
        let parsed: Vec<Case> = text::json::parse(cases)?;
        return Ok(parsed.into_iter().zip(starts.chain(std::iter::repeat(1))).collect());
    }
    let case = |(text, line): (&str, usize)| {
        let help = if text.contains(['“', '”']) { "use straight quotes" } else { CASE_FORM };
        Ok((text::json::parse(text).map_err(|error| error.at_line(line).help(help))?, line))
    };
    lines.map(case).collect()
}

struct Outcome<'a> {
    task: &'a AlignedTask,
    expected: &'a [String],
    /// The one entry that a trigger file is about.
    skill: Option<&'a str>,
    /// The matches, then the near entries, each with its score.
    ranked: Vec<(&'a Entry, u32)>,
}

impl<'a> Outcome<'a> {
    fn new(
        task: &'a AlignedTask,
        expected: &'a [String],
        skill: Option<&'a str>,
        entries: &'a [Entry],
    ) -> Self {
        let scored = |found: &Match| (&entries[found.entry], found.score);
        let ranked = task.matches.iter().chain(&task.near).map(scored).collect();
        Self { task, expected, skill, ranked }
    }

    fn rank_of(&self, name: &str) -> Option<usize> {
        self.ranked.iter().position(|(entry, _)| is_named(entry, name)).map(|index| index + 1)
    }

    fn is_matched(&self) -> bool {
        let Some(skill) = self.skill else { return self.task.matched };
        self.rank_of(skill).is_some_and(|rank| rank <= self.task.matches.len())
    }

    fn rank(&self) -> Option<usize> {
        self.expected.iter().filter_map(|name| self.rank_of(name)).min()
    }

    fn recall(&self) -> f64 {
        let ranks = self.expected.iter().filter_map(|name| self.rank_of(name));
        ranks.filter(|&rank| rank <= RECALLED).count() as f64 / self.expected.len() as f64
    }

    fn miss(&self) -> Miss {
        let first = self.ranked.iter().take(RECALLED);
        let (got, scores) = first.map(|(entry, score)| (entry.name.clone(), *score)).unzip();
        let rank = self.rank().or_else(|| self.rank_of(self.skill?));
        Miss {
            task: self.task.task.clone(),
            line: self.task.line,
            expected: self.expected.to_vec(),
            got,
            scores,
            rank,
            score: rank.map(|rank| self.ranked[rank - 1].1),
        }
    }
}

fn is_named(entry: &Entry, name: &str) -> bool {
    names_of(entry).any(|own| own == name)
}

fn untested(expected: &[Vec<String>], entries: &[Entry]) -> Vec<String> {
    let tested: HashSet<&str> = expected.iter().flatten().map(String::as_str).collect();
    let is_untested = |entry: &&Entry| {
        entry.status.is_none() && !names_of(entry).any(|name| tested.contains(name))
    };
    entries.iter().filter(is_untested).map(|entry| entry.name.clone()).collect()
}

/// An entry in a folder also goes by the last part of its name, as it does for `pde skills show`.
fn names_of(entry: &Entry) -> impl Iterator<Item = &str> {
    let last = entry.name.rsplit_once('/').map(|(_, last)| last);
    entry.alias.iter().chain([&entry.name]).map(String::as_str).chain(last)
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
