//! Tracking a project in `.planning/`. Most of the feature's functions are operations as they are.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::load::{Input, load};
use crate::config::Workspace;
use crate::error::Result;
use crate::progress::PlanSource;
pub use crate::project::*;
use crate::record::Store;

/// The tasks that `input` gives a new plan.
pub fn read_tasks(workspace: &Workspace, mut input: Input) -> Result<TaskList> {
    if let Some(name) = input.id.take() {
        match PlanSource::find(workspace, &name, Store::get_for_writing)? {
            PlanSource::Record(stored) => return TaskList::of_record(&stored),
            PlanSource::File(path) => input.draft_file = Some(path),
        }
    }
    TaskList::of_draft(&workspace.root, load(workspace, &input)?, input.file())
}

/// Which roadmap of a project is meant.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkstreamChoice {
    /// The GSD workstream, if the project has several.
    pub workstream: Option<String>,
}

impl WorkstreamChoice {
    pub fn applied_to(self, workspace: &Workspace) -> Workspace {
        let mut workspace = workspace.clone();
        workspace.config.workstream = self.workstream;
        workspace
    }
}

/// What was mended, if that was asked for, and what is left.
#[derive(Debug, Serialize)]
pub struct Examination {
    pub fixed: Option<ChangeReport>,
    #[serde(flatten)]
    pub report: DoctorReport,
}

pub fn examine(target: ChangeTarget, mend: bool, allow_commands: bool) -> Result<Examination> {
    let workspace = target.workspace;
    let fixed = mend.then(|| fix(target)).transpose()?;
    Ok(Examination { fixed, report: doctor(workspace, allow_commands)? })
}
