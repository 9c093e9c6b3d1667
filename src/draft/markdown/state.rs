//! A Markdown task's state: from its checkbox, a sign, its steps, a status line or the heading above.

use super::outline::Outline;
use super::row::OutlineRow;
use crate::draft::label;
use crate::draft::slot::{Slot, end_of, offset_in};
use crate::draft::status::{self, Signed};
use crate::plan::State;
use crate::text::markdown;

/// The state that a task gives itself, and what changes when it is ticked. `last` is the row on
/// which its title ends, and `dash` is what `[-]` means.
pub fn of_task<'a>(
    [head, last]: [&OutlineRow<'a>; 2],
    body: &[OutlineRow<'a>],
    signed: Signed,
    dash: State,
) -> (State, Vec<Slot<'a>>) {
    let field = body.iter().find_map(|row| status_field(row, head.heading().is_some()));
    let of_field = field.as_ref().map(|(state, _)| *state);
    let is_cancelled = signed.state != Some(State::Done)
        && [signed.state, of_field].contains(&Some(State::Cancelled));
    if let Some((state, slot)) = checkbox(head, dash) {
        let state = if is_cancelled && state != State::Done { State::Cancelled } else { state };
        return (state, vec![slot]);
    }
    let steps = body.iter().filter(|row| row.is_checkbox()).filter_map(|row| checkbox(row, dash));
    let (steps, mut slots): (Vec<State>, Vec<Slot>) =
        steps.filter(|(state, _)| *state != State::Cancelled).unzip();
    let of_steps = steps.iter().copied().reduce(|a, b| if a == b { a } else { State::InProgress });
    let state = match (signed.state, of_steps, of_field) {
        _ if is_cancelled => State::Cancelled,
        (Some(State::Done), ..) | (_, Some(State::Done), _) => State::Done,
        (None, Some(State::Open), Some(State::InProgress)) => State::InProgress,
        (sign, steps, field) => sign.or(steps).or(field).unwrap_or_default(),
    };
    slots.extend(field.map(|(_, slot)| slot));
    slots.extend(sign_slots(head, last, signed));
    if slots.is_empty() {
        slots.push(Slot::mark(end_of(last.written), OutlineRow::TICK));
    }
    (state, slots)
}

/// The checkbox of an item, or of a heading such as `## [x] Dig`.
fn checkbox<'a>(row: &OutlineRow<'a>, dash: State) -> Option<(State, Slot<'a>)> {
    let item = row.item().or_else(|| row.heading_checkbox())?;
    let state = match item.checkbox? {
        'x' | 'X' => State::Done,
        '-' => dash,
        '~' | '/' => State::InProgress,
        _ => State::Open,
    };
    let lead =
        if item.text.is_empty() { row.text } else { &row.text[..offset_in(row.text, item.text)] };
    let slot = match lead.split_once('[') {
        Some((_, inside)) => Slot::value(inside.split(']').next()?, [" ", "x"]),
        None => Slot::value(lead.matches(['☐', '☑', '☒']).next()?, ["☐", "☑"]),
    };
    Some((state, slot))
}

/// Below an item, a lower-case `status:` more often describes the thing to be built.
fn status_field<'a>(row: &OutlineRow<'a>, is_under_heading: bool) -> Option<(State, Slot<'a>)> {
    let is_candidate =
        row.text.contains("Status") || (is_under_heading && row.text.contains("status"));
    let (name, value) = is_candidate.then(|| label::field(row.text))??;
    let value = value.trim_matches(['*', '`']);
    let state = status::of_value(value).filter(|_| name == "status")?;
    Some((state, Slot::value(value, ["todo", "done"])))
}

fn sign_slots<'a>(
    head: &OutlineRow<'a>,
    last: &OutlineRow<'a>,
    signed: Signed,
) -> impl Iterator<Item = Slot<'a>> {
    let tick = if signed.before.is_ascii() { "DONE: " } else { "✅ " };
    let before = head.words().matches(signed.before).next().map(|at| Slot::mark(at, tick));
    let after =
        last.written.rmatches(signed.after).next().map(|at| Slot::mark(at, OutlineRow::TICK));
    before.into_iter().chain(after).filter(|slot| !slot.at.is_empty())
}

/// What the heading at `at` says of the tasks below it, and whether it overrules an empty checkbox.
/// "Done" and "Phase 2 (cancelled)" do. "Phase 1 ✅" may be hopeful, so it does not.
pub fn of_section(outline: &Outline, at: usize) -> Option<(State, bool)> {
    let row = &outline.rows[at];
    let title = [row.heading()?.1, row.tick()].concat();
    let title = label::undecorated(&title);
    let title = markdown::list_item(&title).map_or(&*title, |item| item.text);
    if let Some(state) = status::of_heading(title) {
        // Where some boxes are ticked, an empty one means what it says.
        let has_ticks = outline.body(at).filter_map(OutlineRow::item).any(|item| item.is_ticked());
        return Some((state, state != State::Done || !has_ticks));
    }
    let remark = title.split_once('(').map_or("", |(_, remark)| remark).to_lowercase();
    let rules_out = |clause: &str| {
        clause == "out of scope"
            || clause.strip_prefix("not in this ").is_some_and(|it| !it.contains(' '))
    };
    if remark.split([',', ')']).map(str::trim).any(rules_out) {
        return Some((State::Cancelled, false)).filter(|_| outline.title != Some(at));
    }
    let state = status::signs(title).state.filter(|_| outline.title != Some(at))?;
    Some((state, state == State::Cancelled)).filter(|_| state != State::InProgress)
}
