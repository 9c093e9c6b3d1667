//! Libraries, and workflows as people really write them.

use super::*;
use crate::support::saved_forms;

fn one_step(prompt: &str) -> String {
    format!("phases:\n  - name: only\n    steps:\n      - id: a\n        mini_prompt: {prompt}\n")
}

#[test]
fn the_project_wins_over_the_user_who_wins_over_the_built_in_library() {
    let sandbox = Sandbox::new();
    let text = || flow(&sandbox, &["show", "execute-tests"])["text"].to_string();
    assert!(text().contains("Run the Tests"));
    sandbox.write("~/.agents/mini-prompts/qa/execute-tests.md", "the user's");
    assert!(text().contains("the user's"));
    sandbox.write(".agents/mini-prompts/qa/execute-tests.md", "the project's");
    assert!(text().contains("the project's"));

    sandbox.write("~/.agents/workflows/quick-fix.yaml", one_step("qa/execute-tests"));
    assert_eq!(start(&sandbox, "quick-fix", &[])["total_steps"], 1);
    assert_eq!(next(&sandbox)["currentStep"]["miniPrompt"]["text"], "the project's");
}

#[test]
fn a_named_library_stands_alone_and_a_run_remembers_it() {
    let sandbox = Sandbox::with_git();
    sandbox.copy_in("tests/fixtures/flow/library", "playbook").write("src/lib.rs", "");
    let listed = flow(&sandbox, &["find", "--library", "playbook"]);
    assert_eq!(texts(&listed["workflows"], "id"), ["publish", "repair", "survey"]);
    flow(&sandbox, &["start", "publish", "--library", "playbook"]);
    assert_eq!(place(&flow(&sandbox, &["next", "--workdir", "src"])), ("draft", true));

    std::fs::rename(sandbox.path("playbook"), sandbox.path("moved")).unwrap();
    sandbox.pde(&["flow", "next"]).exits(1).stderr_has("the run is kept");
    assert_eq!(place(&flow(&sandbox, &["next", "--library", "moved"])), ("proofread", true));
}

#[test]
fn every_saved_form_gives_the_same_run() {
    let files = ["workflows/repair.yaml", "mini-prompts/work/trace.md", "phases/work.md"];
    let second_step = |sandbox: &Sandbox| {
        start(sandbox, "repair", BUG);
        next(sandbox);
        next(sandbox)
    };
    let expected = second_step(&project());
    for file in files.map(|file| format!(".agents/{file}")) {
        for (form, bytes) in saved_forms(&project().read(&file)) {
            assert_eq!(second_step(project().write(&file, bytes)), expected, "{file} as {form}");
        }
    }
    let sandbox = project();
    let (yaml, prompt) = (".agents/workflows/repair.yaml", ".agents/mini-prompts/work/trace.md");
    sandbox.write(yaml, sandbox.read(yaml).replace("\"bug_symptoms\"", "“bug_symptoms”"));
    sandbox.write(prompt, sandbox.read(prompt).replace("- Root", "•\tRoot"));
    assert_eq!(states(&start(&sandbox, "repair", BUG))[..3], ["ready"; 3]);
}

#[test]
fn a_bad_workflow_is_refused_with_its_line_and_hides_no_other() {
    let step = one_step("plain");
    let cases = [
        (String::new(), "bad.yml:1: the workflow has no steps"),
        ("name: a\nphases: [\n".to_owned(), "bad.yml:3: invalid YAML"),
        (step.replace("    steps", "\tsteps"), "indent with spaces"),
        (step.clone() + "      - id: a\n        miniPrompt: plain\n", "bad.yml:6: two steps"),
        (step.clone() + "        id: b\n", "bad.yml:6: invalid YAML: `id` is given twice"),
        (step.clone() + "        required: maybe\n", "bad.yml:6: `required` is neither"),
        (step.clone() + "        prerequisites: [x]\n", "bad.yml:6: `prerequisites` must be"),
        (step.clone() + "execution_strategy: fast\n", "bad.yml:6: unknown strategy"),
        (step.replace("mini_prompt", "prompt"), "bad.yml:4: step `a` names no prompt"),
        (one_step("../../secret"), "bad.yml:5: the prompt path `../../secret` leaves the library"),
        (one_step("/secret"), "leaves the library"),
        (one_step("a\\..\\..\\secret"), "leaves the library"),
        (format!("```yaml\n{step}```\n"), "remove the code fence"),
        ("[".repeat(100), "32 levels"),
    ];
    for (yaml, message) in cases {
        let sandbox = project();
        sandbox.write(".agents/workflows/bad.yml", yaml);
        sandbox.pde(&["flow", "start", "bad"]).exits(1).stderr_has(message);
        assert!(!sandbox.path(".pde").exists());
        sandbox.pde(&["flow", "find"]).ok().stderr_has(message).stdout_has("repair");
    }
}

#[test]
fn a_misspelt_key_and_a_loopback_are_reported() {
    let sandbox = project();
    let yaml = one_step("plain") + "        dependecies: [b]\n        loopback: {targetStep: a}\n";
    let run = start(sandbox.write(".agents/workflows/odd.yml", yaml), "odd", &[]);
    assert_eq!(
        texts(&run["diagnostics"], "rule"),
        ["workflow-misspelt-key", "workflow-unsupported"]
    );
    assert_eq!(run["diagnostics"][0]["line"], 6);
}

#[test]
fn steps_can_share_keys_through_a_yaml_merge() {
    let yaml = "base: &base {mini_prompt: plain, skip_if_missing: [x]}\n\
                phases: [{name: p, steps: [{id: a, <<: *base}]}]\n";
    let run = start(project().write(".agents/workflows/shared.yml", yaml), "shared", &[]);
    assert_eq!(states(&run), ["skipped"]);
}

#[test]
fn a_missing_prompt_blocks_only_its_step() {
    let sandbox = project();
    std::fs::remove_file(sandbox.path(".agents/mini-prompts/work/trace.md")).unwrap();
    let run = start(&sandbox, "repair", &[BUG, &["root_cause_analysis"]].concat());
    assert_eq!(states(&run)[..3], ["ready", "blocked", "ready"]);
    assert_eq!(run["steps"][1]["reasons"][0], "Missing prompt: there is no prompt `work/trace`");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_library_is_not_read() {
    let sandbox = project();
    sandbox.write("diary.md", "private").write(".agents/workflows/w.yml", one_step("link"));
    let link = sandbox.path(".agents/mini-prompts/link.md");
    std::os::unix::fs::symlink(sandbox.path("diary.md"), link).unwrap();
    start(&sandbox, "w", &[]);
    let step = sandbox.pde(&["flow", "next"]).ok().stdout_has("this link leaves");
    assert!(!step.stdout.contains("private"));
    sandbox.pde(&["flow", "show", "link"]).exits(1).stderr_has("leaves the library");
}

#[test]
fn unknown_names_get_a_way_out() {
    let sandbox = project();
    sandbox.pde(&["flow", "next"]).exits(1).stderr_has("no run has started");
    sandbox.pde(&["flow", "start", "quickfix"]).exits(1).stderr_has("did you mean `quick-fix`?");
    sandbox
        .pde(&["flow", "start", "../workflows/repair"])
        .exits(1)
        .stderr_has("there is no workflow");
    sandbox.pde(&["flow", "show", "../../x"]).exits(1).stderr_has("there is no workflow, prompt");
    sandbox
        .pde(&["flow", "find", "--library", "nowhere"])
        .exits(1)
        .stderr_has("no `workflows` folder");
    sandbox.pde(&["flow", "start", "repair", "--have", "=x"]).exits(2).stderr_has("has no key");
    start(&sandbox, "repair", BUG);
    sandbox
        .pde(&["flow", "next", "--run", "repiar-1"])
        .exits(1)
        .stderr_has("did you mean `repair-1`?");
    sandbox.pde(&["flow", "skip", "--reason", " "]).exits(2).stderr_has("the reason is empty");
}
