//! The one tokenizer: split, fold, stem. Tasks and entries pass through the same three steps.
//!
//! A word is a run of letters and digits in any script. `C++`, `C#` and `.NET` keep their marks,
//! and scripts that are written without spaces give overlapping pairs of characters.

mod porter;

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The words of `text`, as written.
pub fn split(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for_each(text, |range| words.push(&text[range]));
    words
}

/// Calls `visit` with the range of each word, in order.
pub fn for_each(text: &str, mut visit: impl FnMut(Range<usize>)) {
    let (bytes, mut end) = (text.as_bytes(), 0);
    while let Some(gap) = bytes[end..].iter().position(is_in_run) {
        let run = run_at(text, end + gap);
        end = run.end;
        if is_plain(&bytes[run.clone()]) { visit(run) } else { split_run(text, run, &mut visit) }
    }
}

/// The run that begins at `start`. A run is a stretch of ASCII letters, digits and characters
/// outside ASCII. It can be found without decoding, and it is nearly always one word.
#[inline]
pub fn run_at(text: &str, start: usize) -> Range<usize> {
    start..start + text.as_bytes()[start..].iter().take_while(|byte| is_in_run(byte)).count()
}

fn is_in_run(byte: &u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric();
            byte += 1;
        }
        table
    };
    TABLE[usize::from(*byte)]
}

/// Whether a run is one word whatever surrounds it. `C` is not, since it may begin `C++`.
#[inline]
pub fn is_plain(run: &[u8]) -> bool {
    let may_be_marked = match *run {
        [letter] => matches!(letter, b'c' | b'C' | b'f' | b'F'),
        [b'n' | b'N', b'e' | b'E', b't' | b'T'] => true,
        _ => false,
    };
    !may_be_marked && run.is_ascii()
}

/// Widens a word to the marks that belong to a technology's name.
fn with_marks(bytes: &[u8], word: Range<usize>) -> Range<usize> {
    let (before, after) = (&bytes[..word.start], &bytes[word.end..]);
    match &bytes[word.clone()] {
        b"c" | b"C" if after.starts_with(b"++") => word.start..word.end + 2,
        b"c" | b"C" | b"f" | b"F" if after.starts_with(b"#") => word.start..word.end + 1,
        b"NET" | b"Net" if before.ends_with(b".") => word.start - 1..word.end,
        // In lower case it is usually the end of a host name.
        b"net" if before == b"." || before.ends_with(b" .") || before.ends_with(b"asp.") => {
            word.start - 1..word.end
        }
        _ => word,
    }
}

/// Calls `visit` with the range of each word in a run.
pub fn split_run(text: &str, run: Range<usize>, visit: &mut impl FnMut(Range<usize>)) {
    if text[run.clone()].is_ascii() {
        visit(with_marks(text.as_bytes(), run));
    } else if !text[run.clone()].chars().all(is_symbol) {
        walk(text, run, visit);
    }
}

/// Splits character by character, since outside ASCII a run can hold punctuation or several words.
fn walk(text: &str, run: Range<usize>, visit: &mut impl FnMut(Range<usize>)) {
    let mut characters =
        text[run.clone()].char_indices().map(|(at, c)| (run.start + at, c)).peekable();
    while let Some((start, first)) = characters.next() {
        let mut end = start + first.len_utf8();
        if is_unspaced(first) {
            let mut previous = start;
            while let Some((at, next)) = characters.next_if(|&(_, c)| is_unspaced(c)) {
                visit(previous..at + next.len_utf8());
                previous = at;
            }
            if previous == start {
                visit(start..end);
            }
        } else if is_letter(first) {
            let goes_on =
                |&(_, c): &(usize, char)| (is_letter(c) || is_combining_mark(c)) && !is_unspaced(c);
            while let Some((at, next)) = characters.next_if(goes_on) {
                end = at + next.len_utf8();
            }
            visit(with_marks(text.as_bytes(), start..end));
        }
    }
}

fn is_letter(character: char) -> bool {
    !is_symbol(character) && character.is_alphanumeric()
}

/// Dashes, arrows, box drawing and emoji are frequent, and slow to look up.
fn is_symbol(character: char) -> bool {
    matches!(character, '\u{2000}'..='\u{20ff}' | '\u{2190}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}')
}

/// The parts of an identifier such as `parseHTTPHeader`. Any other word is one part.
pub fn humps(word: &str) -> Vec<&str> {
    let bytes = word.as_bytes();
    let is_lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
    // The `s` of `APIs` starts no word.
    let ends_capitals = |at: usize| bytes[at - 1].is_ascii_uppercase() && is_lower(at + 2);
    let starts_part = |&at: &usize| {
        bytes[at].is_ascii_uppercase()
            && (is_lower(at - 1)
                || (is_lower(at + 1) && (bytes[at - 1].is_ascii_digit() || ends_capitals(at))))
    };
    let mut start = 0;
    let ends = (1..bytes.len()).filter(starts_part).chain([bytes.len()]);
    ends.map(|end| &word[std::mem::replace(&mut start, end)..end]).collect()
}

/// Han, kana, Hangul, Thai, Lao, Myanmar and Khmer. Hangul is spaced, but joins particles to words.
pub fn is_unspaced(character: char) -> bool {
    matches!(u32::from(character), 0x0E01..=0x0EFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x3041..=0x30FA | 0x30FC..=0x30FF
        | 0x3400..=0x9FFF | 0xAC00..=0xD7AF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x2_0000..=0x3_134F)
}

/// `word` in lower case, without Latin accents and with full-width forms as plain ones.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // Han and Hangul have no case or accents, and come by the thousand.
    if word.chars().all(|c| matches!(c, '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')) {
        return word.to_owned();
    }
    word.nfkd()
        .filter(|c| !('\u{300}'..='\u{36f}').contains(c))
        .nfc()
        .collect::<String>()
        .to_lowercase()
}

/// The Porter2 stem of a folded word.
pub fn stem(folded: impl Into<String>) -> String {
    const LONGEST_WORD: usize = 40;
    let folded = folded.into();
    if folded.len() > LONGEST_WORD || !folded.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return folded;
    }
    porter::stem(folded)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    #[test]
    fn technology_names_keep_their_marks() {
        assert_eq!(
            split("C++, C# and ASP.NET on S3 at example.net"),
            ["C++", "C#", "and", "ASP", ".NET", "on", "S3", "at", "example", "net"]
        );
    }

    #[test]
    fn every_script_gives_words() {
        assert_eq!(split("café—тест 数据库UI 字"), ["café", "тест", "数据", "据库", "UI", "字"]);
        assert_eq!(fold("Cafe\u{301}"), fold("CAFÉ"));
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn runs_give_what_a_walk_over_characters_finds(text in text_with(&["word", "C#", ".NET", "a", "—", " ", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"])) {
            let mut walked = Vec::new();
            walk(&text, 0..text.len(), &mut |range| walked.push(&text[range]));
            prop_assert_eq!(split(&text), walked);
        }
    }
}
