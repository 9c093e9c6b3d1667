//! Dependencies that a plan declares in words, as in "(depends on T003, T005-T007)".
//!
//! An unknown dependency blocks a commit, so a phrase counts only where it can mean nothing else.

use std::iter::repeat;

use rustc_hash::FxHashMap;

use super::UNREAD_DEPENDENCY;
use super::label::{self, LabelKind};
use super::references::{Reference, references};
use crate::diagnostic::Diagnostic;
use crate::plan::{Plan, Task};
use crate::text::distinct;

/// Phrases that always introduce dependencies.
const FIRM: &[&str] = &[
    "depends on",
    "depends_on",
    "depends-on",
    "dependson",
    "depends",
    "dependencies",
    "dependency",
    "deps",
    "blocked by",
    "blocked-by",
    "prerequisites",
    "prerequisite",
];
/// Phrases that do so only in brackets or before a colon, and only for ids that exist.
const LOOSE: &[&str] = &["after", "requires", "needs"];
// In a remark, these stand between two lists of ids.
const LEADS: &[&str] = &["blocks ", "block ", "before ", "must complete before "];
const ARROWS: &[&str] = &["→", "->"];
const FOLLOWS: &[&str] = &["depends on", "depend on", "requires ", "require ", "after "];
const SUBJECTS: &[&str] = &["this", "this task", "this step", "which", "it"];
/// Ranges could otherwise make the work grow with the square of the plan.
const MOST_IDS_FROM_RANGES: usize = 200_000;

/// Fills in `depends_on` from each task's own words, and from `remarks` such as "T2 blocks T5".
/// `kind` is how the tasks are labelled.
pub fn resolve<'a>(draft: &mut Plan, kind: LabelKind, remarks: impl IntoIterator<Item = &'a str>) {
    let mut ids = Ids::of(&draft.tasks, kind);
    if ids.places.is_empty() {
        return;
    }
    let mut needs: Vec<Vec<String>> = Vec::new();
    for task in &draft.tasks {
        let lines = [task.text.as_str()].into_iter().chain(task.detail.lines());
        let mut found = task.depends_on.clone();
        lines.for_each(|line| ids.read_line(line, task, &mut found));
        needs.push(found);
    }
    remarks.into_iter().for_each(|remark| ids.read_remark(remark, &mut needs));
    if ids.range_budget == 0 {
        let message = "ranges name over 200,000 dependencies, so later ones kept only their ends";
        let warning = Diagnostic::warning(UNREAD_DEPENDENCY.name, message);
        draft.diagnostics.push(warning.help("name only the direct dependencies of each task"));
    }
    for (task, needs) in draft.tasks.iter_mut().zip(needs) {
        task.depends_on = distinct(needs.iter().map(String::as_str));
    }
}

struct Ids<'a> {
    tasks: &'a [Task],
    kind: LabelKind,
    places: FxHashMap<String, usize>,
    /// The first and last place of the tasks `3.1` to `3.9`, under `3`.
    groups: FxHashMap<String, (usize, usize)>,
    range_budget: usize,
}

impl<'a> Ids<'a> {
    fn of(tasks: &'a [Task], kind: LabelKind) -> Self {
        let (mut places, mut groups) = (FxHashMap::default(), FxHashMap::default());
        for (place, task) in tasks.iter().enumerate() {
            let Some(id) = &task.id else { continue };
            places.entry(key(id)).or_insert(place);
            for (dot, _) in id.match_indices('.').take(3) {
                groups.entry(key(&id[..dot])).or_insert((place, place)).1 = place;
            }
        }
        Self { tasks, kind, places, groups, range_budget: MOST_IDS_FROM_RANGES }
    }

    fn place(&self, id: &str) -> Option<usize> {
        self.places.get(&key(id)).copied()
    }

    fn read_line(&mut self, line: &str, task: &Task, found: &mut Vec<String>) {
        let lower = line.to_ascii_lowercase();
        let mut read_to = 0;
        for (at, _) in lower.match_indices(['d', 'b', 'p', 'a', 'r', 'n']) {
            let starts = |phrase: &&&str| lower[at..].starts_with(**phrase);
            let Some(phrase) = FIRM.iter().chain(LOOSE).find(starts) else { continue };
            let before = lower[..at].trim_end_matches([' ', '\t', '*', '_']);
            if at < read_to || !starts_clause(before) {
                continue;
            }
            let after = line[at + phrase.len()..].trim_start_matches(['*', '_']);
            let (is_field, is_firm) = (after.starts_with(':'), FIRM.contains(phrase));
            if !is_firm && !is_field && !before.ends_with(['(', '[']) {
                continue;
            }
            let (references, rest) = references(after, self.kind);
            read_to = line.len() - rest.len();
            let is_declared = is_field && phrase.starts_with("depends");
            let is_clear = |reference: &Reference| {
                is_firm || is_field || reference.is_named || reference.first.contains('.')
            };
            for reference in references.into_iter().filter(is_clear) {
                match self.places_of(&reference) {
                    Some(places) => found.extend(self.ids_at(&places, task)),
                    None if is_firm && self.is_meant_as_id(&reference, task, is_declared) => {
                        found.extend(self.ends_of(&reference));
                    }
                    None => {}
                }
            }
        }
    }

    /// Whether a reference that finds no task was all the same meant for one of this plan.
    fn is_meant_as_id(&self, reference: &Reference, task: &Task, is_declared: bool) -> bool {
        let dots = |id: &str| id.matches('.').count();
        let is_like_own = label::is_number(reference.first)
            && task.id.as_deref().is_some_and(|id| dots(id) == dots(reference.first));
        label::is_code(reference.first) == (self.kind == LabelKind::Code)
            && (reference.is_named || (is_declared && is_like_own))
    }

    /// Reads "T2 blocks T5", "T5 depends on T2" and "T2 → T3 → T5". Only ids that exist count.
    fn read_remark(&mut self, remark: &str, needs: &mut [Vec<String>]) {
        let (subjects, mut rest) = references(remark, self.kind);
        if !subjects.first().is_some_and(|subject| subject.is_named) {
            return;
        }
        let mut subjects = self.all_places(&subjects);
        loop {
            rest = rest.trim_start_matches([' ', '*', ':']);
            let starts = |verb: &&&str| rest.starts_with(**verb);
            let Some(verb) = [LEADS, ARROWS, FOLLOWS].into_iter().flatten().find(starts) else {
                return;
            };
            let (objects, after) = references(&rest[verb.len()..], self.kind);
            let objects = self.all_places(&objects);
            let pairs = subjects.len().saturating_sub(1).saturating_mul(objects.len());
            self.range_budget = self.range_budget.saturating_sub(pairs);
            if pairs > 0 && self.range_budget == 0 {
                return;
            }
            let is_arrow = ARROWS.contains(verb);
            for (&subject, &object) in subjects.iter().flat_map(|one| repeat(one).zip(&objects)) {
                let (first, later) =
                    if FOLLOWS.contains(verb) { (object, subject) } else { (subject, object) };
                // An arrow that points back up the list may well mean "needs".
                if first < later || (first > later && !is_arrow) {
                    needs[later].extend(self.tasks[first].id.clone());
                }
            }
            if !is_arrow {
                return;
            }
            (subjects, rest) = (objects, after);
        }
    }

    fn all_places(&mut self, references: &[Reference]) -> Vec<usize> {
        references.iter().filter_map(|reference| self.places_of(reference)).flatten().collect()
    }

    fn places_of(&mut self, reference: &Reference) -> Option<Vec<usize>> {
        let span =
            |id| self.place(id).map(|at| (at, at)).or_else(|| self.groups.get(&key(id)).copied());
        let (first, _) = span(reference.first)?;
        let (_, last) = span(reference.last.unwrap_or(reference.first))?;
        self.range_budget = self.range_budget.saturating_sub(last.saturating_sub(first));
        let is_whole = first <= last && self.range_budget > 0;
        Some(if is_whole { (first..=last).collect() } else { vec![first, last] })
    }

    /// A range that spans its own task means the tasks before it.
    fn ids_at(&self, places: &[usize], task: &Task) -> Vec<String> {
        let tasks = places.iter().map(|&place| &self.tasks[place]);
        let others = tasks.take_while(|other| places.len() == 1 || other.id != task.id);
        others.filter_map(|other| other.id.clone()).collect()
    }

    fn ends_of(&self, reference: &Reference) -> Vec<String> {
        let spelled = |id: &str| {
            self.place(id).and_then(|at| self.tasks[at].id.clone()).unwrap_or_else(|| id.to_owned())
        };
        [reference.first].into_iter().chain(reference.last).map(spelled).collect()
    }
}

/// `id` without case or leading zeros, so that `T3` finds `T003`.
fn key(id: &str) -> String {
    let (prefix, number) = id.split_at(id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len()));
    [prefix, number.trim_start_matches('0')].concat().to_ascii_lowercase()
}

/// Whether a phrase after `before` speaks of the task itself, and is not negated.
fn starts_clause(before: &str) -> bool {
    let is_opening = |text: &str| {
        text.is_empty() || text.ends_with(['(', '[', ',', ';', '.', '|', '-', '–', '—', '•', '>'])
    };
    let is_subject = |subject: &&str| {
        before.strip_suffix(subject).is_some_and(|rest| is_opening(rest.trim_end()))
    };
    is_opening(before) || SUBJECTS.iter().any(is_subject)
}
