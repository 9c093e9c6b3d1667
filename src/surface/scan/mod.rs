//! The one pass over a surface: each file is read, parsed, shown to the caller and forgotten.

mod clashes;
mod describe;
mod duplicates;
mod facts;
mod lessons;
mod parse;
mod skim;
mod succession;

use std::path::Path;

use super::entry::Disabled;
use super::source::Source;
use super::{Depth, Document, Entry, Index, Paths, Surface, UNREADABLE};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::files::FILES_IN_BATCH;
use crate::harness::{Harnesses, Kind};
use crate::{files, limits, text};
use parse::Parsed;

pub use clashes::settle_clashes;
pub use describe::rule;
pub use duplicates::drop_duplicates;
pub use succession::link_successors;

/// As much of a description as any harness shows.
const LONGEST_DESCRIPTION: usize = 1536;

type DepthOf<'a> = &'a (dyn Fn(&Source) -> Depth + Sync);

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
        let starts: Vec<usize> = (0..self.sources.len()).step_by(FILES_IN_BATCH).collect();
        let read = |(state, buffer): &mut (S, Vec<u8>), &start: &usize| {
            let scanned = Vec::with_capacity(FILES_IN_BATCH);
            let mut reading = Reading { scanned, disabled: Vec::new(), diagnostics: Vec::new() };
            for index in (start..self.sources.len()).take(FILES_IN_BATCH) {
                let depth = depth(&self.sources[index]);
                self.read(
                    index,
                    depth,
                    buffer,
                    &mut |document| visit(state, document),
                    &mut reading,
                );
            }
            reading
        };
        let readings = files::map_in_batches(&starts, 1, || (init(), Vec::new()), read);
        let (scanned, diagnostics) =
            (Vec::with_capacity(self.sources.len()), self.diagnostics.clone());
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

    /// Adds what the file at `index` holds to `reading`.
    fn read<'a, T>(
        &'a self,
        index: usize,
        depth: Depth,
        buffer: &mut Vec<u8>,
        visit: &mut impl FnMut(&Document) -> T,
        reading: &mut Reading<'a, T>,
    ) {
        let source = &self.sources[index];
        let head = (depth == Depth::Head).then(|| source.head(buffer)).flatten();
        let mut problems = Vec::new();
        // Where the front matter gives no description, the body has to.
        let all = head.map(|head| Parsed::all(source, head, &mut problems));
        if let Some(all) = all.filter(|all| all.first().is_some_and(|one| one.is_declared)) {
            let tokens = source.size().div_ceil(4) as usize;
            return self.add(index, depth, (all, problems, tokens), visit, reading);
        }
        problems.clear();
        let text = source.text(buffer);
        let text =
            text.map_err(|it| problems.push(it.into_diagnostic(UNREADABLE, Severity::Warning)));
        let all =
            text.as_ref().map(|it| Parsed::all(source, it, &mut problems)).unwrap_or_default();
        let tokens = text::estimate_tokens(text.as_deref().unwrap_or_default());
        self.add(index, depth, (all, problems, tokens), visit, reading);
    }

    /// Adds the entries and the problems of one file, whose whole text comes to `tokens`.
    fn add<'a, T>(
        &'a self,
        index: usize,
        depth: Depth,
        (all, mut problems, tokens): (Vec<Parsed>, Vec<Diagnostic>, usize),
        visit: &mut impl FnMut(&Document) -> T,
        Reading { scanned, disabled, diagnostics }: &mut Reading<'a, T>,
    ) {
        let source = &self.sources[index];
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
                depth,
            });
            let tokens =
                if parsed.lines.is_some() { text::estimate_tokens(&parsed.body) } else { tokens };
            let supersedes = std::mem::take(&mut parsed.facts.supersedes);
            let mut entry = self.entry(index, parsed, tokens);
            entry.manual_only |= verdict.is_for_people_only;
            entry.loaders = entry.loaders.without(verdict.barred);
            let name_key = duplicates::name_key(source, &entry);
            scanned.push(Scanned { source, entry, value, name_key, supersedes });
        }
        diagnostics.extend(problems.into_iter().map(|it| it.in_file(&source.file)));
    }

    fn entry(&self, index: usize, parsed: Parsed, tokens: usize) -> Entry {
        let source = &self.sources[index];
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
            source: index,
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
