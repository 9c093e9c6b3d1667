//! Walks a folder in search of entry files. Links are followed, but never in a circle.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::finder::{Finder, Site, Stat, Walk};
use crate::error::Result;
use crate::files::{self, Identity, is_absent};
use crate::harness::SKILLS;
use crate::limits;
use crate::surface::Kind;
use crate::surface::layout::{self, SKILL_FILE};

/// How many levels of folders may lie between a folder of skills and a skill. No harness goes further.
const SKILL_DEPTH: usize = 6;
const PROBES_IN_BATCH: usize = 100;

impl Finder {
    /// Every entry in a folder of `kind`. It need not exist.
    pub fn folder(&mut self, folder: &Path, kind: Kind, site: &Site) -> Result<()> {
        self.walk(folder, |finder| match kind {
            Kind::Skill => finder.skills(folder, site, SKILL_DEPTH, true),
            _ => finder.documents(folder, kind, site),
        })
    }

    /// The skills that have a `SKILL.md`, in a folder that may hold other things too.
    pub fn skill_folders(&mut self, folder: &Path, site: &Site) -> Result<()> {
        self.walk(folder, |finder| finder.skills(folder, site, SKILL_DEPTH, false))
    }

    pub fn skills_directly_in(&mut self, folder: &Path, site: &Site) -> Result<()> {
        self.walk(folder, |finder| finder.skills(folder, site, 0, false))
    }

    /// Takes `folder` as a skill if it is one, and tells whether it is.
    pub fn single_skill(&mut self, folder: &Path, site: &Site) -> Result<bool> {
        let real = folder.file_name().is_none().then(|| folder.canonicalize().ok()).flatten();
        self.skill_called(&name_of(real.as_deref().unwrap_or(folder)), folder, site)
    }

    pub fn skill_called(&mut self, name: &str, folder: &Path, site: &Site) -> Result<bool> {
        let path = folder.join(SKILL_FILE);
        let Ok(metadata) = fs::metadata(&path) else { return Ok(false) };
        let stat = Stat::new(&path, &metadata);
        self.add(Kind::Skill, name.to_owned(), path, Ok(stat), site).map(|()| true)
    }

    /// What a plugin's manifest names: one entry, or a folder of them.
    pub fn file_or_folder(&mut self, path: &Path, kind: Kind, site: &Site) -> Result<()> {
        if path.is_file() {
            return self.file(path.to_owned(), &name_of(path), kind, site);
        }
        if kind == Kind::Skill && self.single_skill(path, site)? {
            return Ok(());
        }
        self.folder(path, kind, site)
    }

    /// Runs one walk, and puts what it finds in path order.
    fn walk(&mut self, top: &Path, walk: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let first = self.surface.sources.len();
        self.walk = Walk { top: top.to_owned(), ..Walk::default() };
        walk(self)?;
        self.surface.sources[first..].sort_by(|a, b| a.file.cmp(&b.file));
        Ok(())
    }

    fn documents(&mut self, folder: &Path, kind: Kind, site: &Site) -> Result<()> {
        if !self.enter(folder, site) {
            return Ok(());
        }
        let order =
            |entry: &walkdir::DirEntry| (entry.path_is_symlink(), entry.file_name().to_owned());
        let mut walk =
            WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_key(order).into_iter();
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if layout::is_passed_over(&name_of(entry.path()))
                        || !self.enter(entry.path(), site)
                    {
                        walk.skip_current_dir();
                    }
                }
                Ok(entry) => {
                    let inner = files::relative(entry.path(), folder);
                    self.file(entry.into_path(), &inner, kind, site)?;
                }
                // A link back up leads to nothing new, and has no cause to report.
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    if let Some(cause) =
                        error.io_error().filter(|_| !layout::is_passed_over(&name_of(path)))
                    {
                        self.unreadable(path, cause, site);
                    }
                }
            }
        }
        Ok(())
    }

    /// `depth` is how much further down to look. With `takes_files`, `<name>.md` is a skill too.
    fn skills(
        &mut self,
        folder: &Path,
        site: &Site,
        depth: usize,
        takes_files: bool,
    ) -> Result<()> {
        let children = self.children(folder, site);
        let (loose, folders): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|child| child.is_file);
        limits::check_entry_count(folders.len())?;
        // Asking for the two names that matter costs a fraction of listing each skill's folder.
        let probes = files::map_in_batches(
            &folders,
            PROBES_IN_BATCH,
            || (),
            |(), child| {
                let mut path =
                    PathBuf::with_capacity(folder.as_os_str().len() + child.name.len() + 16);
                path.extend([folder, child.name.as_ref()]);
                // Only harnesses and kits nest skills, and looking costs a tenth of a scan.
                let may_nest =
                    site.harness.is_some() || layout::is_kit_name(&child.name.to_string_lossy());
                let holds_skills = may_nest && path.join(SKILLS.0).is_dir();
                path.push(SKILL_FILE);
                (Stat::of(&path), path, holds_skills)
            },
        );
        for (child, (stat, path, holds_skills)) in folders.into_iter().zip(probes) {
            let is_skill = !stat.as_ref().is_err_and(is_absent);
            if is_skill {
                self.add(Kind::Skill, child.name.to_string_lossy().into(), path, stat, site)?;
            }
            if depth > 0 && !is_skill {
                self.skills(&folder.join(&child.name), site, depth - 1, false)?;
            } else if depth > 0 && holds_skills {
                self.skills(&folder.join(&child.name).join(SKILLS.0), site, depth - 1, false)?;
            }
        }
        for child in loose {
            let (path, name) = (folder.join(&child.name), child.name.to_string_lossy());
            if layout::is_skill_file(&name) {
                self.file(path, &format!("{}/{name}", name_of(folder)), Kind::Skill, site)?;
            } else if takes_files {
                self.file(path, &name, Kind::Skill, site)?;
            }
        }
        Ok(())
    }

    /// What `folder` holds. Links come last, so that a file is listed where it really lies.
    fn children(&mut self, folder: &Path, site: &Site) -> Vec<Child> {
        if !self.enter(folder, site) {
            return Vec::new();
        }
        let listed = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Child::new(&entry?)).collect());
        let mut children: Vec<Child> = listed.unwrap_or_else(|cause| {
            self.unreadable(folder, &cause, site);
            Vec::new()
        });
        children.retain(|child| !layout::is_passed_over(&child.name.to_string_lossy()));
        children.sort_unstable();
        children
    }

    /// Whether `folder` is a folder that this walk has yet to see.
    fn enter(&mut self, folder: &Path, site: &Site) -> bool {
        match fs::metadata(folder) {
            Ok(metadata) => {
                metadata.is_dir()
                    && !self.walk.leads_up(folder)
                    && self.walk.folders.insert(Identity::new(folder, &metadata))
            }
            Err(cause) => {
                if !is_absent(&cause) || folder.is_symlink() {
                    self.unreadable(folder, &cause, site);
                }
                false
            }
        }
    }

    fn file(&mut self, path: PathBuf, inner: &str, kind: Kind, site: &Site) -> Result<()> {
        let Some(name) = layout::name_of(kind, site.harness, inner) else { return Ok(()) };
        let stat = Stat::of(&path);
        self.add(kind, name, path, stat, site)
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    is_link: bool,
    name: std::ffi::OsString,
    /// Anything but a folder, or a link that may be meant for one.
    is_file: bool,
}

impl Child {
    fn new(entry: &fs::DirEntry) -> io::Result<Self> {
        let (kind, name) = (entry.file_type()?, entry.file_name());
        let is_link = kind.is_symlink();
        let is_markdown =
            || Path::new(&name).extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("md"));
        let is_file =
            if is_link { is_markdown() && !entry.path().is_dir() } else { !kind.is_dir() };
        Ok(Self { is_link, name, is_file })
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
