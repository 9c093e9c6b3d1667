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
mod target;

pub use report::{ChangeKind, InstallReport};
pub use target::{InstallOptions, InstallTarget};

use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use git_hook::Repository;
use session::Installer;
use site::{InstallSite, PATH_HELP, is_on_path};

pub fn install(workspace: &Workspace, options: &InstallOptions) -> Result<InstallReport> {
    options.check()?;
    let targets = match options.targets.as_slice() {
        [] => harness::in_use(workspace, options.user)?,
        _ => options.named(),
    };
    // First, so that nothing is written where there is no repository.
    let repository = targets
        .contains(&InstallTarget::GitHook)
        .then(|| Repository::around(&workspace.cwd))
        .transpose()?;
    let mut report = InstallReport::new(targets.clone(), options.dry_run);
    let mut wanted = Vec::new();
    for &target in &targets {
        let InstallTarget::Harness(harness) = target else { continue };
        wanted.extend(harness::wanted(harness, workspace, options)?);
        if options.hooks && harness.row().hooks.is_none() {
            let message = format!("{} has no command hook that can add context", target.name());
            report.diagnostics.push(Diagnostic::note("no-hooks", message));
        }
        report.next.extend(harness.row().install.iter().map(|install| install.next.to_owned()));
    }
    if !wanted.is_empty() {
        let site = InstallSite::of(workspace, options.user)?;
        Installer::open(&site, workspace, &mut report)?.install(&wanted)?;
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

pub fn uninstall(workspace: &Workspace, options: &InstallOptions) -> Result<InstallReport> {
    options.check()?;
    let targets = match options.targets.as_slice() {
        [] => InstallTarget::all().collect(),
        _ => options.named(),
    };
    let mut sites = vec![InstallSite::of(workspace, options.user)?];
    if targets.contains(&InstallTarget::GitHook) && !options.user {
        match git_hook::sites(workspace) {
            Ok(found) => sites.extend(found),
            Err(error) if !options.targets.is_empty() => return Err(error),
            Err(_) => {}
        }
    }
    let mut report = InstallReport::new(Vec::new(), options.dry_run);
    for site in sites.iter().filter(|site| site.has_traces()) {
        Installer::open(site, workspace, &mut report)?.uninstall(&targets)?;
    }
    Ok(report.concluded())
}

impl InstallOptions {
    fn check(&self) -> Result<()> {
        if self.user && self.targets.contains(&InstallTarget::GitHook) {
            return Err(Error::usage("the git hook belongs to one repository").help("drop --user"));
        }
        Ok(())
    }

    /// Each target once, in a fixed order.
    fn named(&self) -> Vec<InstallTarget> {
        InstallTarget::all().filter(|target| self.targets.contains(target)).collect()
    }
}
