//! One task from the row that starts it and the rows that belong to it.

use super::row::{OutlineRow, RowShape};
use super::state;
use super::style::{IdStyle, Style};
use crate::draft::label::{self, Label, LabelKind};
use crate::draft::slot::Slot;
use crate::draft::status::{self, Signed};
use crate::plan::{State, Task};
use crate::text::{self, distinct, paths};

/// Fields whose value, or the list below them, names the files that a task changes.
const FILE_FIELDS: &[&str] = &["file", "new file", "create", "modify", "delete", "test", "path"];

pub fn build<'a>(
    head: &OutlineRow<'a>,
    body: &[OutlineRow<'a>],
    style: &Style,
) -> (Task, Vec<Slot<'a>>) {
    let (wrapped, body) = body.split_at(wrapped(body));
    let mut words =
        head.heading_checkbox().map_or(head.words(), |item| item.text).to_owned() + head.tick();
    words.extend(wrapped.iter().flat_map(|row| [" ", row.written]));
    // Kiro marks an optional task as `[ ]*`.
    let starred = ["* ", "\\* "].iter().find_map(|star| words.strip_prefix(star));
    let whole = text::one_line(&label::undecorated(starred.unwrap_or(&words)));
    // Beside a checkbox, a sign stays a part of the task's words.
    let has_box = head.is_checkbox() || head.heading_checkbox().is_some();
    let outer = status::signs(&whole);
    let title = if has_box { &whole } else { outer.words };
    let (unmarked, is_parallel) = label::without_marks(title);
    let label = head.label_in(unmarked).filter(|label| is_id(label, head, style.ids));
    let (rest, is_parallel_too) = label::without_marks(label.map_or(unmarked, |label| label.rest));
    let marks = &title[..title.len() - rest.len()];
    let inner = status::signs(rest);
    let rest = if has_box { rest } else { inner.words };
    // The marks that strike a task out may open before its id.
    let is_struck = label.is_some() && unmarked.starts_with("~~") && !rest.starts_with("~~");
    let rest = if is_struck { rest.replacen("~~", "", 1) } else { rest.to_owned() };
    let text =
        [&rest, title, head.text].into_iter().find(|text| !text.is_empty()).unwrap_or_default();
    let has_tick = head.heading().is_some() && status::holds_tick(text);
    let signed = Signed {
        before: if outer.before.is_empty() { inner.before } else { outer.before },
        state: outer.state.or(inner.state).or(has_tick.then_some(State::Done)),
        ..outer
    };
    let (state, slots) =
        state::of_task([head, wrapped.last().unwrap_or(head)], body, signed, style.dash);
    let details = body.iter().filter(|row| !matches!(row.shape, RowShape::Block));
    let lower = text.to_lowercase();
    let task = Task {
        state,
        id: label.map(|label| label.id.to_owned()),
        detail: details.map(|row| row.written).collect::<Vec<_>>().join("\n"),
        files: files(text, body),
        requirements: distinct(marks.split(['[', ']']).filter(|mark| label::is_story(mark))),
        parallel: is_parallel || is_parallel_too || text.contains(" [P]"),
        optional: starred.is_some()
            || lower.contains("(optional)")
            || lower.starts_with("optional:"),
        checkpoint: ["checkpoint", "final checkpoint"].iter().any(|word| lower.starts_with(word)),
        ..Task::new(text, head.line)
    };
    (task, slots)
}

/// How many of the rows below a task go on with its title.
pub fn wrapped(body: &[OutlineRow]) -> usize {
    body.iter().take_while(|row| matches!(row.shape, RowShape::Wrapped)).count()
}

fn is_id(label: &Label, head: &OutlineRow, ids: IdStyle) -> bool {
    match label.kind {
        LabelKind::Phase => head.heading().is_some(),
        _ if head.heading().is_some() || ids == IdStyle::Lettered => true,
        LabelKind::Number | LabelKind::Code if ids == IdStyle::Bare => true,
        // "Fix #12: …" and "PR 7: …" name other things than steps.
        LabelKind::Step => {
            label.is_set_off && head.words().trim_start_matches('*').starts_with("Step")
        }
        _ => label.is_set_off,
    }
}

/// The files in the title and in fields such as `Files:`; failing those, any that the detail names.
fn files(title: &str, body: &[OutlineRow]) -> Vec<String> {
    let mut found = paths::find(title);
    let (mut in_file_list, mut names_files) = (false, false);
    for row in body {
        let field = label::field(row.text)
            .filter(|(name, _)| name.starts_with("file") || FILE_FIELDS.contains(&name.as_str()));
        if !matches!(row.shape, RowShape::Wrapped) || !names_files {
            let is_listed = in_file_list && row.item().is_some() && !row.is_checkbox();
            names_files = is_listed || field.is_some();
            in_file_list = is_listed || field.is_some_and(|(_, value)| value.is_empty());
        }
        if names_files {
            found.extend(paths::find(row.text));
        }
    }
    if found.is_empty() {
        let prose = body.iter().filter(|row| !matches!(row.shape, RowShape::Block));
        found.extend(prose.flat_map(|row| paths::find(row.text)));
    }
    distinct(found)
}
