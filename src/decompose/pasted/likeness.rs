//! How much one line looks like a program's output or code, and not like a person's sentence.

use crate::decompose::lexicon::{Cue, Lean, cue_at, is_function_word, list, tokens, verb_at};
use crate::text::markdown;

// The weights of the signs. Positive ones speak for output.
const IS_LOG_ENTRY: i32 = 12;
const OPENS_LIKE_OUTPUT: i32 = 8;
const ENDS_LIKE_CODE: i32 = 4;
const HAS_COLUMNS: i32 = 4;
const IS_SETTING: i32 = 3;
const OPENS_LIKE_CODE: i32 = 3;
const HAS_NO_PLAIN_WORD: i32 = 2;
const IS_INDENTED: i32 = 1;
const IS_LIST_ITEM: i32 = -3;
const OPENS_LIKE_REQUEST: i32 = -4;
const IS_PERSONAL: i32 = -5;
const IS_CHECKBOX: i32 = -100;
/// Each word with symbols adds one and each function word takes one away, up to this many.
const MOST_WORDS_COUNTED: usize = 4;
/// The start of a line is enough to judge it by.
const SAMPLE_BYTES: usize = 300;
const OPENING_BYTES: usize = 32;

/// Above zero for output, and below for a sentence.
pub fn score(line: &str) -> i32 {
    // Most lines of a long log end here, which saves reading their words.
    let start = line.split_whitespace().take(4);
    if start.clone().any(has_time) && start.clone().any(is_level) {
        return IS_LOG_ENTRY;
    }
    // Programs mark their lines with `[*]` or `[!]`, which a plan would put after a bullet.
    let item =
        markdown::list_item(line).filter(|_| !line.starts_with("[*]") && !line.starts_with("[!]"));
    if item.is_some_and(|item| item.checkbox.is_some()) {
        return IS_CHECKBOX;
    }
    let whole = item.map_or(line.trim(), |item| item.text);
    let text = &whole[..whole.floor_char_boundary(SAMPLE_BYTES)];
    // People put code between backticks, so it is no sign of a paste there.
    let words: Vec<&str> = text.split('`').step_by(2).flat_map(str::split_whitespace).collect();
    let symbols = words.iter().filter(|word| has_symbols(word)).count();
    let function_words = words.iter().filter(|word| is_function_word(bare(word))).count();
    let is_output = opens_like_output(text);
    let is_code = list::CODE_OPENINGS.entries().any(|opening| text.starts_with(opening));
    let is_personal = words.iter().any(|word| list::PERSONAL_WORDS.has(bare(word)))
        || whole.ends_with('?') && !is_output;
    let is_indented = item.is_none() && line.starts_with([' ', '\t']);
    // Two spaces may follow a full stop, or be a slip.
    let has_columns = text.contains("   ")
        || text.contains('\t')
        || is_indented && text.contains("  ") && !text.contains(".  ");
    // "port: 8080", as in YAML.
    let is_key =
        |key: &&str| key.ends_with(':') && (is_indented || key.starts_with(char::is_lowercase));
    let most_words = if is_indented || item.is_some() { 3 } else { 2 };
    let is_setting = words.len() <= most_words && words.first().is_some_and(is_key);
    let signs = [
        (HAS_COLUMNS, has_columns && item.is_none()),
        (IS_SETTING, is_setting),
        (OPENS_LIKE_OUTPUT, is_output),
        (ENDS_LIKE_CODE, symbols > 0 && ends_like_code(whole)),
        (OPENS_LIKE_CODE, is_code),
        (HAS_NO_PLAIN_WORD, symbols > 0 && symbols == words.len()),
        (IS_INDENTED, symbols > 0 && is_indented),
        (IS_LIST_ITEM, item.is_some()),
        (
            OPENS_LIKE_REQUEST,
            !(is_code || is_setting || has_columns && is_indented)
                && opens_like_request(text, is_output),
        ),
        (IS_PERSONAL, is_personal),
    ];
    let capped = |count: usize| count.min(MOST_WORDS_COUNTED) as i32;
    let weights: i32 = signs.iter().filter(|sign| sign.1).map(|sign| sign.0).sum();
    weights + capped(symbols) - capped(function_words)
}

/// Whether `text` starts as a line of a log, a trace, a compiler, a shell or a folder tree does.
pub fn opens_like_output(text: &str) -> bool {
    let is_drawn = |c: char| matches!(c, '\u{2500}'..='\u{259f}') || "✓✔✗✘✖×⎿⏺❯➜".contains(c);
    let words = text.split_whitespace().take(4);
    let is_frame = text.starts_with("at ") && words.clone().skip(1).any(has_line_number);
    // In a sentence, such as "the job logs ERROR twice", a function word comes first.
    let mut start = words.take_while(|word| !is_function_word(word));
    text.starts_with(is_drawn)
        || is_frame
        || start
            .any(|word| has_time(word) || is_level(word) || is_exception(word) || is_place(word))
        || text.split(' ').next().is_some_and(is_shell_prompt)
        || list::OUTPUT_OPENINGS.entries().any(|opening| text.starts_with(opening))
}

/// Whether `line` is worded as the advice that a program prints, such as "Use --force to go on."
pub fn is_advice(line: &str) -> bool {
    let line = &line[..line.floor_char_boundary(SAMPLE_BYTES)];
    list::ADVICE_PHRASES.entries().any(|phrase| line.contains(phrase))
        && !line.split_whitespace().any(|word| list::PERSONAL_WORDS.has(bare(word)))
}

fn opens_like_request(text: &str, is_output: bool) -> bool {
    let mut words = text.split_whitespace();
    // A review comment starts with the place that it is about.
    let about = words.next().filter(|word| word.starts_with('@') || is_place(word));
    if is_output && about.is_none() {
        return false;
    }
    let rest = &text[about.map_or(0, str::len)..];
    let start = tokens(rest, 0..rest.ceil_char_boundary(OPENING_BYTES));
    let is_called = start.get(1).is_some_and(|next| next.start == start[0].end && next.word != ",");
    !is_called && verb_at(&start).is_some_and(|verb| verb.lean != Lean::MostlyNoun)
        || cue_at(&start).is_some_and(|(cue, _)| cue != Cue::Stop)
}

pub fn ends_like_code(text: &str) -> bool {
    text.ends_with(['{', '}', ';', '[', '(']) || text.ends_with("):") || text.ends_with("),")
}

/// `word` without the punctuation that a sentence puts around it.
pub fn bare(word: &str) -> &str {
    let word = word.trim_start_matches(['(', '"', '\'', '*', '“']);
    word.trim_end_matches(['.', ',', ':', ';', '!', '?', ')', '"', '\'', '*', '”'])
}

fn has_symbols(word: &str) -> bool {
    let inside = bare(word);
    let is_symbol = |c: char| "=(){}[]<>\\|_/.,:^~$".contains(c);
    let is_cited = inside.starts_with('@') || inside.starts_with("http");
    let is_number = inside.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    !is_cited && !is_number && inside.contains(is_symbol)
        || word.starts_with('"') && word.ends_with("\":")
}

/// "10:42:07", also inside a longer stamp.
pub fn has_time(word: &str) -> bool {
    let is_time = |part: &[u8]| {
        part.iter().zip(b"0:00:00").all(|(byte, &shape)| match shape {
            b':' => *byte == b':',
            _ => byte.is_ascii_digit(),
        })
    };
    word.as_bytes().windows(7).any(is_time)
}

/// "ERROR", "[warn]", "INFO:root:".
fn is_level(word: &str) -> bool {
    let name = word.trim_start_matches('[').split([']', ':']).next().unwrap_or(word);
    let is_shouted = name.bytes().all(|byte| byte.is_ascii_uppercase());
    (is_shouted || word.starts_with('[')) && list::LOG_LEVELS.has(&name.to_ascii_lowercase())
}

/// "KeyError:", "java.io.IOException:".
pub fn is_exception(word: &str) -> bool {
    word.ends_with("Error:") || word.ends_with("Exception:")
}

/// "main.c:3:", "app.ts(3,14):" and "lib.rs:3:14", as compilers write a place in a file.
pub fn is_place(word: &str) -> bool {
    has_line_number(word) && (word.ends_with(':') || word.matches(':').count() > 1)
}

fn has_line_number(word: &str) -> bool {
    let follows_file = |(at, _): (usize, &str)| {
        word[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && word[..at].contains(['.', '/'])
    };
    !word.starts_with("http") && word.match_indices([':', '(']).any(follows_file)
}

/// "$" or "ana@box:~/app$".
fn is_shell_prompt(word: &str) -> bool {
    matches!(word, "$" | "%") || word.contains('@') && word.ends_with(['$', '#', '%'])
}
