//! What can be settled only once all actions are known: goals, shared objects and pronouns.

use super::report::{Statement, report};
use super::state::{ClauseReader, FoundAction};
use super::{correction, pronoun, referent, symptom};
use crate::decompose::lexicon::VerbKind;
use crate::decompose::order;
use crate::decompose::reading::{Action, Basis, OrderWord, Understanding};
use crate::record::Ambiguity;

/// `failure` is the line of a pasted log that says what failed.
pub fn finish(reader: ClauseReader, failure: Option<&str>) -> Understanding {
    let ClauseReader { text, mut found, mut request, statements, holds_off, corrections, .. } =
        reader;
    let stated = statements.iter().map(|statement| statement.symptom);
    let named = found.iter().map(|found| symptom::of_action(&found.action));
    request.symptom = stated.chain(named).max().unwrap_or_default();
    share_objects(&mut found);
    carry_senses(&mut found);
    correction::apply(&corrections, &mut found, &mut request);
    pronoun::resolve(&mut found);
    found.retain(|found| !found.is_taken_back);
    referent::name(text, &mut found, &statements, failure);
    let (goals, steps): (Vec<usize>, _) =
        (0..found.len()).partition(|&index| is_goal(&found, index));
    request.actions = found.into_iter().map(|found| found.action).collect();
    let heads_all = |goal: &&Action| !goal.topics.is_empty() && goals.first() == Some(&0);
    request.title = request.actions.first().filter(heads_all).filter(|_| goals.len() == 1).cloned();
    for goal in goals {
        let Action { text, link, topics, .. } = request.actions[goal].clone();
        if let Some(next) = request.actions.get_mut(goal + 1) {
            next.link = if next.link == OrderWord::None { link } else { next.link };
            if !topics.is_empty() {
                next.add_detail(&text);
            }
        }
        if !topics.is_empty() {
            request.background.push(format!("Goal: {text}"));
        }
    }
    order::select(&mut request.actions, steps);
    if holds_off {
        put_off_changes(&mut request);
    }
    add_reports(text, &statements, failure, &mut request.actions);
    question_lone_pronoun(&mut request);
    request
}

/// After "don't change anything yet", a change is only an idea. If nothing else is asked for, the
/// task is to think it over.
fn put_off_changes(request: &mut Understanding) {
    let is_change = |action: &Action| action.work().builds() || action.kind == VerbKind::Ship;
    let actions = &mut request.actions;
    let (ideas, work): (Vec<usize>, _) =
        (0..actions.len()).partition(|&it| is_change(&actions[it]));
    let Some(&first) = ideas.first() else { return };
    let ideas: Vec<&str> = ideas.iter().map(|&index| actions[index].text.as_str()).collect();
    let ideas = ideas.join("; ");
    if work.is_empty() {
        *actions = vec![Action {
            text: format!("Consider, without doing it yet: {ideas}"),
            verb: "consider".to_owned(),
            target: format!("\"{ideas}\""),
            kind: VerbKind::Design,
            basis: Basis::Indirect,
            line: actions[first].line,
            ..Action::default()
        }];
    } else {
        request.background.push(format!("An idea, not to be done yet: {ideas}"));
        order::select(actions, work);
    }
}

/// A report is a task if nothing else is asked for, or if "also" sets it apart from the rest.
fn add_reports(
    text: &str,
    statements: &[Statement],
    failure: Option<&str>,
    actions: &mut Vec<Action>,
) {
    let symptoms = || statements.iter().filter(|statement| statement.is_symptom());
    let specific = || symptoms().filter(|symptom| symptom.is_specific);
    if actions.is_empty() {
        let asked = statements
            .iter()
            .filter(|it| it.is_question)
            .find_map(|it| it.as_question_or_title(text));
        let reported = specific().next().map(|symptom| symptom.as_report(text));
        let reported =
            reported.or(failure.map(report)).or(symptoms().next().map(|it| it.as_report(text)));
        let titled = || statements.first()?.as_question_or_title(text);
        actions.extend(asked.or(reported).or_else(titled));
    }
    let Some(first) = actions.first() else { return };
    let precedes_also = |symptom: &Statement| {
        first.link == OrderWord::Also && symptom.sentence + 1 == first.sentence
    };
    let is_taken_up = |symptom: &Statement| {
        let next = actions.partition_point(|action| action.sentence < symptom.sentence);
        actions.get(next).is_some_and(|action| {
            action.sentence <= symptom.sentence + 1 && action.link != OrderWord::Also
        })
    };
    let apart = specific().filter(|it| (it.is_further || precedes_also(it)) && !is_taken_up(it));
    let mut reports: Vec<Action> =
        apart.map(|it| Action { link: OrderWord::Also, ..it.as_report(text) }).collect();
    reports.dedup_by_key(|report| report.sentence);
    actions.extend(reports);
    let mut as_written: Vec<usize> = (0..actions.len()).collect();
    as_written.sort_by_key(|&index| actions[index].sentence);
    order::select(actions, as_written);
}

/// "Fix it", with nothing else said, names no work.
fn question_lone_pronoun(request: &mut Understanding) {
    if let [only] = request.actions.as_mut_slice()
        && only.refers_back
        && only.topics.is_empty()
        && !only.target.starts_with('"')
        && request.background.is_empty()
        && request.constraints.is_empty()
    {
        only.basis = Basis::Guessed;
        let suggestion = format!("What does \"{}\" refer to? Name it.", only.text);
        request.doubts.push(Ambiguity { text: only.text.clone(), suggestion });
    }
}

/// Whether an action only announces the ones after it, as "I need some help" does.
fn is_goal(found: &[FoundAction], index: usize) -> bool {
    let this = &found[index];
    let mut later = found[index + 1..].iter().filter(|later| later.action.basis != Basis::Implied);
    let Some(next) = later.next() else { return false };
    let (action, following) = (&this.action, &next.action);
    if this.introduces {
        let is_step =
            |found: &FoundAction| found.action.is_item || found.action.sentence == action.sentence;
        let is_vacant =
            action.topics.is_empty() && (this.is_light || this.is_wish || is_step(next));
        return is_vacant || is_step(next) && later.next().is_some_and(is_step);
    }
    if is_restated(this, following) {
        return true;
    }
    let is_vacant = action.topics.is_empty() && !action.refers_back;
    if is_vacant && (this.is_wish || action.verb == "help") {
        return true;
    }
    if !this.is_wish
        || following.sentence == action.sentence && !next.is_asked
        || following.is_implicit()
    {
        return false;
    }
    let shares_topic = action.names_any(&following.topics);
    let is_like = action.verb == following.verb
        || action.kind.learns() && (following.kind.learns() || following.verb == "provide");
    match following.link {
        OrderWord::First => true,
        OrderWord::None if next.is_wish => false,
        OrderWord::None if index == 0 && this.is_light && action.kind.learns() && next.is_asked => {
            true
        }
        OrderWord::None if this.asks_for_help => {
            following.verb != "ensure" && (shares_topic || next.is_asked && index == 0)
        }
        OrderWord::None => {
            let is_handed_over = next.is_asked
                && following.work() != VerbKind::Test
                && !matches!(following.work(), VerbKind::Document | VerbKind::Ship);
            let is_loose = this.is_light || action.verb == "provide";
            shares_topic && (is_like || is_handed_over && is_loose)
                || is_handed_over && is_loose && following.refers_back
        }
        _ => false,
    }
}

/// "It should be a string. Fix it." and "Does it build? Check that." each ask for one thing.
fn is_restated(this: &FoundAction, next: &Action) -> bool {
    let asks = this.action.text.ends_with('?') && this.action.kind == next.kind;
    let is_same_work = asks && matches!(next.kind, VerbKind::Test | VerbKind::Study)
        || this.is_requirement && next.kind == VerbKind::Fix;
    let is_bare = next.topics.is_empty() || next.refers_back && next.topics.len() == 1;
    is_same_work && is_bare && next.link == OrderWord::None
}

/// Some verbs take their sense from the work before them.
fn carry_senses(found: &mut [FoundAction]) {
    for index in 1..found.len() {
        let [FoundAction { action: before, .. }, FoundAction { action, .. }] =
            &mut found[index - 1..=index]
        else {
            continue;
        };
        let is_joined = before.sentence == action.sentence;
        let tries_out = matches!(before.work(), VerbKind::Test | VerbKind::Fix | VerbKind::Change);
        action.kind = match action.verb.as_str() {
            // "Write the tests and run them".
            "run" if action.refers_back && action.topics.is_empty() && tries_out => VerbKind::Test,
            // "Upgrade it and see what breaks".
            "see" if is_joined && (before.kind.builds() || before.kind == VerbKind::Run) => {
                VerbKind::Test
            }
            // "Run the query and paste the rows".
            "paste" | "print" | "show" | "give"
                if is_joined
                    && action.refers_back
                    && matches!(before.kind, VerbKind::Run | VerbKind::Test | VerbKind::Study) =>
            {
                VerbKind::Explain
            }
            _ => action.kind,
        };
    }
}

/// In "build and deploy the app", both verbs take the object.
fn share_objects(found: &mut [FoundAction]) {
    for index in (1..found.len()).rev() {
        let [FoundAction { action: bare, introduces: false, .. }, FoundAction { action: next, .. }] =
            &mut found[index - 1..=index]
        else {
            continue;
        };
        let Some(object) = next.object.clone() else { continue };
        if bare.target.is_empty()
            && bare.sentence == next.sentence
            && next.link == OrderWord::None
            && !(bare.kind == VerbKind::Ship && next.verb != "push" && next.verb != "deploy")
        {
            bare.text = format!("{} {object}", bare.text);
            bare.target.clone_from(&object);
            bare.topics.clone_from(&next.topics);
            bare.object = Some(object);
            next.refers_back = true;
        }
    }
}
