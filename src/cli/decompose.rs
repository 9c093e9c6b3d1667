//! `pde decompose` and `pde build-prompt`.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{BOLD, DIM, Output, Page, WIDTH};
use super::record::{OptionArgs, SaveArgs};
use super::surface::SurfaceArgs;
use crate::config::Workspace;
use crate::decompose::{Decomposition, Stages};
use crate::draft::Dialect;
use crate::error::{Error, Result};
use crate::ops::{self, Input, Reply, RequestText};
use crate::plan::Direction;
use crate::record::{Record, StoredPlan, StoredTask};
use crate::{files, text};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum DecomposeCommand {
    /// Turn a request or draft into ordered tasks, and store them in .pde/
    #[command(
        visible_alias = "d",
        after_help = "Example:\n  pde decompose \"Add a CSV export, test it, then deploy to staging\""
    )]
    Decompose {
        #[command(flatten)]
        request: RequestArgs,
        /// Read it as a draft of this dialect [default: told from its content]
        #[arg(long, value_name = "NAME", ignore_case = true)]
        dialect: Option<Dialect>,
        /// Show the tasks in the four ceremonial stages
        #[arg(long)]
        stages: bool,
        /// Print the tasks and a brief of what applies to them
        #[arg(long, conflicts_with_all = ["stages", "no_align"])]
        brief: bool,
        /// Tokens for that, at least 100 [default: 1500]
        #[arg(long, value_name = "N", requires = "brief")]
        token_budget: Option<usize>,
        /// Print the record without storing it
        #[arg(long, conflicts_with_all = ["parent", "agents_md"])]
        no_save: bool,
        #[command(flatten)]
        save: SaveArgs,
    },
    /// Print a prompt with which your own model decomposes a request
    #[command(
        visible_alias = "bp",
        after_help = "Example:\n  pde build-prompt \"Add a CSV export\" | your-model | pde parse -"
    )]
    BuildPrompt {
        #[command(flatten)]
        request: RequestArgs,
        /// The most tokens to spend on naming installed skills [default: 1500]
        #[arg(long, value_name = "N")]
        token_budget: Option<usize>,
    },
}

#[derive(Debug, Args)]
pub struct RequestArgs {
    /// The request, a file that holds it, or - for stdin
    #[arg(conflicts_with_all = ["draft_file", "draft"])]
    text: Vec<String>,
    /// The request as a flag, for text that starts with a dash
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    draft: Option<String>,
    /// A file that holds the request or draft, or - for stdin
    #[arg(long, short = 'f', alias = "file", value_name = "PATH")]
    draft_file: Option<PathBuf>,
    #[command(flatten)]
    options: OptionArgs,
    /// Do not look at the installed skills
    #[arg(long, conflicts_with_all = ["source_root", "scope", "builtin"])]
    no_align: bool,
    #[command(flatten)]
    surface: SurfaceArgs,
}

impl RequestArgs {
    fn wording(self) -> Result<RequestText> {
        // A file's name alone asks for nothing, so it stands for the file. `test` or `build` may be
        // both a request and a script, so the name needs an extension or a folder.
        let named = match &self.text[..] {
            [name] if name.contains(['.', '/']) => Some(PathBuf::from(name)),
            _ => None,
        };
        let draft_file = self.draft_file.or(named.filter(|path| path.is_file()));
        let input = Input { draft: self.draft, draft_file, ..Input::default() };
        let text = if input.draft.is_some() || input.draft_file.is_some() {
            input.read()?
        } else if self.text == ["-"] || self.text.is_empty() && !std::io::stdin().is_terminal() {
            files::read_stdin()?
        } else if self.text.is_empty() {
            return Err(Error::usage("no request was given")
                .help("give the text, --draft-file PATH, or - for stdin"));
        } else {
            text::clean(&self.text.join(" ")).into_owned()
        };
        Ok(RequestText {
            prompt: text.trim_end().to_owned(),
            options: Some(self.options.options()),
            file: input.file(),
            no_align: self.no_align,
            selection: self.surface.selection(),
        })
    }
}

impl DecomposeCommand {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        match self {
            Self::Decompose { request, dialect, stages, brief, token_budget, no_save, save } => {
                let (wording, storing) = (request.wording()?, save.options());
                let request = ops::Decompose {
                    wording,
                    brief,
                    token_budget,
                    save: Some(!no_save),
                    storing,
                    stages,
                    dialect,
                };
                let found = match ops::decompose(workspace, request)? {
                    Reply::Full(found) => found,
                    Reply::Brief(reply) => {
                        return output
                            .brief(&reply, &reply.brief.diagnostics)
                            .map(|()| Exit::Success);
                    }
                };
                output.show(&found, render)?;
                output.diagnostics(&found.diagnostics);
            }
            Self::BuildPrompt { request, token_budget } => {
                let request = ops::BuildPrompt { wording: request.wording()?, token_budget };
                let prompt = ops::build_prompt(workspace, request)?;
                output.show(&prompt, |page, prompt| {
                    writeln!(page, "=== SYSTEM PROMPT ===\n{}\n", prompt.system_prompt);
                    writeln!(page, "=== USER MESSAGE ===\n{}", prompt.user_message);
                })?;
                output.diagnostics(&prompt.diagnostics);
            }
        }
        Ok(Exit::Success)
    }
}

fn render(page: &mut Page, Decomposition { record, stages, .. }: &Decomposition) {
    let Some(plan) = &record.plan else { return };
    let (primary, result) = (&record.result.primary, &record.result);
    page.styled(
        BOLD,
        &text::shorten(&format!("Intent: {} {}", primary.action, primary.target), WIDTH),
    );
    let (tasks, waves) =
        (text::counted(plan.tasks.len(), "task"), text::counted(plan.waves.len(), "wave"));
    writeln!(
        page,
        "\n{tasks} in {waves}; urgency {}, confidence {:.0}%",
        primary.urgency.name(),
        primary.confidence * 100.0
    );
    match stages {
        Some(stages) => render_stages(page, record, plan, stages),
        None => render_waves(page, record, plan),
    }
    let questions: Vec<String> =
        result.ambiguities.iter().map(|doubt| doubt.suggestion.clone()).collect();
    for (title, items) in [
        ("Constraints", &plan.constraints),
        ("Files", &result.context.files_needed),
        ("Questions", &questions),
    ] {
        if !items.is_empty() {
            page.heading(title);
        }
        for item in items {
            page.wrapped("  - ", item);
        }
    }
    if record.folder_name.is_some() {
        let id = record.id.get(..8).unwrap_or(&record.id);
        writeln!(page, "\nStored as {id}. Next: pde validate {id}");
    } else {
        writeln!(page, "\nNot stored.");
    }
}

fn render_waves(page: &mut Page, record: &Record, plan: &StoredPlan) {
    for (number, wave) in (1..).zip(&plan.waves) {
        page.heading(&format!("Wave {number}"));
        for task in wave.iter().filter_map(|id| plan.tasks.get(id - 1)) {
            render_task(page, record, task, task.direction.name());
        }
    }
    if plan.critical_path.len() > 1 && plan.critical_path.len() < plan.tasks.len() {
        page.plain("\n").wrapped("Critical path: ", &joined(&plan.critical_path, " → "));
    }
    let meanings = ["decide or design", "read or explain", "test or review", "build or change"];
    let legend: Vec<String> = (Direction::ALL.into_iter().zip(meanings))
        .filter(|(direction, _)| plan.tasks.iter().any(|task| task.direction == *direction))
        .map(|(direction, meaning)| format!("{} = {meaning}", direction.name()))
        .collect();
    page.plain("\n").wrapped("Directions: ", &legend.join("; "));
}

fn render_stages(page: &mut Page, record: &Record, plan: &StoredPlan, stages: &Stages) {
    for stage in &stages.stages {
        let quarter = stage.quarter;
        page.plain("\n").styled(BOLD, &format!("Stage: {} - {}", quarter.direction, quarter.theme));
        page.styled(DIM, &format!(" ({}, {})", quarter.name, stage.execution_type)).plain("\n");
        for staged in &stage.tasks {
            if let Some(task) = plan.tasks.get(staged.id - 1) {
                render_task(page, record, task, &staged.intent_type.to_lowercase());
            }
        }
    }
}

fn render_task(page: &mut Page, record: &Record, task: &StoredTask, label: &str) {
    let is_done =
        record.result.action_stack.get(task.id - 1).is_some_and(|action| action.completed);
    let facts = [
        Some(label.to_owned()),
        task.implicit.then(|| "implicit".to_owned()),
        is_done.then(|| "done".to_owned()),
        (!task.depends_on.is_empty()).then(|| format!("after {}", joined(&task.depends_on, ", "))),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let lead = format!("  {}. ", task.id);
    page.wrapped(&lead, &format!("{} [{}]", task.text, facts.join("; ")));
    let skills: Vec<String> =
        task.skills.iter().map(|skill| format!("{} ({})", skill.name, skill.confidence)).collect();
    if !skills.is_empty() {
        page.wrapped(&format!("{:1$}skills: ", "", lead.len()), &skills.join(", "));
    }
}

fn joined(ids: &[usize], between: &str) -> String {
    ids.iter().map(usize::to_string).collect::<Vec<_>>().join(between)
}
