//! Reads one file, and makes its entries.

use std::path::Path;

use super::parse::Parsed;
use super::{Reading, Scanned, describe, duplicates, succession};
use crate::diagnostic::{Diagnostic, Severity};
use crate::harness::{Harnesses, Kind};
use crate::surface::entry::Disabled;
use crate::surface::{Depth, Document, Entry, Paths, Surface, UNREADABLE};
use crate::text;

/// As much of a description as any harness shows.
const LONGEST_DESCRIPTION: usize = 1536;

impl Surface {
    /// Adds what the file at `index` holds to `reading`.
    pub(super) fn read<'a, T>(
        &'a self,
        index: usize,
        depth: Depth,
        buffer: &mut Vec<u8>,
        visit: &mut impl FnMut(&Document) -> T,
        reading: &mut Reading<'a, T>,
    ) {
        let source = &self.sources[index];
        let head = (depth == Depth::Head).then(|| source.head(buffer)).flatten();
        if let Some((parsed, problems)) = head.and_then(|it| Parsed::from_head(source, it)) {
            // Outside ASCII this is too many, but never too few.
            let tokens = source.size().div_ceil(4) as usize;
            return self.add(index, depth, ([parsed], problems, tokens), visit, reading);
        }
        let mut problems = Vec::new();
        let text = source.text(buffer);
        let text =
            text.map_err(|it| problems.push(it.into_diagnostic(UNREADABLE, Severity::Warning)));
        let all =
            text.as_ref().map(|it| Parsed::all(source, it, &mut problems)).unwrap_or_default();
        let tokens = text::estimate_tokens(text.as_deref().unwrap_or_default());
        self.add(index, depth, (all, problems, tokens), visit, reading);
    }

    /// Adds the entries and the problems of one file, whose whole text comes to `tokens`.
    fn add<'a, 'p, T>(
        &'a self,
        index: usize,
        depth: Depth,
        (all, mut problems, tokens): (impl IntoIterator<Item = Parsed<'p>>, Vec<Diagnostic>, usize),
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
            let digests = [&entry.name, &entry.file].map(|name| succession::digests(name));
            scanned.push(Scanned { source, entry, value, name_key, digests, supersedes });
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
