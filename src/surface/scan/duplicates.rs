//! Keeps one copy of what is installed twice. Entries that only share a name stay apart.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::Scanned;
use super::describe::letters;
use super::parse::Parsed;
use crate::files;
use crate::surface::layout;
use crate::surface::source::Source;
use crate::surface::{Entry, Kind};

pub fn drop_duplicates<T>(scanned: &mut Vec<Scanned<T>>) {
    let keys: Vec<u64> = scanned.iter().map(|one| one.name_key).collect();
    let mut counts = FxHashMap::<u64, usize>::with_capacity_and_hasher(keys.len(), FxBuildHasher);
    keys.iter().for_each(|&key| *counts.entry(key).or_default() += 1);
    let namesakes = (0..scanned.len()).filter(|&at| counts[&keys[at]] > 1);
    let mut namesakes: Vec<_> =
        namesakes.map(|at| (at, scanned[at].source, scanned[at].entry.line)).collect();
    namesakes.sort_by_key(|(_, source, _)| is_shim(source));
    // Namesakes are rare, so reading them again is cheaper than hashing every file. One lesson of
    // many is told by its key alone.
    let digests = files::map_in_parallel(&namesakes, Vec::new, |buffer, (_, source, line)| {
        if line.is_some() { Some(0) } else { digest(source, buffer) }
    });
    let mut firsts = FxHashMap::default();
    let mut keep = vec![true; scanned.len()];
    for (&(at, ..), digest) in namesakes.iter().zip(digests) {
        let first = digest.map_or(at, |digest| *firsts.entry((keys[at], digest)).or_insert(at));
        keep[at] = first == at;
        // The copy that stays also stands for the harnesses that load the others.
        scanned[first].entry.loaders = scanned[first].entry.loaders.with(scanned[at].entry.loaders);
    }
    let mut keep = keep.into_iter();
    scanned.retain(|_| keep.next().unwrap_or(true));
}

/// The same for `pan:debug` as a command and `pan-debug` as a skill, and with or without a plugin.
pub fn name_key(source: &Source, entry: &Entry) -> u64 {
    let plugin = source.plugin.as_deref().unwrap_or_default();
    let name = entry.name.strip_prefix(plugin).unwrap_or(&entry.name).trim_start_matches(':');
    let mut hasher = fnv::FnvHasher::default();
    (if entry.kind == Kind::Command { Kind::Skill } else { entry.kind }).hash(&mut hasher);
    name.bytes().for_each(|byte| hasher.write_u8(if byte == b':' { b'-' } else { byte }));
    // Two packages may each keep a copy, which applies to that package's files.
    (&entry.scope, entry.line.map(|_| &entry.description)).hash(&mut hasher);
    hasher.finish()
}

/// A skill that is a loose file, which installers write only to point at a command.
fn is_shim(source: &Source) -> bool {
    source.kind == Kind::Skill && !source.file.rsplit('/').next().is_some_and(layout::is_skill_file)
}

/// What two copies have in common. A kit rewrites its bodies for each harness, so there it is the
/// description alone.
fn digest(source: &Source, buffer: &mut Vec<u8>) -> Option<u64> {
    let text = source.text(buffer).ok()?;
    let parsed = Parsed::all(source, &text, &mut Vec::new()).pop()?;
    if !source.is_in_kit() && !layout::is_kit_name(&parsed.name) {
        return Some(FxBuildHasher.hash_one((
            &parsed.description,
            &parsed.triggers,
            parsed.body.trim(),
        )));
    }
    let mut hasher = FxHasher::default();
    letters(&parsed.description).for_each(|letter| letter.hash(&mut hasher));
    Some(hasher.finish())
}
