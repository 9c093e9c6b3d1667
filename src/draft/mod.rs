//! A draft plan, in any of the ways that people and tools write one, as tasks.

mod data;
mod dependencies;
mod dialects;
mod edit;
mod intents;
mod label;
mod locate;
mod markdown;
mod reader;
mod reading;
mod recognise;
mod references;
mod requirements;
mod slot;
mod status;
mod xml;

use std::borrow::Cow;
use std::path::Path;

use crate::error::Result;
use crate::plan::{Plan, State, Task};
use crate::text::markdown::LineKind;
use crate::{limits, text};

pub use crate::plan::Dialect;
pub use locate::{Located, locate};
use reader::DraftSource;
use reading::PlanBuilder;
pub use reading::{NO_TASKS, RULES};

/// The tasks of `text`, read as `dialect` or else as its content suggests.
///
/// A draft without tasks is no error: it has a [`NO_TASKS`] diagnostic.
pub fn parse(text: &str, dialect: Option<Dialect>) -> Result<Plan> {
    let text = text::clean(text);
    let plan = read(&unfenced(&text), dialect)?.plan;
    Ok(Plan { text: text.into_owned(), ..plan })
}

/// `saved`, a draft exactly as it was saved, with the tasks at `indexes` ticked or else reopened.
///
/// A task that is already so is left alone. The result is read again, and is refused unless just those tasks changed their state.
pub fn mark(
    saved: &str,
    dialect: Option<Dialect>,
    indexes: &[usize],
    done: bool,
) -> Result<String> {
    let text = text::clean(saved);
    let text = unfenced(&text);
    let reading = read(&text, dialect)?;
    let edited = edit::apply(saved, &reading, indexes, done)?;
    edit::verify(&reading.plan, parse(&edited, dialect), indexes, done)?;
    Ok(edited)
}

fn read(text: &str, dialect: Option<Dialect>) -> Result<PlanBuilder<'_>> {
    limits::check_input(text.as_bytes())?;
    text::conflict::find_in_markdown(text).map_or(Ok(()), Err)?;
    let source = DraftSource::new(text);
    let reader = dialects::reader(dialect, &source);
    let mut reading = PlanBuilder::new(text, reader.dialect, reader.task_form);
    (reader.read)(&source, &mut reading)?;
    let Plan { tasks, diagnostics, .. } = &mut reading.plan;
    limits::check_word_count(tasks.iter().map(Task::word_count).sum())?;
    for index in 0..tasks.len() {
        let is_dropped = tasks[index].parent.is_some_and(|at| tasks[at].state == State::Cancelled);
        if is_dropped && tasks[index].is_open() {
            tasks[index].state = State::Cancelled;
        }
    }
    if tasks.is_empty() {
        let help = format!("write each task as {}, outside code fences", reader.task_form);
        diagnostics.push(NO_TASKS.says("the draft has no tasks").help(help));
    }
    Ok(reading)
}

/// Whether `text`, saved at `path` under the project's root, is certainly a plan.
pub fn is_plan(path: &Path, text: &str) -> bool {
    recognise::is_plan(path, text, || parse(text, None))
}

/// A draft that was copied from a chat, without the one fence around it. Spaces stand for the
/// opening fence, so that nothing moves.
fn unfenced(text: &str) -> Cow<'_, str> {
    const LANGUAGES: [&str; 7] = ["csv", "json", "jsonl", "markdown", "md", "yaml", "yml"];
    let inside = || {
        let (opening, rest) = text.trim().split_once('\n')?;
        let (marks, language) = opening.split_at(opening.find(|c| c != '`').filter(|&at| at >= 3)?);
        let inside = rest.strip_suffix(marks).filter(|_| LANGUAGES.contains(&language.trim()))?;
        let is_code =
            |line: text::markdown::Line| line.kind == LineKind::Code || line.text.trim().is_empty();
        let above = &text[..slot::offset_in(text, opening)];
        text::markdown::lines(text)
            .all(is_code)
            .then(|| format!("{above}{}\n{inside}", " ".repeat(opening.len())))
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
        "\n| Task | Done |\n|-|-|\n| ", "|", "Title,Status\n", ",", "\"", "tasks:\n  - title: ", "\n    status: ",
        " (done)", "~~", "\r\n", "\u{a0}", "\n## Done\n", " #1",
    ];

    proptest! {
            #![proptest_config(config())]

            #[test]
            fn a_tick_is_refused_or_changes_only_its_task(text in text_with(PIECES), pick: prop::sample::Index) {
                let Some(plan) = parse(&text, None).ok().filter(|plan| !plan.tasks.is_empty()) else { return Ok(()) };
                let index = pick.index(plan.tasks.len());
                if let Ok(ticked) = mark(&text, None, &[index], true) {
                    let mut expected: Vec<State> = plan.tasks.iter().map(|task| task.state).collect();
                    if expected[index].is_open() {
     expected[index] = State::Done;
    }
                    let states: Vec<State> = parse(&ticked, None).unwrap().tasks.iter().map(|task| task.state).collect();
                    prop_assert_eq!(states, expected);
                    prop_assert_eq!(ticked.matches('\u{a0}').count(), text.matches('\u{a0}').count());
                }
            }

            #[test]
            fn every_dialect_gives_sound_tasks_or_says_why_not(text in text_with(PIECES)) {
                let lines = text::clean(&text).lines().count();
                let dialects = Dialect::all().iter().copied().map(Some).chain([None]);
                for draft in dialects.filter_map(|dialect| parse(&text, dialect).ok()) {
                    prop_assert!(!draft.tasks.is_empty() || !draft.diagnostics.is_empty());
                    for (index, task) in draft.tasks.iter().enumerate() {
                        prop_assert!(!task.text.trim().is_empty());
                        prop_assert!((1..=lines).contains(&task.line));
                        prop_assert!(task.parent.is_none_or(|parent| parent != index && parent < draft.tasks.len()));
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
