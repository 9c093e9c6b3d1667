//! Records, workflows and planning folders, whose own modules know what is wrong with them.

use std::collections::BTreeSet;

use super::Run;
use crate::check::selection::ChosenFiles;
use crate::check::tree::{self, folder_of, folders_above};
use crate::check::{rules, subject};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::{files, flow, project, record};

/// These judge the request and not its record, and `pde decompose` has already said them.
const RECORD_ADVICE: &[&str] = &[
    "record-ambiguity",
    "record-no-validation",
    "record-unclear-dependency",
    "record-unplanned-intent",
];

impl Run<'_> {
    pub(super) fn records(&mut self, files: &[String]) {
        let records: Vec<_> = files.iter().filter(|file| subject::is_record(file)).collect();
        let ChosenFiles { named, folders, .. } = &self.selection;
        let is_wanted = |rule: &str, file: &String| {
            named.contains(file)
                || folders.iter().any(|folder| subject::is_in_store(&format!("{folder}/.")))
                || self.workspace.config.rules.contains_key(rule)
        };
        let check = |(): &mut (), file: &&String| match self.tree.stored_text(file) {
            Ok(text) => {
                let mut found = record::check(&text, file);
                found.retain(|one| !RECORD_ADVICE.contains(&one.rule) || is_wanted(one.rule, file));
                found
            }
            Err(error) => vec![rules::UNREADABLE.of(error)],
        };
        let found = files::map_in_parallel(&records, || (), check);
        self.findings.extend(found.into_iter().flatten());
        self.checked.records = records.len();
    }

    pub(super) fn workflows(&mut self, files: &[String]) -> Result<()> {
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
            let mut found = flow::check(&base.join(&file), &text);
            let is_touched = files.binary_search(&file).is_ok();
            found.retain(|finding| is_touched || finding.rule == "workflow-missing-prompt");
            self.findings.extend(found.into_iter().map(|finding| finding.in_file(&file)));
            self.checked.workflows += 1;
        }
        Ok(())
    }

    pub(super) fn planning(&mut self, files: &[String]) -> Result<()> {
        let touched = files.iter().chain(&self.selection.deleted).map(String::as_str);
        let touched: BTreeSet<_> =
            touched.filter(|f| subject::planning_folder(f).is_some()).collect();
        let folders: BTreeSet<_> =
            touched.iter().filter_map(|f| subject::planning_folder(f)).collect();
        for folder in folders {
            if !self.tree.has(folder) {
                continue;
            }
            let base = self.tree.base_for(&[folder.to_owned()])?;
            for finding in project::check(&base.join(folder)) {
                let inner = finding.file.as_deref().unwrap_or(tree::last_part(folder));
                let file = tree::joined(folder_of(folder), inner);
                if !self.request.staged
                    || touched.contains(&*file)
                    || follows_from(&finding, &touched)
                {
                    self.findings.push(finding.in_file(file));
                }
            }
            self.checked.planning_folders += 1;
        }
        Ok(())
    }
}

/// Whether a change to one of the `touched` planning files can cause `finding` in another.
fn follows_from(finding: &Diagnostic, touched: &BTreeSet<&str>) -> bool {
    let is_about_progress = ["project-stale-state", "project-phase-tick", "project-unlisted-work"]
        .contains(&finding.rule);
    touched.iter().map(|file| tree::last_part(file)).any(|name| {
        let id = name.strip_suffix("-PLAN.md").or(name.strip_suffix("-SUMMARY.md"));
        id.is_some_and(|id| finding.message.contains(id))
            || is_about_progress && (name == "ROADMAP.md" || name.ends_with("SUMMARY.md"))
    })
}
