//! The ways in which a plan can be written.

use std::fmt;

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// Bullets, checkboxes or bare lines
    #[value(alias = "todo")]
    List,
    /// A JSON array of strings
    Json,
    /// `<task>` elements
    Gsd,
    /// Checkboxes with ids such as T001
    #[value(alias = "spec-kit")]
    Speckit,
    /// Checkboxes numbered 1, 1.1, 2
    Kiro,
    /// Checkboxes numbered 1.1 under headings
    Openspec,
    /// `Task N` headings with steps
    Superpowers,
    /// `todos` in the front matter
    Cursor,
    /// The steps of a plan document
    Claude,
    /// JSON objects with titles and subtasks
    #[value(alias = "task-master")]
    Taskmaster,
}

impl Dialect {
    /// Whether this is a recognised plan document, as against a bare list of tasks.
    pub fn is_document(self) -> bool {
        !matches!(self, Self::List | Self::Json)
    }

    /// Completes "write …".
    pub fn task_form(self) -> &'static str {
        match self {
            Self::List => "each task as a bullet, a checkbox or a line of its own",
            Self::Json => "each task as a string in the array",
            Self::Gsd => "each task as `<task><name>…</name></task>`",
            Self::Speckit => "each task as `- [ ] T001 …`",
            Self::Kiro | Self::Openspec => "each task as `- [ ] 1.1 …`",
            Self::Superpowers => "each task as a heading `### Task 1: …`",
            Self::Cursor => "each task as the `content` of an item of `todos`",
            Self::Claude => "each task as a numbered heading, or as an item under `## Steps`",
            Self::Taskmaster => "each task as an object with a `title` in `tasks`",
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}
