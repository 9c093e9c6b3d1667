//! Reads a large collection in two passes: all heads, and then the bodies that are asked for.

use std::hash::Hasher;

use super::parse::Parsed;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::files;
use crate::surface::source::Source;
use crate::surface::{Depth, Document, Entry, Index, Kind, Surface, UNREADABLE};

/// Up to this many files, a plan would ask for most of the bodies anyway.
const MOST_READ_WHOLE: usize = if cfg!(test) { 5 } else { 400 };
/// About this many bodies tell how rare each word is.
const SAMPLE: usize = if cfg!(test) { 2 } else { 128 };

impl Surface {
    /// [`Self::scan`], where only heads and a sample of bodies are read if there are many. Lessons
    /// are always read whole, since their bodies name their files and say whether they still hold.
    pub fn skim<S, T: Send>(
        &self,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<(Index, Vec<T>)> {
        let files = self.sources.iter().filter(|source| source.kind != Kind::Learning).count();
        let depth = |source: &Source| match source.kind {
            Kind::Learning => Depth::Whole,
            _ if files <= MOST_READ_WHOLE => Depth::Whole,
            _ if lot(&source.name) % files < SAMPLE => Depth::Sample,
            _ => Depth::Head,
        };
        self.scan_to(&depth, init, visit)
    }

    /// Shows `visit` the index and the body of each `wanted` one of the `entries` that were skimmed.
    pub fn revisit<S, T: Send>(
        &self,
        entries: &[Entry],
        wanted: &[usize],
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, usize, &str) -> T + Sync,
    ) -> (Vec<T>, Vec<Diagnostic>) {
        let read = |(state, buffer): &mut (S, Vec<u8>), &entry: &usize| -> Result<T> {
            let source = &self.sources[entries[entry].source];
            let text = source.text(buffer)?;
            let parsed = Parsed::all(source, &text, &mut Vec::new()).pop().unwrap_or_default();
            Ok(visit(state, entry, &parsed.body))
        };
        let (mut values, mut diagnostics) = (Vec::with_capacity(wanted.len()), Vec::new());
        for result in files::map_in_batches(wanted, 4, || (init(), Vec::new()), read) {
            match result {
                Ok(value) => values.push(value),
                Err(error) => {
                    diagnostics.push(error.into_diagnostic(UNREADABLE, Severity::Warning))
                }
            }
        }
        (values, diagnostics)
    }
}

/// A number that looks random, and is the same for a name on every run and every system.
fn lot(name: &str) -> usize {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(name.as_bytes());
    hasher.finish() as u32 as usize
}
