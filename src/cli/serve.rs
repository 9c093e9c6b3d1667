//! `pde serve`.

use std::io::IsTerminal;

use clap::Subcommand;

use super::Exit;
use super::output::{Output, Page};
use super::record::StoreArgs;
use crate::error::Result;
use crate::mcp;

// `defer` builds a command's arguments only when it is the one that runs.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Run as an MCP server on stdin and stdout
    #[command(visible_alias = "mcp", after_help = "Example:\n  pde serve --workdir ~/my-project")]
    Serve {
        #[command(flatten)]
        store: StoreArgs,
    },
}

impl Command {
    pub fn run(self, output: Output) -> Result<Exit> {
        let Self::Serve { store } = self;
        if std::io::stdin().is_terminal() {
            let hint = "Waiting for MCP messages. `pde install` connects an agent; Ctrl-D ends.\n";
            output.aside(Page::new().plain(hint));
        }
        mcp::serve(store.folder()).map(|()| Exit::Success)
    }
}
