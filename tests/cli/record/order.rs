//! Which action waits for which: as a reply says it, and after an edit to the record.

use serde_json::{Value, json};

use super::{store, text};
use crate::support::Sandbox;

fn result(actions: Value) -> Value {
    let hinted = json!({"north": [{"text": "Add a cache", "implicit": true}]});
    json!({"primary": {"action": "a", "target": "b"}, "directions": hinted, "actionStack": actions})
}

/// The action with this number, as the stored record now reads.
fn step(sandbox: &Sandbox, number: usize) -> Value {
    sandbox.json(&["tick", "latest", "1", "--undo"])["actions"][number - 1].take()
}

/// What the last of `actions` waits for. The plan must agree, and the record be valid.
#[track_caller]
fn last_needs(actions: Value, flags: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    let record = store(&sandbox, &result(actions), flags);
    let tasks = record["plan"]["tasks"].as_array().unwrap();
    let needs = step(&sandbox, tasks.len())["depends_on"].take();
    assert_eq!(tasks.last().unwrap()["depends_on"], needs);
    sandbox.pde(&["validate", "latest"]).ok();
    needs
}

fn after(dependency: impl Into<Value>) -> Value {
    json!({"text": "Ship", "dependency": dependency.into()})
}

/// Decomposes `request`, and then edits the stored actions.
fn edited(request: &str, edit: impl FnOnce(&mut Vec<Value>)) -> Sandbox {
    let sandbox = Sandbox::new();
    let path = text(&sandbox.json(&["d", request]), "markdownPath").replace(".md", ".json");
    let mut record: Value = serde_json::from_str(&sandbox.read(&path)).unwrap();
    edit(record["result"]["actionStack"].as_array_mut().unwrap());
    sandbox.write(&path, record.to_string());
    sandbox
}

#[test]
fn an_added_action_leaves_the_needs_of_the_others() {
    let creations = ('a'..='g').map(|name| format!("create {name}.rs, "));
    let request = creations.collect::<String>() + "then deploy";
    let appended = edited(&request, |actions| actions.push(json!("Tell Sam")));
    assert_eq!(step(&appended, 8)["depends_on"], json!([1, 2, 3, 4, 5, 6, 7]));
    let inserted = edited(&request, |actions| actions.insert(1, json!("Tell Sam")));
    assert_eq!(step(&inserted, 9)["depends_on"], json!([1, 3, 4, 5, 6, 7, 8]));
}

#[test]
fn a_need_can_be_dropped_or_added_by_hand() {
    let request = "Create a.rs, create b.rs, then deploy. Also draw a logo.";
    let with = |words: &str| {
        let sandbox = edited(request, |actions| actions[2]["dependency"] = json!(words));
        step(&sandbox, 3)["depends_on"].take()
    };
    assert_eq!(with("Create a.rs"), json!([1]));
    assert_eq!(with("Create a.rs; Create b.rs; Draw a logo"), json!([1, 2, 4]));
}

#[test]
fn numbers_and_ids_stay_exact() {
    let (table, index) = ("Create the user table", "Create the user table index");
    let ids = |a: Value, b: Value, on: &str| json!([{"id": a, "text": "Sand"}, {"id": b, "text": "Prime"}, after(on)]);
    let cases = [
        (json!([table, index, after([1, 2])]), json!([1, 2])),
        (json!([table, index, after(format!("{table}; {index}"))]), json!([1, 2])),
        (json!(["Run tests", "Fix it", "Run tests", after(1)]), json!([1])),
        (json!(["Run tests", "Fix it", "Run tests", after(json!([1, "fix"]))]), json!([1, 2])),
        (json!(["Sand", {"text": "Prime", "dependency": "0"}, after("1")]), json!([2])),
        (ids(json!("T1"), json!("T2"), "T1, T2"), json!([1, 2])),
        (ids(json!(0), json!(1), "0, 1"), json!([1, 2])),
    ];
    for (actions, needs) in cases {
        assert_eq!(last_needs(actions.clone(), &[]), needs, "{actions}");
    }
}

#[test]
fn a_range_names_every_action_in_it() {
    let actions = |words: &str| json!(["Sand", "Prime", "Paint", after(words)]);
    let ranges =
        ["steps 1-3", "Steps 1 to 3", "step 1 through step 3", "the first 3 steps", "#1–2, and #3"];
    for words in ranges {
        assert_eq!(last_needs(actions(words), &[]), json!([1, 2, 3]), "{words}");
    }
    for words in ["steps 1/3", "steps 3-1"] {
        let sandbox = Sandbox::new();
        store(&sandbox, &result(actions(words)), &[]);
        assert_eq!(step(&sandbox, 4)["unclear"], json!([words]));
    }
    let endless = result(json!([after("steps 2-99999999999"), "Sand"])).to_string();
    Sandbox::new()
        .pde_with_stdin(&["parse"], endless)
        .ok()
        .stderr_has("99999999999, which does not");
}

#[test]
fn leaving_out_a_hint_keeps_the_order() {
    let cache = json!({"text": "Add a cache", "dependency": 1});
    let cases = [
        (json!(["Add a cache", "Build", "Write docs", after("step 2")]), json!([1])),
        (json!(["Build", cache, after(2)]), json!([1])),
        (json!(["Build", "Add a cache", after([1, 2])]), json!([1])),
        (json!(["Add a cache"]), json!([])),
    ];
    for (actions, needs) in cases {
        assert_eq!(last_needs(actions.clone(), &["--no-implicit"]), needs, "{actions}");
    }
}

#[test]
fn a_step_is_counted_as_the_reply_counts() {
    let ids = |a: u8, b: u8, on: &str| json!([{"id": a, "text": "Sand"}, {"id": b, "text": "Prime"}, after(on)]);
    let prime = |on: Value| json!({"text": "Prime", "dependency": on});
    let cases = [
        (json!(["Sand", prime(json!("Step 0")), after("Step 1")]), json!([2])),
        (json!(["Sand", prime(json!("step 0")), after("steps 0 and 1")]), json!([1, 2])),
        (json!(["Sand", "Prime", after("actionStack[1]")]), json!([2])),
        (json!([{"text": "Sand", "dependency": 0}, prime(json!(0)), after(1)]), json!([1])),
        (ids(0, 1, "task 1"), json!([2])),
        (ids(10, 20, "step 10, step 20"), json!([1, 2])),
        (json!(["Sand", "Prime it", after("Step 2: priming")]), json!([2])),
        (json!(["Sand", "Prime it", after("Sand (step 1), Step 2 (Prime it)")]), json!([1, 2])),
    ];
    for (actions, needs) in cases {
        assert_eq!(last_needs(actions.clone(), &[]), needs, "{actions}");
    }
    let sandbox = Sandbox::new();
    store(&sandbox, &result(json!(["Sand", "Prime", after("Step 1: Prime")])), &[]);
    assert_eq!(step(&sandbox, 3)["unclear"], json!(["Step 1: Prime"]));
}

#[test]
fn words_for_no_dependency_hold_nothing_back() {
    for words in ["None.", "No dependencies", "none (runs in parallel)", "—"] {
        let record = store(&Sandbox::new(), &result(json!(["Sand", after(words)])), &[]);
        assert_eq!(record["result"]["actionStack"][1]["dependency"], Value::Null, "{words}");
    }
}

#[test]
fn a_box_is_ticked_after_its_dependency_was_edited() {
    let sandbox = edited("Create a.rs, then deploy. Also draw a logo.", |actions| {
        actions[0]["dependency"] = json!("a dry day");
        actions[1]["dependency"] = Value::Null;
        actions[2]["dependency"] = json!("Deploy");
    });
    assert_eq!(sandbox.json(&["tick", "latest", "1,2,3"])["diagnostics"], json!([]));
    let listed = sandbox.json(&["list"])[0].take();
    let (folder, id) = (text(&listed, "folder_name"), text(&listed, "id"));
    assert_eq!(sandbox.read(&format!(".pde/{folder}/pde-{id}.md")).matches("[x]").count(), 3);
}

#[test]
fn tasks_shows_a_stored_record() {
    let sandbox = Sandbox::new();
    store(&sandbox, &result(json!(["Sand", after(1)])), &["-w", "shed"]);
    let tasks = sandbox.json(&["tasks", "latest", "-w", "shed"])["tasks"].take();
    assert_eq!((&tasks[1]["task"], &tasks[1]["depends_on"]), (&json!("Ship"), &json!(["1"])));
    sandbox.pde(&["tasks", "latest", "-w", "shed"]).ok().stdout_has("pde skills align latest");
    sandbox.write("latest", "- Sweep the floor\n");
    assert_eq!(sandbox.json(&["tasks", "latest"])["tasks"][0]["task"], "Sweep the floor");
}
