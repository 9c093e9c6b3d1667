//! `pde skills align`, `eval` and `report`.

mod eval;
mod render;
mod report;

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{Format, Output};
use super::surface::{SurfaceArgs, add_notices};
use super::tasks::{InputArgs, required};
use crate::config::Workspace;
use crate::error::Result;
use crate::ops::{self, Input, Reply};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum AlignCommand {
    /// Find the installed skills that suit each task of a plan
    #[command(after_help = "Examples:
  pde skills align --brief --draft-file PLAN.md
  pde skills align --decompose --draft \"Add login, then test it\"
  pde skills align latest")]
    Align(AlignArgs),
    /// Measure how well tasks find the skills that they should
    #[command(after_help = "Examples:
  pde skills eval cases.jsonl --min-hit 0.9
  pde skills eval triggers.json --skill deploy")]
    Eval(eval::EvalArgs),
    /// Show which entries the project's plans use, and what each costs
    #[command(after_help = "Examples:\n  pde skills report\n  pde skills report notes/*.md --json")]
    Report(report::ReportArgs),
}

#[derive(Debug, Args)]
pub struct AlignArgs {
    #[command(flatten)]
    input: InputArgs,
    /// Read the draft as a request in prose, and decompose it first
    #[arg(long, conflicts_with = "dialect")]
    decompose: bool,
    /// Print what applies, by entry, all within the token budget. With no plan named, it takes the
    /// one that `pde next` would
    #[arg(long, conflicts_with = "explain")]
    brief: bool,
    /// Entries to show for each task, up to 10 [default: 3]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// The least score of a match, from 1 to 100 [default: 1]
    #[arg(long, value_name = "N")]
    min_score: Option<u32>,
    /// Tokens for the brief or the vocabulary hints, at least 100 [default: 1500]
    #[arg(long, value_name = "N")]
    token_budget: Option<usize>,
    /// The most tasks to accept [default: 50 for a plain list]
    #[arg(long, value_name = "N")]
    max_tasks: Option<usize>,
    /// Characters of each entry's body to read [default: 16000]
    #[arg(long, value_name = "N")]
    content_cap: Option<usize>,
    /// Do not learn from what the project's earlier plans cite
    #[arg(long)]
    no_history: bool,
    /// List every entry that was measured, for fitting the ranker's weights
    #[arg(long, hide = true, requires = "explain")]
    all_candidates: bool,
    /// Show the words and signals that earned each score
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    surface: SurfaceArgs,
}

impl AlignCommand {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        match self {
            Self::Align(args) => args.run(workspace, output),
            Self::Report(args) => args.run(workspace, output),
            Self::Eval(args) => args.run(workspace, output),
        }
    }

    /// Whether it prints JSON when stdout is not a terminal.
    pub fn defaults_to_json(&self) -> bool {
        matches!(self, Self::Align(args) if !args.brief)
    }
}

impl AlignArgs {
    fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        let input = Input { decompose: self.decompose, ..self.input.input() };
        let request = ops::Align {
            input: if self.brief { input } else { required(input)? },
            brief: self.brief,
            top: self.top,
            min_score: self.min_score,
            token_budget: self.token_budget,
            max_tasks: self.max_tasks,
            content_cap: self.content_cap,
            no_history: self.no_history,
            all_candidates: self.all_candidates,
            explain: self.explain,
            selection: self.surface.selection(),
        };
        let alignment = match ops::align(workspace, request)? {
            Reply::Full(alignment) => alignment,
            Reply::Brief(brief) => {
                return output.brief(&brief, &brief.diagnostics).map(|()| Exit::Success);
            }
        };
        output.show(&alignment, |page, alignment| {
            match output.format {
                Format::Raw => render::raw(page, alignment),
                _ => render::text(page, alignment),
            }
            add_notices(output, page, &alignment.diagnostics);
        })?;
        Ok(Exit::Success)
    }
}
