//! The workflow tools, under the names that agents-playbook gave them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Tool;
use crate::config::Workspace;
use crate::error::Result;
use crate::flow::{self, Catalog, Given, Runs, Started, StepReply};
use crate::record::Store;

#[derive(Deserialize, JsonSchema)]
pub struct Find {
    /// What you want to get done. Without it, all are listed
    task_description: Option<String>,
}

impl Tool for Find {
    const NAME: &str = "get_available_workflows";
    const DESCRIPTION: &str = "Find the step-by-step workflows that fit a task.";
    type Reply = Catalog;

    fn run(self, workspace: &Workspace) -> Result<Catalog> {
        flow::find(workspace, None, self.task_description.as_deref())
    }
}

/// What the caller has, which decides the steps that are skipped.
#[derive(Deserialize, JsonSchema)]
struct Available {
    /// Context that you have, each KEY or KEY=VALUE
    #[serde(default)]
    available_context: Vec<String>,
    /// The MCP servers that you can use
    #[serde(default)]
    available_mcp_servers: Vec<String>,
}

impl Available {
    fn given(&self) -> Result<Given> {
        Given::parse(&self.available_context, &self.available_mcp_servers)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Select {
    workflow_id: String,
    /// What you want to get done
    task_description: Option<String>,
    /// A stored plan to take the task and its context from
    pde_id: Option<String>,
    #[serde(flatten)]
    available: Available,
}

impl Tool for Select {
    const NAME: &str = "select_workflow";
    const DESCRIPTION: &str = "Start a run of a workflow, and see its steps and inputs. Then call \
        get_next_step with current_step=0.";
    const WRITES: bool = true;
    type Reply = Started;

    fn run(self, workspace: &Workspace) -> Result<Started> {
        let mut given = self.available.given()?;
        self.task_description.iter().for_each(|task| given.add_task(task));
        if let Some(id) = &self.pde_id {
            given.seed(&Store::new(workspace).get_surely(id)?);
        }
        Runs::new(workspace, None).start(&self.workflow_id, &given)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct NextStep {
    workflow_id: String,
    /// The stepNumber that you have just finished, or 0 to start
    current_step: usize,
    /// From select_workflow. Default: the workflow's latest run
    run_id: Option<String>,
    #[serde(flatten)]
    available: Available,
}

impl Tool for NextStep {
    const NAME: &str = "get_next_step";
    const DESCRIPTION: &str = "Finish a step of a workflow, and get the next one that can run.";
    const WRITES: bool = true;
    type Reply = StepReply;

    fn run(self, workspace: &Workspace) -> Result<StepReply> {
        let (run, given) = (self.run_id.as_deref(), self.available.given()?);
        Runs::new(workspace, None).step_after(&self.workflow_id, run, self.current_step, &given)
    }
}
