//! Whether a comma or a conjunction ends a clause, judged by the role of what follows it.

use super::clause::{Clause, Scan};
use super::role::ClauseRole;
use super::symptom;
use super::syntax::{finite_verb, follows_outcome, is_plain_command};
use crate::decompose::lexicon::{Class, Shape, Token, Tokens, VerbKind, list};
use crate::decompose::reading::OrderWord;

/// The marks and words between two clauses.
struct Joint<'a> {
    words: &'a [Token],
    has_pause: bool,
    has_conjunction: bool,
}

impl Scan<'_> {
    pub(super) fn splits_at_joint(&self, next: &Clause) -> bool {
        let (tokens, head) = (self.tokens, next.opening.end);
        let words = &tokens[next.start..head];
        let has_pause = words.has_shape(0, Shape::Mark);
        let has_conjunction = words.iter().any(|token| token.is(Class::Conjunction));
        let joint = Joint { words, has_pause, has_conjunction };
        match next.role {
            ClauseRole::Command(verb) => self.splits_before_command(next, verb, has_pause),
            ClauseRole::Want => next.opening.mood_start + 1 < head || has_pause,
            ClauseRole::Prohibition => self.splits_before_prohibition(head, &joint),
            ClauseRole::Question => self.splits_before_question(head, &joint),
            ClauseRole::Requirement(_) => {
                has_pause && !self.has_list
                    || has_conjunction && self.has_verb_before(next.start) && !self.is_nested
            }
            ClauseRole::Lead | ClauseRole::Step(..) => {
                let is_condition = tokens.is(head, Class::Subordinator)
                    || tokens.word(head) == "assuming"
                    || matches!(self.clause.role, ClauseRole::Statement);
                is_condition && (has_conjunction || has_pause) && self.command_follows(head)
                    || self.names_a_step(next)
            }
            ClauseRole::Reason => has_pause && tokens.word(head) != "so",
            ClauseRole::Statement => self.splits_before_statement(next, &joint),
        }
    }

    fn splits_before_prohibition(&self, head: usize, joint: &Joint) -> bool {
        // "With and without the index" forbids nothing.
        if joint.words.says("and without") || joint.words.says("or without") {
            return self.tokens.word(head).ends_with("ing");
        }
        joint.has_pause
            || joint.words.says("but")
            || !self.is_describing && !matches!(self.clause.role, ClauseRole::Statement)
    }

    fn splits_before_question(&self, head: usize, joint: &Joint) -> bool {
        let tokens = self.tokens;
        let is_relative = list::RELATIVE_PRONOUNS.has(tokens.word(head))
            && !matches!(self.clause.role, ClauseRole::Statement);
        let is_inverted = tokens.is(head, Class::Question) || tokens.is(head + 1, Class::Subject);
        self.sentence.is_question
            && !is_relative
            && (joint.has_pause || is_inverted && !self.is_nested)
    }

    fn splits_before_statement(&self, next: &Clause, joint: &Joint) -> bool {
        let (tokens, head) = (self.tokens, next.opening.end);
        let has_determiner = tokens.is(head, Class::Determiner);
        let has_subject = tokens.is(head, Class::Subject) && head + 1 < tokens.len()
            || (has_determiner || !self.has_list && !joint.has_conjunction)
                && !tokens.is(head, Class::Question)
                && finite_verb(tokens, head).is_some_and(|verb| verb > head);
        // "Create the models, then the views" leaves its second verb out.
        let is_gapped = next.opening.link == OrderWord::Then
            && joint.has_pause
            && has_determiner
            && !self.is_describing
            && !self.is_nested;
        let is_lead = matches!(
            self.clause.role,
            ClauseRole::Lead | ClauseRole::Step(..) | ClauseRole::Reason
        );
        let adds_report = || {
            let is_wanted =
                || symptom::is_symptom(tokens.onward(head)) || self.command_follows(head);
            joint.words.says("also") && !self.is_nested && is_wanted()
        };
        let turns = joint.words.says("but") || adds_report();
        is_gapped || has_subject && (joint.has_pause || turns && !is_lead)
    }

    /// Whether a command comes after the next comma, as in "and if it passes, merge it".
    fn command_follows(&self, at: usize) -> bool {
        let rest = self.tokens.ahead(at, 20);
        let end = rest
            .iter()
            .position(|token| token.word == "," || list::WORDS_AFTER_CONDITION.has(&token.word));
        match end {
            Some(end) => {
                rest.word(end + 1) != "and"
                    && matches!(
                        Clause::at(self.sentence, at + end).role,
                        ClauseRole::Command(_) | ClauseRole::Want
                    )
            }
            None => {
                at > 0
                    && self.tokens.is(at - 1, Class::Conjunction)
                    && (2..rest.len()).any(|index| {
                        is_plain_command(rest, index) && !rest.is(index - 1, Class::Conjunction)
                            || follows_outcome(rest, index)
                    })
            }
        }
    }

    /// "Test it before merging" names work; "check the size before saving" describes behaviour.
    pub(super) fn names_a_step(&self, next: &Clause) -> bool {
        let ClauseRole::Step(verb, at) = next.role else { return false };
        let ClauseRole::Command(main) = self.clause.role else { return false };
        let is_addressed = at > next.opening.end + 1;
        let is_work = matches!(
            verb.kind,
            VerbKind::Ship | VerbKind::Test | VerbKind::Run | VerbKind::Fix | VerbKind::Study
        ) || main.kind.learns()
            || matches!(main.kind, VerbKind::Prepare | VerbKind::Run);
        !self.is_describing && (is_addressed || is_work && !self.is_nested)
    }
}
