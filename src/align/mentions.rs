//! The entries that a task names outright.

use std::borrow::Cow;
use std::path::Path;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tinyvec::TinyVec;

use crate::surface::Entry;

pub const SIGNS: [char; 3] = ['/', '$', '@'];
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

/// Nearly always one entry, which then needs no allocation.
type Namesakes = TinyVec<[usize; 1]>;

pub struct Names<'a> {
    entries: &'a [Entry],
    /// The entries by each of their names in lower case.
    by_name: FxHashMap<Cow<'a, str>, Namesakes>,
    /// The entries by the name of their file, or of their folder for a `SKILL.md`.
    by_file: OnceLock<FxHashMap<&'a str, Namesakes>>,
}

impl<'a> Names<'a> {
    pub fn of(entries: &'a [Entry]) -> Self {
        let mut by_name =
            FxHashMap::<_, Namesakes>::with_capacity_and_hasher(entries.len(), FxBuildHasher);
        for (index, entry) in entries.iter().enumerate() {
            for name in entry.alias.iter().chain([&entry.name]) {
                by_name.entry(lower(name)).or_default().push(index);
            }
        }
        Self { entries, by_name, by_file: OnceLock::new() }
    }

    pub fn called(&self, name: &str) -> impl Iterator<Item = usize> {
        self.by_name.get(&*lower(name)).into_iter().flatten().copied()
    }

    /// The entries that `word` is the name or the file of. An entry in a folder of rules or
    /// commands also goes by its file's own name.
    pub fn meant_by(&self, word: &str) -> impl Iterator<Item = usize> {
        let mut word = word.trim_start_matches(SIGNS);
        while let Some(rest) = word.strip_prefix("./").or(word.strip_prefix("../")) {
            word = rest;
        }
        let is_file = word.ends_with(".md") || word.ends_with(".mdc");
        let files = self.by_file().get(file_key(word));
        let is_same_file = move |&entry: &usize| {
            let file = Path::new(&self.entries[entry].file);
            // A file of many lessons does not say which of them is meant.
            let is_path_of = is_file && (file.ends_with(word) || Path::new(word).ends_with(file));
            self.entries[entry].line.is_none() && (is_path_of || !word.contains(['/', '.']))
        };
        let by_file = files.into_iter().flatten().copied().filter(is_same_file);
        let mut meant: Vec<usize> = self.called(word).collect();
        if meant.is_empty() {
            meant.extend(by_file);
        }
        meant.into_iter()
    }

    fn by_file(&self) -> &FxHashMap<&'a str, Namesakes> {
        self.by_file.get_or_init(|| {
            let mut by_file = FxHashMap::<_, Namesakes>::with_capacity_and_hasher(
                self.entries.len(),
                FxBuildHasher,
            );
            for (index, entry) in self.entries.iter().enumerate() {
                by_file.entry(file_key(&entry.file)).or_default().push(index);
            }
            by_file
        })
    }

    pub fn named_in(&self, text: &str) -> Vec<usize> {
        let chunks: Vec<&str> = text.split_whitespace().collect();
        let (mut named, mut seen) = (Vec::new(), FxHashSet::default());
        for (index, chunk) in chunks.iter().enumerate() {
            let entries = self.called(bare(chunk).trim_start_matches(SIGNS));
            let meant = entries.filter(|&entry| is_meant(&self.entries[entry], &chunks, index));
            named.extend(meant.filter(|&entry| seen.insert(entry)));
        }
        named
    }
}

/// A name of one word is also just a word, so it needs a sign: `/name`, or "the name skill".
fn is_meant(entry: &Entry, chunks: &[&str], index: usize) -> bool {
    let word = bare(chunks[index]);
    let before = chunks[..index].last().map_or("", |chunk| bare(chunk));
    let after = chunks.get(index + 1).map_or("", |chunk| bare(chunk));
    let kinds = ["skill", entry.kind.as_str()];
    let is_deliberate = if word.starts_with('/') {
        !is_one_of(after, &PLACES)
    } else if let Some(name) = word.strip_prefix(SIGNS) {
        // Not `$USER` or `@Test`.
        name == entry.name || name == lower(name)
    } else {
        word.contains(['-', '_', ':', '/'])
            || (is_one_of(after, &kinds) && !is_one_of(before, &INDEFINITE))
            || (is_one_of(before, &kinds) && chunks[index].starts_with('`'))
    };
    let mut earlier = chunks[..index].iter().rev().take(3).map(|chunk| bare(chunk));
    let lead = earlier.find(|word| !is_one_of(word, &BETWEEN)).unwrap_or_default();
    is_deliberate && !is_one_of(lead, &REFUSALS) && !METHODS.contains(&lead)
}

pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn file_key(path: &str) -> &str {
    let path = path.strip_suffix("/SKILL.md").unwrap_or(path);
    let name = path.bytes().rposition(|byte| byte == b'/').map_or(path, |at| &path[at + 1..]);
    [".md", ".mdc"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

fn lower(name: &str) -> Cow<'_, str> {
    let is_lower = name.is_ascii() && !name.bytes().any(|byte| byte.is_ascii_uppercase());
    if is_lower { name.into() } else { name.to_lowercase().into() }
}

pub fn bare(chunk: &str) -> &str {
    chunk.trim_matches(|c: char| !c.is_alphanumeric() && !SIGNS.contains(&c))
}
