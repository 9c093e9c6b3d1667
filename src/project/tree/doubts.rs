//! Warnings about work that the counts may leave out, so that no project is wrongly called done.

use std::collections::BTreeMap;

use super::documents::PlanHeader;
use super::{ProjectStage, ProjectTree};
use crate::diagnostic::Diagnostic;
use crate::project::folder::{JOURNAL, PlanningFolder, ROADMAP};
use crate::project::rules;

impl ProjectTree {
    /// Says where there may be work that the counts leave out.
    pub(super) fn report_doubts(&mut self, folder: &PlanningFolder) {
        let roadmap = folder.show(ROADMAP);
        if self.position().stage == ProjectStage::NotUnderstood && self.phases.is_empty() {
            let doubt = rules::ROADMAP.says("no phase was found, so nothing is known of progress");
            let help = "give each phase a heading such as `### Phase 1: Name`";
            return self.diagnostics.push(doubt.in_file(roadmap).help(help));
        }
        let is_done = |id| {
            let mut lines = self.roadmap.plans.get(id).into_iter().flatten();
            self.files.summaries.contains_key(id) || lines.any(|line| line.is_ticked)
        };
        let is_superseded = |file: &str| {
            folder.text(file).ok().flatten().is_some_and(|t| PlanHeader::parse(&t).is_superseded)
        };
        let mut unlisted = BTreeMap::new();
        for (id, file) in &self.files.plans {
            if self.phase(&id.phase).is_none() && !is_done(id) && !is_superseded(file) {
                unlisted.entry(&id.phase).or_insert((id, folder.show(file), None));
            }
        }
        for (id, lines) in &self.roadmap.plans {
            let is_settled = is_done(id)
                || self.files.plans.contains_key(id)
                || lines.iter().any(|line| line.is_shipped);
            if self.phase(&id.phase).is_none() && !is_settled {
                let line = lines.first().map(|line| line.line + 1);
                unlisted.entry(&id.phase).or_insert((id, roadmap.clone(), line));
            }
        }
        for (number, (id, file, line)) in unlisted {
            let message = format!("plan {id} is not done, and the roadmap has no phase {number}");
            let doubt = rules::UNLISTED.says(message).help("add the phase, or remove the plan");
            self.diagnostics.push(Diagnostic { line, ..doubt.in_file(file) });
            self.uncounted.push(number.clone());
        }
        for (id, file) in self.files.displaced.iter().filter(|(_, file)| !is_superseded(file)) {
            let message = format!("this plan is not done, and another file counts as plan {id}");
            let doubt = rules::UNLISTED.says(message).help("give it a number of its own");
            self.diagnostics.push(doubt.in_file(folder.show(file)));
            self.uncounted.push(id.phase.clone());
        }
        for (number, file) in &self.files.unnumbered_open {
            let is_shipped = self.phase(number).is_some_and(|phase| !phase.entry.is_open);
            // Without tasks it is a note, such as `TEST-PLAN.md`.
            let is_open = |t: String| t.contains("<task") && !PlanHeader::parse(&t).is_superseded;
            if !is_shipped && folder.text(file).ok().flatten().is_some_and(is_open) {
                let doubt = rules::UNLISTED.says("this plan is not done, and has no plan's number");
                let help = format!("give it one, as in {}-01-PLAN.md", number.padded());
                self.diagnostics.push(doubt.in_file(folder.show(file)).help(help));
                self.uncounted.push(number.clone());
            }
        }
        for phase in self.phases.iter().filter(|p| !p.entry.is_open && !p.entry.is_ticked) {
            let mut open = phase.plans.iter().filter(|plan| plan.is_open());
            let plan = open.find_map(|p| Some((format!("plan {}", p.id), p.lines.first()?.line)));
            let own = phase.entry.shipped_box.filter(|_| phase.has_work());
            if let Some((what, at)) = plan.or(own.map(|at| (format!("phase {}", phase.number), at)))
            {
                let doubt = rules::UNLISTED.says(format!("{what} is open in a shipped block"));
                let doubt = doubt.in_file(&roadmap).at_line(at + 1);
                self.diagnostics.push(doubt.help("tick it, or move the phase out of the block"));
            }
        }
    }

    /// Says which work looks finished and is not.
    pub(super) fn report_setbacks(&mut self, folder: &PlanningFolder) {
        for phase in self.phases.iter().filter(|phase| phase.entry.is_open) {
            for plan in &phase.plans {
                if let Some((_, second)) = plan.rival_lines() {
                    let doubt = rules::ROADMAP.says(format!("two plans have the id {}", plan.id));
                    let doubt = doubt.in_file(folder.show(ROADMAP)).at_line(second.line + 1);
                    self.diagnostics.push(doubt.help("give one of them another number"));
                }
                let stop = plan.stop.as_ref().filter(|_| plan.is_open());
                if let Some((stop, file)) = stop.zip(plan.summary.as_ref()) {
                    let found = rules::HALTED.says(format!("plan {} is {stop}", plan.id));
                    let help = "finish it and run `pde project done` with --force, or give \
                        its plan `status: superseded`";
                    self.diagnostics.push(found.in_file(folder.show(file)).help(help));
                }
            }
            // While plans are open, they may be what answers the report.
            let report = self.files.report_in(&phase.folder).filter(|_| !phase.has_open_plans());
            let objection = phase.verification.objection(&phase.number).zip(report);
            self.diagnostics
                .extend(objection.map(|(found, file)| found.in_file(folder.show(file))));
        }
    }
}

/// Says so if a change has left its journal.
pub fn interrupted(folder: &PlanningFolder) -> Option<Diagnostic> {
    let pending = rules::INTERRUPTED.says("a change is pending: it was cut off, or is under way");
    let help = "the next command that writes rolls it back, as `pde project doctor --fix` does";
    folder.has(JOURNAL).then(|| pending.in_file(folder.show(JOURNAL)).help(help))
}
