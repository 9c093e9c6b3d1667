//! Searches a repository for what no fixed path leads to: the harness folders of its packages, the
//! plugins that it holds, and folders and files that are named for lessons or skills.

use std::path::{Path, PathBuf};

use super::finder::{Finder, Site};
use super::gitignore::GitIgnores;
use super::listing::{Child, FolderListing};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files;
use crate::harness::{Harness, Kind, SKILLS};
use crate::surface::Origin;
use crate::surface::layout::{self, KITS, LIBRARY, PLANNING, SKILL_FILE};
use crate::surface::naming::{self, Area};

/// How many levels below the root a package may lie.
const PACKAGE_DEPTH: usize = 4;
/// How many levels below `docs` or a hidden folder are listed.
const DOCS_DEPTH: usize = 2;
/// The search runs on every prompt, so in a huge repository it stops at the folders nearest the root.
const MOST_FOLDERS: usize = 2000;
const LISTINGS_IN_BATCH: usize = 32;

/// A folder that is yet to be listed.
struct Folder<'a> {
    path: PathBuf,
    area: Area,
    /// How many more levels may be listed below it.
    depth: usize,
    site: Site<'a>,
    /// `None` inside a tool's own folder.
    ignores: Option<GitIgnores>,
}

impl Finder {
    /// Goes level by level from `top`, whose harness folders are already read.
    pub(super) fn search(
        &mut self,
        top: &Path,
        listing: &FolderListing,
        area: Area,
        site: &Site,
    ) -> Result<()> {
        let site = Site { is_searched: true, ..site.clone() };
        let ignores = Some(GitIgnores::default());
        let top = Folder { path: top.to_owned(), area, depth: PACKAGE_DEPTH, site, ignores };
        let mut level = self.visit(top, listing, true)?;
        let (mut code_room, mut other_room) = (MOST_FOLDERS, MOST_FOLDERS);
        let mut is_cut = false;
        while !level.is_empty() {
            // Code has by far the most folders, so it has an allowance of its own.
            level.retain(|folder| {
                let room = if folder.area == Area::Code { &mut code_room } else { &mut other_room };
                is_cut |= *room == 0;
                room.checked_sub(1).map(|left| *room = left).is_some()
            });
            let list =
                |(): &mut (), folder: &Folder| FolderListing::of_some(&folder.path, may_matter);
            let listings = files::map_in_batches(&level, LISTINGS_IN_BATCH, || (), list);
            for (folder, listing) in std::mem::take(&mut level).into_iter().zip(listings) {
                // A folder with its own `.git` is a submodule, a worktree or someone else's clone.
                if let Some(listing) = listing.ok().filter(|listing| !listing.has(".git")) {
                    level.extend(self.visit(folder, &listing, false)?);
                }
            }
        }
        if is_cut {
            let message = format!("the search for entries ended after {MOST_FOLDERS} folders");
            let help = "in .pde.yaml, name what it misses under `roots`, or use `ignore`";
            self.surface.diagnostics.push(Diagnostic::note("search-limit", message).help(help));
        }
        Ok(())
    }

    /// Takes the entries that `folder` leads to, and returns the folders in it to go on with.
    fn visit<'a>(
        &mut self,
        mut folder: Folder<'a>,
        listing: &FolderListing,
        is_top: bool,
    ) -> Result<Vec<Folder<'a>>> {
        let is_root = folder.site.origin == Origin::Root;
        if !is_top && listing.has(SKILL_FILE) && (is_root || folder.area > Area::Docs) {
            return self.single_skill(&folder.path, &folder.site).map(|_| Vec::new());
        }
        let is_plugin = self.checkout(&folder.path, listing, &folder.site)?;
        let is_sign = |(name, _): (&str, &Child)| {
            naming::is_manifest(name) || Harness::of_folder(name).is_some()
        };
        let is_package = !is_top && folder.area == Area::Code && listing.named().any(is_sign);
        if is_package {
            if !is_root && !is_plugin {
                folder.site.package = Some(folder.site.file_at(&folder.path).into());
            }
            self.harnesses_in(&folder.path, listing, &folder.site)?;
        }
        folder.ignores = folder.ignores.map(|ignores| ignores.within(&folder.path, listing));
        let harness = folder.path.file_name().and_then(|name| Harness::of_folder(name.to_str()?));
        let mut below = Vec::new();
        for (name, child) in listing.named() {
            if child.is_file {
                self.log_file(&folder, name)?;
            } else if !(naming::is_passed_over(name, is_package)
                || is_plugin && name == SKILLS.0
                || harness.is_some_and(|harness| is_taken(harness, name)))
            {
                below.extend(self.subfolder(&folder, name, child.is_link, is_top)?);
            }
        }
        Ok(below)
    }

    /// Takes the file `name` if it is named for lessons, as `LESSONS.md` is.
    fn log_file(&mut self, folder: &Folder, name: &str) -> Result<()> {
        // `docs/memory.md` is more likely about the product than `docs/lessons.md` is.
        let area = if folder.area == Area::Docs { Area::Code } else { folder.area };
        let stem =
            if name == ".clinerules" { Some(name) } else { layout::without_suffix(name, ".md") };
        let Some(stem) = stem.filter(|it| *it == name || naming::is_log(it, area)) else {
            return Ok(());
        };
        let path = folder.path.join(name);
        if folder.ignores.as_ref().is_some_and(|ignores| ignores.covers(&path, false)) {
            return Ok(());
        }
        self.add_file(Kind::Learning, stem.to_owned(), path, &folder.site)
    }

    /// Takes the entries of the folder `name` if its name tells their kind, else returns it.
    fn subfolder<'a>(
        &mut self,
        parent: &Folder<'a>,
        name: &str,
        is_link: bool,
        is_top: bool,
    ) -> Result<Option<Folder<'a>>> {
        let (path, site) = (parent.path.join(name), &parent.site);
        let is_harness = Harness::of_folder(name).is_some();
        let is_tools = is_harness || naming::is_tool_folder(name);
        let ignores = parent.ignores.as_ref().filter(|_| !is_tools);
        if ignores.is_some_and(|it| it.covers(&path, true)) || self.is_ignored(&path, site) {
            return Ok(None);
        }
        let area = parent.area.enter(name, is_top);
        match naming::kind_of_folder(name, parent.area).filter(|_| !is_harness) {
            _ if name == PLANNING => self.planning(&path, site)?,
            // The `skills` at the top is already read, and may hold thousands.
            Some(Kind::Skill) if is_top && name == SKILLS.0 => {}
            Some(Kind::Skill) if area == Area::Code => self.skill_folders(&path, site)?,
            Some(kind) => self.folder(&path, kind, &site.guessed())?,
            None if is_link && area == Area::Code => {}
            None => {
                let is_new_area = parent.area == Area::Code && area > Area::Code;
                let depth =
                    if is_new_area { Some(DOCS_DEPTH) } else { parent.depth.checked_sub(1) };
                let (site, ignores) = (site.clone(), ignores.cloned());
                return Ok(depth.map(|depth| Folder { path, area, depth, site, ignores }));
            }
        }
        Ok(None)
    }
}

/// Most of a repository's files are code, which need not be kept or sorted.
fn may_matter(child: &Child) -> bool {
    let is_telling = |name: &str| {
        let suffix = name.rsplit_once('.').map_or("", |(_, suffix)| suffix);
        name.starts_with('.')
            || suffix.eq_ignore_ascii_case("md")
            || suffix == "json"
            || naming::is_manifest(name)
    };
    !child.is_file || child.name.to_str().is_some_and(is_telling)
}

/// Whether the folder `name` in a harness's own is read from its row, or is no place for entries.
fn is_taken(harness: Harness, name: &str) -> bool {
    let mut known = [SKILLS].iter().chain(harness.folders().inside).chain(LIBRARY);
    known.any(|(folder, _)| *folder == name)
        || KITS.contains(&name)
        || (harness.folders().project, name) == (".github", "workflows")
}
