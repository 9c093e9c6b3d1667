//! Decides which folders a selection stands for, and lists them.

mod finder;
mod plugins;
mod roots;
mod walk;

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use super::layout::{KITS, LIBRARY, PLAIN};
use super::{BUILTIN_SURFACE, Kind, Origin, Surface, builtin};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files::stays_inside;
use crate::harness::{Harness, SKILLS};
use finder::{Finder, Site};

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
        let is_bare = selection.roots.is_empty();
        if is_bare {
            finder.installed(workspace, selection.scope)?;
        }
        for root in &selection.roots {
            finder.source_root(workspace, root)?;
        }
        let mut surface = finder.surface;
        let is_asked = selection.builtin || (is_bare && workspace.config.defaults.builtin);
        // Installing pde's own skills must not take the rest of its library away.
        let stands_in = is_bare && surface.sources.iter().all(builtin::is_installed_copy);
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

    /// What the project itself holds, at its root and in its `subfolders`: nothing of the user's,
    /// no plugin and nothing built in.
    pub fn of_project(workspace: &Workspace, subfolders: &[PathBuf]) -> Result<Self> {
        let mut workspace = Workspace { cwd: workspace.root.clone(), ..workspace.clone() };
        workspace.config.roots.retain(|root| !root.starts_with('~') && stays_inside(root));
        let mut finder = Finder::new(&workspace);
        finder.project(&workspace)?;
        let site = Site::new(Origin::Project, &workspace.root);
        subfolders.iter().try_for_each(|folder| finder.harnesses_in(folder, &site))?;
        finder.surface.sources.sort_by_key(|source| source.kind);
        Ok(finder.surface)
    }
}

impl Finder {
    fn installed(&mut self, workspace: &Workspace, scope: Scope) -> Result<()> {
        if scope != Scope::User {
            self.project(workspace)?;
        }
        if scope != Scope::Project {
            self.user(workspace)?;
        }
        Harness::ALL.into_iter().try_for_each(|harness| self.plugins(harness, workspace, scope))
    }

    fn project(&mut self, workspace: &Workspace) -> Result<()> {
        let site = Site::new(Origin::Project, &workspace.root);
        for folder in workspace.cwd.ancestors().take_while(|up| up.starts_with(&workspace.root)) {
            self.harnesses_in(folder, &site)?;
        }
        // A project's `templates` or `commands` is usually its own code, unless a kit lies beside it.
        if KITS.iter().any(|kit| workspace.root.join(kit).is_dir()) {
            self.folders(&workspace.root, PLAIN, &site)?;
            self.kits(&workspace.root, &site)?;
        }
        self.skill_folders(&workspace.root.join(SKILLS.0), &site)?;
        workspace.config.roots.iter().try_for_each(|root| self.configured_root(workspace, root))
    }

    fn user(&mut self, workspace: &Workspace) -> Result<()> {
        let site = Site::absolute(Origin::User);
        for harness in Harness::ALL {
            if let Some(folder) = harness.user_folder(workspace) {
                self.harness(harness, &folder, &site)?;
            }
        }
        for harness in Harness::ALL {
            for folder in harness.outlying_skills(workspace) {
                self.folder(&folder, Kind::Skill, &site.of(harness))?;
            }
        }
        Ok(())
    }

    fn harnesses_in(&mut self, folder: &Path, site: &Site) -> Result<()> {
        Harness::ALL.into_iter().try_for_each(|harness| {
            self.harness(harness, &folder.join(harness.folders().project), site)
        })
    }

    fn harness(&mut self, harness: Harness, folder: &Path, site: &Site) -> Result<()> {
        if !folder.is_dir() {
            return Ok(());
        }
        let site = site.of(harness);
        self.folders(folder, &[SKILLS], &site)?;
        self.folders(folder, harness.folders().inside, &site)?;
        self.folders(folder, LIBRARY, &site)?;
        self.kits(folder, &site)
    }

    fn kits(&mut self, folder: &Path, site: &Site) -> Result<()> {
        let mut kits = KITS.iter().map(|kit| folder.join(kit)).filter(|kit| kit.is_dir());
        kits.try_for_each(|kit| self.folders(&kit, LIBRARY, site))
    }

    fn folders(&mut self, parent: &Path, folders: &[(&str, Kind)], site: &Site) -> Result<()> {
        folders.iter().try_for_each(|&(name, kind)| self.folder(&parent.join(name), kind, site))
    }
}
