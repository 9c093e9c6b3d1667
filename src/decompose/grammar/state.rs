//! What has been read of a request so far.

use std::ops::Range;

use super::clause::Clause;
use super::idiom::holds_off;
use super::opening::Mood;
use super::report::Statement;
use super::retraction::Strength;
use super::role::ClauseRole;
use super::sentence::{Position, Sentence};
use crate::decompose::lexicon::{Class, Token, Tokens};
use crate::decompose::reading::{Action, Basis, Understanding};
use crate::text::capitalised;

#[derive(Default)]
pub struct ClauseReader<'a> {
    pub text: &'a str,
    pub found: Vec<FoundAction>,
    pub request: Understanding,
    pub items: Items,
    /// What the last statement was about.
    pub subject: Option<String>,
    pub statements: Vec<Statement>,
    /// The label of the open list of things that are ruled out, such as "Out of scope".
    pub exclusion: String,
    /// The number of the sentence that was that label.
    pub exclusion_sentence: usize,
    /// What was pasted shows a failure.
    pub has_failure: bool,
    /// Somebody said that nothing is to be changed yet.
    pub holds_off: bool,
    pub corrections: Vec<Correction>,
    /// How many sentences were read.
    pub sentence: usize,
}

/// A change of mind.
pub struct Correction {
    /// The index of the action that it is about.
    pub action: usize,
    /// The sentence that holds it, as typed.
    pub words: String,
    /// The number of the sentence that could say what to do instead.
    pub sequel: usize,
    pub strength: Strength,
    /// The indexes of the constraints that its sentence states.
    pub constraints: Range<usize>,
}

/// What the list items below a heading or a colon are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Items {
    #[default]
    Work,
    /// Parts of the action that introduced them.
    Parts,
    Background,
    Constraints,
    /// Work that is not to be done.
    Excluded,
}

impl ClauseReader<'_> {
    pub fn push(&mut self, sentence: &Sentence, mut found: FoundAction) {
        found.action.line = sentence.line;
        found.action.sentence = self.sentence;
        found.action.is_done = sentence.position == Position::Item { is_done: true };
        found.action.is_item = matches!(sentence.position, Position::Item { .. });
        found.subject = self.subject.take();
        found.statements_before = self.statements.len();
        self.found.push(found);
    }

    /// Whether the next action would take the place of one that was just corrected.
    pub fn follows_correction(&self) -> bool {
        let is_open = |last: &Correction| {
            let later = &self.found[last.action + 1..];
            last.strength != Strength::Hesitates
                && last.sequel == self.sentence
                && later.iter().all(|it| it.action.basis == Basis::Implied)
        };
        self.corrections.last().is_some_and(is_open)
    }

    pub fn extend(&mut self, tokens: &[Token]) {
        if let Some(last) = self.found.last_mut() {
            let gap = if tokens.word(0) == "," { "" } else { " " };
            last.action.text.push_str(gap);
            last.action.text.push_str(&tokens.source(self.text));
        }
    }

    pub fn describe(&mut self, tokens: &[Token]) {
        let detail = tokens.source(self.text);
        match self.found.iter_mut().rev().find(|found| found.action.basis != Basis::Implied) {
            Some(last) => last.action.add_detail(&detail),
            None => self.note(tokens),
        }
    }

    pub fn note(&mut self, tokens: &[Token]) {
        let is_courtesy = matches!(tokens.word(0), "for" | "thank" | "in") && tokens.len() < 6;
        if tokens.len() > 2 && !is_courtesy {
            self.request.background.push(capitalised(&tokens.source(self.text)));
        }
    }

    pub fn forbid(&mut self, tokens: &[Token]) {
        self.holds_off |= holds_off(tokens);
        self.request.constraints.push(capitalised(&tokens.source(self.text)));
    }
}

/// An action, with what its clause looked like.
#[derive(Debug, Default)]
pub struct FoundAction {
    pub action: Action,
    pub is_wish: bool,
    pub asks_for_help: bool,
    /// It starts with "please" or "can you".
    pub is_asked: bool,
    /// It says how something should be.
    pub is_requirement: bool,
    /// Its verb names no work of its own.
    pub is_light: bool,
    /// A colon follows it.
    pub introduces: bool,
    /// What the last statement before it was about.
    pub subject: Option<String>,
    pub statements_before: usize,
    pub is_taken_back: bool,
}

impl FoundAction {
    pub fn plain(action: Action) -> Self {
        Self { action, ..Self::default() }
    }

    pub fn of(action: Action, tokens: &[Token], clause: &Clause) -> Self {
        let opening = &clause.opening;
        Self {
            action,
            is_wish: matches!(opening.mood, Mood::Wish | Mood::Want),
            is_asked: opening.mood == Mood::Ask,
            is_requirement: matches!(clause.role, ClauseRole::Requirement(_)),
            asks_for_help: opening.asks_for_help,
            is_light: tokens.is(opening.end, Class::Light),
            introduces: tokens.word(clause.end) == ":" || tokens.word(clause.end - 1) == ":",
            ..Self::default()
        }
    }
}
