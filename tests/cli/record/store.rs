//! Finding, listing and adding records.

use serde_json::json;

use super::{file_of, reply, store, text};
use crate::support::{FAULTS, Run, Sandbox, in_parallel, saved_forms, snapshot, texts};

#[test]
fn children_nest_in_their_parents_folders() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json(&["list"]), json!([]));
    let top = store(&sandbox, &reply(), &[]);
    let child = store(&sandbox, &reply(), &["--parent", &text(&top, "id")[..8].to_uppercase()]);
    let grandchild = store(&sandbox, &reply(), &["-p", "latest"]);
    let second = store(&sandbox, &reply(), &["-p", text(&top, "folder_name")]);
    let folders = [&top, &child, &grandchild].map(|record| text(record, "folder_name"));
    assert!(sandbox.path(".pde").join(folders.join("/")).is_dir());
    let [a, b, c, d] = [&top, &child, &grandchild, &second].map(|record| text(record, "id"));
    let list = sandbox.json(&["ls"]);
    assert_eq!(texts(&list, "id"), [d, c, b, a]);
    assert_eq!((&list[1]["depth"], &list[1]["parent_pde_id"]), (&json!(2), &json!(b)));
    assert_eq!(
        (&list[1]["primary"], &list[1]["actions"]),
        (&json!("build → a café menu"), &json!(4))
    );
    assert_eq!(texts(&sandbox.json(&["list", "-p", a]), "id"), [d, b]);
    assert_eq!(texts(&sandbox.json(&["tree", b])["records"], "id"), [b, c]);
    sandbox.pde(&["list", "-l", "1"]).ok().stdout_has("3 more");
    sandbox.pde(&["list", "--limit=-1"]).exits(2);
    let lines = [("", a), ("├─ ", b), ("│  └─ ", c), ("└─ ", d)];
    let tree = lines.map(|(lead, id)| format!("{lead}{}  0/4  build → a café menu\n", &id[..8]));
    assert_eq!(sandbox.pde(&["tree"]).ok().stdout, tree.concat());
}

#[test]
fn depth_is_not_bounded_by_the_length_of_a_path() {
    let sandbox = Sandbox::new();
    store(&sandbox, &reply(), &[]);
    (0..25).for_each(|_| drop(store(&sandbox, &reply(), &["-p", "latest"])));
    assert_eq!(sandbox.json(&["list"])[0]["depth"], 25);
    let paths = snapshot(&sandbox.root).into_iter().map(|(path, _)| sandbox.path(&path));
    assert!(paths.into_iter().all(|path| path.as_os_str().len() < 1024));
}

#[test]
fn a_legacy_record_is_a_parent_and_is_never_touched() {
    let sandbox = Sandbox::new();
    let file = file_of("old", &reply());
    sandbox.write(".pde/old.json", &file).write(".pde/old.md", "Mine\n- [ ] List the dishes\n");
    let child = store(&sandbox, &reply(), &["-p", "old"]);
    sandbox.pde(&["export", "old", "--write", "--force"]).exits(1);
    sandbox.pde(&["tick", "old", "1"]).ok().stderr_has("stays as it is");
    assert_eq!(sandbox.read(".pde/old.json"), file);
    assert_eq!(sandbox.read(".pde/old.md"), "Mine\n- [ ] List the dishes\n");
    assert_eq!(sandbox.read(".pde/2603040506--old/pde-old.md"), "Mine\n- [x] List the dishes\n");
    let tree = &sandbox.json(&["tree"])["records"];
    assert_eq!(texts(tree, "id"), ["old", text(&child, "id")]);
    assert_eq!((&tree[0]["done"], &tree[1]["depth"]), (&json!(1), &json!(1)));
}

#[test]
fn a_foreign_or_corrupt_file_is_named_and_hides_nothing() {
    let sandbox = Sandbox::new();
    let good = store(&sandbox, &reply(), &[]);
    sandbox.write(".pde/settings.json", "[1]").write(".pde/1--x/meta.json", "{}");
    sandbox.write(".pde/2--cut/pde-cut.json", "{\n\"id\": ").write(".pde/.runs/r.json", "{}");
    let run = sandbox.pde(&["list", "--json"]).ok();
    assert_eq!(texts(&run.json(), "id"), [text(&good, "id")]);
    assert!(!run.stderr.contains(".runs"));
    run.stderr_has(".pde/settings.json")
        .stderr_has("1--x/meta.json")
        .stderr_has("2--cut/pde-cut.json:2");
    sandbox.pde(&["get", "cut"]).exits(1).stderr_has(".pde/2--cut/pde-cut.json:2: invalid JSON");
    sandbox.pde(&["get", "latest"]).ok().stderr_has("pde-cut.json").stdout_has(text(&good, "id"));
}

#[test]
fn records_that_are_each_others_parents_are_still_listed() {
    let sandbox = Sandbox::new();
    for (id, parent) in [("a", "b"), ("b", "a"), ("c", "c"), ("d", "gone")] {
        let parent = format!("\"parent_pde_id\": \"{parent}\", \"engine\"");
        sandbox.write(
            &format!(".pde/{id}.json"),
            file_of(id, &reply()).replace("\"engine\"", &parent),
        );
    }
    assert_eq!(texts(&sandbox.json(&["tree"])["records"], "id"), ["d", "a", "b", "c"]);
    sandbox.pde(&["tree"]).ok().stdout_has("└─ b");
}

#[test]
fn a_record_opens_however_it_was_saved() {
    for (form, bytes) in saved_forms(&file_of("r", &reply())) {
        let sandbox = Sandbox::new();
        sandbox.write(".pde/1--r/pde-r.json", bytes);
        assert_eq!(sandbox.json(&["list"])[0]["primary"], "build → a café menu", "{form}");
        assert_eq!(sandbox.json(&["tick", "r", "1"])["ready"], json!([2, 3]), "{form}");
        assert_eq!(sandbox.json(&["get", "r"])["result"]["primary"], reply()["primary"], "{form}");
    }
}

#[test]
fn an_id_cannot_leave_the_store() {
    let sandbox = Sandbox::new();
    sandbox.write("x.json", file_of("x", &reply())).write("out/pde-y.json", file_of("y", &reply()));
    sandbox.write(".pde/1--r/pde-r.json", file_of("../../x", &reply()));
    #[cfg(unix)]
    for (target, link) in [("x.json", ".pde/x.json"), ("out", ".pde/1--y")] {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    let before = snapshot(&sandbox.root);
    let absolute = sandbox.path("x");
    for id in ["../x", "..\\x", "1--r/../../x", absolute.to_str().unwrap(), "..", "", "x", "y"] {
        for args in
            [&["get", id][..], &["export", id, "--write"], &["tick", id, "1"], &["tree", id]]
        {
            sandbox.pde(args).exits(1).stderr_has("not found");
        }
        let run = sandbox.pde_with_stdin(&["parse", "-p", id], reply().to_string());
        run.exits(1).stderr_has("cannot use the parent");
    }
    assert_eq!(snapshot(&sandbox.root), before);
    assert_eq!(store(&sandbox, &reply(), &["-p", "r"])["parent_pde_id"], "r");
}

#[test]
fn a_name_that_is_not_one_record_gets_a_way_out() {
    let sandbox = Sandbox::new();
    for id in ["abc-one", "abd-two"] {
        sandbox.write(&format!(".pde/{id}.json"), file_of(id, &reply()));
    }
    sandbox.write("sub/file", "");
    sandbox.pde(&["get", "ab"]).exits(1).stderr_has("abc-one or abd-two");
    sandbox.pde(&["get", "abd-tow"]).exits(1).stderr_has("did you mean `abd-two`?");
    sandbox.pde(&["get", "abc", "-w", "sub"]).exits(1).stderr_has("--workdir");
    sandbox.pde(&["list", "-w", "typo"]).exits(1).stderr_has("typo");
}

#[test]
fn the_workdir_comes_from_the_flag_then_the_environment() {
    let sandbox = Sandbox::new();
    for (flags, variable, folder) in [(&["-w", "a"][..], "b", "a"), (&[], "b", "b"), (&[], "", ".")]
    {
        let mut command = sandbox.command(&[&["parse"], flags].concat());
        Run::of(command.env("PDE_WORKDIR", variable), reply().to_string().as_bytes()).ok();
        assert_eq!(snapshot(&sandbox.path(folder).join(".pde")).len(), 2);
    }
}

#[test]
fn twenty_writers_lose_nothing() {
    let sandbox = Sandbox::new();
    let parent = store(&sandbox, &reply(), &[]);
    in_parallel(0..20, |_| drop(store(&sandbox, &reply(), &["-p", text(&parent, "id")])));
    let tree = sandbox.json(&["tree"]);
    assert_eq!(tree["records"][0]["children"].as_array().unwrap().len(), 20);
    assert_eq!((snapshot(&sandbox.root).len(), &tree["diagnostics"]), (42, &json!([])));
}

#[test]
fn a_killed_writer_or_a_full_disk_leaves_no_half_record() {
    for (fault, code) in FAULTS {
        let sandbox = Sandbox::new();
        let attempt = |nth: usize| {
            let mut command = sandbox.command(&["parse", "--agents-md"]);
            Run::of(command.env(fault, nth.to_string()), reply().to_string().as_bytes())
        };
        for nth in 1..=4 {
            attempt(nth).exits(code);
            assert_eq!(sandbox.json(&["tree"]), json!({"records": [], "diagnostics": []}));
            let left = snapshot(&sandbox.root);
            assert!(left.iter().all(|(path, _)| code == 137 && path.starts_with(".pde/.new-")));
        }
        let two_hours_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(7200);
        for entry in sandbox.path(".pde").read_dir().unwrap() {
            std::fs::File::open(entry.unwrap().path())
                .unwrap()
                .set_modified(two_hours_ago)
                .unwrap();
        }
        attempt(5).ok();
        assert_eq!(snapshot(&sandbox.root).len(), 3);
    }
}

#[test]
fn a_record_larger_than_any_input_opens() {
    let sandbox = Sandbox::new();
    sandbox.write(".pde/r.json", file_of("r", &reply()) + &" ".repeat(9 << 20));
    assert_eq!(sandbox.json(&["list"])[0]["actions"], 4);
    assert!(!sandbox.pde(&["check", ".pde"]).ok().stdout_has("1 record").stdout.contains("limit"));
}

#[test]
fn the_first_format_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/fixtures/formats/record-v1", ".pde");
    let record = sandbox.json(&["get", "latest"]);
    assert_eq!(record["format_version"], 1);
    let stem = format!(".pde/{}/pde-{}", text(&record, "folder_name"), text(&record, "id"));
    assert_eq!(sandbox.pde(&["export", "latest"]).ok().stdout, sandbox.read(&format!("{stem}.md")));
    assert_eq!(sandbox.json(&["validate", "latest"])["coherenceScore"], 100);
    let progress = sandbox.json(&["tick", "latest", "1"]);
    assert_eq!(progress["ready"], json!([2]));
    assert_eq!(progress["actions"][0]["skills"], json!(["migrations"]));
}

#[test]
fn a_damaged_record_is_named_when_it_is_the_only_one() {
    let sandbox = Sandbox::new();
    sandbox.write(".pde/r.json", format!("// mine\n{}", file_of("r", &reply())));
    for command in ["get", "tree", "validate"] {
        sandbox
            .pde(&[command, "latest"])
            .exits(1)
            .stderr_has("r.json:1")
            .stderr_has("JSON has no comments");
    }
}

#[test]
fn no_writer_takes_an_older_record_for_a_damaged_latest() {
    let sandbox = Sandbox::new();
    let damaged = ".pde/2--cut/pde-cut.json";
    let old = file_of("old", &reply()).replace("2026-", "2020-");
    sandbox.write(".pde/1--old/pde-old.json", old).write(damaged, "{");
    let before = snapshot(&sandbox.root);
    let writers: [&[&str]; 4] = [
        &["tick", "latest", "1"],
        &["d", "-p", "latest", "Sow"],
        &["export", "latest", "--write"],
        &["flow", "start", "quick-fix", "--from", "latest"],
    ];
    for args in writers {
        sandbox
            .pde(args)
            .exits(1)
            .stderr_has("pde-cut.json")
            .stderr_has("may be the latest record");
    }
    assert_eq!(snapshot(&sandbox.root), before);
    let file = std::fs::File::options().write(true).open(sandbox.path(damaged)).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    sandbox.pde(writers[0]).ok();
}

#[test]
fn a_folder_above_is_advised_only_if_it_has_records() {
    let sandbox = Sandbox::new();
    sandbox.write("sub/a.txt", "").pde(&["install", "claude"]).ok();
    sandbox.pde(&["get", "latest", "-w", "sub"]).exits(1).stderr_has("there is none here yet");
    store(&sandbox, &reply(), &[]);
    sandbox.pde(&["get", "latest", "-w", "sub"]).exits(1).stderr_has("try `--workdir");
}

#[test]
fn the_workdir_alone_decides_the_skills() {
    let sandbox = Sandbox::with_git();
    let request = "Reconcile the ledger accounts";
    sandbox.skill("ledger", "Reconcile ledger accounts", "").write("../other/a.txt", "");
    let skills = |flags: &[&str]| {
        sandbox.json(&[&["d", request], flags].concat())["plan"]["tasks"][0]["skills"].take()
    };
    assert_eq!(skills(&["-w", "../other"]), json!([]));
    assert_eq!(texts(&skills(&[]), "name"), ["ledger"]);
    let mut align = sandbox.command(&["skills", "align", "latest", "-w", "../my projé"]);
    Run::of(align.current_dir(sandbox.path("../other")), b"").ok().stdout_has("ledger/SKILL.md");
}
