//! The rules about a plan.

use super::{CYCLE, NONE, all, found};
use crate::support::{Sandbox, saved_forms};

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.skill("tide-table", "Print the tide table of a harbour, with high and low water", "");
    sandbox.write(".claude/commands/deploy.md", "Roll a release out to production");
    sandbox.write(".claude/commands/kit/verify.md", "Verify a phase");
    sandbox.write(".claude/templates/summary.md", "# A summary of finished work");
    sandbox
}

/// "rule line" for each error and warning.
fn judged(plan: impl AsRef<[u8]>) -> Vec<String> {
    let findings = found(project().write("PLAN.md", plan), &["PLAN.md"]);
    findings.iter().map(|one| one.split_once(' ').unwrap().1.replace("PLAN.md:", "")).collect()
}

#[test]
fn a_cycle_and_an_unknown_dependency_are_errors_however_the_plan_is_saved() {
    let plan = format!("# Café\n{CYCLE}- [ ] T003 Sow (depends on T009)\n");
    for (form, bytes) in saved_forms(&plan) {
        assert_eq!(judged(bytes), ["dependency-cycle 2", "unknown-dependency 4"], "{form}");
    }
    project().write("PLAN.md", plan).pde(&["check"]).exits(1).stdout_has("T001 → T002 → T001");
}

#[test]
fn repeats_are_warnings_unless_they_are_routine() {
    assert_eq!(judged("- [ ] T001 Dig\n- [ ] T001 Rake\n"), ["duplicate-id 2"]);
    assert_eq!(judged("- [ ] Dig the bed\n- [ ] Rake\n- [ ] dig the bed.\n"), ["duplicate-task 3"]);
    assert_eq!(judged("- [ ] Run the tests\n- [ ] Rake\n- [ ] Run the tests\n"), NONE);
    assert_eq!(judged("## Front\n- [ ] Dig the bed\n## Back\n- [ ] Dig the bed\n"), NONE);
}

#[test]
fn parallel_tasks_clash_only_over_a_file_that_both_change() {
    let plan =
        |second: &str| format!("- [ ] T001 [P] Add a pump in src/a.rs per spec.md\n{second}\n");
    assert_eq!(judged(plan("- [ ] T002 [P] Add a valve in src/a.rs")), ["parallel-conflict 2"]);
    for second in [
        "- [ ] T002 [P] Add a valve in src/b.rs per spec.md",
        "- [ ] T002 [P] Add a valve in src/a.rs (depends on T001)",
        "- [ ] T002 Add a valve in src/a.rs",
        "## Later\n- [ ] T002 [P] Add a valve in src/a.rs",
    ] {
        assert_eq!(judged(plan(second)), NONE, "{second}");
    }
}

#[test]
fn vague_words_and_length_count_while_work_is_open() {
    assert_eq!(judged("- [x] Make it nicer\n- [ ] Make it faster somehow\n"), ["vague-task 2"]);
    let plan = |count| (0..count).map(|bed| format!("- [ ] Dig bed {bed}\n")).collect::<String>();
    assert_eq!(judged(plan(50)), NONE);
    assert_eq!(judged(plan(51)), ["too-many-tasks 51"]);
}

#[test]
fn a_citation_of_what_is_not_installed_is_a_warning() {
    for (task, help) in [
        ("Run /dpeloy", "did you mean `/deploy`?"),
        ("Check it: `/kit:verfy`", "did you mean `/kit:verify`?"),
        ("Ship with /release-notes-draft", "`external`"),
        ("Use the `tide-tables` skill", "did you mean `tide-table`?"),
        ("Follow the moon-phase skill", "the skill `moon-phase`"),
        ("Write it up using the `sumary` template", "did you mean `summary`?"),
        ("Report as in @.claude/templates/review.md", "the template `review`"),
    ] {
        let sandbox = project();
        sandbox.write("PLAN.md", format!("- [ ] {task}\n"));
        assert_eq!(found(&sandbox, &[]), ["warning unknown-citation PLAN.md:1"], "{task}");
        let report = sandbox.json(&["check", "--quiet"]).to_string();
        assert!(report.contains(help), "{report}");
    }
}

#[test]
fn what_only_looks_like_a_citation_is_left_alone() {
    for task in [
        "Run /deploy, then /kit-verify, then use the `tide-table` skill",
        "Run /review and then /clear",
        "Serve GET /users and use /sign-in as the redirect",
        "Cache /health and /api/v1/tides under /tmp",
        "Run ./setup.sh and/or run /usr/bin/make",
        "Create the /moon-phase command\n- [ ] Run /moon-phase",
        "Write .claude/commands/moon.md\n- [ ] Run /moon",
        "Do not run /old-deploy",
        "Use the `grep` command, a well-known skill",
        "Dig\n```\nrun /fenced-sample\n```",
        "Dig\n- [x] Run /long-gone",
        "Read @~/.claude/templates/mine.md",
    ] {
        assert_eq!(judged(format!("- [ ] {task}\n")), NONE, "{task}");
    }
}

#[test]
fn what_may_come_from_outside_is_a_note_and_can_be_declared() {
    let sandbox = project();
    sandbox.write("PLAN.md", "- [ ] Run /plugin:chart\n- [ ] Run /mine\n");
    sandbox.write("~/.claude/commands/mine.md", "One user's own command");
    let cited = || all(&sandbox, &[]).into_iter().filter(|one| one.contains("citation"));
    let expected = ["note outside-citation PLAN.md:1", "warning unknown-citation PLAN.md:2"];
    assert_eq!(Vec::from_iter(cited()), expected);
    sandbox.write(".pde.yaml", "external: [\"plugin:*\", /mine]\n");
    assert_eq!(cited().count(), 0);
}

#[test]
fn the_built_in_skills_never_stand_in() {
    let sandbox = Sandbox::new();
    sandbox.write("PLAN.md", "- [ ] Write the tests first\n- [ ] Run /mine\n");
    assert_eq!(all(&sandbox, &[]), ["note outside-citation PLAN.md:2"]);
}

#[test]
fn alignment_is_advice_unless_a_gate_is_set() {
    let sandbox = project();
    let plan = "- [ ] Print the harbour's tide table with high water\n- [ ] Tune the piano\n";
    sandbox.write("PLAN.md", plan);
    let notes = ["note unmatched-tasks PLAN.md:null", "note uncited-match PLAN.md:1"];
    assert_eq!(all(&sandbox, &[]), notes);
    sandbox.pde(&["check", "--strict", "--min-coverage", "0.5"]).ok();
    sandbox.pde(&["check", "--min-coverage", "0.6"]).exits(1).stdout_has("1 of 2 tasks match");
    sandbox.pde(&["check", "--min-coverage", "60"]).exits(2);
    sandbox.write("PLAN.md", plan.replace("water", "water (/tide-table)"));
    assert_eq!(all(&sandbox, &[]), notes[..1]);
}

#[test]
fn a_task_with_two_jobs_gets_advice() {
    let sandbox = project();
    let task = "- [ ] Print the harbour's tide table and roll the release out to production\n";
    sandbox
        .write("PLAN.md", task)
        .pde(&["check"])
        .ok()
        .stdout_has("note[granularity]: consider splitting");
}

#[test]
fn plans_that_are_checked_together_get_the_advice_that_each_gets_alone() {
    let sandbox = project();
    sandbox.skill("python-testing", "Write unit tests in Python with pytest", "");
    sandbox.skill("java-testing", "Write unit tests in Java with JUnit", "");
    sandbox.write("a/PLAN.md", "- [ ] Add pump.py\n- [ ] Write unit tests\n- [ ] Tune it\n");
    sandbox.write("b/PLAN.md", "- [ ] Write unit tests\n- [ ] Add Pump.java\n");
    let findings = |path| sandbox.json(&["check", path])["findings"].as_array().unwrap().clone();
    assert_eq!(findings("."), [findings("a"), findings("b")].concat());
    assert!(findings("b").iter().any(|one| one["message"].to_string().contains("java-testing")));
}

#[test]
fn a_plan_with_a_summary_is_done() {
    let (sandbox, stem) = (project(), ".planning/phases/01-one/01-01");
    sandbox.write(".planning/ROADMAP.md", "### Phase 1: One\n").write(".planning/STATE.md", "");
    let plan = "<tasks>\n<task><name>Tune the piano somehow</name></task>\n</tasks>\n";
    sandbox.write(&format!("{stem}-PLAN.md"), plan);
    assert_eq!(found(&sandbox, &[]), [format!("warning vague-task {stem}-PLAN.md:2")]);
    assert_eq!(found(sandbox.write(&format!("{stem}-SUMMARY.md"), ""), &[]), NONE);
    sandbox.write(&format!("{stem}-SUMMARY.md"), "---\nstatus: halted\n---\n");
    assert!(found(&sandbox, &[]).contains(&format!("warning vague-task {stem}-PLAN.md:2")));
}

#[test]
fn a_users_skill_that_plan_add_cites_is_no_finding() {
    let sandbox = project();
    let skill = "---\nname: pdf-forms\ndescription: Fill in PDF forms and extract fields\n---\n";
    sandbox.write("~/.claude/skills/pdf-forms/SKILL.md", skill);
    let task = "Fill in the PDF forms and extract their fields";
    for args in [&["init", "S"][..], &["phase", "add", "One"], &["plan", "add", task]] {
        sandbox.pde(&[&["project"], args].concat()).ok();
    }
    assert!(sandbox.read(".planning/phases/01-one/01-01-PLAN.md").contains("pdf-forms"));
    assert_eq!(all(&sandbox, &[]), NONE);
}

#[test]
fn a_numbered_list_among_the_plans_is_one_and_a_lesson_is_none() {
    let sandbox = Sandbox::new();
    let steps = "# Beds\n\n1. Dig (depends on Step 2)\n2. Rake (depends on Step 1)\n";
    sandbox.write("docs/solutions/stuck-background-tasks.md", super::CYCLE);
    sandbox.write("docs/plans/beds.md", steps).write("docs/plans/ideas.md", "- Dig\n- Dig\n");
    assert_eq!(super::all(&sandbox, &[]), ["error dependency-cycle docs/plans/beds.md:3"]);
}

#[test]
fn one_change_to_two_files_is_no_repeat() {
    let sandbox = Sandbox::new();
    let rows = "| `a.rs` | Add a retry |\n| `b.rs` | Add a retry |\n| `b.rs` | Add a retry |\n";
    sandbox.write("PLAN.md", format!("## Changes\n| File | Change |\n|---|---|\n{rows}"));
    assert_eq!(super::found(&sandbox, &["PLAN.md"]), ["warning duplicate-task PLAN.md:6"]);
}
