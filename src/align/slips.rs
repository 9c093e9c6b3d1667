//! One slip of the keyboard in a long word still matches.

use memchr::memmem;

use super::count::{Counts, Field, Hit, NAME_WORDS};
use super::lexicon;
use super::query::Link;
use super::request::Request;
use super::terms::TermId;
use crate::surface::Entry;
use crate::text::words;

/// In a shorter word, one slip too often gives another word.
const SHORTEST: usize = 7;
/// Each costs a search through every description.
const MOST_SUSPECTS: usize = 24;
/// Words of a task's own line weigh more than this.
const LEAST_WEIGHT: f32 = 0.65;

/// Where no entry and no list has a word of a task, counts it for the entries whose name or
/// description has it but for one slip.
pub fn mend(request: &Request, entries: &[Entry], counts: &mut [Counts]) {
    let mut is_held = vec![false; request.terms.len()];
    counts.iter().flat_map(|counts| &counts.hits).for_each(|hit| is_held[hit.term as usize] = true);
    for plan in &request.plans {
        for query in &plan.queries {
            let clues = query.topic.clues.iter().filter(|clue| {
                clue.link == Link::Word
                    && !clue.is_in_path
                    && clue.weight >= LEAST_WEIGHT
                    && is_long_word(&clue.source)
            });
            for clue in clues.take(MOST_SUSPECTS) {
                let is_known = request.terms.spellings(clue.term).any(lexicon::knows);
                if !is_known && !std::mem::replace(&mut is_held[clue.term as usize], true) {
                    let typed = Typed::new(&clue.source);
                    let hits = entries.iter().map(|entry| typed.hit(clue.term, entry));
                    counts.iter_mut().zip(hits).for_each(|(counts, hit)| counts.hits.extend(hit));
                }
            }
        }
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
    /// A slip leaves the start or the middle of a word whole, and searching for those is quick.
    pieces: [memmem::Finder<'static>; 2],
}

impl Typed {
    fn new(written: &str) -> Self {
        let word = written.to_ascii_lowercase();
        let half = word.len() / 2;
        let pieces = [&word[1..half], &word[half + 1..word.len().min(half + 4)]];
        let pieces = pieces.map(|piece| memmem::Finder::new(piece).into_owned());
        Self { key: lexicon::key_of_word(&word), word, pieces }
    }

    fn hit(&self, term: TermId, entry: &Entry) -> Option<Hit> {
        let mut hit = Hit::none_of(term);
        for (field, text) in [(Field::Name, &entry.name), (Field::Description, &entry.description)]
        {
            if self.pieces.iter().all(|piece| piece.find(text.as_bytes()).is_none()) {
                continue;
            }
            for (index, word) in words::split(text).into_iter().enumerate() {
                if self.is_slip_of(word) {
                    hit.times[field as usize] += 1;
                    hit.name_words |= u8::from(field == Field::Name && index < NAME_WORDS)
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
        word.len().abs_diff(self.word.len()) <= 3
            && word.as_bytes()[0].eq_ignore_ascii_case(&self.word.as_bytes()[0])
            && (is_close(&word.to_ascii_lowercase(), &self.word)
                || self.key.len() >= SHORTEST && is_close(&lexicon::key_of_word(word), &self.key))
    }
}
