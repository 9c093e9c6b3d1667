//! The flags, keys, layout and errors that callers rely on.

use serde_json::{Value, json};

use super::{align, matches, project};
use crate::support::{Run, Sandbox, saved_forms, texts};

const DRAFT: &str = "- Migrate the database schema\n- Feed the café's cat\n";

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

fn numbered(count: usize, form: &str) -> String {
    (1..=count).map(|number| form.replace('N', &number.to_string())).collect()
}

#[test]
fn json_is_the_default_in_a_pipe_and_has_every_key() {
    let result = project().pde(&["skills", "align", "--draft", DRAFT]).ok().json();
    let all = "tasks coverage vocabulary vocabulary_tokens dropped index_stats top_k min_score \
               token_budget diagnostics";
    assert_eq!(keys(&result).join(" "), all);
    let first = &result["tasks"][0];
    assert_eq!(keys(first), ["task", "line", "work", "matches", "matched", "near", "advice"]);
    assert_eq!(keys(&first["matches"][0]), ["kind", "name", "file", "score", "confidence", "why"]);
    assert_eq!(first["matches"][0]["file"], ".claude/skills/database-migrations/SKILL.md");
    assert_eq!(keys(&result["vocabulary"][0]), ["kind", "name", "description", "file", "tokens"]);
    assert_eq!(result["tasks"][1]["line"], 2);
    assert_eq!(result["coverage"], json!({"matched": 1, "total": 2, "ratio": 0.5}));
    assert_eq!(result["index_stats"]["entries"], 12);
}

#[test]
fn a_whole_ratio_has_no_decimals() {
    let run = project().pde(&["skills", "align", "--draft", "Migrate the database schema"]);
    run.ok().stdout_has("\"ratio\": 1\n");
}

#[test]
fn raw_keeps_the_layout_that_planners_read() {
    let sandbox = project();
    let score = &align(&sandbox, DRAFT, &[])["tasks"][0]["matches"][0]["score"];
    let expected = format!(
        "SAD alignment: 1/2 tasks matched (12 skills indexed)

  ✓ Migrate the database schema
      [skill] database-migrations (score {score})
  ✗ Feed the café's cat

Vocabulary hints (1 skills, 16t of 1500t budget):
  [skill    ] database-migrations — Change a database schema without downtime.
"
    );
    assert_eq!(sandbox.pde(&["skills", "align", "--draft", DRAFT, "--raw"]).ok().stdout, expected);
}

#[test]
fn values_are_clamped_and_echoed_and_nonsense_is_refused() {
    let sandbox = project();
    let used = |flags: &[&str]| {
        let result = align(&sandbox, DRAFT, flags);
        ["top_k", "min_score", "token_budget"].map(|key| result[key].as_u64().unwrap())
    };
    assert_eq!(used(&[]), [3, 1, 1500]);
    assert_eq!(used(&["--top=99", "--min-score", "0", "--token-budget", "5"]), [10, 1, 100]);
    sandbox.write(".pde.yaml", "defaults:\n  top: 2\n  token-budget: 300\n");
    assert_eq!(used(&["--top", "0"]), [2, 1, 300]);
    for flags in [["--top", "2.5"], ["--tpo", "2"]] {
        let run = sandbox.pde(&[&["skills", "align", "--draft", DRAFT], &flags[..]].concat());
        assert!(run.exits(2).json()["error"].as_str().unwrap().contains(flags[0]));
    }
}

#[test]
fn min_score_turns_a_match_into_a_near_entry() {
    let task = &align(&project(), DRAFT, &["--min-score", "100"])["tasks"][0];
    assert_eq!(task["matched"], false);
    assert_eq!(keys(&task["near"][0]), ["kind", "name", "file", "score", "why"]);
    assert_eq!(task["near"][0]["name"], "database-migrations");
}

#[test]
fn the_only_fitting_skill_of_many_is_found_and_the_budget_names_what_it_drops() {
    let sandbox = Sandbox::new();
    let padding =
        "Covers the usual cases with worked examples and a checklist to go by. ".repeat(5);
    for number in 0..199 {
        sandbox.skill(&format!("a{number}x"), &format!("Handles a{number}x. {padding}"), "");
    }
    sandbox.skill("zz-last", &format!("Surveys glaciers and their retreat. {padding}"), "");
    let draft = numbered(20, "- Survey aNx\n") + "- Measure glacier retreat\n";
    let result = align(&sandbox, &draft, &["--token-budget", "300"]);
    assert_eq!(matches(&result["tasks"][20]), ["zz-last"]);
    let (hints, dropped) = (&result["vocabulary"], &result["dropped"]);
    let tokens = hints.as_array().unwrap().iter().map(|hint| hint["tokens"].as_u64().unwrap());
    assert_eq!(result["vocabulary_tokens"], tokens.sum::<u64>());
    assert!((200..=300).contains(&result["vocabulary_tokens"].as_u64().unwrap()));
    assert_eq!(texts(hints, "name").len() + texts(dropped, "name").len(), 21);
}

#[test]
fn a_long_list_is_refused_but_a_long_plan_document_is_only_told() {
    let sandbox = project();
    let list = numbered(51, "- Paint fence N\n");
    let error = sandbox.pde(&["skills", "align", "--draft", &list]).exits(1).json();
    let error = error["error"].as_str().unwrap();
    assert!(error.starts_with("draft has 51 tasks — max 50") && error.contains("--max-tasks 51"));
    assert_eq!(align(&sandbox, &list, &["--max-tasks", "51"])["coverage"]["total"], 51);

    let plan = align(&sandbox, &numbered(51, "### Task N: Paint fence N\n\n"), &[]);
    assert_eq!(plan["coverage"]["total"], 51);
    assert_eq!(texts(&plan["diagnostics"], "rule"), ["too-many-tasks"]);
}

#[test]
fn a_draft_that_is_missing_or_has_no_tasks_is_an_error() {
    let sandbox = project();
    let error = |args: &[&str]| {
        let run = sandbox.pde(&[&["skills", "align"], args].concat()).exits(1);
        run.json()["error"].as_str().unwrap().to_owned()
    };
    assert!(
        error(&["--draft-file", "no.md"]).starts_with("draft file not found or unreadable: no.md")
    );
    assert!(error(&["--draft", "# Plan\n\n```\n- sample\n```\n"]).starts_with("no tasks to align"));
    assert!(error(&[]).contains("--draft-file"));
}

#[test]
fn a_mistyped_root_is_said_on_stdout() {
    let args = ["skills", "align", "--draft", DRAFT, "--source-root", "skils", "--raw"];
    let stdout = project().pde(&args).ok().stdout;
    assert!(stdout.contains("0/2 tasks matched") && stdout.contains("skils"), "{stdout}");
}

#[test]
fn a_draft_gives_one_result_however_it_is_saved_or_passed() {
    let sandbox = project();
    let expected = align(&sandbox, DRAFT, &[]);
    for (form, bytes) in saved_forms(DRAFT) {
        sandbox.write("plan.md", &bytes);
        assert_eq!(
            sandbox.json(&["skills", "align", "--draft-file", "plan.md"]),
            expected,
            "{form}"
        );
        assert_eq!(sandbox.json(&["skills", "align", "plan.md"]), expected, "{form}");
        let piped = sandbox.pde_with_stdin(&["skills", "align", "--draft-file", "-"], &bytes);
        assert_eq!(piped.ok().json(), expected, "{form}");
    }
}

#[test]
fn prose_and_stored_records_can_be_aligned() {
    let sandbox = project();
    let request = "Migrate the database schema, then draft the release notes.";
    let firsts = |result: Value| -> Vec<String> {
        let tasks = result["tasks"].as_array().unwrap();
        tasks.iter().map(|task| matches(task)[0].to_owned()).collect()
    };
    let expected = ["database-migrations", "release-notes"];
    assert_eq!(firsts(align(&sandbox, request, &["--decompose"])), expected);
    sandbox.pde(&["decompose", "--no-implicit", request]).ok();
    assert_eq!(firsts(sandbox.json(&["skills", "align", "latest"])), expected);
    sandbox.pde(&["skills", "align", "0badc0de"]).exits(1).stdout_has("0badc0de");
}

#[test]
fn threads_and_the_order_of_files_change_nothing() {
    let run = |numbers: Vec<usize>, threads: &str| {
        let sandbox = Sandbox::new();
        for number in numbers {
            let topic = ["kilns", "glazes", "clay"][number % 3];
            sandbox.skill(&format!("{topic}-{number}"), &format!("All about {topic}."), topic);
        }
        let draft = numbered(40, "- Fire kiln N\n- Mix the glaze and wedge the clay\n");
        let args = ["skills", "align", "--draft", &draft, "--max-tasks", "80", "--explain"];
        Run::of(sandbox.command(&args).env("PDE_THREADS", threads), b"").ok().stdout
    };
    assert_eq!(run((0..150).collect(), "1"), run((0..150).rev().collect(), "4"));
}

#[test]
fn the_example_plan_finds_built_in_entries_in_an_empty_project() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("examples", "examples");
    let result = sandbox.json(&["skills", "align", "--draft-file", "examples/plan.md"]);
    let tasks = result["tasks"].as_array().unwrap();
    let firsts: Vec<_> = tasks.iter().map(|task| matches(task).first().copied()).collect();
    let expected = ["safe-migrations", "tests-first", "atomic-writes", "handling-secrets"];
    assert_eq!(firsts, [&expected.map(Some)[..], &[None]].concat());
    assert_eq!(result["index_stats"]["builtin"], true);
}
