//! Drafts in pseudo-XML, YAML and JSON.

use serde_json::json;

use super::{column, expect, read, rules};
use crate::support::Sandbox;

#[test]
fn gsd_tasks_and_checkpoints() {
    let draft = r#"---
depends_on: ["01-01"]
---
Each `<task>` is one commit.
```xml
<task><name>Sample</name></task>
```
<tasks>
<task type="auto">
  <name>Task 1: Keep a &lt; b &amp;&amp; **c** &amp;lt; &#233;</name>
  <files>src/a.rs (new), `bin/run`,
    docs/my notes.md</files>
  <action>Write this:
```rust
let a: Vec<u8>;
```</action>
</task>
<task type="checkpoint:decision" gate="blocking">
  <decision>Pick a pump</decision>
  <options><option id="a"><name>Solar</name></option></options>
</task>
<task type="checkpoint:human-verify">
  <what-built>A running pump:
  - quiet</what-built>
</task>
</tasks>
<verification>
- [ ] Water flows
</verification>
"#;
    let found =
        expect(draft, "gsd", &["Keep a < b && **c** &lt; é", "Pick a pump", "A running pump"]);
    assert_eq!(column(&found, "line"), json!([9, 18, 22]));
    assert_eq!(column(&found, "checkpoint"), json!([false, true, true]));
    assert_eq!(column(&found, "depends_on"), json!([[], [], []]));
    assert_eq!(found["tasks"][0]["files"], json!(["src/a.rs", "bin/run", "docs/my notes.md"]));
    assert!(rules(&found).is_empty());
}

#[test]
fn a_damaged_gsd_plan_keeps_what_it_can_and_says_so() {
    let draft =
        "<task><name>Dig</name>\n<task></task>\n<task id='b' depends_on='01-02'>Rake</task>";
    let found = expect(draft, "gsd", &["Dig", "Rake"]);
    assert_eq!(rules(&found), ["unclosed-block", "left-out", "unread-dependency"]);
    let empty = "<objective>\nWater\n</objective>\n<tasks>\n</tasks>\n- [ ] Water flows\n";
    assert_eq!(rules(&expect(empty, "gsd", &[])), ["no-tasks"]);
}

#[test]
fn a_test_driven_gsd_plan_has_its_feature_as_its_task() {
    expect(
        "<objective>Water</objective>\n<feature>\n<name>Timer</name>\n</feature>",
        "gsd",
        &["Timer"],
    );
}

#[test]
fn cursor_todos_win_over_the_body() {
    let draft = "---\nname: Pump\ntodos:\n  - id: dig\n    content: >-\n      Dig a\n      trench\n    \
                 status: completed\n  - id: lay\n    content: \"Lay: pipes\"\n    status: in_progress\n    \
                 dependencies:\n      - dig\n---\n- body\n";
    let found = expect(draft, "cursor", &["Dig a trench", "Lay: pipes"]);
    assert_eq!(column(&found, "line"), json!([5, 10]));
    assert_eq!(column(&found, "done"), json!([true, false]));
    assert_eq!(column(&found, "depends_on"), json!([[], ["dig"]]));

    let invalid = expect(&draft.replace('"', ""), "cursor", &["Dig a trench", "Lay: pipes"]);
    assert_eq!(invalid["tasks"], found["tasks"]);
    assert_eq!(rules(&invalid), ["front-matter"]);
}

#[test]
fn a_cursor_plan_without_todos_is_read_from_its_body() {
    expect("---\nname: Pump\ntodos: []\n---\n## Step 1: Dig\n", "claude", &["Dig"]);
    expect("# Pump\n## 1. Trench\nDeep.\n### To-dos\n- [ ] Dig\n", "cursor", &["Dig"]);
}

#[test]
fn the_strings_of_a_json_array_are_taken_whole() {
    let tasks = ["- [x] Task 1: **a**\nb (depends on Task 9)", "# c "];
    let found = expect(&serde_json::to_string_pretty(&tasks).unwrap(), "json", &tasks);
    assert_eq!(column(&found, "line"), json!([2, 3]));
    assert_eq!(rules(&expect(r#"["a", " ", 3]"#, "json", &["a"])), ["left-out"]);
    expect("[ ] Dig\n[x] Rake", "list", &["Dig", "Rake"]);
}

#[test]
fn task_master_ids_are_spelled_in_full() {
    let tasks = json!([
        {"id": 1, "title": "Dig", "status": "done", "details": "See plot.md"},
        {"id": "2", "title": "Lay", "dependencies": [1], "subtasks": [
            {"id": 1, "title": "Cut", "dependencies": [1], "status": "review"},
            {"id": 2, "title": "Join", "dependencies": ["1", "2.1"]},
        ]},
    ]);
    for draft in [json!({"tasks": tasks}), json!({"master": {"tasks": tasks}})] {
        let found = expect(&draft.to_string(), "taskmaster", &["Dig", "Lay", "Cut", "Join"]);
        assert_eq!(column(&found, "id"), json!(["1", "2", "2.1", "2.2"]));
        assert_eq!(column(&found, "depends_on"), json!([[], ["1"], ["1"], ["2.1"]]));
        assert_eq!(column(&found, "parent"), json!([null, null, 1, 1]));
        assert_eq!(column(&found, "done"), json!([true, false, false, false]));
    }
    let tagged = read(&json!({"a": {"tasks": tasks}, "b": {"tasks": tasks}}).to_string());
    assert_eq!(tagged["tasks"][7]["id"], "b:2.2");
    assert_eq!(tagged["tasks"][7]["depends_on"], json!(["b:2.1"]));
}

#[test]
fn json_that_is_broken_or_holds_no_list_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", "[\n\"Dig\",\n\"Rake").write("b.json", r#"{"name": "pump"}"#);
    sandbox.pde(&["tasks", "a.json"]).exits(1).stderr_has("a.json:3: invalid JSON");
    sandbox.pde(&["tasks", "b.json"]).exits(1).stderr_has("not a list of tasks");
    sandbox
        .write("c.json", "// mine\n[\"Dig\"]")
        .pde(&["tasks", "c.json"])
        .exits(1)
        .stderr_has("invalid JSON");
    sandbox.write("c.json", "[{\"a\":".repeat(50_000));
    sandbox.pde(&["tasks", "c.json"]).exits(1).stderr_has("invalid JSON");
}

#[test]
fn a_gsd_task_with_no_elements_keeps_its_words() {
    let found = expect("<task title=\"Dig\">\nSee docs/plot.md first.\n</task>", "gsd", &["Dig"]);
    assert_eq!(column(&found, "detail"), json!(["See docs/plot.md first."]));
    assert_eq!(column(&found, "files"), json!([["docs/plot.md"]]));
}

#[test]
fn cursor_todos_may_follow_a_comment_or_stand_in_phases() {
    let draft = "<!-- 5f2c -->\n---\ntodos:\n  - id: a\n    content: Dig plot #12\n---\n# Pump\n";
    let found = expect(draft, "cursor", &["Dig plot #12"]);
    assert_eq!((column(&found, "line"), rules(&found).len()), (json!([5]), 0));
    let draft = "---\ntodos: []\nphases:\n  - name: One\n    todos:\n      - content: Dig\n  \
                 - name: Two\n    todos:\n      - id: b\n        content: Rake\n---\nProse.\n";
    assert_eq!(column(&expect(draft, "cursor", &["Dig", "Rake"]), "line"), json!([6, 10]));
}
