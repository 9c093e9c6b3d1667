//! A task, as it travels from a draft through a record to a project plan and a workflow.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{Direction, Skill};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Task {
    #[serde(rename = "task")]
    pub text: String,
    /// Where the task starts in its draft, from 1.
    pub line: usize,
    #[serde(flatten, serialize_with = "with_done")]
    #[schemars(with = "StateKeys")]
    pub state: State,
    pub id: Option<String>,
    /// The lines that describe the task further.
    pub detail: String,
    /// The same as it was written, with code blocks and tables. Use [`Task::whole_detail`].
    #[serde(skip)]
    pub body: String,
    pub files: Vec<String>,
    /// Those of its files that it is plainly told to create.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creates: Vec<String>,
    /// Those that it is plainly told to change.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    /// Ids of the requirements that it cites, such as `FR-001`, `US1` or `1.2`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requirements: Vec<String>,
    /// Ids of the tasks that the plan says must come first.
    pub depends_on: Vec<String>,
    /// Marked as able to run beside its neighbours.
    pub parallel: bool,
    pub optional: bool,
    /// A stop for a person to decide or verify.
    pub checkpoint: bool,
    /// The index in the plan of the task that this one is a part of, from 0.
    pub parent: Option<usize>,
    /// The heading that the task stands under.
    pub section: Option<String>,
    /// The kind of work, once a decomposition has worked it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    /// The entries that were chosen for the task when the plan was made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skills: Vec<Skill>,
}

impl Task {
    pub fn new(text: impl Into<String>, line: usize) -> Self {
        Self { text: text.into(), line, ..Self::default() }
    }

    /// Whether work is left: the task is neither done nor cancelled.
    pub fn is_open(&self) -> bool {
        self.state.is_open()
    }

    /// Its detail with any code blocks and tables.
    pub fn whole_detail(&self) -> &str {
        if self.body.is_empty() { &self.detail } else { &self.body }
    }

    /// Its id and the start of its text, for a message.
    pub fn label(&self) -> String {
        let text = crate::text::shorten(&self.text, 100);
        self.id.as_ref().map(|id| format!("{id} {text}")).unwrap_or(text)
    }

    /// The start of the detail, which says what the task is about. The rest says how to do it.
    pub fn opening(&self) -> &str {
        const BYTES: usize = 600;
        &self.detail[..self.detail.floor_char_boundary(BYTES)]
    }

    /// The words of its text, its opening and its files.
    pub fn word_count(&self) -> usize {
        let files = self.files.iter().map(String::as_str);
        let mut count = 0;
        for text in files.chain([&self.text, self.opening()]) {
            crate::text::words::for_each(text, |_| count += 1);
        }
        count
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    #[default]
    Open,
    InProgress,
    Done,
    Cancelled,
}

impl State {
    /// The state in a format that knows only a tick.
    pub fn done_if(is_ticked: bool) -> Self {
        if is_ticked { Self::Done } else { Self::Open }
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Open | Self::InProgress)
    }

    /// What stands in its checkbox.
    pub fn mark(self) -> char {
        [' ', '~', 'x', '-'][self as usize]
    }
}

#[derive(Serialize, JsonSchema)]
struct StateKeys {
    /// Whether no work is left: the task is done or cancelled.
    done: bool,
    state: State,
}

fn with_done<S: Serializer>(state: &State, serializer: S) -> Result<S::Ok, S::Error> {
    StateKeys { done: !state.is_open(), state: *state }.serialize(serializer)
}
