use serde_json::json;

use super::{ROADMAP, STATE, pottery};
use crate::support::{Sandbox, saved_forms, snapshot, texts};

#[test]
fn the_position_comes_from_the_roadmap_and_the_files() {
    let sandbox = pottery();
    let before = snapshot(&sandbox.root);
    let status = sandbox.project_json("status");
    assert_eq!((&status["milestone"], &status["phase"]), (&json!("v1.1"), &json!("2")));
    let counts = |key: &str| ["phases", "plans", "done"].map(|count| status[key][count].clone());
    assert_eq!(
        (counts("open"), counts("all")),
        ([2, 3, 1].map(Into::into), [3, 4, 2].map(Into::into))
    );
    assert_eq!(
        (&status["next_plan"], &status["ready_plans"]),
        (&json!("02-02"), &json!(["02-03"]))
    );
    assert_eq!(status["percent"], 16);
    assert_eq!(status["blockers"], json!(["The kiln's timer sticks"]));
    assert_eq!(texts(&status["decisions"], "text"), ["Dig by hand", "Stoneware only"]);
    assert_eq!(status["ticked_without_summary"], json!(["02-01"]));
    sandbox
        .project("status")
        .ok()
        .stdout_has("▸ 2  Glaze  1/3")
        .stdout_has("Next: execute plan 02-03");
    sandbox.run_all(&["doctor", "role plan", "quick list", "config get"]);
    assert_eq!(snapshot(&sandbox.root), before, "reading never writes");
}

#[test]
fn every_saved_form_reads_the_same() {
    let sandbox = pottery();
    let expected = sandbox.project_json("status");
    for file in [ROADMAP, STATE] {
        let text = sandbox.read(file);
        let retyped =
            [("bullets", text.replace("\n- ", "\n• ")), ("tabs", text.replace("\n- ", "\n-\t"))];
        let retyped = retyped.map(|(name, text)| (name, text.into_bytes()));
        for (form, bytes) in saved_forms(&text).into_iter().chain(retyped) {
            assert_eq!(
                sandbox.write(file, bytes).project_json("status"),
                expected,
                "{file}: {form}"
            );
        }
    }
}

#[test]
fn a_tree_that_is_not_understood_is_never_called_done() {
    let sandbox = Sandbox::new();
    sandbox.project("status").exits(1).stderr_has("pde project init");
    let done = "### Phase 1: Clay\n- [x] 01-01: Dig\n";
    let roadmaps = [
        "# Plan\n\n1. Dig clay\n2. Fire it\n".to_owned(),
        format!("{done}```\n### Phase 2: Kiln\n"),
        format!("{done}\n| Phase | Status |\n|---|---|\n| 2. Kiln | Not started |\n"),
    ];
    for roadmap in roadmaps {
        let status = sandbox.write(ROADMAP, &roadmap).project_json("status");
        assert_eq!((&status["stage"], &status["percent"]), (&json!("not-understood"), &json!(0)));
        assert_eq!(texts(&status["diagnostics"], "rule"), ["project-roadmap"], "{roadmap}");
        sandbox.project("milestone complete v1.0 --force").exits(1);
    }
}

#[test]
fn open_work_outside_the_open_phases_is_named() {
    let sandbox = Sandbox::new();
    let shipped =
        "<details><summary>✅ v1.0</summary>\n\n### Phase 1: Clay\n- [ ] 01-01: Dig\n</details>\n";
    sandbox.write(ROADMAP, shipped).write(".planning/phases/07-lost/07-01-PLAN.md", "");
    let run = sandbox.project("status").ok();
    run.stderr_has("01-01 is open in a shipped block").stderr_has("the roadmap has no phase 7");
}

#[test]
fn plans_are_found_in_unpadded_twin_and_prefixed_folders() {
    let sandbox = Sandbox::with_git();
    sandbox.write(ROADMAP, "## Phase 2.1: Fix\n## Phase 3: Kiln\n## Phase 999.1: Some day\n");
    let files = [
        "2.1-fix/2.1-01-PLAN.md",
        "2.1-fix/2.1-01-SUMMARY.md",
        "2.1-fix/PLAN.md",
        "02.1-again/02.1-02-PLAN.md",
        "CK-03-kiln/03-01-stack-PLAN.md",
    ];
    for file in files {
        sandbox.write(&format!(".planning/phases/{file}"), "");
    }
    sandbox.write(".planning/phases/02.1-again/02.1-02-PLAN.md", "---\nstatus: superseded\n---\n");
    sandbox.write("src/deep/file", "");
    let mut command = sandbox.project_command("status --json");
    let status =
        crate::support::Run::of(command.current_dir(sandbox.path("src/deep")), b"").ok().json();
    assert_eq!((&status["open"]["plans"], &status["next_plan"]), (&json!(3), &json!("03-01")));
    assert_eq!(status["next"]["file"], "../../.planning/phases/CK-03-kiln/03-01-stack-PLAN.md");
}

#[test]
fn one_bad_file_hides_no_other() {
    let sandbox = pottery();
    sandbox.write(".planning/phases/02-glaze/02-01-SUMMARY.md", b"text\0\x01binary and more");
    let status = sandbox.project_json("status");
    assert_eq!(
        texts(&status["diagnostics"], "file"),
        [".planning/phases/02-glaze/02-01-SUMMARY.md"]
    );
    assert_eq!(status["decisions"][0]["text"], "Dig by hand");
}

#[test]
fn a_number_that_is_used_again_is_new_work() {
    let active = "### 🚧 v2.0 B (In Progress)\n";
    for (old, heading, new) in
        [("Auth", "", "OAuth login"), ("認証", "", "決済"), ("Setup", active, "Setup")]
    {
        let shipped = format!("<details><summary>✅ v1.0</summary>\n- [x] Phase 1: {old}\n");
        let sandbox = Sandbox::new();
        sandbox.write(ROADMAP, format!("{shipped}</details>\n{heading}### Phase 1: {new}\n"));
        sandbox.write(".planning/phases/01-auth/01-01-SUMMARY.md", "");
        assert_eq!(sandbox.project_json("status")["stage"], "ready-to-plan", "{new}");
        sandbox.project("plan add Dig").ok();
        assert_eq!(sandbox.project_json("status")["stage"], "ready-to-execute", "{new}");
    }
}

#[test]
fn the_first_mark_says_whether_a_block_has_shipped() {
    let sandbox = Sandbox::new();
    let block = "<details>\n<summary>🚧 v1.1 Shop (phase 1 ✅, phase 2 in progress)</summary>\n\n\
        - [x] Phase 1: Cart\n- [ ] Phase 2: Pay\n</details>\n";
    assert_eq!(sandbox.write(ROADMAP, block).project_json("status")["phase"], "2");
    let status = sandbox.write(ROADMAP, block.replace('🚧', "✅")).project("status").ok();
    status.stderr_has("phase 2 is open in a shipped block");
}

#[test]
fn an_earlier_folder_with_the_same_number_finishes_no_plan() {
    for old in ["01-clay", "01-wheel"] {
        let sandbox = Sandbox::new();
        sandbox.write(ROADMAP, "### Phase 1: Kiln\n- [ ] 01-01: Fire\n");
        for file in [format!("{old}/01-01-PLAN.md"), format!("{old}/01-01-SUMMARY.md")] {
            sandbox.write(&format!(".planning/phases/{file}"), "");
        }
        sandbox.write(".planning/phases/01-kiln/01-01-PLAN.md", "");
        let status = sandbox.project_json("status");
        assert_eq!(status["next"]["file"], ".planning/phases/01-kiln/01-01-PLAN.md");
        sandbox.project("done 01-01 -d Slowly").ok().stdout_has("01-kiln/01-01-SUMMARY.md");
    }
}

#[test]
fn a_blocker_may_be_prose_and_a_denial_is_none() {
    let sandbox = super::started();
    for (section, blockers) in [
        ("The kiln is cold\nuntil May.\n", json!(["The kiln is cold until May."])),
        ("- None of the pots dry\n", json!(["None of the pots dry"])),
        ("- None at this time\n- No active blockers\n", json!([])),
        ("None yet.\n", json!([])),
        ("No open concerns.\n", json!([])),
    ] {
        sandbox.write(super::STATE, format!("### Blockers/Concerns\n\n{section}"));
        assert_eq!(sandbox.project_json("status")["blockers"], blockers, "{section}");
    }
}

#[test]
fn a_heading_whose_range_leaves_a_phase_out_does_not_hide_it() {
    let active = "- 🚧 **v1.1 Fire** - Phases 2-2\n";
    for (bullet, heading) in [
        (active, "✅ v1.0 Dig (Phases 1-1)"),
        ("", "✅ v1.0 Dig (Phases 1-1)"),
        (active, "📋 v2.0 Sell (Phases 3-4)"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(ROADMAP, format!("{bullet}### {heading}\n### Phase 2: Kiln\n"));
        assert_eq!(sandbox.project_json("status")["phase"], "2", "{bullet}{heading}");
    }
    let sandbox = Sandbox::new();
    sandbox.write(ROADMAP, "### ✅ v1.0 Dig (Phases 1-1)\n### Phase 1.1: Sieve\n");
    assert_eq!(sandbox.project_json("status")["stage"], "shipped");
}
