//! The tasks inside a project's plans, and the ticks that a plan shares with its record.

use std::path::PathBuf;

use super::folder::PlanningFolder;
use super::tree::{PlanEntry, ProjectTree};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::draft;
use crate::error::Result;
use crate::plan::{self, Task};
use crate::record::{Store, Stored};

/// The line of a plan's objective that names the record from which it was made.
const RECORD_LINE: (&str, &str) = ("Decomposition: `pde get ", "`");

/// A plan of the project that has a file.
#[derive(Debug, Clone)]
pub struct PlanLocation {
    pub id: String,
    pub path: PathBuf,
    /// It has a summary or a tick in the roadmap, which stands for all of its tasks.
    pub is_done: bool,
    /// Why work on it has stopped, and the summary that says so.
    pub stop: Option<Diagnostic>,
    /// The command that finishes it.
    pub closing_command: String,
}

impl PlanLocation {
    pub(super) fn of(folder: &PlanningFolder, plan: &PlanEntry) -> Option<Self> {
        let path = folder.path.join(plan.file.as_ref()?);
        let id = plan.id.to_string();
        let stop = plan.stop.as_ref().zip(plan.summary.as_ref()).map(|(stop, summary)| {
            let warning = Diagnostic::warning("plan-stopped", format!("plan {id} is {stop}"));
            warning.in_file(folder.show(summary)).help("settle why before you go on")
        });
        let force = if stop.is_some() { " --force" } else { "" };
        let flag = folder.workstream_flag();
        let closing_command = format!("pde project done {id} --decision TEXT{force}{flag}");
        Some(Self { id, path, is_done: plan.is_done(), stop, closing_command })
    }
}

/// Every plan of the project. There are none without a roadmap that can be read.
pub fn plan_locations(workspace: &Workspace) -> Vec<PlanLocation> {
    let Ok(folder) = PlanningFolder::find(workspace) else { return Vec::new() };
    let phases = ProjectTree::read(&folder).map(|tree| tree.phases).unwrap_or_default();
    let plans = phases.iter().flat_map(|phase| &phase.plans);
    plans.filter_map(|plan| PlanLocation::of(&folder, plan)).collect()
}

/// The plan that a user named by an id such as `02-01`.
pub fn plan_named(workspace: &Workspace, name: &str) -> Result<Option<PlanLocation>> {
    let Ok(folder) = PlanningFolder::find(workspace) else { return Ok(None) };
    if super::names::PlanId::parse(name).is_none() {
        return Ok(None);
    }
    Ok(PlanLocation::of(&folder, ProjectTree::read(&folder)?.named_plan(name)?.1))
}

pub(super) fn record_line(id: &str) -> String {
    format!("{}{id}{}", RECORD_LINE.0, RECORD_LINE.1)
}

/// The id of the record from which the plan with this `text` was made.
pub fn record_id(text: &str) -> Option<&str> {
    let (objective, _) = text.split_once("</objective>")?;
    let mut lines = objective.lines().rev();
    lines.find_map(|line| line.trim().strip_prefix(RECORD_LINE.0)?.strip_suffix(RECORD_LINE.1))
}

/// The record from which a plan was made. `.pde/` need not be committed, so it may be absent.
#[derive(Debug)]
pub struct SharedRecord {
    pub stored: Stored,
    /// For each task of the plan, the record's task with the same text.
    twins: Vec<Option<Task>>,
}

impl SharedRecord {
    /// Also closes those of the plan's `tasks` that only the record has closed, as happens when
    /// another tool ticks it.
    pub fn join(workspace: &Workspace, text: &str, tasks: &mut [Task]) -> Option<Self> {
        let stored = Store::new(workspace).get(record_id(text)?).ok()?;
        let recorded = stored.tasks();
        let twins = plan::twins(plan::texts(tasks), plan::texts(&recorded)).into_iter();
        let twins: Vec<_> = twins.map(|twin| Some(recorded[twin?].clone())).collect();
        for (task, twin) in tasks.iter_mut().zip(&twins).filter(|(task, _)| task.is_open()) {
            task.state =
                twin.as_ref().filter(|twin| !twin.is_open()).map_or(task.state, |t| t.state);
        }
        Some(Self { stored, twins })
    }

    /// Ticks the actions that stand for the plan's tasks at `indexes`.
    pub fn tick(&self, workspace: &Workspace, indexes: &[usize], done: bool) -> Result<()> {
        let twins = indexes.iter().filter_map(|&index| self.twins[index].as_ref());
        // A cancelled action stays cancelled. A task's line is the number of its action.
        let numbers = Vec::from_iter(twins.filter(|t| t.is_open() || !done).map(|twin| twin.line));
        if !numbers.is_empty() {
            Store::new(workspace).tick(&self.stored.record.id, &numbers, done)?;
        }
        Ok(())
    }
}

/// The tasks of a plan's `text`, with the ticks of its record.
pub(super) fn read(workspace: &Workspace, text: &str) -> Result<(Vec<Task>, Option<SharedRecord>)> {
    let mut tasks = draft::parse(text, None)?.tasks;
    let record = SharedRecord::join(workspace, text, &mut tasks);
    Ok((tasks, record))
}
