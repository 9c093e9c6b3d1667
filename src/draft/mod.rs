//! A draft plan, in any of the ways that people and tools write one, as tasks.

mod cursor;
mod dependencies;
mod gsd;
mod json;
mod label;
mod markdown;
mod recognise;
mod references;

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, rule_table};
use crate::error::Result;
use crate::plan::{Plan, Task};
use crate::{limits, text};

pub use crate::plan::Dialect;
use markdown::Outline;
pub use recognise::is_plan;

rule_table! {
    NO_TASKS "no-tasks" Warning "Nothing in a plan reads as a task";
    UNCLOSED_BLOCK "unclosed-block" Warning "A code fence or a `<task>` never ends";
    UNREAD_DEPENDENCY "unread-dependency" Note "A declared dependency was not understood";
    LEFT_OUT "left-out" Note "Something that might be a task was not read as one";
}

impl Plan {
    fn push(&mut self, task: Task) -> Result<()> {
        limits::check_task_size(task.text.len() + task.detail.len())
            .map_err(|error| error.at_line(task.line))?;
        self.tasks.push(task);
        limits::check_task_count(self.tasks.len())
    }

    /// One diagnostic for all the `lines` on which a `thing` was not read as a task.
    fn leave_out(&mut self, lines: &[usize], thing: &str, help: &str) {
        const MOST_SHOWN: usize = 5;
        let Some(&first) = lines.first() else { return };
        let shown: Vec<String> = lines.iter().take(MOST_SHOWN).map(usize::to_string).collect();
        let more = if lines.len() > MOST_SHOWN { ", …" } else { "" };
        let message = match lines.len() {
            1 => format!("this {thing} was not read as a task"),
            count => format!(
                "{count} {thing}s were not read as tasks (lines {}{more})",
                shown.join(", ")
            ),
        };
        self.diagnostics.push(LEFT_OUT.says(message).at_line(first).help(help));
    }
}

/// The tasks of `text`, read as `dialect` or else as its content suggests.
///
/// A draft without tasks is no error: it has a [`NO_TASKS`] diagnostic.
pub fn parse(text: &str, dialect: Option<Dialect>) -> Result<Plan> {
    let text = &*text::clean(text);
    limits::check_input(text.as_bytes())?;
    let text = &*unfenced(text);
    let is_json = match dialect {
        Some(dialect) => matches!(dialect, Dialect::Json | Dialect::Taskmaster),
        None => json::is_json(text),
    };
    let mut draft = if is_json { json::read(text, dialect)? } else { read_text(text, dialect)? };
    limits::check_word_count(draft.tasks.iter().map(Task::word_count).sum())?;
    if draft.tasks.is_empty() {
        let help = format!("write {}, outside code fences and tables", draft.dialect.task_form());
        draft.diagnostics.push(NO_TASKS.says("the draft has no tasks").help(help));
    }
    Ok(draft)
}

/// A draft that was copied from a chat, with the one fence around it as a blank line.
fn unfenced(text: &str) -> Cow<'_, str> {
    let inside = || {
        let (opening, rest) = text.trim().split_once('\n')?;
        let (marks, language) = opening.split_at(opening.find(|c| c != '`').filter(|&at| at >= 3)?);
        let is_draft = ["json", "markdown", "md"].contains(&language.trim());
        let is_code = |line: text::markdown::Line| {
            line.kind == text::markdown::LineKind::Code || line.text.trim().is_empty()
        };
        let inside = rest.strip_suffix(marks).filter(|_| is_draft)?;
        let above = text[..text.len() - text.trim_start().len()].matches('\n').count();
        text::markdown::lines(text).all(is_code).then(|| "\n".repeat(above + 1) + inside)
    };
    inside().map_or(Cow::Borrowed(text), Cow::Owned)
}

fn read_text(text: &str, dialect: Option<Dialect>) -> Result<Plan> {
    let may_be = |candidate| dialect.is_none_or(|dialect| dialect == candidate);
    if may_be(Dialect::Cursor)
        && let Some(draft) = cursor::read(text)?
    {
        return Ok(draft);
    }
    if may_be(Dialect::Gsd) {
        let draft = gsd::read(text)?;
        if dialect.is_some() || !draft.tasks.is_empty() {
            return Ok(draft);
        }
    }
    let outline = Outline::new(text);
    match dialect.unwrap_or_else(|| markdown::guess(&outline)) {
        Dialect::Gsd => gsd::read(text),
        dialect => markdown::read(&outline, dialect),
    }
}

/// Whether a `status` value, in any format that has one, means done.
fn is_done(status: &str) -> bool {
    ["done", "completed", "complete"].iter().any(|word| status.trim().eq_ignore_ascii_case(word))
}

/// The line of each byte offset in a text.
struct LineStarts(Vec<usize>);

impl LineStarts {
    fn of(text: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1).collect())
    }

    fn line_at(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset) + 1
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "\n- ", "\n- [ ] ", "\n  - [x]* ", "\n1. ", "\n## ", "\n### Task 1: ", "Step 2", "T001", "1.2",
        "-", "[P]", "**", "`", "\n```\n", "\n===\n", "<!--", "-->", "\n<task>", "\n<task id=\"", "</task>",
        "<name>", "</name>", "<files>", "&#", ";", "<![CDATA[", "---\ntodos:\n  - content: ", "\n---\n",
        "[\"", "\"]", "{\"tasks\":[{\"title\":\"", "\"}]}", "(depends on ", " blocks ", "Context", "✅", ":",
    ];

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn every_dialect_gives_sound_tasks_or_says_why_not(text in text_with(PIECES)) {
            let lines = text::clean(&text).lines().count();
            let dialects = Dialect::value_variants().iter().copied().map(Some).chain([None]);
            for draft in dialects.filter_map(|dialect| parse(&text, dialect).ok()) {
                prop_assert!(!draft.tasks.is_empty() || !draft.diagnostics.is_empty());
                for (place, task) in draft.tasks.iter().enumerate() {
                    prop_assert!(!task.text.trim().is_empty());
                    prop_assert!((1..=lines).contains(&task.line));
                    prop_assert!(task.parent.is_none_or(|parent| parent < place));
                }
            }
        }
    }
}
