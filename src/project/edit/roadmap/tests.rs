use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::project::names::{PhaseNumber, PlanId};
use crate::project::templates;
use crate::testing;

#[rustfmt::skip]
const HOSTILE: &[&str] = &[
    "Kiln", "### Phase 9: ", "- [x] 01-09: ", "<details>", "</details>", "<summary>✅", "<!--", "-->",
    "```", "|", "**", "(", ")", "\r", "v9.0", "{{goal}}",
];

/// A roadmap of phases 1 to 3 in one of the known styles, saved in one of the known ways.
fn roadmap() -> impl Strategy<Value = String> {
    let styles = (
        select(&["##", "###", "####"][..]),
        select(&["- [ ] 0N-01: Dig", "  * [ ] 0N-01-PLAN.md -- Dig", "•\t[] N-01: Dig", ""][..]),
        select(&["", "- [ ] **Phase 1: Clay**\n- [ ] Phase 3 — Clay\n\n## Phase Details\n"][..]),
        select(&["", "\n## Progress\n| Phase | Plans | Status |\n|-|-|-|\n| 1. Clay | 0/1 |"][..]),
        select(&["\n", "\r\n", "\r"][..]),
        select(&["", "\u{feff}"][..]),
        select(&[" ", "\u{a0}"][..]),
    );
    styles.prop_map(|(marks, plan, checklist, table, line_end, bom, space)| {
        let phase = |number: u8| {
            let plan = plan.replace('N', &number.to_string());
            format!("\n{marks} Phase {number}: Clay\n**Plans:** TBD  \n{plan}\n")
        };
        let text =
            format!("{bom}# Pots\n## Phases\n{checklist}{}{table}", [1, 2, 3].map(phase).concat());
        text.replace('\n', line_end).replace(' ', space)
    })
}

fn lines(document: &EditedText) -> Vec<String> {
    let text = String::from_utf8(document.bytes()).unwrap();
    text.split(['\r', '\n']).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn a_tick_and_its_removal_give_the_same_bytes(text in roadmap()) {
        // What stood inside an empty box is the one thing that a tick replaces.
        let text = text.replace("[]", "[ ]").replace("[\u{a0}]", "[ ]");
        let mut document = EditedText::new(text.as_bytes()).unwrap();
        for is_ticked in [true, false] {
            for line in Roadmap::parse(&document.text()).plans.values().flatten() {
                set_tick(&mut document, line.line, is_ticked);
            }
            let roadmap = Roadmap::parse(&document.text());
            prop_assert!(roadmap.plans.values().flatten().all(|line| line.is_ticked == is_ticked));
        }
        prop_assert_eq!(document.bytes(), text.as_bytes());
    }

    #[test]
    fn what_is_added_is_read_back_and_no_line_changes(
        text in roadmap(),
        number in select(&["1.1", "2.1", "4"][..]),
        words in testing::text_with(HOSTILE),
    ) {
        let mut document = EditedText::new(text.as_bytes()).unwrap();
        let (before, old_lines) = (Roadmap::parse(&document.text()), lines(&document));
        let number = &PhaseNumber::parse(number).unwrap();
        let siblings = &Vec::from_iter(before.phases.keys().cloned());
        let (name, title) = (templates::name(&format!("A {words}"), "").unwrap(), templates::inline(&words));
        let (goal, body, milestone) = (Some(&*title), "**Plans**: TBD", None);
        let new = PhaseLines { number, name: &name, goal, body, is_inserted: false, milestone, siblings };
        add_phase(&mut document, &new);
        let added = [PlanId::new(number.clone(), 1), PlanId::parse("2-2").unwrap()];
        added.iter().for_each(|id| add_plan(&mut document, id, &title));

        let after = Roadmap::parse(&document.text());
        prop_assert_eq!(after.phases.len(), 4);
        prop_assert!(after.phases.values().all(|entry| entry.is_open && !entry.is_ticked));
        let starts = after.phases.values().map(|entry| entry.section.as_ref().unwrap().start);
        prop_assert!(starts.is_sorted());
        prop_assert_eq!(after.plans.len(), before.plans.len() + 2);
        for id in &added {
            let section = after.phases[&id.phase].section.as_ref().unwrap();
            prop_assert!(section.contains(&after.plans[id][0].line));
        }
        prop_assert!(after.milestones.is_empty() && after.diagnostics.is_empty());
        let mut new_lines = lines(&document).into_iter();
        prop_assert!(old_lines.iter().all(|old| new_lines.any(|new| new == *old)));
    }

    #[test]
    fn any_text_is_saved_as_it_was_read(text in testing::text_with(HOSTILE)) {
        if let Ok(document) = EditedText::new(text.as_bytes()) {
            prop_assert_eq!(document.bytes(), text.as_bytes());
        }
    }
}
