//! Everything that is read from the tasks before the entries are.

use std::sync::Arc;

use super::query::{Query, QueryBuilder, Synonyms};
use super::technology::Technologies;
use super::terms::Terms;
use super::{Options, advice, manifests};
use crate::error::Result;
use crate::limits;
use crate::plan::Task;

// Beside 1 for the task's own line.
const FILE: f32 = 0.7;
const DETAIL: f32 = 0.3;
/// Some ten pages. What a task is about has been said by then.
const TEXT_BYTES: usize = 32 << 10;
const MOST_FILES: usize = 12;
const MOST_FILES_TRIED: usize = 200;

pub struct Request<'a> {
    pub plans: Vec<&'a [Task]>,
    pub terms: Terms,
    pub questions: Vec<Question<'a>>,
}

pub struct Question<'a> {
    pub task: &'a Task,
    pub whole: Query,
    pub parts: Vec<(&'a str, Query)>,
    /// The technologies of its plan and of the project.
    pub around: Arc<Technologies>,
}

impl<'a> Request<'a> {
    /// The plans share their terms, and nothing else.
    pub fn new(plans: &[&'a [Task]], options: &Options) -> Result<Self> {
        limits::check_word_count(plans.iter().copied().flatten().map(Task::word_count).sum())?;
        let mut terms = Terms::new();
        let synonyms = Synonyms::new(&options.synonyms);
        let project = (!options.independent).then(|| manifests::technologies(&options.project));
        let mut questions = Vec::new();
        for tasks in plans {
            limits::check_task_count(tasks.len())?;
            let first = questions.len();
            questions.extend(tasks.iter().map(|task| Question::new(task, &mut terms, &synonyms)));
            let Some(mut around) = project.clone() else { continue };
            let own = &mut questions[first..];
            own.iter().for_each(|question| around.extend(&question.whole.technologies));
            let around = Arc::new(around);
            for question in own {
                question.whole.assume_languages(&around, &mut terms);
                question.around = Arc::clone(&around);
            }
        }
        Ok(Self { plans: plans.to_vec(), terms, questions })
    }
}

impl<'a> Question<'a> {
    fn new(task: &'a Task, terms: &mut Terms, synonyms: &Synonyms) -> Self {
        let mut builder = QueryBuilder::new(terms);
        let text = &task.text[..task.text.floor_char_boundary(TEXT_BYTES)];
        builder.add_text(text, 1.0, synonyms);
        let files = task.files.iter().take(MOST_FILES_TRIED);
        let files = files.filter(|file| !text.contains(*file)).take(MOST_FILES);
        builder.add_text(&files.map(String::as_str).collect::<Vec<_>>().join(" "), FILE, synonyms);
        builder.add_text(task.opening(), DETAIL, synonyms);
        let whole = builder.finish();

        let part = |text: &'a str| {
            let mut builder = QueryBuilder::new(terms);
            builder.add_text(text, 1.0, synonyms);
            (text, Query { technologies: whole.technologies.clone(), ..builder.finish() })
        };
        let parts = advice::parts(&task.text).into_iter().map(part).collect();
        Self { task, whole, parts, around: Arc::default() }
    }
}
