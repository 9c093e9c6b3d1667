//! Aligning a plan with the installed entries, and looking at those entries.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::load::{Input, load};
use crate::align::{self, Alignment, Evaluation, Options};
use crate::brief::{self, Brief, EntryPart};
use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::surface::{self, Index, Kind, Selection, Shown, Surface};
use crate::{files, progress};

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Align {
    #[serde(flatten)]
    pub input: Input,
    /// Reply with a brief: short text, by entry, within token_budget
    #[serde(default)]
    pub brief: bool,
    /// Entries for each task, up to 10. Default: 3
    pub top: Option<usize>,
    /// From 1 to 100
    pub min_score: Option<u32>,
    /// For the brief or the vocabulary. Default: 1500
    pub token_budget: Option<usize>,
    /// Default: 50 for a plain list
    pub max_tasks: Option<usize>,
    /// Do not learn from the project's earlier plans
    #[serde(default)]
    pub no_history: bool,
    #[serde(skip)]
    pub all_candidates: bool,
    #[serde(skip)]
    pub content_cap: Option<usize>,
    #[serde(skip)]
    pub explain: bool,
    #[serde(flatten)]
    pub selection: Selection,
}

/// A reply in full, or as a brief.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Reply<F, B> {
    Full(F),
    Brief(B),
}

pub fn align(workspace: &Workspace, request: Align) -> Result<Reply<Alignment, Brief>> {
    let (mut plan, plan_name) = if request.brief && request.input.is_empty() {
        let found = progress::only_open_plan(workspace)?;
        (found.plan, Some(found.name))
    } else {
        (load(workspace, &request.input)?, None)
    };
    if plan.tasks.is_empty() {
        let help = plan.diagnostics.pop().and_then(|cause| cause.help);
        return Err(Error { help, ..Error::new("no tasks to align") });
    }
    let (selection, options) = (&request.selection, request.options(workspace));
    if request.brief {
        let options = brief::BriefOptions {
            align: options,
            plan_name,
            ..brief::BriefOptions::new(workspace)
        };
        return brief::of(workspace, &plan, selection, &options).map(Reply::Brief);
    }
    align::align_draft(plan, workspace, selection, &options).map(Reply::Full)
}

impl Align {
    fn options(&self, workspace: &Workspace) -> Options {
        let mut options =
            Options::new(workspace).asking(self.top, self.min_score, self.token_budget);
        options.content_cap = self.content_cap.unwrap_or(options.content_cap);
        options.max_tasks = self.max_tasks.or(options.max_tasks);
        options.explain = self.explain;
        options.no_history |= self.no_history;
        if self.all_candidates {
            options.top = usize::MAX;
        }
        options
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Show {
    /// The name or file that pde_align gave
    pub name: String,
    pub kind: Option<Kind>,
    /// Give only the part that fits this task
    pub task: Option<String>,
    /// For that part. Default: 1500
    pub token_budget: Option<usize>,
    #[serde(flatten)]
    pub selection: Selection,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Excerpt {
    #[serde(flatten)]
    pub shown: Shown,
    /// With a task, the parts that `content` holds in place of the whole file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<Vec<EntryPart>>,
}

pub fn show(workspace: &Workspace, request: Show) -> Result<Excerpt> {
    let mut shown = surface::show(workspace, &request.selection, &request.name, request.kind)?;
    let Some(task) = &request.task else { return Ok(Excerpt { shown, parts: None }) };
    let options = Options::new(workspace).asking(None, None, request.token_budget);
    let (content, parts) = brief::excerpt(&shown.entry, task, &options)?;
    shown.content = content;
    Ok(Excerpt { shown, parts: Some(parts) })
}

pub fn index(workspace: &Workspace, selection: &Selection) -> Result<Index> {
    Surface::find(workspace, selection)?.index()
}

/// Measures the ranking on the labelled `cases`, a file or `-`. A trigger file needs its `skill`.
pub fn evaluate(
    workspace: &Workspace,
    cases: &Path,
    skill: Option<&str>,
    selection: &Selection,
) -> Result<Evaluation> {
    let text = files::read_input(cases)?;
    let surface = Surface::find(workspace, selection)?;
    align::evaluate(&text, &files::slashed(cases), skill, &surface, &Options::new(workspace))
}
