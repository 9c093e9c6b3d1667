//! Tasks with named fields: tables, YAML, CSV and the exports of issue trackers.

use serde_json::json;

use super::{column, expect, read, rules};
use crate::support::Sandbox;

const THREE: &[&str] = &["Wire the pump", "Flush pipes", "Dig a well"];

/// Each of these drafts has a task that is done, one that waits for it, and one that was dropped.
#[track_caller]
fn expect_three(draft: &str, dialect: &str, ids: [&str; 3]) {
    let found = expect(draft, dialect, THREE);
    assert_eq!(column(&found, "id"), json!(ids), "in:\n{draft}");
    assert_eq!(column(&found, "state"), json!(["done", "open", "cancelled"]), "in:\n{draft}");
    assert_eq!(column(&found, "depends_on"), json!([[], [ids[0]], []]), "in:\n{draft}");
    assert_eq!(rules(&found), [""; 0], "in:\n{draft}");
}

#[test]
fn the_rows_of_a_task_table_are_tasks() {
    for draft in [
        "# Pump\n## Tasks\n| ID | Task | Status | Depends on |\n|---|---|---|---|\n\
         | T1 | **Wire the pump** | ✅ Done | — |\n| T2 | Flush pipes | | T1 |\n| T3 | Dig a well | Won't do | |\n",
        "## Steps\n### Phase 1\nPower.\n\nTask | Description | Completed | Needs\n--|--|--|--\nT1 | Wire the pump | ✅ | none\n\
         ### Phase 2\n| Task | Description | Completed | Needs |\n|-|-|-|-|\n| T2 | Flush pipes | | Task T1 |\n\
         | T3 | Dig a well (cancelled) | | |\n",
    ] {
        expect_three(draft, "table", ["T1", "T2", "T3"]);
    }
    let pipes = "| Task | Status |\n|-|-|\n| Pipe `a | b` | done |\n| Pipe a \\| b | done |\n| Pipe a | b | done |\n";
    let found = expect(pipes, "table", &["Pipe `a | b`", "Pipe a | b", "Pipe a | b"]);
    assert_eq!(column(&found, "done"), json!([true, true, true]));
}

#[test]
fn a_table_and_a_list_never_hide_each_other() {
    let table = "## Tasks\n| ID | Task |\n|-|-|\n| T1 | Dig |\n| T2 | Rake |\n";
    let found = expect(&format!("# Beds\n{table}## Rollout\n- Sow\n"), "table", &["Dig", "Rake"]);
    assert_eq!(rules(&found), ["left-out"]);
    let found =
        expect(&format!("## Beds\n- [ ] a\n- [ ] b\n- [ ] c\n{table}"), "list", &["a", "b", "c"]);
    assert_eq!(
        found["diagnostics"][0]["message"],
        "2 table rows were not read as tasks (lines 8, 9)"
    );
    let foreign = "## Tasks\n| Was | Wer |\n|-|-|\n| Graben | Ute |\n## Later\n- Sow\n";
    assert_eq!(rules(&expect(foreign, "list", &["Sow"])), ["left-out"]);
    let summary = "## Status\n| Task | State |\n|-|-|\n| 1 | done |\n## Task 1: Dig\n";
    assert_eq!(rules(&expect(summary, "claude", &["Dig"])), [""; 0]);
}

#[test]
fn yaml_lists_are_read_by_their_fields() {
    for draft in [
        "# The pump\ntasks:\n  - id: 1.1\n    title: Wire the pump\n    status: done\n  - id: 1.10\n    \
         title: >-\n      Flush\n      pipes\n    depends_on: [1.1]\n  - {id: 2, title: Dig a well, status: wont_do}\n",
        "---\n- id: '1.1'\n  task: Wire the pump\n  done: true\n- id: 1.10\n  task: Flush pipes\n  done: false\n  \
         needs: 1.1\n- id: 2\n  task: Dig a well\n  state: cancelled\n",
        "done:\n  1.1:\n    title: Wire the pump\ntodo:\n  1.10:\n    title: Flush pipes\n    after:\n      - 1.1\n\
         cancelled:\n  2:\n    title: Dig a well\n",
    ] {
        expect_three(draft, "yaml", ["1.1", "1.10", "2"]);
    }
    let found = expect(
        "name: Pump\ntasks:\n  - Fix leak #12\n  - \"Dig: deep\"\n",
        "yaml",
        &["Fix leak #12", "Dig: deep"],
    );
    assert_eq!((column(&found, "line"), &found["title"]), (json!([3, 4]), &json!("Pump")));
    expect("- title: Dig\n- title: Rake\n", "yaml", &["Dig", "Rake"]);
    expect("phases: [Spring]\ntasks:\n  - title: Dig\n", "yaml", &["Dig"]);
    expect("phases:\n  - name: Spring\n    tasks:\n      - Dig\n", "yaml", &["Spring", "Dig"]);
    expect("- fix: the leak\n- task: dig\n", "list", &["fix: the leak", "task: dig"]);
    let sandbox = Sandbox::new();
    sandbox
        .write("a.yaml", "tasks:\n  - title: a: b\n")
        .pde(&["tasks", "a.yaml"])
        .exits(1)
        .stderr_has("a.yaml:2: invalid YAML");
}

#[test]
fn spreadsheets_are_read_by_their_header() {
    for draft in [
        "Summary,Issue key,Issue id,Status,Resolution,Inward issue link (Blocks),Description\n\
         Wire the pump,P-1,901,Done,Fixed,,\"Red, then\n\"\"blue\"\"\"\nFlush pipes,P-2,902,To Do,,P-1,\n\
         Dig a well,P-3,903,Closed,Won't Do,,\n",
        "ID\tTitle\tStatus\tBlocked by\nP-1\tWire the pump\tDone\t\n\nP-2\tFlush pipes\tBacklog\tP-1\nP-3\tDig a well\tCanceled\n",
        "sep=;\nTask ID;Name;Completed At;Canceled;Dependencies\nP-1;Wire the pump;2026-03-01;;\n;;;;\n\
         P-2;Flush pipes;;;P-1\nP-3;Dig a well;;2026-03-02;\n",
    ] {
        expect_three(draft, "csv", ["P-1", "P-2", "P-3"]);
    }
    let sandbox = Sandbox::new();
    for (row, cause) in
        [("\"Dig,open\nRake,open", "never closed"), ("Dig, then rake,done", "3 cells")]
    {
        let run = sandbox.write("a.csv", format!("Title,Status\n{row}\n")).pde(&["tasks", "a.csv"]);
        run.exits(1).stderr_has("a.csv:2").stderr_has(cause);
    }
}

#[test]
fn trackers_are_read_by_the_ids_that_people_use() {
    let github = json!([
        {"id": "I_a", "number": 1, "title": "Wire the pump", "state": "CLOSED", "stateReason": "COMPLETED"},
        {"id": "I_b", "number": 2, "title": "Flush pipes", "state": "OPEN", "blockedBy": [{"number": 1}]},
        {"id": "I_c", "number": 3, "title": "Dig a well", "state": "CLOSED", "stateReason": "NOT_PLANNED"},
    ]);
    expect_three(&github.to_string(), "issues", ["1", "2", "3"]);
    let link =
        |way: &str, key: &str| json!([{"id": "77", "type": {"name": "Blocks"}, way: {"key": key}}]);
    let jira = json!({"total": 3, "issues": [
        {"id": "901", "key": "P-1", "fields": {"summary": "Wire the pump", "issuelinks": link("outwardIssue", "P-2"),
            "status": {"name": "Live", "statusCategory": {"name": "Done"}}}},
        {"id": "902", "key": "P-2", "fields": {"summary": "Flush pipes", "issuelinks": link("inwardIssue", "P-1"),
            "status": {"name": "To Do"}, "description": {"content": [{"content": [{"text": "Slowly"}]}]}}},
        {"id": "903", "key": "P-3", "fields": {"summary": "Dig a well", "status": {"name": "Done"},
            "resolution": {"name": "Won't Do"}}},
    ]});
    expect_three(&jira.to_string(), "issues", ["P-1", "P-2", "P-3"]);
    assert_eq!(read(&jira.to_string())["tasks"][1]["detail"], "Slowly");
    let linear = json!({"data": {"issues": {"nodes": [
        {"identifier": "P-1", "title": "Dig", "state": {"name": "Live", "type": "completed"}, "blockedBy": ["Q-9"]},
    ]}}});
    let found = expect(&linear.to_string(), "issues", &["Dig"]);
    assert_eq!((column(&found, "done"), rules(&found)), (json!([true]), vec!["unread-dependency"]));
}

#[test]
fn only_a_blocking_bead_orders_work() {
    let link = |id: &str, kind: &str| json!({"issue_id": "b-2", "depends_on_id": id, "type": kind});
    let beads = [
        json!({"id": "b-1", "title": "Wire the pump", "status": "closed"}),
        json!({"id": "b-2", "title": "Flush pipes", "status": "open",
            "dependencies": [link("b-1", "blocks"), link("b-1", "parent-child"), link("b-3", "related")]}),
        json!({"id": "b-3", "title": "Dig a well", "status": "tombstone"}),
    ];
    let draft = beads.map(|bead| format!("{bead}\n")).concat();
    expect_three(&draft, "beads", ["b-1", "b-2", "b-3"]);
    assert_eq!(column(&read(&draft), "parent"), json!([null, 0, null]));
    let sandbox = Sandbox::new();
    sandbox
        .write("a.jsonl", draft + "{\"id\":")
        .pde(&["tasks", "a.jsonl"])
        .exits(1)
        .stderr_has("a.jsonl:4: invalid JSON");
}

#[test]
fn data_with_no_known_fields_does_not_pass_for_a_list() {
    for draft in [
        "Was;Wer\nGraben;Ute\n",
        "Dig,done\nRake,open\n",
        "[[job]]\nlabel = \"Dig\"\n",
        "jobs:\n  - label: Dig\n    owner: me\n",
        "<rss>\n<item>Dig</item>\n</rss>\n",
    ] {
        assert!(rules(&read(draft)).contains(&"other-format"), "{draft}");
    }
    assert_eq!(rules(&read("Dig, then rake\nSow, then water\n")), [""; 0]);
}
