//! What each harness needs, and where: the skills, the server's entry and the hooks.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::item::{self, Item};
use super::{Report, Request, Target, Wanted, site};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::surface::Harness;
use crate::{assets, files};

struct Profile {
    harness: Harness,
    /// Files and folders that show that a project uses it.
    signs: &'static [&'static str],
    /// The files that can list the server, from the project's root and from the harness's folder
    /// for the user. The first that exists is used, else the last.
    project_servers: &'static [&'static str],
    user_servers: &'static [&'static str],
    /// The file of hooks in either of its folders, where a hook can add context.
    hooks_file: Option<&'static str>,
    /// Each hook's name in reports, its event, and the tool that it waits for.
    events: &'static [(&'static str, &'static str, Option<&'static str>)],
    next: &'static str,
}

const PROMPT: &str = "prompt hook";
const PLAN: &str = "plan hook";

fn profile(target: Target) -> Option<Profile> {
    Some(match target {
        Target::Claude => Profile {
            harness: Harness::Claude,
            signs: &[".claude", "CLAUDE.md"],
            project_servers: &[".mcp.json"],
            user_servers: &[".claude.json"],
            hooks_file: Some("settings.json"),
            events: &[
                (PROMPT, "UserPromptSubmit", None),
                (PLAN, "PostToolUse", Some("ExitPlanMode")),
            ],
            next: "Restart Claude Code, and approve the `pde` server if it asks.",
        },
        Target::Codex => Profile {
            harness: Harness::Codex,
            signs: &[".codex"],
            project_servers: &[".codex/config.toml"],
            user_servers: &["config.toml"],
            hooks_file: Some("hooks.json"),
            events: &[(PROMPT, "UserPromptSubmit", None)],
            next: "Restart Codex. A project's server and any hook (`/hooks`) need your trust.",
        },
        Target::Gemini => Profile {
            harness: Harness::Gemini,
            signs: &[".gemini", "GEMINI.md"],
            project_servers: &[".gemini/settings.json"],
            user_servers: &["settings.json"],
            hooks_file: Some("settings.json"),
            events: &[(PROMPT, "BeforeAgent", None), (PLAN, "AfterTool", Some("exit_plan_mode"))],
            next: "Restart Gemini CLI, and trust the folder if it asks.",
        },
        Target::Copilot => Profile {
            harness: Harness::Copilot,
            // `.github` alone says nothing about Copilot.
            signs: &[
                ".github/copilot-instructions.md",
                ".github/agents",
                ".github/instructions",
                ".github/mcp.json",
                ".github/prompts",
                ".github/skills",
            ],
            project_servers: &[".github/mcp.json"],
            user_servers: &["mcp-config.json"],
            hooks_file: Some("hooks/pde.json"),
            events: &[(PROMPT, "userPromptTransformed", None)],
            next: "Restart Copilot, and trust the folder if it asks.",
        },
        Target::Cursor => Profile {
            harness: Harness::Cursor,
            signs: &[".cursor", ".cursorrules"],
            project_servers: &[".cursor/mcp.json"],
            user_servers: &["mcp.json"],
            hooks_file: None,
            events: &[],
            next: "Restart Cursor, and enable the `pde` server in its MCP settings.",
        },
        Target::Opencode => Profile {
            harness: Harness::OpenCode,
            signs: &[".opencode", "opencode.json", "opencode.jsonc"],
            project_servers: &["opencode.jsonc", "opencode.json"],
            user_servers: &["opencode.jsonc", "opencode.json"],
            hooks_file: None,
            events: &[],
            next: "Restart OpenCode.",
        },
        Target::GitHook => return None,
    })
}

/// The harnesses that the project, or the user, shows signs of.
pub fn in_use(workspace: &Workspace, user: bool) -> Result<Vec<Target>> {
    let is_used = |profile: Profile| match user {
        true => profile.harness.user_folder(workspace).is_some_and(|folder| folder.exists()),
        false => profile.signs.iter().any(|sign| workspace.root.join(sign).exists()),
    };
    let all = Target::value_variants().iter().copied();
    let used: Vec<_> = all.clone().filter(|&target| profile(target).is_some_and(is_used)).collect();
    if used.is_empty() {
        let place = if user { "your home folder" } else { "this project" };
        let names: Vec<_> = all.map(Target::name).collect();
        return Err(Error::new(format!("found no sign of an agent harness in {place}"))
            .help(format!("name what to install: {}", names.join(", "))));
    }
    Ok(used)
}

pub fn wanted(
    target: Target,
    workspace: &Workspace,
    request: &Request,
    report: &mut Report,
) -> Result<Vec<Wanted>> {
    let Some(profile) = profile(target) else { return Ok(Vec::new()) };
    let home = request.user.then(|| site::home(workspace)).transpose()?;
    let folder_of = |harness: Harness| {
        let own = home.and_then(|_| harness.user_folder(workspace));
        own.unwrap_or_else(|| harness.project_folder(workspace))
    };
    let mut wanted = Vec::new();
    let mut want = |file, what: &str, item| {
        wanted.push(Wanted { target, file, what: what.to_owned(), item });
    };

    let skills = folder_of(profile.harness.skills_host()).join("skills");
    for asset in assets::skills_under("") {
        if asset.path.split('/').next().is_some_and(assets::has_skill) {
            want(skills.join(&asset.path), "skill", Item::file(asset.text));
        }
    }

    let folder = folder_of(profile.harness);
    let servers = match home {
        None => first_existing(&workspace.root, profile.project_servers),
        // This one file lies beside Claude Code's folder, unless that folder was moved.
        Some(home) if target == Target::Claude && !is_moved(profile.harness) => {
            first_existing(home, profile.user_servers)
        }
        Some(_) => first_existing(&folder, profile.user_servers),
    };
    want(servers.clone(), "MCP server", server(target, &servers));
    let editor = workspace.root.join(".vscode");
    if target == Target::Copilot && home.is_none() && editor.is_dir() {
        let value = json!({ "type": "stdio", "command": "pde", "args": ["serve"] });
        let item = Item::JsonMember { keys: keys(&["servers", "pde"]), value };
        want(editor.join("mcp.json"), "MCP server", item);
    }

    match profile.hooks_file.filter(|_| request.hooks) {
        Some(file) => {
            for &(what, event, tool) in profile.events {
                want(folder.join(file), what, hook(target, event, tool));
            }
        }
        None if request.hooks => {
            let message = format!("{} has no command hook that can add context", target.name());
            report.diagnostics.push(Diagnostic::note("no-hooks", message));
        }
        None => {}
    }
    report.next.push(profile.next.to_owned());
    Ok(wanted)
}

fn server(target: Target, file: &Path) -> Item {
    let (parents, value): (&[&str], Value) = match target {
        Target::Codex => {
            let lines = "[mcp_servers.pde]\ncommand = \"pde\"\nargs = [\"serve\"]\n".to_owned();
            return Item::TomlTable { keys: keys(&["mcp_servers", "pde"]), lines };
        }
        Target::Opencode => {
            // Version 2 lists servers one level deeper, and still reads the layout of version 1.
            const DEEPER: &[&str] = &["mcp", "servers"];
            let text = files::read_text(file).unwrap_or_default();
            let parents = if item::has_object(&text, &keys(DEEPER)) { DEEPER } else { &["mcp"] };
            (parents, json!({ "type": "local", "command": ["pde", "serve"] }))
        }
        Target::Copilot => (
            &["mcpServers"],
            json!({ "type": "stdio", "command": "pde", "args": ["serve"], "tools": ["*"] }),
        ),
        _ => (&["mcpServers"], json!({ "command": "pde", "args": ["serve"] })),
    };
    Item::JsonMember { keys: keys(&[parents, &["pde"]].concat()), value }
}

fn hook(target: Target, event: &str, tool: Option<&str>) -> Item {
    if target == Target::Copilot {
        let command = json!({ "type": "command", "bash": "pde hook", "powershell": "pde hook" });
        let file = json!({ "version": 1, "hooks": { event: [command] } });
        return Item::file(&format!("{file:#}\n"));
    }
    let hooks = json!([{ "type": "command", "command": "pde hook" }]);
    let value = match tool {
        Some(tool) => json!({ "matcher": tool, "hooks": hooks }),
        None => json!({ "hooks": hooks }),
    };
    Item::JsonHook { keys: keys(&["hooks", event]), value }
}

fn is_moved(harness: Harness) -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    harness.folders().variables.iter().any(|(name, _)| is_set(name))
}

fn first_existing(folder: &Path, names: &[&str]) -> PathBuf {
    let name = names.iter().find(|name| folder.join(name).exists()).or(names.last());
    folder.join(name.unwrap_or(&""))
}

fn keys(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|key| (*key).to_owned()).collect()
}
