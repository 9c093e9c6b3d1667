//! Edits to files that people have worded their own way, and names with marks in them.

use serde_json::json;

use super::{ROADMAP, STATE, started};
use crate::support::{Sandbox, texts};

#[test]
fn a_quick_task_fills_the_columns_that_its_table_has() {
    for (head, row) in [
        ("Task ID | Name | Status | Completed | Commits", "ID | Fix it | Complete | DAY | -"),
        ("Date | Task | Notes", "DAY | Fix it | -"),
        ("No. | Aufgabe | Date completed", "ID | Fix it | DAY"),
    ] {
        let sandbox = started();
        let table = format!("\n## Quick Tasks Completed\n\n| {head} |\n|---|---|---|\n");
        sandbox.write(STATE, sandbox.read(STATE) + &table).project("quick new Fix_it").ok();
        let id = sandbox.project_json("quick done")["id"].as_str().unwrap().to_owned();
        let state = sandbox.read(STATE).replace(&id, "ID");
        let last =
            state.lines().last().unwrap().split('|').map(str::trim).filter(|c| !c.is_empty());
        let cells: Vec<_> =
            last.map(|cell| if cell.starts_with("20") { "DAY" } else { cell }).collect();
        assert_eq!(cells.join(" | "), row);
    }
}

#[test]
fn a_progress_table_is_kept_up_under_other_titles() {
    let sandbox = started();
    let table = "| # | Phase | Progress | State | Finished | Share |\n|---|---|---|---|---|---|\n";
    let roadmap = format!(
        "### Phase 1: CSV files\n\n## Progress\n\n{table}| 1 | CSV files | - | Pending | - | 10% |\n"
    );
    sandbox.write(ROADMAP, roadmap);
    sandbox.run_all(&["plan add Rows", "done 01-01 -d x", "phase add Mail"]);
    let roadmap = sandbox.read(ROADMAP);
    assert!(roadmap.contains("| 1 | CSV files | 1/1 | Complete | 20"), "{roadmap}");
    assert!(
        roadmap.ends_with("| 10% |\n| 2 | Mail | 0/TBD | Not started | - | - |\n"),
        "{roadmap}"
    );
}

#[test]
fn a_field_that_wraps_is_read_and_replaced_whole() {
    let sandbox = started();
    sandbox.project("plan add Rows").ok();
    let roadmap = sandbox.read(ROADMAP).replace("Orders leave\n", "Orders leave\n  by night\n");
    sandbox.write(ROADMAP, roadmap);
    let state = "## Current Position\n\nStatus: Waiting for the bank,\nWhich is slow\n\
        Last activity: 2026-01-02 — asked\nagain\nPhase: 1\nAsk Accounts first.\n";
    let status = sandbox.write(STATE, state).project_json("status");
    let seen = json!([status["phases"][0]["goal"], status["last_activity"]]);
    assert_eq!(seen, json!(["Orders leave by night", "2026-01-02 — asked again"]));

    sandbox.project("done 01-01 -d x").ok();
    let state = sandbox.read(STATE);
    assert!(!state.contains("is slow") && !state.contains("again"), "{state}");
    assert!(state.contains("\nAsk Accounts first.\n"), "{state}");
    assert!(sandbox.read(ROADMAP).contains("Orders leave\n  by night (completed 20"));
}

#[test]
fn a_file_keeps_its_encoding_or_the_change_is_told() {
    let sandbox = started();
    sandbox.write(ROADMAP, b"### Phase 1: Caf\xe9 au lait, tr\xe8s sucr\xe9\n");
    assert!(!sandbox.project("phase add Thé").ok().stderr.contains("UTF-8"));
    assert!(String::from_utf8(std::fs::read(sandbox.path(ROADMAP)).unwrap()).is_err());
    sandbox.project("phase add 茶").ok().stderr_has("ROADMAP.md").stderr_has("is now UTF-8");
    assert!(sandbox.read(ROADMAP).contains("Café"));
}

#[test]
fn names_keep_every_character_even_once_they_have_shipped() {
    let sandbox = Sandbox::with_git();
    let project = |args: &[&str]| sandbox.pde(&[&["project"], args].concat());
    project(&["init"]).ok();
    project(&["milestone", "new", "v1.0 Export (next gen) - phase-out of C#"]).ok();
    let names = [
        ".NET port",
        "-v flag",
        "A*",
        "Globs like src/** too",
        "In - out (done right)",
        "a | b 测试",
        "Mail (planned)",
        "Shop ✅",
        "**Bold** - start",
        "Write &#40; for a bracket",
    ];
    for (name, number) in names.iter().zip(1..) {
        project(&["phase", "add", "--", name]).ok();
        sandbox.run_all(&["plan add Work", &format!("done {number}-1 -d x")]);
    }
    let status = sandbox.project_json("status");
    assert_eq!(status["milestone_name"], "Export (next gen) - phase-out of C#");
    assert_eq!(texts(&status["phases"], "name"), names);
    sandbox.project("milestone complete").ok();
    assert_eq!(texts(&sandbox.project_json("status")["phases"], "name"), names);
}

#[test]
fn a_milestones_name_that_looks_like_a_note_on_progress_is_kept_whole() {
    for name in ["Shop ✅", "Shop (Phase 2)", "Shop - planned giving", "Shop (done)"] {
        let sandbox = Sandbox::with_git();
        sandbox.project("init").ok();
        sandbox.pde(&["project", "milestone", "new", &format!("v1.0 {name}"), "--planned"]).ok();
        sandbox.run_all(&["milestone new v1.0", "phase add Till", "plan add Work"]);
        let status = sandbox.project_json("status");
        assert_eq!([&status["milestone_name"], &status["next_plan"]], [name, "01-01"]);
        sandbox.run_all(&["done 1-1 -d x", "milestone complete"]);
        assert_eq!(sandbox.project_json("status")["stage"], "shipped");
    }
}
