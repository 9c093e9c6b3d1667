//! Kinds of task that keep coming and that no entry serves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::evidence::{Example, Usage};
use super::wording::Wording;
use crate::align;

const FEWEST_TASKS: usize = 3;
const MOST_GAPS: usize = 10;
const MOST_WORDS: usize = 4;
/// Kinds of work that are too broad for one skill, or too small to need one.
const NO_GAP: [&str; 3] = ["code", "mechanical", "verify"];

#[derive(Debug, Serialize)]
pub struct Gap {
    /// A kind of work, such as `docs`, or a word that the tasks share.
    pub kind: String,
    pub tasks: usize,
    pub plans: usize,
    /// Other words that are typical of them.
    pub words: Vec<String>,
    pub example: Example,
}

/// The most widespread first. A task counts towards one gap only: its kind of work, else a shared word.
pub fn find(evidence: &Usage, wording: &Wording) -> Vec<Gap> {
    let is_served = |task: usize| evidence.tasks[task].matches.iter().any(|found| !found.general);
    let mut open: BTreeSet<usize> =
        (0..evidence.tasks.len()).filter(|&it| !is_served(it)).collect();
    for citing in evidence.citations.iter().filter(|citing| citing.tasks.len() == 1) {
        open.remove(&citing.tasks.start);
    }

    let mut groups = Vec::new();
    let mut by_work: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut by_key: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for &task in &open {
        by_work.entry(evidence.tasks[task].work).or_default().push(task);
        wording.titles[task].keys().for_each(|key| by_key.entry(key).or_default().push(task));
    }
    for (work, tasks) in by_work.into_iter().filter(|(work, _)| !NO_GAP.contains(work)) {
        let all = evidence.tasks.iter().filter(|task| task.work == work).count();
        groups.push((work, tasks, all));
    }
    let mut by_key: Vec<_> =
        by_key.into_iter().filter(|(key, _)| align::is_specific(key)).collect();
    by_key.sort_by_key(|(_, tasks)| Reverse(tasks.len()));
    for (key, tasks) in by_key {
        groups.push((wording.titles[tasks[0]][key].as_str(), tasks, wording.frequency[key]));
    }

    let mut gaps = Vec::new();
    for (kind, mut tasks, all) in groups {
        // Where most such tasks find an entry, the rest are misses and no gap.
        let is_mostly_open = 3 * tasks.len() >= 2 * all;
        tasks.retain(|task| open.contains(task));
        let plans: BTreeSet<usize> = tasks.iter().map(|&task| evidence.plan_of(task)).collect();
        // Within one plan of many, a repeated word is only that plan's subject.
        let recurs = tasks.len() >= FEWEST_TASKS && plans.len() >= evidence.plans.len().min(2);
        if is_mostly_open && recurs {
            tasks.iter().for_each(|task| _ = open.remove(task));
            let mut words =
                wording.typical(tasks.iter().copied(), &BTreeSet::new(), (2, MOST_WORDS));
            words.retain(|word| word != kind);
            gaps.push(Gap {
                kind: kind.to_owned(),
                tasks: tasks.len(),
                plans: plans.len(),
                words,
                example: evidence.example(tasks[0]),
            });
        }
    }
    gaps.sort_by_key(|gap| Reverse((gap.plans, gap.tasks)));
    gaps.truncate(MOST_GAPS);
    gaps
}
