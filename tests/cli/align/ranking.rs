//! Which entry comes first, and why.

use super::{align, assert_first, assert_unmatched, matches, project, task};
use crate::support::{Sandbox, texts};

#[test]
fn words_match_whole() {
    let sandbox = Sandbox::new();
    for name in ["ui", "form", "art"] {
        sandbox.skill(name, &format!("Everything about {name}."), "");
    }
    assert_unmatched(&sandbox, "Rebuild the performance chart");
    assert_first(&sandbox, "Restyle the UI", "ui");
}

#[test]
fn short_terms_marks_accents_and_other_scripts_match() {
    let sandbox = Sandbox::new();
    let cases = [
        ("alpha", "Keep CI green.", "Speed up CI"),
        ("bravo", "Store uploads in S3.", "Move the uploads to S3"),
        ("charlie", "Modern C++ idioms.", "Port it to C++"),
        ("delta", "Modern C# idioms.", "Port it to C#"),
        ("echo", "Tailor a résumé to a vacancy.", "Tailor my resume"),
        ("foxtrot", "数据库迁移的安全步骤", "执行数据库迁移"),
        ("golf", "Настройка резервного копирования", "Настройка копирования"),
        ("hotel", "Make handlers idempotent.", "Guarantee idempotency"),
        ("india", "Normalize colors.", "Normalise the colour"),
    ];
    for (name, description, _) in cases {
        sandbox.skill(name, description, "");
    }
    for (name, _, draft) in cases {
        assert_first(&sandbox, draft, name);
    }
}

#[test]
fn glue_words_match_nothing() {
    let sandbox = project();
    sandbox.skill("update", "Create and update things.", "Create. Update. Create and update.");
    let task = task(&sandbox, "Create and update");
    assert_eq!((matches(&task).len(), texts(&task["near"], "name").len()), (0, 0));
}

#[test]
fn the_lexicon_links_symptoms_and_narrower_terms_to_topics() {
    let sandbox = project();
    assert_first(&sandbox, "Handle file writes robustly", "atomic-writes");
    assert_first(&sandbox, "Add a login with OAuth and JWT", "authentication");
    assert_first(&sandbox, "Add a modal with a dropdown and a tooltip", "frontend");
    assert_first(&sandbox, "Refresh the README and the docstrings", "documentation");
}

#[test]
fn a_word_that_only_stems_alike_is_another_word() {
    let sandbox = Sandbox::new();
    sandbox.skill("accessibility", "Make pages accessible.", "");
    sandbox.skill("responsive", "Responsive layouts.", "");
    assert_unmatched(&sandbox, "Access the response");
}

#[test]
fn a_literal_word_beats_a_link() {
    let sandbox = Sandbox::new();
    sandbox.skill("one", "Covers authentication.", "").skill("two", "Covers OAuth.", "");
    assert_first(&sandbox, "Set up OAuth", "two");
}

#[test]
fn a_project_adds_its_own_synonyms() {
    let sandbox = project();
    assert_unmatched(&sandbox, "Prepare the ship log");
    sandbox.write(".pde.yaml", "synonyms:\n  - [ship log, release notes]\n");
    assert_first(&sandbox, "Prepare the ship log", "release-notes");
}

#[test]
fn a_skill_for_another_technology_or_kind_of_work_is_wrong() {
    let sandbox = project();
    assert_eq!(matches(&task(&sandbox, "Retry with backoff in src/client.rs")), ["rust-retries"]);
    assert_eq!(
        matches(&task(&sandbox, "Retry with backoff in the Django view")),
        ["python-retries"]
    );
    assert_unmatched(&sandbox, "Retry with backoff in Client.java");
    assert_first(&sandbox, "Add the parser in pkg/parse.go", "golang-patterns");
    assert_first(&sandbox, "Test the parser in pkg/parse_test.go", "golang-testing");
}

#[test]
fn the_plan_and_the_manifests_show_the_technology_but_not_to_a_json_array() {
    let sandbox = project();
    let retry = "Retry a failed call with backoff";
    let first_task = |draft: &str| align(&sandbox, draft, &[])["tasks"][0].take();
    assert_eq!(matches(&first_task(&format!("- {retry}\n- Tidy src/main.rs"))), ["rust-retries"]);

    let array = format!("[\"{retry}\", \"Tidy src/main.rs\"]");
    let alone = first_task(&array);
    assert_eq!(matches(&alone), ["python-retries", "rust-retries"]);
    sandbox.write("server/Cargo.toml", "[package]\ndescription = \"Faster than Python\"\n");
    assert_eq!(matches(&first_task(retry)), ["rust-retries"]);
    assert_eq!(first_task(&array), alone);
    assert_eq!(matches(&first_task(&format!("{retry} in sync.py"))), ["python-retries"]);
}

#[test]
fn a_tasks_detail_and_files_count() {
    let sandbox = project();
    let plan =
        |inner: &str| format!("<task type=\"auto\"><name>Retry with backoff</name>{inner}</task>");
    assert_first(&sandbox, &plan("<files>src/net.rs</files>"), "rust-retries");
    assert_first(&sandbox, &plan("<action>Use Python's asyncio.</action>"), "python-retries");
}

#[test]
fn triggers_count_for_a_skill_and_exclusions_against_it() {
    let sandbox = project();
    let kiln = "---\nname: kiln\ndescription: Studio help.\nwhen_to_use: Firing stoneware or porcelain\n---\n";
    sandbox.write(".claude/skills/kiln/SKILL.md", kiln);
    assert_first(&sandbox, "Fire the porcelain and the stoneware", "kiln");
    sandbox.skill("pruning", "Prune fruit trees. Do not use for hedges or roses.", "");
    assert_first(&sandbox, "Prune the fruit trees", "pruning");
    assert_unmatched(&sandbox, "Prune the hedges and roses");
}

#[test]
fn a_symptom_in_the_negative_is_no_exclusion() {
    let sandbox = project();
    sandbox.skill("one", "Use when code does not use parameterized SQL queries.", "");
    sandbox.skill("two", "Mend pages that don't load web fonts, but do not use it for hedges.", "");
    assert_first(&sandbox, "Switch to parameterized SQL queries", "one");
    assert_first(&sandbox, "Web fonts are missing", "two");
    assert_unmatched(&sandbox, "The hedges are missing");
}

#[test]
fn a_word_that_is_also_a_name_does_not_name_the_skill() {
    let sandbox = project();
    sandbox.skill("health", "Count calories.", "");
    for draft in [
        "Add a /health endpoint",
        "Annotate the methods with @Health",
        "Read $HEALTH from the environment",
        "Add the health template for emails",
        "Write a new health skill",
        "Never use /health here",
        "Do NOT run /health",
        "Don’t run /health yet",
    ] {
        assert_ne!(task(&sandbox, draft)["matches"][0]["score"], 100, "{draft}");
    }
    for draft in ["Run /health", "Ask $health", "Use the health skill"] {
        assert_eq!(task(&sandbox, draft)["matches"][0]["score"], 100, "{draft}");
    }
}

#[test]
fn a_skill_that_the_task_names_comes_first() {
    let sandbox = project();
    let migrate = "Migrate the database schema without downtime";
    for named in ["with release-notes", "using the spreadsheets skill", "(see /frontend)"] {
        let task = task(&sandbox, &format!("{migrate} {named}"));
        assert_eq!(task["matches"][0]["score"], 100, "{named}");
        assert_eq!(matches(&task)[1], "database-migrations", "{named}");
    }
    for unnamed in ["for the frontend", "and do not use release-notes", "behind GET /frontend"] {
        assert_first(&sandbox, &format!("{migrate} {unnamed}"), "database-migrations");
    }
}

#[test]
fn the_body_is_read_past_its_start_unless_capped() {
    let sandbox = Sandbox::new();
    let body = "Nothing yet. ".repeat(100) + "Slipware needs a slow firing.";
    sandbox
        .skill("a-pots", "Pottery.", &"Nothing yet. ".repeat(100))
        .skill("b-pots", "Pottery.", &body);
    let first = |flags| {
        let task = align(&sandbox, "Decorate slipware pottery", flags)["tasks"][0].take();
        [matches(&task), texts(&task["near"], "name")].concat()[0].to_owned()
    };
    assert_eq!(first(&[]), "b-pots");
    assert_eq!(first(&["--content-cap", "700"]), "a-pots");
}

#[test]
fn an_explanation_adds_up_to_the_score() {
    let sandbox = project();
    let draft = "Add OAuth sessions, and retry a failed call with backoff in Rust";
    let result = align(&sandbox, draft, &["--explain", "--top", "10"]);
    let found = result["tasks"][0]["matches"].as_array().unwrap();
    assert!(found.len() > 1);
    for (explain, score) in found.iter().map(|found| (&found["explain"], &found["score"])) {
        let all = |list: &str, key: &'static str| {
            explain[list].as_array().unwrap().iter().map(move |item| item[key].as_f64().unwrap())
        };
        let points: f64 = all("clues", "points").chain(all("bonuses", "value")).sum();
        let relevance = points * all("factors", "value").product::<f64>();
        assert!((relevance - explain["relevance"].as_f64().unwrap()).abs() < 0.01, "{explain:#}");
        for (list, total) in [("signals", "order"), ("calibration", "log_odds")] {
            let sum: f64 = all(list, "points").sum();
            assert!((sum - explain[total].as_f64().unwrap()).abs() < 0.02, "{explain:#}");
        }
        let logistic = 100.0 / (1.0 + (-explain["log_odds"].as_f64().unwrap()).exp());
        let is_ruled = !explain["verdict"].is_null();
        assert!(is_ruled || score.as_f64().unwrap() < logistic + 0.6, "{explain:#}");
    }
    let run = sandbox.pde(&["skills", "align", "--draft", draft, "--explain", "--raw"]).ok();
    run.stdout_has("\"OAuth\" → authentication in name").stdout_has("\"sessions\" in description");
}

#[test]
fn a_lesson_that_names_the_tasks_file_says_so_and_not_its_extension() {
    let sandbox = project();
    let lesson =
        "# Round once, at the very end\n\nWe first saw it in src/cart/total.ts in spring.\n";
    sandbox.write("docs/solutions/rounding.md", lesson);
    let task = task(&sandbox, "Rename a field in src/cart/total.ts");
    let all =
        [&task["matches"], &task["near"]].map(|list| list.as_array().unwrap().clone()).concat();
    let lesson = all.iter().find(|one| one["name"] == "rounding").unwrap();
    assert_eq!(lesson["why"], "it has words of the task's paths");
}
