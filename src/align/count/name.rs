//! What an entry's name says: its words, and what each is to the entry's purpose.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use tinyvec::ArrayVec;

use crate::align::lexicon::{self, Role, Topic};
use crate::align::weights::{self, BRAND_IN_NAME, BROAD_IN_NAME};
use crate::text::words;

/// How many words of a name are told apart: one for each bit of a `u8`.
pub const NAME_WORDS: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub struct Name {
    pub words: Vec<NameWord>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NameWord {
    /// Of its key.
    pub hash: u64,
    pub sense: Sense,
    /// It follows an "and", so it widens the entry's subject where other words narrow it.
    pub widens: bool,
    /// From 0 to 1: how few names hold it. The corpus fills it in.
    pub idf: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sense {
    /// It says nothing, like "patterns".
    Filler,
    /// It says little, like "configuration", but the entry is not for everything.
    Vague,
    Technology(Topic),
    /// A kind of work, like "testing".
    Work(Topic),
    /// A subject, with how much it narrows the entry, from 0 to 1.
    Subject(f32),
}

pub struct Piece {
    pub key: String,
    /// The words of the name that it stands for.
    pub bits: u8,
}

impl Name {
    /// The name, and the sequences of words that it can be read as: `PdfTools` is two words or one.
    pub fn read(name: &str, description: &str) -> (Self, impl Iterator<Item = Vec<Piece>> + use<>) {
        let mut parts: Vec<Piece> = Vec::with_capacity(NAME_WORDS);
        let mut wholes = Vec::new();
        words::for_each(name, |range| {
            let word = &name[range];
            let whole = lexicon::key_of_word(word);
            let has_capitals = word.bytes().any(|byte| byte.is_ascii_uppercase());
            let humps = if has_capitals { words::humps(word) } else { Vec::new() };
            let is_one_word = humps.len() < 2 || lexicon::knows(&whole);
            let bit = |index: usize| if index < NAME_WORDS { 1 << index } else { 0 };
            if is_one_word {
                parts.push(Piece { key: whole, bits: bit(parts.len()) });
                return;
            }
            let mut bits = 0;
            for hump in humps {
                bits |= bit(parts.len());
                parts.push(Piece { key: lexicon::key_of_word(hump), bits: bit(parts.len()) });
            }
            wholes.push(vec![Piece { key: whole, bits }]);
        });
        let keys: ArrayVec<[&str; NAME_WORDS]> =
            parts.iter().take(NAME_WORDS).map(|part| part.key.as_str()).collect();
        (Self { words: senses(&keys, description) }, wholes.into_iter().chain([parts]))
    }

    pub fn technologies(&self) -> impl Iterator<Item = Topic> {
        self.words.iter().filter_map(|word| match word.sense {
            Sense::Technology(technology) => Some(technology),
            _ => None,
        })
    }
}

fn is_brand(key: &str, description: &str) -> bool {
    // The start of a stem is in all forms of its word.
    let (start, text) = (&key.as_bytes()[..key.len().min(4)], description.as_bytes());
    let Some(&first) = start.first() else { return false };
    let is_there =
        |at: usize| text[at..].get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    !lexicon::knows(key)
        && !memchr::memchr2_iter(first, first.to_ascii_uppercase(), text).any(is_there)
}

fn senses(keys: &[&str], description: &str) -> Vec<NameWord> {
    let and = keys.iter().position(|key| *key == "and").unwrap_or(keys.len());
    let word = |(index, key): (usize, &&str)| {
        let is_number = key.bytes().all(|byte| byte.is_ascii_digit());
        let sense = weights::of_word(key).filter(|_| !is_number);
        let brand = || if is_brand(key, description) { BRAND_IN_NAME } else { 1.0 };
        let sense = sense.map_or(Sense::Filler, |narrowing| Sense::Subject(narrowing * brand()));
        NameWord { hash: FxBuildHasher.hash_one(key), sense, widens: index > and, idf: 1.0 }
    };
    let mut words: Vec<NameWord> = keys.iter().enumerate().map(word).collect();
    let mut phrases = lexicon::phrases(keys);
    // The longest phrase has the last word: "react native" is not React.
    phrases.sort_by_key(|phrase| phrase.words.len());
    for phrase in phrases {
        let first = |role| phrase.topics(role).next();
        let sense = first(Role::WorkName)
            .map(Sense::Work)
            .or_else(|| first(Role::Name).or(first(Role::Homonym)).map(Sense::Technology))
            .or_else(|| phrase.has(Role::Filler).then_some(Sense::Filler))
            .or_else(|| phrase.has(Role::Vague).then_some(Sense::Vague))
            .or_else(|| phrase.has(Role::Broad).then_some(Sense::Subject(BROAD_IN_NAME)));
        if let Some(sense) = sense {
            words[phrase.words.clone()].iter_mut().for_each(|word| word.sense = sense);
        }
    }
    words
}
