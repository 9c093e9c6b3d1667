//! The tasks of a draft plan as actions, one each, with the order that the plan declares.

use super::grammar;
use super::order;
use super::request::{Action, Evidence, Link, Request};
use crate::draft::Dialect;
use crate::plan::{Graph, Order, Plan, Task, faults};
use crate::text::markdown;

pub fn read(text: &str, draft: Plan) -> Request {
    let Plan { dialect, tasks, mut constraints, mut diagnostics, .. } = draft;
    diagnostics.extend(faults::find(&tasks));
    let declared = Graph::of_tasks(&tasks);
    // These plans are run from top to bottom, but for the tasks that they mark as parallel.
    let is_sequence = dialect.order == Order::Sequence || tasks.iter().any(|task| task.parallel);
    let action = |(place, task): (usize, &Task)| {
        let read = grammar::read_task(&task.text);
        let before = place.checked_sub(1).map(|before| &tasks[before]);
        let link = link(task, before, is_sequence).unwrap_or(read.link);
        Action {
            detail: task.detail.clone(),
            files: task.files.clone(),
            line: task.line,
            is_done: !task.is_open(),
            is_item: true,
            needs: declared.needs(place).to_vec(),
            is_placed: link == Link::None
                && (!task.depends_on.is_empty() || dialect.order == Order::Declared),
            evidence: if task.optional { Evidence::Hedged } else { Evidence::Command },
            sentence: place,
            link,
            ..read
        }
    };
    let mut actions: Vec<Action> = tasks.iter().enumerate().map(action).collect();
    tie_parts(&tasks, &declared, &mut actions);
    let is_rule = |&place: &usize| dialect == Dialect::LIST && grammar::forbids(&tasks[place].text);
    let (rules, work): (Vec<usize>, Vec<usize>) = (0..tasks.len()).partition(is_rule);
    if !work.is_empty() {
        constraints.extend(rules.into_iter().map(|place| tasks[place].text.clone()));
        order::select(&mut actions, work);
    }
    Request {
        actions,
        constraints,
        diagnostics,
        title: title(text),
        drafted: tasks,
        ..Request::default()
    }
}

fn link(task: &Task, before: Option<&Task>, is_sequence: bool) -> Option<Link> {
    let before = before?;
    if task.parallel && before.parallel && before.section == task.section {
        return Some(Link::Parallel);
    }
    (is_sequence || task.checkpoint || before.checkpoint).then_some(Link::Then)
}

/// A task is finished when its parts are, and its parts wait for what it waits for.
fn tie_parts(tasks: &[Task], declared: &Graph, actions: &mut [Action]) {
    for (place, task) in tasks.iter().enumerate() {
        let Some(parent) = task.parent else { continue };
        let inherited = declared.needs(parent).iter().take(Graph::MOST_SHARED_NEEDS);
        actions[place].needs.extend(inherited.filter(|&&need| tasks[need].parent != Some(parent)));
        if !declared.needs(place).contains(&parent) {
            actions[parent].needs.push(place);
            actions[parent].is_placed = true;
        }
    }
}

fn title(text: &str) -> Option<Action> {
    let (level, title) =
        markdown::prose_lines(text).find_map(|line| markdown::heading(line.text))?;
    (level == 1 && !title.is_empty()).then(|| grammar::read_task(title))
}
