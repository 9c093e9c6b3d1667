//! The stores of lessons that take more than a folder's name to find or to read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::finder::{Finder, Site};
use super::listing::FolderListing;
use crate::config::Workspace;
use crate::error::Result;
use crate::harness::{Harness, Kind};
use crate::surface::layout::{self, without_suffix};
use crate::surface::naming::{self, Area};
use crate::{files, text};

const COMPOUND: &str = ".compound-engineering";

impl Finder {
    /// The summaries, designs and learnings of a planning folder.
    pub(super) fn planning(&mut self, folder: &Path, site: &Site) -> Result<()> {
        let accepts = |inner: &str| {
            let mut names = without_suffix(inner, ".md").unwrap_or_default().rsplit('/');
            let stem = names.next().unwrap_or_default();
            // A phase may be called `03-cache-memory`, so only the top folder's name counts.
            let top = names.next_back().and_then(|top| naming::kind_of_folder(top, Area::Hidden));
            layout::is_work_record(stem)
                || naming::is_log(stem, Area::Code)
                || top == Some(Kind::Learning)
        };
        self.folder(folder, Kind::Learning, &Site { accepts, ..site.clone() })
    }

    /// compound-engineering's `solutions`, where its `docs_root` has moved them.
    pub(super) fn moved_solutions(
        &mut self,
        root: &Path,
        top: &FolderListing,
        site: &Site,
    ) -> Result<()> {
        let setting = |file: &str| {
            let text = files::read_text(&root.join(COMPOUND).join(file)).ok()?;
            let settings: serde_yaml::Value = text::yaml::parse(&text).ok()?;
            settings["docs_root"].as_str().map(str::to_owned)
        };
        let files = ["config.local.yaml", "config.yaml"].into_iter().filter(|_| top.has(COMPOUND));
        for docs in files.filter_map(setting).filter(|docs| files::stays_inside(docs)) {
            let folder = root.join(docs).join("solutions").components().collect::<PathBuf>();
            self.folder(&folder, Kind::Learning, site)?;
        }
        Ok(())
    }

    /// What a harness remembers of this project, in its folder for the user.
    pub(super) fn memory(
        &mut self,
        harness: Harness,
        folder: &Path,
        workspace: &Workspace,
        site: &Site,
    ) -> Result<()> {
        let Some(projects) = harness.folders().memory else { return Ok(()) };
        let site = Site { accepts: |inner| inner != "MEMORY.md", ..site.clone() };
        let mut slugs = BTreeSet::new();
        let main = main_worktree(&workspace.root);
        for project in main.iter().chain([&workspace.root, &workspace.cwd]) {
            let path = files::slashed(project);
            // Some versions replace only the slashes, and others all but letters and digits.
            slugs.insert(path.replace('/', "-"));
            slugs.insert(path.replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
        }
        slugs.iter().try_for_each(|slug| {
            self.folder(&folder.join(projects).join(slug).join("memory"), Kind::Learning, &site)
        })
    }

    /// The lessons that GSD keeps for all of a user's projects, a JSON file each.
    pub(super) fn gsd_knowledge(&mut self, home: &Path, site: &Site) -> Result<()> {
        let folder = home.join(".gsd/knowledge");
        for (name, _) in FolderListing::of(&folder).unwrap_or_default().named() {
            if let Some(stem) = without_suffix(name, ".json").filter(|_| !name.starts_with('.')) {
                self.add_file(Kind::Learning, stem.to_owned(), folder.join(name), site)?;
            }
        }
        Ok(())
    }
}

/// The repository that `root` is a linked worktree of. All its worktrees share one memory.
fn main_worktree(root: &Path) -> Option<PathBuf> {
    let link = files::read_text(&root.join(".git")).ok()?;
    let (main, _) = link.strip_prefix("gitdir: ")?.split_once("/.git/worktrees/")?;
    Some(main.into())
}
