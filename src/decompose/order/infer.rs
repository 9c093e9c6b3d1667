//! One walk over the actions that adds the needs of order words and of the work itself.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::decompose::lexicon::{VerbKind, list};
use crate::decompose::reading::{Action, Basis, OrderWord, Product};
use crate::plan::Graph;

/// `stated` with the further needs. Each points backwards in its order, so none closes a cycle.
pub fn needs(actions: &[Action], stated: Graph) -> Graph {
    let order = stated.order();
    let mut walk = Inference { actions, graph: stated, ..Inference::default() };
    order.into_iter().for_each(|index| walk.visit(index));
    walk.graph
}

#[derive(Default)]
struct Inference<'a> {
    actions: &'a [Action],
    graph: Graph,
    previous: Option<usize>,
    /// Actions since the last one that waited for all before it.
    open: Vec<usize>,
    needed: FxHashSet<usize>,
    /// What a test waits for.
    built: Vec<usize>,
    /// Something has waited for all of `built`, so the next building work starts it anew.
    is_built_taken: bool,
    /// What everything from here on waits for: a "first", or what came before a "then".
    gate: Vec<usize>,
    /// The last research, design or set-up, which the rest of its sentence builds on.
    groundwork: Option<usize>,
    /// The action that made or studied each topic or file.
    sources: FxHashMap<&'a str, usize>,
}

impl<'a> Inference<'a> {
    fn visit(&mut self, index: usize) {
        let action = &self.actions[index];
        let is_open = action.basis != Basis::Implied && !action.is_placed;
        if let Some(previous) = self.previous.filter(|_| is_open) {
            self.needs(index, previous)
                .into_iter()
                .for_each(|need| self.graph.add_need(index, need));
        }
        self.needed.extend(self.graph.needs(index));
        self.remember(index);
    }

    fn needs(&mut self, index: usize, previous: usize) -> Vec<usize> {
        let (action, before) = (&self.actions[index], &self.actions[previous]);
        match action.link {
            OrderWord::First | OrderWord::Foremost => Vec::new(),
            OrderWord::Parallel => self.gate.clone(),
            OrderWord::Then => {
                let all = self.all_so_far(previous);
                self.gate = capped(&all, index);
                all
            }
            _ if waits_for_all(before, action) => self.all_so_far(previous),
            _ => self.necessary(index, previous),
        }
    }

    fn all_so_far(&mut self, previous: usize) -> Vec<usize> {
        let mut open = std::mem::take(&mut self.open);
        open.retain(|index| !self.needed.contains(index));
        open.push(previous);
        open
    }

    fn necessary(&mut self, index: usize, previous: usize) -> Vec<usize> {
        let (actions, action) = (self.actions, &self.actions[index]);
        let source = |name: &String| self.sources.get(name.as_str()).copied();
        let by_topic = action.topics.iter().filter_map(source);
        let mut needs: Vec<usize> =
            by_topic.filter(|&source| builds_on(&actions[source], action)).collect();
        // New tests for a named thing wait for that thing alone.
        let is_aimed = !needs.is_empty()
            && action.product == Some(Product::Tests)
            && action.kind != VerbKind::Run;
        needs.extend(
            action
                .files
                .iter()
                .filter_map(source)
                .filter(|&source| actions[source].kind == VerbKind::Create),
        );
        let joins_all = action.work() == VerbKind::Connect
            && action.target.split(' ').any(|word| list::ALL_THE_WORK.has(word));
        if action.work() == VerbKind::Test && !is_aimed || joins_all {
            needs.extend(&self.built);
            self.built = capped(&self.built, index);
            self.is_built_taken = true;
        }
        needs.extend(self.groundwork.filter(|&earlier| rests_on(&actions[earlier], action)));
        needs.extend(follows(&actions[previous], action).then_some(previous));
        needs.extend(&self.gate);
        needs
    }

    fn remember(&mut self, index: usize) {
        let action = &self.actions[index];
        let work = action.work();
        self.open.push(index);
        if work.builds() {
            if std::mem::take(&mut self.is_built_taken) {
                self.built.clear();
            }
            self.built.push(index);
        }
        if action.basis == Basis::Implied {
            return;
        }
        self.previous = Some(index);
        if matches!(action.link, OrderWord::First | OrderWord::Foremost) {
            self.gate = vec![index];
        }
        let from_here = |name: &'a String| (name.as_str(), index);
        if work == VerbKind::Create {
            // Later words say where a new thing goes, not what it is.
            self.sources.extend(action.topics.iter().take(3).chain(&action.files).map(from_here));
        } else if matches!(work, VerbKind::Study | VerbKind::Design | VerbKind::Prepare) {
            self.groundwork = Some(index);
            self.sources.extend(action.topics.iter().map(from_here));
        }
    }
}

fn capped(needs: &[usize], stand_in: usize) -> Vec<usize> {
    if needs.len() > Graph::MOST_SHARED_NEEDS { vec![stand_in] } else { needs.to_vec() }
}

/// Shipping and reporting back come after all the work so far.
fn waits_for_all(before: &Action, action: &Action) -> bool {
    match action.work() {
        VerbKind::Ship => action.link != OrderWord::Also || before.work() != VerbKind::Ship,
        VerbKind::Explain => {
            let sums_up =
                before.sentence == action.sentence || action.refers_back || action.topics.len() < 2;
            sums_up && action.link != OrderWord::Also && before.work() != VerbKind::Explain
        }
        _ => false,
    }
}

/// Whether `action` needs the earlier `source`, given that both name the same thing.
fn builds_on(source: &Action, action: &Action) -> bool {
    match (source.work(), action.work()) {
        // Two things of a kind share a word, as "user service" and "order service" do.
        (VerbKind::Create, VerbKind::Create) => {
            source.object.as_ref().is_some_and(|object| action.target.contains(object.as_str()))
        }
        (first, second) => first != second,
    }
}

/// Whether `action` builds on the research, design or set-up of `earlier`.
fn rests_on(earlier: &Action, action: &Action) -> bool {
    let reaches = earlier.sentence == action.sentence
        || earlier.work() == VerbKind::Design && !action.is_item;
    reaches
        && action.link != OrderWord::Also
        && action.work().builds()
        && earlier.work() != action.work()
}

/// Whether `action` needs the one just before it.
fn follows(before: &Action, action: &Action) -> bool {
    let (first, second) = (before.work(), action.work());
    let is_joined = before.sentence == action.sentence;
    let is_next_step = is_joined && before.verb != action.verb;
    if action.refers_back {
        // Two changes to the look of a thing that exists can be made in either order.
        return first != VerbKind::Change || !list::RESTYLING_VERBS.has(&action.verb);
    }
    match (first, second) {
        _ if action.link == OrderWord::Also => false,
        (VerbKind::Test | VerbKind::Run, VerbKind::Fix) | (VerbKind::Create, VerbKind::Connect) => {
            true
        }
        (VerbKind::Run | VerbKind::Ship, VerbKind::Test | VerbKind::Tell) => true,
        (_, VerbKind::Tell) if list::NOTIFYING_VERBS.has(&action.verb) => is_joined,
        (_, VerbKind::Study) if first.builds() && action.target.ends_with("again") => true,
        (VerbKind::Study, VerbKind::Study) | (VerbKind::Prepare, _) => is_next_step,
        (VerbKind::Study | VerbKind::Design, _) => {
            is_joined || first != second && !action.is_item && !before.text.ends_with('?')
        }
        (VerbKind::Ship, VerbKind::Run) => is_joined,
        (VerbKind::Explain, _) => is_joined && second != VerbKind::Explain,
        (VerbKind::Test, VerbKind::Test) => {
            is_next_step
                && (before.product.is_some() || action.product.is_some() || action.verb == "flag")
        }
        (VerbKind::Test, _) => is_joined && before.kind != VerbKind::Create,
        (VerbKind::Ship, VerbKind::Document) => action.kind == VerbKind::Document,
        (VerbKind::Ship, VerbKind::Change) => is_joined,
        // "Upgrade it and fix any errors" means those that the upgrade brings.
        (_, VerbKind::Fix)
            if is_joined
                && first.builds()
                && ["any", "what"].iter().any(|word| action.target.starts_with(word)) =>
        {
            true
        }
        (VerbKind::Run, _) => is_joined && action.kind != VerbKind::Create,
        (_, VerbKind::Run) => first.builds(),
        (_, VerbKind::Document) => {
            first.builds() && action.topics.len() < 2 && action.files.is_empty()
        }
        (_, VerbKind::Change | VerbKind::Fix | VerbKind::Remove) => {
            first.builds()
                && action.topics.iter().any(|topic| list::REFERRING_CODE_STEMS.has(topic))
        }
        _ => false,
    }
}
