//! The `flow` commands.

mod catalog;
mod path;
mod step;

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{Output, Page};
use crate::config::Workspace;
use crate::error::Result;
use crate::flow::{RunAction, RunState, StepReply};
use crate::ops;
use crate::text::escape::shell_word;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum FlowGroup {
    /// Step through a workflow, skipping what cannot run
    #[command(after_help = "Example:\n  pde flow find \"uploads time out\"")]
    #[command(arg_required_else_help = true)]
    Flow {
        #[command(subcommand)]
        command: FlowCommand,
        /// Read only this library, not the project's, yours and the built-in one
        #[arg(long, global = true, value_name = "DIR")]
        library: Option<PathBuf>,
    },
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum FlowCommand {
    /// Rank the workflows for a task, or list them all
    #[command(after_help = "Example:\n  pde flow find \"uploads time out\"")]
    Find {
        /// What you want to get done
        task: Vec<String>,
    },
    /// Begin a run, and show its forecast path and inputs
    #[command(
        after_help = "Example:\n  pde flow start quick-fix \"uploads time out\" --mcp playwright"
    )]
    Start(StartArgs),
    /// Finish the current step and print the next
    #[command(
        after_help = "Example:\n  pde flow next --provide root_cause=\"the pool has one slot\""
    )]
    Next {
        #[command(flatten)]
        args: AdvanceArgs,
        /// Count a blocked step as done
        #[arg(long)]
        force: bool,
        /// Finish nothing, and follow the workflow as it is now
        #[arg(long, conflicts_with_all = ["force", "step"])]
        reload: bool,
    },
    /// Skip the current step and print the next
    #[command(after_help = "Example:\n  pde flow skip --reason \"only a comment changed\"")]
    Skip {
        /// Why the step is not needed
        #[arg(long, value_name = "TEXT")]
        reason: String,
        #[command(flatten)]
        args: AdvanceArgs,
    },
    /// Show how far a run has come, and list the open runs
    #[command(after_help = "Example:\n  pde flow status --run quick-fix-1")]
    Status(RunArg),
    /// Print the current step again, or a workflow, prompt or phase
    #[command(after_help = "Example:\n  pde flow show qa/execute-tests")]
    Show {
        /// A workflow, prompt or phase [default: the current step]
        #[arg(conflicts_with = "run")]
        name: Option<String>,
        #[command(flatten)]
        which: RunArg,
    },
    /// Close a run that will not be finished
    #[command(after_help = "Example:\n  pde flow stop --run quick-fix-1")]
    Stop(RunArg),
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
    /// Carry out a plan: a file, a record's id, `latest`, or a project plan such as 02-01
    #[arg(long, value_name = "PLAN|ID")]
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

impl FlowGroup {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        let Self::Flow { command, library } = self;
        command.run(workspace, library, output).map(|()| Exit::Success)
    }
}

impl FlowCommand {
    fn run(self, workspace: &Workspace, library: Option<PathBuf>, output: Output) -> Result<()> {
        let which = |RunArg { run }| ops::WhichRun { run, library: library.clone() };
        let advance = |action, args: AdvanceArgs| {
            let available = ops::Supplied { context: args.provide, servers: args.mcp };
            let request = ops::AdvanceRun { which: which(args.which), action, available };
            show_step(&ops::advance_run(workspace, request)?, output)
        };
        match self {
            Self::Find { task } => {
                let task_description = (!task.is_empty()).then(|| task.join(" "));
                let request = ops::FindWorkflows { task_description, library };
                let catalog = ops::find_workflows(workspace, request)?;
                output.diagnostics(&catalog.diagnostics);
                output.show(&catalog, catalog::render)
            }
            Self::Start(start) => start.run(workspace, library, output),
            Self::Next { args, reload: true, .. } => advance(RunAction::Reload, args),
            Self::Next { args, force, .. } => {
                advance(RunAction::Finish { step: args.step, force }, args)
            }
            Self::Skip { args, reason } => {
                advance(RunAction::Skip { step: args.step, reason }, args)
            }
            Self::Status(run) => {
                let status = ops::run_status(workspace, which(run))?;
                output.diagnostics(&status.diagnostics);
                output.show(&status, path::render_status)
            }
            Self::Show { name: Some(name), .. } => {
                let found = ops::show_definition(workspace, ops::ShowDefinition { name, library })?;
                output.show(&found, |page, found| writeln!(page, "{}", found.text.trim_end()))
            }
            Self::Show { which: run, .. } => {
                show_step(&ops::current_step(workspace, which(run))?, output)
            }
            Self::Stop(run) => output.show(&ops::stop_run(workspace, which(run))?, |page, run| {
                let state = if run.state == RunState::Complete { "complete" } else { "stopped" };
                writeln!(page, "Run {} is {state}.", run.run_id);
            }),
        }
    }
}

impl StartArgs {
    fn run(self, workspace: &Workspace, library: Option<PathBuf>, output: Output) -> Result<()> {
        let request = ops::StartRun {
            workflow_id: self.id,
            task_description: self.task,
            pde_id: self.from,
            available: ops::Supplied { context: self.have, servers: self.mcp },
            library,
            dry_run: self.dry_run,
        };
        let started = ops::start_run(workspace, request)?;
        output.diagnostics(&started.diagnostics);
        output.show(&started, |page, started| path::render_start(page, &started.run))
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
