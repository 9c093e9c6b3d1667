//! Whether a verb after "and" or a comma starts a command of its own.

use super::clause::{Clause, Scan};
use super::opening::Mood;
use super::role::ClauseRole;
use super::syntax::{finite_verb, is_third_person, starts_object};
use crate::decompose::lexicon::{Class, Lean, Shape, Token, Tokens, Verb, VerbKind, list, verb_at};
use crate::decompose::reading::OrderWord;

impl Scan<'_> {
    pub(super) fn splits_before_command(&self, next: &Clause, verb: Verb, has_pause: bool) -> bool {
        let tokens = self.tokens;
        let (at, after) = (next.opening.end, next.opening.end + verb.length);
        let joint = &tokens[next.start..at];
        if next.opening.mood != Mood::Plain {
            // "It must load fast and should be cached" has no new subject.
            return !(self.is_describing
                && list::OBLIGATIONS.has(tokens.word(next.opening.mood_start)));
        }
        let is_linked = next.opening.link != OrderWord::None || next.opening.is_hedged;
        let has_order_word =
            is_linked && tokens.word(next.start) != "→" && verb_at(tokens.onward(at)).is_some();
        if !has_order_word && !self.reads_as_verb(at, verb)
            || joint.says("or")
            || self.is_title(next, after)
            || self.completes_between(next, after)
            || self.pairs_operations(next, after)
        {
            return false;
        }
        let is_bare_pause = has_pause && !joint.says("and");
        match self.clause.role {
            ClauseRole::Statement => {
                let is_turn =
                    joint.says("so") || joint.says("now") || next.opening.link == OrderWord::Also;
                !self.is_narrative() && (is_bare_pause || is_turn || self.is_unclaimed(next, verb))
            }
            ClauseRole::Prohibition => {
                // "Do not rename it, move it or delete it" forbids all three.
                let is_contrast = has_pause && !self.has_list && !tokens.ahead(after, 6).says("or");
                let has_negation = self.clause.opening.mood == Mood::Forbid;
                let is_turn = joint.says("but") || joint.says("just") || is_linked;
                is_turn || is_contrast || !has_negation && self.starts_with_verb()
            }
            ClauseRole::Lead => is_bare_pause || is_linked,
            _ => {
                !self.is_describing
                    || next.opening.link == OrderWord::Also
                    || is_linked && has_pause
                    || self.ends_description(next, verb, has_pause)
            }
        }
    }

    fn starts_with_verb(&self) -> bool {
        verb_at(self.tokens.onward(self.clause.opening.end)).is_some()
    }

    /// Whether a statement has no subject that the verb of `next` could belong to.
    fn is_unclaimed(&self, next: &Clause, verb: Verb) -> bool {
        let (tokens, head) = (self.tokens, self.clause.opening.end);
        let has_object = starts_object(tokens, next.opening.end + verb.length);
        match finite_verb(tokens, head).filter(|&own| own < next.start) {
            Some(own) => {
                let has_infinitive = tokens.ahead(own, (next.start - own).min(20)).says("to");
                is_third_person(tokens, own) && has_object && !has_infinitive && !self.is_describing
            }
            // "The build and deploy jobs".
            None => {
                verb.lean == Lean::MostlyVerb && (has_object || !tokens.is(head, Class::Determiner))
            }
        }
    }

    /// Whether, after "a script to fetch the rates", the next verb is for the reader again.
    fn ends_description(&self, next: &Clause, verb: Verb, has_pause: bool) -> bool {
        let (tokens, at) = (self.tokens, next.opening.end);
        let after = at + verb.length;
        let is_proof = |token: &Token| token.is(Class::Testing) || token.is(Class::Documentation);
        let finishes_work =
            matches!(verb.kind, VerbKind::Ship | VerbKind::Document | VerbKind::Explain)
                || verb.kind == VerbKind::Test && tokens.word(at) != "validate"
                || tokens.ahead(after, 4).iter().any(is_proof);
        if self.has_list {
            return finishes_work && starts_object(tokens, after);
        }
        let opens_no_list =
            tokens.is(after, Class::Determiner) && !tokens.ahead(after, 12).says("and");
        finishes_work
            || has_pause && (at > next.start + 1 || opens_no_list || tokens.word(next.start) == "-")
    }

    /// "Between one repository and separate ones".
    fn completes_between(&self, next: &Clause, after: usize) -> bool {
        let mut before = self.tokens[..next.start].iter().rev().take(5);
        let opener = before.find(|token| list::BETWEEN_MARKERS.has(&token.word));
        self.tokens.word(next.start) == "and"
            && opener.is_some_and(|token| token.word == "between")
            && !self.tokens.word(next.start - 1).ends_with('s')
            && !starts_object(self.tokens, after)
    }

    /// "The Search and Replace panel".
    fn is_title(&self, next: &Clause, after: usize) -> bool {
        let is_capitalised = |at: usize| at > 0 && self.tokens[at].is_capitalised;
        self.tokens.word(next.start) == "and"
            && is_capitalised(next.start - 1)
            && is_capitalised(next.opening.end)
            && !starts_object(self.tokens, after)
    }

    /// "I open the app, click Save and wait" goes on with its subject.
    fn is_narrative(&self) -> bool {
        let (tokens, head) = (self.tokens, self.clause.opening.end);
        list::NARRATORS.has(tokens.word(head))
            && verb_at(tokens.onward(head + 1)).is_some()
            && !list::STATE_VERBS.has(tokens.word(head + 1))
    }

    /// "Read and write permissions", "create, update and delete endpoints".
    fn pairs_operations(&self, next: &Clause, after: usize) -> bool {
        let (tokens, before, at) = (self.tokens, next.start - 1, next.opening.end);
        let is_pair = tokens.is(before, Class::Operation) && tokens.is(at, Class::Operation);
        let closes_clause = at > next.start + 1 && !self.has_list;
        // "Sort the list and add paging" has a noun on the left.
        let ends_object = list::OPERATION_NOUNS.has(tokens.word(before))
            && list::EDITING_VERBS.has(tokens.word(at));
        is_pair
            && tokens.word(next.start) != ":"
            && !closes_clause
            && !ends_object
            && before >= self.clause.head_end()
            && next.opening.link == OrderWord::None
            && !starts_object(tokens, after)
            && !tokens.has_shape(after, Shape::Name)
    }

    /// Whether the word at `at` is a verb here, and not one more noun of a list.
    fn reads_as_verb(&self, at: usize, verb: Verb) -> bool {
        let (tokens, after) = (self.tokens, at + verb.length);
        if starts_object(tokens, after)
            && !(verb.lean == Lean::MostlyNoun
                && tokens.word(after) == "that"
                && verb.kind != VerbKind::Test)
            || tokens.is(after, Class::Particle)
        {
            return true;
        }
        let follows_bare_verb = at <= self.clause.head_end() + 2
            && !tokens.get(self.clause.head_end()).is_some_and(Token::is_content);
        let has_object = tokens.get(after).is_some_and(Token::is_content);
        let is_step = tokens.is(at, Class::Standalone) && !has_object && !self.has_list;
        // "The login, logout and reset flows".
        let ends_list = self.has_list && at > 2 && tokens.word(at - 3) == ",";
        match verb.lean {
            Lean::MostlyVerb => true,
            Lean::Either if ends_list && tokens.word(at - 1) == "and" && !self.in_series => false,
            Lean::Either => {
                has_object
                    || is_step
                    || follows_bare_verb
                    || self.in_series
                    || !self.has_list
                        && after < tokens.len()
                        && !tokens.has_shape(after, Shape::Mark)
            }
            Lean::MostlyNoun => {
                let is_named = tokens.has_shape(after, Shape::Name)
                    || tokens.has_shape(after, Shape::Number)
                    || tokens.get(after).is_some_and(|token| token.is_capitalised);
                is_step
                    || follows_bare_verb
                    || !self.has_list && (is_named || self.in_series && has_object)
                    || has_object
                        && matches!(self.clause.role, ClauseRole::Lead | ClauseRole::Step(..))
                    || verb.kind != VerbKind::Test && self.mirrors_clause(at, after)
            }
        }
    }

    /// "Add retries to the client and log failures to a file": each side has an object and a place.
    fn mirrors_clause(&self, at: usize, after: usize) -> bool {
        let tokens = self.tokens;
        let has_place = at > self.clause.head_end() + 4
            && list::PLACE_PREPOSITIONS.has(tokens.word(at - 4))
            && tokens.is(at - 3, Class::Determiner);
        let is_plural =
            tokens.get(after).is_some_and(Token::is_content) && tokens.word(after).ends_with('s');
        has_place
            && !self.has_list
            && is_plural
            && list::COMPLEMENT_OPENERS.has(tokens.word(after + 1))
    }
}
