//! Chooses the few dozen entries that are worth measuring, by quick sums over them all.

use super::purpose::Purpose;
use super::relevance::Relevance;
use super::{Candidate, Corpus, Ranker};
use crate::align::count::{IndexField, NAME_WORDS};
use crate::align::request::TaskQuery;
use crate::align::ties::Tie;
use crate::surface::Kind;

/// How many candidates the task's topic brings, and each other source.
const BY_TOPIC: usize = 32;
const BY_OTHER: usize = 10;

/// The entries that a task's candidates come from.
pub enum Pool {
    /// All of them. Those in `by_purpose` suit its kind of work or its language.
    All { by_purpose: Vec<usize> },
    /// Just these, in order. Their bodies have been read, where most others were skimmed.
    Shortlist(Vec<usize>),
}

impl Pool {
    pub fn all(corpus: &Corpus, query: &TaskQuery) -> Self {
        // An entry for the task's kind of work or its language need share no word with it.
        let mut values = vec![0.0; corpus.entries.len()];
        let is_in_use = |it| query.technologies.certainty(it) > 0.0 || corpus.is_usual(it);
        let may_suit = |&&entry: &&usize| corpus.entries[entry].name.technologies().all(is_in_use);
        for &entry in corpus.general.iter().filter(may_suit) {
            let purpose = Purpose::of(entry, corpus, query, [0.0; NAME_WORDS]);
            values[entry] =
                purpose.for_work() + purpose.for_language() + purpose.for_tool() * purpose.served;
        }
        for &(term, certainty) in &query.work_terms {
            for posting in corpus.postings(term).iter().filter(|it| it.in_description > 0) {
                values[posting.entry as usize] += certainty * posting.strength / 4.0;
            }
        }
        Self::All { by_purpose: best(&values, BY_OTHER, corpus) }
    }
}

impl Ranker<'_> {
    /// The entries in `certain`, and the best by each kind of evidence.
    pub(super) fn candidates(
        &self,
        certain: impl Iterator<Item = usize>,
        ties: &[(usize, Tie)],
    ) -> Vec<Candidate> {
        let candidate = |(&entry, relevance): (&usize, Relevance)| Candidate {
            entry,
            is_lesson: self.entries[entry].kind == Kind::Learning,
            purpose: Purpose::of(entry, self.corpus, self.query, relevance.evidence.name_words),
            described: self.described_for_work(entry),
            relevance,
            tie: ties.iter().find(|(tied, _)| *tied == entry).map(|(_, tie)| tie.clone()),
        };
        match self.pool {
            Pool::All { by_purpose } => {
                let mut chosen: Vec<usize> = certain.chain(ties.iter().map(|tie| tie.0)).collect();
                if self.clues.weighed.iter().any(|weighed| !weighed.clue.is_glue) {
                    chosen.extend(self.by_words().chain(by_purpose.iter().copied()));
                }
                chosen.sort_unstable();
                chosen.dedup();
                chosen.iter().zip(self.clues.relevances(&chosen)).map(candidate).collect()
            }
            Pool::Shortlist(chosen) => {
                chosen.iter().map(|it| candidate((it, self.clues.relevance_of(*it)))).collect()
            }
        }
    }

    fn by_words(&self) -> impl Iterator<Item = usize> {
        let others =
            [&self.passage.words, &self.passage.pairs, &self.paths, &self.precedents.scores];
        let others = others.into_iter().flat_map(|it| best(it.values(), BY_OTHER, self.corpus));
        best(&self.clues.estimates(), BY_TOPIC, self.corpus).into_iter().chain(others)
    }

    fn described_for_work(&self, entry: usize) -> f32 {
        let counts = &self.corpus.entries[entry];
        let length = counts.lengths[IndexField::Description as usize];
        let of_kind = |&(term, certainty): &(_, f32)| {
            let times =
                f32::from(counts.hit(term).map_or(0, |it| it.in_field(IndexField::Description)));
            certainty * times / (times + 0.25 + length as f32 / 30.0)
        };
        self.query.work_terms.iter().map(of_kind).fold(0.0, f32::max)
    }
}

/// The `count` entries with the greatest values above zero. A skimmed entry has fewer words to
/// score with than one that was read whole, so each of the two groups has `count` places.
fn best(values: &[f32], count: usize, corpus: &Corpus) -> Vec<usize> {
    let mut chosen = Vec::new();
    for group in corpus.by_depth.iter().filter(|_| !values.is_empty()) {
        let (mut best, mut bar) = (Vec::<(f32, usize)>::with_capacity(count + 1), 0.0);
        for &entry in group {
            let value = values[entry];
            if value > bar {
                best.insert(best.partition_point(|&(other, _)| other >= value), (value, entry));
                best.truncate(count);
                bar = best.get(count - 1).map_or(0.0, |&(last, _)| last);
            }
        }
        chosen.extend(best.into_iter().map(|(_, entry)| entry));
    }
    chosen
}
