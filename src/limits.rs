//! The sizes past which input is refused by name. Below them, cost grows linearly.

use crate::error::{Error, Result};

pub const INPUT_BYTES: usize = 8 << 20;
const STORED_BYTES: u64 = 128 << 20;
const SETTINGS_BYTES: u64 = 128 << 20;
const TASKS: usize = 10_000;
pub const ENTRIES: usize = 200_000;
pub const FRONT_MATTER_BYTES: usize = 64 << 10;
const LESSON_BYTES: usize = 16 << 10;
pub const YAML_DEPTH: usize = 32;

// Each line, value or word costs a hundred bytes or more, so size alone does not bound memory.
const YAML_BYTES: usize = 1 << 20;
const PROSE_BYTES: usize = 1 << 20;
const LINES: usize = 500_000;
const VALUES: usize = 500_000;
const STORED_VALUES: usize = 1_000_000;
const SETTINGS_VALUES: usize = 2_000_000;
const WORDS: usize = 500_000;

/// More tasks than this in one plan is a planning smell.
pub const ADVISED_TASKS: usize = 50;

const PARTS: &str = "split it into smaller parts";
const BY_HAND: &str = "edit it by hand";
const PLANS: &str = "split it into smaller plans";

pub fn check_input_size(bytes: usize) -> Result<()> {
    require(bytes <= INPUT_BYTES, "the input", "8 MiB", PARTS)
}

/// The size of an input, and its number of lines.
pub fn check_input(bytes: &[u8]) -> Result<()> {
    check_input_size(bytes.len())?;
    let fits = bytes.len() <= LINES || memchr::memchr_iter(b'\n', bytes).count() <= LINES;
    require(fits, "the input", "500,000 lines", PARTS)
}

pub fn check_yaml_size(bytes: usize) -> Result<()> {
    require(bytes <= YAML_BYTES, "the YAML", "1 MiB", "shorten it")
}

pub fn check_request_size(bytes: usize) -> Result<()> {
    require(bytes <= PROSE_BYTES, "the request", "1 MiB of prose", PARTS)
}

/// With its title, files and situations. Escaped, all of it still fits in front matter.
pub fn check_lesson_size(bytes: usize) -> Result<()> {
    require(bytes <= LESSON_BYTES, "the lesson", "16 KiB", "keep the rule, and link to the rest")
}

/// One task with its detail.
pub fn check_task_size(bytes: usize) -> Result<()> {
    require(bytes <= PROSE_BYTES, "this task", "1 MiB", PARTS)
}

/// Of JSON or TOML.
pub fn check_values(bytes: &[u8]) -> Result<()> {
    require(has_at_most(VALUES, bytes), "the input", "500,000 values", PARTS)
}

/// Values are counted by the marks before them, since parsing them is what costs.
fn has_at_most(values: usize, bytes: &[u8]) -> bool {
    bytes.len() <= values || memchr::memchr3_iter(b'{', b'[', b',', bytes).nth(values).is_none()
}

/// The words that tasks are aligned by.
pub fn check_word_count(count: usize) -> Result<()> {
    require(count <= WORDS, "the plan", "500,000 words", PLANS)
}

pub fn check_stored_size(bytes: u64) -> Result<()> {
    require(bytes <= STORED_BYTES, "the record", "128 MiB", PLANS)
}

/// The size of a record, and its number of values.
pub fn check_stored(json: &str) -> Result<()> {
    check_stored_size(json.len() as u64)?;
    require(has_at_most(STORED_VALUES, json.as_bytes()), "the record", "1,000,000 values", PLANS)
}

pub fn check_settings_size(bytes: u64) -> Result<()> {
    require(bytes <= SETTINGS_BYTES, "the settings file", "128 MiB", BY_HAND)
}

pub fn check_settings_values(json: &str) -> Result<()> {
    let fits = has_at_most(SETTINGS_VALUES, json.as_bytes());
    require(fits, "the settings file", "2,000,000 values", BY_HAND)
}

pub fn check_task_count(count: usize) -> Result<()> {
    require(count <= TASKS, "the input", "10,000 tasks", PLANS)
}

pub fn check_entry_count(count: usize) -> Result<()> {
    let help = "narrow it with --source-root, --scope or `ignore` in .pde.yaml";
    require(count <= ENTRIES, "the surface", "200,000 entries", help)
}

fn require(fits: bool, what: &str, limit: &str, help: &str) -> Result<()> {
    if fits {
        return Ok(());
    }
    Err(Error::new(format!("{what} is over the limit of {limit}")).help(help))
}
