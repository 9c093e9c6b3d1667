//! What is wrong with a record as a plan, and the two scores that follow from it.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::resolve::stems;
use super::rules::*;
use super::steps::Steps;
use super::{Direction, Record, Stored};
use crate::diagnostic::{Diagnostic, Rule, Severity};
use crate::plan::faults::{self, CYCLE, UNKNOWN_DEPENDENCY};
use crate::text;

/// A rule, the points that each finding takes from 100, and the most that the rule can take.
type Cost = (Rule, usize, usize);
const COHERENCE: &[Cost] = &[
    (CYCLE, 50, 100),
    (UNKNOWN_DEPENDENCY, 25, 100),
    (ORDER, 10, 40),
    (FIELD, 5, 20),
    (UNCLEAR_DEPENDENCY, 2, 20),
];
const COMPLETENESS: &[Cost] = &[
    (NO_ACTIONS, 100, 100),
    (NO_VALIDATION, 10, 10),
    (UNPLANNED_INTENT, 10, 40),
    (AMBIGUITY, 5, 40),
];

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Validation {
    pub id: String,
    /// No finding is an error.
    pub is_valid: bool,
    pub coherence_score: usize,
    pub completeness_score: usize,
    pub has_cycles: bool,
    /// What to ask before work starts.
    pub questions: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn validate(stored: &Stored) -> Validation {
    let record = &stored.record;
    let mut found = order_faults(record, &Steps::of(record), &stored.lines_of("actionStack"));
    found.extend(gaps(record));
    let questions = record.questions();
    let lines = stored.lines_of("ambiguities");
    found.extend(questions.iter().enumerate().map(|(index, question)| Diagnostic {
        line: lines.get(index).copied(),
        ..AMBIGUITY.says(question)
    }));
    let mut diagnostics = stored.diagnostics.clone();
    diagnostics.extend(found.into_iter().map(|fault| fault.in_file(&stored.file)));
    diagnostics.sort_by_key(|fault| fault.severity);
    let count = |rule: Rule| diagnostics.iter().filter(|fault| fault.rule == rule.name).count();
    let score = |costs: &[Cost]| {
        let lost = costs.iter().map(|&(rule, each, most)| (count(rule) * each).min(most));
        100usize.saturating_sub(lost.sum())
    };
    Validation {
        id: record.id.clone(),
        is_valid: diagnostics.iter().all(|fault| fault.severity != Severity::Error),
        coherence_score: score(COHERENCE),
        completeness_score: score(COMPLETENESS),
        has_cycles: count(CYCLE) > 0,
        questions,
        diagnostics,
    }
}

/// The findings in the text of a record file, which output calls `file`.
pub fn check(text: &str, file: &str) -> Vec<Diagnostic> {
    match Stored::read(text, file) {
        Ok(stored) => validate(&stored).diagnostics,
        Err(error) => vec![UNREADABLE.of(error)],
    }
}

impl Validation {
    /// The diagnostics that `questions` does not repeat.
    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.rule != AMBIGUITY.name)
    }
}

impl Record {
    /// One for each ambiguity.
    pub fn questions(&self) -> Vec<String> {
        let questions = self.result.ambiguities.iter().map(|ambiguity| {
            let (words, hint) = (&ambiguity.text, ambiguity.suggestion.trim());
            // A hedge is stored as "maybe: the action", and its question names that action.
            let action = words.split_once(": ").map(|(_, action)| format!("\"{action}\""));
            text::one_line(&if action.is_some_and(|action| hint.contains(&action)) {
                hint.to_owned()
            } else if hint.contains('?') {
                format!("\"{words}\": {hint}")
            } else {
                format!("What is meant by \"{words}\"? {hint}")
            })
        });
        questions.collect()
    }
}

/// `lines` has the file's line for each action, where there is a file.
pub fn order_faults(record: &Record, steps: &Steps, lines: &[usize]) -> Vec<Diagnostic> {
    // Until the end, a fault's line is the number of its action.
    let mut found = faults::find(&steps.numbered_tasks(record));
    let has_cycle = !found.is_empty();
    let mut known = None;
    for (needs, number) in steps.needs.iter().zip(1..) {
        let mut add = |rule: Rule, what: String, help: &str| {
            let message = format!("action {number} waits for {what}");
            found.push(rule.at(number, message).help(help));
        };
        let name_one = "give the text of an action as its `dependency`, or null";
        for missing in &needs.missing {
            let what = format!("action {missing}, which does not exist");
            add(UNKNOWN_DEPENDENCY, what, name_one);
        }
        for words in &needs.unclear {
            let known = known.get_or_insert_with(|| stems_in(record));
            let (named, words) = (stems(words), text::shorten(&text::one_line(words), 80));
            if named.is_empty() || named.iter().any(|stem| known.contains(stem)) {
                let what = format!("\"{words}\", which names no single action");
                add(UNCLEAR_DEPENDENCY, what, name_one);
            } else {
                let what = format!("\"{words}\", which nothing in the record mentions");
                add(UNKNOWN_DEPENDENCY, what, name_one);
            }
        }
        if let Some(later) = needs.actions.last().filter(|&&need| need >= number && !has_cycle) {
            let what = format!("action {}, which comes later", later + 1);
            add(ORDER, what, "move it below that action");
        }
    }
    for fault in &mut found {
        fault.line = fault.line.and_then(|number| lines.get(number - 1).copied());
    }
    found
}

/// Of everything in the record that a dependency could refer to.
fn stems_in(record: &Record) -> HashSet<String> {
    let result = &record.result;
    let directions = Direction::ALL.into_iter().flat_map(|way| result.directions.of(way));
    let texts = [&record.prompt, &result.primary.action, &result.primary.target]
        .into_iter()
        .chain(result.secondary.iter().flat_map(|intent| [&intent.action, &intent.target]))
        .chain(result.action_stack.iter().map(|action| &action.text))
        .chain(directions.map(|item| &item.text))
        .chain(&result.context.files_needed)
        .chain(&result.outputs.artifacts)
        .chain(&result.outputs.updates);
    texts.flat_map(|text| stems(text)).collect()
}

fn gaps(record: &Record) -> Vec<Diagnostic> {
    let actions = &record.result.action_stack;
    if actions.is_empty() {
        let fault = NO_ACTIONS.says("the action stack is empty");
        return vec![fault.help("decompose the request again, saying what is to be done")];
    }
    let planned: HashSet<String> = actions.iter().flat_map(|action| stems(&action.text)).collect();
    let intents = record.result.secondary.iter();
    let mut found: Vec<Diagnostic> = intents
        .map(|intent| text::one_line(&format!("{} {}", intent.action, intent.target)))
        .filter(|intent| !stems(intent).iter().any(|stem| planned.contains(stem)))
        .map(|intent| {
            let message = format!("no action mentions \"{}\"", text::shorten(&intent, 80));
            UNPLANNED_INTENT.says(message).help("add an action, or drop the intent")
        })
        .collect();
    let has = |direction| actions.iter().any(|action| action.direction == direction);
    if has(Direction::North) && !has(Direction::West) {
        let fault = NO_VALIDATION.says("no action checks the result");
        found.push(fault.help("add one that tests, reviews or verifies the work"));
    }
    found
}
