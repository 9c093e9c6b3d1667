use serde_json::json;

use super::pottery;
use crate::support::{Sandbox, texts};

fn with_provider(detect: serde_json::Value) -> Sandbox {
    let provider = json!({ "detect": detect, "skills": { "plan": "sketch", "execute": "throw" } });
    let config =
        json!({ "cp": { "workflow_provider": "studio", "providers": { "studio": provider } } });
    let sandbox = pottery();
    sandbox.write(".planning/config.json", config.to_string());
    sandbox
}

#[test]
fn a_missing_skill_falls_back_role_by_role() {
    let sandbox = pottery();
    sandbox.skill("writing-plans", "Write plans", "");
    let plan = sandbox.project_json("role plan");
    assert_eq!((&plan["skill"], &plan["fallback"]), (&json!("writing-plans"), &json!(false)));
    let execute = sandbox.project_json("role execute");
    assert_eq!((&execute["provider"], &execute["fallback"]), (&json!("manual"), &json!(true)));
    assert!(execute["prompt"].as_str().unwrap().starts_with("Read the plan"));
    assert_eq!(texts(&execute["diagnostics"], "rule"), ["project-provider"]);
    assert_eq!(
        execute["context"],
        json!([".planning/phases/02-glaze/02-03-PLAN.md", ".planning/STATE.md"])
    );
    assert_eq!(execute["artifact"]["file"], ".planning/phases/02-glaze/02-03-SUMMARY.md");
    sandbox.project("config set behavior.fall_back_to_manual_if_provider_missing false").ok();
    sandbox.project("role execute").exits(1).stderr_has("subagent-driven-development");
    sandbox.project("role reviw").exits(2).stderr_has("did you mean `review`?");
}

#[test]
fn superpowers_is_found_as_a_plugin_of_any_harness() {
    let roots =
        ["~/.claude/plugins/cache/market/superpowers/5.0.0", "~/.cursor/extensions/a/superpowers"];
    for root in roots {
        let sandbox = pottery();
        for skill in ["writing-plans", "subagent-driven-development"] {
            sandbox
                .write(&format!("{root}/skills/{skill}/SKILL.md"), "---\ndescription: Work\n---\n");
        }
        let installs = json!([{ "scope": "user", "installPath": sandbox.path(roots[0]) }]);
        let installed = json!({ "version": 2, "plugins": { "superpowers@market": installs } });
        sandbox.write("~/.claude/plugins/installed_plugins.json", installed.to_string());
        let providers = sandbox.project_json("role")["roles"].clone();
        assert_eq!(
            texts(&providers, "provider")[..3],
            ["manual", "superpowers", "superpowers"],
            "{root}"
        );
    }
}

#[test]
fn the_echo_and_manual_providers_fill_every_role() {
    let sandbox = pottery();
    sandbox.write(".planning/providers/echo-provider/README", "");
    for (name, provider) in [("echo", "echo-provider"), ("manual", "manual")] {
        sandbox.project(&format!("config set workflow_provider {name}")).ok();
        let roles = sandbox.project_json("role");
        assert_eq!(texts(&roles["roles"], "provider"), [provider; 11]);
        assert_eq!(roles["diagnostics"], json!([]));
    }
}

#[test]
fn a_provider_is_detected_by_a_glob() {
    let sandbox = with_provider(json!({ "any_of": ["tools/studio-*"] }));
    assert_eq!(sandbox.project_json("role plan")["provider"], "manual");
    sandbox.write("tools/studio-2/skills/sketch/SKILL.md", "");
    assert_eq!(sandbox.project_json("role plan")["file"], "tools/studio-2/skills/sketch/SKILL.md");
    assert_eq!(sandbox.project_json("role execute")["provider"], "manual");
}

#[test]
fn a_detection_command_runs_only_with_consent() {
    let sandbox = with_provider(json!({ "command": "echo ran > ran.txt" }));
    sandbox.project("role plan").ok().stderr_has("--allow-commands");
    sandbox.project("doctor --fix").ok();
    assert!(!sandbox.path("ran.txt").exists());
    assert_eq!(sandbox.project_json("role plan --allow-commands")["skill"], "sketch");
    assert!(sandbox.path("ran.txt").exists());
    let failing = with_provider(json!({ "command": "exit 1" }));
    assert_eq!(failing.project_json("role plan --allow-commands")["fallback"], true);
}
