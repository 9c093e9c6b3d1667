//! `pde skills align --brief` and `pde skills show --for`.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::Value;

use crate::support::{Sandbox, saved_forms, texts};

const PLAN: &str = "- [ ] T001 Reconcile the ledger accounts\n- [ ] T002 Reconcile the refunds ledger\n\
    - [ ] T003 Reconcile the ledger invoices\n- [x] T004 Prune the fruit trees\n\
    - [ ] T005 Book the ferry crossing\n- [ ] T006 Reconcile the ledger once more\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .skill("reconcile-ledger", "Reconcile ledger accounts against invoices and refunds", "")
        .skill("ferry-booking", "Book a ferry crossing for people and vehicles", "")
        .skill("prune-trees", "Prune fruit trees in winter", "")
        .write("PLAN.md", PLAN);
    sandbox
}

fn brief(sandbox: &Sandbox, flags: &[&str]) -> String {
    sandbox.pde(&[&["skills", "align", "--brief", "PLAN.md"], flags].concat()).ok().stdout
}

fn as_json(sandbox: &Sandbox, flags: &[&str]) -> Value {
    serde_json::from_str(&brief(sandbox, &[flags, &["--json"]].concat())).unwrap()
}

#[test]
fn an_entry_stands_once_with_its_open_tasks() {
    let sandbox = project();
    let text = brief(&sandbox, &[]);
    assert!(text.starts_with("For 5 open tasks, by id."), "{text}");
    assert_eq!(
        text.matches("- reconcile-ledger (skill, strong) for T001-T003, T006: ").count(),
        1,
        "{text}"
    );
    assert!(text.contains("\n  Read: .claude/skills/ferry-booking/SKILL.md\n"), "{text}");
    assert!(!text.contains("prune") && !text.contains("once more"), "{text}");
    assert!(text.ends_with("\nNothing was left out.\n"), "{text}");

    let json = as_json(&sandbox, &[]);
    assert_eq!(texts(&json["entries"], "name"), ["reconcile-ledger", "ferry-booking"]);
    for entry in json["entries"].as_array().unwrap() {
        let mut values = entry.as_object().unwrap().values().map(|value| value.as_str().unwrap());
        assert!(values.all(|value| !value.is_empty() && text.contains(value)), "{entry}");
    }
    assert_eq!(brief(&sandbox, &["--json"]).lines().count(), 1);
    let finished = brief(sandbox.write("PLAN.md", PLAN.replace("[ ]", "[x]")), &[]);
    assert!(finished.starts_with("Every task is done") && !finished.contains("ledger"));
}

#[test]
fn tasks_without_ids_go_by_line_or_else_by_position() {
    let sandbox = project();
    let drafts = [
        ("# Trip\n\n- Pack\n- Book the ferry crossing\n", "by line", "4", " for line 4:"),
        (r#"["Pack", "Book the ferry crossing"]"#, "by position", "2", " for 2:"),
    ];
    for (draft, by, label, shown) in drafts {
        let json = as_json(sandbox.write("PLAN.md", draft), &[]);
        assert!(json["summary"].as_str().unwrap().contains(by), "{json}");
        assert_eq!(json["entries"][0]["tasks"], label);
        assert!(brief(&sandbox, &[]).contains(shown));
    }
}

#[test]
fn every_task_is_served_before_one_gets_a_third_and_the_last_line_gets_the_rest() {
    let sandbox = project();
    for (name, what) in [("audit", "auditors"), ("closing", "month ends"), ("taxes", "tax returns")]
    {
        let description = format!("Reconcile ledger accounts for {what}");
        sandbox.skill(&format!("ledger-{name}"), &description, "");
    }
    let all = as_json(&sandbox, &[]);
    let count = |json: &Value| json["entries"].as_array().unwrap().len();
    let small = as_json(&sandbox, &["--token-budget", "230"]);
    assert!(count(&small) < count(&all), "{small}");
    assert!(texts(&small["entries"], "name").contains(&"ferry-booking"), "{small}");
    assert_eq!(small["left_out"], count(&all) - count(&small));
    let advised =
        small["more"].as_str().unwrap().rsplit(' ').next().unwrap().trim_end_matches(['`', '.']);
    assert_eq!(as_json(&sandbox, &["--token-budget", advised])["left_out"], 0);
}

#[test]
fn a_lesson_gives_its_rule_and_a_long_entry_its_part() {
    let sandbox = project();
    let lesson = "---\ndescription: Book a ferry crossing in summer\n---\n# Summer ferries\n\n\
        ## Why\n\nThey fill up.\n\n## Rule\n\nReserve six weeks ahead.\n";
    let filler = "Keep the columns neat and the totals in ink.\n".repeat(50);
    let body = format!(
        "# Reconcile ledger refunds\nIn ink.\n## Printing\n{filler}## Reconcile refunds\nMatch each refund to its sale.\n\n## Archives\n{filler}"
    );
    sandbox
        .write(".claude/learnings/summer-ferries.md", lesson)
        .skill("reconcile-ledger", "Reconcile ledger accounts against invoices and refunds", &body)
        .write(
            "PLAN.md",
            "- Reconcile the ledger refunds\n- Book a ferry crossing for the summer\n",
        );
    let text = brief(&sandbox, &[]);
    assert!(
        text.contains("\n  Book a ferry crossing in summer: Reserve six weeks ahead.\n"),
        "{text}"
    );
    assert!(text.contains("SKILL.md, lines 58-59 \"Reconcile refunds\"\n"), "{text}");

    let show = |task: &str, budget: &str| {
        let args = ["skills", "show", "reconcile-ledger", "--for", task, "--token-budget", budget];
        sandbox.pde(&args).ok().stdout
    };
    let part = "(lines 58-59)\n## Reconcile refunds\nMatch each refund to its sale.\n";
    assert_eq!(show("Reconcile a refund", "1500"), part);
    let cut = show("Tidy the archives", "100");
    assert!(
        cut.len() <= 400 && cut.contains("## Archives") && cut.contains("budget ends"),
        "{cut}"
    );
    assert!(show("Measure the glacier", "100").starts_with("(no part stands out"));
}

#[test]
fn a_rule_never_ends_in_a_lead_in() {
    let sandbox = project();
    let code = "\n\n```sh\nbook --early\n```\n";
    let long = "Reserve the seats at least six weeks ahead";
    let title = "Book a ferry crossing in summer";
    for (advice, rule) in [
        (
            "Do the following:\n\n1. **Reserve early.** They fill up.\n2. Bring the\n   ticket\n\nOr walk.".into(),
            format!("{title}: Do the following: Reserve early; Bring the ticket."),
        ),
        (format!("{long}:{code}"), format!("{title}: {long}.")),
        (format!("Reserve the seats early. For example:{code}"), format!("{title}: Reserve the seats early.")),
        (format!("Run the command below:{code}"), title.into()),
    ] {
        let matter = "---\ndescription: Book a ferry crossing in summer\n---";
        sandbox.write(".claude/learnings/ferries.md", format!("{matter}\n## Solution\n\n{advice}\n"));
        let text = brief(sandbox.write("PLAN.md", "- Book a ferry crossing in summer\n"), &[]);
        assert!(text.contains(&format!("\n  {rule}\n")), "{text}");
    }
}

#[test]
fn with_no_plan_named_it_takes_the_one_that_next_would_and_says_which() {
    let sandbox = project();
    let bare = || sandbox.pde(&["skills", "align", "--brief"]);
    bare().ok().stdout_has("For 5 open tasks of PLAN.md, by id.").stdout_has("ferry-booking");
    sandbox.pde(&["skills", "align", "--raw"]).exits(1).stderr_has("no draft was given");
    sandbox.write("TODO.md", "- [ ] Dig\n");
    bare().exits(1).stderr_has("2 plans have open tasks").stderr_has("TODO.md");
    sandbox.write("TODO.md", "- [x] Dig\n").write("PLAN.md", "- [x] Dig\n");
    bare().exits(1).stderr_has("no plan has open tasks");
}

#[test]
fn the_brief_and_the_next_task_are_the_same_however_the_files_were_saved() {
    let lesson =
        "---\ndescription: Book a ferry crossing early\n---\n## Rule\n\nPay £5 to reserve.\n";
    let sandbox = project();
    let answers = |plan: &[u8], lesson: &[u8]| {
        sandbox.write("PLAN.md", plan).write(".claude/learnings/ferries.md", lesson);
        (brief(&sandbox, &[]), sandbox.pde(&["next"]).ok().stdout)
    };
    let clean = answers(PLAN.as_bytes(), lesson.as_bytes());
    assert!(clean.0.contains("Pay £5 to reserve."), "{clean:?}");
    for ((form, plan), (_, lesson)) in saved_forms(PLAN).into_iter().zip(saved_forms(lesson)) {
        assert_eq!(answers(&plan, &lesson), clean, "{form}");
    }
}

#[test]
fn a_decomposition_in_short_has_its_tasks_and_keeps_to_the_budget() {
    let sandbox = project();
    let request = "Reconcile the ledger accounts, then book the ferry crossing";
    let text = sandbox.pde(&["decompose", "--brief", request]).ok().stdout;
    assert!(text.contains("\n2. Book the ferry crossing (after 1)\n"), "{text}");
    assert!(text.contains("\n- ferry-booking (skill, strong) for 2: "), "{text}");
    sandbox.write("PLAN.md", "- [ ] Reconcile the ledger accounts\n".repeat(300));
    for (budget, format) in [(100, "--json"), (100, "--raw"), (130, "--json"), (400, "--json")] {
        let number = budget.to_string();
        let args = ["decompose", "PLAN.md", "--brief", "--token-budget", &number, format];
        let reply = sandbox.pde(&args).ok().stdout;
        assert!(reply.len() <= 4 * budget && reply.contains(" more; see `pde get`"), "{reply}");
    }
}

#[test]
fn a_description_loses_its_opener_its_half_sentence_and_what_cannot_be_seen() {
    let sandbox = project();
    let first =
        "booking a ferry crossing for people, vehicles, animals and freight, in any season.";
    let rest =
        "It covers every route that there is, and all the fares on each one of them as well.";
    let description = format!("\"Use this skill when {first}\\u200b {rest}\"");
    let text = brief(sandbox.skill("ferry-booking", &description, ""), &[]);
    assert!(text.contains(&format!("\n  When {first}\n")), "{text}");
}

#[test]
fn the_languages_skill_comes_first_and_a_refused_one_is_no_guess() {
    let sandbox = project();
    let plan = "- Book the ferry crossing\n- Add a parser in src/parse.py\n- Add a cache in src/cache.py\n\
        - Prune the fruit trees, but do not use the prune-trees skill\n";
    sandbox
        .skill("python-patterns", "Idiomatic Python code and best practices", "")
        .write("PLAN.md", plan);
    let json = as_json(&sandbox, &[]);
    let first = &json["entries"][0];
    assert!(first["name"] == "python-patterns" && first["tasks"] == "the whole plan", "{json}");
    assert!(!texts(&json["entries"], "name").contains(&"prune-trees"), "{json}");
}

#[test]
fn a_mistyped_root_is_in_the_brief_itself() {
    assert!(brief(&project(), &["--source-root", "typo"]).contains("typo"));
}

/// Entries that all match, with names and descriptions of `length` characters of `script`.
fn crowded(script: &str, length: usize, tasks: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let long: String = script.chars().cycle().take(length).collect();
    let quoted = |text: String| Value::from(text).to_string();
    for number in 0..12 {
        let name = quoted(format!(
            "ledger{number} {}",
            long.chars().take(length / (number + 1)).collect::<String>()
        ));
        let description = quoted(format!("Reconcile ledger{number} {long}"));
        let text = format!("---\nname: {name}\ndescription: {description}\n---\n## Rule\n{long}\n");
        let file = if number % 2 == 0 { "skills/s#/SKILL.md" } else { "learnings/l#.md" };
        sandbox.write(&format!(".claude/{}", file.replace('#', &number.to_string())), text);
    }
    let task = |number: usize| format!("- Reconcile ledger{} {script}\n", number * 5 % 12);
    sandbox.write("PLAN.md", (0..tasks).map(task).collect::<String>());
    sandbox
}

fn assert_within(sandbox: &Sandbox, budget: usize) {
    let number = budget.to_string();
    let flags = ["--token-budget", number.as_str()];
    let (text, json) =
        (brief(sandbox, &flags), brief(sandbox, &[&flags[..], &["--json"]].concat()));
    assert!(text.len().max(json.len()) <= 4 * budget, "over {budget}:\n{text}\n{json}");
    let json: Value = serde_json::from_str(&json).unwrap();
    let shown = json["entries"].as_array().unwrap().len();
    assert_eq!(text.lines().filter(|line| line.starts_with("- ")).count(), shown);
    assert!(shown + json["left_out"].as_u64().unwrap() as usize > 0, "{json}");
}

#[test]
fn no_brief_is_over_its_budget() {
    let scripts =
        ["plain words ", "测试账本", "😀🧾", "дневник ", "a\"\\\t\u{1b}\u{202e}", "खाता "];
    let budgets = prop_oneof![100..140usize, 100..2000usize];
    let cases = (proptest::sample::select(scripts.to_vec()), 1..600usize, 1..60usize, budgets);
    let seed = RngSeed::Fixed(0x6272_6965);
    let config = ProptestConfig {
        cases: 16,
        rng_seed: seed,
        failure_persistence: None,
        ..Default::default()
    };
    let holds = TestRunner::new(config).run(&cases, |(script, length, tasks, budget)| {
        assert_within(&crowded(script, length, tasks), budget);
        Ok(())
    });
    holds.unwrap();
    assert_within(&crowded("测试账本", 300, 10_000), 300);
}

#[test]
fn lessons_never_take_every_place_from_the_skill() {
    let sandbox = project();
    sandbox.skill("timetables", "Look up when a train, a bus or a ferry leaves", "");
    for name in ["early", "late", "twice", "online"] {
        let text = format!("---\ndescription: Check the island ferry timetable {name}\n---\n");
        sandbox.write(&format!(".claude/learnings/island-ferry-{name}.md"), text);
    }
    sandbox.write("PLAN.md", "- Check the timetable of the island ferry\n");
    let kinds = |top: &str| {
        let aligned = sandbox.json(&["skills", "align", "PLAN.md", "--top", top]);
        texts(&aligned["tasks"][0]["matches"], "kind").join(" ")
    };
    assert!(kinds("10").starts_with("learning learning learning"), "{}", kinds("10"));
    assert_eq!(kinds("3"), "learning learning skill");
    assert_eq!(kinds("1"), "learning");
    assert!(brief(&sandbox, &[]).contains("- timetables (skill, "));
}

#[test]
fn a_word_that_any_task_holds_makes_no_guess() {
    let sandbox = project();
    sandbox.skill("metrics", "Add metrics and alerts", "").write("PLAN.md", "- Add a gazebo\n");
    assert_eq!(as_json(&sandbox, &[])["entries"], serde_json::json!([]));
}

#[test]
fn a_path_as_text_and_text_as_a_path_are_pointed_out() {
    let sandbox = project();
    let align = |args: &[&str]| sandbox.pde(&[&["skills", "align", "--brief"], args].concat());
    align(&["--draft", "PLAN.md"]).ok().stdout_has("`PLAN.md` was read as a task");
    align(&["Book the ferry"]).exits(1).stderr_has("use --draft");
}
