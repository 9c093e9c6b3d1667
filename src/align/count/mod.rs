//! The pass over each entry. It counts only the terms that the tasks hold, and keeps no text.

mod body;
mod exclusions;
mod memo;
mod name;
mod openings;
mod runs;
mod tally;

use schemars::JsonSchema;
use serde::Serialize;

pub use name::{NAME_WORDS, Name, NameWord, Sense};
pub use openings::Openings;

use super::terms::{TermId, Terms};
use crate::surface::Document;
use memo::Memo;
use tally::Tally;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Field {
    Name,
    Description,
    Triggers,
    Body,
    /// What the author says that the entry is not for.
    Exclusions,
}

pub const FIELDS: usize = 5;

impl Field {
    pub const ALL: [Self; FIELDS] =
        [Self::Name, Self::Description, Self::Triggers, Self::Body, Self::Exclusions];

    pub fn as_str(self) -> &'static str {
        ["name", "description", "triggers", "body", "exclusions"][self as usize]
    }
}

/// What one entry holds of the terms.
#[derive(Debug, Clone, PartialEq)]
pub struct Counts {
    pub name: Name,
    /// The words in each field.
    pub lengths: [u32; FIELDS],
    pub hits: Vec<Hit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hit {
    pub term: TermId,
    /// How often the term stands in each field.
    pub times: [u16; FIELDS],
    /// One bit for each word of the name that the term covers.
    pub name_words: u8,
}

impl Hit {
    pub fn none_of(term: TermId) -> Self {
        Self { term, times: [0; FIELDS], name_words: 0 }
    }

    pub fn in_field(&self, field: Field) -> u16 {
        self.times[field as usize]
    }
}

/// The text of each field but the name, in stretches that no phrase crosses.
pub fn stretches<'a>(document: &Document<'a>, cap: usize) -> Vec<(Field, &'a str)> {
    let mut stretches = Vec::new();
    exclusions::separate(document.description, Field::Description, &mut stretches);
    exclusions::separate(document.triggers, Field::Triggers, &mut stretches);
    body::for_each_part(document.body, cap, |part| stretches.push((Field::Body, part)));
    stretches
}

/// A description without the clauses that say what its entry is not for.
pub fn affirmed(description: &str) -> impl Iterator<Item = &str> {
    let mut stretches = Vec::new();
    exclusions::separate(description, Field::Description, &mut stretches);
    stretches.into_iter().filter(|(field, _)| *field == Field::Description).map(|(_, text)| text)
}

/// One thread's scratch space.
pub struct Counter<'a> {
    memo: Memo<'a>,
    tally: Tally<'a>,
    cap: usize,
}

impl<'a> Counter<'a> {
    pub fn new(terms: &'a Terms, openings: &'a Openings, cap: usize) -> Self {
        Self { memo: Memo::new(terms, openings), tally: Tally::new(terms), cap }
    }

    pub fn count(&mut self, document: &Document) -> Counts {
        let mut lengths = [0; FIELDS];
        let (name, readings) = Name::read(document.name, document.description);
        lengths[Field::Name as usize] = name.words.len() as u32;
        for reading in readings {
            self.tally.add_name(&reading);
        }
        for (field, text) in stretches(document, self.cap) {
            let (ids, length) = self.memo.read(text);
            self.tally.add_text(ids, field);
            lengths[field as usize] += length as u32;
        }
        Counts { name, lengths, hits: self.tally.take() }
    }
}
