//! The Markdown plans of other planning tools.

use serde_json::json;

use super::{column, expect, rules};

const TWO: &[&str] = &["Wire the pump", "Flush pipes"];

#[test]
fn compound_engineering_units_are_tasks_and_their_lists_are_detail() {
    let draft = "---\ntitle: Pump\n---\n# Pump\n## Requirements\n- R1. Water flows\n\
                 ## Scope Boundaries\n- No new well\n## Implementation Units\n\n\
                 ### U1. Dig\n**Dependencies:** None.\n\n\
                 ### U2. Wire the pump\n- **Requirements:** R1, R3-R4 (origin F2)\n- **Dependencies:** U1.\n\
                 - **Files:** `src/pump.rs` (new),\n  `src/main.rs` (modify)\n\
                 - **Test scenarios:**\n  1. It hums\n\n\
                 ### U4. Flush pipes\n**Dependencies:** U1-U2.\n";
    let found = expect(draft, "compound", &["Dig", "Wire the pump", "Flush pipes"]);
    assert_eq!(column(&found, "id"), json!(["U1", "U2", "U4"]));
    assert_eq!(column(&found, "depends_on"), json!([[], ["U1"], ["U1", "U2"]]));
    let wire = &found["tasks"][1];
    assert_eq!(wire["requirements"], json!(["R1", "R3", "R4"]));
    assert_eq!(
        (&wire["creates"], &wire["changes"]),
        (&json!(["src/pump.rs"]), &json!(["src/main.rs"]))
    );
    assert_eq!(
        (&found["title"], &found["constraints"]),
        (&json!("Pump"), &json!(["Scope: No new well"]))
    );
    assert!(rules(&found).is_empty());
}

#[test]
fn an_older_unit_is_a_checkbox_with_its_fields_unindented() {
    let draft = "# Pump\n## Implementation Units\n\n- [x] **Unit 1: Wire the pump**\n\n\
                 **Files:**\n- Create: `src/pump.rs`\n\n**Verification:**\n- It hums\n\n\
                 - [ ] **Unit 2: Flush pipes**\n\n**Dependencies:** Unit 1\n\n## Risks\n- Frost\n";
    let found = expect(draft, "compound", TWO);
    assert_eq!(column(&found, "state"), json!(["done", "open"]));
    assert_eq!(column(&found, "depends_on"), json!([[], ["1"]]));
    assert_eq!(column(&found, "files"), json!([["src/pump.rs"], []]));
    assert_eq!(column(&found, "section"), json!(["Implementation Units", "Implementation Units"]));
}

#[test]
fn an_execplan_has_its_tasks_under_progress() {
    let draft = "# Pump\n## Progress\n- [x] (2026-03-01 14:05Z) Wire the pump\n- [ ] Flush pipes\n\
                 ## Surprises & Discoveries\n- Observation: clay\n## Decision Log\n- Decision: dig\n\
                 ## Plan of Work\n### Step 1: Wire it\n## Concrete Steps\n1. Wire it\n2. Flush\n";
    let found = expect(draft, "execplan", TWO);
    assert_eq!(column(&found, "state"), json!(["done", "open"]));
    assert!(rules(&found).is_empty());
}

#[test]
fn bmad_has_its_tasks_in_one_section() {
    let story = "# Story 1.2: Pump\nStatus: ready-for-dev\n## Acceptance Criteria\n1. It flows\n\
                 ## Tasks / Subtasks\n- [ ] Task 1: Power (AC: #1, #3)\n  - [x] 1.1 Wire the pump\n\
                 ## Dev Notes\n- Clay\n### Project Structure Notes\n- Flat\n\
                 ## Dev Agent Record\n### Completion Notes List\n- Wired\n### File List\n- a.rs\n";
    let found = expect(story, "bmad", &["Power (AC: #1, #3)", "Wire the pump"]);
    assert_eq!(column(&found, "parent"), json!([null, 0]));
    assert_eq!(found["tasks"][0]["requirements"], json!(["AC1", "AC3"]));
    assert!(rules(&found).is_empty());
    let spec = "## Code Map\n- `a.rs` -- the pump\n## Tasks & Acceptance\n\n**Execution:**\n\
                - [ ] Wire the pump\n- [ ] Flush pipes\n\n**Acceptance Criteria:**\n- It flows\n\
                ## Open Questions\n- [ ] Which pump?\n";
    expect(spec, "bmad", TWO);
    expect("**Setup:**\n- [ ] Wire the pump\n\n**Execution:**\n- [ ] Flush pipes\n", "list", TWO);
}

#[test]
fn a_backlog_file_is_one_task() {
    let draft = "---\nid: task-7\ntitle: Wire pump #2\nstatus: In Progress\ndependencies:\n  - task-3\n---\n\
                 ## Description\nSee docs/pump.md.\n## Acceptance Criteria\n<!-- AC:BEGIN -->\n\
                 - [x] #1 It hums\n- [ ] #2 It flows\n<!-- AC:END -->\n";
    let found = expect(draft, "backlog", &["Wire pump #2"]);
    let task = &found["tasks"][0];
    assert_eq!((&task["id"], &task["state"]), (&json!("task-7"), &json!("in_progress")));
    assert_eq!(
        (&task["depends_on"], &task["files"]),
        (&json!(["task-3"]), &json!(["docs/pump.md"]))
    );
    let sandbox = crate::support::Sandbox::new();
    sandbox.write("backlog/tasks/task-7.md", draft).pde(&["check", "backlog/tasks/task-7.md"]).ok();
    expect("---\nid: adr-1\ntitle: Pumps\nstatus: accepted\n---\n- Dig\n", "list", &["Dig"]);
}

#[test]
fn conductor_marks_are_no_part_of_a_task() {
    let stop = "Conductor - User Manual Verification 'Power'";
    let draft = format!(
        "## Phase 1: Power [checkpoint: 9c41be2]\n- [x] Task: Dig 3fa9c01\n- [x] Task: Lay it [1234567]\n\
         - [~] Task: Wire the pump\n    - [ ] Mend what is defaced\n- [ ] Task: {stop}\n"
    );
    let found = expect(
        &draft,
        "conductor",
        &["Dig", "Lay it", "Wire the pump", "Mend what is defaced", stop],
    );
    assert_eq!(column(&found, "state"), json!(["done", "done", "in_progress", "open", "open"]));
    assert_eq!(column(&found, "checkpoint"), json!([false, false, false, false, true]));
    assert_eq!(found["tasks"][0]["section"], "Phase 1: Power");
}

#[test]
fn each_of_kiros_waves_follows_the_one_before() {
    let draft = |waves: &str| {
        format!(
            "- [ ] 1. Beds\n  - [-] 1.1 Dig\n  - [ ] 1.2 Rake\n    - _Requirements: 2.1, 3.4_\n- [ ] 2. Sow\n\
             ## Task Dependency Graph\n```\n1 -> 2\n```\n```json\n{{\"waves\": [{waves}]}}\n```\n"
        )
    };
    let tasks = ["Beds", "Dig", "Rake", "Sow"];
    let waves =
        r#"{"id": 0, "tasks": ["1.1", "1.2"]}, {"id": 1, "tasks": []}, {"id": 2, "tasks": [2]}"#;
    let found = expect(&draft(waves), "kiro", &tasks);
    assert_eq!(column(&found, "depends_on"), json!([[], [], [], ["1.1", "1.2"]]));
    assert_eq!(found["tasks"][1]["state"], "in_progress");
    assert_eq!(found["tasks"][2]["requirements"], json!(["2.1", "3.4"]));
    assert!(rules(&found).is_empty());
    for damaged in [r#"{"tasks": ["9.9"]}"#, "{"] {
        assert_eq!(rules(&expect(&draft(damaged), "kiro", &tasks)), ["unread-dependency"]);
    }
}

#[test]
fn a_file_is_to_be_created_or_changed_only_where_the_plan_says_so() {
    for (words, creates, changes) in [
        ("Create `a.rs` like b.rs", vec!["a.rs"], vec![]),
        ("Create the Pump model in src/a.rs", vec!["src/a.rs"], vec![]),
        ("Update the parser in a.rs", vec![], vec!["a.rs"]),
        (
            "Go\n  - Create: `a.rs`, `b.rs`\n  - Modify: `c.rs:4-9` (see d.rs)",
            vec!["a.rs", "b.rs"],
            vec!["c.rs"],
        ),
        ("Go\n  - Files to modify:\n    - `a.rs`", vec![], vec!["a.rs"]),
        ("Create or update a.rs", vec![], vec![]),
        ("Update the links to a.rs", vec![], vec![]),
        ("Add a flag to a.rs", vec![], vec![]),
    ] {
        let task = super::read(&format!("- [ ] {words}\n"))["tasks"][0].take();
        let list = |key: &str| task.get(key).cloned().unwrap_or(json!([]));
        assert_eq!((list("creates"), list("changes")), (json!(creates), json!(changes)), "{words}");
    }
}

#[test]
fn requirements_and_constraints_are_kept() {
    let draft = "# Tasks: Pump\n**Constraints:** stay offline\n## Out of scope\n- Wells\n## Work\n\
                 - [ ] T001 [P] [US2] Dig (FR-001 through FR-003, SC-1) with UTF-8\n";
    let found = super::read(draft);
    assert_eq!(
        found["tasks"][0]["requirements"],
        json!(["US2", "FR-001", "FR-002", "FR-003", "SC-1"])
    );
    assert_eq!(found["constraints"], json!(["stay offline", "Out of scope: Wells"]));
    let found = expect("## Tasks\n- [ ] Dig\n## Non-goals\n- [ ] Wells\n", "list", &["Dig"]);
    assert_eq!(found["constraints"], json!(["Out of scope: Wells"]));
    let gsd = "---\nrequirements:\n  - PUMP-01\n  - PUMP-02\nwave: 1\n---\n<objective>\nWater the beds\n\
               </objective>\n<task><name>Dig</name><files>a.rs (new), b.rs</files></task>\n";
    let found = super::read(gsd);
    assert_eq!(
        (&found["title"], &found["requirements"]),
        (&json!("Water the beds"), &json!(["PUMP-01", "PUMP-02"]))
    );
    assert_eq!(found["tasks"][0]["creates"], json!(["a.rs"]));
}
