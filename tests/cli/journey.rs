//! One request from its words to a shipped milestone, by the steps that `pde` itself names.

use crate::support::{Run, Sandbox, texts};

const REQUEST: &str = "Reconcile the refunds with invoices in src/ledger.rs, then test it, and \
    maybe update the changelog. Don't touch schema.sql.";
const PLAN: &str = ".planning/phases/01-refunds/01-01-PLAN.md";

fn shop() -> Sandbox {
    let sandbox = Sandbox::with_git();
    sandbox.skill("ledger", "Reconcile invoices and refunds in the accounts", "Match by number.");
    sandbox.skill("kiln", "Fire pottery in the gas kiln", "Warm it slowly.");
    sandbox.pde(&["install", "claude"]).ok();
    sandbox.pde(&["install", "git-hook"]).ok();
    commit(&sandbox).ok();
    sandbox
}

fn commit(sandbox: &Sandbox) -> Run {
    sandbox.git(&["add", "--all"]).ok();
    sandbox.git(&["commit", "--quiet", "--message", "Go on"])
}

/// Runs the last command that `run` printed, with each of `blanks` filled in.
#[track_caller]
fn follow(sandbox: &Sandbox, run: &Run, blanks: &[(&str, &str)]) -> Run {
    let (_, command) = run.stdout.rsplit_once("pde ").expect("a next step");
    let fill = |word| blanks.iter().find(|(blank, _)| *blank == word).map_or(word, |pair| pair.1);
    sandbox.pde(&command.split_whitespace().map(fill).collect::<Vec<_>>()).ok()
}

#[test]
fn a_request_is_planned_committed_worked_and_shipped() {
    let sandbox = shop();
    let run = sandbox.pde(&["project", "init", "Shop"]).ok();
    let run = follow(&sandbox, &run, &[("NAME", "v1.0 Books")]);
    follow(&sandbox, &run, &[("NAME", "Refunds")]);

    let run = sandbox.pde(&["decompose", REQUEST]).ok().stdout_has("skills: ledger");
    let aligned = sandbox.json(&["skills", "align", "latest"]);
    assert_eq!(texts(&aligned["tasks"][0]["matches"], "name"), ["ledger"]);
    let run = follow(&sandbox, &run, &[])
        .stdout_has("is valid")
        .stdout_has("? Is \"Update the changelog\"");
    let planned = follow(&sandbox, &run, &[]).stdout_has("Added plan 01-01: 3 tasks");
    let plan = sandbox.read(PLAN);
    assert!(plan.contains("skill `ledger`") && plan.contains("\n- Don't touch schema.sql\n"));

    sandbox.write(PLAN, plan.replacen("type=\"auto\"", "type=\"auto\" depends_on=\"1\"", 1));
    commit(&sandbox).exits(1).stderr_has("error[dependency-cycle]");
    sandbox.write(PLAN, &plan);
    assert!(!commit(&sandbox).ok().stderr.contains("warning"));

    let mut run = sandbox.pde(&["flow", "start", "feature-development", "--from", "latest"]).ok();
    let mut steps = String::new();
    for _ in 0..5 {
        run = follow(&sandbox, &run, &[]);
        steps += &run.stdout;
    }
    assert!(steps.contains("[x] constraints: Don't touch schema.sql"), "{steps}");
    let run = follow(&sandbox, &run, &[]).stdout_has("is complete: 5 steps done");
    follow(&sandbox, &run, &[]).stdout_has("Task 1: Reconcile the refunds");

    sandbox.pde(&["project", "milestone", "complete"]).exits(1).stderr_has("open work: plan 01-01");
    let run = follow(&sandbox, &planned, &[("TEXT", "Match by number: dates drift")]);
    follow(&sandbox, &run, &[]).stdout_has("Shipped v1.0 Books: 1 phase, 1 plan, 3 tasks");
    assert!(sandbox.read(".planning/MILESTONES.md").contains("Match by number: dates drift"));
    commit(&sandbox).ok();
    sandbox.pde(&["check", "--strict"]).ok();
    assert_eq!(sandbox.json(&["project", "status"])["stage"], "shipped");
}

#[test]
fn a_complaint_keeps_its_subject_as_a_quick_task() {
    let sandbox = shop();
    sandbox.pde(&["project", "init"]).ok();
    sandbox.pde(&["decompose", "The till is slow on Mondays. Find out why, and fix it."]).ok();
    let run = sandbox.pde(&["project", "quick", "new", "--from", "latest"]).ok();
    follow(&sandbox, &run, &[("TEXT", "Index the receipts")]).stdout_has("Completed quick task");
    let listed = sandbox.json(&["project", "quick", "list"]);
    assert_eq!(texts(&listed["tasks"], "description"), ["Fix \"The till is slow on Mondays\""]);
    commit(&sandbox).ok();
}
