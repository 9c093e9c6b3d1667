//! The kind of work that a task is, such as testing or debugging. `lexicon/data/work.txt` lists them.
//!
//! A skill is mostly about a kind of work, and a task seldom says its kind: a bug report never says
//! "debug". So the kind is read from the task's verb, object, files, section and plan.

mod clauses;
mod files;

use super::lexicon::{self, Role, Topic};
use super::weighted::Weighted;
use crate::plan::Task;

pub use files::technologies_of;

/// What the heading or parent above a task, its detail and its plan count for, beside its own words.
const SECTION: f32 = 0.65;
const DETAIL: f32 = 0.6;
const PLAN: f32 = 0.5;
/// From here on, a task has said its kind, and its surroundings add little.
const CLEAR: f32 = 0.6;
const BESIDE_CLEAR: f32 = 0.4;
/// How much a narrower kind of coding, such as building a page, takes from plain coding.
const NARROWER_CODE: f32 = 0.3;
/// A task of no known kind is most often code.
const UNSAID_CODE: f32 = 0.8;

/// For each kind of work, how sure it is that a task is of it, from 0 to 1.
#[derive(Debug, Clone, Default)]
pub struct Works {
    kinds: Weighted<Topic>,
    /// How sure it is that the task means writing code, of whatever kind.
    pub coding: f32,
}

/// The kind named `label`.
fn kind(label: &str) -> Topic {
    lexicon::find(label, Role::Work).expect("work.txt has the kinds that the code asks for")
}

/// Whether `work` is writing code and nothing narrower, as for a new feature.
pub fn is_plain_code(work: Topic) -> bool {
    work.label() == "code"
}

fn is_coding(work: Topic) -> bool {
    work.family() == "code"
}

/// The kind of work that a technology serves, such as testing for a test runner.
pub fn served_by(technology: Topic) -> Option<Topic> {
    lexicon::find(technology.family(), Role::WorkFamily)
}

/// Each kind of work that the words of `line` state, with how sure that is.
pub fn stated_work(line: &str) -> Vec<(&'static str, f32)> {
    clauses::read(line).iter().map(|(work, certainty)| (work.label(), certainty)).collect()
}

impl Works {
    /// From the task's own line and files.
    pub fn stated_by(task: &Task, title: &str) -> Self {
        let mut works = clauses::read(title);
        let beside_words = if works.is_other_than_coding() { BESIDE_CLEAR } else { 1.0 };
        works.raise_by(&files::read(&task.files), beside_words);
        works
    }

    /// Adds what the task's surroundings suggest. `mentions` counts each kind's words in a detail of
    /// `length` words.
    pub fn among(
        mut self,
        above: &str,
        plan: &Self,
        mentions: &Weighted<Topic>,
        length: usize,
    ) -> Self {
        let code = kind("code");
        let is_clear =
            |works: &Self| works.iter().any(|(work, sure)| work != code && sure >= CLEAR);
        let unless_clear = |works: &Self| if is_clear(works) { BESIDE_CLEAR } else { 1.0 };
        self.raise_by(&clauses::read(above), SECTION * unless_clear(&self));
        let is_said_to_be_code = self.kinds.get(code) > 0.0;
        // Detail and neighbours mention tests and errors whatever the task is, so they have no say here.
        let most = |coding| self.most(|work| work != code && is_coding(work) == coding);
        let coding =
            (1.0 - most(false)).max(most(true) - most(false) / 2.0) - NARROWER_CODE * most(true);
        let share = unless_clear(&self);
        for (work, count) in mentions.iter() {
            self.kinds.raise(work, DETAIL * share * count / (count + 2.0 + length as f32 / 30.0));
        }
        self.raise_by(plan, PLAN * share);
        self.coding = coding.max(0.0) * if is_said_to_be_code { 1.0 } else { UNSAID_CODE };
        self.kinds.set(code, self.coding * f32::from(is_said_to_be_code));
        self
    }

    /// The mean over a plan's tasks.
    pub fn mean<'a>(all: impl ExactSizeIterator<Item = &'a Self>) -> Self {
        let (count, mut mean) = (all.len() as f32, Weighted::default());
        all.flat_map(Self::iter).for_each(|(work, sure)| mean.add(work, sure / count));
        Self { kinds: mean, coding: 0.0 }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Topic, f32)> {
        self.kinds.iter()
    }

    pub fn get(&self, work: Topic) -> f32 {
        self.kinds.get(work)
    }

    pub fn mechanical(&self) -> f32 {
        self.get(kind("mechanical"))
    }

    /// The name of the likeliest kind. Any kind that is clear comes before plain coding.
    pub fn label(&self) -> &'static str {
        let code = kind("code");
        let others =
            self.iter().filter(|&(work, sure)| work != code && sure >= CLEAR.min(self.coding));
        others.reduce(|a, b| if b.1 > a.1 { b } else { a }).map_or(code, |(work, _)| work).label()
    }

    fn is_other_than_coding(&self) -> bool {
        self.most(|work| !is_coding(work)) >= CLEAR
    }

    fn most(&self, is_wanted: impl Fn(Topic) -> bool) -> f32 {
        self.iter().filter(|&(work, _)| is_wanted(work)).map(|(_, sure)| sure).fold(0.0, f32::max)
    }

    fn raise_by(&mut self, other: &Self, share: f32) {
        other.iter().for_each(|(work, sure)| self.kinds.raise(work, sure * share));
    }
}
