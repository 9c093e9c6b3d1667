//! `pde hook`: what it adds to a prompt or a plan, and that it never gets in the way.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, saved_forms};

const REQUEST: &str = "Reconcile the ledger accounts against the invoices";
const PLAN: &str = "# Plan\n\n- [ ] Reconcile the ledger accounts\n- [ ] Book the ferry crossing\n\
    - [x] Prune the fruit trees\n- [ ] Rename a variable\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .skill("reconcile-ledger", "Reconcile ledger accounts against invoices and refunds", "")
        .skill("ferry-booking", "Book a ferry crossing for people and vehicles", "")
        .skill("prune-trees", "Prune fruit trees in winter", "")
        .skill("morning-report", "Write a good morning report with thanks to the team", "");
    sandbox
}

fn prompt(text: &str) -> Value {
    json!({ "hook_event_name": "UserPromptSubmit", "prompt": text, "transcript_path": null })
}

fn hook(sandbox: &Sandbox, event: &Value) -> Run {
    sandbox.pde_with_stdin(&["hook"], event.to_string()).ok()
}

#[track_caller]
fn context(run: &Run) -> String {
    run.json()["hookSpecificOutput"]["additionalContext"].as_str().unwrap().to_owned()
}

#[test]
fn a_prompt_gets_its_strong_match_in_the_shape_that_its_harness_takes() {
    let sandbox = project();
    let added = context(&hook(&sandbox, &prompt(REQUEST)));
    let line = "- skill `reconcile-ledger` (.claude/skills/reconcile-ledger/SKILL.md): Reconcile";
    assert!(added.contains(line) && added.lines().count() == 2, "{added}");
    for name in ["UserPromptSubmit", "BeforeAgent"] {
        let reply = hook(&sandbox, &json!({ "hook_event_name": name, "prompt": REQUEST })).json();
        let expected = json!({ "hookEventName": name, "additionalContext": added });
        assert_eq!(reply, json!({ "hookSpecificOutput": expected }));
    }
    let copilot = json!({ "prompt": REQUEST, "transformedPrompt": "<a>\u{a0}\u{2068}b" });
    let expected = json!({ "modifiedTransformedPrompt": format!("<a>\u{a0}\u{2068}b\n\n{added}") });
    assert_eq!(hook(&sandbox, &copilot).json(), expected);
}

#[test]
fn a_plan_gets_the_matches_of_its_open_tasks() {
    let sandbox = project();
    sandbox.write("plans/a.md", PLAN);
    let events = [
        json!({ "hook_event_name": "PreToolUse", "tool_name": "ExitPlanMode", "tool_input": { "plan": PLAN } }),
        json!({ "hook_event_name": "PostToolUse", "tool_name": "ExitPlanMode",
            "tool_input": { "plan": "- Prune the fruit trees" }, "tool_response": { "plan": PLAN } }),
        json!({ "hook_event_name": "AfterTool", "tool_name": "exit_plan_mode", "tool_input": { "plan_filename": "a.md" } }),
    ];
    for event in events {
        let mut command = sandbox.command(&["hook"]);
        command.env("GEMINI_PLANS_DIR", sandbox.path("plans"));
        let added = context(&Run::of(&mut command, event.to_string().as_bytes()).ok());
        assert!(added.contains("`reconcile-ledger`") && !added.contains("prune"), "{added}");
        assert!(added.contains("for \"Book the ferry crossing\""), "{added}");
    }
}

#[test]
fn the_events_folder_decides_the_project() {
    let (sandbox, elsewhere) = (project(), Sandbox::new());
    let mut event = prompt(REQUEST);
    event["cwd"] = json!(sandbox.root);
    hook(&elsewhere, &event).stdout_has("reconcile-ledger");
}

#[test]
fn small_talk_commands_and_other_events_get_nothing() {
    let sandbox = project();
    let command = format!("/review {REQUEST}");
    for text in
        ["", "morning-report", "Good morning, thanks!", "yes, go on", "Rename a variable", &command]
    {
        assert_eq!(hook(&sandbox, &prompt(text)).stdout, "", "{text}");
    }
    let tool = json!({ "hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": { "plan": PLAN } });
    let cursor = json!({ "hook_event_name": "beforeSubmitPrompt", "prompt": REQUEST });
    assert_eq!(hook(&sandbox, &tool).stdout + &hook(&sandbox, &cursor).stdout, "");
}

#[test]
fn built_in_entries_are_offered_only_on_request() {
    let (sandbox, event) = (Sandbox::new(), prompt("Make the state file writes atomic"));
    assert_eq!(hook(&sandbox, &event).stdout, "");
    sandbox.write(".pde.yaml", "defaults:\n  builtin: true\n");
    hook(&sandbox, &event).stdout_has("pde skills show atomic-writes");
}

#[test]
fn a_skill_that_only_a_person_may_invoke_is_never_offered() {
    let skill = ".claude/skills/reconcile-ledger";
    let manual = project().read(&format!("{skill}/SKILL.md"));
    let ways = [
        (
            format!("{skill}/SKILL.md"),
            manual.replacen('\n', "\ndisable-model-invocation: yes\n", 1),
        ),
        (
            format!("{skill}/agents/openai.yaml"),
            "policy:\n  allow_implicit_invocation: false".into(),
        ),
        (
            "~/.claude/settings.json".into(),
            json!({ "skillOverrides": { "reconcile-ledger": "user-invocable-only" } }).to_string(),
        ),
    ];
    for (file, text) in ways {
        assert_eq!(hook(project().write(&file, text), &prompt(REQUEST)).stdout, "", "{file}");
    }
}

#[test]
fn the_context_keeps_to_its_budget() {
    let sandbox = project();
    let event = prompt(&format!("{REQUEST}. Book the ferry crossing. Prune the fruit trees."));
    let within =
        |budget| sandbox.pde_with_stdin(&["hook", "--token-budget", budget], event.to_string());
    assert_eq!(context(&within("200")).lines().count(), 4);
    let short = context(&within("60"));
    assert!(short.len() <= 240 && short.lines().count() == 2, "{short}");
    assert_eq!(within("1").ok().stdout, "");
}

#[test]
fn a_request_after_a_long_paste_is_still_read() {
    let text = format!("{}\n{REQUEST}", "12:00:01 é worker 7 idle\n".repeat(20_000));
    hook(&project(), &prompt(&text)).stdout_has("reconcile-ledger");
}

#[test]
fn an_event_in_any_saved_form_gets_the_same_answer() {
    let (sandbox, event) = (project(), prompt(&format!("• {REQUEST}\t“today”")));
    for (form, bytes) in saved_forms(&format!("{event}\n")) {
        let run = sandbox.pde_with_stdin(&["hook"], bytes).ok();
        assert!(context(&run).contains("reconcile-ledger"), "{form}");
    }
}

#[test]
fn it_exits_0_and_prints_no_reply_whatever_goes_wrong() {
    let (sandbox, event) = (project(), prompt(REQUEST).to_string());
    let (deep, huge) = (vec![b'['; 100_000], vec![b' '; 9 << 20]);
    let garbage: [&[u8]; 7] =
        [b"", b"\xff\x00\x01", b"{\"prompt\":", b"7", b"{\"prompt\":7}", &deep, &huge];
    for input in garbage {
        assert_eq!(sandbox.pde_with_stdin(&["hook", "--json"], input).ok().stdout, "");
    }
    for args in
        [&["hook", "--what"][..], &["hook", "--token-budget", "x", "--json"], &["--x", "hook"]]
    {
        assert_eq!(sandbox.pde_with_stdin(args, &event).ok().stdout, "");
    }
    sandbox.write(".pde.yaml", "roots: [");
    assert_eq!(sandbox.pde_with_stdin(&["hook"], &event).ok().stderr_has(".pde.yaml").stdout, "");
}

#[test]
fn a_closed_pipe_exits_0() {
    let sandbox = project();
    let event = sandbox.write("event", prompt(REQUEST).to_string()).path("event");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command(&["hook"]);
    command.stdin(std::fs::File::open(event).unwrap()).stdout(writer).stderr(Stdio::piped());
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
