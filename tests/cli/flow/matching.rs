//! Finding a workflow for a task, and skills for a step.

use super::*;

/// The requests for which another workflow than the labelled one comes first.
fn misses(requests: &str) -> Vec<&str> {
    let sandbox = Sandbox::new();
    let cases: Vec<_> = requests.lines().filter_map(|line| line.split_once('\t')).collect();
    assert_eq!(cases.len(), 30);
    let is_missed =
        |&(id, task): &(&str, &str)| flow(&sandbox, &["find", task])["workflows"][0]["id"] != id;
    cases.into_iter().filter(is_missed).map(|(_, task)| task).collect()
}

#[test]
fn everyday_requests_find_their_workflow() {
    for requests in [
        include_str!("../../fixtures/flow/requests-1.tsv"),
        include_str!("../../fixtures/flow/requests-2.tsv"),
    ] {
        let misses = misses(requests);
        assert!(misses.len() <= 3, "{misses:#?}");
    }
}

#[test]
fn a_projects_own_workflow_is_ranked_with_the_rest() {
    let found = flow(&project(), &["find", "print", "the", "newsletter"]);
    assert_eq!(found["workflows"][0]["id"], "publish");
    assert_eq!(found["matched"], true);
    assert!(found["workflows"].as_array().unwrap().len() <= 5);
}

#[test]
fn a_request_that_nothing_fits_is_told_so() {
    let sandbox = Sandbox::new();
    assert_eq!(flow(&sandbox, &["find", "bake sourdough bread"])["matched"], false);
    sandbox
        .pde(&["flow", "find", "bake sourdough bread"])
        .ok()
        .stdout_has("No workflow clearly fits");
}

#[test]
fn a_step_names_the_installed_skills_that_match_it_but_never_its_own_prompt() {
    let sandbox = Sandbox::new();
    start(&sandbox, "quick-fix", &["task_description"]);
    next(&sandbox);
    let skills = next(&sandbox)["currentStep"]["skills"].to_string();
    assert!(!skills.contains("trace-bug-root-cause"), "{skills}");

    sandbox.skill("debugging", "Reproduce a bug and trace its root cause", "Bisect the history.");
    sandbox.skill("pottery", "Glaze and fire clay pots", "Mind the kiln.");
    assert_eq!(texts(&flow(&sandbox, &["show"])["currentStep"]["skills"], "name"), ["debugging"]);
    sandbox.pde(&["flow", "show"]).ok().stdout_has(".claude/skills/debugging/SKILL.md");
}

#[test]
fn a_symptom_finds_the_workflow_for_fixes_and_an_addition_the_one_for_features() {
    let sandbox = Sandbox::new();
    for (task, id) in [
        ("The basket disappears after signing in", "quick-fix"),
        ("Invoices are sent twice", "quick-fix"),
        ("Add gift wrapping", "feature-development"),
    ] {
        let found = flow(&sandbox, &["find", task]);
        assert_eq!(
            (&found["workflows"][0]["id"], &found["matched"]),
            (&id.into(), &true.into()),
            "{task}"
        );
    }
}
