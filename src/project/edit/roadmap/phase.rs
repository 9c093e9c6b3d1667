//! Adds phases and plan lines, in numeric order.

use super::{end_of_item, end_of_phases};
use crate::project::document::EditedText;
use crate::project::names::{PhaseNumber, PlanId};
use crate::project::roadmap::{
    Column, Milestone, PhaseEntry, Roadmap, phase_range, written_phase_name,
};
use crate::project::sections;
use crate::text::markdown;

#[derive(Debug)]
pub struct PhaseLines<'a> {
    pub number: &'a PhaseNumber,
    pub name: &'a str,
    pub goal: Option<&'a str>,
    /// Everything below its heading.
    pub body: &'a str,
    pub is_inserted: bool,
    pub milestone: Option<&'a Milestone>,
    /// The phases that it stands among.
    pub siblings: &'a [PhaseNumber],
}

pub fn add_phase(document: &mut EditedText, new: &PhaseLines) {
    for step in [add_section, add_checklist_line, add_row, widen_range] {
        step(document, &Roadmap::parse(&document.text()), new);
    }
}

impl PhaseLines<'_> {
    /// What `locate` gives for the nearest siblings before and after it that have one.
    fn neighbours<T>(
        &self,
        roadmap: &Roadmap,
        locate: impl Fn(&PhaseEntry) -> Option<T>,
    ) -> (Option<T>, Option<T>) {
        let of = |number| roadmap.phases.get(number).and_then(&locate);
        let before = self.siblings.iter().rev().filter(|other| *other < self.number).find_map(of);
        (before, self.siblings.iter().filter(|other| *other > self.number).find_map(of))
    }

    fn milestone_in<'a>(&self, roadmap: &'a Roadmap) -> Option<&'a Milestone> {
        roadmap.milestones.get(roadmap.milestone(&self.milestone?.version)?)
    }

    fn suffix(&self) -> &'static str {
        if self.is_inserted { " (INSERTED)" } else { "" }
    }
}

fn add_section(document: &mut EditedText, roadmap: &Roadmap, new: &PhaseLines) {
    let (before, after) = new.neighbours(roadmap, |entry| entry.section.clone());
    let sibling = before.as_ref().or(after.as_ref()).map(|section| document.line(section.start));
    let level = sibling.as_deref().and_then(markdown::heading).map_or(3, |(level, _)| level);
    let at = (before.map(|section| section.end))
        .or(after.map(|section| section.start))
        .or_else(|| Some(new.milestone_in(roadmap)?.section.as_ref()?.end))
        .unwrap_or_else(|| end_of_phases(document, roadmap));
    let heading = format!(
        "{} Phase {}: {}{}",
        "#".repeat(level),
        new.number,
        written_phase_name(new.name),
        new.suffix()
    );
    document.insert_block(at, &format!("{heading}\n\n{}", new.body));
}

fn add_checklist_line(document: &mut EditedText, roadmap: &Roadmap, new: &PhaseLines) {
    let goal = new.goal.map(|goal| format!(" - {goal}")).unwrap_or_default();
    let line = format!(
        "- [ ] **Phase {}: {}**{}{goal}",
        new.number,
        written_phase_name(new.name).replace("**", r"\*\*"),
        new.suffix()
    );
    let section = roadmap.phases.get(new.number).and_then(|entry| entry.section.as_ref());
    match (new.neighbours(roadmap, |entry| entry.checklist.first().copied()), section) {
        ((Some(before), _), _) => document.insert(end_of_item(document, before), &line),
        ((None, Some(after)), _) => document.insert(after, &line),
        // Where the other phases have no checklist, this one starts none.
        (_, Some(section)) if new.siblings.is_empty() => {
            document.insert_block(section.start, &line)
        }
        _ => {}
    }
}

fn add_row(document: &mut EditedText, roadmap: &Roadmap, new: &PhaseLines) {
    let Some(table) = &roadmap.table else { return };
    let cell = |column: &Column| match column {
        Column::Phase if table.columns.contains(&Column::Name) => new.number.to_string(),
        Column::Phase => format!("{}. {}", new.number, new.name),
        Column::Name => new.name.to_owned(),
        Column::Milestone => new.milestone.map_or("-", |milestone| &milestone.version).to_owned(),
        Column::Status => "Not started".to_owned(),
        Column::Plans => "0/TBD".to_owned(),
        Column::Completed | Column::Date | Column::Other => "-".to_owned(),
    };
    let cells: Vec<String> = table.columns.iter().map(|c| cell(c).replace('|', "\\|")).collect();
    let before = table.rows.iter().rfind(|(number, _)| number < new.number).map(|row| row.1 + 1);
    let at = before.or(table.rows.first().map(|row| row.1)).unwrap_or(table.end);
    document.insert(at, &format!("| {} |", cells.join(" | ")));
}

/// Makes the `Phases 2-3` of the milestone's bullet take in the new phase.
fn widen_range(document: &mut EditedText, roadmap: &Roadmap, new: &PhaseLines) {
    let Some(at) = new.milestone_in(roadmap).and_then(|milestone| milestone.bullet) else { return };
    let line = document.line(at);
    let Some(end) = line.rfind("**").map(|at| at + "**".len()) else { return };
    let (title, tail) = line.split_at(end);
    let tail = match phase_range(tail) {
        Some((_, (first, last))) if (&first..=&last).contains(&new.number) => return,
        Some((words, (first, last))) => {
            let dash = if words.contains('–') { '–' } else { '-' };
            let (first, last) = (new.number.min(&first), new.number.max(&last));
            tail.replacen(words, &format!("Phases {first}{dash}{last}"), 1)
        }
        None if new.siblings.is_empty() => format!(" - Phases {0}-{0}{tail}", new.number),
        None => return,
    };
    document.set(at, &format!("{title}{tail}"));
}

/// Lists a plan under its phase, in the form to which gsd-core adds no second line. A line that it
/// already has gets `title` only in place of `TBD`.
pub fn add_plan(document: &mut EditedText, id: &PlanId, title: &str) {
    let roadmap = Roadmap::parse(&document.text());
    let line = format!("- [ ] {id}-PLAN.md — {title}");
    let line = line.trim_end_matches([' ', '—']);
    let Some(entry) = roadmap.phases.get(&id.phase) else { return };
    let plans = roadmap.plans.iter().filter(|(other, _)| other.phase == id.phase);
    let listed = plans.flat_map(|(other, lines)| lines.iter().map(move |line| (other, line)));
    let listed: Vec<_> = listed.filter(|(_, line)| !line.is_shipped).collect();
    if let Some((_, known)) = listed.iter().find(|(other, _)| *other == id) {
        if known.title == "TBD" && !known.is_ticked {
            document.set(known.line, line);
        }
        return;
    }
    let before = listed.iter().filter(|(other, _)| *other < id).map(|(_, line)| line.line).max();
    let first = listed.iter().map(|(_, line)| line.line).min();
    if let Some(sibling) = before.or(first) {
        let indent: String =
            document.line(sibling).chars().take_while(|c| c.is_whitespace()).collect();
        let at = before.map_or(sibling, |before| end_of_item(document, before));
        document.insert(at, &format!("{indent}{line}"));
    } else if let Some(section) = entry.section.clone() {
        start_plan_list(document, section, line);
    } else if let Some(&at) = entry.checklist.first() {
        document.insert(end_of_item(document, at), &format!("  {line}"));
    }
}

fn start_plan_list(document: &mut EditedText, section: std::ops::Range<usize>, line: &str) {
    let find = |test: fn(&str) -> bool| section.clone().find(|&at| test(&document.line(at)));
    let is_placeholder = |line: &str| {
        markdown::list_item(line).is_some_and(|i| i.checkbox.is_some() && i.text.starts_with("TBD"))
    };
    match (find(is_placeholder), find(|line| sections::value(line, "Plans") == Some(""))) {
        (Some(placeholder), _) => document.set(placeholder, line),
        (None, Some(label)) => document.insert(label + 1, line),
        (None, None) => document.insert_block(section.end, &format!("Plans:\n{line}")),
    }
}
