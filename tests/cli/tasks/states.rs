//! A task's state however it is marked, and what must never make a task vanish.

use serde_json::json;

use super::{column, expect, read, rules};
use crate::support::Sandbox;

#[track_caller]
fn assert_states(drafts: &[&str], state: &str) {
    for draft in drafts {
        let found = read(draft);
        let first = &found["tasks"][0];
        assert!(
            first["task"].as_str().is_some_and(|task| task.contains("Dig")),
            "{found} in:\n{draft}"
        );
        assert_eq!(first["state"], state, "in:\n{draft}");
    }
}

#[test]
fn cancelled_work_is_not_open() {
    assert_states(
        &[
            "- [-] Dig",
            "- [ ] ~~Dig~~ (too hard)",
            "- ~~Dig~~",
            "- [ ] Dig (won't do)",
            "- Dig — cancelled",
            "- 🚫 Dig",
            "- [SKIPPED] Dig",
            "- [ ] Dig\n  - **Status:** Dropped",
            "## Won't do\n- [ ] Dig",
            "## Out of scope\n- [ ] Dig",
            "## Phase 2 (cancelled)\n- [ ] T001 Dig",
            "### Task 1: Dig\n**Status:** Cancelled\n- [ ] Step 1",
            "<task status=\"cancelled\" done=\"true\"><name>Dig</name></task>",
            "---\ntodos:\n  - content: Dig\n    status: cancelled\n---\n",
            r#"{"tasks": [{"title": "Dig", "status": "Closed as not planned"}]}"#,
        ],
        "cancelled",
    );
    let nested = read("- [-] Beds\n  - [ ] Dig\n  - [x] Rake\n");
    assert_eq!(column(&nested, "state"), json!(["cancelled", "cancelled", "done"]));
}

#[test]
fn finished_and_started_work_is_told_apart() {
    let done = [
        "- ✅ Dig",
        "1. Dig ✔️",
        "Dig (done)",
        "* DONE Dig",
        "Task,Done\nDig,1",
        "Task;Completed\nDig;Mar 1, 2026",
        "Done:\n- Dig",
        "## Completed tasks (1)\n- [ ] Dig",
        "## Beds ✅\n- Dig",
    ];
    assert_states(&done, "done");
    let started = [
        "- [~] Dig",
        "- [/] Dig",
        "- Dig (WIP)",
        "## In progress\n- Dig",
        "### Task 1: Dig\n- [x] a\n- [ ] b",
    ];
    assert_states(&started, "in_progress");
}

#[test]
fn a_word_of_a_task_is_no_state() {
    assert_states(
        &[
            "- Complete the Dig form",
            "- Dig until done",
            "- Dig the states (done, open)",
            "- Dig in on_close(done)",
            "- Dig the layout (fixed)",
            "- [ ] ~~Rake~~ Dig",
            "- [ ] Dig ✅",
            "- Dig\n  - status: closed",
            "## Beds ✅\n- [ ] Dig",
            "## Done when\n- [ ] Dig",
            "## Done\n- [ ] Dig\n- [x] Rake",
            "- Completed: 2026-01-02, Dig",
            "| Task | Done |\n|-|-|\n| Dig | ❌ |",
        ],
        "open",
    );
}

#[test]
fn a_guess_at_a_state_is_told_once() {
    let found = expect("Title,Status\nDig,With QA\nRake,With QA\n", "csv", &["Dig", "Rake"]);
    assert_eq!(
        (column(&found, "state"), rules(&found)),
        (json!(["open", "open"]), vec!["unclear-state"])
    );
    let found = expect("- ❌ Dig\n- ❌ Rake\n", "list", &["Dig", "Rake"]);
    assert_eq!(
        (&found["tasks"][0]["state"], rules(&found)),
        (&json!("cancelled"), vec!["unclear-state"])
    );
}

#[test]
fn nothing_in_a_tasks_words_hides_the_next() {
    for words in [
        "Strip <!-- from the page",
        "``` opens a block",
        "Allow <task> and | in names",
        "Write --- first",
    ] {
        let tasks = [words, "Rake", "Keep --> and ``` too"];
        let found = expect(&format!("- [ ] {}\n", tasks.join("\n- [ ] ")), "list", &tasks);
        assert_eq!(rules(&found), [""; 0], "{words}");
    }
}

#[test]
fn what_is_nearly_a_task_is_left_out_aloud() {
    for draft in [
        "- [ ] T001 Dig\n- [o] T002 Rake\n",
        "- [ ] T001 Dig\n- T002 Rake\n",
        "## Step 1: Dig\n## Context menu\n- [ ] Rake\n",
        "- Dig\n\n| # | Description |\n|-|-|\n| 1 | Rake |\n",
        "- Dig\n\n<ul>\n<li>Rake</li>\n</ul>\n",
        "---\ntasks:\n  - Rake\n---\n- Dig\n",
        r#"{"tasks": [{"title": "Dig"}], "later": [{"id": 2, "title": "Rake"}]}"#,
    ] {
        let found = read(draft);
        assert_eq!(
            (column(&found, "task"), rules(&found)),
            (json!(["Dig"]), vec!["left-out"]),
            "{draft}"
        );
    }
}

#[test]
fn a_merge_conflict_is_an_error_in_every_form() {
    let sandbox = Sandbox::new();
    for (first, side) in [
        ("- Dig", "- Rake"),
        ("[", "\"Rake\"]"),
        ("---", "todos: [Rake]\n---"),
        ("Title,Status", "Rake,open"),
        ("<tasks>", "<task>Rake</task>"),
    ] {
        sandbox.write(
            "PLAN.md",
            format!("{first}\n<<<<<<< HEAD\n{side}\n=======\n{side}\n>>>>>>> other\n"),
        );
        sandbox
            .pde(&["tasks", "PLAN.md"])
            .exits(1)
            .stderr_has("PLAN.md:2: a merge conflict is not resolved");
        sandbox.pde(&["check", "PLAN.md"]).exits(1).stdout_has("merge conflict");
    }
    let conflict = "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> other\n";
    expect(&format!("- Resolve this\n```\n{conflict}```\n"), "list", &["Resolve this"]);
    sandbox.pde(&["decompose", "--no-save", &format!("Resolve this conflict:\n{conflict}")]).ok();
}
