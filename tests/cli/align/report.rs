//! `pde skills report`.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, saved_forms, snapshot, texts};

const SPRING: &str = "# Spring

- [x] Prune the apple trees
- [x] Graft a pear scion onto quince rootstock
- [x] Scare the starlings off the cherries, using the `netting` skill
- [x] Engrave a label for the café's bench
- [ ] Engrave a label for the gate
";
const AUTUMN: &str = "# Autumn

- [ ] Prune the plum trees with the `tree-pruning` skill
- [ ] Graft an apple scion onto new rootstock
- [ ] Keep the starlings away. See .claude/skills/netting/SKILL.md
- [ ] Engrave the sundial
";

fn orchard() -> Sandbox {
    let sandbox = Sandbox::with_git();
    sandbox
        .skill("tree-pruning", "Prune fruit trees in winter", "Cut above a bud.")
        .skill("whip-grafting", "Graft a scion onto rootstock with a whip cut", "Bind it.")
        .skill("cleft-grafting", "Graft a scion onto rootstock with a cleft cut", "Wax it.")
        .skill("netting", "Hang mesh over a frame", "Peg it down.")
        .skill("cider-pressing", "Press pomace into cider", "Rinse the cloths.")
        .skill("perry-pressing", "Press pomace into perry", "Let it rest.");
    sandbox.write("docs/plans/2026-03-01-spring.md", SPRING);
    sandbox.write("docs/plans/2026-09-01-autumn.md", AUTUMN);
    sandbox
}

fn row<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["entries"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn each_entry_has_its_cost_its_counts_and_its_rival() {
    let sandbox = orchard();
    let before = snapshot(&sandbox.root);
    let report = sandbox.json(&["skills", "report"]);
    assert_eq!([&report["plans"], &report["tasks"]], [2, 9]);
    let figures = |name| ["tokens", "matched", "cited"].map(|key| row(&report, name)[key].clone());
    assert_eq!(figures("tree-pruning"), [11, 2, 1]);
    assert_eq!(figures("netting"), [9, 0, 2]);
    assert_eq!(figures("cider-pressing"), [11, 0, 0]);
    assert_eq!(row(&report, "whip-grafting")["rival"], "cleft-grafting");
    assert_eq!(row(&report, "cider-pressing")["rival"], "perry-pressing");
    assert_eq!(row(&report, "netting")["rival"], Value::Null);
    assert!(snapshot(&sandbox.root) == before);
}

#[test]
fn it_finds_the_unused_the_miscited_the_rivals_and_the_gaps() {
    let report = orchard().json(&["skills", "report"]);
    assert_eq!(report["unused"], json!(["cider-pressing", "perry-pressing"]));

    assert_eq!(texts(&report["cited_unmatched"], "name"), ["netting"]);
    let miscited = &report["cited_unmatched"][0];
    assert_eq!(
        (&miscited["citations"], &miscited["missing_words"][0]),
        (&json!(2), &json!("starlings"))
    );
    assert_eq!(miscited["example"]["line"], 5);

    let [pair] = &report["rivals"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        (&pair["names"], &pair["tasks"]),
        (&json!(["cleft-grafting", "whip-grafting"]), &json!(2))
    );

    assert_eq!(texts(&report["gaps"], "kind"), ["engrave"]);
    assert_eq!([&report["gaps"][0]["tasks"], &report["gaps"][0]["plans"]], [3, 2]);
}

#[test]
fn the_text_has_bars_and_each_finding() {
    let run = orchard().pde(&["skills", "report"]).ok();
    run.stdout_has("6 entries against 9 tasks of 2 plans")
        .stdout_has("    11     2 ██████     1 ███      tree-pruning\n")
        .stdout_has("Neither matched nor cited (22 tokens in every session)")
        .stdout_has("netting: 2 times; its description lacks: starlings")
        .stdout_has("cleft-grafting and whip-grafting: 2 tasks")
        .stdout_has("docs/plans/2026-03-01-spring.md:6: Engrave a label");
}

#[test]
fn only_what_a_harness_lists_costs_every_session() {
    let sandbox = orchard();
    let before = sandbox.json(&["skills", "report"])["listing_tokens"].clone();
    let manual =
        "---\ndescription: Fell a dead oak\ndisable-model-invocation: true\n---\nStand clear.\n";
    sandbox.write(".claude/skills/felling/SKILL.md", manual);
    sandbox.write(".agents/learnings/frost.md", "Cover the blossom before a frost.\n");
    let report = sandbox.json(&["skills", "report"]);
    assert_eq!(
        (&report["listing_tokens"], report["entries"].as_array().unwrap().len()),
        (&before, 8)
    );
}

#[test]
fn the_report_is_the_same_however_plans_are_saved_and_on_any_number_of_threads() {
    let sandbox = orchard();
    let report = sandbox.json(&["skills", "report"]);
    for (form, bytes) in saved_forms(SPRING) {
        sandbox.write("docs/plans/2026-03-01-spring.md", bytes);
        let mut command = sandbox.command(&["skills", "report", "--json"]);
        assert_eq!(Run::of(command.env("PDE_THREADS", "1"), b"").ok().json(), report, "{form}");
    }
}

#[test]
fn a_bad_plan_hides_no_other_and_a_named_one_must_be_readable() {
    let sandbox = orchard();
    sandbox.write("docs/plans/2026-10-01-huge.md", "\n".repeat(600_000));
    let run = sandbox.pde(&["skills", "report"]).ok();
    run.stdout_has("of 2 plans").stderr_has("2026-10-01-huge.md");
    let one = sandbox.json(&["skills", "report", "docs/plans/2026-09-01-autumn.md"]);
    assert_eq!([&one["plans"], &one["tasks"]], [1, 4]);
    sandbox.pde(&["skills", "report", "winter.md"]).exits(1).stderr_has("winter.md");
}

#[test]
fn without_plans_nothing_is_called_unused() {
    let sandbox = Sandbox::with_git();
    sandbox.skill("netting", "Hang mesh over a frame", "Peg it down.");
    let report = sandbox.json(&["skills", "report"]);
    assert_eq!((&report["unused"], &row(&report, "netting")["tokens"]), (&json!([]), &json!(9)));
    assert_eq!(texts(&report["diagnostics"], "rule"), ["no-plans"]);
}

#[test]
fn plans_too_large_for_one_pass_are_all_counted() {
    let sandbox = orchard();
    let task = format!("- [ ] Prune the apple trees\n  {}\n", "a b ".repeat(150));
    for day in 1..=3 {
        sandbox.write(&format!("docs/plans/2026-11-0{day}-long.md"), task.repeat(240));
    }
    let report = sandbox.json(&["skills", "report"]);
    assert_eq!([&report["tasks"], &row(&report, "tree-pruning")["matched"]], [729, 722]);
}
