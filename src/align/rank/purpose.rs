//! How well what an entry is for, as its name says, suits a task's kind of work and technology.

use super::corpus::Corpus;
use crate::align::count::{NAME_WORDS, Sense};
use crate::align::lexicon::Topic;
use crate::align::request::TaskQuery;
use crate::align::technology;
use crate::align::weights::{NARROWING, VAGUE_IN_NAME, WIDENING_WORD};
use crate::align::work;

/// Each figure is from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub struct Purpose {
    /// The kind of work in its name that the task most surely is.
    pub work: Option<Topic>,
    /// How surely the task is each kind of work in its name.
    pub work_certainty: f32,
    /// The technology in its name that the task is least surely in.
    pub technology: Option<Topic>,
    /// It is 1 where the name has no technology.
    pub technology_certainty: f32,
    /// It is 1 where the name has no subject beyond what the task says.
    pub generality: f32,
    /// How surely the task is of the kind of work that its technology serves.
    pub served: f32,
}

impl Purpose {
    /// `said` is how fully the task's own words cover each word of the name.
    pub fn of(entry: usize, corpus: &Corpus, query: &TaskQuery, said: [f32; NAME_WORDS]) -> Self {
        let mut purpose =
            Self { technology_certainty: 1.0, work_certainty: 1.0, ..Self::default() };
        let mut unsaid = 0.0;
        for (word, said) in corpus.entries[entry].name.words.iter().zip(said) {
            match word.sense {
                Sense::Filler => {}
                Sense::Vague => unsaid += VAGUE_IN_NAME * (1.0 - said),
                Sense::Subject(narrowing) => {
                    let share = if word.widens { WIDENING_WORD } else { 1.0 };
                    unsaid += share * narrowing * word.idf * (1.0 - said);
                }
                Sense::Work(work) => purpose.add_work(work, query.works.get(work), word.widens),
                Sense::Technology(it) if corpus.is_usual(it) => {}
                Sense::Technology(it) => {
                    let certainty = query.technologies.certainty(it);
                    if certainty <= purpose.technology_certainty {
                        (purpose.technology, purpose.technology_certainty) = (Some(it), certainty);
                    }
                    let served = work::served_by(it).map_or(0.0, |work| query.works.get(work));
                    purpose.served = purpose.served.max(served);
                }
            }
        }
        purpose.generality = libm::expf(-NARROWING * unsaid);
        purpose
    }

    fn add_work(&mut self, work: Topic, certainty: f32, widens: bool) {
        // `feature-analysis` is for analysis, and not for writing a feature.
        if self.work.is_none_or(work::is_plain_code)
            || (!work::is_plain_code(work) && (certainty > self.work_certainty) == widens)
        {
            (self.work, self.work_certainty) = (Some(work), certainty);
        }
    }

    /// Nothing in its name sets it apart from the task.
    pub fn breadth(&self) -> f32 {
        self.technology_certainty * self.generality
    }

    /// It is named for the task's kind of work, like `code-review`.
    pub fn for_work(&self) -> f32 {
        self.work.map_or(0.0, |_| self.work_certainty * self.breadth())
    }

    /// It is named for a kind of work that the task is not.
    pub fn for_other_work(&self) -> f32 {
        self.work.map_or(0.0, |_| 1.0 - self.work_certainty)
    }

    /// It is named for the task's language and nothing narrower, like `rust-patterns`.
    pub fn for_language(&self) -> f32 {
        let is_for_language =
            self.work.is_none() && self.technology.is_some_and(technology::is_language);
        f32::from(is_for_language) * self.technology_certainty * self.breadth()
    }

    /// The same for a framework or a tool.
    pub fn for_tool(&self) -> f32 {
        let is_for_tool =
            self.work.is_none() && self.technology.is_some_and(|it| !technology::is_language(it));
        f32::from(is_for_tool) * self.breadth()
    }
}
