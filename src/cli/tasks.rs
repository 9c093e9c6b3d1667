//! `pde tasks`, and the flags with which any command takes a draft.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{BOLD, Output, Page, WIDTH};
use super::record::StoreArgs;
use crate::diagnostic::slashed;
use crate::draft::{self, Dialect};
use crate::error::{Error, Result};
use crate::plan::{Plan, Task};
use crate::{files, text};

// `defer` builds a command's arguments only when it is the one that runs.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Show the tasks that pde sees in a draft plan
    #[command(after_help = "Example:\n  pde tasks --draft-file PLAN.md")]
    Tasks {
        /// A draft's file, or a stored record: its id, the start of it, or `latest`
        #[arg(value_name = "FILE|ID", conflicts_with_all = ["draft", "draft_file"])]
        source: Option<PathBuf>,
        #[command(flatten)]
        draft: DraftArgs,
        #[command(flatten)]
        store: StoreArgs,
    },
}

impl Command {
    pub fn run(self, output: Output) -> Result<Exit> {
        let Self::Tasks { source, draft: args, store } = self;
        let id = source.as_deref().and_then(record_id);
        let args = DraftArgs { draft_file: source.clone().or(args.draft_file), ..args };
        let draft = id.map_or_else(|| args.read(), |id| stored_draft(&store, id))?;
        let same = id.map_or_else(|| args.as_typed(), text::escape::shell_word);
        output.show(&draft, |page, draft| render(page, draft, &same))?;
        output.diagnostics(&draft.diagnostics);
        Ok(Exit::Success)
    }
}

/// The id in a `FILE|ID` argument, unless it is a file or looks like one.
pub fn record_id(source: &Path) -> Option<&str> {
    source.to_str().filter(|name| *name != "-" && !name.contains(['.', '/']) && !source.exists())
}

pub fn stored_draft(store: &StoreArgs, id: &str) -> Result<Plan> {
    let stored = store.store()?.get(id)?;
    Ok(Plan::listed(stored.tasks(), stored.diagnostics))
}

#[derive(Debug, Clone, Args)]
pub struct DraftArgs {
    /// The draft itself; wins over --draft-file
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub draft: Option<String>,
    /// A file that holds the draft, or - for stdin
    #[arg(long, short = 'f', value_name = "PATH")]
    pub draft_file: Option<PathBuf>,
    /// How the draft is written [default: told from its content]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub dialect: Option<Dialect>,
}

impl DraftArgs {
    /// The draft's text, which is not blank.
    pub fn text(&self) -> Result<String> {
        let text = match (&self.draft, &self.draft_file) {
            (Some(text), _) => text::clean(text).into_owned(),
            (None, Some(path)) => {
                files::read_input(path).map_err(|error| unreadable(path, error))?
            }
            (None, None) => {
                return Err(Error::new("no draft was given")
                    .help("give --draft TEXT, --draft-file PATH, or --draft-file - for stdin"));
            }
        };
        if text.trim().is_empty() {
            let error = Error::new("the draft is empty").help("write one task on each line");
            return Err(Error { file: self.file(), ..error });
        }
        Ok(text)
    }

    /// The draft's tasks. Errors and diagnostics name its file.
    pub fn read(&self) -> Result<Plan> {
        let parsed = draft::parse(&self.text()?, self.dialect);
        let mut draft = parsed.map_err(|error| Error { file: self.file(), ..error })?;
        draft.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.file = self.file());
        Ok(draft)
    }

    /// The file that the draft comes from, if it comes from one.
    pub fn file(&self) -> Option<String> {
        let path = self.draft_file.as_deref().filter(|_| self.draft.is_none());
        path.map(slashed).filter(|path| path != "-")
    }

    /// How to give another command the same draft.
    fn as_typed(&self) -> String {
        let source = match self.file() {
            Some(file) => format!("--draft-file {}", text::escape::shell_word(&file)),
            None => "with the same draft".to_owned(),
        };
        self.dialect.map(|name| format!("--dialect {name} ")).unwrap_or_default() + &source
    }
}

/// Callers of pan-wizard match the start of this message.
fn unreadable(path: &Path, cause: Error) -> Error {
    let reason = cause.message.trim_start_matches("cannot read: ");
    let message = format!("draft file not found or unreadable: {} ({reason})", slashed(path));
    Error { help: cause.help, ..Error::new(message) }
}

fn render(page: &mut Page, draft: &Plan, source: &str) {
    let done = draft.tasks.iter().filter(|task| !task.is_open()).count();
    page.styled(BOLD, &text::counted(draft.tasks.len(), "task"));
    writeln!(page, ", {done} done (dialect: {})", draft.dialect);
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
    let lead =
        format!("  {:>width$}  {nesting}[{}] ", task.line, if task.is_open() { ' ' } else { 'x' });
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
