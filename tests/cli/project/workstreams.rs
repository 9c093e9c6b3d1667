//! GSD's workstreams: a roadmap, a state and phases each, under one PROJECT.md and config.json.

use std::fs;

use serde_json::json;

use super::{ROADMAP, started};
use crate::support::{Run, Sandbox, texts};

/// A project whose work has moved into the workstream `web`, as GSD moves it.
fn moved() -> Sandbox {
    let sandbox = started();
    let web = sandbox.path(".planning/workstreams/web");
    fs::create_dir_all(&web).unwrap();
    for name in ["ROADMAP.md", "STATE.md", "phases"] {
        fs::rename(sandbox.path(".planning").join(name), web.join(name)).unwrap();
    }
    sandbox
}

fn two() -> Sandbox {
    let sandbox = moved();
    sandbox.run_all(&["init --workstream app", "phase add Login --workstream app"]);
    sandbox
}

#[test]
fn the_only_workstream_is_read_and_written_in_place() {
    let sandbox = moved();
    sandbox.run_all(&["init", "plan add Rows"]);
    let plan = sandbox.read(".planning/workstreams/web/phases/01-csv-files/01-01-PLAN.md");
    assert!(plan.contains("@.planning/PROJECT.md\n@.planning/workstreams/web/ROADMAP.md\n"));
    assert!(plan.contains("why\" --workstream web`"), "{plan}");
    sandbox.project("status").ok().stdout_has("Workstream web");
    sandbox.run_all(&["done 01-01 -d x", "milestone complete"]);
    for absent in [ROADMAP, ".planning/workstreams/web/PROJECT.md"] {
        assert!(!sandbox.path(absent).exists(), "{absent}");
    }
    assert_eq!(sandbox.json(&["check"])["findings"], json!([]));
}

#[test]
fn the_flag_wins_over_the_variable_and_that_over_the_pointer() {
    let sandbox = two();
    sandbox.project("status").exits(1).stderr_has("one of: app, web");
    sandbox.write(".planning/active-workstream", "web\r\n");
    let chosen = |line: &str, variable: &str| {
        let mut command = sandbox.project_command(line);
        Run::of(command.env("GSD_WORKSTREAM", variable), b"").ok().json()["workstream"].clone()
    };
    assert_eq!(chosen("status --json", ""), "web");
    assert_eq!(chosen("status --json", "app"), "app");
    assert_eq!(chosen("status --json --workstream web", "app"), "web");
    sandbox.project("status --workstream ../..").exits(1).stderr_has("there is no workstream");
    sandbox.project("init --workstream ../up").exits(2).stderr_has("cannot name a workstream");
    Sandbox::new().project("init --workstream web").exits(1).stderr_has("needs a project");
}

#[test]
fn a_plan_of_another_workstream_is_not_taken_for_this_ones() {
    let sandbox = two();
    sandbox.run_all(&["plan add Form --workstream app", "plan add Rows --workstream web"]);
    let file = ".planning/workstreams/app/phases/01-login/01-01-PLAN.md";
    sandbox
        .project(&format!("done {file} -d x --workstream web"))
        .exits(1)
        .stderr_has("--workstream app");
}

#[test]
fn settings_are_shared_unless_a_workstream_has_its_own() {
    let sandbox = two();
    sandbox.project("config set mode yolo --workstream app").ok();
    let mode = |name| sandbox.project_json(&format!("config get mode --workstream {name}"));
    assert_eq!(json!([mode("app")["value"], mode("web")["value"]]), json!(["yolo", "interactive"]));
}

#[test]
fn the_doctor_sees_every_workstream() {
    let sandbox = two();
    fs::remove_file(sandbox.path(".planning/workstreams/app/STATE.md")).unwrap();
    let findings = &sandbox.project_json("doctor")["findings"];
    assert_eq!(texts(findings, "file"), [".planning/workstreams/app/STATE.md"]);
}
