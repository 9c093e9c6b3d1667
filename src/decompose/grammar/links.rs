//! The order and the conditions that a sentence states: "first", "before deploying", "if it passes".

use super::action;
use super::clause::Clause;
use super::opening::{Mood, Opening};
use super::phrase::topics;
use super::sentence::Sentence;
use super::state::{ClauseReader, FoundAction};
use crate::decompose::lexicon::{Class, Token, Tokens, Verb, VerbKind, list};
use crate::decompose::reading::{Action, Basis, OrderWord};
use crate::decompose::vague;
use crate::text::{capitalised, shorten};

/// How many earlier actions "before deploying" is compared with, to find the one that it means.
const LOOK_BACK: usize = 32;
/// In characters, where a condition is repeated for a further action.
const LONGEST_CONDITION: usize = 200;

/// What earlier clauses of a sentence leave for its next action.
#[derive(Default)]
pub struct Carried {
    /// The index of the sentence's first action.
    pub first: usize,
    pub is_hedged: bool,
    /// Conditions and places, which go after the action's own words.
    pub leads: Vec<String>,
    /// The "if" of an earlier action, which holds for the rest of the sentence.
    condition: Option<String>,
    link: OrderWord,
    /// The action of a leading "before doing …".
    waiting: Option<usize>,
}

impl Carried {
    pub fn starting_at(first: usize) -> Self {
        Self { first, ..Self::default() }
    }

    pub fn take_opening(&mut self, opening: &Opening) {
        if opening.link != OrderWord::None && self.link != OrderWord::Then {
            self.link = opening.link;
        }
        self.is_hedged |= opening.is_hedged;
    }
}

impl ClauseReader<'_> {
    pub(super) fn add(
        &mut self,
        sentence: &Sentence,
        clause: &Clause,
        body: &[Token],
        mut action: Action,
        carried: &mut Carried,
    ) {
        let index = self.found.len();
        let opening = &sentence.tokens[clause.start..clause.opening.end];
        self.request.doubts.extend(vague::in_opening(self.text, opening, &action.text));
        let mentions = opening.iter().filter(|token| token.is_mention());
        action.files.extend(mentions.map(|token| self.text[token.start + 1..token.end].to_owned()));
        self.add_conditions(&clause.opening, &mut action, carried);
        let link = std::mem::take(&mut carried.link);
        // "Write the API and test it first" cannot put the test before the thing that it tests.
        let needs_last = action.refers_back
            && self.found.last().is_none_or(|last| last.action.kind == VerbKind::Create);
        let link = if clause.opening.is_otherwise { OrderWord::Parallel } else { link };
        action.link = trailing_link(body, needs_last).unwrap_or(link);
        if std::mem::take(&mut carried.is_hedged) {
            action.basis = Basis::Hedged;
        } else if clause.opening.mood == Mood::Wish && action.basis == Basis::Command {
            action.basis = Basis::Indirect;
        }
        if let Some(waiting) = carried.waiting.and_then(|waiting| self.found.get_mut(waiting)) {
            waiting.action.needs.push(index);
        }
        let has_parts = action.kind == VerbKind::Create && action.product.is_none();
        self.push(sentence, FoundAction::of(action, &sentence.tokens, clause));
        for part in if has_parts { action::implied(self.text, body) } else { Vec::new() } {
            self.push(sentence, FoundAction::plain(Action { needs: vec![index], ..part }));
        }
    }

    /// Words `action` so that it keeps the conditions that stand before it.
    fn add_conditions(&self, opening: &Opening, action: &mut Action, carried: &mut Carried) {
        if opening.is_otherwise {
            let recent = self.found.iter().rev().take(LOOK_BACK);
            let mut conditions =
                recent.filter_map(|earlier| earlier.action.text.rsplit_once(" if "));
            // In "check if it passes", the "if" sets no condition.
            let is_condition = |(before, _): &(&str, &str)| {
                !list::ASKING_VERBS.has(&before.rsplit(' ').next().unwrap_or(before).to_lowercase())
            };
            let condition = conditions.next().filter(is_condition).map(|(_, condition)| {
                format!(" (unless {})", shorten(condition, LONGEST_CONDITION))
            });
            let (verb, rest) =
                action.text.split_at(action.text.find(' ').unwrap_or(action.text.len()));
            action.text =
                format!("Otherwise {}{rest}{}", verb.to_lowercase(), condition.unwrap_or_default());
            carried.condition = None;
        }
        if !carried.leads.is_empty() && !action.text.ends_with('?') {
            let leads = std::mem::take(&mut carried.leads);
            action.text = format!("{} {}", action.text, leads.join(", "));
            let condition = leads.iter().find(|lead| lead.starts_with("if "));
            carried.condition = condition.map(|it| shorten(it, LONGEST_CONDITION));
        } else if let Some(condition) = &carried.condition {
            action.add_detail(&format!("Only {condition}"));
        }
    }

    /// "Before deploying", "after you merge": work of its own, unless it is light or already asked for.
    pub(super) fn step(
        &mut self,
        sentence: &Sentence,
        when: &str,
        tokens: &[Token],
        verb: Verb,
        carried: &mut Carried,
    ) {
        let step = action::command(self.text, tokens, verb);
        let is_before = when == "before";
        let main = self
            .found
            .len()
            .checked_sub(1)
            .filter(|&last| last >= carried.first && carried.link == OrderWord::None);
        let is_light = list::WHOLE_WORK_VERBS.has(&step.verb) && step.topics.is_empty()
            || tokens.says("any")
            || tokens.says("anything");
        let index = match self.asked_already(&step) {
            Some(index) => index,
            None if is_light => {
                let link = main.map_or(&mut carried.link, |main| &mut self.found[main].action.link);
                *link = if is_before { OrderWord::Foremost } else { OrderWord::Then };
                return;
            }
            None => {
                let refers_back = step.refers_back && is_before && main.is_some();
                self.push(
                    sentence,
                    FoundAction::plain(Action { basis: Basis::Indirect, refers_back, ..step }),
                );
                self.found.len() - 1
            }
        };
        match (is_before, main) {
            (true, Some(main)) => self.found[index].action.needs.push(main),
            (true, None) => carried.waiting = Some(index),
            (false, Some(main)) => self.found[main].action.needs.push(index),
            (false, None) => carried.link = OrderWord::Then,
        }
    }

    fn asked_already(&self, step: &Action) -> Option<usize> {
        let is_same = |action: &Action| {
            action.verb == step.verb && (step.topics.is_empty() || action.names_any(&step.topics))
        };
        (0..self.found.len())
            .rev()
            .take(LOOK_BACK)
            .find(|&index| is_same(&self.found[index].action))
    }

    /// A condition or a place that stands before its action.
    pub(super) fn lead(&mut self, body: &[Token], carried: &mut Carried) {
        let last = self.found.last().map(|last| &last.action);
        let follows_finding = last.is_some_and(|last| {
            matches!(last.work(), VerbKind::Test | VerbKind::Run) || last.kind.learns()
        });
        let is_about_last = last.is_some_and(|last| last.names_any(&topics(body)));
        match body.word(0) {
            "before" if topics(body).is_empty() => carried.link = OrderWord::Foremost,
            "once" | "after" | "based" => carried.link = OrderWord::Then,
            "if" | "unless" | "assuming" if follows_finding => carried.link = OrderWord::Then,
            "when" if is_about_last || body.says("done") || body.says("finished") => {
                carried.link = OrderWord::Then
            }
            _ => {}
        }
        let rest = body.onward(1).source(self.text);
        match body.word(0) {
            "rather" | "instead" => {
                self.request.constraints.push(format!("Avoid {}", body.onward(2).source(self.text)))
            }
            "as" | "like" | "to" => {
                self.request.background.push(capitalised(&body.source(self.text)))
            }
            word => carried.leads.push(format!("{word} {rest}").trim_end().to_owned()),
        }
    }
}

/// An order word at the end of a clause, as in "read the docs first".
fn trailing_link(body: &[Token], needs_last: bool) -> Option<OrderWord> {
    let end = body.onward(body.len().saturating_sub(4));
    let last = end.last()?.word.as_str();
    if body.len() < 2 || body.is(body.len() - 2, Class::Determiner) {
        return None;
    }
    let is_after = end.says_any(list::AFTER_THE_REST);
    match last {
        "first" | "beforehand" if !needs_last => Some(OrderWord::Foremost),
        "afterwards" | "afterward" | "last" => Some(OrderWord::Then),
        _ => is_after.then_some(OrderWord::Then),
    }
}
