//! `pde hook`: what it adds to a prompt or a plan, and that it never gets in the way.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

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
    // Gemini and Codex do not load `.claude/skills`.
    let to_read = added.replace("(.claude", "(read this file: .claude");
    let events = [
        (prompt(REQUEST), &added),
        (json!({ "hook_event_name": "BeforeAgent", "prompt": REQUEST }), &to_read),
        (
            json!({ "hook_event_name": "UserPromptSubmit", "turn_id": "1", "prompt": REQUEST }),
            &to_read,
        ),
    ];
    for (event, added) in events {
        let reply = hook(&sandbox, &event).json();
        let expected =
            json!({ "hookEventName": event["hook_event_name"], "additionalContext": added });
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
        json!({ "hook_event_name": "PostToolUse", "tool_name": "Write", "permission_mode": "plan",
            "tool_input": { "file_path": "plans/a.md", "content": PLAN } }),
        json!({ "hook_event_name": "AfterTool", "tool_name": "exit_plan_mode", "tool_input": { "plan_filename": "a.md" } }),
    ];
    for event in events {
        let mut command = sandbox.command(&["hook"]);
        command.env("GEMINI_PLANS_DIR", sandbox.path("plans"));
        let added = context(&Run::of(&mut command, event.to_string().as_bytes()).ok());
        assert!(
            added.contains("- reconcile-ledger (skill, strong)") && !added.contains("prune"),
            "{added}"
        );
        assert_eq!(added.contains("Read this file:"), event["hook_event_name"] == "AfterTool");
        assert!(added.contains(".claude/skills/ferry-booking/SKILL.md"), "{added}");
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
    let write = json!({ "hook_event_name": "PostToolUse", "tool_name": "Write", "permission_mode": "default",
        "tool_input": { "file_path": "a.md", "content": PLAN } });
    assert_eq!(hook(&sandbox, &tool).stdout + &hook(&sandbox, &write).stdout, "");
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

#[test]
fn cursors_prompt_and_copilots_plan_are_answered_in_their_shapes() {
    let (sandbox, elsewhere) = (project(), Sandbox::new());
    let cursor = json!({ "hook_event_name": "beforeSubmitPrompt", "prompt": REQUEST, "workspace_roots": [sandbox.root] });
    let reply = hook(&elsewhere, &cursor).json();
    assert_eq!(reply["continue"], true);
    assert!(reply["additional_context"].as_str().unwrap().contains("reconcile-ledger"));
    let arguments = json!({ "summary": PLAN });
    for arguments in [json!(arguments.to_string()), arguments] {
        let reply =
            hook(&sandbox, &json!({ "toolName": "exit_plan_mode", "toolArgs": arguments })).json();
        assert!(reply["additionalContext"].as_str().unwrap().contains("ferry-booking"), "{reply}");
    }
}

#[test]
fn text_that_a_program_wrote_asks_for_nothing() {
    let sandbox = project();
    for text in [
        format!(
            "<task-notification>\n<summary>{REQUEST}</summary>\n</task-notification>\nRead {REQUEST}"
        ),
        format!("<system-reminder>{REQUEST}</system-reminder>"),
        format!("This session is being continued from an earlier one.\n{REQUEST}"),
        format!("Rename a variable\n12:00:01 INFO {REQUEST}"),
    ] {
        assert_eq!(hook(&sandbox, &prompt(&text)).stdout, "", "{text}");
    }
    hook(&sandbox, &prompt(&format!("<system-reminder>Be brief</system-reminder>\n{REQUEST}")))
        .stdout_has("reconcile-ledger");
}

/// The reply to `text` in the session `id`, with the sandbox's `tmp` as the temporary folder.
fn in_session(sandbox: &Sandbox, id: &str, text: &str) -> String {
    let mut event = prompt(text);
    event["session_id"] = json!(id);
    let mut command = sandbox.write("tmp/keep", "").command(&["hook"]);
    command.envs(["TMPDIR", "TMP"].map(|name| (name, sandbox.path("tmp"))));
    Run::of(&mut command, event.to_string().as_bytes()).ok().stdout
}

fn only_note(sandbox: &Sandbox) -> PathBuf {
    let inside = |folder| std::fs::read_dir(folder).unwrap().map(|item| item.unwrap().path());
    let mut notes = inside(sandbox.path("tmp")).filter(|path| path.is_dir()).flat_map(inside);
    let note = notes.next().unwrap();
    assert_eq!(notes.next(), None);
    note
}

#[test]
fn a_session_is_told_of_an_entry_once_until_its_note_expires() {
    let sandbox = project();
    assert!(in_session(&sandbox, "../a", REQUEST).contains("reconcile-ledger"));
    assert_eq!(in_session(&sandbox, "../a", REQUEST), "");
    let further = in_session(&sandbox, "../a", &format!("{REQUEST}. Book the ferry crossing."));
    assert!(further.contains("ferry-booking") && !further.contains("reconcile"), "{further}");

    let note = only_note(&sandbox);
    let age = |note: &PathBuf| {
        let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
        std::fs::File::options().append(true).open(note).unwrap().set_modified(yesterday).unwrap();
    };
    age(&note);
    assert!(in_session(&sandbox, "../a", REQUEST).contains("reconcile-ledger"));
    age(&note);
    assert!(in_session(&sandbox, "b", REQUEST).contains("reconcile-ledger"));
    assert_ne!(only_note(&sandbox), note);
}

#[cfg(unix)]
#[test]
fn the_note_is_private_or_not_kept() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = project();
    in_session(&sandbox, "a", REQUEST);
    let note = only_note(&sandbox);
    let folder = note.parent().unwrap();
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode(folder), mode(&note)], [0o700, 0o600]);
    std::fs::set_permissions(folder, PermissionsExt::from_mode(0o777)).unwrap();
    for id in ["a", "b"] {
        assert!(in_session(&sandbox, id, REQUEST).contains("reconcile-ledger"));
    }
    assert_eq!(only_note(&sandbox), note);
}

#[test]
fn nothing_that_a_person_cannot_see_reaches_the_model() {
    let sandbox = Sandbox::new();
    let hidden = r#""Reconcile ledger accounts\a \e[2J\u202e a\u200d\u2066b\U000E0041\ufe0f\x9b""#;
    sandbox.skill("ledger", hidden, "");
    let plan = json!({ "hook_event_name": "PreToolUse", "tool_name": "ExitPlanMode",
        "tool_input": { "plan": "- Reconcile the ledger accounts \u{202e}\u{7}" } });
    for event in [prompt(REQUEST), plan] {
        let added = context(&hook(&sandbox, &event));
        assert!(added.contains("Reconcile ledger accounts"), "{added:?}");
        let is_visible = |c: char| c.is_ascii_graphic() || "\n \u{fffd}".contains(c);
        assert!(added.chars().all(is_visible), "{added:?}");
    }
}

#[test]
fn our_own_skills_are_named_only_when_they_are_meant() {
    let sandbox = project();
    sandbox.skill("pde-new-milestone", "Start the next milestone and its roadmap", "");
    assert_eq!(hook(&sandbox, &prompt("Draw the next milestone on the roadmap chart")).stdout, "");
    hook(&sandbox, &prompt("Start a new milestone")).stdout_has("pde-new-milestone");
}

#[test]
fn a_report_or_a_pasted_failure_gets_the_skill_for_debugging() {
    let sandbox = project();
    sandbox.skill("debugging", "Debug any bug or failure by finding its root cause", "");
    for text in [
        "After clicking Save, the dialog shows an empty list",
        "Traceback (most recent call last):\n  File \"till.py\", line 3, in total\nKeyError: 'pear'",
    ] {
        hook(&sandbox, &prompt(text)).stdout_has("skills/debugging/SKILL.md");
    }
    assert_eq!(hook(&sandbox, &prompt("Why do we keep two tills?")).stdout, "");
}

/// A project with one general skill for each kind of help.
fn workshop() -> Sandbox {
    let sandbox = project();
    for (name, description) in [
        ("debugging", "Debug any bug or failure by finding its root cause"),
        ("code-review", "Review code for faults before it is merged"),
        ("review-feedback", "Receive review feedback and address each point"),
        ("documentation", "Write documentation that a newcomer can follow"),
        ("security", "Harden a program's security"),
        ("performance", "Optimize performance by measuring first"),
        ("refactoring", "Refactor and simplify code without changing what it does"),
        ("testing", "Write tests that can fail"),
        ("releasing", "Publish a release, or deploy it to production"),
        ("brainstorming", "Brainstorm ideas before building"),
        ("frontend", "Build a user interface"),
        ("git-commits", "Branch and commit in small steps"),
        ("executing-plans", "Execute an implementation plan"),
        ("planning", "Plan the tasks of a feature"),
        ("agent-context", "Configure an agent's context and rules files"),
        ("authentication", "Implement authentication and authorization"),
        ("database-migrations", "Write a database migration"),
        ("api-design", "Add an API endpoint"),
        ("ci", "Change the CI pipeline"),
        ("github-prs", "Open a PR on GitHub"),
        ("finishing-branches", "Finish a branch and merge it"),
        ("verification", "Verify the work before claiming that it is complete"),
    ] {
        sandbox.skill(name, description, "");
    }
    sandbox
}

fn names(sandbox: &Sandbox, text: &str) -> Vec<String> {
    let stdout = hook(sandbox, &prompt(text)).stdout;
    stdout.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

#[test]
fn each_kind_of_help_gets_its_general_skill_first() {
    let sandbox = workshop();
    for (text, skill) in [
        ("the receipt doesn't print since lunch", "debugging"),
        ("no luck", "debugging"),
        ("I can't find my basket anymore", "debugging"),
        ("the last line of the receipt is cut off", "debugging"),
        ("why is the till crashing?", "debugging"),
        ("have a look at the failing job", "debugging"),
        ("it prints, but nothing is on the paper", "debugging"),
        ("$ till --sum\n09:00:01 INFO 4 pears\n09:00:02 INFO total 0", "debugging"),
        ("are there any mistakes in it?", "code-review"),
        ("should we weigh the pears or count them?", "brainstorming"),
        ("the jwt needs the shop's number", "authentication"),
        ("the pear table needs a migration", "database-migrations"),
        ("the bot left some comments on the PR, go through them", "review-feedback"),
        ("please look over what you wrote", "code-review"),
        ("implement this plan:\n- Weigh the pears\n- Price the pears", "executing-plans"),
        ("draft a plan for loyalty cards", "planning"),
        ("put that into CLAUDE.md", "agent-context"),
        ("publish version 3", "releasing"),
        ("deploy the till", "releasing"),
        ("update README.md", "documentation"),
        ("could an attacker change a price?", "security"),
        ("the till is so sluggish today", "performance"),
        ("split the till module in two", "refactoring"),
        ("add tests for the discounts", "testing"),
        ("add the linter to the CI job", "ci"),
        ("what if we sold pears by weight?", "brainstorming"),
        ("add a route for refunds", "api-design"),
        ("add a button for refunds", "frontend"),
        ("ok, get a PR up", "github-prs"),
        ("that can go, merge the branch", "finishing-branches"),
        ("thanks, commit this", "git-commits"),
        ("double check the sums", "verification"),
    ] {
        assert_eq!(names(&sandbox, text).first().map(String::as_str), Some(skill), "{text}");
    }
}

#[test]
fn a_remark_or_a_lookalike_verb_calls_for_no_help() {
    let sandbox = workshop();
    for text in [
        "I didn't ask for a second till",
        "we never sell pears on Sundays",
        "you're in the wrong folder",
        "thanks, that fixed the bug",
        "the price is per pear, not per crate",
        "no errors on the till this morning",
        "the crash is gone",
        "`weigh` doesn't take a crate",
        "when we get a 404 we should skip the pear",
        "fix the typo in my name",
        "extract the prices from the flyer",
        "merge the two price lists",
        "read the README",
        "where is the refund button?",
        "update tasks.md",
        "make the plan name longer",
        "that fixed the crash, now weigh the pears",
        "the receipt is too long",
        "publish an event for each sale",
        "Weigh the pears. Price them. Label them. Then add tests.",
    ] {
        assert_eq!(names(&sandbox, text), [""; 0], "{text}");
    }
}

#[test]
fn the_topic_and_the_kind_of_help_are_both_named_and_the_sure_one_first() {
    let sandbox = workshop();
    let added = context(&hook(&sandbox, &prompt(&format!("{REQUEST}, then commit"))));
    let lines: Vec<&str> = added.lines().collect();
    assert!(lines[1].contains("reconcile-ledger") && lines[2].contains("a guess"), "{added}");
    assert!(lines[3].contains("git-commits"), "{added}");
}

#[test]
fn an_entry_that_only_shares_a_word_with_a_kind_of_help_is_not_named() {
    let sandbox = project();
    sandbox.skill("bank-visits", "Find the nearest branch of a bank and its opening hours", "");
    assert_eq!(names(&sandbox, "thanks, commit this"), [""; 0]);
}

#[test]
fn the_least_score_in_the_settings_holds_for_guesses_too() {
    let sandbox = project();
    sandbox.write(".pde.yaml", "defaults:\n  min-score: 100\n");
    assert_eq!(names(&sandbox, REQUEST), [""; 0]);
    assert_eq!(names(&sandbox, "Use the reconcile-ledger skill"), ["reconcile-ledger"]);
}
