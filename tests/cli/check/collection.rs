//! The rules about skills taken together.

use super::{NONE, SKILL, SOUND, found};
use crate::support::Sandbox;

#[test]
fn a_name_is_shadowed_only_by_something_different_that_one_harness_finds() {
    let other = SOUND.replace("Fire pottery in a kiln", "Dry timber");
    for (file, text, is_shadowed) in [
        (".claude/commands/kiln.md", "Dry timber", true),
        (".agents/skills/kiln/SKILL.md", &other, true),
        (".agents/skills/kiln/SKILL.md", &SOUND.replace("Body", "For others"), false),
        (".gemini/skills/kiln/SKILL.md", &other, false),
        ("apps/mill/.claude/skills/kiln/SKILL.md", &other, false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(SKILL, SOUND).write(file, text);
        let expected = is_shadowed.then(|| format!("warning shadowed-name {SKILL}:2"));
        assert_eq!(found(&sandbox, &[SKILL]), Vec::from_iter(expected), "{file}");
    }
}

#[test]
fn two_skills_for_the_same_tasks_compete() {
    let sandbox = Sandbox::new();
    sandbox.skill("pdf-text", "Extract text and tables from PDF files, and fill in PDF forms", "");
    sandbox.skill("pdf-tool", "Fills PDF forms and extracts their tables or text", "");
    let (first, second) = (".claude/skills/pdf-text/SKILL.md", ".claude/skills/pdf-tool/SKILL.md");
    assert_eq!(found(&sandbox, &[]), [format!("warning competing-skills {first}:3")]);
    assert_eq!(found(&sandbox, &[second]), [format!("warning competing-skills {second}:3")]);
}

#[test]
fn siblings_with_a_subject_each_do_not_compete() {
    let sandbox = Sandbox::new();
    let rest = "queue client with retries, batching, dead letters, sessions and tracing";
    sandbox.skill("queue-one", &format!("A Java {rest}"), "");
    sandbox.skill("queue-two", &format!("A Python {rest}"), "");
    let rest = "a harbour's tide table with moon phases, sunrise and currents";
    sandbox.skill("create-tides", &format!("Create {rest}"), "");
    sandbox.skill("update-tides", &format!("Update {rest}"), "");
    sandbox.skill("sow", "Sow barley seed. Do not use for threshing wheat sheaves.", "");
    sandbox.skill("reap", "Thresh wheat sheaves. Do not use for sowing barley seed.", "");
    assert_eq!(found(&sandbox, &[]), NONE);
}

#[test]
fn a_description_needs_a_word_of_its_own() {
    let is_generic = |description| {
        let findings = found(Sandbox::new().skill("kiln", description, ""), &[]);
        findings == [format!("warning generic-description {SKILL}:3")]
    };
    for description in [
        "Helps with various tasks",
        "A helpful general purpose utility",
        "Use this skill when you need help with code",
        "Processes data",
        "Does stuff with files",
        "TODO",
    ] {
        assert!(is_generic(description), "{description}");
    }
    for description in ["Fire pottery", "Review code", "Write a commit message", "Helps with Go"] {
        assert!(!is_generic(description), "{description}");
    }
}

#[test]
fn a_listing_over_the_budget_is_told_once_and_leaves_out_manual_skills() {
    for (keys, expected) in [
        ("", &["warning listing-budget .claude/skills:null"][..]),
        ("\ndisable-model-invocation: true", &[]),
    ] {
        let sandbox = Sandbox::new();
        for number in 0..10 {
            let description = format!("topic{number} ").repeat(130) + keys;
            sandbox.skill(&format!("s{number}"), &description, "");
        }
        assert_eq!(found(&sandbox, &[]), expected);
    }
}

#[test]
fn claude_code_lists_skills_by_folder_and_codex_has_no_budget() {
    let sandbox = Sandbox::new();
    sandbox.write(SKILL, SOUND);
    sandbox.write(".claude/skills/oast/SKILL.md", "---\nname: kiln\ndescription: Dry hops\n---\n");
    assert_eq!(found(&sandbox, &[SKILL]), NONE);
    for number in 0..10 {
        let description = format!("topic{number} ").repeat(130);
        let text = format!("---\nname: s{number}\ndescription: {description}\n---\n");
        sandbox.write(&format!(".codex/skills/s{number}/SKILL.md"), text);
    }
    assert_eq!(found(&sandbox, &[".codex"]), NONE);
}
