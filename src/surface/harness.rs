//! Where each agent harness keeps its files. They change often, so they are data.

use std::env;
use std::path::PathBuf;

use super::Kind::{self, Agent, Command, Rule, Skill};
use crate::config::Workspace;

/// Nearest first: of a file that is installed for two, the first one's copy is listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Harness {
    /// `.agents`, which every harness but Claude Code reads.
    Shared,
    Claude,
    Codex,
    Gemini,
    Copilot,
    Cursor,
    OpenCode,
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
    /// The other harnesses whose `skills` it reads.
    pub borrows: &'static [Harness],
}

/// Where every harness keeps its skills.
pub const SKILLS: (&str, Kind) = ("skills", Skill);

impl Harness {
    pub const ALL: [Self; 7] = [
        Self::Shared,
        Self::Claude,
        Self::Codex,
        Self::Gemini,
        Self::Copilot,
        Self::Cursor,
        Self::OpenCode,
    ];

    pub fn folders(self) -> Folders {
        match self {
            Self::Shared => Folders {
                project: ".agents",
                user: ".agents",
                variables: &[],
                inside: &[],
                borrows: &[],
            },
            Self::Claude => Folders {
                project: ".claude",
                user: ".claude",
                variables: &[("CLAUDE_CONFIG_DIR", "")],
                inside: &[("commands", Command), ("agents", Agent), ("rules", Rule)],
                borrows: &[],
            },
            Self::Codex => Folders {
                project: ".codex",
                user: ".codex",
                variables: &[("CODEX_HOME", "")],
                inside: &[("prompts", Command)],
                borrows: &[Self::Shared],
            },
            Self::Gemini => Folders {
                project: ".gemini",
                user: ".gemini",
                variables: &[("GEMINI_CLI_HOME", ".gemini")],
                inside: &[("commands", Command), ("agents", Agent)],
                borrows: &[Self::Shared],
            },
            Self::Copilot => Folders {
                project: ".github",
                user: ".copilot",
                variables: &[("COPILOT_HOME", "")],
                inside: &[("prompts", Command), ("agents", Agent), ("instructions", Rule)],
                borrows: &[Self::Shared],
            },
            Self::Cursor => Folders {
                project: ".cursor",
                user: ".cursor",
                variables: &[],
                inside: &[("commands", Command), ("agents", Agent), ("rules", Rule)],
                borrows: &[Self::Shared, Self::Claude, Self::Codex],
            },
            Self::OpenCode => Folders {
                project: ".opencode",
                user: ".config/opencode",
                variables: &[("OPENCODE_CONFIG_DIR", ""), ("XDG_CONFIG_HOME", "opencode")],
                inside: &[
                    ("skill", Skill),
                    ("commands", Command),
                    ("command", Command),
                    ("agents", Agent),
                    ("agent", Agent),
                ],
                borrows: &[Self::Shared, Self::Claude],
            },
        }
    }

    /// Its folder at the project's root, such as `.claude`.
    pub fn project_folder(self, workspace: &Workspace) -> PathBuf {
        workspace.root.join(self.folders().project)
    }

    /// Its folder for the user, such as `~/.claude`, wherever the environment has moved it.
    pub fn user_folder(self, workspace: &Workspace) -> Option<PathBuf> {
        let folders = self.folders();
        let moved = folders.variables.iter().find_map(|&(variable, rest)| {
            let folder = folder_from(variable, workspace)?;
            Some(if rest.is_empty() { folder } else { folder.join(rest) })
        });
        moved.or_else(|| Some(workspace.home.as_ref()?.join(folders.user)))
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

/// Folders of skills that belong to the user but lie outside every harness's own folder.
pub fn outlying_skills(workspace: &Workspace) -> Vec<(Harness, PathBuf)> {
    let listed = env::var("COPILOT_SKILLS_DIRS").unwrap_or_default();
    let listed = listed.split(',').map(str::trim).filter(|folder| !folder.is_empty());
    let copilot = listed.map(|folder| (Harness::Copilot, workspace.resolve(folder)));
    copilot.chain([(Harness::Codex, "/etc/codex/skills".into())]).collect()
}
