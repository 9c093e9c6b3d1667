//! Ranking by the kind of work, the language and the whole task.

use super::{align, assert_first, assert_unmatched, matches, task};
use crate::support::Sandbox;

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, description) in [
        ("caching", "Cache expensive results and expire them."),
        ("ci-pipelines", "Keep jobs on the build server fast and green."),
        ("code-review", "Read a change with a critical eye."),
        ("documentation", "Write pages that readers can find their way in."),
        ("frontend-ui", "Build interfaces that stay consistent."),
        ("postgres-schemas", "Design tables for a PostgreSQL database."),
        ("python-configuration", "Read settings in Python programs."),
        ("python-patterns", "Idiomatic Python."),
        ("python-testing", "Fixtures and parametrised cases with pytest."),
        ("rust-patterns", "Idiomatic Rust."),
        ("rust-testing", "Unit and property cases in Rust."),
        ("sherlock", "Use on any bug, before you propose a fix."),
        ("slide-decks", "Make animated slides for a talk."),
        ("stripe-billing", "Charge subscriptions and send invoices."),
    ] {
        sandbox.skill(name, description, "Follow the steps in order.");
    }
    sandbox
}

#[test]
fn the_verb_the_object_and_the_files_tell_the_kind_of_work() {
    let sandbox = project();
    for (draft, work) in [
        ("Describe the new cache in the user guide", "docs"),
        ("Update docs/limits.md", "docs"),
        ("Cover burst and refill in limiter.spec.ts", "test"),
        ("Test the settings dialog", "test"),
        ("Add a quota to src/limit.rs and tests/limit.rs", "code"),
        ("Add a database service to the CI job", "ci"),
        ("The preview goes blank and nothing happens on save", "debug"),
        ("Find out why the totals differ", "debug"),
        ("Release the lock once the order is saved", "code"),
        ("Handle a failed upload", "code"),
        ("Add `fail_pending_upload(id)`", "code"),
        ("Review the change to the parser", "review"),
        ("Add a ConfirmDialog", "ui"),
        ("Design the plugin boundary", "design"),
        ("Port the importer to the new client", "migrate"),
        ("Publish version 2.1", "release"),
        ("Add a retry and run the tests", "code"),
        ("Commit and push", "mechanical"),
    ] {
        assert_eq!(task(&sandbox, draft)["work"], work, "{draft}");
    }
}

#[test]
fn the_kind_of_work_beats_the_topic_and_needs_no_shared_word() {
    let sandbox = project();
    assert_first(&sandbox, "Describe the new cache in the user guide", "documentation");
    assert_first(&sandbox, "Add a database service to the CI job", "ci-pipelines");
    assert_first(&sandbox, "Cover burst and refill in tests/limiter.rs", "rust-testing");
    assert_first(&sandbox, "Find out why the preview crashes", "sherlock");
    assert_unmatched(&sandbox, "Commit and push");
}

#[test]
fn a_section_gives_its_kind_to_a_task_that_states_none() {
    let plan = "## Tests\n\n- [ ] Empty basket\n\n## Parser\n\n- [ ] Empty line\n";
    let tasks = align(&project(), plan, &[])["tasks"].take();
    assert_eq!([&tasks[0]["work"], &tasks[1]["work"]], ["test", "code"]);
}

#[test]
fn plain_code_gets_the_general_skill_of_the_language_of_its_document_or_project() {
    let sandbox = project();
    let plan = "### Task 1: Add the quota\n\nKeep it small.\n\n### Task 2: Count the boxes\n\n";
    let first = |plan: &str| align(&sandbox, plan, &[])["tasks"][0]["matches"][0].clone();
    assert!(first(plan).is_null());

    let found = first(&format!("{plan}```python\nquota = 3\n```\n"));
    assert_eq!((&found["name"], &found["general"]), (&"python-patterns".into(), &true.into()));
    assert_eq!(found["why"], "python code");
    sandbox.write("Cargo.toml", "[package]\nname = \"orchard\"\n");
    assert_eq!(first(plan)["name"], "rust-patterns");
}

#[test]
fn a_tasks_files_outweigh_a_language_that_it_only_mentions() {
    let plan =
        "- [ ] Add a Python plugin in src/plugins/snake.rs\n- [ ] Add the registry in src/lib.rs";
    assert_eq!(matches(&task(&project(), plan))[0], "rust-patterns");
}

#[test]
fn a_homonym_a_folder_or_a_file_name_does_not_decide() {
    let sandbox = project();
    let toast = task(&sandbox, "Animate the toast to slide in and out");
    assert_eq!(matches(&toast).first(), Some(&"frontend-ui"), "{toast:#}");
    for draft in ["Bump the limit in lib/caching/limits.txt", "Rename notes/slide-decks.txt"] {
        assert_unmatched(&sandbox, draft);
    }
}

#[test]
fn a_word_that_is_all_over_the_project_counts_for_less() {
    let sandbox = project();
    let score = || {
        let task = align(&sandbox, "Number the slides", &["--explain"])["tasks"][0].take();
        let first = if task["matched"] == true { &task["matches"][0] } else { &task["near"][0] };
        assert_eq!(first["name"], "slide-decks");
        first["explain"]["order"].as_f64().unwrap()
    };
    let before = score();
    sandbox.write("Pipfile", "description = \"A library that renders slides\"\n");
    assert!(score() < before);
}

#[test]
fn what_a_task_turns_down_is_never_a_match() {
    let sandbox = project();
    assert_first(&sandbox, "Make slides for the talk", "slide-decks");
    for draft in [
        "Rename the footer; do not use the slide-decks skill",
        "Rename the footer without using animated slides",
        "Make slides for the talk. Never run /slide-decks.",
    ] {
        assert!(!matches(&task(&sandbox, draft)).contains(&"slide-decks"), "{draft}");
    }
}

#[test]
fn a_vendors_skill_needs_a_sign_of_the_vendor() {
    let sandbox = project();
    assert_unmatched(&sandbox, "Charge subscriptions and send invoices");
    assert_first(&sandbox, "Charge subscriptions with Stripe", "stripe-billing");
    sandbox.write("package.json", "{\"dependencies\": {\n\"stripe\": \"1\"}}");
    assert_first(&sandbox, "Charge subscriptions and send invoices", "stripe-billing");
}

#[test]
fn one_slip_in_a_long_word_still_matches() {
    let sandbox = project();
    sandbox.skill("reconciliation", "Reconciliation of ledgers.", "");
    for slip in ["reconcilaition", "reconcilation", "recconciliation", "rwconciliation"] {
        assert_first(&sandbox, &format!("Start the {slip}"), "reconciliation");
    }
    assert_unmatched(&sandbox, "Start the rwconcilaition");
}

#[test]
fn the_end_of_a_long_detail_counts_and_so_do_its_word_pairs() {
    let sandbox = Sandbox::new();
    let lesson = |name: &str, text: &str| {
        sandbox.write(&format!("docs/solutions/{name}.md"), format!("# {text}\n\n{text}.\n"));
    };
    lesson("a", "A stale token hides in the lock of a file");
    lesson("b", "A stale lock hides in the token of a file");
    (0..10).for_each(|n| lesson(&format!("other{n}"), &format!("Mind subject{n} on Fridays")));
    let filler = (0..120).map(|n| format!("item{n} ")).collect::<String>();
    let plan = format!("### Task 1: Tidy up\n\n{filler}\n\nBeware of the stale lock.\n");
    let task = task(&sandbox, &plan);
    let ranked = task["matches"].as_array().unwrap().iter().chain(task["near"].as_array().unwrap());
    let files: Vec<_> = ranked.map(|found| found["file"].as_str().unwrap()).collect();
    assert_eq!(files[..2], ["docs/solutions/b.md", "docs/solutions/a.md"]);
}
