//! A record: a request, its decomposition and its place among other records.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DecompositionResult, Plan};

/// Of the keys that `pde` adds to mcp-pde's format. A record without one was written by another tool.
pub const FORMAT_VERSION: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Record {
    pub id: String,
    pub timestamp: String,
    pub prompt: String,
    pub result: DecompositionResult,
    pub options: Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_pde_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format_version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    /// Only in the reply to a save, never in the file.
    #[serde(rename = "markdownPath", skip_serializing_if = "Option::is_none")]
    pub markdown_path: Option<String>,
}

impl Record {
    /// A record with a new id and the present time, not yet stored.
    pub fn new(prompt: &str, result: DecompositionResult, options: Options, plan: Plan) -> Self {
        Self {
            id: uuid::Uuid::new_v4().to_string(),
            timestamp: format!("{:.3}", jiff::Timestamp::now()),
            prompt: prompt.to_owned(),
            result,
            options,
            format_version: Some(FORMAT_VERSION),
            plan: Some(plan),
            ..Self::default()
        }
    }

    pub(super) fn is_from_a_later_release(&self) -> bool {
        self.format_version > Some(FORMAT_VERSION)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// Keep what the request only hints at.
    pub extract_implicit: bool,
    /// Say which action waits for which.
    pub map_dependencies: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { extract_implicit: true, map_dependencies: true }
    }
}

/// Where a new record goes, and what goes with it.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct SaveOptions {
    /// Store it as a child of this plan
    #[serde(rename = "parent_pde_id")]
    pub parent: Option<String>,
    /// Also write an AGENTS.md beside it
    #[serde(default)]
    pub agents_md: bool,
}
