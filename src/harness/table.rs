//! The table of harnesses. To add one, add its row.

use super::Kind::{Agent, Command, Rule, Skill};
use super::{Folders, HookEvent, HookLayout, Hooks, Install, Plugins, Row, Servers, SettingsFiles};

/// Makes a variant of `Harness` for each row, so that the enum and the table cannot drift apart.
macro_rules! harnesses {
    ($($variant:ident => $row:expr,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Harness {
            $($variant,)*
        }

        impl Harness {
            /// In the table's order: of a file that is installed for two, the first one's is listed.
            pub const ALL: [Self; [$(Self::$variant),*].len()] = [$(Self::$variant),*];

            pub fn row(self) -> &'static Row {
                use Harness::*;
                static ROWS: &[Row] = &[$($row),*];
                &ROWS[self as usize]
            }
        }
    };
}

harnesses! {
    // Not a program, but the folder that nearly every harness except Claude Code reads.
    Shared => row("shared", folders(".agents", ".agents")),
    Claude => Row {
        settings: SettingsFiles {
            user: &["settings.json"],
            project: &[".claude/settings.json", ".claude/settings.local.json"],
        },
        plugins: Some(Plugins::InstallRecords),
        servers: &[Servers { is_in_home: true, ..servers(&[".mcp.json"], &[".claude.json"]) }],
        hooks: Some(Hooks {
            file: "settings.json",
            layout: HookLayout::Groups,
            events: &[on_prompt("UserPromptSubmit"), on_plan("PostToolUse", "ExitPlanMode")],
        }),
        install: Some(Install {
            signs: &[".claude", "CLAUDE.md"],
            next: "Restart Claude Code, and approve the `pde` server if it asks.",
        }),
        ..row("claude", Folders {
            variables: &[("CLAUDE_CONFIG_DIR", "")],
            inside: &[("commands", Command), ("agents", Agent), ("rules", Rule)],
            ..folders(".claude", ".claude")
        })
    },
    Codex => Row {
        servers: &[Servers {
            keys: &[&["mcp_servers"]],
            entry: "command = \"pde\"\nargs = [\"serve\"]\n",
            ..servers(&[".codex/config.toml"], &["config.toml"])
        }],
        hooks: Some(Hooks {
            file: "hooks.json",
            layout: HookLayout::Groups,
            events: &[on_prompt("UserPromptSubmit")],
        }),
        install: Some(Install {
            signs: &[".codex"],
            next: "Restart Codex. A project's server and any hook (`/hooks`) need your trust.",
        }),
        ..row("codex", Folders {
            variables: &[("CODEX_HOME", "")],
            inside: &[("prompts", Command)],
            borrows: &[Shared],
            system: Some("/etc/codex/skills"),
            ..folders(".codex", ".codex")
        })
    },
    Gemini => Row {
        servers: &[servers(&[".gemini/settings.json"], &["settings.json"])],
        hooks: Some(Hooks {
            file: "settings.json",
            layout: HookLayout::Groups,
            events: &[on_prompt("BeforeAgent"), on_plan("AfterTool", "exit_plan_mode")],
        }),
        install: Some(Install {
            signs: &[".gemini", "GEMINI.md"],
            next: "Restart Gemini CLI, and trust the folder if it asks.",
        }),
        ..row("gemini", Folders {
            variables: &[("GEMINI_CLI_HOME", ".gemini")],
            inside: &[("commands", Command), ("agents", Agent)],
            suffixes: &[(Command, &[".toml"])],
            borrows: &[Shared],
            ..folders(".gemini", ".gemini")
        })
    },
    Copilot => Row {
        servers: &[
            Servers {
                entry: r#"{"type":"stdio","command":"pde","args":["serve"],"tools":["*"]}"#,
                ..servers(&[".github/mcp.json"], &["mcp-config.json"])
            },
            Servers {
                only_with: Some(".vscode"),
                keys: &[&["servers"]],
                entry: r#"{"type":"stdio","command":"pde","args":["serve"]}"#,
                ..servers(&[".vscode/mcp.json"], &[])
            },
        ],
        hooks: Some(Hooks {
            file: "hooks/pde.json",
            layout: HookLayout::OwnFile,
            events: &[on_prompt("userPromptTransformed")],
        }),
        install: Some(Install {
            // `.github` alone says nothing about Copilot.
            signs: &[
                ".github/copilot-instructions.md",
                ".github/agents",
                ".github/instructions",
                ".github/mcp.json",
                ".github/prompts",
                ".github/skills",
            ],
            next: "Restart Copilot, and trust the folder if it asks.",
        }),
        ..row("copilot", Folders {
            variables: &[("COPILOT_HOME", "")],
            inside: &[("prompts", Command), ("agents", Agent), ("instructions", Rule)],
            borrows: &[Shared],
            skills_variable: Some("COPILOT_SKILLS_DIRS"),
            ..folders(".github", ".copilot")
        })
    },
    Cursor => Row {
        servers: &[servers(&[".cursor/mcp.json"], &["mcp.json"])],
        install: Some(Install {
            signs: &[".cursor", ".cursorrules"],
            next: "Restart Cursor, and enable the `pde` server in its MCP settings.",
        }),
        ..row("cursor", Folders {
            inside: &[("commands", Command), ("agents", Agent), ("rules", Rule)],
            suffixes: &[(Rule, &[".mdc"])],
            borrows: &[Shared, Claude, Codex],
            ..folders(".cursor", ".cursor")
        })
    },
    OpenCode => Row {
        servers: &[Servers {
            // Version 2 lists servers one level deeper, and still reads the layout of version 1.
            keys: &[&["mcp", "servers"], &["mcp"]],
            entry: r#"{"type":"local","command":["pde","serve"]}"#,
            ..servers(OPENCODE_FILES, OPENCODE_FILES)
        }],
        install: Some(Install {
            signs: &[".opencode", "opencode.json", "opencode.jsonc"],
            next: "Restart OpenCode.",
        }),
        ..row("opencode", Folders {
            variables: &[("OPENCODE_CONFIG_DIR", ""), ("XDG_CONFIG_HOME", "opencode")],
            inside: &[
                ("skill", Skill),
                ("commands", Command),
                ("command", Command),
                ("agents", Agent),
                ("agent", Agent),
            ],
            borrows: &[Shared, Claude],
            ..folders(".opencode", ".config/opencode")
        })
    },
}

const OPENCODE_FILES: &[&str] = &["opencode.jsonc", "opencode.json"];

/// A harness of which only the folders are known.
const fn row(name: &'static str, folders: Folders) -> Row {
    let settings = SettingsFiles { user: &[], project: &[] };
    Row { name, folders, settings, plugins: None, servers: &[], hooks: None, install: None }
}

/// Folders that hold only `skills`.
const fn folders(project: &'static str, user: &'static str) -> Folders {
    Folders {
        project,
        user,
        variables: &[],
        inside: &[],
        suffixes: &[],
        borrows: &[],
        skills_variable: None,
        system: None,
    }
}

/// A list of servers in the layout that most harnesses share.
const fn servers(project: &'static [&'static str], user: &'static [&'static str]) -> Servers {
    let entry = r#"{"command":"pde","args":["serve"]}"#;
    Servers { project, user, is_in_home: false, only_with: None, keys: &[&["mcpServers"]], entry }
}

const fn on_prompt(name: &'static str) -> HookEvent {
    HookEvent { name, plan_tool: None }
}

const fn on_plan(name: &'static str, tool: &'static str) -> HookEvent {
    HookEvent { name, plan_tool: Some(tool) }
}
