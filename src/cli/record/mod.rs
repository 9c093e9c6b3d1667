//! The commands around the `.pde/` store.

mod args;
pub mod render;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

pub use args::{OptionArgs, SaveArgs};
use clap::{Args, Subcommand};
use serde_json::json;

use super::Exit;
use super::output::{self, Output};
use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::record::ExportFormat;
use crate::{files, ops};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum RecordCommand {
    /// Store a model's reply to `build-prompt` as a record
    #[command(visible_alias = "p")]
    #[command(after_help = "Example:\n  pde parse reply.txt --prompt \"Add a login page\"")]
    Parse(Parse),
    /// List the stored records, newest first
    #[command(visible_alias = "ls", after_help = "Example:\n  pde list --limit 3")]
    List {
        /// List only the direct children of this record
        #[arg(long, short, value_name = "ID")]
        parent: Option<String>,
        /// The most to list, or 0 for all [default: 10, or all with --parent]
        #[arg(long, short, value_name = "N")]
        limit: Option<usize>,
    },
    /// Show a record, and which of its actions are ready
    #[command(visible_alias = "g", after_help = "Example:\n  pde get latest")]
    Get(RecordArg),
    /// Show the records under their parents
    #[command(after_help = "Example:\n  pde tree")]
    Tree {
        /// Show only this record and its descendants
        id: Option<String>,
    },
    /// Print a record as Markdown, a Mermaid graph, JSON or an AGENTS.md
    #[command(visible_alias = "exp", after_help = "Example:\n  pde export latest --format mermaid")]
    Export(Export),
    /// Check a record's order and completeness; exit 1 if it is not valid
    #[command(after_help = "Example:\n  pde validate latest")]
    Validate(RecordArg),
}

#[derive(Debug, Args)]
pub struct RecordArg {
    /// A record's id, a unique start of one, or `latest`
    id: String,
}

#[derive(Debug, Args)]
pub struct Parse {
    /// The file with the reply, or - for stdin [default: stdin]
    #[arg(value_name = "FILE")]
    reply: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, short, value_name = "FILE", conflicts_with = "reply")]
    file: Option<PathBuf>,
    /// The request that the reply answers
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    prompt: Option<String>,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    save: SaveArgs,
}

#[derive(Debug, Args)]
pub struct Export {
    #[command(flatten)]
    named: RecordArg,
    /// What to make of it [default: markdown]
    #[arg(long)]
    format: Option<ExportFormat>,
    /// Write it into the record's folder instead of printing it
    #[arg(long)]
    write: bool,
    /// Replace a file that differs, losing any edits to it
    #[arg(long, requires = "write")]
    force: bool,
}

impl RecordCommand {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        match self {
            Self::Parse(parse) => parse.run(workspace, output)?,
            Self::Export(export) => export.run(workspace, output)?,
            Self::List { parent, limit } => {
                let listing = ops::list(workspace, ops::ListRecords { parent, limit })?;
                output.diagnostics_always(&listing.diagnostics);
                output.show(&listing.records, |page, _| render::list(page, &listing))?;
            }
            Self::Get(RecordArg { id }) => {
                let stored = ops::get(workspace, ops::Get { id })?;
                output.diagnostics_always(&stored.diagnostics);
                output.show(&stored.json, |page, _| render::record(page, &stored.record))?;
            }
            Self::Tree { id } => {
                let tree = ops::tree(workspace, ops::ShowTree { id })?;
                output.diagnostics(&tree.diagnostics);
                output.show(&tree, render::tree)?;
            }
            Self::Validate(RecordArg { id }) => {
                let validation = ops::validate(workspace, ops::Get { id })?;
                output.show(&validation, render::validation)?;
                return Ok(if validation.is_valid { Exit::Success } else { Exit::Failure });
            }
        }
        Ok(Exit::Success)
    }
}

impl Parse {
    fn run(self, workspace: &Workspace, output: Output) -> Result<()> {
        let path = self.reply.or(self.file);
        if path.is_none() && std::io::stdin().is_terminal() {
            return Err(
                Error::usage("there is no reply to parse").help("name a file, or pipe it in")
            );
        }
        let path = path.as_deref().unwrap_or(Path::new("-"));
        let request = ops::ParseReply {
            llm_response: files::read_input(path)?,
            original_prompt: self.prompt.unwrap_or_else(|| "(prompt not provided)".to_owned()),
            options: Some(self.options.options()),
            storing: self.save.options(),
            file: Some(files::slashed(path)).filter(|path| path != "-"),
        };
        let parsed = ops::parse_reply(workspace, request)?;
        output.diagnostics(&parsed.diagnostics);
        output.show(&parsed, |page, parsed| render::record(page, &parsed.record))?;
        // Scripts written for mcp-pde read the id from stderr.
        output.aside(output::Page::new().plain(&format!("Stored as {}\n", parsed.record.id)));
        Ok(())
    }
}

impl Export {
    fn run(self, workspace: &Workspace, output: Output) -> Result<()> {
        let id = self.named.id;
        if self.write {
            let (format, force) = (self.format.unwrap_or(ExportFormat::Markdown), self.force);
            let path = ops::write_export(workspace, ops::WriteExport { id, format, force })?;
            return output.show(&json!({ "path": path }), |page, _| writeln!(page, "Wrote {path}"));
        }
        let stored = ops::get(workspace, ops::Get { id })?;
        output.diagnostics_always(&stored.diagnostics);
        match (self.format, output.is_json()) {
            (Some(ExportFormat::Json), _) | (None, true) => output.json(&stored.json),
            (Some(format), true) => {
                output.json(&json!({ "id": stored.record.id, "text": stored.export(format)? }))
            }
            (format, false) => {
                output.text(&stored.export(format.unwrap_or(ExportFormat::Markdown))?)
            }
        }
    }
}
