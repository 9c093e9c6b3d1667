//! Whether a clause is work of its own, or only says more about the work before it.

use super::action;
use super::clause::Clause;
use super::opening::Mood;
use super::phrase::{phrase, topics};
use super::pronoun;
use super::report::{is_small_talk, report};
use super::role::ClauseRole;
use super::sentence::{Position, Sentence};
use super::state::{ClauseReader, FoundAction, Items};
use super::symptom::is_symptom;
use super::syntax::finite_verb;
use crate::decompose::lexicon::{Class, Lean, Token, Tokens, Verb, VerbKind, list, verb_at};
use crate::decompose::reading::{Action, OrderWord};
use crate::decompose::vague::vague_phrases;
use crate::text::capitalised;

impl ClauseReader<'_> {
    /// The action of `clause`. A clause that is none is filed as a detail or as background.
    pub(super) fn action(
        &mut self,
        sentence: &Sentence,
        clause: &Clause,
        body: &[Token],
        whole: &[Token],
        follows_action: bool,
    ) -> Option<Action> {
        let opening = &clause.opening;
        match clause.role {
            _ if opening.is_detail && opening.mood != Mood::Plain && !self.found.is_empty() => {
                self.describe(whole);
                None
            }
            ClauseRole::Command(verb) => self.command(sentence, clause, body, verb),
            ClauseRole::Want => self.want(clause, body, whole),
            ClauseRole::Requirement(at) => self.requirement(body, at - opening.end),
            ClauseRole::Question => self.question(body, follows_action),
            _ => self.statement(sentence, clause, body, follows_action),
        }
    }

    fn command(
        &mut self,
        sentence: &Sentence,
        clause: &Clause,
        body: &[Token],
        verb: Verb,
    ) -> Option<Action> {
        let is_item = matches!(sentence.position, Position::Item { .. });
        // "Can you do that?" repeats what was just asked.
        if body.len() == 2
            && body.word(0) == "do"
            && !body[1].is_content()
            && !self.found.is_empty()
        {
            return None;
        }
        let only_says_how =
            || self.found.last().is_some_and(|last| is_manner(last, clause, body, verb));
        // After "scratch that", "use a map" is the work itself.
        let replaces = body.word(0) == "use" && self.follows_correction();
        if is_item || replaces || !only_says_how() {
            let opening = &sentence.tokens[clause.start..clause.opening.end];
            return Some(attempted(action::command(self.text, body, verb), opening, body));
        }
        self.specify(body);
        if !matches!(body.word(0), "include" | "provide") {
            self.forbid(body);
        }
        None
    }

    /// A detail that says how the work is to be done, so that its vague words matter.
    fn specify(&mut self, body: &[Token]) {
        let doubts = vague_phrases(&body.source(self.text)).into_iter().map(Into::into);
        self.request.doubts.extend(doubts);
        self.describe(body);
    }

    fn want(&mut self, clause: &Clause, body: &[Token], whole: &[Token]) -> Option<Action> {
        let body = body.onward(usize::from(body.word(0) == ":"));
        let wonders = whole.ahead(0, 4).iter().any(|token| token.word.starts_with("wonder"));
        if body.is(0, Class::Question) && wonders {
            return Some(action::question(self.text, body));
        }
        // People leave out the "to" of "I want to use".
        let rest = body.onward(usize::from(body.is(0, Class::Adverb)));
        if let Some(verb) =
            verb_at(rest).filter(|verb| verb.lean == Lean::MostlyVerb && rest.word(0) != "help")
        {
            return Some(action::command(self.text, rest, verb));
        }
        let action = action::thing(self.text, body);
        let is_clause = body.word(0) == "be"
            || body.is(0, Class::Preposition)
            || whole.word(whole.len().saturating_sub(body.len() + 1)) == "if"
            || body.ahead(0, 6).windows(2).any(|pair| {
                pair.word(0) == "to" && pair.word(1) == "be" || pair.word(1).ends_with("ed")
            })
            || list::WANTED_CLAUSE_SUBJECTS.has(body.word(0)) && body.ahead(0, 6).says("to");
        if !is_clause {
            return Some(Action {
                text: capitalised(&format!("{} {}", action.verb, action.target)),
                ..action
            });
        }
        // "I want it to be quick" says what the work just asked for is meant to achieve.
        if clause.opening.link == OrderWord::None && self.is_about_last(phrase(body)) {
            self.specify(whole);
            return None;
        }
        let text = capitalised(&whole.source(self.text));
        Some(Action { text, kind: VerbKind::Change, verb: "ensure".to_owned(), ..action })
    }

    /// Whether `subject` is a pronoun, or names what the last action works on.
    fn is_about_last(&self, subject: &[Token]) -> bool {
        self.found.last().is_some_and(|last| {
            !subject.iter().any(Token::is_content)
                || last.action.verb != "ensure" && last.action.names_any(&topics(subject))
        })
    }

    /// "It should return JSON" describes the work just asked for; otherwise a "should" is work.
    fn requirement(&mut self, body: &[Token], at: usize) -> Option<Action> {
        let modal = if body.word(at.saturating_sub(1)) == "to" { 2 } else { 1 };
        let subject = body.ahead(0, at.saturating_sub(modal));
        let is_pronoun = !subject.iter().any(Token::is_content);
        let is_guess = list::GUESSING_VERBS.has(body.word(at))
            && matches!(subject.word(0), "that" | "this")
            && is_pronoun;
        let is_estimate = body.word(at) == "be"
            && list::ENOUGH_WORDS.has(body.word(at + 1))
            && !self.found.is_empty();
        if self.is_about_last(subject) || is_guess || is_estimate {
            self.specify(body);
            return None;
        }
        Some(action::requirement(self.text, body, at))
    }

    fn question(&mut self, body: &[Token], follows_action: bool) -> Option<Action> {
        let last = self.found.last().map(|last| &last.action);
        let is_small_talk = is_small_talk(body);
        // "Why is it slow? Wouldn't that matter?" is one question.
        let goes_on = last.is_some_and(|last| last.text.ends_with('?'))
            && self.statements.len() == self.found.last().map_or(0, |last| last.statements_before)
            && (body.len() < 5 || body.ahead(1, 2).says_any(list::FOLLOW_UP_SUBJECTS));
        if goes_on || last.is_some_and(|last| is_small_talk || follows_action && last.kind.learns())
        {
            self.describe(body);
            return None;
        }
        // "It fails in Docker. Any ideas?" asks for no more than its report does.
        let has_report =
            self.has_failure || self.statements.iter().rev().take(4).any(|it| it.is_symptom());
        (!is_small_talk || !has_report || body.says("why"))
            .then(|| action::question(self.text, body))
    }

    /// A clause with no request in it is work only as an item of a list, or with its verb left out.
    fn statement(
        &mut self,
        sentence: &Sentence,
        clause: &Clause,
        body: &[Token],
        follows_action: bool,
    ) -> Option<Action> {
        let is_item = matches!(sentence.position, Position::Item { .. })
            && clause.start == 0
            && clause.end == sentence.tokens.len();
        let is_gapped = follows_action
            && clause.opening.link == OrderWord::Then
            && body.is(0, Class::Determiner)
            && finite_verb(body, 0).is_none();
        if is_gapped {
            return self.found.last().map(|last| action::repeated(self.text, body, &last.action));
        }
        let again = body.onward(usize::from(body.word(0) == "the"));
        if list::REPEATING_WORDS.has(again.word(0)) && list::AFTER_REPEATING_WORD.has(again.word(1))
        {
            let action = action::as_written(self.text, body, "repeat", VerbKind::Change);
            return Some(Action { refers_back: false, ..action });
        }
        // "I suspect the cache": the note below loses the words before its subject.
        if clause.opening.is_hedged {
            let hedged = sentence.tokens[clause.start..clause.end].source(self.text);
            self.request.doubts.extend(vague_phrases(&hedged).into_iter().take(1).map(Into::into));
        }
        match (is_item, self.items) {
            (true, Items::Parts) => self.specify(body),
            // "It's fine" and "yes" answer an earlier message.
            (true, _) if list::REPLY_OPENERS.has(body.word(0)) && !is_symptom(body) => {
                self.note(body)
            }
            (true, _) if is_symptom(body) && finite_verb(body, 0).is_some() => {
                return Some(Action { topics: topics(body), ..report(&body.source(self.text)) });
            }
            (true, _) => return Some(action::thing(self.text, body)),
            (false, _) if body.word(0) == "nothing" && finite_verb(body, 0).is_none() => {
                self.specify(body)
            }
            (false, _) if follows_action => {
                self.describe(body);
                self.note(body);
            }
            (false, _) => {
                self.note(body);
                self.subject = pronoun::subject(self.text, body);
            }
        }
        None
    }
}

/// "Try to break it" and "try running it" are tests, which their verbs alone do not show.
fn attempted(action: Action, opening: &[Token], body: &[Token]) -> Action {
    let is_attempt = opening.says("try") || opening.says("see");
    match action.verb.as_str() {
        "break" if is_attempt && !body.says("into") => Action {
            text: format!("Try to break {}", action.target),
            kind: VerbKind::Test,
            ..action
        },
        "run" if is_attempt => Action { kind: VerbKind::Test, ..action },
        _ => action,
    }
}

fn picks_one(body: &[Token]) -> bool {
    body.ahead(1, 4).says_any(list::PICKING_WORDS)
}

/// Whether a command only says how to do the `last` one, as "use Redis" or "keep it short" do.
fn is_manner(last: &FoundAction, clause: &Clause, body: &[Token], verb: Verb) -> bool {
    let (link, kind) = (clause.opening.link, last.action.kind);
    let stands_apart = clause.start == 0 && link == OrderWord::None;
    match body.word(0) {
        _ if link == OrderWord::Then => false,
        // After research, these put its findings to work.
        "use" | "follow" if kind.learns() => false,
        "provide" => {
            let is_its_answer =
                last.is_wish || clause.start > 0 || last.action.names_any(&topics(body));
            matches!(kind, VerbKind::Study | VerbKind::Test)
                && is_its_answer
                && !last.asks_for_help
                && link == OrderWord::None
        }
        // "Try a big file, I want to know if it copes" gives its purpose.
        "know" | "see" => {
            clause.start > 0
                && clause.opening.mood == Mood::Wish
                && !last.is_wish
                && link == OrderWord::None
                && kind == VerbKind::Test
        }
        "answer" => kind.learns() && body.len() == 1,
        "ignore" | "forget" => stands_apart,
        // "Time both and keep the faster one" acts on what was found.
        "keep" if (kind.learns() || kind == VerbKind::Test) && picks_one(body) => false,
        "keep" | "follow" | "stick" | "prefer" | "preserve" => true,
        "do" => {
            list::OBJECT_PRONOUNS.has(body.word(1))
                && body.is(2, Class::Preposition)
                && body.word(2) != "for"
        }
        "use" | "include" => {
            stands_apart
                && clause.opening.mood == Mood::Plain
                && !body.says("instead")
                && !body.ahead(1, 8).says("to")
        }
        "make" | "ensure" => verb.kind == VerbKind::Test && body.ahead(0, 8).says("not"),
        _ => false,
    }
}
