//! Marks tasks as done or open, in their file or record and wherever their ticks are shared.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::source::PlanSource;
use super::tracked::{Home, Tracked, project_plans, shown};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::files::{self, Lock};
use crate::plan::{self, Dialect, Schedule, Task};
use crate::record::{ActionStatus, Progress, Store, Stored};
use crate::text::Decoded;
use crate::{draft, project};

/// With no task named, nothing changes.
#[derive(Debug)]
pub struct Ticks<'a> {
    pub names: &'a [String],
    /// From 1.
    pub numbers: &'a [usize],
    pub lines: &'a [usize],
    pub done: bool,
    pub dialect: Option<Dialect>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Ticked {
    #[serde(flatten)]
    pub progress: Progress,
    /// For a file, what to run next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The tasks that were named, each with its number.
    #[serde(skip)]
    pub tasks: Vec<(usize, Task)>,
    #[serde(skip)]
    pub is_record: bool,
}

pub fn tick(workspace: &Workspace, plan: &str, ticks: &Ticks) -> Result<Ticked> {
    match PlanSource::find(workspace, plan, Store::get_for_writing)? {
        PlanSource::Record(stored) => tick_record(workspace, stored, ticks),
        PlanSource::File(path) => tick_file(workspace, &path, ticks),
    }
}

fn tick_record(workspace: &Workspace, stored: Box<Stored>, ticks: &Ticks) -> Result<Ticked> {
    let mut progress = Progress::of(&stored.record);
    let tracked = Tracked::of_record(stored);
    let number = |name: &String| {
        let by_id = |_| tracked.task_named(name).map(|index| index + 1);
        let as_usage = |error: Error| Error { help: error.help, ..Error::usage(error.message) };
        name.parse::<usize>().or_else(by_id).map_err(as_usage)
    };
    let mut numbers: Vec<usize> = ticks.names.iter().map(number).collect::<Result<_>>()?;
    numbers.extend(ticks.numbers.iter().chain(ticks.lines));
    let mut diagnostics = tracked.plan.diagnostics.clone();
    if !numbers.is_empty() {
        progress = Store::new(workspace).tick(&tracked.name, &numbers, ticks.done)?;
        diagnostics = std::mem::take(&mut progress.diagnostics);
        let indexes = Vec::from_iter(numbers.iter().map(|number| number - 1));
        diagnostics.extend(share(workspace, &tracked, &indexes, ticks.done));
    }
    let task = |&number: &usize| Some((number, tracked.plan.tasks.get(number - 1)?.clone()));
    let tasks = numbers.iter().filter_map(task).collect();
    let progress = Progress { diagnostics, ..progress };
    Ok(Ticked { progress, command: None, tasks, is_record: true })
}

fn tick_file(workspace: &Workspace, path: &Path, ticks: &Ticks) -> Result<Ticked> {
    let file = EditedFile::open(workspace, path)?;
    let before = Tracked::of_text(workspace, path, &file.saved.text, ticks.dialect)?;
    let named = ticks.names.iter().map(|name| before.task_named(name));
    let numbered = ticks.numbers.iter().map(|&number| before.task_numbered(number));
    let on_lines = ticks.lines.iter().map(|&line| before.task_on_line(line));
    let mut indexes: Vec<usize> = named.chain(numbered).chain(on_lines).collect::<Result<_>>()?;
    indexes.sort_unstable();
    indexes.dedup();
    let text = file.marked(ticks.dialect, &indexes, ticks.done)?;
    // The record goes first. A plan is read with its record's ticks, so a crash loses nothing.
    if let Home::File(home) = &before.home
        && let Some(record) = &home.record
    {
        record.tick(workspace, &indexes, ticks.done)?;
    }
    let mut diagnostics = Vec::from_iter(file.save(&text)?);
    diagnostics.extend(share(workspace, &before, &indexes, ticks.done));
    let after = Tracked::of_text(workspace, path, &text, ticks.dialect)?;
    let (tasks, schedule) = (&after.plan.tasks, Schedule::of(&after.plan.tasks));
    indexes.retain(|&index| index < tasks.len());
    diagnostics
        .extend(indexes.iter().filter_map(|&index| doubt(&after, &schedule, index, ticks.done)));
    if let Some((open, _)) = before.blocker(workspace).filter(|_| ticks.done && !indexes.is_empty())
    {
        diagnostics.push(early_tick(&open).in_file(&after.name));
    }
    let ready = after.ready(&schedule);
    let step = |&index: &usize| ActionStatus {
        number: index + 1,
        id: tasks[index].id.clone(),
        text: tasks[index].text.clone(),
        direction: tasks[index].direction,
        completed: !tasks[index].is_open(),
        depends_on: schedule.needs(index).iter().map(|need| need + 1).collect(),
        unclear: Vec::new(),
        skills: tasks[index].skills.iter().map(|skill| skill.name.clone()).collect(),
    };
    let listed = std::collections::BTreeSet::from_iter(indexes.iter().chain(&ready));
    let (done, total) = (plan::count_done(tasks), tasks.len());
    let actions = listed.into_iter().map(step).collect();
    let ready = ready.iter().map(|index| index + 1).collect();
    Ok(Ticked {
        progress: Progress { id: after.name.clone(), done, total, ready, actions, diagnostics },
        command: match done < total {
            true => Some(format!("pde next {}", after.argument())),
            false => after.closing_command(),
        },
        tasks: indexes.iter().map(|&index| (index + 1, tasks[index].clone())).collect(),
        is_record: false,
    })
}

fn doubt(tracked: &Tracked, schedule: &Schedule, index: usize, done: bool) -> Option<Diagnostic> {
    let tasks = &tracked.plan.tasks;
    let warning = if done {
        early_tick(&tasks[schedule.waits_for(index)?])
    } else if !tasks[index].is_open() {
        Diagnostic::warning("still-done", "this task still counts as done, since its plan is")
            .help("remove the plan's summary and its tick in the roadmap to take it up again")
    } else {
        return None;
    };
    Some(warning.in_file(&tracked.name).at_line(tasks[index].line))
}

fn early_tick(open: &Task) -> Diagnostic {
    let message = format!("this task waits for \"{}\", which is open", open.label());
    Diagnostic::warning("early-tick", message).help("`--undo` takes the tick back")
}

/// Gives the ticks to each other open plan that was made from the same record. The record has
/// them already, so a failure is only reported.
fn share(
    workspace: &Workspace,
    source: &Tracked,
    indexes: &[usize],
    done: bool,
) -> Vec<Diagnostic> {
    let Some(stored) = source.record().filter(|_| !indexes.is_empty()) else { return Vec::new() };
    let is_shared = |plan: &project::PlanLocation| {
        let is_source = matches!(&source.home, Home::File(file)
            if file.in_project.as_ref().is_some_and(|own| own.id == plan.id));
        let names_record = |text: String| project::record_id(&text) == Some(&*stored.record.id);
        !plan.is_done && !is_source && files::read_text(&plan.path).is_ok_and(names_record)
    };
    let mark = |plan: project::PlanLocation| {
        let file = EditedFile::open(workspace, &plan.path)?;
        let tasks = draft::parse(&file.saved.text, None)?.tasks;
        let twins = plan::twins(plan::texts(&source.plan.tasks), plan::texts(&tasks));
        let mut twins = Vec::from_iter(indexes.iter().filter_map(|&index| *twins.get(index)?));
        twins.sort_unstable();
        twins.dedup();
        let text = file.marked(None, &twins, done)?;
        file.save(&text)
    };
    let plans = project_plans(workspace).filter(is_shared);
    let failed = |error: Error| Some(error.into_diagnostic("tick-not-shared", Severity::Warning));
    plans.filter_map(|plan| mark(plan).unwrap_or_else(failed)).collect()
}

/// A plan file, locked from before it is read until it is saved.
struct EditedFile<'a> {
    path: &'a Path,
    name: String,
    saved: Decoded,
    _lock: Lock,
}

impl<'a> EditedFile<'a> {
    fn open(workspace: &Workspace, path: &'a Path) -> Result<Self> {
        let name = shown(workspace, path);
        // Every link to the file has to lead to the same lock.
        let real = path.canonicalize().map_err(|cause| Error::io("read", name.as_ref(), &cause))?;
        let read = || {
            let lock = Lock::transient(&real.with_file_name(".pde-tick.lock"))?;
            Ok((Decoded::new(&files::read_bytes(path)?)?, lock))
        };
        let (saved, _lock) = read().map_err(|error: Error| error.in_file(&name))?;
        Ok(Self { path, name, saved, _lock })
    }

    fn marked(&self, dialect: Option<Dialect>, indexes: &[usize], done: bool) -> Result<String> {
        if indexes.is_empty() {
            return Ok(self.saved.text.clone());
        }
        let marked = draft::mark(&self.saved.text, dialect, indexes, done);
        let marked = marked.map_err(|error| error.in_file(&self.name))?;
        if !self.saved.can_hold(&marked) {
            let error = Error::new("cannot tick: the file's encoding has no sign for the mark");
            return Err(error.in_file(&self.name).help("save it as UTF-8"));
        }
        // An atomic write replaces the file, and so would not be stopped by its mode.
        let is_read_only = self.path.metadata().is_ok_and(|file| file.permissions().readonly());
        if is_read_only && marked != self.saved.text {
            let error = Error::new("cannot tick: the file is read-only").in_file(&self.name);
            return Err(error.help("make it writable"));
        }
        Ok(marked)
    }

    fn save(self, text: &str) -> Result<Option<Diagnostic>> {
        if text == self.saved.text {
            return Ok(None);
        }
        files::write_atomic(self.path, self.saved.encode(text)).map_err(|e| e.in_file(&self.name))
    }
}
