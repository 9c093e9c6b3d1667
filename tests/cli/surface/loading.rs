//! Which harness loads what, and under which name.

use serde_json::json;

use super::*;
use crate::support::Run;

const OBSERVED: [&str; 5] = ["claude", "codex", "gemini", "copilot", "opencode"];

/// Those of the observed harnesses that can invoke the entry in `file`.
fn loaders(sandbox: &Sandbox, file: &str) -> String {
    let shown = sandbox.json(&["skills", "show", sandbox.path(file).to_str().unwrap()]);
    OBSERVED
        .into_iter()
        .filter(|name| shown["loaded_by"][name].is_string())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_place_decides_who_loads_an_entry() {
    let sandbox = Sandbox::with_git();
    let places = [
        (".agents/skills/a/SKILL.md", "codex gemini copilot opencode"),
        (".claude/skills/b/SKILL.md", "claude copilot opencode"),
        (".agents/skills/group/c/SKILL.md", "codex copilot opencode"),
        (".claude/skills/b/skills/d/SKILL.md", "copilot opencode"),
        (".claude/skills/e.md", ""),
        (".cursor/skills/f/SKILL.md", ""),
        ("skills/g/SKILL.md", ""),
        ("packages/web/.claude/skills/h/SKILL.md", ""),
        (".claude/agents/i.md", "claude copilot"),
        (".claude/rules/j.md", "claude copilot"),
        ("~/.codex/prompts/k.md", ""),
    ];
    fill(&sandbox, &places.map(|(file, _)| file));
    for (file, expected) in places {
        assert_eq!(loaders(&sandbox, file), expected, "{file}");
    }
}

#[test]
fn front_matter_can_keep_a_harness_from_loading_a_skill() {
    for (matter, expected) in [
        ("description: Pots: fire them", "claude opencode"),
        ("description: Fire pots\npaths: [src/**]", "copilot opencode"),
    ] {
        let (sandbox, file) = (Sandbox::new(), ".claude/skills/kiln/SKILL.md");
        assert_eq!(loaders(sandbox.write(file, format!("---\n{matter}\n---\n")), file), expected);
    }
}

#[test]
fn claude_code_lists_a_skill_by_its_folder() {
    let sandbox = Sandbox::new();
    sandbox
        .write(".claude/skills/kiln/SKILL.md", "---\nname: firing\ndescription: Fire pots\n---\n");
    for name in ["kiln", "firing"] {
        let names = &sandbox.json(&["skills", "show", name])["loaded_by"];
        assert_eq!((&names["claude"], &names["copilot"]), (&json!("kiln"), &json!("firing")));
    }
}

#[test]
fn a_copy_stands_for_the_harnesses_of_both_places() {
    let sandbox = Sandbox::new();
    for folder in [".agents", ".claude"] {
        sandbox.write(&format!("{folder}/skills/kiln/SKILL.md"), described("Fire pots"));
    }
    let loaders = &sandbox.json(&["skills", "show", "kiln"])["loaded_by"];
    assert!(OBSERVED.iter().all(|name| loaders[name] == "kiln"), "{loaders}");
}

#[test]
fn of_two_skills_with_one_name_each_harness_keeps_its_favourite() {
    for (kept, passed_over, harness) in [
        ("~/.claude/skills", ".claude/skills", "claude"),
        (".gemini/skills", "~/.gemini/skills", "gemini"),
        (".agents/skills", ".gemini/skills", "gemini"),
        (".github/skills", ".agents/skills", "copilot"),
    ] {
        let sandbox = Sandbox::new();
        let [kept, passed_over] = [kept, passed_over].map(|it| format!("{it}/kiln/SKILL.md"));
        fill(&sandbox, &[&kept, &passed_over]);
        assert!(loaders(&sandbox, &kept).contains(harness), "{kept}");
        assert!(!loaders(&sandbox, &passed_over).contains(harness), "{passed_over}");
    }
}

#[test]
fn a_codex_agent_is_a_toml_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        ".codex/agents/a.toml",
        "name = 'critic'\ndeveloper_instructions = 'Find the weak glaze.'",
    );
    let all = index(&sandbox, &[]);
    assert_eq!(
        (listing(&all), descriptions(&all)),
        (vec!["agent critic".to_owned()], vec!["Find the weak glaze."])
    );
}

#[test]
fn the_further_harnesses_are_read_in_the_project_and_at_home() {
    let sandbox = Sandbox::new();
    let folders = ".kiro .windsurf .roo .goose .qwen .junie .continue .augment .trae ~/.kiro \
        ~/.codeium/windsurf ~/.roo ~/.config/goose ~/.qwen ~/.junie ~/.continue ~/.augment ~/.trae \
        ~/.config/agents ~/.gemini/antigravity ~/.gemini/antigravity-cli ~/.factory ~/.kilo \
        ~/.opencode ~/.config/opencode ~/added";
    let wanted: Vec<_> = folders.split(' ').map(|it| format!("{it}/skills/a/SKILL.md")).collect();
    wanted.iter().for_each(|file| fill(&sandbox, &[file]));
    let mut command = sandbox.command(&["skills", "index"]);
    let all = Run::of(command.env("OPENCODE_CONFIG_DIR", sandbox.path("~/added")), b"").ok().json();
    let found = files(&all).into_iter().map(|file| sandbox.root.join(file)).collect();
    assert_eq!(sorted(found), sorted(wanted.iter().map(|file| sandbox.path(file)).collect()));
}

#[test]
fn settings_add_folders_of_skills() {
    let sandbox = Sandbox::new();
    fill(&sandbox, &["~/more/a/SKILL.md", "shelf/b/SKILL.md"]);
    sandbox
        .write(
            "~/.copilot/settings.json",
            json!({"skillDirectories": [sandbox.path("~/more")]}).to_string(),
        )
        .write("opencode.json", r#"{"skills": {"paths": ["./shelf"]}}"#);
    assert_eq!(names(&index(&sandbox, &[])), ["b", "a"]);
    assert_eq!(files(&index(&sandbox, &["--scope", "project"])), ["shelf/b/SKILL.md"]);
    assert_eq!(loaders(&sandbox, "~/more/a/SKILL.md"), "copilot");
}
