//! Claude Code's plugins.

use serde_json::json;

use super::*;

const CACHE: &str = "~/.claude/plugins/cache/shop/tide";
const LIST: &str = "~/.claude/plugins/installed_plugins.json";

fn with_two_versions() -> Sandbox {
    let sandbox = Sandbox::new();
    for version in ["1.9.0", "1.10.0"] {
        sandbox.write(
            &format!("{CACHE}/{version}/skills/chart/SKILL.md"),
            described(&format!("Version {version}")),
        );
    }
    install(
        &sandbox,
        json!([{"scope": "user", "installPath": sandbox.path(&format!("{CACHE}/1.9.0"))}]),
    );
    sandbox.skill("kiln", "Fire pots", "");
    sandbox
}

fn install(sandbox: &Sandbox, installs: Value) {
    sandbox.write(LIST, json!({"version": 2, "plugins": {"tide@shop": installs}}).to_string());
}

fn switch(sandbox: &Sandbox, file: &str, on: bool) {
    sandbox.write(file, json!({"enabledPlugins": {"tide@shop": on}}).to_string());
}

#[test]
fn only_the_installed_version_is_read() {
    let sandbox = with_two_versions();
    let all = index(&sandbox, &[]);
    assert_eq!(names(&all), ["kiln", "tide:chart"]);
    assert_eq!(
        (descriptions(&all)[1], &all["entries"][1]["origin"]),
        ("Version 1.9.0", &json!("plugin"))
    );
    assert_eq!(names(&index(&sandbox, &["--scope", "project"])), ["kiln"]);
}

#[test]
fn the_last_setting_decides_whether_a_plugin_is_on() {
    let sandbox = with_two_versions();
    let is_on = || names(&index(&sandbox, &[])).contains(&"tide:chart");
    sandbox.write(
        &format!("{CACHE}/1.9.0/.claude-plugin/plugin.json"),
        r#"{"defaultEnabled": false}"#,
    );
    assert!(!is_on());
    for (file, on) in [
        ("~/.claude/settings.json", true),
        (".claude/settings.json", false),
        (".claude/settings.local.json", true),
    ] {
        switch(&sandbox, file, on);
        assert_eq!(is_on(), on, "{file}");
    }
}

#[test]
fn a_projects_install_counts_in_that_project_alone() {
    let sandbox = with_two_versions();
    let path = sandbox.path(&format!("{CACHE}/1.10.0"));
    install(
        &sandbox,
        json!([{"scope": "local", "projectPath": sandbox.home, "installPath": path}]),
    );
    assert_eq!(names(&index(&sandbox, &[])), ["kiln"]);
    install(
        &sandbox,
        json!([{"scope": "project", "projectPath": sandbox.root, "installPath": path}]),
    );
    assert_eq!(descriptions(&index(&sandbox, &[])), ["Fire pots", "Version 1.10.0"]);
}

#[test]
fn a_manifest_adds_skills_and_replaces_commands() {
    let sandbox = with_two_versions();
    let manifest =
        json!({"skills": ["./more/", "../1.10.0/skills"], "commands": "./extra/moor.md"});
    sandbox.write(&format!("{CACHE}/1.9.0/.claude-plugin/plugin.json"), manifest.to_string());
    for file in ["more/sound/SKILL.md", "extra/moor.md", "commands/unused.md", "agents/pilot.md"] {
        fill(&sandbox, &[&format!("{CACHE}/1.9.0/{file}")]);
    }
    let index = index(&sandbox, &["--scope", "user"]);
    assert_eq!(
        listing(&index),
        ["skill tide:chart", "skill tide:sound", "command tide:moor", "agent tide:pilot"]
    );
    assert!(texts(&index["diagnostics"], "message")[0].contains("outside its folder"));
}

#[test]
fn a_missing_install_or_a_damaged_list_is_reported() {
    let sandbox = with_two_versions();
    let says = |text: &str| {
        sandbox.pde(&["skills", "index", "--raw"]).ok().stdout_has("kiln").stderr_has(text)
    };
    install(&sandbox, json!([{"installPath": sandbox.path("~/gone")}]));
    says("installPath of the plugin `tide@shop` does not exist");
    install(&sandbox, json!({"version": "1"}));
    says("has no installPath");
    sandbox.write(LIST, "{\n\"plugins\":");
    says("installed_plugins.json:2: invalid JSON");
}
