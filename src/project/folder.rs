//! A `.planning/` folder as readers see it: the files on disk, and the edits not yet written.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::{files, text};

pub const NAME: &str = ".planning";
pub const PROJECT: &str = "PROJECT.md";
pub const ROADMAP: &str = "ROADMAP.md";
pub const STATE: &str = "STATE.md";
pub const MILESTONES: &str = "MILESTONES.md";
pub const CONTEXT: &str = "MILESTONE-CONTEXT.md";
pub const CONFIG: &str = "config.json";
pub const JOURNAL: &str = ".pde-journal.json";

/// Files are named by their path inside the folder, with `/`.
#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
    shown: String,
    /// New contents by file. `None` removes the file.
    pub staged: BTreeMap<String, Option<Vec<u8>>>,
}

impl Folder {
    /// The folder at `path`, which messages call `shown`.
    pub fn at(path: &Path, shown: &str) -> Self {
        Self { path: path.to_owned(), shown: shown.to_owned(), staged: BTreeMap::new() }
    }

    pub fn find(workspace: &Workspace) -> Result<Self> {
        let folder = Self::find_or_place(workspace);
        if folder.path.is_dir() {
            return Ok(folder);
        }
        Err(Error::new("there is no .planning folder in this project")
            .help("start one with `pde project init`"))
    }

    /// The nearest one from the working folder up to the project's root, else where it would be.
    pub fn find_or_place(workspace: &Workspace) -> Self {
        let is_last = |folder: &Path| folder == workspace.root || folder.join(NAME).is_dir();
        let steps = workspace.cwd.ancestors().position(is_last).unwrap_or(0);
        let parent = workspace.cwd.ancestors().nth(steps).unwrap_or(&workspace.cwd);
        Self::at(&parent.join(NAME), &format!("{}{NAME}", "../".repeat(steps)))
    }

    /// The folder that holds this one.
    pub fn project_root(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// `file` as output shows it.
    pub fn show(&self, file: &str) -> String {
        format!("{}/{file}", self.shown)
    }

    pub fn has(&self, file: &str) -> bool {
        self.staged.get(file).map_or_else(|| self.path.join(file).exists(), Option::is_some)
    }

    pub fn bytes(&self, file: &str) -> Result<Option<Vec<u8>>> {
        self.staged.get(file).map_or_else(|| self.bytes_on_disk(file), |bytes| Ok(bytes.clone()))
    }

    pub fn bytes_on_disk(&self, file: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path.join(file);
        if fs::metadata(&path).is_err_and(|cause| files::is_absent(&cause)) {
            return Ok(None);
        }
        files::read_bytes(&path).map(Some).map_err(|error| error.in_file(self.show(file)))
    }

    /// A file as clean text, or `None` if there is none.
    pub fn text(&self, file: &str) -> Result<Option<String>> {
        let decode = |bytes: Vec<u8>| text::decode(&bytes).map(Into::into);
        self.bytes(file)?.map(decode).transpose().map_err(|error| error.in_file(self.show(file)))
    }

    /// The names in a subfolder, in order. There are none in a missing folder or in a file.
    pub fn list(&self, inner: &str) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        let failed = |cause| Error::io("list", Path::new(&self.show(inner)), &cause);
        match fs::read_dir(self.path.join(inner)) {
            Ok(entries) => {
                for entry in entries {
                    names.insert(entry.map_err(failed)?.file_name().to_string_lossy().into_owned());
                }
            }
            Err(cause) if files::is_absent(&cause) => {}
            Err(cause) => return Err(failed(cause)),
        }
        let staged = self.staged.iter().filter(|(_, bytes)| bytes.is_some());
        let below = staged.filter_map(|(file, _)| file.strip_prefix(inner)?.strip_prefix('/'));
        names.extend(below.filter_map(|rest| rest.split('/').next()).map(str::to_owned));
        Ok(names)
    }
}
