//! One run: sorts the chosen files by what they are, and hands each to its checks.

mod stores;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::installed::{self, Installed};
use super::plan::{self, Context, PlanFile};
use super::report::{Checked, Report};
use super::selection::{self, ChosenFiles};
use super::tree::{self, STDIN, Tree, folders_above};
use super::{CheckRequest, collection, entry, lessons, rules, subject};
use crate::config::{self, Config, Workspace};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::surface::{Ignore, Kind, place_of};
use crate::{draft, files, git};

pub fn check(workspace: &Workspace, request: &CheckRequest) -> Result<Report> {
    let (mut tree, mut selection) = selection::select(workspace, request)?;
    let mut workspace = workspace.clone();
    if request.staged {
        workspace.config = staged_config(&mut tree)?;
    }
    let mut findings = std::mem::take(&mut selection.problems);
    let has_settings = !request.staged || selection.listed.iter().any(|f| f == config::FILE_NAME);
    let names = workspace.config.rules.keys().filter(|_| has_settings);
    let unknown = names.filter_map(|name| rules::unknown(name));
    findings.extend(unknown.map(|finding| finding.in_file(config::FILE_NAME)));
    let checked = Checked::default();
    let mut run = Run { workspace: &workspace, request, tree, selection, findings, checked };
    let files = run.files()?;
    run.records(&files);
    run.workflows(&files)?;
    run.planning(&files)?;
    run.plans_and_entries(&files)?;
    Ok(Report::new(run.findings, run.checked, &run.tree, &workspace.config, request))
}

fn staged_config(tree: &mut Tree) -> Result<Config> {
    let Some(index) = &tree.index else {
        // Only lessons concern this commit, and the settings must not be what blocks it.
        let staged = || git::run(&tree.root, &["show", &format!(":{}", config::FILE_NAME)]).ok();
        let text = tree.is_on_disk(config::FILE_NAME).then(staged).flatten();
        return Ok(text.and_then(|text| Config::parse(&text).ok()).unwrap_or_default());
    };
    if !index.has(config::FILE_NAME) {
        return Ok(Config::default());
    }
    tree.fetch([config::FILE_NAME])?;
    Config::parse(&tree.text(config::FILE_NAME)?)
}

struct Run<'a> {
    workspace: &'a Workspace,
    request: &'a CheckRequest,
    tree: Tree,
    selection: ChosenFiles,
    findings: Vec<Diagnostic>,
    checked: Checked,
}

impl Run<'_> {
    /// The chosen files that are the project's own business, ready to be read.
    fn files(&mut self) -> Result<Vec<String>> {
        let ChosenFiles { named, listed, folders, deleted, .. } = &mut self.selection;
        let ignore = Ignore::new(self.workspace).0;
        let root = &self.workspace.root;
        let is_sample = |file: &str| subject::is_sample(&self.tree, file);
        let is_ignored = |file: &str| ignore.covers(&root.join(file), root);
        // A folder of samples is checked only when it is asked for.
        let is_asked = |file: &str| {
            folders.iter().any(|f| tree::is_inside(file, f) && is_sample(&format!("{f}/.")))
        };
        let is_own = |file: &String| !is_ignored(file) && (!is_sample(file) || is_asked(file));
        listed.retain(is_own);
        // A skill may link to its own templates.
        deleted.retain(|f| is_own(f) || !is_ignored(f) && subject::is_in_skill(&self.tree, f));
        named.retain(|file| self.request.as_plan || is_own(file));
        self.tree.fetch(named.iter().chain(&*listed).map(String::as_str))?;
        let listed = listed.iter().filter(|file| self.tree.is_plain_file(file));
        Ok(BTreeSet::from_iter(listed.chain(&*named)).into_iter().cloned().collect())
    }

    fn plans_and_entries(&mut self, files: &[String]) -> Result<()> {
        let mut chosen = BTreeMap::new();
        let mut others = Vec::new();
        for file in files {
            match subject::entry_at(self.workspace, &self.tree, file) {
                Some(place) if !self.is_forced(file) => drop(chosen.insert(file.clone(), place)),
                _ => others.push(file.clone()),
            }
        }
        let (plans, unread) = self.read_plans(&others);
        self.findings.extend(unread);
        let strays = others.iter().filter_map(|file| entry::check_stray(file, &self.tree));
        self.findings.extend(strays);
        let finished = self.finished_plans(files)?;
        let specs: Vec<_> = plans.iter().flat_map(|plan| plan::spec_files(&plan.file)).collect();
        self.tree.fetch(specs.iter().map(String::as_str))?;
        let ChosenFiles { folders, written, deleted, .. } = &self.selection;
        let needs_only_lessons =
            chosen.is_empty() && plans.is_empty() && folders.is_empty() && deleted.is_empty();
        if needs_only_lessons && written.is_empty() {
            return Ok(());
        }
        let near = plans.iter().flat_map(|plan| folders_above(&plan.file));
        let near = near.chain(chosen.keys().map(|file| installed::scope_of(file)));
        let near = near.filter(|folder| files::stays_inside(folder)).collect();
        let is_asked = |file: &str| folders.iter().any(|folder| tree::is_inside(file, folder));
        let (mut entries, problems) =
            match installed::find(self.workspace, &self.tree, &near, is_asked) {
                // A reminder is never worth a failed commit.
                Err(_) if needs_only_lessons => return Ok(()),
                found => found?,
            };
        let asked = problems.into_iter().filter(|one| one.file.as_deref().is_some_and(is_asked));
        self.findings.extend(asked);
        for entry in &mut entries {
            entry.is_checked |= chosen.remove(&entry.file).is_some()
                || others.binary_search(&entry.file).is_ok() && !self.is_forced(&entry.file);
        }
        let kept = chosen.into_iter().map(|(file, place)| Installed::new(file, place, false));
        entries.extend(kept.map(|entry| Installed { is_checked: true, ..entry }));
        entries.retain(|entry| !needs_only_lessons || entry.place.kind == Kind::Learning);
        entries.sort_by(|a, b| (a.place.kind, &a.file).cmp(&(b.place.kind, &b.file)));
        self.entries(&mut entries)?;
        let (of_plans, of_entries) = files::both(
            || plan::check(&plans, self.context(&entries)),
            || [collection::check(&entries), lessons::check(&entries, &self.selection, &self.tree)],
        );
        self.findings.extend(of_entries.into_iter().flatten().chain(of_plans?));
        self.findings.extend(plan::check_finished(&finished, self.context(&entries)));
        self.checked.plans = plans.len();
        self.left_behind(files, &entries)
    }

    /// The plans that the commit leaves as they are, but finishes with a summary.
    fn finished_plans(&mut self, files: &[String]) -> Result<Vec<PlanFile>> {
        let summaries = files.iter().filter(|_| self.request.staged);
        let mut plans: Vec<_> = summaries.filter_map(|file| subject::plan_of(file)).collect();
        plans.retain(|plan| self.tree.has(plan) && files.binary_search(plan).is_err());
        self.tree.fetch(plans.iter().map(String::as_str))?;
        Ok(self.read_plans(&plans).0)
    }

    fn is_forced(&self, file: &str) -> bool {
        file == STDIN || self.request.as_plan && self.selection.named.iter().any(|one| one == file)
    }

    /// Those `files` that are plans, and the findings about those that cannot be read.
    fn read_plans(&self, files: &[String]) -> (Vec<PlanFile>, Vec<Diagnostic>) {
        let read = |(): &mut (), file: &String| {
            let is_forced = self.is_forced(file);
            if !is_forced && (!subject::may_be_plan(file) || subject::is_in_store(file)) {
                return None;
            }
            match self.tree.text(file) {
                Ok(text) => (is_forced || draft::is_plan(Path::new(file), &text))
                    .then(|| Ok(PlanFile { file: file.clone(), text })),
                Err(error) => (is_forced || subject::is_plan_name(file)).then_some(Err(error)),
            }
        };
        let (mut plans, mut unread) = (Vec::new(), Vec::new());
        for read in files::map_in_parallel(files, || (), read).into_iter().flatten() {
            match read {
                Ok(plan) => plans.push(plan),
                Err(error) => unread.push(rules::UNREADABLE_PLAN.of(error)),
            }
        }
        (plans, unread)
    }

    fn entries(&mut self, entries: &mut [Installed]) -> Result<()> {
        self.tree.fetch(entries.iter().map(|entry| entry.file.as_str()))?;
        let read = files::map_in_parallel(entries, || (), |(), one| entry::read(one, &self.tree));
        for (entry, (text, listing, found)) in entries.iter_mut().zip(read) {
            (entry.text, entry.listing) = (text, listing);
            self.findings.extend(found);
            match entry.place.kind {
                _ if !entry.is_checked => {}
                Kind::Skill => self.checked.skills += 1,
                Kind::Command => self.checked.commands += 1,
                Kind::Agent => self.checked.agents += 1,
                Kind::Rule => self.checked.rules += 1,
                Kind::Template | Kind::Reference | Kind::Learning => {}
            }
        }
        Ok(())
    }

    fn context<'a>(&'a self, entries: &'a [Installed]) -> Context<'a> {
        let Self { workspace, request, tree, selection, .. } = self;
        Context { workspace, request, tree, selection, entries }
    }

    /// What the staged deletions break in files that the commit does not touch.
    fn left_behind(&mut self, files: &[String], entries: &[Installed]) -> Result<()> {
        let deleted = &self.selection.deleted;
        let untouched = entries.iter().filter(|entry| !entry.is_checked && !deleted.is_empty());
        for skill in untouched.filter(|entry| entry.place.kind == Kind::Skill) {
            self.findings.extend(entry::links_to(deleted, skill, &self.tree));
        }
        let gone: Vec<_> = deleted.iter().filter_map(|f| place_of(self.workspace, f)).collect();
        let Some(index) = self.tree.index.as_ref().filter(|_| !gone.is_empty()) else {
            return Ok(());
        };
        let ignore = Ignore::new(self.workspace).0;
        let root = &self.workspace.root;
        let mut others = index.files.clone();
        others.retain(|file| {
            subject::may_be_plan(file)
                && files.binary_search(file).is_err()
                && !subject::is_sample(&self.tree, file)
                && !ignore.covers(&root.join(file), root)
        });
        self.tree.fetch(others.iter().map(String::as_str))?;
        let (plans, _) = self.read_plans(&others);
        self.findings.extend(plan::citations_of(&gone, &plans, self.context(entries)));
        Ok(())
    }
}
