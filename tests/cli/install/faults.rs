//! Kills, a full disk, parallel callers, and receipts from other releases.

use super::{HARNESSES, action, everything};
use crate::support::{FAULTS, Run, Sandbox, in_parallel};

const INSTALL: &[&str] = &["install", "gemini", "codex", "--hooks"];
const RECEIPT: &str = ".pde/.install/project.json";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(".gemini/settings.json", "{\n  // mine\n  \"theme\": \"dark\"\n}\n");
    sandbox
}

/// A frozen receipt with every kind of item, and its files. Its skill has an earlier text.
fn first_release() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/fixtures/formats/receipt-v1", ".");
    sandbox
}

/// Stops `command` at each of its writes in turn, and hands over what it left.
fn interrupt(start: impl Fn() -> Sandbox, command: &[&str], then: impl Fn(&Sandbox)) {
    for (fault, code) in FAULTS {
        for write in 1.. {
            let sandbox = start();
            let run = Run::of(sandbox.command(command).env(fault, write.to_string()), b"");
            if run.code == Some(0) {
                assert!(write > 2, "{fault} stopped nothing");
                break;
            }
            run.exits(code);
            then(&sandbox);
        }
    }
}

#[test]
fn an_interrupted_install_can_be_finished_or_undone() {
    let whole = project();
    let before = everything(&whole);
    whole.pde(INSTALL).ok();
    interrupt(project, INSTALL, |sandbox| {
        sandbox.pde(INSTALL).ok();
        assert_eq!(everything(sandbox), everything(&whole));
    });
    interrupt(project, INSTALL, |sandbox| {
        sandbox.pde(&["uninstall"]).ok();
        assert_eq!(everything(sandbox), before);
    });
}

#[test]
fn an_interrupted_install_of_hooks_in_files_of_their_own_can_be_undone() {
    let before = everything(&project());
    interrupt(project, &["install", "cursor", "copilot", "--hooks"], |sandbox| {
        sandbox.pde(&["uninstall"]).ok();
        assert_eq!(everything(sandbox), before);
    });
}

#[test]
fn a_frozen_receipt_with_the_hooks_of_cursor_and_copilot_is_undone() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/fixtures/formats/receipt-v1-hooks", ".");
    sandbox.pde(&["uninstall"]).ok();
    let own = (".cursor/mcp.json".to_owned(), b"{\"mcpServers\": {}}\n".to_vec());
    assert_eq!(crate::support::snapshot(&sandbox.root), [own]);
}

#[test]
fn an_interrupted_uninstall_can_be_finished() {
    let installed = || {
        let sandbox = project();
        sandbox.pde(INSTALL).ok();
        sandbox
    };
    interrupt(installed, &["uninstall"], |sandbox| {
        sandbox.pde(&["uninstall"]).ok();
        assert_eq!(everything(sandbox), everything(&project()));
    });
}

#[test]
fn parallel_installs_lose_nothing() {
    let sandbox = project();
    let before = everything(&sandbox);
    let all_at_once = |command: &'static str| {
        in_parallel(HARNESSES.repeat(3), |harness| drop(sandbox.pde(&[command, harness]).ok()));
    };
    all_at_once("install");
    let plan = sandbox.json(&["uninstall", "--dry-run"]);
    assert_eq!(plan["targets"], serde_json::json!(HARNESSES));
    all_at_once("uninstall");
    assert_eq!(everything(&sandbox), before);
}

#[test]
fn a_receipt_of_version_1_is_undone() {
    let sandbox = first_release();
    sandbox.pde(&["uninstall"]).ok();
    let left = crate::support::snapshot(&sandbox.root).into_iter();
    let left: Vec<_> =
        left.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect();
    let expected = [
        (".codex/config.toml", "model = \"large\"\n"),
        (".gemini/settings.json", "{ }\n"),
        ("lefthook.yml", "colors: false\n"),
    ];
    assert_eq!(left, expected.map(|(path, text)| (path.to_owned(), text.to_owned())));
    assert!(!sandbox.path(".agents").exists() && !sandbox.path(".pde").exists());
}

#[test]
fn an_unedited_skill_of_another_release_is_updated_whatever_interrupts() {
    let skill = ".agents/skills/pde-plan/SKILL.md";
    let sandbox = first_release();
    assert_eq!(action(&sandbox.json(INSTALL), skill), "updated");
    assert!(sandbox.read(skill).contains("pde skills align"));
    interrupt(first_release, INSTALL, |stopped| {
        stopped.pde(INSTALL).ok();
        assert_eq!(everything(stopped), everything(&sandbox));
    });
    interrupt(first_release, INSTALL, |stopped| {
        stopped.pde(&["uninstall"]).ok();
        assert!(!stopped.path(".agents").exists());
    });
}

#[test]
fn a_receipt_that_cannot_be_trusted_changes_nothing() {
    let edits = [
        ("\"version\": 1", "\"version\": 2", "newer pde"),
        ("\".codex/", "\"../home/", "outside the project"),
        ("\"additions\"", "\"", "invalid JSON"),
    ];
    for (old, new, message) in edits {
        let sandbox = first_release();
        sandbox.write(RECEIPT, sandbox.read(RECEIPT).replace(old, new));
        let before = everything(&sandbox);
        sandbox.pde(&["uninstall"]).exits(1).stderr_has(message).stderr_has("project.json");
        sandbox.pde(INSTALL).exits(1).stderr_has(message);
        assert_eq!(everything(&sandbox), before);
    }
}

#[test]
fn a_missing_repository_is_found_before_anything_is_written() {
    let sandbox = project();
    let before = everything(&sandbox);
    sandbox.pde(&["install", "claude", "git-hook"]).exits(1).stderr_has("git");
    assert_eq!(everything(&sandbox), before);
}

#[test]
fn a_file_that_cannot_be_written_fails_only_its_own_items() {
    let file = ".gemini/settings.json";
    // That file is written last, so the last write that can fail is its own.
    let reports = (1..).map_while(|write: usize| {
        let sandbox = project();
        let mut command = sandbox.command(INSTALL);
        let run = Run::of(command.arg("--json").env("PDE_FULL_AT_WRITE", write.to_string()), b"");
        (run.code != Some(0)).then(|| run.exits(1).json())
    });
    let report = reports.last().unwrap();
    assert_eq!(action(&report, file), "failed");
    assert_eq!(action(&report, ".codex/config.toml"), "added");
    assert!(report["error"].as_str().unwrap().contains(file));
}
