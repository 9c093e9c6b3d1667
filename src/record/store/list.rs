//! All the records at a glance: newest first, or as a tree.

use std::cmp::Reverse;
use std::collections::HashMap;

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{LATEST, RecordPlace, Store};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::files;
use crate::record::rules::UNREADABLE;

const DEFAULT_LIMIT: usize = 10;

#[derive(Debug, Serialize, JsonSchema)]
pub struct RecordSummary {
    pub id: String,
    pub timestamp: String,
    /// The primary intent, as "action → target".
    pub primary: String,
    pub secondary: usize,
    pub ambiguities: usize,
    pub actions: usize,
    pub done: usize,
    /// How many records stand above this one.
    pub depth: usize,
    pub parent_pde_id: Option<String>,
    pub folder_name: Option<String>,
    /// The ids of its children, oldest first.
    pub children: Vec<String>,
    #[serde(skip)]
    pub(super) place: RecordPlace,
}

#[derive(Debug)]
pub struct RecordListing {
    pub records: Vec<RecordSummary>,
    /// How many there are without the limit.
    pub total: usize,
    pub diagnostics: Vec<Diagnostic>,
}

/// Flat, since JSON readers refuse deep nesting.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RecordTree {
    /// Each record comes directly before its descendants.
    pub records: Vec<RecordSummary>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Store {
    /// Newest first: every record, or the direct children of `parent`. A `limit` of 0 is none.
    pub fn list(&self, parent: Option<&str>, limit: Option<usize>) -> Result<RecordListing> {
        let limit = limit.unwrap_or(if parent.is_some() { 0 } else { DEFAULT_LIMIT });
        let RecordTree { mut records, diagnostics } = self.tree(parent)?;
        if let Some(depth) = parent.and(records.first()).map(|parent| parent.depth) {
            records.retain(|record| record.depth == depth + 1);
        }
        records.sort_by_cached_key(|record| Reverse(age_order(record)));
        let total = records.len();
        records.truncate(if limit == 0 { total } else { limit });
        Ok(RecordListing { records, total, diagnostics })
    }

    /// Oldest first: every record, or `top` and its descendants.
    pub fn tree(&self, top: Option<&str>) -> Result<RecordTree> {
        let (places, mut diagnostics) = self.scan()?;
        let mut records = Vec::with_capacity(places.len());
        for summary in files::map_in_parallel(&places, Vec::new, |b, place| self.summary(b, place))
        {
            match summary {
                Ok(summary) => records.push(summary),
                Err(error) => {
                    let error = error.help("it was skipped; mend it, or move it out of .pde/");
                    diagnostics.push(error.into_diagnostic(UNREADABLE.name, Severity::Warning));
                }
            }
        }
        diagnostics.sort_by(|a, b| a.file.cmp(&b.file));
        records.sort_by_cached_key(age_order);
        let top = match top {
            None => None,
            Some(LATEST) => {
                Some(&records.last().ok_or_else(|| self.none_left(&diagnostics))?.place)
            }
            Some(name) => Some(self.choose(name, &places)?),
        };
        // Opened so that one that is corrupt is an error, and not an empty tree.
        let top = top.map(|place| self.open(place).map(|_| place.id.clone())).transpose()?;
        let mut records = in_tree_order(records);
        if let Some(start) = records.iter().position(|record| Some(&record.id) == top.as_ref()) {
            records.drain(..start);
            let depth = records[0].depth;
            let below = records[1..].iter().take_while(|record| record.depth > depth).count();
            records.truncate(1 + below);
        }
        Ok(RecordTree { records, diagnostics })
    }

    fn summary(&self, buffer: &mut Vec<u8>, place: &RecordPlace) -> Result<RecordSummary> {
        let is_read = files::read_into(&place.file, buffer).is_ok();
        let text = std::str::from_utf8(buffer).ok().filter(|_| is_read);
        let head = match text.and_then(|text| serde_json::from_str(text).ok()) {
            Some(head) => head,
            None => self.head_of_any(place)?,
        };
        let Head { timestamp, result, parent_pde_id, folder_name } = head;
        Ok(RecordSummary {
            id: place.id.clone(),
            timestamp,
            primary: format!("{} → {}", result.primary.action, result.primary.target),
            secondary: result.secondary.len(),
            ambiguities: result.ambiguities.len(),
            actions: result.action_stack.len(),
            done: result.action_stack.iter().filter(|action| action.completed).count(),
            depth: 0,
            parent_pde_id: parent_pde_id.or_else(|| place.inside.clone()),
            folder_name,
            children: Vec::new(),
            place: place.clone(),
        })
    }

    fn head_of_any(&self, place: &RecordPlace) -> Result<Head> {
        crate::text::json::parse_stored(&crate::text::json::pretty(&self.open(place)?.0.record)?)
    }
}

/// What a list needs of a well-formed file, which is several times faster to read than all of it.
#[derive(Deserialize)]
struct Head {
    timestamp: String,
    result: HeadResult,
    parent_pde_id: Option<String>,
    folder_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HeadResult {
    primary: HeadIntent,
    secondary: Vec<IgnoredAny>,
    action_stack: Vec<HeadAction>,
    ambiguities: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct HeadIntent {
    action: String,
    target: String,
}

#[derive(Deserialize)]
struct HeadAction {
    completed: bool,
}

fn age_order(record: &RecordSummary) -> (Option<jiff::Timestamp>, String) {
    (record.timestamp.parse().ok(), record.id.clone())
}

/// Sets depths and children. A record whose parent is gone, or is its own descendant, is a root.
fn in_tree_order(records: Vec<RecordSummary>) -> Vec<RecordSummary> {
    let indexes: HashMap<&str, usize> = records.iter().map(|r| r.id.as_str()).zip(0..).collect();
    let mut children = vec![Vec::new(); records.len()];
    let mut roots = Vec::new();
    for (index, record) in records.iter().enumerate() {
        match record.parent_pde_id.as_deref().and_then(|id| indexes.get(id)) {
            Some(&parent) => children[parent].push(index),
            None => roots.push(index),
        }
    }
    let mut waiting: Vec<Option<RecordSummary>> = records.into_iter().map(Some).collect();
    let mut ordered = Vec::with_capacity(waiting.len());
    for root in roots.into_iter().chain(0..waiting.len()) {
        let mut pending = vec![(root, 0)];
        while let Some((index, depth)) = pending.pop() {
            let Some(record) = waiting[index].take() else { continue };
            let below = children[index].iter().filter_map(|&child| waiting[child].as_ref());
            let ids = below.map(|child| child.id.clone()).collect();
            ordered.push(RecordSummary { depth, children: ids, ..record });
            pending.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
        }
    }
    ordered
}
