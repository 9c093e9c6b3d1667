//! `pde learn`.

use serde_json::{Value, json};

use crate::support::{FAULTS, Run, Sandbox, in_parallel, saved_forms, snapshot, texts};

const GLAZE: &str = "Sieve the celadon glaze twice. Lumps leave pinholes in the kiln.";
const OWN_FILE: &str = ".agents/learnings/sieve-the-celadon-glaze-twice.md";

/// An earlier lesson in each kind of store, and the folder where a new one then goes.
const STORES: [(&str, &str, &str); 5] = [
    (
        "docs/solutions/build-errors/oil-the-hinge.md",
        "---\ntitle: Oil the hinge monthly\n---\nIt squeaks.\n",
        "docs/solutions/best-practices/",
    ),
    (
        ".flow/memory/bug/ui/oil-the-hinge.md",
        "---\ntitle: Oil the hinge monthly\n---\nIt squeaks.\n",
        ".flow/memory/knowledge/best-practices/",
    ),
    (
        ".learnings/LEARNINGS.md",
        "## [LRN-20260105-001] correction\n\n### Summary\nOil the hinge every month\n",
        ".learnings/",
    ),
    (".serena/memories/hinge.md", "# Oil the hinge monthly\n\nIt squeaks.\n", ".serena/memories/"),
    (".claude/learnings/hinge.md", "Oil the hinge every month.\n", ".claude/learnings/"),
];

fn project() -> Sandbox {
    let sandbox = Sandbox::with_git();
    sandbox.skill("ledger", "Reconcile invoices and refunds", "Match each refund.");
    sandbox.write("studio/mixer.rs", "").write("recipes/green.toml", "");
    sandbox
}

fn lessons(sandbox: &Sandbox) -> Vec<Value> {
    let index = sandbox.json(&["skills", "index"]);
    let entries = index["entries"].as_array().unwrap().iter();
    entries.filter(|entry| entry["kind"] == "learning").cloned().collect()
}

fn entry_of(sandbox: &Sandbox, recorded: &Value) -> Value {
    let mut found = lessons(sandbox);
    found.retain(|entry| entry["file"] == recorded["file"]);
    assert_eq!(found.len(), 1, "{recorded} gives {found:?}");
    found.remove(0)
}

/// The files of the entries that match `task`.
fn matches(sandbox: &Sandbox, task: &str) -> Vec<String> {
    let alignment = sandbox.json(&["skills", "align", "--draft", &format!("- [ ] {task}")]);
    texts(&alignment["tasks"][0]["matches"], "file").into_iter().map(str::to_owned).collect()
}

#[test]
fn a_lesson_comes_back_to_a_later_plan() {
    let sandbox = project();
    let run = sandbox.pde(&["learn", GLAZE, "--files", "studio/mixer.rs"]).ok();
    assert_eq!((run.stdout.trim_end(), run.stderr.as_str()), (OWN_FILE, ""));
    assert_eq!(matches(&sandbox, "Mix a new celadon glaze and sieve it"), [OWN_FILE]);
    assert_eq!(matches(&sandbox, "Lower the speed in studio/mixer.rs"), [OWN_FILE]);
    assert!(matches(&sandbox, "Lower the speed in studio/wheel.rs").is_empty());
}

#[test]
fn a_decision_comes_back_to_a_later_plan() {
    let sandbox = project();
    sandbox.write("draft.md", "- [ ] Add a timer to studio/mixer.rs\n");
    let decision = "Weigh the cobalt oxide dry, since damp powder skews the recipe";
    let steps: [&[&str]; 5] = [
        &["init", "Studio"],
        &["milestone", "new", "v1.0 Bowls"],
        &["phase", "add", "Timing"],
        &["plan", "add", "--phase", "1", "--from", "draft.md"],
        &["done", "01-01", "--decision", decision],
    ];
    for step in steps {
        sandbox.pde(&[&["project"], step].concat()).ok();
    }
    for task in ["Weigh out the cobalt oxide powder", "Lower the speed in studio/mixer.rs"] {
        let alignment = sandbox.json(&["skills", "align", "--draft", &format!("- [ ] {task}")]);
        assert_eq!(texts(&alignment["vocabulary"], "description"), [decision], "{task}");
    }
    assert!(matches(&sandbox, "Lower the speed in studio/wheel.rs").is_empty());
}

#[test]
fn a_lesson_joins_the_store_that_the_project_has_and_keeps_every_part() {
    for (file, text, folder) in STORES {
        let sandbox = project();
        sandbox.write(file, text);
        let old = lessons(&sandbox).remove(0);
        let files = ["--files", "studio/mixer.rs", "--files", "recipes", "--files", "kiln/*.log"];
        let ties =
            ["--when", "dipping porcelain bowls", "--supersedes", old["name"].as_str().unwrap()];
        let recorded = sandbox.json(&[&["learn", GLAZE], &files[..], &ties].concat());
        let new_file = recorded["file"].as_str().unwrap();
        assert!(new_file.starts_with(folder) && recorded["diagnostics"] == json!([]), "{recorded}");

        let entry = entry_of(&sandbox, &recorded);
        assert_eq!(entry["name"], recorded["name"]);
        assert!(entry["description"].as_str().unwrap().starts_with("Sieve the celadon"), "{entry}");
        assert_eq!(
            entry["paths"],
            json!(["studio/mixer.rs", "recipes/**", "kiln/*.log"]),
            "{file}"
        );
        assert_eq!(matches(&sandbox, "Dip the porcelain bowls"), [new_file]);
        let old = entry_of(&sandbox, &old);
        assert_eq!((&old["status"], &old["successor"]), (&json!("superseded"), &recorded["name"]));
        assert_eq!(sandbox.read(file), text);
    }
}

#[test]
fn decision_records_and_private_memory_are_never_written_to() {
    let sandbox = project();
    sandbox.write("docs/adr/0001-gas-kiln.md", "# Use a gas kiln\n\nIt is cheaper to run.\n");
    let slug = sandbox.root.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let memory = "---\ndescription: The kiln key is under the mat\n---\nLeft corner.\n";
    sandbox.write(&format!("~/.claude/projects/{slug}/memory/kiln-key.md"), memory);
    let private = lessons(&sandbox).into_iter().find(|entry| entry["private"] == true).unwrap();
    let refused = sandbox.pde(&["learn", GLAZE, "--supersedes", private["name"].as_str().unwrap()]);
    refused.exits(1).stderr_has("private note");
    assert_eq!(sandbox.json(&["learn", GLAZE])["file"], OWN_FILE);
}

#[test]
fn it_names_a_lesson_that_says_much_the_same_and_replaces_no_file() {
    let sandbox = project();
    sandbox.pde(&["learn", GLAZE]).ok();
    let first = sandbox.read(OWN_FILE);
    let reworded = sandbox.pde(&["learn", "Celadon glazes need sieving twice, or lumps remain"]);
    reworded.ok().stdout_has("On the same subject: sieve-the-celadon-glaze-twice");
    let other = sandbox.json(&["learn", "Wax the foot of a pot before it meets the glaze"]);
    assert_eq!(other["similar"], json!([]));

    let again = sandbox.json(&["learn", GLAZE]);
    assert_eq!((&again["file"], &again["created"]), (&json!(OWN_FILE), &json!(false)));
    let namesake =
        sandbox.json(&["learn", "Use mesh 80", "--title", "Sieve the celadon glaze twice"]);
    assert_eq!(namesake["name"], "sieve-the-celadon-glaze-twice-2");
    assert_eq!((sandbox.read(OWN_FILE), lessons(&sandbox).len()), (first, 4));
}

#[test]
fn no_text_leaves_the_folder_or_changes_what_the_file_means() {
    let awkward = [
        "../../../outside",
        "README",
        "Dry it: \"slowly\" # or [not], \\ {at} *all*\u{1b}[2J",
        "---\nstatus: stale\n---\nDry the clay",
        "Dry the clay.\n\n## [LRN-20260101-001] correction\n**Status**: wont_fix\n```\n<!-- open",
        "素焼きの前に粘土を乾かす",
    ];
    for (file, text, folder) in STORES {
        let sandbox = project();
        sandbox.write(file, text);
        for text in awkward {
            let (title, when) = (format!("--title={text}"), format!("--when={text}"));
            let arguments =
                ["learn", "--json", &title, &when, "--files", "studio/mixer.rs", "--", text];
            let recorded = sandbox.pde(&arguments).ok().json();
            let name = recorded["file"].as_str().unwrap().strip_prefix(folder).unwrap();
            let stem = name.strip_suffix(".md").unwrap();
            assert!(stem.chars().all(|c| c.is_alphanumeric() || c == '-'), "{name}");
            let entry = entry_of(&sandbox, &recorded);
            assert_eq!(
                (&entry["status"], &entry["paths"]),
                (&Value::Null, &json!(["studio/mixer.rs"]))
            );
        }
        sandbox.pde(&["check", "--strict"]).ok();
    }
}

#[test]
fn lists_and_code_are_kept_however_the_text_was_saved() {
    let text = "Fire the café's mugs slowly:\n\n- first to 600\n\n```sh\n# warm up\nkiln \\\n  --slow\n```\n";
    for (form, bytes) in saved_forms(text) {
        let sandbox = project();
        let recorded = sandbox.pde_with_stdin(&["learn", "-", "--json"], bytes).ok().json();
        assert_eq!(recorded["name"], "fire-the-cafes-mugs-slowly", "{form}");
        assert!(sandbox.read(recorded["file"].as_str().unwrap()).ends_with(text), "{form}");
    }
}

#[test]
fn files_are_named_from_the_root_wherever_it_runs() {
    let sandbox = project();
    let absolute = sandbox.path("studio/wheel.rs");
    let files = ["mixer.rs", "../recipes/*.toml", "recipes/green.toml", absolute.to_str().unwrap()];
    let mut command = sandbox.command(&["learn", GLAZE, "--json"]);
    command.args(files.map(|file| format!("--files={file}"))).current_dir(sandbox.path("studio"));
    let recorded = Run::of(&mut command, b"").ok().json();
    let expected = ["studio/mixer.rs", "recipes/*.toml", "recipes/green.toml", "studio/wheel.rs"];
    assert_eq!(entry_of(&sandbox, &recorded)["paths"], json!(expected));
    assert_eq!(texts(&recorded["diagnostics"], "message"), ["there is no file `studio/wheel.rs`"]);
}

#[test]
fn bad_input_is_refused_by_cause_and_nothing_is_written() {
    let sandbox = project();
    sandbox.pde(&["learn", GLAZE]).ok();
    let before = snapshot(&sandbox.root);
    let long = "clay ".repeat(4000);
    let cases: [(&[&str], i32, &str); 6] = [
        (&[" \n"], 2, "has no words"),
        (&[&long], 1, "limit of 16 KiB"),
        (&["Wedge it", "--files", "../elsewhere.rs"], 2, "nothing inside the project"),
        (&["Wedge it", "--files", "src/{a,b"], 2, "is no glob"),
        (&["Wedge it", "--supersedes", "sieve-the-celadon"], 1, "did you mean `sieve-the-celadon-"),
        (&["Deprecated: the old wheel"], 1, "start with the rule"),
    ];
    for (arguments, code, cause) in cases {
        sandbox.pde(&[&["learn"], arguments].concat()).exits(code).stderr_has(cause);
    }
    assert!(snapshot(&sandbox.root) == before);
}

#[test]
fn a_lesson_that_no_plan_would_get_draws_a_warning() {
    let sandbox = project();
    sandbox.write(".pde.yaml", "ignore: [\".agents/**\"]\n");
    sandbox.pde(&["learn", GLAZE]).ok().stderr_has("no plan will get it");
}

#[test]
fn parallel_callers_lose_nothing() {
    let sandbox = project();
    let all: Vec<String> = (0..12).map(|cone| format!("Cone {cone} melts this glaze")).collect();
    in_parallel(&all, |text| drop(sandbox.pde(&["learn", text, "--title", "Glaze cones"]).ok()));
    let files = snapshot(&sandbox.path(".agents/learnings"));
    assert_eq!(files.len(), all.len());
    for text in all {
        assert!(files.iter().any(|(_, bytes)| bytes.ends_with(format!("\n{text}\n").as_bytes())));
    }
}

#[test]
fn a_stopped_write_leaves_no_lesson_and_the_next_call_tidies_up() {
    for (fault, code) in FAULTS {
        let sandbox = project();
        Run::of(sandbox.command(&["learn", GLAZE]).env(fault, "1"), b"").exits(code);
        assert_eq!(lessons(&sandbox), Vec::<Value>::new());
        assert_eq!(sandbox.json(&["learn", GLAZE])["file"], OWN_FILE);
        assert_eq!(snapshot(&sandbox.path(".agents")).len(), 1, "{fault}");
    }
}

#[test]
fn the_frozen_samples_in_other_tools_stores_open_whole() {
    let sandbox = project();
    sandbox.copy_in("tests/fixtures/formats/lesson-v1-stores", ".");
    let lessons = lessons(&sandbox);
    assert_eq!(lessons.len(), 4, "{lessons:?}");
    for lesson in lessons {
        assert!(lesson["description"].as_str().unwrap().starts_with("Quench the "), "{lesson}");
        assert_eq!(lesson["paths"], json!(["forge/blade.rs"]), "{lesson}");
    }
}

#[test]
fn the_frozen_sample_opens_whole() {
    let sandbox = project();
    sandbox.copy_in("tests/fixtures/formats/lesson-v1", ".agents/learnings");
    let [new, old] = &lessons(&sandbox)[..] else { panic!("{:?}", lessons(&sandbox)) };
    assert_eq!(new["paths"], json!(["forge/blade.rs", "recipes/**"]));
    assert_eq!((&new["date"], &old["successor"]), (&json!("2026-12-01"), &new["name"]));
    assert_eq!(matches(&sandbox, "Harden the steel"), [".agents/learnings/quench-in-oil.md"]);
}

#[test]
fn an_abbreviation_does_not_end_the_title() {
    let sandbox = project();
    for (title, name) in [
        ("Fire approx. 40 mugs at once", "fire-approx-40-mugs-at-once"),
        ("Weigh wet vs. dry clay (e.g. stoneware)", "weigh-wet-vs-dry-clay-e-g-stoneware"),
    ] {
        let recorded = sandbox.json(&["learn", &format!("{title}. It went wrong once.")]);
        assert_eq!(recorded["file"], format!(".agents/learnings/{name}.md"));
    }
}
