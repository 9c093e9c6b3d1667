//! Gives a model's result its plan, and removes what the options turn off.

use std::collections::HashSet;

use super::normalize::POSITION;
use super::plan::dependency_on;
use super::resolve::ActionNeeds;
use super::steps::Steps;
use super::{Direction, Record};

/// Dependencies are resolved first, while every action still stands where the model counted it.
pub fn settle(record: &mut Record) {
    if !record.options.map_dependencies {
        record.result.secondary.iter_mut().for_each(|intent| intent.dependency = None);
        record.result.action_stack.iter_mut().for_each(|action| action.dependency = None);
    }
    let mut steps = Steps::of(record);
    let count = steps.needs.len();
    if !record.options.extract_implicit {
        remove_implicit(record, &mut steps);
    }
    let actions = &mut record.result.action_stack;
    for (index, needs) in steps.needs.iter().enumerate() {
        let Some(words) = &actions[index].dependency else { continue };
        // A position stops being true when an action comes or goes.
        if actions.len() < count || words.split("; ").any(|part| part.starts_with(POSITION)) {
            let named = dependency_on(needs.actions.iter().map(|&need| &*actions[need].text));
            let parts: Vec<String> = named.into_iter().chain(needs.unresolved()).collect();
            actions[index].dependency = (!parts.is_empty()).then(|| parts.join("; "));
        }
    }
    record.plan = Some(steps.stored_plan(record));
}

fn remove_implicit(record: &mut Record, steps: &mut Steps) {
    let result = &mut record.result;
    let hinted: HashSet<String> = result.directions.implicit_texts().map(Into::into).collect();
    result.secondary.retain(|intent| !intent.implicit);
    for direction in Direction::ALL {
        result.directions.of_mut(direction).retain(|item| !item.implicit);
    }
    let actions = &mut result.action_stack;
    let kept: Vec<usize> =
        (0..actions.len()).filter(|&index| !hinted.contains(&actions[index].text)).collect();
    // If every action is implicit, all are kept, since nothing would be left.
    if kept.is_empty() || kept.len() == actions.len() {
        return;
    }
    let graph = steps.graph().keeping(&kept);
    let needs_of = |(new, &old): (usize, &usize)| ActionNeeds {
        actions: graph.needs(new).to_vec(),
        ..std::mem::take(&mut steps.needs[old])
    };
    steps.needs = kept.iter().enumerate().map(needs_of).collect();
    actions.retain(|action| !hinted.contains(&action.text));
}
