//! All that an agent with no memory needs for one task, within a token budget.

use super::budget::SHARES;
use super::choose::{Chosen, choose};
use super::page::{Next, Parallel};
use super::tracked::{Home, Tracked};
use crate::brief::{self, BYTES_PER_TOKEN};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::plan::{self, Dialect, Schedule, Task, faults};
use crate::surface::Selection;
use crate::text;

const MOST_PARALLEL: usize = 8;
const MOST_CHOICES: usize = 10;

#[derive(Debug)]
pub struct NextOptions<'a> {
    pub dialect: Option<Dialect>,
    pub selection: &'a Selection,
    pub token_budget: usize,
    /// Only its text is printed, so its longer JSON need not fit.
    pub is_text: bool,
}

pub fn next(workspace: &Workspace, plan: Option<&str>, options: &NextOptions) -> Result<Next> {
    let mut diagnostics = Vec::new();
    let chosen = match plan {
        Some(name) => Chosen::One(Box::new(Tracked::open(workspace, name, options.dialect)?)),
        None => choose(workspace, &mut diagnostics)?,
    };
    let budget = options.token_budget.saturating_mul(BYTES_PER_TOKEN);
    let mut next = match chosen {
        Chosen::One(tracked) => of_plan(workspace, &tracked, options, diagnostics)?,
        Chosen::Nothing(command) => Next { command, diagnostics, ..Next::default() },
        Chosen::Several(mut choices) => {
            let message = format!("{} plans have open tasks", choices.len());
            let error = Diagnostic::new("several-plans", Severity::Error, message);
            diagnostics.insert(0, error.help("name the one that you mean: `pde next PLAN`"));
            let cut = Vec::from_iter((choices.len() > MOST_CHOICES).then_some("choices"));
            choices.truncate(MOST_CHOICES);
            Next { choices, cut, diagnostics, ..Next::default() }
        }
    };
    next.fit(budget, options.is_text);
    Ok(next)
}

fn of_plan(
    workspace: &Workspace,
    tracked: &Tracked,
    options: &NextOptions,
    diagnostics: Vec<Diagnostic>,
) -> Result<Next> {
    // Other commands take such a record's intents for its tasks, but an intent cannot be ticked.
    if matches!(&tracked.home, Home::Record(stored) if stored.record.result.action_stack.is_empty())
    {
        let error = Error::new(format!("record {} has no action", tracked.argument()));
        return Err(error.help("decompose the request again, saying what is to be done"));
    }
    if let Some((open, file)) = tracked.blocker(workspace) {
        let error = Error::new(format!("this task waits for \"{}\", which is open", open.label()));
        let help = format!("do that first: `pde next {}`", text::escape::shell_word(&file));
        return Err(error.in_file(&tracked.name).help(help));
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
    let Some((&index, beside)) = ready.split_first() else { return Ok(next) };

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

    // A person does the work of a checkpoint, and needs no skills.
    if task.checkpoint {
        return Ok(next);
    }
    let mut briefing = brief::BriefOptions::new(workspace);
    (briefing.only, briefing.names_tasks, briefing.with_notes) = (Some(vec![index]), false, false);
    let budget = options.token_budget.saturating_mul(BYTES_PER_TOKEN);
    let room = budget.saturating_sub(next.size(options.is_text)).max(budget / SHARES);
    briefing.align.token_budget = room / BYTES_PER_TOKEN;
    let brief = brief::of(workspace, plan, options.selection, &briefing)?;
    next.cut.extend((brief.left_out > 0).then_some("entries"));
    next.entries = brief.entries;
    Ok(next)
}
