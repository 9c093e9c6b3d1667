//! What is known about each agent harness. Harnesses change often, so the facts are data: `table`
//! has one row for each, and this file says what its columns mean.

mod kind;
pub mod settings;
mod table;

use std::env;
use std::path::{Path, PathBuf};

pub use kind::Kind;
pub use table::Harness;

use crate::config::Workspace;

/// Where every harness keeps its skills.
pub const SKILLS: (&str, Kind) = ("skills", Kind::Skill);

pub struct Row {
    /// As the command line spells it.
    pub name: &'static str,
    pub folders: Folders,
    pub settings: SettingsFiles,
    pub plugins: Option<Plugins>,
    /// The lists of MCP servers that it reads.
    pub servers: &'static [Servers],
    /// Where a command hook can add context.
    pub hooks: Option<Hooks>,
    /// Present if `pde install` can connect to it.
    pub install: Option<Install>,
}

pub struct Folders {
    /// Its folder in a project.
    pub project: &'static str,
    /// Its folder under the user's home.
    pub user: &'static str,
    /// Variables that move the user's folder, each with what follows its value. The first wins.
    pub variables: &'static [(&'static str, &'static str)],
    /// What it reads inside either folder, beside `skills`.
    pub inside: &'static [(&'static str, Kind)],
    /// The kinds whose files have other suffixes than usual.
    pub suffixes: &'static [(Kind, &'static [&'static str])],
    /// The other harnesses whose `skills` it reads.
    pub borrows: &'static [Harness],
    /// A variable that lists further folders of skills, with commas between them.
    pub skills_variable: Option<&'static str>,
    /// A folder of skills for every user of the machine.
    pub system: Option<&'static str>,
}

/// The files that hold its switches. A later file wins.
pub struct SettingsFiles {
    /// From its folder for the user.
    pub user: &'static [&'static str],
    /// From the project's root.
    pub project: &'static [&'static str],
}

/// How it records the plugins that are installed.
#[derive(Clone, Copy)]
pub enum Plugins {
    /// `plugins/installed_plugins.json` names each copy, and `enabledPlugins` switches it.
    InstallRecords,
}

pub struct Servers {
    /// The files that can hold the list, from the project's root. `pde install` writes to the
    /// first that exists, else to the last.
    pub project: &'static [&'static str],
    /// The same, from the harness's folder for the user.
    pub user: &'static [&'static str],
    /// Whether the user's file lies in the home folder itself, unless a variable moves it.
    pub is_in_home: bool,
    /// `pde install` writes the project's file only if this folder exists.
    pub only_with: Option<&'static str>,
    /// The keys that can lead to the list. The first that exists is used, else the last.
    pub keys: &'static [&'static [&'static str]],
    /// The entry for `pde serve`: a JSON value, or for a TOML file the lines of a table.
    pub entry: &'static str,
}

pub struct Hooks {
    /// In its folder for the project or the user.
    pub file: &'static str,
    pub layout: HookLayout,
    pub events: &'static [HookEvent],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HookLayout {
    /// Each event lists groups of commands, and a group may have a matcher.
    Groups,
    /// A file of our own, in which each event lists a command for each shell.
    OwnFile,
}

pub struct HookEvent {
    pub name: &'static str,
    /// The tool that presents a plan. An event without one is about a prompt.
    pub plan_tool: Option<&'static str>,
}

pub struct Install {
    /// Files and folders that show that a project uses the harness.
    pub signs: &'static [&'static str],
    /// What is left for the person to do afterwards.
    pub next: &'static str,
}

impl Harness {
    pub fn folders(self) -> &'static Folders {
        &self.row().folders
    }

    /// The harness whose folder in a project has this name.
    pub fn of_folder(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|harness| harness.folders().project == name)
    }

    /// Whether the project at `root` shows signs of it.
    pub fn is_used_in(self, root: &Path) -> bool {
        self.row().install.iter().flat_map(|it| it.signs).any(|sign| root.join(sign).exists())
    }

    /// Its folder at the project's root, such as `.claude`.
    pub fn project_folder(self, workspace: &Workspace) -> PathBuf {
        workspace.root.join(self.folders().project)
    }

    /// Its folder for the user, such as `~/.claude`, wherever the environment has moved it.
    pub fn user_folder(self, workspace: &Workspace) -> Option<PathBuf> {
        let usual = || Some(workspace.home.as_ref()?.join(self.folders().user));
        self.moved_user_folder(workspace).or_else(usual)
    }

    pub fn moved_user_folder(self, workspace: &Workspace) -> Option<PathBuf> {
        self.folders().variables.iter().find_map(|&(variable, rest)| {
            let folder = folder_from(variable, workspace)?;
            Some(if rest.is_empty() { folder } else { folder.join(rest) })
        })
    }

    /// Its folders of skills that belong to the user but lie outside its own folder.
    pub fn outlying_skills(self, workspace: &Workspace) -> Vec<PathBuf> {
        let Folders { skills_variable, system, .. } = self.folders();
        let listed = skills_variable.and_then(|name| env::var(name).ok()).unwrap_or_default();
        let listed = listed.split(',').map(str::trim).filter(|folder| !folder.is_empty());
        listed.chain(*system).map(|folder| workspace.resolve(folder)).collect()
    }

    /// Its files of settings, the one that wins last. They need not exist.
    pub fn settings_files(self, workspace: &Workspace) -> Vec<PathBuf> {
        let SettingsFiles { user, project } = self.row().settings;
        let folder = self.user_folder(workspace);
        let user = user.iter().filter_map(|name| Some(folder.as_ref()?.join(name)));
        user.chain(project.iter().map(|name| workspace.root.join(name))).collect()
    }

    /// The harness in whose `skills` a new skill reaches this one, and as many others as it can.
    pub fn skills_host(self) -> Self {
        self.folders().borrows.first().copied().unwrap_or(self)
    }
}

/// The folder that an environment variable names.
pub fn folder_from(variable: &str, workspace: &Workspace) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(|value| workspace.cwd.join(value))
}
