//! Of different skills with one name, most harnesses load only one.

use rustc_hash::FxHashMap;

use super::Scanned;
use crate::harness::{Harness, Kind, Precedence};
use crate::surface::entry::Origin;

/// Takes each harness from the loaders of the skills that it would pass over for a namesake.
pub fn settle_clashes<T>(scanned: &mut [Scanned<T>]) {
    let is_loaded =
        |one: &Scanned<T>| one.entry.kind == Kind::Skill && !one.entry.loaders.is_empty();
    let mut by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, one) in scanned.iter().enumerate().filter(|(_, one)| is_loaded(one)) {
        let source = one.source;
        by_name
            .entry(if source.plugin.is_some() { &source.file } else { &source.name })
            .or_default()
            .push(index);
    }
    for namesakes in by_name.values().filter(|namesakes| namesakes.len() > 1) {
        for harness in Harness::ALL {
            let Some(precedence) = harness.row().loading.precedence else { continue };
            let mut rivals = namesakes.clone();
            rivals.retain(|&index| scanned[index].entry.loaders.contains(harness));
            rivals.sort_by_key(|&index| {
                let source = scanned[index].source;
                let is_own = source.harness == Some(harness);
                match (source.origin, precedence) {
                    (Origin::User, Precedence::User) => (0, false),
                    (Origin::Project, _) => (1, is_own == (precedence == Precedence::Shared)),
                    (Origin::User, _) => (2, is_own == (precedence == Precedence::Shared)),
                    _ => (3, false),
                }
            });
            for &index in rivals.iter().skip(1) {
                scanned[index].entry.loaders = scanned[index].entry.loaders.without(harness.into());
            }
        }
    }
}
