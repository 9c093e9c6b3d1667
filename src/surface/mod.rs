//! The surface: every skill, command, template and lesson that an agent could use.
//!
//! `find` lists the files and `scan` reads them. Nothing is saved between calls.

mod builtin;
mod entry;
mod find;
mod ignore;
mod layout;
mod naming;
mod paths;
mod scan;
mod show;
mod source;
mod store;
mod switches;

pub use entry::{Depth, Document, Entry, Index, Origin, Stats, Status};
pub use find::{Scope, Selection};
pub use ignore::Ignore;
pub use layout::{Place, SKILL_FILE, is_kit_name, is_skill_file, place_of};
pub use paths::Paths;
pub use scan::rule;
pub use show::{Shown, show};
pub use store::lesson_store;

pub use crate::harness::{Harness, Kind};

use crate::diagnostic::Diagnostic;
use source::Source;
use switches::Switches;

const MISSING_ROOT: &str = "missing-root";
const EMPTY_ROOT: &str = "empty-root";
const BUILTIN_SURFACE: &str = "builtin-surface";
const UNREADABLE: &str = "unreadable-entry";

/// The files that hold entries, not yet read.
#[derive(Debug, Default)]
pub struct Surface {
    /// By kind, and within a kind the nearest first.
    sources: Vec<Source>,
    switches: Switches,
    /// The working folder, from the project's root.
    cwd: String,
    skipped_roots: Vec<String>,
    diagnostics: Vec<Diagnostic>,
}

impl Surface {
    /// A surface in memory, from the kind, name, file and text of each entry.
    pub fn of_texts(texts: impl IntoIterator<Item = (Kind, String, String, String)>) -> Self {
        let source = |(kind, name, file, text): (Kind, String, String, String)| {
            let harness = layout::harness_of(&file);
            Source { harness, ..Source::of_text(kind, name, file, text.into(), Origin::Project) }
        };
        Self { sources: texts.into_iter().map(source).collect(), ..Self::default() }
    }

    /// Lets the caller answer without waiting for a long list of files to be freed.
    pub fn drop_later(self) {
        crate::files::drop_later(self.sources);
    }

    /// For an alignment that goes into a plan or a record, which others will read.
    pub fn without_private(mut self) -> Self {
        self.sources.retain(|source| !source.is_private());
        self
    }

    /// Each listed file with what its path says about it and whether that is a guess, and what listing them had to say.
    pub fn into_files(self) -> (Vec<(String, Place, bool)>, Vec<Diagnostic>) {
        let file = |Source { kind, name, file, harness, is_guessed, .. }| {
            (file, Place { kind, harness, name }, is_guessed)
        };
        (self.sources.into_iter().map(file).collect(), self.diagnostics)
    }
}

/// Whether `diagnostic` says that the surface is not the one the caller expects. Plain text output
/// holds these too, since planners throw stderr away.
pub fn is_notice(diagnostic: &Diagnostic) -> bool {
    [MISSING_ROOT, EMPTY_ROOT, BUILTIN_SURFACE].contains(&diagnostic.rule)
}
