//! Aligns tasks with the entries of a surface.
//!
//! The tasks are read first (`request`), so that reading the entries (`skim`) counts only their
//! terms (`count`). Then `rank` scores, `advice` comments and `vocabulary` packs the budget.

mod advice;
mod aligner;
mod alignment;
mod citations;
mod confidence;
mod corrections;
mod count;
mod draft;
mod eval;
mod explain;
mod history;
mod lexicon;
mod likeness;
mod mentions;
mod merges;
mod options;
mod pass;
#[cfg(test)]
mod plain;
mod project;
mod query;
mod rank;
mod request;
mod skim;
mod slips;
mod technology;
mod terms;
mod ties;
mod vocabulary;
mod weighted;
mod weights;
mod why;
mod wishes;
mod work;

pub use advice::Change;
pub use alignment::{AlignedTask, Alignment, Match};
pub use confidence::Confidence;
pub use draft::align_draft;
pub use eval::{Evaluation, Miss, evaluate};
pub use explain::Explanation;
pub use history::{cited_by_document, cited_by_tasks};
pub use likeness::{Profiles, is_specific, keywords};
pub use mentions::Names;
pub use options::Options;
pub use pass::{align, align_plans};
pub use work::stated_work;
