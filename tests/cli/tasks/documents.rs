//! Plan documents, whose tasks are headings or stand in one section.

use serde_json::json;

use super::{column, expect, read, rules};
use crate::support::texts;

const TWO: &[&str] = &["Wire the pump", "Flush pipes"];

#[test]
fn one_plan_written_three_ways_gives_the_same_tasks() {
    expect("- Wire the pump\n- Flush pipes", "list", TWO);
    expect("### Task 1: Wire the pump\n### Task 2: Flush pipes", "claude", TWO);
    let xml = "<tasks><task type=\"auto\"><name>Task 1: Wire the pump</name><action>if a < b && c\
               </action></task><task><name>Task 2: Flush pipes</name></task></tasks>";
    assert_eq!(expect(xml, "gsd", TWO)["tasks"][0]["detail"], "if a < b && c");
}

#[test]
fn a_superpowers_task_is_done_when_all_its_steps_are() {
    let draft = "# Pump\n\n### Task 1: Wire the pump\n\n**Files:**\n- Modify: `src/pump.rs:4-9`\n\n\
                 - [x] **Step 1: Read docs/pump.md**\n\n```md\n### Task 9: Sample\n```\n\n\
                 ### Task 2: Flush pipes\n- [x] **Step 1: Open**\n- [ ] **Step 2: Close**\n";
    let found = expect(draft, "superpowers", TWO);
    assert_eq!(column(&found, "done"), json!([true, false]));
    assert_eq!(column(&found, "files"), json!([["src/pump.rs"], []]));
}

#[test]
fn a_fence_inside_a_fence_or_an_item_hides_no_task() {
    for code in [
        "```markdown\n# Use\n```sh\npump\n```\n```",
        "```python\nPROMPT = '''\n```json\n{}\n```\n'''\n```",
        "```rust\nlet reply = \"\n```json\n{}\n```\";\n```",
        "1. ```sh\n   pump\n   ```",
    ] {
        let draft =
            format!("### Task 1: Wire the pump\n{code}\n### Task 2: Flush pipes\n```sh\nls\n```\n");
        assert!(rules(&expect(&draft, "claude", TWO)).is_empty(), "{code}");
    }
}

#[test]
fn a_remark_about_a_task_is_no_task() {
    let draft = "## Tasks\n### Task 1: Wire the pump\n### Task 2: Flush pipes\n\
                 ## Review\n### Task 1 rationale\n### Task 1-2 Summary\n";
    expect(draft, "claude", TWO);
    let draft = "- [ ] T001 Wire the pump\n- [ ] T002 Flush pipes\n\
                 ## Checklist\n- [x] T002 has a test\n- [x] T001-T002 name their files\n";
    assert_eq!(rules(&expect(draft, "speckit", TWO)), ["left-out"]);
}

#[test]
fn a_code_may_be_quoted_struck_or_shared() {
    let draft = "- [ ] `T001` Dig\n- [ ] ~~T002 Rake~~ (no)\n- [ ] T003, T004 Sow\n";
    let found = expect(draft, "speckit", &["Dig", "Rake (no)", "T004 Sow"]);
    assert_eq!(column(&found, "id"), json!(["T001", "T002", "T003"]));
    let found = expect("### T001 [P]: Wire the pump\n### - [x] T002 Flush pipes\n", "claude", TWO);
    assert_eq!(column(&found, "done"), json!([false, true]));
}

#[test]
fn a_sections_name_does_not_displace_the_work_beside_it() {
    expect("## Fixes\n- Wire the pump\n## Chores\n- Flush pipes\n## Notes\n- Ask\n", "list", TWO);
    let draft = "## Garden\n- Wire the pump\n- Flush pipes\n## Test plan\n- [ ] Wet\n- [ ] Quiet\n";
    expect(draft, "list", TWO);
    let draft = "- [ ] 1.1 Dig\n## Success criteria\n- [ ] Wet\n- [ ] Quiet\n";
    expect(draft, "openspec", &["Dig", "Wet", "Quiet"]);
}

#[test]
fn a_plan_document_gives_its_steps_and_not_its_background() {
    for work in [
        "## Implementation\n### 1. Wire the pump\nSoon.\n### 2. Flush pipes\n- slowly\n",
        "## Step 1: Wire the pump\n### 1a. Red\n## Step 2 — Flush pipes\n",
        "## Plan\n### Phase 1: Power\n#### 1.1 Wire the pump\n### Phase 2: Flush pipes\nSoon.\n",
        "## Steps\n1. **Wire the pump**\n   - red first\n2. Flush pipes\n",
        "## Approach\n**Step 1: Wire the pump**\n- red first\n\n**Step 2: Flush pipes**\n- slowly\n",
        "## Changes\n### Wire the pump\nSoon.\n### Flush pipes\nSlowly.\n",
        "## Files to Modify\n### 1. Wire the pump\n- red\n### 2. Flush pipes\n- slowly\n",
        "## Design\n### 1. Gravity\nNo.\n## Implementation Steps\n### 1. Wire the pump\n### 2. Flush pipes\n",
        "## Phase 1: Wire the pump\n**1. Red**\n\nFirst.\n## Phase 2: Flush pipes\nSlowly.\n",
        "## Implementation\n### 1. Wire the pump\n#### 1. Red\n#### 2. Blue\n### 2. Flush pipes\n",
        "## Design\n### 1. Gravity\nNo.\n## Implementation Order\n1. Wire the pump\n2. Flush pipes\n",
        "## Design\n### 1. Gravity\nNo.\n## Changes\n### Wire the pump\nSoon.\n### Flush pipes\nNow.\n",
        "## Summary of Changes\n### 1. Wire the pump\nSoon.\n### 2. Flush pipes\nSlowly.\n",
        "## Changes\n### 1. Wire the pump\nSoon.\n## Cleaning\n### 2. Flush pipes\nSlowly.\n",
        "## Step 1: Wire the pump\n## Step 2: Flush pipes\n## Rollout\n### Stage 1: Lawn\nSoon.\n",
    ] {
        let draft = format!(
            "# Pump plan\n\n## Context\n- It is dry\n### 1. Why\nNo rain.\n\n{work}\n\
             ## Verification\n1. Open the tap\n- [ ] Water flows\n"
        );
        expect(&draft, "claude", TWO);
    }
}

#[test]
fn numbered_chapters_are_not_steps() {
    let draft = "# Pump\n## 1. Overview\nDry.\n## 2. Architecture\nA pump.\n### 2.1 Motor\nSmall.\n\
                 ## 3. Implementation\n### 3.1 Wire the pump\nSoon.\n### 3.2 Flush pipes\nLater.\n\
                 ## 4. Risks\n- Frost\n";
    expect(draft, "claude", TWO);
}

#[test]
fn a_step_may_be_named_like_a_section() {
    let draft = "# Pump\n## Implementation\n### 1. Auth context\nA.\n### 2. Verification\nB.\n";
    expect(draft, "claude", &["Auth context", "Verification"]);
    let bare = "# Pump\n## 1. Add the context\nA.\n## 2. Apply the changes\nB.\n## 3. Ship\nC.\n";
    expect(bare, "claude", &["Add the context", "Apply the changes", "Ship"]);
}

#[test]
fn a_heading_can_say_that_it_is_done() {
    let draft = "## Step 1: A ✅\n## Step 2: B (done)\n## [x] Step 3: C\n## Step 4: D\n\
                 **Status:** Completed\n## Step 5: E (not done)\n";
    let found = expect(draft, "claude", &["A", "B", "C", "D", "E (not done)"]);
    assert_eq!(column(&found, "done"), json!([true, true, true, true, false]));
}

#[test]
fn a_list_outside_the_steps_is_left_out_aloud() {
    let draft = "## Step 1: Wire the pump\n## Step 2: Flush pipes\n## Afterwards\n- Mop up\n";
    assert_eq!(rules(&expect(draft, "claude", TWO)), ["left-out"]);
}

#[test]
fn steps_may_be_lettered() {
    for (ids, mark) in [
        (["A", "B"], "."),
        (["A", "B"], ")"),
        (["A1", "A2"], ":"),
        (["A1", "B1"], " —"),
        (["A.1", "A.2"], ""),
    ] {
        let [first, second] = ids;
        let draft = format!(
            "# Pump\n## Context\nDry.\n## {first}{mark} Wire the pump ✅\nSoon.\n\
             ## {second}{mark} Flush pipes\nLater.\n"
        );
        let found = expect(&draft, "claude", TWO);
        assert_eq!(column(&found, "id"), json!(ids));
        assert_eq!(column(&found, "done"), json!([true, false]));
    }
}

#[test]
fn a_letter_groups_its_numbered_steps() {
    for (first, second) in [("Part A: Power", "Part B: Water"), ("A. Power", "B. Water")] {
        let draft = format!(
            "# Pump\n## {first}\n### A1. Wire the pump\nSoon.\n\
             ## {second}\n### B1. Flush pipes\nDepends on: A1\n"
        );
        assert_eq!(column(&expect(&draft, "claude", TWO), "depends_on"), json!([[], ["A1"]]));
    }
}

#[test]
fn letters_outside_a_series_are_words() {
    for titles in [["S3: upload logs", "H2: shrink it"], ["A4: print it", "D3: draw it"]] {
        let [first, second] = titles;
        let draft =
            format!("# Logs\n## Context\nWhy.\n## Steps\n### {first}\nA.\n### {second}\nB.\n");
        assert_eq!(column(&expect(&draft, "claude", &titles), "id"), json!([null, null]));
    }
}

#[test]
fn a_word_like_a_letter_id_is_part_of_its_sections_name() {
    for name in ["Q3 Goals", "V2 Scope", "P0: Requirements"] {
        expect(&format!("## Bugs\n- Wire the pump\n## {name}\n- Flush pipes\n"), "list", TWO);
    }
}

#[test]
fn lettered_options_and_parts_are_not_steps() {
    let options = "# Pump\n## Context\nDry.\n## Options\n### A. Diesel\nLoud.\n### B. Solar\nSlow.\n\
                   ## Steps\n1. Wire the pump\n2. Flush pipes\n";
    assert_eq!(rules(&expect(options, "claude", TWO)), [""; 0]);
    let parts =
        "## 1. Wire the pump\n### A. Live\nRed.\n### B. Earth\nGreen.\n## 2. Flush pipes\nAll.\n";
    assert_eq!(rules(&expect(parts, "claude", TWO)), [""; 0]);
}

#[test]
fn a_numbered_heading_outside_the_steps_is_left_out_aloud() {
    for (draft, line) in [
        ("## Task 1: Wire the pump\n## Task 2: Flush pipes\n## Step 3: Mop up\n", 3),
        (
            "## Changes\n### 1. Wire the pump\nA.\n### 2. Flush pipes\nB.\n## Yard\n### 1. Mop up\n",
            7,
        ),
    ] {
        let found = expect(draft, "claude", TWO);
        assert_eq!(rules(&found), ["left-out"]);
        assert_eq!(found["diagnostics"][0]["line"], line);
    }
}

#[test]
fn paragraphs_are_the_work_where_only_the_background_has_lists() {
    let draft = "# Leaky pond\n\n## Context\nThe pond drains overnight.\n\n## Root cause\n\
        1. The liner is torn\n2. The pump drips\n\n## Fix\n\nPatch the liner.\n\nReseal the pump.\n\n\
        ## Verification\n- Fill the pond\n";
    expect(draft, "list", &["Patch the liner.", "Reseal the pump."]);
}

#[test]
fn a_heading_between_two_steps_is_reported() {
    let steps = |between: &str| {
        format!(
            "# Pond\n\n## Steps\n### Step 1: Dig\nDeep.\n### {between}\nSo.\n### Step 2: Fill\n"
        )
    };
    assert_eq!(rules(&expect(&steps("Lay the liner"), "claude", &["Dig", "Fill"])), ["left-out"]);
    assert_eq!(rules(&read(&steps("Notes"))), [""; 0]);
}

#[test]
fn a_phase_names_the_section_where_its_own_heading_only_announces_work() {
    let draft = "# Pond\n\n## Phase 1: Hole\n### Changes Required:\n#### 1. Dig\nDeep.\n\n\
        ## Phase 2: Water\n### Plumbing\n#### 1. Fill\nSlowly.\n";
    let found = expect(draft, "claude", &["Dig", "Fill"]);
    assert_eq!(column(&found, "section"), json!(["Phase 1: Hole", "Plumbing"]));
}

#[test]
fn a_tick_inside_a_sentence_is_one_of_its_words() {
    let draft = "### Step 1: Show a ✅ beside paid orders\n### Step 2: Dig ✅ (see the log)\n\
        ### Step 3: Fill ✅ by Monday\n";
    assert_eq!(column(&read(draft), "done"), json!([false, true, true]));
}

#[test]
fn what_is_forbidden_put_off_or_only_for_a_mishap_is_no_task() {
    let draft = "# Pond\n\n## Already implemented\n1. Dig\n\n## Remaining\n1. Fill\n\n\
        ## Deferred\n1. Add fish\n\n## Rollback plan\n1. Drain the pond\n\n## Do NOT\n- Cut the oak\n\n\
        ## Files not to modify\n- `map.svg`\n";
    let found = expect(draft, "list", &["Dig", "Fill"]);
    assert_eq!(column(&found, "done"), json!([true, false]));
    assert_eq!(found["constraints"], json!(["Do not: Cut the oak", "Do not change: `map.svg`"]));
    let later = "### Step 1: Dig\n## Phase 2 (later, not in this PR)\n### Step 2: Add fish\n";
    assert_eq!(column(&read(later), "state"), json!(["open", "cancelled"]));
    expect("## Add rollback\n- Keep the old liner\n", "list", &["Keep the old liner"]);
}

#[test]
fn only_the_chosen_option_is_work() {
    let draft = "# Pond\n\n## Approach\n### Option A: Clay\nIt cracks.\n\n\
        ### Option B: A liner (recommended)\nLay the liner.\n";
    expect(draft, "list", &["Lay the liner."]);
}

#[test]
fn findings_are_no_steps_and_their_fixes_are() {
    let checks = "## Verification\n1. Fill the pond\n";
    let issues = "# Leaks\n## Issue 1: Torn liner\n**Problem:** Roots.\n\n**Fix:** Patch it.\n";
    expect(&format!("{issues}{checks}"), "list", &["Fix: Patch it."]);
    expect(&format!("# Leaks\n\nPatch the liner.\n\n{checks}"), "list", &["Patch the liner."]);
    let studied = "# Leaks\n## Investigation\n### 1. The liner is torn\nBy roots.\n\n\
        ## Plan\n1. Patch it\n2. Cut the roots\n";
    assert_eq!(texts(&read(studied)["tasks"], "task"), ["Patch it", "Cut the roots"]);
}

#[test]
fn a_table_of_changed_files_is_the_work_unless_there_are_steps() {
    let table = "# Pond\n\n## Files to modify\n| File | Action | Description |\n|---|---|---|\n\
        | `src/pump.rs` | Modify | Slow the pump |\n\n## Verification\n1. Listen\n";
    let found = expect(table, "table", &["Slow the pump"]);
    assert_eq!(column(&found, "files"), json!([["src/pump.rs"]]));
    expect(&format!("{table}\n## Steps\n1. Dig\n2. Fill\n"), "claude", &["Dig", "Fill"]);
    let marked = "# Pond\n## Proposed Changes\n### Water\n#### [NEW] pump.rs\n#### [DELETE] tap.rs\n\
        ## Verification Plan\n- Listen\n";
    expect(marked, "claude", &["[NEW] pump.rs", "[DELETE] tap.rs"]);
}

#[test]
fn steps_that_each_phase_counts_anew_get_the_phase_in_their_ids() {
    let draft = "# Pond\n## Phase 1: Hole\n### Step 1: Dig\n### Step 2: Line\n\
        ## Phase 2: Water\n### Step 1: Fill\nDepends on: Phase 1\n### Step 2: Wait\nDepends on: Step 1\n\
        ### Step 3: Plant\nDepends on: Phase 1 Step 2, Steps 1-2\n";
    let found = read(draft);
    assert_eq!(column(&found, "id"), json!(["1.1", "1.2", "2.1", "2.2", "2.3"]));
    let needs = json!([[], [], ["1.1", "1.2"], ["2.1"], ["1.2", "2.1", "2.2"]]);
    assert_eq!(column(&found, "depends_on"), needs);
}

#[test]
fn an_order_outside_the_steps_and_a_remark_of_skipping_are_reported() {
    let steps = "# Pond\n## Implementation\n### 1. Dig\n### 2. Fill\n## Documentation\n";
    assert_eq!(rules(&read(&format!("{steps}Update `README.md` too.\n"))), ["left-out"]);
    assert_eq!(rules(&read(&format!("{steps}It is all in `README.md`.\n"))), [""; 0]);
    assert_eq!(rules(&read("- [~] Add fish (SKIPPED - too cold)\n")), ["unclear-state"]);
}

#[test]
fn a_reference_to_a_phase_never_makes_a_false_dependency() {
    let needs = |line: &str| {
        let draft = format!(
            "# Pond\n## Phase 1: Hole\n### Step 1: Dig\n### Step 2: Line\n### Step 3: Seal\n\
             ## Phase 2: Water\n### Step 1: Fill\n### Step 2: Wait\n{line}\n"
        );
        read(&draft)["tasks"][4]["depends_on"].take()
    };
    for (line, expected) in [
        ("Depends on: Step 2 (Phase 1)", json!(["1.2"])),
        ("Depends on: Phase 1 / Step 1", json!(["1.1"])),
        ("Depends on: Step 3", json!(["1.3"])),
        ("Depends on: 1", json!(["2.1"])),
        ("Prerequisites: Phase 0", json!([])),
    ] {
        assert_eq!(needs(line), expected, "{line}");
    }
}

#[test]
fn lookalikes_of_asides_options_and_file_tables_leave_the_work_alone() {
    let files = "## Files\n| File | Change |\n|---|---|\n| `a.rs` | Slower |\n";
    for (draft, tasks) in [
        (
            "## Phase 1: Hole (fish are out of scope)\n### Step 1: Dig\n### Step 2: Fill\n",
            ["Dig", "Fill"],
        ),
        (
            "## Context\nDry.\n## Steps\n### Deploy\nSo.\n### Rollback\nSo.\n",
            ["Deploy", "Rollback"],
        ),
        (
            "## Context\nDry.\n## Changes\n### Dig\nSo.\n### [NEW] a.rs\nSo.\n",
            ["Dig", "[NEW] a.rs"],
        ),
        (&format!("## Fix\nDig.\n\nFill.\n\n{files}"), ["Dig.", "Fill."]),
        ("I want a pond.\n\n## Acceptance criteria\n- [ ] Deep\n- [ ] Wet\n", ["Deep", "Wet"]),
        ("## Option 1: List\n- Dig\n## Option 2: Drop selected files\n- Fill\n", ["Dig", "Fill"]),
        ("## Add dos and don'ts\n- [ ] Dig\n## Then\n- [ ] Fill\n", ["Dig", "Fill"]),
    ] {
        let found = read(&format!("# Pond\n\n{draft}"));
        assert_eq!(texts(&found["tasks"], "task"), tasks, "{draft}");
        assert_eq!(column(&found, "done"), json!([false, false]), "{draft}");
    }
}
