//! The one scorer. `docs/ranking.md` gives the reasons.
//!
//! `candidates` chooses a few dozen entries, `signals` measures each of those,
//! and `judge` turns the signals into an order and a score by the weights in `table`.

mod candidates;
mod corpus;
mod evidence;
mod judge;
mod postings;
mod precedent;
mod purpose;
mod relevance;
mod signals;
mod spread;
mod table;

pub use candidates::Pool;
pub use corpus::Corpus;
pub use judge::{Grounds, Judged, Verdict};
pub use precedent::{EarlierTasks, Precedents};
pub use relevance::Clues;
pub use table::{LEVEL, ORDER};

use super::count::IndexField;
use super::query::{Passage, Query};
use super::request::TaskQuery;
use super::terms::TermId;
use super::ties::Tie;
use super::weights::{K1, K1_OF_PAIRS, LONG_TASK_WORDS, SHORT_TASK_WORDS};
use crate::surface::Entry;
use purpose::Purpose;
use relevance::Relevance;
pub use spread::Spread;

/// Ranks the entries of one corpus for one task.
pub struct Ranker<'a> {
    pub corpus: &'a Corpus,
    pub entries: &'a [Entry],
    pub query: &'a TaskQuery<'a>,
    pub clues: Clues<'a>,
    pub precedents: &'a Precedents,
    pool: &'a Pool,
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
        pool: &'a Pool,
    ) -> Self {
        let is_whole = std::ptr::eq(topic, &query.topic);
        let words = if is_whole { query.passage.length as f32 } else { 0.0 };
        let length =
            ((words - SHORT_TASK_WORDS) / (LONG_TASK_WORDS - SHORT_TASK_WORDS)).clamp(0.0, 1.0);
        let bm25 = |terms: &[(TermId, f32)], k1| match pool {
            _ if terms.is_empty() => Spread::default(),
            Pool::All { .. } => Spread::new(corpus.bm25(terms, k1)),
            Pool::Shortlist(shortlist) => corpus.bm25_with_bodies(terms, k1, shortlist),
        };
        let mut passage = PassageScores::default();
        if length > 0.0 {
            passage.words = bm25(&query.passage.words, K1);
            passage.pairs = bm25(&query.passage.pairs, K1_OF_PAIRS);
            passage.head = head_cover(&query.passage, corpus);
        }
        let paths = bm25(if is_whole { &query.passage.paths } else { &[] }, K1_OF_PAIRS);
        let clues = Clues::new(corpus, topic, &query.technologies);
        Self { corpus, entries, query, clues, precedents, pool, plan, length, passage, paths }
    }

    /// Whether the entry's text names a file or folder of the task.
    pub fn names_paths(&self, entry: usize) -> bool {
        self.paths.value(entry) > 0.0
    }
}

fn head_cover(passage: &Passage, corpus: &Corpus) -> Spread {
    let mut head = vec![0.0; corpus.entries.len()];
    for &(term, weight) in &passage.words {
        let worth = weight.min(1.0) * corpus.idf(term);
        for posting in corpus.postings(term) {
            head[posting.entry as usize] += worth * f32::from(posting.is_in_head);
        }
    }
    for (share, counts) in head.iter_mut().zip(&corpus.entries) {
        // A head of a few words is covered by chance, so some more are imagined.
        *share /= (counts.lengths[..IndexField::Body as usize].iter().sum::<u32>() + 10) as f32;
    }
    Spread::new(head)
}
