//! `pde serve`.

use std::io::IsTerminal;

use clap::Subcommand;

use super::Exit;
use super::output::{Output, Page};
use super::workdir::Workdir;
use crate::error::Result;
use crate::mcp::{self, ToolSet};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum ServeCommand {
    /// Run as an MCP server on stdin and stdout
    #[command(
        visible_alias = "mcp",
        after_help = "Example:\n  pde serve --tools core --workdir ~/my-project"
    )]
    Serve {
        /// Which tools to offer
        #[arg(long, value_name = "SET", default_value = "all")]
        tools: ToolSet,
    },
}

impl ServeCommand {
    pub fn run(self, workdir: &Workdir, output: Output) -> Result<Exit> {
        let Self::Serve { tools } = self;
        if std::io::stdin().is_terminal() {
            let hint = "Waiting for MCP messages. `pde install` connects an agent; Ctrl-D ends.\n";
            output.aside(Page::new().plain(hint));
        }
        mcp::serve(workdir.chosen(), tools).map(|()| Exit::Success)
    }
}
