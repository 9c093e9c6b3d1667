//! The counts of all entries, turned round so that each term lists the entries that hold it.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::align::count::{Counts, FIELDS, Field, Hit};
use crate::align::lexicon::Topic;
use crate::align::terms::TermId;
use crate::files;

/// BM25F, in the order of `Field`: what a word is worth there, and how much the field's length tells.
const FIELD_WEIGHTS: [(f32, f32); FIELDS] =
    [(16.0, 0.75), (10.0, 0.75), (4.0, 0.5), (1.0, 0.75), (0.0, 0.0)];
/// The weighted count at which an entry is half about a term.
const HALF_STRENGTH: f32 = 8.0;
/// A few entries say little about how rare a word is, so this many without it are imagined too.
const IMAGINED_ENTRIES: f32 = 30.0;
/// This many entries that hold a concept in their body count as one that is about it.
const PASSING_MENTIONS: usize = 5;
const FILLER_IN_NAME: f32 = 0.1;
const MOST_SHARDS: usize = 4;
const SMALLEST_SHARD: usize = if cfg!(test) { 2 } else { 256 };

#[derive(Debug, Clone, Copy)]
pub struct Posting {
    pub entry: u32,
    /// From 0 to 1: how much the entry is about the term.
    pub strength: f32,
    /// Its name, description or triggers hold the term.
    pub is_in_head: bool,
    pub name_words: u8,
    pub in_description: u8,
    pub is_excluded: bool,
}

pub struct Corpus<'a> {
    pub entries: &'a [Counts],
    /// For each stretch of entries, so that threads can share the work, the postings by term.
    shards: Vec<Vec<Vec<Posting>>>,
    /// By the number of entries that hold a term.
    rarities: Vec<f32>,
    names_with_word: FxHashMap<u64, usize>,
    names_with_technology: FxHashMap<Topic, usize>,
    /// The median words of an entry.
    pub usual_length: u32,
}

impl<'a> Corpus<'a> {
    pub fn new(entries: &'a [Counts], terms: usize) -> Self {
        let averages = average_lengths(entries);
        let size = entries.len().div_ceil(MOST_SHARDS).max(SMALLEST_SHARD);
        let chunks: Vec<_> = entries.chunks(size).enumerate().collect();
        let shard = |(): &mut (), &(place, chunk): &_| shard(chunk, place * size, terms, averages);
        let mut corpus = Self {
            entries,
            shards: files::map_in_batches(&chunks, 1, || (), shard),
            rarities: rarities(entries.len()),
            names_with_word: FxHashMap::with_capacity_and_hasher(entries.len(), FxBuildHasher),
            names_with_technology: FxHashMap::default(),
            usual_length: median(entries.iter().map(|entry| entry.lengths.iter().sum()).collect()),
        };
        for entry in entries {
            for &word in entry.name.words.iter().flatten() {
                *corpus.names_with_word.entry(word).or_default() += 1;
            }
            for &technology in &entry.name.technologies {
                *corpus.names_with_technology.entry(technology).or_default() += 1;
            }
        }
        corpus
    }

    /// In order of entry.
    pub fn postings(&self, term: TermId) -> impl Iterator<Item = &Posting> {
        self.lists(term).flatten()
    }

    pub fn posting(&self, term: TermId, entry: usize) -> Option<&Posting> {
        self.lists(term).find_map(|list| {
            list.get(list.binary_search_by_key(&entry, |posting| posting.entry as usize).ok()?)
        })
    }

    /// How many entries hold the term.
    pub fn holders(&self, term: TermId) -> usize {
        self.lists(term).map(<[Posting]>::len).sum()
    }

    fn lists(&self, term: TermId) -> impl Iterator<Item = &[Posting]> {
        self.shards.iter().map(move |shard| shard[term as usize].as_slice())
    }

    /// From 0 to 1: how few entries hold the term.
    pub fn rarity(&self, term: TermId) -> f32 {
        self.rarity_of(self.holders(term))
    }

    /// Most bodies mention testing or security in passing, and few entries are about them.
    pub fn rarity_as_topic(&self, term: TermId) -> f32 {
        let about = self.postings(term).filter(|posting| posting.is_in_head).count();
        self.rarity_of(about + (self.holders(term) - about).div_ceil(PASSING_MENTIONS))
    }

    fn rarity_of(&self, holders: usize) -> f32 {
        // A name may hold a word twice.
        self.rarities[holders.min(self.entries.len())]
    }

    /// How much each word of an entry's name tells it from the others.
    pub fn name_weights(&self, entry: usize) -> impl Iterator<Item = f32> {
        let weight = |word: u64| self.rarity_of(self.names_with_word[&word]);
        self.entries[entry].name.words.iter().map(move |word| word.map_or(FILLER_IN_NAME, weight))
    }

    /// Whether so many names hold `technology` that it goes without saying.
    pub fn is_usual(&self, technology: Topic) -> bool {
        let names = self.names_with_technology.get(&technology).copied().unwrap_or(0);
        4 * names > self.entries.len()
    }
}

fn rarities(entries: usize) -> Vec<f32> {
    let all = entries as f32 + IMAGINED_ENTRIES;
    let idf = |holders: usize| libm::logf((all + 1.0) / (holders as f32 + 0.5));
    let most = idf(0);
    (0..=entries).map(|holders| idf(holders) / most).collect()
}

/// The postings of `entries`, of which the first has the place `first`.
fn shard(
    entries: &[Counts],
    first: usize,
    terms: usize,
    averages: [f32; FIELDS],
) -> Vec<Vec<Posting>> {
    let mut holders = vec![0; terms];
    entries.iter().flat_map(|entry| &entry.hits).for_each(|hit| holders[hit.term as usize] += 1);
    let mut postings: Vec<_> = holders.into_iter().map(Vec::with_capacity).collect();
    for (place, entry) in (first..).zip(entries) {
        let worth = std::array::from_fn(|field| {
            let (weight, slope) = FIELD_WEIGHTS[field];
            weight / (1.0 - slope + slope * entry.lengths[field] as f32 / averages[field])
        });
        for hit in &entry.hits {
            postings[hit.term as usize].push(posting(place, hit, &worth));
        }
    }
    postings
}

fn posting(entry: usize, hit: &Hit, worth: &[f32; FIELDS]) -> Posting {
    let count = |field: Field| worth[field as usize] * f32::from(hit.in_field(field));
    let head = count(Field::Name) + count(Field::Description) + count(Field::Triggers);
    let count = head + count(Field::Body);
    Posting {
        entry: entry as u32,
        strength: count / (count + HALF_STRENGTH),
        is_in_head: head > 0.0,
        name_words: hit.name_words,
        in_description: hit.in_field(Field::Description).try_into().unwrap_or(u8::MAX),
        is_excluded: hit.in_field(Field::Exclusions) > 0,
    }
}

/// Of each field, over the entries that have it.
fn average_lengths(entries: &[Counts]) -> [f32; FIELDS] {
    std::array::from_fn(|field| {
        let lengths = entries.iter().map(|entry| u64::from(entry.lengths[field]));
        let having = lengths.clone().filter(|&length| length > 0).count();
        (lengths.sum::<u64>() as f32 / having.max(1) as f32).max(1.0)
    })
}

fn median(mut values: Vec<u32>) -> u32 {
    let middle = values.len() / 2;
    if values.is_empty() { 0 } else { *values.select_nth_unstable(middle).1 }
}
