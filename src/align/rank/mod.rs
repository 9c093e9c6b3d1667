//! The one scorer. `docs/ranking.md` gives the reasons.
//!
//! Quick sums over all entries choose a few dozen candidates. `signals` measures each of those,
//! and `judge` turns the signals into an order and a score by the weights in `table`.

mod corpus;
mod evidence;
mod judge;
mod precedent;
mod purpose;
mod relevance;
mod signals;
mod spread;
mod table;

pub use corpus::Corpus;
pub use judge::{Grounds, Judged, Verdict};
pub use precedent::{EarlierTasks, Precedents};
pub use relevance::Clues;
pub use table::{LEVEL, ORDER};

use super::count::{Field, NAME_WORDS};
use super::query::{Passage, Query};
use super::request::TaskQuery;
use super::ties::Tie;
use super::weights::{K1_OF_PAIRS, LONG_TASK_WORDS, SHORT_TASK_WORDS};
use crate::surface::{Entry, Kind};
use purpose::Purpose;
use relevance::Relevance;
pub use spread::Spread;

/// How many candidates the task's topic brings, and each other source.
const BY_TOPIC: usize = 32;
const BY_OTHER: usize = 10;

/// Ranks the entries of one corpus for one task.
pub struct Ranker<'a> {
    pub corpus: &'a Corpus<'a>,
    pub entries: &'a [Entry],
    pub query: &'a TaskQuery<'a>,
    pub clues: Clues<'a>,
    pub precedents: &'a Precedents,
    /// How much each entry is about the plan as a whole.
    plan: &'a Spread,
    /// From 0 to 1: whether the task is long enough for its passage to say more than its clues.
    length: f32,
    passage: PassageScores,
    /// BM25 for the names of the task's files and folders.
    paths: Spread,
}

/// BM25 for a task's whole text.
#[derive(Default)]
struct PassageScores {
    words: Spread,
    pairs: Spread,
    /// The share of each entry's name, description and triggers that the task holds.
    head: Spread,
}

/// An entry that may suit the task, with what was measured of it.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub entry: usize,
    pub is_lesson: bool,
    pub relevance: Relevance,
    pub purpose: Purpose,
    /// From 0 to 1: how much its description says that it is for the task's kind of work.
    pub described: f32,
    pub tie: Option<Tie>,
}

impl<'a> Ranker<'a> {
    /// `topic` is that of the whole `query`, or of one of its parts.
    pub fn new(
        corpus: &'a Corpus,
        entries: &'a [Entry],
        (query, topic): (&'a TaskQuery, &'a Query),
        plan: &'a Spread,
        precedents: &'a Precedents,
    ) -> Self {
        let is_whole = std::ptr::eq(topic, &query.topic);
        let words = if is_whole { query.passage.length as f32 } else { 0.0 };
        let length =
            ((words - SHORT_TASK_WORDS) / (LONG_TASK_WORDS - SHORT_TASK_WORDS)).clamp(0.0, 1.0);
        let passage = if length > 0.0 {
            PassageScores::of(&query.passage, corpus)
        } else {
            PassageScores::default()
        };
        let has_paths = is_whole && !query.passage.paths.is_empty();
        let paths = if has_paths {
            Spread::new(corpus.bm25(&query.passage.paths, K1_OF_PAIRS))
        } else {
            Spread::default()
        };
        let clues = Clues::new(corpus, topic, &query.technologies);
        Self { corpus, entries, query, clues, precedents, plan, length, passage, paths }
    }

    /// The entries worth measuring: those in `certain`, and the best by each kind of evidence.
    fn candidates(
        &self,
        certain: impl Iterator<Item = usize>,
        ties: &[(usize, Tie)],
    ) -> Vec<Candidate> {
        let mut chosen: Vec<usize> = certain.chain(ties.iter().map(|(entry, _)| *entry)).collect();
        if self.clues.weighed.iter().any(|weighed| !weighed.clue.is_glue) {
            chosen.extend(Spread::new(self.clues.estimates()).best(BY_TOPIC));
            let others = [
                &self.passage.words,
                &self.passage.pairs,
                &self.paths,
                &self.precedents.scores,
                &self.by_purpose(),
            ];
            chosen.extend(others.into_iter().flat_map(|spread| spread.best(BY_OTHER)));
        }
        chosen.sort_unstable();
        chosen.dedup();
        let candidate = |(&entry, relevance): (&usize, Relevance)| Candidate {
            entry,
            is_lesson: self.entries[entry].kind == Kind::Learning,
            purpose: Purpose::of(entry, self.corpus, self.query, relevance.evidence.name_words),
            described: self.described_for_work(entry),
            relevance,
            tie: ties.iter().find(|(tied, _)| *tied == entry).map(|(_, tie)| tie.clone()),
        };
        chosen.iter().zip(self.clues.relevances(&chosen)).map(candidate).collect()
    }

    fn described_for_work(&self, entry: usize) -> f32 {
        let length = self.corpus.entries[entry].lengths[Field::Description as usize];
        let of_kind = |&(term, certainty): &(_, f32)| {
            let times = self
                .corpus
                .posting(term, entry)
                .map_or(0.0, |posting| f32::from(posting.in_description));
            certainty * times / (times + 0.25 + length as f32 / 30.0)
        };
        self.query.work_terms.iter().map(of_kind).fold(0.0, f32::max)
    }

    /// An entry for the task's kind of work or its language need share no word with it.
    fn by_purpose(&self) -> Spread {
        let mut values = vec![0.0; self.entries.len()];
        for &entry in &self.corpus.general {
            let purpose = Purpose::of(entry, self.corpus, self.query, [0.0; NAME_WORDS]);
            values[entry] =
                purpose.for_work() + purpose.for_language() + purpose.for_tool() * purpose.served;
        }
        for &(term, certainty) in &self.query.work_terms {
            for posting in self.corpus.postings(term).filter(|posting| posting.in_description > 0) {
                values[posting.entry as usize] += certainty * posting.strength / 4.0;
            }
        }
        Spread::new(values)
    }
}

impl PassageScores {
    fn of(passage: &Passage, corpus: &Corpus) -> Self {
        let mut head = vec![0.0; corpus.entries.len()];
        for &(term, weight) in &passage.words {
            let worth = weight.min(1.0) * corpus.idf(term);
            let in_head = corpus.postings(term).filter(|posting| posting.is_in_head);
            in_head.for_each(|posting| head[posting.entry as usize] += worth);
        }
        for (share, counts) in head.iter_mut().zip(corpus.entries) {
            // A head of a few words is covered by chance, so some more are imagined.
            *share /= (counts.lengths[..Field::Body as usize].iter().sum::<u32>() + 10) as f32;
        }
        Self {
            words: Spread::new(corpus.bm25(&passage.words, super::weights::K1)),
            pairs: Spread::new(corpus.bm25(&passage.pairs, K1_OF_PAIRS)),
            head: Spread::new(head),
        }
    }
}
