//! `pde skills eval`.

use super::project;
use crate::support::{saved_forms, texts};

const CASES: &str = r#"{"task": "Migrate the database schema", "expected": ["database-migrations"]}

{"task": "Retry a failed call with backoff", "expected": ["rust-retries", "frontend"]}
{"task": "Feed the café's cat", "expected": []}
{"task": "Draft the release notes", "expected": []}
"#;

#[test]
fn it_gives_the_figures_and_the_misses() {
    let sandbox = project();
    sandbox.write("cases.jsonl", CASES);
    let result = sandbox.json(&["skills", "eval", "cases.jsonl"]);
    let figures = ["hit_at_1", "recall_at_3", "mrr", "false_match_rate"].map(|key| &result[key]);
    assert_eq!(figures, [0.5, 0.75, 0.75, 0.5]);
    assert_eq!(result["misses"][0]["line"], 3);
    assert_eq!(result["misses"][0]["rank"], 2);
    assert_eq!(texts(&result["false_matches"], "task"), ["Draft the release notes"]);
    for (form, bytes) in saved_forms(CASES) {
        sandbox.write("cases.jsonl", bytes);
        assert_eq!(sandbox.json(&["skills", "eval", "cases.jsonl"]), result, "{form}");
    }
}

#[test]
fn min_hit_is_a_gate() {
    let sandbox = project();
    sandbox.write("cases.jsonl", CASES);
    let run = |least| sandbox.pde(&["skills", "eval", "cases.jsonl", "--min-hit", least]);
    run("0.5").ok().stdout_has("Hit@1          0.50");
    run("0.6").exits(1).stdout_has("below --min-hit 0.6");
    run("60").exits(2).stderr_has("from 0 to 1");
}

#[test]
fn bad_cases_are_named_by_line() {
    let sandbox = project();
    let run = |cases: &str| sandbox.write("c.jsonl", cases).pde(&["skills", "eval", "c.jsonl"]);
    run("\n{\"task\": \"Feed the cat\"}\n").exits(1).stderr_has("c.jsonl:2").stderr_has("expected");
    run("\n").exits(1).stderr_has("no cases");
    let mistyped = run("{\"task\": \"Style it\", \"expected\": [\"frontnd\"]}");
    mistyped.ok().stderr_has("c.jsonl:1").stderr_has("did you mean `frontend`?");
}
