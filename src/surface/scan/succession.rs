//! Links each superseded entry to the one that replaces it, whichever of the two says so.

use rustc_hash::FxHashMap;

use super::Scanned;
use crate::surface::entry::{Entry, Status};
use crate::surface::layout::without_suffix;

pub fn link_successors<T>(scanned: &mut [Scanned<T>]) {
    if scanned.iter().all(|one| one.supersedes.is_empty() && one.entry.successor.is_none()) {
        return;
    }
    // A key that fits two entries leads to neither.
    let mut by_key: FxHashMap<String, Option<usize>> = FxHashMap::default();
    for (index, Scanned { entry, .. }) in scanned.iter().enumerate() {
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
    let last = name.rsplit(['/', '#']).next().unwrap_or_default();
    let folder = entry.file.rsplit_once('/').map_or("", |(folder, _)| folder);
    let number = last.trim_start_matches("adr").trim_start_matches('-').split('-').next();
    let number = number.and_then(|number| number.parse::<u32>().ok());
    let mut keys = vec![format!("={name}"), format!("{folder}/{last}"), format!("*{last}")];
    keys.extend(number.map(|number| format!("{folder}#{number}")));
    keys
}
