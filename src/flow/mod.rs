//! Workflows that skip what cannot run: find one, forecast its path, and step through it.

mod catalog;
mod check;
mod definition;
mod forecast;
mod library;
mod matching;
mod rules;
mod run;
mod servers;

pub use catalog::{Catalog, Definition, definition, find};
pub use check::{check, is_workflow};
pub use forecast::StepState;
pub use rules::RULES;
pub use run::{
    CurrentStep, Given, InputRole, Overview, RunAction, RunState, RunStatus, RunSummary, Runs,
    Started, StepReply,
};
