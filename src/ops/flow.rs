//! Finding a workflow, and stepping through a run of it.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::Workspace;
use crate::error::Result;
use crate::flow::{self, Catalog, Definition, Given, RunAction, RunSummary, Runs};
use crate::flow::{RunStatus, Started, StepReply};
use crate::progress::Tracked;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct FindWorkflows {
    /// What you want to get done. Without it, all are listed
    pub task_description: Option<String>,
    #[serde(skip)]
    pub library: Option<PathBuf>,
}

pub fn find_workflows(workspace: &Workspace, request: FindWorkflows) -> Result<Catalog> {
    flow::find(workspace, request.library.as_deref(), request.task_description.as_deref())
}

/// The workflow, prompt or phase called `name`.
#[derive(Debug)]
pub struct ShowDefinition {
    pub name: String,
    pub library: Option<PathBuf>,
}

pub fn show_definition(workspace: &Workspace, request: ShowDefinition) -> Result<Definition> {
    flow::definition(workspace, request.library.as_deref(), &request.name)
}

/// What the caller has, which decides the steps that are skipped.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Supplied {
    /// Context that you have, each KEY or KEY=VALUE
    #[serde(default, rename = "available_context")]
    pub context: Vec<String>,
    /// The MCP servers that you can use
    #[serde(default, rename = "available_mcp_servers")]
    pub servers: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct StartRun {
    pub workflow_id: String,
    /// What you want to get done
    pub task_description: Option<String>,
    /// A plan to carry out: a stored one, or a file
    pub pde_id: Option<String>,
    #[serde(flatten)]
    pub available: Supplied,
    #[serde(skip)]
    pub library: Option<PathBuf>,
    /// Give the forecast, and store nothing.
    #[serde(skip)]
    pub dry_run: bool,
}

pub fn start_run(workspace: &Workspace, request: StartRun) -> Result<Started> {
    let mut given = Given::parse(&request.available.context, &request.available.servers)?;
    request.task_description.iter().for_each(|task| given.add_task(task));
    if let Some(id) = &request.pde_id {
        given.seed(workspace, &Tracked::open(workspace, id, None)?);
    }
    let begin = if request.dry_run { Runs::forecast } else { Runs::start };
    begin(&Runs::new(workspace, request.library.as_deref()), &request.workflow_id, &given)
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct NextStep {
    pub workflow_id: String,
    /// The stepNumber that you have just finished, or 0 to start
    pub current_step: usize,
    /// From select_workflow. Default: the workflow's latest run
    pub run_id: Option<String>,
    #[serde(flatten)]
    pub available: Supplied,
}

/// [`advance_run`] for a caller that names a workflow, and need not have started it.
pub fn next_step(workspace: &Workspace, request: NextStep) -> Result<StepReply> {
    let NextStep { workflow_id, current_step, run_id, available } = request;
    let (runs, given) =
        (Runs::new(workspace, None), Given::parse(&available.context, &available.servers)?);
    let run = runs.find_or_start(&workflow_id, run_id.as_deref(), current_step, &given)?;
    let action = RunAction::Finish { step: Some(current_step), force: false };
    let which = WhichRun { run: Some(run), library: None };
    advance_run(workspace, AdvanceRun { which, action, available })
}

#[derive(Debug)]
pub struct WhichRun {
    /// The id of a run or of its workflow. It may be left out while only one run is open.
    pub run: Option<String>,
    pub library: Option<PathBuf>,
}

#[derive(Debug)]
pub struct AdvanceRun {
    pub which: WhichRun,
    pub action: RunAction,
    pub available: Supplied,
}

/// Finishes or skips a step, and returns the one that the run then stands at.
pub fn advance_run(workspace: &Workspace, request: AdvanceRun) -> Result<StepReply> {
    let AdvanceRun { which, action, available } = request;
    let given = Given::parse(&available.context, &available.servers)?;
    Runs::new(workspace, which.library.as_deref()).advance(which.run.as_deref(), &action, &given)
}

pub fn current_step(workspace: &Workspace, which: WhichRun) -> Result<StepReply> {
    Runs::new(workspace, which.library.as_deref()).current(which.run.as_deref())
}

pub fn run_status(workspace: &Workspace, which: WhichRun) -> Result<RunStatus> {
    Runs::new(workspace, which.library.as_deref()).status(which.run.as_deref())
}

pub fn stop_run(workspace: &Workspace, which: WhichRun) -> Result<RunSummary> {
    Runs::new(workspace, None).stop(which.run.as_deref())
}
