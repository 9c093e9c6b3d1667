//! Which action needs which: first the order that is stated, then the order that is necessary.

mod infer;
pub mod procedure;

use super::lexicon::VerbKind;
use super::reading::{Action, Basis, OrderWord};
use crate::plan::Graph;
use crate::record::RequestOptions;

/// Rules that compare every pair of actions stop at this many.
const SMALL_PLAN: usize = 200;

/// Gives each action its needs and puts it after them.
pub fn arrange(actions: &mut Vec<Action>, options: RequestOptions) {
    let is_kept = |action: &Action| options.extract_implicit || !action.is_implicit();
    // A request that is all hints would be left with nothing.
    if !actions.iter().any(is_kept) {
        actions.iter_mut().for_each(|action| action.basis = Basis::None);
    }
    // Hints go last, since one may carry the order word for those after it.
    let graph = graph(actions);
    for (index, action) in actions.iter_mut().enumerate() {
        action.needs =
            if options.map_dependencies { graph.needs(index).to_vec() } else { Vec::new() };
    }
    let kept = graph.order().into_iter().filter(|&index| is_kept(&actions[index])).collect();
    select(actions, kept);
}

/// Keeps the actions at `indexes`, in that order, and the order that the others gave them.
pub fn select(actions: &mut Vec<Action>, indexes: Vec<usize>) {
    let kept = stated(actions).keeping(&indexes);
    *actions = indexes.into_iter().map(|index| std::mem::take(&mut actions[index])).collect();
    for (index, action) in actions.iter_mut().enumerate() {
        action.needs = kept.needs(index).to_vec();
    }
}

pub fn stated(actions: &[Action]) -> Graph {
    let mut graph = Graph::new(actions.len());
    for (index, action) in actions.iter().enumerate() {
        let others = action.needs.iter().filter(|&&need| need != index && need < actions.len());
        others.for_each(|&need| graph.add_need(index, need));
    }
    graph
}

fn graph(actions: &[Action]) -> Graph {
    let mut graph = stated(actions);
    put_foremost_first(actions, &mut graph);
    put_creation_before_its_use(actions, &mut graph);
    without_shortcuts(&infer::needs(actions, graph), actions)
}

/// "But first …": all that was said earlier waits for it.
fn put_foremost_first(actions: &[Action], graph: &mut Graph) {
    let mut start = 0;
    for (index, action) in actions.iter().enumerate() {
        if action.link == OrderWord::Foremost && action.needs.is_empty() {
            (start..index).for_each(|earlier| graph.add_need(earlier, index));
            start = index + 1;
        }
    }
}

/// "Deploy the API" waits for "build the API", even if that is written later.
fn put_creation_before_its_use(actions: &[Action], graph: &mut Graph) {
    if actions.len() > SMALL_PLAN {
        return;
    }
    for (index, action) in actions.iter().enumerate() {
        if action.is_placed || !matches!(action.link, OrderWord::None | OrderWord::Also) {
            continue;
        }
        let uses = |later: &Action| match (action.work(), later.work()) {
            (VerbKind::Ship, VerbKind::Test) => later.kind == VerbKind::Create,
            (VerbKind::Ship | VerbKind::Test, VerbKind::Create) => {
                action.kind != VerbKind::Create
                    && later.object.is_some()
                    && later.object == action.object
            }
            _ => false,
        };
        // An order word between the two has the say.
        let is_unordered = |(_, later): &(usize, &Action)| {
            !matches!(later.link, OrderWord::Then | OrderWord::Parallel)
        };
        for (later, other) in actions.iter().enumerate().skip(index + 1).take_while(is_unordered) {
            if uses(other) && !other.refers_back && !graph.depends_on(later, index) {
                graph.add_need(index, later);
            }
        }
    }
}

/// `graph` without the inferred needs that another need already implies.
fn without_shortcuts(graph: &Graph, actions: &[Action]) -> Graph {
    let mut reduced = Graph::new(actions.len());
    for (index, action) in actions.iter().enumerate() {
        let needs = graph.needs(index);
        let implies = |other: usize, need: usize| {
            if actions.len() <= SMALL_PLAN / 4 {
                graph.depends_on(other, need)
            } else {
                graph.needs(other).binary_search(&need).is_ok()
            }
        };
        let is_implied = |need: usize| {
            needs.len() <= Graph::MOST_SHARED_NEEDS
                && !action.needs.contains(&need)
                && needs.iter().any(|&other| other != need && implies(other, need))
        };
        needs
            .iter()
            .filter(|&&need| !is_implied(need))
            .for_each(|&need| reduced.add_need(index, need));
    }
    reduced
}
