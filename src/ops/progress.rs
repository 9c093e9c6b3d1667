//! Working through a plan: its next task, and the tick.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::Workspace;
use crate::diagnostic::slashed;
use crate::error::{Error, Result};
use crate::learn::{self, NewLesson, Recorded};
use crate::plan::Dialect;
use crate::progress::{self, Next, NextOptions, Ticked, Ticks};
use crate::surface::Selection;
use crate::{align, files};

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct WhichPlan {
    /// A stored plan, or "latest"
    pub id: Option<String>,
    /// Or a plan's file
    pub draft_file: Option<PathBuf>,
    /// The file's format, if it is misread
    #[schemars(with = "Option<String>")]
    pub dialect: Option<Dialect>,
}

impl WhichPlan {
    fn name(&self) -> Result<Option<String>> {
        match (&self.id, &self.draft_file) {
            (Some(_), Some(_)) => Err(Error::new("give a `draft_file` or an `id`, not both")),
            (id, file) => Ok(id.clone().or(file.as_deref().map(slashed))),
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct NextTask {
    #[serde(flatten)]
    pub plan: WhichPlan,
    /// Default: 1500
    pub token_budget: Option<usize>,
    #[serde(skip)]
    pub selection: Selection,
    #[serde(skip)]
    pub is_text: bool,
}

pub fn next_task(workspace: &Workspace, request: NextTask) -> Result<Next> {
    let asked = request.token_budget.filter(|&budget| budget > 0);
    let options = NextOptions {
        dialect: request.plan.dialect,
        selection: &request.selection,
        is_text: request.is_text,
        token_budget: asked.unwrap_or(align::Options::new(workspace).token_budget),
    };
    progress::next(workspace, request.plan.name()?.as_deref(), &options)
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tick {
    #[serde(flatten)]
    pub plan: WhichPlan,
    /// The tasks' ids
    pub tasks: Vec<String>,
    /// Or their numbers, from 1. With no task, nothing changes
    pub actions: Vec<usize>,
    /// Or their lines
    pub lines: Vec<usize>,
    /// Mark them not done
    pub undo: bool,
    /// A lesson to record for their files
    pub learn: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct TickReply {
    #[serde(flatten)]
    pub ticked: Ticked,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Recorded>,
}

pub fn tick(workspace: &Workspace, request: Tick) -> Result<TickReply> {
    let Tick { plan, tasks, actions, lines, undo, learn } = request;
    let name = plan.name()?.ok_or_else(|| Error::missing(&["id"]))?;
    let lesson = learn.map(|text| NewLesson { text, ..NewLesson::default() });
    lesson.iter().try_for_each(NewLesson::check)?;
    let (names, numbers, lines) = (&tasks[..], &actions[..], &lines[..]);
    let ticks = Ticks { names, numbers, lines, done: !undo, dialect: plan.dialect };
    let ticked = progress::tick(workspace, &name, &ticks)?;
    let record = |lesson: NewLesson| {
        // A task may name files outside the project, to which no lesson can be tied.
        let files = ticked.tasks.iter().flat_map(|(_, task)| &task.files);
        let files = files.filter(|file| files::stays_inside(file) && !file.starts_with('~'));
        learn::record(workspace, NewLesson { files: files.cloned().collect(), ..lesson })
    };
    let lesson = lesson.map(record).transpose().map_err(|error| Error {
        message: format!("the tick is made, but the lesson is not recorded: {}", error.message),
        ..error
    })?;
    Ok(TickReply { ticked, lesson })
}
