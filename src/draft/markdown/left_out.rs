//! Tells of what could be a task but is neither one nor part of one.

use rustc_hash::FxHashSet;

use super::outline::Outline;
use super::purpose::{self, SectionPurpose};
use super::row::OutlineRow;
use super::style::{Style, Suspects};
use super::{steps, table};
use crate::draft::label::{self, LabelKind};
use crate::draft::reading::{PlanBuilder, UNCLOSED_BLOCK};
use crate::text::{self, front_matter, markdown};

/// `unread` are the entries that belong to no task, and `is_read` tells the rows that do.
pub fn report(
    style: &Style,
    outline: &Outline,
    unread: &[usize],
    is_read: &[bool],
    reading: &mut PlanBuilder,
) {
    let ids: FxHashSet<&str> =
        reading.plan.tasks.iter().filter_map(|task| task.id.as_deref()).collect();
    let entries = unread.iter().filter(|&&at| is_suspect(style, outline, at, &ids));
    let hidden = outline.indexed().filter(|(at, row)| !is_read[*at] && is_hidden_item(row));
    let rows = entries.map(|&at| &outline.rows[at]).chain(hidden.map(|(_, row)| row));
    let mut lines: Vec<usize> = rows.map(|row| row.line).collect();
    lines.sort_unstable();
    let mut tables = table::all(outline);
    tables.retain(|table| {
        !is_read[table.header]
            && table.may_list_tasks(outline)
            && !table.first_ids(outline).all(|id| ids.contains(id))
    });

    if style.suspects == Suspects::Lines {
        let help = "write tasks as `- [ ] …`, outside sections of notes or criteria";
        reading.leave_out(&lines, "line", help);
    } else {
        let help = format!("write each task as {}, or use `--dialect list`", reading.task_form);
        reading.leave_out(&lines, "list item", &help);
    }
    let lines_of =
        |rows: Vec<usize>| -> Vec<usize> { rows.iter().map(|&at| outline.rows[at].line).collect() };
    if style.suspects_headings {
        let lines = lines_of(steps::passed_over(outline, is_read));
        reading.leave_out(&lines, "heading", "start the heading of every task with `Task N:`");
        let orders = unread.iter().copied().filter(|&at| gives_an_order(outline, at));
        let help = "make it a step, or move it into one";
        reading.leave_out(&lines_of(orders.collect()), "paragraph", help);
    }
    let lines = lines_of(tables.into_iter().flat_map(|table| table.rows).collect());
    let help = "name the column of the tasks `Task`, and read it with `--dialect table`";
    reading.leave_out(&lines, "table row", help);
    let help = "move the tasks into the body, or save them as a YAML file";
    reading.leave_out(
        listed_in_front_matter(outline.text).as_slice(),
        "list in the front matter",
        help,
    );
    if let Some(line) = outline.unclosed_fence {
        let message = "this code fence is never closed, so nothing below it is a task";
        let help = "close it with the same marks that open it";
        reading.plan.diagnostics.push(UNCLOSED_BLOCK.at(line, message).help(help));
    }
}

fn is_suspect(style: &Style, outline: &Outline, at: usize, ids: &FxHashSet<&str>) -> bool {
    let row = &outline.rows[at];
    let Some(item) = row.item() else {
        return style.suspects == Suspects::Lines && row.purpose != SectionPurpose::Background;
    };
    // "Context menu" starts like the name of a background section, and may well hold work.
    let is_surely_background = |at: usize| {
        let name = outline.rows[at].name();
        purpose::is_plainly_background(name) || purpose::lists_checks(name)
    };
    let has_id = || {
        // A checkbox with a mark that is not known, as in `[o] T003`, hides the id.
        let odd_box = item
            .text
            .split_once("] ")
            .filter(|(mark, _)| mark.starts_with('[') && mark.chars().count() <= 2);
        label::label(odd_box.map_or(item.text, |(_, rest)| rest)).is_some_and(|id| {
            let is_new = id.kind != LabelKind::Step && !id.id.contains('-') && !ids.contains(id.id);
            id.kind != LabelKind::Phase && (id.is_set_off || is_new)
        })
    };
    match style.suspects {
        Suspects::Lines => true,
        _ if row.purpose == SectionPurpose::Background => {
            item.checkbox == Some(' ') && !outline.headings_over(at).any(is_surely_background)
        }
        Suspects::Items => true,
        Suspects::Marked => row.is_checkbox() || has_id(),
        Suspects::Checkboxes => row.is_checkbox(),
    }
}

/// A paragraph such as "Update `README.md` with the new flag", in a section of its own.
fn gives_an_order(outline: &Outline, at: usize) -> bool {
    const VERBS: &str = "Add Change Create Delete Move Remove Rename Replace Update Write";
    let row = &outline.rows[at];
    row.is_text()
        && matches!(row.purpose, SectionPurpose::Work | SectionPurpose::Other)
        && row.under.is_some_and(|heading| Some(heading) != outline.title)
        && row.text.split(' ').next().is_some_and(|first| text::listed(VERBS, first))
        && !text::paths::find(row.text).is_empty()
}

/// A checkbox in a quotation, or an item in HTML.
fn is_hidden_item(row: &OutlineRow) -> bool {
    let quoted = row.text.strip_prefix('>').and_then(markdown::list_item);
    quoted.is_some_and(|item| item.checkbox.is_some())
        || (row.text.starts_with("<li") && row.text.ends_with("</li>"))
}

fn listed_in_front_matter(text: &str) -> Option<usize> {
    let block = front_matter::locate(text)?;
    let mut pairs = block.yaml.lines().zip(block.yaml.lines().skip(1));
    let at = pairs.position(|(key, item)| {
        key.trim_end() == "tasks:" && item.trim_start().starts_with("- ")
    })?;
    Some(block.fence_line + 1 + at)
}
