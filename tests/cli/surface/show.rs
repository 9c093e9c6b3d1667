//! `pde skills show`.

use super::*;

#[test]
fn an_entry_is_shown_whole_by_any_of_its_names() {
    let sandbox = Sandbox::new();
    let text = "---\nname: firing\ndescription: Fire pots\n---\n# Steps\n";
    sandbox.write(".claude/skills/kiln/SKILL.md", text.replace('\n', "\r\n"));
    for name in ["firing", "Firing", "/firing", "kiln", ".claude/skills/kiln/SKILL.md"] {
        assert_eq!(sandbox.pde(&["skills", "show", name, "--raw"]).ok().stdout, text);
    }
    sandbox
        .pde(&["skills", "show", "kiln"])
        .ok()
        .stdout_has("[skill] firing: .claude/skills/kiln/SKILL.md");
    let shown = sandbox.json(&["skills", "show", "kiln"]);
    assert_eq!((shown["name"].as_str(), shown["content"].as_str()), (Some("firing"), Some(text)));
    assert_eq!(shown["path"].as_str(), sandbox.path(".claude/skills/kiln/SKILL.md").to_str());
}

#[test]
fn of_namesakes_the_nearest_is_shown_and_the_rest_are_named() {
    let sandbox = Sandbox::new();
    fill(
        &sandbox,
        &[
            ".claude/skills/kiln/SKILL.md",
            ".claude/agents/kiln.md",
            ".claude/learnings/pots/heat.md",
        ],
    );
    sandbox
        .pde(&["skills", "show", "kiln"])
        .ok()
        .stdout_has("Lies at .claude/skills")
        .stderr_has("also names .claude/agents/kiln.md");
    let agent = sandbox.json(&["skills", "show", "kiln", "--kind", "agent"]);
    assert_eq!((agent["kind"].as_str(), rules(&agent)), (Some("agent"), vec![]));
    assert_eq!(sandbox.json(&["skills", "show", "heat"])["name"], "pots/heat");
}

#[test]
fn an_unknown_name_gets_a_suggestion_or_its_cause() {
    let sandbox = Sandbox::new();
    sandbox
        .skill("pottery", "Throw pots", "")
        .write(".claude/skills/blob/SKILL.md", b"one\0two")
        .write("secret.md", "Hidden");
    sandbox.pde(&["skills", "show", "potery"]).exits(1).stderr_has("did you mean `pottery`?");
    sandbox.pde(&["skills", "show", "blob"]).exits(1).stderr_has("not text");
    sandbox
        .pde(&["skills", "show", "pottery", "--source-root", "gone"])
        .exits(1)
        .stderr_has("does not exist");
    let outside = sandbox.pde(&["skills", "show", "secret.md", "--json"]).exits(1).json();
    assert!(outside["error"].as_str().unwrap().starts_with("no entry is called `secret.md`"));
}

#[test]
fn a_built_in_entry_is_shown_beside_installed_ones() {
    let sandbox = Sandbox::new();
    let shown = sandbox.skill("kiln", "Fire pots", "").json(&["skills", "show", "pde-plan"]);
    assert_eq!(shown["content"], include_str!("../../../skills/pde-plan/SKILL.md"));
}
