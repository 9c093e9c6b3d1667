//! One locked round of changes at a site: worked out in memory, then written.
//!
//! The receipt names an addition before it is made and until it is gone, so whatever a kill or a
//! full disk interrupts, the next install finishes and the next uninstall removes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::item::{Edit, Undo};
use super::receipt::{Addition, Receipt};
use super::report::InstallChange;
use super::report::{ChangeKind, InstallReport};
use super::site::{self, InstallSite};
use super::target::{InstallTarget, Wanted};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::files::{self, Lock};
use crate::text::{Decoded, conflict};

pub struct Installer<'a> {
    site: &'a InstallSite,
    workspace: &'a Workspace,
    report: &'a mut InstallReport,
    receipt: Receipt,
    /// By their names in the receipt.
    files: BTreeMap<String, Pending>,
    _lock: Option<Lock>,
}

/// A file as it is saved and as it is to be. `None` is no file.
struct Pending {
    saved: Option<Decoded>,
    text: Option<String>,
}

impl<'a> Installer<'a> {
    pub fn open(
        site: &'a InstallSite,
        workspace: &'a Workspace,
        report: &'a mut InstallReport,
    ) -> Result<Self> {
        let was_locked = site.lock().exists();
        let lock = (!report.dry_run).then(|| Lock::transient(&site.lock())).transpose()?;
        let (receipt, joined) = Receipt::load(site)?;
        if let Some(joined) = joined {
            report.diagnostics.push(joined.in_file(shown(workspace, &site.receipt)));
            if !report.dry_run {
                receipt.save(site)?;
            }
        }
        // Only a killed run leaves its lock's file, and with it perhaps half a write.
        if was_locked && lock.is_some() {
            let named = receipt.additions.iter().map(|added| site.base.join(&added.file));
            for file in named.chain([site.receipt.clone()]) {
                site::real(&file).parent().into_iter().for_each(files::remove_temporaries);
            }
        }
        Ok(Self { site, workspace, report, receipt, files: BTreeMap::new(), _lock: lock })
    }

    pub fn install(mut self, wanted: &[Wanted]) -> Result<()> {
        let before = self.receipt.clone();
        let mut outdated = Vec::new();
        for wanted in wanted {
            let (name, shown) = (self.site.name_of(&wanted.file), self.shown(&wanted.file));
            let is_told =
                |change: &InstallChange| change.file == shown && change.what == wanted.what;
            let is_repeat = self.report.changes.iter().any(is_told);
            match self.add(&name, wanted, &mut outdated) {
                _ if is_repeat => {}
                Ok(ChangeKind::Kept) => {
                    self.keep(&shown, &wanted.what, "delete yours to get pde's")
                }
                Ok(action) => self.report.note(action, &shown, &wanted.what),
                Err(error) => self.report.fail(&shown, &wanted.what, wanted.item.snippet(), error),
            }
        }
        if self.report.dry_run {
            return Ok(());
        }
        self.note_new_folders();
        if self.receipt != before {
            let mut both = self.receipt.clone();
            both.additions.splice(0..0, outdated.iter().cloned());
            both.save(self.site)?;
        }
        let failures = self.write_files();
        for wanted in wanted {
            if let Some(error) = failures.get(&self.site.name_of(&wanted.file)) {
                let shown = self.shown(&wanted.file);
                self.report.retract(&shown, &wanted.what, wanted.item.snippet(), error);
            }
        }
        if outdated.is_empty() || !failures.is_empty() {
            Ok(())
        } else {
            self.receipt.save(self.site)
        }
    }

    fn add(
        &mut self,
        name: &str,
        wanted: &Wanted,
        outdated: &mut Vec<Addition>,
    ) -> Result<ChangeKind> {
        let is_here = |added: &Addition| added.file == name && added.what == wanted.what;
        let mut ours = Addition {
            targets: vec![wanted.target],
            file: name.to_owned(),
            what: wanted.what.clone(),
            item: wanted.item.clone(),
            undo: Undo::default(),
        };
        let recorded: Vec<Addition> =
            self.receipt.additions.iter().filter(|added| is_here(added)).cloned().collect();
        let (same, older): (Vec<_>, Vec<_>) =
            recorded.iter().partition(|added| added.item == wanted.item);

        // What another release added gives way, unless the user has changed it.
        let original = self.file(name)?.text.clone();
        let mut text = original.clone();
        for added in &older {
            if let Edit::Done(rest) = added.item.remove(text.as_deref(), &added.undo)? {
                text = rest;
            }
        }
        let action = match wanted.item.add(text.as_deref())? {
            Edit::Done((new, undo)) => {
                ours.undo = undo;
                let action = if text == original { ChangeKind::Added } else { ChangeKind::Updated };
                self.file(name)?.text = Some(new);
                action
            }
            Edit::Needless => ChangeKind::Unchanged,
            Edit::Differs => ChangeKind::Kept,
        };
        match (action, same.first().or(older.first())) {
            // The item was there before `pde`, so the receipt must not list it for removal.
            (ChangeKind::Unchanged | ChangeKind::Kept, None) => return Ok(action),
            (ChangeKind::Kept, Some(&known)) => ours = known.clone(),
            (ChangeKind::Unchanged, Some(known)) => ours.undo = known.undo.clone(),
            (_, known) => ours.undo.inherit(known.map(|known| &known.undo)),
        }
        ours.targets = recorded.last().map(|known| known.targets.clone()).unwrap_or_default();
        if !ours.targets.contains(&wanted.target) {
            ours.targets.push(wanted.target);
        }
        outdated.extend(recorded.iter().filter(|added| added.item != ours.item).cloned());
        let additions = &mut self.receipt.additions;
        let index = additions.iter().position(is_here).unwrap_or(additions.len());
        additions.retain(|added| !is_here(added));
        additions.insert(index, ours);
        Ok(action)
    }

    pub fn uninstall(mut self, targets: &[InstallTarget]) -> Result<()> {
        let before = self.receipt.clone();
        let first_change = self.report.changes.len();
        let mut staying = Vec::new();
        // In reverse order, since a later addition may lie in a file or object that an earlier one
        // made.
        for added in before.additions.iter().rev() {
            staying.extend(self.withdraw(added, targets));
        }
        staying.reverse();
        self.receipt.additions = staying;
        self.report.changes[first_change..].reverse();
        if self.report.dry_run {
            return Ok(());
        }
        let failures = self.write_files();
        self.receipt.additions.retain(|added| !failures.contains_key(&added.file));
        for added in &before.additions {
            if let Some(error) = failures.get(&added.file) {
                let shown = self.shown(&self.site.base.join(&added.file));
                self.report.retract(&shown, &added.what, None, error);
                self.receipt.additions.push(added.clone());
            }
        }
        let base = &self.site.base;
        self.receipt.folders.iter().rev().for_each(|name| site::remove_if_empty(&base.join(name)));
        self.receipt.folders.retain(|name| base.join(name).exists());
        if self.receipt != before || self.receipt.additions.is_empty() {
            self.receipt.save(self.site)?;
        }
        Ok(())
    }

    /// Takes `added` away from `targets`, and returns what the receipt still has to say of it.
    fn withdraw(&mut self, added: &Addition, targets: &[InstallTarget]) -> Option<Addition> {
        let (leaving, others): (Vec<InstallTarget>, _) =
            added.targets.iter().partition(|target| targets.contains(target));
        if leaving.is_empty() {
            return Some(added.clone());
        }
        self.report.targets.extend(leaving);
        self.report.targets.sort();
        self.report.targets.dedup();
        let shown = self.shown(&self.site.base.join(&added.file));
        if let Some(other) = others.first() {
            let what = format!("{}, for {}", added.what, other.name());
            self.report.note(ChangeKind::Kept, &shown, &what);
            return Some(Addition { targets: others, ..added.clone() });
        }
        match self.remove(added) {
            Ok(Edit::Done(())) => self.report.note(ChangeKind::Removed, &shown, &added.what),
            Ok(Edit::Needless) => {}
            Ok(Edit::Differs) => self.keep(&shown, &added.what, "remove it by hand"),
            Err(error) => {
                self.report.fail(&shown, &added.what, None, error);
                return Some(added.clone());
            }
        }
        None
    }

    fn remove(&mut self, added: &Addition) -> Result<Edit<()>> {
        let file = self.file(&added.file)?;
        Ok(added.item.remove(file.text.as_deref(), &added.undo)?.map(|rest| file.text = rest))
    }

    fn keep(&mut self, shown: &str, what: &str, help: &str) {
        self.report.note(ChangeKind::Kept, shown, what);
        let message = format!("kept your version of the {what}");
        self.report
            .diagnostics
            .push(Diagnostic::warning("kept", message).in_file(shown).help(help));
    }

    fn file(&mut self, name: &str) -> Result<&mut Pending> {
        use std::collections::btree_map::Entry;
        match self.files.entry(name.to_owned()) {
            Entry::Occupied(known) => Ok(known.into_mut()),
            Entry::Vacant(unknown) => {
                let saved = read(&self.site.base.join(name))?;
                let text = saved.as_ref().map(|saved| saved.text.clone());
                Ok(unknown.insert(Pending { saved, text }))
            }
        }
    }

    fn note_new_folders(&mut self) {
        for (name, _) in self.files.iter().filter(|(_, file)| file.text.is_some()) {
            let path = self.site.base.join(name);
            let missing = path.ancestors().skip(1).take_while(|folder| !folder.exists());
            let names = missing.map(|folder| files::relative(folder, &self.site.base));
            self.receipt.folders.extend(names);
        }
        // Sorted, a folder comes before those inside it.
        self.receipt.folders.sort();
        self.receipt.folders.dedup();
    }

    /// Writes all that it can, and gives the error of each other file by its name.
    fn write_files(&mut self) -> BTreeMap<String, Error> {
        let mut failures = BTreeMap::new();
        for (name, file) in &self.files {
            let path = self.site.base.join(name);
            let shown = self.shown(&path);
            let written = match (&file.saved, &file.text) {
                (Some(saved), Some(text)) if saved.text == *text => continue,
                (Some(saved), Some(text)) => {
                    let recoded = (!saved.can_hold(text)).then(|| files::recoded(&shown));
                    self.report.diagnostics.extend(recoded);
                    files::write_atomic(&path, saved.encode(text))
                }
                (None, Some(text)) => files::write_atomic(&path, text),
                (Some(_), None) => files::remove(&path).map(|()| None),
                (None, None) => continue,
            };
            match written {
                Ok(warning) => self.report.diagnostics.extend(warning.map(|it| it.in_file(shown))),
                Err(error) => drop(failures.insert(name.clone(), error)),
            }
        }
        failures
    }

    fn shown(&self, path: &Path) -> String {
        shown(self.workspace, path)
    }
}

/// `path` from the project's root, or from the home folder.
pub fn shown(workspace: &Workspace, path: &Path) -> String {
    let in_home = workspace.home.as_ref().and_then(|home| path.strip_prefix(home).ok());
    let is_nearer = |home: &PathBuf| home.starts_with(&workspace.root);
    let is_in_project =
        path.starts_with(&workspace.root) && !workspace.home.as_ref().is_some_and(is_nearer);
    match in_home {
        Some(inner) if !is_in_project => format!("~/{}", files::slashed(inner)),
        _ => files::relative(path, &workspace.root),
    }
}

fn read(path: &Path) -> Result<Option<Decoded>> {
    // A write would replace the link, or fail after other files were written.
    if let Some(link) = path.ancestors().find(|part| part.is_symlink() && !part.exists()) {
        let name = link.file_name().unwrap_or_default().to_string_lossy();
        return Err(Error::new(format!("`{name}` is a link to nothing")).help("mend or remove it"));
    }
    let saved = files::read_for_editing(path)?;
    saved.as_ref().and_then(|saved| conflict::find(&saved.text)).map_or(Ok(saved), Err)
}
