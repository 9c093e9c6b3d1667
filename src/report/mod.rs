//! Tells the keeper of a collection which entries earn their tokens, from the project's plans.
//!
//! `evidence` finds what each task matches and cites. Every other file draws one conclusion.

mod evidence;
mod gaps;
mod miscited;
mod rivals;
mod wording;

use std::path::PathBuf;

use serde::Serialize;

use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::surface::{Entry, Kind, Selection, Status};
use crate::text;
use evidence::Usage;

pub use evidence::Example;

#[derive(Debug, Serialize)]
pub struct SkillReport {
    pub plans: usize,
    pub tasks: usize,
    /// What the `always_listed` entries cost together.
    pub listing_tokens: usize,
    /// The most used first, and the costliest first among equals.
    pub entries: Vec<EntryRow>,
    /// The names of the entries that nothing matches or cites. Without plans there are none.
    pub unused: Vec<String>,
    pub cited_unmatched: Vec<miscited::Miscited>,
    pub rivals: Vec<rivals::Pair>,
    pub gaps: Vec<gaps::Gap>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize)]
pub struct EntryRow {
    pub name: String,
    pub kind: Kind,
    pub file: String,
    /// An estimate for its name and description.
    pub tokens: usize,
    /// Whether a harness spends those tokens in every session.
    pub always_listed: bool,
    pub matched: usize,
    pub cited: usize,
    pub rival: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
}

/// Reports on `plans`, or on the project's own if there are none.
pub fn report(
    workspace: &Workspace,
    plans: &[PathBuf],
    selection: &Selection,
) -> Result<SkillReport> {
    let evidence = Usage::gather(workspace, plans, selection)?;
    let (rivals, closest) = rivals::find(&evidence);
    let row = |(entry, rival): (&Entry, Option<usize>)| EntryRow {
        name: entry.name.clone(),
        kind: entry.kind,
        file: entry.file.clone(),
        tokens: text::estimate_tokens(&format!("- {}: {}", entry.name, entry.description)),
        always_listed: matches!(entry.kind, Kind::Skill | Kind::Command | Kind::Agent)
            && entry.path.is_some()
            && !entry.manual_only,
        matched: 0,
        cited: 0,
        rival: rival.map(|rival| evidence.entries[rival].name.clone()),
        status: entry.status,
    };
    let mut entries: Vec<EntryRow> = evidence.entries.iter().zip(closest).map(row).collect();
    for found in evidence.tasks.iter().flat_map(|task| &task.matches) {
        entries[found.entry].matched += 1;
    }
    for &entry in evidence.citations.iter().flat_map(|citing| &citing.entries) {
        entries[entry].cited += 1;
    }
    entries.sort_by_key(|row| std::cmp::Reverse((row.matched + row.cited, row.tokens)));
    let unused = entries.iter().filter(|row| !row.is_used() && !evidence.plans.is_empty());
    let wording = wording::Wording::of(&evidence.tasks);
    Ok(SkillReport {
        plans: evidence.plans.len(),
        tasks: evidence.tasks.len(),
        listing_tokens: entries.iter().filter(|row| row.always_listed).map(|row| row.tokens).sum(),
        unused: unused.map(|row| row.name.clone()).collect(),
        entries,
        cited_unmatched: miscited::find(&evidence, &wording),
        rivals,
        gaps: gaps::find(&evidence, &wording),
        diagnostics: evidence.diagnostics,
    })
}

impl EntryRow {
    pub fn is_used(&self) -> bool {
        self.matched + self.cited > 0
    }
}
