//! Decides which folders a selection stands for, and lists them.

mod finder;
mod gitignore;
mod harnesses;
mod installs;
mod listing;
mod plugins;
mod roots;
mod search;
mod stores;
mod walk;

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use super::layout::{self, KITS, PLAIN};
use super::naming::{self, Area};
use super::switches::Switches;
use super::{BUILTIN_SURFACE, Kind, Origin, Surface, builtin};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files::stays_inside;
use crate::harness::settings::Settings;
use crate::harness::{Harness, SKILLS};
use finder::{Finder, Site};
use listing::FolderListing;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Project,
    User,
    #[default]
    All,
}

impl Scope {
    pub const ALL: [Self; 3] = [Self::Project, Self::User, Self::All];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::User => "user",
            Self::All => "all",
        }
    }
}

/// What to read. The default is what a bare command reads.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Selection {
    /// Read only these folders
    #[serde(rename = "source_roots")]
    pub roots: Vec<PathBuf>,
    /// Whose skills to read. Default: all
    pub scope: Scope,
    /// Add pde's built-in library, which otherwise stands in only when nothing is installed
    pub builtin: bool,
}

impl Surface {
    /// Lists the files, and reads none of them.
    pub fn find(workspace: &Workspace, selection: &Selection) -> Result<Self> {
        let mut finder = Finder::new(workspace);
        finder.read_settings(workspace, true);
        let is_bare = selection.roots.is_empty();
        if is_bare {
            finder.installed(workspace, selection.scope)?;
        }
        for root in &selection.roots {
            finder.source_root(workspace, root)?;
        }
        let mut surface = finder.finish(workspace);
        let is_asked = selection.builtin || (is_bare && workspace.config.defaults.builtin);
        let stands_in = is_bare && builtin::stands_in_for(&surface.sources);
        if stands_in && !is_asked {
            let message = "found no skills of yours, so the built-in ones are used";
            let help = "add skills under .claude/skills or .agents/skills, or pass --source-root";
            surface.diagnostics.push(Diagnostic::note(BUILTIN_SURFACE, message).help(help));
        }
        if stands_in || is_asked {
            surface.sources.extend(builtin::sources());
        }
        surface.sources.sort_by_key(|source| source.kind);
        Ok(surface)
    }

    /// What the project itself holds, with the harness folders in its `subfolders`: nothing of the
    /// user's, no installed plugin and nothing built in.
    pub fn of_project(workspace: &Workspace, subfolders: &[PathBuf]) -> Result<Self> {
        let mut workspace = Workspace { cwd: workspace.root.clone(), ..workspace.clone() };
        workspace
            .config
            .roots
            .retain(|root| !root.starts_with('~') && stays_inside(layout::kind_and_folder(root).1));
        let mut finder = Finder::new(&workspace);
        let top = finder.project(&workspace)?;
        subfolders.iter().try_for_each(|folder| finder.subfolder_harnesses(folder, &workspace))?;
        // No harness reads what only the search finds, so its faults break nothing.
        let faults = finder.surface.diagnostics.len();
        finder.search_project(&workspace, top)?;
        finder.surface.diagnostics.truncate(faults);
        let mut surface = finder.finish(&workspace);
        surface.sources.sort_by_key(|source| source.kind);
        Ok(surface)
    }

    /// Leaves out what the project's own settings turn off, whatever the user's say.
    pub fn with_project_switches(self, workspace: &Workspace) -> Self {
        Self { switches: Switches::new(&Settings::all(workspace, false).0, workspace), ..self }
    }
}

impl Finder {
    fn installed(&mut self, workspace: &Workspace, scope: Scope) -> Result<()> {
        if scope != Scope::User {
            let top = self.project(workspace)?;
            self.added_folders(workspace, false, &Site::new(Origin::Project, &workspace.root))?;
            self.search_project(workspace, top)?;
        }
        if scope != Scope::Project {
            self.user(workspace)?;
        }
        for harness in Harness::ALL.into_iter().filter(|harness| harness.row().plugins.is_some()) {
            if let Some(home) = harness.user_folder(workspace) {
                self.installed_plugins(harness, &home, workspace, scope)?;
            }
        }
        Ok(())
    }

    /// Reads the project's fixed places, and returns the listing of its root.
    fn project(&mut self, workspace: &Workspace) -> Result<FolderListing> {
        let (root, site) = (&workspace.root, Site::new(Origin::Project, &workspace.root));
        for folder in
            workspace.cwd.ancestors().take_while(|up| up.starts_with(root) && *up != root.as_path())
        {
            self.subfolder_harnesses(folder, workspace)?;
        }
        let top = FolderListing::of(root).unwrap_or_default();
        self.harnesses_in(root, &top, &Site { is_loaded: true, ..site.clone() })?;
        // A project's `templates` or `commands` is usually its own code, unless a kit lies beside it.
        if KITS.iter().any(|kit| top.has(kit)) {
            self.folders(root, PLAIN, &site)?;
            self.kits(root, &top, &site)?;
        }
        let before = self.reached;
        if top.has(SKILLS.0) {
            self.skill_folders(&root.join(SKILLS.0), &site)?;
            // Beside skills in folders of their own, a loose file is only a note about them.
            if self.reached == before {
                self.folder(&root.join(SKILLS.0), Kind::Skill, &site.guessed())?;
            }
        }
        workspace.config.roots.iter().try_for_each(|root| self.configured_root(workspace, root))?;
        Ok(top)
    }

    /// What a harness that runs in `folder` finds there.
    fn subfolder_harnesses(&mut self, folder: &Path, workspace: &Workspace) -> Result<()> {
        let site = Site::new(Origin::Project, &workspace.root);
        let package = (folder != workspace.root).then(|| site.file_at(folder).into());
        let listing = FolderListing::of_some(folder, |child| !child.is_file).unwrap_or_default();
        self.harnesses_in(folder, &listing, &Site { package, is_loaded: true, ..site })
    }

    fn search_project(&mut self, workspace: &Workspace, mut top: FolderListing) -> Result<()> {
        let (root, site) = (&workspace.root, Site::new(Origin::Project, &workspace.root));
        self.moved_solutions(root, &top, &site)?;
        // Most of what lies in a home folder is caches and other projects, not parts of this one.
        if workspace.home.as_ref().is_some_and(|home| home.starts_with(root)) {
            top.0.retain(|child| {
                let name = child.name.to_string_lossy();
                naming::is_tool_folder(&name) || Area::Code.enter(&name, true) == Area::Docs
            });
        }
        self.search(root, &top, Area::Code, &site)
    }

    fn user(&mut self, workspace: &Workspace) -> Result<()> {
        let site = Site { is_loaded: true, ..Site::absolute(Origin::User) };
        for harness in Harness::ALL {
            for folder in harness.user_folders(workspace) {
                if self.harness(harness, &folder, &site)? {
                    self.memory(harness, &folder, workspace, &site)?;
                }
            }
        }
        for harness in Harness::ALL {
            for folder in harness.outlying_skills(workspace) {
                self.folder(&folder, Kind::Skill, &site.only_for(harness))?;
            }
        }
        self.added_folders(workspace, true, &site)?;
        workspace.home.iter().try_for_each(|home| self.gsd_knowledge(home, &site))
    }
}
