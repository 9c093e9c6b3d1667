//! `pde tasks`, and the flags with which any command takes a draft.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{BOLD, Output, Page, WIDTH};
use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::ops::{self, Input};
use crate::plan::{Dialect, Plan, State, Task};
use crate::text::{self, escape::shell_word};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum TasksCommand {
    /// Show the tasks that pde sees in a draft plan
    #[command(after_help = "Example:\n  pde tasks --draft-file PLAN.md")]
    Tasks(InputArgs),
}

impl TasksCommand {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        let Self::Tasks(args) = self;
        let input = required(args.input())?;
        let plan = ops::load(workspace, &input)?;
        output.show(&plan, |page, plan| render(page, plan, &as_typed(&input)))?;
        output.diagnostics(&plan.diagnostics);
        Ok(Exit::Success)
    }
}

#[derive(Debug, Args)]
pub struct InputArgs {
    /// A file, a record's id, `latest`, or a project plan such as 02-01
    #[arg(value_name = "PLAN|ID", conflicts_with_all = ["draft", "draft_file"])]
    source: Option<PathBuf>,
    /// The draft itself; wins over --draft-file
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    draft: Option<String>,
    /// A file that holds the draft, or - for stdin
    #[arg(long, short = 'f', value_name = "PATH")]
    draft_file: Option<PathBuf>,
    /// How the draft is written [default: told from its content]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    dialect: Option<Dialect>,
}

impl InputArgs {
    pub fn input(self) -> Input {
        let Self { source, draft, draft_file, dialect } = self;
        match source {
            Some(name) => Input { dialect, ..Input::named(&name) },
            None => Input { draft, draft_file, dialect, ..Input::default() },
        }
    }
}

/// Refuses an `input` that names no plan.
pub fn required(input: Input) -> Result<Input> {
    if input.is_empty() {
        return Err(Error::new("no draft was given")
            .help("give --draft TEXT, --draft-file PATH, or --draft-file - for stdin"));
    }
    Ok(input)
}

/// How to give another command the same plan.
fn as_typed(input: &Input) -> String {
    let source = match (&input.id, input.file()) {
        (Some(id), _) => return shell_word(id),
        (None, Some(file)) => format!("--draft-file {}", shell_word(&file)),
        (None, None) => "with the same draft".to_owned(),
    };
    input.dialect.map(|name| format!("--dialect {name} ")).unwrap_or_default() + &source
}

fn render(page: &mut Page, draft: &Plan, source: &str) {
    let count = |state| draft.tasks.iter().filter(|task| task.state == state).count();
    page.styled(BOLD, &text::counted(draft.tasks.len(), "task"));
    write!(page, ", {} done", count(State::Done));
    if count(State::Cancelled) > 0 {
        write!(page, ", {} cancelled", count(State::Cancelled));
    }
    writeln!(page, " (dialect: {})", draft.dialect);
    let Some(last) = draft.tasks.last() else { return };
    let width = last.line.to_string().len();
    let mut section = None;
    for task in &draft.tasks {
        if section.replace(&task.section) != Some(&task.section) {
            page.plain("\n");
            if let Some(name) = &task.section {
                page.styled(BOLD, &text::shorten(name, WIDTH)).plain("\n");
            }
        }
        render_task(page, task, width);
    }
    writeln!(page, "\nNext: pde skills align {source}");
}

fn render_task(page: &mut Page, task: &Task, width: usize) {
    let nesting = if task.parent.is_some() { "  " } else { "" };
    let lead = format!("  {:>width$}  {nesting}[{}] ", task.line, task.state.mark());
    page.wrapped(&lead, &format!("{} {}", task.id.as_deref().unwrap_or_default(), task.text));
    let marks =
        [(task.parallel, "parallel"), (task.optional, "optional"), (task.checkpoint, "checkpoint")];
    let marks = marks.iter().filter(|(is_set, _)| *is_set).map(|(_, name)| (*name).to_owned());
    let lists = [("after", &task.depends_on), ("files", &task.files)];
    let lists = lists.iter().filter(|(_, items)| !items.is_empty());
    let facts: Vec<String> =
        marks.chain(lists.map(|(name, items)| format!("{name}: {}", items.join(", ")))).collect();
    if !facts.is_empty() {
        page.wrapped(&" ".repeat(lead.len()), &facts.join("; "));
    }
}
