//! Adds, starts and collapses milestones.

use std::collections::BTreeSet;

use regex::regex;

use super::{end_of_item, end_of_phases, set_tick};
use crate::project::document::EditedText;
use crate::project::roadmap::{Milestone, MilestoneState, Roadmap, written_phase_name};
use crate::project::tree::Phase;
use crate::text::markdown;

pub fn add_milestone(document: &mut EditedText, milestone: &Milestone, goal: Option<&str>) {
    let roadmap = Roadmap::parse(&document.text());
    let is_planned = milestone.progress == MilestoneState::Planned;
    let (mark, note) = if is_planned { ("📋", "Planned") } else { ("🚧", "In Progress") };
    let goal = goal.map(|goal| format!("\n\n**Milestone Goal:** {goal}")).unwrap_or_default();
    let later = first_planned(&roadmap).filter(|_| !is_planned);
    let at = later.and_then(|later| Some(later.section.as_ref()?.start));
    let at = at.unwrap_or_else(|| end_of_phases(document, &roadmap));
    document.insert_block(at, &format!("### {mark} {} ({note}){goal}", milestone.written_title()));
    let bullet = format!("- {mark} **{}** ({})", milestone.written_title(), note.to_lowercase());
    add_bullet(document, &bullet, is_planned);
}

fn first_planned(roadmap: &Roadmap) -> Option<&Milestone> {
    roadmap.milestones.iter().find(|milestone| milestone.progress == MilestoneState::Planned)
}

fn add_bullet(document: &mut EditedText, bullet: &str, is_last: bool) {
    let roadmap = Roadmap::parse(&document.text());
    let later = first_planned(&roadmap).filter(|_| !is_last).and_then(|later| later.bullet);
    let last = roadmap.milestones.iter().filter_map(|milestone| milestone.bullet).max();
    if let Some(at) = later.or(last.map(|last| end_of_item(document, last))) {
        return document.insert(at, bullet);
    }
    let section = document.section("##", "Milestones", &["Phases", "Phase", "Progress"]);
    // Above any heading in that section, where it would belong to a phase.
    let end = section.clone().find(|&at| document.line(at).starts_with('#')).unwrap_or(section.end);
    document.append_to(section.start..end, bullet);
}

/// Marks a planned milestone as the one in progress.
pub fn start_milestone(document: &mut EditedText, milestone: &Milestone) {
    let names_it = |at: &usize| document.line(*at).contains(&milestone.version);
    let heading = milestone.section.clone().and_then(|mut section| section.find(names_it));
    for (at, note) in [(milestone.bullet, "in progress"), (heading, "In Progress")] {
        if let Some(at) = at {
            mark(document, at, "🚧", note);
        }
    }
}

/// Replaces the emoji and the note in brackets that tell how far a milestone is.
fn mark(document: &mut EditedText, at: usize, emoji: &str, note: &str) {
    document.set(at, &document.line(at).replacen(['📋', '🚧'], emoji, 1));
    let line = document.line(at);
    let notes = regex!(r"(?i)\((?:in progress|planned|active|current)[^)]*\)").find_iter(&line);
    let old = notes.last().map(|old| (&line[..old.start()], &line[old.end()..]));
    let (before, after) = old
        .unwrap_or_else(|| line.split_at(line.find("</summary").unwrap_or(line.trim_end().len())));
    document.set(at, &format!("{} ({note}){after}", before.trim_end()));
}

/// Replaces the milestone's phases by a shipped `<details>` block with one line for each.
pub fn ship_milestone(
    document: &mut EditedText,
    roadmap: &Roadmap,
    milestone: &Milestone,
    phases: &[&Phase],
    date: &str,
) {
    let range = match phases {
        [first, .., last] | [first @ last] => format!("Phases {}-{}", first.number, last.number),
        [] => String::new(),
    };
    let mut block = format!(
        "<details>\n<summary>✅ {} ({range}) - SHIPPED {date}</summary>\n\n",
        milestone.written_title()
    );
    for phase in phases {
        let (number, name, done) =
            (&phase.number, written_phase_name(&phase.entry.name), phase.done());
        block += &format!("- [x] Phase {number}: {name} ({done}/{} plans)\n", phase.plans.len());
    }
    if let Some(at) = milestone.bullet {
        if markdown::list_item(&document.line(at)).is_some_and(|item| item.checkbox.is_some()) {
            set_tick(document, at, true);
        }
        mark(document, at, "✅", &format!("shipped {date}"));
    }
    let gone = lines_of(document, milestone, phases);
    let at = gone.first().copied().unwrap_or_else(|| end_of_phases(document, roadmap));
    document.remove(|at| gone.contains(&at));
    document.insert_block(at, &format!("{block}\n</details>"));
    if milestone.bullet.is_none() {
        let bullet = format!("- ✅ **{}** - {range} (shipped {date})", milestone.written_title());
        add_bullet(document, &bullet, false);
    }
}

/// The lines about the milestone and its phases, with the gaps that they would leave doubled.
fn lines_of(document: &EditedText, milestone: &Milestone, phases: &[&Phase]) -> BTreeSet<usize> {
    let mut lines = BTreeSet::new();
    if let Some(section) = milestone.section.clone() {
        let is_intro = |at: &usize| {
            let line = document.line(*at);
            let has_box = markdown::list_item(&line).is_some_and(|item| item.checkbox.is_some());
            *at == section.start
                || !(has_box || line.starts_with(['#', '|']) || line.contains("details"))
        };
        lines.extend(section.clone().take_while(is_intro));
        if document.line(section.start).contains("<details") {
            lines.extend(
                (section.end..document.end()).find(|&at| document.line(at).contains("</details")),
            );
        }
    }
    for phase in phases {
        let plans = phase.plans.iter().flat_map(|plan| &plan.lines).filter(|line| !line.is_shipped);
        let items = phase.entry.checklist.iter().copied().chain(plans.map(|line| line.line));
        lines.extend(items.flat_map(|at| at..end_of_item(document, at)));
        lines.extend(phase.entry.section.clone().unwrap_or_default());
    }
    for at in 1..document.end() {
        if lines.contains(&(at - 1)) && matches!(document.line(at).trim(), "" | "---") {
            lines.insert(at);
        }
    }
    lines
}
