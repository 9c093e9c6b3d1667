//! What earlier plans cite, the files that entries are tied to, and a project's corrections.

use super::{align, assert_first, assert_unmatched, matches, project, task};
use crate::support::Sandbox;

const TASK: &str = "Add the quince to the orchard ledger";
const EARLIER: &str = "# Fruit\n\n### Task 1: Sweep the yard\n\nBy hand.\n\n\
    ### Task 2: Add the medlar to the orchard ledger\n\n";

fn with_earlier_plan(citation: &str) -> Sandbox {
    let sandbox = project();
    sandbox.write("docs/plans/2026-01-05-fruit.md", format!("{EARLIER}{citation}\n"));
    sandbox
}

#[test]
fn an_entry_that_a_like_task_cites_is_a_match_in_any_style_of_citation() {
    assert_unmatched(&project(), TASK);
    for citation in [
        "**Skills:** `spreadsheets`",
        "Load `spreadsheets` first.",
        "Read @.claude/skills/spreadsheets/SKILL.md",
        "Run /spreadsheets.",
    ] {
        let sandbox = with_earlier_plan(citation);
        let found = align(&sandbox, TASK, &["--explain"])["tasks"][0]["matches"][0].take();
        assert_eq!(found["name"], "spreadsheets", "{citation}");
        assert_eq!(found["why"], "cited at docs/plans/2026-01-05-fruit.md:7");
        assert_eq!(found["explain"]["precedent"]["task"], "Add the medlar to the orchard ledger");
        assert_unmatched(&sandbox, "Paint the gate");
    }
}

#[test]
fn what_a_plan_edits_refuses_or_only_mentions_is_no_citation() {
    for line in [
        "Modify `.claude/skills/spreadsheets/SKILL.md`.",
        "Do not use the `spreadsheets` skill.",
        "We keep no spreadsheets.",
    ] {
        assert_unmatched(&with_earlier_plan(line), TASK);
    }
}

#[test]
fn a_flag_or_a_setting_turns_history_off_and_a_source_root_does_not() {
    let sandbox = with_earlier_plan("Load `spreadsheets` first.");
    let is_matched = |flags: &[&str]| align(&sandbox, TASK, flags)["tasks"][0]["matched"] == true;
    assert!(is_matched(&["--source-root", ".claude"]));
    assert!(!is_matched(&["--no-history"]));
    sandbox.write(".pde.yaml", "defaults:\n  no-history: true\n");
    assert!(!is_matched(&[]));
}

#[test]
fn a_plan_is_no_precedent_for_itself() {
    let sandbox = with_earlier_plan(&format!("Load `spreadsheets` first.\n\n### Task 3: {TASK}\n"));
    let tasks =
        sandbox.json(&["skills", "align", "docs/plans/2026-01-05-fruit.md"])["tasks"].take();
    assert_eq!((matches(&tasks[1]), matches(&tasks[2])), (vec!["spreadsheets"], vec![]));
    assert_eq!(tasks[1]["matches"][0]["why"], "the task names it");
}

#[test]
fn pdes_own_advice_counts_only_once_it_was_carried_out() {
    let sandbox = project();
    let advice = "Use the skill `spreadsheets` (.claude/skills/spreadsheets/SKILL.md).";
    let plan = format!(
        "<task type=\"auto\">\n<name>Add the medlar to the orchard ledger</name>\n<action>\n{advice}\n</action>\n</task>\n"
    );
    sandbox.write(".planning/phases/01-fruit/01-01-PLAN.md", plan);
    assert_unmatched(&sandbox, TASK);
    sandbox.write(".planning/phases/01-fruit/01-01-SUMMARY.md", "# Done\n");
    assert_first(&sandbox, TASK, "spreadsheets");
}

#[test]
fn a_ticked_task_of_a_record_is_a_precedent() {
    let sandbox = project();
    sandbox.pde(&["decompose", "Add the medlar to the orchard ledger in an Excel workbook"]).ok();
    assert_unmatched(&sandbox, TASK);
    sandbox.pde(&["tick", "latest", "1"]).ok();
    assert_first(&sandbox, TASK, "spreadsheets");
}

#[test]
fn only_the_newest_plans_are_read() {
    let sandbox = with_earlier_plan("Load `spreadsheets` first.");
    for day in 0..40 {
        sandbox.write(&format!("docs/plans/2026-02-{day:02}-other.md"), "- [ ] Rake the leaves\n");
    }
    assert_unmatched(&sandbox, TASK);
}

#[test]
fn a_file_ties_a_task_to_an_entry_unless_the_pattern_covers_most_of_the_repository() {
    let sandbox = project();
    let rule = |name: &str, paths: &str| {
        sandbox.write(
            &format!(".claude/rules/{name}.md"),
            format!("---\npaths: [\"{paths}\"]\n---\nMind the pennies.\n"),
        );
    };
    rule("money", "src/billing/**");
    rule("everywhere", "src/**/*.rb");
    let task = task(&sandbox, "Shorten the greeting in src/billing/mail.rb");
    assert_eq!(matches(&task), ["money"], "{task:#}");
    assert_eq!(task["matches"][0]["why"], "tied to src/billing/mail.rb");
    assert_unmatched(&sandbox, "Shorten the greeting in src/mail.rb");
}

#[test]
fn a_packages_skill_is_for_that_packages_files() {
    let sandbox = Sandbox::with_git();
    let skill = "---\nname: ledgers\ndescription: Reconcile ledger accounts\n---\nSteps.\n";
    sandbox.write("packages/books/.claude/skills/ledgers/SKILL.md", skill);
    assert_first(&sandbox, "Reconcile the ledger accounts in packages/books/close.ts", "ledgers");
    assert_unmatched(&sandbox, "Reconcile the ledger accounts in packages/shop/close.ts");
}

#[test]
fn a_retired_entry_is_never_a_match_and_points_to_its_successor() {
    let sandbox = project();
    let old = "---\ndescription: Retry printer jobs forever\nsuperseded_by: give-up\n---\nRetry.\n";
    sandbox.write(".claude/learnings/printer-retry.md", old);
    sandbox.write(".claude/learnings/give-up.md", "---\ndescription: Stop early\n---\nStop.\n");
    let task = align(&sandbox, "Retry printer jobs with printer-retry", &["--top", "10"])["tasks"]
        [0]
    .take();
    assert!(!matches(&task).contains(&"printer-retry"));
    let near = task["near"].as_array().unwrap().iter().find(|near| near["name"] == "printer-retry");
    assert_eq!(near.unwrap()["why"], "superseded; see `give-up`");
}

#[test]
fn the_settings_give_an_entry_triggers_paths_and_exclusions() {
    let sandbox = project();
    let (trigger, path, excluded) = (
        "Close the books for May",
        "Shorten finance/rates.txt",
        "Import an Excel workbook of photos",
    );
    assert_unmatched(&sandbox, trigger);
    assert_unmatched(&sandbox, path);
    assert_first(&sandbox, excluded, "spreadsheets");
    let entry = "    triggers: [closing the book]\n    paths: [finance/**]\n    not-for: [photo]\n";
    sandbox.write(".pde.yaml", format!("entries:\n  spreadsheets:\n{entry}"));
    assert_eq!(task(&sandbox, trigger)["matches"][0]["confidence"], "strong");
    assert_first(&sandbox, path, "spreadsheets");
    assert_unmatched(&sandbox, excluded);

    sandbox.write(".pde.yaml", format!("entries:\n  spreadshets:\n{entry}"));
    assert_eq!(align(&sandbox, trigger, &[])["diagnostics"][0]["rule"], "unknown-entry");
}

#[test]
fn a_rule_in_a_folder_is_cited_by_its_files_own_name() {
    let sandbox = with_earlier_plan("Follow `pennies`.");
    sandbox.write(".claude/rules/money/pennies.md", "Round half to even.\n");
    assert_first(&sandbox, TASK, "money/pennies");
}
