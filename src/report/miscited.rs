//! Entries that authors cite where the entries' own words would not have found them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::evidence::{Citing, Example, Usage};
use super::wording::Wording;
use crate::align::{self, AlignedTask};

const MOST_WORDS: usize = 6;

#[derive(Debug, Serialize)]
pub struct Miscited {
    pub name: String,
    /// How many citations of it come without a match.
    pub citations: usize,
    /// Words of those tasks that its name and description lack, the most telling first.
    pub missing_words: Vec<String>,
    pub example: Example,
}

pub fn find(evidence: &Usage, wording: &Wording) -> Vec<Miscited> {
    let mut missed: BTreeMap<usize, Vec<&Citing>> = BTreeMap::new();
    for citing in &evidence.citations {
        // A retired entry never matches, whatever its words.
        for &entry in citing.entries.iter().filter(|&&it| evidence.entries[it].status.is_none()) {
            let matches = |task: &AlignedTask| task.matches.iter().any(|it| it.entry == entry);
            if !evidence.tasks[citing.tasks.clone()].iter().any(matches) {
                missed.entry(entry).or_default().push(citing);
            }
        }
    }
    let describe = |(entry, citations): (usize, Vec<&Citing>)| {
        let entry = &evidence.entries[entry];
        let own = [&entry.name, &entry.description].into_iter().flat_map(|it| align::keywords(it));
        let known = own.map(|(key, _)| key).chain([entry.kind.as_str().to_owned()]).collect();
        let tasks = citations.iter().flat_map(|citing| citing.tasks.clone());
        Miscited {
            name: entry.name.clone(),
            citations: citations.len(),
            missing_words: wording.typical(tasks, &known, (1, MOST_WORDS)),
            example: citations[0].example.clone(),
        }
    };
    let mut found: Vec<Miscited> = missed.into_iter().map(describe).collect();
    found.sort_by_key(|one| Reverse(one.citations));
    found
}
