//! A plan's file, and what all the plans of a run are held against.

use crate::check::CheckRequest;
use crate::check::installed::Installed;
use crate::check::selection::ChosenFiles;
use crate::check::subject;
use crate::check::tree::{Tree, folder_of};
use crate::config::Workspace;
use crate::error::Result;
use crate::plan::{Plan, State};
use crate::{draft, project};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub workspace: &'a Workspace,
    pub request: &'a CheckRequest,
    pub tree: &'a Tree,
    pub selection: &'a ChosenFiles,
    pub entries: &'a [Installed],
}

#[derive(Debug)]
pub struct PlanFile {
    pub file: String,
    pub text: String,
}

impl PlanFile {
    /// GSD ticks no task: a summary says that they are all done, unless it says that work stopped.
    pub(super) fn read(&self, tree: &Tree) -> Result<Plan> {
        let mut plan = draft::parse(&self.text, None)?;
        let summary = subject::summary_of(&self.file).filter(|summary| tree.has(summary));
        let is_stopped =
            |file: &str| tree.text(file).is_ok_and(|text| project::stop_in(&text).is_some());
        if summary.is_some_and(|file| !is_stopped(&file)) {
            let open = plan.tasks.iter_mut().filter(|task| task.is_open());
            open.for_each(|task| task.state = State::Done);
        }
        Ok(plan)
    }

    /// Whether `pde project` wrote it, and so gave its advice on these tasks at that time.
    pub(super) fn is_ours(&self) -> bool {
        self.text.contains("-SUMMARY.md with `pde project ")
    }

    /// The first line from `start` on that holds `words`, or else `start`.
    pub(super) fn line_of(&self, words: &str, start: usize) -> usize {
        let mut lines = self.text.lines().zip(1..).skip(start.saturating_sub(1));
        lines.find(|(line, _)| line.contains(words)).map_or(start, |(_, number)| number)
    }

    /// The texts of the other plans of its planning folder, whose work may come before its own.
    pub(super) fn neighbours(&self, tree: &Tree) -> Vec<String> {
        let planning = subject::planning_folder(&self.file);
        self.others_in(planning.unwrap_or(folder_of(&self.file)), tree)
    }

    pub(super) fn others_in(&self, folder: &str, tree: &Tree) -> Vec<String> {
        let others = tree.below(folder).iter().filter(|file| **file != self.file);
        let others = others.filter(|file| !folder.is_empty() || !file.contains('/'));
        let plans = others.filter(|file| subject::is_plan_name(file));
        plans.filter_map(|file| tree.text(file).ok()).collect()
    }
}
