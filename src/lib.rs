//! Turns a request or draft plan into tasks, aligns each with the installed agent skills, checks
//! the plan, and stores and tracks it.
//!
//! [`run`] is the whole public interface: programs use `pde` through its commands or over MCP.
//!
//! The modules are listed by layer. Each uses only those below it; see `docs/architecture.md`.

// Front ends.
mod cli;
mod hook;
mod mcp;

// Operations.
mod ops;

// Features.
mod check;
mod flow;
mod install;
mod progress;
mod project;

// Core.
mod align;
mod brief;
mod decompose;
mod draft;
mod record;
mod report;
mod surface;

// Ground.
mod assets;
mod config;
mod diagnostic;
mod error;
mod files;
mod git;
mod harness;
mod learn;
mod limits;
mod plan;
mod text;

#[cfg(any(fuzzing, test))]
pub mod fuzzing;
#[cfg(test)]
mod testing;

pub use cli::run;
