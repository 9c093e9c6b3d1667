//! ROADMAP.md: its milestones, phases and plan lines, each with its line. Lines count from 0.

mod blocks;
mod columns;
mod lines;
mod read;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

pub use columns::Column;
pub use lines::{phase_range, written_phase_name};

use super::folder::PlanningFolder;
use super::names::{PhaseNumber, PlanId, leading_version, slug, version_key};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::text::front_matter;

#[derive(Debug, Default)]
pub struct Roadmap {
    pub milestones: Vec<Milestone>,
    pub phases: BTreeMap<PhaseNumber, PhaseEntry>,
    pub plans: BTreeMap<PlanId, Vec<PlanLine>>,
    pub table: Option<ProgressTable>,
    /// The index of the line after the last `<details>` block.
    pub end_of_blocks: Option<usize>,
    /// Whether it holds more than an empty roadmap does.
    pub has_content: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// If two lines give a milestone different states, the one further down this list wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum MilestoneState {
    #[default]
    Unmarked,
    Planned,
    Active,
    Shipped,
}

#[derive(Debug, Clone, Default)]
pub struct Milestone {
    pub version: String,
    pub name: String,
    pub progress: MilestoneState,
    pub bullet: Option<usize>,
    /// From its heading to the next milestone or outer heading.
    pub section: Option<Range<usize>>,
    pub range: Option<(PhaseNumber, PhaseNumber)>,
}

impl Milestone {
    /// `v1.0`, `1.0` and `v1.0.0` are one version.
    pub fn is(&self, version: &str) -> bool {
        version_key(&self.version) == version_key(version)
    }

    /// Where its DESIGN.md is, or would be written. It may have been renamed since that was made.
    pub fn design_file(&self, folder: &PlanningFolder) -> Result<String> {
        let (own, start) = (slug(&self.title(), 60), slug(&self.version, 60));
        let is_renamed = |name: &&String| {
            let design = || folder.text(&format!("milestones/{name}/DESIGN.md")).ok().flatten();
            name.starts_with(&start) && design().is_some_and(|text| self.is_named_in(&text))
        };
        let names = folder.list("milestones")?;
        let name = names.get(&own).or(names.iter().find(is_renamed)).unwrap_or(&own);
        Ok(format!("milestones/{}/DESIGN.md", if name.is_empty() { "milestone" } else { name }))
    }

    fn is_named_in(&self, design: &str) -> bool {
        let matter = front_matter::parse(design);
        matter.text("milestone").and_then(leading_version).is_some_and(|(named, _)| self.is(named))
    }

    /// Whether it names a range, and `number` is neither in it nor inserted after its last phase.
    pub fn leaves_out(&self, number: &PhaseNumber) -> bool {
        let is_outside = |(first, last): &(PhaseNumber, PhaseNumber)| {
            number < first || *number >= PhaseNumber::after_all([last].into_iter())
        };
        self.range.as_ref().is_some_and(is_outside)
    }

    pub fn title(&self) -> String {
        if self.name.is_empty() || self.name == self.version {
            return self.version.clone();
        }
        format!("{} {}", self.version, self.name)
    }

    /// Its title as the roadmap has to spell it.
    pub fn written_title(&self) -> String {
        let is_unnamed = self.name == self.version;
        let name =
            if is_unnamed { String::new() } else { lines::written_milestone_name(&self.name) };
        Self { name, ..self.clone() }.title()
    }
}

/// A phase as the roadmap has it. Only lines outside shipped blocks are kept.
#[derive(Debug, Clone, Default)]
pub struct PhaseEntry {
    pub name: String,
    pub goal: Option<String>,
    /// The ids in its `Requirements` field.
    pub requirements: Vec<String>,
    /// The name of another open phase with the same number.
    pub rival: Option<String>,
    /// It appears outside every shipped `<details>` block.
    pub is_open: bool,
    pub is_ticked: bool,
    /// Its index in `Roadmap::milestones`.
    pub milestone: Option<usize>,
    pub checklist: Vec<usize>,
    /// From its heading to its last line of text.
    pub section: Option<Range<usize>>,
    /// The name of a shipped phase that had the same number.
    pub replaces: Option<String>,
    /// Its checklist line, if it appears only in a shipped block.
    pub shipped_box: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct PlanLine {
    pub line: usize,
    pub title: String,
    /// It has the form `01-02-PLAN.md`, not the bare id.
    pub names_file: bool,
    pub is_ticked: bool,
    pub is_shipped: bool,
}

/// The progress table. Edits keep it up to date, but progress is never read from it.
#[derive(Debug, Clone, Default)]
pub struct ProgressTable {
    pub columns: Vec<Column>,
    pub rows: Vec<(PhaseNumber, usize)>,
    pub end: usize,
}

impl Roadmap {
    pub fn milestone(&self, version: &str) -> Option<usize> {
        self.milestones.iter().position(|milestone| milestone.is(version))
    }
}
