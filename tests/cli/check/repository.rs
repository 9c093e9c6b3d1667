//! A plan held against the files and the spec of its repository.

use super::{NONE, all, commit_all, found};
use crate::support::Sandbox;

fn shop() -> Sandbox {
    let sandbox = Sandbox::with_git();
    for file in ["src/export.rs", "src/orders.rs", "web/src/cart.ts", "README.md"] {
        sandbox.write(file, "");
    }
    sandbox
}

fn judged(plan: &str) -> Vec<String> {
    found(shop().write("PLAN.md", plan), &[])
}

#[test]
fn a_misspelt_or_moved_file_gets_its_nearest_name() {
    for (path, near) in [
        ("src/exprot.rs", "src/export.rs"),
        ("scr/export.rs", "src/export.rs"),
        ("lib/store/export.rs", "src/export.rs"),
    ] {
        let sandbox = shop();
        sandbox.write("PLAN.md", format!("- [ ] Modify src/orders.rs\n- [ ] Modify {path}\n"));
        assert_eq!(found(&sandbox, &[]), ["warning missing-file PLAN.md:2"], "{path}");
        sandbox.pde(&["check"]).ok().stdout_has(&format!("did you mean `{near}`?"));
    }
    assert_eq!(judged("- [ ] Update `src/exprot.rs`\n"), ["warning missing-file PLAN.md:1"]);
    let too_late = "- [ ] Modify src/tax.rs\n- [ ] Create src/tax.rs\n";
    assert_eq!(judged(too_late), ["warning missing-file PLAN.md:1"]);
}

#[test]
fn a_file_that_may_yet_be_there_is_left_alone() {
    for tasks in [
        "- [ ] Create src/tax.rs\n- [ ] Modify src/tax.rs",
        "- [ ] Rename the rates to src/tax.rs\n- [ ] Modify src/tax.rs",
        "- [x] Modify src/tax.rs",
        "- [ ] Work out the rates, in the style of src/tax.rs",
        "- [ ] Modify src/cart.ts\n- [ ] Modify cart.ts",
        "- [ ] Modify src/*.sql",
        "- [ ] Scaffold the site\n- [ ] Modify site/pages/home.vue",
    ] {
        assert_eq!(judged(&format!("- [ ] Modify src/orders.rs\n{tasks}\n")), NONE, "{tasks}");
    }
    let sandbox = shop();
    sandbox.write("plans/1.md", "- [ ] Create src/tax.rs\n");
    sandbox.write("plans/2.md", "- [ ] Modify src/orders.rs\n- [ ] Modify src/tax.rs\n");
    assert_eq!(found(&sandbox, &[]), NONE);
}

#[test]
fn a_plan_away_from_its_repository_hears_nothing_about_files() {
    let plan = "- [ ] Update README.md\n- [ ] Modify src/lexer.rs\n- [ ] Modify src/parser.rs\n";
    assert_eq!(judged(plan), NONE);
    assert_eq!(found(Sandbox::new().write("PLAN.md", plan), &[]), NONE);
    let sandbox = shop();
    sandbox.write("~/PLAN.md", "- [ ] Modify src/exprot.rs\n");
    assert_eq!(found(&sandbox, &[sandbox.path("~/PLAN.md").to_str().unwrap()]), NONE);
}

#[test]
fn only_the_commit_that_ticks_a_task_is_asked_for_its_file() {
    let (sandbox, plan) = (shop(), "- [ ] Create src/tax.rs\n- [ ] Tell the shop\n");
    commit_all(sandbox.write("PLAN.md", plan)).ok();
    sandbox.write("PLAN.md", plan.replacen("[ ]", "[x]", 1)).git(&["add", "."]).ok();
    assert_eq!(found(&sandbox, &["--staged"]), ["warning file-not-created PLAN.md:1"]);
    assert_eq!(found(&sandbox, &[]), NONE);
    sandbox.write("src/tax.rs", "").pde(&["check", "--staged"]).stdout_has("`git add` src/tax.rs");
    assert_eq!(found(sandbox.write(".gitignore", "tax.rs"), &["--staged"]), NONE);
    std::fs::remove_file(sandbox.path("src/tax.rs")).unwrap();
    commit_all(&sandbox).ok();
    sandbox.write("PLAN.md", plan.replace("[ ]", "[x]")).git(&["add", "."]).ok();
    assert_eq!(found(&sandbox, &["--staged"]), NONE);
}

#[test]
fn a_summary_ticks_the_tasks_of_its_plan() {
    let sandbox = shop();
    for args in
        [&["init", "S"][..], &["phase", "add", "One"], &["plan", "add", "Create src/tax.rs"]]
    {
        sandbox.pde(&[&["project"], args].concat()).ok();
    }
    commit_all(&sandbox).ok();
    sandbox.pde(&["project", "done", "01-01", "--decision", "One rate"]).ok();
    sandbox.git(&["add", "."]).ok();
    sandbox.pde(&["check", "--staged"]).ok().stdout_has("warning[file-not-created]");
    sandbox.write("src/tax.rs", "").git(&["add", "."]).ok();
    assert_eq!(all(&sandbox, &["--staged"]), NONE);
}

/// The messages about the requirements of `plan`.
fn messages(sandbox: &Sandbox, plan: &str) -> Vec<String> {
    let report = sandbox.json(&["check", plan]);
    let findings = report["findings"].as_array().unwrap().iter();
    let own = findings.filter(|one| one["rule"].as_str().unwrap().ends_with("-requirement"));
    own.map(|one| one["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn spec_kit_ids_are_held_against_the_spec_beside_the_plan() {
    let (sandbox, plan) = (Sandbox::new(), "s/tasks.md");
    sandbox
        .write(plan, "- [ ] T001 Dig (FR-001 to FR-002)\n- [ ] T002 Sow (FR-009, NFR-1, SC-001)\n");
    assert_eq!(messages(&sandbox, plan), NONE);
    let ids = ["FR-001", "FR-002", "FR-003", "SC-001", "SC-002"];
    sandbox.write("s/spec.md", ids.map(|id| format!("- **{id}**: It MUST\n")).concat());
    let expected = [
        "no task cites 1 requirement of s/spec.md: FR-003",
        "s/spec.md has no requirement `FR-009`",
    ];
    assert_eq!(messages(&sandbox, plan), expected);
}

#[test]
fn kiro_ids_are_the_numbers_of_acceptance_criteria() {
    let (sandbox, plan) = (Sandbox::new(), "k/tasks.md");
    let requirement =
        |number| format!("### Requirement {number}\n#### Acceptance Criteria\n1. WHEN\n2. IF\n");
    sandbox.write("k/requirements.md", requirement(1) + &requirement(2));
    sandbox.write(
        plan,
        "- [ ] 1. Dig\n  - _Requirements: 1.1, 1.3_\n- [ ] 2. Sow\n  - _Requirements: 2_\n",
    );
    let expected = [
        "no task cites 1 requirement of k/requirements.md: 1.2",
        "k/requirements.md has no requirement `1.3`",
    ];
    assert_eq!(messages(&sandbox, plan), expected);
}

#[test]
fn the_plans_of_a_gsd_phase_share_its_requirements() {
    let (sandbox, stem) = (Sandbox::new(), ".planning/phases/01-beds/01-0");
    let ids = ["BED-01", "BED-02", "BED-03", "POND-01"];
    sandbox
        .write(".planning/REQUIREMENTS.md", ids.map(|id| format!("- [ ] **{id}**: A\n")).concat());
    sandbox.write(
        ".planning/ROADMAP.md",
        "### Phase 1: Beds\n**Requirements**: BED-01, BED-02, BED-03\n",
    );
    for (number, ids) in [(1, "BED-01, BDE-04"), (2, "BED-02")] {
        let tasks = "<tasks>\n<task><name>Dig</name></task>\n</tasks>\n";
        sandbox.write(
            &format!("{stem}{number}-PLAN.md"),
            format!("---\nrequirements: [{ids}]\n---\n{tasks}"),
        );
    }
    let expected = [
        "no task cites 1 requirement of .planning/REQUIREMENTS.md: BED-03",
        ".planning/REQUIREMENTS.md has no requirement `BDE-04`",
    ];
    assert_eq!(messages(&sandbox, ".planning"), expected);
}
