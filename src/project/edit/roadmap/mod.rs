//! Edits to a roadmap, each in the manner of the lines around it.
//!
//! A function that takes a [`Roadmap`] needs one that was read from the document as it is now.

mod milestone;
mod phase;
mod progress;
#[cfg(test)]
mod tests;

pub use milestone::{add_milestone, ship_milestone, start_milestone};
pub use phase::{PhaseLines, add_phase, add_plan};
pub use progress::{refresh_counts, set_tick, tick_phase};

use crate::project::document::EditedText;
use crate::project::roadmap::Roadmap;
use crate::project::sections;

/// The index of the line after the last phase and milestone, outside every shipped block.
fn end_of_phases(document: &EditedText, roadmap: &Roadmap) -> usize {
    let text = document.text();
    let named = ["Phases", "Phase Details"].map(|title| sections::find(&text, title));
    let named = named.into_iter().flatten().map(|section| document.end_of_text(section));
    let phases = roadmap.phases.iter().filter(|(number, _)| !number.is_backlog());
    let phases = phases.flat_map(|(_, entry)| {
        let listed = entry.checklist.last().map(|&line| end_of_item(document, line));
        listed.into_iter().chain(entry.section.as_ref().map(|section| section.end))
    });
    let milestones = roadmap.milestones.iter().filter_map(|m| Some(m.section.as_ref()?.end));
    let last = named.chain(phases).chain(milestones).chain(roadmap.end_of_blocks).max();
    let before_progress = || sections::find(&text, "Progress").map(|section| section.start - 1);
    last.or_else(before_progress).unwrap_or(document.end())
}

/// The index of the line after the list item at `line` and what is indented below it.
fn end_of_item(document: &EditedText, line: usize) -> usize {
    let indent = |at| crate::text::markdown::indent(&document.line(at));
    let is_below = |at: &usize| !document.is_blank(*at) && indent(*at) > indent(line);
    line + 1 + (line + 1..document.end()).take_while(is_below).count()
}
