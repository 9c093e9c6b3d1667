//! Reads a large collection in two passes: all heads, and then the bodies that are asked for.

use std::hash::Hasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::parse::Parsed;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::files;
use crate::surface::source::Source;
use crate::surface::{Depth, Document, Entry, Index, Kind, Surface, UNREADABLE};
use crate::text::front_matter;

/// Up to this many entries, a plan would ask for most of the bodies anyway.
const MOST_READ_WHOLE: usize = if cfg!(test) { 5 } else { 500 };
/// About this many bodies tell how rare each word is. With half as many, an unlucky draw costs two
/// points of Hit@1.
const SAMPLE: usize = if cfg!(test) { 2 } else { 256 };

impl Surface {
    /// [`Self::scan`], where only heads and a sample of bodies are read if there are many. Lessons
    /// are always read whole, since their bodies name their files and say whether they still hold.
    pub fn skim<S, T: Send>(
        &self,
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Document) -> T + Sync,
    ) -> Result<(Index, Vec<T>)> {
        // A skill that is installed for three harnesses is still one entry.
        let others = self.sources.iter().filter(|source| source.kind != Kind::Learning);
        let mut names = FxHashSet::with_capacity_and_hasher(self.sources.len(), FxBuildHasher);
        names.extend(others.map(|source| source.name.as_str()));
        let count = names.len();
        let depth = |source: &Source| match source.kind {
            Kind::Learning => Depth::Whole,
            _ if count <= MOST_READ_WHOLE => Depth::Whole,
            _ if is_sampled(&source.name, SAMPLE as f64 / count as f64) => Depth::Sample,
            _ => Depth::Head,
        };
        self.scan_to(&depth, init, visit)
    }

    /// Reads the `wanted` ones of the skimmed `entries` again, and shows `visit` the index and the
    /// body of each. The results line up with `wanted`.
    pub fn revisit<S, T: Send>(
        &self,
        entries: &[Entry],
        wanted: &[usize],
        init: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, usize, &str) -> T + Sync,
    ) -> Vec<std::result::Result<T, Box<Diagnostic>>> {
        let read = |(state, buffer): &mut (S, Vec<u8>), &entry: &usize| {
            let source = &self.sources[entries[entry].source];
            let text = source.text(buffer);
            let text = text.map_err(|it| it.into_diagnostic(UNREADABLE, Severity::Warning))?;
            // The front matter was parsed in the first pass.
            let parsed = || Parsed::all(source, &text, &mut Vec::new()).pop().unwrap_or_default();
            let block = front_matter::locate(&text);
            Ok(visit(state, entry, &block.map_or_else(|| parsed().body, |it| it.body.into())))
        };
        files::map_in_batches(wanted, 4, || (init(), Vec::new()), read)
    }
}

/// Picks about `share` of all names, the same ones on every run and every system. A smaller share
/// picks among the same names, so one more entry hardly changes the sample.
fn is_sampled(name: &str, share: f64) -> bool {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(name.as_bytes());
    // FNV's high bits hardly depend on a name's last letters, so the low ones are mixed in.
    (hasher.finish().wrapping_mul(0x9E37_79B9_7F4A_7C15) as f64) < share * u64::MAX as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_has_its_size_and_outlasts_a_new_entry() {
        let sample = |count: u32| -> Vec<u32> {
            let share = 128.0 / f64::from(count);
            (0..count).filter(|number| is_sampled(&format!("skill-{number}"), share)).collect()
        };
        let (before, after) = (sample(1000), sample(1001));
        assert!((100..160).contains(&before.len()), "{}", before.len());
        assert!(before.iter().filter(|number| !after.contains(number)).count() <= 1);
    }
}
