//! The folder `.pde/.runs/`: one JSON file for each run.

use std::path::PathBuf;

use serde::Deserialize;

use super::state::{RunState, RunSummary, VERSION, WorkflowRun};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::files::{self, Lock};
use crate::flow::definition::snake_case;
use crate::{limits, text};

#[derive(Debug)]
pub struct RunStore {
    folder: PathBuf,
    /// Files are shown relative to this.
    base: PathBuf,
}

impl RunStore {
    pub fn new(workspace: &Workspace) -> Self {
        Self { folder: workspace.root.join(".pde").join(".runs"), base: workspace.cwd.clone() }
    }

    pub fn lock(&self) -> Result<Lock> {
        Lock::acquire(&self.folder.join(".lock"))
    }

    /// Stores `run` under the next free number of its workflow.
    pub fn create(&self, run: &mut WorkflowRun) -> Result<()> {
        let _lock = self.lock()?;
        // A run is one person's progress, and its values may be private.
        let ignore = self.folder.join(".gitignore");
        if !ignore.exists() {
            files::write_atomic(&ignore, "*\n")?;
        }
        let name = snake_case(&run.workflow_id).replace('_', "-");
        let prefix = format!("{}-", if name.is_empty() { "run" } else { &name });
        let number_of = |id: &String| id.strip_prefix(&prefix)?.parse::<u32>().ok();
        let last = self.ids()?.iter().filter_map(number_of).max().unwrap_or(0);
        run.id = format!("{prefix}{}", u64::from(last) + 1);
        self.save(run)
    }

    pub fn save(&self, run: &mut WorkflowRun) -> Result<()> {
        run.touch();
        let json = text::json::pretty(run)? + "\n";
        // A larger file could not be read back.
        limits::check_input(json.as_bytes())
            .and_then(|()| limits::check_values(json.as_bytes()))
            .map_err(|error| error.help("give the paths of files, not their contents"))?;
        let path = self.path(&run.id);
        files::write_atomic(&path, json)
            .map(drop)
            .map_err(|error| error.in_file(self.shown(&run.id)))
    }

    pub fn load(&self, id: &str) -> Result<WorkflowRun> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        let damaged = |error: Error| error.help("mend the file, or delete it and start again");
        let read = || {
            let json = files::read_text(&self.path(id))?;
            let Header { version } = text::json::parse(&json).map_err(damaged)?;
            if version != VERSION {
                let error = Error::new(format!("this run is stored in format {version}"));
                return Err(error.help(format!("this pde reads format {VERSION}: upgrade it")));
            }
            // The file's name is the id, so that a copy of a run never overwrites the original.
            Ok(WorkflowRun { id: id.to_owned(), ..text::json::parse(&json).map_err(damaged)? })
        };
        read().map_err(|error| error.in_file(self.shown(id)))
    }

    /// Every run that can be read, the one used last at the end, and a warning for each other.
    pub fn list(&self) -> (Vec<RunSummary>, Vec<Diagnostic>) {
        let loaded = match self.ids() {
            Ok(ids) => ids.iter().map(|id| self.load(id)).collect(),
            Err(error) => vec![Err(error)],
        };
        let (mut runs, mut diagnostics) = (Vec::new(), Vec::new());
        for run in loaded {
            match run {
                Ok(run) => runs.push(run.summary()),
                Err(error) => diagnostics.push(error.into_diagnostic("run", Severity::Warning)),
            }
        }
        runs.sort_by(|a, b| a.updated.cmp(&b.updated));
        (runs, diagnostics)
    }

    /// The run that `wanted` means. It never guesses between open runs, since they may be
    /// different callers'. With none open, it is the one used last.
    pub fn choose(&self, wanted: Option<&str>) -> Result<String> {
        let ids = self.ids()?;
        if let Some(id) = ids.iter().find(|id| Some(id.as_str()) == wanted) {
            return Ok(id.clone());
        }
        let (mut runs, unreadable) = self.list();
        runs.retain(|run| wanted.is_none_or(|workflow| run.workflow_id == workflow));
        if let (None, Some(mut first)) = (wanted, unreadable.into_iter().next()) {
            first.help = first.help.map(|help| format!("{help}; or name another run with --run"));
            return Err(first.into());
        }
        let open = runs.iter().filter(|run| run.state == RunState::Open);
        let open: Vec<&str> = open.map(|run| run.run_id.as_str()).collect();
        match (open.as_slice(), runs.last(), wanted) {
            ([only], ..) => Ok((*only).to_owned()),
            ([], Some(last), _) => Ok(last.run_id.clone()),
            ([], None, None) => Err(Error::new("no run has started")
                .help("choose a workflow with `pde flow find`, then `pde flow start ID`")),
            ([], None, Some(id)) => {
                let help = text::suggestion(id, ids.iter().map(String::as_str));
                Err(Error::new(format!("there is no run `{id}`"))
                    .help(help.unwrap_or_else(|| "`pde flow status` lists them".to_owned())))
            }
            _ => Err(Error::new(format!("several runs are open: {}", open.join(", ")))
                .help("name one with --run, or close the others with `pde flow stop --run ID`")),
        }
    }

    fn ids(&self) -> Result<Vec<String>> {
        if !self.folder.exists() {
            return Ok(Vec::new());
        }
        let failed = |cause| Error::io("list", &self.folder, &cause);
        let mut ids = Vec::new();
        for entry in std::fs::read_dir(&self.folder).map_err(failed)? {
            let name = entry.map_err(failed)?.file_name().to_string_lossy().into_owned();
            ids.extend(
                name.strip_suffix(".json").filter(|id| !id.starts_with('.')).map(Into::into),
            );
        }
        ids.sort();
        Ok(ids)
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    fn shown(&self, id: &str) -> String {
        files::relative(&self.path(id), &self.base)
    }
}
