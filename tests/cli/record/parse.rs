//! `pde parse`: good replies in any wrapping are stored, and bad ones are refused by name.

use serde_json::{Value, json};

use super::{reply, store, text, with_actions};
use crate::support::{Sandbox, saved_forms, texts};

#[test]
fn a_reply_is_stored_with_its_plan() {
    let sandbox = Sandbox::new();
    let record = store(&sandbox, &reply(), &[]);
    assert_eq!(record["result"], reply());
    assert_eq!(record["plan"]["waves"], json!([[1, 3], [2], [4]]));
    assert_eq!(record["plan"]["tasks"][3]["implicit"], true);
    let (id, time) = (text(&record, "id"), text(&record, "timestamp"));
    let digits: String = time.chars().filter(char::is_ascii_digit).collect();
    assert_eq!((digits.len(), time.len()), (17, 24));
    let stem = format!(".pde/{}--{id}/pde-{id}", &digits[2..12]);
    assert!(text(&record, "markdownPath").ends_with(&format!("{stem}.md")));
    let file = sandbox.read(&format!("{stem}.json"));
    assert!(file.ends_with('}') && !file.contains("markdownPath"));
    assert_eq!(sandbox.pde(&["get", id, "--json"]).ok().stdout, file + "\n");
}

#[test]
fn the_json_is_found_in_any_ordinary_reply() {
    let sandbox = Sandbox::new();
    let mut result = reply();
    result["ambiguities"][0]["text"] = json!("a ``` fence and a } brace");
    let json = format!("{result:#}");
    let replies = [
        format!("{json}\n\nI hope {{this}} helps."),
        format!("Run:\n```bash\necho ${{HOME}} '{{\"a\": 1}}'\n```\n```JSON\n{json}\n```"),
        format!("<think>{{\"primary\": ...}}</think>\n~~~\n{json}\n~~~"),
        json!({"content": [{"type": "text", "text": json}]}).to_string(),
        json!({"result": result}).to_string(),
        json.replace("\"Give a date\"", "\"Give a date\", // vague"),
        json.replace("\": ", "”: ").replace('"', "“").replace("  ", "\t"),
    ];
    let saved = saved_forms(&replies[1]).into_iter().map(|(_, bytes)| bytes);
    for bytes in replies.iter().map(|reply| reply.clone().into_bytes()).chain(saved) {
        sandbox.write("reply.txt", &bytes);
        let record = sandbox.json(&["p", "-f", "reply.txt"]);
        assert_eq!(record["result"], result, "{}", String::from_utf8_lossy(&bytes));
        assert_eq!(record["prompt"], "(prompt not provided)");
    }
}

#[test]
fn what_is_unambiguous_is_normalised() {
    let loose = json!({
        "Primary": {"action": "ship", "target": "it", "urgency": "Immediate", "confidence": 95},
        "context": {"filesNeeded": "a.rs"},
        "directions": {"EAST": ["Agree the scope"], "Validation": [{"text": "Test", "confidence": "70%"}]},
        "action_stack": [
            "Agree the scope",
            {"task": "Pack", "direction": "NORTH", "dependency": "None", "completed": "true"},
            {"text": "Test", "depends_on": [1, 2]}
        ],
        "mood": "fine"
    });
    let record = store(&Sandbox::new(), &loose, &[]);
    let result = &record["result"];
    let primary =
        json!({"action": "ship", "target": "it", "urgency": "immediate", "confidence": 0.95});
    assert_eq!(result["primary"], primary);
    assert_eq!(result["context"]["files_needed"], json!(["a.rs"]));
    assert_eq!(result["directions"]["west"][0]["confidence"], 0.7);
    assert_eq!(texts(&result["actionStack"], "direction"), ["east", "north", "west"]);
    let packed =
        json!({"text": "Pack", "direction": "north", "dependency": null, "completed": true});
    assert_eq!(result["actionStack"][1], packed);
    assert_eq!(record["plan"]["tasks"][2]["depends_on"], json!([1, 2]));
    assert!(text(&record["diagnostics"][0], "message").ends_with("mood"));
}

#[test]
fn the_rest_is_refused_by_name_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let changed = |pointer: &str, value: Value| {
        let mut result = reply();
        *result.pointer_mut(pointer).unwrap() = value;
        result.to_string()
    };
    let cases = [
        (changed("/primary/target", Value::Null), "`primary.target` is missing"),
        (changed("/primary/urgency", json!("soon")), "`primary.urgency` is \"soon\""),
        (changed("/primary/confidence", json!(7)), "`primary.confidence` is 7"),
        (changed("/secondary/0/confidence", json!("NaN")), "`secondary[0].confidence`"),
        (changed("/actionStack/1", Value::Null), "`actionStack[1].text` is missing"),
        (changed("/actionStack/2/direction", json!("up")), "`actionStack[2].direction`"),
        (changed("/actionStack/2/dependency", json!(9)), "`actionStack[2].dependency` is 9"),
        (changed("/directions", json!({"up": []})), "`directions.up`"),
        (changed("/context/assumptions/0", json!({})), "`context.assumptions[0]`"),
        (with_actions(&[("a", Some("b")), ("b", Some("a"))]).to_string(), "cycle"),
        (
            format!("Here:\n{}", &reply().to_string()[..200]),
            "line 2: the JSON that starts here is never closed",
        ),
        ("{\n\"primary\": {\"action\": ...}}".to_owned(), "line 2: invalid JSON"),
        ("I cannot help with that.".to_owned(), "no JSON object"),
        ("{\"a\":".repeat(100_000), "never closed"),
        (format!("{}1{}", "{\"a\":".repeat(5_000), "}".repeat(5_000)), "recursion limit"),
    ];
    for (reply, cause) in cases {
        sandbox.pde_with_stdin(&["parse", "-"], reply).exits(1).stderr_has(cause);
    }
    assert!(!sandbox.path(".pde").exists());
}

#[test]
fn of_two_answers_the_last_is_used_and_that_is_said() {
    let two = format!("Draft: {}\nFinal: {}", with_actions(&[]), reply());
    let run = Sandbox::new().pde_with_stdin(&["parse"], two).ok();
    run.stderr_has("holds 2 decompositions").stdout_has("a café menu").stderr_has("Stored as ");
}

#[test]
fn the_options_take_effect() {
    let record = store(&Sandbox::new(), &reply(), &["--no-implicit", "--no-deps"]);
    assert_eq!(record["options"], json!({"extractImplicit": false, "mapDependencies": false}));
    assert_eq!(record["result"]["secondary"], json!([]));
    assert_eq!(record["result"]["actionStack"][1]["dependency"], Value::Null);
    assert_eq!(record["plan"]["waves"], json!([[1, 2, 3]]));
}

#[test]
fn the_prompts_own_template_is_no_answer() {
    let sandbox = Sandbox::new();
    let prompt = sandbox.pde(&["build-prompt", "Add a CSV export"]).ok().stdout;
    let parse = |answer: &str| sandbox.pde_with_stdin(&["parse"], format!("{prompt}{answer}"));
    parse("").exits(1).stderr_has("the prompt's own template");
    parse(r#"{"primary": {"action": "add"}}"#).exits(1).stderr_has("`primary.target` is missing");
    assert!(!parse(&reply().to_string()).ok().stdout_has("a café menu").stderr.contains("warning"));
}

#[test]
fn actions_are_found_by_a_plain_name_or_missed_aloud() {
    let sandbox = Sandbox::new();
    let parse = |key: &str| {
        let reply = json!({"primary": {"action": "a", "target": "b"}, key: [{"text": "Write it"}]});
        sandbox.pde_with_stdin(&["parse"], reply.to_string()).ok()
    };
    for key in ["actions", "steps", "tasks"] {
        parse(key).stdout_has("1. Write it");
    }
    parse("chores")
        .stderr_has("warning: the reply has no action")
        .stdout_has("This record has no action.");
}

#[test]
fn no_word_of_an_action_is_lost() {
    let sandbox = Sandbox::new();
    let reply = r#"{"primary": {"action": "a", "target": "b"}, "actionStack": [
        "Match \d+ in \"C:\users\new\\\"", "Don\'t\tstop\_it", {"action": "test", "target": "the parser"}
    ]}
    Or, if you prefer: {"primary": {"action": "c", "target": "d"}}"#;
    let record = sandbox.pde_with_stdin(&["parse", "--json"], reply).ok().json();
    let actions = texts(&record["result"]["actionStack"], "text");
    assert_eq!(actions, [r#"Match \d+ in "C:\users\new\""#, "Don't\tstop_it", "test the parser"]);
}

#[test]
fn a_reply_that_is_nearly_json_is_told_why_not() {
    let cases = [
        ("{'primary': {'action': 'a', 'target': 'b'}, 'context': None}", "double quotes"),
        ("{\"primary\": {\"action\": \"a\nb\", \"target\": \"c\"}}", "line break"),
    ];
    for (reply, cause) in cases {
        Sandbox::new().pde_with_stdin(&["parse"], reply).exits(1).stderr_has(cause);
    }
}
