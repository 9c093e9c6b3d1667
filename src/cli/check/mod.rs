//! The `check` command.

mod annotations;
mod text;

use std::path::{Path, PathBuf};

use clap::{Subcommand, ValueEnum};

use super::Exit;
use super::output::Output;
use super::workdir::Workdir;
use crate::error::Result;
use crate::{check, ops};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum CheckCommand {
    /// Find what is broken in plans, skills, commands, records and workflows
    #[command(after_help = "Example:\n  pde check --staged")]
    Check {
        /// Files or folders, or - for a plan on stdin [default: the project]
        paths: Vec<PathBuf>,
        /// Judge what is in git's index, not the work tree
        #[arg(long)]
        staged: bool,
        /// Take each named file for a plan, whatever it is called
        #[arg(long, requires = "paths")]
        plan: bool,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
        /// Fail if a smaller share of a plan's tasks has a match
        #[arg(long, value_name = "R", value_parser = super::share)]
        min_coverage: Option<f64>,
        /// List the rules with their levels, and check nothing
        #[arg(long, conflicts_with_all = ["paths", "staged", "format"])]
        rules: bool,
        /// Write the findings for a CI service
        #[arg(long, conflicts_with = "json", help_heading = "Output")]
        format: Option<CiFormat>,
        /// Leave out notes, and print nothing if that is all
        #[arg(long, short, help_heading = "Output")]
        quiet: bool,
    },
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum CiFormat {
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl CheckCommand {
    pub fn run(self, workdir: &Workdir, output: Output) -> Result<Exit> {
        let Self::Check { mut paths, staged, plan, strict, min_coverage, rules, format, quiet } =
            self;
        // The staged settings are those in the index, whatever state the work tree's are in.
        let workspace = if staged { workdir.without_settings() } else { workdir.open() };
        let workspace = workspace?.existing()?;
        // As for every command, a path starts where the shell stands and not at `--workdir`.
        if workdir.chosen().is_some() {
            for path in paths.iter_mut().filter(|path| *path != Path::new("-")) {
                *path = std::path::absolute(&*path).unwrap_or_else(|_| path.clone());
            }
        }
        if rules {
            let rules = check::rules(&workspace.config);
            let listed = serde_json::json!({ "rules": rules });
            output.show(&listed, |page, _| text::rules(page, &rules))?;
            return Ok(Exit::Success);
        }
        let request = ops::Check {
            paths,
            draft: None,
            staged,
            as_plan: plan,
            strict,
            without_notes: quiet,
            min_coverage,
        };
        let report = ops::check(&workspace, &request)?;
        let shown = match format {
            Some(CiFormat::Github) => output.text(&annotations::github(&report)),
            Some(CiFormat::Sarif) => output.json(&annotations::sarif(&report, &report.rules)),
            None if quiet && report.findings.is_empty() && !output.is_json() => Ok(()),
            None => output.show(&report, |page, report| text::report(page, report, &request)),
        };
        // A failed check exits with 1 even if the pipe that it printed to was closed.
        if report.passed { shown.map(|()| Exit::Success) } else { Ok(Exit::Failure) }
    }
}
