//! A record: a request, its decomposition and its place among other records.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CONSTRAINT_LABEL, DecompositionResult, StoredPlan};
use crate::text::{self, markdown};

/// Of the keys that `pde` adds to mcp-pde's format. A record without one was written by another tool.
pub const FORMAT_VERSION: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Record {
    pub id: String,
    pub timestamp: String,
    pub prompt: String,
    pub result: DecompositionResult,
    pub options: RequestOptions,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_pde_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format_version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<StoredPlan>,
    /// Only in the reply to a save, never in the file.
    #[serde(rename = "markdownPath", skip_serializing_if = "Option::is_none")]
    pub markdown_path: Option<String>,
}

impl Record {
    /// A record with a new id and the present time, not yet stored.
    pub fn new(
        prompt: &str,
        result: DecompositionResult,
        options: RequestOptions,
        plan: StoredPlan,
    ) -> Self {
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

    pub fn constraints(&self) -> &[String] {
        self.plan.as_ref().map_or(&[], |plan| &plan.constraints)
    }

    /// The assumptions that do not just repeat a constraint.
    pub fn assumptions(&self) -> Vec<String> {
        let constraints: HashSet<&str> = self.constraints().iter().map(String::as_str).collect();
        let is_repeat = |text: &str| {
            text.strip_prefix(CONSTRAINT_LABEL).is_some_and(|rest| constraints.contains(rest))
        };
        self.result.context.assumptions.iter().filter(|text| !is_repeat(text)).cloned().collect()
    }

    /// The request, if it was prose. It holds the background that the tasks leave out.
    pub fn request(&self) -> Option<String> {
        const LONGEST: usize = 1000;
        let is_block =
            |line| markdown::heading(line).is_some() || markdown::list_item(line).is_some();
        let is_prose = !self.prompt.trim().is_empty() && !self.prompt.lines().any(is_block);
        is_prose.then(|| text::shorten(&text::one_line(&self.prompt), LONGEST))
    }

    /// The main intent, unless that is like "fix it", which says nothing away from its request.
    pub fn title(&self) -> String {
        let primary = &self.result.primary;
        let is_empty = ["it", "them", "this", "that", "why"].contains(&primary.target.as_str());
        match is_empty.then(|| self.request()).flatten() {
            Some(request) => request.split(". ").next().unwrap_or(&request).to_owned(),
            None => text::capitalised(&format!("{} {}", primary.action, primary.target)),
        }
    }

    pub(super) fn is_from_a_later_release(&self) -> bool {
        self.format_version > Some(FORMAT_VERSION)
    }
}

/// The start of a UUID, which is enough to name its record.
pub fn short_id(id: &str) -> &str {
    if uuid::Uuid::try_parse(id).is_ok() { id.get(..8).unwrap_or(id) } else { id }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RequestOptions {
    /// Keep what the request only hints at.
    pub extract_implicit: bool,
    /// Say which action waits for which.
    pub map_dependencies: bool,
}

impl Default for RequestOptions {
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
