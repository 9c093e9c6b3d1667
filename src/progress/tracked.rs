//! A plan together with where its ticks are kept: a record, or a file.

use std::path::{Path, PathBuf};

use super::siblings;
use super::source::PlanSource;
use crate::config::Workspace;
use crate::diagnostic::slashed;
use crate::error::{Error, Result};
use crate::plan::{Checklist, Dialect, Order, Plan, Schedule, State, Task};
use crate::project::{self, PlanLocation, SharedRecord};
use crate::record::{Progress, Store, Stored};
use crate::surface::{Selection, Surface};
use crate::{align, draft, files};

#[derive(Debug)]
pub struct Tracked {
    /// What a command calls it: a record's id, or a file as seen from the working folder.
    pub name: String,
    pub plan: Plan,
    pub(super) home: Home,
}

#[derive(Debug)]
pub(super) enum Home {
    Record(Box<Stored>),
    File(Box<TrackedFile>),
}

#[derive(Debug)]
pub(super) struct TrackedFile {
    pub path: PathBuf,
    /// The dialect that the user asked for.
    pub dialect: Option<Dialect>,
    pub in_project: Option<PlanLocation>,
    pub record: Option<SharedRecord>,
}

impl Tracked {
    /// The plan that a user calls `name`, for a caller that leads to a tick.
    pub fn open(workspace: &Workspace, name: &str, dialect: Option<Dialect>) -> Result<Self> {
        Self::load(workspace, PlanSource::find(workspace, name, Store::get_for_writing)?, dialect)
    }

    pub fn load(
        workspace: &Workspace,
        source: PlanSource,
        dialect: Option<Dialect>,
    ) -> Result<Self> {
        match source {
            PlanSource::Record(stored) => Ok(Self::of_record(stored)),
            PlanSource::File(path) => Self::read(workspace, &path, dialect),
        }
    }

    pub(super) fn of_record(stored: Box<Stored>) -> Self {
        Self { name: stored.record.id.clone(), plan: stored.plan(), home: Home::Record(stored) }
    }

    pub(super) fn read(
        workspace: &Workspace,
        path: &Path,
        dialect: Option<Dialect>,
    ) -> Result<Self> {
        let text = files::read_text(path).map_err(|error| error.in_file(shown(workspace, path)))?;
        Self::of_text(workspace, path, &text, dialect)
    }

    pub(super) fn of_text(
        workspace: &Workspace,
        path: &Path,
        text: &str,
        dialect: Option<Dialect>,
    ) -> Result<Self> {
        let name = shown(workspace, path);
        let mut plan = draft::parse(text, dialect).map_err(|error| error.in_file(&name))?;
        if plan.tasks.is_empty() {
            let help = plan.diagnostics.pop().and_then(|found| found.help);
            return Err(Error { help, ..Error::new("the plan has no tasks") }.in_file(&name));
        }
        plan.diagnostics.iter_mut().for_each(|found| found.file = Some(name.clone()));
        let record = SharedRecord::join(workspace, text, &mut plan.tasks);
        if let Some(record) = record.as_ref().filter(|_| plan.constraints.is_empty()) {
            plan.constraints = record.stored.record.constraints().to_vec();
        }
        let in_project = location_in_project(workspace, path);
        plan.diagnostics.extend(in_project.as_ref().and_then(|location| location.stop.clone()));
        if in_project.as_ref().is_some_and(|location| location.is_done) {
            let open = plan.tasks.iter_mut().filter(|task| task.is_open());
            open.for_each(|task| task.state = State::Done);
        }
        let file = TrackedFile { path: path.to_owned(), dialect, in_project, record };
        Ok(Self { name, plan, home: Home::File(Box::new(file)) })
    }

    /// The record that it is, or that it was made from.
    pub fn record(&self) -> Option<&Stored> {
        match &self.home {
            Home::Record(stored) => Some(stored),
            Home::File(file) => file.record.as_ref().map(|record| &record.stored),
        }
    }

    /// A name that means this plan in any folder of the project, once joined to its root.
    pub fn lasting_name(&self, workspace: &Workspace) -> String {
        match &self.home {
            Home::Record(_) => self.name.clone(),
            Home::File(file) => {
                let path = files::relative(&file.path, &workspace.root);
                if path.contains('/') { path } else { format!("./{path}") }
            }
        }
    }

    /// The plan that a [`Self::lasting_name`] stands for.
    pub fn reopen(workspace: &Workspace, name: &str) -> Result<Self> {
        match name.contains('/') {
            true => Self::read(workspace, &workspace.root.join(name), None),
            false => Ok(Self::of_record(Box::new(Store::new(workspace).get(name)?))),
        }
    }

    /// A draft has no skills of its own, so it gets those that match now.
    pub fn checklist(mut self, workspace: &Workspace) -> Result<Checklist> {
        let tasks = &mut self.plan.tasks;
        if tasks.iter().all(|task| task.skills.is_empty()) {
            let surface = Surface::find(workspace, &Selection::default())?;
            let aligned = align::align(tasks, &surface, &align::Options::new(workspace))?.tasks;
            tasks.iter_mut().zip(aligned).for_each(|(task, found)| task.skills = found.skills());
        }
        Ok(Checklist::of(&self.name, tasks))
    }

    /// The open task in another file that this plan waits for, and the name of that file.
    pub(super) fn blocker(&self, workspace: &Workspace) -> Option<(Task, String)> {
        let Home::File(file) = &self.home else { return None };
        let (task, path) = siblings::open_dependency(&file.path, &self.plan)?;
        Some((task, shown(workspace, &path)))
    }

    /// The indexes of the task to do next, and of those that may run beside it.
    pub(super) fn ready(&self, schedule: &Schedule) -> Vec<usize> {
        // A decomposition works out every dependency.
        let order = if self.record().is_some() { Order::Declared } else { self.plan.dialect.order };
        let mut ready = schedule.ready(order);
        if let Home::Record(stored) = &self.home {
            // Only the record knows of dependencies that name no single action.
            let (numbers, first) = (Progress::of(&stored.record).ready, ready.first().copied());
            ready.retain(|&index| {
                Some(index) == first || numbers.binary_search(&(index + 1)).is_ok()
            });
        }
        ready
    }
}

fn location_in_project(workspace: &Workspace, path: &Path) -> Option<PlanLocation> {
    let name = path.file_name().filter(|name| name.to_string_lossy().ends_with("PLAN.md"))?;
    let real = path.canonicalize().ok();
    let is_same = |plan: &PlanLocation| {
        plan.path.file_name() == Some(name) && plan.path.canonicalize().ok() == real
    };
    project_plans(workspace).find(is_same)
}

/// The plans of the roadmap, and then those of the quick tasks, which are read only if needed.
pub(super) fn project_plans(workspace: &Workspace) -> impl Iterator<Item = PlanLocation> {
    let lists = [project::plan_locations, project::quick_locations];
    lists.into_iter().flat_map(|list| list(workspace))
}

/// `path` from the working folder, in a form that no command takes for a flag or a record's id.
pub(super) fn shown(workspace: &Workspace, path: &Path) -> String {
    let inside = workspace.cwd.ancestors().take_while(|folder| folder.starts_with(&workspace.root));
    let from_above = |(steps, folder): (usize, &Path)| {
        Some("../".repeat(steps) + &slashed(path.strip_prefix(folder).ok()?))
    };
    let name = inside.enumerate().find_map(from_above).unwrap_or_else(|| slashed(path));
    if name.starts_with('-') || !name.contains(['/', '.']) { format!("./{name}") } else { name }
}
