//! Statements that ask for work without saying so, and the words in which they name it.

use super::action;
use super::phrase::topics;
use super::sentence::Sentence;
use super::symptom::{self, is_symptom};
use super::syntax::finite_verb;
use crate::decompose::lexicon::{Class, Shape, Token, Tokens, VerbKind, inflected, list};
use crate::decompose::reading::{Action, Basis, Symptom};

/// A headline follows a verb in the title of a task, so it keeps only this many content words.
const HEADLINE_WORDS: usize = 6;
/// The same for a report that is the whole task. The rest of it goes into the task's detail.
const REPORT_WORDS: usize = 10;
/// In tokens. Many tasks may quote one statement, so the bound keeps cost linear.
const LONGEST_STATEMENT: usize = 80;

/// A part of a sentence that only says how things are.
#[derive(Debug)]
pub struct Statement {
    /// With the condition before it, as in "after a restart, the list is empty".
    pub tokens: Vec<Token>,
    /// The index of the main clause in `tokens`.
    pub main: usize,
    pub line: usize,
    pub sentence: usize,
    pub is_question: bool,
    /// It starts with a word such as "also", so it is apart from the work before it.
    pub is_further: bool,
    pub symptom: Symptom,
    /// It says more than "it fails" or "I get this error".
    pub is_specific: bool,
}

impl Statement {
    pub fn new(sentence: &Sentence, tokens: &[Token], main: usize) -> Self {
        let tokens = tokens.ahead(0, LONGEST_STATEMENT);
        Self {
            tokens: tokens.to_vec(),
            main: if main < tokens.len() { main } else { 0 },
            line: sentence.line,
            sentence: 0,
            is_question: sentence.is_question,
            is_further: false,
            symptom: symptom::of(tokens),
            is_specific: !names_nothing(tokens),
        }
    }

    pub fn is_symptom(&self) -> bool {
        self.symptom != Symptom::None
    }

    /// Its main clause in a few words.
    pub fn headline(&self, text: &str) -> String {
        let mut clause = self.tokens.onward(self.main);
        if clause.is(0, Class::Preposition) || clause.is(0, Class::Subordinator) {
            clause = clause.rsplit(|token| token.word == ",").next().unwrap_or(clause);
        }
        // "The dialog never opens" is enough of "the dialog never opens once the export ends".
        let ends_symptom = |&at: &usize| {
            (clause.word(at) == "," || clause.is(at, Class::Subordinator))
                && is_symptom(&clause[..at])
                && !names_nothing(&clause[..at])
        };
        let end =
            (3..clause.len().min(4 * HEADLINE_WORDS)).find(ends_symptom).unwrap_or(clause.len());
        shortened(text, &clause[..end], HEADLINE_WORDS)
    }

    pub fn as_report(&self, text: &str) -> Action {
        let is_short =
            self.tokens.iter().filter(|token| token.is_content()).count() <= REPORT_WORDS;
        let words = self.tokens.onward(if is_short { 0 } else { self.main });
        let mut action = Action {
            topics: topics(words),
            line: self.line,
            sentence: self.sentence,
            ..report(&shortened(text, words, REPORT_WORDS))
        };
        if !is_short {
            action.add_detail(&self.tokens.source(text));
        }
        action
    }

    /// "So the key is random?" asks, and "setting up the proxy" names work as a title does.
    pub fn as_question_or_title(&self, text: &str) -> Option<Action> {
        let tokens = self.tokens.as_slice();
        let action = if self.is_question && self.is_specific {
            action::question(text, tokens)
        } else {
            let (verb, _) = inflected(tokens, "ing").filter(|_| !self.is_symptom())?;
            let is_title = tokens.len() > verb.length && finite_verb(tokens, 0).is_none();
            is_title.then(|| action::command(text, tokens, verb))?
        };
        Some(Action { basis: Basis::Guessed, line: self.line, sentence: self.sentence, ..action })
    }
}

/// The task that a report of `symptom` asks for.
pub fn report(symptom: &str) -> Action {
    Action {
        text: format!("Find and fix: {symptom}"),
        verb: "fix".to_owned(),
        target: format!("\"{symptom}\""),
        kind: VerbKind::Fix,
        basis: Basis::Reported,
        line: 1,
        ..Action::default()
    }
}

/// Whether `tokens` hold only words such as "the cause" or "this error", which fit any fault.
pub fn names_nothing(tokens: &[Token]) -> bool {
    topics(tokens).iter().all(|topic| list::ANY_FAULT_STEMS.has(topic))
}

/// "Any ideas?", "does that make sense?".
pub fn is_small_talk(tokens: &[Token]) -> bool {
    topics(tokens).iter().all(|topic| list::SMALL_TALK_STEMS.has(topic))
}

/// `tokens` if they have at most `most` content words. Otherwise they are cut at the last start of
/// a phrase that fits, or failing that after the last word that does.
pub fn shortened(text: &str, tokens: &[Token], most: usize) -> String {
    let mut content = (0..tokens.len()).filter(|&at| tokens[at].is_content());
    let Some(limit) = content.nth(most) else { return tokens.source(text) };
    let starts_phrase = |&at: &usize| {
        let joins = [Class::Subordinator, Class::Conjunction, Class::Preposition];
        tokens[at - 1].is_content()
            && (tokens.has_shape(at, Shape::Mark)
                || joins.iter().any(|&class| tokens.is(at, class)))
    };
    match (limit / 2 + 1..=limit).rev().find(starts_phrase) {
        Some(end) => tokens[..end].source(text),
        None => format!("{}…", tokens[..limit].source(text)),
    }
}
