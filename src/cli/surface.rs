//! `pde skills index` and `pde skills show`, and the flags that choose a surface.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Exit;
use super::output::{BOLD, DIM, Format, Output, Page};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::surface::{self, Entry, Index, Kind, Scope, Selection};
use crate::{ops, text};

#[derive(Debug, Default, Args)]
pub struct SurfaceArgs {
    /// Read only this folder, as FOLDER or KIND=FOLDER; may be given more than once
    #[arg(long, value_name = "FOLDER")]
    source_root: Vec<PathBuf>,
    /// Whose installed skills to read
    #[arg(long, value_enum, default_value = "all", conflicts_with = "source_root")]
    scope: Scope,
    /// Add the built-in skills, references and learnings
    #[arg(long)]
    builtin: bool,
}

impl SurfaceArgs {
    pub fn selection(&self) -> Selection {
        Selection { roots: self.source_root.clone(), scope: self.scope, builtin: self.builtin }
    }
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum SurfaceCommand {
    /// List the installed skills, commands, templates and lessons
    #[command(after_help = "Example:\n  pde skills index --scope project")]
    Index {
        #[command(flatten)]
        surface: SurfaceArgs,
    },
    /// Print one entry, or the part of it that fits a task
    #[command(after_help = "Examples:
  pde skills show pde-plan
  pde skills show atomic-writes --for \"Lock the state file\"")]
    Show {
        /// The entry's name, or its file as the index gives it
        name: String,
        /// Look only at entries of this kind
        #[arg(long, value_enum)]
        kind: Option<Kind>,
        /// Print only the part that fits this task
        #[arg(long = "for", value_name = "TASK", allow_hyphen_values = true)]
        task: Option<String>,
        /// Tokens for that part, at least 100 [default: 1500]
        #[arg(long, value_name = "N", requires = "task")]
        token_budget: Option<usize>,
        #[command(flatten)]
        surface: SurfaceArgs,
    },
}

impl SurfaceCommand {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        match self {
            Self::Index { surface } => {
                let index = ops::index(workspace, &surface.selection())?;
                output.show(&index, |page, index| {
                    match output.format {
                        Format::Raw => render_raw(page, index),
                        _ => render(page, index),
                    }
                    add_notices(output, page, &index.diagnostics);
                })?;
            }
            Self::Show { name, kind, task, token_budget, surface } => {
                let selection = surface.selection();
                let request = ops::Show { name, kind, task, token_budget, selection };
                let excerpt = ops::show(workspace, request)?;
                let shown = &excerpt.shown;
                output.show(&excerpt, |page, _| {
                    if output.format == Format::Text && excerpt.parts.is_none() {
                        let entry = &shown.entry;
                        page.styled(
                            DIM,
                            &format!("[{}] {}: {}\n\n", entry.kind, entry.name, entry.file),
                        );
                    }
                    page.plain(&shown.content);
                    page.plain(if shown.content.ends_with('\n') { "" } else { "\n" });
                })?;
                output.diagnostics(&shown.diagnostics);
            }
        }
        Ok(Exit::Success)
    }

    /// Whether it prints JSON when stdout is not a terminal.
    pub fn defaults_to_json(&self) -> bool {
        matches!(self, Self::Index { .. })
    }
}

/// Ends `page` with the diagnostics that a reader of stdout must not miss, such as a mistyped root.
/// The rest go to stderr.
pub fn add_notices(output: Output, page: &mut Page, diagnostics: &[Diagnostic]) {
    let (notices, others): (Vec<_>, Vec<_>) =
        diagnostics.iter().cloned().partition(surface::is_notice);
    output.diagnostics(&others);
    page.plain(if notices.is_empty() { "" } else { "\n" });
    notices.iter().for_each(|notice| page.diagnostic(notice));
}

/// pan-wizard's layout.
fn render_raw(page: &mut Page, index: &Index) {
    writeln!(page, "Skill index ({} entries):", index.total);
    page.plain(if index.entries.is_empty() { "" } else { "\n" });
    for entry in &index.entries {
        writeln!(
            page,
            "  [{:9}] {:36} {:>5}t  {}",
            entry.kind,
            entry.name,
            entry.tokens,
            described(entry)
        );
    }
    render_skipped(page, index);
}

fn render(page: &mut Page, index: &Index) {
    const NAME_WIDTH: usize = 28;
    const DESCRIPTION_WIDTH: usize = 48;
    for entries in index.entries.chunk_by(|a, b| a.kind == b.kind) {
        page.styled(BOLD, &text::counted(entries.len(), entries[0].kind.as_str())).plain("\n");
        for entry in entries {
            let overhang = entry.name.chars().count().saturating_sub(NAME_WIDTH);
            let description = described(entry);
            let room = DESCRIPTION_WIDTH.saturating_sub(overhang).max(1);
            write!(page, "  {:NAME_WIDTH$}  ", entry.name);
            page.styled(DIM, &text::shorten(&description, room)).plain("\n");
        }
        page.plain("\n");
    }
    page.plain(if index.total == 0 {
        "No entries.\n"
    } else {
        "Read one with `pde skills show NAME`.\n"
    });
    render_skipped(page, index);
}

fn described(entry: &Entry) -> String {
    let retired = entry.retirement().map(|retired| format!("({retired}) "));
    format!("{}{}", retired.unwrap_or_default(), entry.description)
}

fn render_skipped(page: &mut Page, index: &Index) {
    page.plain(if index.disabled.is_empty() { "" } else { "\n" });
    for off in &index.disabled {
        writeln!(page, "Turned off in {}: {}", off.by, off.name);
    }
    if !index.skipped_roots.is_empty() {
        writeln!(page, "\nSkipped roots (missing/empty): {}", index.skipped_roots.join(", "));
    }
}
