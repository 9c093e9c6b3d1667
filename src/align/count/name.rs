//! What an entry's name says: its words, and the technologies among them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::align::lexicon::{self, Role, Topic};
use crate::text::words;

/// How many words of a name are told apart: one for each bit of a `u8`.
pub const NAME_WORDS: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    /// A hash of each word's key, or nothing for a word that does not narrow the topic.
    pub words: Vec<Option<u64>>,
    pub technologies: Vec<Topic>,
    /// One bit for each word that names a kind of work.
    pub activities: u8,
}

pub struct Piece {
    pub key: String,
    /// The words of the name that it stands for.
    pub bits: u8,
}

impl Name {
    /// The name, and the sequences of words that it can be read as: `PdfTools` is two words or one.
    pub fn read(name: &str) -> (Self, Vec<Vec<Piece>>) {
        let mut parts: Vec<Piece> = Vec::new();
        let mut wholes = Vec::new();
        for word in words::split(name) {
            let whole = lexicon::key_of_word(word);
            let humps = words::humps(word);
            let is_one_word = humps.len() < 2 || lexicon::knows(&whole);
            let bit = |place: usize| if place < NAME_WORDS { 1 << place } else { 0 };
            if is_one_word {
                parts.push(Piece { key: whole, bits: bit(parts.len()) });
                continue;
            }
            let mut bits = 0;
            for hump in humps {
                bits |= bit(parts.len());
                parts.push(Piece { key: lexicon::key_of_word(hump), bits: bit(parts.len()) });
            }
            wholes.push(vec![Piece { key: whole, bits }]);
        }
        let keys: Vec<&str> = parts.iter().map(|part| part.key.as_str()).collect();
        let mut words: Vec<_> = keys.iter().map(|key| Some(FxBuildHasher.hash_one(key))).collect();
        let mut technologies = Vec::new();
        let mut activities = 0;
        for phrase in lexicon::phrases(&keys) {
            for row in phrase.rows {
                match row.role {
                    Role::Name | Role::Homonym => technologies.push(row.topic),
                    Role::Stop | Role::Filler => words[phrase.words.clone()].fill(None),
                    Role::Activity => activities |= parts[phrase.words.start].bits,
                    _ => {}
                }
            }
        }
        words.truncate(NAME_WORDS);
        technologies.sort_unstable();
        technologies.dedup();
        wholes.push(parts);
        (Self { words, technologies, activities }, wholes)
    }
}
