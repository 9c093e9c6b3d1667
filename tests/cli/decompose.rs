//! `pde decompose` and `pde build-prompt`.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, saved_forms, snapshot, texts};

const REGISTRATION: &str = "Create a user registration form with email validation";
const REST_API: &str = "Create a REST API with user authentication using JWT, connect to PostgreSQL \
    database, write comprehensive tests, and deploy to staging environment";

fn decompose(text: &str, flags: &[&str]) -> Value {
    let args = [&["decompose", "-", "--json", "--no-save"], flags].concat();
    Sandbox::new().pde_with_stdin(&args, text).ok().json()
}

/// Each task as "text | direction | needs".
fn outline(record: &Value) -> Vec<String> {
    let line = |task: &Value| {
        let needs: Vec<String> =
            task["depends_on"].as_array().unwrap().iter().map(Value::to_string).collect();
        let (text, direction) =
            (task["text"].as_str().unwrap(), task["direction"].as_str().unwrap());
        format!("{text} | {direction} | {}", needs.join(" "))
            .trim_end_matches([' ', '|'])
            .to_owned()
    };
    record["plan"]["tasks"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn requests_give_their_tasks() {
    assert_cases(include_str!("../fixtures/decompose/requests.txt"));
}

#[test]
fn typed_prompts_give_their_tasks() {
    assert_cases(include_str!("../fixtures/decompose/typed.txt"));
}

fn assert_cases(cases: &str) {
    let cases = cases.replace('\r', "");
    let mut wrong = Vec::new();
    for case in cases.split("\n\n").skip(1) {
        let lines = case.lines().filter(|line| !line.starts_with('#'));
        let (request, tasks): (Vec<&str>, Vec<&str>) =
            lines.partition(|line| line.starts_with('>'));
        let request =
            request.iter().map(|line| line.get(2..).unwrap_or("")).collect::<Vec<_>>().join("\n");
        let found = outline(&decompose(&request, &[]));
        if found != tasks {
            wrong.push(format!("{request}\n  wanted {tasks:?}\n  found  {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn slips_in_common_verbs_are_mended() {
    let found = outline(&decompose("Reveiw the patch, then delte the branch", &[]));
    assert_eq!(found, ["Review the patch | west", "Delete the branch | north | 1"]);
    for text in ["Publish the library and crate docs", "Visit Rhodes and Crete"] {
        assert_eq!(texts(&decompose(text, &[])["plan"]["tasks"], "text"), [text]);
    }
}

#[test]
fn a_joint_splits_only_between_two_pieces_of_work() {
    let cases: [(&str, &[&str]); 6] = [
        (
            "The parser chokes on a plus sign. Fix it.",
            &["Fix it: The parser chokes on a plus sign"],
        ),
        ("Pause and resume controls would be handy", &["Pause and resume controls would be handy"]),
        ("Shrink the logo, it has to fit the bar", &["Shrink the logo"]),
        (
            "Add paging to the list and cache pages for a day",
            &["Add paging to the list", "Cache pages for a day"],
        ),
        ("Test both glues and keep the best", &["Test both glues", "Keep the best"]),
        ("See if you can break the lock screen", &["Try to break the lock screen"]),
    ];
    for (text, tasks) in cases {
        assert_eq!(texts(&decompose(text, &[])["plan"]["tasks"], "text"), tasks);
    }
}

#[test]
fn the_words_after_a_verb_set_its_direction() {
    let cases = [
        ("Check whether anybody owns the domain", "south"),
        ("Check that the invoice exists", "west"),
        ("Confirm which region we are in", "south"),
        ("Confirm the scope with Ana", "east"),
        ("Review the existing importers", "south"),
        ("Make sense of the crash dump", "south"),
        ("Run a script to count the orphans", "south"),
        ("Could the proxy be causing this?", "south"),
        ("Call out the risks", "south"),
        ("Define the contract between the two services", "east"),
        ("Rank the tickets by impact", "east"),
        ("What are my options for backups?", "east"),
        ("Give feedback on my slides", "west"),
        ("Draft a test plan for the till", "west"),
        ("Try running it without the cache", "west"),
        ("Pick a random tip for the splash screen", "north"),
        ("Explain the offset in a comment", "north"),
    ];
    for (text, direction) in cases {
        let record = decompose(text, &[]);
        assert_eq!(texts(&record["plan"]["tasks"], "direction"), [direction], "{text}");
    }
}

#[test]
fn a_result_has_every_part() {
    let text = "Urgent: we are on Node.js 3.2.0 and src/app.ts leaks. Create src/pool.ts, make db.ts \
        a bit faster with Redis, and open a PR. Do not touch schema.sql or use Docker.";
    let record = decompose(text, &[]);
    let result = &record["result"];
    let primary = json!({"action": "create", "target": "src/pool.ts", "urgency": "immediate", "confidence": 0.93});
    assert_eq!(result["primary"], primary);
    assert_eq!(texts(&result["secondary"], "action"), ["make", "open"]);
    assert_eq!(result["secondary"][0]["confidence"], 0.8);
    assert_eq!(result["context"]["files_needed"], json!(["src/pool.ts", "db.ts", "src/app.ts"]));
    assert_eq!(result["context"]["tools_required"], json!(["Node.js", "Redis"]));
    assert_eq!(result["context"]["assumptions"][0], "We are on Node.js 3.2.0 and src/app.ts leaks");
    let outputs = json!({"artifacts": ["src/pool.ts"], "updates": ["db.ts"], "communications": ["Open a PR"]});
    assert_eq!(result["outputs"], outputs);
    assert_eq!(record["plan"]["constraints"], json!(["Do not touch schema.sql or use Docker"]));
    assert_eq!(
        texts(&result["directions"]["north"], "text"),
        texts(&result["actionStack"], "text")
    );
    assert_eq!(
        result["actionStack"][2]["dependency"],
        "Create src/pool.ts; Make db.ts a bit faster with Redis"
    );
    assert_eq!(
        texts(&result["ambiguities"], "suggestion"),
        ["How much is \"a bit faster\"? Give a number or a range."]
    );
}

#[test]
fn a_forbidden_file_is_no_output() {
    let record = decompose(
        "Move the cache in app.py to the helper in core.py. Leave core.py as it is.",
        &[],
    );
    assert_eq!(record["result"]["outputs"]["updates"], json!(["app.py"]));
}

#[test]
fn a_file_that_is_only_cited_is_no_output() {
    for text in [
        "Copy the fonts from brand.css to site.css",
        "Format site.css and the rest, except brand.css",
        "Change site.css to match brand.css",
    ] {
        let outputs = &decompose(text, &[])["result"]["outputs"];
        let written = [&outputs["updates"], &outputs["artifacts"]].map(Value::to_string).concat();
        assert!(written.contains("site.css") && !written.contains("brand.css"), "{text}");
    }
}

#[test]
fn vague_words_are_questioned_and_their_lookalikes_are_not() {
    let cases = [
        ("Order about forty chairs", Some("about forty")),
        ("Pause for 3ish seconds", Some("3ish")),
        ("Make the image as small as possible", Some("as small as possible")),
        ("Inline the helpers where that is practical", Some("where that is practical")),
        ("Use whichever font you prefer", Some("whichever font you prefer")),
        ("Make the tone less formal", Some("less formal")),
        ("Make the slogan catchier", Some("catchier")),
        ("Write a cover letter. Keep it short.", Some("short")),
        ("Add a banner, nothing flashy", Some("flashy")),
        ("Profile the importer. I suspect the regex is slow.", Some("I suspect")),
        ("Stock the kitchen with rice, beans, olive oil...", Some("olive oil...")),
        ("Index the columns (name, town, ...)", Some("town...")),
        ("Merge it once the graph seems healthy", Some("seems healthy")),
        ("Put the key in the vault or wherever", Some("or wherever")),
        ("Book a room and perhaps a few more desks", Some("perhaps a few")),
        ("Restart the worker, thanks...", None),
        ("Time both codecs and keep the quicker one", None),
        ("Find out whether the licence is suitable", None),
        ("See what you can find in the archive", None),
        ("Write a page about the harbour", None),
        ("Show a warning when required fields are empty", None),
        ("Add two more rows", None),
        ("Rename the supplier identifier", None),
        ("Explain what might trigger the alarm", None),
        ("Which parser is faster?", None),
    ];
    for (text, phrase) in cases {
        let record = decompose(text, &[]);
        let found = texts(&record["result"]["ambiguities"], "text");
        assert_eq!(found.len(), usize::from(phrase.is_some()), "{text}: {found:?}");
        assert!(
            found.iter().zip(phrase).all(|(found, phrase)| found.contains(phrase)),
            "{found:?}"
        );
    }
}

#[test]
fn independent_tasks_share_a_wave() {
    let text = "Create user service, create order service, create product service, then integrate all services";
    let plan = &decompose(text, &[])["plan"];
    assert_eq!(plan["waves"], json!([[1, 2, 3], [4]]));
    assert_eq!(plan["critical_path"], json!([1, 4]));
}

#[test]
fn hedged_work_is_implicit_and_can_be_left_out() {
    let text = "Refactor the parser. Maybe add a cache. Then run the tests.";
    let record = decompose(text, &[]);
    assert_eq!(record["plan"]["tasks"][1]["implicit"], true);
    assert_eq!(record["result"]["secondary"][0]["confidence"], 0.5);
    assert_eq!(texts(&record["result"]["ambiguities"], "text"), ["Maybe: Add a cache"]);
    assert_eq!(
        outline(&decompose(text, &["--no-implicit"])),
        ["Refactor the parser | north", "Run the tests | west | 1"]
    );
}

#[test]
fn no_deps_keeps_the_order_and_drops_the_edges() {
    let record = decompose("Deploy after running the tests", &["--no-deps"]);
    assert_eq!(outline(&record), ["Run the tests | west", "Deploy | north"]);
    assert_eq!(record["result"]["actionStack"][1]["dependency"], Value::Null);
    assert_eq!(record["options"]["mapDependencies"], false);
}

#[test]
fn text_that_is_not_understood_is_one_doubtful_task() {
    let cases = [
        ("The weather was lovely in March.", "no-action"),
        ("Do not touch the schema.", "no-action"),
        ("Corrige el error y luego despliega la web", "not-english"),
        ("修复登录错误然后部署", "not-english"),
    ];
    for (text, rule) in cases {
        let record = decompose(text, &[]);
        assert_eq!(texts(&record["plan"]["tasks"], "text"), [text]);
        assert_eq!(record["result"]["primary"]["confidence"], 0.2);
        assert_eq!(record["diagnostics"][0]["rule"], rule, "{text}");
        assert_eq!(texts(&record["result"]["ambiguities"], "text"), [text]);
    }
}

#[test]
fn a_pronoun_without_a_noun_is_questioned() {
    let result = &decompose("fix it", &[])["result"];
    assert_eq!(result["ambiguities"][0]["suggestion"], "What does \"Fix it\" refer to? Name it.");
}

#[test]
fn the_first_scenario_holds_in_both_views() {
    let record = decompose(REGISTRATION, &["--stages"]);
    assert_eq!(
        outline(&record),
        [
            format!("{REGISTRATION} | north"),
            "Implement and test email validation | west | 1".to_owned()
        ]
    );
    assert_eq!(record["plan"]["tasks"][1]["implicit"], true);
    assert_eq!(texts(&record["stages"], "direction"), ["SOUTH", "WEST"]);
    assert_eq!(record["stages"][0]["tasks"][0]["intentType"], "CREATION");
    assert_eq!(record["stages"][1]["tasks"][0]["intentType"], "VALIDATION");
    assert_eq!(record["overallIntention"], REGISTRATION.replace("Create", "create"));
    assert_eq!([&record["planId"], &record["workflowId"]], [&record["id"]; 2]);
}

#[test]
fn the_second_scenario_holds_in_both_views() {
    let record = decompose(REST_API, &["--stages"]);
    let tasks = [
        "Create a REST API with user authentication using JWT | north",
        "Implement user authentication using JWT | north | 1",
        "Connect to PostgreSQL database | north | 1",
        "Write comprehensive tests | west | 2 3",
        "Deploy to staging environment | north | 4",
    ];
    assert_eq!(outline(&record), tasks);
    assert_eq!(texts(&record["stages"], "direction"), ["SOUTH", "WEST", "NORTH"]);
    let types: Vec<_> =
        (0..3).map(|stage| texts(&record["stages"][stage]["tasks"], "intentType")).collect();
    assert_eq!(
        types.concat(),
        ["CREATION", "CREATION", "INTEGRATION", "CREATION", "COMMUNICATION"]
    );
    let metadata = json!({"totalTasks": 5, "parallelizableTasks": 2, "estimatedComplexity": "medium", "hasCycles": false});
    assert_eq!(record["metadata"], metadata);
}

#[test]
fn the_third_scenario_holds_in_both_views() {
    #[rustfmt::skip]
    let cases = [
        ("Analyze the current system architecture and explore potential improvements", "south", ["EAST", "Nitsáhákees", "Thinking & Beginnings", "vision_inquiry", "#FFD700"]),
        ("Build a new authentication module with OAuth2 support", "north", ["SOUTH", "Nahat'á", "Planning & Growth", "wave_counting", "#32CD32"]),
        ("Test the payment gateway integration and verify all edge cases", "west", ["WEST", "Iina", "Living & Action", "talking_circles", "#4682B4"]),
        ("Deploy the application to production and document the release", "north", ["NORTH", "Siihasin", "Assurance & Reflection", "elder_council", "#FFFFFF"]),
    ];
    for (text, direction, stage) in cases {
        let record = decompose(text, &["--stages"]);
        assert!(
            texts(&record["plan"]["tasks"], "direction").iter().all(|&found| found == direction)
        );
        assert_eq!(record["primaryDirection"], stage[0]);
        for (key, value) in
            ["direction", "name", "directionDescription", "ceremonyType", "color"].iter().zip(stage)
        {
            assert_eq!(texts(&record["stages"], key), [value]);
        }
    }
}

#[test]
fn the_scenarios_validate() {
    let sandbox = Sandbox::new();
    for text in [REGISTRATION, REST_API] {
        sandbox.pde(&["decompose", text]).ok().stdout_has("Next: pde validate");
        let report = sandbox.json(&["validate", "latest"]);
        assert_eq!(report["isValid"], true);
        for score in ["coherenceScore", "completenessScore"] {
            assert!(report[score].as_f64().unwrap() >= 80.0, "{report}");
        }
    }
}

#[test]
fn a_draft_keeps_its_tasks_and_its_declared_order() {
    let draft = "# Grow beans\n\n- [x] T001 Dig the bed\n- [ ] T002 [P] Sow beans and water them\n\
        - [ ] T003 [P] Build a trellis\n- [ ] T004 Harvest\n";
    let record = decompose(draft, &[]);
    assert_eq!(record["plan"]["waves"], json!([[1], [2, 3], [4]]));
    assert_eq!(record["plan"]["tasks"][1]["text"], "Sow beans and water them");
    assert_eq!(record["result"]["actionStack"][0]["completed"], true);
}

#[test]
fn a_cycle_in_a_draft_is_named() {
    let draft = "- [ ] T001 Dig (depends on T002)\n- [ ] T002 Sow (depends on T001)\n";
    let record = decompose(draft, &["--stages"]);
    assert_eq!(record["diagnostics"][0]["rule"], "dependency-cycle");
    assert_eq!(record["metadata"]["hasCycles"], true);
}

#[test]
fn a_request_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let text = "Rename the “Cut and Paste” menu. Don’t touch the café page.\n\n•\tfix the footer\n• run the tests\n";
    let tasks = [
        "Rename the “Cut and Paste” menu | north",
        "Fix the footer | north",
        "Run the tests | west | 1 2",
    ];
    for (form, bytes) in saved_forms(text) {
        sandbox.write("request.txt", bytes);
        assert_eq!(
            outline(&sandbox.json(&["decompose", "-f", "request.txt", "--no-save"])),
            tasks,
            "{form}"
        );
    }
}

#[test]
fn a_wrapped_sentence_is_one_sentence() {
    let text = "Add a page that lists every order which a customer has placed, and the\nrefunds too.\nupdate the docs";
    assert_eq!(decompose(text, &[])["plan"]["tasks"][1]["line"], 3);
}

fn with_skills() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.skill("prune-roses", "Prune rose bushes in late winter", "Cut above an outward bud.");
    sandbox.skill("brew-tea", "Brew loose leaf tea", "Warm the pot.");
    sandbox
}

#[test]
fn tasks_carry_their_skills_unless_told_not_to() {
    let sandbox = with_skills();
    let args = ["decompose", "Prune the rose bushes and file the tax return", "--no-save"];
    let tasks = &sandbox.json(&args)["plan"]["tasks"];
    assert_eq!(texts(&tasks[0]["skills"], "name"), ["prune-roses"]);
    assert_eq!(tasks[1]["skills"], json!([]));
    sandbox.pde(&args).ok().stdout_has("skills: prune-roses");
    let unaligned = sandbox.json(&[&args[..], &["--no-align"]].concat());
    assert_eq!(unaligned["plan"]["tasks"][0]["skills"], json!([]));
}

#[test]
fn what_is_printed_is_what_is_stored() {
    let sandbox = Sandbox::new();
    sandbox.write("elsewhere/keep", "");
    let mut command = sandbox.command(&["d", "Fix", "the", "footer", "--json"]);
    let parent = Run::of(command.env("PDE_WORKDIR", "elsewhere"), b"").ok().json();
    let child = sandbox.json(&["decompose", "Darken it", "-w", "elsewhere", "-p", "latest"]);
    assert_eq!(child["parent_pde_id"], parent["id"]);
    let stored = sandbox.json(&["get", parent["id"].as_str().unwrap(), "-w", "elsewhere"]);
    for key in ["prompt", "result", "plan"] {
        assert_eq!(stored[key], parent[key]);
    }
    assert!(!sandbox.path(".pde").exists());
}

#[test]
fn nothing_is_written_without_saving_or_after_an_error() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["decompose", "Fix the footer", "--no-save"]).ok().stdout_has("Not stored");
    sandbox.pde(&["decompose", "Fix the footer", "--parent", "abcd"]).exits(1).stderr_has("abcd");
    sandbox.pde(&["decompose", " "]).exits(1).stderr_has("the request is empty");
    sandbox.pde(&["decompose", "-f", "missing.md"]).exits(1).stderr_has("missing.md");
    sandbox.pde(&["decompose", "text", "-f", "missing.md"]).exits(2);
    sandbox
        .pde_with_stdin(&["decompose"], "Add a row. ".repeat(10_001))
        .exits(1)
        .stderr_has("10,000 tasks");
    assert_eq!(snapshot(&sandbox.root), []);
}

#[test]
fn a_wide_plan_has_few_edges() {
    let text = format!("{}Then {}", "Add a row. ".repeat(300), "run the tests. ".repeat(300));
    let record = decompose(&text, &["--no-align"]);
    let needs = |task: &Value| task["depends_on"].as_array().unwrap().len();
    assert!(record["plan"]["tasks"].as_array().unwrap().iter().map(needs).sum::<usize>() < 1200);
}

#[test]
fn the_prompt_names_the_skills_that_fit() {
    let sandbox = with_skills();
    let prompt = sandbox.json(&["build-prompt", "Prune", "the", "rose", "bushes", "007"]);
    let system = prompt["systemPrompt"].as_str().unwrap();
    assert!(
        system.contains("\n- prune-roses (skill, strong): ")
            && system.contains("\n  Prune rose bushes in late winter\n"),
        "{system}"
    );
    assert_eq!(prompt["userMessage"], "Prompt to decompose:\n\"Prune the rose bushes 007\"");
    assert_eq!(prompt["originalPrompt"], "Prune the rose bushes 007");
    let plain = sandbox
        .pde_with_stdin(
            &["bp", "--no-align", "--no-deps", "--no-implicit"],
            "Prune the rose bushes",
        )
        .ok();
    assert!(!plain.stdout.contains("prune-roses"));
    plain
        .stdout_has("=== USER MESSAGE ===")
        .stdout_has("Every \"dependency\" is null")
        .stdout_has("Every \"implicit\" is false");
}

#[test]
fn the_prompt_keeps_to_the_token_budget() {
    let sandbox = Sandbox::new();
    let plants = ["roses", "apples", "vines", "hedges", "figs", "plums"];
    for plant in plants {
        let description =
            format!("Prune {plant} with care, {}", "at the right time of the year ".repeat(4));
        sandbox.skill(&format!("prune-{plant}"), &description, "");
    }
    let text = plants.map(|plant| format!("Prune the {plant}. ")).concat();
    let count = |budget| {
        sandbox
            .pde(&["bp", &text, "--token-budget", budget])
            .ok()
            .stdout
            .matches("(skill, ")
            .count()
    };
    assert_eq!([count("100"), count("1500")], [1, 6]);
}

#[test]
fn the_shape_in_the_prompt_is_one_that_parse_accepts() {
    let sandbox = Sandbox::new();
    let prompt = sandbox.json(&["build-prompt", "Fix the footer"]);
    let reply = prompt["systemPrompt"].as_str().unwrap().replace("a verb", "fix");
    let record = sandbox.pde_with_stdin(&["parse", "-", "--json"], reply).ok().json();
    assert_eq!(texts(&record["result"]["actionStack"], "text"), ["one step"]);
}

#[test]
fn colour_codes_hide_no_task() {
    let record = decompose("\u{1b}[31mFix the footer\u{1b}[0m and commit", &[]);
    assert_eq!(outline(&record), ["Fix the footer | north", "Commit | north | 1"]);
}

#[test]
fn a_task_that_is_left_out_hands_its_order_on() {
    let prose = "Rename the config module. Then maybe add a cache, and update the logo.";
    let list = "- [ ] 1. Create the schema\n- [ ]* 2. Add seed data (depends on 1)\n\
        - [ ] 3. Draw the logo (depends on 2)";
    let with_rule = "1. Create the schema\n2. Never drop the old table (depends on 1)\n\
        3. Draw the logo (depends on 2)";
    for text in [prose, list, with_rule] {
        assert_eq!(
            decompose(text, &["--no-implicit"])["plan"]["waves"],
            json!([[1], [2]]),
            "{text}"
        );
    }
}

#[test]
fn an_order_word_elsewhere_leaves_building_before_shipping() {
    let tasks = |text| outline(&decompose(text, &[]));
    assert_eq!(
        tasks("Deploy the API. Build the API. Then write the changelog."),
        ["Build the API | north", "Deploy the API | north | 1", "Write the changelog | north | 2"]
    );
    assert_eq!(
        tasks("Deploy the API. Then build the API."),
        ["Deploy the API | north", "Build the API | north | 1"]
    );
}

#[test]
fn a_request_may_open_with_json() {
    let text = r#"{"error":"timeout"} comes back from /login. Fix the handler."#;
    assert_eq!(outline(&decompose(text, &[])), ["Fix the handler | north"]);
    for broken in [r#"["Sow", "Reap""#, r#"["Sow"], "Reap"]"#] {
        Sandbox::new().pde(&["d", broken]).exits(1).stderr_has("invalid JSON");
    }
}

#[test]
fn a_constraint_forbids_or_asks_for_files_and_tools_alike() {
    let cases = [
        ("Stick to Redis.", json!([[], ["Redis"]])),
        ("Use Redis, not Kafka.", json!([[], ["Redis"]])),
        ("Don't use anything but Redis.", json!([[], ["Redis"]])),
        ("Don't use Redis. Never overwrite b.rs.", json!([[], []])),
        ("Leave b.rs alone. Take docs/a.md into account.", json!([["docs/a.md"], []])),
    ];
    for (rule, expected) in cases {
        let context = &decompose(&format!("Add a queue. {rule}"), &[])["result"]["context"];
        assert_eq!(json!([context["files_needed"], context["tools_required"]]), expected, "{rule}");
    }
    let record = decompose("Add a flag to cli.rs. Don't break the tests in cli.rs.", &[]);
    assert_eq!(record["result"]["outputs"]["updates"], json!(["cli.rs"]));
}

#[test]
fn urgency_is_said_of_the_work_and_not_of_its_object() {
    let cases = [
        ("Add an emergency contact field", "session"),
        ("Show ongoing orders on the dashboard", "session"),
        ("Add a low priority label", "session"),
        ("Ship an emergency fix for the login", "immediate"),
        ("We have an urgent login bug. Fix it.", "immediate"),
        ("URGENT restore the backup", "immediate"),
        ("This is urgent\nRestore the backup", "immediate"),
        ("Tidy the logs, low priority", "persistent"),
    ];
    for (text, urgency) in cases {
        assert_eq!(decompose(text, &[])["result"]["primary"]["urgency"], urgency, "{text}");
    }
}

#[test]
fn the_intent_names_what_is_to_be_fixed() {
    let cases = [
        ("Look at the login bug and fix it", "the login bug"),
        ("The till is slow. Find out why, and fix it.", "\"The till is slow\""),
        ("Fix it. We are on Redis 6.", "it"),
    ];
    for (text, target) in cases {
        assert_eq!(decompose(text, &[])["result"]["primary"]["target"], target, "{text}");
    }
}

#[test]
fn a_pasted_trace_gives_files_a_technology_and_a_failure() {
    let text = "Traceback (most recent call last):\n  File \"shop/till.py\", line 12, in total\n  \
        File \"/srv/lib/site-packages/money/sum.py\", line 3, in add\nKeyError: 'pear'\n\n\
        @shop/prices.py bump the version and fix this";
    for (form, bytes) in saved_forms(text) {
        let args = ["decompose", "-f", "prompt.txt", "--no-save"];
        let record = Sandbox::new().write("prompt.txt", bytes).json(&args);
        let tasks = &record["plan"]["tasks"];
        assert_eq!(
            texts(tasks, "text"),
            ["Bump the version", "Fix this: KeyError: 'pear'"],
            "{form}"
        );
        assert_eq!(
            [&tasks[0]["files"], &tasks[1]["files"]],
            [&json!(["shop/prices.py"]), &json!(["shop/till.py"])]
        );
        assert_eq!(tasks[1]["detail"], "Fails with this Python error: KeyError: 'pear'");
        assert_eq!(tasks[1]["line"], 6);
        assert_eq!(record["result"]["context"]["tools_required"], json!(["Python"]));
    }
}

#[test]
fn a_log_of_any_length_is_one_report() {
    let idle = "12:00:01 INFO restart the worker\n".repeat(16_000);
    let record = decompose(&format!("{idle}12:00:02 ERROR disk full\n{idle}"), &["--no-align"]);
    assert_eq!(outline(&record), ["Find and fix: ERROR disk full | north"]);
}

#[test]
fn what_is_ruled_out_keeps_its_negation() {
    let cases = [
        ("Add a form. Let's not validate it.", "Let's not validate it"),
        ("Add a form. No need to validate it.", "No need to validate it"),
        (
            "Add a form. I don't think we need to validate it.",
            "I don't think we need to validate it",
        ),
        ("Add a form.\n\nOut of scope:\n- Validate it", "Out of scope: Validate it"),
        ("Add a form.\n\n## Non-goals\n\nValidate it.", "Non-goals: Validate it"),
        ("Add a form.\n\n**Out of scope:**\n- Validate it", "Out of scope: Validate it"),
        ("Add a form.\n\nOut of scope\n- Validate it", "Out of scope: Validate it"),
        ("Add a form. I'd rather we didn't validate it.", "I'd rather we didn't validate it"),
        ("Add a form. Out of scope: validate it.", "Out of scope: validate it"),
        ("Add a form.\nDon't:\n1. Validate it", "Don't: Validate it"),
    ];
    for (text, constraint) in cases {
        let plan = &decompose(text, &[])["plan"];
        assert!(texts(&plan["tasks"], "text").iter().all(|task| task.starts_with("Add")), "{text}");
        assert_eq!(plan["constraints"], json!([constraint]), "{text}");
    }
}

#[test]
fn a_condition_holds_for_the_rest_of_its_sentence() {
    let tasks = &decompose("If the tests pass, commit and push", &[])["plan"]["tasks"];
    assert_eq!(texts(tasks, "text"), ["Commit if the tests pass", "Push"]);
    assert_eq!(tasks[1]["detail"], "Only if the tests pass");
}

#[test]
fn confidence_falls_with_what_was_not_read_and_says_when_it_is_low() {
    let story = "The old till came from a shop in the north, and its keys were worn smooth. ";
    let texts = [
        "Darken the footer".to_owned(),
        format!("{story}Darken the footer"),
        format!("{story}Darken the footer. Frobnicate the cache."),
        format!("{}Darken the footer. Frobnicate the cache.", story.repeat(6)),
    ];
    let confidence =
        |text: &String| decompose(text, &[])["result"]["primary"]["confidence"].as_f64();
    let found: Vec<_> = texts.iter().map(confidence).collect();
    assert!(found.is_sorted_by(|a, b| a > b), "{found:?}");
    let run = |text: &str| Sandbox::new().pde(&["decompose", "--no-save", "--no-align", text]).ok();
    assert_eq!(run(&texts[0]).stdout_has("north = build or change").stderr, "");
    run(&texts[3]).stderr_has("guessed or left unread").stderr_has("pde build-prompt");
}

#[test]
fn a_correction_that_names_no_other_work_is_kept_and_asked_about() {
    let record = decompose("Weigh the pears and plums. Actually no, just the pears", &[]);
    assert_eq!(outline(&record).len(), 1);
    assert_eq!(record["plan"]["tasks"][0]["detail"], "Actually no, just the pears");
    let asked = texts(&record["result"]["ambiguities"], "text");
    assert_eq!(asked, ["Actually no, just the pears"]);
    assert!(record["result"]["primary"]["confidence"].as_f64().unwrap() < 0.8);
}
