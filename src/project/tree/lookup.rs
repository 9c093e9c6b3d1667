//! The phase or plan that a user means. A name that could mean two is refused.

use super::phase_files::PLAN;
use super::{Phase, PlanEntry, ProjectTree};
use crate::error::{Error, Result};
use crate::project::names::{PhaseNumber, PlanId};
use crate::project::roadmap::PlanLine;
use crate::project::sections;
use crate::text;

impl ProjectTree {
    /// The phase that a user named, or else the current one.
    pub fn named_phase(&self, name: Option<&str>) -> Result<&Phase> {
        let phase = match name {
            None => self.position().phase.ok_or_else(|| {
                Error::new("no phase is open").help("add one with `pde project phase add`")
            }),
            Some(name) => PhaseNumber::parse(name).and_then(|n| self.phase(&n)).ok_or_else(|| {
                let open = self.phases.iter().filter(|phase| phase.entry.is_open);
                let help = one_of("phase", open.map(|phase| phase.number.to_string()));
                Error::new(format!("the roadmap has no phase `{name}`")).help(help)
            }),
        }?;
        two_phases(phase).map_or(Ok(phase), Err)
    }

    /// The plan that a user named by its id or its file, with its phase.
    pub fn named_plan(&self, name: &str) -> Result<(&Phase, &PlanEntry)> {
        let found = PlanId::parse(name).and_then(|id| self.phase(&id.phase).zip(self.plan(&id)));
        let (phase, plan) = found.ok_or_else(|| {
            let open = self.phases.iter().flat_map(|phase| &phase.plans).filter(|p| p.is_open());
            let help = one_of("plan", open.map(|plan| plan.id.to_string()));
            Error::new(format!("there is no plan `{name}`")).help(help)
        })?;
        let path = name.replace('\\', "/");
        let workstream =
            path.split_once("workstreams/").and_then(|(_, rest)| rest.split('/').next());
        if let Some(other) = workstream.filter(|&other| self.workstream.as_deref() != Some(other)) {
            let error = Error::new(format!("`{name}` is a plan of another workstream"));
            return Err(error.help(format!("give --workstream {other}")));
        }
        if !["", plan.file.as_deref().map_or("", label)].contains(&label(name)) {
            let error = Error::new(format!("`{name}` is not the file of plan {}", plan.id));
            return Err(error.help("rename it, so that it has a number of its own"));
        }
        two_phases(phase).or_else(|| self.two_plans(plan)).map_or(Ok((phase, plan)), Err)
    }

    /// Why an edit could not tell what a number in `phase` stands for.
    pub fn ambiguity(&self, phase: &Phase) -> Option<Error> {
        two_phases(phase).or_else(|| phase.plans.iter().find_map(|plan| self.two_plans(plan)))
    }

    fn two_plans(&self, plan: &PlanEntry) -> Option<Error> {
        // `02-01-PLAN.md` owns its id, whatever else is called `02-01-FIX-PLAN.md`.
        let files = plan.file.as_ref().and_then(|own| {
            let is_rival = |other: &str| label(other).is_empty() || !label(own).is_empty();
            let mut others = self.files.displaced.iter().filter(|(id, _)| *id == plan.id);
            Some((own, &others.find(|(_, other)| is_rival(other))?.1))
        });
        let titles = || plan.rival_lines().map(|(first, second)| (&first.title, &second.title));
        let (first, second) = files.or_else(titles)?;
        let message = format!("plan {} is ambiguous: it is both `{first}` and `{second}`", plan.id);
        Some(Error::new(message).help("give one of them another number"))
    }
}

impl PlanEntry {
    /// Two lines of the roadmap that give its id to different work, as a merge leaves them.
    /// gsd-core repeats a line in the other form, perhaps in other words, and that is one plan.
    pub(super) fn rival_lines(&self) -> Option<(&PlanLine, &PlanLine)> {
        [true, false].into_iter().find_map(|names_file| {
            let mut lines = self.lines.iter().filter(|line| {
                line.names_file == names_file
                    && !line.is_shipped
                    && !["", "TBD"].contains(&&*line.title)
            });
            let first = lines.next()?;
            Some((first, lines.find(|line| !sections::is_alike(&first.title, &line.title))?))
        })
    }
}

fn two_phases(phase: &Phase) -> Option<Error> {
    let (number, first, second) = (&phase.number, &phase.entry.name, phase.entry.rival.as_ref()?);
    let message = format!("phase {number} is ambiguous: it is both `{first}` and `{second}`");
    Some(Error::new(message).help("renumber one of them, with its folder and its plans"))
}

/// What a file's name has between the plan's id and `-PLAN.md`.
fn label(file: &str) -> &str {
    PlanId::of_file(file, PLAN).map_or("", |(_, label)| label)
}

fn one_of(noun: &str, names: impl Iterator<Item = String>) -> String {
    match names.collect::<Vec<_>>().join(", ") {
        list if list.is_empty() => format!("add one with `pde project {noun} add`"),
        list => format!("the open {noun}s are {}", text::shorten(&list, 200)),
    }
}
