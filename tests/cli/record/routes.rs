//! A task keeps what its draft said of it, through a record and into a project plan.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::{Sandbox, texts};

const PLAN: &str = ".planning/phases/01-kiln/01-01-PLAN.md";
const VERBS: &[&str] = &["Add", "Test", "Deploy", "Investigate", "Design", "Checkpoint: see"];
const SECTIONS: &[&str] = &["Setup", "Größe \"XL\" id=7", "Clay & <glaze>"];

#[derive(Debug, Clone)]
struct Drafted {
    number: usize,
    verb: &'static str,
    section: &'static str,
    /// An index into the marks of open, done, cancelled and in progress.
    state: usize,
    needs: Vec<usize>,
    /// Parallel, optional, has detail, has a file, is a part of the task before it.
    flags: [bool; 5],
}

/// Tasks in any order, each needing only lower numbers.
fn tasks() -> impl Strategy<Value = Vec<Drafted>> {
    let task = |number: usize| {
        let needs = subsequence(Vec::from_iter(1..number), 0..number.min(3));
        (select(VERBS), select(SECTIONS), 0..4usize, needs, any::<[bool; 5]>()).prop_map(
            move |(verb, section, state, needs, flags)| Drafted {
                number,
                verb,
                section,
                state,
                needs,
                flags,
            },
        )
    };
    Vec::from_iter((1..=6).map(task)).prop_shuffle()
}

fn checklist(tasks: &[Drafted]) -> String {
    let item = |Drafted { number, verb, section, state, needs, flags }: &Drafted| {
        let part = |flag: usize, text: &'static str| if flags[flag] { text } else { "" };
        let needs = String::from_iter(needs.iter().map(|n| format!(" (depends on T00{n})")));
        let (mark, parallel, optional) =
            ([' ', 'x', '-', '~'][*state], part(0, "[P] "), part(1, " (optional)"));
        let (detail, file) = (part(2, "  Keep a < b & c.\n"), part(3, " in src/pot.rs"));
        format!(
            "## {section}\n\n- [{mark}] T00{number} {parallel}{verb} pot{number}{file}{optional}{needs}\n{detail}\n"
        )
    };
    tasks.iter().map(item).collect()
}

/// Each task marked as a part becomes a subtask of the one before it.
fn outline(tasks: &[Drafted]) -> String {
    let (mut text, mut whole, mut part) = ("# Implementation Plan\n\n".to_owned(), 0, 0);
    for Drafted { number, verb, state, flags, .. } in tasks {
        let (indent, id) = if flags[4] && whole > 0 {
            part += 1;
            ("  ", format!("{whole}.{part}"))
        } else {
            (whole, part) = (whole + 1, 0);
            ("", format!("{whole}."))
        };
        text += &format!("{indent}- [{}] {id} {verb} pot{number}\n", [' ', 'x', '-', '~'][*state]);
    }
    text
}

fn elements(tasks: &[Drafted]) -> String {
    let element = |Drafted { number, verb, state, needs, flags, .. }: &Drafted| {
        let kind = if verb.contains(':') { "checkpoint:decision" } else { "auto" };
        let status = ["pending", "done", "cancelled", "in_progress"][*state];
        let needs = Vec::from_iter(needs.iter().map(usize::to_string)).join(", ");
        format!(
            "<task type=\"{kind}\" id=\"{number}\" status=\"{status}\" depends_on=\"{needs}\" parallel=\"{}\" optional=\"{}\">\n\
             <name>{verb} pot{number}</name><files>a b/pot{number}.rs</files><action>Mind &lt;/task>.</action></task>\n",
            flags[0], flags[1]
        )
    };
    tasks.iter().map(element).collect()
}

fn in_project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(".planning/ROADMAP.md", "### Phase 1: Kiln\n");
    sandbox
}

fn tasks_of(sandbox: &Sandbox, plan: &str) -> Vec<Value> {
    sandbox.json(&["tasks", plan])["tasks"].as_array().unwrap().clone()
}

/// The texts of the tasks that `task` depends on, and of its parent.
fn relatives<'a>(tasks: &'a [Value], task: &Value) -> (Vec<&'a Value>, Option<&'a Value>) {
    let needs = task["depends_on"].as_array().unwrap();
    let needs = tasks.iter().filter(|other| needs.contains(&other["id"])).map(|need| &need["task"]);
    (needs.collect(), task["parent"].as_u64().map(|parent| &tasks[parent as usize]["task"]))
}

/// `after` may add to the dependencies and the detail of `before`, and changes nothing else.
fn assert_kept(before: &[Value], after: &[Value], keys: &[&str]) {
    assert_eq!(before.len(), after.len());
    for old in before {
        let new = after.iter().find(|new| new["task"] == old["task"]).unwrap();
        let always = ["state", "done", "files", "parallel", "optional", "checkpoint", "section"];
        for &key in always.iter().chain(keys) {
            assert_eq!(old[key], new[key], "{key} of {old}");
        }
        let [old_detail, new_detail] = [old, new].map(|task| task["detail"].as_str().unwrap());
        assert!(old_detail.lines().all(|line| new_detail.contains(line)), "{old}\n{new}");
        let ((old_needs, old_parent), (new_needs, new_parent)) =
            (relatives(before, old), relatives(after, new));
        assert!(old_needs.iter().all(|need| new_needs.contains(need)), "{old}\n{new}");
        assert_eq!(old_parent, new_parent);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(0x7064_6521),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_draft_keeps_every_field_through_a_record_into_a_project_plan(
        tasks in tasks(), form in 0..3usize,
    ) {
        let sandbox = in_project();
        sandbox.write("draft.md", [checklist, outline, elements][form](&tasks));
        sandbox.pde(&["decompose", "--no-align", "-f", "draft.md"]).ok();
        sandbox.pde(&["project", "plan", "add", "--from", "latest"]).ok();
        let [drafted, stored, planned] = ["draft.md", "latest", PLAN].map(|plan| tasks_of(&sandbox, plan));
        prop_assert_eq!(drafted.len(), tasks.len());
        assert_kept(&drafted, &stored, &["detail"]);
        assert_kept(&stored, &planned, &["direction"]);
        assert_kept(&drafted, &planned, &["id"]);
    }
}

#[test]
fn a_stop_for_a_person_and_the_skills_reach_the_project_plan() {
    let sandbox = in_project();
    sandbox.skill("glacier-survey", "Measure glacier retreat from satellite images", "");
    sandbox
        .write("draft.md", "- [ ] T001 Measure the glacier retreat\n- [ ] T002 Checkpoint: look\n");
    sandbox.pde(&["decompose", "-f", "draft.md"]).ok();
    sandbox.pde(&["project", "plan", "add", "--from", "latest"]).ok();
    assert!(sandbox.read(PLAN).contains("autonomous: false"));
    for tasks in [tasks_of(&sandbox, "latest"), tasks_of(&sandbox, PLAN)] {
        assert_eq!(texts(&tasks[0]["skills"], "file"), [".claude/skills/glacier-survey/SKILL.md"]);
        assert_eq!((&tasks[1]["id"], &tasks[1]["checkpoint"]), (&json!("T002"), &json!(true)));
    }
}

#[test]
fn a_number_among_a_records_ids_is_always_the_number_of_its_action() {
    let sandbox = Sandbox::new();
    sandbox.write("draft.md", "- [ ] 1. Dig\n  - [ ] 1.1 Mark the plot\n- [ ] 2. Sow\n");
    let record = sandbox.json(&["decompose", "-f", "draft.md"]);
    assert_eq!(texts(&record["plan"]["tasks"], "draft_id"), ["1.1", "1", "2"]);
    assert_eq!(texts(&json!(tasks_of(&sandbox, "latest")), "id"), ["1", "2", "3"]);
}
