//! Gathers what a milestone's phases recorded, and files it where a later reader will look.

use std::collections::HashSet;

use super::log::{DESIGN, REVIEW_LOG, count_reviews, design_label, ensure_milestone_design};
use crate::error::Result;
use crate::project::edit::state;
use crate::project::folder::{CONTEXT, MILESTONES, ROADMAP};
use crate::project::names::{PhaseNumber, leading_version, slug};
use crate::project::roadmap::Milestone;
use crate::project::state::label_of;
use crate::project::store::ChangeSet;
use crate::project::templates;
use crate::project::tree::documents::{PlanHeader, PlanSummary, design_section};
use crate::project::tree::{Phase, read_or_report};
use crate::text::{counted, markdown};

#[derive(Debug)]
pub struct RollUp<'a> {
    milestone: &'a Milestone,
    phases: &'a [&'a Phase],
    tasks: usize,
    summaries: Vec<(&'a PhaseNumber, PlanSummary)>,
    /// The designs that record a decision: the phase, the file and that decision.
    designs: Vec<(&'a Phase, String, String)>,
    /// The review logs with entries, and how many each has.
    reviews: Vec<(String, usize)>,
}

impl<'a> RollUp<'a> {
    pub fn gather(
        change: &mut ChangeSet,
        milestone: &'a Milestone,
        phases: &'a [&'a Phase],
    ) -> Self {
        let mut read = |file: &str| read_or_report(&change.folder, file, &mut change.diagnostics);
        let (mut summaries, mut designs, mut reviews) = (Vec::new(), Vec::new(), Vec::new());
        let mut tasks = 0;
        for &phase in phases {
            for plan in phase.plans.iter().filter(|plan| plan.is_done()) {
                let summary = plan.summary.as_deref().and_then(&mut read);
                summaries.extend(summary.map(|text| (&phase.number, PlanSummary::parse(&text))));
                let file = plan.file.as_deref().and_then(&mut read);
                tasks += file.map_or(0, |text| PlanHeader::parse(&text).tasks);
            }
            let [design, log] = [DESIGN, REVIEW_LOG].map(|name| format!("{}/{name}", phase.folder));
            let decision =
                design_section(&read(&design).unwrap_or_default(), "Decision").join("\n");
            designs.extend((!decision.is_empty()).then_some((phase, design, decision)));
            let count = count_reviews(&read(&log).unwrap_or_default());
            reviews.extend((count > 0).then_some((log, count)));
        }
        Self { milestone, phases, tasks, summaries, designs, reviews }
    }

    pub fn totals(&self) -> String {
        let plans = self.phases.iter().map(|phase| phase.done()).sum();
        let counts = [(self.phases.len(), "phase"), (plans, "plan"), (self.tasks, "task")];
        counts.map(|(count, noun)| counted(count, noun)).join(", ")
    }

    /// Gives the file that has the milestone's entry.
    pub fn write(&self, change: &mut ChangeSet) -> Result<&'static str> {
        let archive = self.archive_roadmap(change)?;
        let design = self.write_design(change)?;
        let entry = self.entry(&change.date(), &design, &archive);
        change.create(MILESTONES, templates::fill(MILESTONES, &[]));
        change.edit(MILESTONES, |document| {
            let text = document.text();
            let is_entry =
                |line: &markdown::Line| matches!(markdown::heading(line.text), Some((2, _)));
            let newest = markdown::prose_lines(&text).find(is_entry);
            document.insert_block(newest.map_or(document.end(), |line| line.number - 1), &entry);
        })?;
        let filed: HashSet<String> = (self.decisions())
            .map(|(phase, decision)| state::decision_item(&state::phase_label(phase), decision))
            .collect();
        let designs = self.phases.iter().map(|phase| design_label("phase", &phase.number));
        let designs: HashSet<String> =
            designs.chain([design_label("milestone", &self.milestone.version)]).collect();
        state::drop_decisions(change, |i| filed.contains(i) || designs.contains(label_of(i)))?;
        Ok(MILESTONES)
    }

    fn decisions(&self) -> impl Iterator<Item = (&PhaseNumber, &String)> {
        let summaries = self.summaries.iter();
        summaries.flat_map(|(phase, summary)| summary.decisions.iter().map(|text| (*phase, text)))
    }

    /// The collapsed roadmap loses the phases' text, so a whole copy is kept, under a free name.
    fn archive_roadmap(&self, change: &mut ChangeSet) -> Result<String> {
        let version = &self.milestone.version;
        let stem =
            leading_version(version).map_or_else(|| slug(version, 60), |(v, _)| v.to_owned());
        let mut file = format!("milestones/{stem}-ROADMAP.md");
        for copy in 2.. {
            if !change.folder.has(&file) {
                break;
            }
            file = format!("milestones/{stem}-ROADMAP-{copy}.md");
        }
        change.put(&file, change.folder.bytes(ROADMAP)?.unwrap_or_default());
        Ok(file)
    }

    fn write_design(&self, change: &mut ChangeSet) -> Result<String> {
        let file = ensure_milestone_design(change, self.milestone)?;
        let quoted = |text: &str| -> String {
            text.lines().map(|line| format!("> {line}").trim_end().to_owned() + "\n").collect()
        };
        let mut additions = Vec::new();
        for (phase, design, decision) in &self.designs {
            let (number, name, decision) = (&phase.number, &phase.entry.name, quoted(decision));
            additions.push(format!("### [Phase {number}: {name}](../../{design})\n\n{decision}"));
        }
        if !additions.is_empty() {
            additions.insert(0, "## Phase designs".to_owned());
        }
        if let Some(context) = change.folder.text(CONTEXT)? {
            additions.push(format!("## Brainstorm transcript\n\n{}", quoted(&context)));
            change.remove(CONTEXT);
        }
        change.edit(&file, |document| {
            additions.iter().for_each(|text| document.insert_block(document.end(), text));
        })?;
        Ok(file)
    }

    /// GSD's heading and first fields, then context-planning's.
    fn entry(&self, date: &str, design: &str, archive: &str) -> String {
        let all = |field: fn(&PlanSummary) -> &[String]| -> Vec<String> {
            let mut seen = HashSet::new();
            let items = self.summaries.iter().flat_map(|(_, summary)| field(summary));
            items.filter(|item| seen.insert(*item)).cloned().collect()
        };
        let link = |file: &str| format!("[{file}]({file})");
        let decisions = self.decisions().map(|(phase, text)| format!("{text} _(phase {phase})_"));
        let logs = self.reviews.iter().map(|(log, count)| format!("{}: {count}", link(log)));
        let lists = [
            ("Key accomplishments", all(|summary| summary.accomplishment.as_slice())),
            ("Requirements delivered", all(|summary| &summary.requirements)),
            ("Subsystems touched", all(|summary| &summary.subsystems)),
            ("Tech added", all(|summary| &summary.tech)),
            ("Key decisions", decisions.collect()),
            ("Patterns established", all(|summary| &summary.patterns)),
            ("Files (created)", all(|summary| &summary.created)),
            ("Files (modified)", all(|summary| &summary.modified)),
            ("Phase summaries", self.phases.iter().map(|phase| link(&phase.folder)).collect()),
            ("Phase designs", self.designs.iter().map(|(_, file, _)| link(file)).collect()),
            ("Review logs", logs.collect()),
        ];
        let lists = lists.iter().filter(|(_, items)| !items.is_empty());
        let lists: String = lists
            .map(|(label, items)| format!("**{label}:**\n\n{}\n\n", templates::bullets(items)))
            .collect();
        let reviews: usize = self.reviews.iter().map(|(_, count)| count).sum();
        let values = [
            ("title", &*self.milestone.title()),
            ("date", date),
            ("totals", &self.totals()),
            ("lists", &lists),
            ("reviews", &reviews.to_string()),
            ("design", &link(design)),
            ("archive", &link(archive)),
        ];
        templates::fill("milestone-entry.md", &values)
    }
}
