//! Packs the matched entries' descriptions into the token budget.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::alignment::{AlignedTask, Dropped, Hint};
use crate::surface::Entry;
use crate::text;

/// Some descriptions run to a page, and their start says what the entry is for.
const LONGEST_HINT: usize = 300;

/// By summed score. After one that does not fit, smaller ones are still tried.
pub fn pack(tasks: &[AlignedTask], entries: &[Entry], budget: usize) -> (Vec<Hint>, Vec<Dropped>) {
    let mut sums: BTreeMap<usize, u32> = BTreeMap::new();
    for found in tasks.iter().flat_map(|task| &task.matches) {
        *sums.entry(found.entry).or_default() += found.score;
    }
    let mut wanted: Vec<_> = sums.into_iter().map(|(entry, sum)| (sum, &entries[entry])).collect();
    wanted.sort_by_key(|&(sum, entry)| (Reverse(sum), &entry.name));

    let (mut hints, mut dropped, mut left) = (Vec::new(), Vec::new(), budget);
    for (_, entry) in wanted {
        let Entry { kind, name, description, file, .. } = entry.clone();
        let description = text::shorten(&description, LONGEST_HINT);
        let tokens = text::estimate_tokens(&format!("{name}{description}"));
        if let Some(rest) = left.checked_sub(tokens) {
            left = rest;
            hints.push(Hint { kind, name, description, file, tokens });
        } else {
            dropped.push(Dropped { kind, name, tokens });
        }
    }
    (hints, dropped)
}
