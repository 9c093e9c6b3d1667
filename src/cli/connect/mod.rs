//! `pde install`, `uninstall`, `hook`, `completions` and `man`.

mod manual;
mod render;

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};

use super::Exit;
use super::output::{Format, Output};
use super::workdir::Workdir;
use crate::error::{Error, ErrorKind, Result};
use crate::install::{InstallOptions, InstallReport, InstallTarget};
use crate::{files, hook, ops};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum ConnectCommand {
    /// Give an agent pde's skills and server, or give git its hook
    #[command(after_help = "Examples:
  pde install
  pde install claude codex --hooks
  pde install gemini --user --dry-run
  pde install git-hook")]
    Install {
        /// What to install for [default: the harnesses in use]
        #[arg(value_name = "TARGET", ignore_case = true, value_parser = target_parser())]
        targets: Vec<InstallTarget>,
        /// Also name the matching skills on each prompt and plan
        #[arg(long)]
        hooks: bool,
        #[command(flatten)]
        place: PlaceArgs,
    },
    /// Remove exactly what `pde install` added
    #[command(after_help = "Examples:\n  pde uninstall\n  pde uninstall claude --user")]
    Uninstall {
        /// What to uninstall for [default: all]
        #[arg(value_name = "TARGET", ignore_case = true, value_parser = target_parser())]
        targets: Vec<InstallTarget>,
        #[command(flatten)]
        place: PlaceArgs,
    },
    /// Answer a harness's prompt or plan event on stdin; always exits 0
    #[command(after_help = "Example:
  echo '{\"hook_event_name\":\"UserPromptSubmit\",\"prompt\":\"Fix the CI\"}' | pde hook")]
    Hook {
        /// Tokens for the added context [default: 200, or 500 for a plan]
        #[arg(long, value_name = "N")]
        token_budget: Option<usize>,
    },
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  pde completions fish > ~/.config/fish/completions/pde.fish"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the man page, or write one for each command
    #[command(after_help = "Examples:\n  pde man | man -l -\n  pde man ~/.local/share/man/man1")]
    Man {
        /// The folder to write all the pages in
        folder: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub struct PlaceArgs {
    /// In your home folder, for all projects
    #[arg(long)]
    user: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

fn target_parser() -> impl TypedValueParser<Value = InstallTarget> {
    PossibleValuesParser::new(InstallTarget::all().map(InstallTarget::name))
        .try_map(InstallTarget::try_from)
}

impl ConnectCommand {
    pub fn run(self, workdir: &Workdir, output: Output) -> Result<Exit> {
        match self {
            Self::Install { targets, hooks, place: PlaceArgs { user, dry_run } } => {
                let request = InstallOptions { targets, user, hooks, dry_run };
                show_report(output, &ops::install(&workdir.open()?.existing()?, &request)?, user)
            }
            Self::Uninstall { targets, place: PlaceArgs { user, dry_run } } => {
                let request =
                    InstallOptions { targets, user, dry_run, ..InstallOptions::default() };
                show_report(output, &ops::uninstall(&workdir.open()?.existing()?, &request)?, user)
            }
            Self::Hook { token_budget } => {
                // Any other exit code makes a harness drop the prompt or deny the tool call.
                let answer = || answer_hook(workdir, output, token_budget);
                if let Ok(Err(error)) = std::panic::catch_unwind(answer)
                    && error.kind != ErrorKind::ClosedPipe
                {
                    Output { format: Format::Raw }.error(&error);
                }
                Ok(Exit::Success)
            }
            Self::Completions { shell } => manual::completions(output, shell),
            Self::Man { folder } => manual::man(output, folder.as_deref()),
        }
    }
}

fn show_report(output: Output, report: &InstallReport, user: bool) -> Result<Exit> {
    output.show(report, |page, report| render::report(page, report, user))?;
    output.diagnostics(&report.diagnostics);
    Ok(if report.error.is_some() { Exit::Failure } else { Exit::Success })
}

fn answer_hook(workdir: &Workdir, output: Output, token_budget: Option<usize>) -> Result<()> {
    if std::io::stdin().is_terminal() {
        return Err(Error::new("`pde hook` reads a harness's event on stdin")
            .help("`pde install --hooks` makes your agent call it"));
    }
    let reply =
        hook::answer(&files::read_stdin_bytes()?, workdir.chosen().as_deref(), token_budget)?;
    reply.map_or(Ok(()), |reply| output.json_line(&reply))
}
