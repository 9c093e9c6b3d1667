//! Real commits through a hook.

use super::{BROKEN, CYCLE, NONE, SKILL, SOUND, all, commit, commit_all, found};
use crate::support::{Run, Sandbox};

fn hooked() -> Sandbox {
    let sandbox = Sandbox::with_git();
    sandbox.write(".git/hooks/pre-commit", "#!/bin/sh\nexec pde check --staged\n");
    Run::of(sandbox.program("chmod").args(["+x", ".git/hooks/pre-commit"]), b"").ok();
    sandbox
}

#[test]
fn a_broken_staged_skill_blocks_a_first_commit_though_the_work_tree_is_mended() {
    let sandbox = hooked();
    sandbox.write(SKILL, BROKEN).git(&["add", "."]).ok();
    sandbox.write(SKILL, SOUND);
    commit(&sandbox).exits(1).stderr_has("3 | description: @kiln fires pottery");
    std::fs::remove_file(sandbox.path(SKILL)).unwrap();
    commit(&sandbox).exits(1).stderr_has("error[front-matter]");
    commit_all(sandbox.write(SKILL, SOUND)).ok().stderr_has("Checked 1 skill: no findings.");
}

#[test]
fn a_broken_work_tree_blocks_only_a_commit_that_takes_it() {
    let sandbox = hooked();
    sandbox.write(SKILL, SOUND).git(&["add", "."]).ok();
    commit(sandbox.write(SKILL, BROKEN).write("PLAN.md", CYCLE)).ok();
    sandbox.git(&["commit", "--all", "--message=test"]).exits(1).stderr_has("front-matter");
    sandbox.git(&["commit", "--message=test", SKILL]).exits(1).stderr_has("front-matter");
}

#[test]
fn an_unmatched_task_and_a_warning_do_not_block() {
    let sandbox = hooked();
    sandbox.write(SKILL, SOUND).write("PLAN.md", "- [ ] Tune the piano somehow\n");
    commit_all(&sandbox).ok().stderr_has("note[unmatched-tasks]").stderr_has("warning[vague-task]");
}

#[test]
fn the_commit_of_a_tick_does_not_repeat_the_notes_on_alignment() {
    let sandbox = hooked();
    sandbox.write(SKILL, SOUND).write("PLAN.md", "- [x] Dig the clay\n- [ ] Tune the piano\n");
    commit_all(&sandbox).ok().stderr_has("no findings");
    assert_eq!(all(&sandbox, &[]).len(), 1, "a plain check still gives the note");
    sandbox.write(".pde.yaml", "rules:\n  unmatched-tasks: error\n");
    sandbox.write("PLAN.md", "- [x] Dig the clay\n- [ ] Tune the harp\n");
    commit_all(&sandbox).exits(1).stderr_has("error[unmatched-tasks]");
}

#[test]
fn paths_with_spaces_and_renames_are_judged_where_they_arrive() {
    let sandbox = hooked();
    commit_all(sandbox.write(SKILL, SOUND).write("old notes/café.md", CYCLE)).ok();
    sandbox.git(&["mv", ".claude/skills/kiln", ".claude/skills/oven"]).ok();
    commit(&sandbox).ok().stderr_has("differs from that of its folder, `oven`");
    sandbox.git(&["mv", "old notes/café.md", "old notes/café plan.md"]).ok();
    commit(&sandbox).exits(1).stderr_has("--> old notes/café plan.md:1");
}

#[test]
fn a_deletion_is_held_against_the_files_that_stay() {
    let sandbox = hooked();
    sandbox.write(".claude/commands/ship.md", "Ship a release").write("notes.txt", "a");
    sandbox.skill("kiln", "Fire pottery", "[Cones](cones.md) and [old](never.md)");
    sandbox.write(".claude/skills/kiln/cones.md", "Cones");
    commit_all(sandbox.write("PLAN.md", "- [ ] Dig somehow\n- [ ] Run /ship\n")).ok();
    sandbox.git(&["rm", "notes.txt"]).ok();
    assert_eq!(found(&sandbox, &["--staged"]), NONE);
    sandbox
        .git(&["rm", "--cached", ".claude/commands/ship.md", ".claude/skills/kiln/cones.md"])
        .ok();
    let expected =
        [format!("warning broken-link {SKILL}:5"), "warning unknown-citation PLAN.md:2".into()];
    assert_eq!(found(&sandbox, &["--staged"]), expected);
    commit(&sandbox).ok().stderr_has("this commit removes the command `ship`");
}

#[test]
fn only_the_index_says_what_is_installed() {
    let sandbox = hooked();
    sandbox.write(SKILL, SOUND).write("PLAN.md", "- [ ] Run /kiln\n- [ ] Run /ship\n");
    sandbox.git(&["add", "."]).ok();
    std::fs::remove_dir_all(sandbox.path(".claude/skills")).unwrap();
    sandbox.write(".claude/commands/ship.md", "Ship a release");
    assert_eq!(found(&sandbox, &["--staged"]), ["warning unknown-citation PLAN.md:2"]);
    assert_eq!(found(&sandbox, &[]), ["warning unknown-citation PLAN.md:1"]);
}

#[test]
fn a_link_to_a_file_that_was_not_added_says_so() {
    let sandbox = hooked();
    sandbox.skill("kiln", "Fire pottery", "[Cones](cones.md)").git(&["add", "."]).ok();
    sandbox.write(".claude/skills/kiln/cones.md", "Cones");
    commit(&sandbox).ok().stderr_has("`git add` .claude/skills/kiln/cones.md");
}

#[test]
fn the_staged_settings_decide() {
    let sandbox = hooked();
    sandbox.write(SKILL, BROKEN).write(".pde.yaml", "rules: {}\n").git(&["add", "."]).ok();
    sandbox.write(".pde.yaml", "rules:\n  front-matter: warning\n");
    commit(&sandbox).exits(1);
    commit_all(&sandbox).ok().stderr_has("warning[front-matter]");
}

#[test]
fn workflows_and_the_planning_folder_are_read_from_the_index() {
    let sandbox = hooked();
    let workflow = "phases:\n- name: a\n  steps:\n  - id: one\n    miniPrompt: own/dig\n";
    sandbox.write(".agents/workflows/dig.yml", workflow).write(".planning/config.json", "[");
    sandbox.git(&["add", "."]).ok();
    sandbox
        .write(".agents/mini-prompts/own/dig.md", "# Dig\n")
        .write(".planning/config.json", "{}");
    commit(&sandbox)
        .exits(1)
        .stderr_has("workflow-missing-prompt")
        .stderr_has("--> .planning/config.json");
    commit_all(&sandbox).ok();
    sandbox.git(&["rm", ".agents/mini-prompts/own/dig.md"]).ok();
    commit(&sandbox).exits(1).stderr_has("--> .agents/workflows/dig.yml:5");
}

#[test]
fn a_linked_worktree_has_its_own_index() {
    let sandbox = hooked();
    commit_all(sandbox.write(SKILL, SOUND)).ok();
    sandbox.git(&["worktree", "add", "--quiet", "side"]).ok();
    sandbox.write(&format!("side/{SKILL}"), BROKEN);
    sandbox
        .git(&["-C", "side/.claude", "commit", "-am", "test"])
        .exits(1)
        .stderr_has("front-matter");
}

#[test]
fn paths_choose_from_the_whole_index() {
    let sandbox = Sandbox::with_git();
    commit_all(sandbox.write(SKILL, BROKEN)).ok();
    sandbox.write(SKILL, SOUND).write("PLAN.md", CYCLE);
    sandbox.pde(&["check", "--staged"]).ok().stdout_has("Nothing to check.");
    for path in [".", ".claude/skills/", SKILL] {
        assert_eq!(found(&sandbox, &["--staged", path]), [format!("error front-matter {SKILL}:3")]);
    }
    sandbox.pde(&["check", "--staged", "PLAN.md"]).exits(1).stderr_has("not in git's index");
    Sandbox::new().pde(&["check", "--staged"]).exits(1).stderr_has("needs a git repository");
}

#[test]
fn settings_that_are_not_staged_decide_nothing() {
    let sandbox = hooked();
    sandbox.write(SKILL, BROKEN).git(&["add", "."]).ok();
    commit(sandbox.write(".pde.yaml", "rules:\n  front-matter: off\n")).exits(1);
    sandbox.git(&["add", "."]).ok();
    commit(sandbox.write(".pde.yaml", "rules: [")).ok();
}

#[test]
fn deleting_a_template_that_a_skill_links_to_is_reported() {
    let (sandbox, template) = (hooked(), ".claude/skills/kiln/templates/log.md");
    sandbox.skill("kiln", "Fire pottery", "[Log](templates/log.md)").write(template, "Log");
    commit_all(&sandbox).ok();
    sandbox.git(&["rm", template]).ok();
    commit(&sandbox).ok().stderr_has("broken-link");
}

#[cfg(unix)]
#[test]
fn a_staged_link_leads_to_its_prompts() {
    let workflow = "phases:\n- name: a\n  steps:\n  - {id: one, mini_prompt: dig}\n";
    for (target, is_outside) in [("../common/prompts", false), ("../../home/prompts", true)] {
        let sandbox = hooked();
        sandbox.write(".agents/workflows/dig.yml", workflow);
        std::os::unix::fs::symlink(target, sandbox.path(".agents/mini-prompts")).unwrap();
        sandbox.git(&["add", "."]).ok();
        sandbox.write("common/prompts/dig.md", "# Dig").write("~/prompts/dig.md", "# Dig");
        assert_eq!(found(&sandbox, &["--staged"]).is_empty(), is_outside);
        commit_all(&sandbox).ok();
    }
}

#[test]
fn a_file_that_is_only_announced_is_not_in_the_index() {
    let sandbox = hooked();
    sandbox.write(SKILL, SOUND).git(&["add", "--intent-to-add", "."]).ok();
    sandbox.pde(&["check", "--staged", "."]).ok();
    sandbox.pde(&["check", "--staged", SKILL]).exits(1).stderr_has("`git add` it");
    sandbox.write(SKILL, BROKEN).git(&["add", "."]).ok();
    sandbox.write(SKILL, SOUND).pde(&["check", "--staged", "."]).exits(1);
}

#[test]
fn a_commit_hears_nothing_of_old_faults_that_it_does_not_touch() {
    let sandbox = Sandbox::with_git();
    sandbox.write(".planning/ROADMAP.md", "### Phase 1: One\n- [x] 01-01-PLAN.md\n");
    sandbox.write(".planning/config.json", "[").write(".pde.yaml", "rules:\n  nonsense: off\n");
    commit_all(sandbox.write(SKILL, BROKEN)).ok();
    assert!(all(&sandbox, &[]).len() >= 4);
    sandbox.write(".planning/PROJECT.md", "# Shop\n").git(&["add", "."]).ok();
    assert_eq!(all(&sandbox, &["--staged"]), NONE);
}

#[test]
fn what_pde_writes_draws_no_finding() {
    let sandbox = hooked();
    for args in [
        &["install", "claude"][..],
        &["decompose", "Write a failing test for the CSV export, then fix the crash in src/a.rs"],
        &["project", "init", "Shop"],
        &["project", "milestone", "new", "v1.0 Export"],
        &["project", "phase", "add", "CSV"],
        &["project", "plan", "add", "--phase", "1", "--from", "latest"],
        &["project", "done", "01-01", "--decision", "Stream the rows"],
        &["decompose", "Maybe tidy things up somehow"],
        &["project", "quick", "new", "--from", "latest"],
        &["project", "milestone", "complete"],
    ] {
        sandbox.pde(args).ok();
        commit_all(&sandbox).ok().stderr_has("no findings");
        assert_eq!(all(&sandbox, &[]), NONE, "{args:?}");
    }
}
