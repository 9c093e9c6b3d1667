//! Clauses that start with no joint before them, as in "it is broken please fix it".

use super::clause::{Clause, Scan};
use super::opening::Mood;
use super::role::ClauseRole;
use super::syntax::{follows_outcome, is_plain_command, is_third_person, starts_object};
use crate::decompose::lexicon::{Class, Lean, Shape, Tokens, Verb, VerbKind, inflected, list};
use crate::decompose::reading::OrderWord;

impl Scan<'_> {
    pub(super) fn runs_on(&self, next: &Clause) -> bool {
        let (tokens, at) = (self.tokens, next.start);
        let first = tokens.word(at);
        match next.role {
            ClauseRole::Step(..) => next.opening.end == at && self.names_a_step(next),
            ClauseRole::Prohibition if first == "without" => {
                self.clause.is_request()
                    && !self.is_nested
                    && inflected(tokens.onward(at + 1), "ing").is_some()
            }
            ClauseRole::Prohibition => first == "do" && self.is_plain_command(),
            ClauseRole::Command(_) if next.opening.mood != Mood::Plain => {
                let is_address = matches!(first, "please" | "let")
                    || first == "go" && tokens.word(at + 1) == "ahead"
                    || matches!(first, "can" | "could") && tokens.word(at + 1) == "you";
                let follows_report =
                    matches!(self.clause.role, ClauseRole::Statement | ClauseRole::Lead)
                        && (!self.is_nested || tokens.word(self.clause.opening.end) == "once")
                        && !tokens.is(at - 1, Class::Subordinator);
                // "I am not sure we need to" and "a helper you can use" ask for nothing.
                let is_inside = tokens[at.saturating_sub(3)..at].says_any(list::DOUBTING_WORDS)
                    || tokens.word(at + 1) == "can"
                        && matches!(self.clause.role, ClauseRole::Statement);
                is_address || follows_report && list::SPEAKERS.has(first) && !is_inside
            }
            ClauseRole::Command(verb) => self.runs_into_command(next, verb),
            ClauseRole::Requirement(end) => self.runs_into_requirement(at, end),
            _ => false,
        }
    }

    /// "When it is hovered the card should lift": the last subject before "should" starts it.
    fn runs_into_requirement(&self, at: usize, end: usize) -> bool {
        let tokens = self.tokens;
        let starts_subject = |index: usize| {
            list::SUBJECT_OPENERS.has(tokens.word(index)) && tokens[index - 1].is_content()
        };
        matches!(self.clause.role, ClauseRole::Lead)
            && at > self.clause.head_end() + 1
            && starts_subject(at)
            && !(at + 1..end.min(tokens.len())).any(starts_subject)
    }

    fn runs_into_command(&self, next: &Clause, verb: Verb) -> bool {
        let (tokens, at) = (self.tokens, next.start);
        let before = &tokens[at - 1];
        // After a plural, the verb may be that noun's own: "users open the menu".
        let ends_phrase = before.is_content() && !before.word.ends_with('s')
            || before.shape == Shape::Name
            || before.is(Class::Report)
            || list::PHRASE_ENDINGS.has(&before.word);
        let is_linked =
            next.opening.link != OrderWord::None && list::RUN_ON_ORDER_WORDS.has(tokens.word(at));
        let starts = tokens.ahead(at, 3).says("let me know") && ends_phrase
            || is_linked
            || ends_phrase && next.opening.end == at && is_plain_command(tokens, at);
        match self.clause.role {
            ClauseRole::Command(_) => {
                starts && self.is_plain_command() && at > self.clause.head_end()
            }
            ClauseRole::Statement => {
                starts
                    && self.has_verb_before(at)
                    && (!self.is_nested || verb.kind == VerbKind::Fix)
            }
            ClauseRole::Lead | ClauseRole::Step(..) => is_linked || self.ends_lead(next, verb),
            _ => false,
        }
    }

    /// "When it loads hide the spinner": a lead must end somewhere, and no comma says where.
    fn ends_lead(&self, next: &Clause, verb: Verb) -> bool {
        let (tokens, at) = (self.tokens, next.start);
        let before = &tokens[at - 1];
        let rest = tokens.ahead(at, 20);
        let comma = rest.iter().position(|token| token.word == ",");
        let ends_later =
            comma.is_some_and(|comma| !list::CONTINUING_WORDS.has(rest.word(comma + 1)));
        let takes_verb = before.word == "to"
            || [Class::Auxiliary, Class::Negation, Class::Determiner, Class::Conjunction]
                .iter()
                .any(|&class| before.is(class) && !before.is_capitalised)
            || before.is(Class::Subject) && before.word != "it";
        let is_past_subject = at > self.clause.head_end() + 1
            || before.shape == Shape::Name
            || tokens.is(self.clause.opening.end, Class::Preposition);
        let has_object = starts_object(tokens, at + verb.length)
            || follows_outcome(tokens, at)
            || verb.lean != Lean::MostlyNoun && before.shape == Shape::Name
            || verb.lean == Lean::MostlyVerb && self.has_own_verb(at);
        next.opening.end == at && !ends_later && !takes_verb && is_past_subject && has_object
    }

    /// Whether the lead has had an "is" or the like before `at`.
    fn has_own_verb(&self, at: usize) -> bool {
        let head = self.clause.head_end();
        (head..at.min(head + 6)).any(|index| is_third_person(self.tokens, index))
    }

    /// Whether the clause so far is a command that no second verb could belong to.
    fn is_plain_command(&self) -> bool {
        matches!(self.clause.role, ClauseRole::Command(_))
            && !self.is_nested
            && !self.is_describing
            && !self.tokens.is(self.clause.opening.end, Class::Governing)
    }
}
