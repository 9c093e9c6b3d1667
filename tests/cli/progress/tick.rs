use serde_json::json;

use super::{TASKS, with_tasks};
use crate::support::{FAULTS, Run, Sandbox, in_parallel, saved_forms, snapshot, texts};

#[test]
fn a_tick_changes_one_mark_however_the_file_was_saved() {
    let ticked = saved_forms(&TASKS.replace("[ ] T003", "[x] T003"));
    for ((form, before), (_, after)) in saved_forms(TASKS).into_iter().zip(ticked) {
        let sandbox = Sandbox::new();
        sandbox.write("tasks.md", &before);
        assert_eq!(sandbox.json(&["tick", "tasks.md", "t003"])["done"], 1, "{form}");
        assert_eq!(snapshot(&sandbox.root), [("tasks.md".to_owned(), after)], "{form}");
        assert_eq!(
            sandbox.json(&["tick", "tasks.md", "--line", "8", "--undo"])["done"],
            0,
            "{form}"
        );
        // Undoing writes a plain space into the box.
        assert!(form.contains("spaces") || snapshot(&sandbox.root)[0].1 == before, "{form}");
    }
}

#[test]
fn a_status_is_read_and_ticked_in_every_dialect_of_named_fields_however_it_was_saved() {
    for plan in [
        "ID,Title,Status\nT1,Dig the café bed,done\nT2,Sow,pending\n",
        "tasks:\n  - title: Dig the café bed\n    status: done\n  - title: Sow\n    status: pending\n",
        "| Task | Status |\n|---|---|\n| Dig the café bed | done |\n| Sow | pending |\n",
        "[{\"number\": 1, \"title\": \"Dig the café bed\", \"state\": \"done\"},\n\
         {\"number\": 2, \"title\": \"Sow\", \"state\": \"pending\"}]\n",
    ] {
        let ticked = saved_forms(&plan.replace("pending", "done"));
        for ((form, before), (_, after)) in saved_forms(plan).into_iter().zip(ticked) {
            let sandbox = Sandbox::new();
            let next = sandbox.write("plan.txt", &before).json(&["next", "plan.txt"]);
            assert_eq!(next["task"]["task"], "Sow", "{form}: {plan}");
            super::follow(&sandbox, &next);
            assert_eq!(snapshot(&sandbox.root), [("plan.txt".to_owned(), after)], "{form}: {plan}");
        }
    }
}

#[test]
fn one_name_that_is_not_clear_refuses_them_all() {
    let sandbox = with_tasks();
    sandbox.write("twins.md", "- [ ] T001 Dig\n- [ ] T001 Sow\n");
    let before = snapshot(&sandbox.root);
    let refused =
        |args: &[&str], cause| sandbox.pde(&[&["tick"], args].concat()).exits(1).stderr_has(cause);
    refused(&["tasks.md", "T002", "T009"], "tasks.md: there is no task `T009`");
    refused(&["tasks.md", "2"], "there is no task `2`");
    refused(&["tasks.md", "--line", "7"], "no task starts on line 7");
    refused(&["twins.md", "T001"], "choose with --line: 1, 2");
    refused(&["gone.md", "1"], "gone.md not found");
    refused(&["", "T002"], "not found");
    sandbox.pde(&["tick", "tasks.md"]).exits(2);
    sandbox.pde(&["tick", "tasks.md", "T002", "--learn", " "]).exits(2).stderr_has("has no words");
    assert_eq!(snapshot(&sandbox.root), before);
}

#[test]
fn a_tick_says_what_is_ready_and_warns_if_it_is_early() {
    let sandbox = with_tasks();
    let early =
        sandbox.pde(&["tick", "tasks.md", "T001"]).ok().stdout_has("Next: pde next tasks.md");
    early.stderr_has("tasks.md:5: this task waits for \"T002 Measure");
    let ticked = sandbox.json(&["tick", "tasks.md", "T002"]);
    assert_eq!((&ticked["ready"], &ticked["diagnostics"]), (&json!([3]), &json!([])));
    assert_eq!(texts(&ticked["actions"], "id"), ["T002", "T003"]);
}

#[test]
fn twelve_ticks_at_once_are_all_kept() {
    let sandbox = Sandbox::new();
    let plan = String::from_iter((1..=12).map(|n| format!("- [ ] Count stone {n}\n")));
    sandbox.write("tasks.md", &plan);
    in_parallel(1..=12, |n: usize| drop(sandbox.pde(&["tick", "tasks.md", &n.to_string()]).ok()));
    assert_eq!(
        snapshot(&sandbox.root),
        [("tasks.md".to_owned(), plan.replace("[ ]", "[x]").into())]
    );
}

#[test]
fn an_interrupted_tick_leaves_the_file_whole_and_can_be_run_again() {
    for (fault, code) in FAULTS {
        let sandbox = with_tasks();
        Run::of(sandbox.command(&["tick", "tasks.md", "T002"]).env(fault, "1"), b"").exits(code);
        assert_eq!(sandbox.read("tasks.md"), TASKS);
        assert_eq!(sandbox.json(&["tick", "tasks.md", "T002"])["done"], 1);
        assert!(!sandbox.path(".pde-tick.lock").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = with_tasks();
    symlink("tasks.md", sandbox.path("link.md")).unwrap();
    sandbox.pde(&["tick", "link.md", "T002"]).ok();
    assert!(sandbox.path("link.md").is_symlink() && sandbox.read("tasks.md").contains("[x] T002"));
    std::fs::set_permissions(sandbox.path("tasks.md"), PermissionsExt::from_mode(0o444)).unwrap();
    sandbox.pde(&["tick", "tasks.md", "T003"]).exits(1).stderr_has("the file is read-only");
}

#[test]
fn a_record_is_ticked_by_its_drafts_ids_and_through_its_own_files() {
    let sandbox = Sandbox::new();
    sandbox.write("draft.md", "- [ ] T001 Dig\n- [ ] T002 Sow\n- [-] T003 Hire a plough\n");
    let record = sandbox.json(&["decompose", "-f", "draft.md"]);
    let states = || sandbox.json(&["tasks", "latest"])["tasks"].clone();
    sandbox.pde(&["tick", "latest", "T001"]).ok();
    sandbox.pde(&["tick", record["markdownPath"].as_str().unwrap(), "2", "3"]).ok();
    assert_eq!(texts(&states(), "state"), ["done", "done", "cancelled"]);
    sandbox.pde(&["tick", "latest", "3", "--undo"]).ok();
    sandbox.pde(&["tick", "latest", "3"]).ok();
    assert_eq!(texts(&states(), "state"), ["done"; 3]);
    sandbox.pde(&["tick", "latest", "T009"]).exits(2).stderr_has("there is no task `T009`");
}

#[test]
fn a_lesson_comes_back_with_the_next_task_on_the_same_file() {
    let sandbox = with_tasks();
    let lesson = "Round the depth before comparing: the sensor drifts";
    let ticked = sandbox.json(&["tick", "tasks.md", "T002", "--learn", lesson]);
    let saved = sandbox.read(ticked["lesson"]["file"].as_str().unwrap());
    assert!(saved.contains(lesson) && saved.contains("src/ice.rs"), "{saved}");
    sandbox.write("later.md", "- [ ] Compare the sensor depth in src/ice.rs\n");
    sandbox.pde(&["next", "later.md"]).ok().stdout_has("Round the depth");
}

#[test]
fn a_line_that_is_given_as_a_number_is_pointed_out() {
    with_tasks().pde(&["tick", "tasks.md", "8"]).exits(1).stderr_has("give `--line 8`");
}

/// The file is the only record of a task's state, and a tick overwrites it.
#[test]
fn undo_opens_a_task_that_was_in_progress_and_changes_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("tasks.md", "- [~] Dig\n- [~] Sow\n");
    sandbox.pde(&["tick", "tasks.md", "1"]).ok();
    sandbox.pde(&["tick", "tasks.md", "1", "2", "--undo"]).ok();
    assert_eq!(sandbox.read("tasks.md"), "- [ ] Dig\n- [~] Sow\n");
}
