//! Changes to a stored record. Each holds the lock, and keeps every byte that it need not change.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use jsonc_parser::cst::{CstInputValue, CstObject, CstObjectProp, CstRootNode};

use super::save::{AGENTS_FILE, folder_name, record_files};
use super::{RecordPlace, Store};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::files::{self, Lock};
use crate::plan::State;
use crate::record::export::{self, ExportFormat};
use crate::record::fields::is_key;
use crate::record::normalize::{ACTIONS, COMPLETED};
use crate::record::{Progress, Record, Stored};
use crate::text::{self, Decoded};

const STALE_MARKDOWN: &str = "record-markdown";

impl Store {
    /// Marks the actions with these `numbers`, from 1, as done or as not done.
    pub fn tick(&self, name: &str, numbers: &[usize], done: bool) -> Result<Progress> {
        let (place, mut diagnostics, _lock) = self.find_and_lock(name)?;
        let (Stored { mut record, text, file, .. }, decoded) = self.open(&place)?;
        let indexes = indexes_of(&record, numbers)?;
        indexes.iter().for_each(|&index| record.result.action_stack[index].completed = done);
        let json = with_completed(&text, &record, &indexes, done).ok_or_else(|| {
            let error = Error::new("cannot tick: `actionStack` is not a list of actions");
            error.in_file(&file).help("`pde validate` names the fields to mend")
        })?;
        let path = place.file.with_extension("md");
        let markdown = self.ticked_markdown(&path, &record, &indexes, &mut diagnostics);
        if place.is_legacy {
            let name = folder_name(&record);
            if let Some(object) = json.object_value() {
                set(&object, "folder_name", name.as_str().into());
            }
            let markdown = markdown.map_or_else(|| export::markdown(&record), |(_, text)| text);
            let folder = self.folder.join(name);
            self.add_folder(&folder, &record_files(&record.id, json.to_string(), markdown))?;
            let message = format!("this file stays as it is; {} takes over", self.shown(&folder));
            diagnostics.push(Diagnostic::note("record-legacy", message).in_file(file));
        } else {
            // The JSON goes last: until it is written the tick has not happened, and can be redone.
            if let Some((saved, text)) = markdown.filter(|(saved, text)| saved.text != *text) {
                diagnostics.extend(files::write_atomic(&path, saved.encode(&text))?);
            }
            diagnostics
                .extend(files::write_atomic(&place.file, decoded.encode(&json.to_string()))?);
        }
        let progress = Progress::of(&record);
        diagnostics.extend(indexes.iter().filter_map(|&index| too_early(&progress, index)));
        Ok(Progress { diagnostics, ..progress })
    }

    /// Writes an export into the record's folder and gives its path. Only `force` replaces a file.
    pub fn write_export(&self, name: &str, format: ExportFormat, force: bool) -> Result<String> {
        let (place, _, _lock) = self.find_and_lock(name)?;
        let path = match format {
            _ if place.is_legacy => {
                let error =
                    Error::new("a flat record has no folder, and its files are never changed");
                return Err(error.in_file(self.shown(&place.file)).help("leave out `--write`"));
            }
            ExportFormat::Markdown => place.file.with_extension("md"),
            ExportFormat::Mermaid => place.file.with_extension("mmd"),
            ExportFormat::Agents => place.folder().join(AGENTS_FILE),
            ExportFormat::Json => {
                return Err(Error::usage("the JSON is already in the record's folder"));
            }
        };
        let text = self.open(&place)?.0.export(format)?;
        match self.read_beside(&path)? {
            Some(saved) if text::clean(&saved.text) == text::clean(&text) => {}
            Some(_) if !force => {
                let error = Error::new("this file differs from the record, and may hold edits");
                return Err(error.in_file(self.shown(&path)).help("add `--force` to replace it"));
            }
            _ => drop(files::write_atomic(&path, text)?),
        }
        Ok(self.shown(&path))
    }

    fn find_and_lock(&self, name: &str) -> Result<(RecordPlace, Vec<Diagnostic>, Lock)> {
        let (mut place, skipped) = self.find_for_writing(name)?;
        let folder = self.folder.join(".locks");
        let lock = Lock::acquire(&folder.join("records"))?;
        if !folder.join(".gitignore").exists() {
            files::write_atomic(&folder.join(".gitignore"), "*\n")?;
        }
        // The lock's last holder may have given it a folder.
        if place.is_legacy {
            place = self.find(&place.id)?.0;
        }
        Ok((place, skipped, lock))
    }

    /// The Markdown as it is saved and as it should be. A file that cannot be edited is reported.
    fn ticked_markdown(
        &self,
        path: &Path,
        record: &Record,
        indexes: &[usize],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Decoded, String)> {
        let saved = match self.read_beside(path) {
            Ok(Some(saved)) => saved,
            Ok(None) => return Some((Decoded::default(), export::markdown(record))),
            Err(error) => {
                diagnostics.push(error.into_diagnostic(STALE_MARKDOWN, Severity::Warning));
                return None;
            }
        };
        let (text, lost) = export::with_boxes(&saved.text, &record.result.action_stack, indexes);
        diagnostics.extend(lost.into_iter().map(|index| {
            let message =
                format!("the line of action {} was edited, so its box is unchanged", index + 1);
            Diagnostic::warning(STALE_MARKDOWN, message)
                .in_file(self.shown(path))
                .help("change it by hand, or drop the edits with `pde export ID --write --force`")
        }));
        Some((saved, text))
    }

    /// A file in a record's folder, if it exists. A write through a link could leave the store.
    fn read_beside(&self, path: &Path) -> Result<Option<Decoded>> {
        match fs::symlink_metadata(path) {
            Err(_) => Ok(None),
            Ok(metadata) if metadata.is_symlink() => {
                Err(Error::new("this is a link, so it is left alone").in_file(self.shown(path)))
            }
            Ok(_) => self.read(path).map(Some),
        }
    }
}

fn indexes_of(record: &Record, numbers: &[usize]) -> Result<Vec<usize>> {
    if record.is_from_a_later_release() {
        return Err(Error::new("a later release of pde wrote this record").help("upgrade pde"));
    }
    let count = record.result.action_stack.len();
    let index_of = |&number: &usize| {
        number.checked_sub(1).filter(|&index| index < count).ok_or_else(|| {
            let actions = text::counted(count, "action");
            Error::new(format!("there is no action {number}: the record has {actions}"))
                .help(format!("`pde get {}` numbers them from 1", record.id))
        })
    };
    let indexes: BTreeSet<usize> = numbers.iter().map(index_of).collect::<Result<_>>()?;
    Ok(indexes.into_iter().collect())
}

fn too_early(progress: &Progress, index: usize) -> Option<Diagnostic> {
    let step = progress.actions.get(index).filter(|step| step.completed)?;
    let open = step.depends_on.iter().find(|&need| !progress.actions[need - 1].completed)?;
    let message = format!("action {} waits for action {open}, which is not done", step.number);
    Some(Diagnostic::warning("record-early-tick", message).help("`--undo` takes the tick back"))
}

fn with_completed(
    text: &str,
    record: &Record,
    indexes: &[usize],
    done: bool,
) -> Option<CstRootNode> {
    let root = CstRootNode::parse(text, &Default::default()).ok()?;
    let result = root.object_value()?.object_value("result")?;
    let actions = property(&result, ACTIONS)?.value()?.as_array()?.elements();
    for &index in indexes {
        let action = actions.get(index)?;
        if let Some(words) = action.as_string_lit() {
            let text = ("text".to_owned(), words.decoded_value().ok()?.into());
            words
                .replace_with(CstInputValue::Object(vec![text, ("completed".into(), done.into())]));
        } else {
            set(&action.as_object()?, COMPLETED, done.into());
        }
    }
    // A task that was in progress, or is cancelled no more, is now plainly done or open.
    let stored =
        root.object_value()?.object_value("plan").and_then(|plan| plan.array_value("tasks"));
    let stored = stored.map(|tasks| tasks.elements()).unwrap_or_default();
    for ((task, planned), action) in
        stored.iter().zip(record.plan_tasks()).zip(record.indexes_of_tasks())
    {
        let stays_cancelled = done && planned.state == Some(State::Cancelled);
        if !stays_cancelled && action.is_some_and(|action| indexes.binary_search(&action).is_ok()) {
            task.as_object()?.get("state").into_iter().for_each(CstObjectProp::remove);
        }
    }
    Some(root)
}

/// `key` has its spellings as the reader takes them.
fn property(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    key.split('|').find_map(|key| {
        let is_named = |prop: &CstObjectProp| prop.decoded_name().is_some_and(|n| is_key(&n, key));
        object.properties().into_iter().rfind(is_named)
    })
}

fn set(object: &CstObject, key: &str, value: CstInputValue) {
    match property(object, key) {
        Some(property) => property.set_value(value),
        None => drop(object.append(key.split('|').next().unwrap_or(key), value)),
    }
}
