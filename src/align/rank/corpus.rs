//! The counts of all entries, turned round so that each term lists the entries that hold it.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::align::count::{Counts, FIELDS, Field, Hit, NameWord, Sense};
use crate::align::lexicon::Topic;
use crate::align::terms::TermId;
use crate::align::weights::{
    B, FIELD_WEIGHTS, FILLER_IN_NAME, IMAGINED_ENTRIES, K1, PASSING_MENTIONS,
};
use crate::files;
use crate::surface::Entry;

const MOST_SHARDS: usize = 4;
const SMALLEST_SHARD: usize = if cfg!(test) { 2 } else { 256 };

#[derive(Debug, Clone, Copy)]
pub struct Posting {
    pub entry: u32,
    /// From 0 to 1: how much the entry is about the term.
    pub strength: f32,
    /// The term's count, weighted by field and length.
    frequency: f32,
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
    idfs: Vec<f32>,
    names_with_word: FxHashMap<u64, usize>,
    names_with_technology: FxHashMap<Topic, usize>,
    /// Past 100 entries, some name shares a word with any task, so the rest of the task matters more.
    pub crowding: f32,
    /// The entries that are named for a kind of work or a technology, and for little else.
    pub general: Vec<usize>,
    /// For each entry, the number of lessons with a later date.
    newer: Vec<f32>,
}

impl<'a> Corpus<'a> {
    pub fn new(entries: &'a [Counts], terms: usize) -> Self {
        let averages = average_lengths(entries);
        let size = entries.len().div_ceil(MOST_SHARDS).max(SMALLEST_SHARD);
        let chunks: Vec<_> = entries.chunks(size).enumerate().collect();
        let shard = |(): &mut (), &(index, chunk): &_| shard(chunk, index * size, terms, averages);
        let mut corpus = Self {
            entries,
            shards: files::map_in_batches(&chunks, 1, || (), shard),
            idfs: idfs(entries.len()),
            names_with_word: FxHashMap::with_capacity_and_hasher(entries.len(), FxBuildHasher),
            names_with_technology: FxHashMap::default(),
            crowding: 0.6 * (libm::log10f(entries.len() as f32) - 2.0).clamp(0.0, 1.5),
            general: Vec::new(),
            newer: Vec::new(),
        };
        for entry in entries {
            for word in &entry.name.words {
                *corpus.names_with_word.entry(word.hash).or_default() += 1;
            }
            for technology in entry.name.technologies() {
                *corpus.names_with_technology.entry(technology).or_default() += 1;
            }
        }
        corpus.general = (0..entries.len()).filter(|&entry| corpus.is_general(entry)).collect();
        corpus
    }

    fn is_general(&self, entry: usize) -> bool {
        let words = &self.entries[entry].name.words;
        let narrowing = |word: &NameWord| match word.sense {
            Sense::Subject(narrowing) if !word.widens => narrowing * self.idf_in_names(word),
            _ => 0.0,
        };
        words.iter().any(|word| matches!(word.sense, Sense::Work(_) | Sense::Technology(_)))
            && words.iter().map(narrowing).sum::<f32>() < 0.75
    }

    /// An entry without a date counts as one of middle age.
    pub fn with_dates(mut self, entries: &[Entry]) -> Self {
        let mut dates: Vec<&str> =
            entries.iter().filter_map(|entry| entry.date.as_deref()).collect();
        dates.sort_unstable();
        let newer = |entry: &Entry| match entry.date.as_deref() {
            Some(date) => dates.len() - dates.partition_point(|other| *other <= date),
            None => dates.len() / 2,
        };
        self.newer = entries.iter().map(|entry| newer(entry) as f32).collect();
        self
    }

    pub fn newer(&self, entry: usize) -> f32 {
        self.newer[entry]
    }

    /// For each entry, the BM25F score of weighted terms.
    pub fn bm25(&self, terms: &[(TermId, f32)], k1: f32) -> Vec<f32> {
        self.sums(terms, |posting| posting.frequency / (posting.frequency + k1))
    }

    /// The same, from the name, description and triggers alone.
    pub fn in_heads(&self, terms: &[(TermId, f32)]) -> Vec<f32> {
        self.sums(terms, |posting| posting.strength * f32::from(posting.is_in_head))
    }

    fn sums(&self, terms: &[(TermId, f32)], share: impl Fn(&Posting) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0; self.entries.len()];
        for &(term, weight) in terms {
            let worth = weight * self.idf(term);
            self.postings(term)
                .for_each(|posting| sums[posting.entry as usize] += worth * share(posting));
        }
        sums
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
    fn document_frequency(&self, term: TermId) -> usize {
        self.lists(term).map(<[Posting]>::len).sum()
    }

    fn lists(&self, term: TermId) -> impl Iterator<Item = &[Posting]> {
        self.shards.iter().map(move |shard| shard[term as usize].as_slice())
    }

    /// From 0 to 1: how few entries hold the term.
    pub fn idf(&self, term: TermId) -> f32 {
        self.idf_of(self.document_frequency(term))
    }

    /// Most bodies mention testing or security in passing, and few entries are about them.
    pub fn idf_as_topic(&self, term: TermId) -> f32 {
        let about = self.postings(term).filter(|posting| posting.is_in_head).count();
        self.idf_of(about + (self.document_frequency(term) - about).div_ceil(PASSING_MENTIONS))
    }

    fn idf_of(&self, frequency: usize) -> f32 {
        // A name may hold a word twice.
        self.idfs[frequency.min(self.entries.len())]
    }

    /// How much each word of an entry's name tells it from the others.
    pub fn name_weights(&self, entry: usize) -> impl Iterator<Item = f32> {
        let weight = |word: &NameWord| {
            if matches!(word.sense, Sense::Filler | Sense::Vague) {
                FILLER_IN_NAME
            } else {
                self.idf_in_names(word)
            }
        };
        self.entries[entry].name.words.iter().map(weight)
    }

    pub fn idf_in_names(&self, word: &NameWord) -> f32 {
        self.idf_of(self.names_with_word[&word.hash])
    }

    /// Whether so many names hold `technology` that it goes without saying.
    pub fn is_usual(&self, technology: Topic) -> bool {
        let names = self.names_with_technology.get(&technology).copied().unwrap_or(0);
        4 * names > self.entries.len()
    }
}

fn idfs(entries: usize) -> Vec<f32> {
    let all = entries as f32 + IMAGINED_ENTRIES;
    let idf = |frequency: usize| libm::logf((all + 1.0) / (frequency as f32 + 0.5));
    let most = idf(0);
    (0..=entries).map(|frequency| idf(frequency) / most).collect()
}

/// The postings of `entries`, of which the first has the index `first`.
fn shard(
    entries: &[Counts],
    first: usize,
    terms: usize,
    averages: [f32; FIELDS],
) -> Vec<Vec<Posting>> {
    let mut frequency = vec![0; terms];
    entries.iter().flat_map(|entry| &entry.hits).for_each(|hit| frequency[hit.term as usize] += 1);
    let mut postings: Vec<_> = frequency.into_iter().map(Vec::with_capacity).collect();
    for (index, entry) in (first..).zip(entries) {
        let worth = std::array::from_fn(|field| {
            let (weight, b) = (FIELD_WEIGHTS[field], B[field]);
            weight / (1.0 - b + b * entry.lengths[field] as f32 / averages[field])
        });
        for hit in &entry.hits {
            postings[hit.term as usize].push(posting(index, hit, &worth));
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
        strength: count / (count + K1),
        frequency: count,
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
