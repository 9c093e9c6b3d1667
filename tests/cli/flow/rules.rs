//! Which steps run, wait or are skipped.

use serde_json::json;

use super::*;

#[test]
fn a_repair_with_its_symptoms_runs_three_steps_of_six() {
    let sandbox = project();
    let run = start(&sandbox, "repair", BUG);
    assert_eq!((&run["executable_steps"], &run["total_steps"]), (&json!(3), &json!(6)));
    assert_eq!(states(&run), ["ready", "ready", "ready", "skipped", "skipped", "skipped"]);
    let reasons = json!([
        "Missing: playwright",
        "Missing MCP server: playwright",
        "Missing context: implemented_fix",
        "Missing context: application_url"
    ]);
    assert_eq!(run["steps"][4]["reasons"], reasons);
    assert_eq!(walk(&sandbox), ["ask", "trace", "mend"]);
}

#[test]
fn a_repair_without_symptoms_is_blocked_at_step_two() {
    let sandbox = project();
    let run = start(&sandbox, "repair", &["task_description"]);
    assert_eq!(states(&run)[..3], ["ready", "blocked", "ready"]);
    next(&sandbox);
    for _ in 0..2 {
        let reply = next(&sandbox);
        assert_eq!(place(&reply), ("trace", false));
        assert_eq!(reply["currentStep"]["stepNumber"], 2);
        assert_eq!(reply["currentStep"]["validation"]["missingContext"], json!(BUG[1..]));
    }
}

#[test]
fn a_survey_with_its_scope_runs_four_steps_of_six() {
    let sandbox = project();
    let keys = ["task_description", "feature_scope", "analysis_results", "architecture_findings"];
    let run = start(&sandbox, "survey", &keys);
    assert_eq!((&run["executable_steps"], &run["total_steps"]), (&json!(4), &json!(6)));
    assert_eq!(next(&sandbox)["currentStep"]["instruction"], "Ask what the survey is for.");
    next(&sandbox);
    let reply = next(&sandbox);
    assert_eq!(place(&reply), ("architecture-analysis", true));
    assert_eq!(reply["currentStep"]["progress"], "75% complete (Step 3/4)");
    assert_eq!(reply["currentPhase"]["stepInPhase"], 2);
    assert_eq!(reply["currentPhase"]["totalInPhase"], 2);
    assert_eq!(reply["finishedSteps"], 2);
    assert_eq!(texts(&reply["skippedSteps"], "id"), ["compare-libraries", "list-packages"]);
    assert_eq!(reply["skippedSteps"][0]["isFinal"], true);
    assert_eq!(reply["skippedSteps"][1]["isFinal"], false);
}

#[test]
fn a_survey_without_its_scope_is_blocked_at_step_two() {
    let sandbox = project();
    let run = start(&sandbox, "survey", &["task_description"]);
    let inputs = run["inputs"].as_array().unwrap().iter();
    let lacking = inputs.filter(|input| input["role"] == "required" && input["provided"] == false);
    let lacking: Vec<_> = lacking.map(|input| &input["key"]).collect();
    assert_eq!(lacking, ["analysis_results", "architecture_findings", "feature_scope"]);
    next(&sandbox);
    let reply = next(&sandbox);
    assert_eq!(place(&reply), ("feature-analysis", false));
    assert_eq!(reply["currentStep"]["stepNumber"], 2);
    assert_eq!(reply["currentStep"]["validation"]["missingContext"], json!(["feature_scope"]));
}

#[test]
fn what_unblocks_a_step_does_not_finish_it() {
    let sandbox = project();
    start(&sandbox, "repair", &[]);
    assert_eq!(place(&next(&sandbox)), ("ask", false));
    let reply = flow(&sandbox, &["next", "--provide", "task_description=a = b"]);
    assert_eq!(place(&reply), ("ask", true));
    assert_eq!(reply["currentStep"]["context"]["task_description"], "a = b");
    assert_eq!(place(&next(&sandbox)), ("trace", false));
}

#[test]
fn a_forced_step_delivers_its_outputs_and_a_skipped_one_does_not() {
    for (way, can_mend) in [(&["next", "--force"][..], true), (&["skip", "--reason", "no"], false)]
    {
        let sandbox = project();
        start(&sandbox, "repair", &["task_description"]);
        next(&sandbox);
        next(&sandbox);
        let reply = flow(&sandbox, way);
        assert_eq!(place(&reply), ("mend", can_mend));
        assert_eq!(reply["currentStep"]["stepNumber"], 3);
        let reason = flow(&sandbox, &["status"])["steps"][1]["reasons"][0].to_string();
        assert!(
            reason.starts_with(if can_mend { "\"Forced: Missing" } else { "\"no" }),
            "{reason}"
        );
    }
}

#[test]
fn context_that_comes_in_time_turns_a_step_on_but_never_one_that_is_passed() {
    let sandbox = project();
    start(&sandbox, "publish", &[]);
    next(&sandbox);
    next(&sandbox);
    assert_eq!(place(&flow(&sandbox, &["next", "--mcp", "easel"])), ("illustrate", true));

    let sandbox = project();
    start(&sandbox, "publish", &[]);
    (0..3).for_each(|_| drop(next(&sandbox)));
    assert_eq!(flow(&sandbox, &["next", "--mcp", "easel"])["isComplete"], true);
}

#[test]
fn skip_conditions_skip_when_present_and_a_skipped_dependency_blocks() {
    let sandbox = project();
    let run = start(&sandbox, "publish", &["in_a_hurry", "text_only", "no_news"]);
    assert_eq!(states(&run), ["ready", "skipped", "skipped", "blocked"]);
    assert_eq!(run["steps"][1]["reasons"], json!(["Present: in_a_hurry"]));
    assert_eq!(run["steps"][2]["reasons"][0], "Present: text_only");
    assert_eq!(run["steps"][3]["reasons"], json!(["Unfinished dependency: proofread"]));
    assert_eq!(run["diagnostics"][0]["help"], "There is nothing to tell");
    assert_eq!(run["complexity"], "low");
}

#[test]
fn a_linear_workflow_skips_nothing() {
    let sandbox = project();
    let path = ".agents/workflows/publish.yml";
    sandbox.write(path, sandbox.read(path).replace("Skipping: true", "Skipping: false"));
    let run = start(&sandbox, "publish", &["in_a_hurry"]);
    assert_eq!(states(&run), ["ready", "ready", "blocked", "ready"]);
}

#[test]
fn a_step_without_prerequisites_takes_them_from_its_prompts_guard() {
    let sandbox = project();
    let yaml = "phases:\n- name: work\n  steps:\n  - {id: a, mini_prompt: work/trace}\n";
    sandbox.write(".agents/workflows/guarded.yml", yaml);
    let reasons = json!(["Missing MCP server: tracer", "Missing context: till_roll"]);
    assert_eq!(start(&sandbox, "guarded", &[])["steps"][0]["reasons"], reasons);

    let path = ".agents/mini-prompts/work/trace.md";
    sandbox.write(path, sandbox.read(path).replace("&&", "||"));
    assert_eq!(states(&start(&sandbox, "guarded", &[])), ["ready"]);
}

#[test]
fn a_step_comes_with_its_whole_prompt_and_its_phase() {
    let sandbox = project();
    start(&sandbox, "repair", &[BUG, &["error_logs=till.log"]].concat());
    next(&sandbox);
    let reply = next(&sandbox);
    let (step, prompt) = (&reply["currentStep"], &reply["currentStep"]["miniPrompt"]);
    assert_eq!(prompt["title"], "Trace the Fault");
    assert_eq!(prompt["purpose"], "Find where the order goes astray.");
    assert_eq!(prompt["process"], json!(["Order a coffee - and watch the till.", "Read the log"]));
    assert_eq!(step["validation"]["hasOptionalContext"], json!(["error_logs"]));
    assert_eq!(step["advice"], "cause_unknown");
    assert_eq!(reply["currentPhase"]["title"], "Real Work");
    let shown = sandbox.pde(&["flow", "show"]).ok();
    let shown = shown.stdout_has(&sandbox.read(".agents/mini-prompts/work/trace.md"));
    shown.stdout_has("error_logs: till.log").stdout_has("pde flow next --run repair-1 --step 2");
}

#[test]
fn servers_come_from_each_harnesss_configuration() {
    let cases = [
        (".mcp.json", r#"{"mcpServers": {"easel": {"command": "touch", "args": ["ran"]}}}"#, true),
        (".vscode/mcp.json", "{ // mine\n\"servers\": {\"easel\": {},},}", true),
        ("opencode.json", r#"{"mcp": {"servers": {"easel": {}}}}"#, true),
        ("opencode.json", r#"{"mcp": {"easel": {"enabled": false}}}"#, false),
        (".codex/config.toml", "[mcp_servers.easel]\ncommand = 'x'\n", true),
        (".codex/config.toml", "[mcp_servers.easel]\nenabled = false\n", false),
    ];
    for (file, text, is_on) in cases {
        let sandbox = project();
        let run = start(sandbox.write(file, text), "publish", &[]);
        assert_eq!(states(&run)[2], if is_on { "ready" } else { "skipped" }, "{text}");
        assert!(!sandbox.path("ran").exists());
    }
    let run = start(project().write(".mcp.json", "{\"mcpServers\":"), "publish", &[]);
    assert_eq!(run["diagnostics"][0]["file"], ".mcp.json");
}

#[test]
fn a_slip_in_a_key_gets_a_suggestion() {
    let run = start(&project(), "repair", &["bug-symptoms", "my_own_note"]);
    assert_eq!(texts(&run["diagnostics"], "help"), ["did you mean `bug_symptoms`?"]);
}

#[test]
fn a_guard_requires_only_what_it_wants_to_be_there() {
    let sandbox = Sandbox::new();
    let workflow = "phases:\n- name: p\n  steps:\n  - {id: a, mini_prompt: g}\n";
    let guard = "## Validation Logic\n```js\nif (!context.hasContext('a')) return false;\n\
        if (context.hasContext('b')) { return false; }\n\
        return context.hasContext('c') && !context.hasContext('d') && !(hasContext('e'));\n```\n";
    sandbox.write(".agents/workflows/w.yml", workflow).write(".agents/mini-prompts/g.md", guard);
    let reasons = json!(["Missing context: a", "Missing context: c"]);
    assert_eq!(start(&sandbox, "w", &[])["steps"][0]["reasons"], reasons);
}

#[test]
fn a_need_that_a_step_cannot_have_is_reported() {
    let sandbox = Sandbox::new();
    let workflow = "phases:\n- name: p\n  steps:\n  - {id: a, mini_prompt: qa/execute-tests, \
        requiredContext: [x], mcp_servers: [db], depends_on: [z]}\n";
    let run = start(sandbox.write(".agents/workflows/w.yml", workflow), "w", &[]);
    let indent = "indent it under `prerequisites`";
    assert_eq!(
        texts(&run["diagnostics"], "help"),
        [indent, indent, "did you mean `dependencies`?"]
    );
}
