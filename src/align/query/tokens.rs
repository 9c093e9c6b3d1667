//! A task's words, each weighed by where it stands.

use super::passage::is_extension;
use crate::align::lexicon::{self, Role, Topic};
use crate::align::weights::{FADING, FIRST_WORD, IN_ASIDE, IN_IDENTIFIER, IN_PATH, PHRASAL_VERB};
use crate::text::words;

/// Between one of these and a particle, a word is a verb with a meaning of its own: "to slide in".
const BEFORE_VERB: [&str; 7] = ["to", "should", "will", "can", "must", "it", "they"];
const PARTICLES: [&str; 8] = ["in", "out", "up", "down", "off", "over", "back", "away"];

#[derive(Debug, Clone)]
pub struct TaskWord<'a> {
    pub written: &'a str,
    pub key: String,
    pub weight: f32,
    /// It follows a dot and ends a name, as in `main.rs`.
    is_extension: bool,
    /// It is written as a name would be, where an ordinary word would not.
    pub is_proper: bool,
    pub starts_sentence: bool,
    pub is_in_path: bool,
}

impl<'a> TaskWord<'a> {
    fn new(written: &'a str, weight: f32) -> Self {
        let key = lexicon::key_of_word(written);
        Self {
            written,
            key,
            weight,
            is_extension: false,
            is_proper: false,
            starts_sentence: false,
            is_in_path: false,
        }
    }

    /// The technologies that it stands for as a file's extension.
    pub fn file_types(&self) -> impl Iterator<Item = Topic> {
        let extension = self.is_extension.then(|| self.written.to_lowercase());
        extension.map(|extension| lexicon::all(&extension, Role::Extension)).into_iter().flatten()
    }
}

/// The words of `text`, then the parts of each identifier as a sequence of their own.
pub fn sequences(text: &str, weight: f32) -> Vec<Vec<TaskWord<'_>>> {
    let mut sequences = vec![Vec::new()];
    let is_title = is_title_case(text);
    let (mut starts_sentence, mut in_aside) = (true, false);
    let chunks: Vec<&str> = text.split_whitespace().collect();
    for (index, &chunk) in chunks.iter().enumerate() {
        let is_path = is_path(chunk);
        in_aside |= chunk.starts_with('(') || matches!(chunk, "—" | "–" | "-" | "--");
        let weight = weight
            * if is_path { IN_PATH } else { 1.0 }
            * if in_aside { IN_ASIDE } else { 1.0 }
            * if is_phrasal_verb(&chunks, index) { PHRASAL_VERB } else { 1.0 }
            * prominence(index);
        words::for_each(chunk, |range| {
            let mut token = TaskWord::new(&chunk[range.clone()], weight);
            token.is_extension = is_extension(&chunk[..range.start], &chunk[range.end..]);
            token.is_in_path = is_path;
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
fn prominence(index: usize) -> f32 {
    if index == 0 { FIRST_WORD } else { libm::powf(1.0 + index as f32 / 10.0, -FADING) }
}

fn is_path(chunk: &str) -> bool {
    let bare = chunk.trim_matches(|c: char| !c.is_alphanumeric());
    chunk.matches('/').count() > 1 || (bare.contains('.') && crate::text::paths::is_path(bare))
}

/// A second particle must follow, or the clause must end: in "to store in Redis", "in" is none.
fn is_phrasal_verb(chunks: &[&str], index: usize) -> bool {
    let is = |index: usize, list: &[&str]| {
        chunks.get(index).is_some_and(|chunk| list.contains(&chunk.trim_end_matches(['.', ','])))
    };
    let stands_alone = || {
        chunks[index + 1] != "in"
            || index + 2 == chunks.len()
            || is(index + 2, &["and", "from", "when", "on"])
    };
    index > 0 && is(index - 1, &BEFORE_VERB) && is(index + 1, &PARTICLES) && stands_alone()
}

/// `SessionStore` says "session" and "store", but `GitHub` does not say "hub".
fn parts_of<'a>(token: &TaskWord<'a>) -> Option<Vec<TaskWord<'a>>> {
    let humps = words::humps(token.written);
    let part = |written| TaskWord {
        is_in_path: token.is_in_path,
        ..TaskWord::new(written, token.weight * IN_IDENTIFIER)
    };
    (humps.len() > 1 && !lexicon::knows(&token.key)).then(|| humps.into_iter().map(part).collect())
}

fn is_title_case(text: &str) -> bool {
    let mut long_words = text.split_whitespace().skip(1).filter(|word| word.len() > 4);
    let first_two = long_words.clone().take(2).count();
    first_two == 2 && long_words.all(|word| !word.starts_with(char::is_lowercase))
}
