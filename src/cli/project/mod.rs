//! The `project` commands.

mod args;
mod render;

use clap::Subcommand;
use serde::Serialize;

use super::Exit;
use super::output::{Output, Page};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::ops::Input;
use crate::ops::project::{self, ChangeReport, ChangeTarget, Examination, TaskList};
use args::{
    CommitArgs, ConfigCommand, LogCommand, MilestoneCommand, PhaseCommand, PlanCommand,
    ProjectCommand, QuickCommand, SourceArgs,
};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum ProjectGroup {
    /// Track phases, plans and decisions in a .planning folder
    #[command(arg_required_else_help = true, after_help = "Example:\n  pde project status")]
    Project {
        /// The GSD workstream to work in [default: GSD_WORKSTREAM, else the active one]
        #[arg(long, value_name = "NAME", global = true)]
        workstream: Option<String>,
        #[command(subcommand)]
        command: ProjectCommand,
    },
}

impl ProjectGroup {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        let Self::Project { workstream, command } = self;
        let workspace = &project::WorkstreamChoice { workstream }.applied_to(workspace);
        Runner { workspace, output }.run(command)
    }
}

struct Runner<'a> {
    workspace: &'a Workspace,
    output: Output,
}

impl Runner<'_> {
    fn run(&self, command: ProjectCommand) -> Result<Exit> {
        match command {
            ProjectCommand::Status => {
                let status = project::status(self.workspace)?;
                self.show(&status, &status.diagnostics, render::status)
            }
            ProjectCommand::Init { name, description, commit } => self.show_outcome(project::init(
                self.target(&commit),
                name.as_deref(),
                description.as_deref(),
            )),
            ProjectCommand::Milestone(command) => self.milestone(command),
            ProjectCommand::Phase(command) => self.phase(command),
            ProjectCommand::Plan(command) => self.plan(command),
            ProjectCommand::Done { plan, completion, force, commit } => self.show_outcome(
                project::done(self.target(&commit), &plan, &(*completion).into(), force),
            ),
            ProjectCommand::Log(command) => self.log(command),
            ProjectCommand::Quick(command) => self.quick(command),
            ProjectCommand::Role { name: None, allow_commands, .. } => {
                let roles = project::roles(self.workspace, allow_commands)?;
                self.show(&roles, &roles.diagnostics, render::roles)
            }
            ProjectCommand::Role { name: Some(name), phase, plan, milestone, allow_commands } => {
                let (phase, plan) = (phase.as_deref(), plan.as_deref());
                let query = project::RoleQuery { phase, plan, milestone, allow_commands };
                let role = project::role(self.workspace, &name, &query)?;
                self.show(&role, &role.diagnostics, render::role)
            }
            ProjectCommand::Doctor { fix, allow_commands, commit } => {
                self.doctor(fix, allow_commands, &commit)
            }
            ProjectCommand::Config(ConfigCommand::Get { key }) => self.show(
                &project::get_setting(self.workspace, key.as_deref())?,
                &[],
                render::setting,
            ),
            ProjectCommand::Config(ConfigCommand::Set { key, value, commit }) => {
                self.show_outcome(project::set_setting(self.target(&commit), &key, &value))
            }
        }
    }

    fn milestone(&self, command: MilestoneCommand) -> Result<Exit> {
        self.show_outcome(match command {
            MilestoneCommand::New { name, goal, planned, commit } => {
                let new = project::NewMilestone { title: &name, goal: goal.as_deref(), planned };
                project::new_milestone(self.target(&commit), &new)
            }
            MilestoneCommand::Complete { version, force, commit } => {
                project::complete_milestone(self.target(&commit), version.as_deref(), force)
            }
        })
    }

    fn phase(&self, command: PhaseCommand) -> Result<Exit> {
        let PhaseCommand::Add { name, goal, criteria, requirements, after, milestone, commit } =
            command;
        let (goal, after, milestone) = (goal.as_deref(), after.as_deref(), milestone.as_deref());
        let (criteria, requirements) = (&*criteria, &*requirements);
        let new = project::NewPhase { name: &name, goal, criteria, requirements, after, milestone };
        self.show_outcome(project::add_phase(self.target(&commit), &new))
    }

    fn plan(&self, command: PlanCommand) -> Result<Exit> {
        let PlanCommand::Add { source, phase, plan, depends_on, requirements, commit } = command;
        let (phase, id, tasks) = (phase.as_deref(), plan.as_deref(), &self.tasks(&source)?);
        let new = project::NewPlan {
            phase,
            id,
            depends_on: &depends_on,
            requirements: &requirements,
            tasks,
        };
        self.show_outcome(project::add_plan(self.target(&commit), &new))
    }

    fn log(&self, command: LogCommand) -> Result<Exit> {
        self.show_outcome(match command {
            LogCommand::Design {
                phase,
                milestone,
                context,
                decision,
                alternative,
                consequence,
                commit,
            } => {
                let design = project::Design {
                    phase: phase.as_deref(),
                    milestone,
                    context: &context,
                    decisions: &decision,
                    alternatives: &alternative,
                    consequences: &consequence,
                };
                project::log_design(self.target(&commit), &design)
            }
            LogCommand::Review { plan, verdict, task, reviewer, finding, resolution, commit } => {
                let (plan, findings, resolution) = (&*plan, &*finding, resolution.as_deref());
                let review =
                    project::Review { plan, task, reviewer, verdict, findings, resolution };
                project::log_review(self.target(&commit), &review)
            }
        })
    }

    fn quick(&self, command: QuickCommand) -> Result<Exit> {
        match command {
            QuickCommand::New { source, commit } => {
                self.show_outcome(project::new_quick(self.target(&commit), &self.tasks(&source)?))
            }
            QuickCommand::Done { task, summary, decision, commit } => {
                let (task, summary) = (task.as_deref(), summary.as_deref());
                self.show_outcome(project::finish_quick(
                    self.target(&commit),
                    task,
                    summary,
                    &decision,
                ))
            }
            QuickCommand::List => {
                let list = project::list_quick(self.workspace)?;
                self.show(&list, &list.diagnostics, render::quick_tasks)
            }
        }
    }

    fn doctor(&self, fix: bool, allow_commands: bool, commit: &CommitArgs) -> Result<Exit> {
        let examination = project::examine(self.target(commit), fix, allow_commands)?;
        let Examination { fixed, report } = &examination;
        let told = fixed.as_ref().map_or(&[][..], |fixed| &fixed.diagnostics[..]);
        self.show(&examination, told, |page, _| render::examination(page, fixed.as_ref(), report))?;
        Ok(exit_for(told.iter().chain(&report.findings)))
    }

    fn target(&self, commit: &CommitArgs) -> ChangeTarget<'_> {
        ChangeTarget { workspace: self.workspace, commit: commit.asked() }
    }

    fn tasks(&self, args: &SourceArgs) -> Result<TaskList> {
        let input = args.from.as_ref().map(|from| Input::named(from.as_ref()));
        let input = input.map(|input| Input { dialect: args.dialect, ..input });
        let read = input.map(|input| project::read_tasks(self.workspace, input)).transpose()?;
        TaskList::new(self.workspace, args.title.as_deref(), read, &args.surface.selection())
    }

    fn show_outcome(&self, outcome: Result<ChangeReport>) -> Result<Exit> {
        let outcome = outcome?;
        self.show(&outcome, &outcome.diagnostics, render::outcome)
    }

    fn show<T: Serialize>(
        &self,
        value: &T,
        diagnostics: &[Diagnostic],
        render: impl FnOnce(&mut Page, &T),
    ) -> Result<Exit> {
        self.output.diagnostics(diagnostics);
        self.output.show(value, render)?;
        Ok(exit_for(diagnostics))
    }
}

fn exit_for<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Exit {
    let has_error = diagnostics.into_iter().any(|found| found.severity == Severity::Error);
    if has_error { Exit::Failure } else { Exit::Success }
}
