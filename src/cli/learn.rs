//! `pde learn`.

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{Output, Page};
use crate::config::Workspace;
use crate::error::Result;
use crate::learn::{NewLesson, Recorded};
use crate::{files, ops};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum LearnCommand {
    /// Record a lesson, so that later plans get it
    #[command(after_help = "Examples:
  pde learn \"Stream exports, since they outgrow memory\" --files src/export.rs
  pde learn \"Lock the table first\" --files 'db/**' --when \"adding a column\"")]
    Learn(LearnArgs),
}

#[derive(Debug, Args)]
pub struct LearnArgs {
    /// What to do or avoid next time, and why; or - for stdin
    text: String,
    /// A short title [default: the first sentence]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// A task that touches this gets the lesson; may be repeated
    #[arg(long, value_name = "PATH|GLOB")]
    files: Vec<String>,
    /// A situation in which it applies; may be repeated
    #[arg(long, value_name = "TEXT")]
    when: Vec<String>,
    /// A lesson that this one replaces
    #[arg(long, value_name = "NAME")]
    supersedes: Option<String>,
}

impl LearnCommand {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        let Self::Learn(LearnArgs { text, title, files, when, supersedes }) = self;
        let text = if text == "-" { files::read_stdin()? } else { text };
        let recorded = ops::learn(workspace, NewLesson { text, title, files, when, supersedes })?;
        output.show(&recorded, |page, recorded| render(page, recorded, workspace))?;
        output.diagnostics(&recorded.diagnostics);
        Ok(Exit::Success)
    }
}

/// The first line is the path alone, for a script to pass on.
pub fn render(page: &mut Page, recorded: &Recorded, workspace: &Workspace) {
    writeln!(page, "{}", workspace.display(&workspace.root.join(&recorded.file)));
    if !recorded.created {
        writeln!(page, "  This lesson was recorded already.");
    }
    for similar in &recorded.similar {
        writeln!(page, "  On the same subject: {}", similar.name);
    }
    if !recorded.similar.is_empty() {
        writeln!(page, "  If it replaces one, delete the new file and add --supersedes NAME.");
    }
}
