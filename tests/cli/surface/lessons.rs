//! The stores of lessons, and what is read from each lesson.

use serde_json::json;

use super::*;
use crate::support::{Run, saved_forms};

const LOG: &str = "# Learnings\n\nKept by the agent.\n\n---\n\n\
## [LRN-20260105-001] correction\n\n**Logged**: 2026-01-05T09:00:00Z\n**Status**: pending\n\n\
### Summary\nDry the café mugs before glazing\n\n### Metadata\n- Related Files: src/glaze.rs\n\n---\n\n\
## [LRN-20260106-002] best_practice\n\n**Status**: wont_fix\n\n### Summary\nFire the kiln overnight\n";

fn lines(index: &Value) -> Vec<u64> {
    index["entries"].as_array().unwrap().iter().map(|it| it["line"].as_u64().unwrap()).collect()
}

#[test]
fn each_known_store_is_found_without_settings_even_if_git_ignores_it() {
    let sandbox = Sandbox::with_git();
    let stores = [
        ".claude/agent-memory/potter/a.md",
        ".clinerules/b.md",
        ".flow/memory/bug/data/c.md",
        ".kiro/steering/d.md",
        ".learnings/2026-01-05-e.md",
        ".serena/memories/deep/f.md",
        "doc/adr/0001-g.md",
        "docs/adr/0001-h.md",
        "docs/decisions/0001-i.md",
        "docs/solutions/build-errors/j.md",
        "memory-bank/k.md",
    ];
    fill(sandbox.write(".gitignore", ".*\nmemory-bank/\n"), &stores);
    let all = index(&sandbox, &[]);
    assert_eq!((sorted(files(&all)), &all["by_kind"]), (stores.to_vec(), &json!({"learning": 11})));
}

#[test]
fn indexes_readmes_and_templates_are_no_lessons() {
    let sandbox = Sandbox::new();
    let others = "README readme index _index template 0000-adr-template _template templates/a";
    others.split(' ').for_each(|name| fill(&sandbox, &[&format!("docs/adr/{name}.md")]));
    fill(&sandbox, &["docs/adr/template-cache-is-shared.md", "docs/adr/mail-template.md"]);
    sandbox.write(".learnings/ERRORS.md", "# Errors\n\nFailures of commands go here.\n\n---\n");
    sandbox.write(".claude/agent-memory/a/MEMORY.md", "# Memory\n- [Clay](clay.md) holds a lot\n");
    assert_eq!(names(&own(&sandbox)), ["mail-template", "template-cache-is-shared"]);
}

#[test]
fn a_solution_is_described_by_its_title_and_found_by_its_symptoms() {
    let sandbox = Sandbox::new();
    let text = "---\ntitle: Vent the kiln\ndate: 2026-03-01\nmodule: src/kiln.rs\nsymptoms:\n  - Glaze blisters\n\
                applies_when: Firing stoneware\n---\n# Vent\n\n## Context\nIt happened in spring.\n";
    sandbox.write("site/solutions/heat/vent.md", text).skill("wheel", "Throw pots", "");
    assert_eq!(names(&index(&sandbox, &[])), ["wheel"]);
    let all = index(sandbox.write(".compound-engineering/config.yaml", "docs_root: site\n"), &[]);
    let vent = entry(&all, "heat/vent");
    assert_eq!(
        json!([vent["description"], vent["date"], vent["paths"]]),
        json!(["Vent the kiln", "2026-03-01", ["src/kiln.rs"]])
    );
    let aligned =
        sandbox.json(&["skills", "align", "--draft", "Stop the stoneware glaze blisters"]);
    assert_eq!(aligned["tasks"][0]["matches"][0]["name"], "heat/vent");
}

#[test]
fn a_plain_lesson_is_described_by_its_title_and_what_it_says() {
    for (text, description) in [
        ("# Never stack wet pots\n\nThey slump under any weight.\n", "Never stack wet pots"),
        ("# Stacking\n\nDry the pots first.\n", "Stacking: Dry the pots first."),
        (
            "# 3. Gas kilns\n\nDate: 2026-01-02\n\n## Context\nPower is dear here.\n## Decision\nWe fire with gas.\n",
            "Gas kilns: We fire with gas.",
        ),
    ] {
        let all = own(Sandbox::new().write(".serena/memories/pots.md", text));
        assert_eq!(descriptions(&all), [description]);
    }
}

#[test]
fn a_log_gives_an_entry_for_each_lesson_however_it_is_saved() {
    let sandbox = Sandbox::new();
    let all = own(sandbox.write(".learnings/LEARNINGS.md", LOG));
    assert_eq!(descriptions(&all), ["Dry the café mugs before glazing", "Fire the kiln overnight"]);
    assert_eq!(lines(&all), [7, 20]);
    let first = entry(&all, "LEARNINGS#lrn-20260105-001");
    assert_eq!(
        json!([first["paths"], first["date"], first["status"]]),
        json!([["src/glaze.rs"], "2026-01-05", null])
    );
    assert_eq!(all["entries"][1]["status"], "rejected");

    let shown =
        |name| sandbox.json(&["skills", "show", name])["content"].as_str().unwrap().to_owned();
    let one = shown("lrn-20260105-001");
    assert!(one.starts_with("## [LRN-20260105-001]") && one.ends_with("src/glaze.rs\n"), "{one}");
    assert_eq!(
        (shown(".learnings/LEARNINGS.md:7"), shown(".learnings/LEARNINGS.md")),
        (one, LOG.into())
    );
    for (form, bytes) in saved_forms(LOG) {
        assert_eq!(own(sandbox.write(".learnings/LEARNINGS.md", bytes)), all, "{form}");
    }
}

#[test]
fn lessons_may_be_headings_items_or_rows() {
    let (dry, vent) = ("Dry the pots very slowly", "Vent the kiln at night");
    for (file, text, starts) in [
        (
            ".planning/phases/01-fire/01-LEARNINGS.md",
            format!(
                "# Phase 1 Learnings: Fire\n## Decisions\n### {dry}\n- It is safer\n## Surprises\n### {vent}\nFumes.\n## Patterns\nNone.\n"
            ),
            [3, 6],
        ),
        (
            "tasks/lessons.md",
            format!("# Lessons\n\n- {dry}\n  - or they crack\n- {vent}\n"),
            [3, 5],
        ),
        (
            "LESSONS.md",
            format!(
                "## Format\n- One line for each\n## Drying\n- {dry}\n## 2026-01-02\n1. {vent}\n"
            ),
            [4, 6],
        ),
        (
            "docs/DECISIONS.md",
            format!("## ADR-1: {dry}\n### Context\nCracks.\n## ADR-2: {vent}\n"),
            [1, 4],
        ),
        (
            ".gsd/KNOWLEDGE.md",
            format!("| Id | The rule |\n|---|---|\n| K1 | {dry} |\n| K2 | {vent} |\n"),
            [3, 4],
        ),
        (
            "docs/lessons/kiln.md",
            format!("# Kiln\n## Lesson 1: {dry}\n## Lesson 2: {vent}\n"),
            [2, 3],
        ),
    ] {
        let all = own(Sandbox::new().write(file, text));
        assert_eq!((descriptions(&all), lines(&all)), (vec![dry, vent], starts.to_vec()), "{file}");
    }
}

#[test]
fn one_lesson_stays_whole_although_its_name_says_lessons() {
    for text in [
        "---\ntitle: Five reviews of the kiln\n---\n## The first round of review\n## The second round of review\n",
        "# Record decisions\n## Context\n- We forget our reasons\n## Decision\n- We write them down\n",
    ] {
        let all = own(Sandbox::new().write("docs/adr/0001-record-decisions.md", text));
        assert_eq!(names(&all), ["0001-record-decisions"]);
    }
}

#[test]
fn decisions_and_patterns_of_finished_plans_and_designs_are_lessons() {
    let sandbox = Sandbox::new();
    sandbox.write("plan.md", "- [ ] Write the exporter in src/export.rs\n");
    for args in [
        &["init", "Shop"][..],
        &["milestone", "new", "v1.0 Export"],
        &["phase", "add", "Ledger"],
        &["plan", "add", "--from", "plan.md"],
    ] {
        sandbox.pde(&[&["project"], args].concat()).ok();
    }
    assert_eq!(names(&own(&sandbox)), [""; 0]);
    let (decision, pattern) = ("Quote each field: spreadsheets split on commas", "Stream the rows");
    sandbox.pde(&["project", "done", "01-01", "-d", decision, "--pattern", pattern]).ok();
    sandbox
        .pde(&["project", "log", "design", "--phase", "1", "--decision", "Export in UTF-8 only"])
        .ok();
    let all = own(&sandbox);
    assert_eq!(descriptions(&all), [decision, pattern, "Export in UTF-8 only"]);
    let first = entry(&all, "01-01-SUMMARY#quote-each-field-spreadsheets-split");
    let summary = sandbox.read(first["file"].as_str().unwrap());
    assert!(summary.lines().nth(lines(&all)[0] as usize - 1).unwrap().contains(decision));
    assert_eq!(first["paths"], json!(["src/export.rs"]));
    assert_eq!(all["builtin"], true);
}

#[test]
fn a_summary_is_read_from_invalid_yaml_or_from_its_body() {
    for (text, said) in [
        ("---\nkey-decisions:\n  - Kiln: fire with gas\n---\n", "Kiln: fire with gas"),
        ("---\ndecisions:\n  - `gas`: it is \"cheap\": yes\n---\n", "`gas`: it is \"cheap\": yes"),
        (
            "# Summary\n## Accomplishments\n- Built the kiln\n## Decisions Made\n- Fire with gas\n",
            "Fire with gas",
        ),
    ] {
        let all = own(Sandbox::new().write(".planning/phases/01-a/01-01-SUMMARY.md", text));
        assert_eq!(descriptions(&all), [said]);
    }
}

#[test]
fn a_users_memories_are_private_and_belong_to_one_project() {
    let sandbox = Sandbox::new();
    let slug = sandbox.root.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let memory = format!("~/.claude/projects/{slug}/memory");
    let fact = "---\nname: clay\ndescription: Prefers red clay\nmetadata:\n  type: feedback\n---\nAlways.\n";
    sandbox
        .write(&format!("{memory}/clay.md"), fact)
        .write(&format!("{memory}/MEMORY.md"), "- See the note on clay\n")
        .write("~/.claude/projects/-other/memory/sand.md", fact)
        .write("~/.gsd/knowledge/k1.json", r#"{"learning": "Wedge it twice", "tags": ["clay"]}"#)
        .write("~/.gsd/knowledge/settings.json", "{}");
    fill(
        &sandbox,
        &[
            "~/.claude/agent-memory/a/b.md",
            ".claude/agent-memory-local/a/c.md",
            ".claude/agent-memory/a/d.md",
        ],
    );
    let all = own(&sandbox);
    assert_eq!(sorted(names(&all)), ["a/b", "a/c", "a/d", "clay", "k1"]);
    assert_eq!(entry(&all, "k1")["description"], "Wedge it twice");
    for name in names(&all) {
        assert_eq!(entry(&all, name)["private"] == true, name != "a/d", "{name}");
    }
    assert!(!names(&index(&sandbox, &["--scope", "project"])).contains(&"clay"));
    sandbox
        .write("../tree/.git", format!("gitdir: {}/.git/worktrees/tree\n", sandbox.root.display()));
    assert!(names(&index(&sandbox, &["--workdir", "../tree"])).contains(&"clay"));
}

#[test]
fn an_entry_that_no_longer_holds_is_listed_with_its_successor() {
    let body = "Fire with wood.\n";
    for (old, status, successor) in [
        (format!("---\nstatus: stale\n---\n{body}"), json!("stale"), json!(null)),
        (
            format!("---\nsuperseded_by: 0002-gas.md\n---\n{body}"),
            json!("superseded"),
            json!("0002-gas"),
        ),
        (
            format!("# Wood\n## Status\n\nSuperseded by [2. Gas](0002-gas.md)\n## Context\n{body}"),
            json!("superseded"),
            json!("0002-gas"),
        ),
        (
            format!("# Wood\n* Status: superseded by ADR 2\n\n{body}"),
            json!("superseded"),
            json!("0002-gas"),
        ),
        (format!("# Wood\n| **Status** | ❌ Rejected |\n\n{body}"), json!("rejected"), json!(null)),
        (described("\"[Deprecated] Use `coal` instead.\""), json!("deprecated"), json!("coal")),
        (described("\"[DEPRECATED - use 0002-gas] Old\""), json!("deprecated"), json!("0002-gas")),
        (described("Deprecated kilns and their parts"), json!(null), json!(null)),
        (
            format!(
                "---\nstatus: accepted\nsuperseded_by: null\n---\n{body}## Coal\nStatus: rejected\n"
            ),
            json!(null),
            json!(null),
        ),
    ] {
        let sandbox = Sandbox::new();
        fill(sandbox.write("docs/adr/0001-wood.md", &old), &["docs/adr/0002-gas.md"]);
        let all = own(&sandbox);
        let wood = entry(&all, "0001-wood");
        assert_eq!((&wood["status"], &wood["successor"]), (&status, &successor), "{old}");
    }
}

#[test]
fn a_newer_lesson_or_an_archive_retires_an_older_one_and_the_text_says_so() {
    let sandbox = Sandbox::new();
    fill(&sandbox, &["docs/lessons/heat/wood.md", "docs/lessons/archive/peat.md"]);
    sandbox.write("docs/lessons/gas.md", "---\ntitle: Fire with gas\nsupersedes: wood\n---\n");
    assert_eq!(entry(&own(&sandbox), "archive/peat")["status"], "deprecated");
    let raw = sandbox.pde(&["skills", "index", "--raw"]).ok();
    raw.stdout_has("(superseded; see `gas`) Lies at docs/lessons/heat/wood.md");
    sandbox.pde(&["skills", "show", "wood"]).ok().stderr_has("`wood` is superseded; see `gas`");
}

#[test]
fn each_way_to_tie_an_entry_to_files_is_read() {
    let both = json!(["src/**/*.{ts,tsx}", "db/up.sql"]);
    for (file, matter) in [
        (".claude/rules/a.md", "paths:\n  - \"src/**/*.{ts,tsx}\"\n  - ./db/up.sql"),
        (".cursor/rules/a.mdc", "globs: src/**/*.{ts,tsx},db/up.sql"),
        (".github/instructions/a.instructions.md", "applyTo: 'src/**/*.{ts,tsx}, db/up.sql'"),
        (
            ".kiro/steering/a.md",
            "inclusion: fileMatch\nfileMatchPattern: ['src/**/*.{ts,tsx}', db/up.sql]",
        ),
        (
            "docs/solutions/a.md",
            "files:\n  - src/**/*.{ts,tsx}\n  - db/up.sql (the schema, mostly)",
        ),
    ] {
        let all = own(Sandbox::new().write(file, format!("---\n{matter}\n---\nKeep it tidy.\n")));
        assert_eq!(all["entries"][0]["paths"], both, "{file}");
    }
    let manual = "---\ninclusion: manual\ndescription: Release steps\n---\n";
    assert_eq!(
        own(Sandbox::new().write(".kiro/steering/a.md", manual))["entries"][0]["manual_only"],
        true
    );
}

#[test]
fn a_few_lessons_leave_the_built_in_entries_and_many_replace_them() {
    let sandbox = Sandbox::new();
    fill(&sandbox, &[".agents/learnings/first.md"]);
    assert_eq!(index(&sandbox, &[])["builtin"], true);
    (0..9).for_each(|number| fill(&sandbox, &[&format!("docs/solutions/more-{number}.md")]));
    assert_eq!(index(&sandbox, &[])["builtin"], false);
}

#[test]
fn what_only_the_search_finds_is_not_held_to_the_rules_for_skills() {
    let sandbox = Sandbox::with_git();
    for file in
        ["docs/solutions/a.md", "docs/skills/b.md", ".ai/commands/c.md", ".kiro/steering/d.md"]
    {
        sandbox.write(
            file,
            format!("---\nname: Not A Slug\ndescription: a: b: [\n---\nFire {file}.\n"),
        );
    }
    assert_eq!(names(&own(&sandbox)).len(), 4);
    sandbox.git(&["add", "-A"]).ok();
    for flags in [&["check", "--json"][..], &["check", "--staged", "--json"]] {
        assert_eq!(Run::of(&mut sandbox.command(flags), b"").ok().json()["findings"], json!([]));
    }
}

#[test]
fn a_log_of_many_equal_lessons_gives_each_its_own_name() {
    let all = own(Sandbox::new().write("LESSONS.md", "- Dry the pots slowly\n".repeat(3000)));
    assert_eq!(names(&all).last(), Some(&"LESSONS#dry-the-pots-slowly-3000"));
}

#[test]
fn nothing_of_a_private_memory_is_written_into_a_plan_or_a_record() {
    let (sandbox, task) = (Sandbox::new(), "Reconcile the ledger accounts against bank statements");
    let memory = described(&format!("{task}, or Zebedee complains"));
    sandbox
        .write("~/.claude/agent-memory/a/zebedee.md", memory)
        .write("plan.md", format!("- [ ] {task}\n"));
    sandbox.pde(&["skills", "align", "--draft", task]).ok().stdout_has("zebedee");
    for args in [
        &["decompose", task][..],
        &["project", "init", "Shop"],
        &["project", "milestone", "new", "v1.0 Books"],
        &["project", "phase", "add", "Ledger"],
        &["project", "plan", "add", "--from", "plan.md"],
    ] {
        sandbox.pde(args).ok();
    }
    for (file, bytes) in crate::support::snapshot(&sandbox.root) {
        assert!(!String::from_utf8_lossy(&bytes).to_lowercase().contains("zebedee"), "{file}");
    }
}
