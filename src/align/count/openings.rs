//! Rules out most words by their first letters, which costs far less than stemming them.
//!
//! Of a whole `skills align` run at 152 skills, the first filter saves 9%. The second saves 4%
//! there, and 9% where two thousand bodies are read, as in a report.

use super::runs::Start;
use crate::align::terms::Terms;

const HEADS: usize = 1 << 13;
/// The bits that tell letters apart, in either case.
const LETTER: u8 = 31;
const BLOCK_BITS: u32 = 10;
const LONGEST_OPENING: usize = 7;
const MIX: u64 = 0x9E37_79B9_7F4A_7C15;

/// Two filters over the first letters of the wanted stems. Both have false positives only.
pub struct Openings {
    /// By the hash of three letters, a bit for each fourth one. Every run is tested against this.
    heads: Box<[u32; HEADS]>,
    /// A Bloom filter of longer prefixes, for the words that are about to be stemmed.
    blocks: Vec<u64>,
}

impl Openings {
    pub fn of(terms: &Terms) -> Self {
        let mut openings = Self { heads: Box::new([0; HEADS]), blocks: vec![0; 1 << BLOCK_BITS] };
        for stem in terms.stems().filter(|stem| stem.is_ascii()) {
            let kept = &stem.as_bytes()[..kept_letters(stem).min(LONGEST_OPENING)];
            if let Some((block, marks)) = Self::marks_of(kept).last() {
                openings.blocks[block] |= marks;
            }
            // The dot of `.NET` lies before its run.
            openings.add_heads(kept.strip_prefix(b".").unwrap_or(kept));
        }
        openings
    }

    fn add_heads(&mut self, opening: &[u8]) {
        let choices = |index| opening.get(index).map_or(0..=LETTER, |&letter| letter..=letter);
        let fourth = choices(3).fold(0, |bits, letter| bits | 1 << (letter & LETTER));
        for first in choices(0) {
            for second in choices(1) {
                for third in choices(2) {
                    self.heads[head_index([first, second, third, 0])] |= fourth;
                }
            }
        }
    }

    /// Whether a run that starts here could hold a wanted word.
    #[inline]
    pub fn may_start(&self, start: Start) -> bool {
        let fourths = self.heads[head_index(start.head)];
        (fourths >> (start.head[3] & LETTER) & 1 == 1) | !start.is_surely_ascii
    }

    /// For each prefix of `word`, a block of the Bloom filter and two bits in it.
    fn marks_of(word: &[u8]) -> impl Iterator<Item = (usize, u64)> {
        word.iter().take(LONGEST_OPENING).scan(0u64, |opening, &letter| {
            *opening = *opening << 8 | u64::from(letter | 0x20);
            let hash = opening.wrapping_mul(MIX) >> (64 - BLOCK_BITS - 12);
            Some(((hash >> 12) as usize, 1 << (hash % 64) | 1 << ((hash >> 6) % 64)))
        })
    }

    pub fn may_hold(&self, word: &str) -> bool {
        let blocks = &self.blocks[..1 << BLOCK_BITS];
        let found = |found, (block, marks): (usize, u64)| found | (blocks[block] & marks == marks);
        Self::marks_of(word.as_bytes()).fold(false, found) || !word.is_ascii()
    }
}

#[inline]
fn head_index(head: [u8; 4]) -> usize {
    let letters = u32::from_le_bytes(head) & u32::from_le_bytes([LETTER, LETTER, LETTER, 0]);
    (letters.wrapping_mul((MIX >> 32) as u32) >> (32 - HEADS.ilog2())) as usize
}

/// How many letters of a stem all its words start with. Porter2 only cuts a word short, but for
/// these endings, which it may also write.
fn kept_letters(stem: &str) -> usize {
    let written = match stem.as_bytes() {
        [_] | [_, _] => 0,
        [_, b'i', b'e'] | [.., b'b', b'l', b'e'] => 2,
        [.., b'b', b'l'] | [.., b'e' | b'i' | b'y'] => 1,
        _ => 0,
    };
    stem.len() - written
}
