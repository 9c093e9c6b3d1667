//! Answers a harness's prompt or plan event with the installed entries that suit it.
//!
//! Nobody asked for this context and every later turn pays for it, so it is short, says where it
//! is in doubt, and names an entry once in a session.

mod event;
mod plan;
mod prompt;
mod session;

use std::path::Path;

use serde_json::Value;

use crate::config::Workspace;
use crate::error::Result;
use crate::plan::{Plan, Task};
use crate::{decompose, draft, ops, text};
use event::{Event, Submitted};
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
    let workspace = || Workspace::open(workdir.unwrap_or(&event.cwd));
    let session = Session::open(event.session.as_deref());
    let budget = |usual: usize| token_budget.unwrap_or(usual).min(MOST_BUDGET);
    let (context, named) = match &event.subject {
        Submitted::Prompt(text) => {
            let Some(mut typed) = decompose::typed_prompt(text) else { return Ok(None) };
            typed.tasks.truncate(MOST_TASKS);
            let suggestions = ops::suggest(&workspace()?, typed)?;
            prompt::context(suggestions, event.harness, &session, budget(PROMPT_BUDGET))
        }
        Submitted::Plan(text) => {
            let Some(plan) = open_plan(text)? else { return Ok(None) };
            plan::context(&workspace()?, &plan, event.harness, &session, budget(PLAN_BUDGET))?
        }
    };
    session.remember(&named);
    Ok((!named.is_empty()).then(|| event.reply(&context)))
}

/// The plan in `text`, if it has an open task. A plan in prose is read as a prompt is.
fn open_plan(text: &str) -> Result<Option<Plan>> {
    let mut plan = draft::parse(text, None)?;
    if plan.tasks.is_empty() {
        plan.tasks = decompose::typed_prompt(text).map_or_else(Vec::new, |typed| typed.tasks);
    }
    let last = (0..plan.tasks.len()).filter(|&index| plan.tasks[index].is_open()).nth(MOST_TASKS);
    plan.tasks.truncate(last.unwrap_or(usize::MAX));
    Ok(plan.tasks.iter().any(Task::is_open).then_some(plan))
}
