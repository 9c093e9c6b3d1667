use std::time::{Duration, SystemTime};

use serde_json::json;

use super::{ROADMAP, STATE, started};
use crate::support::{FAULTS, Run, Sandbox, in_parallel, snapshot, texts};

const JOURNAL: &str = ".planning/.pde-journal.json";

/// Every file with its bytes, and every folder.
fn tree(sandbox: &Sandbox) -> (Vec<(String, Vec<u8>)>, usize) {
    let planning = sandbox.path(".planning");
    (snapshot(&planning), walkdir::WalkDir::new(planning).into_iter().count())
}

fn copy_of(original: &Sandbox) -> Sandbox {
    let copy = Sandbox::new();
    for (path, bytes) in snapshot(&original.path(".planning")) {
        copy.write(&format!(".planning/{path}"), bytes);
    }
    copy
}

fn with_fault(sandbox: &Sandbox, line: &str, fault: &str, nth: usize) -> Run {
    Run::of(sandbox.project_command(line).env(fault, nth.to_string()), b"")
}

#[test]
fn a_change_that_is_cut_off_at_any_write_is_rolled_back() {
    let sandbox = Sandbox::new();
    sandbox.project("init Shop").ok();
    let commands = [
        "milestone new Export",
        "phase add CSV",
        "plan add Write",
        "log review 1-1 --verdict approved",
        "done 1-1 -d Stream",
        "quick new Tidy",
        "quick done",
        "milestone complete",
    ];
    for line in commands {
        for (fault, code) in FAULTS {
            let copy = copy_of(&sandbox);
            let before = tree(&copy);
            let is_cut_off = |nth: &usize| {
                let run = with_fault(&copy, line, fault, *nth);
                if run.code == Some(0) {
                    return false;
                }
                run.exits(code);
                let left = tree(&copy);
                let status = copy.project_json("status");
                let is_pending =
                    texts(&status["diagnostics"], "rule").contains(&"project-interrupted");
                assert_eq!(
                    (is_pending, tree(&copy)),
                    (*nth > 1, left),
                    "reading tells, and never writes"
                );
                // The rollback is itself cut off once.
                with_fault(&copy, "doctor --fix", "PDE_KILL_AT_WRITE", 2);
                copy.project("doctor --fix").ok();
                assert_eq!(tree(&copy), before, "{line} with {fault}={nth}");
                true
            };
            assert!((1..).take_while(is_cut_off).count() >= 3, "{line}");
        }
        sandbox.project(line).ok();
    }
}

#[test]
fn a_write_that_fails_is_rolled_back_at_once() {
    let sandbox = started();
    for line in ["plan add Write", "done 1-1 -d Stream", "milestone complete"] {
        let before = tree(&sandbox);
        let fails = |nth: &usize| {
            let run = with_fault(&sandbox, line, "PDE_FAIL_AT_WRITE", *nth);
            if run.code == Some(0) {
                return false;
            }
            run.exits(1).stderr_has(".planning");
            assert_eq!(tree(&sandbox), before, "{line}, write {nth}");
            true
        };
        assert!((1..).take_while(fails).count() >= 4, "{line}");
    }
}

#[test]
fn a_killed_command_can_simply_be_run_again() {
    for nth in 1..=9 {
        let sandbox = Sandbox::new();
        with_fault(&sandbox, "init Shop", "PDE_KILL_AT_WRITE", nth).exits(137);
        assert_eq!(sandbox.project_json("init Shop")["written"].as_array().unwrap().len(), 7);
        assert_eq!(tree(&sandbox).0.len(), 7);
    }
}

fn interrupted() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/fixtures/formats/journal-v1", ".planning");
    sandbox
}

#[test]
fn a_journal_of_version_1_is_rolled_back() {
    let sandbox = interrupted();
    sandbox.project("config set mode yolo").ok().stderr_has("rolled back");
    assert_eq!(sandbox.read(ROADMAP), "### Phase 1: Clay\n- [ ] 01-01: Dig\n");
    assert!(!sandbox.path(".planning/phases").exists() && !sandbox.path(JOURNAL).exists());
}

#[test]
fn a_rollback_keeps_later_edits_and_stays_in_its_folder() {
    let sandbox = interrupted();
    sandbox
        .write(ROADMAP, "### Phase 1: Mine\n")
        .project("doctor --fix")
        .ok()
        .stderr_has("ROADMAP.md, edited since");
    assert_eq!(sandbox.read(ROADMAP), "### Phase 1: Mine\n");

    let file = json!({ "path": "../outside", "before": "text", "after": null });
    sandbox.write(JOURNAL, json!({ "version": 1, "files": [file], "folders": [] }).to_string());
    sandbox.project("doctor --fix").exits(1).stderr_has("lies outside");
    assert!(!sandbox.path("outside").exists());
}

#[test]
fn twelve_parallel_calls_keep_all_twelve() {
    let sandbox = started();
    (1..=12).for_each(|number| drop(sandbox.project(&format!("plan add Part_{number}")).ok()));
    in_parallel(1..=12, |number| {
        sandbox.project(&format!("done 1-{number} -d Choice_{number} --commit")).ok();
    });
    let status = sandbox.project_json("status");
    assert_eq!(
        (&status["open"]["done"], &status["ticked_without_summary"]),
        (&json!(12), &json!([]))
    );
    assert_eq!(sandbox.read(ROADMAP).matches("- [x] ").count(), 13);
    assert!(sandbox.read(ROADMAP).contains("| 12/12 | Complete |"));
    assert_eq!(sandbox.read(STATE).matches("- [Phase 1]: Choice").count(), 12);
    assert_eq!(sandbox.git(&["rev-list", "--count", "HEAD"]).ok().stdout, "12\n");
}

#[test]
fn gsds_locks_are_waited_for_until_they_are_stale() {
    for (lock, claim) in [(".planning/.lock", "{\"pid\":1}"), (".planning/STATE.md.lock", "1")] {
        let sandbox = started();
        sandbox.write(lock, claim);
        let mut command = sandbox.project_command("phase add Mail");
        let mut waiting = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(300));
        assert!(waiting.try_wait().unwrap().is_none() && !sandbox.read(ROADMAP).contains("Mail"));
        let file = std::fs::File::options().write(true).open(sandbox.path(lock)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(31)).unwrap();
        assert!(waiting.wait().unwrap().success() && sandbox.read(ROADMAP).contains("Mail"));
        assert!(!sandbox.path(lock).exists());
    }
}

#[test]
fn a_commit_holds_only_the_files_of_its_change() {
    let sandbox = started();
    let committed = || sandbox.git(&["show", "--name-only", "--format=", "HEAD"]).ok().stdout;
    sandbox.write("staged.txt", "").git(&["add", "staged.txt"]).ok();
    let added = sandbox.project_json("plan add Write --commit");
    assert_eq!(json!(committed().lines().collect::<Vec<_>>()), added["written"]);
    assert_eq!(sandbox.git(&["diff", "--cached", "--name-only"]).ok().stdout, "staged.txt\n");

    assert_eq!(sandbox.project_json("done 1-1 -d x")["commit"], json!(null));
    sandbox.project("config set behavior.atomic_commits true").ok();
    assert_eq!(committed(), ".planning/config.json\n");
    assert_eq!(sandbox.project_json("quick new Tidy --no-commit")["commit"], json!(null));
    sandbox.project("milestone complete").ok().stdout_has("committed as");
    sandbox.project("config set commit_docs false").ok();
    sandbox.project("quick done --commit").ok().stderr_has("nothing was committed");
}

#[test]
fn a_commit_that_fails_is_told() {
    let sandbox = Sandbox::new();
    sandbox.project("init --commit").exits(1).stderr_has("written, but not committed");
    assert!(sandbox.path(ROADMAP).exists());
}

#[test]
fn a_tree_of_the_first_release_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/fixtures/formats/planning-v1", ".planning");
    let status = sandbox.project_json("status");
    let seen = json!([status["milestone"], status["next_plan"], status["all"]["done"]]);
    assert_eq!((seen, &status["diagnostics"]), (json!(["v1.1", "02-02", 2]), &json!([])));
    assert_eq!(texts(&status["decisions"], "text"), ["Send at night", "Stream the rows"]);
    let plan = sandbox.json(&["tasks", status["next"]["file"].as_str().unwrap()]);
    assert_eq!(plan["tasks"][0]["files"], json!(["mail/letter.txt"]));

    sandbox.run_all(&["quick done sweep", "done 2-2 -d Retry", "milestone complete"]);
    let log = sandbox.read(".planning/MILESTONES.md");
    assert!(["Stream the rows", "Send at night", "Retry"].iter().all(|text| log.contains(text)));
}

#[test]
fn a_switch_in_quotes_is_named() {
    let sandbox = started();
    sandbox.write(".planning/config.json", r#"{"commit_docs": "false"}"#);
    sandbox.project("config get").exits(1).stderr_has("`commit_docs` is the text \"false\"");
    sandbox.project("phase add Mail").ok().stderr_has("without quotes");
}
