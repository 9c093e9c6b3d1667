//! The tasks of a draft plan as actions, one each, with the order that the plan declares.

use super::grammar;
use super::order;
use super::reading::{Action, Basis, OrderWord, Understanding};
use crate::draft::Dialect;
use crate::plan::{Graph, Order, Plan, Task, faults};
use crate::text::markdown;

pub fn read(text: &str, draft: Plan) -> Understanding {
    let Plan { dialect, tasks, mut constraints, mut diagnostics, .. } = draft;
    diagnostics.extend(faults::find(&tasks));
    let declared = Graph::of_tasks(&tasks);
    // These plans are run from top to bottom, but for the tasks that they mark as parallel.
    let is_sequence = dialect.order == Order::Sequence || tasks.iter().any(|task| task.parallel);
    let action = |(index, task): (usize, &Task)| {
        let read = grammar::read_task(&task.text);
        let before = index.checked_sub(1).map(|before| &tasks[before]);
        let link = link(task, before, is_sequence).unwrap_or(read.link);
        Action {
            detail: task.detail.clone(),
            files: task.files.clone(),
            line: task.line,
            is_done: !task.is_open(),
            is_item: true,
            needs: declared.needs(index).to_vec(),
            is_placed: link == OrderWord::None
                && (!task.depends_on.is_empty() || dialect.order == Order::Declared),
            basis: if task.optional { Basis::Hedged } else { Basis::Command },
            sentence: index,
            link,
            ..read
        }
    };
    let mut actions: Vec<Action> = tasks.iter().enumerate().map(action).collect();
    tie_parts(&tasks, &declared, &mut actions);
    let is_rule = |&index: &usize| dialect == Dialect::LIST && grammar::forbids(&tasks[index].text);
    let (rules, work): (Vec<usize>, Vec<usize>) = (0..tasks.len()).partition(is_rule);
    if !work.is_empty() {
        constraints.extend(rules.into_iter().map(|index| tasks[index].text.clone()));
        order::select(&mut actions, work);
    }
    Understanding {
        actions,
        constraints,
        diagnostics,
        title: title(text),
        drafted: tasks,
        ..Understanding::default()
    }
}

fn link(task: &Task, before: Option<&Task>, is_sequence: bool) -> Option<OrderWord> {
    let before = before?;
    if task.parallel && before.parallel && before.section == task.section {
        return Some(OrderWord::Parallel);
    }
    (is_sequence || task.checkpoint || before.checkpoint).then_some(OrderWord::Then)
}

/// A task is finished when its parts are, and its parts wait for what it waits for.
fn tie_parts(tasks: &[Task], declared: &Graph, actions: &mut [Action]) {
    for (index, task) in tasks.iter().enumerate() {
        let Some(parent) = task.parent else { continue };
        let inherited = declared.needs(parent).iter().take(Graph::MOST_SHARED_NEEDS);
        actions[index].needs.extend(inherited.filter(|&&need| tasks[need].parent != Some(parent)));
        if !declared.needs(index).contains(&parent) {
            actions[parent].needs.push(index);
            actions[parent].is_placed = true;
        }
    }
}

fn title(text: &str) -> Option<Action> {
    let (level, title) = markdown::headings(text).next()?;
    (level == 1 && !title.is_empty()).then(|| grammar::read_task(title))
}
