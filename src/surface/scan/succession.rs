//! Links each superseded entry to the one that replaces it, whichever of the two says so.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Scanned;
use crate::surface::entry::{Entry, Status};
use crate::surface::layout::without_suffix;

pub fn link_successors<T>(scanned: &mut [Scanned<T>]) {
    let written = scanned.iter().flat_map(|one| one.supersedes.iter().chain(&one.entry.successor));
    let sought: FxHashSet<u32> = written.flat_map(|name| digests(name)).collect();
    if sought.is_empty() {
        return;
    }
    let may_be_meant = |(_, one): &(usize, &Scanned<T>)| {
        one.digests.as_flattened().iter().any(|digest| sought.contains(digest))
    };
    // A key that fits two entries leads to neither.
    let mut by_key: FxHashMap<String, Option<usize>> = FxHashMap::default();
    for (index, Scanned { entry, .. }) in scanned.iter().enumerate().filter(may_be_meant) {
        let file = entry.line.is_none().then(|| keys(entry, &entry.file));
        for key in keys(entry, &entry.name).into_iter().chain(file.into_iter().flatten()) {
            let known = by_key.entry(key).or_insert(Some(index));
            *known = known.filter(|&known| known == index);
        }
    }
    for index in 0..scanned.len() {
        let one = &scanned[index];
        let find = |written: &String| {
            let found = keys(&one.entry, written).into_iter().find_map(|key| *by_key.get(&key)?);
            // A shared entry must not give away the name of a private one.
            found.filter(|&other| {
                other != index && scanned[other].entry.private == one.entry.private
            })
        };
        let is_adopted = one.entry.status != Some(Status::Rejected);
        let older: Vec<_> = one.supersedes.iter().filter(|_| is_adopted).filter_map(find).collect();
        if let Some(newer) = one.entry.successor.as_ref().and_then(find) {
            scanned[index].entry.successor = Some(scanned[newer].entry.name.clone());
        }
        for older in older {
            let name = scanned[index].entry.name.clone();
            let entry = &mut scanned[older].entry;
            (entry.status, entry.successor) = (Some(Status::Superseded), Some(name));
        }
    }
}

/// The ways to look up `name` as `entry` would mean it, the surest first: whole, as the name or the
/// number of a neighbour in its folder, and by its last part.
fn keys(entry: &Entry, name: &str) -> Vec<String> {
    let name = without_suffix(name, ".md").unwrap_or(name).to_lowercase();
    let last = last_part(&name);
    let folder = entry.file.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut keys = vec![format!("={name}"), format!("{folder}/{last}"), format!("*{last}")];
    keys.extend(number_in(last).map(|number| format!("{folder}#{number}")));
    keys
}

/// Two names share a key only if they share one of these, which are much quicker to make.
pub type Digests = [u32; 2];

pub fn digests(name: &str) -> Digests {
    let last = last_part(without_suffix(name, ".md").unwrap_or(name));
    // Letters outside ASCII are left out, since their case is slow to change.
    let mix = |hash: u32, byte: u8| hash.wrapping_mul(31) ^ u32::from(byte.to_ascii_lowercase());
    let spelling = last.bytes().filter(u8::is_ascii).fold(0, mix);
    [spelling, number_in(last).unwrap_or(spelling)]
}

fn last_part(name: &str) -> &str {
    name.bytes().rposition(|byte| byte == b'/' || byte == b'#').map_or(name, |at| &name[at + 1..])
}

/// The 7 of `0007-title` and `ADR-7`.
fn number_in(last: &str) -> Option<u32> {
    let is_record = last.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("adr"));
    let rest = if is_record { &last[3..] } else { last }.trim_start_matches('-');
    Some(rest)
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))?
        .split('-')
        .next()?
        .parse()
        .ok()
}
