//! Turns a text into the ids of its words, and remembers recent spellings so that it seldom stems.
//!
//! Against a hash map of spellings, this fixed table saves 11% of a whole `skills align` run at 152
//! skills.

use std::mem::{replace, take};

use super::Openings;
use super::runs::{WINDOW, for_each_start, window_at};
use crate::align::lexicon;
use crate::align::terms::{NO_WORD, Terms, WordId};
use crate::text::words;

const SLOTS: usize = 1 << 14;
/// A slot holds a word's id in its low bits, and more of its spelling's hash in the rest. Two
/// spellings are mistaken for one only if they agree in 53 bits.
const ID_MASK: u64 = (1 << 24) - 1;
/// Not zero, since a page that is read before it is written faults twice.
const EMPTY: u64 = u64::MAX;

/// The bytes of text that the buffers start with room for. Zeroed room costs nothing until it is
/// used, where growing a buffer writes to all of it.
const ROOM: usize = 1 << 16;

/// For each length of run, a mask that keeps its bytes of a window and clears their case bit.
static MASKS: [u128; WINDOW + 1] = {
    let mut masks = [0; WINDOW + 1];
    let mut length = 1;
    while length <= WINDOW {
        masks[length] = u128::from_le_bytes([!0x20; WINDOW]) >> (8 * (WINDOW - length));
        length += 1;
    }
    masks
};

/// Remembers the word of each recent spelling.
pub struct Memo<'a> {
    terms: &'a Terms,
    openings: &'a Openings,
    slots: Box<[u64; SLOTS]>,
    /// The start and the number of each run that may be wanted.
    runs: Vec<[u32; 2]>,
    ids: Vec<WordId>,
}

impl<'a> Memo<'a> {
    pub fn new(terms: &'a Terms, openings: &'a Openings) -> Self {
        let (runs, ids) = (vec![[0; 2]; ROOM / 2], vec![NO_WORD; ROOM]);
        Self { terms, openings, slots: Box::new([EMPTY; SLOTS]), runs, ids }
    }

    /// The ids of the words of `text`, where one `NO_WORD` may stand for several, and the number
    /// of words.
    #[inline(never)]
    pub fn read(&mut self, text: &str) -> (&[WordId], usize) {
        let (mut runs, mut buffer) = (take(&mut self.runs), take(&mut self.ids));
        let (sifted, mut total) = sift(text, self.openings, &mut runs);
        buffer.resize(buffer.len().max(text.len()), NO_WORD);
        let (ids, mut count, mut next) = (&mut buffer[..], 0, 0);
        for &[start, number] in sifted {
            ids[count] = NO_WORD;
            count += usize::from(replace(&mut next, number + 1) != number);
            let (slot, tag) = hash(window_at(text, start as usize));
            let word = self.slots[slot] ^ tag;
            if word <= ID_MASK {
                ids[count] = word as WordId;
                count += 1;
            } else {
                let learned = self.learn(text, start as usize, &mut ids[count..]);
                (count, total) = (count + learned, total + learned - 1);
            }
        }
        (self.runs, self.ids) = (runs, buffer);
        (&self.ids[..count], total)
    }

    /// Writes the words of a run to `ids` and returns how many. It remembers the answer if it can.
    #[cold]
    #[inline(never)]
    fn learn(&mut self, text: &str, start: usize, ids: &mut [WordId]) -> usize {
        let run @ (window, length) = window_at(text, start);
        if length == WINDOW || !words::is_plain(&window[..length]) {
            let mut count = 0;
            words::split_run(text, words::run_at(text, start), &mut |word| {
                ids[count] = self.word(&text[word]);
                count += 1;
            });
            return count;
        }
        // The old entry moves to the neighbouring slot, so two words that collide both stay cached.
        let (slot, tag) = hash(run);
        self.slots.swap(slot, slot ^ 1);
        if self.slots[slot] ^ tag > ID_MASK {
            self.slots[slot] = tag | u64::from(self.word(&text[start..start + length]));
        }
        ids[0] = (self.slots[slot] ^ tag) as WordId;
        1
    }

    fn word(&self, written: &str) -> WordId {
        if !self.openings.may_hold(written) {
            return NO_WORD;
        }
        self.terms.word(&lexicon::key_of_word(written))
    }
}

/// The start and number of each run that may be wanted, and the number of all runs.
#[inline(never)]
fn sift<'b>(
    text: &str,
    openings: &Openings,
    buffer: &'b mut Vec<[u32; 2]>,
) -> (&'b [[u32; 2]], usize) {
    buffer.resize(buffer.len().max(text.len().div_ceil(2)), [0; 2]);
    let (runs, mut kept, mut total) = (&mut buffer[..], 0, 0);
    // Whether a run is kept cannot be predicted, so nothing branches on it.
    for_each_start(text, |start| {
        runs[kept] = [start.at as u32, total];
        kept += usize::from(openings.may_start(start));
        total += 1;
    });
    (&runs[..kept], total as usize)
}

/// The slot and the tag of a run.
#[inline]
fn hash((window, length): ([u8; WINDOW], usize)) -> (usize, u64) {
    // Each has a bit that the masks clear, so that no spelling makes a factor zero.
    const SEEDS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F];
    let spelling = u128::from_le_bytes(window) & MASKS[length];
    let (low, high) = (spelling as u64 ^ SEEDS[0], (spelling >> 64) as u64 ^ SEEDS[1]);
    let product = u128::from(low) * u128::from(high);
    let hash = product as u64 ^ (product >> 64) as u64;
    (hash as usize % SLOTS, hash & !ID_MASK)
}
