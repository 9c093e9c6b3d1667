//! Ticks and counts. None of these edits adds or removes a line.

use regex::regex;

use crate::project::document::EditedText;
use crate::project::roadmap::{Column, Roadmap};
use crate::project::sections;
use crate::project::tree::Phase;
use crate::text::markdown;

/// Ticks or clears the box of the list item at `at`, or its emoji if it has no box.
pub fn set_tick(document: &mut EditedText, at: usize, is_ticked: bool) {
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
pub fn tick_phase(document: &mut EditedText, phase: &Phase, date: Option<&str>) {
    const NOTE: &str = " (completed ";
    let text = document.text();
    let lines: Vec<_> = markdown::lines(&text).collect();
    for &first in &phase.entry.checklist {
        set_tick(document, first, date.is_some());
        let at = first + sections::continuation(lines.get(first..).unwrap_or_default()).len();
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
pub fn refresh_counts(document: &mut EditedText, roadmap: &Roadmap, phase: &Phase, date: &str) {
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
        let columns =
            columns.filter(|(at, column)| **column != Column::Milestone || !is_shifted(*at));
        let columns: Vec<Column> = columns.map(|(_, column)| *column).collect();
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
fn progress_cell(column: Column, old: &str, phase: &Phase, date: &str) -> Option<String> {
    let is_complete = !phase.has_work();
    let is_blank = ["", "tbd", "na"].contains(&&*sections::letters(old));
    let has_date = || regex!("[0-9]{4}-[0-9]{2}").is_match(old);
    match column {
        // Anything else, such as a percentage, is the user's own.
        Column::Plans if is_blank || after_count(old).is_some() || old.parse::<u32>().is_ok() => {
            let (done, total) = (phase.done(), phase.plans.len());
            (total > 0).then(|| format!("{done}/{total}{}", after_count(old).unwrap_or_default()))
        }
        Column::Status => {
            // The first word is written, and the others say the same.
            let words: &[&str] = match phase.done() {
                _ if is_complete => &["Complete", "completed", "done"],
                0 => &["Not started", "planned", "pending", "todo"],
                _ => &["In progress", "active"],
            };
            // `Complete (gaps deferred)` says the same and more.
            let said = sections::letters(old.split(['(', ',', ';', '–', '—']).next()?);
            words.iter().all(|word| sections::letters(word) != said).then(|| words[0].to_owned())
        }
        Column::Completed | Column::Date if is_complete && is_blank => Some(date.to_owned()),
        Column::Completed if !is_complete && has_date() => Some("-".to_owned()),
        _ => None,
    }
}
