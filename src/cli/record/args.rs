//! The flags that the commands around the store share.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::config::{Workspace, expand_home};
use crate::error::Result;
use crate::record::{Options, SaveOptions, Store};

#[derive(Debug, Args)]
pub struct StoreArgs {
    /// The folder of .pde/ and the skills [default: $PDE_WORKDIR, else this one]
    #[arg(long, short, value_name = "DIR")]
    workdir: Option<PathBuf>,
}

impl StoreArgs {
    pub fn folder(&self) -> PathBuf {
        // Read here because clap refuses a variable that is set but empty.
        let from_env = || std::env::var_os("PDE_WORKDIR").filter(|folder| !folder.is_empty());
        let chosen = self.workdir.clone().or_else(|| from_env().map(PathBuf::from));
        expand_home(chosen.as_deref().unwrap_or(Path::new(".")))
    }

    pub fn workspace(&self) -> Result<Workspace> {
        Workspace::open(&self.folder())
    }

    pub fn store(&self) -> Result<Store> {
        Ok(Store::new(&self.workspace()?))
    }
}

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
    pub fn options(&self) -> Options {
        Options { extract_implicit: !self.no_implicit, map_dependencies: !self.no_deps }
    }
}
