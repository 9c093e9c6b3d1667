//! The entries that a task names outright.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::surface::Entry;

const SIGNS: [char; 3] = ['/', '$', '@'];
/// After these, a name is being turned down.
const REFUSALS: [&str; 7] = ["not", "don't", "don’t", "never", "without", "instead", "avoid"];
/// These may stand between.
const BETWEEN: [&str; 8] = ["use", "using", "run", "call", "invoke", "load", "of", "the"];
/// After these, and before the next, `/name` is a path.
const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const PLACES: [&str; 10] =
    ["endpoint", "route", "page", "path", "url", "api", "screen", "view", "handler", "folder"];
/// After these, "test command" is something to build.
const INDEFINITE: [&str; 4] = ["a", "an", "new", "another"];

pub struct Names<'a> {
    entries: &'a [Entry],
    /// Each name in lower case with its entry, in order.
    sorted: Vec<(Cow<'a, str>, usize)>,
}

impl<'a> Names<'a> {
    pub fn of(entries: &'a [Entry]) -> Self {
        let mut sorted = Vec::with_capacity(entries.len());
        for (place, entry) in entries.iter().enumerate() {
            sorted.extend(entry.alias.iter().chain([&entry.name]).map(|name| (lower(name), place)));
        }
        sorted.sort();
        Self { entries, sorted }
    }

    fn called(&self, name: &str) -> impl Iterator<Item = usize> {
        let name = lower(name);
        let from = &self.sorted[self.sorted.partition_point(|(known, _)| *known < name)..];
        from.iter().take_while(move |(known, _)| *known == name).map(|&(_, entry)| entry)
    }

    pub fn named_in(&self, text: &str) -> Vec<usize> {
        let chunks: Vec<&str> = text.split_whitespace().collect();
        let (mut named, mut seen) = (Vec::new(), FxHashSet::default());
        for (place, chunk) in chunks.iter().enumerate() {
            let entries = self.called(bare(chunk).trim_start_matches(SIGNS));
            let meant = entries.filter(|&entry| is_meant(&self.entries[entry], &chunks, place));
            named.extend(meant.filter(|&entry| seen.insert(entry)));
        }
        named
    }
}

/// A name of one word is also just a word, so it needs a sign: `/name`, or "the name skill".
fn is_meant(entry: &Entry, chunks: &[&str], place: usize) -> bool {
    let word = bare(chunks[place]);
    let before = chunks[..place].last().map_or("", |chunk| bare(chunk));
    let after = chunks.get(place + 1).map_or("", |chunk| bare(chunk));
    let kinds = ["skill", entry.kind.as_str()];
    let is_deliberate = if word.starts_with('/') {
        !is_one_of(after, &PLACES)
    } else if let Some(name) = word.strip_prefix(SIGNS) {
        // Not `$USER` or `@Test`.
        name == entry.name || name == lower(name)
    } else {
        word.contains(['-', '_', ':', '/'])
            || (is_one_of(after, &kinds) && !is_one_of(before, &INDEFINITE))
            || (is_one_of(before, &kinds) && chunks[place].starts_with('`'))
    };
    let mut earlier = chunks[..place].iter().rev().take(3).map(|chunk| bare(chunk));
    let lead = earlier.find(|word| !is_one_of(word, &BETWEEN)).unwrap_or_default();
    is_deliberate && !is_one_of(lead, &REFUSALS) && !METHODS.contains(&lead)
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn lower(name: &str) -> Cow<'_, str> {
    let is_lower = name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_lower { name.into() } else { name.to_lowercase().into() }
}

fn bare(chunk: &str) -> &str {
    chunk.trim_matches(|c: char| !c.is_alphanumeric() && !SIGNS.contains(&c))
}
