//! Links, loops and special files.

use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use super::*;
use crate::support::Run;

fn link(sandbox: &Sandbox, path: &str, target: &str) {
    let path = sandbox.path(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    symlink(target, path).unwrap();
}

#[test]
fn a_linked_skill_appears_once_and_is_found_by_the_link_alone() {
    for (real, path, target) in [
        (".agents/skills", ".claude/skills/kiln", "../../.agents/skills/kiln"),
        (".agents/skills", ".claude/skills", "../.agents/skills"),
        (".claude/skills", ".claude/skills/alias", "kiln"),
        ("store", ".claude/skills/kiln", "../../store/kiln"),
        ("store", ".claude/skills", "../store"),
        ("store", ".claude/skills/kiln/SKILL.md", "../../../store/kiln/SKILL.md"),
    ] {
        let sandbox = Sandbox::new();
        fill(&sandbox, &[&format!("{real}/kiln/SKILL.md")]);
        link(&sandbox, path, target);
        let index = index(&sandbox, &[]);
        assert_eq!((names(&index), rules(&index)), (vec!["kiln"], vec![]), "{path}");
    }
}

#[test]
fn loops_end_and_bring_in_no_strangers() {
    let sandbox = Sandbox::new();
    fill(
        &sandbox,
        &[".claude/skills/kiln/SKILL.md", ".claude/commands/a/fire.md", "docs/x/SKILL.md"],
    );
    for folder in [".claude/skills", ".claude/commands", ".claude/commands/a"] {
        for (name, target) in [("here", "."), ("up", ".."), ("higher", "../.."), ("self", "self")] {
            link(&sandbox, &format!("{folder}/{name}"), target);
        }
    }
    link(&sandbox, ".claude/skills/kiln/skills", "..");
    let index = index(&sandbox, &[]);
    assert_eq!(listing(&index), ["skill kiln", "command a:fire"]);
    assert_eq!(rules(&index), ["unreadable-entry"; 3]);
}

#[test]
fn links_that_fan_out_cost_no_more_than_their_number() {
    let sandbox = Sandbox::new();
    fill(&sandbox, &["store/25/fire.md"]);
    for level in 0..25 {
        for name in ["a", "b", "c"] {
            link(&sandbox, &format!("store/{level}/{name}"), &format!("../{}", level + 1));
        }
    }
    link(&sandbox, ".claude/commands", "../store/0");
    assert_eq!(index(&sandbox, &[])["total"], 1);
}

#[test]
fn pipes_sockets_and_dead_links_are_reported_and_never_opened() {
    let sandbox = Sandbox::new();
    fill(
        &sandbox,
        &[
            ".claude/skills/kiln/SKILL.md",
            ".claude/skills/pipe/notes.md",
            ".claude/commands/fire.md",
        ],
    );
    let pipes =
        [".claude/skills/pipe/SKILL.md", ".claude/commands/pipe.md", ".claude/skills/loose.md"];
    Run::of(sandbox.program("mkfifo").args(pipes).arg(".claude/skills/kiln/other"), b"").ok();
    let _socket = UnixListener::bind(sandbox.path(".claude/commands/s.md")).unwrap();
    let dead = [
        ".claude/skills/dead",
        ".claude/skills/hollow/SKILL.md",
        ".claude/commands/dead.md",
        ".cursor/skills",
    ];
    dead.iter().for_each(|path| link(&sandbox, path, "nowhere"));
    let index = index(&sandbox, &[]);
    assert_eq!(names(&index), ["kiln", "fire"]);
    let mut told = texts(&index["diagnostics"], "file");
    let mut expected = [&pipes[..], &dead, &[".claude/commands/s.md"]].concat();
    told.sort_unstable();
    expected.sort_unstable();
    assert_eq!(told, expected);
}
