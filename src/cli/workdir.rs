//! `--workdir`, which every command takes.

use std::path::PathBuf;

use clap::Args;

use crate::config::{Workspace, expand_home, is_unexpanded};
use crate::error::Result;

#[derive(Debug, Args)]
pub struct Workdir {
    /// The project's folder [default: $PDE_WORKDIR, else this one]
    #[arg(long, short, global = true, value_name = "DIR", display_order = 100)]
    workdir: Option<PathBuf>,
}

impl Workdir {
    /// The folder that the flag or the environment names, if either does.
    pub fn chosen(&self) -> Option<PathBuf> {
        // Read here because clap refuses a variable that is set but empty.
        let from_env = || std::env::var_os("PDE_WORKDIR").filter(|folder| !folder.is_empty());
        let chosen = self.workdir.clone().or_else(|| from_env().map(PathBuf::from));
        chosen.as_deref().filter(|folder| !is_unexpanded(folder)).map(expand_home)
    }

    pub fn open(&self) -> Result<Workspace> {
        Workspace::open(&self.chosen().unwrap_or_else(|| ".".into()))
    }

    pub fn without_settings(&self) -> Result<Workspace> {
        Workspace::without_settings(&self.chosen().unwrap_or_else(|| ".".into()))
    }
}
