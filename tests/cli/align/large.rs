//! Collections that are large enough to be read in two passes.

use serde_json::json;

use super::{align, assert_first, matches, task};
use crate::support::{Sandbox, saved_forms, texts};

/// Six hundred skills on subjects of their own, and twenty that describe themselves alike.
fn large() -> Sandbox {
    let sandbox = Sandbox::new();
    for number in 0..600 {
        let description = format!("Handles a{number}x for the team.");
        sandbox.skill(&format!("a{number}x"), &description, "Follow the steps in order.");
    }
    for number in 0..20 {
        let body = format!("Set the b{number}y cone first. Watch the b{number}y cone bend.");
        sandbox.skill(&format!("kiln-{number}"), "Fire pottery in a kiln.", &body);
    }
    sandbox
}

#[test]
fn the_body_decides_between_skills_with_one_description() {
    let sandbox = large();
    for number in [0, 7, 19] {
        let draft = format!("Fire the pottery in the kiln with a b{number}y cone");
        assert_first(&sandbox, &draft, &format!("kiln-{number}"));
    }
    assert_eq!(align(&sandbox, "Fire the kiln", &[])["index_stats"]["entries"], 620);
}

#[test]
fn a_task_gets_the_same_answer_whatever_the_others_had_read() {
    let sandbox = large();
    let tasks =
        ["Fire pottery with a b3y cone and follow the steps", "Handle a17x", "Watch a kiln"];
    let together = align(&sandbox, &json!(tasks).to_string(), &["--explain", "--top", "10"]);
    for (index, task) in tasks.iter().enumerate() {
        let alone = align(&sandbox, &json!([task]).to_string(), &["--explain", "--top", "10"]);
        for key in ["matches", "near"] {
            assert_eq!(alone["tasks"][0][key], together["tasks"][index][key], "{task}");
        }
    }
}

#[test]
fn a_skill_is_found_however_it_was_saved() {
    let sandbox = large();
    let text =
        "---\nname: tides\ndescription: Predict the tides by the café.\n---\nUse the almanac.\n";
    let answer = |bytes: &[u8]| {
        sandbox.write(".claude/skills/tides/SKILL.md", bytes);
        task(&sandbox, "Predict the tides from the almanac")
    };
    let clean = answer(text.as_bytes());
    assert_eq!(matches(&clean), ["tides"]);
    for (form, bytes) in saved_forms(text) {
        assert_eq!(answer(&bytes), clean, "{form}");
    }
}

#[test]
fn the_body_still_describes_a_skill_whose_front_matter_does_not() {
    let sandbox = large();
    sandbox.write(
        ".claude/skills/one/SKILL.md",
        "---\nname: one\n---\nSurvey the glacier's retreat.\n",
    );
    let long = format!("---\nnote: {}\ndescription: Predict the tides.\n---\n", "x".repeat(5000));
    sandbox.write(".claude/skills/two/SKILL.md", long);
    assert_first(&sandbox, "Survey the retreat of the glacier", "one");
    assert_first(&sandbox, "Predict the tides", "two");
}

#[test]
fn a_lesson_is_read_whole() {
    let sandbox = large();
    let lesson = "---\ntitle: Cool it slowly\n---\n## Files\n\n- `src/glaze.rs`\n";
    sandbox.write("docs/solutions/cooling.md", lesson);
    assert_eq!(matches(&task(&sandbox, "Rename a field in src/glaze.rs")), ["cooling"]);
}

#[test]
fn a_skill_with_a_damaged_body_is_named_and_left_out() {
    let sandbox = large();
    sandbox.skill("tides", "Predict the tides.", "Use the\0 almanac.");
    let result = align(&sandbox, "Predict the tides", &[]);
    let said = result["diagnostics"].to_string();
    assert!(said.contains("NUL byte") && said.contains("tides/SKILL.md"), "{said}");
    assert_eq!(result["tasks"][0]["matched"], false);
}

/// Skills whose bodies each hold another part of one task's words.
fn with_varied_bodies(sandbox: &Sandbox, harness: &str, count: usize) {
    for number in 0..count {
        let words = (0..8).filter(|word| number >> word & 1 == 1).map(|word| format!("c{word}z "));
        let text = format!("---\ndescription: Fire a{number}x.\n---\n{}", String::from_iter(words));
        sandbox.write(&format!("{harness}/skills/a{number}x/SKILL.md"), text);
    }
}

fn relevance(sandbox: &Sandbox) -> f64 {
    let draft = "Fire a255x with c0z c1z c2z c3z c4z c5z c6z c7z";
    let result = align(sandbox, draft, &["--explain"]);
    result["tasks"][0]["matches"][0]["explain"]["relevance"].as_f64().unwrap()
}

#[test]
fn copies_for_other_harnesses_do_not_make_a_collection_large() {
    let sandbox = Sandbox::new();
    with_varied_bodies(&sandbox, ".claude", 256);
    let once = relevance(&sandbox);
    with_varied_bodies(&sandbox, ".agents", 256);
    assert_eq!(relevance(&sandbox), once);
}

#[test]
fn a_damaged_body_does_not_stop_the_report() {
    let sandbox = large();
    sandbox.skill("tides", "Predict the tides.", "Use the\0 almanac.");
    sandbox.write("PLAN.md", "- [ ] Handle a17x\n");
    let report = sandbox.json(&["skills", "report"]);
    assert_eq!(report["entries"][0]["name"], "a17x");
    assert_eq!(report["entries"][0]["matched"], 1);
}

#[test]
fn a_short_skill_in_another_script_is_to_be_read_whole() {
    let sandbox = large();
    let filler = "潮の満ち引きを調べる。".repeat(80);
    let body =
        format!("## Moon\n\n{filler}\n\n## Harbour tides\n\nPredict harbour tides. {filler}");
    sandbox.skill("tides", "Predict the harbour's tides.", &body);
    let brief =
        sandbox.pde(&["skills", "align", "--brief", "--draft", "Predict the harbour tides"]);
    brief.ok().stdout_has("Read: .claude/skills/tides/SKILL.md\n");
}

#[test]
fn front_matter_in_a_toml_command_is_reported() {
    let sandbox = large();
    // Several, since the sample is read whole anyway.
    for name in ["rake", "sow", "weed", "mow", "dig", "reap"] {
        sandbox.write(
            &format!(".gemini/commands/{name}.toml"),
            "---\ndescription: Tend the beds\n---\n",
        );
    }
    let aligned = align(&sandbox, "Fire the kiln", &[]);
    assert_eq!(aligned["index_stats"]["entries"], 620);
    assert_eq!(texts(&aligned["diagnostics"], "rule"), ["unreadable-entry"; 6]);
}
