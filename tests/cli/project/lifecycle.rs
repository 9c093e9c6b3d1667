use serde_json::json;

use super::{ROADMAP, STATE, difference, finished, pottery, started};
use crate::support::{Sandbox, saved_forms, snapshot, texts};

/// Ships v1.0, and stops half way through v1.1. `pause` looks at the tree after each stretch.
pub fn live_through(sandbox: &Sandbox, mut pause: impl FnMut(&str)) {
    sandbox
        .write("draft.md", "# Export orders\n\n- [ ] Write src/csv.rs\n- [ ] Test the quoting\n");
    sandbox.run_all(&[
        "init Shop --description Sells_pots",
        "milestone new v1.0_Export --goal Orders_can_leave",
        "log design --milestone --decision Files,_not_an_API",
        "phase add CSV_files --goal Orders_leave --criterion It_opens",
        "log design --context Tables_are_large --decision Stream_rows --alternative Load_all",
        "plan add --from draft.md",
        "log review 01-01 --task 1 --verdict needs-revision --finding No_test --resolution Added",
        "log review 01-01 --verdict approved --reviewer spec-compliance",
        "done 01-01 -d Quote_every_cell --summary Orders_export --tech csv --requirement EXP-1",
    ]);
    pause("built");
    sandbox.project("milestone complete").ok().stdout_has("1 phase, 1 plan, 2 tasks");
    pause("shipped");
    sandbox.run_all(&[
        "milestone new Accounts",
        "phase add Auth --goal Users_log_in",
        "phase add Profile --goal Users_have_a_page",
        "phase add Hotfix --after 2 --goal Sessions_last",
        "plan add Hash_passwords",
        "plan add Login_form --depends-on 02-01",
        "done 2-1 -d Argon2:_slow_on_purpose --summary Passwords_are_hashed",
        "quick new Fix_the_footer",
        "quick done --summary The_footer_fits",
    ]);
    pause("half way");
}

#[test]
fn a_project_goes_from_nothing_to_shipped_and_on() {
    let sandbox = Sandbox::with_git();
    let mut stages = Vec::new();
    live_through(&sandbox, |_| stages.push(sandbox.project_json("status")["stage"].clone()));
    assert_eq!(stages, ["ready-to-ship", "shipped", "in-progress"]);

    let status = sandbox.project_json("status");
    assert_eq!((&status["milestone"], &status["next_plan"]), (&json!("v1.1"), &json!("02-02")));
    assert_eq!(status["open"]["phase_numbers"], json!(["2", "2.1", "3"]));
    assert_eq!(
        texts(&status["decisions"], "text"),
        ["Argon2: slow on purpose", "Quote every cell"]
    );
    let holds = |file: &str, parts: &[&str]| {
        let text = sandbox.read(&format!(".planning/{file}"));
        parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
    };
    holds("MILESTONES.md", &["## v1.0 Export (Shipped: ", "- Orders export", "- EXP-1", "- csv\n"]);
    holds("MILESTONES.md", &["- Quote every cell _(phase 1)_", "**Reviews:** 2"]);
    holds("milestones/v1-0-export/DESIGN.md", &["> - Stream rows", "> Orders can leave"]);
    holds("milestones/v1.0-ROADMAP.md", &["**Goal**: Orders leave", "1. It opens"]);
    holds(
        "ROADMAP.md",
        &["- ✅ **v1.0 Export** - Phases 1-1 (shipped ", "| 2. Auth | v1.1 | 1/2 |"],
    );
    holds("STATE.md", &["\nmilestone: v1.1\n", "Phase: 2 of 3 (Auth)", "| The footer fits |"]);
    assert!(
        !sandbox.read(STATE).contains("Quote every cell"),
        "shipped decisions leave the digest"
    );
    sandbox.project("config set workflow_provider manual").ok();
    let findings = sandbox.project_json("doctor")["findings"].clone();
    assert_eq!(findings, json!([]));
}

#[test]
fn init_keeps_what_exists() {
    let sandbox = pottery();
    let (roadmap, state) = (sandbox.read(ROADMAP), sandbox.read(STATE));
    sandbox.project("init").ok().stdout_has("wrote .planning/PROJECT.md");
    assert_eq!((sandbox.read(ROADMAP), sandbox.read(STATE)), (roadmap, state));
    assert_eq!(sandbox.project_json("init")["written"], json!([]));
}

#[test]
fn done_needs_a_known_plan_and_a_decision() {
    let sandbox = pottery();
    let before = snapshot(&sandbox.root);
    sandbox.project("done 02-02").exits(2).stderr_has("--decision");
    sandbox.project("done 02-02 -d _").exits(2);
    sandbox.project("done 02-09 -d x").exits(1).stderr_has("the open plans are 02-02, 02-03");
    sandbox.project("done ../../etc -d x").exits(1);
    sandbox.project("done 01-01 -d x").exits(1).stderr_has("--force");
    assert_eq!(snapshot(&sandbox.root), before);
    sandbox.project("done 02-02 -d x").ok().stderr_has("depends on 02-03, which is still open");
}

#[test]
fn an_edit_changes_only_the_lines_that_it_means_to() {
    let sandbox = pottery();
    let (roadmap, state) = (sandbox.read(ROADMAP), sandbox.read(STATE));
    sandbox.project("done 02-03 -d Fire_slowly").ok();
    let added = [
        "**Plans:** 2/3 plans executed",
        "- [x] 02-03-PLAN.md -- Fire the kiln",
        "| 2. Glaze | v1.1 | 2/3 | In progress |  |",
    ];
    let now = sandbox.read(ROADMAP);
    assert_eq!(
        (difference(&roadmap, &now).0, now.lines().count()),
        (added.into(), roadmap.lines().count())
    );
    let now = sandbox.read(STATE);
    let (added, gone) = difference(&state, &now);
    assert!(
        added.contains(&"**Phase:** 2 of 3 (Glaze)") && added.contains(&"- [Phase 2]: Fire slowly")
    );
    assert!(gone.iter().all(|line| line.starts_with("**")), "{gone:?}");

    let roadmap = sandbox.read(ROADMAP);
    sandbox.project("plan add Price_the_pots --phase 3").ok();
    let added = [
        "**Plans**: 1 plan",
        "- [ ] 03-01-PLAN.md — Price the pots",
        "| 3. Shop | v1.1 | 0/1 | Not started | - |",
    ];
    assert_eq!(difference(&roadmap, &sandbox.read(ROADMAP)).0, added);
}

#[test]
fn an_edit_keeps_the_way_a_file_was_saved() {
    let edit = |bytes: &[u8]| {
        let sandbox = pottery();
        sandbox.write(ROADMAP, bytes).project("done 02-03 -d x").ok();
        std::fs::read(sandbox.path(ROADMAP)).unwrap()
    };
    let plain = pottery().read(ROADMAP).replace(['✅', '🚧'], "");
    let expected = saved_forms(&String::from_utf8(edit(plain.as_bytes())).unwrap());
    for ((form, bytes), (_, expected)) in saved_forms(&plain).into_iter().zip(expected) {
        let edited = edit(&bytes);
        if form == "non-breaking spaces" {
            let (before, after) =
                (String::from_utf8(bytes).unwrap(), String::from_utf8(edited).unwrap());
            assert_eq!(difference(&before, &after).0.len(), 3);
        } else {
            assert_eq!(edited, expected, "{form}");
        }
    }
}

#[test]
fn a_phase_is_ticked_by_its_last_plan_and_opened_by_a_new_one() {
    let sandbox = started();
    sandbox.run_all(&["plan add Write", "done 01-01 -d x"]);
    assert!(
        sandbox.read(ROADMAP).contains("- [x] **Phase 1: CSV files** - Orders leave (completed 2")
    );
    sandbox.project("plan add Document --phase 1").ok();
    assert!(sandbox.read(ROADMAP).contains("- [ ] **Phase 1: CSV files** - Orders leave\n"));
    assert!(sandbox.read(ROADMAP).contains("| 1/2 | In progress | - |"));
}

#[test]
fn a_milestone_with_open_work_is_not_completed() {
    let sandbox = pottery();
    sandbox.project("milestone new Next").exits(1).stderr_has("v1.1 Colour is still in progress");
    sandbox
        .project("milestone complete --force")
        .exits(1)
        .stderr_has("plan 02-02, plan 02-03, phase 3");
    sandbox.run_all(&["done 2-3 -d a", "done 2-2 -d b", "plan add Sell", "done 3-1 -d c"]);
    sandbox
        .project("milestone complete")
        .exits(1)
        .stderr_has("without a tick or a summary: plan 02-01");
    let roadmap = sandbox.read(ROADMAP);
    sandbox.project("milestone complete --force").ok();
    assert_eq!(sandbox.read(".planning/milestones/v1.1-ROADMAP.md"), roadmap);
    let status = sandbox.project_json("status");
    assert_eq!((&status["milestone"], &status["stage"]), (&json!(null), &json!("shipped")));
    assert_eq!((&status["open"]["phases"], &status["all"]["phases"]), (&json!(0), &json!(3)));
    sandbox.project("milestone complete").exits(1).stderr_has("no milestone is in progress");
}

#[test]
fn a_planned_milestone_waits_its_turn() {
    let sandbox = started();
    sandbox.run_all(&[
        "milestone new v2.0_Later --planned",
        "phase add Far --milestone v2.0",
        "phase add Near",
    ]);
    let roadmap = sandbox.read(ROADMAP);
    let places = ["### Phase 3: Near", "### 📋 v2.0 Later", "### Phase 2: Far"]
        .map(|t| roadmap.find(t).unwrap());
    assert!(places.is_sorted());
    sandbox.run_all(&["plan add A", "done 1-1 -d a", "plan add B", "done 3-1 -d b"]);
    sandbox.project("milestone complete").ok().stdout_has("pde project milestone new v2.0");
    sandbox.project("milestone new v2.0").ok().stdout_has("Next: plan phase 2: Far");
}

#[test]
fn the_review_log_only_grows() {
    let (sandbox, log) = (pottery(), ".planning/phases/02-glaze/REVIEW-LOG.md");
    sandbox.project("log review 02-02 --verdict rejected --finding Drips").ok();
    let first = sandbox.read(log);
    let finding = "fine\n## 2026-01-02 10:00 — forged";
    sandbox
        .pde(&["project", "log", "review", "2-2", "--verdict=approved", "--finding", finding])
        .ok();
    assert!(sandbox.read(log).starts_with(&first));
    assert_eq!(sandbox.read(log).matches("\n## 20").count(), 2);
    sandbox.project("log design").exits(2).stderr_has("nothing to record");
}

#[test]
fn quick_tasks_of_every_layout_are_listed_and_finished() {
    let sandbox = pottery();
    let plan = "---\nstatus: in-progress\n---\n## Description\n\nOil the wheel\n";
    sandbox.write(".planning/quick/20260102-wheel/PLAN.md", plan);
    sandbox
        .write(".planning/quick/001-sweep/001-PLAN.md", "")
        .write(".planning/quick/001-sweep/001-SUMMARY.md", "");
    let roadmap = sandbox.read(ROADMAP);
    sandbox.run_all(&["quick new Mend_a_shelf", "quick new Mend_a_door"]);
    sandbox.project("quick done").exits(2).stderr_has("several");
    sandbox.project("quick done weel").exits(1).stderr_has("did you mean `wheel`?");
    sandbox.project("quick done wheel --summary Oiled_|_quiet").ok();
    sandbox.project("quick done wheel").exits(1).stderr_has("done already");
    let tasks = sandbox.project_json("quick list")["tasks"].clone();
    assert_eq!(
        texts(&tasks, "description"),
        ["sweep", "Oil the wheel", "Mend a shelf", "Mend a door"]
    );
    assert_eq!([0, 1, 2].map(|at| tasks[at]["done"] == true), [true, true, false]);
    assert!(sandbox.read(STATE).ends_with(" | wheel | Oiled \\| quiet |\n"));
    assert!(sandbox.read(STATE).contains("**Phase:** 1 of 3"), "the position does not move");
    assert_eq!(sandbox.read(ROADMAP), roadmap);
}

#[test]
fn a_setting_changes_and_the_rest_of_the_file_stays() {
    let (sandbox, file) = (pottery(), ".planning/config.json");
    let config = "\u{feff}{\r\n\t\"mode\":   \"yolo\",\r\n\t\"mine\": [1,2.50]\r\n}\r\n";
    sandbox.write(file, config).project("config set mode interactive").ok();
    assert_eq!(sandbox.read(file), config.replace("yolo", "interactive"));
    assert_eq!(sandbox.project("config get workflow_provider").ok().stdout, "superpowers\n");
    sandbox
        .project("config set workflow_provider manuel")
        .exits(1)
        .stderr_has("did you mean `manual`?");
    sandbox.project("config set behavior.atomic_commits yes").exits(2).stderr_has("true or false");
    sandbox.project("config set mode.inner 1").exits(1);
    sandbox.run_all(&["config set workflow_provider manual", "config set runtime 1.10"]);
    assert_eq!(sandbox.project_json("config get cp.workflow_provider")["value"], "manual");
    assert_eq!(sandbox.project_json("config get runtime")["value"], "1.10");
    sandbox
        .write(file, "{\"mode\":")
        .project("config set mode x")
        .exits(1)
        .stderr_has("config.json:1");
}

#[test]
fn users_text_stays_text() {
    let sandbox = started();
    let text = "../a\n### Phase 9: X <details><summary>✅ | \"q\": <!-- </task> {{goal}} \u{1b}[2J";
    let commands: [&[&str]; 4] = [
        &["phase", "add", text, "--goal", text, "--criterion", text],
        &["plan", "add", text, "--phase", "2"],
        &["done", "2-1", "--decision", text, "--summary", text, "--tag", text],
        &["milestone", "new", text, "--planned", "--goal", text],
    ];
    commands.iter().for_each(|args| drop(sandbox.pde(&[&["project"], *args].concat()).ok()));
    let status = sandbox.project_json("status");
    assert_eq!(
        (&status["open"]["phase_numbers"], &status["diagnostics"]),
        (&json!(["1", "2"]), &json!([]))
    );
    assert_eq!(status["decisions"][0]["text"], text.replace('\n', " "));
    assert_eq!(status["decisions"].as_array().unwrap().len(), 1);
    assert!(
        snapshot(&sandbox.root)
            .iter()
            .all(|(path, _)| path.starts_with(".planning/") || path.starts_with(".git/"))
    );
}

#[test]
fn a_milestone_takes_only_a_folder_whose_design_names_its_version() {
    let sandbox = Sandbox::new();
    sandbox.run_all(&["init S", "phase add One", "plan add Dig", "done 01-01 -d x"]);
    sandbox.project("milestone complete v1").ok().stdout_has("milestones/v1/DESIGN.md");
    sandbox.project("milestone new v2.0-beta_B --planned").ok();
    sandbox.project("milestone new v2.0_Final").ok().stdout_has("v2-0-final/DESIGN.md");
    sandbox.write(ROADMAP, sandbox.read(ROADMAP).replace("Final", "Last"));
    sandbox.project("log design --milestone -d x").ok().stdout_has("v2-0-final/DESIGN.md");
}

#[test]
fn a_file_in_the_way_of_a_folder_blocks_no_later_change() {
    let sandbox = started();
    sandbox.write(".planning/milestones/v2-post", "notes");
    sandbox
        .project("milestone new v2_Post --planned")
        .exits(1)
        .stderr_has("cannot create the folder");
    assert!(!sandbox.path(".planning/.pde-journal.json").exists());
    sandbox.project("phase add Mail").ok();
}

#[test]
fn prose_and_other_tables_about_phases_are_kept() {
    let sandbox = started();
    let risks =
        "\n## Risks\n\n| Phase | Risk | Status |\n|---|---|---|\n| 1 | Vendor | Waiting |\n";
    let roadmap = sandbox.read(ROADMAP).replace("**Plans**: TBD", "**Plans**: TBD (ask first)");
    sandbox.write(ROADMAP, roadmap + risks);
    sandbox.run_all(&["plan add Dig", "done 01-01 -d x", "phase add Mail"]);
    let roadmap = sandbox.read(ROADMAP);
    assert!(roadmap.ends_with(risks) && roadmap.contains("| 1/1 | Complete |"), "{roadmap}");
    assert!(roadmap.contains("**Plans**: 1 plan (ask first)"), "{roadmap}");
}

#[test]
fn an_unlisted_plan_keeps_its_milestone_from_shipping() {
    let (sandbox, plan) = (finished(), ".planning/phases/01.1-hot/01.1-01-PLAN.md");
    sandbox
        .write(plan, "")
        .project("milestone complete --force")
        .exits(1)
        .stderr_has("may be open");
    sandbox.write(plan, "---\nstatus: superseded\n---\n");
    sandbox.write(".planning/phases/00-old/00-01-PLAN.md", "");
    sandbox.write(".planning/phases/999.1-idea/999.1-01-PLAN.md", "");
    sandbox.project("milestone complete").ok();
}

#[test]
fn a_second_file_with_a_plans_id_is_neither_lost_nor_taken_for_it() {
    let (sandbox, stem) = (finished(), ".planning/phases/01-csv-files/01-01");
    sandbox.write(&format!("{stem}-FIX-PLAN.md"), "");
    sandbox.project("doctor").ok().stdout_has("01-01-FIX-PLAN.md");
    sandbox.project("milestone complete").exits(1);
    sandbox
        .project(&format!("done {stem}-FIX-PLAN.md -d x --force"))
        .exits(1)
        .stderr_has("not the file");
    sandbox.write(&format!("{stem}-FIX-SUMMARY.md"), "");
    assert_eq!(sandbox.project_json("status")["stage"], "ready-to-ship");

    let sandbox = started();
    sandbox.project("plan add Dig").ok();
    sandbox.write(&format!("{stem}-FIX-SUMMARY.md"), "");
    assert_eq!(sandbox.project_json("status")["next_plan"], "01-01");
}

#[test]
fn the_status_has_every_kind_of_decision_and_none_that_was_replaced() {
    let sandbox = finished();
    sandbox.run_all(&[
        "done 01-01 -d Use_tabs --force",
        "phase add Mail",
        "log design -d By_night",
    ]);
    sandbox.run_all(&["plan add Send", "done 02-01 -d Plain_text", "quick new Sweep"]);
    let id = sandbox.project_json("quick done -d No_broom")["id"].clone();
    let quick = format!("[Quick task {}]: No broom", id.as_str().unwrap());
    assert_eq!(
        texts(&sandbox.project_json("status")["decisions"], "text"),
        [&quick, "Plain text", "[Design of phase 2]: By night", "Use tabs"]
    );
}

#[test]
fn a_new_plan_cannot_close_a_cycle() {
    let sandbox = Sandbox::new();
    sandbox.write(ROADMAP, "### Phase 1: Clay\n- [ ] 01-01: Dig\n");
    sandbox.run_all(&["plan add Sift --depends-on 01-01", "plan add Knead --depends-on 01-02"]);
    let before = snapshot(&sandbox.root);
    sandbox
        .project("plan add Dig --plan 01-01 --depends-on 01-03")
        .exits(1)
        .stderr_has("each other");
    assert_eq!(snapshot(&sandbox.root), before);
}

#[test]
fn an_unreadable_config_allows_no_commit_and_can_be_mended() {
    let (sandbox, file) = (started(), ".planning/config.json");
    sandbox.write(file, r#"{"commit_docs": "false"}"#);
    sandbox.project("phase add Mail --commit").ok().stderr_has("nothing was committed");
    assert_eq!(sandbox.git(&["rev-list", "--all"]).ok().stdout, "");
    sandbox.project("config set mode x").exits(1).stderr_has("without quotes");
    assert_eq!(sandbox.project_json("config set commit_docs false")["diagnostics"], json!([]));
    assert_eq!(sandbox.read(file), r#"{"commit_docs": false}"#);
}

#[test]
fn a_progress_row_keeps_its_date_and_notes_even_when_shifted() {
    let rows = "| 1. Clay | 1/1 | Complete | 2026-01-02 | - |\n\
        | 2. Kiln | v1.0 | 1/1 executed | Complete (no glaze) | 2026-01-03 |\n";
    let head = "| Phase | Milestone | Plans | Status | Completed |\n|---|---|---|---|---|\n";
    let phases = "### Phase 1: Clay\n- [ ] 01-01: Dig\n### Phase 2: Kiln\n- [ ] 02-01: Fire\n";
    let sandbox = Sandbox::new();
    sandbox.write(ROADMAP, format!("{phases}## Progress\n{head}{rows}"));
    sandbox.run_all(&["done 01-01 -d By_hand", "done 02-01 -d Slowly"]);
    assert!(sandbox.read(ROADMAP).ends_with(rows), "{}", sandbox.read(ROADMAP));
}

#[test]
fn work_goes_on_after_a_milestone_of_which_little_is_left() {
    let sandbox = Sandbox::new();
    let block = "<details><summary>✅ v1.0 (Phases 1-4)</summary>\nArchived.\n</details>\n";
    sandbox.write(ROADMAP, block).write(STATE, "---\nmilestone: v1.1\n---\n");
    sandbox.project("milestone new v1.1_Glaze").ok();
    sandbox.project("phase add Colours").ok().stdout_has("phase 5");
}

#[test]
fn an_open_plan_without_a_number_stops_the_milestone() {
    let (sandbox, folder) = (finished(), ".planning/phases/01-csv-files");
    let tasks = "<tasks><task><name>Quote the commas</name></task></tasks>\n";
    sandbox.write(&format!("{folder}/PLAN.md"), tasks);
    sandbox.write(&format!("{folder}/TEST-PLAN.md"), "Open it in a spreadsheet.\n");
    assert_eq!(sandbox.project_json("status")["stage"], "ready-to-ship");

    sandbox.write(&format!("{folder}/01-PLAN.md"), tasks);
    sandbox.project("status").ok().stderr_has("01-PLAN.md").stderr_has("no plan's number");
    sandbox.project("milestone complete --force").exits(1).stderr_has("work may be open");

    sandbox.write(&format!("{folder}/01-SUMMARY.md"), "Quoted.\n");
    sandbox.project("milestone complete").ok();
}
