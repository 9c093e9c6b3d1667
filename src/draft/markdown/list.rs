//! Which rows of a plain list are tasks: its items, and its bare lines where they are no prose.

use rustc_hash::{FxHashMap, FxHashSet};

use super::options;
use super::outline::Outline;
use super::purpose::{self, SectionPurpose};
use super::row::{OutlineRow, RowShape};
use crate::draft::label;

pub fn pick(outline: &Outline) -> Vec<usize> {
    let headings = |test: fn(&OutlineRow) -> bool| -> FxHashSet<usize> {
        outline.indexes(|row| row.heading().is_some() && test(row)).into_iter().collect()
    };
    let background = headings(|row| {
        purpose::is_plainly_background(row.name())
            || purpose::is_aside(row.name())
            || options::is_option(row)
    });
    let no_work =
        headings(|row| purpose::lists_criteria(row.words()) || purpose::rules_out(row.name()));
    let is_under = |at: usize, headings: &FxHashSet<usize>| {
        outline.headings_over(at).any(|over| headings.contains(&over))
    };
    // A test plan's checkboxes do not make a checklist of the bullets above it.
    let (all, checks) = (entries(outline), headings(|row| purpose::lists_checks(row.words())));
    let own: Vec<usize> = all.iter().copied().filter(|&at| !is_under(at, &checks)).collect();
    let rows = || own.iter().map(|&at| &outline.rows[at]);
    let has_bullets =
        rows().any(|row| row.purpose != SectionPurpose::Background && row.item().is_some());
    let is_plain = has_bullets && !rows().any(OutlineRow::is_checkbox);
    let tasks = listed(outline, if is_plain { &own } else { &all });
    let is_work = |&at: &usize| {
        let row = &outline.rows[at];
        row.purpose != SectionPurpose::Background
            || !(is_under(at, &no_work) || (is_under(at, &background) && !row.is_checkbox()))
    };
    if tasks.iter().any(is_work) {
        return tasks.into_iter().filter(is_work).collect();
    }
    let wishes = headings(|row| purpose::lists_wishes(row.name()));
    if tasks.iter().any(|&at| is_under(at, &wishes)) {
        return tasks;
    }
    let told = paragraphs_of_work(outline, &all, tasks.iter().any(|&at| is_under(at, &checks)));
    if told.is_empty() { tasks } else { listed(outline, &told) }
}

/// Where only the background has lists, the `entries` that tell the work: those of a work section,
/// else those that start with "Fix:". Beside a list of checks, any prose is the better guess.
fn paragraphs_of_work(outline: &Outline, entries: &[usize], has_checks: bool) -> Vec<usize> {
    let such_that = |test: fn(&OutlineRow) -> bool| -> Vec<usize> {
        let is_it = |row: &OutlineRow| row.purpose != SectionPurpose::Background && test(row);
        entries.iter().copied().filter(|&at| is_it(&outline.rows[at])).collect()
    };
    let mut told = such_that(|row| row.purpose == SectionPurpose::Work);
    if told.is_empty() {
        told = such_that(|row| label::field(row.text).is_some_and(|(name, _)| name == "fix"));
    }
    if told.is_empty() && has_checks { such_that(|_| true) } else { told }
}

/// The entries with the draft's usual marker. Another counts where it runs on with such entries,
/// or stands in a list of bare lines.
fn listed(outline: &Outline, entries: &[usize]) -> Vec<usize> {
    let rows = || entries.iter().map(|&at| (at, &outline.rows[at]));
    let items = rows().filter(|(_, row)| row.item().is_some()).count();
    let checkboxes = rows().filter(|(_, row)| row.is_checkbox()).count();
    let is_checklist = checkboxes > 0 && 2 * checkboxes >= items;
    let has_bare_lists = !is_checklist && entries.len() >= 2 * items;
    let is_marked =
        |row: &OutlineRow| if is_checklist { row.is_checkbox() } else { row.item().is_some() };

    let blocks = block_starts(outline);
    let marked = || rows().filter(|(_, row)| is_marked(row));
    let first_marked: FxHashMap<usize, usize> =
        marked().rev().map(|(at, _)| (blocks[at], at)).collect();
    let marked_sections: FxHashSet<Option<usize>> = marked().map(|(_, row)| row.under).collect();
    let is_task = |&(at, row): &(usize, &OutlineRow)| {
        let is_remark = row.is_text() && items > 0 && row.text.starts_with(['*', '_']);
        let leads = first_marked.get(&blocks[at]).is_some_and(|&first| at < first);
        let is_intro = row.is_text() && leads && (is_checklist || row.text.ends_with('.'));
        let runs_on = first_marked.contains_key(&blocks[at]) && !is_intro;
        let is_in_bare_list = has_bare_lists && !marked_sections.contains(&row.under);
        is_marked(row) || (!is_remark && (runs_on || is_in_bare_list))
    };
    rows().filter(is_task).map(|(at, _)| at).collect()
}

/// The checkboxes, and the items and lines that are not the detail of another.
pub fn entries(outline: &Outline) -> Vec<usize> {
    let mut entries = Vec::new();
    let mut detail_end = 0;
    for (at, row) in outline.indexed() {
        let is_entry =
            matches!(row.shape, RowShape::Item(_) | RowShape::Text) && !row.words().is_empty();
        if !is_entry || (at < detail_end && !row.is_checkbox()) || is_group_name(outline, at) {
            continue;
        }
        entries.push(at);
        if at >= detail_end {
            detail_end = at + 1 + outline.body(at).count();
        }
    }
    entries
}

/// Whether an item such as `- Backend:` only names the items below it.
fn is_group_name(outline: &Outline, at: usize) -> bool {
    let row = &outline.rows[at];
    let name = row.words().trim_matches('*');
    !row.is_checkbox()
        && name.ends_with(':')
        && !name.contains(' ')
        && outline.body(at).next().is_some_and(|below| below.item().is_some())
}

/// For each row, where its run of rows began. A blank line between two items ends no run.
fn block_starts(outline: &Outline) -> Vec<usize> {
    let mut start = 0;
    let mut after_item = false;
    let start_of = |(at, row): (usize, &OutlineRow)| {
        let is_item = row.item().is_some();
        if row.heading().is_some()
            || (row.follows_blank && row.indent == 0 && !(is_item && after_item))
        {
            start = at;
        }
        after_item = is_item || (after_item && start != at);
        start
    };
    outline.indexed().map(start_of).collect()
}
