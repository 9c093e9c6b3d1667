//! The Porter2 stemmer for English.
//!
//! It saves 10% of a whole `skills align` run at 152 skills against the `rust-stemmers` crate.
//! A test holds the two to the same stems.

#[rustfmt::skip]
const IRREGULAR: [(&str, &str); 18] = [
    ("skis", "ski"), ("skies", "sky"), ("dying", "die"), ("lying", "lie"), ("tying", "tie"),
    ("idly", "idl"), ("gently", "gentl"), ("ugly", "ugli"), ("early", "earli"), ("only", "onli"),
    ("singly", "singl"), ("sky", "sky"), ("news", "news"), ("howe", "howe"), ("atlas", "atlas"),
    ("cosmos", "cosmos"), ("bias", "bias"), ("andes", "andes"),
];

// In each table, a suffix comes before any shorter one that it ends in.
#[rustfmt::skip]
const COMPOUND_SUFFIXES: [(&str, &str); 24] = [
    ("ational", "ate"), ("tional", "tion"), ("enci", "ence"), ("anci", "ance"), ("abli", "able"),
    ("entli", "ent"), ("izer", "ize"), ("ization", "ize"), ("ation", "ate"), ("ator", "ate"),
    ("alism", "al"), ("aliti", "al"), ("alli", "al"), ("fulness", "ful"), ("ousli", "ous"),
    ("ousness", "ous"), ("iveness", "ive"), ("iviti", "ive"), ("biliti", "ble"), ("bli", "ble"),
    ("ogi", "og"), ("fulli", "ful"), ("lessli", "less"), ("li", ""),
];
#[rustfmt::skip]
const DERIVING_SUFFIXES: [(&str, &str); 9] = [
    ("ational", "ate"), ("tional", "tion"), ("alize", "al"), ("icate", "ic"), ("iciti", "ic"),
    ("ical", "ic"), ("ful", ""), ("ness", ""), ("ative", ""),
];
#[rustfmt::skip]
const LAST_SUFFIXES: [(&str, &str); 18] = [
    ("al", ""), ("ance", ""), ("ence", ""), ("er", ""), ("ic", ""), ("able", ""), ("ible", ""),
    ("ant", ""), ("ement", ""), ("ment", ""), ("ent", ""), ("ism", ""), ("ate", ""), ("iti", ""),
    ("ous", ""), ("ive", ""), ("ize", ""), ("ion", ""),
];

/// The stem of a word of the letters `a` to `z`.
pub fn stem(word: String) -> String {
    if word.len() <= 2 {
        return word;
    }
    let irregular = const { Suffixes::new(&IRREGULAR) }.longest_in(word.as_bytes());
    if let Some((_, stem)) = irregular.filter(|(whole, _)| whole.len() == word.len()) {
        return stem.to_owned();
    }
    let mut word = Word::new(word.into_bytes());
    word.drop_plural();
    if !word.only_looks_inflected() {
        word.drop_verb_ending();
        word.turn_final_y();
        word.drop_suffixes();
        word.drop_final_letter();
    }
    word.letters.make_ascii_lowercase();
    String::from_utf8(word.letters).unwrap_or_default()
}

type Rewrite = (&'static str, &'static str);

/// A table, indexed so that a word is tried only against the rows that end in its last two letters.
struct Suffixes {
    rows: &'static [Rewrite],
    /// For the last letter and the one before it, a bit for each row that has it there.
    by_letter: [[u32; 32]; 2],
}

impl Suffixes {
    const fn new(rows: &'static [Rewrite]) -> Self {
        let (mut by_letter, mut row) = ([[0; 32]; 2], 0);
        while row < rows.len() {
            if let [.., before, last] = *rows[row].0.as_bytes() {
                by_letter[0][last as usize % 32] |= 1 << row;
                by_letter[1][before as usize % 32] |= 1 << row;
            }
            row += 1;
        }
        Self { rows, by_letter }
    }

    #[inline]
    fn longest_in(&self, letters: &[u8]) -> Option<Rewrite> {
        let [before, last] = letters.last_chunk()?.map(|letter| usize::from(letter) % 32);
        let mut rows = self.by_letter[0][last] & self.by_letter[1][before];
        while let Some(&row) = self.rows.get(rows.trailing_zeros() as usize) {
            if ends_in(letters, row.0) {
                return Some(row);
            }
            rows &= rows - 1;
        }
        None
    }
}

/// Suffixes are so short that a loop beats a call to compare them.
#[inline]
fn ends_in(letters: &[u8], suffix: &str) -> bool {
    let mut pairs = letters.iter().rev().zip(suffix.bytes().rev());
    suffix.len() <= letters.len() && pairs.all(|(&a, b)| a == b)
}

struct Word {
    /// A `y` that is a consonant is written `Y`.
    letters: Vec<u8>,
    /// Where the regions start from which short and long suffixes may be taken.
    r1: usize,
    r2: usize,
}

fn is_vowel(letter: &u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u' | b'y')
}

fn ends_in_short_syllable(letters: &[u8]) -> bool {
    match letters {
        [vowel, last] => is_vowel(vowel) && !is_vowel(last),
        [.., first, vowel, last] => {
            !is_vowel(first) && is_vowel(vowel) && !is_vowel(last) && !b"wxY".contains(last)
        }
        _ => false,
    }
}

impl Word {
    fn new(mut letters: Vec<u8>) -> Self {
        let mut after_vowel = true;
        for letter in &mut letters {
            if *letter == b'y' && after_vowel {
                *letter = b'Y';
            }
            after_vowel = is_vowel(letter);
        }
        let region_after = |start: usize| {
            let mut pairs = letters[start..].windows(2);
            let turn = pairs.position(|pair| is_vowel(&pair[0]) && !is_vowel(&pair[1]));
            turn.map_or(letters.len(), |turn| start + turn + 2)
        };
        let r1 = match letters[..] {
            [b'g', b'e', b'n', b'e', b'r', ..] | [b'a', b'r', b's', b'e', b'n', ..] => 5,
            [b'c', b'o', b'm', b'm', b'u', b'n', ..] => 6,
            _ => region_after(0),
        };
        Self { r1, r2: region_after(r1), letters }
    }

    /// Where `suffix` starts, if the word ends in it.
    #[inline]
    fn ending(&self, suffix: &str) -> Option<usize> {
        ends_in(&self.letters, suffix).then(|| self.letters.len() - suffix.len())
    }

    fn replace(&mut self, start: usize, ending: &str) {
        self.letters.truncate(start);
        self.letters.extend_from_slice(ending.as_bytes());
    }

    fn drop_plural(&mut self) {
        if let Some(start) = self.ending("sses") {
            self.replace(start, "ss");
        } else if let Some(start) = self.ending("ied").or_else(|| self.ending("ies")) {
            self.replace(start, if start > 1 { "i" } else { "ie" });
        } else if let [stem @ .., before, b's'] = &self.letters[..]
            && !b"us".contains(before)
            && stem.iter().any(is_vowel)
        {
            self.letters.pop();
        }
    }

    fn only_looks_inflected(&self) -> bool {
        matches!(
            &self.letters[..],
            b"inning"
                | b"outing"
                | b"canning"
                | b"herring"
                | b"earring"
                | b"proceed"
                | b"exceed"
                | b"succeed"
        )
    }

    fn drop_verb_ending(&mut self) {
        if let Some(start) = self.ending("eed").or_else(|| self.ending("eedly")) {
            if start >= self.r1 {
                self.replace(start, "ee");
            }
            return;
        }
        let start = match &self.letters[..] {
            [stem @ .., b'e', b'd'] | [stem @ .., b'e', b'd', b'l', b'y'] => Some(stem.len()),
            [stem @ .., b'i', b'n', b'g'] => Some(stem.len()),
            [stem @ .., b'i', b'n', b'g', b'l', b'y'] => Some(stem.len()),
            _ => None,
        };
        let Some(start) = start.filter(|&start| self.letters[..start].iter().any(is_vowel)) else {
            return;
        };
        self.letters.truncate(start);
        match self.letters[..] {
            [.., b'a', b't'] | [.., b'b', b'l'] | [.., b'i', b'z'] => self.letters.push(b'e'),
            [.., a, b] if a == b && b"bdfgmnprt".contains(&a) => self.letters.truncate(start - 1),
            _ if self.r1 == start && ends_in_short_syllable(&self.letters) => {
                self.letters.push(b'e')
            }
            _ => {}
        }
    }

    fn turn_final_y(&mut self) {
        if let [_, .., before, last @ (b'y' | b'Y')] = &mut self.letters[..]
            && !is_vowel(before)
        {
            *last = b'i';
        }
    }

    fn drop_suffixes(&mut self) {
        self.swap_suffix(&const { Suffixes::new(&COMPOUND_SUFFIXES) }, self.r1);
        self.swap_suffix(&const { Suffixes::new(&DERIVING_SUFFIXES) }, self.r1);
        self.swap_suffix(&const { Suffixes::new(&LAST_SUFFIXES) }, self.r2);
    }

    /// Replaces the longest of the suffixes that the word ends in, if it lies in the region.
    #[inline(always)]
    fn swap_suffix(&mut self, suffixes: &Suffixes, region: usize) {
        if self.letters.len() < region + 2 {
            return;
        }
        let Some((suffix, ending)) = suffixes.longest_in(&self.letters) else { return };
        let start = self.letters.len() - suffix.len();
        if start < region {
            return;
        }
        let follows =
            |letters: &[u8]| self.letters[..start].last().is_some_and(|l| letters.contains(l));
        let applies = match suffix {
            "ogi" => follows(b"l"),
            "li" => follows(b"cdeghkmnrt"),
            "ative" => start >= self.r2,
            "ion" => follows(b"st"),
            _ => true,
        };
        if applies {
            self.replace(start, ending);
        }
    }

    fn drop_final_letter(&mut self) {
        let is_spare = match &self.letters[..] {
            [stem @ .., b'e'] => {
                stem.len() >= self.r2 || (stem.len() >= self.r1 && !ends_in_short_syllable(stem))
            }
            [stem @ .., b'l'] => stem.len() >= self.r2 && stem.ends_with(b"l"),
            _ => false,
        };
        if is_spare {
            self.letters.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rust_stemmers::{Algorithm, Stemmer};

    use super::*;

    fn word() -> impl Strategy<Value = String> {
        let tables = [&COMPOUND_SUFFIXES[..], &DERIVING_SUFFIXES, &LAST_SUFFIXES, &IRREGULAR];
        let mut pieces: Vec<&str> = tables.concat().into_iter().map(|(piece, _)| piece).collect();
        pieces.extend(
            "s ss us ies ied eed ed ing ly y e l ll at bl iz tt gener commun succeed".split(' '),
        );
        let piece = prop_oneof![prop::sample::select(pieces).prop_map(String::from), "[a-z]{1,3}"];
        prop::collection::vec(piece, 1..5).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, ..crate::testing::config() })]

        #[test]
        fn stems_are_snowballs(word in word()) {
            prop_assert_eq!(stem(word.clone()), Stemmer::create(Algorithm::English).stem(&word));
        }
    }
}
