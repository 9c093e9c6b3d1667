//! The tools: the same answers as the command line, on the same files.

use serde_json::{Value, json};

use super::{Client, HANDSHAKE, STATELESS, meta};
use crate::record::reply;
use crate::support::{Sandbox, texts};

fn parse_arguments(parent: &Value) -> Value {
    json!({"llm_response": reply().to_string(), "original_prompt": "Make a menu", "parent_pde_id": parent})
}

#[test]
fn the_tools_of_mcp_pde_reply_as_they_did() {
    for version in [HANDSHAKE, STATELESS] {
        let sandbox = Sandbox::new();
        let mut client = Client::open(&sandbox, version);
        let parent = client.call("pde_parse_response", parse_arguments(&Value::Null));
        assert!(sandbox.path(parent["markdownPath"].as_str().unwrap()).is_file());
        let prompt = client
            .call("pde_decompose", json!({"prompt": "Make a menu", "parent_pde_id": parent["id"]}));
        assert_eq!(prompt["userMessage"], "Prompt to decompose:\n\"Make a menu\"");
        let child = client.call("pde_parse_response", parse_arguments(&prompt["parent_pde_id"]));
        let listed = json!([{
            "id": child["id"], "timestamp": child["timestamp"], "primaryAction": "build a café menu",
            "secondaryCount": 1, "ambiguityCount": 1, "actionStackCount": 4, "completedCount": 0,
            "parent_pde_id": parent["id"], "folder_name": child["folder_name"]
        }]);
        for arguments in [
            json!({"parent_id": parent["id"]}),
            json!({"parent_pde_id": parent["id"]}),
            json!({"limit": 1}),
        ] {
            assert_eq!(client.text("pde_list", arguments), listed.to_string());
        }
        let id = json!({"id": child["id"]});
        assert_eq!(
            client.text("pde_get", id.clone()),
            sandbox.json(&["get", "latest"]).to_string()
        );
        assert_eq!(
            client.text("pde_export_markdown", id),
            sandbox.pde(&["export", "latest"]).stdout
        );
    }
}

#[test]
fn each_tool_gives_what_its_command_gives() {
    let sandbox = Sandbox::new();
    sandbox.skill("ledger", "Reconcile accounts: invoices, refunds", "Match each refund.");
    sandbox.write("plan.md", "- Reconcile the refunds\n- Water the ferns\n");
    sandbox.write("boxes.md", "- [ ] T001 Dig\n- [ ] T002 Sow\n");
    sandbox.write(".planning/ROADMAP.md", "# Roadmap\n\n### Phase 1: Ledger\n");
    let mut client = Client::open(&sandbox, HANDSHAKE);
    let request = "Reconcile the refunds, then test the totals";
    let plan = client.call("pde_plan", json!({"prompt": request}));
    assert_eq!(plan["plan"], sandbox.json(&["decompose", "--no-save", request])["plan"]);
    let cases: [(&str, Value, &[&str]); 12] = [
        (
            "pde_align",
            json!({"draft_file": "plan.md", "top": 1}),
            &["skills", "align", "-f", "plan.md", "--top", "1"],
        ),
        (
            "pde_align",
            json!({"draft": request, "decompose": true}),
            &["skills", "align", "--draft", request, "--decompose"],
        ),
        ("pde_align", json!({"id": "latest"}), &["skills", "align", "latest"]),
        ("pde_skill", json!({"name": "ledger"}), &["skills", "show", "ledger"]),
        ("pde_next", json!({"id": "latest"}), &["next", "latest"]),
        ("pde_tick", json!({"id": "latest", "actions": [1]}), &["tick", "latest", "1"]),
        ("pde_tick", json!({"id": "latest"}), &["tick", "latest", "1"]),
        (
            "pde_tick",
            json!({"draft_file": "boxes.md", "tasks": ["T002"], "actions": [1]}),
            &["tick", "boxes.md", "T001,T002"],
        ),
        ("pde_tree", json!({}), &["tree"]),
        ("pde_validate_plan", json!({"planId": plan["id"]}), &["validate", "latest"]),
        ("pde_project_status", json!({}), &["project", "status"]),
        (
            "get_available_workflows",
            json!({"task_description": "fix a bug"}),
            &["flow", "find", "fix a bug"],
        ),
    ];
    for (tool, arguments, command) in cases {
        let result = client.try_call(tool, arguments);
        assert_eq!(result["structuredContent"], sandbox.json(command), "{tool}");
        assert_eq!(texts(&result["content"], "text"), [result["structuredContent"].to_string()]);
    }
}

#[test]
fn a_workflow_run_is_shared_with_the_command_line() {
    let sandbox = Sandbox::new();
    let mut client = Client::open(&sandbox, STATELESS);
    let run = client.call(
        "select_workflow",
        json!({"workflow_id": "quick-fix", "task_description": "Uploads hang"}),
    );
    for finished in [0, 1, 1] {
        let arguments = json!({"workflow_id": "quick-fix", "current_step": finished, "available_context": ["clue=the pool"]});
        let step = client.call("get_next_step", arguments);
        assert_eq!(
            (&step["run_id"], &step["currentStep"]["stepNumber"]),
            (&run["run_id"], &json!(finished + 1))
        );
    }
    assert_eq!(sandbox.json(&["flow", "show"])["currentStep"]["stepNumber"], 2);
}

#[test]
fn a_bad_call_is_an_error_result_that_names_the_cause() {
    let sandbox = Sandbox::new();
    let mut client = Client::open(&sandbox, HANDSHAKE);
    let cases = [
        ("pde_decompose", json!({"prompt": ""}), "Missing required parameter: prompt"),
        (
            "pde_parse_response",
            json!({"llm_response": "x"}),
            "Missing required: llm_response and original_prompt",
        ),
        ("pde_get", json!({"id": "../x"}), "Decomposition ../x not found"),
        ("pde_gte", json!({}), "Unknown tool: pde_gte\ndid you mean `pde_get`?"),
        (
            "pde_plan",
            json!({"prompt": {"a": 1}}),
            "Error: `prompt` is {\"a\":1}, but must be a string",
        ),
        (
            "pde_plan",
            json!({"prompt": "Dig", "options": {"mapDependencies": 0}}),
            "Error: `options.mapDependencies`",
        ),
        (
            "pde_plan",
            json!({"prompt": "Dig", "options": {"deps": false}}),
            "Error: there is no argument `options.deps`",
        ),
        (
            "pde_plan",
            json!({"prompt": "Dig", "parent_pde_id": "x"}),
            "Error: cannot use the parent",
        ),
        (
            "pde_plan",
            json!({"prompt": "x".repeat(9 << 20)}),
            "Error: the input is over the limit of 8 MiB",
        ),
        ("pde_list", json!({"limit": -1}), "Error: `limit` is -1, but must be a whole number"),
        (
            "pde_list",
            json!({"limt": 1}),
            "Error: there is no argument `limt`\ndid you mean `limit`?",
        ),
        ("pde_list", json!({"workdir": 7}), "Error: `workdir` is 7, but must be a string"),
        ("pde_align", json!({"draft": "Dig", "workdir": "typo"}), "`workdir` is not a folder"),
        (
            "pde_align",
            json!({"draft": "Dig", "scope": "mine"}),
            "Error: `scope` is \"mine\", but must be one of",
        ),
        ("pde_align", json!({}), "Missing required parameter: draft"),
        ("pde_align", json!({"draft_file": "-"}), "no such file"),
        ("pde_validate_plan", json!({}), "Missing required parameter: id"),
        ("pde_skill", json!({"name": "glacier"}), "`glacier`"),
        ("select_workflow", json!({"workflow_id": "glacier"}), "`glacier`"),
        (
            "select_workflow",
            json!({"workflow_id": "quick-fix", "available_context": 7}),
            "`available_context`",
        ),
    ];
    for (tool, arguments, expected) in cases {
        let result = client.try_call(tool, arguments);
        assert_eq!(result["isError"], true, "{expected}");
        let text = texts(&result["content"], "text").join("\n");
        assert!(text.contains(expected), "{text}");
    }
    assert!(!sandbox.path(".pde").exists());
    assert_eq!(client.text("pde_list", json!({})), "[]");
}

#[test]
fn an_edit_between_two_calls_is_seen_by_the_second() {
    let sandbox = Sandbox::new();
    sandbox.skill("outdoors", "Prune fruit trees in winter", "");
    let mut client = Client::open(&sandbox, HANDSHAKE);
    let mut align = || client.call("pde_align", json!({"draft": "Measure the glacier retreat"}));
    assert_eq!(align()["tasks"][0]["matched"], false);
    sandbox
        .skill("outdoors", "Measure glacier retreat", "")
        .write(".pde.yaml", "defaults:\n  top: 5\n");
    let second = align();
    assert_eq!(
        (&second["tasks"][0]["matches"][0]["name"], &second["top_k"]),
        (&json!("outdoors"), &json!(5))
    );
}

#[test]
fn the_workdir_is_the_calls_then_the_servers() {
    let sandbox = Sandbox::new();
    sandbox.write("a/.pde/cut.json", "{");
    let mut client = Client::spawn(sandbox.command(&["serve"]).env("PDE_WORKDIR", "a"));
    client.meta = Some(meta(STATELESS));
    client.call("pde_plan", json!({"prompt": "Dig", "workdir": sandbox.path("b")}));
    assert_eq!(sandbox.json(&["list", "-w", "b"])[0]["actions"], 1);
    let listed = client.try_call("pde_list", json!({}));
    let said = texts(&listed["content"], "text");
    assert!(said[0] == "[]" && said[1].starts_with("warning: .pde/cut.json"), "{said:?}");
}

#[test]
fn servers_and_commands_write_at_once_and_lose_nothing() {
    let sandbox = &Sandbox::new();
    let steps: String = (1..=20).map(|number| format!("- Dig bed {number}\n")).collect();
    let parent = sandbox.json(&["decompose", "--no-align", "--draft", &steps]);
    let id = parent["id"].as_str().unwrap();
    std::thread::scope(|scope| {
        for number in 1..=10 {
            scope.spawn(move || {
                let mut client = Client::open(sandbox, STATELESS);
                client.call("pde_parse_response", parse_arguments(&json!(id)));
                client.call("pde_tick", json!({"id": id, "actions": [number]}));
            });
            scope.spawn(move || {
                sandbox.pde_with_stdin(&["parse", "-p", id], reply().to_string()).ok();
                sandbox.pde(&["tick", id, &(number + 10).to_string()]).ok();
            });
        }
    });
    let top = &sandbox.json(&["tree"])["records"][0];
    assert_eq!((top["children"].as_array().unwrap().len(), &top["done"]), (20, &json!(20)));
}

#[test]
fn servers_and_commands_share_a_run_and_lose_no_context() {
    let sandbox = &Sandbox::new();
    sandbox.pde(&["flow", "start", "quick-fix", "Mend the till"]).ok();
    sandbox.pde(&["flow", "next"]).ok();
    std::thread::scope(|scope| {
        for number in 0..6 {
            scope.spawn(move || {
                let context = [format!("note_a{number}")];
                let step = json!({"workflow_id": "quick-fix", "current_step": 1, "available_context": context});
                Client::open(sandbox, STATELESS).call("get_next_step", step);
            });
            scope.spawn(move || {
                let key = format!("note_b{number}");
                sandbox.pde(&["flow", "next", "--step", "1", "--provide", &key]).ok();
            });
        }
    });
    let status = sandbox.json(&["flow", "status"]);
    let keys = status["context"].as_object().unwrap().keys();
    assert_eq!(keys.filter(|key| key.starts_with("note_")).count(), 12);
    assert_eq!(status["finished_steps"], 1);
}

#[test]
fn a_nested_null_is_absent_and_a_tilde_is_home() {
    let sandbox = Sandbox::new();
    let arguments =
        json!({"prompt": "Add a menu", "options": {"extractImplicit": null}, "workdir": "~/proj"});
    let record = Client::open(&sandbox, HANDSHAKE).call("pde_plan", arguments);
    assert_eq!(record["options"]["extractImplicit"], true);
    assert!(sandbox.path("~/proj/.pde").is_dir() && !sandbox.root.join("~").exists());
}

#[test]
fn a_whole_float_is_an_integer() {
    let sandbox = Sandbox::new();
    sandbox.json(&["decompose", "Dig a bed, then plant it"]);
    let mut client = Client::open(&sandbox, HANDSHAKE);
    assert_eq!(client.call("pde_tick", json!({"id": "latest", "actions": [1.0]}))["done"], 1);
    assert_eq!(client.call("pde_tick", json!({"id": "latest", "tasks": [2]}))["done"], 2);
    assert_eq!(client.call("pde_align", json!({"id": "latest", "top": 2.0}))["top_k"], 2);
    assert_eq!(client.try_call("pde_list", json!({"limit": 2.5}))["isError"], true);
}

#[test]
fn a_number_that_is_another_tasks_id_ticks_neither() {
    let sandbox = Sandbox::new();
    let plan = "- [ ] 1. Dig\n  - [ ] 1.1 Mark the plot\n- [ ] 2. Sow\n";
    sandbox.write("tasks.md", plan);
    let mut client = Client::open(&sandbox, HANDSHAKE);
    let refusal = client.text("pde_tick", json!({"draft_file": "tasks.md", "actions": [2]}));
    assert!(refusal.contains("2 is one task's number and another's id"), "{refusal}");
    assert_eq!(sandbox.read("tasks.md"), plan);
    client.call("pde_tick", json!({"draft_file": "tasks.md", "lines": [2]}));
    assert_eq!(client.call("pde_next", json!({"draft_file": "tasks.md"}))["task"]["task"], "Dig");
}
