//! Text to tokens that keep their offsets, with the punctuation, quotes and names that grammar needs.
//!
//! `text::words` is for matching and drops all of those.

use std::ops::Range;

use super::list::List;
use super::spelling::mended;
use super::words::{self, Class};

/// A quote that runs on for longer is taken for a stray mark.
const LONGEST_QUOTE: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Word,
    Number,
    /// A quote, code, a path or an identifier: never a verb, and never split.
    Name,
    /// A remark in brackets.
    Aside,
    Mark,
}

#[derive(Debug, Clone)]
pub struct Token {
    /// In lower case. A contraction gives a token for each of its words, all with the same offsets.
    pub word: String,
    pub start: usize,
    pub end: usize,
    pub shape: Shape,
    pub is_capitalised: bool,
    classes: u64,
}

impl Token {
    pub fn is(&self, class: Class) -> bool {
        self.classes & class.bit() != 0
    }

    /// `@src/app.ts`, with which a harness attaches a file.
    pub fn is_mention(&self) -> bool {
        self.shape == Shape::Name && self.word.starts_with('@')
    }

    /// Whether it names something, as opposed to holding a sentence together.
    pub fn is_content(&self) -> bool {
        match self.shape {
            Shape::Word => !Class::FUNCTION_WORDS.iter().any(|&class| self.is(class)),
            Shape::Name | Shape::Number => true,
            Shape::Aside | Shape::Mark => false,
        }
    }
}

/// Access to tokens by index. An index past the end gives an empty word, so rules need no bounds checks.
pub trait Tokens {
    fn word(&self, at: usize) -> &str;
    fn is(&self, at: usize, class: Class) -> bool;
    fn has_shape(&self, at: usize, shape: Shape) -> bool;
    /// The tokens from `at` on.
    fn onward(&self, at: usize) -> &[Token];
    /// At most `most` tokens from `at` on. Every look ahead is bounded, which keeps cost linear.
    fn ahead(&self, at: usize, most: usize) -> &[Token];
    /// Whether the words of `phrase` stand together somewhere.
    fn says(&self, phrase: &str) -> bool;
    /// The same for any of `phrases`.
    fn says_any(&self, phrases: List) -> bool;
    /// The length of the longest of `phrases` that starts at `at`.
    fn phrase_at(&self, at: usize, phrases: List) -> Option<usize>;
    /// The part of `text` that the tokens came from, on one line.
    fn source(&self, text: &str) -> String;
}

impl Tokens for [Token] {
    fn word(&self, at: usize) -> &str {
        self.get(at).map_or("", |token| &token.word)
    }

    fn is(&self, at: usize, class: Class) -> bool {
        self.get(at).is_some_and(|token| token.is(class))
    }

    fn has_shape(&self, at: usize, shape: Shape) -> bool {
        self.get(at).is_some_and(|token| token.shape == shape)
    }

    fn onward(&self, at: usize) -> &[Token] {
        self.get(at..).unwrap_or_default()
    }

    fn ahead(&self, at: usize, most: usize) -> &[Token] {
        let rest = self.onward(at);
        &rest[..rest.len().min(most)]
    }

    fn says(&self, phrase: &str) -> bool {
        let first = phrase.split(' ').next().unwrap_or(phrase);
        let mut starts = (0..self.len()).filter(|&at| self[at].word == first);
        starts.any(|at| phrase.split(' ').zip(at..).all(|(word, at)| self.word(at) == word))
    }

    fn says_any(&self, phrases: List) -> bool {
        phrases.entries().any(|phrase| self.says(phrase))
    }

    fn phrase_at(&self, at: usize, phrases: List) -> Option<usize> {
        let first = self.get(at).filter(|first| phrases.0.contains(&first.word))?;
        let candidates = phrases.entries().filter(|phrase| phrase.starts_with(&first.word));
        let is_here =
            |phrase: &&str| phrase.split(' ').zip(at..).all(|(word, at)| self.word(at) == word);
        candidates.filter(is_here).map(|phrase| phrase.split(' ').count()).max()
    }

    fn source(&self, text: &str) -> String {
        match (self.first(), self.last()) {
            (Some(first), Some(last)) => crate::text::one_line(&text[first.start..last.end]),
            _ => String::new(),
        }
    }
}

/// The tokens of `text[range]`, with offsets in `text`.
pub fn tokens(text: &str, range: Range<usize>) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = range.start;
    while let Some(first) = text[start..range.end].chars().next() {
        let rest = &text[start..range.end];
        if first.is_whitespace() || first == '*' {
            start += first.len_utf8();
            continue;
        }
        let (length, shape) =
            enclosed(rest, first).or_else(|| run(rest)).unwrap_or_else(|| mark(rest, first));
        let written = &rest[..length];
        let lower = written.to_lowercase().replace('’', "'");
        let mut push = |word: &str| {
            tokens.push(Token {
                classes: words::classes(word),
                word: word.to_owned(),
                start,
                end: start + length,
                shape,
                is_capitalised: first.is_uppercase(),
            });
        };
        match (shape, lower.as_str()) {
            (Shape::Mark, "—" | "–" | "--") => push("-"),
            (Shape::Mark, "->" | "=>" | "→") => push("→"),
            (Shape::Mark, "&") => push("and"),
            (Shape::Mark, "&&") => ["and", "then"].into_iter().for_each(push),
            (Shape::Word, word) => words::spelled_out(mended(word)).for_each(push),
            (_, word) => push(word),
        }
        start += length;
    }
    tokens
}

fn enclosed(rest: &str, first: char) -> Option<(usize, Shape)> {
    let (closers, shape): (&[char], _) = match first {
        '`' => (&['`'], Shape::Name),
        '"' | '“' => (&['"', '”'], Shape::Name),
        '\'' | '‘' => (&['\'', '’'], Shape::Name),
        '{' => (&['}'], Shape::Name),
        '<' if rest[1..].starts_with(char::is_alphabetic) => (&['>'], Shape::Name),
        '[' => (&[']'], Shape::Aside),
        '(' => (&[')'], Shape::Aside),
        _ => return None,
    };
    let is_apostrophe = |at: usize, mark: char| {
        matches!(mark, '\'' | '’')
            && rest[at + mark.len_utf8()..].starts_with(char::is_alphanumeric)
    };
    let mut inside = rest.char_indices().skip(1).take(LONGEST_QUOTE);
    let (at, closer) = inside.find(|&(at, c)| closers.contains(&c) && !is_apostrophe(at, c))?;
    Some((at + closer.len_utf8(), shape))
}

/// A word, number or name. Marks inside it, as in `Node.js` and `a/b`, belong to it.
fn run(rest: &str) -> Option<(usize, Shape)> {
    let lead = rest.chars().take(3).take_while(|c| "./~@#$_-".contains(*c)).count();
    let is_name_start = |c: char| c.is_alphanumeric() || c == '_';
    if !rest[lead..].starts_with(is_name_start) || rest.starts_with("...") {
        return None;
    }
    let mut end = lead;
    let mut characters = rest.char_indices().skip(lead).peekable();
    while let Some((at, character)) = characters.next() {
        let next = characters.peek().map_or(' ', |&(_, next)| next);
        let belongs = match character {
            '.' | '\'' | '’' | '-' | '?' | '&' | '=' | '@' => is_name_start(next),
            ':' => !next.is_whitespace() && next != '*',
            ',' => next.is_ascii_digit() && rest[..at].ends_with(|c: char| c.is_ascii_digit()),
            '(' => next == ')',
            ')' => rest[..at].ends_with('('),
            '_' | '/' | '\\' | '+' | '#' | '%' => true,
            _ => {
                character.is_alphanumeric()
                    || unicode_normalization::char::is_combining_mark(character)
            }
        };
        if !belongs {
            break;
        }
        end = at + character.len_utf8();
    }
    let written = &rest[..end];
    let is_camel_case = written
        .chars()
        .zip(written.chars().skip(1))
        .any(|(a, b)| a.is_lowercase() && b.is_uppercase());
    let shape = if written.chars().all(|c| c.is_ascii_digit()) {
        Shape::Number
    } else if lead == 0
        && !is_camel_case
        && written.chars().all(|c| c.is_alphabetic() || "'’-".contains(c))
    {
        Shape::Word
    } else {
        Shape::Name
    };
    Some((end, shape))
}

fn mark(rest: &str, first: char) -> (usize, Shape) {
    let long = ["...", "->", "=>", "--", "&&"].into_iter().find(|mark| rest.starts_with(mark));
    (long.map_or(first.len_utf8(), str::len), Shape::Mark)
}
