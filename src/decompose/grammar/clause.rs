//! A sentence to clauses. A joint such as "and" splits only where what follows can stand alone.

use super::opening::{Mood, Opening};
use super::role::{Role, role};
use super::sentence::Sentence;
use super::syntax::{finite_verb, is_third_person, starts_object};
use crate::decompose::lexicon::{
    Class, Kind, Lean, Shape, Token, Tokens, Verb, inflected, listed, verb_at,
};
use crate::decompose::request::Link;

#[derive(Debug, Clone, Copy)]
pub struct Clause {
    /// Where the joint before it starts.
    pub start: usize,
    pub end: usize,
    pub opening: Opening,
    pub role: Role,
}

impl Clause {
    pub(super) fn at(sentence: &Sentence, start: usize) -> Self {
        let opening = Opening::read(&sentence.tokens, start);
        let role = role(&sentence.tokens, &opening, sentence.is_question);
        Self { start, end: sentence.tokens.len(), opening, role }
    }

    /// A reason starts at its "so" or "because", which an opening would skip.
    fn reason(sentence: &Sentence, start: usize) -> Self {
        let end = start + usize::from(sentence.tokens.word(start) == ",");
        let opening = Opening { mood_start: end, end, ..Opening::default() };
        Self { start, end: sentence.tokens.len(), opening, role: Role::Reason }
    }

    pub(super) fn is_request(&self) -> bool {
        matches!(self.role, Role::Command(_) | Role::Want | Role::Requirement(_))
    }

    /// The first place after the words that gave it its role.
    pub(super) fn head_end(&self) -> usize {
        match self.role {
            Role::Command(verb) => self.opening.end + verb.length,
            Role::Step(verb, at) => at + verb.length,
            Role::Requirement(at) => at + 1,
            Role::Prohibition => self.opening.end,
            _ => self.opening.end + 1,
        }
    }
}

pub fn clauses(sentence: &Sentence) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut scan = Scan::new(sentence, Clause::at(sentence, 0), false);
    let mut at = scan.clause.head_end();
    while at < sentence.tokens.len() {
        if let Some(next) = scan.next_clause(at) {
            clauses.push(Clause { end: at, ..scan.clause });
            let in_series =
                matches!(scan.clause.role, Role::Command(_)) && sentence.tokens.word(at) == ",";
            scan = Scan::new(sentence, next, in_series);
            at = next.head_end().max(at + 1);
        } else {
            scan.pass(at);
            at += 1;
        }
    }
    clauses.push(scan.clause);
    clauses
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
    fn new(sentence: &'a Sentence, clause: Clause, in_series: bool) -> Self {
        let tokens = sentence.tokens.as_slice();
        let head = clause.opening.end;
        let is_describing = match clause.role {
            Role::Command(_) => {
                matches!(tokens.word(head), "let" | "allow" | "have")
                    && !matches!(tokens.word(head + 1), "me" | "a")
            }
            Role::Requirement(_) | Role::Question => true,
            Role::Reason => clause.start > 0,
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

    fn pass(&mut self, at: usize) {
        let tokens = self.tokens;
        let verb_follows = verb_at(tokens.onward(at + 1)).is_some_and(|verb| {
            verb.lean != Lean::Noun || starts_object(tokens, at + 2) || tokens.word(at + 2) == "and"
        });
        let makes_a_thing = match self.clause.role {
            Role::Command(verb) => verb.kind == Kind::Create,
            role => matches!(role, Role::Want),
        };
        let describes = match tokens.word(at) {
            "lets" | "allows" | "enables" | "helps" | "letting" | "allowing" => true,
            "so" => !(at + 2..at + 6).any(|place| is_third_person(tokens, place)),
            // "To see where it hangs" is the reader's purpose, not the new thing's.
            "to" if listed("see avoid reflect match", tokens.word(at + 1)) => false,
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

    /// The clause that starts at `at`, if one does.
    fn next_clause(&self, at: usize) -> Option<Clause> {
        let tokens = self.tokens;
        if self.starts_reason(at) {
            return Some(Clause::reason(self.sentence, at));
        }
        let is_joint = matches!(
            tokens.word(at),
            "," | ":" | "-" | "→" | "+" | "and" | "but" | "then" | "so" | "plus"
        );
        // "A plus sign" joins nothing.
        if tokens.word(at) == "plus" && at > 0 && listed("a the", tokens.word(at - 1)) {
            return None;
        }
        // The first mark or word of a joint has spoken for all of it.
        if at > self.clause.head_end() && matches!(tokens.word(at - 1), "," | "and" | "or") {
            return None;
        }
        let mut next = Clause::at(self.sentence, at);
        if is_joint && let Some(verb) = self.next_gerund(&next) {
            next.role = Role::Command(verb);
        }
        let splits = if is_joint { self.splits_at_joint(&next) } else { self.runs_on(&next) };
        splits.then_some(next)
    }

    /// After "how about fixing it", "and testing it" is asked for too.
    fn next_gerund(&self, next: &Clause) -> Option<Verb> {
        let is_gerund = matches!(self.clause.role, Role::Command(_))
            && self.tokens.word(self.clause.opening.end).ends_with("ing")
            && verb_at(self.tokens.onward(self.clause.opening.end)).is_none();
        let (verb, _) = inflected(self.tokens.onward(next.opening.end), "ing")
            .filter(|_| is_gerund && (!self.is_nested || next.opening.link == Link::Then))?;
        Some(Verb { lean: Lean::Either, ..verb })
    }

    fn starts_reason(&self, at: usize) -> bool {
        let tokens = self.tokens;
        self.clause.is_request()
            && match (tokens.word(at), tokens.word(at + 1)) {
                ("because", _) | ("in", "order") => tokens.word(at + 2) != "of",
                ("since", _) => tokens.is(at + 1, Class::Subject),
                // "So we can see why" is a purpose, though "we can see why" alone would ask.
                (",", "so") => tokens.word(at + 3) == "can" && self.starts_reason(at + 1),
                // "So it posts the form" says what to build; "so we can ship" says why.
                ("so", next) => {
                    let subject = if next == "that" { tokens.word(at + 2) } else { next };
                    let prevents =
                        tokens.ahead(at, 5).says("not") && at > self.clause.head_end() + 3;
                    (prevents || listed("i we you nobody people users everyone no", subject))
                        && (at > self.clause.head_end() + 2
                            || listed("i we", subject)
                                && !tokens.ahead(at.saturating_sub(2), 2).says("make it"))
                        && (tokens.word(at + 2) == "can"
                            || Clause::at(self.sentence, at).opening.mood == Mood::Plain)
                }
                _ => false,
            }
    }

    pub(super) fn has_verb_before(&self, at: usize) -> bool {
        !matches!(self.clause.role, Role::Statement)
            || finite_verb(self.tokens, self.clause.opening.end).is_some_and(|verb| verb < at)
    }
}
