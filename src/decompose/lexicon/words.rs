//! Classes of single words, and contractions.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::list::{self, List};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Determiner,
    /// Can be a verb's whole object.
    Object,
    Subject,
    Preposition,
    Particle,
    Conjunction,
    /// Opens a clause inside another.
    Subordinator,
    Question,
    Auxiliary,
    Adverb,
    Negation,
    /// A verb form that reports how things are.
    Report,
    /// Points back at earlier work.
    Reference,
    /// Names an operation of a program when it stands beside another, as in "read and write".
    Operation,
    /// A verb that is a whole step without an object.
    Standalone,
    /// A verb that takes a clause or a second verb, as in "make it open a menu".
    Governing,
    /// A verb that names no work of its own.
    Light,
    /// A noun that names nothing in particular.
    Generic,
    Testing,
    Documentation,
    /// What is asked for when the answer is knowledge.
    Knowledge,
    /// Something sent to people.
    Message,
    /// What "with …" can ask to have built.
    Capability,
    /// A common word of another language that English lacks.
    Foreign,
}

impl Class {
    pub(super) const FUNCTION_WORDS: [Self; 11] = [
        Self::Determiner,
        Self::Object,
        Self::Subject,
        Self::Preposition,
        Self::Particle,
        Self::Conjunction,
        Self::Subordinator,
        Self::Question,
        Self::Auxiliary,
        Self::Adverb,
        Self::Negation,
    ];

    pub(super) fn bit(self) -> u64 {
        1 << self as u64
    }
}

const WORDS: &[(Class, List)] = {
    use Class::*;
    &include!(concat!(env!("OUT_DIR"), "/classes.rs"))
};

static CLASSES: LazyLock<FxHashMap<&str, u64>> = LazyLock::new(|| {
    let mut classes = FxHashMap::default();
    for &(class, words) in WORDS {
        for word in words.entries() {
            *classes.entry(word).or_default() |= class.bit();
        }
    }
    classes
});

static SHORT_FORMS: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| list::SHORT_FORMS.pairs().collect());

/// Whether `word`, in any case, only holds a sentence together.
pub fn is_function_word(word: &str) -> bool {
    let classes = classes(&word.to_ascii_lowercase());
    Class::FUNCTION_WORDS.iter().any(|class| classes & class.bit() != 0)
}

pub(super) fn classes(word: &str) -> u64 {
    CLASSES.get(word).copied().unwrap_or(0)
}

/// The words that `word` is short for, or else itself.
pub(super) fn spelled_out(word: &str) -> impl Iterator<Item = &str> {
    let listed = SHORT_FORMS.iter().find(|(short, _)| *short == word);
    let listed = listed.map(|(_, long)| long.split_once(' ').unwrap_or((long, "")));
    let by_ending = || {
        let mut endings = word.contains('\'').then(|| list::SHORT_ENDINGS.pairs())?;
        endings.find_map(|(end, long)| Some((word.strip_suffix(end)?, long)))
    };
    // After a noun, `'s` is more often a possessive.
    let with_is =
        || Some((word.strip_suffix("'s").filter(|stem| classes(stem) & pronouns() != 0)?, "is"));
    let (first, second) = listed.or_else(by_ending).or_else(with_is).unwrap_or((word, ""));
    [first, second].into_iter().filter(|word| !word.is_empty())
}

fn pronouns() -> u64 {
    Class::Subject.bit() | Class::Subordinator.bit() | Class::Adverb.bit() | Class::Object.bit()
}
