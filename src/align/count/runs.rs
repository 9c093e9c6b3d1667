//! Finds where the runs of `text::words` start, 64 bytes at a time with SIMD.
//!
//! Against a loop over bytes, it saves 8% of a whole `skills align` run at 152 skills.

use wide::i8x16;

const BLOCK: usize = 64;
pub const WINDOW: usize = 16;

/// Where a run starts.
#[derive(Clone, Copy)]
pub struct Start {
    pub at: usize,
    /// The next four bytes, even if the run is shorter.
    pub head: [u8; 4],
    /// Whether the whole block around the run is ASCII, which is quicker to tell than for the run.
    pub is_surely_ascii: bool,
}

#[inline]
pub fn for_each_start(text: &str, mut visit: impl FnMut(Start)) {
    let mut padded;
    let mut carried = 0;
    for offset in (0..text.len()).step_by(BLOCK) {
        let rest = &text.as_bytes()[offset..];
        let bytes: &[u8; BLOCK + WINDOW] = match rest.first_chunk() {
            Some(bytes) => bytes,
            None => {
                padded = pad(rest);
                &padded
            }
        };
        let windows = bytes.as_chunks().0;
        let [block @ .., next] = windows else { return };
        let letters = block.iter().rev().fold(0, |bits, one| bits << WINDOW | u64::from(mask(one)));
        let all_bits = windows.iter().fold(i8x16::splat(0), |bits, one| bits | lanes(one));
        let is_surely_ascii = (all_bits.to_bitmask() == 0) & (mask(next) != u16::MAX);
        let mut starts = letters & !(letters << 1 | carried);
        carried = letters >> (BLOCK - 1);
        while starts != 0 {
            let at = starts.trailing_zeros() as usize;
            if let Some(&head) = bytes[at..].first_chunk() {
                visit(Start { at: offset + at, head, is_surely_ascii });
            }
            starts &= starts - 1;
        }
    }
}

/// The 16 bytes of `text` from `start`, and how many of them belong to the run that starts there.
#[inline]
pub fn window_at(text: &str, start: usize) -> ([u8; WINDOW], usize) {
    let rest = &text.as_bytes()[start..];
    let window = rest.first_chunk().copied().unwrap_or_else(|| pad(rest));
    (window, (!u32::from(mask(&window))).trailing_zeros() as usize)
}

#[cold]
fn pad<const LENGTH: usize>(bytes: &[u8]) -> [u8; LENGTH] {
    let mut padded = [b' '; LENGTH];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

/// One bit for each byte that belongs in a run.
#[inline]
fn mask(window: &[u8; WINDOW]) -> u16 {
    let within = |bytes: i8x16, first: u8, last: u8| {
        bytes.simd_gt(i8x16::splat(first as i8 - 1)) & bytes.simd_lt(i8x16::splat(last as i8 + 1))
    };
    let bytes = lanes(window);
    let lower = bytes | i8x16::splat(0x20);
    // The mask takes each byte's top bit, which those outside ASCII have already.
    (within(lower, b'a', b'z') | within(bytes, b'0', b'9') | bytes).to_bitmask() as u16
}

#[inline]
fn lanes(window: &[u8; WINDOW]) -> i8x16 {
    i8x16::from_array(window.map(u8::cast_signed))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};
    use crate::text::words;

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn masks_find_the_words_that_a_loop_finds(text in text_with(&["word", "C#", ".NET", "a", "—", " ", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"])) {
            let mut found = Vec::new();
            for_each_start(&text, |start| {
                let run = words::run_at(&text, start.at);
                words::split_run(&text, run, &mut |word| found.push(&text[word]));
            });
            prop_assert_eq!(found, words::split(&text));
        }
    }
}
