//! Answers a harness's prompt or plan event with the installed entries that suit it.
//!
//! Nobody asked for this context and every later turn pays for it, so it is short, says where it
//! is in doubt, and names an entry once in a session.

mod event;
mod offer;
mod plan;
mod prompt;
mod session;

use std::path::Path;

use serde_json::Value;

use crate::config::Workspace;
use crate::error::Result;
use crate::plan::{Plan, Task};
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
    let mut plan = match &event.subject {
        Subject::Prompt(_) => Plan::listed(Vec::new(), Vec::new()),
        Subject::Plan(text) => draft::parse(text, None)?,
    };
    if plan.tasks.is_empty() {
        let (Subject::Prompt(text) | Subject::Plan(text)) = &event.subject;
        plan.tasks = decompose::prompt_tasks(text);
    }
    let last = (0..plan.tasks.len()).filter(|&index| plan.tasks[index].is_open()).nth(MOST_TASKS);
    plan.tasks.truncate(last.unwrap_or(usize::MAX));
    if !plan.tasks.iter().any(Task::is_open) {
        return Ok(None);
    }
    let workspace = &Workspace::open(workdir.unwrap_or(&event.cwd))?;
    let session = &Session::open(event.session.as_deref());
    let budget = |usual: usize| token_budget.unwrap_or(usual).min(MOST_BUDGET);
    let (context, named) = match event.subject {
        Subject::Plan(_) => {
            plan::context(workspace, &plan, event.harness, session, budget(PLAN_BUDGET))?
        }
        Subject::Prompt(_) => {
            plan.tasks.retain(Task::is_open);
            prompt::context(workspace, &plan.tasks, event.harness, session, budget(PROMPT_BUDGET))?
        }
    };
    session.remember(&named);
    Ok((!named.is_empty()).then(|| event.reply(&context)))
}
