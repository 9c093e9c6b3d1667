use serde_json::{Value, json};

use crate::support::{FAULTS, Run, Sandbox, in_parallel, texts};

const PLAN: &str = ".planning/phases/01-csv/01-01-PLAN.md";
const SUMMARY: &str = ".planning/phases/01-csv/01-01-SUMMARY.md";
const REQUEST: &str = "Measure the glacier retreat in src/ice.rs, then add a CSV export, \
    then write tests for it, then update the changelog, then deploy it.";

fn project(sandbox: &Sandbox, args: &[&str]) -> Run {
    sandbox.pde(&[&["project"], args].concat()).ok()
}

fn commit(sandbox: &Sandbox) {
    sandbox.git(&["add", "--all"]).ok();
    sandbox.git(&["commit", "--quiet", "--message", "Work"]).ok();
}

fn planned() -> Sandbox {
    let sandbox = Sandbox::with_git();
    sandbox.skill("glacier-survey", "Measure glacier retreat from satellite images", "");
    sandbox.write("src/ice.rs", "").write("src/old.rs", "");
    project(&sandbox, &["init", "Shop"]);
    project(&sandbox, &["milestone", "new", "v1.0 Export"]);
    project(&sandbox, &["phase", "add", "CSV"]);
    commit(&sandbox);
    sandbox.pde(&["decompose", REQUEST]).ok();
    project(&sandbox, &["plan", "add", "--from", "latest"]);
    sandbox
}

#[track_caller]
fn assert_views_agree(sandbox: &Sandbox, done: usize) {
    let counts = |view: &Value| json!([view["done"], view["total"]]);
    let count = |tasks: &Value, key: &str| {
        let tasks = tasks.as_array().unwrap();
        json!([tasks.iter().filter(|task| task[key] == true).count(), tasks.len()])
    };
    let (listed, status) = (sandbox.json(&["list"]), sandbox.json(&["project", "status"]));
    let export = sandbox.pde(&["export", "latest"]).stdout;
    let mut views = vec![
        ("list", json!([listed[0]["done"], listed[0]["actions"]])),
        ("get", count(&sandbox.json(&["get", "latest"])["result"]["actionStack"], "completed")),
        ("export", json!([export.matches("\n- [x]").count(), export.matches("\n- [").count()])),
        ("the record's tasks", count(&sandbox.json(&["tasks", "latest"])["tasks"], "done")),
        ("the plan's tasks", count(&sandbox.json(&["tasks", PLAN])["tasks"], "done")),
        ("the record's next", counts(&sandbox.json(&["next", "latest"]))),
        ("the plan's next", counts(&sandbox.json(&["next", "01-01"]))),
        ("the run's step", counts(&sandbox.json(&["flow", "show"])["plan"])),
        ("the run's status", counts(&sandbox.json(&["flow", "status"])["plan"])),
    ];
    if status["all"]["done"] == 0 {
        views.push(("status", counts(&status["current_plan"])));
        views.push(("next", counts(&sandbox.json(&["next"]))));
    }
    for (view, counts) in views {
        assert_eq!(counts, json!([done, 5]), "{view}");
    }
}

#[test]
fn every_view_agrees_from_the_request_to_the_shipped_milestone() {
    let sandbox = planned();
    sandbox.pde(&["flow", "start", "feature-development", "--from", PLAN]).ok();
    assert_views_agree(&sandbox, 0);
    for (args, done) in [
        (&["latest", "1"][..], 1),
        (&[PLAN, "2"], 2),
        (&["01-01", "3", "4"], 4),
        (&["latest", "4", "--undo"], 3),
    ] {
        sandbox.pde(&[&["tick"], args].concat()).ok();
        assert_views_agree(&sandbox, done);
    }
    project(&sandbox, &["status"])
        .stdout_has("(3 of 5 done)")
        .stdout_has("[ ] 4 Update the changelog");
    sandbox.pde(&["project", "milestone", "complete"]).exits(1).stderr_has("plan 01-01");

    let open = "2 of 5 tasks were still open: 4 Update the changelog; 5 Deploy";
    project(&sandbox, &["done", "01-01", "--decision", "Stream the rows"]).stderr_has(open);
    assert!(sandbox.read(SUMMARY).contains(open));
    assert_views_agree(&sandbox, 5);
    project(&sandbox, &["milestone", "complete"]);
    assert_views_agree(&sandbox, 5);
    assert_eq!(sandbox.json(&["next"])["task"], Value::Null);
}

#[test]
fn a_workflow_carries_the_plan_and_does_not_plan_again() {
    let sandbox = planned();
    sandbox.write("draft.md", "- [ ] Measure the glacier retreat\n- [ ] Paint the shed\n");
    for from in ["latest", "draft.md"] {
        let started = sandbox.json(&["flow", "start", "feature-development", "--from", from]);
        let next = || sandbox.json(&["flow", "next", "--run", started["run_id"].as_str().unwrap()]);
        let steps = [next(), next(), next()];
        let ids = steps.each_ref().map(|step| step["currentStep"]["id"].as_str().unwrap());
        assert_eq!(ids, ["ask-clarifying-questions", "design-architecture", "implement-feature"]);
        assert_eq!(steps[2]["currentStep"]["validation"]["canExecute"], true);
        assert_eq!(steps[2]["plan"]["tasks"][0]["skills"][0], "glacier-survey");
    }
    let show = || sandbox.pde(&["flow", "show", "--run", "feature-development-2"]).ok();
    show().stdout_has("skills: glacier-survey").stdout_has("pde next draft.md");
    std::fs::remove_file(sandbox.path("draft.md")).unwrap();
    show().stderr_has("draft.md: cannot read");
}

#[test]
fn ticks_of_the_record_and_of_its_plan_at_once_are_all_kept() {
    let sandbox = planned();
    sandbox.pde(&["flow", "start", "quick-fix", "--from", "latest"]).ok();
    let tick =
        |n: usize| drop(sandbox.pde(&["tick", ["latest", PLAN][n % 2], &n.to_string()]).ok());
    in_parallel(1..=5, tick);
    assert_views_agree(&sandbox, 5);
}

#[test]
fn an_interrupted_tick_never_leaves_the_record_and_its_plan_apart() {
    for (fault, code) in FAULTS {
        let sandbox = planned();
        sandbox.pde(&["tick", PLAN, "1"]).ok();
        // The record's Markdown, its JSON, and the plan.
        for nth in ["1", "2", "3"] {
            Run::of(sandbox.command(&["tick", PLAN, "2"]).env(fault, nth), b"").exits(code);
            assert_eq!(sandbox.json(&["next"])["done"], sandbox.json(&["list"])[0]["done"]);
            sandbox.pde(&["tick", PLAN, "2", "--undo"]).ok();
        }
    }
}

#[test]
fn a_plan_is_ticked_and_finished_in_a_clone_that_lacks_its_record() {
    let sandbox = planned();
    std::fs::remove_dir_all(sandbox.path(".pde")).unwrap();
    assert_eq!(sandbox.json(&["tick", "01-01", "1"])["done"], 1);
    project(&sandbox, &["done", "01-01", "--decision", "Stream"]).stderr_has("4 of 5 tasks");
    assert_eq!(texts(&sandbox.json(&["tasks", PLAN])["tasks"], "state"), ["done"; 5]);
}

#[test]
fn a_summary_lists_what_git_says_changed_during_its_own_plan() {
    let sandbox = planned();
    project(&sandbox, &["plan", "add", "Paint src/shed.rs"]);
    sandbox.write("src/csv.rs", "new");
    commit(&sandbox);
    sandbox.write("src/old.rs", "changed").write("src/größe.rs", "not added");
    project(&sandbox, &["done", "01-01", "--decision", "Stream"]);
    let first = "created:\n    - \"src/csv.rs\"\n    - \"src/größe.rs\"\n  modified:\n    - \"src/old.rs\"\n";
    assert!(sandbox.read(SUMMARY).contains(first), "{}", sandbox.read(SUMMARY));
    commit(&sandbox);
    sandbox.write("src/ice.rs", "changed");
    project(&sandbox, &["done", "01-02", "--decision", "Blue"]);
    let second = sandbox.read(&SUMMARY.replace("01-01", "01-02"));
    assert!(second.contains("created: []\n  modified:\n    - \"src/ice.rs\"\nkey"), "{second}");
}

#[test]
fn a_halted_summary_closes_no_task() {
    let sandbox = planned();
    sandbox.write(SUMMARY, "---\nstatus: halted\n---\n# Summary\n");
    let next = sandbox.pde(&["next"]).ok().stdout_has("0 of 5 done");
    next.stderr_has("01-01-SUMMARY.md: plan 01-01 is halted");
    let ticked = sandbox.json(&["tick", "01-01", "1,2,3,4,5"]);
    assert_eq!(ticked["command"], "pde project done 01-01 --decision TEXT --force");
}

#[test]
fn a_quick_task_shares_its_ticks_and_closes_its_record() {
    let sandbox = Sandbox::with_git();
    project(&sandbox, &["init", "Shop"]);
    sandbox.pde(&["decompose", REQUEST]).ok();
    let started = sandbox.json(&["project", "quick", "new", "--from", "latest"]);
    let plan = started["file"].as_str().unwrap();
    sandbox.pde(&["tick", "latest", "1"]).ok();
    assert_eq!(sandbox.json(&["tasks", plan])["tasks"][0]["done"], true);
    project(&sandbox, &["quick", "done"]).stderr_has("4 of 5 tasks were still open");
    assert_eq!(sandbox.json(&["list"])[0]["done"], 5);
    assert_eq!(texts(&sandbox.json(&["tasks", plan])["tasks"], "state"), ["done"; 5]);

    let started = sandbox.json(&["project", "quick", "new", "Sweep"]);
    let ticked = sandbox.json(&["tick", started["file"].as_str().unwrap(), "1"]);
    assert_eq!(ticked["command"], started["next"]["command"]);
}

#[test]
fn the_frozen_plan_record_and_run_still_share_their_ticks() {
    let sandbox = Sandbox::with_git();
    sandbox.copy_in("tests/fixtures/formats/shared-ticks-v1", ".");
    assert_views_agree(&sandbox, 2);
    let tasks = sandbox.json(&["tasks", "latest"])["tasks"].clone();
    assert_eq!(texts(&tasks, "id"), ["T001", "T002", "T004", "T003", "T005"]);
    assert_eq!(texts(&tasks, "state"), ["done", "cancelled", "open", "in_progress", "open"]);
    assert_eq!(
        json!([tasks[3]["creates"], tasks[3]["requirements"]]),
        json!([["src/csv.rs"], ["US1"]])
    );
    assert_eq!(json!([tasks[2]["parent"], tasks[4]["checkpoint"]]), json!([3, true]));
    sandbox.pde(&["tick", "latest", "T004"]).ok();
    assert_views_agree(&sandbox, 3);
}
