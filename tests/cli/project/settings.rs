//! `pde project config set` takes effect or refuses.

use super::started;
use crate::support::{Run, Sandbox};

const CONFIG: &str = ".planning/config.json";

fn set(sandbox: &Sandbox, key: &str, value: &str) -> Run {
    sandbox.pde(&["project", "config", "set", key, value])
}

#[test]
fn a_switch_may_be_named_without_its_blocks() {
    let sandbox = started();
    set(&sandbox, "atomic_commits", "true").ok().stdout_has("cp.behavior.atomic_commits");
    assert!(sandbox.project_json("phase add Mail")["commit"].is_string());
    assert_eq!(sandbox.project_json("config get atomic_commits")["value"], true);
}

#[test]
fn the_switch_that_gsds_own_workflows_set_is_accepted() {
    started().pde(&["project", "config", "set", "workflow._auto_chain_active", "false"]).ok();
}

#[test]
fn what_would_have_no_effect_is_refused() {
    let sandbox = started();
    let config = r#"{"planning": {"commit_docs": false}, "mode": "a", "mode": "b"}"#;
    sandbox.write(CONFIG, config);
    for (key, value, cause) in [
        ("workflow.reserch", "false", "did you mean `workflow.research`?"),
        ("research", "false", "did you mean `workflow.research`?"),
        ("workflow.atomic_commits", "true", "did you mean `atomic_commits`?"),
        ("planning", "false", "is a block"),
        ("colour", "red", "neither pde nor GSD reads"),
        ("workflow.research", "no", "true or false"),
        ("behavior", r#"{"atomic_comits": true}"#, "did you mean `atomic_commits`?"),
        ("behavior", "true", "such a value"),
        ("cp.atomic_commits", "true", "there is no setting"),
        ("providers.mine.skills.plann", "sketch", "did you mean `plan`?"),
        ("harnesses.claude.plugin_roots", "~/tools", "a list of paths"),
        ("project_code", "../up", "letters and digits"),
        ("atomic_commits", "true", "would have no effect"),
        ("commit_docs", "true", "would have no effect"),
        ("mode", "yolo", "twice"),
    ] {
        set(&sandbox, key, value).stderr_has(cause);
        assert_eq!(sandbox.read(CONFIG), config, "{key}");
    }
}

#[test]
fn keys_of_gsd_of_providers_and_of_the_file_are_set() {
    let sandbox = started();
    sandbox.write(CONFIG, r#"{"colour": "red"}"#);
    for (key, value) in [
        ("colour", "blue"),
        ("git.branching_strategy", "phase"),
        ("model_overrides.gsd-planner", "large"),
        ("providers.mine.skills.plan", "sketch"),
    ] {
        set(&sandbox, key, value).ok();
        assert_eq!(sandbox.json(&["project", "config", "get", key])["value"], value);
    }
}
