//! Aligning a plan with the installed entries, and looking at those entries.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use super::load::{Input, load};
use crate::align::{self, Alignment, Evaluation, Options};
use crate::config::Workspace;
use crate::error::Result;
use crate::files;
use crate::surface::{self, Index, Kind, Selection, Shown, Surface};

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Align {
    #[serde(flatten)]
    pub input: Input,
    /// Entries for each task, up to 10. Default: 3
    pub top: Option<usize>,
    /// From 1 to 100
    pub min_score: Option<u32>,
    /// For the vocabulary. Default: 1500
    pub token_budget: Option<usize>,
    /// Default: 50 for a plain list
    pub max_tasks: Option<usize>,
    #[serde(skip)]
    pub content_cap: Option<usize>,
    #[serde(skip)]
    pub explain: bool,
    #[serde(flatten)]
    pub selection: Selection,
}

pub fn align(workspace: &Workspace, request: Align) -> Result<Alignment> {
    let plan = load(workspace, &request.input)?;
    align::align_draft(plan, workspace, &request.selection, &request.options(workspace))
}

impl Align {
    fn options(&self, workspace: &Workspace) -> Options {
        let mut options =
            Options::new(workspace).asking(self.top, self.min_score, self.token_budget);
        options.content_cap = self.content_cap.unwrap_or(options.content_cap);
        options.max_tasks = self.max_tasks.or(options.max_tasks);
        options.explain = self.explain;
        options
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Show {
    /// The name or file that pde_align gave
    pub name: String,
    pub kind: Option<Kind>,
    #[serde(flatten)]
    pub selection: Selection,
}

pub fn show(workspace: &Workspace, request: Show) -> Result<Shown> {
    surface::show(workspace, &request.selection, &request.name, request.kind)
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
