//! The one pass over a surface: each file is read, parsed, shown to the caller and forgotten.

mod describe;
mod duplicates;
mod parse;

use super::source::Source;
use super::{Document, Entry, Index, Surface, UNREADABLE};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::{files, limits, text};
use parse::Parsed;

pub use duplicates::drop_duplicates;

/// As much of a description as any harness shows.
const LONGEST_DESCRIPTION: usize = 1536;

/// An entry with the file it came from and what the visit made of it.
pub struct Scanned<'a, T> {
    pub source: &'a Source,
    pub entry: Entry,
    pub value: T,
    name_key: u64,
}

impl Surface {
    /// Calls `visit` on every entry, on several threads, each with its own state from `init`. The
    /// values line up with the index's entries.
    pub fn scan<S, T: Send>(
        &self,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<(Index, Vec<T>)> {
        let (mut scanned, diagnostics) = self.read_all(init, visit)?;
        drop_duplicates(&mut scanned);
        let (entries, values) = scanned.into_iter().map(|one| (one.entry, one.value)).unzip();
        Ok((Index::new(entries, self.skipped_roots.clone(), diagnostics), values))
    }

    pub fn index(&self) -> Result<Index> {
        self.scan(|| (), |(), _| ()).map(|(index, _)| index)
    }

    /// Every entry, those that are installed twice included.
    pub(super) fn read_all<S, T: Send>(
        &self,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<(Vec<Scanned<'_, T>>, Vec<Diagnostic>)> {
        limits::check_entry_count(self.sources.len())?;
        let results = files::map_in_parallel(
            &self.sources,
            || (init(), Vec::new()),
            |(state, buffer), source| {
                let mut problems = Vec::new();
                let read = read(source, buffer, &mut problems, |document| visit(state, document));
                let problems = problems.into_iter().map(|problem| problem.in_file(&source.file));
                (read, problems.collect::<Vec<_>>())
            },
        );
        let mut diagnostics = self.diagnostics.clone();
        let scanned = results.into_iter().filter_map(|(scanned, problems)| {
            diagnostics.extend(problems);
            scanned
        });
        let scanned = scanned.collect();
        // Two routes to one folder come across its faults twice.
        let mut told = rustc_hash::FxHashSet::default();
        diagnostics.retain(|diagnostic| told.insert(diagnostic.clone()));
        Ok((scanned, diagnostics))
    }
}

fn read<'a, T>(
    source: &'a Source,
    buffer: &mut Vec<u8>,
    problems: &mut Vec<Diagnostic>,
    visit: impl FnOnce(&Document) -> T,
) -> Option<Scanned<'a, T>> {
    let text = source
        .text(buffer)
        .map_err(|error| problems.push(error.into_diagnostic(UNREADABLE, Severity::Warning)))
        .ok()?;
    let parsed = Parsed::new(source, &text, problems)?;
    let value = visit(&Document {
        name: &parsed.name,
        description: &parsed.description,
        triggers: &parsed.triggers,
        body: &parsed.body,
    });
    let longest = if parsed.is_declared { LONGEST_DESCRIPTION } else { describe::LONGEST };
    let description = match parsed.description {
        short if short.len() <= longest => short,
        long => text::shorten(&long, longest),
    };
    let entry = Entry {
        kind: source.kind,
        name: parsed.name,
        description,
        file: source.file.clone(),
        tokens: text::estimate_tokens(&text),
        origin: source.origin,
        alias: parsed.alias,
        manual_only: parsed.manual_only,
        path: source.path().map(Into::into),
    };
    Some(Scanned { source, name_key: duplicates::name_key(source, &entry), entry, value })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::surface::Kind;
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
