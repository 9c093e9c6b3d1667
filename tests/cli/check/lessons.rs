//! What a check says of lessons, and what it leaves alone.

use super::{NONE, SKILL, SOUND, all, commit_all};
use crate::support::Sandbox;

const LESSON: &str = "docs/solutions/rounding.md";

fn lesson(files: &str, more: &str) -> String {
    format!("---\ntitle: Round tax once\nfiles: [{files}]\n{more}---\nRound the total.\n")
}

fn committed(lesson: &str) -> Sandbox {
    let sandbox = Sandbox::with_git();
    sandbox.write("src/tax/rates.rs", "").write("src/cart.rs", "").write(LESSON, lesson);
    commit_all(&sandbox).ok();
    sandbox
}

fn after_changing(sandbox: &Sandbox, file: &str) -> Vec<String> {
    sandbox.write(file, "new").git(&["add", "."]).ok();
    all(sandbox, &["--staged"])
}

#[test]
fn a_lesson_speaks_up_when_its_file_is_staged() {
    for files in ["src/tax/rates.rs", "src/tax/**", "src/tax"] {
        let sandbox = committed(&lesson(files, ""));
        assert_eq!(after_changing(&sandbox, "src/cart.rs"), NONE);
        let noted = after_changing(&sandbox, "src/tax/rates.rs");
        assert_eq!(noted, ["note tied-lesson src/tax/rates.rs:null"], "{files}");
        let run = sandbox.pde(&["check", "--staged", "--strict"]).ok();
        run.stdout_has("Round tax once").stdout_has(LESSON);
    }
}

#[test]
fn the_settings_can_turn_the_note_off() {
    let sandbox = committed(&lesson("src/cart.rs", ""));
    commit_all(sandbox.write(".pde.yaml", "rules:\n  tied-lesson: off\n")).ok();
    assert_eq!(after_changing(&sandbox, "src/cart.rs"), NONE);
}

#[test]
fn a_broad_or_retired_lesson_keeps_quiet() {
    for (files, more) in [("'**/*.rs'", ""), ("src/**", ""), ("src/cart.rs", "status: stale\n")] {
        assert_eq!(
            after_changing(&committed(&lesson(files, more)), "src/cart.rs"),
            NONE,
            "{files}"
        );
    }
}

#[test]
fn a_lesson_is_orphaned_when_its_last_file_goes() {
    let sandbox = committed(&lesson("src/tax/**, src/cart.rs", ""));
    sandbox.git(&["rm", "src/cart.rs"]).ok();
    assert_eq!(all(&sandbox, &["--staged"]), NONE);
    sandbox.git(&["rm", "src/tax/rates.rs"]).ok();
    let orphaned = [format!("warning orphaned-lesson {LESSON}:1")];
    assert_eq!(all(&sandbox, &["--staged"]), orphaned);
    commit_all(&sandbox).ok();
    assert_eq!(after_changing(&sandbox, "notes.txt"), NONE);
    assert_eq!(all(&sandbox, &[]), orphaned);
}

#[test]
fn a_collection_of_lessons_that_is_kept_apart_from_its_code_has_no_orphans() {
    let sandbox = Sandbox::new();
    for number in 0..11 {
        sandbox.write(
            &format!("docs/solutions/l{number}.md"),
            lesson(&format!("src/f{number}.rs"), ""),
        );
    }
    assert_eq!(all(&sandbox, &[]), NONE);
    assert_eq!(all(sandbox.write("shop/src/f0.rs", ""), &[]).len(), 10);
}

#[test]
fn lessons_are_not_held_to_the_rules_for_skills() {
    let sandbox = Sandbox::with_git();
    let sloppy = "---\nname: Not A Name\ndescription: *a: b\n---\n[Gone](gone.md) costs $1.50\n";
    for folder in ["docs/solutions", "docs/skills", ".serena/memories", ".claude/learnings"] {
        sandbox.write(&format!("{folder}/one.md"), sloppy).write(&format!("{folder}/two.md"), "\0");
    }
    sandbox.git(&["add", "."]).ok();
    assert_eq!(all(&sandbox, &["--staged"]), NONE);
    assert_eq!(all(&sandbox, &[]), NONE);
}

#[test]
fn nothing_in_a_users_home_changes_a_check() {
    let sandbox = committed(&lesson("src/tax/**", ""));
    sandbox.write(SKILL, SOUND).write("src/cart.rs", "new");
    sandbox.write("PLAN.md", "- [ ] Fire the pottery in a kiln\n- [ ] Run /oven\n");
    sandbox.git(&["add", "."]).ok();
    let reports = || [sandbox.json(&["check"]), sandbox.json(&["check", "--staged"])];
    let before = reports();
    let slug = sandbox.root.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    sandbox.write(&format!("~/.claude/projects/{slug}/memory/a.md"), lesson("src/cart.rs", ""));
    sandbox.write("~/.claude/learnings/b.md", lesson("src/cart.rs", ""));
    sandbox.write("~/.claude/skills/oven/SKILL.md", SOUND).write("~/.copilot/config.json", "{");
    sandbox.write("~/.claude/settings.json", r#"{"permissions": {"deny": ["Skill(kiln)"]}}"#);
    assert_eq!(reports(), before);
}
