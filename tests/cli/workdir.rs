//! Which folder a command works in, and which store it finds there.

use serde_json::json;

use crate::support::{Run, Sandbox, texts};

/// Runs `pde` in `folder`, a path in the project.
fn pde_in(sandbox: &Sandbox, folder: &str, args: &[&str]) -> Run {
    Run::of(sandbox.command(args).current_dir(sandbox.path(folder)), b"")
}

#[test]
fn every_command_takes_the_flag_and_the_variable() {
    let sandbox = Sandbox::new();
    sandbox.write("shop/.claude/skills/bad/SKILL.md", "---\nname: [\n---\n");
    sandbox.pde(&["project", "init", "Shop", "--workdir", "shop"]).ok();
    sandbox.pde(&["-w", "shop", "install", "cursor"]).ok();
    assert!(sandbox.path("shop/.planning").is_dir() && sandbox.path("shop/.cursor").is_dir());
    Run::of(sandbox.command(&["project", "status"]).env("PDE_WORKDIR", "shop"), b"").ok();
    Run::of(sandbox.command(&["check"]).env("PDE_WORKDIR", "shop"), b"").exits(1);
    // A path on the command line starts where the shell stands.
    let report = sandbox.pde(&["check", "shop/.claude", "-w", "shop", "--json"]).exits(1).json();
    assert_eq!(report["findings"][0]["file"], ".claude/skills/bad/SKILL.md");
    for command in [&["check"][..], &["project", "init"], &["install", "cursor"]] {
        let refused = sandbox.pde(&[command, &["-w", "typo"]].concat()).exits(1);
        assert!(refused.stderr.contains("not a folder") && !sandbox.path("typo").exists());
    }
}

#[test]
fn the_hook_prefers_a_workdir_to_the_events_folder() {
    let sandbox = Sandbox::new();
    let skill = "---\nname: ledger\ndescription: Reconcile ledger accounts\n---\n";
    sandbox.write("shop/.claude/skills/ledger/SKILL.md", skill);
    let prompt = "Reconcile the ledger accounts";
    let event = json!({"hook_event_name": "UserPromptSubmit", "prompt": prompt, "cwd": "."});
    let run = sandbox.pde_with_stdin(&["hook", "-w", "shop"], event.to_string()).ok();
    assert!(run.stdout.contains("ledger/SKILL.md"), "{run:?}");
    sandbox.pde(&["-w", "shop", "hook", "--unknown"]).ok();
}

#[test]
fn a_folder_without_records_uses_the_store_above_it() {
    let sandbox = Sandbox::with_git();
    sandbox.write("web/src/a.txt", "").write("web/.pde/.install/receipt", "");
    let id = sandbox.json(&["decompose", "Dig a bed, then plant it"])["id"].take();
    let below = |args: &[&str]| pde_in(&sandbox, "web/src", &[args, &["--json"]].concat()).ok();
    assert_eq!(below(&["get", "latest"]).json()["id"], id);
    assert_eq!(below(&["tick", "latest", "1"]).json()["done"], 1);
    below(&["decompose", "Water the bed", "--parent", "latest"]);
    assert!(!sandbox.path("web/src/.pde").exists());
    assert_eq!(sandbox.json(&["list"]).as_array().unwrap().len(), 2);
    sandbox.pde(&["list", "-w", "typo"]).exits(1);

    for is_first in [true, false] {
        let stored = below(&["decompose", "Mend the gate"]).json();
        assert_eq!(texts(&stored["diagnostics"], "rule").contains(&"second-store"), is_first);
    }
    assert_eq!(below(&["list"]).json()[0]["parent_pde_id"], json!(null));
    assert_eq!(sandbox.json(&["list"]).as_array().unwrap().len(), 2);
}
