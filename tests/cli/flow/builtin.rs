//! The built-in library.

use std::collections::BTreeSet;

use super::*;
use crate::support::snapshot;

fn ids() -> Vec<String> {
    let listed = flow(&Sandbox::new(), &["find"]);
    texts(&listed["workflows"], "id").into_iter().map(Into::into).collect()
}

#[test]
fn each_workflow_runs_from_its_task_alone_to_the_end() {
    assert_eq!(ids().len(), 10);
    for id in ids() {
        let sandbox = Sandbox::new();
        let run = flow(&sandbox, &["start", &id, "water the plants"]);
        assert_eq!(run["diagnostics"], serde_json::json!([]), "{id}");
        let steps = walk(&sandbox);
        assert!(steps.len() >= 3, "{id}");
        assert_eq!(run["executable_steps"], steps.len(), "{id}");
    }
}

#[test]
fn each_step_can_be_turned_on_and_no_skip_blocks_another() {
    for id in ids() {
        let sandbox = Sandbox::new();
        let inputs = flow(&sandbox, &["start", &id, "--dry-run"])["inputs"].take();
        let with_role = |role: &str| {
            let mut args = vec!["start", &id, "water the plants", "--dry-run"];
            for input in inputs.as_array().unwrap().iter().filter(|input| input["role"] == role) {
                let flag = if input["is_server"] == true { "--mcp" } else { "--have" };
                args.extend([flag, input["key"].as_str().unwrap()]);
            }
            flow(&sandbox, &args)
        };
        assert!(states(&with_role("enables")).iter().all(|&state| state == "ready"), "{id}");
        assert_eq!(with_role("skips")["blocked_steps"], 0, "{id}");
    }
}

#[test]
fn each_prompt_is_whole_and_used() {
    let sandbox = Sandbox::new();
    let mut used = BTreeSet::new();
    for id in ids() {
        let run = flow(&sandbox, &["start", &id, "--dry-run"]);
        used.extend(texts(&run["steps"], "prompt").into_iter().map(|path| format!("{path}.md")));
    }
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/skills/library/mini-prompts");
    let prompts = snapshot(folder.as_ref());
    assert_eq!(prompts.iter().map(|(path, _)| path.clone()).collect::<BTreeSet<_>>(), used);
    for (path, bytes) in prompts {
        let text = String::from_utf8(bytes).unwrap();
        let headings: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("## ")).collect();
        let expected =
            ["Purpose", "Prerequisites", "Process", "Outputs", "Success Criteria", "Skip When"];
        assert_eq!(headings, expected, "{path}");
        assert!(text.contains("\ndescription: "), "{path}");
    }
}

#[test]
fn a_run_that_starts_blocked_says_how_to_provide_what_it_lacks() {
    let sandbox = Sandbox::new();
    let advice = "Next: pde flow next --run quick-fix-1 \\\n    --provide task_description=...\n";
    sandbox.pde(&["flow", "start", "quick-fix"]).ok().stdout_has(advice);
    sandbox.pde(&["flow", "status"]).ok().stdout_has(advice);
    let first = flow(&sandbox, &["next", "--provide", "task_description=the tap drips"]);
    assert_eq!(place(&first), ("ask-clarifying-questions", true));
    let run = sandbox.pde(&["flow", "start", "quick-fix", "the tap drips"]).ok();
    run.stdout_has("Next: pde flow next --run quick-fix-2\n");
}
