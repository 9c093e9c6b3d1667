//! Walks a folder in search of entry files. Links are followed, but never in a circle.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::finder::{Finder, Site, Stat, Walk};
use super::listing::{Child, FolderListing};
use crate::error::Result;
use crate::files::{self, Identity, is_absent};
use crate::harness::{Harnesses, SKILLS};
use crate::limits;
use crate::surface::Kind;
use crate::surface::layout::{self, SKILL_FILE};
use crate::surface::naming;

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
        let mut folders = self.children(folder, site);
        let loose = Vec::from_iter(folders.extract_if(.., |child| child.is_file));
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
                    site.harness.is_some() || child.name.to_str().is_some_and(layout::is_kit_name);
                let holds_skills = may_nest && path.join(SKILLS.0).is_dir();
                path.push(SKILL_FILE);
                (Stat::of(&path), path, holds_skills)
            },
        );
        let (grouped, unloaded) =
            (site.grouped(), Site { loaders: Harnesses::default(), ..site.clone() });
        self.reserve(folders.len());
        for (child, (stat, path, holds_skills)) in folders.into_iter().zip(probes) {
            let is_skill = !stat.as_ref().is_err_and(is_absent);
            if is_skill {
                self.add(Kind::Skill, child.name.to_string_lossy().into(), path, stat, site)?;
            }
            let is_sample =
                || site.is_searched && naming::is_passed_over(&child.name.to_string_lossy(), false);
            if depth > 0 && !is_skill && !is_sample() {
                self.skills(&folder.join(&child.name), &grouped, depth - 1, site.is_guessed)?;
            } else if depth > 0 && holds_skills {
                self.skills(&folder.join(&child.name).join(SKILLS.0), &grouped, depth - 1, false)?;
            }
        }
        let is_one_skill = site.is_guessed
            && loose.iter().any(|child| layout::is_skill_file(&child.name.to_string_lossy()));
        for child in loose {
            let (path, name) = (folder.join(&child.name), child.name.to_string_lossy());
            if layout::is_skill_file(&name) {
                self.file(path, &format!("{}/{name}", name_of(folder)), Kind::Skill, site)?;
            } else if takes_files && !is_one_skill {
                self.file(path, &name, Kind::Skill, &unloaded)?;
            }
        }
        Ok(())
    }

    /// What `folder` holds. Links come last, so that a file is listed where it really lies.
    fn children(&mut self, folder: &Path, site: &Site) -> Vec<Child> {
        if !self.enter(folder, site) {
            return Vec::new();
        }
        let is_wanted = |child: &Child| !child.name.to_str().is_some_and(layout::is_passed_over);
        let listing = FolderListing::of_some(folder, is_wanted);
        listing.map_err(|cause| self.unreadable(folder, &cause, site)).unwrap_or_default().0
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
        // Among lessons or notes, a skill is still a skill.
        let is_skill = site.is_guessed && layout::is_skill_file(&name_of(&path));
        let kind = if is_skill { Kind::Skill } else { kind };
        let is_no_entry = site.is_guessed
            && layout::without_suffix(inner, ".mdc").is_none()
            && layout::without_suffix(inner, ".md").is_none_or(|stem| {
                kind != Kind::Template && naming::is_front_page_or_template(stem)
            });
        let name = layout::name_of(kind, site.harness, inner);
        match name.filter(|_| !is_no_entry && (site.accepts)(inner)) {
            Some(name) => self.add_file(kind, name, path, site),
            None => Ok(()),
        }
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
