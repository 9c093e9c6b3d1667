//! What stands before a clause's verb: "ok, and then could you please …".

use super::syntax::starts_object;
use crate::decompose::lexicon::{
    Class, Cue, Lean, Shape, Token, Tokens, cue_at, inflected, list, verb_at,
};
use crate::decompose::reading::OrderWord;

/// More cues in a row than anyone writes. The bound keeps cost linear.
const MOST_CUES: usize = 16;
const MOST_MENTIONS: usize = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mood {
    #[default]
    Plain,
    Ask,
    Wish,
    Want,
    Forbid,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Opening {
    /// Where the words that set the mood start.
    pub mood_start: usize,
    /// Where the clause proper starts.
    pub end: usize,
    pub link: OrderWord,
    pub mood: Mood,
    pub is_hedged: bool,
    pub asks_for_help: bool,
    pub is_detail: bool,
    pub is_otherwise: bool,
}

impl Opening {
    pub fn read(tokens: &[Token], start: usize) -> Self {
        let mut opening = Self { mood_start: start, end: start, ..Self::default() };
        // The state before a subject, to go back to if no request follows it.
        let mut before_subject = None;
        for _ in 0..MOST_CUES {
            let Some((cue, length)) = next_cue(tokens, opening.end) else { break };
            if opening.mood == Mood::Plain && before_subject.is_none() {
                opening.mood_start = opening.end;
            }
            match cue {
                Cue::Stop => break,
                Cue::Not if before_subject.is_some() => break,
                Cue::Person if opening.mood != Mood::Plain => break,
                Cue::AskDoing | Cue::SuggestDoing
                    if inflected(tokens.onward(opening.end + length), "ing").is_none() =>
                {
                    break;
                }
                Cue::Person => before_subject = before_subject.or(Some(opening)),
                _ => opening.take(cue),
            }
            if length > 2 && tokens.ahead(opening.end + 1, length - 2).says("also") {
                opening.take(Cue::Also);
            }
            opening.end += length;
            if opening.mood != Mood::Plain {
                before_subject = None;
            }
            if matches!(opening.mood, Mood::Forbid | Mood::Want) {
                break;
            }
        }
        let mut opening = before_subject.unwrap_or(opening);
        if opening.mood == Mood::Plain {
            opening.mood_start = opening.end;
        }
        opening
    }

    fn take(&mut self, cue: Cue) {
        match cue {
            Cue::Also if self.link == OrderWord::None => self.link = OrderWord::Also,
            Cue::Then => self.link = OrderWord::Then,
            Cue::First => self.link = OrderWord::First,
            Cue::Foremost => self.link = OrderWord::Foremost,
            Cue::Ask | Cue::AskDoing => self.mood = Mood::Ask,
            Cue::Wish => self.mood = Mood::Wish,
            Cue::Help => (self.mood, self.asks_for_help) = (Mood::Wish, true),
            Cue::Otherwise => self.is_otherwise = true,
            Cue::Detail => self.is_detail = true,
            Cue::Want => self.mood = Mood::Want,
            Cue::Not | Cue::Forbid => self.mood = Mood::Forbid,
            Cue::Hedge => self.is_hedged = true,
            Cue::Suggest | Cue::SuggestDoing => (self.mood, self.is_hedged) = (Mood::Ask, true),
            Cue::Also | Cue::Filler | Cue::Stop | Cue::Person => {}
        }
    }
}

/// "What remains is" or "the next step is to" before a verb, or "all I need is" before a thing.
fn announcement(tokens: &[Token]) -> Option<(Cue, usize)> {
    let is = tokens
        .ahead(0, 10)
        .iter()
        .position(|token| token.word == "is" || token.shape == Shape::Mark);
    let is = is.filter(|&is| {
        is > 0 && tokens.word(is) == "is" && list::ANNOUNCEMENT_OPENERS.has(tokens.word(0))
    })?;
    // "All that is left is" has two.
    let is = if tokens.word(is + 2) == "is" { is + 2 } else { is };
    let end = is + 1 + usize::from(tokens.word(is + 1) == "to");
    let rest = tokens.onward(end);
    let is_plain = verb_at(rest).is_some() && (end > is + 1 || tokens.word(is - 1) == "do");
    let is_gerund = inflected(rest, "ing").is_some() && starts_object(rest, 1);
    if list::ANNOUNCING_NOUNS.has(tokens.word(is - 1)) && (is_plain || is_gerund) {
        return Some((Cue::Ask, end));
    }
    let is_wanted =
        matches!(tokens.word(1), "i" | "we") && list::WANTING_WORDS.has(tokens.word(is - 1));
    (is_wanted && starts_object(rest, 0)).then_some((Cue::Want, end))
}

/// The number of `@path`s that `tokens` start with, unless they are the subject of a statement.
fn mentions_before_request(tokens: &[Token]) -> usize {
    let count = tokens.ahead(0, MOST_MENTIONS).iter().take_while(|it| it.is_mention()).count();
    let rest = tokens.onward(count);
    let is_subject =
        rest.is(0, Class::Auxiliary) || rest.is(0, Class::Report) || rest.word(0) == "and";
    let is_inverted = list::PERSONAL_SUBJECTS.has(rest.word(1));
    if rest.is_empty() || is_subject && !is_inverted { 0 } else { count }
}

fn next_cue(tokens: &[Token], at: usize) -> Option<(Cue, usize)> {
    let token = tokens.get(at)?;
    if let Some(cue) = announcement(tokens.onward(at)) {
        return Some(cue);
    }
    let is_set_off = matches!(tokens.word(at + 1), "," | ":" | "." | "-");
    let is_before_verb =
        verb_at(tokens.onward(at + 1)).is_some_and(|verb| verb.lean != Lean::MostlyNoun);
    let is_adverb =
        token.word.ends_with("ly") && is_before_verb && verb_at(tokens.onward(at)).is_none();
    let is_filler = is_adverb || matches!(token.shape, Shape::Mark | Shape::Aside);
    match token.word.as_str() {
        "step" if tokens.has_shape(at + 1, Shape::Number) => Some((Cue::Then, 2)),
        "second" | "third" | "fourth" | "fifth" | "last" if is_set_off => Some((Cue::Then, 1)),
        "no" | "right" | "wait" if is_set_off => Some((Cue::Filler, 1)),
        // The "do" of "but do update the docs" only insists.
        "do" if is_before_verb && starts_object(tokens, at + 2) => Some((Cue::Filler, 1)),
        "go" if tokens.word(at + 1) != "ahead" && is_before_verb => Some((Cue::Filler, 1)),
        // The number of an answer, as in "5 yes, go ahead".
        _ if at == 0 && token.shape == Shape::Number && cue_at(tokens.onward(1)).is_some() => {
            Some((Cue::Filler, 1))
        }
        _ if token.is_mention() => {
            // Later in a sentence it is more often one item of a list.
            let count = mentions_before_request(tokens.onward(at));
            (count > 0 && (at == 0 || tokens.is(at - 1, Class::Adverb)))
                .then_some((Cue::Filler, count))
        }
        _ => match cue_at(tokens.onward(at)) {
            // "Can we get rid of it" wants no thing: its last word starts the verb.
            Some((Cue::Want, length @ 3..))
                if verb_at(tokens.onward(at + length - 1)).is_some_and(|verb| verb.length > 1) =>
            {
                Some((Cue::Ask, length - 1))
            }
            cue => cue.or_else(|| is_filler.then_some((Cue::Filler, 1))),
        },
    }
}
