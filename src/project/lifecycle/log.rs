//! Records design intent and reviews, which would otherwise end with the conversation.

use crate::error::{Error, Result};
use crate::project::edit::state;
use crate::project::names::slug;
use crate::project::roadmap::Milestone;
use crate::project::state::OF_DESIGN;
use crate::project::store::{ChangeReport, ChangeSet, ChangeTarget};
use crate::project::templates;
use crate::project::tree::{Phase, ProjectTree};
use crate::text::escape::yaml_string;
use crate::text::markdown;

pub const DESIGN: &str = "DESIGN.md";
pub const REVIEW_LOG: &str = "REVIEW-LOG.md";

#[derive(Debug)]
pub struct Design<'a> {
    /// Without one, the current phase.
    pub phase: Option<&'a str>,
    /// It is the active milestone's design.
    pub milestone: bool,
    pub context: &'a [String],
    pub decisions: &'a [String],
    pub alternatives: &'a [String],
    pub consequences: &'a [String],
}

/// Adds to the sections of a DESIGN.md, and replaces nothing.
pub fn log_design(target: ChangeTarget, design: &Design) -> Result<ChangeReport> {
    let parts = [
        ("Context", design.context),
        ("Decision", design.decisions),
        ("Consequences", design.consequences),
        ("Alternatives Considered", design.alternatives),
    ];
    if parts.iter().flat_map(|(_, items)| *items).all(|item| item.trim().is_empty()) {
        let help = "give --context, --decision, --alternative or --consequence";
        return Err(Error::usage("there is nothing to record").help(help));
    }
    target.change(&mut |change| {
        let (tree, date) = (change.tree()?, change.date());
        let (subject, id, file) = if design.milestone {
            let none = Error::new("no milestone is in progress");
            let milestone =
                tree.milestone.as_ref().ok_or(none.help("start one, or give --phase"))?;
            ("milestone", milestone.version.clone(), ensure_milestone_design(change, milestone)?)
        } else {
            let phase = tree.named_phase(design.phase)?;
            ("phase", phase.number.to_string(), ensure_phase_design(change, &tree, phase))
        };
        change.edit(&file, |document| {
            for (title, items) in parts.iter().filter(|(_, items)| !items.is_empty()) {
                let mut section = document.section("##", title, &[]);
                let is_inner = |at: &usize| document.line(*at).starts_with("###");
                section.end = section.clone().find(is_inner).unwrap_or(section.end);
                document.append_to(section, &templates::bullets(items));
            }
            if !design.decisions.is_empty() {
                document.update_key("status", "accepted");
                if let Some(at) = (0..document.end()).find(|&at| document.line(at) == "Proposed") {
                    document.set(at, "Accepted");
                }
            }
            document.update_key("updated", &date);
        })?;
        if !design.decisions.is_empty() {
            state::add_decisions(change, &design_label(subject, &id), design.decisions)?;
        }
        Ok(ChangeReport::new(format!("recorded the design of {subject} {id}")).about(id, &file))
    })
}

/// What STATE.md lists the decisions of a design under.
pub(super) fn design_label(subject: &str, id: impl std::fmt::Display) -> String {
    format!("{OF_DESIGN} {subject} {id}")
}

#[derive(Debug, Clone, Copy)]
pub enum ReviewVerdict {
    Approved,
    Rejected,
    NeedsRevision,
}

impl ReviewVerdict {
    pub const ALL: [Self; 3] = [Self::Approved, Self::Rejected, Self::NeedsRevision];

    pub fn as_str(self) -> &'static str {
        ["approved", "rejected", "needs-revision"][self as usize]
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Reviewer {
    CodeQuality,
    SpecCompliance,
}

impl Reviewer {
    pub const ALL: [Self; 2] = [Self::CodeQuality, Self::SpecCompliance];

    pub fn as_str(self) -> &'static str {
        ["code-quality", "spec-compliance"][self as usize]
    }
}

#[derive(Debug)]
pub struct Review<'a> {
    pub plan: &'a str,
    /// Without one, the review is of the whole plan.
    pub task: Option<u32>,
    pub reviewer: Reviewer,
    pub verdict: ReviewVerdict,
    pub findings: &'a [String],
    pub resolution: Option<&'a str>,
}

/// Appends one entry to the phase's review log. Earlier entries are never touched.
pub fn log_review(target: ChangeTarget, review: &Review) -> Result<ChangeReport> {
    target.change(&mut |change| {
        let tree = change.tree()?;
        let (phase, plan) = tree.named_plan(review.plan)?;
        let file = ensure_review_log(change, &tree, phase);
        let findings = match review.findings {
            [] => String::new(),
            findings => format!("**Findings:**\n\n{}\n\n", templates::bullets(findings)),
        };
        let values = [
            ("time", &*change.minute()),
            ("plan", &plan.id.to_string()),
            ("task", &review.task.map(|task| format!(" Task {task}")).unwrap_or_default()),
            ("reviewer", review.reviewer.as_str()),
            ("verdict", review.verdict.as_str()),
            ("findings", &findings),
            ("resolution", &review.resolution.map_or("None recorded.".into(), templates::inline)),
        ];
        let entry = templates::fill("review-entry.md", &values);
        change.edit(&file, |document| document.insert_block(document.end(), &entry))?;
        let message = format!("logged a review of {}: {}", plan.id, review.verdict.as_str());
        Ok(ChangeReport::new(message).about(&plan.id, &file))
    })
}

/// Entries are the headings that start with a date.
pub(super) fn count_reviews(log: &str) -> usize {
    let headings = markdown::headings(log);
    let is_dated =
        |title: &str| title.get(..10).is_some_and(|day| day.parse::<jiff::civil::Date>().is_ok());
    headings.filter(|&(level, title)| level == 2 && is_dated(title)).count()
}

/// Gives a phase its folder, and tells where its design is.
pub(super) fn ensure_phase_files(
    change: &mut ChangeSet,
    tree: &ProjectTree,
    phase: &Phase,
) -> String {
    ensure_review_log(change, tree, phase);
    ensure_phase_design(change, tree, phase)
}

/// The milestone's DESIGN.md, which is added if it is missing.
pub(super) fn ensure_milestone_design(
    change: &mut ChangeSet,
    milestone: &Milestone,
) -> Result<String> {
    let file = milestone.design_file(&change.folder)?;
    let title = milestone.title();
    let keys = format!(
        "milestone_slug: {}\nmilestone: {}",
        yaml_string(&slug(&title, 60)),
        yaml_string(&title)
    );
    change.create(&file, design_template(&title, &keys, &change.date()));
    Ok(file)
}

fn ensure_phase_design(change: &mut ChangeSet, tree: &ProjectTree, phase: &Phase) -> String {
    let file = format!("{}/{DESIGN}", phase.folder);
    let title = format!("Phase {} — {}", phase.number, phase.entry.name);
    change.create(&file, design_template(&title, &phase_keys(tree, phase), &change.date()));
    file
}

fn ensure_review_log(change: &mut ChangeSet, tree: &ProjectTree, phase: &Phase) -> String {
    let file = format!("{}/{REVIEW_LOG}", phase.folder);
    let values = [
        ("keys", &*phase_keys(tree, phase)),
        ("date", &change.date()),
        ("phase", &phase.number.to_string()),
        ("name", &phase.entry.name),
    ];
    change.create(&file, templates::fill(REVIEW_LOG, &values));
    file
}

fn phase_keys(tree: &ProjectTree, phase: &Phase) -> String {
    let own = phase.entry.milestone.and_then(|at| tree.roadmap.milestones.get(at));
    let milestone = own.or(tree.milestone.as_ref()).map(|milestone| milestone.title());
    let milestone = milestone.as_deref().map_or("null".to_owned(), yaml_string);
    format!("phase: \"{}\"\nmilestone: {milestone}", phase.number)
}

/// `keys` is the front matter that says whose design it is.
fn design_template(title: &str, keys: &str, date: &str) -> String {
    templates::fill(DESIGN, &[("title", title), ("keys", keys), ("date", date)])
}
