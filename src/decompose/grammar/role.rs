//! What a clause does, judged by how it starts: it commands, wishes, asks, forbids or only tells.

use super::idiom::{only_tells, sets_a_rule};
use super::opening::{Mood, Opening};
use super::syntax::{finite_verb, starts_object};
use crate::decompose::lexicon::{
    Class, Lean, Shape, Token, Tokens, Verb, VerbKind, inflected, list, verb_at,
};

#[derive(Debug, Clone, Copy)]
pub enum ClauseRole {
    Command(Verb),
    /// "I need a logo."
    Want,
    /// "The page should load lazily", with the index of the word after "should".
    Requirement(usize),
    Question,
    Prohibition,
    /// "If it passes" or "in the header": it belongs to the next clause.
    Lead,
    /// "Before deploying" or "after you merge", with the index of the verb.
    Step(Verb, usize),
    /// "So that it scales" or "because it is slow".
    Reason,
    Statement,
}

pub fn role(tokens: &[Token], opening: &Opening, is_question: bool) -> ClauseRole {
    let at = opening.end;
    match opening.mood {
        Mood::Forbid => return ClauseRole::Prohibition,
        Mood::Want if at < tokens.len() => return ClauseRole::Want,
        Mood::Ask | Mood::Wish => {
            return match requested_verb(tokens, at) {
                Some(_) if sets_a_rule(tokens, at) => ClauseRole::Prohibition,
                Some(verb) => ClauseRole::Command(verb),
                None if opening.mood == Mood::Wish && at < tokens.len() => ClauseRole::Want,
                None => lead(tokens, at).unwrap_or(ClauseRole::Statement),
            };
        }
        Mood::Plain | Mood::Want => {}
    }
    if asks(tokens, at, is_question) {
        return ClauseRole::Question;
    }
    if let Some(role) = lead(tokens, at) {
        return role;
    }
    if let Some(modal) = wished_for(tokens, at) {
        return ClauseRole::Requirement(modal + 1);
    }
    match imperative(tokens, at) {
        Some(_) if sets_a_rule(tokens, at) => ClauseRole::Prohibition,
        Some(verb) => ClauseRole::Command(verb),
        // "No luck" forbids nothing.
        None if tokens
            .phrase_at(at, list::SIGNS_OF_FAILURE)
            .is_some_and(|_| tokens.word(at) == "no") =>
        {
            ClauseRole::Statement
        }
        None if tokens.word(at) == "no" && finite_verb(tokens, at).is_none() => {
            ClauseRole::Prohibition
        }
        None if asks_for_more(tokens.onward(at)) => ClauseRole::Want,
        None => requirement(tokens, at).unwrap_or(ClauseRole::Statement),
    }
}

/// After "please" or "I need to", any word that can be a verb is one.
fn requested_verb(tokens: &[Token], at: usize) -> Option<Verb> {
    let rest = tokens.onward(at);
    let first = rest.first()?;
    let follows_request = at > 0 && list::WORDS_BEFORE_REQUESTED_VERB.has(tokens.word(at - 1));
    let is_possible = follows_request && first.shape == Shape::Word && first.is_content();
    let known = verb_at(rest).or_else(|| inflected(rest, "ing").map(|(verb, _)| verb));
    known
        .filter(|_| !only_tells(tokens, at))
        .or((is_possible && known.is_none()).then_some(UNKNOWN))
}

const UNKNOWN: Verb = Verb { kind: VerbKind::Change, lean: Lean::MostlyNoun, length: 1 };

fn imperative(tokens: &[Token], at: usize) -> Option<Verb> {
    let Some(verb) = verb_at(tokens.onward(at)) else {
        return verb_by_position(tokens, at);
    };
    let next = at + verb.length;
    if only_tells(tokens, at)
        || tokens.word(next) == "of"
        || tokens.word(next) == ":" && verb.lean == Lean::MostlyNoun
    {
        return None;
    }
    let is_subject = if tokens.is(next, Class::Auxiliary) {
        true
    } else if verb.lean == Lean::MostlyVerb || starts_object(tokens, next) {
        false
    } else {
        let takes_clause = tokens.is(at, Class::Governing) && verb.lean != Lean::MostlyNoun;
        let is_participle = |index: usize| {
            verb.lean == Lean::Either
                && index == next
                && tokens.word(index).ends_with("ed")
                && tokens.get(index + 1).is_some_and(Token::is_content)
        };
        !takes_clause && finite_verb(tokens, next).is_some_and(|index| !is_participle(index))
    };
    (!is_subject).then_some(verb)
}

/// A word that no table lists is a verb if an object follows it, as in "Frobnicate the cache".
fn verb_by_position(tokens: &[Token], at: usize) -> Option<Verb> {
    let token = tokens.get(at).filter(|token| token.shape == Shape::Word && token.is_content())?;
    let is_inflected = ["ing", "ed", "ly"].iter().any(|end| token.word.ends_with(end))
        && !token.word.ends_with("eed")
        || token.word.ends_with('s') && !token.word.ends_with("ss")
        || token.is(Class::Report);
    let next = at + 1 + usize::from(tokens.is(at + 1, Class::Particle));
    let has_object = list::OBJECT_OPENERS.has(tokens.word(next));
    let is_phrasal = tokens.is(at + 1, Class::Particle) || tokens.word(at + 1) == "through";
    let has_object = has_object || is_phrasal && next + 1 < tokens.len();
    // To wade, leaf or plough through something is to read it.
    let kind = if tokens.word(at + 1) == "through" { VerbKind::Study } else { UNKNOWN.kind };
    (has_object && !is_inflected && finite_verb(tokens, next + 1).is_none())
        .then_some(Verb { kind, ..UNKNOWN })
}

/// The index of "would" in "export and import buttons would be nice", where all before it is a thing.
fn wished_for(tokens: &[Token], at: usize) -> Option<usize> {
    let ends_thing = |token: &Token| {
        token.shape == Shape::Mark
            || [Class::Auxiliary, Class::Subject, Class::Subordinator, Class::Report]
                .iter()
                .any(|&class| token.is(class))
    };
    let modal = at + tokens.ahead(at, 14).iter().position(ends_thing)?;
    let is_command = verb_at(tokens.onward(at)).is_some_and(|verb| {
        verb.lean == Lean::MostlyVerb || starts_object(tokens, at + verb.length)
    });
    let is_welcome = tokens.ahead(modal, 2).says("would be")
        && tokens.ahead(modal + 2, 2).says_any(list::PRAISE)
        && tokens.word(modal + 2) != "no";
    (modal > at && is_welcome && !is_command).then_some(modal)
}

/// "More contrast please".
fn asks_for_more(rest: &[Token]) -> bool {
    list::QUANTITY_COMPARATIVES.has(rest.word(0)) && rest.ahead(0, 6).says("please")
}

fn asks(tokens: &[Token], at: usize, is_question: bool) -> bool {
    let is_inverted = tokens.is(at + 1, Class::Auxiliary) || at == 0 && tokens.word(1) == "to";
    if tokens.is(at, Class::Question) {
        let is_lead = tokens.word(at) == "when" || tokens.word(at) == "which" && !is_question;
        return if is_lead { is_inverted && is_question } else { is_question || is_inverted };
    }
    let has_subject = list::PERSONAL_SUBJECTS.has(tokens.word(at + 1));
    let can_command = matches!(tokens.word(at), "do" | "have");
    tokens.is(at, Class::Auxiliary)
        && (has_subject
            || is_question
            || !can_command && at == 0 && tokens.is(at + 1, Class::Determiner))
        || is_question && tokens.word(at) == "any" && tokens.len() > at + 1
}

fn lead(tokens: &[Token], at: usize) -> Option<ClauseRole> {
    match (tokens.word(at), tokens.word(at + 1)) {
        (word, _) if list::REASON_OPENERS.has(word) => Some(ClauseRole::Reason),
        ("in", "order") | ("that", "way") => Some(ClauseRole::Reason),
        ("before" | "after" | "once", _) => Some(step(tokens, at).unwrap_or(ClauseRole::Lead)),
        (word, _) if list::LEAD_OPENERS.has(word) => Some(ClauseRole::Lead),
        _ => tokens.is(at, Class::Preposition).then_some(ClauseRole::Lead),
    }
}

/// Work named after "before", "after" or "once".
fn step(tokens: &[Token], at: usize) -> Option<ClauseRole> {
    let has_subject = matches!(tokens.word(at + 1), "you" | "we");
    let index = at + 1 + usize::from(has_subject);
    let (verb, index) = match (has_subject, tokens.word(index)) {
        (true, "have") => (inflected(tokens.onward(index + 1), "ed")?.0, index + 1),
        (true, _) => (verb_at(tokens.onward(index))?, index),
        (false, _) => (inflected(tokens.onward(index), "ing")?.0, index),
    };
    Some(ClauseRole::Step(verb, index))
}

/// "Tighter" or "a bit less loud", as opposed to the guess in "it could be the cache".
fn is_graded(rest: &[Token]) -> bool {
    matches!(rest.word(0), "more" | "less")
        || rest.word(0).ends_with("er") && rest.first().is_some_and(Token::is_content)
        || rest.word(0) == "a" && list::SMALL_AMOUNTS.has(rest.word(1))
}

fn requirement(tokens: &[Token], at: usize) -> Option<ClauseRole> {
    // A subject may hold "and", so the search goes on past it.
    let mut subject = tokens.ahead(at, 5).iter().take_while(|token| token.shape != Shape::Mark);
    let and = subject.position(|token| token.word == "and");
    let modal = finite_verb(tokens, at).or_else(|| finite_verb(tokens, at + and? + 1));
    let plural_need = || (at..at + 6).find(|&index| tokens.word(index) == "need");
    let modal = modal.or_else(plural_need).filter(|&modal| modal > at)?;
    // "…, which would be better" only comments.
    if tokens.word(at) == "which" {
        return None;
    }
    let next = match (tokens.word(modal), tokens.word(modal + 1)) {
        ("should" | "must" | "shall", "not" | "never") => return Some(ClauseRole::Prohibition),
        (_, next)
            if list::STAYING_VERBS.has(if next == "to" {
                tokens.word(modal + 2)
            } else {
                next
            }) =>
        {
            return Some(ClauseRole::Prohibition);
        }
        ("must" | "should", "have")
            if tokens.word(modal + 2).ends_with("ed") || tokens.word(modal + 2) == "been" =>
        {
            return None;
        }
        ("needs" | "need" | "has" | "have" | "ought", "to") | ("could", "use") => modal + 2,
        ("is" | "are", "supposed" | "meant") => modal + 3,
        ("could", "be") if is_graded(tokens.onward(modal + 2)) => modal + 1,
        // "The old bucket can be deleted."
        ("can", "be")
            if inflected(tokens.onward(modal + 2), "ed")
                .is_some_and(|(verb, _)| verb.kind == VerbKind::Remove) =>
        {
            modal + 1
        }
        ("will" | "would", "do")
            if modal + 2 == tokens.len() && tokens.is(at, Class::Determiner) && modal > at + 1 =>
        {
            modal + 1
        }
        ("would", "make") if tokens.ahead(modal, 4).says("sense") => modal + 1,
        ("could", "do") if tokens.word(modal + 2) == "with" => modal + 3,
        ("should" | "must" | "shall" | "needs" | "need", _) => modal + 1,
        ("would", "be") if list::PRAISE.has(tokens.word(modal + 2)) => modal + 1,
        _ => return None,
    };
    Some(ClauseRole::Requirement(next))
}
