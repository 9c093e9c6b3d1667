//! Where `pde` runs, and the optional settings in `.pde.yaml`.

mod settings;

use std::path::{Component, Path, PathBuf};

pub use settings::{Config, Correction, FILE_NAME, RuleLevel};

use crate::error::{Error, Result};

/// The folders and settings of one call. A server opens a new one for each, so edits are seen.
#[derive(Debug, Clone)]
pub struct Workspace {
    pub cwd: PathBuf,
    /// The root of the repository around `cwd`, else `cwd`.
    pub root: PathBuf,
    pub home: Option<PathBuf>,
    pub config: Config,
}

impl Workspace {
    pub fn open(cwd: &Path) -> Result<Self> {
        let mut workspace = Self::without_settings(cwd)?;
        let file = workspace.root.join(FILE_NAME);
        if file.exists() {
            workspace.config = Config::parse(&crate::files::read_text(&file)?)?;
        }
        Ok(workspace)
    }

    /// The folders alone: `.pde.yaml` is not read.
    pub fn without_settings(cwd: &Path) -> Result<Self> {
        let cwd = std::path::absolute(cwd)
            .map(|cwd| without_parent_steps(&cwd))
            .map_err(|cause| Error::io("find the working folder", cwd, &cause))?;
        let root =
            cwd.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&cwd).to_owned();
        Ok(Self { cwd, root, home: std::env::home_dir(), config: Config::default() })
    }

    /// Refuses a working folder that does not exist, so that a slip does not pass for an empty project.
    pub fn existing(self) -> Result<Self> {
        if !self.cwd.is_dir() {
            return Err(Error::new("`workdir` is not a folder").in_file(self.cwd));
        }
        Ok(self)
    }

    /// A path from the settings: `~/` is the home folder, and the rest starts at the project's root.
    pub fn resolve(&self, path: &str) -> PathBuf {
        match (path.strip_prefix("~/"), &self.home) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.root.join(path),
        }
    }

    /// `path` as output shows it: relative to the working folder where it lies inside.
    pub fn display(&self, path: &Path) -> String {
        crate::files::relative(path, &self.cwd)
    }
}

/// `path` with a leading `~` as the home folder, for a caller that has no shell to do it.
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Whether `path` is an editor's variable, such as `${workspaceFolder}`, that the editor did not
/// fill in. It does so when no folder is open, so the path stands for none.
pub fn is_unexpanded(path: &Path) -> bool {
    path.to_str().is_some_and(|path| path.starts_with("${") && path.ends_with('}'))
}

/// `path` with each `..` resolved, so that its ancestors are the folders that really hold it.
pub fn without_parent_steps(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir {
            direct.push(part);
            continue;
        }
        if direct.is_symlink() {
            direct = direct.canonicalize().unwrap_or(direct);
        }
        direct.pop();
    }
    direct
}
