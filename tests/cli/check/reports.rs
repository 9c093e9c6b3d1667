//! Levels, suppression and the forms of a report.

use serde_json::json;

use super::{BROKEN, CYCLE, NONE, SKILL, found};
use crate::support::{Run, Sandbox};

const VAGUE: &str = "- [ ] Dig somehow";

#[test]
fn a_finding_shows_its_place_its_line_and_the_fix() {
    let run = Sandbox::new().write(SKILL, BROKEN).pde(&["check"]).exits(1);
    let expected = "\
error[front-matter]: the value of `description` is not valid YAML, so strict
    harnesses skip this file
 --> .claude/skills/kiln/SKILL.md:3
3 | description: @kiln fires pottery
  = help: quote the value, or start it with `>-` and indent it on the next line

Checked 1 skill: 1 error.
";
    assert_eq!(run.stdout, expected);
}

#[test]
fn levels_and_strictness_decide_the_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("PLAN.md", VAGUE).pde(&["check"]).ok();
    sandbox.pde(&["check", "--strict"]).exits(1);
    sandbox.write(".pde.yaml", "rules:\n  vague-task: error\n").pde(&["check"]).exits(1);
    sandbox.write(".pde.yaml", "rules:\n  vague-task: note\n");
    assert_eq!(sandbox.pde(&["check", "--strict", "--quiet"]).ok().stdout, "");
    sandbox.write(".pde.yaml", "rules:\n  vague-task: off\n");
    sandbox.pde(&["check"]).ok().stdout_has("no findings");
    sandbox.pde(&["check", "--rules"]).ok().stdout_has("vague-task (off)");
    sandbox.write(".pde.yaml", "rules:\n  vague-tasks: off\n");
    sandbox.pde(&["check"]).ok().stdout_has("did you mean `vague-task`?");
}

#[test]
fn a_comment_turns_a_rule_off_for_a_line_or_a_file() {
    let judged = |plan: String| found(Sandbox::new().write("PLAN.md", plan), &[]);
    for plan in [
        format!("{VAGUE} <!-- pde-ignore -->\n"),
        format!("<!-- pde-ignore no-tasks, vague-task -- it is a spike -->\n{VAGUE}\n"),
        format!("{VAGUE}\n\n<!-- pde-ignore-file vague-task -->\n"),
    ] {
        assert_eq!(judged(plan), NONE);
    }
    for comment in ["<!-- pde-ignore duplicate-id -->", "Write `<!-- pde-ignore -->` here"] {
        assert_eq!(judged(format!("{comment}\n{VAGUE}\n")), ["warning vague-task PLAN.md:2"]);
    }
    assert_eq!(judged(format!("<!-- pde-ignore vague -->\n{VAGUE}\n")).len(), 2);
    let skill = BROKEN.replace("description", "# pde-ignore front-matter\ndescription");
    assert_eq!(found(Sandbox::new().write(SKILL, skill), &[]), NONE);
}

#[test]
fn annotations_keep_names_and_messages_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a, 100%/PLAN.md", CYCLE);
    let run = sandbox.pde(&["check", "--format", "github"]).exits(1);
    let start = "::error file=a%2C 100%25/PLAN.md,line=1,title=dependency-cycle::these tasks";
    assert!(run.stdout.starts_with(start) && run.stdout.lines().count() == 1, "{}", run.stdout);

    let sarif = sandbox.pde(&["check", "--format", "sarif"]).exits(1).json();
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    let location = json!({
        "artifactLocation": { "uri": "a%2C%20100%25/PLAN.md" },
        "region": { "startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 33 },
    });
    assert_eq!(result["locations"][0]["physicalLocation"], location);
    assert_eq!(result["level"], "error");
    assert_eq!(result["ruleId"], run["tool"]["driver"]["rules"][0]["id"]);
}

#[test]
fn threads_do_not_change_the_report() {
    let sandbox = Sandbox::new();
    for number in 0..100 {
        sandbox.skill(&format!("s{number}"), &format!("@fire batch{}", number / 2), "");
    }
    let with = |threads| Run::of(sandbox.command(&["check"]).env("PDE_THREADS", threads), b"");
    assert_eq!(with("1").stdout_has("100 errors").stdout, with("4").stdout);
}

/// `PDE_UPDATE_DOCS=1` writes the table instead.
#[test]
fn the_docs_hold_the_table_of_rules() {
    let listed = Sandbox::new().json(&["check", "--rules"]);
    let row = |rule: &serde_json::Value| {
        let [name, level, summary] =
            ["name", "severity", "summary"].map(|k| rule[k].as_str().unwrap());
        format!("| `{name}` | {level} | {summary} |\n")
    };
    let table: String = listed["rules"].as_array().unwrap().iter().map(row).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/check.md");
    let page = std::fs::read_to_string(path).unwrap();
    let head = "| Rule | Level | Reports |\n|---|---|---|\n";
    let (before, rest) = page.split_once(head).unwrap();
    let after = &rest[rest.find("\n#").unwrap()..];
    let expected = format!("{before}{head}{table}{after}");
    if std::env::var_os("PDE_UPDATE_DOCS").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    assert!(page == expected, "docs/check.md is out of date: run this with PDE_UPDATE_DOCS=1");
}

#[test]
fn the_text_counts_a_run_of_like_warnings_but_shows_every_error() {
    let sandbox = Sandbox::new();
    let links = |count| (1..=count).map(|n| format!("See [it](p{n}.md).\n")).collect::<String>();
    sandbox.skill("kiln", "Fire pottery in a kiln", &links(10));
    sandbox.skill("loom", "Weave cloth on a loom", &links(4));
    let count = |args: &[&str], text: &str| sandbox.pde(args).stdout.matches(text).count();
    let run = sandbox.pde(&["check"]).ok().stdout_has("14 warnings");
    run.stdout_has("\nwarning[broken-link]: 7 more in this file; --json lists them\n\n");
    assert_eq!(count(&["check"], "kiln/SKILL.md:"), 3);
    assert_eq!(count(&["check"], "loom/SKILL.md:"), 4);
    assert_eq!(found(&sandbox, &[]).len(), 14);
    assert_eq!(count(&["check", "--format", "github"], "::warning "), 14);
    assert_eq!(count(&["check", "--format", "sarif"], "\"ruleId\""), 14);
    sandbox.write(".pde.yaml", "rules:\n  broken-link: error\n");
    assert_eq!(count(&["check"], "kiln/SKILL.md:"), 10);
}
