//! All that an agent with no memory needs for one task, within a token budget.

use std::mem::take;

use schemars::JsonSchema;
use serde::Serialize;

use super::choose::{Choice, Chosen, choose};
use super::tracked::{Home, Tracked};
use crate::brief::{self, BYTES_PER_TOKEN, Item};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::plan::{self, Dialect, Schedule, Task, faults};
use crate::surface::Selection;
use crate::text;

const MOST_PARALLEL: usize = 8;
const MOST_CHOICES: usize = 10;
const MOST_DIAGNOSTICS: usize = 3;
/// However long the task is, the entries and the constraints may each have one part in this many
/// of the budget.
const SHARES: usize = 3;

#[derive(Debug)]
pub struct NextOptions<'a> {
    pub dialect: Option<Dialect>,
    pub selection: &'a Selection,
    pub token_budget: usize,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Next {
    /// The plan's file, or its record's id.
    pub plan: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The request that the plan answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<String>,
    /// Null when no task is left.
    pub task: Option<Task>,
    /// The task that this one is a part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_of: Option<String>,
    /// Whether all that is left of the task is to check its parts, which are done.
    #[serde(skip)]
    pub has_parts: bool,
    /// Where the task stands in full, as a file and line or as a command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read: Option<String>,
    pub constraints: Vec<String>,
    /// The skills and lessons that apply to the task.
    pub entries: Vec<Item>,
    /// Other tasks that can start now.
    pub parallel: Vec<Parallel>,
    pub done: usize,
    pub total: usize,
    /// What to run once the task is done. Words in capitals are to be filled in.
    pub command: Option<String>,
    /// The open plans, if there are several and none was named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// What was cut or left out to keep within the budget.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cut: Vec<&'static str>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Parallel {
    pub id: Option<String>,
    pub line: usize,
    pub task: String,
}

pub fn next(workspace: &Workspace, plan: Option<&str>, options: &NextOptions) -> Result<Next> {
    let mut diagnostics = Vec::new();
    let chosen = match plan {
        Some(name) => Chosen::One(Box::new(Tracked::open(workspace, name, options.dialect)?)),
        None => choose(workspace, &mut diagnostics)?,
    };
    diagnostics.truncate(MOST_DIAGNOSTICS);
    match chosen {
        Chosen::One(tracked) => of_plan(workspace, &tracked, options, diagnostics),
        Chosen::Nothing(command) => Ok(Next { command, diagnostics, ..Next::default() }),
        Chosen::Several(mut choices) => {
            let message = format!("{} plans have open tasks", choices.len());
            let error = Diagnostic::new("several-plans", Severity::Error, message);
            diagnostics.push(error.help("name the one that you mean: `pde next PLAN`"));
            let cut = Vec::from_iter((choices.len() > MOST_CHOICES).then_some("choices"));
            choices.truncate(MOST_CHOICES);
            Ok(Next { choices, cut, diagnostics, ..Next::default() })
        }
    }
}

fn of_plan(
    workspace: &Workspace,
    tracked: &Tracked,
    options: &NextOptions,
    diagnostics: Vec<Diagnostic>,
) -> Result<Next> {
    // Its intents stand in for tasks elsewhere, but cannot be ticked.
    if matches!(&tracked.home, Home::Record(stored) if stored.record.result.action_stack.is_empty())
    {
        let error = Error::new(format!("record {} has no action", tracked.argument()));
        return Err(error.help("decompose the request again, saying what is to be done"));
    }
    let (plan, tasks) = (&tracked.plan, &tracked.plan.tasks);
    let mut next = Next {
        plan: Some(tracked.name.clone()),
        title: plan.title.as_deref().map(|title| text::shorten(title, 120)),
        done: plan::count_done(tasks),
        total: tasks.len(),
        command: tracked.closing_command(),
        diagnostics,
        ..Next::default()
    };
    let faults = faults::find(tasks).into_iter().map(|fault| fault.in_file(&tracked.name));
    let mut faults: Vec<Diagnostic> = faults.collect();
    let ready = tracked.ready(&Schedule::of(tasks));
    if ready.is_empty() && next.done < next.total {
        let cycle = faults.pop().map(Error::from);
        return Err(cycle.unwrap_or_else(|| Error::new("the open tasks wait for each other")));
    }
    faults.iter_mut().for_each(|fault| fault.severity = Severity::Warning);
    next.diagnostics.extend(faults.into_iter().chain(plan.diagnostics.iter().cloned()));
    let Some((&index, beside)) = ready.split_first() else {
        next.fit(options.token_budget.saturating_mul(BYTES_PER_TOKEN));
        return Ok(next);
    };

    let task = &tasks[index];
    let parallel = |&index: &usize| {
        let Task { id, line, text, .. } = &tasks[index];
        Parallel { id: id.clone(), line: *line, task: text::shorten(text, 80) }
    };
    next.parallel = beside.iter().take(MOST_PARALLEL).map(parallel).collect();
    next.cut.extend((beside.len() > MOST_PARALLEL).then_some("parallel"));
    next.request = tracked.record().and_then(|stored| stored.record.request());
    // The text shows the task as it was written only for the sake of its code and tables.
    let has_blocks = ["```", "~~~", "| -", "|-"].iter().any(|mark| task.body.contains(mark));
    let body = if has_blocks { task.body.clone() } else { String::new() };
    next.task = Some(Task { body, ..task.clone() });
    next.part_of = task.parent.map(|parent| tasks[parent].label());
    let mut parts = tasks.iter().filter(|other| other.parent == Some(index)).peekable();
    next.has_parts = parts.peek().is_some() && parts.all(|part| !part.is_open());
    next.read = Some(match tracked.home {
        Home::File(_) => format!("{}:{}", tracked.name, task.line),
        Home::Record(_) => format!("pde tasks {} --json", tracked.argument()),
    });
    next.constraints.clone_from(&plan.constraints);
    next.command = Some(format!("pde tick {} {}", tracked.argument(), tracked.argument_for(index)));

    let budget = options.token_budget.saturating_mul(BYTES_PER_TOKEN);
    // A person does the work of a checkpoint, and needs no skills.
    if task.checkpoint {
        next.fit(budget);
        return Ok(next);
    }
    let mut briefing = brief::Options::new(workspace);
    (briefing.only, briefing.names_tasks, briefing.with_notes) = (Some(vec![index]), false, false);
    let room = budget.saturating_sub(brief::size(&next)).max(budget / SHARES);
    briefing.align.token_budget = room / BYTES_PER_TOKEN;
    let brief = brief::of(workspace, plan, options.selection, &briefing)?;
    next.cut.extend((brief.left_out > 0).then_some("entries"));
    next.entries = brief.entries;
    next.fit(budget);
    Ok(next)
}

/// Takes something away, given the bytes that are too many. False if nothing was left to take.
type Cut = fn(&mut Next, usize) -> bool;

impl Next {
    /// Gives up what matters least until the rest is within `budget` bytes. The start of the
    /// task's text and the command always stay.
    fn fit(&mut self, budget: usize) {
        if self.diagnostics.len() > MOST_DIAGNOSTICS {
            self.diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
            self.diagnostics.truncate(MOST_DIAGNOSTICS);
            self.cut.push("diagnostics");
        }
        // A long list of constraints must not crowd out the task.
        let over_share =
            self.constraints.iter().map(String::len).sum::<usize>().saturating_sub(budget / SHARES);
        if over_share > 0 && brief::size(&*self) > budget {
            drop_last(&mut self.constraints, over_share);
            self.cut.push("constraints");
        }
        let cuts: [(&'static str, Cut); 9] = [
            ("code", |next, _| next.task.as_mut().is_some_and(|t| !take(&mut t.body).is_empty())),
            ("request", |next, _| next.request.take().is_some()),
            ("parallel", |next, _| next.parallel.pop().is_some()),
            ("diagnostics", |next, _| next.diagnostics.pop().is_some()),
            ("detail", |next, excess| {
                next.task.as_mut().is_some_and(|t| shorten_detail(t, excess))
            }),
            ("entries", |next, excess| drop_last(&mut next.entries, excess)),
            ("files", |next, excess| {
                next.task.as_mut().is_some_and(|t| drop_last(&mut t.files, excess))
            }),
            ("constraints", |next, excess| drop_last(&mut next.constraints, excess)),
            ("text", |next, _| next.task.as_mut().is_some_and(shorten_text)),
        ];
        for (name, cut) in cuts {
            while let Some(excess) =
                brief::size(&*self).checked_sub(budget).filter(|&excess| excess > 0)
                && cut(self, excess)
            {
                if !self.cut.contains(&name) {
                    self.cut.push(name);
                }
            }
        }
    }
}

/// Takes at least `excess` bytes off the end, and stops at a word's end. False if it was empty.
fn shorten_detail(task: &mut Task, excess: usize) -> bool {
    let length = task.detail.len();
    let kept = &task.detail[..task.detail.floor_char_boundary(length.saturating_sub(excess))];
    let end = kept.rfind(char::is_whitespace).unwrap_or(kept.len());
    task.detail.truncate(end);
    length > 0
}

/// False if it was short already.
fn shorten_text(task: &mut Task) -> bool {
    const SHORT: usize = 200;
    let length = task.text.len();
    task.text = text::shorten(&task.text, SHORT);
    task.text.len() < length
}

/// Takes items off the end until they come to `excess` bytes. False if there were none.
fn drop_last(items: &mut Vec<impl Serialize>, mut excess: usize) -> bool {
    let had_any = !items.is_empty();
    while excess > 0
        && let Some(item) = items.pop()
    {
        excess = excess.saturating_sub(serde_json::to_string(&item).map_or(1, |json| json.len()));
    }
    had_any
}
