//! A table of phrases that finds the longest one at a given token.

use rustc_hash::FxHashMap;

use super::list::List;
use super::token::{Token, Tokens};
use super::words::Class;

/// Phrases with a meaning each, found by their first word.
pub struct Phrases<T>(FxHashMap<&'static str, Vec<(&'static str, T)>>);

impl<T: Copy> Phrases<T> {
    pub fn new(rows: impl IntoIterator<Item = (T, List)>) -> Self {
        let entries = rows
            .into_iter()
            .flat_map(|(meaning, list)| list.entries().map(move |entry| (entry, meaning)));
        let mut table: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (phrase, meaning) in entries {
            let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
            table.entry(first).or_default().push((rest, meaning));
        }
        Self(table)
    }

    /// The meaning and the length of the longest phrase that `tokens` start with.
    pub fn at(&self, tokens: &[Token]) -> Option<(T, usize)> {
        self.at_skipping(tokens, None)
    }

    /// The same, where one word of the class `skipped` may stand between any two of the phrase.
    pub(super) fn at_skipping(
        &self,
        tokens: &[Token],
        skipped: Option<Class>,
    ) -> Option<(T, usize)> {
        let (first, rest) = tokens.split_first()?;
        self.starting(&first.word, rest, skipped)
    }

    pub(super) fn starting(
        &self,
        first: &str,
        tokens: &[Token],
        skipped: Option<Class>,
    ) -> Option<(T, usize)> {
        let fit = |&(rest, meaning): &(&str, T)| {
            let mut length = 0;
            for word in rest.split_ascii_whitespace() {
                if tokens.word(length) != word
                    && skipped.is_some_and(|class| tokens.is(length, class))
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
