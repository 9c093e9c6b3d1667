//! What happens where git refuses, and where git's hooks call `pde` back.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Run, Sandbox, in_parallel};

const COMMIT: &[&str] = &["project", "init", "--commit"];

fn hook(sandbox: &Sandbox, name: &str, script: &str) {
    let path = format!(".git/hooks/{name}");
    sandbox.write(&path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(sandbox.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_repository_that_git_will_not_open_is_named_as_the_cause() {
    for args in [&["check", "--staged"], &["install", "git-hook"]] {
        let sandbox = Sandbox::with_git();
        let mut command = sandbox.command(args);
        // This is git's own switch for testing its rule on owners, so no root is needed.
        let run = Run::of(command.env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"), b"");
        run.exits(1).stderr_has("dubious ownership").stderr_has("if you trust the repository");
        fs::remove_file(sandbox.path(".git/HEAD")).unwrap();
        sandbox.pde(args).exits(1).stderr_has("not a git repository");
    }
}

#[test]
fn a_commit_that_git_refuses_gives_the_cause_and_its_way_out() {
    for (file, text, cause, way_out) in [
        (".git/index.lock", "", "index.lock", "remove the lock"),
        (".git/index", "short", "index file", "`git reset`"),
        (".git/config", "[core", "bad config", "correct that setting"),
        (".gitignore", ".planning\n", "are ignored", "out of .gitignore"),
    ] {
        let sandbox = Sandbox::with_git();
        sandbox.write(file, text).pde(COMMIT).exits(1).stderr_has(cause).stderr_has(way_out);
    }
    let sandbox = Sandbox::with_git();
    hook(&sandbox, "pre-commit", "echo 'not on Fridays'; exit 1");
    sandbox.pde(COMMIT).exits(1).stderr_has("not on Fridays");
}

#[test]
fn a_hook_may_change_the_project_while_pde_commits() {
    for name in ["pre-commit", "post-commit"] {
        let sandbox = Sandbox::with_git();
        hook(&sandbox, name, "pde project phase add Hooked --commit 2>>said");
        sandbox.pde(COMMIT).ok().stdout_has("committed as");
        assert_eq!(sandbox.read(".planning/ROADMAP.md").matches("### Phase").count(), 1);
        assert!(sandbox.read("said").contains("a git hook ran this"));
        assert_eq!(sandbox.git(&["rev-list", "--count", "HEAD"]).ok().stdout, "1\n");
    }
}

#[test]
fn changes_that_commit_at_once_each_get_their_own_commit() {
    let sandbox = Sandbox::with_git();
    sandbox.pde(COMMIT).ok();
    in_parallel(["A", "B", "C", "D"], |name| {
        sandbox.pde(&["project", "phase", "add", name, "--commit"]).ok();
    });
    assert_eq!(sandbox.git(&["rev-list", "--count", "HEAD"]).ok().stdout, "5\n");
    assert_eq!(sandbox.git(&["status", "--porcelain"]).ok().stdout, "");
}
