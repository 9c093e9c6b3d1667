//! Dependencies that a plan declares in words, as in "(depends on T003, T005-T007)".
//!
//! An unknown dependency blocks a commit, so a phrase counts only where it can mean nothing else.

use std::iter::repeat;

use regex::regex;
use rustc_hash::FxHashMap;

use super::label::{self, LabelKind};
use super::reading::UNREAD_DEPENDENCY;
use super::references::{Reference, references, with_phases_as_ids};
use crate::diagnostic::Diagnostic;
use crate::plan::{Plan, Task};
use crate::text::distinct;

/// Ranges could otherwise make the work grow with the square of the plan.
const MOST_IDS_FROM_RANGES: usize = 200_000;

/// Fills in `depends_on` from each task's own words, and from `remarks` such as "T2 blocks T5".
/// `kind` is how the tasks are labelled, and `by_phase` whether their ids were given their phase's.
pub fn resolve<'a>(
    plan: &mut Plan,
    kind: LabelKind,
    by_phase: bool,
    remarks: impl IntoIterator<Item = &'a str>,
) {
    let mut ids = TaskIds::of(&plan.tasks, kind, by_phase);
    if ids.indexes.is_empty() {
        return;
    }
    let mut needs: Vec<Vec<String>> = Vec::new();
    for task in &plan.tasks {
        let lines = [task.text.as_str()].into_iter().chain(task.detail.lines());
        let mut found = task.depends_on.clone();
        if by_phase {
            ids.phase = task.id.as_deref().and_then(|id| id.split('.').next());
            for line in lines.filter(|line| lower_case_if_hinted(line).is_some()) {
                ids.read_line(&with_phases_as_ids(line), task, &mut found);
            }
            // The ids are our own spelling, so a miss is no proof of a fault in the plan.
            found.retain(|id| ids.indexes.contains_key(&key(id)) && Some(id) != task.id.as_ref());
        } else {
            lines.for_each(|line| ids.read_line(line, task, &mut found));
        }
        needs.push(found);
    }
    ids.phase = None;
    remarks.into_iter().for_each(|remark| ids.read_remark(remark, &mut needs));
    if ids.range_budget == 0 {
        let message = "ranges name over 200,000 dependencies, so later ones kept only their ends";
        let warning = Diagnostic::warning(UNREAD_DEPENDENCY.name, message);
        plan.diagnostics.push(warning.help("name only the direct dependencies of each task"));
    }
    for (task, needs) in plan.tasks.iter_mut().zip(needs) {
        task.depends_on = distinct(needs.iter().map(String::as_str));
    }
}

struct TaskIds<'a> {
    tasks: &'a [Task],
    kind: LabelKind,
    indexes: FxHashMap<String, usize>,
    /// The first and last index of the tasks `3.1` to `3.9`, under `3`.
    groups: FxHashMap<String, (usize, usize)>,
    range_budget: usize,
    /// Where ids go by phase, that of the task being read. "Step 2" means its own second step.
    phase: Option<&'a str>,
}

impl<'a> TaskIds<'a> {
    fn of(tasks: &'a [Task], kind: LabelKind, by_phase: bool) -> Self {
        let (mut indexes, mut groups) = (FxHashMap::default(), FxHashMap::default());
        for (index, task) in tasks.iter().enumerate() {
            let Some(id) = &task.id else { continue };
            indexes.entry(key(id)).or_insert(index);
            if let Some((phase, step)) = id.split_once('.').filter(|_| by_phase) {
                indexes.entry(key(step)).or_insert(index);
                groups.entry(key(&format!("P{phase}"))).or_insert((index, index)).1 = index;
                continue;
            }
            for (dot, _) in id.match_indices('.').take(3) {
                groups.entry(key(&id[..dot])).or_insert((index, index)).1 = index;
            }
        }
        Self { tasks, kind, indexes, groups, range_budget: MOST_IDS_FROM_RANGES, phase: None }
    }

    fn index(&self, id: &str) -> Option<usize> {
        let own = self.phase.and_then(|phase| self.indexes.get(&key(&format!("{phase}.{id}"))));
        own.or_else(|| self.indexes.get(&key(id))).copied()
    }

    fn read_line(&mut self, line: &str, task: &Task, found: &mut Vec<String>) {
        let Some(lower) = lower_case_if_hinted(line) else { return };
        // The phrase starts a clause, so it speaks of the task itself and is not negated. A firm
        // one always introduces dependencies. The others need a bracket or a colon.
        let pattern = regex!(
            r"(?x) (?: ^ | (?<bracket>[(\[]) | [-,;.|–—•>] ) [\ \t*_]*
            (?<subject> (?:this (?:\ task|\ step)? | which | it) [\ \t*_]* )?
            (?: (?<firm> depends (?:[-\ _]? on)? | dependenc(?:y|ies) | deps | blocked [-\ ] by
                       | prerequisites? )
              | after | requires | needs )
            [*_]*"
        );
        let mut read_to = 0;
        while let Some(phrase) = pattern.captures_at(&lower, read_to) {
            read_to = phrase.get_match().end();
            let (after, firm) = (&line[read_to..], phrase.name("firm"));
            let (is_field, is_firm) = (after.starts_with(':'), firm.is_some());
            let is_bracketed = phrase.name("bracket").is_some() && phrase.name("subject").is_none();
            if !is_firm && !is_field && !is_bracketed {
                continue;
            }
            let (references, rest) = references(after, self.kind);
            read_to = line.len() - rest.len();
            let is_declared =
                is_field && firm.is_some_and(|firm| firm.as_str().starts_with("depends"));
            let is_clear = |reference: &Reference| {
                is_firm || is_field || reference.is_named || reference.first.contains('.')
            };
            for reference in references.into_iter().filter(is_clear) {
                match self.indexes_of(&reference) {
                    Some(indexes) => found.extend(self.ids_at(&indexes, task)),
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
        let letter = label::letter(reference.first);
        let has_own_letter =
            letter.is_some() && letter == task.id.as_deref().and_then(label::letter);
        has_own_letter
            || label::is_code(reference.first) == (self.kind == LabelKind::Code)
                && (reference.is_named || (is_declared && is_like_own))
    }

    /// Reads "T2 blocks T5", "T5 depends on T2" and "T2 → T3 → T5". Only ids that exist count.
    fn read_remark(&mut self, remark: &str, needs: &mut [Vec<String>]) {
        if lower_case_if_hinted(remark).is_none() {
            return;
        }
        let (subjects, mut rest) = references(remark, self.kind);
        if !subjects.first().is_some_and(|subject| subject.is_named) {
            return;
        }
        let mut subjects = self.all_indexes(&subjects);
        let verbs = regex!(
            r"(?x)^ [\ *:]* (?: (?:blocks? | (?:must\ complete\ )? before) \x20 | (?<arrow>→|->)
                             | (?<follows> depends?\ on | requires?\x20 | after\x20) )"
        );
        while let Some(verb) = verbs.captures(rest) {
            let (objects, after) = references(&rest[verb[0].len()..], self.kind);
            let objects = self.all_indexes(&objects);
            let pairs = subjects.len().saturating_sub(1).saturating_mul(objects.len());
            self.range_budget = self.range_budget.saturating_sub(pairs);
            if pairs > 0 && self.range_budget == 0 {
                return;
            }
            let is_arrow = verb.name("arrow").is_some();
            for (&subject, &object) in subjects.iter().flat_map(|one| repeat(one).zip(&objects)) {
                let (first, later) = if verb.name("follows").is_some() {
                    (object, subject)
                } else {
                    (subject, object)
                };
                // "T5 → T2" could mean either order, so an arrow to an earlier task is ignored.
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

    fn all_indexes(&mut self, references: &[Reference]) -> Vec<usize> {
        references.iter().filter_map(|reference| self.indexes_of(reference)).flatten().collect()
    }

    fn indexes_of(&mut self, reference: &Reference) -> Option<Vec<usize>> {
        let span =
            |id| self.index(id).map(|at| (at, at)).or_else(|| self.groups.get(&key(id)).copied());
        let (first, _) = span(reference.first)?;
        let (_, last) = span(reference.last.unwrap_or(reference.first))?;
        self.range_budget = self.range_budget.saturating_sub(last.saturating_sub(first));
        let is_whole = first <= last && self.range_budget > 0;
        Some(if is_whole { (first..=last).collect() } else { vec![first, last] })
    }

    /// A range that spans its own task means the tasks before it.
    fn ids_at(&self, indexes: &[usize], task: &Task) -> Vec<String> {
        let tasks = indexes.iter().map(|&index| &self.tasks[index]);
        let others = tasks.take_while(|other| indexes.len() == 1 || other.id != task.id);
        others.filter_map(|other| other.id.clone()).collect()
    }

    fn ends_of(&self, reference: &Reference) -> Vec<String> {
        let spelled = |id: &str| {
            self.index(id).and_then(|at| self.tasks[at].id.clone()).unwrap_or_else(|| id.to_owned())
        };
        [reference.first].into_iter().chain(reference.last).map(spelled).collect()
    }
}

/// `id` without case or leading zeros, so that `T3` finds `T003`.
fn key(id: &str) -> String {
    let (prefix, number) = id.split_at(id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len()));
    [prefix, number.trim_start_matches('0')].concat().to_ascii_lowercase()
}

/// `line` in lower case, unless it cannot speak of order. Few lines can, so most plans never
/// compile a pattern.
fn lower_case_if_hinted(line: &str) -> Option<String> {
    const HINTS: [&str; 9] =
        ["dep", "block", "prereq", "after", "before", "require", "needs", "→", "->"];
    let lower = line.to_ascii_lowercase();
    HINTS.iter().any(|hint| lower.contains(hint)).then_some(lower)
}
