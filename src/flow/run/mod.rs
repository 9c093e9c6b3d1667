//! Runs of a workflow. The command line and the MCP server share them, through files.

mod given;
mod overview;
mod reply;
mod state;
mod store;
mod walk;

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

pub use given::Given;
pub use overview::{InputRole, Overview};
pub use reply::{CurrentStep, StepReply};
pub use state::{RunState, RunSummary};
pub use walk::RunAction;

use super::library::Library;
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use state::WorkflowRun;
use store::RunStore;
use walk::RunWalk;

/// The runs of a project.
#[derive(Debug)]
pub struct Runs<'a> {
    workspace: &'a Workspace,
    /// The only library to read. A run remembers the one that it started with.
    library: Option<PathBuf>,
    store: RunStore,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RunStatus {
    /// The run that was asked for, or the only one that could be meant.
    #[serde(flatten)]
    pub run: Option<Overview>,
    pub runs: Vec<RunSummary>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Runs<'a> {
    pub fn new(workspace: &'a Workspace, library: Option<&Path>) -> Self {
        Self { workspace, library: library.map(Path::to_owned), store: RunStore::new(workspace) }
    }

    /// The path that a run would take. Nothing is stored.
    pub fn forecast(&self, workflow_id: &str, given: &Given) -> Result<Started> {
        Ok(Started::of(self.begin(workflow_id, given)?))
    }

    /// Stores a new run, which stands before its first step.
    pub fn start(&self, workflow_id: &str, given: &Given) -> Result<Started> {
        let mut walk = self.begin(workflow_id, given)?;
        self.store.create(&mut walk.run)?;
        Ok(Started::of(walk))
    }

    /// Acts on a run and returns the step that it then stands at. `run` is the id of a run or of
    /// its workflow, and may be left out while only one run is open.
    pub fn advance(
        &self,
        run: Option<&str>,
        action: &RunAction,
        given: &Given,
    ) -> Result<StepReply> {
        let id = self.store.choose(run)?;
        let lock = self.store.lock()?;
        let before = self.store.load(&id)?;
        let mut walk = self.resume(before.clone())?;
        walk.act(action, given)?;
        if walk.run != before {
            self.store.save(&mut walk.run)?;
        }
        drop(lock);
        Ok(StepReply::of(walk, self.workspace))
    }

    /// The id of the run in which a caller has just finished step `finished`. Without a `run_id`
    /// it is the workflow's latest run. Step 0 starts a new run, unless that one has not begun.
    pub fn find_or_start(
        &self,
        workflow_id: &str,
        run_id: Option<&str>,
        finished: usize,
        given: &Given,
    ) -> Result<String> {
        let runs = self.store.list().0.into_iter();
        let mut own = runs.filter(|run| run.workflow_id == workflow_id);
        let is_fresh = |run: &RunSummary| run.state == RunState::Open && run.finished_steps == 0;
        let known = match run_id {
            Some(id) => own.find(|run| run.run_id == id),
            None => own.next_back().filter(|run| finished > 0 || is_fresh(run)),
        };
        Ok(match (known, run_id) {
            (Some(run), _) => run.run_id,
            (None, Some(id)) => {
                let other = self.store.load(&self.store.choose(Some(id))?)?;
                let message = format!("`{}` is a run of `{}`", other.id, other.workflow_id);
                return Err(Error::new(message).help("pass the ids that selecting it returned"));
            }
            (None, None) => {
                let mut run = self.begin(workflow_id, given)?.run;
                if finished > 0 {
                    let error = Error::new(format!("no run of `{workflow_id}` has started"));
                    return Err(error.help("start with step 0"));
                }
                self.store.create(&mut run)?;
                run.id
            }
        })
    }

    /// The step that a run stands at. Nothing changes.
    pub fn current(&self, run: Option<&str>) -> Result<StepReply> {
        let run = self.store.load(&self.store.choose(run)?)?;
        Ok(StepReply::of(self.resume(run)?, self.workspace))
    }

    pub fn status(&self, run: Option<&str>) -> Result<RunStatus> {
        let (runs, mut diagnostics) = self.store.list();
        let id = match self.store.choose(run) {
            Ok(id) => id,
            Err(_) if run.is_none() => return Ok(RunStatus { run: None, runs, diagnostics }),
            Err(error) => return Err(error),
        };
        let mut walk = self.resume(self.store.load(&id)?)?;
        diagnostics.append(&mut walk.diagnostics);
        Ok(RunStatus { run: Some(Overview::of(&walk)), runs, diagnostics })
    }

    /// Closes a run that will not be finished. Its file stays.
    pub fn stop(&self, run: Option<&str>) -> Result<RunSummary> {
        let id = self.store.choose(run)?;
        let _lock = self.store.lock()?;
        let mut run = self.store.load(&id)?;
        if run.state == RunState::Open {
            run.state = RunState::Stopped;
            self.store.save(&mut run)?;
        }
        Ok(run.summary())
    }

    fn begin(&self, workflow_id: &str, given: &Given) -> Result<RunWalk> {
        let library = Library::open(self.workspace, self.library.as_deref())?;
        let run =
            WorkflowRun::new(workflow_id, library.workflow(workflow_id)?, self.library_to_store());
        let run = WorkflowRun { plan: given.plan.clone(), ..run };
        let mut walk = RunWalk::new(run, library, self.workspace)?;
        walk.diagnostics.append(&mut walk.course.workflow.warnings);
        walk.take(given);
        walk.take_planning_as_done();
        Ok(walk)
    }

    fn resume(&self, mut run: WorkflowRun) -> Result<RunWalk> {
        run.library = self.library_to_store().or(run.library);
        let folder = run.library.as_ref().map(|folder| self.workspace.root.join(folder));
        let library = Library::open(self.workspace, folder.as_deref())
            .map_err(|error| error.help("the run is kept: give its library with --library"))?;
        RunWalk::new(run, library, self.workspace)
    }

    /// Relative to the project where it lies inside, so that the project can move.
    fn library_to_store(&self) -> Option<String> {
        let folder = self.workspace.cwd.join(self.library.as_ref()?);
        Some(crate::files::relative(&folder, &self.workspace.root))
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Started {
    #[serde(flatten)]
    pub run: Overview,
    pub diagnostics: Vec<Diagnostic>,
}

impl Started {
    fn of(walk: RunWalk) -> Self {
        Self { run: Overview::of(&walk), diagnostics: walk.diagnostics }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caller_with_no_run_id_goes_on_with_the_run_used_last() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().to_owned();
        let workspace = Workspace { cwd: root.clone(), root, home: None, config: <_>::default() };
        let runs = Runs::new(&workspace, None);
        let given = Given::parse(&["task_description".into()], &[]).unwrap();
        let after = |workflow, run, step| {
            let id = runs.find_or_start(workflow, run, step, &given).map_err(|e| e.message)?;
            let finish = RunAction::Finish { step: Some(step), force: false };
            let reply = runs.advance(Some(&id), &finish, &given).unwrap();
            Ok::<_, String>(format!("{} {}", reply.run_id, reply.current_step.unwrap().step_number))
        };
        assert_eq!(after("quick-fix", None, 1).unwrap_err(), "no run of `quick-fix` has started");
        runs.start("quick-fix", &given).unwrap();
        for (step, expected) in [(0, "1 1"), (0, "1 1"), (1, "1 2"), (1, "1 2"), (0, "2 1")] {
            assert_eq!(after("quick-fix", None, step).unwrap(), format!("quick-fix-{expected}"));
        }
        assert_eq!(after("quick-fix", Some("quick-fix-1"), 2).unwrap(), "quick-fix-1 3");
        assert!(after("brd-creation", Some("quick-fix-1"), 0).unwrap_err().contains("is a run of"));
    }
}
