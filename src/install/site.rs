//! The places that keep a receipt each: a project, a home folder, a git folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::files;

#[derive(Debug, Clone)]
pub struct InstallSite {
    /// The receipt names files from here, so that it still holds after a move or a clone.
    pub base: PathBuf,
    pub receipt: PathBuf,
    /// The folder that holds the receipt's own folders, and the lock.
    pub anchor: PathBuf,
    /// Whether others may have written the receipt, which then must name nothing outside `base`.
    pub is_shared: bool,
}

impl InstallSite {
    pub fn of(workspace: &Workspace, user: bool) -> Result<Self> {
        let (base, name) =
            if user { (home(workspace)?, "user") } else { (workspace.root.as_path(), "project") };
        Ok(Self {
            base: base.to_owned(),
            receipt: base.join(format!(".pde/.install/{name}.json")),
            anchor: base.to_owned(),
            is_shared: !user,
        })
    }

    /// For files under `base`, with the receipt in the git folder `git`.
    pub fn in_git(base: &Path, git: &Path, name: &str) -> Self {
        let receipt = git.join(format!("pde/{name}.json"));
        Self { base: base.to_owned(), receipt, anchor: git.to_owned(), is_shared: false }
    }

    pub fn lock(&self) -> PathBuf {
        self.anchor.join(".pde-install.lock")
    }

    /// Whether an install was at least begun here.
    pub fn has_traces(&self) -> bool {
        self.receipt.parent().is_some_and(Path::exists) || self.lock().exists()
    }

    /// `path` as the receipt names it. Two routes to one file, as through a linked `skills` folder,
    /// get one name.
    pub fn name_of(&self, path: &Path) -> String {
        match real(path).strip_prefix(real(&self.base)) {
            Ok(inner) => files::slashed(inner),
            Err(_) => files::relative(path, &self.base),
        }
    }
}

pub fn home(workspace: &Workspace) -> Result<&Path> {
    let unknown = || Error::new("the home folder is not known").help("set HOME");
    workspace.home.as_deref().ok_or_else(unknown)
}

/// `path` with the links resolved in the part of it that exists.
pub fn real(path: &Path) -> PathBuf {
    let resolved = path.ancestors().find_map(|existing| {
        let mut real = fs::canonicalize(existing).ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    });
    resolved.unwrap_or_else(|| path.to_owned())
}

pub fn remove_if_empty(folder: &Path) {
    let _ = fs::remove_dir(folder);
}

pub const PATH_HELP: &str = "add the folder that holds `pde` to PATH";

pub fn is_on_path() -> bool {
    let program = format!("pde{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(&program).is_file())
}
