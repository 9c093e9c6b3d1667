use serde_json::json;

use super::{follow, with_tasks, work_through};
use crate::support::{Sandbox, texts};

#[test]
fn the_first_task_that_waits_for_nothing_comes_with_all_that_it_needs() {
    let sandbox = with_tasks();
    sandbox.skill("glacier-survey", "Measure glacier retreat from satellite images", "");
    sandbox.skill("floor-care", "Sweep and polish a floor", "");
    let next = sandbox.json(&["next", "tasks.md"]);
    assert_eq!(next["task"], sandbox.json(&["tasks", "tasks.md"])["tasks"][1]);
    assert_eq!((&next["done"], &next["total"]), (&json!(0), &json!(5)));
    assert_eq!(texts(&next["entries"], "name")[0], "glacier-survey");
    assert!(!texts(&next["entries"], "name").contains(&"floor-care"));
    assert_eq!(texts(&next["parallel"], "id"), ["T003"]);
    let shown = sandbox.pde(&["next", "tasks.md"]).ok().stdout_has("Use last year's images.");
    shown.stdout_has("Files: src/ice.rs").stdout_has("When done: pde tick tasks.md T002\n");
}

#[test]
fn a_checkpoint_is_shown_as_a_stop_and_the_end_as_null() {
    let sandbox = with_tasks();
    sandbox.pde(&["tick", "tasks.md", "T001,T002", "T003"]).ok();
    sandbox.pde(&["next", "tasks.md"]).ok().stdout_has("STOP: this is a checkpoint for a person");
    assert_eq!(sandbox.json(&["next", "tasks.md"])["parallel"], json!([]));
    assert_eq!(work_through(&sandbox, "tasks.md").len(), 2);
    let end = sandbox.json(&["next", "tasks.md"]);
    assert_eq!(json!([end["task"], end["entries"], end["done"]]), json!([null, [], 5]));
}

#[test]
fn parts_come_before_their_whole_and_after_what_it_depends_on() {
    let sandbox = Sandbox::new();
    let plan = json!({"tasks": [
        {"id": 1, "title": "Sow", "status": "pending", "dependencies": [2],
         "subtasks": [{"id": 1, "title": "Buy seed", "status": "pending"}]},
        {"id": 2, "title": "Dig", "status": "pending", "dependencies": [3]},
        {"id": 3, "title": "Hire a plough", "status": "cancelled"},
    ]});
    sandbox.write("tasks.json", plan.to_string());
    assert_eq!(work_through(&sandbox, "tasks.json"), ["Dig", "Buy seed", "Sow"]);
}

#[test]
fn its_command_ticks_the_task_whatever_the_names() {
    let sandbox = Sandbox::new();
    for (file, plan) in [
        ("./-it's my plan.md", "- [ ] Dig\n- [ ] Sow\n"),
        ("TODO", "- [ ] T001 Dig\n- [ ] T001 Sow\n"),
        ("specs/tasks.md", "- [ ] 2. Dig\n- [ ] 1. Sow\n"),
    ] {
        sandbox.write(file, plan);
        assert_eq!(work_through(&sandbox, file.trim_end_matches("/tasks.md")), ["Dig", "Sow"]);
    }
}

#[test]
fn a_cycle_is_an_error_and_never_the_end_of_the_plan() {
    let sandbox = Sandbox::new();
    sandbox.write("p.md", "- [ ] T001 Dip (depends on T002)\n- [ ] T002 Fire (depends on T001)\n");
    sandbox.pde(&["next", "p.md"]).exits(1).stderr_has("p.md:1: these tasks wait for each other");
    sandbox.write("p.md", "# Only a title\n");
    sandbox.pde(&["next", "p.md"]).exits(1).stderr_has("p.md: the plan has no tasks");
    sandbox.pde(&["next", "gone.md"]).exits(1).stderr_has("gone.md not found");
}

#[test]
fn with_no_argument_it_takes_the_project_then_the_only_open_plan_or_lists_them() {
    let sandbox = Sandbox::with_git();
    sandbox.pde(&["next"]).ok().stdout_has("No plan has open tasks.");
    sandbox.write("specs/001-old/tasks.md", "- [x] T001 Dig\n- [x] T002 Rake\n");
    sandbox.write("specs/002-new/tasks.md", "- [x] T001 Dig\n- [ ] T002 Sow\n");
    assert_eq!(sandbox.json(&["next"])["task"]["task"], "Sow");
    let id = sandbox.json(&["decompose", "Paint the shed"])["id"].clone();
    let choices = sandbox.pde(&["next", "--json"]).exits(1).json()["choices"].clone();
    assert_eq!(texts(&choices, "plan"), ["specs/002-new/tasks.md", id.as_str().unwrap()]);
    follow(&sandbox, &sandbox.json(&["next", "--workdir", ".", "specs/002-new"]));
    assert_eq!(sandbox.json(&["next"])["plan"], id);
    sandbox.write(".planning/ROADMAP.md", "### Phase 1: Kiln\n");
    sandbox.pde(&["project", "plan", "add", "Fire the pots"]).ok();
    follow(&sandbox, &sandbox.json(&["next"]));
    assert_eq!(sandbox.json(&["next"])["command"], "pde project done 01-01 --decision TEXT");
}

#[test]
fn the_whole_answer_keeps_within_the_budget_and_says_what_it_cut() {
    let sandbox = Sandbox::new();
    for number in 0..12 {
        sandbox.skill(
            &format!("glacier-{number}"),
            &format!("Measure glacier retreat {number}"),
            "",
        );
    }
    let detail = "  Größe of the ice sheet, in \"metres\".\n".repeat(400);
    let others = String::from_iter((2..40).map(|n| format!("- [ ] T{n:03} [P] Count stone {n}\n")));
    sandbox.write("p.md", format!("- [ ] T001 [P] Measure glacier retreat\n\n{detail}{others}"));
    for budget in [200, 500, 1500] {
        for format in ["--raw", "--json"] {
            let run = sandbox.pde(&["next", "p.md", format, "--token-budget", &budget.to_string()]);
            let shown = run.ok().stdout_has("pde tick p.md T001").stdout_has("detail").stdout;
            assert!(shown.len() <= 4 * budget, "{} bytes for {budget}", shown.len());
            assert!(
                budget < 500 || shown.contains("glacier-") && shown.contains("Größe"),
                "{shown}"
            );
        }
    }
}

#[test]
fn a_record_brings_its_request_and_its_constraints() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["decompose", "Add a CSV export, then test it. Don't touch schema.sql."]).ok();
    let next = sandbox.json(&["next", "latest"]);
    assert_eq!(next["constraints"], json!(["Don't touch schema.sql"]));
    assert!(next["request"].as_str().unwrap().starts_with("Add a CSV export, then"));
    assert_eq!(work_through(&sandbox, "latest").len(), 2);
    sandbox.pde_with_stdin(&["parse"], r#"{"primary": {"action": "dig", "target": "it"}}"#).ok();
    sandbox.pde(&["next", "latest"]).exits(1).stderr_has("has no action");
}

#[test]
fn many_constraints_leave_room_for_the_task() {
    let sandbox = Sandbox::new();
    let rules = String::from_iter((0..200).map(|n| format!("- Never move stone number {n}\n")));
    let task = "<task><name>Dig</name><action>Start by the gate.</action></task>";
    sandbox.write("p.md", format!("<objective>\nConstraints:\n{rules}</objective>\n{task}\n"));
    let next = sandbox.json(&["next", "p.md", "--token-budget", "400"]);
    assert_eq!(next["task"]["detail"], "Start by the gate.");
    assert_eq!(next["constraints"][0], "Never move stone number 0");
    assert!(next["cut"].as_array().unwrap().contains(&json!("constraints")));
}

#[test]
fn a_small_budget_is_kept_too() {
    let sandbox = Sandbox::new();
    let long = "the glacier and all of its many moraines ".repeat(8);
    let plan = format!("# {long}\n\n## {long}\n\n- [ ] T001 [US1] Create src/ice.rs for {long}\n");
    sandbox.write("p.md", plan);
    for (budget, format) in [(50, "--raw"), (100, "--raw"), (110, "--json"), (150, "--json")] {
        let run = sandbox.pde(&["next", "p.md", format, "--token-budget", &budget.to_string()]);
        let shown = run.ok().stdout_has("pde tick p.md T001").stdout_has("Create src/ice").stdout;
        assert!(shown.len() <= 4 * budget, "over {budget}: {shown}");
    }
    for number in 0..9 {
        sandbox.write(&format!("specs/{number}/tasks.md"), format!("# {long}\n- [ ] Dig\n"));
    }
    let choices = sandbox.pde(&["next", "--token-budget", "100"]).exits(1).stdout;
    assert!(choices.len() <= 400 && choices.contains("Cut short: "), "{choices}");
}

#[test]
fn a_backlog_task_waits_for_the_tasks_in_other_files() {
    let sandbox = Sandbox::new();
    let file = |id: &str| format!("backlog/tasks/task-{id} - Work.md");
    // The third has been archived, and the file of 1.1 starts like that of 1.
    for (id, needs) in [("1", "task-2, task-3"), ("1.1", "TASK-1"), ("2", "")] {
        let matter =
            format!("id: task-{id}\ntitle: Work {id}\nstatus: To Do\ndependencies: [{needs}]");
        sandbox.write(&file(id), format!("---\n{matter}\n---\n"));
    }
    let early =
        sandbox.pde(&["next", &file("1")]).exits(1).stderr_has("waits for \"task-2 Work 2\"");
    early.stderr_has("pde next 'backlog/tasks/task-2 - Work.md'");
    sandbox.pde(&["tick", &file("1"), "task-1"]).ok().stderr_has("waits for \"task-2 Work 2\"");
    sandbox.pde(&["tick", &file("1"), "task-1", "--undo"]).ok();
    for expected in ["Work 2", "Work 1", "Work 1.1"] {
        let next = sandbox.json(&["next"]);
        assert_eq!(next["task"]["task"], expected);
        follow(&sandbox, &next);
    }
}

#[test]
fn every_command_takes_the_same_names_for_a_plan() {
    let sandbox = Sandbox::with_git();
    sandbox.write("specs/001/tasks.md", "- [ ] T001 Dig\n");
    sandbox.write(".planning/ROADMAP.md", "### Phase 1.1: Kiln\n");
    sandbox.pde(&["project", "plan", "add", "--from", "specs/001"]).ok();
    sandbox.pde(&["decompose", "Dig"]).ok();
    for name in ["specs/001", "01.1-01", "latest"] {
        assert_eq!(sandbox.json(&["tasks", name])["tasks"][0]["task"], "Dig");
        assert_eq!(sandbox.json(&["skills", "align", name])["tasks"][0]["task"], "Dig");
        assert_eq!(sandbox.json(&["next", name])["task"]["task"], "Dig");
    }
}
