//! Trees as GSD and merges really leave them: stopped plans, reports, codes and doubled numbers.

use serde_json::json;

use super::{ROADMAP, finished, started};
use crate::support::{Sandbox, snapshot, texts};

const PHASE: &str = ".planning/phases/01-csv-files";

fn with_status(status: &str) -> String {
    format!("---\nphase: 01\nstatus: {status}\n---\n# Report\n")
}

fn edit_roadmap(sandbox: &Sandbox, old: &str, new: &str) {
    let roadmap = sandbox.read(ROADMAP);
    assert!(roadmap.contains(old), "{roadmap}");
    sandbox.write(ROADMAP, roadmap.replacen(old, new, 1));
}

#[test]
fn a_plan_that_stopped_is_open_and_holds_up_what_needs_it() {
    let sandbox = started();
    sandbox.run_all(&[
        "plan add Probe",
        "plan add Read --depends-on 01-01",
        "plan add Show --depends-on 01-02",
    ]);
    let summary = format!("{PHASE}/01-01-SUMMARY.md");
    for status in ["halted", "Halted # by design", "\"blocked\""] {
        sandbox.write(&summary, with_status(status));
        let status = sandbox.project_json("status");
        let seen = json!([status["halted_plans"], status["ready_plans"], status["open"]["done"]]);
        assert_eq!(seen, json!([["01-01"], [], 0]));
        assert_eq!(status["next"]["file"], summary);
        assert_eq!(texts(&status["diagnostics"], "rule"), ["project-halted-plan"]);
    }
    sandbox.project("doctor --fix").ok();
    assert!(sandbox.read(ROADMAP).contains("- [ ] 01-01"));
    edit_roadmap(&sandbox, "- [ ] 01-01", "- [x] 01-01");
    sandbox.project("milestone complete --force").exits(1).stderr_has("plan 01-01");

    sandbox.project("done 01-01 -d Use_USB --force").ok();
    assert_eq!(sandbox.project_json("status")["ready_plans"], json!(["01-02"]));
}

#[test]
fn completing_a_phase_says_what_gsd_still_wants_and_makes_up_no_report() {
    let sandbox = started();
    sandbox.run_all(&["plan add Rows", "plan add Quotes"]);
    assert!(!sandbox.project("done 01-01 -d x").ok().stderr.contains("GSD"));
    sandbox.project("done 01-02 -d x").ok().stderr_has("/gsd-execute-phase 01");
    let files = snapshot(&sandbox.path(PHASE));
    assert!(files.iter().all(|(name, _)| !name.contains("VERIFICATION")));
    assert_eq!(sandbox.project_json("status")["phases"][0]["verification"], "missing");

    sandbox.write(&format!("{PHASE}/01-VERIFICATION.md"), with_status("passed"));
    assert_eq!(sandbox.project_json("status")["phases"][0]["verification"], "passed");
    sandbox.project("plan add Headers --phase 1").ok();
    sandbox.project("done 01-03 -d x").ok().stderr_has("covers this work too");
}

#[test]
fn a_report_that_has_not_passed_is_heard_before_the_milestone_ships() {
    let report = format!("{PHASE}/01-VERIFICATION.md");
    for (written, stage) in [("gaps_found", "ready-to-plan"), ("human_needed", "ready-to-ship")] {
        let sandbox = finished();
        let status = sandbox.write(&report, with_status(written)).project_json("status");
        assert_eq!(status["stage"], stage);
        assert_eq!(texts(&status["diagnostics"], "file"), [&report]);
        // Gaps are open work. Any other report draws only a warning.
        if written == "gaps_found" {
            sandbox.project("milestone complete").exits(1).stderr_has("found gaps: phase 1");
            sandbox.project("milestone complete --force").ok().stderr_has("phase 1 found gaps");
        } else {
            sandbox.project("milestone complete").ok().stderr_has("phase 1 waits for a person");
        }
    }
}

#[test]
fn gaps_are_the_next_step_until_a_later_phase_has_begun() {
    let (sandbox, report) = (finished(), format!("{PHASE}/01-VERIFICATION.md"));
    sandbox.run_all(&["phase add Mail", "plan add Send"]);
    sandbox.write(&report, with_status("gaps_found"));
    assert_eq!(sandbox.project_json("status")["next"]["file"], report);
    sandbox.run_all(&["plan add Retry --phase 2", "done 02-01 -d x"]);
    assert_eq!(sandbox.project_json("status")["phase"], "2");
}

#[test]
fn a_project_code_names_new_folders_and_is_read_before_any_number() {
    for code in ["SHOP", "shop"] {
        let sandbox = started();
        sandbox.pde(&["project", "config", "set", "project_code", code]).ok();
        sandbox.run_all(&["phase add Mail", "plan add Send --phase 2"]);
        edit_roadmap(&sandbox, "### Phase 2:", "### Phase SHOP-02:");
        let done = sandbox.project_json("done SHOP-02-01 -d x");
        assert_eq!(done["file"], format!(".planning/phases/{code}-02-mail/02-01-SUMMARY.md"));
        assert_eq!(sandbox.project_json("status")["phases"][1]["complete"], true);
    }
}

#[test]
fn a_plan_lists_the_requirements_that_it_takes_on() {
    let sandbox = started();
    sandbox.project("phase add Mail --requirement M-1 --requirement M-10").ok();
    edit_roadmap(&sandbox, ": M-1, M-10", ": [M-1, M-10,\n  M-2, M-3] (see S3)");
    let listed = &sandbox.project_json("status")["phases"][1]["requirements"];
    assert_eq!(*listed, json!(["M-1", "M-10", "M-2", "M-3"]));
    let plan =
        |number: u32| sandbox.read(&format!(".planning/phases/02-mail/02-0{number}-PLAN.md"));
    let holds = |number, ids: &str| {
        let text = plan(number).replace('"', "");
        assert!(text.contains(&format!("requirements:{ids}\nmust_haves")), "{text}");
    };

    sandbox.project("plan add Send_for_M-10. --phase 2").ok();
    holds(1, "\n  - M-10");
    sandbox.project("plan add Retry --phase 2 --requirement M-2").ok();
    holds(2, "\n  - M-2");
    sandbox.project("plan add Log --phase 2").ok().stderr_has("takes on M-1, M-3");
    holds(3, "\n  - M-1\n  - M-3");
    sandbox
        .project("plan add More --phase 2 --requirement M-9")
        .ok()
        .stderr_has("no requirement `M-9`");
}

#[test]
fn a_number_that_stands_for_two_things_is_refused() {
    let line = "- [ ] 01-01-PLAN.md — Rows\n";
    let merges: [&dyn Fn(&Sandbox); 3] = [
        &|sandbox| edit_roadmap(sandbox, line, &format!("{line}- [ ] 01-01-PLAN.md — Mail\n")),
        &|sandbox| edit_roadmap(sandbox, line, &format!("{line}\n### Phase 1: Mail\n")),
        &|sandbox| _ = sandbox.write(".planning/phases/01-mail/01-01-PLAN.md", "<task></task>"),
    ];
    for merge in merges {
        let sandbox = started();
        sandbox.project("plan add Rows").ok();
        merge(&sandbox);
        let before = snapshot(&sandbox.path(".planning"));
        for command in ["done 01-01 -d x", "log review 1-1 --verdict approved"] {
            sandbox.project(command).exits(1).stderr_has("is ambiguous");
        }
        assert_eq!(snapshot(&sandbox.path(".planning")), before);
        sandbox.write(&format!("{PHASE}/01-01-SUMMARY.md"), "Done").project("doctor --fix").ok();
        assert!(!sandbox.read(ROADMAP).contains("[x]"));
    }
}

#[test]
fn a_plan_that_is_listed_in_both_forms_is_one_plan() {
    let sandbox = started();
    sandbox.project("plan add Rows").ok();
    edit_roadmap(&sandbox, "- [ ] 01-01-PLAN", "- [ ] 01-01: Write the file\n- [ ] 01-01-PLAN");
    sandbox.project("done 01-01 -d x").ok();
    assert_eq!(sandbox.read(ROADMAP).matches("- [x] 01-01").count(), 2);
}
