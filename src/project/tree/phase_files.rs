//! The folders under `phases/` and the plan and summary files in them, by name alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use crate::diagnostic::Diagnostic;
use crate::project::folder::PlanningFolder;
use crate::project::names::{PhaseNumber, PlanId, slug};
use crate::project::roadmap::{PhaseEntry, Roadmap};
use crate::project::rules;
use crate::project::settings::ProjectSettings;

#[derive(Debug, Default)]
pub struct PhaseFiles {
    pub folders: BTreeMap<PhaseNumber, Vec<String>>,
    pub plans: BTreeMap<PlanId, String>,
    pub summaries: BTreeMap<PlanId, String>,
    /// Plan files without a summary, whose id another file has taken.
    pub displaced: Vec<(PlanId, String)>,
    /// Files that GSD takes for plans although they have no plan's name.
    pub unnumbered: Vec<String>,
    /// Those of them without a summary. A bare `PLAN.md` describes its phase, and is not one.
    pub unnumbered_open: Vec<(PhaseNumber, String)>,
    pub handovers: Vec<String>,
    /// Verification reports.
    reports: BTreeSet<String>,
    /// What stands before the number of a new phase's folder.
    prefix: String,
}

pub const HANDOVER: &str = ".continue-here.md";
pub const PLAN: &str = "-PLAN.md";
const SUMMARY: &str = "-SUMMARY.md";

impl PhaseFiles {
    pub fn list(
        folder: &PlanningFolder,
        roadmap: &Roadmap,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut list = |inner: &str| {
            let names = folder.list(inner);
            names.map_err(|error| diagnostics.push(rules::UNREADABLE.of(error))).unwrap_or_default()
        };
        // Whoever needs the settings reports a fault in them.
        let prefix =
            ProjectSettings::read(folder).map(|found| found.folder_prefix()).unwrap_or_default();
        let (mut files, mut paths) = (Self { prefix, ..Self::default() }, Vec::new());
        for name in list("phases") {
            let bare = name.strip_prefix(&files.prefix).unwrap_or(&name);
            let Some((number, rest)) = number_of(bare) else { continue };
            let is_replaced = roadmap.phases.get(&number).is_some_and(|e| is_replaced(rest, e));
            if is_replaced || name.ends_with(".md") {
                continue;
            }
            let path = format!("phases/{name}");
            paths.extend(list(&path).iter().map(|name| format!("{path}/{name}")));
            files.folders.entry(number).or_default().push(path);
        }
        let earlier = files.earlier_work(roadmap, &paths);
        paths.retain(|path| !earlier.contains(path));
        files.sort(&paths);
        files.unnumbered_open = without_summary(&files.unnumbered, &paths);
        files
    }

    /// Where a phase's files are, or would be written.
    pub fn folder_of(&self, number: &PhaseNumber, name: &str) -> String {
        let folders = self.folders.get(number).map_or(&[][..], Vec::as_slice);
        let named = folders.iter().find(|path| is_named(path, name));
        named.or(folders.last()).cloned().unwrap_or_else(|| {
            let slug = Some(slug(name, 40)).filter(|slug| !slug.is_empty());
            let slug = slug.as_deref().unwrap_or("phase");
            format!("phases/{}{}-{slug}", self.prefix, number.padded())
        })
    }

    /// The verification report in a phase's `folder`. The phase's own wins over one of a plan.
    pub fn report_in(&self, folder: &str) -> Option<&String> {
        let start = format!("{folder}/");
        let inside = self.reports.range(start.clone()..).take_while(|f| f.starts_with(&start));
        inside.min_by_key(|file| (file.ends_with("/VERIFICATION.md"), file.len()))
    }

    /// The finished plans of an earlier phase with the same number, and their summaries, where the
    /// phase's own folder has a plan of the same name. They must not make that one done.
    fn earlier_work(&self, roadmap: &Roadmap, paths: &[String]) -> Vec<String> {
        let mut earlier = Vec::new();
        for (number, twins) in self.folders.iter().filter(|(_, folders)| folders.len() > 1) {
            let Some(entry) = roadmap.phases.get(number) else { continue };
            let (own, others): (Vec<_>, Vec<_>) =
                twins.iter().partition(|folder| is_named(folder, &entry.name));
            let stems = paths.iter().filter_map(|path| {
                own.iter().find_map(|own| path.strip_prefix(*own)?.strip_suffix(PLAN))
            });
            for stem in stems {
                let pairs =
                    others.iter().map(|o| [PLAN, SUMMARY].map(|end| format!("{o}{stem}{end}")));
                earlier
                    .extend(pairs.filter(|pair| pair.iter().all(|f| paths.contains(f))).flatten());
            }
        }
        earlier
    }

    fn sort(&mut self, paths: &[String]) {
        let (mut plans, mut summaries) = (Vec::new(), BTreeMap::new());
        let all: BTreeSet<&String> = paths.iter().collect();
        let partner = |path: &str, own, other| {
            all.get(&format!("{}{other}", path.strip_suffix(own)?)).copied()
        };
        for path in paths {
            if let Some(stem) = PlanId::of_file(path, PLAN) {
                plans.push((stem, path));
            } else if let Some(stem) = PlanId::of_file(path, SUMMARY) {
                // One that lies beside its plan must not finish a namesake in another folder.
                summaries.extend(partner(path, SUMMARY, PLAN).is_none().then_some((stem, path)));
            } else if path.rsplit('/').next() == Some(HANDOVER) {
                self.handovers.push(path.clone());
            } else if path.ends_with("VERIFICATION.md") {
                self.reports.insert(path.clone());
            } else if path.ends_with("PLAN.md") {
                self.unnumbered.push(path.clone());
            }
        }
        // `01-02-PLAN.md` wins over `01-02-FIX-PLAN.md`, and of twin folders the later.
        plans.sort_by_key(|((_, label), path)| (*label, Reverse(*path)));
        for (stem, path) in plans {
            let summary = partner(path, PLAN, SUMMARY).or(summaries.get(&stem).copied()).cloned();
            if !self.plans.contains_key(&stem.0) {
                self.summaries.extend(summary.map(|summary| (stem.0.clone(), summary)));
                self.plans.insert(stem.0, path.clone());
            } else if summary.is_none() {
                self.displaced.push((stem.0, path.clone()));
            }
        }
        // A summary that is named by the id alone belongs to whichever plan has that id.
        for ((id, _), path) in summaries.into_iter().filter(|((_, label), _)| label.is_empty()) {
            self.summaries.entry(id).or_insert_with(|| path.clone());
        }
    }
}

/// The `plans` with no summary of the same name among `paths`, each with its folder's phase.
fn without_summary(plans: &[String], paths: &[String]) -> Vec<(PhaseNumber, String)> {
    let summaries: BTreeSet<&str> = paths.iter().filter_map(|p| p.strip_suffix(SUMMARY)).collect();
    let open = plans.iter().filter_map(|path| {
        let stem = path.strip_suffix(PLAN).filter(|stem| !summaries.contains(stem))?;
        Some((number_of(stem.split('/').nth(1)?)?.0, path.clone()))
    });
    open.collect()
}

/// Whether a folder is that of the shipped phase whose number `entry` uses again.
fn is_replaced(folder: &str, entry: &PhaseEntry) -> bool {
    let distance = |name: &str| strsim::levenshtein(folder, &slug(name, 40));
    let is_nearer = |old| !is_named(folder, &entry.name) || distance(old) < distance(&entry.name);
    entry.replaces.as_deref().is_some_and(|old| is_named(folder, old) && is_nearer(old))
}

/// The number of a folder such as `02.1-fix`, perhaps after a project code: `CK-02-auth`.
fn number_of(name: &str) -> Option<(PhaseNumber, &str)> {
    let pattern = regex!("^(?:[A-Z][^-]*-|phase-)?([0-9][^-_]*)(.*)");
    let (_, [number, rest]) = pattern.captures(name)?.extract();
    Some((PhaseNumber::parse(number)?, rest))
}

/// Whether the end of a folder's name was made from the phase's `name`.
fn is_named(folder: &str, name: &str) -> bool {
    let start = slug(name, 20);
    !start.is_empty() && folder.contains(&start)
}
