//! A record's actions with what each waits for: from its plan where that fits, else from the words.

use std::collections::HashSet;

use super::plan::{LONGEST_NEED, dependency_on};
use super::resolve::{ActionNeeds, DependencyResolver};
use super::{Record, StackAction, StoredPlan, StoredTask};
use crate::plan::{self, Graph, Task};
use crate::text::shorten;

#[derive(Debug)]
pub struct Steps {
    /// One for each action.
    pub needs: Vec<ActionNeeds>,
}

impl Record {
    pub(super) fn plan_tasks(&self) -> &[StoredTask] {
        self.plan.as_ref().map_or(&[], |plan| &plan.tasks)
    }

    /// For each task of the plan, the index of the action with its text. A person or another tool
    /// may have changed the actions.
    pub(super) fn indexes_of_tasks(&self) -> Vec<Option<usize>> {
        let actions = self.result.action_stack.iter().map(|action| action.text.as_str());
        plan::twins(self.plan_tasks().iter().map(|task| task.text.as_str()), actions)
    }

    /// For each action, its task in the plan.
    pub(super) fn planned(&self) -> Vec<Option<&StoredTask>> {
        self.planned_at(&self.indexes_of_tasks())
    }

    fn planned_at(&self, indexes: &[Option<usize>]) -> Vec<Option<&StoredTask>> {
        let mut planned = vec![None; self.result.action_stack.len()];
        for (task, &index) in self.plan_tasks().iter().zip(indexes) {
            index.into_iter().for_each(|index| planned[index] = Some(task));
        }
        planned
    }
}

impl Steps {
    pub fn of(record: &Record) -> Self {
        let (actions, tasks) = (&record.result.action_stack, record.plan_tasks());
        let indexes = record.indexes_of_tasks();
        let planned = record.planned_at(&indexes);
        let mut resolver = None;
        let needs_of = |index: usize| {
            let mut needs = ActionNeeds::default();
            // If someone has removed the action's dependency, that wins over the stored plan.
            let Some(words) = &actions[index].dependency else { return needs };
            let mut resolve = |needs: &mut ActionNeeds, words: &str| {
                let resolver = resolver.get_or_insert_with(|| DependencyResolver::new(actions));
                needs.extend(resolver.resolve(index, words));
            };
            let (ids, added) = split_planned(tasks, planned[index], words);
            for &id in ids {
                match indexes.get(id.wrapping_sub(1)) {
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

    pub fn graph(&self) -> Graph {
        let mut graph = Graph::new(self.needs.len());
        for (index, needs) in self.needs.iter().enumerate() {
            needs.actions.iter().for_each(|&need| graph.add_need(index, need));
        }
        graph
    }

    /// The actions as tasks, under the ids that their draft gave them.
    pub fn tasks(&self, record: &Record) -> Vec<Task> {
        let hinted: HashSet<&str> = record.result.directions.implicit_texts().collect();
        let indexes = record.indexes_of_tasks();
        let (planned, unplanned) = (record.planned_at(&indexes), StoredTask::default());
        let task = |(index, action): (usize, &StackAction)| {
            let is_hinted = hinted.contains(action.text.as_str());
            planned[index].unwrap_or(&unplanned).task(action, index + 1, is_hinted)
        };
        let mut tasks = Vec::from_iter(record.result.action_stack.iter().enumerate().map(task));
        let parent = |task: &Option<&StoredTask>| *indexes.get((*task)?.parent?.wrapping_sub(1))?;
        plan::set_parents(&mut tasks, planned.iter().map(parent));
        plan::link(&mut tasks, &self.graph());
        tasks
    }

    /// The actions as tasks, with their numbers as ids.
    pub fn numbered_tasks(&self, record: &Record) -> Vec<Task> {
        let mut tasks = self.tasks(record);
        tasks.iter_mut().for_each(|task| task.id = None);
        plan::link(&mut tasks, &self.graph());
        tasks
    }

    /// The plan for a result that came without one, as a model's does.
    pub fn stored_plan(&self, record: &Record) -> StoredPlan {
        let (actions, mut tasks) = (&record.result.action_stack, self.tasks(record));
        // An action is found again by its exact text.
        tasks.iter_mut().zip(actions).for_each(|(task, action)| task.text.clone_from(&action.text));
        StoredPlan::of(&tasks, &[], |index| tasks[index].optional)
    }
}

/// The ids that `task` needs, while `words` start with what `pde` wrote for them, and the words
/// that say more. Any other edit leaves only the words.
fn split_planned<'a>(
    tasks: &[StoredTask],
    task: Option<&'a StoredTask>,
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
