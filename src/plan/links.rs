//! Ties tasks to each other: their ids, their dependencies and their parents.

use std::collections::{HashMap, HashSet};

use super::{Graph, Task};

/// Gives each task an id of its own, and the dependencies that it has in `graph`.
///
/// A task keeps its id unless an earlier task has it too, or it could not stand in a list of ids.
/// Any other task gets its number, from 1.
pub fn link(tasks: &mut [Task], graph: &Graph) {
    let is_plain = |id: &str| id.chars().all(|c| c.is_alphanumeric() || "._-#/:".contains(c));
    let mut taken = HashSet::new();
    for task in tasks.iter_mut() {
        task.id.take_if(|id| id.is_empty() || !is_plain(id) || !taken.insert(id.clone()));
    }
    for (task, number) in tasks.iter_mut().zip(1..).filter(|(task, _)| task.id.is_none()) {
        let others = (1..).map(|count: usize| format!("{number}-{count}"));
        let mut candidates = [usize::to_string(&number)].into_iter().chain(others);
        task.id = candidates.find(|id| taken.insert(id.clone()));
    }
    for index in 0..tasks.len() {
        let needs = graph.needs(index).iter();
        tasks[index].depends_on = needs.filter_map(|&need| tasks[need].id.clone()).collect();
    }
}

/// Makes each task a part of the task at the index that `parents` gives for it. A file can say
/// anything, so a parent that does not exist or would close a loop is left out.
pub fn set_parents(tasks: &mut [Task], parents: impl IntoIterator<Item = Option<usize>>) {
    const DEEPEST: usize = 64;
    tasks.iter_mut().for_each(|task| task.parent = None);
    for (index, parent) in (0..tasks.len()).zip(parents) {
        let parent = parent.filter(|&parent| parent < tasks.len());
        let above = std::iter::successors(parent, |&above| tasks[above].parent);
        let is_sound = above.zip(1..).all(|(above, depth)| above != index && depth < DEEPEST);
        tasks[index].parent = parent.filter(|_| is_sound);
    }
}

/// Copies of the tasks at `indexes`, in that order, each still a part of its parent.
pub fn select(tasks: &[Task], indexes: &[usize]) -> Vec<Task> {
    let mut moved_to = vec![None; tasks.len()];
    indexes.iter().enumerate().for_each(|(new, &old)| moved_to[old] = Some(new));
    let moved = |task: &Task| Task {
        parent: task.parent.and_then(|parent| moved_to[parent]),
        ..task.clone()
    };
    indexes.iter().map(|&index| moved(&tasks[index])).collect()
}

/// For each text of `ours`, the index of the same text in `theirs`. Of several that are the same,
/// the nth goes with the nth.
pub fn twins<'a>(
    ours: impl Iterator<Item = &'a str>,
    theirs: impl Iterator<Item = &'a str>,
) -> Vec<Option<usize>> {
    let mut indexes: HashMap<&str, Vec<usize>> = HashMap::new();
    theirs.enumerate().for_each(|(index, text)| indexes.entry(text).or_default().push(index));
    indexes.values_mut().for_each(|same| same.reverse());
    ours.map(|text| indexes.get_mut(text)?.pop()).collect()
}

pub fn texts(tasks: &[Task]) -> impl Iterator<Item = &str> {
    tasks.iter().map(|task| task.text.as_str())
}
