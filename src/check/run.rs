//! One run: sorts the chosen files by what they are, and hands each to its checks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::installed::{self, Installed};
use super::plan::{self, Context, Plan};
use super::report::{Checked, Report};
use super::selection::{self, Selection};
use super::tree::{self, STDIN, Tree, folder_of, folders_above};
use super::{Request, collection, entry, rules, subject};
use crate::config::{self, Config, Workspace};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::surface::{Ignore, Kind, place_of};
use crate::{draft, files, flow, project, record};

pub fn check(workspace: &Workspace, request: &Request) -> Result<Report> {
    let (mut tree, mut selection) = selection::select(workspace, request)?;
    let mut workspace = workspace.clone();
    if request.staged {
        workspace.config = staged_config(&mut tree)?;
    }
    let mut findings = std::mem::take(&mut selection.problems);
    let unknown = workspace.config.rules.keys().filter_map(|name| rules::unknown(name));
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
    if !tree.index.as_ref().is_some_and(|index| index.has(config::FILE_NAME)) {
        return Ok(Config::default());
    }
    tree.fetch([config::FILE_NAME])?;
    Config::parse(&tree.text(config::FILE_NAME)?)
}

struct Run<'a> {
    workspace: &'a Workspace,
    request: &'a Request,
    tree: Tree,
    selection: Selection,
    findings: Vec<Diagnostic>,
    checked: Checked,
}

impl Run<'_> {
    /// The chosen files that are the project's own business, ready to be read.
    fn files(&mut self) -> Result<Vec<String>> {
        let Selection { named, listed, folders, deleted, .. } = &mut self.selection;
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

    fn records(&mut self, files: &[String]) {
        let records: Vec<_> = files.iter().filter(|file| subject::is_record(file)).collect();
        let check = |(): &mut (), file: &&String| match self.tree.stored_text(file) {
            Ok(text) => record::check(&text, file),
            Err(error) => vec![rules::UNREADABLE.of(error)],
        };
        let found = files::map_in_parallel(&records, || (), check);
        self.findings.extend(found.into_iter().flatten());
        self.checked.records = records.len();
    }

    fn workflows(&mut self, files: &[String]) -> Result<()> {
        let mut chosen: BTreeSet<String> = files.iter().cloned().collect();
        for gone in &self.selection.deleted {
            let shelf = folders_above(gone).find(|f| tree::last_part(f) == "mini-prompts");
            let users = shelf.map(|shelf| tree::joined(shelf, "../workflows"));
            let users = users.zip(self.tree.index.as_ref());
            chosen.extend(users.iter().flat_map(|(folder, index)| index.under(folder)).cloned());
        }
        chosen.retain(|file| subject::is_yaml(file));
        self.tree.fetch(chosen.iter().map(String::as_str))?;
        for file in chosen {
            let Ok(text) = self.tree.text(&file) else { continue };
            if !flow::is_workflow(&self.tree.root.join(&file), &text) {
                continue;
            }
            let shelves = ["mini-prompts", "phases", "../mini-prompts", "../phases", "."];
            let shelves = shelves.map(|shelf| tree::joined(folder_of(&file), shelf));
            let base = self.tree.base_for(&shelves)?;
            let found = flow::check(&base.join(&file), &text);
            self.findings.extend(found.into_iter().map(|finding| finding.in_file(&file)));
            self.checked.workflows += 1;
        }
        Ok(())
    }

    fn planning(&mut self, files: &[String]) -> Result<()> {
        let touched = files.iter().chain(&self.selection.deleted);
        let folders: BTreeSet<_> = touched.filter_map(|f| subject::planning_folder(f)).collect();
        for folder in folders {
            if !self.tree.has(folder) {
                continue;
            }
            let base = self.tree.base_for(&[folder.to_owned()])?;
            for finding in project::check(&base.join(folder)) {
                let inner = finding.file.as_deref().unwrap_or(tree::last_part(folder));
                let file = tree::joined(folder_of(folder), inner);
                self.findings.push(finding.in_file(file));
            }
            self.checked.planning_folders += 1;
        }
        Ok(())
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
        let Selection { folders, deleted, .. } = &self.selection;
        if chosen.is_empty() && plans.is_empty() && folders.is_empty() && deleted.is_empty() {
            return Ok(());
        }
        let near = plans.iter().flat_map(|plan| folders_above(&plan.file));
        let near = near.chain(chosen.keys().map(|file| installed::scope_of(file)));
        let near = near.filter(|folder| files::stays_inside(folder)).collect();
        let is_asked = |file: &str| folders.iter().any(|folder| tree::is_inside(file, folder));
        let (mut entries, problems) = installed::find(self.workspace, &self.tree, &near, is_asked)?;
        let asked = problems.into_iter().filter(|one| one.file.as_deref().is_some_and(is_asked));
        self.findings.extend(asked);
        for entry in &mut entries {
            entry.is_checked |= chosen.remove(&entry.file).is_some()
                || others.binary_search(&entry.file).is_ok() && !self.is_forced(&entry.file);
        }
        let kept = chosen.into_iter().map(|(file, place)| Installed::new(file, place, false));
        entries.extend(kept.map(|entry| Installed { is_checked: true, ..entry }));
        entries.sort_by(|a, b| (a.place.kind, &a.file).cmp(&(b.place.kind, &b.file)));
        self.entries(&mut entries)?;
        let (of_plans, of_collection) = files::both(
            || plan::check(&plans, self.context(&entries)),
            || collection::check(&entries),
        );
        self.findings.extend(of_collection.into_iter().chain(of_plans?));
        self.checked.plans = plans.len();
        self.left_behind(files, &entries)
    }

    fn is_forced(&self, file: &str) -> bool {
        file == STDIN || self.request.as_plan && self.selection.named.iter().any(|one| one == file)
    }

    /// Those `files` that are plans, and the findings about those that cannot be read.
    fn read_plans(&self, files: &[String]) -> (Vec<Plan>, Vec<Diagnostic>) {
        let read = |(): &mut (), file: &String| {
            let is_forced = self.is_forced(file);
            if !is_forced && (!subject::may_be_plan(file) || subject::is_in_store(file)) {
                return None;
            }
            match self.tree.text(file) {
                Ok(text) => (is_forced || draft::is_plan(Path::new(file), &text))
                    .then(|| Ok(Plan { file: file.clone(), text })),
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
        Context { workspace: self.workspace, request: self.request, tree: &self.tree, entries }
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
