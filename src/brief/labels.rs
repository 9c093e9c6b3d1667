//! Short names for a plan's tasks, so that a brief need not repeat their text.

use rustc_hash::FxHashSet;

use crate::plan::Task;

const LONGEST_ID: usize = 16;
/// A reader gains nothing from a longer list.
const MOST_RANGES: usize = 6;

pub struct Labels {
    /// What the labels are, in the singular.
    pub noun: &'static str,
    labels: Vec<String>,
}

impl Labels {
    /// The tasks' ids if each has a plain one of its own, else their lines, else their positions.
    pub fn of(tasks: &[Task]) -> Self {
        let is_plain = |id: &String| {
            let is_plain_character = |c: char| c.is_alphanumeric() || "._-".contains(c);
            (1..=LONGEST_ID).contains(&id.len()) && id.chars().all(is_plain_character)
        };
        let ids = tasks.iter().filter_map(|task| task.id.clone().filter(is_plain));
        let lines = tasks.iter().map(|task| task.line.to_string());
        let ways: [(_, Vec<String>); 2] = [("id", ids.collect()), ("line", lines.collect())];
        let tells_apart = |labels: &[String]| FxHashSet::from_iter(labels).len() == tasks.len();
        let positions = || ("position", (1..=tasks.len()).map(|n| n.to_string()).collect());
        let found = ways.into_iter().find(|(_, labels)| tells_apart(labels));
        let (noun, labels) = found.unwrap_or_else(positions);
        Self { noun, labels }
    }

    pub fn are_lines(&self) -> bool {
        self.noun == "line"
    }

    /// The tasks with these ascending indexes, as in "2, 5-9". A range holds every task in between.
    pub fn ranges(&self, tasks: &[usize]) -> String {
        let mut runs = tasks.chunk_by(|a, b| a + 1 == *b);
        let range = |run: &[usize]| {
            let (first, last) = (&self.labels[run[0]], &self.labels[run[run.len() - 1]]);
            match run.len() {
                1 => first.clone(),
                2 => format!("{first}, {last}"),
                _ if first.contains('-') || last.contains('-') => format!("{first} to {last}"),
                _ => format!("{first}-{last}"),
            }
        };
        let mut shown: Vec<String> = runs.by_ref().take(MOST_RANGES).map(range).collect();
        let more: usize = runs.map(<[usize]>::len).sum();
        shown.extend((more > 0).then(|| format!("+{more} more")));
        shown.join(", ")
    }
}
