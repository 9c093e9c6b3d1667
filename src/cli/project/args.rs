//! The subcommands and flags of `pde project`.

use clap::{Args, Subcommand};

use crate::cli::surface::SurfaceArgs;
use crate::draft::Dialect;
use crate::project::{Completion, ReviewVerdict, Reviewer};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum ProjectCommand {
    /// Show where the project stands, what is next and what was decided
    #[command(after_help = "Example:\n  pde project status --json")]
    Status,
    /// Create .planning/, or add the files that it lacks
    #[command(after_help = "Example:\n  pde project init \"Order export\"")]
    Init {
        /// The project's name [default: that of its folder]
        name: Option<String>,
        /// What it does and who it is for
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
        #[command(flatten)]
        commit: CommitArgs,
    },
    /// Start or complete a milestone
    #[command(subcommand, after_help = "Example:\n  pde project milestone new \"v1.0 Export\"")]
    Milestone(MilestoneCommand),
    /// Add a phase
    #[command(subcommand, after_help = "Example:\n  pde project phase add \"CSV files\"")]
    Phase(PhaseCommand),
    /// Add a plan, with the installed skills cited in its tasks
    #[command(subcommand, after_help = "Example:\n  pde project plan add --from draft.md")]
    Plan(PlanCommand),
    /// Finish a plan: write its summary, tick it and update the state
    #[command(
        after_help = "Example:\n  pde project done 01-01 -d \"Stream rows: memory is tight\""
    )]
    Done {
        /// The plan's id or file
        plan: String,
        #[command(flatten)]
        completion: Box<CompletionArgs>,
        /// Replace a summary that exists
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        commit: CommitArgs,
    },
    /// Record a design or a review
    #[command(
        subcommand,
        after_help = "Example:\n  pde project log review 01-01 --verdict approved"
    )]
    Log(LogCommand),
    /// Track a small job outside the roadmap
    #[command(subcommand, after_help = "Example:\n  pde project quick new \"Fix the footer\"")]
    Quick(QuickCommand),
    /// Name the skill for a role, what to hand it and what to capture
    #[command(after_help = "Example:\n  pde project role plan --phase 2")]
    Role {
        /// brainstorm, plan, execute, review, … [default: list them all]
        name: Option<String>,
        /// The phase to work on [default: the current one]
        #[arg(long, value_name = "NUMBER", requires = "name")]
        phase: Option<String>,
        /// The plan to work on [default: the next one]
        #[arg(long, value_name = "ID", requires = "name", conflicts_with = "phase")]
        plan: Option<String>,
        /// Work on the milestone as a whole
        #[arg(long, requires = "name", conflicts_with_all = ["phase", "plan"])]
        milestone: bool,
        /// Run the detection command that config.json gives
        #[arg(long)]
        allow_commands: bool,
    },
    /// Check ticks, summaries, the state, designs and the provider
    #[command(after_help = "Example:\n  pde project doctor --fix")]
    Doctor {
        /// Mend ticks and the state, and roll back a change that was cut off
        #[arg(long)]
        fix: bool,
        /// Run the detection command that config.json gives
        #[arg(long)]
        allow_commands: bool,
        #[command(flatten)]
        commit: CommitArgs,
    },
    /// Read or change .planning/config.json
    #[command(subcommand, after_help = "Example:\n  pde project config get workflow_provider")]
    Config(ConfigCommand),
}

#[derive(Debug, Args)]
pub struct CommitArgs {
    /// Commit the files that this writes, and no others
    #[arg(long)]
    commit: bool,
    /// Do not commit, whatever config.json says
    #[arg(long, conflicts_with = "commit")]
    no_commit: bool,
}

impl CommitArgs {
    pub fn asked(&self) -> Option<bool> {
        (self.commit || self.no_commit).then_some(self.commit)
    }
}

#[derive(Debug, Args)]
pub struct CompletionArgs {
    /// A choice made on the way, and why; at least one is required
    #[arg(long = "decision", short, value_name = "TEXT", allow_hyphen_values = true)]
    decisions: Vec<String>,
    /// What now works, in one line [default: the plan's title]
    #[arg(long, value_name = "TEXT")]
    summary: Option<String>,
    /// Where the work left the plan
    #[arg(long = "deviation", value_name = "TEXT")]
    deviations: Vec<String>,
    /// A file that was created [default: those that git shows]
    #[arg(long, value_name = "PATH")]
    created: Vec<String>,
    /// A file that was changed [default: those that git shows, else those the plan names]
    #[arg(long, value_name = "PATH")]
    modified: Vec<String>,
    /// A requirement that is now met [default: those the plan names]
    #[arg(long = "requirement", value_name = "ID")]
    requirements: Vec<String>,
    /// A library or tool that was added
    #[arg(long, value_name = "NAME")]
    tech: Vec<String>,
    /// A pattern that later work should follow
    #[arg(long = "pattern", value_name = "TEXT")]
    patterns: Vec<String>,
    /// A word to find the summary by
    #[arg(long = "tag", value_name = "WORD")]
    tags: Vec<String>,
    /// The part of the system [default: the phase's name]
    #[arg(long, value_name = "NAME")]
    subsystem: Option<String>,
    /// How long it took, such as 25min
    #[arg(long, value_name = "TIME")]
    duration: Option<String>,
}

impl From<CompletionArgs> for Completion {
    fn from(args: CompletionArgs) -> Self {
        Self {
            decisions: args.decisions,
            summary: args.summary,
            deviations: args.deviations,
            created: args.created,
            modified: args.modified,
            requirements: args.requirements,
            tech: args.tech,
            patterns: args.patterns,
            tags: args.tags,
            subsystem: args.subsystem,
            duration: args.duration,
        }
    }
}

#[derive(Debug, Args)]
pub struct SourceArgs {
    /// What it achieves [default: the draft's title]
    #[arg(required_unless_present = "from")]
    pub title: Option<String>,
    /// Take the tasks from a draft's file, - for stdin, or a record's id
    #[arg(long, value_name = "DRAFT|ID")]
    pub from: Option<String>,
    /// How the draft is written [default: told from its content]
    #[arg(long, value_name = "NAME", ignore_case = true, requires = "from")]
    pub dialect: Option<Dialect>,
    #[command(flatten)]
    pub surface: SurfaceArgs,
}

#[derive(Debug, Subcommand)]
pub enum MilestoneCommand {
    /// Start a milestone, or plan one for later
    #[command(after_help = "Example:\n  pde project milestone new \"v1.0 Export\"")]
    New {
        /// Its name, perhaps after a version [default version: the next minor]
        name: String,
        /// What is true once it ships
        #[arg(long, value_name = "TEXT")]
        goal: Option<String>,
        /// List it for later; naming its version again starts it
        #[arg(long)]
        planned: bool,
        #[command(flatten)]
        commit: CommitArgs,
    },
    /// Roll up and archive the active milestone, if no work is open
    #[command(after_help = "Example:\n  pde project milestone complete --commit")]
    Complete {
        /// Its version, needed only where the phases belong to no milestone
        version: Option<String>,
        /// Accept finished work that lacks a tick or a summary, or whose verification found gaps
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        commit: CommitArgs,
    },
}

#[derive(Debug, Subcommand)]
pub enum PhaseCommand {
    /// Add a phase to the roadmap, with its folder
    #[command(after_help = "Example:\n  pde project phase add \"Fix rounding\" --after 2")]
    Add {
        /// Its name
        name: String,
        /// What it delivers
        #[arg(long, value_name = "TEXT")]
        goal: Option<String>,
        /// Something that must be true at its end
        #[arg(long = "criterion", value_name = "TEXT")]
        criteria: Vec<String>,
        /// The id of a requirement that it meets
        #[arg(long = "requirement", value_name = "ID", value_delimiter = ',')]
        requirements: Vec<String>,
        /// Insert it as the next decimal of this phase
        #[arg(long, value_name = "NUMBER")]
        after: Option<String>,
        /// The milestone that it joins [default: the active one]
        #[arg(long, value_name = "VERSION", conflicts_with = "after")]
        milestone: Option<String>,
        #[command(flatten)]
        commit: CommitArgs,
    },
}

#[derive(Debug, Subcommand)]
pub enum PlanCommand {
    /// Write a GSD plan from a draft, a decomposition or a title
    #[command(after_help = "Example:\n  pde project plan add --phase 2 --from draft.md")]
    Add {
        #[command(flatten)]
        source: SourceArgs,
        /// Its phase [default: the current one]
        #[arg(long, value_name = "NUMBER")]
        phase: Option<String>,
        /// Its id, as for a plan that the roadmap lists [default: the next]
        #[arg(long, value_name = "ID", conflicts_with = "phase")]
        plan: Option<String>,
        /// A plan that must be done first
        #[arg(long, value_name = "ID", value_delimiter = ',')]
        depends_on: Vec<String>,
        /// A requirement that it meets [default: those that its tasks name]
        #[arg(long = "requirement", value_name = "ID", value_delimiter = ',')]
        requirements: Vec<String>,
        #[command(flatten)]
        commit: CommitArgs,
    },
}

#[derive(Debug, Subcommand)]
pub enum LogCommand {
    /// Add to the DESIGN.md of a phase or of the milestone
    #[command(after_help = "Example:\n  pde project log design --decision \"One file a day\"")]
    Design {
        /// The phase [default: the current one]
        #[arg(long, value_name = "NUMBER")]
        phase: Option<String>,
        /// Record the active milestone's design
        #[arg(long, conflicts_with = "phase")]
        milestone: bool,
        /// The problem, and what limits the answer
        #[arg(long, value_name = "TEXT")]
        context: Vec<String>,
        /// What was chosen, and why
        #[arg(long, short, value_name = "TEXT", allow_hyphen_values = true)]
        decision: Vec<String>,
        /// What was turned down, and why
        #[arg(long, value_name = "TEXT")]
        alternative: Vec<String>,
        /// What becomes easier or harder
        #[arg(long, value_name = "TEXT")]
        consequence: Vec<String>,
        #[command(flatten)]
        commit: CommitArgs,
    },
    /// Append an entry to a phase's REVIEW-LOG.md
    #[command(after_help = "Example:\n  pde project log review 01-01 --verdict approved")]
    Review {
        /// The plan's id or file
        plan: String,
        /// How the review ended
        #[arg(long, value_enum)]
        verdict: ReviewVerdict,
        /// The task's number [default: the whole plan]
        #[arg(long, value_name = "NUMBER")]
        task: Option<u32>,
        /// What the review looked at
        #[arg(long, value_enum, default_value = "code-quality")]
        reviewer: Reviewer,
        /// Something that the review found
        #[arg(long, value_name = "TEXT")]
        finding: Vec<String>,
        /// What was done about the findings
        #[arg(long, value_name = "TEXT")]
        resolution: Option<String>,
        #[command(flatten)]
        commit: CommitArgs,
    },
}

#[derive(Debug, Subcommand)]
pub enum QuickCommand {
    /// Start a quick task
    #[command(after_help = "Example:\n  pde project quick new \"Fix the footer\"")]
    New {
        #[command(flatten)]
        source: SourceArgs,
        #[command(flatten)]
        commit: CommitArgs,
    },
    /// Finish a quick task
    #[command(after_help = "Example:\n  pde project quick done fix-the-footer")]
    Done {
        /// Its id or slug [default: the only open one]
        task: Option<String>,
        /// What changed, in one line [default: its description]
        #[arg(long, value_name = "TEXT")]
        summary: Option<String>,
        /// A choice made on the way, and why
        #[arg(long, short, value_name = "TEXT", allow_hyphen_values = true)]
        decision: Vec<String>,
        #[command(flatten)]
        commit: CommitArgs,
    },
    /// List the quick tasks
    #[command(after_help = "Example:\n  pde project quick list")]
    List,
}

#[derive(Debug, Subcommand)]
pub enum ConfigCommand {
    /// Print a setting, or its default
    #[command(after_help = "Example:\n  pde project config get behavior")]
    Get {
        /// Keys joined by dots [default: all settings]
        key: Option<String>,
    },
    /// Change a setting, and keep the rest of the file as it is
    #[command(after_help = "Example:\n  pde project config set workflow_provider manual")]
    Set {
        /// Keys joined by dots
        key: String,
        /// JSON, or else plain text
        #[arg(allow_negative_numbers = true)]
        value: String,
        #[command(flatten)]
        commit: CommitArgs,
    },
}
