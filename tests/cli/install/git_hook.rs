//! `pde install git-hook`, judged by real commits. `.ci/checks/hook-managers.sh` tries the real
//! husky and lefthook.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::everything;
use crate::support::{Run, Sandbox};

const INSTALL: &[&str] = &["install", "git-hook"];
const HOOK: &str = ".git/hooks/pre-commit";
const SKILL: &str = ".claude/skills/kiln/SKILL.md";
const BROKEN: &str = "---\nname: kiln\ndescription: \"Fire pottery\n---\nBody\n";
const SOUND: &str = "---\nname: kiln\ndescription: Fire pottery in the gas kiln\n---\nBody\n";

fn executable(sandbox: &Sandbox, path: &str, text: &str) {
    sandbox.write(path, text);
    fs::set_permissions(sandbox.path(path), fs::Permissions::from_mode(0o755)).unwrap();
}

fn commit(sandbox: &Sandbox, folder: &str, skill: &str) -> Run {
    sandbox.write(&format!("{folder}/{SKILL}"), skill);
    sandbox.git(&["-C", folder, "add", SKILL]).ok();
    sandbox.git(&["-C", folder, "commit", "--quiet", "--allow-empty", "-m", "Change the skill"])
}

#[track_caller]
fn assert_guarded(sandbox: &Sandbox, folder: &str) {
    commit(sandbox, folder, BROKEN).exits(1).stderr_has("kiln/SKILL.md");
    commit(sandbox, folder, SOUND).ok();
}

#[track_caller]
fn assert_declined(sandbox: &Sandbox, reason: &str) -> Run {
    let before = everything(sandbox);
    let run = sandbox.pde(INSTALL).exits(1).stderr_has(reason);
    assert!(!run.stdout.contains("added"));
    assert_eq!(everything(sandbox), before);
    run
}

#[test]
fn a_commit_runs_the_hook_until_it_is_uninstalled() {
    let sandbox = Sandbox::with_git();
    fs::remove_dir_all(sandbox.path(".git/hooks")).unwrap();
    let before = everything(&sandbox);
    sandbox.pde(INSTALL).ok().stdout_has("added");
    sandbox.pde(INSTALL).ok().stdout_has("unchanged");
    sandbox.pde(&["uninstall", "git-hook"]).ok();
    assert_eq!(everything(&sandbox), before);

    sandbox.pde(INSTALL).ok();
    assert_guarded(&sandbox, ".");
    sandbox.pde(&["uninstall"]).ok();
    commit(&sandbox, ".", BROKEN).ok();
}

#[test]
fn an_existing_hook_still_runs_and_still_decides() {
    for shebang in ["#!/usr/bin/env bash\n", "#!/bin/sh -e\n", ""] {
        let sandbox = Sandbox::with_git();
        let theirs = format!("{shebang}echo theirs\nexec test ! -e veto");
        executable(&sandbox, HOOK, &theirs);
        sandbox.pde(INSTALL).ok();
        assert_guarded(&sandbox, ".");
        commit(sandbox.write("veto", ""), ".", SOUND).exits(1).stderr_has("theirs");
        sandbox.pde(&["uninstall", "git-hook"]).ok();
        assert_eq!(sandbox.read(HOOK), theirs);
        commit(&sandbox, ".", SOUND).exits(1).stderr_has("theirs");
    }
}

#[test]
fn the_hooks_path_is_respected_and_a_teammate_without_pde_can_commit() {
    let sandbox = Sandbox::with_git();
    sandbox.git(&["config", "core.hooksPath", ".githooks"]).ok();
    sandbox.pde(INSTALL).ok().stdout_has(".githooks/pre-commit");
    assert_guarded(&sandbox, ".");
    let mut hook = sandbox.program("/bin/sh");
    Run::of(hook.arg(".githooks/pre-commit").env("PATH", "/nowhere"), b"")
        .ok()
        .stderr_has("not checked");
    sandbox.pde(&["uninstall", "git-hook"]).ok();
    assert!(!sandbox.path(".githooks").exists());
}

#[test]
fn a_private_hook_finds_pde_under_an_editors_short_path() {
    let sandbox = Sandbox::with_git();
    sandbox.pde(INSTALL).ok();
    sandbox.write(SKILL, BROKEN).git(&["add", "."]).ok();
    let mut git = sandbox.program("git");
    git.args(["commit", "-m", "Add a skill"]).env("PATH", std::env::var_os("PATH").unwrap());
    Run::of(&mut git, b"").exits(1).stderr_has("kiln/SKILL.md");
}

#[test]
fn a_hook_installed_from_a_linked_worktree_guards_them_all() {
    let sandbox = Sandbox::with_git();
    commit(&sandbox, ".", SOUND).ok();
    sandbox.git(&["worktree", "add", "--quiet", "../linked"]).ok();
    Run::of(sandbox.command(INSTALL).current_dir(sandbox.path("../linked")), b"").ok();
    assert_guarded(&sandbox, "../linked");
    assert_guarded(&sandbox, ".");
    sandbox.pde(&["uninstall", "git-hook"]).ok();
    commit(&sandbox, "../linked", BROKEN).ok();
}

#[test]
fn a_linked_hook_is_edited_where_it_lies() {
    let sandbox = Sandbox::with_git();
    executable(&sandbox, "scripts/check", "#!/bin/sh\nexit 0\n");
    symlink("../../scripts/check", sandbox.path(HOOK)).unwrap();
    sandbox.pde(INSTALL).ok();
    assert!(sandbox.path(HOOK).is_symlink() && !sandbox.read("scripts/check").contains("PATH="));
    assert_guarded(&sandbox, ".");
}

#[test]
fn a_hook_that_would_not_run_or_is_not_ours_to_edit_is_declined() {
    let hooks = [
        ("#!/usr/bin/env python3\nprint()\n", "no shell script"),
        ("#!/bin/sh\r\ntrue\r\n", "plain line ends"),
    ];
    for (text, reason) in hooks {
        let sandbox = Sandbox::with_git();
        executable(&sandbox, HOOK, text);
        assert_declined(&sandbox, reason).stderr_has("pde check --staged");
    }
    let managed = Sandbox::with_git();
    executable(&managed, HOOK, "#!/usr/bin/env bash\n# File generated by pre-commit\n");
    let run = assert_declined(&managed, "owns git's hook");
    run.stdout_has("pde check --staged").stdout_has("language: system");
    assert_declined(Sandbox::with_git().write(HOOK, "#!/bin/sh\nexit 1\n"), "not executable");
    assert_declined(Sandbox::with_git().write(".husky/pre-commit", "true\n"), "npx husky");
    assert_declined(Sandbox::with_git().write("lefthook.toml", ""), "only as YAML");
    assert_declined(&Sandbox::new(), "work tree of a git repository");
    for (path, reason) in [("/dev/null", "turned off"), ("~/hooks", "outside the work tree")] {
        let sandbox = Sandbox::with_git();
        sandbox.git(&["config", "--global", "core.hooksPath", path]).ok();
        assert_declined(&sandbox, reason);
    }
}

#[test]
fn lefthook_gets_a_command_but_is_not_called_done_until_git_runs_it() {
    let sandbox = Sandbox::with_git();
    sandbox.write("lefthook.yml", "colors: false\n");
    sandbox.pde(INSTALL).exits(1).stderr_has("run `lefthook install`");
    let ours =
        "colors: false\n\npre-commit:\n  commands:\n    pde:\n      run: pde check --staged\n";
    assert_eq!(sandbox.read("lefthook.yml"), ours);
    sandbox.write("lefthook.yml", format!("{ours}    lint:\n      run: lint\n"));
    sandbox.pde(&["uninstall"]).ok();
    let theirs = "colors: false\n\npre-commit:\n  commands:\n    lint:\n      run: lint\n";
    assert_eq!(sandbox.read("lefthook.yml"), theirs);
}

#[test]
fn an_interrupted_install_is_finished_by_the_next() {
    for write in ["1", "2", "3"] {
        let sandbox = Sandbox::with_git();
        Run::of(sandbox.command(INSTALL).env("PDE_KILL_AT_WRITE", write), b"").exits(137);
        sandbox.pde(INSTALL).ok();
        assert_guarded(&sandbox, ".");
    }
}

#[test]
fn the_entry_for_pre_commit_or_prek_is_recognised_once_it_is_added() {
    for (script, settings) in [
        ("# File generated by pre-commit\n", ".pre-commit-config.yaml"),
        (
            "# File generated by pre-commit\nARGS=(hook-impl --config=ci/hooks.yaml)\n",
            "ci/hooks.yaml",
        ),
        ("# File generated by prek\n", ".pre-commit-config.yml"),
        ("# File generated by prek\n", "prek.toml"),
    ] {
        let sandbox = Sandbox::with_git();
        executable(&sandbox, HOOK, &format!("#!/bin/sh\n{script}"));
        let start = "# - id: pde\nrepos:\n- id: pdebug\n";
        let report =
            sandbox.write(settings, start).pde(&["install", "git-hook", "--json"]).exits(1).json();
        assert_eq!(report["changes"][0]["file"], settings);
        let entry = report["changes"][0]["snippet"].as_str().unwrap();
        assert!(entry.contains("always_run"), "{entry}");
        assert_eq!(entry.starts_with("[[repos]]"), settings == "prek.toml");
        sandbox
            .write(settings, format!("{start}{entry}"))
            .pde(INSTALL)
            .ok()
            .stdout_has("unchanged");
    }
}
