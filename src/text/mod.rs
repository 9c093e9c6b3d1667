//! Reading and writing text: bytes to characters, characters to lines, words and front matter.

pub mod conflict;
mod decode;
pub mod escape;
pub mod front_matter;
pub mod json;
pub mod markdown;
pub mod paths;
pub mod words;
pub mod yaml;

use std::hash::Hasher;

pub use decode::{Decoded, clean, decode};

/// `text` with every run of white space as one space.
pub fn one_line(text: &str) -> String {
    let text = text.trim();
    if is_one_line(text) {
        return text.to_owned();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

/// The lines of `text` with their ends. On long lines it is several times faster than `str`'s own.
pub fn lines_with_ends(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |at| at + 1);
        let line;
        (line, text) = text.split_at(end);
        (end > 0).then_some(line)
    })
}

/// Whether the only white space in `text` is single spaces. The folds have no exit, so they vectorise.
fn is_one_line(text: &str) -> bool {
    let bytes = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let has_gap = pairs.fold(false, |found, (&a, &b)| found | ((a == b' ') & (b == b' ')));
    let has_control = bytes.iter().fold(false, |found, &byte| found | (byte < b' '));
    let is_odd_space = |c: char| !c.is_ascii() && c.is_whitespace();
    !has_gap && !has_control && (text.is_ascii() || !text.contains(is_odd_space))
}

/// At most `most` characters of `text`. A cut falls between words where it can, and shows as `…`.
pub fn shorten(text: &str, most: usize) -> String {
    if text.len() <= most || text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    let end = text.char_indices().nth(most.saturating_sub(1)).map_or(0, |(at, _)| at);
    let kept = &text[..end];
    let kept =
        kept.rfind(' ').filter(|&space| space > end / 2).map_or(kept, |space| &kept[..space]);
    format!("{}…", kept.trim_end_matches([' ', ',', ';', ':']))
}

/// `text` as the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    // A name such as `src/a.rs` or `iOS` keeps its case.
    if !first_word.chars().all(|c| c.is_ascii_lowercase() || "-',’".contains(c)) {
        return text.to_owned();
    }
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// `items` in their order, without repeats.
pub fn distinct<'a>(items: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    items.into_iter().filter(|item| seen.insert(*item)).map(str::to_owned).collect()
}

/// "1 task" or "2 tasks".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// An estimate of the tokens that a model spends on `text`: one for four UTF-16 units.
pub fn estimate_tokens(text: &str) -> usize {
    // Counted on bytes, which vectorises: one unit a character, and a second for four-byte ones.
    let units_of = |byte: u8| u8::from(byte & 0xC0 != 0x80) + u8::from(byte >= 0xF0);
    let count = |run: &[u8]| {
        usize::from(run.iter().fold(0u8, |sum, &byte| sum.wrapping_add(units_of(byte))))
    };
    let blocks = text.as_bytes().chunks(384);
    let units: usize = blocks
        .map(|block| if block.is_ascii() { block.len() } else { block.chunks(96).map(count).sum() })
        .sum();
    units.div_ceil(4)
}

/// A digest that is the same in every release, for noticing that stored text changed.
pub fn fingerprint(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    if word.len() > LONGEST_NAME {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = (word.chars().count() / 3).max(1);
    let distance_to = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = (candidate.len().abs_diff(word.len()) <= 2 * allowed)
            .then(|| strsim::osa_distance(&word, &candidate))
            .filter(|&edits| edits <= allowed);
        // A part of a name is a weaker sign than any spelling slip.
        edits.or_else(|| {
            (word.len() >= 3 && candidate.contains(&word)).then(|| allowed + candidate.len())
        })
    };
    let scored =
        candidates.into_iter().filter_map(|candidate| Some((distance_to(candidate)?, candidate)));
    scored.min().map(|(_, candidate)| candidate)
}

/// "did you mean `x`?", where a candidate is near enough.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, candidates).map(|name| format!("did you mean `{name}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_white_space_becomes_one_space() {
        for text in [" é b ", "é  b", "é\tb", "é\u{2003}b", "é\u{85}b\n"] {
            assert_eq!(one_line(text), "é b", "{text:?}");
        }
    }

    #[test]
    fn shortening_cuts_between_words() {
        assert_eq!(shorten("prune the fruit trees", 18), "prune the fruit…");
        assert_eq!(shorten("测试测试", 3), "测试…");
        assert_eq!(shorten("测试测", 3), "测试测");
    }

    #[test]
    fn tokens_count_utf16_units() {
        assert_eq!(estimate_tokens("abcde"), 2);
        assert_eq!(estimate_tokens("é测😀"), 1);
        assert_eq!(estimate_tokens(&"😀".repeat(100)), 50);
    }

    #[test]
    fn a_slip_finds_its_name_and_a_stranger_does_not() {
        let names = ["deploy", "quick-fix", "review"];
        assert_eq!(nearest("dpeloy", names), Some("deploy"));
        assert_eq!(nearest("quick", names), Some("quick-fix"));
        assert_eq!(nearest("glacier", names), None);
    }

    #[test]
    fn fingerprints_are_stable() {
        assert_eq!(fingerprint("a"), "af63dc4c8601ec8c");
    }
}
