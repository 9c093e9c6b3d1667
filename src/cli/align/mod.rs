//! `pde skills align` and `pde skills eval`.

mod eval;
mod render;

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{Format, Output};
use super::record::StoreArgs;
use super::surface::{SurfaceArgs, tell};
use super::tasks::{DraftArgs, record_id, stored_draft};
use crate::align::{self, Options};
use crate::decompose;
use crate::error::Result;
use crate::plan::Plan;

// `defer` builds a command's arguments only when it is the one that runs.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find the installed skills that suit each task of a plan
    #[command(after_help = "Examples:
  pde skills align --draft-file PLAN.md
  pde skills align --decompose --draft \"Add login, then test it\"
  pde skills align latest")]
    Align(AlignArgs),
    /// Measure how well tasks find the skills that they should
    #[command(after_help = "Example:\n  pde skills eval cases.jsonl --min-hit 0.9")]
    Eval(eval::EvalArgs),
}

#[derive(Debug, Args)]
pub struct AlignArgs {
    /// A draft's file, or a stored record: its id, the start of it, or `latest`
    #[arg(value_name = "FILE|ID", conflicts_with_all = ["draft", "draft_file"])]
    source: Option<PathBuf>,
    #[command(flatten)]
    draft: DraftArgs,
    /// Read the draft as a request in prose, and decompose it first
    #[arg(long, conflicts_with = "dialect")]
    decompose: bool,
    /// Entries to show for each task, up to 10 [default: 3]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// The least score of a match, from 1 to 100 [default: 1]
    #[arg(long, value_name = "N")]
    min_score: Option<u32>,
    /// Tokens for the vocabulary hints, at least 100 [default: 1500]
    #[arg(long, value_name = "N")]
    token_budget: Option<usize>,
    /// The most tasks to accept [default: 50 for a plain list]
    #[arg(long, value_name = "N")]
    max_tasks: Option<usize>,
    /// Characters of each entry's body to read [default: 16000]
    #[arg(long, value_name = "N")]
    content_cap: Option<usize>,
    /// Show the words, fields and links that earned each score
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    surface: SurfaceArgs,
    #[command(flatten)]
    store: StoreArgs,
}

impl Command {
    pub fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Align(args) => args.run(output),
            Self::Eval(args) => args.run(output),
        }
    }

    /// Whether it prints JSON when stdout is not a terminal.
    pub fn defaults_to_json(&self) -> bool {
        matches!(self, Self::Align(_))
    }
}

impl AlignArgs {
    fn run(self, output: Output) -> Result<Exit> {
        let workspace = self.store.workspace()?;
        let defaults = Options::new(&workspace);
        let mut options = defaults.asking(self.top, self.min_score, self.token_budget);
        options.content_cap = self.content_cap.unwrap_or(options.content_cap);
        options.explain = self.explain;
        options.max_tasks = self.max_tasks.or(options.max_tasks);

        let selection = self.surface.selection();
        let alignment = align::align_draft(self.read()?, &workspace, &selection, &options)?;
        output.show(&alignment, |page, alignment| {
            match output.format {
                Format::Raw => render::raw(page, alignment),
                _ => render::text(page, alignment),
            }
            tell(output, page, &alignment.diagnostics);
        })?;
        Ok(Exit::Success)
    }

    fn read(&self) -> Result<Plan> {
        if let Some(id) = self.source.as_deref().and_then(record_id) {
            return stored_draft(&self.store, id);
        }
        let mut draft = self.draft.clone();
        draft.draft_file = self.source.clone().or(draft.draft_file);
        if self.decompose {
            let tasks = decompose::tasks(&draft.text()?)?;
            return Ok(Plan::listed(tasks, Vec::new()));
        }
        draft.read()
    }
}
