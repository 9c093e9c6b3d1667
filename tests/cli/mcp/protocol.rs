//! The protocol in both eras, and what is not a tool.

use serde_json::{Value, json};

use super::{Client, HANDSHAKE, STATELESS, initialize, meta};
use crate::support::{Sandbox, texts};

#[test]
fn the_handshake_agrees_on_a_version() {
    let sandbox = Sandbox::new();
    for (asked, agreed) in
        [("2024-11-05", "2024-11-05"), (HANDSHAKE, HANDSHAKE), ("1999-01-01", HANDSHAKE)]
    {
        let mut client = Client::spawn(&mut sandbox.command(&["mcp"]));
        let result = client.request("initialize", initialize(asked))["result"].take();
        assert_eq!(
            (&result["protocolVersion"], &result["serverInfo"]["name"]),
            (&json!(agreed), &json!("pde"))
        );
        assert_eq!(result["capabilities"], json!({"prompts": {}, "resources": {}, "tools": {}}));
        assert_eq!(client.request("ping", json!({}))["result"], json!({}));
    }
}

#[test]
fn a_stateless_client_needs_no_handshake() {
    let mut client = Client::open(&Sandbox::new(), STATELESS);
    let found = client.request("server/discover", json!({}))["result"].take();
    assert!(found["supportedVersions"].as_array().unwrap().contains(&json!(STATELESS)));
    assert_eq!(client.request("tools/list", json!({}))["result"]["resultType"], "complete");
    client.meta = Some(meta("2099-01-01"));
    assert_eq!(client.request("tools/list", json!({}))["error"]["code"], -32022);
    client.meta = None;
    assert_eq!(client.request("tools/list", json!({}))["error"]["code"], -32602);
}

#[test]
fn every_tool_has_plain_schemas_and_says_whether_it_writes() {
    let sandbox = Sandbox::new();
    let tools =
        Client::open(&sandbox, HANDSHAKE).request("tools/list", json!({}))["result"]["tools"]
            .take();
    let mut writers = Vec::new();
    for tool in tools.as_array().unwrap() {
        assert!(tool["description"].as_str().unwrap().len() < 200);
        assert_eq!(tool["outputSchema"]["type"], "object");
        let input = &tool["inputSchema"];
        let properties = input["properties"].as_object().unwrap();
        assert!(properties.values().all(|property| property["type"].is_string()), "{input}");
        assert!(
            !["$ref", "anyOf", "oneOf", "uint"].iter().any(|odd| input.to_string().contains(odd))
        );
        writers.extend((tool["annotations"]["readOnlyHint"] == false).then_some(&tool["name"]));
    }
    let expected = [
        "pde_plan",
        "pde_parse_response",
        "pde_tick",
        "pde_learn",
        "select_workflow",
        "get_next_step",
    ];
    assert_eq!(json!(writers), json!(expected));
}

#[test]
fn the_resources_and_the_prompt_are_served_in_both_eras() {
    let sandbox = Sandbox::new();
    for (version, not_found) in [(HANDSHAKE, -32002), (STATELESS, -32602)] {
        let mut client = Client::open(&sandbox, version);
        let listed = client.request("resources/list", json!({}))["result"]["resources"].take();
        let read = |uri| {
            let contents =
                client.request("resources/read", json!({"uri": uri}))["result"]["contents"].take();
            serde_json::from_str(texts(&contents, "text")[0]).unwrap()
        };
        let contents: Vec<Value> = texts(&listed, "uri").into_iter().map(read).collect();
        let action = json!({"text": "string", "direction": "east|south|west|north", "dependency": "string|null", "completed": "boolean"});
        assert_eq!(contents[0]["schema"]["actionStack"], json!([action]));
        assert_eq!(contents[0]["schema"]["directions"]["north"][0]["confidence"], "0.0-1.0");
        assert_eq!(contents[1]["west"]["name"], "VALIDATION");
        assert_eq!(contents[2]["WEST"]["ceremonyType"], "talking_circles");
        assert_eq!(
            client.request("resources/read", json!({"uri": "pde://x"}))["error"]["code"],
            not_found
        );

        let mut prompt = |arguments| {
            client.request("prompts/get", json!({"name": "pde-decompose", "arguments": arguments}))
        };
        let reply = prompt(json!({"userPrompt": "Mend the gate", "mapDependencies": "false"}));
        let built = sandbox.json(&["build-prompt", "--no-deps", "Mend the gate"]);
        let text = format!(
            "{}\n\n{}",
            built["systemPrompt"].as_str().unwrap(),
            built["userMessage"].as_str().unwrap()
        );
        assert_eq!(
            reply["result"]["messages"],
            json!([{"role": "user", "content": {"type": "text", "text": text}}])
        );
        assert_eq!(prompt(json!({}))["error"]["code"], -32602);
    }
}

#[test]
fn a_malformed_message_is_answered_and_the_server_lives_on() {
    let sandbox = Sandbox::new();
    let mut client = Client::open(&sandbox, HANDSHAKE);
    let cases = [
        ("hello", json!([null, -32700])),
        ("[]", json!([null, -32600])),
        (r#"{"jsonrpc":"2.0","id":"a"}"#, json!(["a", -32600])),
        (r#"{"jsonrpc":"2.0","id":"b","method":"dance"}"#, json!(["b", -32601])),
        (
            r#"{"jsonrpc":"2.0","id":"c","method":"tools/call","params":{"name":7}}"#,
            json!(["c", -32602]),
        ),
    ];
    for (line, expected) in cases {
        client.send(line);
        let reply = client.receive();
        assert_eq!(json!([reply["id"], reply["error"]["code"]]), expected, "{line}");
    }
    for unanswered in
        ["", r#"{"jsonrpc":"2.0","method":"dance"}"#, r#"{"jsonrpc":"2.0","id":9,"result":{}}"#]
    {
        client.send(unanswered);
    }
    assert_eq!(client.request("ping", json!({}))["result"], json!({}));
}

#[test]
fn all_that_was_sent_before_stdin_closed_is_answered() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pde(&["serve"]).ok().stdout, "");
    let params = json!({"name": "pde_plan", "arguments": {"prompt": "Mend the gate"}, "_meta": meta(STATELESS)});
    let call = |id| {
        json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params}).to_string()
    };
    let run =
        sandbox.pde_with_stdin(&["serve"], (1..=5).map(call).collect::<Vec<_>>().join("\r\n")).ok();
    assert_eq!(run.stdout.lines().filter(|line| line.contains("\"isError\":false")).count(), 5);
    let cancel = r#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}"#;
    sandbox.pde_with_stdin(&["serve"], format!("{}\n{}\n{cancel}\n", call(1), call(1))).ok();
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_is_a_failure() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("sh");
    command.args(["-c", "pde serve >/dev/full"]);
    let ping = br#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#;
    crate::support::Run::of(&mut command, ping).exits(1).stderr_has("cannot write the output");
}
