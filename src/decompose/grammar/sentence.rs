//! Text to sentences: wrapped lines are joined, and list items, also inline ones, stand alone.

use std::ops::Range;

use super::retraction;
use crate::decompose::lexicon::{Class, Shape, Token, Tokens, list, tokens};
use crate::text::markdown::{self, LineKind};

/// A line at least this long may have been wrapped by an editor.
const WRAPPED_WIDTH: usize = 60;

#[derive(Debug)]
pub struct Sentence {
    /// Without the marks that end it.
    pub tokens: Vec<Token>,
    pub line: usize,
    pub position: Position,
    pub is_question: bool,
    /// It ends in dots.
    pub trails_off: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Heading,
    /// The first sentence of a line or paragraph.
    Opening,
    /// The first sentence of a list item.
    Item {
        is_done: bool,
    },
    Further,
}

struct Paragraph {
    range: Range<usize>,
    line: usize,
    position: Position,
}

pub fn sentences(text: &str) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for block in blocks(text) {
        split(text, &block, &mut sentences);
    }
    sentences
}

fn blocks(text: &str) -> Vec<Paragraph> {
    let mut blocks: Vec<Paragraph> = Vec::new();
    let mut previous = "";
    for line in markdown::lines(text) {
        let content = line.text.trim_end();
        if line.kind != LineKind::Prose || content.is_empty() {
            previous = "";
            continue;
        }
        let end = line.offset + content.len();
        let (body, position) = match (markdown::heading(content), markdown::list_item(content)) {
            (Some(_), _) => (content.trim_start().trim_start_matches('#'), Position::Heading),
            (_, Some(item)) => (item.text, Position::Item { is_done: item.is_ticked() }),
            _ => (content, Position::Opening),
        };
        match blocks.last_mut() {
            Some(block)
                if position == Position::Opening
                    && continues(previous, content, block.position) =>
            {
                block.range.end = end;
            }
            _ => {
                let start = line.offset + content.rfind(body).unwrap_or(0);
                blocks.push(Paragraph { range: start..end, line: line.number, position });
            }
        }
        previous = if position == Position::Heading { "" } else { content };
    }
    blocks
}

/// Whether `line` goes on with the sentence of the line before.
fn continues(previous: &str, line: &str, position: Position) -> bool {
    if previous.is_empty() {
        return false;
    }
    let last_word = previous.rfind(' ').map_or(0, |space| space + 1);
    let is_unfinished = tokens(previous, last_word..previous.len()).last().is_some_and(|last| {
        last.word == ","
            || list::WORDS_THAT_NEED_MORE.has(last.word.as_str())
            || last.is(Class::Conjunction)
    });
    let start = tokens(line, 0..line.ceil_char_boundary(40));
    let starts_anew = start.first().is_some_and(|first| first.is_capitalised)
        || crate::decompose::lexicon::verb_at(&start).is_some() && start.is(1, Class::Determiner);
    let is_indented = matches!(position, Position::Item { .. }) && line.starts_with([' ', '\t']);
    is_unfinished || is_indented || previous.len() >= WRAPPED_WIDTH && !starts_anew
}

fn split(text: &str, block: &Paragraph, sentences: &mut Vec<Sentence>) {
    let all = tokens(text, block.range.clone());
    let numbering = Numbering::of(text, &all, block.position);
    let (mut line, mut counted) = (block.line, block.range.start);
    let (mut start, mut at, mut position) = (0, 0, block.position);
    while at <= all.len() {
        let marker = numbering.marker_at(at);
        let follows_quote = at > start && follows_quoted_sentence(&all, at);
        if marker.is_none() && at < all.len() && !ends_sentence(text, &all, at) && !follows_quote {
            at += 1;
            continue;
        }
        if let Some(first) = all[start..at].first() {
            line += text[counted..first.start].matches('\n').count();
            counted = first.start;
            let is_question = all.word(at) == "?";
            let trails_off = matches!(all.word(at), "..." | "…");
            let tokens = all[start..at].to_vec();
            sentences.push(Sentence { tokens, line, position, is_question, trails_off });
            position = Position::Further;
        }
        if marker.is_some() {
            position = Position::Item { is_done: false };
        }
        at += marker.unwrap_or(usize::from(!follows_quote));
        start = at;
    }
}

/// A quotation that ends in a full stop also ends the sentence around it, if a capital follows.
fn follows_quoted_sentence(all: &[Token], at: usize) -> bool {
    let inside = all.word(at - 1).strip_suffix(['"', '”']);
    inside.is_some_and(|inside| inside.ends_with(['.', '!', '?']) && inside.contains(' '))
        && all.get(at).is_some_and(|next| next.is_capitalised)
}

fn ends_sentence(text: &str, all: &[Token], at: usize) -> bool {
    let before = at.checked_sub(1).map_or("", |before| all.word(before));
    match all.word(at) {
        "!" | "?" | ";" | "..." | "…" | "。" => true,
        // In "actually, scratch that", nothing has been asked for yet.
        "," | "-" => at > 2 && retraction::interrupts(all.onward(at + 1)),
        "." if before == "etc" => all.get(at + 1).is_none_or(|next| next.is_capitalised),
        "." => !list::ABBREVIATIONS.has(before) && !text[..all[at].start].ends_with(' '),
        _ => false,
    }
}

/// Whether a dot after `text` would end a word such as "approx", and so no sentence.
pub fn ends_in_abbreviation(text: &str) -> bool {
    let last = text.rsplit([' ', '(']).next().unwrap_or(text);
    list::ABBREVIATIONS.has(&last.to_lowercase())
}

/// The indexes and lengths of the markers in "1. this 2. that" or "(a) this (b) that".
struct Numbering(Vec<(usize, usize)>);

impl Numbering {
    fn of(text: &str, all: &[Token], position: Position) -> Self {
        // The line reader has already taken the "1." that opens a line.
        let taken = usize::from(matches!(position, Position::Item { .. }));
        let mut markers = Vec::new();
        for at in 0..all.len() {
            let Some((number, length)) = marker(text, all, at) else { continue };
            if number == markers.len() + taken + 1 {
                markers.push((at, length));
            }
        }
        Self(if markers.len() + taken > 1 { markers } else { Vec::new() })
    }

    fn marker_at(&self, at: usize) -> Option<usize> {
        let index = self.0.binary_search_by_key(&at, |&(start, _)| start).ok()?;
        self.0.get(index).map(|&(_, length)| length)
    }
}

fn marker(text: &str, all: &[Token], at: usize) -> Option<(usize, usize)> {
    let token = all.get(at)?;
    let (label, length) = match (token.shape, all.word(at + 1)) {
        (Shape::Aside, _) => (token.word.trim_matches(['(', ')']), 1),
        (Shape::Number, "." | ")") | (Shape::Word, ")") => (token.word.as_str(), 2),
        _ => return None,
    };
    let number = match label.as_bytes() {
        [letter @ b'a'..=b'h'] => usize::from(letter - b'a') + 1,
        _ => label.parse().ok()?,
    };
    let is_apart = at == 0 || text[..token.start].ends_with(char::is_whitespace);
    (is_apart && at + length < all.len()).then_some((number, length))
}
