//! An arranged request in the shape of a `DecompositionResult`.

use rustc_hash::FxHashSet;

use super::lexicon::{List, Phrases, Shape, Token, Tokens, VerbKind, list, tokens, verb_at};
use super::reading::{Action, Basis, Understanding};
use super::vague::{VaguePhrase, Vagueness, vague_phrases};
use super::{confidence, context};
use crate::plan::Task;
use crate::record::{
    self, Ambiguity, DecompositionResult, Direction, DirectionItem, Directions, PrimaryIntent,
    SecondaryIntent, Urgency,
};

const URGENCIES: [(Urgency, List); 2] =
    [(Urgency::Immediate, list::URGENT), (Urgency::Persistent, list::NOT_URGENT)];

/// `tasks` has one for each action.
pub fn of(request: &Understanding, tasks: &[Task]) -> DecompositionResult {
    let actions = &request.actions;
    let vague: Vec<_> = actions.iter().map(vague_in).collect();
    let main = request.title.is_none().then(|| main_action(actions)).flatten();
    let action_stack = record::action_stack(tasks);
    let (mut directions, mut secondary) = (Directions::default(), Vec::new());
    for (index, (action, vague)) in actions.iter().zip(&vague).enumerate() {
        let (confidence, implicit) = (confidence::of_action(action, vague), action.is_implicit());
        let record::StackAction { text, direction, dependency, .. } = action_stack[index].clone();
        directions.of_mut(direction).push(DirectionItem { text, confidence, implicit });
        if Some(index) != main {
            let (verb, target) = (action.verb.clone(), target(action));
            secondary.push(SecondaryIntent {
                action: verb,
                target,
                implicit,
                dependency,
                confidence,
            });
        }
    }
    let primary =
        request.title.as_ref().or(main.map(|index| &actions[index])).map(|action| PrimaryIntent {
            action: action.verb.clone(),
            target: target(action),
            urgency: urgency(&request.prompt.typed),
            confidence: confidence::of_request(request, action, &vague_in(action)),
        });
    DecompositionResult {
        primary: primary.unwrap_or_default(),
        secondary,
        context: context::context(request),
        outputs: context::outputs(request),
        directions,
        action_stack,
        ambiguities: ambiguities(request, vague),
    }
}

/// The first plainly stated work that makes or changes something, or else the first of any kind.
pub fn main_action(actions: &[Action]) -> Option<usize> {
    let rank = |action: &Action| {
        (
            action.is_implicit(),
            !action.work().builds() || action.kind == VerbKind::Prepare,
            action.sentence,
        )
    };
    (0..actions.len()).min_by_key(|&index| rank(&actions[index]))
}

/// A verb without an object, such as "commit", works on the rest of the request.
fn target(action: &Action) -> String {
    if action.target.is_empty() { "the work".to_owned() } else { action.target.clone() }
}

fn vague_in(action: &Action) -> Vec<VaguePhrase> {
    // A report says how things are, so its "too slow" leaves nothing open.
    if matches!(action.basis, Basis::None | Basis::Reported) {
        Vec::new()
    } else {
        vague_phrases(&action.text)
    }
}

fn urgency(text: &str) -> Urgency {
    const SAMPLE_BYTES: usize = 20_000;
    let (table, all) =
        (Phrases::new(URGENCIES), tokens(text, 0..text.floor_char_boundary(SAMPLE_BYTES)));
    let said_at = |at: usize| {
        let (urgency, length) = table.at(&all[at..])?;
        (!describes_a_thing(text, &all, at, at + length)).then_some(urgency)
    };
    (0..all.len()).find_map(said_at).unwrap_or_default()
}

/// "An emergency contact" and "ongoing orders" say nothing of the work, as "an urgent fix" does.
fn describes_a_thing(text: &str, all: &[Token], start: usize, end: usize) -> bool {
    let Some(next) = all.get(end).filter(|next| next.is_content()) else { return false };
    let opens = start == 0 || all.has_shape(start - 1, Shape::Mark);
    let is_label = opens && verb_at(&all[end..]).is_some()
        || text[all[start].start..next.start].contains('\n');
    let mut noun = all[end..].iter().take(3).take_while(|token| token.is_content());
    list::URGENT_ADJECTIVES.has(all.word(end - 1))
        && !is_label
        && !next.word.ends_with("ing")
        && !noun.any(|token| list::WORK_NOUNS.has(&token.word))
}

/// `vague` has the phrases of each action.
fn ambiguities(request: &Understanding, vague: Vec<Vec<VaguePhrase>>) -> Vec<Ambiguity> {
    let in_actions = request.actions.iter().zip(vague).flat_map(|(action, found)| {
        // "Which is faster?" asks for the measure that it lacks.
        let is_inquiry = action.text.ends_with('?') && action.direction() == Direction::South
            || action.kind.learns() && action.target.starts_with("whether ");
        found.into_iter().filter(move |found| !is_inquiry || found.kind != Vagueness::Quality)
    });
    // "It used to be faster" describes; only doubts and open lists leave the work open.
    let in_background = request.background.iter().flat_map(|sentence| vague_phrases(sentence));
    let in_background =
        in_background.filter(|found| matches!(found.kind, Vagueness::Hedge | Vagueness::OpenList));
    let phrases = in_actions.chain(in_background).map(Ambiguity::from);
    let mut seen = FxHashSet::default();
    request
        .doubts
        .iter()
        .cloned()
        .chain(phrases)
        .filter(|doubt| seen.insert(doubt.text.to_lowercase()))
        .collect()
}
