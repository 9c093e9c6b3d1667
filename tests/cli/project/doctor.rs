use super::{ROADMAP, STATE, pottery, started};
use crate::support::{Sandbox, texts};

fn rules(sandbox: &Sandbox, code: i32) -> Vec<String> {
    let report = sandbox.project("doctor --json").exits(code).json();
    let names = texts(&report["findings"], "rule").into_iter();
    names
        .filter(|name| *name != "project-provider")
        .map(|name| name["project-".len()..].into())
        .collect()
}

#[test]
fn fix_mends_ticks_and_the_state_but_makes_up_no_summary() {
    let sandbox = pottery();
    for plan in ["02-02", "02-03"] {
        let summary = "---\nkey_decisions: [Slowly]\n---\n";
        sandbox.write(&format!(".planning/phases/02-glaze/{plan}-SUMMARY.md"), summary);
    }
    let found = [
        "phase-tick",
        "tick-without-summary",
        "summary-without-tick",
        "summary-without-tick",
        "stale-state",
    ];
    assert_eq!(rules(&sandbox, 0), found);
    sandbox.project("doctor --fix").ok().stdout_has("wrote .planning/ROADMAP.md");
    assert_eq!(rules(&sandbox, 0), ["tick-without-summary"]);
    assert!(sandbox.read(ROADMAP).contains("- [x] **Phase 2: Glaze**"));
    assert!(sandbox.read(STATE).contains("**Phase:** 3 of 3 (Shop)"));
    sandbox.project("doctor --fix").ok().stdout_has("Nothing to mend");
}

#[test]
fn only_what_is_certainly_broken_is_an_error() {
    let sandbox = pottery();
    sandbox.write(".planning/config.json", "{");
    sandbox.write(
        ".planning/phases/02-glaze/02-03-PLAN.md",
        "---\ndepends_on: [\"02\", 02-07]\n---\n",
    );
    sandbox.write(".planning/phases/02-glaze/PLAN.md", "");
    sandbox.write(STATE, "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n");
    let found = [
        "conflict",
        "config",
        "plan-cycle",
        "tick-without-summary",
        "plan-dependency",
        "phase-folder",
    ];
    assert_eq!(rules(&sandbox, 1), found);
    sandbox.project("done 02-03 -d x").exits(1).stderr_has("STATE.md:1: a merge conflict");
}

#[test]
fn fix_ticks_a_phase_that_done_was_told_to_leave() {
    let sandbox = started();
    let key = "behavior.auto_tick_roadmap_after_phase";
    sandbox.pde(&["project", "config", "set", key, "false"]).ok();
    sandbox.run_all(&["log design -d x", "log design --milestone -d x"]);
    sandbox.run_all(&["plan add Dig", "done 01-01 -d x"]);
    assert_eq!(rules(&sandbox, 0), ["phase-tick"]);
    sandbox.project("doctor --fix").ok().stdout_has("wrote .planning/ROADMAP.md");
    assert_eq!(rules(&sandbox, 0), [""; 0]);
}

#[test]
fn a_design_is_missed_only_while_no_summary_has_a_decision() {
    let sandbox = super::finished();
    let missed = || {
        let findings = &sandbox.project_json("doctor")["findings"];
        texts(findings, "rule").iter().filter(|rule| **rule == "project-empty-design").count()
    };
    assert_eq!(missed(), 0);
    sandbox.write(".planning/phases/01-csv-files/01-01-SUMMARY.md", "# Done\n");
    assert_eq!(missed(), 2);
}
