//! The words and phrases that a draft makes worth counting.
//!
//! A term is one or more spellings that count as the same thing: a word, or a concept's synonyms.

use rustc_hash::FxHashMap;

use super::lexicon::{self, LONGEST_PHRASE, Topic};

pub type TermId = u32;
pub type WordId = u32;

/// A word that no term holds.
pub const NO_WORD: WordId = 0;

#[derive(Debug)]
pub struct Terms {
    ids: FxHashMap<String, TermId>,
    of_topics: FxHashMap<Topic, TermId>,
    spellings: Vec<String>,
    /// By key.
    words: FxHashMap<String, WordId>,
    /// By word: the terms that it spells by itself.
    alone: Vec<Vec<TermId>>,
    /// By their last two words.
    phrases: FxHashMap<[WordId; 2], Vec<TermPhrase>>,
}

#[derive(Debug)]
pub struct TermPhrase {
    pub term: TermId,
    words: [WordId; LONGEST_PHRASE],
    length: u8,
}

impl TermPhrase {
    pub fn words(&self) -> &[WordId] {
        &self.words[..self.length.into()]
    }

    fn ends(&self, text: &[WordId]) -> bool {
        let words = self.words();
        words.len() <= text.len() && words.iter().rev().zip(text.iter().rev()).all(|(a, b)| a == b)
    }
}

impl Terms {
    pub fn new() -> Self {
        let (ids, of_topics, spellings, words, phrases) = Default::default();
        Self { ids, of_topics, spellings, words, alone: vec![Vec::new()], phrases }
    }

    pub fn len(&self) -> usize {
        self.spellings.len()
    }

    /// The term with these keys as its spellings.
    pub fn intern<'a>(&mut self, keys: impl IntoIterator<Item = &'a str>) -> TermId {
        let spellings = keys.into_iter().collect::<Vec<_>>().join(",");
        if let Some(&term) = self.ids.get(&spellings) {
            return term;
        }
        let term = self.spellings.len() as TermId;
        spellings.split(',').for_each(|key| self.add_spelling(term, key));
        self.ids.insert(spellings.clone(), term);
        self.spellings.push(spellings);
        term
    }

    /// The term with one spelling.
    pub fn intern_key(&mut self, key: &str) -> TermId {
        self.ids.get(key).copied().unwrap_or_else(|| self.intern([key]))
    }

    pub fn intern_topic(&mut self, topic: Topic) -> TermId {
        let known = self.of_topics.get(&topic).copied();
        known.unwrap_or_else(|| {
            let term = self.intern(topic.spellings());
            self.of_topics.insert(topic, term);
            term
        })
    }

    fn add_spelling(&mut self, term: TermId, key: &str) {
        let mut phrase = TermPhrase { term, words: Default::default(), length: 0 };
        for word in key.split([' ']) {
            let Some(place) = phrase.words.get_mut(usize::from(phrase.length)) else { return };
            *place = self.intern_word(word);
            phrase.length += 1;
        }
        match *phrase.words() {
            [] => {}
            [word] => self.alone[word as usize].push(term),
            [.., before, last] => self.phrases.entry([before, last]).or_default().push(phrase),
        }
    }

    fn intern_word(&mut self, key: &str) -> WordId {
        if let Some(&word) = self.words.get(key) {
            return word;
        }
        let word = self.word_count() as WordId;
        self.alone.push(Vec::new());
        self.words.insert(key.to_owned(), word);
        word
    }

    pub fn spellings(&self, term: TermId) -> impl Iterator<Item = &str> {
        self.spellings[term as usize].split(',')
    }

    pub fn word(&self, key: &str) -> WordId {
        self.words.get(key).copied().unwrap_or(NO_WORD)
    }

    /// Every stem that leads to one of the words.
    pub fn stems(&self) -> impl Iterator<Item = &str> {
        self.words.keys().flat_map(|key| lexicon::forms_of(key))
    }

    /// One more than the highest id.
    pub fn word_count(&self) -> usize {
        self.alone.len()
    }

    pub fn spelled_by(&self, word: WordId) -> &[TermId] {
        &self.alone[word as usize]
    }

    /// The phrases that `text` ends in.
    pub fn phrases_ending(&self, text: &[WordId]) -> impl Iterator<Item = &TermPhrase> {
        let phrases = text.last_chunk().and_then(|ending| self.phrases.get(ending));
        phrases.into_iter().flatten().filter(|phrase| phrase.ends(text))
    }

    /// The last two words of every phrase.
    pub fn phrase_endings(&self) -> impl Iterator<Item = [WordId; 2]> {
        self.phrases.keys().copied()
    }
}
