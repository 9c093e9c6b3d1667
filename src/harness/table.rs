//! The table of harnesses. To add one, add its row.

use super::Kind::{Agent, Command, Learning, Rule, Skill};
use super::{
    Folders, HarnessRow, HookEvent, HookLayout, Hooks, InstallSupport, Loading, PluginRecords,
    Plugins, Precedence, Servers, SettingsFiles, Switch,
};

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

            pub fn row(self) -> &'static HarnessRow {
                use Harness::*;
                static ROWS: &[HarnessRow] = &[$($row),*];
                &ROWS[self as usize]
            }
        }
    };
}

harnesses! {
    // Not a program, but the folder that nearly every harness except Claude Code reads.
    Shared => row("shared", "the shared folder", folders(".agents", ".agents")),
    Claude => HarnessRow {
        loading: Loading {
            groups: Some(false),
            loose_colons: Some(true),
            manual_only: Some(true),
            expands_arguments: true,
            runs_commands: true,
            needs_description: false,
            lists_by_folder: true,
            waits_for_paths: true,
            // 1% of a context of 200,000 tokens.
            listing_characters: Some(8_000),
            precedence: Some(Precedence::User),
        },
        settings: SettingsFiles {
            user: &["settings.json"],
            project: &[".claude/settings.json", ".claude/settings.local.json"],
            switches: &[
                (&["skillOverrides"], Switch::States),
                (&["permissions", "deny"], Switch::Denials),
            ],
            skill_folders: None,
        },
        plugins: Some(Plugins {
            records: PluginRecords::InstallList,
            manifest: ".claude-plugin/plugin.json",
            is_prefixed: true,
        }),
        servers: &[Servers { is_in_home: true, ..servers(&[".mcp.json"], &[".claude.json"]) }],
        hooks: Some(Hooks {
            file: "settings.json",
            layout: HookLayout::Groups,
            events: &[
                on_prompt("UserPromptSubmit"),
                on_plan("PostToolUse", "ExitPlanMode"),
                // The event after approval does not fire if the person clears the context with it.
                HookEvent { label: "early plan hook", ..on_plan("PreToolUse", "ExitPlanMode") },
                // A plan is written to a file first, and only then can a hint still shape it.
                HookEvent { label: "draft hook", ..on_plan("PostToolUse", "Write") },
            ],
        }),
        install: Some(InstallSupport {
            signs: &[".claude", "CLAUDE.md"],
            next: "Restart Claude Code, and approve the `pde` server if it asks.",
        }),
        ..row("claude", "Claude Code", Folders {
            variables: &[("CLAUDE_CONFIG_DIR", "")],
            inside: &[
                ("commands", Command),
                ("agents", Agent),
                ("rules", Rule),
                ("agent-memory", Learning),
                ("agent-memory-local", Learning),
            ],
            memory: Some("projects"),
            ..folders(".claude", ".claude")
        })
    },
    Codex => HarnessRow {
        loading: Loading {
            groups: Some(true),
            loose_colons: Some(true),
            manual_only: Some(false),
            needs_description: true,
            ..UNKNOWN
        },
        settings: SettingsFiles {
            user: &["config.toml"],
            project: &[".codex/config.toml"],
            switches: &[(&["skills", "config"], Switch::Tables)],
            skill_folders: None,
        },
        plugins: Some(Plugins {
            records: PluginRecords::Cache,
            manifest: ".codex-plugin/plugin.json",
            is_prefixed: true,
        }),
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
        install: Some(InstallSupport {
            signs: &[".codex"],
            next: "Restart Codex. A project's server and any hook (`/hooks`) need your trust.",
        }),
        ..row("codex", "Codex", Folders {
            variables: &[("CODEX_HOME", "")],
            inside: &[("prompts", Command), ("agents", Agent)],
            legacy: &["prompts"],
            suffixes: &[(Agent, &[".toml", ".md"])],
            borrows: &[Shared],
            system: Some("/etc/codex/skills"),
            ..folders(".codex", ".codex")
        })
    },
    Gemini => HarnessRow {
        loading: Loading {
            groups: Some(false),
            loose_colons: Some(true),
            manual_only: Some(false),
            needs_description: true,
            precedence: Some(Precedence::Shared),
            ..UNKNOWN
        },
        settings: SettingsFiles {
            user: &["settings.json"],
            project: &[".gemini/settings.json"],
            switches: &[
                (&["skills", "enabled"], Switch::All),
                (&["skills", "disabled"], Switch::Names),
            ],
            skill_folders: None,
        },
        plugins: Some(Plugins {
            records: PluginRecords::Extensions,
            manifest: "gemini-extension.json",
            is_prefixed: false,
        }),
        servers: &[servers(&[".gemini/settings.json"], &["settings.json"])],
        hooks: Some(Hooks {
            file: "settings.json",
            layout: HookLayout::Groups,
            events: &[on_prompt("BeforeAgent"), on_plan("AfterTool", "exit_plan_mode")],
        }),
        install: Some(InstallSupport {
            signs: &[".gemini", "GEMINI.md"],
            next: "Restart Gemini CLI, and trust the folder if it asks.",
        }),
        ..row("gemini", "Gemini CLI", Folders {
            variables: &[("GEMINI_CLI_HOME", ".gemini")],
            inside: &[("commands", Command), ("agents", Agent)],
            suffixes: &[(Command, &[".toml"])],
            borrows: &[Shared],
            ..folders(".gemini", ".gemini")
        })
    },
    Copilot => HarnessRow {
        loading: Loading {
            groups: Some(true),
            loose_colons: Some(false),
            manual_only: Some(true),
            precedence: Some(Precedence::Own),
            ..UNKNOWN
        },
        settings: SettingsFiles {
            user: &["settings.json"],
            project: &[".github/copilot/settings.json", ".github/copilot/settings.local.json"],
            switches: &[(&["disabledSkills"], Switch::Names)],
            skill_folders: Some(&["skillDirectories"]),
        },
        plugins: Some(Plugins {
            records: PluginRecords::ConfigList,
            manifest: "plugin.json",
            is_prefixed: false,
        }),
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
            events: &[on_prompt("userPromptTransformed"), on_plan("postToolUse", "exit_plan_mode")],
        }),
        install: Some(InstallSupport {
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
        ..row("copilot", "Copilot", Folders {
            variables: &[("COPILOT_HOME", "")],
            inside: &[("prompts", Command), ("agents", Agent), ("instructions", Rule)],
            borrows: &[Shared, Claude],
            borrowed_kinds: &[Command, Agent, Rule],
            skills_variable: Some("COPILOT_SKILLS_DIRS"),
            ..folders(".github", ".copilot")
        })
    },
    Cursor => HarnessRow {
        loading: Loading { groups: Some(true), manual_only: Some(true), ..UNKNOWN },
        servers: &[Servers {
            // Cursor may start a server in the home folder, and ignores a `cwd` key.
            entry: r#"{"command":"pde","args":["serve","--workdir","${workspaceFolder}"]}"#,
            ..servers(&[".cursor/mcp.json"], &["mcp.json"])
        }],
        hooks: Some(Hooks {
            file: "hooks.json",
            layout: HookLayout::Commands,
            events: &[on_prompt("beforeSubmitPrompt")],
        }),
        install: Some(InstallSupport {
            signs: &[".cursor", ".cursorrules"],
            next: "Restart Cursor, and enable the `pde` server in its MCP settings.",
        }),
        ..row("cursor", "Cursor", Folders {
            inside: &[("commands", Command), ("agents", Agent), ("rules", Rule)],
            suffixes: &[(Rule, &[".mdc"])],
            borrows: &[Shared, Claude, Codex],
            ..folders(".cursor", ".cursor")
        })
    },
    OpenCode => HarnessRow {
        loading: Loading { loose_colons: Some(true), ..UNKNOWN },
        settings: SettingsFiles {
            user: &["opencode.json", "opencode.jsonc"],
            project: &["opencode.json", "opencode.jsonc", ".opencode/opencode.json"],
            switches: &[(&["permission", "skill"], Switch::States)],
            skill_folders: Some(&["skills", "paths"]),
        },
        servers: &[Servers {
            // Version 2 lists servers one level deeper, and still reads the layout of version 1.
            keys: &[&["mcp", "servers"], &["mcp"]],
            entry: r#"{"type":"local","command":["pde","serve"]}"#,
            ..servers(OPENCODE_FILES, OPENCODE_FILES)
        }],
        install: Some(InstallSupport {
            signs: &[".opencode", "opencode.json", "opencode.jsonc"],
            next: "Restart OpenCode.",
        }),
        ..row("opencode", "OpenCode", Folders {
            variables: &[("XDG_CONFIG_HOME", "opencode")],
            adding_variable: Some("OPENCODE_CONFIG_DIR"),
            more_user: &[".opencode"],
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
    Kiro => row("kiro", "Kiro", Folders {
        inside: &[("steering", Learning)],
        ..folders(".kiro", ".kiro")
    }),
    Windsurf => row("windsurf", "Windsurf", folders(".windsurf", ".codeium/windsurf")),
    Roo => row("roo", "Roo Code", folders(".roo", ".roo")),
    Goose => row("goose", "Goose", folders(".goose", ".config/goose")),
    Qwen => row("qwen", "Qwen Code", folders(".qwen", ".qwen")),
    Junie => row("junie", "Junie", folders(".junie", ".junie")),
    Continue => row("continue", "Continue", folders(".continue", ".continue")),
    Augment => row("augment", "Augment", folders(".augment", ".augment")),
    Trae => row("trae", "Trae", folders(".trae", ".trae")),
    // In a project these read only `.agents`. Cline, pi, Warp and Zed read nothing else at all.
    Amp => row("amp", "Amp", sharing(".config/agents")),
    Antigravity => row("antigravity", "Antigravity", Folders {
        more_user: &[".gemini/antigravity-cli"],
        ..sharing(".gemini/antigravity")
    }),
    Droid => row("droid", "Factory Droid", sharing(".factory")),
    Kilo => row("kilo", "Kilo Code", sharing(".kilo")),
}

const UNKNOWN: Loading = Loading {
    groups: None,
    loose_colons: None,
    manual_only: None,
    expands_arguments: false,
    runs_commands: false,
    needs_description: false,
    lists_by_folder: false,
    waits_for_paths: false,
    listing_characters: None,
    precedence: None,
};

const OPENCODE_FILES: &[&str] = &["opencode.jsonc", "opencode.json"];

/// A harness of which only the folders are known.
const fn row(name: &'static str, title: &'static str, folders: Folders) -> HarnessRow {
    let settings = SettingsFiles { user: &[], project: &[], switches: &[], skill_folders: None };
    HarnessRow {
        name,
        title,
        folders,
        loading: UNKNOWN,
        settings,
        plugins: None,
        servers: &[],
        hooks: None,
        install: None,
    }
}

/// Folders that hold only `skills`.
const fn folders(project: &'static str, user: &'static str) -> Folders {
    Folders {
        project,
        user,
        variables: &[],
        adding_variable: None,
        more_user: &[],
        inside: &[],
        legacy: &[],
        suffixes: &[],
        borrows: &[],
        borrowed_kinds: &[],
        memory: None,
        skills_variable: None,
        system: None,
    }
}

/// The same for a harness whose folder in a project is the shared one.
const fn sharing(user: &'static str) -> Folders {
    Folders { borrows: &[Harness::Shared], ..folders(".agents", user) }
}

/// A list of servers in the layout that most harnesses share.
const fn servers(project: &'static [&'static str], user: &'static [&'static str]) -> Servers {
    let entry = r#"{"command":"pde","args":["serve"]}"#;
    Servers { project, user, is_in_home: false, only_with: None, keys: &[&["mcpServers"]], entry }
}

const fn on_prompt(name: &'static str) -> HookEvent {
    HookEvent { name, label: "prompt hook", plan_tool: None }
}

const fn on_plan(name: &'static str, tool: &'static str) -> HookEvent {
    HookEvent { name, label: "plan hook", plan_tool: Some(tool) }
}
