//! Input over a limit is refused by the limit's name.

use serde_json::json;

use crate::record::reply;
use crate::support::{Sandbox, snapshot};

const WORKFLOW: &str = ".agents/workflows/w.yml";
const MIB: usize = 1 << 20;

/// Each command fails with `limit` in its message, and writes nothing.
#[track_caller]
fn refuses(file: &str, contents: String, limit: &str, commands: &[&str]) {
    let sandbox = Sandbox::new();
    let before = snapshot(&sandbox.write(file, contents).root);
    for line in commands {
        let run = sandbox.pde(&line.split(' ').collect::<Vec<_>>()).exits(1);
        let said = [run.stdout, run.stderr].join(" ");
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(said.contains(limit), "pde {line}: {said}");
    }
    assert!(snapshot(&sandbox.root) == before);
}

fn values(count: usize) -> String {
    format!("{{\"a\": [{}1]}}", "1,".repeat(count))
}

#[test]
fn a_draft_is_bounded_for_every_command() {
    let commands = [
        "tasks d",
        "skills align d",
        "decompose -f d",
        "build-prompt -f d",
        "check --plan d",
        "skills align --brief d",
        "next ./d",
        "tick ./d 1",
    ];
    refuses("d", "a".repeat(8 * MIB + 1), "limit of 8 MiB", &commands);
    refuses("d", "\n".repeat(500_001), "limit of 500,000 lines", &commands);
    refuses("d", "- Dig\n".repeat(10_001), "limit of 10,000 tasks", &commands);
    refuses("d", values(500_000), "limit of 500,000 values", &commands);
    refuses("d", format!("- Dig\n- {}", "a".repeat(MIB)), "limit of 1 MiB", &commands);
    refuses("d", json!(["a".repeat(MIB + 1)]).to_string(), "d:1: this task is over", &["tasks d"]);
}

#[test]
fn the_dialects_of_named_fields_are_bounded() {
    let commands = ["tasks d", "tick ./d 1"];
    let bead = "{\"id\": \"a-1\", \"title\": \"Dig\", \"status\": \"open\"}\n";
    for (head, row) in [
        ("Title,Status\n", "Dig,open\n"),
        ("| Task |\n|---|\n", "| Dig |\n"),
        ("tasks:\n", "  - title: Dig\n"),
        ("", bead),
    ] {
        refuses("d", head.to_owned() + &row.repeat(10_001), "limit of 10,000 tasks", &commands);
    }
    refuses("d", format!("Title,Status\n{}", ",".repeat(500_001)), "500,000 values", &commands);
    refuses("d", format!("tasks:\n  - title: {}", "a".repeat(MIB)), "limit of 1 MiB", &commands);
}

#[test]
fn a_lesson_is_bounded_before_its_task_is_ticked() {
    let long = "a".repeat(16 * 1024 + 1);
    let commands = [format!("learn {long}"), format!("tick ./d 1 --learn {long}")];
    refuses("d", "- [ ] Dig\n".into(), "limit of 16 KiB", &commands.each_ref().map(|line| &**line));
}

/// Comparing each path with every other would take minutes here.
#[test]
fn a_task_with_thirty_thousand_paths_is_checked() {
    let paths = String::from_iter((0..30_000).map(|n| format!(" src/d{n}/f.rs")));
    let sandbox = Sandbox::with_git();
    sandbox.write("p.md", format!("- [ ] Add{paths}\n"));
    sandbox.pde(&["check", "--plan", "p.md"]).ok().stdout_has("Checked 1 plan");
}

#[test]
fn a_request_is_bounded() {
    refuses("d", "Dig it. ".repeat(MIB / 8 + 1), "limit of 1 MiB of prose", &["decompose -f d"]);
}

#[test]
fn the_words_to_align_are_bounded() {
    let task = "a ".repeat(100_001);
    let draft = format!("- [ ] {task}\n").repeat(5);
    refuses("d", draft, "limit of 500,000 words", &["skills align d", "decompose -f d"]);
    let cases = format!("{}\n", json!({"task": task, "expected": []})).repeat(5);
    refuses("c", cases, "limit of 500,000 words", &["skills eval c"]);
}

#[test]
fn the_words_of_checked_plans_are_not_added_up() {
    let (sandbox, draft) = (Sandbox::new(), format!("- [ ] {}\n", "a ".repeat(100_001)).repeat(3));
    sandbox.write("a.md", &draft).write("b.md", &draft);
    sandbox.pde(&["check", "--plan", "a.md", "b.md"]).ok().stdout_has("Checked 2 plans");
}

#[test]
fn a_reply_and_a_record_are_bounded() {
    let mut long = reply();
    long["actionStack"] = json!(vec!["Dig"; 10_001]);
    refuses("r", long.to_string(), "limit of 10,000 tasks", &["parse r"]);
    refuses("r", values(500_000), "limit of 500,000 values", &["parse r"]);
    refuses(".pde/r.json", values(1_000_000), "1,000,000 values", &["get r", "get latest"]);

    let sandbox = Sandbox::new();
    let file = sandbox.write(".pde/r.json", "").path(".pde/r.json");
    std::fs::File::create(file).unwrap().set_len(129 << 20).unwrap();
    sandbox.pde(&["get", "r"]).exits(1).stderr_has("limit of 128 MiB");
}

#[test]
fn yaml_is_bounded() {
    let aliases = format!("a: &a [{}]\nb: [{}]", "x, ".repeat(1000), "*a, ".repeat(1000));
    for (file, command) in [(WORKFLOW, "flow start w"), (".pde.yaml", "skills index")] {
        refuses(file, "#".repeat(MIB + 1), "limit of 1 MiB", &[command]);
        refuses(file, format!("a: {}", "[".repeat(33)), "limit of 32 levels", &[command]);
        refuses(file, format!("a: {}", "[\"]\",".repeat(10_000)), "too many brackets", &[command]);
        refuses(file, aliases.clone(), "too many aliases", &[command]);
    }
    let steps: String =
        (0..=10_000).map(|n| format!("  - {{id: s{n}, mini_prompt: p}}\n")).collect();
    let workflow = format!("name: W\nphases:\n- name: p\n  steps:\n{steps}");
    refuses(WORKFLOW, workflow, "limit of 10,000 tasks", &["flow start w"]);
}

#[test]
fn settings_are_bounded() {
    let limit = "limit of 500,000 values";
    refuses(".planning/config.json", values(500_000), limit, &["project config set mode yolo"]);
    refuses(
        ".mcp.json",
        values(2_000_000),
        "limit of 2,000,000 values",
        &["install claude --dry-run"],
    );
    let toml = format!("a = [{}]", "1,".repeat(500_000));
    refuses(".codex/config.toml", toml, limit, &["install codex --dry-run"]);
}

#[test]
fn a_project_file_never_grows_past_what_can_be_read() {
    let nearly_full = format!("# Shop\n\n{}\n", "a".repeat(8 * MIB - 20));
    let refusal = "ROADMAP.md: this file would be over the limit of 8 MiB";
    refuses(".planning/ROADMAP.md", nearly_full, refusal, &["project phase add Mail"]);
}

#[test]
fn a_server_refuses_a_message_and_goes_on() {
    let ping = json!({"jsonrpc": "2.0", "id": 7, "method": "ping"});
    let messages = format!("{}\n{}\n{ping}\n", "a".repeat(64 * MIB + 1), values(500_000));
    let run = Sandbox::new().pde_with_stdin(&["serve"], messages).ok();
    run.stdout_has("limit of 64 MiB").stdout_has("limit of 500,000 values").stdout_has("\"id\":7");
}
