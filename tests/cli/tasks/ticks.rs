//! The bytes that a tick changes, in each dialect.

use crate::support::{Sandbox, saved_forms};

/// Drafts whose task on the given line is open. `«a|b»` is `a` before the tick and `b` after it.
const DRAFTS: &[(usize, &str)] = &[
    (2, "- [X] T001 Café\n- [« |X»] T002 Dig\n"),
    (1, "«☐|☑» Dig\n☐ Café\n"),
    (1, "- Dig the\n  café«| (done)»  \n- Rake\n"),
    (2, "-\u{a0}Rake\r\n-\u{a0}Café\u{200b} au\u{a0}lait«| (done)»\r\n"),
    (2, "**Café**\n**Dig**«| (done)»\n"),
    (1, "## Step 1: Café«| (done)»\nSoon.\n## Step 2: Rake\n"),
    (1, "## [« |x»] Step 1: Dig\n## Step 2: Café\n"),
    (
        1,
        "### Task 1: Café\n- [« |x»] **Step 1: Lift**\n- [-] Skip\n- [« |x»] Turn\n### Task 2: Rake\n- [ ] Pull\n",
    ),
    (1, "### Task 1: Café\n**Status:** «Todo|Done»\n"),
    (2, "## Implementation Units\n### U1. Café«| (done)»\n- **Goal:** Dig\n"),
    (2, "## Progress\n- [« |x»] (2026-03-01) Café\n## Decision Log\n"),
    (2, "## Tasks / Subtasks\n- [« |x»] Café\n"),
    (1, "- [« |x»] Task: Café\n  - [ ] Dig\n"),
    (1, "<task type=\"auto\"«| done=\"true\"»>\n<name>Café</name>\n<done>Flat</done>\n</task>\n"),
    (1, "<task status='«pending|done»'><name>Café</name></task>\n"),
    (
        4,
        "---\ntodos:\n  - status: «pending|completed»\n    content: Café\n  - content: Rake\n    status: pending\n---\n",
    ),
    (
        3,
        "---\nid: task-1\ntitle: Café\nstatus: '«To Do|Done»'\ndependencies: []\n---\n- [ ] #1 Flat\n",
    ),
    (2, "{\"tasks\": [\n{\"title\": \"Café\", \"status\": \"«pending|done»\"}]}\n"),
    (2, "[\n{\"title\": \"Café\", \"done\": «false|true»}]\n"),
    (2, "[\n{\"number\": 1, \"title\": \"Café\", \"state\": \"«OPEN|CLOSED»\"}]\n"),
    (
        2,
        "tasks:\n  - title: Café\n    status: «todo|finished» # mine\n  - {title: Rake, status: finished}\n  - {title: Sow, status: todo}\n",
    ),
    (2, "Title;Notes;Status\nCafé;\"a;b\";\"«To Do|Done»\"\nRake;;To Do\n"),
    (4, "| Task | Done |\n|-|-|\n| Rake | ✓ |\n| Café | «|✓» |\n| Sow | |\n"),
    (3, "| Task | Owner |\n|-|-|\n| Café«| (done)» | me |\n"),
    (2, "```markdown\n- [« |x»] Café\n```\n"),
];

fn before_and_after(draft: &str) -> [String; 2] {
    [0, 1].map(|side| {
        let parts = draft.split(['«', '»']).enumerate();
        parts
            .map(|(at, part)| if at % 2 == 0 { part } else { part.split('|').nth(side).unwrap() })
            .collect()
    })
}

#[test]
fn a_tick_changes_only_its_mark_and_is_undone_exactly() {
    let sandbox = Sandbox::new();
    for (line, draft) in DRAFTS {
        let ([before, after], line) = (before_and_after(draft), line.to_string());
        sandbox.write("plan.txt", &before).pde(&["tick", "plan.txt", "--line", &line]).ok();
        assert_eq!(sandbox.read("plan.txt"), after);
        sandbox.pde(&["tick", "plan.txt", "--line", &line, "--undo"]).ok();
        assert_eq!(sandbox.read("plan.txt"), before);
    }
}

#[test]
fn a_missing_status_is_added_with_the_files_own_line_ends() {
    let sandbox = Sandbox::new();
    for draft in [
        "[{\"title\": \"Café au lait\"«|, \"status\": \"done\"»}]\n",
        "tasks:\n  - title: >-\n      Café au\n      lait\n    needs: []«|\n    status: done»\n\n  - title: Rake\n",
        "tasks:\n  - {title: \"Café au lait\"«|, status: done»}\n",
        "---\ntodos:\n  - id: 1\n    content: Café au lait«|\n    status: completed»\n---\n",
        "- Café au lait«| (done)»\n- Rake it\n",
    ] {
        let [before, after] = before_and_after(draft);
        for ((form, before), (_, after)) in
            saved_forms(&before).into_iter().zip(saved_forms(&after))
        {
            if form == "non-breaking spaces" {
                // What is added has plain spaces.
                continue;
            }
            sandbox.write("plan.txt", before).pde(&["tick", "plan.txt", "1"]).ok();
            assert_eq!(std::fs::read(sandbox.path("plan.txt")).unwrap(), after, "{form}: {draft}");
        }
    }
}

#[test]
fn a_tick_that_has_no_place_is_refused_with_the_way_out() {
    let sandbox = Sandbox::new();
    for (draft, flags, way_out) in [
        ("[\"Dig\"]", &["1"][..], "give each task a status"),
        ("Title,Owner\nDig,me\n", &["1"], "add a column called Status"),
        ("{\"id\":\"b-1\",\"title\":\"Dig\",\"status\":\"open\"}\n", &["b-1"], "bd close"),
        ("## Done\n- Dig\n", &["1", "--undo"], "edit the heading"),
    ] {
        let args = [&["tick", "plan.txt"], flags].concat();
        sandbox.write("plan.txt", draft).pde(&args).exits(1).stderr_has(way_out);
        assert_eq!(sandbox.read("plan.txt"), draft);
    }
}

#[test]
fn a_plan_is_found_wherever_its_tool_keeps_it() {
    for file in [
        "TODO",
        "docs/plans/2026-03-01-pump.md",
        "specs/001-pump/tasks.md",
        ".kiro/specs/pump/tasks.md",
        "openspec/changes/pump/tasks.md",
        ".cursor/plans/pump.plan.md",
        "conductor/tracks/pump/plan.md",
        "docs/stories/1.2.pump.md",
    ] {
        let sandbox = Sandbox::new();
        for other in
            ["docs/plans/README.md", "specs/001-pump/spec.md", "docs/plans/plan-template.md"]
        {
            sandbox.write(other, "- [ ] Rake\n");
        }
        assert_eq!(
            sandbox.write(file, "- [ ] Dig\n").json(&["next"])["task"]["task"],
            "Dig",
            "{file}"
        );
    }
}

#[test]
fn a_task_that_ends_in_emphasis_can_be_ticked() {
    let sandbox = Sandbox::new();
    sandbox.write("PLAN.md", "1. Dig *deep*\n2. Fill in_\n").pde(&["tick", "PLAN.md", "1,2"]).ok();
    assert_eq!(sandbox.read("PLAN.md"), "1. Dig *deep* (done)\n2. Fill in_ (done)\n");
}
