//! Collects the files that the walks come across, each once however many links lead to it.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::config::Workspace;
use crate::diagnostic::Severity;
use crate::error::{Error, Result};
use crate::files::{self, Identity, is_absent};
use crate::limits;
use crate::surface::ignore::Ignore;
use crate::surface::source::{Content, Source};
use crate::surface::{Harness, Kind, Origin, Surface, UNREADABLE};

/// What the files under one root have in common.
#[derive(Debug, Clone)]
pub struct Site<'a> {
    pub origin: Origin,
    /// What their `file` is relative to.
    pub base: &'a Path,
    pub harness: Option<Harness>,
    pub plugin: Option<Arc<str>>,
}

impl<'a> Site<'a> {
    pub fn new(origin: Origin, base: &'a Path) -> Self {
        Self { origin, base, harness: None, plugin: None }
    }

    pub fn absolute(origin: Origin) -> Self {
        Self::new(origin, Path::new(""))
    }

    pub fn of(&self, harness: Harness) -> Self {
        Self { harness: Some(harness), ..self.clone() }
    }

    fn file_at(&self, path: &Path) -> String {
        // Comparing text is several times cheaper than comparing components, and nearly always enough.
        let inner = path.to_str().zip(self.base.to_str().filter(|base| !base.is_empty()));
        match inner.and_then(|(path, base)| path.strip_prefix(base)?.strip_prefix('/')) {
            Some(inner) if cfg!(unix) && !inner.starts_with("./") => inner.to_owned(),
            _ => files::relative(path, self.base),
        }
    }
}

#[derive(Debug, Default)]
pub struct Finder {
    pub surface: Surface,
    /// Counts every time that an entry is come across, even one that is known or ignored.
    pub reached: usize,
    ignore: Ignore,
    files: FxHashSet<Identity>,
    pub walk: Walk,
}

impl Finder {
    pub fn new(workspace: &Workspace) -> Self {
        let (ignore, diagnostics) = Ignore::new(workspace);
        Self { surface: Surface { diagnostics, ..Surface::default() }, ignore, ..Self::default() }
    }

    pub fn add(
        &mut self,
        kind: Kind,
        name: String,
        path: PathBuf,
        stat: io::Result<Stat>,
        site: &Site,
    ) -> Result<()> {
        self.reached += 1;
        let size = match stat {
            Ok(stat)
                if self.ignore.covers(&path, site.base) || !self.files.insert(stat.identity) =>
            {
                return Ok(());
            }
            Ok(stat) if stat.is_file => Ok(stat.size),
            Ok(_) => Err(io::Error::other("this is a folder, pipe, socket or device, not a file")),
            Err(cause) => Err(cause),
        };
        match size {
            Ok(size) => self.surface.sources.push(Source {
                kind,
                name,
                file: site.file_at(&path),
                origin: site.origin,
                harness: site.harness,
                plugin: site.plugin.clone(),
                content: Content::File { path, size },
            }),
            Err(cause) => self.unreadable(&path, &cause, site),
        }
        limits::check_entry_count(self.surface.sources.len())
    }

    pub fn unreadable(&mut self, path: &Path, cause: &io::Error, site: &Site) {
        if self.ignore.covers(path, site.base) {
            return;
        }
        let error = if is_absent(cause) && path.is_symlink() {
            Error::new("this link leads nowhere").help("remove it, or restore what it points to")
        } else {
            Error::io("read", path, cause)
        };
        let problem = error.into_diagnostic(UNREADABLE, Severity::Warning);
        self.surface.diagnostics.push(problem.in_file(site.file_at(path)));
    }
}

/// Where the walk under way has been.
#[derive(Debug, Default)]
pub struct Walk {
    pub top: PathBuf,
    pub folders: FxHashSet<Identity>,
}

impl Walk {
    /// Whether `folder` is a link to a folder above the top, which holds things of other kinds.
    pub fn leads_up(&self, folder: &Path) -> bool {
        let is_above = |target: PathBuf| {
            let mut above = self.top.ancestors().filter_map(|folder| folder.canonicalize().ok());
            above.any(|folder| folder.starts_with(&target))
        };
        folder != self.top && folder.is_symlink() && folder.canonicalize().is_ok_and(is_above)
    }
}

/// The little of a file's metadata that is worth keeping.
pub struct Stat {
    identity: Identity,
    size: u64,
    is_file: bool,
}

impl Stat {
    pub fn new(path: &Path, metadata: &Metadata) -> Self {
        Self {
            identity: Identity::new(path, metadata),
            size: metadata.len(),
            is_file: metadata.is_file(),
        }
    }

    pub fn of(path: &Path) -> io::Result<Self> {
        fs::metadata(path).map(|metadata| Self::new(path, &metadata))
    }
}
