//! `pde serve`.

use std::io::IsTerminal;

use clap::Subcommand;

use super::Exit;
use super::output::{Output, Page};
use super::workdir::Workdir;
use crate::error::Result;
use crate::mcp;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Run as an MCP server on stdin and stdout
    #[command(visible_alias = "mcp", after_help = "Example:\n  pde serve --workdir ~/my-project")]
    Serve,
}

impl Command {
    pub fn run(self, workdir: &Workdir, output: Output) -> Result<Exit> {
        if std::io::stdin().is_terminal() {
            let hint = "Waiting for MCP messages. `pde install` connects an agent; Ctrl-D ends.\n";
            output.aside(Page::new().plain(hint));
        }
        mcp::serve(workdir.chosen().unwrap_or_else(|| ".".into())).map(|()| Exit::Success)
    }
}
