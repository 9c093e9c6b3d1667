//! Tracking a project in `.planning/`. Most of the feature's functions are operations as they are.

use serde::Serialize;

use crate::error::Result;
pub use crate::project::*;

/// What was mended, if that was asked for, and what is left.
#[derive(Debug, Serialize)]
pub struct Examination {
    pub fixed: Option<Outcome>,
    #[serde(flatten)]
    pub report: Report,
}

pub fn examine(target: Target, mend: bool, allow_commands: bool) -> Result<Examination> {
    let workspace = target.workspace;
    let fixed = mend.then(|| fix(target)).transpose()?;
    Ok(Examination { fixed, report: doctor(workspace, allow_commands)? })
}
