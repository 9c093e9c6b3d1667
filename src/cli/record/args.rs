//! The flags that `decompose` and `parse` share.

use clap::Args;

use crate::record::{RequestOptions, SaveOptions};

#[derive(Debug, Args)]
pub struct SaveArgs {
    /// Store it as a child of this record: an id, the start of one, or `latest`
    #[arg(long, short, value_name = "ID")]
    parent: Option<String>,
    /// Also write an AGENTS.md that tells an agent how to work through it
    #[arg(long)]
    agents_md: bool,
}

impl SaveArgs {
    pub fn options(&self) -> SaveOptions {
        SaveOptions { parent: self.parent.clone(), agents_md: self.agents_md }
    }
}

#[derive(Debug, Args)]
pub struct OptionArgs {
    /// Leave out what the request only hints at
    #[arg(long)]
    no_implicit: bool,
    /// Leave out which action waits for which
    #[arg(long)]
    no_deps: bool,
}

impl OptionArgs {
    pub fn options(&self) -> RequestOptions {
        RequestOptions { extract_implicit: !self.no_implicit, map_dependencies: !self.no_deps }
    }
}
