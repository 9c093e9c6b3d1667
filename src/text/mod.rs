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
    let gaps = pairs.fold(0, |found, (&a, &b)| found | u8::from((a == b' ') & (b == b' ')));
    let lowest = bytes.iter().copied().fold(u8::MAX, u8::min);
    gaps == 0 && lowest >= b' ' && !holds_beyond_ascii(text, char::is_whitespace)
}

/// Whether `text` holds a character outside ASCII that `is_it`. The rest is passed over in blocks.
fn holds_beyond_ascii(text: &str, is_it: impl Fn(char) -> bool) -> bool {
    const BLOCK: usize = 16;
    let mut blocks = text.as_bytes().chunks(BLOCK).zip((0..).step_by(BLOCK));
    let holds = |(block, start): (&[u8], usize)| {
        let part =
            || &text[text.floor_char_boundary(start)..text.ceil_char_boundary(start + BLOCK)];
        !block.is_ascii() && part().contains(|c: char| !c.is_ascii() && is_it(c))
    };
    !text.is_ascii() && blocks.any(holds)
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

/// The runs of letters and digits in `text`, in lower case and with `gap` between them.
pub fn lower_words(text: &str, gap: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        joined.extend([if joined.is_empty() { "" } else { gap }, word]);
    }
    joined.make_ascii_lowercase();
    if joined.is_ascii() { joined } else { joined.to_lowercase() }
}

/// Whether `word` is one of the words of `list`, which has one space between them.
pub fn listed(list: &str, word: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_there = |at: usize| {
        (at == 0 || list[at - 1] == b' ')
            && matches!(list[at..].strip_prefix(word), Some([] | [b' ', ..]))
    };
    let is_found = |&first: &u8| memchr::memchr_iter(first, list).any(is_there);
    word.first().is_some_and(is_found) && !word.contains(&b' ')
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
    fn only_a_whole_word_is_listed() {
        assert!(["dig", "rake", "sow"].iter().all(|word| listed("dig rake sow", word)));
        assert!(!["", "di", "ake", "dig rake", "sown"].iter().any(|it| listed("dig rake sow", it)));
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
