//! Working through a plan where it lies: the next task, and its tick.

mod choose;
mod names;
mod next;
mod page;
mod tick;
mod tracked;

pub use next::{Next, NextOptions, next};
pub use tick::{Ticked, Ticks, tick};
pub use tracked::Tracked;
