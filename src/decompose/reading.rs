//! What was understood of a request, before it takes the shape of a result.

use super::lexicon::VerbKind;
use super::pasted::Separated;
use crate::diagnostic::Diagnostic;
use crate::plan::Task;
use crate::record::{Ambiguity, Direction};

#[derive(Debug, Default)]
pub struct Understanding {
    /// As written. `order` works out which needs which.
    pub actions: Vec<Action>,
    /// What the whole is for, where a heading or an opening sentence says so.
    pub title: Option<Action>,
    /// What is forbidden.
    pub constraints: Vec<String>,
    /// What is said to be so.
    pub background: Vec<String>,
    /// The clearest sign in what was typed that something is wrong.
    pub symptom: Symptom,
    /// Questions about the request as a whole.
    pub doubts: Vec<Ambiguity>,
    /// How often the person changed their mind.
    pub corrections: usize,
    /// What was typed, and what was pasted around it.
    pub prompt: Separated,
    pub diagnostics: Vec<Diagnostic>,
    /// The tasks of the draft, if one was read. An action's `sentence` is its task's index.
    pub drafted: Vec<Task>,
}

#[derive(Debug, Clone, Default)]
pub struct Action {
    pub text: String,
    pub verb: String,
    pub target: String,
    /// What other clauses say about it.
    pub detail: String,
    pub kind: VerbKind,
    pub basis: Basis,
    pub line: usize,
    pub is_done: bool,
    /// It starts an item of a list, where standing next to another says little.
    pub is_item: bool,
    pub link: OrderWord,
    /// Actions of one sentence or list item share a number.
    pub sentence: usize,
    /// It speaks of earlier work, with a word such as "it" or "the results".
    pub refers_back: bool,
    /// Stems of the words that name what it works on.
    pub topics: Vec<String>,
    /// The short noun phrase that a later "it" can stand for.
    pub object: Option<String>,
    /// Its object is tests, documents or a message, whatever its verb.
    pub product: Option<Product>,
    pub files: Vec<String>,
    /// Indexes of the actions that come before it: the stated ones, and after `order` all of them.
    pub needs: Vec<usize>,
    /// Its plan declares what it needs, so nothing is inferred.
    pub is_placed: bool,
}

/// The order word that an action carries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum OrderWord {
    #[default]
    None,
    /// Beside the others.
    Also,
    /// Beside the action before it: declared parallel, or the other branch of its condition.
    Parallel,
    /// After all that was said so far.
    Then,
    /// Before what is said next.
    First,
    /// Before all the others, wherever they stand.
    Foremost,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Product {
    Tests,
    Documents,
    Message,
}

/// How plainly a text says that something is wrong.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symptom {
    #[default]
    None,
    /// "The list is too long" may be a fault, or a matter of taste.
    Faint,
    /// "The list does not load."
    Clear,
}

/// Why an action is believed to be asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Basis {
    /// An imperative, or a task of a plan.
    #[default]
    Command,
    /// A wish, a question, a "should" or a bare list item.
    Indirect,
    /// A symptom or a pasted failure, with no verb.
    Reported,
    /// The verb is known only by its position, or the object not at all.
    Guessed,
    Hedged,
    /// Named as a part of other work.
    Implied,
    /// No action was found.
    None,
}

impl Action {
    pub fn is_implicit(&self) -> bool {
        matches!(self.basis, Basis::Hedged | Basis::Implied)
    }

    /// "Maybe add tests" may be left undone. "A form with tests" asks for them.
    pub fn is_optional(&self) -> bool {
        self.basis == Basis::Hedged
    }

    /// The kind of work once its object is considered: writing tests is testing.
    pub fn work(&self) -> VerbKind {
        match self.product {
            Some(Product::Tests) => VerbKind::Test,
            Some(Product::Documents) => VerbKind::Document,
            Some(Product::Message) => VerbKind::Tell,
            None => self.kind,
        }
    }

    pub fn direction(&self) -> Direction {
        match self.work() {
            VerbKind::Design => Direction::East,
            VerbKind::Study | VerbKind::Explain => Direction::South,
            VerbKind::Test => Direction::West,
            _ => Direction::North,
        }
    }

    pub fn names_any(&self, topics: &[String]) -> bool {
        topics.iter().any(|topic| self.topics.contains(topic))
    }

    pub fn add_detail(&mut self, detail: &str) {
        if !self.detail.is_empty() {
            self.detail.push('\n');
        }
        self.detail.push_str(detail);
    }
}
