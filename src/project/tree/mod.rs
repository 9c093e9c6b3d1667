//! The project as the roadmap and the files together show it.

pub mod documents;
mod doubts;
mod phase_files;
mod position;

use std::collections::BTreeMap;

use documents::PlanFile;
use doubts::conflict;
pub use doubts::interrupted;
pub use phase_files::{HANDOVER, PhaseFiles};
pub use position::{Position, Stage};

use super::folder::{Folder, ROADMAP, STATE};
use super::names::{PhaseNumber, PlanId, slug};
use super::roadmap::{Milestone, PhaseEntry, PlanLine, Progress, Roadmap};
use super::rules;
use super::state::State;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::text;

#[derive(Debug)]
pub struct Tree {
    pub roadmap: Roadmap,
    pub state: State,
    pub files: PhaseFiles,
    /// In numeric order.
    pub phases: Vec<Phase>,
    pub milestone: Option<Milestone>,
    /// The phase numbers of open plans that the counts leave out.
    uncounted: Vec<PhaseNumber>,
    /// What makes this reading doubtful.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Phase {
    pub number: PhaseNumber,
    pub entry: PhaseEntry,
    pub plans: Vec<Plan>,
    /// Where its files are, or would be written.
    pub folder: String,
}

#[derive(Debug)]
pub struct Plan {
    pub id: PlanId,
    pub lines: Vec<PlanLine>,
    pub file: Option<String>,
    pub summary: Option<String>,
    /// What its file says. It is read only while the plan is open.
    pub contents: PlanFile,
}

impl Plan {
    /// What its file says, also once it is done and `contents` is empty.
    pub fn read(&self, folder: &Folder) -> Result<PlanFile> {
        let text = self.file.as_ref().map(|file| folder.text(file)).transpose()?.flatten();
        Ok(PlanFile::parse(&text.unwrap_or_default()))
    }

    pub fn is_ticked(&self) -> bool {
        self.lines.iter().any(|line| line.is_ticked)
    }

    /// GSD counts summaries and context-planning counts ticks, so either will do.
    pub fn is_done(&self) -> bool {
        self.is_ticked() || self.summary.is_some()
    }

    pub fn lacks_summary(&self) -> bool {
        self.is_ticked() && self.summary.is_none()
    }

    /// A plan that the roadmap does not list has no box to tick.
    pub fn lacks_tick(&self) -> bool {
        self.summary.is_some() && !self.lines.is_empty() && !self.is_ticked()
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
        self.plans.iter().any(Plan::is_open)
    }

    pub fn are_plans_done(&self) -> bool {
        self.done() > 0 && !self.has_open_plans()
    }

    pub fn is_complete(&self) -> bool {
        self.entry.is_ticked || self.are_plans_done()
    }

    /// A tick on the phase does not hide a plan that is still open.
    pub fn has_work(&self) -> bool {
        !self.is_complete() || self.has_open_plans()
    }
}

impl Tree {
    pub fn read(folder: &Folder) -> Result<Self> {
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
            diagnostics.extend(conflict(text).map(|found| found.in_file(folder.show(file))));
        }
        diagnostics.extend(interrupted(folder));
        let state = State::parse(&state_text);
        let files = PhaseFiles::list(folder, &roadmap, &mut diagnostics);
        let phases = join(folder, &roadmap, &files, &mut diagnostics);
        let milestone = active_milestone(&roadmap, &state);
        let uncounted = Vec::new();
        let mut tree = Self { roadmap, state, files, phases, milestone, uncounted, diagnostics };
        tree.report_doubts(folder);
        Ok(tree)
    }

    pub fn phase(&self, number: &PhaseNumber) -> Option<&Phase> {
        self.phases.get(self.phases.binary_search_by(|phase| phase.number.cmp(number)).ok()?)
    }

    pub fn plan(&self, id: &PlanId) -> Option<&Plan> {
        let plans = &self.phase(&id.phase)?.plans;
        plans.get(plans.binary_search_by(|plan| plan.id.cmp(id)).ok()?)
    }

    /// The phase that a user named, or else the current one.
    pub fn named_phase(&self, name: Option<&str>) -> Result<&Phase> {
        let Some(name) = name else {
            let error = Error::new("no phase is open");
            return self.position().phase.ok_or(error.help("add one with `pde project phase add`"));
        };
        PhaseNumber::parse(name).and_then(|number| self.phase(&number)).ok_or_else(|| {
            let open = self.phases.iter().filter(|phase| phase.entry.is_open);
            let help = one_of("phase", open.map(|phase| phase.number.to_string()));
            Error::new(format!("the roadmap has no phase `{name}`")).help(help)
        })
    }

    /// The plan that a user named, with its phase.
    pub fn named_plan(&self, name: &str) -> Result<(&Phase, &Plan)> {
        let found = PlanId::parse(name).and_then(|id| self.phase(&id.phase).zip(self.plan(&id)));
        let (phase, plan) = found.ok_or_else(|| {
            let open = self.phases.iter().flat_map(|phase| &phase.plans).filter(|p| p.is_open());
            let help = one_of("plan", open.map(|plan| plan.id.to_string()));
            Error::new(format!("there is no plan `{name}`")).help(help)
        })?;
        let label = |file| PlanId::of_file(file, phase_files::PLAN).map_or("", |(_, label)| label);
        if !["", plan.file.as_deref().map_or("", label)].contains(&label(name)) {
            let error = Error::new(format!("`{name}` is not the file of plan {}", plan.id));
            return Err(error.help("rename it, so that it has a number of its own"));
        }
        Ok((phase, plan))
    }
}

/// A file's text. One that cannot be read is reported, and the rest goes on.
pub fn read_or_report(folder: &Folder, file: &str, found: &mut Vec<Diagnostic>) -> Option<String> {
    folder.text(file).map_err(|error| found.push(rules::UNREADABLE.of(error))).ok().flatten()
}

fn one_of(noun: &str, names: impl Iterator<Item = String>) -> String {
    match names.collect::<Vec<_>>().join(", ") {
        list if list.is_empty() => format!("add one with `pde project {noun} add`"),
        list => format!("the open {noun}s are {}", text::shorten(&list, 200)),
    }
}

fn join(
    folder: &Folder,
    roadmap: &Roadmap,
    files: &PhaseFiles,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Phase> {
    let mut ids: BTreeMap<&PhaseNumber, Vec<&PlanId>> = BTreeMap::new();
    for id in roadmap.plans.keys().chain(files.plans.keys()) {
        ids.entry(&id.phase).or_default().push(id);
    }
    let mut plan_of = |id: &PlanId, entry: &PhaseEntry| {
        let mut lines = roadmap.plans.get(id).cloned().unwrap_or_default();
        lines.retain(|line| entry.replaces.is_none() || !line.is_shipped);
        let (file, summary) = (files.plans.get(id).cloned(), files.summaries.get(id).cloned());
        let mut plan = Plan { id: id.clone(), lines, file, summary, contents: PlanFile::default() };
        if let Some(file) = plan.file.as_ref().filter(|_| entry.is_open && !plan.is_done()) {
            let text = read_or_report(folder, file, diagnostics).unwrap_or_default();
            plan.contents = PlanFile::parse(&text);
        }
        (plan.file.is_some() || !plan.lines.is_empty()).then_some(plan)
    };
    let phase_of = |(number, entry): (&PhaseNumber, &PhaseEntry)| {
        let mut ids = ids.remove(number).unwrap_or_default();
        ids.sort();
        ids.dedup();
        let plans = ids.into_iter().filter_map(|id| plan_of(id, entry)).collect();
        let folders = files.folders.get(number).map_or(&[][..], Vec::as_slice);
        let named = folders.iter().find(|path| phase_files::is_named(path, &entry.name));
        let folder = named.or(folders.last()).cloned();
        let folder = folder.unwrap_or_else(|| phase_folder(number, &entry.name));
        Phase { number: number.clone(), entry: entry.clone(), plans, folder }
    };
    roadmap.phases.iter().map(phase_of).collect()
}

fn phase_folder(number: &PhaseNumber, name: &str) -> String {
    let slug = slug(name, 40);
    format!("phases/{}-{}", number.padded(), if slug.is_empty() { "phase" } else { &slug })
}

/// The roadmap decides. STATE.md only chooses among its milestones, or names one that it lacks.
fn active_milestone(roadmap: &Roadmap, state: &State) -> Option<Milestone> {
    let with = |progress| roadmap.milestones.iter().find(|found| found.progress == progress);
    let index = state.milestone.as_deref().and_then(|version| roadmap.milestone(version));
    let claimed = index.map(|index| &roadmap.milestones[index]);
    let unshipped = claimed.filter(|milestone| milestone.progress != Progress::Shipped);
    let listed = (unshipped.filter(|milestone| milestone.progress == Progress::Active))
        .or(with(Progress::Active))
        .or(unshipped);
    let unlisted = || {
        let version = state.milestone.clone().filter(|_| claimed.is_none())?;
        let name = state.milestone_name.clone().unwrap_or_default();
        Some(Milestone { version, name, ..Milestone::default() })
    };
    listed.cloned().or_else(unlisted).or_else(|| with(Progress::Unmarked).cloned())
}
