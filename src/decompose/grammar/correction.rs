//! Applies a change of mind to the actions before it: "Use Redis. Scratch that, use a map."

use super::phrase::topics;
use super::retraction::{self, Strength};
use super::sentence::{Position, Sentence};
use super::state::{ClauseReader, Correction, FoundAction};
use crate::decompose::lexicon::{Token, Tokens, VerbKind, list, tokens};
use crate::decompose::reading::{Action, Basis, OrderWord, Understanding};
use crate::record::Ambiguity;

/// How many actions back a refusal may reach.
const REACH: usize = 8;

impl ClauseReader<'_> {
    /// Reads `sentence`, and notes if it starts by correcting the work of the one before.
    pub fn read_or_correct(&mut self, mut sentence: Sentence) {
        let last = self.found.iter().rposition(|found| found.action.basis != Basis::Implied);
        let last = last.filter(|&last| self.found[last].action.sentence == self.sentence);
        let is_item = matches!(sentence.position, Position::Item { .. });
        let retraction = retraction::at(&sentence.tokens).filter(|_| !is_item);
        let Some((action, (strength, length))) = last.zip(retraction) else {
            return self.read(&sentence);
        };
        let (words, first) = (sentence.tokens.source(self.text), self.request.constraints.len());
        let (sequel, constraints) = (self.sentence + 1, first..first);
        self.corrections.push(Correction { action, words, sequel, strength, constraints });
        sentence.tokens.drain(..length);
        if !sentence.tokens.is_empty() {
            self.read(&sentence);
        }
        if let Some(correction) = self.corrections.last_mut() {
            correction.constraints.end = self.request.constraints.len();
        }
    }
}

/// Marks each action that was dropped or replaced. One that was only corrected keeps the words of
/// that as its detail. Either way the reading is a guess, so the person is asked.
pub fn apply(corrections: &[Correction], found: &mut [FoundAction], request: &mut Understanding) {
    for correction in corrections {
        let Correction { action, words, strength, .. } = correction;
        let next = successor(correction, found);
        let adds = next.is_some_and(|next| next.link == OrderWord::Also);
        let suggestion = match taken_back(correction, found, &request.constraints) {
            Some(index) => {
                let (dropped, later) = found[index..].split_at_mut(1);
                let implied = later.iter_mut().take_while(|it| it.action.basis == Basis::Implied);
                dropped.iter_mut().chain(implied).for_each(|it| it.is_taken_back = true);
                let text = &found[index].action.text;
                format!("\"{text}\" was read as taken back, and is no task. Is that meant?")
            }
            None if adds || *strength == Strength::Hesitates => continue,
            None => {
                let corrected = &mut found[*action].action;
                corrected.add_detail(words);
                format!("What does \"{words}\" change? The tasks before it were kept.")
            }
        };
        request.doubts.push(Ambiguity { text: words.clone(), suggestion });
        request.corrections += 1;
    }
}

/// The first action that is asked for right after the correction.
fn successor<'a>(correction: &Correction, found: &'a [FoundAction]) -> Option<&'a Action> {
    let mut later = found[correction.action + 1..].iter().map(|it| &it.action);
    let next = later.find(|it| it.basis != Basis::Implied)?;
    (next.sentence == correction.sequel && next.basis != Basis::Guessed).then_some(next)
}

/// The index of the action that is no longer wanted, if that is clear.
fn taken_back(correction: &Correction, found: &[FoundAction], rules: &[String]) -> Option<usize> {
    let (last, words) = (correction.action, tokens(&correction.words, 0..correction.words.len()));
    let mut earlier = (0..=last).rev().take(REACH);
    let rules = Vec::from_iter(
        rules[correction.constraints.clone()].iter().map(|rule| tokens(rule, 0..rule.len())),
    );
    let refused = earlier.find(|&at| {
        let action = &found[at].action;
        action.basis != Basis::Implied && rules.iter().any(|rule| refuses(rule, action))
    });
    let next = successor(correction, found).filter(|next| next.link != OrderWord::Also);
    let says_instead = words.last().is_some_and(|token| token.word == "instead");
    let is_like_last = |next: &Action| {
        let last = &found[last].action;
        next.verb == last.verb || next.object.is_some() && next.object == last.object
    };
    let is_replaced = match correction.strength {
        Strength::Outright => true,
        _ if words.says_any(list::POINTERS_TO_EARLIER_WORK) => false,
        Strength::Corrects => next.is_some_and(|next| says_instead || is_like_last(next)),
        Strength::Hesitates => next.is_some() && says_instead,
    };
    refused.or(is_replaced.then_some(last))
}

/// Whether `rule` goes against `action` and names nothing else, as "don't deploy yet" does.
fn refuses(rule: &[Token], action: &Action) -> bool {
    let keeps = action.kind == VerbKind::Remove && rule.says_any(list::KEEPING_VERBS);
    // Two of them cancel out: "don't forget it".
    let refusals = (0..rule.len()).filter(|&at| rule.phrase_at(at, list::REFUSING_WORDS).is_some());
    // "Don't deploy" is no refusal of writing the deploy script.
    let verb = (0..rule.len()).find(|&at| rule.word(at) == "do" && rule.word(at + 1) == "not");
    let verb = verb.map(|at| rule.word(at + 2));
    let is_own_verb = |word: &str| word == action.verb || list::WORDS_OF_REFUSAL.has(word);
    // "Not main" is about where the work goes. Any other refusal has to name its object.
    let object = action.object.as_deref().filter(|_| rule.word(0) != "not");
    let own = object.map_or(action.topics.clone(), |it| topics(&tokens(it, 0..it.len())));
    let is_of_action = |token: &Token| {
        let named = topics(std::slice::from_ref(token));
        is_own_verb(&token.word) || named.first().map_or(!token.is_content(), |it| own.contains(it))
    };
    keeps != (refusals.count() == 1)
        && !rule.says("not just")
        && verb.is_none_or(is_own_verb)
        && rule.iter().all(is_of_action)
}
