//! The one place that tells what a user's name for a plan stands for.

use std::io::ErrorKind::PermissionDenied;
use std::path::{Path, PathBuf};

use crate::config::Workspace;
use crate::error::{Error, ErrorKind, Result};
use crate::project;
use crate::record::{Store, Stored};

/// Where a plan is kept. A file has not been read yet, so that a tick can lock it first.
#[derive(Debug)]
pub enum PlanSource {
    Record(Box<Stored>),
    File(PathBuf),
}

/// [`Store::get`], or [`Store::get_for_writing`] for a caller that goes on to write.
pub type GetRecord = fn(&Store, &str) -> Result<Stored>;

impl PlanSource {
    /// `name` is a file, a folder with a `tasks.md`, a record, or the id of a project's plan.
    pub fn find(workspace: &Workspace, name: &str, get: GetRecord) -> Result<Self> {
        if name == "-" {
            let error = Error::usage("a plan on stdin has nowhere to keep its ticks");
            return Err(error.help("save it, and name the file"));
        }
        let path = workspace.cwd.join(name);
        let inner = Some(path.join("tasks.md")).filter(|inner| !name.is_empty() && inner.is_file());
        let path = inner.unwrap_or(path);
        let is_path = name.contains(['/', '.']) && path.is_file();
        let id = if is_path { record_of_file(&path) } else { Some(name) };
        let Some(id) = id else { return Ok(Self::File(path)) };
        let unknown = match get(&Store::new(workspace), id) {
            Err(error) if error.kind == ErrorKind::NotFound => error,
            found => return Ok(Self::Record(Box::new(found?))),
        };
        // A pipe or a forbidden file counts as a file, so that the reader can say what is wrong.
        if path
            .metadata()
            .map_or_else(|cause| cause.kind() == PermissionDenied, |found| !found.is_dir())
        {
            return Ok(Self::File(path));
        }
        match project::plan_named(workspace, name)? {
            Some(plan) => Ok(Self::File(plan.path)),
            None if name.contains(['/', '.']) => {
                let message = format!("plan {name} not found: it is neither a file nor a record");
                Err(Error::not_found(message).help("`pde next` alone finds the open plans"))
            }
            None => Err(unknown),
        }
    }
}

/// The id of the record whose JSON or Markdown is at `path`. The two are always ticked together.
fn record_of_file(path: &Path) -> Option<&str> {
    let id = path.file_stem()?.to_str()?.strip_prefix("pde-")?;
    path.components().any(|part| part.as_os_str() == ".pde").then_some(id)
}
