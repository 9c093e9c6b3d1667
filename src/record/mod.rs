//! Decompositions as they are stored in `.pde/`: their schema, their Markdown and the store.

mod export;
mod fields;
mod normalize;
mod numbering;
mod numbers;
mod plan;
mod progress;
mod reply;
mod resolve;
mod result;
mod rules;
mod schema;
mod settle;
mod steps;
mod store;
mod stored;
mod validate;

pub use crate::plan::Direction;
pub use export::Format;
pub use plan::{CONSTRAINT_LABEL, StoredPlan, StoredTask, action_stack};
pub use progress::{Progress, Step};
pub use reply::{Parsed, parse_reply};
pub use result::{
    Action, Ambiguity, Context, DecompositionResult, DirectionItem, Directions, Outputs,
    PrimaryIntent, SecondaryIntent, Urgency,
};
pub use rules::RULES;
pub use schema::{Options, Record, SaveOptions, short_id};
pub use store::{Listing, Store, Summary, Tree};
pub use stored::Stored;
pub use validate::{Validation, check, validate};
