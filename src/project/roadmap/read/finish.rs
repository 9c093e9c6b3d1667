//! The last steps of reading a roadmap, which need all of its lines.

use super::RoadmapReader;
use crate::project::names::PhaseNumber;
use crate::project::roadmap::{MilestoneState, PhaseEntry, Roadmap};
use crate::project::sections;

impl RoadmapReader<'_> {
    pub(super) fn finish(mut self) -> Roadmap {
        self.close_table();
        self.close_phase(self.text.len());
        self.close_milestone(self.text.len());
        for (number, shipped) in std::mem::take(&mut self.shipped_phases) {
            self.roadmap.add_shipped(number, shipped);
        }
        self.add_table_phases();
        self.roadmap.assign_by_range();
        self.roadmap
    }

    fn add_table_phases(&mut self) {
        let is_only_source = self.roadmap.phases.is_empty();
        let mut rows = std::mem::take(&mut self.table_phases);
        // Rows of long-shipped phases often outlive every other mention of them.
        let last = self.roadmap.phases.keys().rfind(|number| !number.is_backlog());
        rows.retain(|(number, ..)| Some(number) > last);
        if let Some((number, _, at)) = rows.first() {
            let message = format!("phase {number} is named only in a table, which gives no state");
            self.warn(*at, message, "give each phase a heading such as `### Phase 1: Name`");
        }
        for (number, name, _) in rows.into_iter().filter(|_| is_only_source) {
            let entry = PhaseEntry { name, is_open: true, ..PhaseEntry::default() };
            self.roadmap.phases.entry(number).or_insert(entry);
        }
    }
}

impl Roadmap {
    /// Joins what shipped blocks say of a phase to the rest, unless its number was used again.
    fn add_shipped(&mut self, number: PhaseNumber, shipped: PhaseEntry) {
        let Some(open) = self.phases.get_mut(&number) else {
            let shipped_box = shipped.checklist.first().copied();
            self.phases
                .insert(number, PhaseEntry { checklist: Vec::new(), shipped_box, ..shipped });
            return;
        };
        let is_apart = open.milestone.zip(shipped.milestone).is_some_and(|(a, b)| a != b);
        if !is_apart && sections::is_alike(&shipped.name, &open.name) {
            open.is_ticked |= shipped.is_ticked && open.checklist.is_empty();
            open.milestone = open.milestone.or(shipped.milestone);
        } else {
            open.replaces = Some(shipped.name);
        }
    }

    /// A phase under no milestone's heading belongs to the one whose bullet has it in its range. So
    /// does one that merely follows the heading of a shipped or later milestone, outside its range.
    fn assign_by_range(&mut self) {
        for (index, milestone) in self.milestones.iter().enumerate().rev() {
            let Some((first, last)) = milestone.range.as_ref().filter(|(a, b)| a <= b) else {
                continue;
            };
            for (number, entry) in self.phases.range_mut(first..=last) {
                let is_astray = |above: usize| {
                    let above = &self.milestones[above];
                    matches!(above.progress, MilestoneState::Shipped | MilestoneState::Planned)
                        && above.leaves_out(number)
                        && milestone.progress != MilestoneState::Shipped
                        && entry.is_open
                };
                if entry.milestone.is_none_or(is_astray) {
                    entry.milestone = Some(index);
                }
            }
        }
    }
}
