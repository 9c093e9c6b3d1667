//! The project as the roadmap and the files together show it.

pub mod documents;
mod doubts;
mod lookup;
mod phase_files;
mod position;
mod verification;

use std::collections::{BTreeMap, BTreeSet};

use documents::{PlanHeader, stop_in};
pub use doubts::interrupted;
pub use phase_files::{HANDOVER, PhaseFiles};
pub use position::{ProjectPosition, ProjectStage};
pub use verification::Verification;

use super::folder::{PlanningFolder, ROADMAP, STATE};
use super::names::{PhaseNumber, PlanId};
use super::roadmap::{Milestone, MilestoneState, PhaseEntry, PlanLine, Roadmap};
use super::rules;
use super::state::StateFile;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::text::conflict;

#[derive(Debug)]
pub struct ProjectTree {
    pub roadmap: Roadmap,
    pub state: StateFile,
    pub files: PhaseFiles,
    /// In numeric order.
    pub phases: Vec<Phase>,
    pub milestone: Option<Milestone>,
    workstream: Option<String>,
    /// The phase numbers of open plans that the counts leave out.
    uncounted: Vec<PhaseNumber>,
    /// What makes this reading doubtful.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Phase {
    pub number: PhaseNumber,
    pub entry: PhaseEntry,
    pub plans: Vec<PlanEntry>,
    /// Where its files are, or would be written.
    pub folder: String,
    /// It is read only for a phase that has not shipped.
    pub verification: Verification,
    /// Its plans are done, its verification found gaps, and no later phase has begun.
    pub has_gaps: bool,
}

#[derive(Debug)]
pub struct PlanEntry {
    pub id: PlanId,
    pub lines: Vec<PlanLine>,
    pub file: Option<String>,
    pub summary: Option<String>,
    /// `halted` or `blocked`, if its summary says so. Such a plan is open, even if it is ticked.
    pub stop: Option<String>,
    /// What its file says. It is read only while the plan is open.
    pub contents: PlanHeader,
}

impl PlanEntry {
    /// What its file says, also once it is done and `contents` is empty.
    pub fn read(&self, folder: &PlanningFolder) -> Result<PlanHeader> {
        let text = self.file.as_ref().map(|file| folder.text(file)).transpose()?.flatten();
        Ok(PlanHeader::parse(&text.unwrap_or_default()))
    }

    pub fn is_ticked(&self) -> bool {
        self.lines.iter().any(|line| line.is_ticked)
    }

    /// GSD counts summaries and context-planning counts ticks, so either will do.
    pub fn is_done(&self) -> bool {
        (self.is_ticked() || self.summary.is_some()) && self.stop.is_none()
    }

    pub fn lacks_summary(&self) -> bool {
        self.is_ticked() && self.summary.is_none()
    }

    /// A plan that the roadmap does not list has no box to tick.
    pub fn lacks_tick(&self) -> bool {
        self.is_done() && !self.lines.is_empty() && !self.is_ticked()
    }

    pub fn is_open(&self) -> bool {
        !self.is_done() && !self.contents.is_superseded
    }

    pub fn title(&self) -> &str {
        let mut titles = self.lines.iter().map(|line| line.title.as_str());
        let listed = titles.find(|title| !title.is_empty() && *title != "TBD");
        listed.or(self.contents.objective.as_deref()).unwrap_or_default()
    }
}

impl Phase {
    pub fn folder_name(&self) -> &str {
        self.folder.trim_start_matches("phases/")
    }

    pub fn done(&self) -> usize {
        self.plans.iter().filter(|plan| plan.is_done()).count()
    }

    pub fn has_open_plans(&self) -> bool {
        self.plans.iter().any(PlanEntry::is_open)
    }

    pub fn are_plans_done(&self) -> bool {
        self.done() > 0 && !self.has_open_plans()
    }

    pub fn may_be_ticked(&self) -> bool {
        self.are_plans_done() && self.verification != Verification::GapsFound
    }

    pub fn is_complete(&self) -> bool {
        self.entry.is_ticked || self.are_plans_done()
    }

    /// A tick on the phase does not hide a plan that is still open, nor a gap.
    pub fn has_work(&self) -> bool {
        !self.is_complete() || self.has_open_plans() || self.has_gaps
    }
}

impl ProjectTree {
    pub fn read(folder: &PlanningFolder) -> Result<Self> {
        let missing = || {
            let error = Error::new("there is no roadmap").in_file(folder.show(ROADMAP));
            error.help("`pde project init` adds what is missing")
        };
        let roadmap_text = folder.text(ROADMAP)?.ok_or_else(missing)?;
        let mut roadmap = Roadmap::parse(&roadmap_text);
        let found = roadmap.diagnostics.drain(..);
        let mut diagnostics: Vec<_> = found.map(|d| d.in_file(folder.show(ROADMAP))).collect();
        let state_text = read_or_report(folder, STATE, &mut diagnostics).unwrap_or_default();
        for (file, text) in [(ROADMAP, &roadmap_text), (STATE, &state_text)] {
            let found = conflict::find_in_markdown(text);
            diagnostics.extend(found.map(|e| rules::CONFLICT.of(e.in_file(folder.show(file)))));
        }
        diagnostics.extend(interrupted(folder));
        let state = StateFile::parse(&state_text);
        let files = PhaseFiles::list(folder, &roadmap, &mut diagnostics);
        let phases = join(folder, &roadmap, &files, &mut diagnostics);
        let milestone = active_milestone(&roadmap, &state);
        let (uncounted, workstream) = (Vec::new(), folder.workstream_name().map(str::to_owned));
        let mut tree =
            Self { roadmap, state, files, phases, milestone, workstream, uncounted, diagnostics };
        tree.report_doubts(folder);
        tree.report_setbacks(folder);
        Ok(tree)
    }

    pub fn phase(&self, number: &PhaseNumber) -> Option<&Phase> {
        self.phases.get(self.phases.binary_search_by(|phase| phase.number.cmp(number)).ok()?)
    }

    pub fn plan(&self, id: &PlanId) -> Option<&PlanEntry> {
        let plans = &self.phase(&id.phase)?.plans;
        plans.get(plans.binary_search_by(|plan| plan.id.cmp(id)).ok()?)
    }
}

/// A file's text. One that cannot be read is reported, and the rest goes on.
pub fn read_or_report(
    folder: &PlanningFolder,
    file: &str,
    found: &mut Vec<Diagnostic>,
) -> Option<String> {
    folder.text(file).map_err(|error| found.push(rules::UNREADABLE.of(error))).ok().flatten()
}

fn join(
    folder: &PlanningFolder,
    roadmap: &Roadmap,
    files: &PhaseFiles,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Phase> {
    let mut ids: BTreeMap<&PhaseNumber, BTreeSet<&PlanId>> = BTreeMap::new();
    for id in roadmap.plans.keys().chain(files.plans.keys()) {
        ids.entry(&id.phase).or_default().insert(id);
    }
    let mut read = |file: &str| read_or_report(folder, file, diagnostics).unwrap_or_default();
    let mut phases = Vec::new();
    let mut has_later_begun = false;
    for (number, entry) in roadmap.phases.iter().rev() {
        let mut plans = Vec::new();
        for id in ids.remove(number).unwrap_or_default() {
            let mut lines = roadmap.plans.get(id).cloned().unwrap_or_default();
            lines.retain(|line| entry.replaces.is_none() || !line.is_shipped);
            let (file, summary) = (files.plans.get(id).cloned(), files.summaries.get(id).cloned());
            // A summary that cannot be read is reported by whoever wants its decisions.
            let told =
                summary.as_ref().filter(|_| entry.is_open).and_then(|f| folder.text(f).ok()?);
            let stop = told.as_deref().and_then(stop_in);
            let contents = PlanHeader::default();
            let mut plan = PlanEntry { id: id.clone(), lines, file, summary, stop, contents };
            if let Some(file) = plan.file.as_ref().filter(|_| entry.is_open && !plan.is_done()) {
                plan.contents = PlanHeader::parse(&read(file));
            }
            plans.extend((plan.file.is_some() || !plan.lines.is_empty()).then_some(plan));
        }
        let folder = files.folder_of(number, &entry.name);
        let report = files.report_in(&folder).filter(|_| entry.is_open);
        let verification = report.map(|file| Verification::of(&read(file))).unwrap_or_default();
        let (number, entry) = (number.clone(), entry.clone());
        let mut phase = Phase { number, entry, plans, folder, verification, has_gaps: false };
        phase.has_gaps =
            verification == Verification::GapsFound && phase.are_plans_done() && !has_later_begun;
        has_later_begun |= phase.done() > 0 && !phase.number.is_backlog();
        phases.push(phase);
    }
    phases.reverse();
    phases
}

/// The roadmap decides. STATE.md only chooses among its milestones, or names one that it lacks.
fn active_milestone(roadmap: &Roadmap, state: &StateFile) -> Option<Milestone> {
    let with = |progress| roadmap.milestones.iter().find(|found| found.progress == progress);
    let index = state.milestone.as_deref().and_then(|version| roadmap.milestone(version));
    let claimed = index.map(|index| &roadmap.milestones[index]);
    let unshipped = claimed.filter(|milestone| milestone.progress != MilestoneState::Shipped);
    let listed = (unshipped.filter(|milestone| milestone.progress == MilestoneState::Active))
        .or(with(MilestoneState::Active))
        .or(unshipped);
    let unlisted = || {
        let version = state.milestone.clone().filter(|_| claimed.is_none())?;
        let name = state.milestone_name.clone().unwrap_or_default();
        Some(Milestone { version, name, ..Milestone::default() })
    };
    listed.cloned().or_else(unlisted).or_else(|| with(MilestoneState::Unmarked).cloned())
}
