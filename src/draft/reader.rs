//! What a dialect has to provide, and the draft as each one sees it.

use std::cell::OnceCell;

use super::markdown::Outline;
use super::reading::Reading;
use crate::error::Result;
use crate::plan::Dialect;

pub struct Reader {
    pub dialect: Dialect,
    /// How a task is written. It completes "write each task as …".
    pub task_form: &'static str,
    /// Every draft is put to every reader, so this has to be cheap where the answer is no.
    pub fit: fn(&Source) -> Fit,
    pub read: fn(&Source, &mut Reading) -> Result<()>,
}

/// How well a draft fits a dialect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    Possible,
    Likely,
    Certain,
}

impl Fit {
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::No }
    }
}

/// A draft's text. It is split into rows once, and only if a reader asks.
pub struct Source<'a> {
    pub text: &'a str,
    outline: OnceCell<Outline<'a>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, outline: OnceCell::new() }
    }

    pub fn outline(&self) -> &Outline<'a> {
        self.outline.get_or_init(|| Outline::new(self.text))
    }
}
