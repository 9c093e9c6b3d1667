//! Skills that a harness's settings turn off.

use serde_json::json;

use super::*;

fn with_two_skills(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{folder}/kiln/SKILL.md"), described("Fire stoneware pots in the kiln"));
    sandbox.write(&format!("{folder}/wheel/SKILL.md"), described("Throw bowls on the wheel"));
    sandbox
}

#[test]
fn each_harnesss_switch_hides_a_skill_from_every_command() {
    for (folder, file, settings) in [
        (".claude/skills", ".claude/settings.json", r#"{"skillOverrides": {"kiln": "off"}}"#),
        (
            ".claude/skills",
            "~/.claude/settings.json",
            r#"{"permissions": {"deny": ["Skill(kiln)"]}}"#,
        ),
        (
            "~/.claude/skills",
            ".claude/settings.local.json",
            r#"{"permissions": {"deny": ["Skill(kiln *)"]}}"#,
        ),
        (
            ".agents/skills",
            "~/.codex/config.toml",
            "[[skills.config]]\npath = 'FILE'\nenabled = false",
        ),
        (".gemini/skills", ".gemini/settings.json", r#"{"skills": {"disabled": ["kiln"]}}"#),
        (
            ".claude/skills",
            "~/.copilot/settings.json",
            "// Mine\n{\"disabledSkills\": [\"kiln\"],}",
        ),
        (
            ".opencode/skills",
            "opencode.json",
            r#"{"permission": {"skill": {"*": "deny", "wh*": "allow"}}}"#,
        ),
    ] {
        let sandbox = with_two_skills(folder);
        let align =
            || sandbox.pde(&["skills", "align", "--draft", "Fire the stoneware pots"]).ok().stdout;
        assert!(align().contains("kiln"));
        let skill = sandbox.path(&format!("{folder}/kiln/SKILL.md"));
        let all =
            index(sandbox.write(file, settings.replace("FILE", skill.to_str().unwrap())), &[]);
        assert_eq!(
            (names(&all), texts(&all["disabled"], "name")),
            (vec!["wheel"], vec!["kiln"]),
            "{settings}"
        );
        assert!(!align().contains("kiln"), "{settings}");
        let shown = sandbox.pde(&["skills", "show", "kiln"]).exits(1);
        shown.stderr_has("`kiln` is turned off in").stderr_has(file.trim_start_matches('~'));
    }
}

#[test]
fn the_later_file_wins_but_a_denial_stands() {
    let sandbox = with_two_skills(".claude/skills");
    let user = json!({"skillOverrides": {"kiln": "off"}, "permissions": {"deny": ["Skill(wheel)", "Bash(kiln)"]}});
    let project = json!({"skillOverrides": {"kiln": "user-invocable-only", "wheel": "on"}});
    sandbox
        .write("~/.claude/settings.json", user.to_string())
        .write(".claude/settings.json", project.to_string());
    let all = index(&sandbox, &[]);
    assert_eq!((names(&all), &all["entries"][0]["manual_only"]), (vec!["kiln"], &json!(true)));
    let raw = sandbox.pde(&["skills", "index", "--raw"]).ok();
    raw.stdout_has("Turned off in /").stdout_has(".claude/settings.json: wheel");
}

#[test]
fn a_switch_does_not_reach_what_its_harness_never_loads() {
    let sandbox = with_two_skills(".claude/skills");
    fill(&sandbox, &[".gemini/skills/own/SKILL.md", ".agents/skills/shared/SKILL.md"]);
    sandbox
        .write(".gemini/settings.json", r#"{"skills": {"enabled": false, "disabled": ["kiln"]}}"#);
    assert_eq!(names(&index(&sandbox, &[])), ["shared", "kiln", "wheel"]);
    let loaders = &sandbox.json(&["skills", "show", "shared"])["loaded_by"];
    assert_eq!((&loaders["gemini"], &loaders["codex"]), (&json!(null), &json!("shared")));
}

#[test]
fn damaged_settings_are_reported_and_hide_nothing() {
    let sandbox = with_two_skills(".agents/skills");
    let all = index(sandbox.write(".codex/config.toml", "[[skills"), &[]);
    assert_eq!((names(&all), rules(&all)), (vec!["kiln", "wheel"], vec!["harness-settings"]));
}

#[test]
fn settings_are_read_however_they_are_saved() {
    let sandbox = with_two_skills(".claude/skills");
    for (form, bytes) in
        crate::support::saved_forms("{\n\"skillOverrides\": {\"kiln\": \"off\"}\n}\n")
    {
        assert_eq!(
            names(&index(sandbox.write(".claude/settings.json", bytes), &[])),
            ["wheel"],
            "{form}"
        );
    }
}
