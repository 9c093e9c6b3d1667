//! `pde validate`: each rule, and the scores that follow.

use serde_json::{Value, json};

use super::{file_of, reply, store, text, with_actions};
use crate::support::{Sandbox, texts};

fn validate(result: &Value) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write(".pde/r.json", file_of("r", result));
    let run = sandbox.pde(&["validate", "r", "--json"]);
    let code = i32::from(run.json()["isValid"] == false);
    run.exits(code).json()
}

#[test]
fn each_fault_has_its_rule_and_its_cost() {
    let changed = |pointer: &str, value: Value| {
        let mut result =
            with_actions(&[("Dig the bed", None), ("Rake the bed", None), ("Sow", None)]);
        result["secondary"] = json!([]);
        *result.pointer_mut(pointer).unwrap() = value;
        result
    };
    let waits = |on: &str| changed("/actionStack/2/dependency", json!(on));
    let cases = [
        (waits("Sow"), "dependency-cycle", false, 50, 100),
        (waits("step 7"), "unknown-dependency", false, 75, 100),
        (waits("Buy a tractor"), "unknown-dependency", false, 75, 100),
        (waits("bed ready"), "record-unclear-dependency", true, 98, 100),
        (changed("/actionStack/0/dependency", json!("Sow")), "record-order", true, 90, 100),
        (changed("/actionStack/0/direction", json!("up")), "record-field", true, 95, 100),
        (changed("/actionStack", json!(["Sow"])), "record-no-validation", true, 100, 90),
        (changed("/secondary", json!(["mow lawns"])), "record-unplanned-intent", true, 100, 90),
        (changed("/actionStack", json!([])), "record-no-actions", false, 100, 0),
        (reply(), "record-ambiguity", true, 100, 95),
    ];
    for (result, rule, is_valid, coherence, completeness) in cases {
        let found = validate(&result);
        assert_eq!(texts(&found["diagnostics"], "rule"), [rule]);
        let verdict = ["isValid", "coherenceScore", "completenessScore"].map(|key| &found[key]);
        assert_eq!(json!(verdict), json!([is_valid, coherence, completeness]), "{rule}");
    }
}

#[test]
fn a_finding_points_at_its_line_and_an_ambiguity_is_a_question() {
    let mut result = reply();
    result["actionStack"][2]["dependency"] = json!("step 9");
    let found = validate(&result);
    let line = found["diagnostics"][0]["line"].as_u64().unwrap() as usize;
    assert!(file_of("r", &result).lines().nth(line - 1).unwrap().contains("Draw the cover"));
    assert_eq!(found["questions"], json!(["What is meant by \"soon\"? Give a date"]));
}

#[test]
fn an_edit_to_the_actions_wins_over_the_stored_plan() {
    let sandbox = Sandbox::new();
    let record = store(&sandbox, &with_actions(&[("Dig", None), ("Sow", Some("Dig"))]), &[]);
    sandbox.pde(&["validate", "latest"]).ok().stdout_has("is valid: coherence 100");
    let path = text(&record, "markdownPath").replace(".md", ".json");
    sandbox.write(
        &path,
        sandbox.read(&path).replace("\"dependency\": null", "\"dependency\": \"Sow\""),
    );
    sandbox.pde(&["validate", "latest"]).exits(1).stdout_has("1 → 2 → 1");
}
