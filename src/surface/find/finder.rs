//! Collects the files that the walks come across, each once however many links lead to it.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::Workspace;
use crate::diagnostic::Severity;
use crate::error::{Error, Result};
use crate::files::{self, Identity, is_absent};
use crate::harness::settings::Settings;
use crate::harness::{Harness, Harnesses, Kind};
use crate::limits;
use crate::surface::ignore::Ignore;
use crate::surface::source::{Content, Source};
use crate::surface::switches::Switches;
use crate::surface::{Origin, Surface, UNREADABLE};

/// What the files under one root have in common.
#[derive(Debug, Clone)]
pub struct Site<'a> {
    pub origin: Origin,
    /// What their `file` is relative to.
    pub base: &'a Path,
    pub harness: Option<Harness>,
    /// Whether a harness that runs here loads its folders in this place when it starts.
    pub is_loaded: bool,
    pub loaders: Harnesses,
    pub plugin: Option<Arc<str>>,
    pub package: Option<Arc<str>>,
    /// Whether only a folder's name, or the user's word, says that it holds entries. No harness
    /// dictates its layout, so any Markdown in it counts.
    pub is_guessed: bool,
    /// Whether the search led here, and no fixed path.
    pub is_searched: bool,
    /// Which files count, by their path inside the folder.
    pub accepts: fn(&str) -> bool,
}

impl<'a> Site<'a> {
    pub fn new(origin: Origin, base: &'a Path) -> Self {
        let (harness, loaders, plugin, package) = Default::default();
        let (is_loaded, is_guessed, is_searched) = (false, false, false);
        Self {
            origin,
            base,
            harness,
            is_loaded,
            loaders,
            plugin,
            package,
            is_guessed,
            is_searched,
            accepts: |_| true,
        }
    }

    pub fn absolute(origin: Origin) -> Self {
        Self::new(origin, Path::new(""))
    }

    /// For a folder that `harness` alone reads.
    pub fn only_for(&self, harness: Harness) -> Self {
        Self { harness: Some(harness), loaders: harness.into(), ..self.clone() }
    }

    pub fn guessed(&self) -> Self {
        Self { is_guessed: true, ..self.clone() }
    }

    /// For skills that lie in a group's folder, or in another skill.
    pub fn grouped(&self) -> Self {
        let blind = Harnesses::such_that(|harness| harness.row().loading.groups == Some(false));
        Self { loaders: self.loaders.without(blind), ..self.clone() }
    }

    pub fn file_at(&self, path: &Path) -> String {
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
    /// Each file, with the harnesses that load it by any of its paths.
    files: FxHashMap<Identity, Harnesses>,
    pub plugin_parts: FxHashSet<(PathBuf, Option<Arc<str>>)>,
    pub settings: Vec<Settings>,
    pub walk: Walk,
}

impl Finder {
    pub fn new(workspace: &Workspace) -> Self {
        let (ignore, diagnostics) = Ignore::new(workspace);
        Self { surface: Surface { diagnostics, ..Surface::default() }, ignore, ..Self::default() }
    }

    pub fn finish(mut self, workspace: &Workspace) -> Surface {
        for source in &mut self.surface.sources {
            let loaders = source.identity().and_then(|identity| self.files.get(&identity));
            source.loaders = loaders.copied().unwrap_or_default();
        }
        let cwd = files::relative(&workspace.cwd, &workspace.root);
        Surface { switches: Switches::new(&self.settings, workspace), cwd, ..self.surface }
    }

    pub fn reserve(&mut self, files: usize) {
        self.surface.sources.reserve(files);
        self.files.reserve(files);
    }

    /// Whether `.pde.yaml` leaves `path` out.
    pub fn is_ignored(&self, path: &Path, site: &Site) -> bool {
        self.ignore.covers(path, site.base)
    }

    pub fn add_file(&mut self, kind: Kind, name: String, path: PathBuf, site: &Site) -> Result<()> {
        let stat = Stat::of(&path);
        self.add(kind, name, path, stat, site)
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
        let stat = match stat {
            Ok(stat) if self.is_ignored(&path, site) || !self.is_new(stat.identity, site) => {
                return Ok(());
            }
            Ok(stat) if stat.is_file => Ok(stat),
            Ok(_) => Err(io::Error::other("this is a folder, pipe, socket or device, not a file")),
            Err(cause) => Err(cause),
        };
        match stat {
            Ok(Stat { size, identity, .. }) => self.surface.sources.push(Source {
                kind,
                name,
                file: site.file_at(&path),
                origin: site.origin,
                harness: site.harness,
                loaders: site.loaders,
                plugin: site.plugin.clone(),
                package: site.package.clone(),
                is_guessed: site.is_guessed,
                content: Content::File { path, size, identity },
            }),
            Err(cause) => self.unreadable(&path, &cause, site),
        }
        limits::check_entry_count(self.surface.sources.len())
    }

    fn is_new(&mut self, file: Identity, site: &Site) -> bool {
        let known = self.files.len();
        let loaders = self.files.entry(file).or_default();
        *loaders = loaders.with(site.loaders);
        self.files.len() > known
    }

    pub fn unreadable(&mut self, path: &Path, cause: &io::Error, site: &Site) {
        if self.is_ignored(path, site) {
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
