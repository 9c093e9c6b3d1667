//! The keywords of the tasks' titles, and which of them mark out a group of tasks.

use std::collections::{BTreeMap, BTreeSet};

use crate::align::{self, AlignedTask};

/// The spelling of each keyword of a title, by its key.
pub type Keywords = BTreeMap<String, String>;

pub struct Wording {
    /// By task.
    pub titles: Vec<Keywords>,
    /// In how many titles each key stands.
    pub frequency: BTreeMap<String, usize>,
}

impl Wording {
    pub fn of(tasks: &[AlignedTask]) -> Self {
        let titles: Vec<Keywords> = tasks.iter().map(|task| keywords(&task.task)).collect();
        let mut frequency = BTreeMap::new();
        for key in titles.iter().flat_map(Keywords::keys) {
            *frequency.entry(key.clone()).or_default() += 1;
        }
        Self { titles, frequency }
    }

    /// Up to `most` words that stand in at least `least` of `tasks`, by tf-idf, but none of `known`.
    pub fn typical(
        &self,
        tasks: impl IntoIterator<Item = usize>,
        known: &BTreeSet<String>,
        (least, most): (usize, usize),
    ) -> Vec<String> {
        let mut counts: BTreeMap<&String, (usize, &String)> = BTreeMap::new();
        for (key, word) in tasks.into_iter().flat_map(|task| &self.titles[task]) {
            counts.entry(key).or_insert((0, word)).0 += 1;
        }
        counts.retain(|key, (count, _)| *count >= least && !known.contains(*key));
        let idf =
            |key: &String| libm::logf(1.0 + self.titles.len() as f32 / self.frequency[key] as f32);
        let mut words: Vec<(f32, &String)> = counts
            .into_iter()
            .map(|(key, (count, word))| (count as f32 * idf(key), word))
            .collect();
        words.sort_by(|a, b| b.0.total_cmp(&a.0));
        words.into_iter().take(most).map(|(_, word)| word.clone()).collect()
    }
}

/// Paths, code and numbers belong to one task, and to no description.
fn keywords(title: &str) -> Keywords {
    let is_prose =
        |chunk: &&str| !chunk.contains(|c: char| "/`_".contains(c) || c.is_ascii_digit());
    let words = title.split_whitespace().filter(is_prose).flat_map(align::keywords);
    words.map(|(key, word)| (key, word.to_lowercase())).collect()
}
