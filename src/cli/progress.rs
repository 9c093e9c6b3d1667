//! `pde next` and `pde tick`.

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{BOLD, Output, Page};
use super::surface::SurfaceArgs;
use crate::config::Workspace;
use crate::error::Result;
use crate::ops;
use crate::plan::{Checklist, Dialect, State};
use crate::progress::Ticked;
use crate::record::short_id;
use crate::text::escape::shell_word;
use crate::text::shorten;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum ProgressCommand {
    /// Show the next task of a plan, with all that is needed to do it
    #[command(after_help = "Example:\n  pde next PLAN.md")]
    Next(NextArgs),
    /// Mark tasks done, in a plan's own file or in a record
    #[command(after_help = "Example:\n  pde tick latest 1")]
    Tick(TickArgs),
}

#[derive(Debug, Args)]
pub struct NextArgs {
    /// A file, a record's id, or a project plan such as 02-01 [default: the project's next plan,
    /// or the only open one]
    #[arg(value_name = "PLAN|ID")]
    plan: Option<String>,
    /// The file's format, if it is misread
    #[arg(long, value_name = "NAME", requires = "plan", hide_possible_values = true)]
    dialect: Option<Dialect>,
    /// The most tokens to print [default: 1500]
    #[arg(long, value_name = "N")]
    token_budget: Option<usize>,
    #[command(flatten)]
    surface: SurfaceArgs,
}

#[derive(Debug, Args)]
pub struct TickArgs {
    /// A file, a record's id, `latest`, or a project plan such as 02-01
    #[arg(value_name = "PLAN|ID")]
    plan: String,
    /// The tasks' ids. Tasks without one, and a record's actions, go by their numbers from 1
    #[arg(value_name = "TASK", required_unless_present = "lines", value_delimiter = ',')]
    tasks: Vec<String>,
    /// The task that starts on this line, as `pde tasks` shows it
    #[arg(long = "line", value_name = "N", value_delimiter = ',')]
    lines: Vec<usize>,
    /// Mark them not done
    #[arg(long)]
    undo: bool,
    /// Also record a lesson, tied to the tasks' files
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    learn: Option<String>,
    /// The file's format, if it is misread
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    dialect: Option<Dialect>,
}

impl ProgressCommand {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        match self {
            Self::Next(NextArgs { plan, dialect, token_budget, surface }) => {
                let plan = ops::WhichPlan { id: plan, draft_file: None, dialect };
                let (selection, is_text) = (surface.selection(), !output.is_json());
                let request = ops::NextTask { plan, token_budget, selection, is_text };
                let next = ops::next_task(workspace, request)?;
                // Indented JSON would not keep within the budget.
                match output.is_json() {
                    true => output.json_line(&serde_json::json!(next))?,
                    false => output.text(&next.to_string())?,
                }
                output.diagnostics(&next.diagnostics);
                Ok(if next.choices.is_empty() { Exit::Success } else { Exit::Failure })
            }
            Self::Tick(TickArgs { plan, tasks, lines, undo, learn, dialect }) => {
                let plan = ops::WhichPlan { id: Some(plan), draft_file: None, dialect };
                let request = ops::Tick { plan, tasks, actions: Vec::new(), lines, undo, learn };
                let reply = ops::tick(workspace, request)?;
                output.diagnostics(&reply.ticked.progress.diagnostics);
                reply.lesson.iter().for_each(|lesson| output.diagnostics(&lesson.diagnostics));
                output.show(&reply, |page, reply| {
                    if let Some(lesson) = &reply.lesson {
                        super::learn::render(page.plain("Lesson: "), lesson, workspace);
                    }
                    render_ticked(page, &reply.ticked);
                })?;
                Ok(Exit::Success)
            }
        }
    }
}

fn render_ticked(page: &mut Page, ticked: &Ticked) {
    let progress = &ticked.progress;
    if ticked.is_record {
        let numbers = Vec::from_iter(ticked.tasks.iter().map(|(number, _)| *number));
        return super::record::render::ticked(page, progress, &numbers);
    }
    page.styled(BOLD, &format!("{} of {} done", progress.done, progress.total)).plain("\n");
    for (_, task) in &ticked.tasks {
        item(page, task.state, task.id.as_deref(), &task.text);
    }
    page.plain(if progress.done == progress.total { "\nNothing is left to do.\n" } else { "\n" });
    ticked.command.iter().for_each(|command| writeln!(page, "Next: {command}"));
}

/// A plan's tasks under a heading with its progress.
pub fn render_checklist(page: &mut Page, title: &str, list: &Checklist) {
    const MOST_SHOWN: usize = 20;
    page.heading(&format!("{title} ({} of {} done)", list.done, list.total));
    // Of a long plan, the open tasks matter.
    let is_short = list.total <= MOST_SHOWN;
    let shown = list.tasks.iter().filter(|task| is_short || task.state.is_open());
    for task in shown.take(MOST_SHOWN) {
        let stop = if task.checkpoint { " (a stop for a person)" } else { "" };
        item(page, task.state, task.id.as_deref(), &format!("{}{stop}", shorten(&task.task, 200)));
        if task.state.is_open() && !task.skills.is_empty() {
            page.wrapped("      skills: ", &task.skills.join(", "));
        }
    }
    if list.total - list.done > MOST_SHOWN {
        writeln!(page, "  and {} more", list.total - list.done - MOST_SHOWN);
    }
    if list.done < list.total {
        writeln!(page, "  One at a time: pde next {}", shell_word(short_id(&list.plan)));
    }
}

fn item(page: &mut Page, state: State, id: Option<&str>, text: &str) {
    let mark = state.mark();
    page.wrapped(&format!("  [{mark}] "), &format!("{} {text}", id.unwrap_or_default()));
}
