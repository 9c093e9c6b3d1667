//! Finding a workflow, and stepping through a run of it.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::Workspace;
use crate::error::Result;
use crate::flow::{self, Catalog, Given, Runs, Started, StepReply};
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

/// What the caller has, which decides the steps that are skipped.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Available {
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
    pub available: Available,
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
    pub available: Available,
}

pub fn next_step(workspace: &Workspace, request: NextStep) -> Result<StepReply> {
    let NextStep { workflow_id, current_step, run_id, available } = request;
    let given = Given::parse(&available.context, &available.servers)?;
    Runs::new(workspace, None).step_after(&workflow_id, run_id.as_deref(), current_step, &given)
}
