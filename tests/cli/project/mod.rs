//! `pde project`.

mod doctor;
mod gsd;
mod gsd_trees;
mod lifecycle;
mod plans;
mod roles;
mod safety;
mod settings;
mod status;
mod wording;
mod workstreams;

use serde_json::Value;

use crate::support::{Run, Sandbox};

const ROADMAP: &str = ".planning/ROADMAP.md";
const STATE: &str = ".planning/STATE.md";

impl Sandbox {
    /// Runs `pde project` with the words of `line`. A `_` stands for a space inside a word.
    fn project(&self, line: &str) -> Run {
        Run::of(&mut self.project_command(line), b"")
    }

    fn project_command(&self, line: &str) -> std::process::Command {
        let is_name = |word: &str| word.contains("provider") || word.contains("commit");
        let word =
            |word: &str| if is_name(word) { word.to_owned() } else { word.replace('_', " ") };
        let mut command = self.command(&["project"]);
        command.args(line.split(' ').map(word));
        command
    }

    #[track_caller]
    fn project_json(&self, line: &str) -> Value {
        self.project(&format!("{line} --json")).ok().json()
    }

    #[track_caller]
    fn run_all(&self, lines: &[&str]) {
        for line in lines {
            self.project(line).ok();
        }
    }
}

/// A tree that `pde` did not write: half way through its second milestone, with a stale state.
fn pottery() -> Sandbox {
    let sandbox = Sandbox::with_git();
    sandbox.copy_in("tests/fixtures/project/pottery", ".planning");
    sandbox
}

/// A new project with one milestone and one phase.
fn started() -> Sandbox {
    let sandbox = Sandbox::with_git();
    sandbox.run_all(&[
        "init Shop",
        "milestone new Export",
        "phase add CSV_files --goal Orders_leave",
    ]);
    sandbox
}

/// The lines of `after` that `before` lacks, and those of `before` that are gone.
fn difference<'a>(before: &'a str, after: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
    let only = |own: &'a str, other: &str| {
        own.lines().filter(|line| !other.lines().any(|known| known == *line)).collect()
    };
    (only(after, before), only(before, after))
}

/// The same with the plan 01-01, which is done.
fn finished() -> Sandbox {
    let sandbox = started();
    sandbox.run_all(&["plan add Write_rows", "done 01-01 -d Use_commas"]);
    sandbox
}
