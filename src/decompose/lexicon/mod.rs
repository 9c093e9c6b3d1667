//! The word tables, and the tokens that they are matched against.

mod cues;
mod forms;
mod spelling;
mod token;
mod verbs;
mod words;

use rustc_hash::FxHashMap;

pub use cues::{Cue, cue_at};
pub use forms::{inflected, verb_at};
pub use token::{Shape, Token, tokens};
pub use verbs::{Kind, Lean, Verb};
pub use words::Class;

/// Phrases with a meaning each, found by their first word.
pub struct Phrases<T>(FxHashMap<&'static str, Vec<(&'static str, T)>>);

impl<T: Copy> Phrases<T> {
    /// Each row is a meaning and its phrases, with commas between them.
    pub fn new(rows: &[(T, &'static str)]) -> Self {
        let entries = rows
            .iter()
            .flat_map(|&(meaning, list)| list.split(',').map(move |entry| (entry.trim(), meaning)));
        Self::of_entries(entries)
    }

    fn of_entries(entries: impl Iterator<Item = (&'static str, T)>) -> Self {
        let mut table: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (phrase, meaning) in entries {
            let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
            table.entry(first).or_default().push((rest, meaning));
        }
        Self(table)
    }

    /// The meaning and the length of the longest phrase that `tokens` start with.
    pub fn at(&self, tokens: &[Token]) -> Option<(T, usize)> {
        self.at_passing(tokens, None)
    }

    /// The same, where one word of the class `passed` may stand between any two of the phrase.
    fn at_passing(&self, tokens: &[Token], passed: Option<Class>) -> Option<(T, usize)> {
        let (first, rest) = tokens.split_first()?;
        self.starting(&first.word, rest, passed)
    }

    fn starting(&self, first: &str, tokens: &[Token], passed: Option<Class>) -> Option<(T, usize)> {
        let fit = |&(rest, meaning): &(&str, T)| {
            let mut length = 0;
            for word in rest.split_ascii_whitespace() {
                if tokens.word(length) != word
                    && passed.is_some_and(|class| tokens.is(length, class))
                {
                    length += 1;
                }
                tokens.get(length).filter(|token| token.word == word)?;
                length += 1;
            }
            Some((meaning, length + 1))
        };
        self.0.get(first)?.iter().filter_map(fit).max_by_key(|&(_, length)| length)
    }
}

/// Looking at tokens by place, where a place past the end holds nothing.
pub trait Tokens {
    fn word(&self, at: usize) -> &str;
    fn is(&self, at: usize, class: Class) -> bool;
    fn has_shape(&self, at: usize, shape: Shape) -> bool;
    /// The tokens from `at` on.
    fn onward(&self, at: usize) -> &[Token];
    /// At most `most` tokens from `at` on. Every look ahead is bounded, which keeps cost linear.
    fn ahead(&self, at: usize, most: usize) -> &[Token];
    /// Whether the words of `phrase` stand together somewhere.
    fn says(&self, phrase: &str) -> bool;
    /// The same for any of `phrases`, which have `, ` between them.
    fn says_any(&self, phrases: &str) -> bool;
    /// The part of `text` that the tokens came from, on one line.
    fn source(&self, text: &str) -> String;
}

impl Tokens for [Token] {
    fn word(&self, at: usize) -> &str {
        self.get(at).map_or("", |token| &token.word)
    }

    fn is(&self, at: usize, class: Class) -> bool {
        self.get(at).is_some_and(|token| token.is(class))
    }

    fn has_shape(&self, at: usize, shape: Shape) -> bool {
        self.get(at).is_some_and(|token| token.shape == shape)
    }

    fn onward(&self, at: usize) -> &[Token] {
        self.get(at..).unwrap_or_default()
    }

    fn ahead(&self, at: usize, most: usize) -> &[Token] {
        let rest = self.onward(at);
        &rest[..rest.len().min(most)]
    }

    fn says(&self, phrase: &str) -> bool {
        (0..self.len())
            .any(|at| phrase.split(' ').zip(at..).all(|(word, at)| self.word(at) == word))
    }

    fn says_any(&self, phrases: &str) -> bool {
        phrases.split(", ").any(|phrase| self.says(phrase))
    }

    fn source(&self, text: &str) -> String {
        match (self.first(), self.last()) {
            (Some(first), Some(last)) => crate::text::one_line(&text[first.start..last.end]),
            _ => String::new(),
        }
    }
}

/// Whether `word` is one of `words`, which have white space between them.
pub fn listed(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|entry| entry == word)
}
