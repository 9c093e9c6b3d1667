//! Files as people write and save them.

use serde_json::json;

use super::*;
use crate::support::{Run, saved_forms};

#[test]
fn an_unquoted_colon_is_indexed_whole_and_reported_on_its_line() {
    let sandbox = Sandbox::new();
    let index =
        index(sandbox.skill("ledger", "Reconcile accounts: invoices, refunds", "Body"), &[]);
    assert_eq!(descriptions(&index), ["Reconcile accounts: invoices, refunds"]);
    assert_eq!(texts(&index["diagnostics"], "file"), [".claude/skills/ledger/SKILL.md"]);
    assert_eq!(index["diagnostics"][0]["line"], 3);
    assert!(texts(&index["diagnostics"], "help")[0].contains("quote"));
    sandbox.pde(&["skills", "index", "--raw"]).ok().stderr_has("ledger/SKILL.md:3: ");
}

#[test]
fn every_way_of_saving_gives_the_same_index() {
    for (path, text) in [
        (
            ".claude/skills/boat/SKILL.md",
            "---\nname: ferry\ndescription: Book “café” crossings\n---",
        ),
        (".claude/commands/ferry.md", "# Ferry\n\n•\tBook “café” crossings\n"),
        (
            ".gemini/commands/ferry.toml",
            "description = \"Book “café” crossings\"\nprompt = \"\"\"\nGo\n\"\"\"\n",
        ),
        (
            ".claude/learnings/ferry.md",
            "---\npatterns:\n  - id: P-1\n    summary: Book “café” crossings\n---\n",
        ),
    ] {
        let sandbox = Sandbox::new();
        let clean = index(sandbox.write(path, text), &[]);
        assert_eq!(
            (names(&clean), descriptions(&clean)),
            (vec!["ferry"], vec!["Book “café” crossings"])
        );
        for (form, bytes) in saved_forms(text) {
            assert_eq!(index(sandbox.write(path, bytes), &[]), clean, "{path} as {form}");
        }
    }
}

#[test]
fn a_description_of_several_lines_becomes_one() {
    for indicator in [">-", ">", "|", "|+", ""] {
        let sandbox = Sandbox::new();
        sandbox.skill(
            "orchard",
            &format!("{indicator}\n  Prune fruit trees\n  in winter."),
            "Body",
        );
        let index = index(&sandbox, &[]);
        assert_eq!(descriptions(&index), ["Prune fruit trees in winter."], "{indicator}");
        assert_eq!(index["diagnostics"], json!([]));
    }
}

#[test]
fn a_description_that_says_nothing_gives_way_to_the_body() {
    for empty in ["", ">", "\"\"", "~", "Orchard", "\"...\""] {
        let sandbox = Sandbox::new();
        sandbox.skill(
            "orchard",
            empty,
            "<!--\nkeep this file short\n-->\n# Orchard\n\n> Prune fruit trees.",
        );
        assert_eq!(descriptions(&index(&sandbox, &[])), ["Prune fruit trees."], "{empty}");
    }
}

#[test]
fn bare_argument_hints_do_not_hide_a_command() {
    let sandbox = Sandbox::new();
    for (name, hint) in [("a", "[host] [port]"), ("b", "[host]"), ("c", "[optional: host]")] {
        let text = format!("---\nargument-hint: {hint}\ndescription: Ping a host\n---\n");
        sandbox.write(&format!(".claude/commands/{name}.md"), text);
    }
    let index = index(&sandbox, &[]);
    assert_eq!(descriptions(&index), ["Ping a host"; 3]);
    assert_eq!(index["diagnostics"], json!([]));
}

#[test]
fn cursor_rules_may_have_bare_globs_and_no_description() {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            ".cursor/rules/sql.mdc",
            "---\ndescription: Query style\nglobs: *.sql,db/**\nalwaysApply: false\n---\n",
        )
        .write(".cursor/rules/tone.mdc", "---\ndescription:\nglobs:\n---\nKeep messages short.\n")
        .write(".cursor/rules/notes.md", "Cursor does not read this file.\n");
    let index = index(&sandbox, &[]);
    assert_eq!(listing(&index), ["rule sql", "rule tone"]);
    assert_eq!(descriptions(&index), ["Query style", "Keep messages short."]);
    assert_eq!(index["diagnostics"], json!([]));
}

#[test]
fn a_learning_is_described_by_its_lesson() {
    let sandbox = Sandbox::new();
    let patterns = "---\ntopic: kiln\npatterns:\n  - id: P-1\n    summary: Cooling: go slowly.\n  - id: P-2\n    summary: Vent the room\n---\n# Kiln\n\n> Kept up by a tool of ours.\n";
    sandbox.write("kit/learnings/universal/kiln.md", patterns).write(
        "kit/learnings/glaze.md",
        "# Glaze\n\nSeen in three firings.\n\n**Rule:** Stir it first.\n",
    );
    let index = index(&sandbox, &["--source-root", "kit"]);
    assert_eq!(names(&index), ["glaze", "universal/kiln"]);
    assert_eq!(descriptions(&index), ["Stir it first.", "Cooling: go slowly; Vent the room"]);
    assert_eq!(index["diagnostics"], json!([]));
}

#[test]
fn a_bad_file_is_reported_and_hides_no_other() {
    let sandbox = Sandbox::new();
    sandbox
        .skill("good", "Works well", "")
        .skill("long", &"x".repeat(70_000), "Its body still counts.")
        .write(".claude/skills/binary/SKILL.md", b"\x89PNG\0\0\0\x01")
        .write(".claude/skills/empty/SKILL.md", " \n")
        .write(".claude/skills/folder/SKILL.md/inner.txt", "x")
        .write(".claude/skills/huge/SKILL.md", "word ".repeat(2 << 20))
        .write(".gemini/commands/broken.toml", "prompt = \"a\"\ndescription = “b”\n")
        .write(".gemini/commands/silent.toml", "description = \"b\"\n");
    let index = index(&sandbox, &[]);
    assert_eq!(descriptions(&index), ["Works well", "Its body still counts."]);
    let told = texts(&index["diagnostics"], "file")
        .into_iter()
        .zip(texts(&index["diagnostics"], "message"));
    let told: Vec<_> = told.collect();
    let expected = [
        ("folder", "not a file"),
        ("binary", "not text"),
        ("empty", "is empty"),
        ("huge", "8 MiB"),
        ("long", "64 KiB"),
        ("broken", "invalid TOML"),
        ("silent", "no `prompt`"),
    ];
    assert_eq!(told.len(), expected.len(), "{told:?}");
    for ((file, message), (name, cause)) in told.iter().zip(expected) {
        assert!(file.contains(name) && message.contains(cause), "{file}: {message}");
    }
    assert_eq!(index["diagnostics"][5]["line"], 2);
}

#[test]
fn an_entry_keeps_its_other_name_and_who_may_invoke_it() {
    let sandbox = Sandbox::new();
    let text = "---\nname: Firing\ndescription: Fire pots\ndisable-model-invocation: Yes\n---\n";
    sandbox
        .write(".claude/skills/kiln/SKILL.md", text)
        .write(".claude/commands/pots/fire.md", text.replace("pots", "bowls"));
    let index = index(&sandbox, &[]);
    assert_eq!(names(&index), ["Firing", "pots:fire"]);
    assert_eq!(texts(&index["entries"], "alias"), ["kiln", "Firing"]);
    assert_eq!(index["entries"][0]["manual_only"], true);
}

#[test]
fn a_description_cannot_move_the_cursor() {
    let sandbox = Sandbox::new();
    sandbox.skill("kiln", &format!("\"Fire\\e[2J {}\"", "many pots ".repeat(30)), "");
    let run = sandbox.pde(&["skills", "index", "--raw"]).ok().stdout_has("Fire\u{fffd}[2J");
    assert!(!run.stdout.contains('\u{1b}'));
}

#[test]
fn the_index_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for number in 0..200 {
        sandbox.skill(
            &format!("s{number}"),
            &format!("Flaw {number}: a colon"),
            &"word ".repeat(number * 37 % 500),
        );
    }
    let on = |threads| {
        Run::of(sandbox.command(&["skills", "index"]).env("PDE_THREADS", threads), b"").ok()
    };
    let one = on("1");
    assert_eq!(one.json()["total"], 200);
    assert_eq!(one.stdout, on("5").stdout);
}

#[test]
fn a_line_that_runs_a_command_describes_nothing() {
    let sandbox = Sandbox::new();
    let text = "## Context\n\n- The staged changes: !`git diff`\n\n## Task\n\nWrite one commit.";
    sandbox.write(".claude/commands/commit.md", text);
    assert_eq!(descriptions(&index(&sandbox, &[])), ["Write one commit."]);
}

#[test]
fn every_skills_command_reads_the_workdir() {
    let sandbox = Sandbox::new();
    sandbox.write("shed/.claude/skills/kiln/SKILL.md", "---\ndescription: Fire pots\n---\n");
    sandbox.write("cases.jsonl", r#"{"task": "Fire the pots", "expected": ["kiln"]}"#);
    assert_eq!(names(&index(&sandbox, &["-w", "shed"])), ["kiln"]);
    sandbox.pde(&["skills", "show", "kiln", "-w", "shed"]).ok().stdout_has("Fire pots");
    sandbox.pde(&["skills", "eval", "cases.jsonl", "--min-hit", "1", "-w", "shed"]).ok();
}
