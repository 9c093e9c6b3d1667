//! The part of a draft that changes when a task is ticked.

use std::borrow::Cow;

#[derive(Debug, Clone)]
pub struct Slot<'a> {
    /// A slice of the draft. It is empty where a mark has to be added.
    pub at: &'a str,
    /// What it becomes when the task is reopened, and when it is ticked.
    pub open: Cow<'static, str>,
    pub done: Cow<'static, str>,
    /// Slots with the same default words form a family. A tick copies the spelling that another
    /// slot of its family has, in place of `open` or `done`. A mark that is added or removed has none.
    pub family: Option<[&'static str; 2]>,
}

impl<'a> Slot<'a> {
    /// A mark that is there only while the task is done.
    pub fn mark(at: &'a str, done: impl Into<Cow<'static, str>>) -> Self {
        Self { at, open: "".into(), done: done.into(), family: None }
    }

    /// A checkbox's mark or a status. A word with a usual opposite gets that, and else `words`.
    pub fn value(at: &'a str, words: [&'static str; 2]) -> Self {
        const OPPOSITES: [[&str; 2]; 8] = [
            ["open", "closed"],
            ["opened", "closed"],
            ["false", "true"],
            ["no", "yes"],
            ["0", "1"],
            ["[ ]", "[x]"],
            ["⬜", "✅"],
            ["☐", "☑"],
        ];
        let is_one_of = |pair: &[&str; 2]| pair.iter().any(|word| word.eq_ignore_ascii_case(at));
        let [open, done] =
            OPPOSITES.into_iter().find(is_one_of).unwrap_or(words).map(|word| in_case_of(at, word));
        Self { at, open, done, family: Some(words) }
    }
}

fn in_case_of(model: &str, word: &'static str) -> Cow<'static, str> {
    if !model.starts_with(char::is_uppercase) {
        word.into()
    } else if model.contains(char::is_lowercase) {
        crate::text::capitalised(word).into()
    } else {
        word.to_uppercase().into()
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// The empty slice that follows `part`.
pub fn end_of(part: &str) -> &str {
    &part[part.len()..]
}
