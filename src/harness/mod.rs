//! What is known about each agent harness. Harnesses change often, so the facts are data: `table`
//! has one row for each, and this file says what its columns mean.

mod kind;
mod set;
pub mod settings;
mod table;

use std::env;
use std::path::{Path, PathBuf};

pub use kind::Kind;
pub use set::Harnesses;
pub use table::Harness;

use crate::config::Workspace;

/// Where every harness keeps its skills.
pub const SKILLS: (&str, Kind) = ("skills", Kind::Skill);

pub struct HarnessRow {
    /// As the command line spells it.
    pub name: &'static str,
    /// As its makers spell it.
    pub title: &'static str,
    pub folders: Folders,
    pub loading: Loading,
    pub settings: SettingsFiles,
    pub plugins: Option<Plugins>,
    /// The lists of MCP servers that it reads.
    pub servers: &'static [Servers],
    /// Where a command hook can add context.
    pub hooks: Option<Hooks>,
    /// Present if `pde install` can connect to it.
    pub install: Option<InstallSupport>,
}

pub struct Folders {
    /// Its folder in a project.
    pub project: &'static str,
    /// Its folder under the user's home.
    pub user: &'static str,
    /// Variables that move the user's folder, each with what follows its value. The first wins.
    pub variables: &'static [(&'static str, &'static str)],
    /// A variable that names a further folder like the user's, which then comes first.
    pub adding_variable: Option<&'static str>,
    /// Further folders like the user's, under the home folder.
    pub more_user: &'static [&'static str],
    /// What it reads inside either folder, beside `skills`.
    pub inside: &'static [(&'static str, Kind)],
    /// Those of `inside` that only its older versions load.
    pub legacy: &'static [&'static str],
    /// The kinds whose files have other suffixes than usual.
    pub suffixes: &'static [(Kind, &'static [&'static str])],
    /// The other harnesses whose `skills` it reads.
    pub borrows: &'static [Harness],
    /// What else it reads in the folders of those harnesses.
    pub borrowed_kinds: &'static [Kind],
    /// The folder, inside the user's, that has a folder with a `memory` for each project.
    pub memory: Option<&'static str>,
    /// A variable that lists further folders of skills, with commas between them.
    pub skills_variable: Option<&'static str>,
    /// A folder of skills for every user of the machine.
    pub system: Option<&'static str>,
}

/// How it loads a skill. `None` means that this is not known.
pub struct Loading {
    /// Whether it finds `skills/<group>/<name>/SKILL.md`.
    pub groups: Option<bool>,
    /// Whether it loads a skill whose description holds an unquoted `: `, which is invalid YAML.
    pub loose_colons: Option<bool>,
    /// Whether it obeys `disable-model-invocation`.
    pub manual_only: Option<bool>,
    /// It replaces `$1` and `$ARGUMENTS` in a skill's body.
    pub expands_arguments: bool,
    /// It runs each command that a skill's body marks with `!`.
    pub runs_commands: bool,
    /// It passes over a skill that has no description.
    pub needs_description: bool,
    /// It lists a skill under its folder's name, whatever the front matter says.
    pub lists_by_folder: bool,
    /// It offers a skill with `paths` only once it has read such a file.
    pub waits_for_paths: bool,
    /// About how many characters of names and descriptions it lists before it cuts them.
    pub listing_characters: Option<usize>,
    /// Which of two skills with one name it keeps, if not both.
    pub precedence: Option<Precedence>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    /// The user's before the project's.
    User,
    /// The project's first, and there the one in `.agents`.
    Shared,
    /// The project's first, and there the one in its own folder.
    Own,
}

/// The files that hold its switches. A later file wins.
pub struct SettingsFiles {
    /// From its folder for the user.
    pub user: &'static [&'static str],
    /// From the project's root.
    pub project: &'static [&'static str],
    /// The keys that lead to each setting that turns skills off, and its form.
    pub switches: &'static [(&'static [&'static str], Switch)],
    /// The keys that lead to a list of further folders of skills.
    pub skill_folders: Option<&'static [&'static str]>,
}

#[derive(Clone, Copy)]
pub enum Switch {
    /// `false` turns every skill off.
    All,
    /// A list of the names that are off.
    Names,
    /// A list of rules such as `Skill(name)`.
    Denials,
    /// A map from names or patterns to states such as `off` and `deny`.
    States,
    /// A list of tables, each with a `path` or a `name`, and `enabled`.
    Tables,
}

pub struct Plugins {
    pub records: PluginRecords,
    /// From a plugin's folder.
    pub manifest: &'static str,
    /// Whether a plugin's entries are called `plugin:name`.
    pub is_prefixed: bool,
}

/// How a harness records the plugins that are installed, in its folder for the user.
#[derive(Clone, Copy)]
pub enum PluginRecords {
    /// `plugins/installed_plugins.json` names each copy, and `enabledPlugins` switches it.
    InstallList,
    /// The settings name each under `plugins`, and its versions lie in `plugins/cache`.
    Cache,
    /// `installedPlugins` in `config.json` names each copy, with its switch.
    ConfigList,
    /// Each folder in `extensions` is one, and `extension-enablement.json` there switches it.
    Extensions,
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
    /// Each event lists commands, and the file says which version of this layout it has.
    Commands,
}

pub struct HookEvent {
    pub name: &'static str,
    /// What a report and the install receipt call it. No two of a harness share one.
    pub label: &'static str,
    /// The tool that presents a plan. An event without one is about a prompt.
    pub plan_tool: Option<&'static str>,
}

pub struct InstallSupport {
    /// Files and folders that show that a project uses the harness.
    pub signs: &'static [&'static str],
    /// What is left for the person to do afterwards.
    pub next: &'static str,
}

impl Harness {
    pub fn folders(self) -> &'static Folders {
        &self.row().folders
    }

    /// Whether it loads the skills in the folders of `owner`.
    pub fn reads(self, owner: Self) -> bool {
        self == owner || self.folders().borrows.contains(&owner)
    }

    /// The harnesses that load what lies in `folder`, a folder of `kind` inside this one's own.
    pub fn loaders(self, folder: &str, kind: Kind) -> Harnesses {
        let is_loaded = !kind.is_library() && !self.folders().legacy.contains(&folder);
        Harnesses::such_that(|reader| {
            let reads_kind = kind == Kind::Skill || reader.folders().borrowed_kinds.contains(&kind);
            is_loaded && (reader == self || (reader.reads(self) && reads_kind))
        })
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
        let added = self.folders().adding_variable.and_then(|name| folder_from(name, workspace));
        added.or_else(|| self.usual_user_folder(workspace))
    }

    /// Every folder of the user's that it reads.
    pub fn user_folders(self, workspace: &Workspace) -> Vec<PathBuf> {
        let more = self.folders().more_user.iter();
        let more = more.map(|folder| Some(workspace.home.as_ref()?.join(folder)));
        let first = [self.user_folder(workspace), self.usual_user_folder(workspace)];
        let mut folders: Vec<_> = first.into_iter().chain(more).flatten().collect();
        folders.dedup();
        folders
    }

    fn usual_user_folder(self, workspace: &Workspace) -> Option<PathBuf> {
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

    /// The harness in whose `skills` a new skill reaches this one, and as many others as it can.
    pub fn skills_host(self) -> Self {
        self.folders().borrows.first().copied().unwrap_or(self)
    }
}

/// The folder that an environment variable names.
pub fn folder_from(variable: &str, workspace: &Workspace) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(|value| workspace.cwd.join(value))
}
