//! Entries that compete for the same tasks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::evidence::{Example, Usage};
use crate::align::{Match, Profiles};
use crate::surface::Kind;

/// A second match with this percentage of the first one's score could as well have won.
const CLOSE_PERCENT: u32 = 85;
/// One contested task is chance.
const FEWEST_CONTESTED: usize = 2;

#[derive(Debug, Serialize)]
pub struct Pair {
    pub names: [String; 2],
    /// The tasks on which they tie for first, or that cite one and rank the other above it.
    pub tasks: usize,
    pub example: Example,
}

/// The pairs that take each other's tasks, and the closest rival of each entry.
pub fn find(evidence: &Usage) -> (Vec<Pair>, Vec<Option<usize>>) {
    let entries = &evidence.entries;
    // A lesson adds to a skill and does not replace it.
    let is_lesson = |entry: usize| entries[entry].kind == Kind::Learning;
    let compete = |a: usize, b: usize| {
        a != b
            && is_lesson(a) == is_lesson(b)
            && [a, b].iter().all(|&it| entries[it].status.is_none())
    };
    let mut cited: Vec<&[usize]> = vec![&[]; evidence.tasks.len()];
    for citing in evidence.citations.iter().filter(|citing| citing.tasks.len() == 1) {
        cited[citing.tasks.start] = &citing.entries;
    }

    let mut contested: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
    for (index, task) in evidence.tasks.iter().enumerate() {
        let Some(first) = task.matches.iter().find(|found| !found.general) else { continue };
        let is_cited = |found: &Match| cited[index].contains(&found.entry);
        for other in
            task.matches.iter().chain(&task.near).filter(|it| compete(first.entry, it.entry))
        {
            let is_match = other.confidence.is_some() && !other.general;
            let is_tie = is_match && 100 * other.score >= CLOSE_PERCENT * first.score;
            // A task that cites both wants both.
            let is_contested = if is_cited(other) { !is_cited(first) } else { is_tie };
            if is_contested {
                let pair = (first.entry.min(other.entry), first.entry.max(other.entry));
                contested.entry(pair).or_default().push(index);
            }
        }
    }

    contested.retain(|_, tasks| tasks.len() >= FEWEST_CONTESTED);

    // Contested tasks decide. An entry without any falls back on the most similar description.
    let texts = entries.iter().map(|entry| (entry.name.as_str(), entry.description.as_str()));
    let mut closest = Profiles::of(texts).nearest(compete);
    let mut most = vec![0; entries.len()];
    for (&(a, b), tasks) in &contested {
        for (entry, rival) in [(a, b), (b, a)] {
            if tasks.len() > most[entry] {
                (most[entry], closest[entry]) = (tasks.len(), Some(rival));
            }
        }
    }

    let pair = |((a, b), tasks): ((usize, usize), Vec<usize>)| Pair {
        names: [a, b].map(|entry| entries[entry].name.clone()),
        tasks: tasks.len(),
        example: evidence.example(tasks[0]),
    };
    let mut pairs: Vec<Pair> = contested.into_iter().map(pair).collect();
    pairs.sort_by_key(|pair| Reverse(pair.tasks));
    (pairs, closest)
}
