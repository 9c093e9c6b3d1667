//! The one pass over a surface: each file is read, parsed, shown to the caller and forgotten.

mod clashes;
mod describe;
mod duplicates;
mod facts;
mod lessons;
mod parse;
mod succession;

use std::path::Path;

use super::entry::Disabled;
use super::source::Source;
use super::{Document, Entry, Index, Paths, Surface, UNREADABLE};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::harness::{Harnesses, Kind};
use crate::{files, limits, text};
use parse::Parsed;

pub use clashes::settle_clashes;
pub use describe::rule;
pub use duplicates::drop_duplicates;
pub use succession::link_successors;

/// As much of a description as any harness shows.
const LONGEST_DESCRIPTION: usize = 1536;

/// An entry with the file it came from and what the visit made of it.
pub struct Scanned<'a, T> {
    pub source: &'a Source,
    pub entry: Entry,
    pub value: T,
    name_key: u64,
    /// The entries that it says it replaces, as written.
    supersedes: Vec<String>,
}

/// What reading some files gave.
pub struct Reading<'a, T> {
    pub scanned: Vec<Scanned<'a, T>>,
    pub disabled: Vec<Disabled>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Surface {
    /// Calls `visit` on every entry that is not turned off, on several threads, each with its own
    /// state from `init`. The values line up with the index's entries.
    pub fn scan<S, T: Send>(
        &self,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<(Index, Vec<T>)> {
        let Reading { mut scanned, disabled, diagnostics } = self.read_all(init, visit)?;
        drop_duplicates(&mut scanned);
        settle_clashes(&mut scanned);
        link_successors(&mut scanned);
        let (entries, values) = scanned.into_iter().map(|one| (one.entry, one.value)).unzip();
        Ok((Index::new(entries, self.skipped_roots.clone(), disabled, diagnostics), values))
    }

    pub fn index(&self) -> Result<Index> {
        self.scan(|| (), |(), _| ()).map(|(index, _)| index)
    }

    /// Every entry, those that are installed twice included.
    pub(super) fn read_all<S, T: Send>(
        &self,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<Reading<'_, T>> {
        limits::check_entry_count(self.sources.len())?;
        let readings = files::map_in_parallel(
            &self.sources,
            || (init(), Vec::new()),
            |(state, buffer), source| self.read(source, buffer, |document| visit(state, document)),
        );
        let (scanned, diagnostics) = (Vec::with_capacity(readings.len()), self.diagnostics.clone());
        let mut all = Reading { scanned, disabled: Vec::new(), diagnostics };
        for reading in readings {
            all.scanned.extend(reading.scanned);
            all.disabled.extend(reading.disabled);
            all.diagnostics.extend(reading.diagnostics);
        }
        limits::check_entry_count(all.scanned.len())?;
        // Two routes to one folder come across its faults twice.
        let mut told = rustc_hash::FxHashSet::default();
        all.diagnostics.retain(|diagnostic| told.insert(diagnostic.clone()));
        Ok(all)
    }

    fn read<'a, T>(
        &self,
        source: &'a Source,
        buffer: &mut Vec<u8>,
        mut visit: impl FnMut(&Document) -> T,
    ) -> Reading<'a, T> {
        let mut problems = Vec::new();
        let text = source
            .text(buffer)
            .map_err(|error| problems.push(error.into_diagnostic(UNREADABLE, Severity::Warning)));
        let all =
            text.as_ref().map(|it| Parsed::all(source, it, &mut problems)).unwrap_or_default();
        let (mut scanned, mut disabled) = (Vec::with_capacity(all.len()), Vec::new());
        for mut parsed in all {
            let names = [&parsed.name, parsed.alias.as_ref().unwrap_or(&parsed.name)];
            let verdict = self.switches.judge(source, &names.map(String::as_str));
            if let Some(by) = verdict.off_in {
                disabled.push(Disabled {
                    name: parsed.name,
                    file: source.file.clone(),
                    by: by.into(),
                });
                // A fault in what is turned off troubles no one.
                problems.clear();
                continue;
            }
            // One lesson of many is not about its file's name, which they all share.
            let name = parsed.lines.as_ref().and(parsed.name.rsplit('#').next());
            let value = visit(&Document {
                name: name.unwrap_or(&parsed.name),
                description: &parsed.description,
                triggers: &parsed.triggers,
                body: &parsed.body,
            });
            let own_text = if parsed.lines.is_some() {
                &*parsed.body
            } else {
                text.as_deref().unwrap_or_default()
            };
            let tokens = text::estimate_tokens(own_text);
            let supersedes = std::mem::take(&mut parsed.facts.supersedes);
            let mut entry = self.entry(source, parsed, tokens);
            entry.manual_only |= verdict.is_for_people_only;
            entry.loaders = entry.loaders.without(verdict.barred);
            let name_key = duplicates::name_key(source, &entry);
            scanned.push(Scanned { source, entry, value, name_key, supersedes });
        }
        let diagnostics = problems.into_iter().map(|it| it.in_file(&source.file)).collect();
        Reading { scanned, disabled, diagnostics }
    }

    fn entry(&self, source: &Source, parsed: Parsed, tokens: usize) -> Entry {
        let longest = if parsed.is_declared { LONGEST_DESCRIPTION } else { describe::LONGEST };
        let description = match parsed.description {
            short if short.len() <= longest => short,
            long => text::shorten(&long, longest),
        };
        let paths = Paths::new(&parsed.facts.paths, source.package.as_deref());
        let mut loaders = source.loaders;
        if source.kind == Kind::Skill && (parsed.has_invalid_yaml || !paths.is_empty()) {
            loaders = loaders.without(Harnesses::such_that(|harness| {
                let loading = &harness.row().loading;
                (parsed.has_invalid_yaml && loading.loose_colons == Some(false))
                    || (!paths.is_empty() && loading.waits_for_paths)
            }));
        }
        // Where the command runs inside a package, that package's entries apply to all its work.
        let scope = source.package.as_deref().filter(|it| !Path::new(&self.cwd).starts_with(it));
        Entry {
            kind: source.kind,
            name: parsed.name,
            description,
            file: source.file.clone(),
            line: parsed.lines.as_ref().map(|lines| *lines.start()),
            last_line: parsed.lines.map(|lines| *lines.end()),
            tokens,
            origin: source.origin,
            alias: parsed.alias,
            manual_only: parsed.manual_only,
            paths,
            scope: scope.map(str::to_owned),
            date: parsed.facts.date,
            status: parsed.facts.status,
            status_reason: parsed.facts.reason.filter(|_| parsed.facts.status.is_some()),
            successor: parsed.facts.successor,
            private: source.is_private(),
            path: source.path().map(Into::into),
            loaders,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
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
