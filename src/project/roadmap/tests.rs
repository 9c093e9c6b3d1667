use proptest::prelude::*;

use super::*;
use crate::testing;

/// Each phase as `number name`, with `*` if it is ticked and `-` if it has shipped.
fn phases(text: &str) -> Vec<String> {
    let show = |(number, entry): (&PhaseNumber, &PhaseEntry)| {
        let marks = [(entry.is_ticked, "*"), (!entry.is_open, "-")];
        let marks: String = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
        format!("{number} {}{marks}", entry.name)
    };
    Roadmap::parse(text).phases.iter().map(show).collect()
}

fn plans(text: &str) -> Vec<String> {
    let roadmap = Roadmap::parse(text);
    roadmap.plans.iter().map(|(id, lines)| format!("{id} {}", lines[0].title)).collect()
}

#[test]
fn phases_are_read_in_every_known_spelling() {
    let text = "## Phase 03: Kiln (INSERTED)\n#### ✅ Phase 2.1 — Glaze (Planned)\n\
        - [x] **Phase 1 — Clay** - dig it\n• [X] Phase 4: Shelf (2/2 plans) — completed\n\
        - ✅ Phase 5: Sign\n### Phase 6\n- [ ] Phase 7 must not slip\n- Phase 8: a remark\n\
        - [x] Phase 9-12: the rest\n### Phases to come\n";
    assert_eq!(phases(text), ["1 Clay*", "2.1 Glaze", "3 Kiln", "4 Shelf*", "5 Sign*", "6 "]);
}

#[test]
fn plan_lines_are_told_from_ranges_dates_and_placeholders() {
    let text = "### Phase 3: Kiln\n- [ ] 03-01: Stack\n- [x] 3-02-PLAN.md -- Fire\n\
        - [ ] **03-03**: Cool\n- [ ] [03-04-PLAN.md](x/03-04-PLAN.md) — Open\n- [ ] 03-05 Sweep\n\
        - [ ] 03-01-PLAN.md — Stack\n- [ ] TBD (plan it)\n- [ ] 3-5 retries\n\
        - [ ] 2026-01-02: review\n- 03-09: no box\n";
    assert_eq!(
        plans(text),
        ["03-01 Stack", "03-02 Fire", "03-03 Cool", "03-04 Open", "03-05 Sweep"]
    );
}

#[test]
fn only_a_closed_block_that_says_so_has_shipped() {
    let text = "<details>\n<summary><b>v1.0</b> - SHIPPED</summary>\n<details><summary>More</summary>\n\
        ### Phase 1: Clay\n</details>\n### Phase 2: Wheel\n</details>\n\
        <details open>\n<summary>📋 v2.0 Later</summary>\n### Phase 3: Kiln\n</details>\n\
        <!-- <details><summary>✅</summary>\n### Phase 7: Sample -->\n```\n### Phase 8: Sample\n```\n\
        Wrap it in `<details>`.\n<details>\n<summary>✅ Old</summary>\n### Phase 4: Shelf\n";
    assert_eq!(phases(text), ["1 Clay-", "2 Wheel-", "3 Kiln", "4 Shelf"]);
    assert_eq!(Roadmap::parse(text).diagnostics.len(), 1);
}

#[test]
fn a_block_about_one_phase_is_a_part_of_its_section() {
    let text =
        "### Phase 1: Clay\n<details>\n<summary>✅ Phase 1 — SHIPPED</summary>\n</details>\n";
    let roadmap = Roadmap::parse(text);
    assert!(roadmap.milestones.is_empty());
    assert_eq!(roadmap.phases.values().next().unwrap().section, Some(0..4));
}

#[test]
fn a_number_that_is_used_again_inherits_no_tick() {
    let shipped = "<details>\n<summary>✅ v1.0</summary>\n- [x] Phase 1: Clay\n</details>\n";
    assert_eq!(phases(&format!("{shipped}### Phase 1: Shop\n")), ["1 Shop"]);
    assert_eq!(phases(&format!("{shipped}### Phase 1: Clay\n")), ["1 Clay*"]);
}

#[test]
fn milestones_are_read_with_or_without_emoji() {
    let text = "- [x] **v1.0 First pots** - Phases 1-2\n- 🚧 **v1.1.0 Active glazes** — Phases 3–4\n\
        ### ✅ v0.9 — Trial (Shipped 2026-01-02)\n## Milestone v2.0: Shop (Planned)\n\
        ### Phase 5: Till\n## Phase Details\n### Phase 3: v1.0 clean-up\n";
    let roadmap = Roadmap::parse(text);
    let found: Vec<_> = roadmap.milestones.iter().map(|m| (m.title(), m.progress)).collect();
    let expected = [
        ("v1.0 First pots", MilestoneState::Shipped),
        ("v1.1.0 Active glazes", MilestoneState::Active),
        ("v0.9 Trial", MilestoneState::Shipped),
        ("v2.0 Shop", MilestoneState::Planned),
    ];
    assert_eq!(found, expected.map(|(title, progress)| (title.to_owned(), progress)));
    let owners: Vec<_> = roadmap.phases.values().map(|entry| entry.milestone).collect();
    assert_eq!(owners, [Some(1), Some(3)]);
}

#[test]
fn a_table_names_phases_only_when_nothing_else_does_and_gives_no_state() {
    let table = "| Phase | Name | Status |\n|---|---|---|\n| 1 | Clay | Complete |\n";
    assert_eq!(phases(table), ["1 Clay"]);
    assert_eq!(Roadmap::parse(table).diagnostics.len(), 1);
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "### ", "## ", "Phase ", "Phases ", "1", "02.1", "-", "01", "-PLAN.md", ": ", "- [ ] ", "- [x] ",
    "**", "v1.0 ", "✅", "🚧", "<details>", "</details>", "<summary>", "</summary>", "| ", "Status",
    "(", ")", "—", "```", "<!--", "-->", "`", "\n", "\n", "Goal", "Plans",
];

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn no_text_causes_a_panic(text in testing::text_with(PIECES)) {
        let count = text.lines().count();
        let roadmap = Roadmap::parse(&text);
        let mut sections = roadmap.phases.values().filter_map(|entry| entry.section.as_ref());
        prop_assert!(sections.all(|lines| lines.start < lines.end && lines.end <= count));
    }
}
