//! Which rows of a plan document are its steps: numbered headings, or what its work section lists.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::list;
use super::outline::Outline;
use super::purpose::{self, SectionPurpose};
use super::row::{CAPTION_LEVEL, OutlineRow};
use crate::draft::label::LabelKind;

pub fn pick(outline: &Outline) -> Vec<usize> {
    let ways = [task_headings, numbered_headings, work_headings, work_items];
    ways.iter().map(|way| way(outline)).find(|picks| !picks.is_empty()).unwrap_or_default()
}

/// Whether the outline is that of a plan document, and not of a list with headings.
pub fn is_document(outline: &Outline) -> bool {
    let rows = &outline.rows;
    let explains = rows.iter().any(|row| row.purpose == SectionPurpose::Background);
    let numbered = numbered_headings(outline);
    if !numbered.is_empty() {
        let are_steps = numbered.iter().any(|&at| kind(&rows[at]) == Some(LabelKind::Step));
        return are_steps || !only_group_items(outline, &numbered, explains);
    }
    // In a to-do list, "Fixes" is one group of several.
    let is_bare = rows.iter().all(|row| !row.is_text() && row.number().is_none());
    if is_bare
        && rows.iter().any(|row| row.purpose == SectionPurpose::Other && row.item().is_some())
    {
        return false;
    }
    // A checklist keeps all its checkboxes, whichever section they are in.
    let has_steps = || {
        !work_headings(outline).is_empty()
            || work_items(outline).iter().any(|&at| !rows[at].is_checkbox())
    };
    explains && has_steps()
}

/// Headings such as `Task 3: …` and `T003 …`.
pub fn task_headings(outline: &Outline) -> Vec<usize> {
    let is_task = |row: &OutlineRow| matches!(kind(row), Some(LabelKind::Task | LabelKind::Code));
    let all = outline.indexes(is_task);
    let real: Vec<usize> =
        all.iter().copied().filter(|&at| !is_caption(&outline.rows[at])).collect();
    let picks = if real.is_empty() { all } else { real };
    // A lone `# Task 7: …` is the title of a document about that task.
    let is_title = picks == outline.title.as_slice() && !numbered_headings(outline).is_empty();
    if is_title { Vec::new() } else { picks }
}

fn numbered_headings(outline: &Outline) -> Vec<usize> {
    let rows = &outline.rows;
    let is_numbered = |row: &OutlineRow| {
        matches!(kind(row), Some(LabelKind::Step | LabelKind::Phase | LabelKind::Number))
            && row.purpose != SectionPurpose::Background
    };
    let mut picks = outline.indexes(is_numbered);
    picks.retain(|&at| Some(at) != outline.title);
    // Where the first number is "1. Overview", its peers are chapters too.
    if let Some(first) = picks.first().map(|&at| &rows[at])
        && kind(first) == Some(LabelKind::Number)
        && purpose::is_plainly_background(first.name())
    {
        picks.retain(|&at| rows[at].under != first.under);
    }
    let is_named = |at: usize| kind(&rows[at]) != Some(LabelKind::Number);
    let is_in_phase = |at| {
        outline
            .headings_over(at)
            .any(|over| kind(&rows[over]) == Some(LabelKind::Phase) && Some(over) != outline.title)
    };
    // The stages of a rollout, or the phases of future work.
    let is_aside = |at: usize| {
        let is_section = |over: usize| Some(over) != outline.title && kind(&rows[over]).is_none();
        kind(&rows[at]) == Some(LabelKind::Phase)
            && rows[at].purpose != SectionPurpose::Work
            && rows[at].under.is_some_and(is_section)
    };
    let is_design = |at: usize| rows[at].purpose == SectionPurpose::Design && !is_named(at);
    let numbered = picks.clone();
    prefer(&mut picks, |at| {
        rows[at].purpose == SectionPurpose::Work || is_named(at) || is_in_phase(at)
    });
    let phases: FxHashSet<usize> = picks.iter().copied().filter(|&at| is_aside(at)).collect();
    prefer(&mut picks, |at| !outline.headings_over(at).chain([at]).any(|at| phases.contains(&at)));
    prefer(&mut picks, |at| !is_caption(&rows[at]));
    prefer(&mut picks, |at| !is_design(at));
    let has_other_steps = || !work_items(outline).is_empty() || !work_headings(outline).is_empty();
    if picks.first().is_some_and(|&at| is_design(at)) && has_other_steps() {
        return Vec::new();
    }
    without_groups_and_parts(outline, with_sequels(outline, &picks, numbered))
}

/// The `picks`, and those of the `numbered` headings that go on counting from one of them.
fn with_sequels(outline: &Outline, picks: &[usize], mut numbered: Vec<usize>) -> Vec<usize> {
    let count = |at: usize| {
        let (row, label) = (&outline.rows[at], outline.rows[at].heading_label()?);
        Some((row.heading()?.0, label.kind, label.id.parse::<u16>().ok().map(u32::from)?))
    };
    let mut next = None;
    numbered.retain(|&at| {
        let is_kept = picks.binary_search(&at).is_ok() || (next.is_some() && count(at) == next);
        if is_kept {
            next = count(at).map(|(level, kind, number)| (level, kind, number + 1));
        }
        is_kept
    });
    numbered
}

/// Of numbered headings inside each other, those at the level of steps. A phase groups steps, and
/// so do `2.` around `2.1` and `B.` around `B1`; anything else is a step, and holds its parts.
fn without_groups_and_parts(outline: &Outline, mut picks: Vec<usize>) -> Vec<usize> {
    let numbered: FxHashSet<usize> = picks.iter().copied().collect();
    let is_part_of = |at: usize, over: usize| {
        let (Some(inner), Some(outer)) =
            (outline.rows[at].heading_label(), outline.rows[over].heading_label())
        else {
            return false;
        };
        outer.kind == LabelKind::Step
            || (outer.kind == LabelKind::Number
                && inner.kind == LabelKind::Number
                && !inner.id.contains('.')
                && !(outline.rows[over].is_lettered && inner.id.starts_with(outer.id)))
    };
    picks.retain(|&at| {
        !outline.headings_over(at).any(|over| numbered.contains(&over) && is_part_of(at, over))
    });
    let groups: FxHashSet<usize> = picks.iter().flat_map(|&at| outline.headings_over(at)).collect();
    picks.retain(|at| !groups.contains(at));
    picks
}

/// The headings that are not read and hold nothing that is, though they have a step's label or
/// stand between two steps.
pub fn passed_over(outline: &Outline, is_read: &[bool]) -> Vec<usize> {
    let rows = &outline.rows;
    let mut spans = FxHashMap::<_, Range<usize>>::default();
    for (at, row) in outline.indexed().filter(|(at, row)| is_read[*at] && row.heading().is_some()) {
        spans.entry(row.under).or_insert(at..at).end = at;
    }
    let is_like_step = |&at: &usize| match kind(&rows[at]) {
        Some(kind) => kind != LabelKind::Phase,
        None => {
            spans.get(&rows[at].under).is_some_and(|span| span.contains(&at))
                && may_be_step(&rows[at])
        }
    };
    let mut headings =
        outline.indexes(|row| matches!(row.purpose, SectionPurpose::Work | SectionPurpose::Other));
    headings.retain(is_like_step);
    headings.retain(|&at| !is_read[at..=at + outline.body(at).count()].contains(&true));
    headings
}

/// Whether `row` is a real heading that does not name a section of background.
fn may_be_step(row: &OutlineRow) -> bool {
    let own_purpose =
        |title| purpose::of_section(title, row.label_in(title), SectionPurpose::Other);
    row.heading().is_some_and(|(_, title)| own_purpose(title) != SectionPurpose::Background)
        && !is_caption(row)
}

/// The subheadings of the one at `at`, if some of them are changes such as `[MODIFY] src/a.ts`.
fn file_changes(outline: &Outline, at: usize) -> Option<Vec<usize>> {
    const MARKS: [&str; 3] = ["[NEW] ", "[MODIFY] ", "[DELETE] "];
    let below = (at + 1..).zip(outline.body(at));
    let inside = below.filter(|(_, row)| row.under == Some(at) && may_be_step(row));
    let is_marked = |row: &OutlineRow| MARKS.iter().any(|mark| row.words().contains(mark));
    inside.clone().any(|(_, row)| is_marked(row)).then(|| inside.map(|(at, _)| at).collect())
}

/// The unnumbered headings directly inside a work section.
fn work_headings(outline: &Outline) -> Vec<usize> {
    let rows = &outline.rows;
    let is_step = |row: &OutlineRow| {
        may_be_step(row)
            && row.purpose == SectionPurpose::Work
            && row.under.is_some_and(|section| rows[section].purpose != SectionPurpose::Work)
    };
    let picks = outline.indexes(is_step);
    let changes = Vec::from_iter(picks.iter().map(|&at| file_changes(outline, at)));
    if changes.iter().any(Option::is_some) {
        return picks
            .into_iter()
            .zip(changes)
            .flat_map(|(at, own)| own.unwrap_or(vec![at]))
            .collect();
    }
    let lists_steps = |row: &OutlineRow| {
        row.purpose == SectionPurpose::Work
            && row.indent == 0
            && (row.is_checkbox() || row.number().is_some())
    };
    let has_list = rows.iter().any(lists_steps);
    if picks.len() < 2 || has_list || only_group_items(outline, &picks, false) {
        Vec::new()
    } else {
        picks
    }
}

/// The items of the work sections, and checkboxes anywhere but in the background.
fn work_items(outline: &Outline) -> Vec<usize> {
    let rows = &outline.rows;
    let mut picks = list::entries(outline);
    if !picks
        .iter()
        .any(|&at| rows[at].purpose == SectionPurpose::Work && rows[at].item().is_some())
    {
        return Vec::new();
    }
    picks.retain(|&at| match rows[at].purpose {
        SectionPurpose::Work => rows[at].item().is_some(),
        SectionPurpose::Design | SectionPurpose::Other => rows[at].is_checkbox(),
        SectionPurpose::Background => false,
    });
    let is_marked = |at: usize| rows[at].is_checkbox() || rows[at].number().is_some();
    if picks.iter().any(|&at| rows[at].purpose == SectionPurpose::Work && is_marked(at)) {
        picks.retain(|&at| is_marked(at));
    }
    picks
}

/// Whether `headings` hold little but lists, whose items are then the tasks. In a document that
/// `explains` itself, plain bullets describe a step, and only checkboxes count.
fn only_group_items(outline: &Outline, headings: &[usize], explains: bool) -> bool {
    let is_group = |at: &&usize| {
        let mut body = outline.body(**at).filter(|row| row.indent == 0).peekable();
        let has_checkbox = outline.body(**at).any(OutlineRow::is_checkbox);
        has_checkbox || (!explains && body.peek().is_some() && body.all(|row| row.item().is_some()))
    };
    2 * headings.iter().filter(is_group).count() > headings.len()
}

/// Keeps the picks that pass `test`, if any do.
fn prefer(picks: &mut Vec<usize>, test: impl Fn(usize) -> bool) {
    if picks.iter().any(|&at| test(at)) {
        picks.retain(|&at| test(at));
    }
}

fn kind(row: &OutlineRow) -> Option<LabelKind> {
    row.heading_label().map(|label| label.kind)
}

fn is_caption(row: &OutlineRow) -> bool {
    row.heading().is_some_and(|(level, _)| level == CAPTION_LEVEL)
}
