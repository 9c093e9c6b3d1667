//! The one pass over a surface: each file is read, parsed, shown to the caller and forgotten.

mod clashes;
mod describe;
mod duplicates;
mod facts;
mod lessons;
mod parse;
mod read;
mod skim;
mod succession;

use std::ops::Range;

use super::entry::Disabled;
use super::source::Source;
use super::{Depth, Document, Entry, Index, Surface};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files::{self, FILES_IN_BATCH};
use crate::limits;
use succession::Digests;

pub use clashes::settle_clashes;
pub use describe::rule;
pub use duplicates::drop_duplicates;
pub use succession::link_successors;

type DepthOf<'a> = &'a (dyn Fn(&Source) -> Depth + Sync);

/// An entry with the file it came from and what the visit made of it.
pub struct Scanned<'a, T> {
    pub source: &'a Source,
    pub entry: Entry,
    pub value: T,
    name_key: u64,
    /// Of its name and its file, for finding what replaces what.
    digests: [Digests; 2],
    /// The entries that it says it replaces, as written.
    supersedes: Vec<String>,
}

/// What reading some files gave.
pub struct Reading<'a, T> {
    pub scanned: Vec<Scanned<'a, T>>,
    pub disabled: Vec<Disabled>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Reading<'_, T> {
    fn new(files: usize, diagnostics: Vec<Diagnostic>) -> Self {
        Self { scanned: Vec::with_capacity(files), disabled: Vec::new(), diagnostics }
    }

    fn add(&mut self, later: Self) {
        self.scanned.extend(later.scanned);
        self.disabled.extend(later.disabled);
        self.diagnostics.extend(later.diagnostics);
    }
}

impl Surface {
    /// Calls `visit` on every entry that is not turned off, on several threads, each with its own
    /// state from `init`. The values line up with the index's entries.
    pub fn scan<S, T: Send>(
        &self,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<(Index, Vec<T>)> {
        self.scan_to(&|_| Depth::Whole, init, visit)
    }

    fn scan_to<S, T: Send>(
        &self,
        depth: DepthOf,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<(Index, Vec<T>)> {
        let Reading { mut scanned, disabled, diagnostics } = self.read_all(depth, init, visit)?;
        drop_duplicates(&mut scanned);
        settle_clashes(&mut scanned);
        link_successors(&mut scanned);
        // Unlike `unzip`, this leaves the entries in the memory that they already have.
        let mut values = Vec::with_capacity(scanned.len());
        let split = |one: Scanned<T>| {
            values.push(one.value);
            one.entry
        };
        let entries = scanned.into_iter().map(split).collect();
        Ok((Index::new(entries, self.skipped_roots.clone(), disabled, diagnostics), values))
    }

    pub fn index(&self) -> Result<Index> {
        self.scan(|| (), |(), _| ()).map(|(index, _)| index)
    }

    /// Every entry, those that are installed twice included.
    pub(super) fn read_all<S, T: Send>(
        &self,
        depth: DepthOf,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<Reading<'_, T>> {
        limits::check_entry_count(self.sources.len())?;
        let read = |(state, buffer): &mut (S, Vec<u8>), batch: Range<usize>| {
            let mut reading = Reading::new(batch.len(), Vec::new());
            let mut visit = |document: &Document| visit(state, document);
            for index in batch {
                self.read(index, depth(&self.sources[index]), buffer, &mut visit, &mut reading);
            }
            reading
        };
        let count = self.sources.len();
        let mut all = Reading::new(count, self.diagnostics.clone());
        files::for_batches(count, FILES_IN_BATCH, || (init(), Vec::new()), read, |it| all.add(it));
        limits::check_entry_count(all.scanned.len())?;
        // Two routes to one folder come across its faults twice.
        let mut told = rustc_hash::FxHashSet::default();
        all.diagnostics.retain(|diagnostic| told.insert(diagnostic.clone()));
        Ok(all)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::harness::Kind;
    use crate::testing::{config, text_with};

    fn surface(kind: Kind, file: &str, text: &str) -> Surface {
        Surface::of_texts([(kind, "one".to_owned(), file.to_owned(), text.to_owned())])
    }

    fn triggers_and_body(kind: Kind, text: &str) -> (String, String) {
        let visit = |(): &mut (), seen: &Document| (seen.triggers.to_owned(), seen.body.to_owned());
        surface(kind, "one.md", text).scan(|| (), visit).unwrap().1.remove(0)
    }

    #[test]
    fn a_visit_sees_triggers_apart_from_the_body() {
        let text = "---\nwhen_to_use: On frost\ntags: [pear, plum]\nglobs: *.sql\nmetadata:\n  keywords: saw\n---\nCut.\n";
        let (triggers, body) = triggers_and_body(Kind::Skill, text);
        assert_eq!(triggers, "On frost\npear\nplum\n*.sql\nsaw\n");
        assert_eq!(body, "Cut.\n");
    }

    #[test]
    fn a_learnings_topic_and_rules_are_triggers() {
        let text = "---\ntopic: kilns\n---\n**Evidence:** cracks\n\n**Rule:** Cool it\nslowly.\n\nAside.\n\n## Rule\n\nVent it.\n\nTwice.\n## Why\nFumes.\n";
        let (triggers, _) = triggers_and_body(Kind::Learning, text);
        assert_eq!(triggers, "kilns\nCool it slowly.\nVent it. Twice.\n");
    }

    #[test]
    fn too_many_entries_are_refused_by_name() {
        let blank = |_| (Kind::Skill, String::new(), String::new(), String::new());
        let error = Surface::of_texts((0..=limits::ENTRIES).map(blank)).index().unwrap_err();
        assert!(error.message.contains("limit of 200,000 entries"), "{error}");
    }

    const PIECES: &[&str] = &[
        "---\n",
        "name: ",
        "description: ",
        "prompt = ",
        "\"\"\"",
        "# ",
        "<!--",
        "-->",
        "<a>",
        "> ",
        "**Rule:** ",
        "  summary: ",
        "patterns:\n",
        "```",
        "[",
        "](",
        ")",
        "some words here",
    ];

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn any_text_gives_a_one_line_description_or_a_diagnostic(text in text_with(PIECES)) {
            for (kind, file) in [(Kind::Skill, "a.md"), (Kind::Learning, "a.md"), (Kind::Command, "a.toml")] {
                let index = surface(kind, file, &text).index().unwrap();
                match index.entries.first() {
                    Some(entry) => prop_assert!(!entry.description.is_empty() && !entry.description.contains('\n')),
                    None => prop_assert!(!index.diagnostics.is_empty()),
                }
            }
        }
    }
}
