//! The command line: parse the arguments, call one operation, render its result.
//!
//! Each group of commands is marked `defer`, so clap builds only the arguments of the one that runs.

mod align;
mod check;
mod connect;
mod decompose;
mod dialect;
mod flow;
mod learn;
mod output;
mod progress;
mod project;
mod record;
mod serve;
mod surface;
mod tasks;
mod usage;
mod values;
mod workdir;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Error, ErrorKind, Result};
use output::{Format, Output};
use workdir::Workdir;

/// Align a plan with the agent skills you have installed, offline
#[derive(Debug, Parser)]
#[command(
    name = "pde",
    version,
    max_term_width = 80,
    help_template = usage::TOP_HELP,
    after_help = "Example:\n  pde skills align --brief PLAN.md\n  pde next PLAN.md"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    workdir: Workdir,
    /// Print JSON
    #[arg(long, global = true, conflicts_with = "raw", help_heading = "Output")]
    json: bool,
    /// Print plain text
    #[arg(long, global = true, help_heading = "Output")]
    raw: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Align tasks with the installed skills, or look at those skills
    #[command(subcommand, after_help = "Example:\n  pde skills align --draft-file PLAN.md")]
    Skills(SkillsCommand),
    #[command(flatten)]
    Tasks(tasks::TasksCommand),
    #[command(flatten)]
    Learn(learn::LearnCommand),
    #[command(flatten)]
    Decompose(decompose::DecomposeCommand),
    #[command(flatten)]
    Progress(progress::ProgressCommand),
    #[command(flatten)]
    Record(record::RecordCommand),
    #[command(flatten)]
    Check(check::CheckCommand),
    #[command(flatten)]
    Flow(flow::FlowGroup),
    #[command(flatten)]
    Project(project::ProjectGroup),
    #[command(flatten)]
    Serve(serve::ServeCommand),
    #[command(flatten)]
    Connect(connect::ConnectCommand),
}

#[derive(Debug, Subcommand)]
enum SkillsCommand {
    #[command(flatten)]
    Align(align::AlignCommand),
    #[command(flatten)]
    Surface(surface::SurfaceCommand),
}

/// How a command that ran to its end went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success,
    /// It has already printed why, as `check` does with its findings.
    Failure,
}

/// Runs `pde` with `args`, the program's name first, and returns its exit code.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let (output, result) = match Cli::try_parse_from(&args) {
        Ok(cli) => {
            let output = Output { format: cli.format() };
            (output, cli.command.run(&cli.workdir, output))
        }
        Err(refusal) => return usage::refuse(refusal, &args),
    };
    finish(output, result)
}

fn finish(output: Output, result: Result<Exit>) -> ExitCode {
    match result {
        Ok(Exit::Success) | Err(Error { kind: ErrorKind::ClosedPipe, .. }) => ExitCode::SUCCESS,
        Ok(Exit::Failure) => ExitCode::FAILURE,
        Err(error) => {
            output.error(&error);
            ExitCode::from(if error.kind == ErrorKind::Usage { 2 } else { 1 })
        }
    }
}

/// Reads a flag's value that lies between 0 and 1.
fn share(text: &str) -> Result<f64, String> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "expected a number from 0 to 1, such as 0.8".to_owned())
}

impl Cli {
    fn format(&self) -> Format {
        let defaults_to_json = match &self.command {
            Command::Skills(SkillsCommand::Align(command)) => command.defaults_to_json(),
            Command::Skills(SkillsCommand::Surface(command)) => command.defaults_to_json(),
            _ => false,
        };
        if self.raw {
            Format::Raw
        } else if self.json || (defaults_to_json && !std::io::stdout().is_terminal()) {
            Format::Json
        } else {
            Format::Text
        }
    }
}

impl Command {
    fn run(self, workdir: &Workdir, output: Output) -> Result<Exit> {
        match self {
            Self::Skills(SkillsCommand::Align(command)) => command.run(&workdir.open()?, output),
            Self::Skills(SkillsCommand::Surface(command)) => command.run(&workdir.open()?, output),
            Self::Tasks(command) => command.run(&workdir.without_settings()?, output),
            Self::Learn(command) => command.run(&workdir.open()?.existing()?, output),
            Self::Decompose(command) => command.run(&workdir.open()?, output),
            Self::Progress(command) => command.run(&workdir.open()?, output),
            Self::Record(command) => command.run(&workdir.open()?, output),
            Self::Check(command) => command.run(workdir, output),
            Self::Flow(command) => command.run(&workdir.open()?, output),
            Self::Project(command) => command.run(&workdir.open()?.existing()?, output),
            Self::Serve(command) => command.run(workdir, output),
            Self::Connect(command) => command.run(workdir, output),
        }
    }
}
