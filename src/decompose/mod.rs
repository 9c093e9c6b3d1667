//! A request or a draft as a `DecompositionResult` and a task graph, by rules alone.

mod confidence;
mod context;
mod grammar;
mod lexicon;
mod needs;
mod of_draft;
mod order;
mod pasted;
mod prompt;
mod reading;
mod result;
mod source;
mod stages;
mod typed;
mod vague;

use schemars::JsonSchema;
use serde::Serialize;

pub use grammar::ends_in_abbreviation;
pub use prompt::{Prompt, build_prompt};
pub use stages::{MEDICINE_WHEEL, Stages};
pub use vague::vague_phrases;

use crate::diagnostic::Diagnostic;
use crate::draft::Dialect;
use crate::error::Result;
use crate::plan::{self, State, Task};
use crate::record::{self, Record, StoredPlan};
use crate::text;
use reading::{Action, Basis, Understanding};

/// A text's tasks before they become a record, so that the caller can give them skills.
pub struct Breakdown<'a> {
    /// Each stands after those it needs.
    pub tasks: Vec<Task>,
    pub diagnostics: Vec<Diagnostic>,
    text: &'a str,
    options: record::RequestOptions,
    request: Understanding,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Decomposition {
    #[serde(flatten)]
    pub record: Record,
    #[serde(flatten)]
    pub stages: Option<Stages>,
    pub diagnostics: Vec<Diagnostic>,
    #[serde(skip)]
    pub tasks: Vec<Task>,
}

impl<'a> Breakdown<'a> {
    /// With a `dialect`, the text is read as a draft of it. Without one, its content tells.
    pub fn of(
        text: &'a str,
        dialect: Option<Dialect>,
        options: record::RequestOptions,
    ) -> Result<Self> {
        let mut request = source::read(text, dialect)?;
        order::arrange(&mut request.actions, options);
        let diagnostics = std::mem::take(&mut request.diagnostics);
        Ok(Self { tasks: tasks_of(&request), diagnostics, text, options, request })
    }

    /// `store` gets the new record, and returns it as it was stored.
    pub fn finish(
        self,
        with_stages: bool,
        store: impl FnOnce(Record) -> Result<Record>,
    ) -> Result<Decomposition> {
        let Self { tasks, mut diagnostics, text, options, request } = self;
        let is_implicit = |index: usize| request.actions[index].is_implicit();
        let plan = StoredPlan::of(&tasks, &request.constraints, is_implicit);
        let result = result::of(&request, &tasks);
        // A text that was not understood at all has its own warning.
        let is_read = request.actions.iter().any(|action| action.basis != Basis::None);
        diagnostics.extend(confidence::warning(result.primary.confidence).filter(|_| is_read));
        let record = store(Record::new(text, result, options, plan))?;
        let stages = with_stages.then(|| Stages::of(&record, &request.actions));
        Ok(Decomposition { record, stages, diagnostics, tasks })
    }
}

/// The tasks of a request or draft, each after those it needs.
pub fn tasks(text: &str) -> Result<Vec<Task>> {
    Ok(Breakdown::of(text, None, record::RequestOptions::default())?.tasks)
}

/// What to find entries for when a person types a prompt to an agent.
#[derive(Debug)]
pub struct TypedPrompt {
    /// All that was typed as one task, with what was pasted as its files and detail.
    pub whole: Task,
    /// Those that are still open.
    pub tasks: Vec<Task>,
    /// A plain task for each kind of help that it calls for, the surest first.
    pub needs: Vec<Task>,
}

/// `None` for chatter, a slash command or a harness's own text.
pub fn typed_prompt(prompt: &str) -> Option<TypedPrompt> {
    let mut request = typed::read(prompt)?;
    let files = request.actions.iter().flat_map(|action| &action.files);
    let whole = Task {
        files: text::distinct(files.map(String::as_str)),
        detail: request.prompt.evidence.summary().unwrap_or_default(),
        ..Task::new(text::one_line(&request.prompt.typed), 1)
    };
    let needs = needs::of(&request).into_iter().map(|text| Task::new(text, 1)).collect();
    order::arrange(&mut request.actions, record::RequestOptions::default());
    let tasks = tasks_of(&request).into_iter().filter(Task::is_open).collect();
    Some(TypedPrompt { whole, tasks, needs })
}

/// One task for each action. A task of a draft keeps all that the draft said of it.
fn tasks_of(request: &Understanding) -> Vec<Task> {
    let actions = &request.actions;
    let mut tasks = if request.drafted.is_empty() {
        let task = |action: &Action| Task {
            state: State::done_if(action.is_done),
            detail: action.detail.clone(),
            optional: action.is_optional(),
            ..Task::new(&action.text, action.line)
        };
        actions.iter().map(task).collect()
    } else {
        plan::select(&request.drafted, &Vec::from_iter(actions.iter().map(|a| a.sentence)))
    };
    for (task, action) in tasks.iter_mut().zip(actions) {
        task.files.clone_from(&action.files);
        task.direction = task.direction.or(Some(action.direction()));
    }
    plan::link(&mut tasks, &order::stated(actions));
    tasks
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
        "\n```\n", "\nKeyError: ", "\n> ", "<log>", "</log>", "@a.rs ", "\n@a/very/long/path/that/takes/more/than/the/bytes/that/are/sampled/from/a/line/of/text.rs:1:2 ", "otherwise ", "also ", "fails ",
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
            let graph = plan::Graph::of_tasks(&tasks);
            for (index, task) in tasks.iter().enumerate() {
                prop_assert!(!task.text.trim().is_empty());
                prop_assert!(graph.needs(index).iter().all(|&need| need < index));
            }
        }
    }
}
