//! What a phase gives the steps in it: the name of their section, and the first part of their ids.

use rustc_hash::FxHashSet;

use super::outline::Outline;
use super::purpose;
use crate::draft::label::{self, LabelKind};
use crate::plan::Task;

/// The phase directly above a heading such as "Changes Required", which every phase repeats.
pub fn announced_by(outline: &Outline, section: usize) -> Option<usize> {
    let row = &outline.rows[section];
    let is_stock = || row.heading_label().is_none() && purpose::only_announces_work(row.name());
    row.under.filter(|&over| id_of(outline, over).is_some() && is_stock())
}

/// Where each phase counts its steps from 1, makes step 1 of phase 2 `2.1`, and returns true.
pub fn qualify_ids(tasks: &mut [Task], picks: &[usize], outline: &Outline) -> bool {
    let qualified = |(task, &at): (&Task, &usize)| {
        let own = task.id.as_deref().filter(|id| label::is_number(id) && !id.contains('.'))?;
        let phase = outline.headings_over(at).find_map(|over| id_of(outline, over))?;
        Some(format!("{phase}.{own}")).filter(|id| label::is_number(id) && !phase.contains('.'))
    };
    let distinct = |ids: &mut dyn Iterator<Item = &String>| FxHashSet::from_iter(ids).len();
    let Some(ids) = tasks.iter().zip(picks).map(qualified).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let helps = distinct(&mut ids.iter()) > distinct(&mut tasks.iter().flat_map(|task| &task.id));
    if helps {
        tasks.iter_mut().zip(ids).for_each(|(task, id)| task.id = Some(id));
    }
    helps
}

fn id_of<'a>(outline: &Outline<'a>, heading: usize) -> Option<&'a str> {
    let label = outline.rows[heading].heading_label().filter(|_| outline.title != Some(heading))?;
    (label.kind == LabelKind::Phase).then_some(label.id)
}
