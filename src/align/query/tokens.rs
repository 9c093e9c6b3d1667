//! A task's words, each weighed by where it stands.

use crate::align::lexicon::{self, Role, Topic};
use crate::text::words;

/// Folder and file names are mostly the project's own words.
const IN_PATH: f32 = 0.6;
const IN_IDENTIFIER: f32 = 0.5;
/// In brackets, or after a dash.
const IN_ASIDE: f32 = 0.6;
const FIRST_WORD: f32 = 1.3;
const FADING: f32 = 0.2;

#[derive(Debug, Clone)]
pub struct Token<'a> {
    pub written: &'a str,
    pub key: String,
    pub weight: f32,
    /// It follows a dot and ends a name, as in `main.rs`.
    is_extension: bool,
    /// It is written as a name would be, where an ordinary word would not.
    pub is_proper: bool,
    pub starts_sentence: bool,
}

impl<'a> Token<'a> {
    fn new(written: &'a str, weight: f32) -> Self {
        let key = lexicon::key_of_word(written);
        Self { written, key, weight, is_extension: false, is_proper: false, starts_sentence: false }
    }

    /// The technologies that it stands for as a file's extension.
    pub fn file_types(&self) -> impl Iterator<Item = Topic> {
        let rows =
            if self.is_extension { lexicon::lookup(&self.written.to_lowercase()) } else { &[] };
        rows.iter().filter(|row| row.role == Role::Extension).map(|row| row.topic)
    }
}

/// The words of `text`, then the parts of each identifier as a sequence of their own.
pub fn sequences(text: &str, weight: f32) -> Vec<Vec<Token<'_>>> {
    let mut sequences = vec![Vec::new()];
    let is_title = is_title_case(text);
    let (mut starts_sentence, mut in_aside) = (true, false);
    for (place, chunk) in text.split_whitespace().enumerate() {
        let slashes = chunk.matches('/').count();
        let is_path = slashes > 1 || (slashes == 1 && chunk.contains('.'));
        in_aside |= chunk.starts_with('(') || matches!(chunk, "—" | "–" | "-" | "--");
        let weight = weight
            * if is_path { IN_PATH } else { 1.0 }
            * if in_aside { IN_ASIDE } else { 1.0 }
            * prominence(place);
        words::for_each(chunk, |range| {
            let mut token = Token::new(&chunk[range.clone()], weight);
            token.is_extension = chunk[..range.start].ends_with('.')
                && !chunk[range.end..].starts_with(['/', '(', '_']);
            token.starts_sentence = starts_sentence;
            token.is_proper =
                token.written.starts_with(char::is_uppercase) && !starts_sentence && !is_title;
            sequences.extend(parts_of(&token));
            sequences[0].push(token);
            starts_sentence = false;
        });
        starts_sentence |= chunk.ends_with(['.', '!', '?']);
        in_aside &= !chunk.contains(')');
    }
    sequences
}

/// A task says what it is about first. The 50th word counts for about 0.7 of the first.
fn prominence(place: usize) -> f32 {
    if place == 0 { FIRST_WORD } else { libm::powf(1.0 + place as f32 / 10.0, -FADING) }
}

/// `SessionStore` says "session" and "store", but `GitHub` does not say "hub".
fn parts_of<'a>(token: &Token<'a>) -> Option<Vec<Token<'a>>> {
    let humps = words::humps(token.written);
    let part = |written| Token::new(written, token.weight * IN_IDENTIFIER);
    (humps.len() > 1 && !lexicon::knows(&token.key)).then(|| humps.into_iter().map(part).collect())
}

fn is_title_case(text: &str) -> bool {
    let mut long_words = text.split_whitespace().skip(1).filter(|word| word.len() > 4);
    let first_two = long_words.clone().take(2).count();
    first_two == 2 && long_words.all(|word| !word.starts_with(char::is_lowercase))
}
