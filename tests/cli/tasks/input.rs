//! Where a draft comes from, its limits, and the text output.

use super::rules;
use crate::support::{Sandbox, saved_forms, texts};

#[test]
fn every_saved_form_gives_the_same_tasks() {
    let sandbox = Sandbox::new();
    for draft in [
        "# Café\n\n- [x] Wire the “pump”\n\t- in src/a.rs\n• Flush pipes\n",
        "<task type=\"auto\">\n<name>Task 1: Café</name>\n</task>\n",
        "---\ntodos:\n  - id: a\n    content: Café au lait\n---\n",
        "[\n \"Café au lait\"\n]\n",
    ] {
        let clean = sandbox.write("plan", draft).json(&["tasks", "plan"]);
        assert_ne!(texts(&clean["tasks"], "task").len(), 0);
        for (form, bytes) in saved_forms(draft) {
            assert_eq!(sandbox.write("plan", bytes).json(&["tasks", "plan"]), clean, "{form}");
        }
    }
}

#[test]
fn the_draft_flag_wins_and_may_start_with_a_hyphen() {
    let found = Sandbox::new().json(&["tasks", "--draft", "- Dig", "--draft-file", "none.md"]);
    assert_eq!(texts(&found["tasks"], "task"), ["Dig"]);
}

#[test]
fn a_dialect_overrides_the_guess() {
    let sandbox = Sandbox::new();
    sandbox.write("plan.md", "## Task 1: Beds\n- Dig\n");
    let list = sandbox.json(&["tasks", "plan.md", "--dialect", "list"]);
    assert_eq!(texts(&list["tasks"], "task"), ["Dig"]);
    assert_eq!(rules(&sandbox.json(&["tasks", "plan.md", "--dialect", "gsd"])), ["no-tasks"]);
    sandbox.pde(&["tasks", "plan.md", "--dialect", "kirro"]).exits(2).stderr_has("kiro");
}

#[test]
fn a_missing_or_empty_draft_is_an_error() {
    let sandbox = Sandbox::new();
    let error = sandbox.pde(&["tasks", "-f", "none.md", "--json"]).exits(1).json();
    assert!(
        error["error"].as_str().unwrap().starts_with("draft file not found or unreadable: none.md")
    );
    sandbox.pde(&["tasks"]).exits(1).stderr_has("--draft-file");
    sandbox
        .write("blank.md", " \n")
        .pde(&["tasks", "blank.md"])
        .exits(1)
        .stderr_has("blank.md: the draft is empty");
}

#[test]
fn a_draft_without_tasks_says_so() {
    let sandbox = Sandbox::new();
    sandbox
        .write("plan.md", "# Only a title\n")
        .pde(&["tasks", "plan.md"])
        .ok()
        .stderr_has("plan.md: the draft has no tasks");
}

#[test]
fn ten_thousand_tasks_are_the_limit() {
    let sandbox = Sandbox::new();
    let found = sandbox.write("plan.md", "- Dig\n".repeat(10_000)).json(&["tasks", "plan.md"]);
    assert_eq!(found["tasks"].as_array().unwrap().len(), 10_000);
    let array = serde_json::to_string(&vec!["Dig"; 10_001]).unwrap();
    for draft in ["- Dig\n".repeat(10_001), "<task>Dig</task>\n".repeat(10_001), array] {
        sandbox
            .write("plan.md", draft)
            .pde(&["tasks", "plan.md"])
            .exits(1)
            .stderr_has("10,000 tasks");
    }
}

#[test]
fn the_text_shows_each_task_and_cannot_move_the_cursor() {
    let sandbox = Sandbox::new();
    sandbox.write("plan.md", "## Beds\n- [x] T1 Dig\u{1b}[2J\n- [ ] T2 [P] Edit a.rs (after T1)\n");
    let expected = "2 tasks, 1 done (dialect: speckit)\n\nBeds\n  2  [x] T1 Dig\u{fffd}[2J\n  \
                    3  [ ] T2 Edit a.rs (after T1)\n         parallel; after: T1; files: a.rs\n\n\
                    Next: pde skills align --draft-file plan.md\n";
    assert_eq!(sandbox.pde(&["tasks", "plan.md"]).ok().stdout, expected);
}

#[test]
fn a_draft_copied_from_a_chat_is_read_inside_its_fence() {
    let sandbox = Sandbox::new();
    let tasks = |draft: &str| sandbox.json(&["tasks", "--draft", draft])["tasks"].take();
    for (language, draft) in [("json", "[\"Dig\"]"), ("markdown", "- Dig\n```sh\n- no\n```")] {
        let fenced = tasks(&format!("\n```{language}\n{draft}\n```\n"));
        assert_eq!((&fenced[0]["task"], &fenced[0]["line"]), (&"Dig".into(), &3.into()));
        assert_eq!(fenced, tasks(&format!("\n\n{draft}\n")));
    }
    assert!(tasks("```sh\n- no\n```")[0].is_null());
    assert_eq!(tasks("```md\n- no\n```\n- Dig\n```\n- no\n```")[0]["task"], "Dig");
}
