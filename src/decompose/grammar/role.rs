//! What a clause does, judged by how it starts: it commands, wishes, asks, forbids or only tells.

use super::idiom::{only_tells, sets_a_rule};
use super::opening::{Mood, Opening};
use super::syntax::{finite_verb, starts_object};
use crate::decompose::lexicon::{
    Class, Kind, Lean, Shape, Token, Tokens, Verb, inflected, listed, verb_at,
};
use crate::decompose::request::Link;

#[derive(Debug, Clone, Copy)]
pub enum Role {
    Command(Verb),
    /// "I need a logo."
    Want,
    /// "The page should load lazily", with the place of the word after "should".
    Requirement(usize),
    Question,
    Prohibition,
    /// "If it passes" or "in the header": it belongs to the next clause.
    Lead,
    /// "Before deploying" or "after you merge", with the place of the verb.
    Step(Verb, usize),
    /// "So that it scales" or "because it is slow".
    Reason,
    Statement,
}

pub fn role(tokens: &[Token], opening: &Opening, is_question: bool) -> Role {
    let at = opening.end;
    match opening.mood {
        Mood::Forbid => return Role::Prohibition,
        Mood::Want if at < tokens.len() => return Role::Want,
        Mood::Ask | Mood::Wish => {
            return match requested_verb(tokens, at) {
                Some(_) if sets_a_rule(tokens, at) => Role::Prohibition,
                Some(verb) => Role::Command(verb),
                None if opening.mood == Mood::Wish && at < tokens.len() => Role::Want,
                None => lead(tokens, at).unwrap_or(Role::Statement),
            };
        }
        Mood::Plain | Mood::Want => {}
    }
    if asks(tokens, at, is_question) {
        return Role::Question;
    }
    if let Some(role) = lead(tokens, at) {
        return role;
    }
    if let Some(modal) = welcomed(tokens, at) {
        return Role::Requirement(modal + 1);
    }
    // "Also, scrape data": an order word promises one more step.
    let is_next_step = opening.link != Link::None && at > 0 && tokens.word(at - 1) == ",";
    match imperative(tokens, at, is_next_step) {
        Some(_) if sets_a_rule(tokens, at) => Role::Prohibition,
        Some(verb) => Role::Command(verb),
        None if tokens.word(at) == "no" && finite_verb(tokens, at).is_none() => Role::Prohibition,
        None if asks_for_more(tokens.onward(at)) => Role::Want,
        None => requirement(tokens, at).unwrap_or(Role::Statement),
    }
}

/// After "please" or "I need to", any word that can be a verb is one.
fn requested_verb(tokens: &[Token], at: usize) -> Option<Verb> {
    let rest = tokens.onward(at);
    let first = rest.first()?;
    let follows_request =
        at > 0 && listed("please kindly you to should us lets", tokens.word(at - 1));
    let is_possible = follows_request && first.shape == Shape::Word && first.is_content();
    let known = verb_at(rest).or_else(|| inflected(rest, "ing").map(|(verb, _)| verb));
    known
        .filter(|_| !only_tells(tokens, at))
        .or((is_possible && known.is_none()).then_some(UNKNOWN))
}

const UNKNOWN: Verb = Verb { kind: Kind::Change, lean: Lean::Noun, length: 1 };

fn imperative(tokens: &[Token], at: usize, is_expected: bool) -> Option<Verb> {
    let Some(verb) = verb_at(tokens.onward(at)) else {
        return verb_by_position(tokens, at, is_expected);
    };
    let next = at + verb.length;
    if only_tells(tokens, at)
        || tokens.word(next) == "of"
        || tokens.word(next) == ":" && verb.lean == Lean::Noun
    {
        return None;
    }
    let is_subject = if tokens.is(next, Class::Auxiliary) {
        true
    } else if verb.lean == Lean::Verb || starts_object(tokens, next) {
        false
    } else {
        let takes_clause = tokens.is(at, Class::Governing) && verb.lean != Lean::Noun;
        let is_participle = |place: usize| {
            verb.lean == Lean::Either
                && place == next
                && tokens.word(place).ends_with("ed")
                && tokens.get(place + 1).is_some_and(Token::is_content)
        };
        !takes_clause && finite_verb(tokens, next).is_some_and(|place| !is_participle(place))
    };
    (!is_subject).then_some(verb)
}

/// A word that no table lists is a verb if an object follows it, as in "Frobnicate the cache".
fn verb_by_position(tokens: &[Token], at: usize, is_expected: bool) -> Option<Verb> {
    let token = tokens.get(at).filter(|token| token.shape == Shape::Word && token.is_content())?;
    let is_inflected = ["ing", "ed", "ly"].iter().any(|end| token.word.ends_with(end))
        && !token.word.ends_with("eed")
        || token.word.ends_with('s') && !token.word.ends_with("ss")
        || token.is(Class::Report);
    let next = at + 1 + usize::from(tokens.is(at + 1, Class::Particle));
    let has_object = listed(
        "the a an our my its their all every each any some it them these those",
        tokens.word(next),
    );
    let is_phrasal = tokens.is(at + 1, Class::Particle) || tokens.word(at + 1) == "through";
    let has_object = has_object
        || is_phrasal && next + 1 < tokens.len()
        || is_expected && !token.is_capitalised && tokens.get(next).is_some_and(Token::is_content);
    // To wade, leaf or plough through something is to read it.
    let kind = if tokens.word(at + 1) == "through" { Kind::Study } else { UNKNOWN.kind };
    (has_object && !is_inflected && finite_verb(tokens, next + 1).is_none())
        .then_some(Verb { kind, ..UNKNOWN })
}

/// The place of "would" in "export and import buttons would be nice", where all before it is a thing.
fn welcomed(tokens: &[Token], at: usize) -> Option<usize> {
    const WELCOME: &str = "nice great good helpful useful better handy cool awesome lovely neat \
        welcome appreciated ideal";
    let ends_thing = |token: &Token| {
        token.shape == Shape::Mark
            || [Class::Auxiliary, Class::Subject, Class::Subordinator, Class::Report]
                .iter()
                .any(|&class| token.is(class))
    };
    let modal = at + tokens.ahead(at, 14).iter().position(ends_thing)?;
    let is_command = verb_at(tokens.onward(at))
        .is_some_and(|verb| verb.lean == Lean::Verb || starts_object(tokens, at + verb.length));
    let is_welcome = tokens.ahead(modal, 2).says("would be")
        && tokens.ahead(modal + 2, 2).iter().any(|token| listed(WELCOME, &token.word))
        && tokens.word(modal + 2) != "no";
    (modal > at && is_welcome && !is_command).then_some(modal)
}

/// "More contrast please".
fn asks_for_more(rest: &[Token]) -> bool {
    listed("more less fewer", rest.word(0)) && rest.ahead(0, 6).says("please")
}

fn asks(tokens: &[Token], at: usize, is_question: bool) -> bool {
    let is_inverted = tokens.is(at + 1, Class::Auxiliary) || at == 0 && tokens.word(1) == "to";
    if tokens.is(at, Class::Question) {
        let is_lead = tokens.word(at) == "when" || tokens.word(at) == "which" && !is_question;
        return if is_lead { is_inverted && is_question } else { is_question || is_inverted };
    }
    let has_subject = matches!(tokens.word(at + 1), "i" | "we" | "you" | "they" | "there");
    let can_command = matches!(tokens.word(at), "do" | "have");
    tokens.is(at, Class::Auxiliary)
        && (has_subject
            || is_question
            || !can_command && at == 0 && tokens.is(at + 1, Class::Determiner))
        || is_question && tokens.word(at) == "any" && tokens.len() > at + 1
}

fn lead(tokens: &[Token], at: usize) -> Option<Role> {
    match (tokens.word(at), tokens.word(at + 1)) {
        ("so" | "because" | "since" | "although" | "though", _) => Some(Role::Reason),
        ("in", "order") | ("that", "way") => Some(Role::Reason),
        ("before" | "after" | "once", _) => Some(step(tokens, at).unwrap_or(Role::Lead)),
        (
            "if" | "when" | "whenever" | "unless" | "while" | "until" | "given" | "assuming"
            | "rather" | "instead" | "based" | "wherever",
            _,
        ) => Some(Role::Lead),
        _ => tokens.is(at, Class::Preposition).then_some(Role::Lead),
    }
}

/// Work named after "before", "after" or "once".
fn step(tokens: &[Token], at: usize) -> Option<Role> {
    let has_subject = matches!(tokens.word(at + 1), "you" | "we");
    let place = at + 1 + usize::from(has_subject);
    let (verb, place) = match (has_subject, tokens.word(place)) {
        (true, "have") => (inflected(tokens.onward(place + 1), "ed")?.0, place + 1),
        (true, _) => (verb_at(tokens.onward(place))?, place),
        (false, _) => (inflected(tokens.onward(place), "ing")?.0, place),
    };
    Some(Role::Step(verb, place))
}

/// "Tighter" or "a bit less loud", as opposed to the guess in "it could be the cache".
fn is_graded(rest: &[Token]) -> bool {
    listed("more less", rest.word(0))
        || rest.word(0).ends_with("er") && rest.first().is_some_and(Token::is_content)
        || rest.word(0) == "a" && listed("bit little lot tad touch", rest.word(1))
}

fn requirement(tokens: &[Token], at: usize) -> Option<Role> {
    // A subject may hold "and", so the search goes on past it.
    let mut subject = tokens.ahead(at, 5).iter().take_while(|token| token.shape != Shape::Mark);
    let and = subject.position(|token| token.word == "and");
    let modal = finite_verb(tokens, at).or_else(|| finite_verb(tokens, at + and? + 1));
    let plural_need = || (at..at + 6).find(|&place| tokens.word(place) == "need");
    let modal = modal.or_else(plural_need).filter(|&modal| modal > at)?;
    let next = match (tokens.word(modal), tokens.word(modal + 1)) {
        ("should" | "must" | "shall", "not" | "never") => return Some(Role::Prohibition),
        (_, next)
            if listed(
                "stay remain keep continue still",
                if next == "to" { tokens.word(modal + 2) } else { next },
            ) =>
        {
            return Some(Role::Prohibition);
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
                .is_some_and(|(verb, _)| verb.kind == Kind::Remove) =>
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
        ("would", "be")
            if matches!(
                tokens.word(modal + 2),
                "nice" | "great" | "good" | "helpful" | "useful" | "better" | "handy"
            ) =>
        {
            modal + 1
        }
        _ => return None,
    };
    Some(Role::Requirement(next))
}
