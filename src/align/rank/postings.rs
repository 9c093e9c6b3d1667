//! An inverted index: for each term, the entries that hold it.

use crate::align::count::{Counts, FIELDS, Hit, IndexField};
use crate::align::terms::TermId;
use crate::align::weights::{B, FIELD_WEIGHTS, K1};

#[derive(Debug, Clone, Copy, Default)]
pub struct Posting {
    pub entry: u32,
    /// From 0 to 1: how much the entry is about the term.
    pub strength: f32,
    /// The term's count, weighted by field and length.
    pub frequency: f32,
    /// Its name, description or triggers hold the term.
    pub is_in_head: bool,
    pub name_words: u8,
    pub in_description: u8,
    pub is_excluded: bool,
}

pub struct Postings {
    /// By term, and then by entry.
    all: Vec<Posting>,
    /// Where each term's postings start, and at last where they all end.
    starts: Vec<usize>,
}

/// The average length of each field, over the entries that have it.
#[derive(Debug, Clone, Copy)]
pub struct Averages(pub [f32; FIELDS]);

impl Postings {
    /// `entries` come in order, each with its index.
    pub fn new<'c>(
        entries: impl DoubleEndedIterator<Item = (usize, &'c Counts)> + Clone,
        terms: usize,
        averages: Averages,
    ) -> Self {
        let mut starts = vec![0; terms + 1];
        let hits = entries.clone().flat_map(|(_, counts)| &counts.hits);
        hits.for_each(|hit| starts[hit.term as usize] += 1);
        (1..=terms).for_each(|term| starts[term] += starts[term - 1]);
        // `starts` now holds where each term ends. Filling from the back moves that to its start.
        let mut all = vec![Posting::default(); starts[terms]];
        for (entry, counts) in entries.rev() {
            let worth = averages.worth(counts);
            for hit in &counts.hits {
                let start = &mut starts[hit.term as usize];
                *start -= 1;
                all[*start] = Posting::new(entry, hit, &worth);
            }
        }
        Self { all, starts }
    }

    pub fn of(&self, term: TermId) -> &[Posting] {
        &self.all[self.starts[term as usize]..self.starts[term as usize + 1]]
    }
}

impl Averages {
    /// What one occurrence is worth in each field of an entry.
    pub fn worth(self, counts: &Counts) -> [f32; FIELDS] {
        std::array::from_fn(|field| {
            let (weight, b) = (FIELD_WEIGHTS[field], B[field]);
            weight / (1.0 - b + b * counts.lengths[field] as f32 / self.0[field])
        })
    }
}

impl Posting {
    pub fn new(entry: usize, hit: &Hit, worth: &[f32; FIELDS]) -> Self {
        let count = |field: IndexField| worth[field as usize] * f32::from(hit.in_field(field));
        let head =
            count(IndexField::Name) + count(IndexField::Description) + count(IndexField::Triggers);
        let count = head + count(IndexField::Body);
        Self {
            entry: entry as u32,
            strength: count / (count + K1),
            frequency: count,
            is_in_head: head > 0.0,
            name_words: hit.name_words,
            in_description: hit.in_field(IndexField::Description).try_into().unwrap_or(u8::MAX),
            is_excluded: hit.in_field(IndexField::Exclusions) > 0,
        }
    }
}
