//! From the ids of an entry's words to how often it holds each term.
//!
//! Whether a word is wanted, or new, cannot be predicted, so the loops here do not branch on it.

use super::name::Piece;
use super::{FIELDS, Hit, IndexField};
use crate::align::terms::{NO_WORD, TermId, Terms, WordId};

pub struct Tally<'a> {
    terms: &'a Terms,
    /// By word.
    words: Vec<WordState>,
    /// The words of the text at hand, each once.
    seen: Vec<WordId>,
    /// Where the text at hand has wanted words.
    positions: Vec<u32>,
    hits: Hits,
}

#[derive(Clone, Copy)]
struct WordState {
    /// In the text at hand.
    times: u32,
    /// One of 64 bits, shared with other words, for a quick test before phrases are compared.
    bit: u64,
    /// The bits of the words that come just before this one in a phrase that it ends.
    follows: u64,
}

struct Hits {
    /// All zeros between entries.
    by_term: Vec<Hit>,
    touched: Vec<TermId>,
    count: usize,
}

fn bit(word: WordId) -> u64 {
    u64::from(word != NO_WORD) << (word % u64::BITS)
}

impl<'a> Tally<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let word = |id| WordState { times: 0, bit: bit(id), follows: 0 };
        let mut words: Vec<WordState> = (0..terms.word_count() as WordId).map(word).collect();
        for [before, last] in terms.phrase_endings() {
            words[last as usize].follows |= bit(before);
        }
        Self {
            terms,
            words,
            seen: vec![NO_WORD; terms.word_count() + 1],
            positions: Vec::new(),
            hits: Hits {
                by_term: (0..terms.len() as TermId).map(Hit::none_of).collect(),
                touched: vec![0; terms.len() + 1],
                count: 0,
            },
        }
    }

    #[inline(never)]
    pub fn add_text(&mut self, text: &[WordId], field: IndexField) {
        let (words, seen) = (&mut self.words[..], &mut self.seen[..]);
        // Most words are not wanted, and this loop is much shorter than the next.
        self.positions.resize(self.positions.len().max(text.len()), 0);
        let (positions, mut wanted) = (&mut self.positions[..text.len()], 0);
        for (position, &id) in (0..).zip(text) {
            positions[wanted] = position;
            wanted += usize::from(id != NO_WORD);
        }
        let mut distinct = 0;
        for &position in &positions[..wanted] {
            let position = position as usize;
            let id = text[position];
            let before = text.get(position.wrapping_sub(1)).map_or(0, |&id| words[id as usize].bit);
            let word = &mut words[id as usize];
            seen[distinct] = id;
            distinct += usize::from(word.times == 0);
            word.times += 1;
            if word.follows & before != 0 {
                self.hits.add_phrases(self.terms, &text[..=position], field);
            }
        }
        for &id in &seen[..distinct] {
            let times = std::mem::take(&mut words[id as usize].times);
            for &term in self.terms.spelled_by(id) {
                self.hits.add(term, field, times);
            }
        }
    }

    pub fn add_name(&mut self, reading: &[Piece]) {
        let ids: Vec<WordId> = reading.iter().map(|piece| self.terms.word(&piece.key)).collect();
        for (position, &id) in ids.iter().enumerate() {
            let alone = self.terms.spelled_by(id).iter().map(|&term| (term, 1));
            let phrases = self.terms.phrases_ending(&ids[..=position]);
            for (term, length) in alone.chain(phrases.map(|one| (one.term, one.words().len()))) {
                let pieces = &reading[position + 1 - length..=position];
                self.hits.add(term, IndexField::Name, 1).name_words |=
                    pieces.iter().fold(0, |bits, piece| bits | piece.bits);
            }
        }
    }

    /// Goes on from what an earlier call of `take` gave.
    pub fn resume(&mut self, hits: &[Hit]) {
        for hit in hits {
            *self.hits.add(hit.term, IndexField::Body, 0) = *hit;
        }
    }

    /// All that was added since the last call, in order of term.
    pub fn take(&mut self) -> Vec<Hit> {
        let Hits { by_term, touched, count } = &mut self.hits;
        let take = |&term| std::mem::replace(&mut by_term[term as usize], Hit::none_of(term));
        let touched = &mut touched[..std::mem::take(count)];
        touched.sort_unstable();
        touched.iter().map(take).collect()
    }
}

impl Hits {
    #[inline]
    fn add(&mut self, term: TermId, field: IndexField, times: u32) -> &mut Hit {
        let hit = &mut self.by_term[term as usize];
        self.touched[self.count] = term;
        self.count += usize::from(hit.times == [0; FIELDS]);
        let sum = u32::from(hit.in_field(field)).saturating_add(times);
        hit.times[field as usize] = sum.try_into().unwrap_or(u16::MAX);
        hit
    }

    /// Adds the phrases that `text` ends in.
    #[cold]
    #[inline(never)]
    fn add_phrases(&mut self, terms: &Terms, text: &[WordId], field: IndexField) {
        for phrase in terms.phrases_ending(text) {
            self.add(phrase.term, field, 1);
        }
    }
}
