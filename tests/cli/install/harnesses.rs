//! Where each harness gets its skills, server and hooks.

use serde_json::json;

use super::{HARNESSES, action, everything, settings};
use crate::support::{Run, Sandbox, texts};

const JSON: &str = "{\n  // mine\n  \"theme\": \"dark\",\n}\n";
const TOML: &str = "# mine\nmodel = \"large\"\n\n[mcp_servers.other]\ncommand = \"other\"\n";

/// The harness, its skills folder, its list of servers and its file of hooks.
const USER: [(&str, &str, &str, Option<&str>); 6] = [
    ("claude", "~/.claude", "~/.claude.json", Some("~/.claude/settings.json")),
    ("codex", "~/.agents", "~/.codex/config.toml", Some("~/.codex/hooks.json")),
    ("gemini", "~/.agents", "~/.gemini/settings.json", Some("~/.gemini/settings.json")),
    ("copilot", "~/.agents", "~/.copilot/mcp-config.json", Some("~/.copilot/hooks/pde.json")),
    ("cursor", "~/.agents", "~/.cursor/mcp.json", Some("~/.cursor/hooks.json")),
    ("opencode", "~/.agents", "~/.config/opencode/opencode.jsonc", None),
];
const PROJECT: [(&str, &str, &str, Option<&str>); 6] = [
    ("claude", ".claude", ".mcp.json", Some(".claude/settings.json")),
    ("codex", ".agents", ".codex/config.toml", Some(".codex/hooks.json")),
    ("gemini", ".agents", ".gemini/settings.json", Some(".gemini/settings.json")),
    ("copilot", ".agents", ".github/mcp.json", Some(".github/hooks/pde.json")),
    ("cursor", ".agents", ".cursor/mcp.json", Some(".cursor/hooks.json")),
    ("opencode", ".agents", "opencode.json", None),
];

#[test]
fn each_harness_is_installed_beside_existing_settings_and_restored_byte_for_byte() {
    for (table, scope) in [(USER, &["--user"][..]), (PROJECT, &[])] {
        for (harness, skills, servers, hooks) in table {
            let sandbox = Sandbox::new();
            sandbox.write(servers, if harness == "codex" { TOML } else { JSON });
            if let Some(hooks) = hooks.filter(|_| harness != "copilot") {
                sandbox.write(hooks, JSON);
            }
            let before = everything(&sandbox);
            let install = [&["install", harness, "--hooks"], scope].concat();

            assert_eq!(action(&sandbox.json(&install), servers), "added");
            let skill = sandbox.read(&format!("{skills}/skills/pde-plan/SKILL.md"));
            assert!(skill.starts_with("---\nname: pde-plan\n"));
            assert!(!sandbox.path(&format!("{skills}/skills/library")).exists());
            assert!(sandbox.read(servers).contains(" mine\n"));
            match harness {
                "codex" => {
                    let table = "[mcp_servers.pde]\ncommand = \"pde\"\nargs = [\"serve\"]\n";
                    assert_eq!(sandbox.read(servers), format!("{TOML}\n{table}"));
                }
                "opencode" => assert_eq!(
                    settings(&sandbox, servers)["mcp"]["pde"]["command"],
                    json!(["pde", "serve"])
                ),
                _ => {
                    assert_eq!(settings(&sandbox, servers)["mcpServers"]["pde"]["args"][0], "serve")
                }
            }
            if let Some(hooks) = hooks {
                assert!(settings(&sandbox, hooks)["hooks"].to_string().contains("\"pde hook\""));
            }

            let installed = everything(&sandbox);
            let again = sandbox.json(&install);
            assert!(texts(&again["changes"], "action").iter().all(|action| *action == "unchanged"));
            assert_eq!(everything(&sandbox), installed, "{harness}");
            sandbox.pde(&[&["uninstall", harness], scope].concat()).ok().stdout_has("removed");
            assert_eq!(everything(&sandbox), before, "{harness}");
        }
    }
}

#[test]
fn uninstalling_removes_the_files_and_folders_that_were_made_and_no_others() {
    for scope in [&["--user"][..], &[]] {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path(".cursor")).unwrap();
        let before = everything(&sandbox);
        sandbox.pde(&[&["install", "--hooks"], scope, &HARNESSES].concat()).ok();
        sandbox.pde(&[&["uninstall"], scope].concat()).ok();
        assert_eq!(everything(&sandbox), before);
        sandbox.pde(&[&["uninstall"], scope].concat()).ok().stdout_has("Found nothing");
    }
}

#[test]
fn a_dry_run_names_the_changes_and_makes_none() {
    let sandbox = Sandbox::with_git();
    let before = everything(&sandbox);
    sandbox.pde(&["install", "claude", "git-hook", "--dry-run"]).ok().stdout_has("would add");
    assert_eq!(everything(&sandbox), before);
    sandbox.pde(&["install", "claude", "git-hook"]).ok();
    let installed = everything(&sandbox);
    sandbox.pde(&["uninstall", "--dry-run"]).ok().stdout_has("would remove");
    assert_eq!(everything(&sandbox), installed);
}

#[test]
fn with_no_name_the_harnesses_in_use_are_found() {
    let sandbox = Sandbox::with_git();
    sandbox.write(".github/workflows/ci.yml", "").write("src/lib.rs", "");
    sandbox
        .pde(&["install"])
        .exits(1)
        .stderr_has("no sign of an agent harness")
        .stderr_has("opencode");
    sandbox.write("CLAUDE.md", "").write(".cursor/rules/a.mdc", "").write("~/.codex/x", "");
    let from_inside =
        Run::of(sandbox.command(&["install", "--json"]).current_dir(sandbox.path("src")), b"");
    assert_eq!(from_inside.ok().json()["targets"], json!(["claude", "cursor"]));
    assert!(sandbox.path(".mcp.json").exists() && !sandbox.path(".claude/settings.json").exists());
    assert_eq!(sandbox.json(&["install", "--user"])["targets"], json!(["codex"]));
}

#[test]
fn shared_skills_stay_until_the_last_harness_that_reads_them_goes() {
    let sandbox = Sandbox::new();
    let (before, skill) = (everything(&sandbox), ".agents/skills/pde-plan/SKILL.md");
    sandbox.pde(&["install", "codex"]).ok();
    sandbox.pde(&["install", "gemini"]).ok();
    assert_eq!(action(&sandbox.json(&["uninstall", "codex"]), skill), "kept");
    assert!(sandbox.path(skill).exists() && !sandbox.path(".codex").exists());
    sandbox.pde(&["uninstall", "gemini"]).ok();
    assert_eq!(everything(&sandbox), before);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_stay_links() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    sandbox.write(".agents/skills/.keep", "").write(".claude/x", "").write("~/dotfiles/mcp", JSON);
    symlink("../.agents/skills", sandbox.path(".claude/skills")).unwrap();
    symlink(sandbox.path("~/dotfiles/mcp"), sandbox.path(".mcp.json")).unwrap();
    symlink("nowhere", sandbox.path("opencode.json")).unwrap();
    let before = everything(&sandbox);
    sandbox.pde(&["install", "opencode"]).exits(1).stderr_has("link to nothing");
    sandbox.pde(&["install", "claude", "codex"]).ok();
    assert!(
        sandbox.path(".mcp.json").is_symlink() && sandbox.read("~/dotfiles/mcp").contains("pde")
    );
    sandbox.pde(&["uninstall", "claude"]).ok();
    assert!(sandbox.path(".agents/skills/pde-plan/SKILL.md").exists());
    sandbox.pde(&["uninstall"]).ok();
    assert_eq!(everything(&sandbox), before);
}

#[test]
fn variables_move_the_users_folders() {
    let sandbox = Sandbox::new();
    let before = everything(&sandbox);
    let mut install = sandbox.command(&["install", "claude", "codex", "--user"]);
    install.env("CLAUDE_CONFIG_DIR", sandbox.path("a")).env("CODEX_HOME", sandbox.path("~/b"));
    Run::of(&mut install, b"").ok();
    for file in ["a/.claude.json", "a/skills/pde-plan/SKILL.md", "~/b/config.toml"] {
        assert!(sandbox.path(file).exists(), "{file}");
    }
    sandbox.pde(&["uninstall", "--user"]).ok();
    assert_eq!(everything(&sandbox), before);
}

#[test]
fn the_layouts_of_vs_code_and_of_opencode_2_are_followed() {
    let sandbox = Sandbox::new();
    sandbox
        .write(".vscode/settings.json", "{}")
        .write("opencode.json", r#"{"mcp":{"servers":{}}}"#);
    sandbox.pde(&["install", "copilot", "opencode"]).ok();
    assert_eq!(settings(&sandbox, ".vscode/mcp.json")["servers"]["pde"]["command"], "pde");
    assert_eq!(settings(&sandbox, "opencode.json")["mcp"]["servers"]["pde"]["type"], "local");
}

#[test]
fn what_will_not_work_is_said() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["install", "opencode", "--hooks"]).ok().stderr_has("no command hook");
    Run::of(sandbox.command(&["install", "claude"]).env("PATH", ""), b"")
        .ok()
        .stderr_has("not on PATH");
    sandbox.pde(&["install", "cluade"]).exits(2).stderr_has("claude");
    sandbox.pde(&["install", "git-hook", "--user"]).exits(2);
}

#[test]
fn each_event_that_can_take_a_hint_gets_its_hook() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        let report = sandbox.json(&["install", "claude", "copilot", "cursor", "--hooks"]);
        assert!(!report["changes"].to_string().contains("kept"), "{report}");
    }
    let read = |file| serde_json::from_str::<serde_json::Value>(&sandbox.read(file)).unwrap();
    let tools =
        |file, event: &str| crate::support::texts(&read(file)["hooks"][event], "matcher").join(" ");
    assert_eq!(tools(".claude/settings.json", "PreToolUse"), "ExitPlanMode");
    assert_eq!(tools(".claude/settings.json", "PostToolUse"), "ExitPlanMode Write");
    assert_eq!(tools(".github/hooks/pde.json", "postToolUse"), "exit_plan_mode");
    let hooks = json!({"beforeSubmitPrompt": [{"command": "pde hook"}]});
    assert_eq!(read(".cursor/hooks.json"), json!({"version": 1, "hooks": hooks}));
}

#[test]
fn cursors_server_gets_the_workspace_also_after_an_older_install() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["install", "cursor"]).ok();
    for file in [".cursor/mcp.json", ".pde/.install/project.json"] {
        sandbox.write(
            file,
            regex::regex!(r#",\s*"--workdir",\s*"[^"]*""#)
                .replace(&sandbox.read(file), "")
                .as_bytes(),
        );
    }
    assert!(!sandbox.read(".cursor/mcp.json").contains("workspaceFolder"));
    sandbox.pde(&["install", "cursor"]).ok().stdout_has("updated");
    let entry: serde_json::Value = serde_json::from_str(&sandbox.read(".cursor/mcp.json")).unwrap();
    assert_eq!(
        entry["mcpServers"]["pde"]["args"],
        json!(["serve", "--workdir", "${workspaceFolder}"])
    );
    sandbox.pde(&["uninstall"]).ok();
    assert!(!sandbox.path(".cursor").exists());
}
