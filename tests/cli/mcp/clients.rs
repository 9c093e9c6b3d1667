//! What real clients send, and the small set of tools.

use serde_json::{Value, json};

use super::{Client, HANDSHAKE, STATELESS, initialize, meta};
use crate::support::{Sandbox, texts};

fn call(id: u64, tool: &str, arguments: Value) -> String {
    let params = json!({"name": tool, "arguments": arguments, "_meta": meta(STATELESS)});
    json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params}).to_string()
}

#[test]
fn a_value_may_come_as_a_string_and_gemini_may_add_its_argument() {
    let sandbox = Sandbox::new();
    let mut client = Client::open(&sandbox, HANDSHAKE);
    let plan = json!({"prompt": "Dig a bed, then plant it", "stages": "true",
        "options": "{\"extractImplicit\": false}", "wait_for_previous": true});
    assert_eq!(client.call("pde_plan", plan)["options"]["extractImplicit"], false);
    assert_eq!(client.call("pde_list", json!({"limit": "5"}))["total"], 1);
    for actions in [json!(["1"]), json!("[1]")] {
        assert_eq!(client.call("pde_tick", json!({"id": "latest", "actions": actions}))["done"], 1);
    }
    assert!(client.text("pde_list", json!({"limit": "five"})).contains("must be a whole number"));
    assert_eq!(client.call("pde_align", json!({"draft": "5"}))["top_k"], 3);
}

#[test]
fn half_an_emoji_becomes_a_replacement_character() {
    let sandbox = Sandbox::new();
    let mut client = Client::open(&sandbox, STATELESS);
    let cases = [
        (r"Add \ud83d", "Add \u{fffd}"),
        (r"Add \ude00 and \ud83d\ude00", "Add \u{fffd} and 😀"),
        (r"Add \\ud83d and \ud83d\ud83d\ude00", "Add \\ud83d and \u{fffd}😀"),
    ];
    for (sent, read) in cases {
        client.send(&call(7, "pde_align", json!({"draft": "TEXT"})).replace("TEXT", sent));
        assert_eq!(client.receive()["result"]["structuredContent"]["tasks"][0]["task"], read);
    }
}

#[test]
fn a_call_that_is_cancelled_while_it_waits_never_runs() {
    let sandbox = Sandbox::new();
    let mut client = Client::spawn(sandbox.command(&["serve"]).current_dir(&sandbox.home));
    open_with_roots(&mut client);
    // The first call waits for the client's roots, so the second is sure to be queued.
    let plain = |id: u64, prompt: &str| {
        let params = json!({"name": "pde_plan", "arguments": {"prompt": prompt}});
        json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params}).to_string()
    };
    client.send(&plain(11, "Mend the gate"));
    let question = client.receive();
    client.send(&plain(12, "Paint the fence"));
    for id in [11, 12] {
        let params = json!({"requestId": id});
        let cancel =
            json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params});
        client.send(&cancel.to_string());
    }
    answer_with_root(&mut client, &question, &sandbox);
    assert_eq!(client.receive()["id"], 11, "a call that has started is answered");
    assert_eq!(client.call("pde_list", json!({}))["total"], 1);
}

fn open_with_roots(client: &mut Client) {
    let mut opening = initialize(HANDSHAKE);
    opening["capabilities"] = json!({"roots": {"listChanged": true}});
    client.request("initialize", opening);
    client.send(r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
}

fn answer_with_root(client: &mut Client, question: &Value, sandbox: &Sandbox) {
    assert_eq!(question["method"], "roots/list");
    let path = sandbox.root.to_str().unwrap().replace(' ', "%20").replace('é', "%C3%A9");
    let roots = json!([{"uri": "untitled:a"}, {"uri": format!("file://{path}")}]);
    let answer = json!({"jsonrpc": "2.0", "id": question["id"], "result": {"roots": roots}});
    client.send(&answer.to_string());
}

#[test]
fn a_server_that_starts_at_home_works_in_the_clients_root() {
    let sandbox = Sandbox::new();
    sandbox.json(&["decompose", "Mend the gate"]);
    let mut command = sandbox.command(&["serve", "--workdir", "${workspaceFolder}"]);
    let mut client = Client::spawn(command.current_dir(&sandbox.home));
    open_with_roots(&mut client);
    for _ in 0..2 {
        client.send(
            r#"{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"name":"pde_list"}}"#,
        );
        let question = client.receive();
        answer_with_root(&mut client, &question, &sandbox);
        assert_eq!(client.receive()["result"]["structuredContent"]["total"], 1);
        assert_eq!(client.call("pde_list", json!({}))["total"], 1, "the answer is kept");
        client.send(r#"{"jsonrpc":"2.0","method":"notifications/roots/list_changed"}"#);
        client.request("ping", json!({}));
    }
}

#[test]
fn the_core_tools_cost_under_a_thousand_tokens() {
    let sandbox = Sandbox::new();
    let mut client = Client::spawn(&mut sandbox.command(&["serve", "--tools", "core"]));
    client.meta = Some(meta(STATELESS));
    let tools = client.request("tools/list", json!({}))["result"]["tools"].take();
    let seen = |tool: &Value| json!({"name": tool["name"], "description": tool["description"], "inputSchema": tool["inputSchema"]});
    let bytes = Value::from_iter(tools.as_array().unwrap().iter().map(seen)).to_string().len();
    assert!(bytes < 4000, "{bytes} bytes");
    for name in ["pde_align", "pde_skill", "pde_check", "pde_next", "pde_tick", "pde_learn"] {
        assert!(texts(&tools, "name").contains(&name), "{name}");
    }
    assert_eq!(client.call("pde_align", json!({"draft": "Dig", "top": 1}))["top_k"], 1);
    assert!(client.text("pde_tree", json!({})).starts_with("Unknown tool"));
}

#[test]
fn a_check_is_the_commands_and_its_verdict_comes_first() {
    let sandbox = Sandbox::new();
    let plan = "- [ ] T001 Dig the bed (depends on T009)\n- [ ] T002 Plant the bed\n";
    sandbox.write("PLAN.md", plan);
    let mut client = Client::open(&sandbox, HANDSHAKE);
    let report = client.call("pde_check", json!({"paths": ["PLAN.md"]}));
    assert_eq!(report, sandbox.pde(&["check", "PLAN.md", "--json"]).exits(1).json());
    assert!(client.text("pde_check", json!({"draft": plan})).starts_with(r#"{"passed":false,"#));
    assert!(client.text("pde_check", json!({"paths": ["-"]})).contains("no such file"));
    assert!(client.text("pde_align", json!({"draft": plan})).starts_with(r#"{"coverage":"#));
}

#[test]
fn a_brief_comes_as_text_and_as_json() {
    let sandbox = Sandbox::new();
    sandbox.skill(
        "ledger",
        "Reconcile ledger accounts",
        "## Refunds\nMatch each refund.\n## Ink\nBlue.",
    );
    let (mut client, draft) = (Client::open(&sandbox, HANDSHAKE), "Reconcile the ledger accounts");
    let result = client.try_call("pde_align", json!({"draft": draft, "brief": true}));
    let command = ["skills", "align", "--brief", "--draft", draft];
    assert_eq!(texts(&result["content"], "text"), [sandbox.pde(&command).ok().stdout]);
    assert_eq!(result["structuredContent"], sandbox.json(&command));
    let plan = client.text("pde_plan", json!({"prompt": draft, "brief": true}));
    assert!(plan.starts_with("Stored as ") && plan.contains("\n- ledger (skill, "), "{plan}");
    let part = client.call("pde_skill", json!({"name": "ledger", "task": "Match the refunds"}));
    assert_eq!(part["content"], "(lines 5-6)\n## Refunds\nMatch each refund.\n");
}
