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
pub use export::ExportFormat;
pub use plan::{CONSTRAINT_LABEL, StoredPlan, StoredTask, action_stack};
pub use progress::{ActionStatus, Progress};
pub use reply::{ParsedReply, parse_reply};
pub use result::{
    Ambiguity, DecompositionResult, DirectionItem, Directions, Outputs, PrimaryIntent,
    RequestContext, SecondaryIntent, StackAction, Urgency,
};
pub use rules::RULES;
pub use schema::{Record, RequestOptions, SaveOptions, short_id};
pub use store::{RecordListing, RecordSummary, RecordTree, Store};
pub use stored::Stored;
pub use validate::{Validation, check, validate};
