use serde_json::{Value, json};

use super::{ROADMAP, pottery, started};
use crate::support::{Sandbox, snapshot, texts};

const PLAN: &str = ".planning/phases/01-csv-files/01-01-PLAN.md";

fn tasks_of(sandbox: &Sandbox, file: &str) -> Value {
    sandbox.json(&["tasks", file])["tasks"].clone()
}

#[test]
fn a_draft_becomes_a_plan_that_reads_back_in_dependency_order() {
    let sandbox = started();
    let draft = "# Export\n\n\
        - [ ] T001 Send the file from src/mail.rs (depends on T002)\n\
        - [x] T002 [P] Write rows if a < b && c in src/csv.rs\n\
        - [ ] T003 Escape </name></task>, &amp; and <!-- in Vec<T>\n";
    sandbox.write("draft.md", draft).project("plan add --phase 1 --from draft.md").ok();
    let (drafted, planned) = (tasks_of(&sandbox, "draft.md"), tasks_of(&sandbox, PLAN));
    assert_eq!(texts(&planned, "id"), ["T002", "T001", "T003"]);
    for (from, to) in [(1, 0), (0, 1), (2, 2)] {
        for key in ["task", "done", "files", "depends_on", "parallel"] {
            assert_eq!(drafted[from][key], planned[to][key], "{key}");
        }
    }
    assert!(
        sandbox.read(PLAN).contains("files_modified:\n  - \"src/csv.rs\"\n  - \"src/mail.rs\"\n")
    );
    assert!(sandbox.read(ROADMAP).contains("- [ ] 01-01-PLAN.md — Export\n"));
}

#[test]
fn a_task_cites_the_skills_that_fit_it() {
    let sandbox = started();
    sandbox.skill("glacier-survey", "Measure glacier retreat from satellite images", "");
    let skill = "---\nname: ledger\ndescription: Reconcile invoices and refunds\n---\n";
    sandbox.write("~/.claude/skills/ledger/SKILL.md", skill);
    let draft =
        "- Measure the glacier retreat\n- Reconcile the refunds with invoices\n- Paint the shed\n";
    sandbox
        .pde_with_stdin(&["project", "plan", "add", "--from", "-"], draft)
        .ok()
        .stdout_has("2 with skills");
    let plan = sandbox.read(PLAN);
    let actions: Vec<&str> = plan.split("<action>").skip(1).collect();
    assert!(actions[0].contains("skill `glacier-survey` (.claude/skills/glacier-survey/SKILL.md)"));
    assert!(actions[1].contains("skill `ledger` (~/.claude/skills/ledger/SKILL.md)"));
    assert!(!actions[2].contains("skill"));
}

#[test]
fn a_decomposition_becomes_a_plan() {
    let sandbox = started();
    let record =
        sandbox.json(&["decompose", "Add a CSV export to src/orders.rs, then document it"]);
    sandbox.project(&format!("plan add --from {}", &record["id"].as_str().unwrap()[..8])).ok();
    assert_eq!(texts(&tasks_of(&sandbox, PLAN), "task"), texts(&record["plan"]["tasks"], "text"));
}

#[test]
fn a_checkpoint_and_a_dependency_shape_the_front_matter() {
    let sandbox = pottery();
    let draft = "<task type=\"checkpoint:human-verify\"><name>Look at the colour</name></task>\n";
    let added = sandbox
        .write("draft.md", draft)
        .project_json("plan add --from draft.md --depends-on 2-2,1-1");
    let plan = sandbox.read(added["file"].as_str().unwrap());
    assert_eq!(added["id"], "02-04");
    assert!(
        plan.contains("wave: 3\ndepends_on: [\"02-02\", \"01-01\"]\n")
            && plan.contains("autonomous: false")
    );
}

#[test]
fn a_listed_plan_gets_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write(ROADMAP, "### Phase 1: Clay\n- [ ] 01-01: Dig\n- [ ] 01-02: TBD\n");
    assert_eq!(sandbox.project_json("plan add Sieve")["id"], "01-02");
    assert_eq!(
        sandbox.project_json("plan add Dig_deep --plan 1-1")["written"].as_array().unwrap().len(),
        2
    );
    assert_eq!(
        sandbox.read(ROADMAP),
        "### Phase 1: Clay\n- [ ] 01-01: Dig\n- [ ] 01-02-PLAN.md — Sieve\n"
    );
    assert_eq!(sandbox.project_json("status")["ready_plans"], json!(["01-01", "01-02"]));
}

#[test]
fn a_plan_that_cannot_be_made_writes_nothing() {
    let sandbox = pottery();
    sandbox
        .write("cycle.md", "- [ ] T001 Dip (depends on T002)\n- [ ] T002 Fire (depends on T001)\n");
    sandbox.write("empty.md", "# Only a title\n");
    let before = snapshot(&sandbox.root);
    sandbox.project("plan add --from cycle.md").exits(1).stderr_has("cycle.md:1: these tasks wait");
    sandbox.project("plan add --from empty.md").exits(1).stderr_has("no tasks");
    sandbox.project("plan add --from missing.md").exits(1).stderr_has("missing.md");
    sandbox.project("plan add X --phase 7").exits(1).stderr_has("the open phases are 2, 3");
    sandbox.project("plan add X --phase 1").exits(1).stderr_has("has shipped");
    sandbox.project("plan add X --plan 02-02").exits(1).stderr_has("already has a file");
    sandbox.project("plan add X --depends-on 02-09").exits(1).stderr_has("no plan `02-09`");
    assert_eq!(snapshot(&sandbox.root), before);
}

#[test]
fn a_plan_keeps_the_constraints_and_the_doubts_of_its_decomposition() {
    let sandbox = started();
    let request = "Add a CSV export, and maybe update the changelog. Don't touch </objective>.sql";
    sandbox.pde(&["decompose", request]).ok();
    sandbox.project("plan add --from latest").ok();
    let plan = sandbox.read(PLAN);
    let objective = plan.split("</objective>").next().unwrap();
    assert!(objective.contains("<objective>\nAdd a CSV export\n\nRequest: Add a CSV"), "{plan}");
    assert!(objective.contains("for every task:\n- Don't touch &lt;/objective>.sql\n"), "{plan}");
    let tasks = tasks_of(&sandbox, PLAN);
    assert_eq!(texts(&tasks, "task"), ["Add a CSV export", "Update the changelog"]);
    assert_eq!([&tasks[0]["optional"], &tasks[1]["optional"]], [false, true]);
    assert!(texts(&tasks, "detail")[1].contains("confirm that it is wanted"));
}

#[test]
fn work_that_a_request_implies_is_not_optional() {
    let sandbox = started();
    let record = sandbox.json(&["decompose", "Build a signup form with tests"]);
    assert_eq!(record["plan"]["tasks"][1]["implicit"], true);
    sandbox.project("plan add --from latest").ok();
    assert!(!sandbox.read(PLAN).contains("optional"));
}

#[test]
fn a_draft_keeps_its_checks_on_the_way_through_a_record() {
    let sandbox = started();
    sandbox.write("draft.md", "# Export\n\n- [ ] Write the rows\n  Verify: make rows\n");
    sandbox.project("plan add draft.md").exits(2).stderr_has("`--from draft.md`");
    sandbox.pde(&["decompose", "draft.md"]).ok().stdout_has("1. Write the rows");
    sandbox.project("plan add latest").exits(2).stderr_has("`--from latest`");
    sandbox.project("plan add --from latest").ok();
    assert!(sandbox.read(PLAN).contains("<verify>make rows</verify>"));
}

#[test]
fn a_skill_that_is_forbidden_reaches_neither_the_plan_nor_the_hook() {
    let sandbox = started();
    sandbox.skill("slide-decks", "Make slide decks for a talk", "");
    let is_offered = |task: &str| {
        let added = sandbox.json(&["project", "plan", "add", task]);
        let event = json!({ "hook_event_name": "UserPromptSubmit", "prompt": task });
        let hint = sandbox.pde_with_stdin(&["hook"], event.to_string()).ok().stdout;
        [sandbox.read(added["file"].as_str().unwrap()), hint].map(|it| it.contains("`slide-decks`"))
    };
    assert_eq!(is_offered("Make the slide decks for the talk"), [true, true]);
    assert_eq!(is_offered("Rename the footer; do not use the slide-decks skill"), [false, false]);
}
