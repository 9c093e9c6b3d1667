//! The files under check: those on the disk, or those in git's index.
//!
//! A file is named from the project's root, or in full where it lies outside. The work tree stands
//! in for the index wherever git says that they agree, so only files that differ are copied out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tempfile::TempDir;

use super::git::{self, GitIndex};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::{files, text};

pub const STDIN: &str = "<stdin>";

/// Where git cannot say what is ignored, these hold other people's files.
const FOREIGN_FOLDERS: &[&str] = &[".git", ".venv", "node_modules", "target", "venv"];

#[derive(Debug, Default)]
pub struct Tree {
    pub root: PathBuf,
    /// The root, past its links.
    real_root: Option<PathBuf>,
    pub index: Option<GitIndex>,
    pub stdin: String,
    copies: Option<TempDir>,
    copied: BTreeSet<String>,
    /// The copies that were looked at for being links.
    followed: BTreeSet<String>,
    /// Every file, sorted. Like the next, it is made only once some file is missed.
    all: OnceLock<Vec<String>>,
    /// The indexes of the files of each name.
    by_name: OnceLock<FxHashMap<String, Vec<usize>>>,
}

impl Tree {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), real_root: root.canonicalize().ok(), ..Self::default() }
    }

    pub fn is_repository(&self) -> bool {
        self.root.join(".git").exists()
    }

    /// The name of `path`. The root's is empty.
    pub fn name_of(&self, path: &Path) -> String {
        files::slashed(path.strip_prefix(&self.root).unwrap_or(path))
    }

    /// The name of what `file` leads to, if that lies in the project.
    pub fn through_links(&self, file: &str) -> Option<String> {
        let real = self.root.join(file).canonicalize().ok()?;
        Some(files::slashed(real.strip_prefix(self.real_root.as_ref()?).ok()?))
    }

    /// Makes sure that each of `wanted` reads as it is in the index.
    pub fn fetch<'a>(&mut self, wanted: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let Some(index) = &self.index else { return Ok(()) };
        let stale = wanted.into_iter().filter(|file| index.is_stale(file));
        let stale = stale.map(str::to_owned).collect();
        self.copy(stale).map(drop)
    }

    /// A folder on the disk that stands for the root, as far as `paths` and their links go.
    pub fn base_for(&mut self, paths: &[String]) -> Result<PathBuf> {
        let Some(index) = &self.index else { return Ok(self.root.clone()) };
        let mut wanted = Vec::new();
        for path in paths {
            let own = folders_above(path).chain([path.as_str()]).filter(|up| index.has(up));
            wanted.extend(own.map(str::to_owned).chain(index.under(path).iter().cloned()));
        }
        wanted.retain(|file| self.followed.insert(file.clone()));
        let base = self.copy(wanted.clone())?;
        let targets: Vec<_> = wanted.iter().filter_map(|file| self.follow(&base, file)).collect();
        if targets.is_empty() { Ok(base) } else { self.base_for(&targets) }
    }

    /// What has to be copied for the copy of `file` to lead somewhere, if it is a link.
    fn follow(&self, base: &Path, file: &str) -> Option<String> {
        let link = base.join(file);
        let target = link.read_link().ok().filter(|target| target.is_relative())?;
        let target = joined(folder_of(file), &files::slashed(&target));
        // The index has nothing of what lies outside the project or in a submodule.
        #[cfg(unix)]
        if let Some(index) = self.index.as_ref().filter(|index| index.under(&target).is_empty())
            && (!index.has(&target) || self.root.join(&target).is_dir())
            && self.has(&target)
        {
            // If this fails, the check reports what the link should have led to.
            std::fs::remove_file(&link).ok()?;
            std::os::unix::fs::symlink(self.root.join(&target), link).ok()?;
            return None;
        }
        files::stays_inside(&target).then_some(target)
    }

    fn copy(&mut self, mut wanted: Vec<String>) -> Result<PathBuf> {
        wanted.retain(|file| self.copied.insert(file.clone()));
        if let Some(index) = self.index.as_ref().filter(|_| !wanted.is_empty()) {
            let folder = self.copies.take().map_or_else(TempDir::new, Ok);
            let folder =
                folder.map_err(|cause| Error::io("write", &std::env::temp_dir(), &cause))?;
            let wanted: Vec<&str> = wanted.iter().map(String::as_str).collect();
            index.copy(&self.root, &wanted, self.copies.insert(folder).path())?;
        }
        Ok(self.copies.as_ref().map_or(&*self.root, TempDir::path).to_owned())
    }

    fn path_of(&self, file: &str) -> PathBuf {
        let copies = self.copies.as_ref().filter(|_| self.copied.contains(file));
        copies.map_or(&*self.root, TempDir::path).join(file)
    }

    pub fn bytes(&self, file: &str) -> Result<Vec<u8>> {
        if file == STDIN {
            return Ok(self.stdin.clone().into_bytes());
        }
        files::read_bytes(&self.path_of(file)).map_err(|error| error.in_file(file))
    }

    pub fn text(&self, file: &str) -> Result<String> {
        text::decode(&self.bytes(file)?).map(Into::into).map_err(|error| error.in_file(file))
    }

    /// A record, which may be larger than any input.
    pub fn stored_text(&self, file: &str) -> Result<String> {
        let bytes = files::read_stored(&self.path_of(file));
        bytes.and_then(|bytes| text::decode(&bytes).map(Into::into)).map_err(|e| e.in_file(file))
    }

    /// Neither a link, whose target is checked where it lies, nor a special file.
    pub fn is_plain_file(&self, file: &str) -> bool {
        self.path_of(file).symlink_metadata().is_ok_and(|metadata| metadata.is_file())
    }

    pub fn is_on_disk(&self, file: &str) -> bool {
        self.root.join(file).exists()
    }

    /// Whether there is a file or folder of this name.
    pub fn has(&self, file: &str) -> bool {
        let Some(index) = self.index.as_ref().filter(|_| files::stays_inside(file)) else {
            return self.is_on_disk(file);
        };
        // The index holds a link or a submodule, but not what lies behind it.
        let is_behind = || folders_above(file).any(|up| index.has(up)) && self.is_on_disk(file);
        index.has(file) || !index.under(file).is_empty() || is_behind()
    }

    /// Every file at any depth of `folder`, which is empty for the root.
    pub fn below(&self, folder: &str) -> &[String] {
        // Outside a repository, the root may be someone's whole home.
        const MOST_WALKED: usize = 50_000;
        let list = || {
            let mut all = self.list("", MOST_WALKED, &mut Vec::new());
            all.sort_unstable();
            all
        };
        let all = self.index.as_ref().map_or_else(|| self.all.get_or_init(list), |it| &it.files);
        git::below(all, folder)
    }

    /// The other files in the folder of `path`.
    pub fn beside<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let files = self.below(folder_of(path)).iter().map(String::as_str);
        files.filter(move |&file| file != path && folder_of(file) == folder_of(path))
    }

    /// The files in other folders that are called as `path` is.
    pub fn namesakes<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let all = self.below("");
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::<String, Vec<usize>>::default();
            for (index, file) in all.iter().enumerate() {
                by_name.entry(last_part(file).to_owned()).or_default().push(index);
            }
            by_name
        });
        let indexes = by_name.get(last_part(path)).into_iter().flatten();
        indexes.map(move |&index| all[index].as_str()).filter(move |&file| file != path)
    }

    /// Whether `path` leads to a file from some folder below the root.
    pub fn has_deeper(&self, path: &str) -> bool {
        self.namesakes(path).any(|file| file.strip_suffix(path).is_some_and(|up| up.ends_with('/')))
    }

    /// The files below `folder`, without those that git ignores unless it ignores them all. Where
    /// git cannot list them, the walk ends after `most`.
    pub fn list(&self, folder: &str, most: usize, problems: &mut Vec<Diagnostic>) -> Vec<String> {
        let is_tracked = self.is_repository() && !Path::new(folder).is_absolute();
        let known = is_tracked.then(|| git::unignored(&self.root, folder).ok()).flatten();
        if let Some(known) = known.filter(|known| known.iter().any(|file| file != folder)) {
            return known;
        }
        let is_own = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || FOREIGN_FOLDERS.iter().all(|name| entry.file_name() != *name)
        };
        let mut found = Vec::new();
        let walk = walkdir::WalkDir::new(self.root.join(folder)).into_iter();
        for entry in walk.filter_entry(is_own).take(most) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => found.push(self.name_of(entry.path())),
                Err(error) => {
                    problems.extend(error.path().zip(error.io_error()).map(|(path, cause)| {
                        let error = Error::io("read", path, cause).in_file(self.name_of(path));
                        super::rules::UNREADABLE.of(error)
                    }))
                }
            }
        }
        found
    }
}

/// The folder of `file`, which is empty at the root.
pub fn folder_of(file: &str) -> &str {
    file.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn last_part(file: &str) -> &str {
    file.rsplit_once('/').map_or(file, |(_, name)| name)
}

/// Nearest first, without the root.
pub fn folders_above(file: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(file)), |folder| Some(folder_of(folder)))
        .take_while(|folder| !folder.is_empty())
}

pub fn is_inside(file: &str, folder: &str) -> bool {
    let is_below = |rest: &str| rest.is_empty() || rest.starts_with('/');
    (folder.is_empty() && !Path::new(file).is_absolute())
        || (!folder.is_empty() && file.strip_prefix(folder).is_some_and(is_below))
}

/// `path` as seen from `folder`, without `.` and with each `..` taken where it can be.
pub fn joined(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = folder.split('/').filter(|_| !folder.is_empty()).collect();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| !matches!(*last, "" | "..")) {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}
