//! Answers a harness's prompt or plan event with the installed entries that surely suit it.
//!
//! Nobody asked for this context and it is paid for on every turn, so doubt means silence.

mod event;
mod permission;

use std::path::Path;

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::align::{self, Confidence, Options};
use crate::config::Workspace;
use crate::error::Result;
use crate::plan::Task;
use crate::surface::{Entry, Origin, Selection, Surface};
use crate::{decompose, draft, text};
use event::{Event, Subject};
use permission::Permissions;

const PROMPT_BUDGET: usize = 200;
const PLAN_BUDGET: usize = 500;
/// Claude Code takes 10,000 characters.
const MOST_BUDGET: usize = 2400;
/// A request stands at either end of a long prompt, and what was pasted lies between.
const PROMPT_END_BYTES: usize = 2000;
const MOST_TASKS: usize = 200;
const DESCRIPTION_CHARACTERS: usize = 140;
const TASK_CHARACTERS: usize = 60;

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
        Subject::Prompt(prompt) => (prompt_tasks(&text::clean(prompt))?, PROMPT_BUDGET),
        Subject::Plan(plan) => (plan_tasks(plan)?, PLAN_BUDGET),
    };
    tasks.retain(Task::is_open);
    tasks.truncate(MOST_TASKS);
    if tasks.is_empty() {
        return Ok(None);
    }
    let workspace = Workspace::open(workdir.unwrap_or(&event.cwd))?;
    let suited = suited(&workspace, &tasks)?;
    let budget = token_budget.unwrap_or(budget).min(MOST_BUDGET);
    Ok(context(&event.subject, &suited, budget).map(|context| event.reply(&context)))
}

fn prompt_tasks(prompt: &str) -> Result<Vec<Task>> {
    let prompt = prompt.trim();
    // With a slash command, the person has already chosen.
    let first = prompt.split_whitespace().next().unwrap_or("/");
    if first.strip_prefix('/').is_some_and(|name| !name.contains('/')) {
        return Ok(Vec::new());
    }
    // One word, such as "perfect" or "continue", is a reply and no request.
    if first == prompt && prompt.is_ascii() {
        return Ok(Vec::new());
    }
    if prompt.len() <= 2 * PROMPT_END_BYTES {
        return decompose::tasks(prompt);
    }
    let start = &prompt[..prompt.floor_char_boundary(PROMPT_END_BYTES)];
    let end = &prompt[prompt.floor_char_boundary(prompt.len() - PROMPT_END_BYTES)..];
    // The last paragraph or line alone, or what was pasted would drown it.
    let last = end.rsplit_once("\n\n").or(end.rsplit_once('\n')).map_or(end, |(_, last)| last);
    let parts = [start, last].into_iter().filter_map(|part| decompose::tasks(part).ok());
    Ok(parts.flatten().collect())
}

fn plan_tasks(plan: &str) -> Result<Vec<Task>> {
    let tasks = draft::parse(plan, None)?.tasks;
    if tasks.is_empty() { prompt_tasks(plan) } else { Ok(tasks) }
}

/// The strong matches that the agent may use, best first, each with the task that it suits best.
fn suited<'a>(workspace: &Workspace, tasks: &'a [Task]) -> Result<Vec<(Entry, &'a Task)>> {
    let surface = Surface::find(workspace, &Selection::default())?;
    let (index, plans) = align::align_together(&[tasks], &surface, &Options::new(workspace))?;
    let mut strong = Vec::new();
    for (aligned, task) in plans.iter().flatten().zip(tasks) {
        let sure = aligned.matches.iter().filter(|one| one.confidence == Some(Confidence::Strong));
        strong.extend(sure.map(|found| (found, task)));
    }
    if strong.is_empty() {
        return Ok(Vec::new());
    }
    strong.sort_by_key(|(found, _)| std::cmp::Reverse(found.score));

    let permissions = Permissions::of(workspace);
    let (mut suited, mut seen) = (Vec::new(), FxHashSet::default());
    for (found, task) in strong {
        let entry = &index.entries[found.entry];
        let is_wanted = entry.origin != Origin::Builtin || workspace.config.defaults.builtin;
        if is_wanted && seen.insert(found.entry) && permissions.allow(entry) {
            suited.push((entry.clone(), task));
        }
    }
    Ok(suited)
}

fn context(subject: &Subject, suited: &[(Entry, &Task)], budget: usize) -> Option<String> {
    let is_plan = matches!(subject, Subject::Plan(_));
    let heading = format!(
        "pde: these installed entries match the {}. Use those that fit, and add no work for them.",
        if is_plan { "plan" } else { "request" }
    );
    let mut context = heading.clone();
    for (entry, task) in suited {
        let description = text::shorten(&entry.description, DESCRIPTION_CHARACTERS);
        let place = match entry.origin {
            Origin::Builtin => format!("pde skills show {}", entry.name),
            _ => entry.file.clone(),
        };
        let task = is_plan.then(|| text::shorten(&task.text, TASK_CHARACTERS));
        let task = task.map(|task| format!(", for \"{task}\"")).unwrap_or_default();
        let line = format!("- {} `{}` ({place}){task}: {description}", entry.kind, entry.name);
        let longer = format!("{context}\n{}", text::one_line(&line));
        if text::estimate_tokens(&longer) <= budget {
            context = longer;
        }
    }
    (context != heading).then_some(context)
}
