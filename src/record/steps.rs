//! A record's actions with what each waits for: from its plan where that fits, else from the words.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::resolve::{Needs, Resolver};
use super::{Plan, PlanTask, Record};
use crate::plan::{State, Task};
use crate::text::shorten;

/// A `dependency` is for people to read; `plan` has every need.
const MOST_NAMED_NEEDS: usize = 5;
const LONGEST_NEED: usize = 400;

/// The `dependency` that `pde` writes for an action that waits for actions with these texts.
pub fn dependency_on<'a>(needs: impl DoubleEndedIterator<Item = &'a str>) -> Option<String> {
    let last = needs.rev().take(MOST_NAMED_NEEDS);
    let mut names: Vec<String> = last.map(|text| shorten(text, LONGEST_NEED)).collect();
    names.reverse();
    (!names.is_empty()).then(|| names.join("; "))
}

#[derive(Debug)]
pub struct Steps {
    /// One for each action.
    pub needs: Vec<Needs>,
}

impl Record {
    fn plan_tasks(&self) -> &[PlanTask] {
        self.plan.as_ref().map_or(&[], |plan| &plan.tasks)
    }

    /// For each task of the plan, the place of the action with its text. A person or another tool
    /// may have changed the actions. Of twins, the nth goes with the nth.
    fn places_of_tasks(&self) -> Vec<Option<usize>> {
        let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, action) in self.result.action_stack.iter().enumerate().rev() {
            places.entry(&action.text).or_default().push(place);
        }
        self.plan_tasks().iter().map(|task| places.get_mut(task.text.as_str())?.pop()).collect()
    }

    /// For each action, its task in the plan.
    pub(super) fn planned(&self) -> Vec<Option<&PlanTask>> {
        self.planned_at(&self.places_of_tasks())
    }

    fn planned_at(&self, places: &[Option<usize>]) -> Vec<Option<&PlanTask>> {
        let mut planned = vec![None; self.result.action_stack.len()];
        for (task, &place) in self.plan_tasks().iter().zip(places) {
            place.into_iter().for_each(|place| planned[place] = Some(task));
        }
        planned
    }
}

impl Steps {
    pub fn of(record: &Record) -> Self {
        let (actions, tasks) = (&record.result.action_stack, record.plan_tasks());
        let places = record.places_of_tasks();
        let planned = record.planned_at(&places);
        let mut resolver = None;
        let needs_of = |place: usize| {
            let mut needs = Needs::default();
            // Whoever removes a dependency from an action means it, whatever the plan says.
            let Some(words) = &actions[place].dependency else { return needs };
            let mut resolve = |needs: &mut Needs, words: &str| {
                let resolver = resolver.get_or_insert_with(|| Resolver::new(actions));
                needs.extend(resolver.resolve(place, words));
            };
            let (ids, added) = split_planned(tasks, planned[place], words);
            for &id in ids {
                match places.get(id.wrapping_sub(1)) {
                    Some(Some(need)) => needs.actions.push(*need),
                    // Its action was reworded or removed.
                    Some(None) => resolve(&mut needs, &shorten(&tasks[id - 1].text, LONGEST_NEED)),
                    None => needs.missing.push(id),
                }
            }
            added.into_iter().for_each(|words| resolve(&mut needs, words));
            needs.actions.sort_unstable();
            needs.actions.dedup();
            needs
        };
        Self { needs: (0..actions.len()).map(needs_of).collect() }
    }

    pub fn tasks(&self, record: &Record) -> Vec<Task> {
        let actions = record.result.action_stack.iter().zip(&self.needs).enumerate();
        let hinted: HashSet<&str> = record.result.directions.implicit_texts().collect();
        let planned = record.planned();
        let noted = |place: usize, key| planned[place]?.extra.get(key);
        let tasks = actions.map(|(place, (action, needs))| Task {
            id: Some((place + 1).to_string()),
            state: State::done_if(action.completed),
            detail: noted(place, "detail").and_then(Value::as_str).unwrap_or_default().to_owned(),
            // A model's reply does not tell a maybe from other implicit work.
            optional: noted(place, "optional")
                .and_then(Value::as_bool)
                .unwrap_or_else(|| hinted.contains(action.text.as_str())),
            depends_on: needs.actions.iter().map(|need| (need + 1).to_string()).collect(),
            files: planned[place].map(|task| task.files.clone()).unwrap_or_default(),
            ..Task::new(crate::text::one_line(&action.text), place + 1)
        });
        tasks.collect()
    }

    pub fn plan(&self, record: &Record) -> Plan {
        let hinted: HashSet<&str> = record.result.directions.implicit_texts().collect();
        let actions = record.result.action_stack.iter().zip(&self.needs).zip(1..);
        let tasks = actions.map(|((action, needs), id)| PlanTask {
            id,
            text: action.text.clone(),
            direction: action.direction,
            implicit: hinted.contains(action.text.as_str()),
            depends_on: needs.actions.iter().map(|need| need + 1).collect(),
            ..PlanTask::default()
        });
        Plan::new(tasks.collect())
    }
}

/// The ids that `task` needs, while `words` start with what `pde` wrote for them, and the words
/// that say more. Any other edit leaves only the words.
fn split_planned<'a>(
    tasks: &[PlanTask],
    task: Option<&'a PlanTask>,
    words: &'a str,
) -> (&'a [usize], Option<&'a str>) {
    let ids = task.map_or(&[][..], |task| &task.depends_on);
    let known = ids.iter().filter_map(|id| tasks.get(id.wrapping_sub(1)));
    let written = dependency_on(known.map(|task| task.text.as_str()));
    match written.and_then(|written| words.strip_prefix(&written)) {
        Some("") => (ids, None),
        Some(rest) if rest.starts_with("; ") => (ids, rest.strip_prefix("; ")),
        _ => (&[], Some(words)),
    }
}
