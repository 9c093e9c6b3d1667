//! The pass over each entry. It counts only the terms that the tasks hold, and keeps no text.

mod body;
mod exclusions;
mod memo;
mod name;
mod openings;
mod runs;
mod tally;

use std::sync::Mutex;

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
pub enum IndexField {
    Name,
    Description,
    Triggers,
    Body,
    /// What the author says that the entry is not for.
    Exclusions,
}

pub const FIELDS: usize = 5;

impl IndexField {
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
    /// In order of term.
    pub hits: Vec<Hit>,
    /// The first pass left its body out.
    pub is_skimmed: bool,
}

impl Counts {
    pub fn hit(&self, term: TermId) -> Option<&Hit> {
        self.hits.binary_search_by_key(&term, |hit| hit.term).ok().map(|at| &self.hits[at])
    }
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

    pub fn in_field(&self, field: IndexField) -> u16 {
        self.times[field as usize]
    }
}

/// The text of each field but the name, in stretches that no phrase crosses.
pub fn stretches<'a>(document: &Document<'a>, cap: usize) -> Vec<(IndexField, &'a str)> {
    let mut stretches = Vec::new();
    exclusions::separate(document.description, IndexField::Description, &mut stretches);
    exclusions::separate(document.triggers, IndexField::Triggers, &mut stretches);
    body::for_each_part(document.body, cap, |part| stretches.push((IndexField::Body, part)));
    stretches
}

/// A description without the clauses that say what its entry is not for.
pub fn affirmed(description: &str) -> impl Iterator<Item = &str> {
    let mut stretches = Vec::new();
    exclusions::separate(description, IndexField::Description, &mut stretches);
    stretches
        .into_iter()
        .filter(|(field, _)| *field == IndexField::Description)
        .map(|(_, text)| text)
}

/// Lends each thread a counter. A counter that has been used knows many spellings already, so they
/// are kept from one pass to the next.
pub struct Counters<'a> {
    terms: &'a Terms,
    openings: &'a Openings,
    cap: usize,
    idle: Mutex<Vec<(Memo<'a>, Tally<'a>)>>,
}

impl<'a> Counters<'a> {
    pub fn new(terms: &'a Terms, openings: &'a Openings, cap: usize) -> Self {
        Self { terms, openings, cap, idle: Mutex::default() }
    }

    pub fn lend(&self) -> Counter<'_, 'a> {
        Counter { lender: self, space: self.idle.lock().ok().and_then(|mut idle| idle.pop()) }
    }
}

pub struct Counter<'l, 'a> {
    lender: &'l Counters<'a>,
    /// Its scratch space, which is made on first use.
    space: Option<(Memo<'a>, Tally<'a>)>,
}

impl<'a> Counter<'_, 'a> {
    pub fn count(&mut self, document: &Document) -> Counts {
        let mut lengths = [0; FIELDS];
        let (name, readings) = Name::read(document.name, document.description);
        lengths[IndexField::Name as usize] = name.words.len() as u32;
        readings.for_each(|reading| self.space().1.add_name(&reading));
        let hits = self.add(document, &mut lengths);
        Counts { name, lengths, hits, is_skimmed: false }
    }

    /// The counts of the document's head alone.
    pub fn skim(&mut self, document: &Document) -> Counts {
        Counts { is_skimmed: true, ..self.count(&Document { body: "", ..*document }) }
    }

    /// The counts of a skimmed entry, with those of its body added.
    pub fn with_body(&mut self, head: &Counts, body: &str) -> Counts {
        let mut lengths = head.lengths;
        self.space().1.resume(&head.hits);
        let hits = self.add(&Document { body, ..Document::default() }, &mut lengths);
        Counts { name: head.name.clone(), lengths, hits, is_skimmed: head.is_skimmed }
    }

    /// Tallies all fields but the name, and returns the whole tally.
    fn add(&mut self, document: &Document, lengths: &mut [u32; FIELDS]) -> Vec<Hit> {
        let stretches = stretches(document, self.lender.cap);
        let (memo, tally) = self.space();
        for (field, text) in stretches.into_iter().filter(|(_, text)| !text.is_empty()) {
            let (ids, length) = memo.read(text);
            tally.add_text(ids, field);
            lengths[field as usize] += length as u32;
        }
        tally.take()
    }

    fn space(&mut self) -> &mut (Memo<'a>, Tally<'a>) {
        let Counters { terms, openings, .. } = self.lender;
        self.space.get_or_insert_with(|| (Memo::new(terms, openings), Tally::new(terms)))
    }
}

impl Drop for Counter<'_, '_> {
    fn drop(&mut self) {
        if let Ok(mut idle) = self.lender.idle.lock() {
            idle.extend(self.space.take());
        }
    }
}
