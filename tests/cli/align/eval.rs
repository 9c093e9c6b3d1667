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

#[test]
fn a_miss_shows_its_scores_and_entries_without_a_case_are_listed() {
    let sandbox = project();
    sandbox.skill("bee-keeping", "Inspect a hive", "Lift each frame.").write("cases.jsonl", CASES);
    let result = sandbox.json(&["skills", "eval", "cases.jsonl"]);
    let untested = result["untested"].as_array().unwrap();
    assert!(untested.contains(&"bee-keeping".into()) && !untested.contains(&"frontend".into()));
    let miss = &result["misses"][0];
    assert_eq!(miss["score"], miss["scores"][1]);
    assert!(miss["scores"][0].as_u64() >= miss["score"].as_u64() && miss["score"] != 0, "{miss}");
    let run = sandbox.pde(&["skills", "eval", "cases.jsonl"]).ok();
    let first = format!("{} ({})", miss["got"][0].as_str().unwrap(), miss["scores"][0]);
    run.stdout_has(&first).stdout_has(", rank 2)").stdout_has("Entries with no case");
}

const TRIGGERS: &str = r#"[
  {"query": "Migrate the database schema", "should_trigger": true},
  {
    "query": "Feed the café's cat, as the \"query\": says",
    "should_trigger": true
  },
  {"query": "Draft the release notes", "should_trigger": false},
  {"query": "Explain our database migrations", "should_trigger": false}
]
"#;

#[test]
fn a_trigger_file_judges_its_skill_alone() {
    let sandbox = project();
    let arguments = ["skills", "eval", "triggers.json", "--skill", "database-migrations"];
    let result = sandbox.write("triggers.json", TRIGGERS).json(&arguments);
    assert_eq!(["hit_at_1", "matched_rate", "false_match_rate"].map(|key| &result[key]), [0.5; 3]);
    assert_eq!([&result["misses"][0]["line"], &result["false_matches"][0]["line"]], [4, 8]);
    for (form, bytes) in saved_forms(TRIGGERS) {
        assert_eq!(sandbox.write("triggers.json", bytes).json(&arguments), result, "{form}");
    }
}

#[test]
fn a_trigger_file_and_its_skill_go_together() {
    let sandbox = project();
    sandbox.write("t.json", TRIGGERS).write("c.jsonl", CASES);
    let run = |arguments: &[&str]| sandbox.pde(&[&["skills", "eval"], arguments].concat());
    run(&["t.json"]).exits(2).stderr_has("--skill NAME");
    run(&["t.json", "--skill", "frontnd"]).exits(1).stderr_has("did you mean `frontend`?");
    run(&["c.jsonl", "--skill", "frontend"])
        .exits(1)
        .stderr_has("c.jsonl:1: missing field `should_");
}

#[test]
fn an_entry_in_a_folder_goes_by_its_last_name_too() {
    let sandbox = project();
    let lesson = "---\ntitle: Oil the garden hinge monthly\n---\nIt squeaks.\n";
    sandbox.write("docs/solutions/garden/oil-the-hinge.md", lesson);
    sandbox.write("cases.jsonl", r#"{"task": "Oil the hinge", "expected": ["oil-the-hinge"]}"#);
    let result = sandbox.json(&["skills", "eval", "cases.jsonl"]);
    assert_eq!(result["hit_at_1"], 1.0);
    assert_eq!(texts(&result["diagnostics"], "rule"), [""; 0]);
}
