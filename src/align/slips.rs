//! One slip of the keyboard in a long word still matches.

use std::collections::BTreeSet;
use std::ops::Range;

use memchr::memmem;

use super::count::{Counts, Hit, IndexField, NAME_WORDS};
use super::lexicon;
use super::query::Link;
use super::request::Request;
use super::terms::TermId;
use crate::files;
use crate::surface::Entry;
use crate::text::words;

/// In a shorter word, one slip too often gives another word.
const SHORTEST: usize = 7;
/// An ending such as "ing" may set two forms of a word apart.
const MOST_EXTRA_LETTERS: usize = 3;
/// Each costs a search through every description.
const MOST_SUSPECTS: usize = 24;
const ENTRIES_IN_BATCH: usize = 128;
/// Words of a task's own line weigh more than this.
const LEAST_WEIGHT: f32 = 0.65;

/// Where no entry and no list has a word of a task, counts it for the entries whose name or
/// description has it but for one slip. `sample` holds further counts of some of the entries.
pub fn mend(
    request: &Request,
    entries: &[Entry],
    counts: &mut [Counts],
    sample: &[(usize, Counts)],
) {
    let mut is_held = vec![false; request.terms.len()];
    for counts in counts.iter().chain(sample.iter().map(|(_, counts)| counts)) {
        counts.hits.iter().for_each(|hit| is_held[hit.term as usize] = true);
    }
    let mut suspects = Vec::new();
    for query in request.plans.iter().flat_map(|plan| &plan.queries) {
        let clues = query.topic.clues.iter().filter(|clue| {
            clue.link == Link::Word
                && !clue.is_in_path
                && clue.weight >= LEAST_WEIGHT
                && is_long_word(&clue.source)
        });
        suspects.extend(clues.take(MOST_SUSPECTS).filter(|clue| {
            !std::mem::replace(&mut is_held[clue.term as usize], true)
                && !request.terms.spellings(clue.term).any(lexicon::knows)
        }));
    }
    if suspects.is_empty() {
        return;
    }
    let typed: Vec<_> = suspects.iter().map(|clue| (clue.term, Typed::new(&clue.source))).collect();
    let search = |(): &mut (), batch: Range<usize>| {
        let heads = Heads::of(&entries[batch.clone()]);
        let mut hits = Vec::new();
        for (term, typed) in &typed {
            let found = heads.with_slip_of(typed).into_iter().map(|at| batch.start + at);
            hits.extend(found.filter_map(|at| Some((at, typed.hit(*term, &entries[at])?))));
        }
        hits
    };
    files::for_batches(
        entries.len(),
        ENTRIES_IN_BATCH,
        || (),
        search,
        |found| {
            for (entry, hit) in found {
                let hits = &mut counts[entry].hits;
                hits.insert(hits.partition_point(|other| other.term < hit.term), hit);
            }
        },
    );
}

/// Many names and descriptions in one text, since one long search is quicker than many short ones.
struct Heads {
    text: String,
    /// Where each entry's part ends.
    ends: Vec<usize>,
}

impl Heads {
    fn of(entries: &[Entry]) -> Self {
        let mut text = String::new();
        let add = |entry: &Entry| {
            text.extend([&entry.name, "\n", &entry.description, "\n"]);
            text.len()
        };
        Self { ends: entries.iter().map(add).collect(), text }
    }

    fn with_slip_of(&self, typed: &Typed) -> BTreeSet<usize> {
        let bytes = self.text.as_bytes();
        let is_in_slip = |&at: &usize| {
            // The bounds keep a long run of letters from being read again at each of them.
            let letters = |byte: &&u8| byte.is_ascii_alphanumeric();
            let most = typed.word.len() + MOST_EXTRA_LETTERS + 1;
            let start = at - bytes[..at].iter().rev().take(most).take_while(letters).count();
            let end = at + bytes[at..].iter().take(most).take_while(letters).count();
            typed.is_slip_of(&self.text[start..end])
        };
        let places = typed.pieces().into_iter().flat_map(|piece| memmem::find_iter(bytes, piece));
        places.filter(is_in_slip).map(|at| self.ends.partition_point(|&end| end <= at)).collect()
    }
}

/// A capital inside it would make it an identifier, which is spelt as its author pleases.
fn is_long_word(word: &str) -> bool {
    word.len() >= SHORTEST
        && word.is_ascii()
        && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

struct Typed {
    word: String,
    key: String,
}

impl Typed {
    fn new(written: &str) -> Self {
        let word = written.to_ascii_lowercase();
        Self { key: lexicon::key_of_word(&word), word }
    }

    /// A slip leaves the start or the middle of a word whole, and searching for those is quick.
    fn pieces(&self) -> [&str; 2] {
        let half = self.word.len() / 2;
        [&self.word[1..half], &self.word[half + 1..self.word.len().min(half + 4)]]
    }

    fn hit(&self, term: TermId, entry: &Entry) -> Option<Hit> {
        let mut hit = Hit::none_of(term);
        for (field, text) in
            [(IndexField::Name, &entry.name), (IndexField::Description, &entry.description)]
        {
            for (index, word) in words::split(text).into_iter().enumerate() {
                if self.is_slip_of(word) {
                    hit.times[field as usize] += 1;
                    hit.name_words |= u8::from(field == IndexField::Name && index < NAME_WORDS)
                        << (index % NAME_WORDS);
                }
            }
        }
        (hit != Hit::none_of(term)).then_some(hit)
    }

    /// A first letter is seldom mistyped, and often tells two words apart.
    fn is_slip_of(&self, word: &str) -> bool {
        let is_close = |a: &str, b: &str| {
            a.len().min(b.len()) >= SHORTEST - 1 && strsim::osa_distance(a, b) == 1
        };
        word.len().abs_diff(self.word.len()) <= MOST_EXTRA_LETTERS
            && word.as_bytes()[0].eq_ignore_ascii_case(&self.word.as_bytes()[0])
            && (is_close(&word.to_ascii_lowercase(), &self.word)
                || self.key.len() >= SHORTEST && is_close(&lexicon::key_of_word(word), &self.key))
    }
}
