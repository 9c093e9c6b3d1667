//! Runs on disk: several at once, and never lost.

use super::*;
use crate::support::{FAULTS, Run, in_parallel, snapshot};

const RUN: &str = ".pde/.runs/repair-1.json";

fn at_step_one() -> Sandbox {
    let sandbox = project();
    start(&sandbox, "repair", BUG);
    next(&sandbox);
    sandbox
}

#[test]
fn a_dry_run_and_looking_store_nothing() {
    let sandbox = project();
    assert!(flow(&sandbox, &["start", "repair", "--dry-run"])["run_id"].is_null());
    sandbox.pde(&["flow", "status"]).ok().stdout_has("No run is open");
    assert!(!sandbox.path(".pde").exists());

    let sandbox = at_step_one();
    let before = snapshot(&sandbox.root);
    assert_eq!(place(&flow(&sandbox, &["show"])), ("ask", true));
    assert_eq!(flow(&sandbox, &["status"])["current_step"], 1);
    assert_eq!(snapshot(&sandbox.root), before);
}

#[test]
fn a_numbered_call_can_be_repeated_and_cannot_run_ahead() {
    let sandbox = at_step_one();
    for call in [&["next", "--step", "1"][..], &["skip", "--step", "2", "--reason", "known"]] {
        let first = flow(&sandbox, call);
        let stored = sandbox.read(RUN);
        assert_eq!(flow(&sandbox, call), first);
        assert_eq!(sandbox.read(RUN), stored);
    }
    sandbox.pde(&["flow", "next", "--step", "4"]).exits(1).stderr_has("the last step shown was 3");
}

#[test]
fn a_complete_run_stays_complete() {
    let sandbox = at_step_one();
    walk(&sandbox);
    sandbox.pde(&["flow", "next"]).ok().stdout_has("Repair is complete: 3 steps done");
    sandbox.pde(&["flow", "skip", "--reason", "x"]).exits(1).stderr_has("no step left");
    assert_eq!(flow(&sandbox, &["status"])["state"], "complete");
}

#[test]
fn several_open_runs_are_never_guessed_between() {
    let sandbox = at_step_one();
    assert_eq!(start(&sandbox, "publish", &[])["run_id"], "publish-1");
    sandbox
        .pde(&["flow", "next"])
        .exits(1)
        .stderr_has("several runs are open: repair-1, publish-1");
    sandbox
        .pde(&["flow", "status"])
        .ok()
        .stdout_has("repair-1  at ask")
        .stdout_has("publish-1  not begun");
    assert_eq!(place(&flow(&sandbox, &["next", "--run", "publish"])), ("draft", true));
    flow(&sandbox, &["stop", "--run", "publish-1"]);
    sandbox.pde(&["flow", "next", "--run", "publish-1"]).exits(1).stderr_has("was stopped");
    assert_eq!(place(&next(&sandbox)), ("trace", true));
}

#[test]
fn parallel_starts_each_get_a_run() {
    let sandbox = project();
    in_parallel(0..12, |caller| {
        drop(flow(&sandbox, &["start", "repair", &format!("task {caller}")]))
    });
    let status = flow(&sandbox, &["status"]);
    let tasks: std::collections::HashSet<_> = texts(&status["runs"], "task").into_iter().collect();
    assert_eq!(tasks.len(), 12);
}

#[test]
fn parallel_callers_finish_a_step_once_and_lose_no_context() {
    let sandbox = at_step_one();
    in_parallel(0..12, |caller| {
        let reply = flow(&sandbox, &["next", "--step", "1", "--provide", &format!("note{caller}")]);
        assert_eq!(place(&reply), ("trace", true));
    });
    let status = flow(&sandbox, &["status"]);
    let keys = status["context"].as_object().unwrap().keys();
    assert_eq!(keys.filter(|key| key.starts_with("note")).count(), 12);
    assert_eq!(status["finished_steps"], 1);
}

#[test]
fn a_kill_or_a_full_disk_leaves_the_run_as_it_was() {
    for (fault, code) in FAULTS {
        let fail = |sandbox: &Sandbox, args: &[&str], nth: &str| {
            Run::of(sandbox.command(&[&["flow"], args].concat()).env(fault, nth), b"").exits(code);
        };
        for nth in ["1", "2"] {
            let sandbox = project();
            fail(&sandbox, &["start", "repair"], nth);
            assert_eq!(start(&sandbox, "repair", BUG)["run_id"], "repair-1");
        }
        let sandbox = at_step_one();
        let stored = sandbox.read(RUN);
        for args in [&["next"][..], &["skip", "--reason", "x"], &["stop"]] {
            fail(&sandbox, args, "1");
            assert_eq!(sandbox.read(RUN), stored);
        }
        assert_eq!(walk(&sandbox), ["trace", "mend"]);
    }
}

#[test]
fn a_run_keeps_to_the_workflow_it_began_with_until_it_is_reloaded() {
    let sandbox = at_step_one();
    let path = ".agents/workflows/repair.yaml";
    let edited = sandbox.read(path).replace("\"mend\"", "\"patch\"");
    sandbox.write(path, "phases: [");
    let reply = next(&sandbox);
    assert_eq!(place(&reply), ("trace", true));
    assert_eq!(reply["diagnostics"][0]["rule"], "workflow-changed");
    sandbox.pde(&["flow", "next", "--reload"]).exits(1).stderr_has("invalid YAML");

    std::fs::remove_file(sandbox.path(path)).unwrap();
    sandbox.pde(&["flow", "show"]).ok().stderr_has("is gone").stdout_has("Trace the Fault");

    let reply = flow(sandbox.write(path, edited), &["next", "--reload"]);
    assert_eq!(place(&reply), ("trace", true));
    assert!(!reply["diagnostics"].to_string().contains("workflow-changed"));
    assert_eq!(walk(&sandbox), ["patch"]);
}

#[test]
fn a_run_that_cannot_be_read_is_named_and_left_alone() {
    for (text, message) in [("{\"version\": 1,", "invalid JSON"), ("{\"version\": 9}", "format 9")]
    {
        let sandbox = at_step_one();
        sandbox.write(RUN, text);
        assert_eq!(start(&sandbox, "repair", BUG)["run_id"], "repair-2");
        sandbox.pde(&["flow", "next"]).exits(1).stderr_has(RUN).stderr_has(message);
        sandbox.pde(&["flow", "status"]).ok().stderr_has(message).stdout_has("repair-2");
        assert_eq!(place(&flow(&sandbox, &["next", "--run", "repair-2"])), ("ask", true));
        assert_eq!(sandbox.read(RUN), text);
    }
}

#[test]
fn runs_stay_out_of_git() {
    let sandbox = Sandbox::with_git();
    start(&sandbox, "quick-fix", &[]);
    assert_eq!(sandbox.git(&["status", "--porcelain"]).ok().stdout, "");
}

#[test]
fn a_run_stored_in_format_1_goes_on() {
    let sandbox = project();
    sandbox.copy_in("tests/fixtures/formats/run-v1", ".pde/.runs");
    let status = flow(&sandbox, &["status"]);
    assert_eq!(states(&status), ["done", "skipped", "ready", "blocked"]);
    assert_eq!(status["steps"][1]["reasons"][0], "read twice already");
    assert_eq!(status["context"]["topic"], "the new oven");
    assert_eq!(place(&next(&sandbox)), ("print", false));
}

#[test]
fn a_stored_decomposition_seeds_the_context() {
    let sandbox = Sandbox::new();
    let reply = r#"{"primary": {"action": "mend", "target": "the till"},
        "context": {"files_needed": ["src/till.rs"], "assumptions": ["it is plugged in"]},
        "actionStack": [{"text": "Open the till", "direction": "north"}]}"#;
    sandbox.pde_with_stdin(&["parse", "--prompt", "Mend the till", "-"], reply).ok();
    let run =
        flow(&sandbox, &["start", "quick-fix", "--from", "latest", "--have", "assumptions=no"]);
    assert_eq!(run["context"]["task_description"], "Mend the till");
    assert_eq!(run["context"]["planned_tasks"], "Open the till");
    assert_eq!(run["context"]["assumptions"], "no");
    next(&sandbox);
    assert_eq!(next(&sandbox)["currentStep"]["context"]["files_needed"], "src/till.rs");
}

#[test]
fn looking_at_a_new_run_does_not_begin_it() {
    let sandbox = project();
    start(&sandbox, "repair", BUG);
    sandbox.pde(&["flow", "show"]).ok().stdout_has("To begin: pde flow next --run repair-1");
    assert_eq!(place(&next(&sandbox)), ("ask", true));
}

#[test]
fn a_shown_step_keeps_its_number_when_it_becomes_skipped() {
    let sandbox = Sandbox::new();
    let workflow = "phases:\n- name: p\n  steps:\n  \
        - {id: a, mini_prompt: do, prerequisites: {context: [x]}, skip_conditions: [y]}\n  \
        - {id: b, mini_prompt: do}\n  - {id: c, mini_prompt: do}\n";
    sandbox.write(".agents/workflows/w.yml", workflow).write(".agents/mini-prompts/do.md", "Do");
    start(&sandbox, "w", &[]);
    assert_eq!(place(&next(&sandbox)), ("a", false));
    for _ in 0..2 {
        let reply = flow(&sandbox, &["next", "--step", "1", "--provide", "y"]);
        assert_eq!(place(&reply), ("b", true));
        assert_eq!(reply["currentStep"]["stepNumber"], 2);
    }
}

#[test]
fn a_repeated_call_replaces_no_value() {
    let sandbox = at_step_one();
    flow(&sandbox, &["next", "--step", "1", "--provide", "note=first"]);
    let stored = sandbox.read(RUN);
    sandbox
        .pde(&["flow", "next", "--step", "1", "--provide", "note=late"])
        .ok()
        .stderr_has("keeps its");
    assert_eq!(sandbox.read(RUN), stored);
    flow(&sandbox, &["next", "--step", "2", "--provide", "note=late"]);
    assert_eq!(flow(&sandbox, &["status"])["context"]["note"], "late");
}
