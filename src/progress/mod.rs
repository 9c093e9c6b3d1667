//! Working through a plan where it lies: the next task, and its tick.

mod budget;
mod choose;
mod names;
mod next;
mod page;
mod siblings;
mod source;
mod tick;
mod tracked;

pub use choose::only_open_plan;
pub use next::{NextOptions, next};
pub use page::Next;
pub use source::PlanSource;
pub use tick::{Ticked, Ticks, tick};
pub use tracked::Tracked;
