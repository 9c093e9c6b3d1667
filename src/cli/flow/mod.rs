//! The `flow` commands.

mod catalog;
mod path;
mod step;

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{Output, Page};
use super::record::StoreArgs;
use crate::error::Result;
use crate::flow::{self, Action, Given, RunState, Runs, StepReply};
use crate::record::Store;
use crate::text::escape::shell_word;

// `defer` builds a command's arguments only when it is the one that runs.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Step through a workflow, skipping what cannot run
    #[command(subcommand, after_help = "Example:\n  pde flow find \"uploads time out\"")]
    Flow(FlowCommand),
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum FlowCommand {
    /// Rank the workflows for a task, or list them all
    #[command(after_help = "Example:\n  pde flow find \"uploads time out\"")]
    Find {
        /// What you want to get done
        task: Vec<String>,
        #[command(flatten)]
        place: Place,
    },
    /// Begin a run, and show its forecast path and inputs
    #[command(
        after_help = "Example:\n  pde flow start quick-fix \"uploads time out\" --mcp playwright"
    )]
    Start {
        #[command(flatten)]
        start: StartArgs,
        #[command(flatten)]
        place: Place,
    },
    /// Finish the current step and print the next
    #[command(
        after_help = "Example:\n  pde flow next --provide root_cause=\"the pool has one slot\""
    )]
    Next {
        #[command(flatten)]
        advance: AdvanceArgs,
        /// Count a blocked step as done
        #[arg(long)]
        force: bool,
        /// Finish nothing, and follow the workflow as it is now
        #[arg(long, conflicts_with_all = ["force", "step"])]
        reload: bool,
        #[command(flatten)]
        place: Place,
    },
    /// Skip the current step and print the next
    #[command(after_help = "Example:\n  pde flow skip --reason \"only a comment changed\"")]
    Skip {
        /// Why the step is not needed
        #[arg(long, value_name = "TEXT")]
        reason: String,
        #[command(flatten)]
        advance: AdvanceArgs,
        #[command(flatten)]
        place: Place,
    },
    /// Show how far a run has come, and list the open runs
    #[command(after_help = "Example:\n  pde flow status --run quick-fix-1")]
    Status {
        #[command(flatten)]
        which: RunArg,
        #[command(flatten)]
        place: Place,
    },
    /// Print the current step again, or a workflow, prompt or phase
    #[command(after_help = "Example:\n  pde flow show qa/execute-tests")]
    Show {
        /// A workflow, prompt or phase [default: the current step]
        #[arg(conflicts_with = "run")]
        name: Option<String>,
        #[command(flatten)]
        which: RunArg,
        #[command(flatten)]
        place: Place,
    },
    /// Close a run that will not be finished
    #[command(after_help = "Example:\n  pde flow stop --run quick-fix-1")]
    Stop {
        #[command(flatten)]
        which: RunArg,
        #[command(flatten)]
        place: Place,
    },
}

#[derive(Debug, Args)]
pub struct Place {
    /// Read only this library, not the project's, yours and the built-in one
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
    #[command(flatten)]
    store: StoreArgs,
}

#[derive(Debug, Args)]
pub struct RunArg {
    /// The id of a run, or of its workflow [default: the only open run]
    #[arg(long, value_name = "ID")]
    run: Option<String>,
}

#[derive(Debug, Args)]
pub struct StartArgs {
    /// The workflow
    id: String,
    /// What you want to get done: short for --have task_description=TASK
    task: Option<String>,
    /// Context that you already have
    #[arg(long, alias = "provide", value_name = "KEY[=VALUE]")]
    have: Vec<String>,
    /// An MCP server that you can use, besides those the project configures
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    mcp: Vec<String>,
    /// Take context from a stored decomposition: an id, the start of one, or `latest`
    #[arg(long, value_name = "ID")]
    from: Option<String>,
    /// Show the forecast and store nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Debug, Args)]
pub struct AdvanceArgs {
    /// Context for the steps to come, or for a blocked step
    #[arg(long, alias = "have", value_name = "KEY[=VALUE]")]
    provide: Vec<String>,
    /// An MCP server that you can now use
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    mcp: Vec<String>,
    /// The number of the step that you mean, so that a repeat changes nothing
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    #[command(flatten)]
    which: RunArg,
}

impl Command {
    pub fn run(self, output: Output) -> Result<Exit> {
        let Self::Flow(command) = self;
        command.run(output).map(|()| Exit::Success)
    }
}

impl FlowCommand {
    fn run(&self, output: Output) -> Result<()> {
        let (Self::Find { place, .. }
        | Self::Start { place, .. }
        | Self::Next { place, .. }
        | Self::Skip { place, .. }
        | Self::Status { place, .. }
        | Self::Show { place, .. }
        | Self::Stop { place, .. }) = self;
        let workspace = place.store.workspace()?;
        let library = place.library.as_deref();
        let runs = Runs::new(&workspace, library);
        match self {
            Self::Find { task, .. } => {
                let task = (!task.is_empty()).then(|| task.join(" "));
                let catalog = flow::find(&workspace, library, task.as_deref())?;
                output.diagnostics(&catalog.diagnostics);
                output.show(&catalog, catalog::render)
            }
            Self::Start { start, .. } => start.run(&runs, &Store::new(&workspace), output),
            Self::Next { advance, reload: true, .. } => advance.run(&runs, &Action::Reload, output),
            Self::Next { advance, force, .. } => {
                advance.run(&runs, &Action::Finish { step: advance.step, force: *force }, output)
            }
            Self::Skip { advance, reason, .. } => {
                let action = Action::Skip { step: advance.step, reason: reason.clone() };
                advance.run(&runs, &action, output)
            }
            Self::Status { which, .. } => {
                let status = runs.status(which.run.as_deref())?;
                output.diagnostics(&status.diagnostics);
                output.show(&status, path::render_status)
            }
            Self::Show { name: Some(name), .. } => {
                let definition = flow::definition(&workspace, library, name)?;
                output.show(&definition, |page, found| writeln!(page, "{}", found.text.trim_end()))
            }
            Self::Show { which, .. } => show_step(&runs.current(which.run.as_deref())?, output),
            Self::Stop { which, .. } => {
                output.show(&runs.stop(which.run.as_deref())?, |page, run| {
                    let state =
                        if run.state == RunState::Complete { "complete" } else { "stopped" };
                    writeln!(page, "Run {} is {state}.", run.run_id);
                })
            }
        }
    }
}

impl StartArgs {
    fn run(&self, runs: &Runs, records: &Store, output: Output) -> Result<()> {
        let mut given = Given::parse(&self.have, &self.mcp)?;
        self.task.iter().for_each(|task| given.add_task(task));
        if let Some(id) = &self.from {
            given.seed(&records.get_surely(id)?);
        }
        let begin = if self.dry_run { Runs::forecast } else { Runs::start };
        let started = begin(runs, &self.id, &given)?;
        output.diagnostics(&started.diagnostics);
        output.show(&started, |page, started| path::render_start(page, &started.run))
    }
}

impl AdvanceArgs {
    fn run(&self, runs: &Runs, action: &Action, output: Output) -> Result<()> {
        let given = Given::parse(&self.provide, &self.mcp)?;
        show_step(&runs.advance(self.which.run.as_deref(), action, &given)?, output)
    }
}

fn show_step(reply: &StepReply, output: Output) -> Result<()> {
    output.diagnostics(&reply.diagnostics);
    output.show(reply, step::render)
}

/// Goes on with a command on a new line, by the flag that gives a context key or a server.
fn supply(page: &mut Page, name: &str, is_server: bool) {
    let (flag, value) = if is_server { ("--mcp", "") } else { ("--provide", "=...") };
    write!(page, " \\\n    {flag} {}{value}", shell_word(name));
}
