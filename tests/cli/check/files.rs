//! Which files are checked.

use super::{BROKEN, CYCLE, NONE, SKILL, SOUND, all, found};
use crate::support::{Run, Sandbox};

#[test]
fn other_files_are_passed_over_even_when_named() {
    let sandbox = Sandbox::new();
    let files = [
        ("README.md", CYCLE),
        ("src/main.rs", CYCLE),
        ("logo.md", "\0\0\u{1}\0\0"),
        ("docs/skill.md", BROKEN),
        ("tests/fixtures/kiln/SKILL.md", BROKEN),
        (".github/workflows/ci.yml", "jobs: ["),
        (".agents/workflows/.prettierrc.yml", "tabWidth: 2"),
        (".claude/skills/kiln/references/plan.md", CYCLE),
    ];
    let names = files.map(|(name, text)| (sandbox.write(name, text), name).1);
    assert_eq!(all(&sandbox, &names), NONE);
    sandbox.pde(&["check"]).ok().stdout_has("Nothing to check.");
    assert_eq!(found(&sandbox, &["tests/fixtures"]).len(), 1);
    sandbox.pde(&["check", "gone.md"]).exits(1).stderr_has("gone.md: cannot read");
}

#[test]
fn any_file_or_stdin_can_be_a_plan() {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", CYCLE).write("empty.md", "# Title\n");
    assert_eq!(found(&sandbox, &["--plan", "README.md"]), ["error dependency-cycle README.md:1"]);
    assert_eq!(found(&sandbox, &["--plan", "empty.md"]), ["warning no-tasks empty.md:null"]);
    sandbox.pde_with_stdin(&["check", "-"], CYCLE).exits(1).stdout_has("1 | - [ ] T001 Dig");
}

#[test]
fn what_git_or_the_settings_ignore_is_left_out() {
    let sandbox = Sandbox::with_git();
    sandbox.write("build/PLAN.md", CYCLE).write(".gitignore", "build\n");
    sandbox.write(SKILL, BROKEN).write("old/PLAN.md", CYCLE);
    sandbox.write(".pde.yaml", "ignore: [old, kiln]\n");
    assert_eq!(found(&sandbox, &[]), NONE);
    assert_eq!(found(&sandbox, &["build"]), ["error dependency-cycle build/PLAN.md:1"]);
}

#[test]
fn a_subfolder_gives_the_same_findings_as_the_root() {
    let sandbox = Sandbox::with_git();
    sandbox.write(SKILL, BROKEN).write("app/PLAN.md", "- [ ] Run /seed\n");
    sandbox.write("app/.claude/commands/seed.md", "Seed the database");
    let in_app =
        |args: &[&str]| Run::of(sandbox.command(args).current_dir(sandbox.path("app")), b"");
    assert_eq!(in_app(&["check"]).stdout, sandbox.pde(&["check"]).stdout);
    in_app(&["check", "--strict", "PLAN.md"]).ok();
    in_app(&["check", "../.claude"]).exits(1).stdout_has(&format!("--> {SKILL}:3"));
}

#[test]
fn plugins_and_folders_outside_the_project_are_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("kit/.claude-plugin/plugin.json", "{}").write("kit/commands/fire.md", BROKEN);
    sandbox.write("kit/skills/kiln/SKILL.md", BROKEN).write("src/commands/notes.md", BROKEN);
    let expected = ["commands/fire.md", "skills/kiln/SKILL.md"];
    assert_eq!(
        found(&sandbox, &[]),
        expected.map(|file| format!("error front-matter kit/{file}:3"))
    );
    sandbox.write(&format!("~/{SKILL}"), BROKEN);
    assert_eq!(found(&sandbox, &[sandbox.home.to_str().unwrap()]).len(), 1);
}

#[test]
fn one_bad_file_hides_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write(".pde/a--1/pde-1.json", "{").write(".pde/.runs/pde-2.json", "{");
    sandbox.write(".taskmaster/tasks.json", "{\"master\":").write("PLAN.md", "\0\0\u{1}\0\0");
    sandbox.write(SKILL, SOUND).write("TODO.md", "- [ ] a\n".repeat(10_001));
    let expected = [
        "error record-unreadable .pde/a--1/pde-1.json:1",
        "error unreadable-plan .taskmaster/tasks.json:1",
        "error unreadable-plan PLAN.md:1",
        "error unreadable-plan TODO.md:null",
    ];
    assert_eq!(found(&sandbox, &[]), expected);
}

#[test]
fn a_stored_record_has_the_findings_that_validate_gives() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/fixtures/formats/record-v1", ".pde");
    let validated = sandbox.json(&["validate", "7c1e52a0-94b3-4f6d-8a27-d05b3e9c6f14"]);
    let report = sandbox.json(&["check", ".pde"]);
    let rules = |list| std::collections::BTreeSet::from_iter(crate::support::texts(list, "rule"));
    assert_eq!(rules(&report["findings"]), rules(&validated["diagnostics"]));
    assert_eq!(
        (&report["checked"]["records"], &report["checked"]["plans"]),
        (&1.into(), &0.into())
    );
}

#[cfg(unix)]
#[test]
fn a_linked_skill_is_checked_once_where_it_lies() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::with_git();
    sandbox.write(SKILL, BROKEN).write(".agents/skills/.keep", "");
    symlink("../../.claude/skills/kiln", sandbox.path(".agents/skills/kiln")).unwrap();
    sandbox.git(&["add", "."]).ok();
    for args in [&[][..], &["--staged"], &[".agents/skills/kiln"], &[".agents/skills"]] {
        assert_eq!(found(&sandbox, args), [format!("error front-matter {SKILL}:3")], "{args:?}");
    }
    std::fs::remove_dir_all(sandbox.path(".claude")).unwrap();
    assert_eq!(found(&sandbox, &[]), ["warning unreadable-file .agents/skills/kiln:null"]);
}

#[test]
fn a_sample_name_is_exempt_only_as_an_entrys_own() {
    let sandbox = Sandbox::with_git();
    sandbox.write(SKILL, SOUND);
    let samples =
        [".claude/skills/kiln/templates", "src/commands/tests/bad", "kit/skills/tests/bad"];
    let entries = [".claude/skills/test", "kit/skills/all/test"];
    for folder in samples.iter().chain(&entries) {
        sandbox.write(&format!("{folder}/SKILL.md"), BROKEN);
    }
    sandbox.git(&["add", "."]).ok();
    for args in [&[][..], &["--staged"]] {
        let mut errors = found(&sandbox, args);
        errors.retain(|one| one.starts_with("error"));
        assert_eq!(errors, entries.map(|e| format!("error front-matter {e}/SKILL.md:3")));
    }
}
