//! Finds the lessons that say much the same as a new one.

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::NewLesson;
use crate::align;
use crate::error::Result;
use crate::surface::{Document, Entry, Index, Kind, Origin, Surface};

/// The cosine between two sets of keywords from which they say much the same.
const MUCH_THE_SAME: f32 = 0.55;
/// A long write-up shares words with anything, so only its start is compared.
const START_BYTES: usize = 400;
const MOST_SHOWN: usize = 3;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Similar {
    pub name: String,
    pub file: String,
}

/// The index, and how alike each of its entries is to `lesson`, from 0 to 1.
pub fn scan(surface: &Surface, lesson: &NewLesson) -> Result<(Index, Vec<f32>)> {
    let new = views(&lesson.heading(), &lesson.text);
    let likeness = |(): &mut (), old: &Document| {
        let old = views(old.description, old.body);
        new.iter().flat_map(|new| old.iter().map(|old| cosine(new, old))).fold(0.0, f32::max)
    };
    surface.scan(|| (), likeness)
}

pub fn closest<'a>(scored: impl Iterator<Item = (&'a Entry, f32)>) -> Vec<Similar> {
    let is_close = |(entry, likeness): &(&Entry, f32)| {
        *likeness >= MUCH_THE_SAME && is_lesson(entry) && entry.status.is_none()
    };
    let mut close: Vec<_> = scored.filter(is_close).collect();
    close.sort_by(|a, b| b.1.total_cmp(&a.1));
    let similar =
        |(entry, _): (&Entry, f32)| Similar { name: entry.name.clone(), file: entry.file.clone() };
    close.into_iter().take(MOST_SHOWN).map(similar).collect()
}

/// Whether `entry` is a lesson that someone recorded, as against a built-in one.
pub fn is_lesson(entry: &Entry) -> bool {
    entry.kind == Kind::Learning && entry.origin != Origin::Builtin
}

/// The keywords of a title, and of it with the start of the text: either may be what is repeated.
fn views(title: &str, text: &str) -> [FxHashSet<String>; 2] {
    let start = &text[..text.floor_char_boundary(START_BYTES)];
    [title, &format!("{title}\n{start}")]
        .map(|it| align::keywords(it).map(|(key, _)| key).collect())
}

/// Sets that share only two words have the same topic at most, so they score 0 unless they are equal.
fn cosine(a: &FxHashSet<String>, b: &FxHashSet<String>) -> f32 {
    let shared = a.intersection(b).count();
    if shared < 3 && (shared < 2 || a != b) {
        return 0.0;
    }
    shared as f32 / ((a.len() * b.len()) as f32).sqrt()
}
