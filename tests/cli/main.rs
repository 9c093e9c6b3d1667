//! Behaviour, tested through the real binary in scratch folders. One test program links once.

mod align;
mod architecture;
mod brief;
mod check;
mod decompose;
mod docs;
mod encodings;
#[cfg(unix)]
mod faults;
mod flow;
#[cfg(unix)]
mod git;
mod hook;
#[cfg(unix)]
mod hook_note;
mod install;
mod journey;
mod learn;
mod limits;
mod mcp;
mod progress;
mod project;
mod properties;
mod record;
pub mod support;
mod surface;
mod tasks;
mod usage;
mod workdir;
