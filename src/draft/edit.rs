//! Ticks tasks in a draft's own text, and changes nothing else.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::reading::PlanBuilder;
use super::slot::offset_in;
use super::status;
use crate::error::{Error, Result};
use crate::plan::{Plan, Task};
use crate::text;

/// `saved` with the tasks at `indexes` ticked or reopened. `reading` is of its cleaned text.
pub fn apply(saved: &str, reading: &PlanBuilder, indexes: &[usize], done: bool) -> Result<String> {
    // If the draft already spells the new state somewhere, as `[X]` or `Closed`, that spelling is used.
    let plain = reading.slots.iter().flatten().filter(|slot| status::is_plain(slot.at, done));
    let models: FxHashMap<_, _> =
        plain.rev().filter_map(|slot| Some((slot.family?, slot.at))).collect();
    let mut edits: Vec<(Range<usize>, &str)> = Vec::new();
    for &index in indexes {
        let task = reading.plan.tasks.get(index);
        let task = task.ok_or_else(|| Error::new(format!("there is no task {}", index + 1)))?;
        if task.is_open() != done {
            continue;
        }
        if reading.slots[index].is_empty() {
            return Err(refusal(task, "has no place for a mark").help(reading.way_to_mark));
        }
        for slot in &reading.slots[index] {
            let start = offset_in(reading.text, slot.at);
            let own: &str = if done { &slot.done } else { &slot.open };
            let new = slot.family.and_then(|family| models.get(&family)).map_or(own, |model| model);
            edits.push((start..start + slot.at.len(), new));
        }
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    edits.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end || later == earlier);
    Ok(splice(saved, edits))
}

/// `saved` with `edits` made. They are in order, and their ranges are of the cleaned text.
fn splice(saved: &str, edits: Vec<(Range<usize>, &str)>) -> String {
    let lines = SavedLines::of(saved);
    let line_end = ["\r\n", "\r"].into_iter().find(|end| saved.contains(end)).unwrap_or("\n");
    let (mut edited, mut copied) = (String::with_capacity(saved.len()), 0);
    for (range, new) in edits {
        let start = lines.last_offset(range.start).max(copied);
        edited.extend([&saved[copied..start], &new.replace('\n', line_end)]);
        copied = if range.is_empty() { start } else { lines.after(range.end - 1) };
    }
    edited + &saved[copied..]
}

/// Refuses an edit unless it changed the state of the tasks at `indexes`, and nothing else.
pub fn verify(before: &Plan, after: Result<Plan>, indexes: &[usize], done: bool) -> Result<()> {
    let after = after.map(|plan| plan.tasks).unwrap_or_default();
    let Some(named) = indexes.first().map(|&index| &before.tasks[index]) else { return Ok(()) };
    let damage = || {
        refusal(named, "cannot be marked without changing how the plan reads")
            .help("mark it by hand, or give each task a checkbox")
    };
    if after.len() != before.tasks.len() {
        return Err(damage());
    }
    for (index, (old, new)) in before.tasks.iter().zip(&after).enumerate() {
        let is_named = indexes.contains(&index);
        if old.text != new.text || (!is_named && old.state != new.state) {
            return Err(damage());
        }
        if is_named && new.is_open() == done {
            return Err(refusal(old, "takes its state from more than its own mark")
                .help("edit the heading, parent, strike-through or resolution that closes it"));
        }
    }
    Ok(())
}

fn refusal(task: &Task, cause: &str) -> Error {
    Error::new(format!("`{}` {cause}", text::shorten(&task.text, 60))).at_line(task.line)
}

/// Finds offsets of the cleaned text in the text as saved, which may have `\r\n`, non-breaking
/// spaces and the like.
struct SavedLines<'a> {
    saved: &'a str,
    /// Each line, after the offset at which it starts once cleaned.
    lines: Vec<(usize, &'a str)>,
}

impl<'a> SavedLines<'a> {
    fn of(saved: &'a str) -> Self {
        let mut cleaned = 0;
        let with_start = |line| {
            let start = cleaned;
            cleaned += text::clean(line).len();
            (start, line)
        };
        Self { saved, lines: saved.split_inclusive('\n').map(with_start).collect() }
    }

    /// The last saved offset that has at most `cleaned` bytes of cleaned text before it.
    fn last_offset(&self, cleaned: usize) -> usize {
        let index = self.lines.partition_point(|&(start, _)| start <= cleaned);
        let Some(&(start, line)) = self.lines[..index].last() else { return 0 };
        let (mut low, mut high) = (0, line.len());
        while low < high {
            let middle = (low + high).div_ceil(2);
            if start + text::clean(&line[..line.ceil_char_boundary(middle)]).len() <= cleaned {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        offset_in(self.saved, line) + line.floor_char_boundary(low)
    }

    /// The saved offset after the character that holds the cleaned byte at `cleaned`.
    fn after(&self, cleaned: usize) -> usize {
        self.saved.ceil_char_boundary(self.last_offset(cleaned) + 1)
    }
}
