//! The user's own settings, entries and edits survive.

use serde_json::json;

use super::{action, everything, settings};
use crate::support::{Sandbox, saved_forms};

const SKILL: &str = ".claude/skills/pde-plan/SKILL.md";

#[test]
fn an_entry_follows_the_layout_of_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write(".mcp.json", "{\n\t\"mcpServers\": {\n\t\t\"db\": {} // local\n\t}\n}");
    sandbox.pde(&["install", "claude"]).ok();
    let expected = "{\n\t\"mcpServers\": {\n\t\t\"db\": {}, // local\n\t\t\"pde\": {\n\
        \t\t\t\"command\": \"pde\",\n\t\t\t\"args\": [\n\t\t\t\t\"serve\"\n\t\t\t]\n\t\t}\n\t}\n}";
    assert_eq!(sandbox.read(".mcp.json"), expected);
}

#[test]
fn settings_in_any_saved_form_come_back_byte_for_byte() {
    let files = [
        ("claude", ".mcp.json", "{\n\t\"note\":\"• “café”\"\n}\n"),
        ("codex", ".codex/config.toml", "note=\"• “café”\""),
    ];
    for (harness, file, text) in files {
        for (form, bytes) in saved_forms(text) {
            let sandbox = Sandbox::new();
            sandbox.write(file, &bytes);
            let before = everything(&sandbox);
            assert_eq!(action(&sandbox.json(&["install", harness]), file), "added", "{form}");
            sandbox.pde(&["uninstall"]).ok();
            assert_eq!(everything(&sandbox), before, "{form}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_parsed_is_untouched_and_the_rest_is_done() {
    let cases = [
        ("claude", ".mcp.json", "{\"theme\":", ".mcp.json:1: invalid JSON"),
        ("claude", ".mcp.json", "{\n\"mcpServers\": []}", ":2: `mcpServers` is not an object"),
        ("claude", ".mcp.json", "[]", "the file is not an object"),
        ("codex", ".codex/config.toml", "a = 1\n[b", "config.toml:2: invalid TOML"),
        ("codex", ".codex/config.toml", "mcp_servers = {}", "takes no more tables"),
    ];
    for (harness, file, text, message) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(file, text);
        sandbox
            .pde(&["install", harness, "cursor"])
            .exits(1)
            .stderr_has(message)
            .stdout_has("\"serve\"");
        assert_eq!(sandbox.read(file), text);
        assert!(sandbox.path(".cursor/mcp.json").exists());
        let report = sandbox.pde(&["install", harness, "--json"]).exits(1).json();
        assert!(report["error"].as_str().unwrap().contains(message));
    }
}

#[test]
fn a_file_that_broke_after_the_install_is_cleaned_once_it_is_mended() {
    let sandbox = Sandbox::new();
    let before = everything(&sandbox);
    sandbox.pde(&["install", "claude"]).ok();
    let whole = sandbox.read(".mcp.json");
    sandbox.write(".mcp.json", &whole[..20]);
    sandbox.pde(&["uninstall"]).exits(1).stderr_has("invalid JSON");
    sandbox.write(".mcp.json", whole).pde(&["uninstall"]).ok();
    assert_eq!(everything(&sandbox), before);
}

#[test]
fn an_edited_skill_or_entry_is_neither_overwritten_nor_removed() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["install", "claude", "--hooks"]).ok();
    let edits = [(SKILL, "Method", "Ours"), (".mcp.json", "serve", "mcp")];
    for (file, old, new) in
        edits.into_iter().chain([(".claude/settings.json", "hook\"", "hook -x\"")])
    {
        sandbox.write(file, sandbox.read(file).replace(old, new));
    }
    let texts = || [SKILL, ".mcp.json", ".claude/settings.json"].map(|file| sandbox.read(file));
    let edited = texts();
    for command in [&["install", "claude", "--hooks"][..], &["uninstall"]] {
        let report = sandbox.json(command);
        assert_eq!((action(&report, SKILL), action(&report, ".mcp.json")), ("kept", "kept"));
        assert_eq!(texts(), edited);
    }
}

#[test]
fn line_ends_that_git_changed_are_no_edit() {
    let sandbox = Sandbox::new();
    let before = everything(&sandbox);
    sandbox.pde(&["install", "claude", "codex"]).ok();
    for file in [SKILL, ".mcp.json", ".codex/config.toml", ".pde/.install/project.json"] {
        sandbox.write(file, sandbox.read(file).replace('\n', "\r\n"));
    }
    sandbox.pde(&["uninstall"]).ok();
    assert_eq!(everything(&sandbox), before);
}

#[test]
fn an_entry_that_was_there_first_is_not_ours() {
    for args in ["serve", "other"] {
        let sandbox = Sandbox::new();
        let servers = json!({ "mcpServers": { "pde": { "command": "pde", "args": [args] } } });
        sandbox.write(".mcp.json", servers.to_string());
        let before = everything(&sandbox);
        sandbox.pde(&["install", "claude"]).ok();
        sandbox.pde(&["uninstall"]).ok();
        assert_eq!(everything(&sandbox), before);
    }
}

#[test]
fn what_others_added_after_the_install_stays() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["install", "gemini", "codex", "--hooks"]).ok();
    let file = ".gemini/settings.json";
    let mut theirs = settings(&sandbox, file);
    theirs["mcpServers"]["db"] = json!({ "command": "db" });
    theirs["hooks"]["BeforeAgent"].as_array_mut().unwrap().insert(0, json!({ "hooks": [] }));
    sandbox.write(file, theirs.to_string()).write(".agents/skills/kiln/SKILL.md", "kiln");
    let reordered = "[mcp_servers.pde]\nargs = [ 'serve' ]\ncommand = 'pde'\n[x]\ny = 1 # z\n";
    sandbox.write(".codex/config.toml", reordered).pde(&["uninstall"]).ok();
    let rest = r#"{"mcpServers":{"db":{"command":"db"}},"hooks":{"BeforeAgent":[{"hooks":[]}]}}"#;
    assert_eq!(sandbox.read(file), rest);
    assert_eq!(sandbox.read(".codex/config.toml"), "[x]\ny = 1 # z\n");
    assert_eq!(std::fs::read_dir(sandbox.path(".agents/skills")).unwrap().count(), 1);
}

#[test]
fn the_receipt_holds_none_of_the_users_settings() {
    let sandbox = Sandbox::new();
    sandbox.write(".mcp.json", r#"{"mcpServers":{"db":{"env":{"KEY":"private-value"}}}}"#);
    sandbox.pde(&["install", "claude"]).ok();
    assert!(!sandbox.read(".pde/.install/project.json").contains("private-value"));
}

#[test]
fn settings_larger_than_any_input_are_edited() {
    let sandbox = Sandbox::new();
    let history = format!("{{\"history\": \"{}\"{}}}\n", "x".repeat(8 << 20), "\n".repeat(500_000));
    let file = sandbox.home.join(".claude.json");
    std::fs::write(&file, &history).unwrap();
    sandbox.pde(&["install", "claude", "--user"]).ok();
    assert!(std::fs::read_to_string(&file).unwrap().contains("mcpServers"));
}
