//! A sentence to clauses. A joint such as "and" splits only where what follows can stand alone.

use super::clause::{Clause, Scan};
use super::opening::Mood;
use super::role::ClauseRole;
use super::sentence::Sentence;
use crate::decompose::lexicon::{Class, Lean, Tokens, Verb, inflected, list, verb_at};
use crate::decompose::reading::OrderWord;

pub fn clauses(sentence: &Sentence) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut scan = Scan::new(sentence, Clause::at(sentence, 0), false);
    let mut at = scan.clause.head_end();
    while at < sentence.tokens.len() {
        if let Some(next) = scan.next_clause(at) {
            clauses.push(Clause { end: at, ..scan.clause });
            let in_series = matches!(scan.clause.role, ClauseRole::Command(_))
                && sentence.tokens.word(at) == ",";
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

impl Scan<'_> {
    /// The clause that starts at `at`, if one does.
    fn next_clause(&self, at: usize) -> Option<Clause> {
        let tokens = self.tokens;
        if self.starts_reason(at) {
            return Some(Clause::reason(self.sentence, at));
        }
        let is_joint = matches!(tokens.word(at), "," | ":" | "-" | "→" | "+")
            || list::JOINING_WORDS.has(tokens.word(at));
        // "A plus sign" joins nothing.
        if tokens.word(at) == "plus" && at > 0 && matches!(tokens.word(at - 1), "a" | "the") {
            return None;
        }
        // The first mark or word of a joint has spoken for all of it.
        if at > self.clause.head_end() && matches!(tokens.word(at - 1), "," | "and" | "or") {
            return None;
        }
        let mut next = Clause::at(self.sentence, at);
        if is_joint && let Some(verb) = self.next_gerund(&next) {
            next.role = ClauseRole::Command(verb);
        }
        let splits = if is_joint { self.splits_at_joint(&next) } else { self.runs_on(&next) };
        splits.then_some(next)
    }

    /// After "how about fixing it", "and testing it" is asked for too.
    fn next_gerund(&self, next: &Clause) -> Option<Verb> {
        let is_gerund = matches!(self.clause.role, ClauseRole::Command(_))
            && self.tokens.word(self.clause.opening.end).ends_with("ing")
            && verb_at(self.tokens.onward(self.clause.opening.end)).is_none();
        let (verb, _) = inflected(self.tokens.onward(next.opening.end), "ing")
            .filter(|_| is_gerund && (!self.is_nested || next.opening.link == OrderWord::Then))?;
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
                    (prevents || list::PURPOSE_SUBJECTS.has(subject))
                        && (at > self.clause.head_end() + 2
                            || matches!(subject, "i" | "we")
                                && !tokens.ahead(at.saturating_sub(2), 2).says("make it"))
                        && (tokens.word(at + 2) == "can"
                            || Clause::at(self.sentence, at).opening.mood == Mood::Plain)
                }
                _ => false,
            }
    }
}
