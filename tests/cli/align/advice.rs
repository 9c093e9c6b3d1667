//! Advice on the size and wording of tasks.

use serde_json::json;

use super::{align, project, task};
use crate::support::texts;

#[test]
fn a_task_for_two_skills_is_told_where_to_split() {
    let draft = "Migrate the database schema and draft the release notes";
    let task = task(&project(), draft);
    assert_eq!(task["task"], draft);
    assert_eq!(texts(&task["advice"], "kind"), ["split"]);
    let parts = json!([
        {"text": "Migrate the database schema", "name": "database-migrations"},
        {"text": "draft the release notes", "name": "release-notes"},
    ]);
    assert_eq!(task["advice"][0]["parts"], parts);
}

#[test]
fn an_and_inside_one_job_is_no_reason_to_split() {
    let sandbox = project();
    for draft in [
        "Draft the release notes and the changelog",
        "Migrate the database schema and water the plants",
        "Migrate the database schema (see the release notes and changelog)",
    ] {
        assert_eq!(task(&sandbox, draft)["advice"], json!([]), "{draft}");
    }
}

#[test]
fn neighbours_that_are_one_skills_job_are_told_once() {
    let sandbox = project();
    let tasks =
        ["Draft the release notes", "Add the release notes to the changelog", "Feed the cat"];
    let result = align(&sandbox, &tasks.join("\n"), &[]);
    let advice = &result["tasks"][0]["advice"];
    assert_eq!(texts(advice, "kind"), ["merge"]);
    assert_eq!(
        (&advice[0]["name"], &advice[0]["lines"]),
        (&json!("release-notes"), &json!([1, 2]))
    );
    assert_eq!(result["tasks"][1]["advice"], json!([]));
    assert_eq!(align(&sandbox, &json!(tasks).to_string(), &[])["tasks"][0]["advice"], json!([]));
}

#[test]
fn sharing_a_language_is_no_reason_to_merge() {
    let result = align(&project(), "Add the lexer in lex.go\nAdd the printer in print.go", &[]);
    assert_eq!(result["coverage"]["matched"], 2);
    assert_eq!(result["tasks"][0]["advice"], json!([]));
}

#[test]
fn a_task_in_other_words_is_given_the_skills_own() {
    let advice = &task(&project(), "Add a login with OAuth and JWT")["advice"];
    assert_eq!(texts(advice, "kind"), ["reword"]);
    assert_eq!(advice[0]["words"][0], "authentication");
}
