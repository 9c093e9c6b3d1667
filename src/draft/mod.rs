//! A draft plan, in any of the ways that people and tools write one, as tasks.

mod dependencies;
mod dialects;
mod json;
mod label;
mod markdown;
mod reader;
mod reading;
mod recognise;
mod references;
mod xml;

use std::borrow::Cow;
use std::path::Path;

use crate::error::Result;
use crate::plan::{Plan, Task};
use crate::{limits, text};

pub use crate::plan::Dialect;
use reader::Source;
use reading::Reading;
pub use reading::{NO_TASKS, RULES};

/// The tasks of `text`, read as `dialect` or else as its content suggests.
///
/// A draft without tasks is no error: it has a [`NO_TASKS`] diagnostic.
pub fn parse(text: &str, dialect: Option<Dialect>) -> Result<Plan> {
    let text = &*text::clean(text);
    limits::check_input(text.as_bytes())?;
    let text = unfenced(text);
    let source = Source::new(&text);
    let reader = dialects::reader(dialect, &source);
    let mut reading = Reading { plan: Plan::new(reader.dialect), task_form: reader.task_form };
    (reader.read)(&source, &mut reading)?;
    let mut plan = reading.plan;
    limits::check_word_count(plan.tasks.iter().map(Task::word_count).sum())?;
    if plan.tasks.is_empty() {
        let help =
            format!("write each task as {}, outside code fences and tables", reader.task_form);
        plan.diagnostics.push(NO_TASKS.says("the draft has no tasks").help(help));
    }
    Ok(plan)
}

/// Whether `text`, saved at `path` under the project's root, is certainly a plan.
pub fn is_plan(path: &Path, text: &str) -> bool {
    recognise::is_plan(path, text, || parse(text, None))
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

#[cfg(test)]
mod tests {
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
            let dialects = Dialect::all().iter().copied().map(Some).chain([None]);
            for draft in dialects.filter_map(|dialect| parse(&text, dialect).ok()) {
                prop_assert!(!draft.tasks.is_empty() || !draft.diagnostics.is_empty());
                for (index, task) in draft.tasks.iter().enumerate() {
                    prop_assert!(!task.text.trim().is_empty());
                    prop_assert!((1..=lines).contains(&task.line));
                    prop_assert!(task.parent.is_none_or(|parent| parent < index));
                }
            }
        }
    }

    const CHECKLIST: &str = "# Title\n\n- [ ] Dig\n- [x] Rake\n";
    const ELEMENTS: &str = "<task><name>Dig</name></task>\n";
    const BULLETS: &str = "Our offer to you.\n\n- Free\n- Pro\n";

    #[test]
    fn plans_are_known_by_name_and_content() {
        for (path, text) in [
            ("PLAN.md", CHECKLIST),
            ("TODO", "dig\nrake\n"),
            (".planning/phases/01-a/01-01-PLAN.md", ELEMENTS),
            ("specs/commands/tasks.md", "- [ ] T001 Dig\n"),
            ("docs/plans/pump.md", "### Task 1: Dig\n"),
            (".taskmaster/tasks/tasks.json", "{\"master\":"),
        ] {
            assert!(is_plan(Path::new(path), text), "{path}");
        }
    }

    #[test]
    fn other_files_with_lists_are_not_plans() {
        for (path, text) in [
            ("README.md", CHECKLIST),
            ("docs/plans/README.md", CHECKLIST),
            ("CHANGELOG.md", BULLETS),
            ("docs/pricing-plan.md", BULLETS),
            ("docs/install.md", "## Step 1: Download\n## Step 2: Run\n"),
            (".claude/skills/dig/SKILL.md", CHECKLIST),
            (".claude/commands/plan.md", CHECKLIST),
            ("templates/PLAN.md", ELEMENTS),
            (".vscode/tasks.json", "{\"tasks\": [{\"label\": \"build\"}]}"),
        ] {
            assert!(!is_plan(Path::new(path), text), "{path}");
        }
    }
}
