//! A clause's tokens to an action: its wording, its kind, and what it works on.

use super::phrase::{head, object, refers_back, topics};
use super::sense::{self, product, speaks_of_soundness};
use crate::decompose::lexicon::{
    Class, Lean, Token, Tokens, Verb, VerbKind, inflected, list, verb_at,
};
use crate::decompose::reading::{Action, Basis};
use crate::text::capitalised;

/// The action of `tokens`, which start with `verb`.
pub fn command(text: &str, tokens: &[Token], verb: Verb) -> Action {
    let (words, rest) = tokens.split_at(verb.length.min(tokens.len()));
    let is_listed = verb_at(tokens).is_some();
    let plain = ["ing", "ed"].iter().filter(|_| !is_listed).find_map(|end| inflected(tokens, end));
    let basis = if is_listed || plain.is_some() { Basis::Command } else { Basis::Guessed };
    let first = plain.map_or_else(|| tokens.word(0).to_owned(), |(_, form)| form);
    let after_first = match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => &text[first.end..last.end],
        _ => "",
    };
    // "Check that …" has one sense only.
    let kind =
        if words.word(1) == "that" { verb.kind } else { sense::kind(verb.kind, &first, rest) };
    let wording = match first.as_str() {
        "know" => format!("find out{after_first}"),
        _ => format!("{first}{after_first}"),
    };
    let particles = words.iter().skip(1).filter(|token| !token.is(Class::Object));
    Action {
        text: capitalised(&crate::text::one_line(&wording)),
        verb: particles.fold(first.clone(), |verb, token| format!("{verb} {}", token.word)),
        kind,
        basis,
        product: product(kind, &first, rest),
        object: object(text, rest),
        ..about(text, rest)
    }
}

/// An action that keeps the wording of `tokens`, which hold no imperative.
pub fn as_written(text: &str, tokens: &[Token], verb: &str, kind: VerbKind) -> Action {
    Action {
        text: capitalised(&tokens.source(text)),
        verb: verb.to_owned(),
        kind,
        basis: Basis::Indirect,
        ..about(text, tokens)
    }
}

/// "A logo" or "unit tests for the parser", as something to provide.
pub fn thing(text: &str, tokens: &[Token]) -> Action {
    let (verb, kind) = if sense::is_knowledge(tokens) {
        ("get", VerbKind::Study)
    } else {
        ("provide", VerbKind::Create)
    };
    Action {
        product: product(kind, verb, tokens),
        object: object(text, tokens),
        ..as_written(text, tokens, verb, kind)
    }
}

/// "… then the views", which takes the verb of the action `before`.
pub fn repeated(text: &str, tokens: &[Token], before: &Action) -> Action {
    let action = as_written(text, tokens, &before.verb, before.kind);
    let text = capitalised(&format!("{} {}", action.verb, action.target));
    Action { text, product: product(action.kind, &action.verb, tokens), ..action }
}

pub fn question(text: &str, tokens: &[Token]) -> Action {
    let (verb, kind) = match tokens.word(0) {
        // "Did we cover it all?" asks for the work to be checked.
        "did" | "have" if matches!(tokens.word(1), "we" | "you") => ("check", VerbKind::Test),
        "what" if tokens.word(1) == "if" => ("decide", VerbKind::Design),
        _ if sense::asks_for_a_choice(tokens) => ("decide", VerbKind::Design),
        // "Could the leak be in the pool?" is a guess.
        "could" if guesses_a_cause(tokens) => ("find out", VerbKind::Study),
        // "Could it look warmer?" is a wish.
        "can" | "could"
            if tokens.word(0) == "could" || tokens.says("be") || tokens.word(1) == "the" =>
        {
            ("ensure", VerbKind::Change)
        }
        "why" => ("find out", VerbKind::Study),
        _ if tokens.is(0, Class::Question) => ("explain", VerbKind::Explain),
        _ if speaks_of_soundness(tokens) || sense::seeks_faults(tokens) => {
            ("check", VerbKind::Test)
        }
        _ => ("find out", VerbKind::Study),
    };
    let action = as_written(text, tokens, verb, kind);
    if kind == VerbKind::Change {
        return Action { text: format!("{}?", action.text), ..action };
    }
    Action { text: format!("{}: {}?", capitalised(verb), action.target), ..action }
}

fn guesses_a_cause(tokens: &[Token]) -> bool {
    let near = tokens.ahead(0, 10);
    let is_done_to =
        |pair: &[Token]| pair.word(0) == "be" && matches!(pair.word(1), "fixed" | "solved");
    near.says_any(list::SIGNS_OF_CAUSE) && !near.windows(2).any(is_done_to)
}

/// "The page should load lazily", where `at` is the index after "should".
pub fn requirement(text: &str, tokens: &[Token], at: usize) -> Action {
    let is_passed = |token: &&Token| {
        token.is(Class::Adverb) || matches!(token.word.as_str(), "be" | "able" | "to")
    };
    let rest = tokens.onward(at + tokens.onward(at).iter().take_while(is_passed).count());
    let done_to = ["ed", "ing"].iter().find_map(|ending| inflected(rest, ending));
    let kind = done_to.as_ref().map_or(VerbKind::Change, |(verb, _)| verb.kind);
    let verb = done_to.as_ref().map_or("ensure", |(_, form)| form);
    as_written(text, tokens, verb, kind)
}

/// The capabilities in "build an API with authentication and caching", as work of their own.
pub fn implied(text: &str, tokens: &[Token]) -> Vec<Action> {
    let Some(with) = tokens.iter().position(|token| token.word == "with") else {
        return Vec::new();
    };
    let parts =
        tokens.ahead(with + 1, 20).split(|token| matches!(token.word.as_str(), "and" | ","));
    let capability = |part: &[Token]| {
        let name = head(part).filter(|last| last.is(Class::Capability))?;
        let (wording, kind) = match name.word.as_str() {
            "validation" | "verification" => ("Implement and test", VerbKind::Test),
            "tests" => ("Write", VerbKind::Test),
            "docs" | "documentation" => ("Write", VerbKind::Document),
            _ => ("Implement", VerbKind::Create),
        };
        let verb = wording.split(' ').next().unwrap_or(wording).to_lowercase();
        let action = as_written(text, part, &verb, kind);
        Some(Action {
            text: format!("{wording} {}", action.target),
            basis: Basis::Implied,
            ..action
        })
    };
    parts.filter_map(capability).collect()
}

fn about(text: &str, tokens: &[Token]) -> Action {
    Action {
        target: tokens.source(text),
        topics: topics(tokens),
        refers_back: refers_back(tokens),
        ..Action::default()
    }
}

/// The verb that a task of a plan starts with. There, even a usual noun is one.
pub fn task_verb(tokens: &[Token]) -> Option<Verb> {
    verb_at(tokens).filter(|verb| verb.lean != Lean::MostlyNoun || tokens.len() > verb.length)
}
