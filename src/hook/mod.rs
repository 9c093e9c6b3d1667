//! Answers a harness's prompt or plan event with the installed entries that suit it.
//!
//! Nobody asked for this context and every later turn pays for it, so it is short, says where it
//! is in doubt, and names an entry once in a session.

mod event;
mod hints;
mod session;
mod wording;

use std::path::Path;

use serde_json::Value;

use crate::config::Workspace;
use crate::error::Result;
use crate::plan::Task;
use crate::{decompose, draft, text};
use event::{Event, Subject};
use session::Session;

const PROMPT_BUDGET: usize = 200;
const PLAN_BUDGET: usize = 500;
/// Claude Code takes 10,000 characters.
const MOST_BUDGET: usize = 2400;
const MOST_TASKS: usize = 200;

/// The reply to the event in `input`, or `None` where there is nothing to say.
/// A `workdir` wins over the folder that the event names.
pub fn answer(
    input: &[u8],
    workdir: Option<&Path>,
    token_budget: Option<usize>,
) -> Result<Option<Value>> {
    // Not cleaned, since Copilot gets its prompt back.
    let Some(event) = Event::parse(&text::Decoded::new(input)?.text)? else { return Ok(None) };
    let (mut tasks, budget) = match &event.subject {
        Subject::Prompt(prompt) => (decompose::prompt_tasks(prompt), PROMPT_BUDGET),
        Subject::Plan(plan) => (plan_tasks(plan)?, PLAN_BUDGET),
    };
    tasks.retain(Task::is_open);
    tasks.truncate(MOST_TASKS);
    if tasks.is_empty() {
        return Ok(None);
    }
    let workspace = Workspace::open(workdir.unwrap_or(&event.cwd))?;
    let mut hints = hints::find(&workspace, &tasks, &event)?;
    if hints.is_empty() {
        return Ok(None);
    }
    // Filtered last, so that a weaker entry does not take the place of one already named.
    let session = Session::open(event.session.as_deref());
    hints.retain(|hint| !session.was_told(&hint.entry));
    let budget = token_budget.unwrap_or(budget).min(MOST_BUDGET);
    let context = wording::context(&event, &mut hints, budget);
    session.remember(hints.iter().map(|hint| &hint.entry));
    Ok((!hints.is_empty()).then(|| event.reply(&context)))
}

fn plan_tasks(plan: &str) -> Result<Vec<Task>> {
    let tasks = draft::parse(plan, None)?.tasks;
    Ok(if tasks.is_empty() { decompose::prompt_tasks(plan) } else { tasks })
}
