//! Dependencies that a plan declares in words.

use serde_json::{Value, json};

use super::{column, read};

fn needs_of_last(draft: &str) -> Value {
    column(&read(draft), "depends_on").as_array().unwrap().last().unwrap().clone()
}

fn after_three_codes(words: &str) -> Value {
    needs_of_last(&format!("- [ ] T001 a\n- [ ] T002 b\n- [ ] T003 c\n- [ ] T004 Go{words}"))
}

#[test]
fn declared_dependencies_are_spelled_as_the_ids_are() {
    assert_eq!(after_three_codes(" (depends on T001, T3)"), json!(["T001", "T003"]));
    assert_eq!(after_three_codes(" — blocked by T001-T003"), json!(["T001", "T002", "T003"]));

    assert_eq!(after_three_codes(" (after T002)"), json!(["T002"]));
    assert_eq!(
        after_three_codes("\n  - **Depends on:** T001 (a) and T002"),
        json!(["T001", "T002"])
    );
    assert_eq!(
        after_three_codes("\n## Dependencies\n- T001 blocks T004\n- T004 depends on T002"),
        json!(["T001", "T002"])
    );
    assert_eq!(
        needs_of_last("## Task 1: a\n## Task 2: b\n## Task 3: c\nDependencies: Tasks 1 & 2"),
        json!(["1", "2"])
    );
    assert_eq!(needs_of_last("- [ ] 1.1 a\n- [ ] 1.2 b (depends on 1.1)"), json!(["1.1"]));
    assert_eq!(
        needs_of_last("- [ ] 1.1 a\n- [ ] 1.2 b\n- [ ] 2.1 c (depends on task 1)"),
        json!(["1.1", "1.2"])
    );
    assert_eq!(
        needs_of_last("## Phase 1: a\nA.\n## Phase 2: b\nDepends on: Phase 1"),
        json!(["1"])
    );
}

#[test]
fn a_plainly_named_task_is_kept_even_if_it_does_not_exist() {
    assert_eq!(after_three_codes(" (depends on T009)"), json!(["T009"]));
    assert_eq!(needs_of_last("## Task 1: a\n**Depends on:** Task 7"), json!(["7"]));
}

#[test]
fn no_dependency_is_invented() {
    assert_eq!(needs_of_last("## Task 1: a\n## Task 2: b\n- Run it (after Step 1)"), json!([]));
    for words in [
        " (no longer depends on T001)",
        " (depends on US1 and Phase 2)",
        " (depends on T009 of the billing plan)",
        " (after T099)",
        " (depends on S3, 2 queues)",
        "\n  - T002 depends on T001",
        "\n  - Dependencies: none",
    ] {
        assert_eq!(after_three_codes(words), json!([]), "{words}");
    }
    for words in [
        "(depends on 1 service)",
        "(depends on 3.2.0)",
        "(requires 1)",
        "(depends on #1)",
        "\n   Depends on: S3",
        "\n   Depends on: #123",
    ] {
        assert_eq!(needs_of_last(&format!("1. a\n2. b {words}")), json!([]), "{words}");
    }
}

#[test]
fn a_remark_may_order_lists_and_chains() {
    for remark in [
        "T001, T002 block T004",
        "T001-T002 before T004",
        "T003-T004 depend on T001, T002",
        "T001 → T004\n- T001 -> T002 -> T004",
        "T004 requires T001 and T002",
    ] {
        let needs = after_three_codes(&format!("\n## Dependencies\n- {remark}"));
        assert_eq!(needs, json!(["T001", "T002"]), "{remark}");
    }
    let backward = read("- [ ] T001 a\n- [ ] T002 b (depends on T001)\n## Order\n- T002 → T001");
    assert_eq!(column(&backward, "depends_on"), json!([[], ["T001"]]));
}
