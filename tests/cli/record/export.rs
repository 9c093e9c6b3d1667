//! `pde export`: each format, and the files in a record's folder.

use serde_json::json;

use super::{file_of, reply, store, text, with_actions};
use crate::support::Sandbox;

const MARKDOWN: &str = "# Prompt Decomposition

## Four Directions

### 🔥 SOUTH — Analysis

- List the dishes [88%]

### 🌊 WEST — Validation

- Proofread the menu [60%] _(implicit)_

## Original Prompt

> Make a menu soon

## Primary Intent

**Action:** build
**Target:** a café menu
**Urgency:** session
**Confidence:** 95%

## Secondary Intents

1. **price** — the dishes _(implicit)_
   - depends on: List the dishes

## Context Requirements

### Files Needed
- menu.csv

### Tools Required
- typst

### Assumptions
- Prices include tax

## Expected Outputs

### Artifacts
- menu.pdf

### Communications
- A note to the cook

## Action Stack

- [ ] List the dishes
- [ ] Set the prices (depends on: dishes listed)
- [ ] Draw the cover
- [ ] Proofread the menu (depends on: Set the prices, cover drawing)

## Ambiguity Flags

- **\"soon\"**
  - Suggestion: Give a date
";

#[test]
fn the_markdown_has_the_layout_of_mcp_pde() {
    let sandbox = Sandbox::new();
    let record = store(&sandbox, &reply(), &[]);
    assert_eq!(sandbox.read(text(&record, "markdownPath")), MARKDOWN);
    store(&sandbox, &reply(), &["-p", "latest"]);
    let parent = format!("\n\n**Parent PDE:** `{}`\n\n", text(&record, "id"));
    assert_eq!(sandbox.pde(&["exp", "latest"]).ok().stdout, MARKDOWN.replacen("\n\n", &parent, 1));
}

#[test]
fn the_graph_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    store(
        &sandbox,
        &with_actions(&[("Say \"<b>\"]\nend", None), ("Go", Some("step 1, dawn"))]),
        &[],
    );
    sandbox.pde(&["tick", "latest", "1"]).ok();
    let graph = sandbox.pde(&["export", "latest", "--format", "mermaid"]).ok().stdout;
    let expected = [
        "flowchart TD",
        "  a1[\"1: Say #34;#60;b#62;#34;#93; end\"]:::done",
        "  a2[\"2: Go\"]",
        "  a1 --> a2",
        "  u2_0([\"after: dawn\"]) -.-> a2",
    ];
    assert_eq!(graph.lines().take(5).collect::<Vec<_>>(), expected);
}

#[test]
fn json_keeps_unknown_keys() {
    let sandbox = Sandbox::new();
    let mut result = reply();
    result["context"] = json!({"season": "winter"});
    sandbox.write(".pde/r.json", file_of("r", &result));
    assert_eq!(
        sandbox.pde(&["export", "r", "--format", "json"]).ok().stdout,
        file_of("r", &result) + "\n"
    );
}

#[test]
fn edits_are_replaced_only_when_asked() {
    let sandbox = Sandbox::new();
    let record = store(&sandbox, &reply(), &[]);
    let path = text(&record, "markdownPath");
    sandbox.pde(&["export", "latest", "--write"]).ok();
    sandbox.write(path, "Mine");
    sandbox.pde(&["export", "latest", "--write"]).exits(1).stderr_has("--force");
    assert_eq!(sandbox.read(path), "Mine");
    sandbox.pde(&["export", "latest", "--write", "--force"]).ok();
    assert_eq!(sandbox.read(path), MARKDOWN);
}

#[test]
fn an_agents_file_is_written_on_request() {
    let sandbox = Sandbox::new();
    let agents_of = |record| format!(".pde/{}/AGENTS.md", text(&record, "folder_name"));
    let with = sandbox.read(&agents_of(store(&sandbox, &reply(), &["--agents-md"])));
    assert!(with.contains("4. Proofread the menu (after 2, 3)") && with.contains("`pde tick "));
    let without = agents_of(store(&sandbox, &reply(), &[]));
    assert!(!sandbox.path(&without).exists());
    assert_eq!(
        sandbox.json(&["export", "latest", "--format", "agents", "--write"])["path"],
        without
    );
    assert!(sandbox.read(&without).contains("What is meant by \"soon\"? Give a date"));
}
