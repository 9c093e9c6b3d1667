//! The counts of all entries, and what they say together: how rare each term and each name is.
//!
//! In a large collection most entries are skimmed, so only their heads are in the postings. A
//! sample of their bodies stands for the rest.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::postings::{Averages, Posting, Postings};
use super::spread::Spread;
use crate::align::count::{Counts, IndexField, NameWord, Sense};
use crate::align::lexicon::Topic;
use crate::align::terms::TermId;
use crate::align::weights::{FILLER_IN_NAME, IMAGINED_ENTRIES, PASSING_MENTIONS};
use crate::surface::Entry;

pub struct Corpus {
    pub entries: Vec<Counts>,
    /// The entries that were skimmed, and those that were read whole.
    pub by_depth: [Vec<usize>; 2],
    postings: Postings,
    /// The sampled entries, with their bodies.
    sample: Postings,
    /// How many entries each one stands for: 1 if it was read whole, more if it is in the sample,
    /// and else none.
    stands_for: Vec<f32>,
    averages: Averages,
    /// By term: its idf as a word, and as a topic.
    idfs: Vec<(f32, f32)>,
    usual_technologies: Vec<Topic>,
    /// Past 100 entries, some name shares a word with any task, so the rest of the task matters more.
    pub crowding: f32,
    /// The entries that are named for a kind of work or a technology, and for little else.
    pub general: Vec<usize>,
    /// For each entry, the number of lessons with a later date.
    newer: Vec<f32>,
}

impl Corpus {
    /// `sample` holds some of the skimmed entries again, in order and with their bodies.
    pub fn new(mut entries: Vec<Counts>, sample: &[(usize, Counts)], terms: usize) -> Self {
        let (skimmed, whole): (Vec<_>, _) =
            (0..entries.len()).partition(|&entry| entries[entry].is_skimmed);
        let scale = skimmed.len() as f32 / sample.len().max(1) as f32;
        let mut stands_for: Vec<f32> = entries.iter().map(|it| f32::from(!it.is_skimmed)).collect();
        sample.iter().for_each(|(entry, _)| stands_for[*entry] = scale);
        let averages = average_lengths(&entries, sample, scale);
        let postings = Postings::new(entries.iter().enumerate(), terms, averages);
        let sample = Postings::new(sample.iter().map(|(at, it)| (*at, it)), terms, averages);

        let idf = idf_by_frequency(entries.len());
        let idfs_of = |term: TermId| {
            let is_unposted = |posting: &&Posting| !posting.is_in_head && !posting.is_excluded;
            let unread = scale * sample.of(term).iter().filter(is_unposted).count() as f32;
            let holders = postings.of(term).len() + unread as usize;
            // Most bodies mention testing or security in passing, and few entries are about them.
            let about = postings.of(term).iter().filter(|posting| posting.is_in_head).count();
            (idf(holders), idf(about + (holders - about).div_ceil(PASSING_MENTIONS)))
        };
        let idfs = (0..terms as TermId).map(idfs_of).collect();
        weigh_names(&mut entries, idf);
        Self {
            usual_technologies: usual_technologies(&entries),
            crowding: 0.6 * (libm::log10f(entries.len() as f32) - 2.0).clamp(0.0, 1.5),
            general: (0..entries.len()).filter(|&entry| is_general(&entries[entry])).collect(),
            newer: Vec::new(),
            entries,
            by_depth: [skimmed, whole],
            postings,
            sample,
            stands_for,
            averages,
            idfs,
        }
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
        self.sums(&self.postings, terms, saturating(k1))
    }

    /// The same with the bodies of `shortlist`, and with a mean and deviation that the sample gives.
    pub fn bm25_with_bodies(
        &self,
        terms: &[(TermId, f32)],
        k1: f32,
        shortlist: &[usize],
    ) -> Spread {
        let mut values = self.bm25(terms, k1);
        let sampled = self.sums(&self.sample, terms, saturating(k1));
        values.iter_mut().zip(sampled).for_each(|(value, whole)| *value = value.max(whole));
        let mut stands_for = self.stands_for.clone();
        for &entry in shortlist.iter().filter(|&&entry| self.entries[entry].is_skimmed) {
            let points = |&(term, weight): &(TermId, f32)| {
                Some(weight * self.idf(term) * saturating(k1)(&self.posting(term, entry)?))
            };
            (values[entry], stands_for[entry]) = (terms.iter().filter_map(points).sum(), 1.0);
        }
        Spread::of_sample(values, &stands_for)
    }

    /// BM25F from the name, description and triggers alone.
    pub fn in_heads(&self, terms: &[(TermId, f32)]) -> Vec<f32> {
        self.sums(&self.postings, terms, |it| it.strength * f32::from(it.is_in_head))
    }

    fn sums(
        &self,
        postings: &Postings,
        terms: &[(TermId, f32)],
        share: impl Fn(&Posting) -> f32,
    ) -> Vec<f32> {
        let mut sums = vec![0.0; self.entries.len()];
        for &(term, weight) in terms {
            let worth = weight * self.idf(term);
            for posting in postings.of(term) {
                sums[posting.entry as usize] += worth * share(posting);
            }
        }
        sums
    }

    /// In order of entry. They hold nothing of the bodies of skimmed entries.
    pub fn postings(&self, term: TermId) -> &[Posting] {
        self.postings.of(term)
    }

    /// From the entry's own counts, which hold its body once that has been read.
    pub fn posting(&self, term: TermId, entry: usize) -> Option<Posting> {
        let counts = &self.entries[entry];
        Some(Posting::new(entry, counts.hit(term)?, &self.averages.worth(counts)))
    }

    /// From 0 to 1: how few entries hold the term.
    pub fn idf(&self, term: TermId) -> f32 {
        self.idfs[term as usize].0
    }

    /// The same, where a mention in a body counts for little.
    pub fn idf_as_topic(&self, term: TermId) -> f32 {
        self.idfs[term as usize].1
    }

    /// How much each word of an entry's name tells it from the others.
    pub fn name_weights(&self, entry: usize) -> impl Iterator<Item = f32> {
        self.entries[entry].name.words.iter().map(|word| match word.sense {
            Sense::Filler | Sense::Vague => FILLER_IN_NAME,
            _ => word.idf,
        })
    }

    /// Whether so many names hold `technology` that it goes without saying.
    pub fn is_usual(&self, technology: Topic) -> bool {
        self.usual_technologies.contains(&technology)
    }
}

fn saturating(k1: f32) -> impl Fn(&Posting) -> f32 {
    move |posting| posting.frequency / (posting.frequency + k1)
}

/// From the number of entries that hold a term to its idf, between 0 and 1.
fn idf_by_frequency(entries: usize) -> impl Fn(usize) -> f32 {
    let all = entries as f32 + IMAGINED_ENTRIES;
    let idf = |frequency: usize| libm::logf((all + 1.0) / (frequency as f32 + 0.5));
    let most = idf(0);
    let table: Vec<f32> = (0..=entries).map(|frequency| idf(frequency) / most).collect();
    // A name may hold a word twice, and a sample may say too much.
    move |frequency| table[frequency.min(entries)]
}

/// Gives each word of a name its idf among the names.
fn weigh_names(entries: &mut [Counts], idf: impl Fn(usize) -> f32) {
    let mut names = FxHashMap::<u64, usize>::with_capacity_and_hasher(entries.len(), FxBuildHasher);
    for word in entries.iter().flat_map(|entry| &entry.name.words) {
        *names.entry(word.hash).or_default() += 1;
    }
    for word in entries.iter_mut().flat_map(|entry| &mut entry.name.words) {
        word.idf = idf(names[&word.hash]);
    }
}

fn usual_technologies(entries: &[Counts]) -> Vec<Topic> {
    let mut names = FxHashMap::<Topic, usize>::default();
    for technology in entries.iter().flat_map(|entry| entry.name.technologies()) {
        *names.entry(technology).or_default() += 1;
    }
    names.retain(|_, names| 4 * *names > entries.len());
    names.into_keys().collect()
}

fn is_general(entry: &Counts) -> bool {
    let words = &entry.name.words;
    let narrowing = |word: &NameWord| match word.sense {
        Sense::Subject(narrowing) if !word.widens => narrowing * word.idf,
        _ => 0.0,
    };
    words.iter().any(|word| matches!(word.sense, Sense::Work(_) | Sense::Technology(_)))
        && words.iter().map(narrowing).sum::<f32>() < 0.75
}

/// Each sampled body counts `scale` times.
fn average_lengths(entries: &[Counts], sample: &[(usize, Counts)], scale: f32) -> Averages {
    Averages(std::array::from_fn(|field| {
        let sampled = sample.iter().filter(|_| field == IndexField::Body as usize);
        let all = entries.iter().map(|it| (it, 1.0)).chain(sampled.map(|(_, it)| (it, scale)));
        let (mut words, mut having) = (0.0, 0.0);
        for (counts, times) in all.filter(|(counts, _)| counts.lengths[field] > 0) {
            words += f64::from(times) * f64::from(counts.lengths[field]);
            having += times;
        }
        (words as f32 / f32::max(having, 1.0)).max(1.0)
    }))
}
