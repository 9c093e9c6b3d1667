//! Connects `pde` to agent harnesses and to git, and takes it out again.
//!
//! `harness` and `git_hook` say which items belong in which files. `item` puts one into a text or
//! takes it out, and `session` does so on disk, keeping a `receipt` of what was added.

mod git_hook;
mod harness;
mod item;
mod receipt;
mod report;
mod session;
mod site;

use std::path::PathBuf;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub use report::{Action, Report};

use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use git_hook::Repository;
use item::Item;
use session::Session;
use site::Site;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Claude,
    Codex,
    Gemini,
    Copilot,
    Cursor,
    Opencode,
    GitHook,
}

#[derive(Debug, Clone, Default)]
pub struct Request {
    /// None means those in use when installing, and all when uninstalling.
    pub targets: Vec<Target>,
    /// In the user's folders, not the project's.
    pub user: bool,
    pub hooks: bool,
    pub dry_run: bool,
}

/// An item that a target needs in a file.
#[derive(Debug, Clone)]
struct Wanted {
    target: Target,
    file: PathBuf,
    /// As a report names it, such as "MCP server".
    what: String,
    item: Item,
}

pub fn install(workspace: &Workspace, request: &Request) -> Result<Report> {
    request.check()?;
    let targets = match request.targets.as_slice() {
        [] => harness::in_use(workspace, request.user)?,
        _ => request.named(),
    };
    // First, so that nothing is written where there is no repository.
    let repository = targets
        .contains(&Target::GitHook)
        .then(|| Repository::around(&workspace.cwd))
        .transpose()?;
    let mut report = Report::new(targets.clone(), request.dry_run);
    let mut wanted = Vec::new();
    for &target in &targets {
        wanted.extend(harness::wanted(target, workspace, request, &mut report)?);
    }
    if !wanted.is_empty() {
        let site = Site::of(workspace, request.user)?;
        Session::open(&site, workspace, &mut report)?.install(&wanted)?;
        if !is_on_path() {
            let message = "the agent will run `pde`, which is not on PATH";
            report.diagnostics.push(Diagnostic::warning("not-on-path", message).help(PATH_HELP));
        }
    }
    if let Some(repository) = repository {
        git_hook::install(&repository, workspace, &mut report)?;
    }
    Ok(report.concluded())
}

pub fn uninstall(workspace: &Workspace, request: &Request) -> Result<Report> {
    request.check()?;
    let targets = match request.targets.as_slice() {
        [] => Target::value_variants().to_vec(),
        _ => request.named(),
    };
    let mut sites = vec![Site::of(workspace, request.user)?];
    if targets.contains(&Target::GitHook) && !request.user {
        match git_hook::sites(workspace) {
            Ok(found) => sites.extend(found),
            Err(error) if !request.targets.is_empty() => return Err(error),
            Err(_) => {}
        }
    }
    let mut report = Report::new(Vec::new(), request.dry_run);
    for site in sites.iter().filter(|site| site.has_traces()) {
        Session::open(site, workspace, &mut report)?.uninstall(&targets)?;
    }
    Ok(report.concluded())
}

impl Request {
    fn check(&self) -> Result<()> {
        if self.user && self.targets.contains(&Target::GitHook) {
            return Err(Error::usage("the git hook belongs to one repository").help("drop --user"));
        }
        Ok(())
    }

    /// Each target once, in a fixed order.
    fn named(&self) -> Vec<Target> {
        let all = Target::value_variants().iter().copied();
        all.filter(|target| self.targets.contains(target)).collect()
    }
}

impl Target {
    /// As the command line spells it.
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

const PATH_HELP: &str = "add the folder that holds `pde` to PATH";

fn is_on_path() -> bool {
    let program = format!("pde{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(&program).is_file())
}
