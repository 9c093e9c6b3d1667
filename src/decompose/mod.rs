//! A request or a draft as a `DecompositionResult` and a task graph, by rules alone.

mod context;
mod grammar;
mod lexicon;
mod of_draft;
mod order;
mod prompt;
mod request;
mod result;
mod source;
mod stages;
mod vague;

use schemars::JsonSchema;
use serde::Serialize;

pub use prompt::{Prompt, build_prompt};
pub use stages::{MEDICINE_WHEEL, Stages};
pub use vague::vague_phrases;

use crate::align::{self, Confidence, Match};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::draft::Dialect;
use crate::error::Result;
use crate::plan::{Skill, State, Task};
use crate::record::{self, Plan, PlanTask, Record, SaveOptions, Store};
use crate::surface::{Selection, Surface};
use request::Action;

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub options: record::Options,
    /// Read the text as a draft of this dialect. Without one, its content tells.
    pub dialect: Option<Dialect>,
    /// The skills to align with, if any.
    pub align: Option<Selection>,
    /// Where to store the record, if at all.
    pub save: Option<SaveOptions>,
    /// Add the ceremonial view.
    pub stages: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Decomposition {
    #[serde(flatten)]
    pub record: Record,
    #[serde(flatten)]
    pub stages: Option<Stages>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Decomposes `text`, aligns its tasks and stores the record, as far as `settings` ask.
pub fn decompose(workspace: &Workspace, text: &str, settings: &Settings) -> Result<Decomposition> {
    let mut request = source::read(text, settings.dialect)?;
    order::arrange(&mut request.actions, settings.options);
    let mut diagnostics = std::mem::take(&mut request.diagnostics);
    let mut plan = Plan::new(request.actions.iter().enumerate().map(plan_task).collect());
    plan.constraints.clone_from(&request.constraints);
    if let Some(selection) = &settings.align {
        let tasks: Vec<Task> = request.actions.iter().enumerate().map(task).collect();
        let surface = Surface::find(workspace, selection)?;
        let alignment = align::align(&tasks, &surface, &align::Options::new(workspace))?;
        for (task, aligned) in plan.tasks.iter_mut().zip(alignment.tasks) {
            task.skills = aligned.matches.into_iter().map(skill).collect();
        }
        diagnostics.extend(alignment.diagnostics);
    }
    let mut record = Record::new(text, result::of(text, &request), settings.options, plan);
    if let Some(save) = &settings.save {
        record = Store::new(workspace).save(record, save)?;
    }
    let stages = settings.stages.then(|| Stages::of(&record, &request.actions));
    Ok(Decomposition { record, stages, diagnostics })
}

/// The tasks of a request or draft, each after those it needs.
pub fn tasks(text: &str) -> Result<Vec<Task>> {
    let mut request = source::read(text, None)?;
    order::arrange(&mut request.actions, record::Options::default());
    Ok(request.actions.iter().enumerate().map(task).collect())
}

fn task((place, action): (usize, &Action)) -> Task {
    Task {
        id: Some((place + 1).to_string()),
        state: State::done_if(action.is_done),
        detail: action.detail.clone(),
        files: action.files.clone(),
        depends_on: action.needs.iter().map(|need| (need + 1).to_string()).collect(),
        optional: action.is_optional(),
        ..Task::new(&action.text, action.line)
    }
}

fn skill(found: Match) -> Skill {
    Skill {
        kind: found.kind.to_string(),
        name: found.name,
        file: found.file,
        score: found.score,
        confidence: found.confidence.map_or("", Confidence::as_str).to_owned(),
    }
}

fn plan_task((place, action): (usize, &Action)) -> PlanTask {
    let mut task = PlanTask {
        id: place + 1,
        text: action.text.clone(),
        direction: action.direction(),
        implicit: action.is_implicit(),
        depends_on: action.needs.iter().map(|need| need + 1).collect(),
        files: action.files.clone(),
        ..PlanTask::default()
    };
    task.extra.insert("line".to_owned(), action.line.into());
    task.extra.insert("detail".to_owned(), action.detail.as_str().into());
    task.extra.insert("optional".to_owned(), action.is_optional().into());
    task
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "add ", "test ", "it ", "the ", "and ", ", ", "then ", "before ", "after ", "you ", "deploying ",
        "first", "don't ", "I'd like ", "should ", "so ", "if ", "please ", "maybe ", "? ", ". ", ": ",
        "\n- ", "\n1. ", " 2. ", "(", ")", "\"", "`", "'", "a.rs ", "with tests ", "why ", "is ", "to ",
        "İ", "what remains is ", "look ", "more ", "fix ", "up ", "without ", "commit ", "\n# ", "gimme ",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1024, ..config() })]

        #[test]
        fn any_text_gives_tasks_that_follow_their_needs(text in text_with(PIECES)) {
            for found in vague_phrases(&text) {
                prop_assert!(found.excerpt.contains(&found.phrase));
            }
            let Ok(tasks) = tasks(&format!("{text} x")) else { return Ok(()) };
            prop_assert!(!tasks.is_empty());
            for (id, task) in (1..).zip(&tasks) {
                prop_assert!(!task.text.trim().is_empty());
                prop_assert!(task.depends_on.iter().all(|need| need.parse::<usize>().unwrap() < id));
            }
        }
    }
}
