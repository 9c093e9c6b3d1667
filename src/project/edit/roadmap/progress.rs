//! Ticks and counts. None of these edits adds or removes a line.

use regex::regex;

use crate::project::document::Document;
use crate::project::roadmap::Roadmap;
use crate::project::sections;
use crate::project::tree::Phase;
use crate::text::markdown;

/// Ticks or clears the box of the list item at `at`, or its emoji if it has no box.
pub fn set_tick(document: &mut Document, at: usize, is_ticked: bool) {
    let line = document.line(at);
    let Some(item) = markdown::list_item(&line) else { return };
    let (old, [open, done]) = match item.checkbox {
        Some(_) if item.is_ticked() == is_ticked => return,
        Some(_) => match regex!(r"\[.?\]|[☐☑☒]").find(&line).map_or("", |old| old.as_str()) {
            old if old.starts_with('[') => (old, ["[ ]", "[x]"]),
            old => (old, ["☐", "☑"]),
        },
        None => (&item.text[..item.text.ceil_char_boundary(1)], ["🚧", "✅"]),
    };
    document.set(at, &line.replacen(old, if is_ticked { done } else { open }, 1));
}

/// Ticks a phase as completed on `date`, or without one opens it again.
pub fn tick_phase(document: &mut Document, phase: &Phase, date: Option<&str>) {
    const NOTE: &str = " (completed ";
    for &at in &phase.entry.checklist {
        set_tick(document, at, date.is_some());
        let line = document.line(at);
        let line = line.trim_end();
        match (date, line.rsplit_once(NOTE).filter(|_| line.ends_with(')'))) {
            (Some(date), None) => document.set(at, &format!("{line}{NOTE}{date})")),
            (None, Some((before, _))) => document.set(at, before),
            _ => {}
        }
    }
}

/// Brings a phase's `**Plans**` field and its row in the progress table up to date.
pub fn refresh_counts(document: &mut Document, roadmap: &Roadmap, phase: &Phase, date: &str) {
    for at in phase.entry.section.clone().unwrap_or_default() {
        let line = document.line(at);
        if let Some(start) = sections::value_start(&line, "Plans")
            && let Some(value) = plans_field(line[start..].trim_end(), phase)
        {
            document.set(at, &format!("{}{value}", &line[..start]));
            break;
        }
    }
    let Some(table) = &roadmap.table else { return };
    if let Some(&(_, at)) = table.rows.iter().rfind(|(number, _)| *number == phase.number) {
        let line = document.line(at);
        let mut cells: Vec<String> =
            sections::cells(&line).into_iter().flatten().map(str::to_owned).collect();
        // GSD writes some rows as if there were no Milestone column, which shifts their cells.
        let is_shifted = |at: usize| cells.get(at).and_then(|c| after_count(c.trim())).is_some();
        let columns = table.columns.iter().enumerate();
        let columns = columns.filter(|(at, column)| *column != "milestone" || !is_shifted(*at));
        let columns: Vec<&String> = columns.map(|(_, column)| column).collect();
        cells.resize(cells.len().max(columns.len()), " ".to_owned());
        for (cell, column) in cells.iter_mut().zip(columns) {
            let value = progress_cell(column, cell.trim(), phase, date);
            if let Some(value) = value.filter(|value| value != cell.trim()) {
                *cell = format!(" {value} ");
            }
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        document.set(at, &format!("{indent}|{}|", cells.join("|")));
    }
}

/// What follows a count such as `1/2`, `0/TBD` or `0/?`.
fn after_count(text: &str) -> Option<&str> {
    regex!("^[0-9]+/[0-9A-Za-z?]*").find(text).map(|count| &text[count.end()..])
}

/// The new value of `TBD`, `3 plans` or `1/2 plans executed`. Free text is left alone.
fn plans_field(value: &str, phase: &Phase) -> Option<String> {
    let (done, total) = (phase.done(), phase.plans.len());
    let old = regex!("^(?:TBD|[0-9]+/[0-9]+|[0-9]+ plans?)").find(value).filter(|_| total > 0)?;
    let new = match old.as_str() {
        old if old.contains('/') => format!("{done}/{total}"),
        old if old.starts_with(&format!("{total} ")) => old.to_owned(),
        _ => crate::text::counted(total, "plan"),
    };
    Some(new + &value[old.end()..])
}

/// The new value of a cell that holds `old`, or `None` to keep it.
fn progress_cell(column: &str, old: &str, phase: &Phase, date: &str) -> Option<String> {
    let is_complete = !phase.has_work();
    if column.starts_with("plans") {
        let note = after_count(old).unwrap_or_default();
        (!phase.plans.is_empty()).then(|| format!("{}/{}{note}", phase.done(), phase.plans.len()))
    } else if column.starts_with("status") {
        let status = match phase.done() {
            _ if is_complete => "Complete",
            0 if sections::letters(old) == "planned" => return None,
            0 => "Not started",
            _ => "In progress",
        };
        // `Complete (gaps deferred)` says the same and more.
        let before_note = old.split(['(', ',', ';', '–', '—']).next().unwrap_or(old);
        (sections::letters(before_note) != sections::letters(status)).then(|| status.to_owned())
    } else if column.starts_with("completed") {
        let has_date = old.starts_with(char::is_numeric);
        (has_date != is_complete).then(|| if is_complete { date } else { "-" }.to_owned())
    } else {
        None
    }
}
