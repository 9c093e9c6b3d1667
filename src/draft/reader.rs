//! What a dialect has to provide, and the draft as each one sees it.

use std::cell::OnceCell;

use super::data::{Lists, Node, json};
use super::markdown::Outline;
use super::reading::PlanBuilder;
use crate::error::Result;
use crate::plan::Dialect;

pub struct DialectReader {
    pub dialect: Dialect,
    /// How a task is written. It completes "write each task as …".
    pub task_form: &'static str,
    /// Where its tool keeps plans, from the project's root. Each part may hold one `*`.
    pub homes: &'static [&'static str],
    /// Every draft is put to every reader, so this has to be cheap where the answer is no.
    pub fit: fn(&DraftSource) -> DialectFit,
    pub read: for<'a> fn(&DraftSource<'a>, &mut PlanBuilder<'a>) -> Result<()>,
}

/// How well a draft fits a dialect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DialectFit {
    No,
    Possible,
    Likely,
    Certain,
}

impl DialectFit {
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::No }
    }
}

/// A draft's text. It is parsed as Markdown or as JSON once, and only if a reader asks.
pub struct DraftSource<'a> {
    pub text: &'a str,
    outline: OnceCell<Outline<'a>>,
    json: OnceCell<Result<Node<'a>>>,
    pub is_json: bool,
}

impl<'a> DraftSource<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, outline: OnceCell::new(), json: OnceCell::new(), is_json: json::is_json(text) }
    }

    pub fn json(&self) -> Result<&Node<'a>> {
        self.json.get_or_init(|| json::parse(self.text)).as_ref().map_err(Clone::clone)
    }

    /// The first task, if the draft is valid JSON.
    pub fn first_json_task(&self) -> Option<&Node<'a>> {
        Lists::first(self.is_json.then(|| self.json().ok())??)
    }

    pub fn outline(&self) -> &Outline<'a> {
        self.outline.get_or_init(|| Outline::new(self.text))
    }
}
