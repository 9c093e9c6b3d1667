//! Plain lists and the checkbox dialects.

use serde_json::json;

use super::{column, expect, rules};

#[test]
fn every_marker_starts_a_task_and_only_a_cross_means_done() {
    let draft = "- Dig\n* [x] Rake\n+ [X] Sow\n1. [~] Water\n2)\tWeed\n• Prune “old” wood\n测试\n";
    let found =
        expect(draft, "list", &["Dig", "Rake", "Sow", "Water", "Weed", "Prune “old” wood", "测试"]);
    assert_eq!(column(&found, "done"), json!([false, true, true, false, false, false, false]));
    assert_eq!(column(&found, "line"), json!([1, 2, 3, 4, 5, 6, 7]));
}

#[test]
fn fences_comments_tables_and_front_matter_are_not_tasks() {
    let draft = "---\ntags:\n  - garden\n---\n# Plan\n\n- [ ] Wire the pump <!-- soon -->\n\n\
                 ```\n- [ ] sample\n```\n<!--\n- [ ] hidden\n-->\n| a | b |\n|---|---|\n| 1 | 2 |\n\n\
                 c | d\n--|--\n3 | 4\n\n***\n";
    assert!(rules(&expect(draft, "list", &["Wire the pump"])).is_empty());
}

#[test]
fn a_wrapped_bullet_is_one_task_and_sub_bullets_are_its_detail() {
    let draft = "- Wire the pump\n  to the timer\n  - use `src/relay.rs`\n- Flush the\npipes\n";
    let found = expect(draft, "list", &["Wire the pump to the timer", "Flush the pipes"]);
    assert_eq!(found["tasks"][0]["detail"], "- use `src/relay.rs`");
    assert_eq!(found["tasks"][0]["files"], json!(["src/relay.rs"]));
}

#[test]
fn bare_lines_are_tasks() {
    expect("- a\nb\n", "list", &["a", "b"]);
    expect(
        "wire the pump\nC#\n---\nflush pipes\n",
        "list",
        &["wire the pump", "C#", "flush pipes"],
    );
    expect("Wire the pump\n- Flush pipes\n", "list", &["Wire the pump", "Flush pipes"]);
    expect("Add tests\n- Flush pipes\n", "list", &["Add tests", "Flush pipes"]);
    expect("For today:\nflush pipes\n", "list", &["flush pipes"]);
    expect("**Wire the pump**\n**Flush pipes**\n", "list", &["Wire the pump", "Flush pipes"]);
    expect("Wire the pump\n  Flush pipes\n", "list", &["Wire the pump", "Flush pipes"]);
}

#[test]
fn captions_name_the_section() {
    let draft = "Soon\n====\n\n- Dig\n\n**Spring**\n- Sow\n\nWhen it is dry:\n- Water\n";
    let found = expect(draft, "list", &["Dig", "Sow", "Water"]);
    assert_eq!(column(&found, "section"), json!(["Soon", "Spring", "When it is dry"]));
    expect("- Beds:\n  - Dig\n  - Rake\n", "list", &["Dig", "Rake"]);
    expect("## 1. Beds\n- Dig\n## 2. Lawn\n- Mow\n", "list", &["Dig", "Mow"]);
}

#[test]
fn prose_and_notes_around_a_list_are_left_out_aloud() {
    let draft = "We need water by May.\n\n- Dig\n- Rake\n\n## Notes\n\n- The soil is clay\n";
    let found = expect(draft, "list", &["Dig", "Rake"]);
    assert_eq!(found["diagnostics"][0]["message"], "2 lines were not read as tasks (lines 1, 8)");
}

#[test]
fn a_fence_that_never_closes_is_reported() {
    assert_eq!(rules(&expect("- Dig\n```\n- Rake\n", "list", &["Dig"])), ["unclosed-block"]);
    assert!(rules(&expect("- Dig\n```\n- Rake\n```", "list", &["Dig"])).is_empty());
}

#[test]
fn numbers_are_ids_only_where_they_count_the_tasks() {
    assert_eq!(
        column(&expect("1. Dig\n2. Rake", "list", &["Dig", "Rake"]), "id"),
        json!(["1", "2"])
    );
    assert_eq!(
        column(&expect("1. Dig\n1. Rake", "list", &["Dig", "Rake"]), "id"),
        json!([null, null])
    );
    let tasks = ["2.0 release notes", "T5 tuning", "Fix 2 leaks", "Fix #12: a leak"];
    expect(&format!("- {}", tasks.join("\n- ")), "list", &tasks);
}

#[test]
fn speckit_tasks_have_codes_and_marks() {
    let draft = "## Format\n- **[P]**: parallel\n\n## Phase 1: Setup\n\n\
                 - [X] T001 Create src/pump.rs\n- [ ] **T002** [P] [US1] Test it\n\
                 - [~] T002a [US1] [P] Time it\n- [ ] Forgot an id\n\n## Notes\n- [P] tasks = apart\n";
    let found = expect(draft, "speckit", &["Create src/pump.rs", "Test it", "Time it"]);
    assert_eq!(column(&found, "id"), json!(["T001", "T002", "T002a"]));
    assert_eq!(column(&found, "parallel"), json!([false, true, true]));
    assert_eq!(column(&found, "done"), json!([true, false, false]));
    assert_eq!(found["diagnostics"][0]["line"], 9);
}

#[test]
fn kiro_children_know_their_parent_however_they_are_indented() {
    let draft = "# Implementation Plan\n\n- [-] 1. Beds\n\n\n  - [x] 1.1 Dig\n    - go deep\n    \
                 - _Requirements: 1.1_\n- [ ]* 1.2 Rake\n- [ ] 2. Checkpoint - look\n";
    let found = expect(draft, "kiro", &["Beds", "Dig", "Rake", "Checkpoint - look"]);
    assert_eq!(column(&found, "parent"), json!([null, 0, 0, null]));
    assert_eq!(column(&found, "optional"), json!([false, false, true, false]));
    assert_eq!(column(&found, "checkpoint"), json!([false, false, false, true]));
    assert_eq!(column(&found, "depends_on"), json!([[], [], [], []]));
}

#[test]
fn in_openspec_every_checkbox_is_a_task() {
    let draft =
        "## 1. Beds\n- [x] 1.1 Dig\n  - [ ] Lift stones\n## 2. Verification\n- [ ] 2.1 Look\n";
    expect(draft, "openspec", &["Dig", "Lift stones", "Look"]);
    let unnumbered = "## Phase 1: Beds\nWhy.\n- [x] Dig\n## Verification\n- [ ] Look\n";
    expect(unnumbered, "list", &["Dig", "Look"]);
    let with_notes = "## Tasks\n- [x] Dig\n## Verification\n- [ ] Look\n## Notes\n- Clay\n";
    expect(with_notes, "list", &["Dig", "Look"]);
    let with_criteria = "## Success criteria\n- [ ] It is flat\n## Beds\n- [✓] Dig\n";
    let found = expect(with_criteria, "list", &["Dig"]);
    assert_eq!((rules(&found), column(&found, "done")), (vec!["left-out"], json!([true])));
}
