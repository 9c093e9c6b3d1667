//! One task from the row that starts it and the rows that belong to it.

use super::row::{Row, Shape};
use crate::draft::label::{self, Label, LabelKind};
use crate::draft::reading::is_done;
use crate::plan::{State, Task};
use crate::text::{self, distinct, markdown, paths};

/// Fields whose value, or the list below them, names the files that a task changes.
const FILE_FIELDS: &[&str] = &["file", "new file", "create", "modify", "delete", "test", "path"];

pub fn build(head: &Row, body: &[Row], has_bare_ids: bool) -> Task {
    let wrapped = body.iter().take_while(|row| matches!(row.shape, Shape::Wrapped)).count();
    let (wrapped, body) = body.split_at(wrapped);
    let words: Vec<&str> = [head].into_iter().chain(wrapped).map(Row::words).collect();
    let words = words.join(" ");
    // Kiro marks an optional task as `[ ]*`.
    let starred = ["* ", "\\* "].iter().find_map(|star| words.strip_prefix(star));
    let title = text::one_line(&label::undecorated(starred.unwrap_or(&words)));
    let (title, is_marked_done) =
        if head.heading().is_some() { without_done_mark(&title) } else { (title.as_str(), false) };
    let (unmarked, is_parallel) = label::without_marks(title);
    let label = head.label_in(unmarked).filter(|label| is_id(label, head, has_bare_ids));
    let (rest, is_parallel_too) = label::without_marks(label.map_or(unmarked, |label| label.rest));
    // The marks that strike a task out may open before its id.
    let is_struck = label.is_some() && unmarked.starts_with("~~") && !rest.starts_with("~~");
    let rest = if is_struck { rest.replacen("~~", "", 1) } else { rest.to_owned() };
    let text =
        [&rest, title, head.text].into_iter().find(|text| !text.is_empty()).unwrap_or_default();
    let details = body.iter().filter(|row| !matches!(row.shape, Shape::Block));
    let lower = text.to_lowercase();
    Task {
        state: State::done_if(
            head.item()
                .map_or_else(|| is_marked_done || is_finished(body), |item| item.is_ticked()),
        ),
        id: label.map(|label| label.id.to_owned()),
        detail: details.map(|row| row.text).collect::<Vec<_>>().join("\n"),
        files: files(text, body),
        parallel: is_parallel || is_parallel_too || text.contains(" [P]"),
        optional: starred.is_some()
            || lower.contains("(optional)")
            || lower.starts_with("optional:"),
        checkpoint: ["checkpoint", "final checkpoint"].iter().any(|word| lower.starts_with(word)),
        ..Task::new(text, head.line)
    }
}

/// In a plain list, "2.0 release notes" and "T5 fine-tuning" start with no id.
fn is_id(label: &Label, head: &Row, has_bare_ids: bool) -> bool {
    match label.kind {
        LabelKind::Phase => head.heading().is_some(),
        _ if head.heading().is_some() => true,
        LabelKind::Number | LabelKind::Code if has_bare_ids => true,
        // "Fix #12: …" and "PR 7: …" name other things than steps.
        LabelKind::Step => {
            label.is_set_off && head.words().trim_start_matches('*').starts_with("Step")
        }
        _ => label.is_set_off,
    }
}

/// A heading without a mark such as `[x]`, `✅` or `(done)`, and whether it had one that means done.
fn without_done_mark(title: &str) -> (&str, bool) {
    if let Some(item) =
        markdown::list_item(title).filter(|item| item.checkbox.is_some() && item.number.is_none())
    {
        return (item.text, item.is_ticked());
    }
    const TICKS: [char; 4] = ['✅', '✓', '✔', '\u{fe0f}'];
    let unticked = title.trim_matches(|c| c == ' ' || TICKS.contains(&c));
    let split = unticked.trim_end_matches([')', ']']).rsplit_once(['(', '[', '—', '–', '✅']);
    let split = split.or_else(|| unticked.rsplit_once(" - "));
    match split.filter(|(_, mark)| is_done(mark) || mark.eq_ignore_ascii_case("x")) {
        Some((rest, _)) => (rest.trim_end_matches(|c| c == ' ' || TICKS.contains(&c)), true),
        None => (unticked, title.contains(['✅', '✓', '✔'])),
    }
}

/// Whether a section's steps are all ticked, or it has none and its status says so.
fn is_finished(body: &[Row]) -> bool {
    let mut steps = body.iter().filter(|row| row.is_checkbox()).filter_map(Row::item).peekable();
    if steps.peek().is_some() {
        return steps.all(|step| step.is_ticked());
    }
    let mut fields = body.iter().filter_map(|row| label::field(row.text));
    fields.any(|(name, value)| {
        name == "status" && is_done(value.trim_matches(|c: char| !c.is_alphabetic()))
    })
}

/// The files in the title and in fields such as `Files:`; failing those, any that the detail names.
fn files(title: &str, body: &[Row]) -> Vec<String> {
    let mut found = paths::find(title);
    let mut in_file_list = false;
    for row in body {
        let field = label::field(row.text)
            .filter(|(name, _)| name.starts_with("file") || FILE_FIELDS.contains(&name.as_str()));
        let is_listed = in_file_list && row.item().is_some() && !row.is_checkbox();
        if is_listed || field.is_some() {
            found.extend(paths::find(row.text));
        }
        in_file_list = is_listed || field.is_some_and(|(_, value)| value.is_empty());
    }
    if found.is_empty() {
        let prose = body.iter().filter(|row| !matches!(row.shape, Shape::Block));
        found.extend(prose.flat_map(|row| paths::find(row.text)));
    }
    distinct(found)
}
