//! Cuts the reply of `pde next` down to its token budget.

use std::mem::take;

use serde::Serialize;

use super::page::Next;
use crate::brief;
use crate::plan::Task;

const MOST_DIAGNOSTICS: usize = 3;
/// However long the task is, the entries and the constraints may each have a third of the budget.
pub const SHARES: usize = 3;

/// Takes something away, given the bytes that are too many. False if nothing was left to take.
type Cut = fn(&mut Next, usize) -> bool;

impl Next {
    /// The bytes that it takes as text, or else in whichever of its two forms is larger.
    pub(super) fn size(&self, is_text: bool) -> usize {
        if is_text { self.to_string().len() } else { brief::size(self) }
    }

    /// Gives up what matters least until the rest is within `budget` bytes. The start of the
    /// task's text and the command always stay.
    pub(super) fn fit(&mut self, budget: usize, is_text: bool) {
        if self.diagnostics.len() > MOST_DIAGNOSTICS {
            self.diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
            self.diagnostics.truncate(MOST_DIAGNOSTICS);
            self.cut.push("diagnostics");
        }
        // A long list of constraints must not crowd out the task.
        let over_share =
            self.constraints.iter().map(String::len).sum::<usize>().saturating_sub(budget / SHARES);
        if over_share > 0 && self.size(is_text) > budget {
            drop_last(&mut self.constraints, over_share);
            self.cut.push("constraints");
        }
        let cuts: [(&'static str, Cut); 11] = [
            ("code", |next, _| next.task.as_mut().is_some_and(|t| !take(&mut t.body).is_empty())),
            ("request", |next, _| next.request.take().is_some()),
            ("parallel", |next, _| next.parallel.pop().is_some()),
            ("diagnostics", |next, _| next.diagnostics.pop().is_some()),
            ("detail", |next, excess| {
                next.task.as_mut().is_some_and(|t| shorten_detail(t, excess))
            }),
            ("entries", |next, excess| drop_last(&mut next.entries, excess)),
            ("files", |next, excess| {
                next.task.as_mut().is_some_and(|t| drop_last(&mut t.files, excess))
            }),
            ("constraints", |next, excess| drop_last(&mut next.constraints, excess)),
            ("choices", |next, _| next.choices.len() > 1 && next.choices.pop().is_some()),
            ("context", |next, _| next.drop_context()),
            ("text", |next, excess| next.task.as_mut().is_some_and(|t| shorten_text(t, excess))),
        ];
        for (name, cut) in cuts {
            while let Some(excess) =
                self.size(is_text).checked_sub(budget).filter(|&excess| excess > 0)
                && cut(self, excess)
            {
                if !self.cut.contains(&name) {
                    self.cut.push(name);
                }
            }
        }
    }

    /// Drops what only says where the task stands. False if there was none of it.
    fn drop_context(&mut self) -> bool {
        let before = brief::size(&*self);
        (self.title, self.part_of, self.read) = (None, None, None);
        if let Some(task) = &mut self.task {
            (task.section, task.skills) = (None, Vec::new());
            (task.creates, task.changes, task.requirements, task.depends_on) = Default::default();
        }
        brief::size(&*self) < before
    }
}

/// Takes at least `excess` bytes off the end, and stops at a word's end. False if it was empty.
fn shorten_detail(task: &mut Task, excess: usize) -> bool {
    let length = task.detail.len();
    let kept = &task.detail[..task.detail.floor_char_boundary(length.saturating_sub(excess))];
    let end = kept.rfind(char::is_whitespace).unwrap_or(kept.len());
    task.detail.truncate(end);
    length > 0
}

/// False if it was short already.
fn shorten_text(task: &mut Task, excess: usize) -> bool {
    const FEWEST_BYTES: usize = 32;
    let length = task.text.len();
    let kept = length.saturating_sub(excess + 1 + '…'.len_utf8()).max(FEWEST_BYTES);
    let is_shorter = kept + '…'.len_utf8() < length;
    if is_shorter {
        task.text.truncate(task.text.floor_char_boundary(kept));
        task.text.push('…');
    }
    is_shorter
}

/// Takes items off the end until they come to `excess` bytes. False if there were none.
fn drop_last(items: &mut Vec<impl Serialize>, mut excess: usize) -> bool {
    let had_any = !items.is_empty();
    while excess > 0
        && let Some(item) = items.pop()
    {
        excess = excess.saturating_sub(serde_json::to_string(&item).map_or(1, |json| json.len()));
    }
    had_any
}
