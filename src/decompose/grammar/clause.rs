//! A clause, and what is known of one while its end is being looked for.

use super::opening::Opening;
use super::role::{ClauseRole, role};
use super::sentence::Sentence;
use super::syntax::{finite_verb, is_third_person, starts_object};
use crate::decompose::lexicon::{
    Class, Lean, Shape, Token, Tokens, VerbKind, inflected, list, verb_at,
};

#[derive(Debug, Clone, Copy)]
pub struct Clause {
    /// Where the joint before it starts.
    pub start: usize,
    pub end: usize,
    pub opening: Opening,
    pub role: ClauseRole,
}

impl Clause {
    pub(super) fn at(sentence: &Sentence, start: usize) -> Self {
        let opening = Opening::read(&sentence.tokens, start);
        let role = role(&sentence.tokens, &opening, sentence.is_question);
        Self { start, end: sentence.tokens.len(), opening, role }
    }

    /// A reason starts at its "so" or "because", which an opening would skip.
    pub(super) fn reason(sentence: &Sentence, start: usize) -> Self {
        let end = start + usize::from(sentence.tokens.word(start) == ",");
        let opening = Opening { mood_start: end, end, ..Opening::default() };
        Self { start, end: sentence.tokens.len(), opening, role: ClauseRole::Reason }
    }

    pub(super) fn is_request(&self) -> bool {
        matches!(self.role, ClauseRole::Command(_) | ClauseRole::Want | ClauseRole::Requirement(_))
    }

    /// The first index after the words that gave it its role.
    pub(super) fn head_end(&self) -> usize {
        match self.role {
            ClauseRole::Command(verb) => self.opening.end + verb.length,
            ClauseRole::Step(verb, at) => at + verb.length,
            ClauseRole::Requirement(at) => at + 1,
            ClauseRole::Prohibition => self.opening.end,
            _ => self.opening.end + 1,
        }
    }
}

/// What is known of the clause that is being read.
pub(super) struct Scan<'a> {
    pub sentence: &'a Sentence,
    pub tokens: &'a [Token],
    pub clause: Clause,
    /// It follows a command and a comma, so a third command is likely.
    pub in_series: bool,
    /// Plain verbs now describe what something or someone else does.
    pub is_describing: bool,
    /// A clause has opened inside it.
    pub is_nested: bool,
    /// It has a comma that did not end it.
    pub has_list: bool,
}

impl<'a> Scan<'a> {
    pub fn new(sentence: &'a Sentence, clause: Clause, in_series: bool) -> Self {
        let tokens = sentence.tokens.as_slice();
        let head = clause.opening.end;
        let is_describing = match clause.role {
            ClauseRole::Command(_) => {
                matches!(tokens.word(head), "let" | "allow" | "have")
                    && !matches!(tokens.word(head + 1), "me" | "a")
            }
            ClauseRole::Requirement(_) | ClauseRole::Question => true,
            ClauseRole::Reason => clause.start > 0,
            _ => false,
        };
        Self {
            sentence,
            tokens,
            clause,
            in_series,
            is_describing,
            is_nested: false,
            has_list: false,
        }
    }

    /// Notes what the word at `at`, which did not end the clause, says about the rest of it.
    pub fn pass(&mut self, at: usize) {
        let tokens = self.tokens;
        let verb_follows = verb_at(tokens.onward(at + 1)).is_some_and(|verb| {
            verb.lean != Lean::MostlyNoun
                || starts_object(tokens, at + 2)
                || tokens.word(at + 2) == "and"
        });
        let makes_a_thing = match self.clause.role {
            ClauseRole::Command(verb) => verb.kind == VerbKind::Create,
            role => matches!(role, ClauseRole::Want),
        };
        let describes = match tokens.word(at) {
            "lets" | "allows" | "enables" | "helps" | "letting" | "allowing" => true,
            "so" => !(at + 2..at + 6).any(|index| is_third_person(tokens, index)),
            // "To see where it hangs" is the reader's purpose, not the new thing's.
            "to" if list::PURPOSE_VERBS.has(tokens.word(at + 1)) => false,
            "can" | "could" | "will" | "should" | "must" => verb_follows,
            "to" => {
                verb_follows
                    && (makes_a_thing || matches!(tokens.word(at - 1), "how" | "able" | "users"))
            }
            "that" | "which" => {
                makes_a_thing && inflected(tokens.onward(at + 1), "s").is_none() && verb_follows
            }
            _ => false,
        };
        self.has_list = tokens.word(at) == "," || self.has_list && !describes;
        self.is_describing |= describes;
        let ends_phrase = tokens.has_shape(at + 1, Shape::Mark) || tokens.word(at + 1) == "and";
        self.is_nested |= tokens.is(at, Class::Subordinator) && !ends_phrase
            || tokens.is(at, Class::Subject) && tokens.word(at) != "it";
    }

    pub(super) fn has_verb_before(&self, at: usize) -> bool {
        !matches!(self.clause.role, ClauseRole::Statement)
            || finite_verb(self.tokens, self.clause.opening.end).is_some_and(|verb| verb < at)
    }
}
