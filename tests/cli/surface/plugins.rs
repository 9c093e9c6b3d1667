//! Plugins, extensions and marketplaces.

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

#[test]
fn a_marketplace_entry_loads_only_the_skills_that_it_lists() {
    let sandbox = with_two_versions();
    let (folder, only) = (sandbox.path(&format!("{CACHE}/1.9.0")), json!(["./skills/moor"]));
    fill(&sandbox, &[&format!("{CACHE}/1.9.0/skills/moor/SKILL.md")]);
    let found = || names(&index(&sandbox, &["--scope", "user"])).join(" ");
    assert_eq!(found(), "tide:chart tide:moor");

    let market = json!({"plugins": [
        {"name": "other", "source": "./", "strict": false, "skills": ["./skills/chart"]},
        {"name": "tide", "source": "./", "strict": false, "skills": only},
    ]});
    let file = "~/.claude/plugins/marketplaces/shop/.claude-plugin/marketplace.json";
    sandbox.write(file, market.to_string());
    assert_eq!(found(), "tide:moor");

    let declared = json!({"skills": ["./skills/chart"]});
    install(
        &sandbox,
        json!([{"installPath": folder, "strict": false, "entryDeclarations": declared}]),
    );
    assert_eq!(found(), "tide:chart");
}

#[test]
fn a_codex_plugin_is_read_in_its_newest_version_while_it_is_on() {
    let sandbox = Sandbox::new();
    let cache = "~/.codex/plugins/cache/shop";
    for folder in ["tide/1.9.0", "tide/1.10.0", "moon/1.0.0", "unlisted/1.0.0"] {
        sandbox.write(&format!("{cache}/{folder}/skills/chart/SKILL.md"), described(folder));
    }
    sandbox
        .write(&format!("{cache}/tide/1.10.0/.codex-plugin/plugin.json"), r#"{"name": "tides"}"#);
    let config =
        "[plugins.\"tide@shop\"]\nenabled = true\n[plugins.\"moon@shop\"]\nenabled = false\n";
    let all = own(sandbox.write("~/.codex/config.toml", config));
    assert_eq!((names(&all), descriptions(&all)), (vec!["tides:chart"], vec!["tide/1.10.0"]));
}

#[test]
fn a_copilot_plugin_is_named_in_a_file_with_comments_and_has_no_prefix() {
    let sandbox = Sandbox::new();
    fill(&sandbox, &["~/tide/skills/chart/SKILL.md", "~/moon/skills/wane/SKILL.md"]);
    let record = |name: &str, on: bool| json!({"name": name, "enabled": on, "cache_path": sandbox.home.join(name)});
    let config = json!({"installedPlugins": [record("tide", true), record("moon", false)]});
    let all = own(sandbox.write("~/.copilot/config.json", format!("// Managed\n{config}")));
    assert_eq!((names(&all), rules(&all)), (vec!["chart"], vec![]));
}

#[test]
fn a_gemini_extension_counts_where_its_last_override_leaves_it_on() {
    let sandbox = Sandbox::new();
    let base = "~/.gemini/extensions";
    fill(
        &sandbox,
        &[
            &format!("{base}/tide/skills/chart/SKILL.md"),
            &format!("{base}/bare/skills/no/SKILL.md"),
        ],
    );
    sandbox.write(&format!("{base}/tide/gemini-extension.json"), r#"{"name": "tide"}"#);
    assert_eq!(names(&own(&sandbox)), ["chart"]);
    let (above, here) = (sandbox.root.parent().unwrap().display(), sandbox.root.display());
    for (overrides, is_on) in [
        (json!([format!("!{above}/*")]), false),
        (json!([format!("!{above}/")]), true),
        (json!([format!("!{above}/*"), format!("{here}/")]), true),
    ] {
        let switches = json!({"tide": {"overrides": overrides}}).to_string();
        sandbox.write(&format!("{base}/extension-enablement.json"), &switches);
        assert_eq!(names(&own(&sandbox)) == ["chart"], is_on, "{switches}");
    }
}

#[test]
fn a_marketplaces_checkout_gives_the_skills_agents_and_commands_of_its_plugins() {
    let sandbox = Sandbox::with_git();
    let entries = [
        "plugins/clay/skills/wedge/SKILL.md",
        "plugins/clay/commands/throw.md",
        "plugins/clay/agents/potter.md",
        "shelf/fire/agents/stoker.md",
        ".cursor/rules/tone.mdc",
    ];
    fill(&sandbox, &entries);
    let market = json!({"plugins": [{"name": "fire", "source": "./shelf/fire"}, {"source": {"repo": "a/b"}}]});
    sandbox.write(".claude-plugin/marketplace.json", market.to_string());
    for flags in [&[][..], &["--source-root", "."]] {
        assert_eq!(sorted(files(&index(&sandbox, flags))), sorted(entries.to_vec()));
    }
}
