//! What is wrong only among several entries: names that clash, a listing that overflows, and
//! descriptions that a ranker cannot tell apart.

use std::collections::BTreeMap;

use super::installed::Installed;
use super::listing::LISTED_CHARACTERS;
use super::rules;
use super::tree::joined;
use crate::align::Profiles;
use crate::diagnostic::Diagnostic;
use crate::surface::{Harness, Kind};

/// How many earlier holders of a name each one is compared with, which keeps the cost linear.
const MOST_NAMESAKES: usize = 16;

pub fn check(entries: &[Installed]) -> Vec<Diagnostic> {
    let mut scopes: BTreeMap<&str, Vec<&Installed>> = BTreeMap::new();
    let invocable =
        entries.iter().filter(|one| matches!(one.place.kind, Kind::Skill | Kind::Command));
    invocable.for_each(|entry| scopes.entry(entry.scope()).or_default().push(entry));
    scopes.retain(|_, entries| entries.iter().any(|entry| entry.is_checked));
    let mut found = Vec::new();
    for (scope, mut entries) in scopes {
        found.extend(shadowed(&entries));
        entries.retain(|entry| entry.place.kind == Kind::Skill && entry.listing.is_offered());
        if entries.iter().any(|skill| skill.is_checked) {
            found.extend(Harness::ALL.into_iter().filter_map(|h| overflow(scope, h, &entries)));
            found.extend(hard_to_find(&entries));
        }
    }
    found
}

fn shadowed(entries: &[&Installed]) -> Vec<Diagnostic> {
    let mut holders: BTreeMap<&str, Vec<&Installed>> = BTreeMap::new();
    let mut found = Vec::new();
    for &entry in entries.iter().filter(|entry| !entry.listing.name.is_empty()) {
        let earlier = holders.entry(listed_name(entry)).or_default();
        let mut clashes = earlier.iter().take(MOST_NAMESAKES).filter(|one| clash(one, entry));
        if let Some(&first) = clashes.find(|first| first.is_checked || entry.is_checked) {
            let (here, other) = if entry.is_checked { (entry, first) } else { (first, entry) };
            let message = format!(
                "{} is also called `{}`, so a harness may offer only one of them",
                other.file,
                listed_name(here)
            );
            let finding = rules::SHADOWED_NAME.at(here.listing.name_line, message);
            found.push(
                finding.in_file(&here.file).help("rename one, or make one a link to the other"),
            );
        }
        earlier.push(entry);
    }
    found
}

fn listed_name(entry: &Installed) -> &str {
    let is_by_folder = entry.place.harness.is_some_and(|owner| owner.row().loading.lists_by_folder);
    if is_by_folder { &entry.place.name } else { &entry.listing.name }
}

/// A skill that is worded anew for another harness keeps its description, and is no clash.
fn clash(a: &Installed, b: &Installed) -> bool {
    if a.place.harness == b.place.harness {
        return a.text.trim() != b.text.trim();
    }
    let are_skills = a.place.kind == Kind::Skill && b.place.kind == Kind::Skill;
    let are_both_installed = a.place.harness.is_some() && b.place.harness.is_some();
    are_skills && are_both_installed && meet(a, b) && a.listing.description != b.listing.description
}

/// Whether some harness lists both.
fn meet(a: &Installed, b: &Installed) -> bool {
    let (Some(a), Some(b)) = (a.place.harness, b.place.harness) else { return true };
    let reads = |reader: Harness, one| reader == one || reader.folders().borrows.contains(&one);
    Harness::ALL.into_iter().any(|reader| reads(reader, a) && reads(reader, b))
}

fn overflow(scope: &str, harness: Harness, skills: &[&Installed]) -> Option<Diagnostic> {
    let budget = harness.row().loading.listing_characters?;
    let listed = || skills.iter().filter(|skill| skill.place.harness == Some(harness));
    let size = |skill: &&Installed| {
        skill.listing.name.len() + skill.listing.description.chars().count().min(LISTED_CHARACTERS)
    };
    let total: usize = listed().map(size).sum();
    if total <= budget || !listed().any(|skill| skill.is_checked) {
        return None;
    }
    let message = format!(
        "these {} skills take {total} characters to list, and past about {budget} {} cuts \
         descriptions",
        listed().count(),
        harness.row().title
    );
    let help = format!(
        "shorten descriptions (`{}` has the longest), or set `disable-model-invocation: true` on \
         skills that only people start",
        listed().max_by_key(|skill| size(skill))?.listing.name
    );
    let folder = joined(scope, &format!("{}/skills", harness.folders().project));
    Some(rules::LISTING_BUDGET.says(message).in_file(folder).help(help))
}

fn hard_to_find(skills: &[&Installed]) -> Vec<Diagnostic> {
    let texts = skills.iter().map(|one| (&*one.listing.name, &*one.listing.description));
    let profiles = Profiles::of(texts);
    let rivals = profiles.rivals(|a, b| {
        skills[a].listing.name != skills[b].listing.name && meet(skills[a], skills[b])
    });
    let finding = |(at, skill): (usize, &&Installed)| {
        let line = skill.listing.description_line;
        if profiles.is_generic(at) {
            let message = "this description has no word by which a task could find the skill";
            let help = "say what it does and when to use it, naming the tools, files or subjects";
            return Some(
                rules::GENERIC_DESCRIPTION.at(line, message).help(help).in_file(&skill.file),
            );
        }
        // Of two that name each other, one tells.
        let is_told =
            |&rival: &usize| rival < at && rivals[rival] == Some(at) && skills[rival].is_checked;
        let rival = skills[rivals[at].filter(|rival| !is_told(rival))?];
        let message = format!(
            "`{}` and `{}` describe the same tasks, so an agent may take either",
            skill.listing.name, rival.listing.name
        );
        let help = format!("merge this with {}, or say in each what only it does", rival.file);
        Some(rules::COMPETING_SKILLS.at(line, message).help(help).in_file(&skill.file))
    };
    skills.iter().enumerate().filter(|(_, skill)| skill.is_checked).filter_map(finding).collect()
}
