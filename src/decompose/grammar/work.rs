//! Whether a clause is work of its own, or only says more about the work before it.

use super::action;
use super::clause::Clause;
use super::opening::Mood;
use super::phrase::topics;
use super::pronoun;
use super::role::ClauseRole;
use super::sentence::{Position, Sentence};
use super::state::{Candidate, Items, Reader};
use super::syntax::finite_verb;
use crate::decompose::lexicon::{Class, Kind, Token, Tokens, Verb, list};
use crate::decompose::request::{Action, Link};
use crate::decompose::vague::vague_phrases;
use crate::text::capitalised;

impl Reader<'_> {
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
            ClauseRole::Want => Some(self.want(body, whole)),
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
        if is_item || !self.found.last().is_some_and(|last| is_manner(last, clause, body, verb)) {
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

    fn want(&self, body: &[Token], whole: &[Token]) -> Action {
        let body = body.onward(usize::from(body.word(0) == ":"));
        if body.is(0, Class::Question)
            && whole
                .ahead(0, 4)
                .iter()
                .any(|token| token.word.starts_with("wonder") || token.word == "curious")
        {
            return action::question(self.text, body);
        }
        let action = action::thing(self.text, body);
        let is_clause = body.word(0) == "be"
            || body.is(0, Class::Preposition)
            || whole.word(whole.len().saturating_sub(body.len() + 1)) == "if"
            || body.ahead(0, 6).windows(2).any(|pair| {
                pair.word(0) == "to" && pair.word(1) == "be" || pair.word(1).ends_with("ed")
            })
            || list::WANTED_CLAUSE_SUBJECTS.has(body.word(0)) && body.ahead(0, 6).says("to");
        if is_clause {
            return Action {
                text: capitalised(&whole.source(self.text)),
                kind: Kind::Change,
                verb: "ensure".to_owned(),
                ..action
            };
        }
        Action { text: capitalised(&format!("{} {}", action.verb, action.target)), ..action }
    }

    /// "It should return JSON" describes the work just asked for; otherwise a "should" is work.
    fn requirement(&mut self, body: &[Token], at: usize) -> Option<Action> {
        let modal = if body.word(at.saturating_sub(1)) == "to" { 2 } else { 1 };
        let subject = body.ahead(0, at.saturating_sub(modal));
        let is_pronoun = !subject.iter().any(Token::is_content);
        let is_about_last = self.found.last().is_some_and(|last| {
            let is_named = || last.action.names_any(&topics(subject));
            is_pronoun || last.action.verb != "ensure" && is_named()
        });
        let is_guess = list::GUESSING_VERBS.has(body.word(at))
            && matches!(subject.word(0), "that" | "this")
            && is_pronoun;
        if is_about_last || is_guess {
            self.specify(body);
            return None;
        }
        Some(action::requirement(self.text, body, at))
    }

    fn question(&mut self, body: &[Token], follows_action: bool) -> Option<Action> {
        let last = self.found.last().map(|last| &last.action);
        let is_small_talk = topics(body).iter().all(|topic| list::SMALL_TALK_STEMS.has(topic));
        if last.is_some_and(|last| is_small_talk || follows_action && last.kind.learns()) {
            self.describe(body);
            return None;
        }
        let action = action::question(self.text, body);
        // "It fails in Docker. Any idea why?" asks about the report before it.
        match self.request.background.last().filter(|_| is_small_talk) {
            Some(report) => Some(Action { text: format!("{} ({report})", action.text), ..action }),
            None => Some(action),
        }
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
            && clause.opening.link == Link::Then
            && body.is(0, Class::Determiner)
            && finite_verb(body, 0).is_none();
        if is_gapped {
            return self.found.last().map(|last| action::repeated(self.text, body, &last.action));
        }
        let again = body.onward(usize::from(body.word(0) == "the"));
        if list::REPEATING_WORDS.has(again.word(0)) && list::AFTER_REPEATING_WORD.has(again.word(1))
        {
            let action = action::as_written(self.text, body, "repeat", Kind::Change);
            return Some(Action { refers_back: false, ..action });
        }
        // "I suspect the cache": the note below loses the words before its subject.
        if clause.opening.is_hedged {
            let hedged = sentence.tokens[clause.start..clause.end].source(self.text);
            self.request.doubts.extend(vague_phrases(&hedged).into_iter().take(1).map(Into::into));
        }
        match (is_item, self.items) {
            (true, Items::Parts) => self.specify(body),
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
        "break" if is_attempt && !body.says("into") => {
            Action { text: format!("Try to break {}", action.target), kind: Kind::Test, ..action }
        }
        "run" if is_attempt => Action { kind: Kind::Test, ..action },
        _ => action,
    }
}

fn picks_one(body: &[Token]) -> bool {
    body.ahead(1, 4).says_any(list::PICKING_WORDS)
}

/// Whether a command only says how to do the `last` one, as "use Redis" or "keep it short" do.
fn is_manner(last: &Candidate, clause: &Clause, body: &[Token], verb: Verb) -> bool {
    let (link, kind) = (clause.opening.link, last.action.kind);
    let stands_apart = clause.start == 0 && link == Link::None;
    match body.word(0) {
        _ if link == Link::Then => false,
        // After research, these put its findings to work.
        "use" | "follow" if kind.learns() => false,
        "provide" => {
            let is_its_answer =
                last.is_wish || clause.start > 0 || last.action.names_any(&topics(body));
            matches!(kind, Kind::Study | Kind::Test)
                && is_its_answer
                && !last.asks_for_help
                && link == Link::None
        }
        // "Try a big file, I want to know if it copes" gives its purpose.
        "know" | "see" => {
            clause.start > 0
                && clause.opening.mood == Mood::Wish
                && !last.is_wish
                && link == Link::None
                && kind == Kind::Test
        }
        "answer" => kind.learns() && body.len() == 1,
        "ignore" | "forget" => stands_apart,
        // "Time both and keep the faster one" acts on what was found.
        "keep" if (kind.learns() || kind == Kind::Test) && picks_one(body) => false,
        "keep" | "follow" | "stick" | "prefer" | "preserve" => true,
        "use" | "include" => stands_apart && !body.says("instead") && !body.ahead(1, 8).says("to"),
        "make" | "ensure" => verb.kind == Kind::Test && body.ahead(0, 8).says("not"),
        _ => false,
    }
}
