//! Reads the tasks that a dialect picks from an outline.

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::Outline;
use super::row::{CAPTION_LEVEL, OutlineRow};
use super::style::{IdStyle, Style};
use super::{constraints, left_out, list, phases, state, task};
use crate::draft::label::{self, LabelKind};
use crate::draft::reading::PlanBuilder;
use crate::draft::{dependencies, status};
use crate::error::Result;
use crate::plan::{State, Task};
use crate::{limits, text};

impl Style {
    pub fn read<'a>(&self, outline: &Outline<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
        let rows = &outline.rows;
        let mut picks = (self.pick)(outline);
        picks.retain(|&at| !rows[at].words().is_empty());
        limits::check_task_count(picks.len())?;
        drop_remarks(&mut picks, outline);
        let mut is_read = vec![false; rows.len()];
        for (&at, next) in picks.iter().zip(picks.iter().copied().skip(1).chain([rows.len()])) {
            let length = if self.runs_to_next && rows[at].item().is_some() {
                rows[at + 1..next].iter().take_while(|row| !is_real_heading(row)).count()
            } else {
                outline.body(at).take(next - at - 1).count()
            };
            let end = at + 1 + length;
            // Building a task is what takes time, so its size is checked first.
            limits::check_task_size(rows[at..end].iter().map(|row| row.text.len()).sum())
                .map_err(|error| error.at_line(rows[at].line))?;
            is_read[at..end].fill(true);
            let head = OutlineRow {
                is_lettered: rows[at].is_lettered || self.ids == IdStyle::Lettered,
                ..rows[at]
            };
            let (task, slots) = task::build(&head, &rows[at + 1..end], self);
            let body = outline.written(at + 1 + task::wrapped(&rows[at + 1..end])..end).to_owned();
            reading.push(Task { body, ..task }, slots)?;
        }
        number_by_markers(&mut reading.plan.tasks, &picks, outline);
        link_parents(&mut reading.plan.tasks, &picks, outline);
        self.finish(outline, &picks, &is_read, reading);
        Ok(())
    }

    /// What is left to do once a task has been read from each of the rows `picks`.
    pub fn finish(
        &self,
        outline: &Outline,
        picks: &[usize],
        is_read: &[bool],
        reading: &mut PlanBuilder,
    ) {
        let rows = &outline.rows;
        self.apply_sections(outline, picks, reading);
        let remarks = outline.indexed().filter(|(at, _)| !is_read[*at]);
        let label = picks.iter().find_map(|&at| label::label(rows[at].words()));
        let kind = label.map_or(LabelKind::Number, |label| label.kind);
        let by_phase = phases::qualify_ids(&mut reading.plan.tasks, picks, outline);
        dependencies::resolve(
            &mut reading.plan,
            kind,
            by_phase,
            remarks.map(|(_, row)| row.words()),
        );
        let mut unread = list::entries(outline);
        unread.retain(|&at| !is_read[at]);
        let title = outline.title.filter(|&at| !is_read[at]);
        reading.plan.title = title.map(|at| section_name(rows[at].words()));
        reading.plan.constraints = constraints::among(outline, &unread);
        left_out::report(self, outline, &unread, is_read, reading);
    }

    /// Gives each task the name of its section, and the state of one such as "Done".
    fn apply_sections(&self, outline: &Outline, picks: &[usize], reading: &mut PlanBuilder) {
        let rows = &outline.rows;
        let mut states = FxHashMap::default();
        for (index, &at) in picks.iter().enumerate() {
            let task = &mut reading.plan.tasks[index];
            let mut headings = outline.headings_over(at);
            let section = headings.find(|&over| !self.runs_to_next || is_real_heading(&rows[over]));
            let section =
                section.map(|section| phases::announced_by(outline, section).unwrap_or(section));
            task.section =
                task.section.take().or(section.map(|over| section_name(rows[over].words())));
            let groups =
                outline.headings_over(at).filter(|over| picks.binary_search(over).is_err());
            let mut said = groups.filter_map(|over| {
                let state = *states.entry(over).or_insert_with(|| state::of_section(outline, over));
                state.map(|state| (over, state))
            });
            let has_own_mark = reading.slots[index].iter().any(|slot| slot.family.is_some());
            let mut cause = at;
            if let Some((over, (state, overrules))) = said.next()
                && task.state == State::Open
                && (overrules || !has_own_mark)
            {
                (task.state, cause) = (state, over);
            }
            if task.state == State::Cancelled && rows[cause].text.contains(['❌', '✗', '✘']) {
                let message = "a cross was read as cancelled, and not as still to do".to_owned();
                let help = "write `(cancelled)`, or take the cross away if the work is open";
                reading.doubt_state(rows[cause].line, message, help);
            } else if task.is_open() && status::hints_at_cancelling(&task.text) {
                let message = "a remark says that this was dropped, but it was read as still to do";
                let help = "end the task with `(cancelled)`, or tick it";
                reading.doubt_state(rows[at].line, message.to_owned(), help);
            }
        }
    }
}

fn is_real_heading(row: &OutlineRow) -> bool {
    row.heading().is_some_and(|(level, _)| level < CAPTION_LEVEL)
}

/// Drops what only speaks of earlier tasks from another section, as "T002 has a test" does.
fn drop_remarks(picks: &mut Vec<usize>, outline: &Outline) {
    let mut sections: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    picks.retain(|&at| {
        let row = &outline.rows[at];
        let Some(label) = label::label(row.words()) else { return true };
        let is_elsewhere = |id| sections.get(id).is_some_and(|&under| under != row.under);
        let goes_on = !label.is_set_off && label.rest.starts_with(char::is_lowercase);
        let is_remark = match label.id.split_once('-') {
            _ if !matches!(label.kind, LabelKind::Task | LabelKind::Code) => false,
            Some((first, last)) if is_elsewhere(first) && is_elsewhere(last) => !label.is_set_off,
            _ => goes_on && is_elsewhere(label.id),
        };
        // An id is noted only where it plainly starts a task, so a plan in lower case loses none.
        if !goes_on {
            sections.entry(label.id).or_insert(row.under);
        }
        !is_remark
    });
}

fn section_name(title: &str) -> String {
    const LONGEST_NAME: usize = 200;
    let title = text::shorten(&title[..title.floor_char_boundary(8 * LONGEST_NAME)], LONGEST_NAME);
    label::undecorated(&title).trim().trim_end_matches(':').to_owned()
}

/// The numbers of an ordered list are ids, unless they repeat.
fn number_by_markers(tasks: &mut [Task], picks: &[usize], outline: &Outline) {
    let numbers = picks.iter().map(|&at| outline.rows[at].number());
    let mut seen = FxHashSet::default();
    if tasks.iter().all(|task| task.id.is_none())
        && numbers.clone().flatten().all(|n| seen.insert(n))
    {
        tasks.iter_mut().zip(numbers).for_each(|(task, n)| task.id = n.map(str::to_owned));
    }
}

/// A task's parent is the one that it is nested in, or else the one whose id starts its own.
fn link_parents(tasks: &mut [Task], picks: &[usize], outline: &Outline) {
    let mut open: Vec<(usize, &OutlineRow)> = Vec::new();
    let mut indexes: FxHashMap<String, usize> = FxHashMap::default();
    for (index, (task, &at)) in tasks.iter_mut().zip(picks).enumerate() {
        let row = &outline.rows[at];
        let holds = |&(outer, above): &(usize, &OutlineRow)| match row.heading() {
            Some(_) => outline.headings_over(at).any(|heading| heading == picks[outer]),
            None => above.under == row.under && above.indent + 1 < row.indent,
        };
        while open.pop_if(|outer| !holds(outer)).is_some() {}
        let by_id = || indexes.get(task.id.as_deref()?.rsplit_once('.')?.0).copied();
        task.parent = open.last().map(|&(outer, _)| outer).or_else(by_id);
        indexes.extend(task.id.clone().map(|id| (id, index)));
        open.push((index, row));
    }
}
