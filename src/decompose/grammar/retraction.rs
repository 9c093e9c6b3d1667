//! Words with which someone takes back what they have just asked for.

use crate::decompose::lexicon::{List, Shape, Token, Tokens, list};

#[derive(Debug, Clone, Copy)]
pub struct Retraction {
    /// In tokens, with the marks around it.
    pub length: usize,
    /// "Scratch that" drops the work. "Actually, no" may only narrow it.
    pub is_outright: bool,
}

/// The retraction that `tokens` start with.
pub fn at(tokens: &[Token]) -> Option<Retraction> {
    // "Actually" or "wait" may come first.
    let leads = tokens.ahead(0, 4).iter().take_while(|token| {
        token.shape == Shape::Mark || list::WORDS_BEFORE_RETRACTION.has(&token.word)
    });
    let starts = 0..=leads.count();
    let find = |phrases: List, is_outright| {
        let length = starts.clone().find_map(|start| end_of_any(phrases, tokens, start))?;
        Some(Retraction { length, is_outright })
    };
    find(list::RETRACTIONS, true).or_else(|| find(list::CORRECTIONS, false))
}

/// Commas inside a phrase are passed over. A mark or the end must follow it, since "never mind the
/// tests" and "actually no tests fail" take nothing back.
fn end_of_any(phrases: List, tokens: &[Token], start: usize) -> Option<usize> {
    phrases.entries().find_map(|phrase| {
        let mut at = start;
        for word in phrase.split(' ') {
            at += usize::from(at > start && tokens.word(at) == ",");
            at += (tokens.word(at) == word).then_some(1)?;
        }
        let is_set_off = matches!(tokens.word(at), "," | "-" | ":");
        (is_set_off || at == tokens.len()).then_some(at + usize::from(is_set_off))
    })
}
