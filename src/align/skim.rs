//! Counts a large collection in two passes: all heads, and then the bodies that could matter.
//!
//! An entry whose head says nothing of a task is no match for it, so few bodies are ever needed.
//! A task is judged by the bodies of its own shortlist alone, whatever other tasks had read.

use super::count::{Counter, Counters, Counts};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::surface::{Depth, Document, Entry, Index, Surface};

/// The length of a shortlist, and what each part of a task adds to it.
pub const FOR_TASK: usize = 24;
pub const FOR_PART: usize = 4;

/// Some of the skimmed entries, each with its index and with its body counted.
type Sample = Vec<(usize, Counts)>;

/// The entries, their counts and the sample.
pub fn first_pass(surface: &Surface, counters: &Counters) -> Result<(Index, Vec<Counts>, Sample)> {
    let count = |counter: &mut Counter, document: &Document| match document.depth {
        Depth::Whole => (counter.count(document), None),
        Depth::Head => (counter.skim(document), None),
        Depth::Sample => {
            let head = counter.skim(document);
            let whole = counter.with_body(&head, document.body);
            (head, Some(Box::new(whole)))
        }
    };
    let (index, counted) = surface.skim(|| counters.lend(), count)?;
    let mut sample = Vec::new();
    let split = |(entry, (counts, whole)): (usize, (Counts, Option<Box<Counts>>))| {
        sample.extend(whole.map(|whole| (entry, *whole)));
        counts
    };
    let counts = counted.into_iter().enumerate().map(split).collect();
    Ok((index, counts, sample))
}

/// Adds its body to the counts of each skimmed entry in `shortlists`. An entry whose body cannot be
/// read leaves them, and the diagnostics say why.
pub fn second_pass(
    shortlists: &mut [Vec<usize>],
    surface: &Surface,
    entries: &[Entry],
    counts: &mut [Counts],
    counters: &Counters,
) -> Vec<Diagnostic> {
    let mut wanted = shortlists.concat();
    wanted.retain(|&entry| counts[entry].is_skimmed);
    wanted.sort_unstable();
    wanted.dedup();
    let count =
        |counter: &mut Counter, entry: usize, body: &str| counter.with_body(&counts[entry], body);
    let read = surface.revisit(entries, &wanted, || counters.lend(), count);
    let (mut unreadable, mut diagnostics) = (Vec::new(), Vec::new());
    for (entry, result) in wanted.into_iter().zip(read) {
        match result {
            Ok(whole) => counts[entry] = whole,
            Err(diagnostic) => {
                unreadable.push(entry);
                diagnostics.push(*diagnostic);
            }
        }
    }
    for shortlist in shortlists {
        shortlist.retain(|entry| unreadable.binary_search(entry).is_err());
    }
    diagnostics
}
