//! `pde tick`: progress is kept, and nothing else in the files changes.

use serde_json::json;

use super::{file_of, reply, store, text, with_actions};
use crate::support::{FAULTS, Run, Sandbox, in_parallel, snapshot};

#[test]
fn each_tick_shows_what_is_ready() {
    let sandbox = Sandbox::new();
    let record = store(&sandbox, &reply(), &[]);
    let tick = |args: &[&str]| sandbox.json(&[&["tick", "latest"], args].concat());
    assert_eq!(tick(&["1"])["ready"], json!([2, 3]));
    assert_eq!(tick(&["2", "3"])["ready"], json!([4]));
    assert_eq!(tick(&["2", "--undo"])["ready"], json!([2]));
    sandbox.pde(&["get", "latest"]).ok().stdout_has("2 of 4 done").stdout_has("Next: do action 2");
    sandbox.pde(&["tick", "latest", "4"]).ok().stderr_has("waits for action 2, which is not done");
    sandbox.pde(&["tick", "latest", "2", "5"]).exits(1).stderr_has("there is no action 5");
    sandbox.pde(&["tick", "latest", "0"]).exits(1).stderr_has("numbers them from 1");
    sandbox.pde(&["tick", "latest", "2"]).ok().stdout_has("Nothing is left to do.");
    assert_eq!(
        sandbox.read(text(&record, "markdownPath")),
        sandbox.pde(&["export", "latest"]).stdout
    );
}

#[test]
fn an_unclear_dependency_waits_for_all_before_it() {
    let sandbox = Sandbox::new();
    store(&sandbox, &with_actions(&[("Dig", None), ("Sow", None), ("Water", Some("dusk"))]), &[]);
    assert_eq!(sandbox.json(&["tick", "latest", "1"])["ready"], json!([2]));
    sandbox.pde(&["tick", "latest", "2"]).ok().stdout_has("3. Water (west, after \"dusk\")");
}

#[test]
fn only_the_tick_changes_in_either_file() {
    let sandbox = Sandbox::new();
    let json =
        file_of("r", &reply()).replace("0.95", "9.50e-1").replace("  ", "\t").replace('\n', "\r\n");
    let markdown = "# Mine\r\n* [ ] List the dishes (ask the cook)\r\n- [x] Draw the cover\r\n- [ ] Prices\r\n";
    sandbox.write(".pde/1--r/pde-r.json", &json).write(".pde/1--r/pde-r.md", markdown);
    sandbox.pde(&["tick", "r", "1,2"]).ok().stderr_has("the line of action 2 was edited");
    let ticked = json.replacen("\"completed\": false", "\"completed\": true", 2);
    assert_eq!(sandbox.read(".pde/1--r/pde-r.json"), ticked);
    assert_eq!(sandbox.read(".pde/1--r/pde-r.md"), markdown.replace("* [ ]", "* [x]"));
}

#[test]
fn twin_actions_have_a_box_each() {
    let sandbox = Sandbox::new();
    let record = store(&sandbox, &with_actions(&[("# Test", None), ("# Test", None)]), &[]);
    sandbox.pde(&["tick", "latest", "2"]).ok();
    assert!(
        sandbox.read(text(&record, "markdownPath")).ends_with("- [ ] \\# Test\n- [x] \\# Test\n")
    );
}

#[test]
fn a_record_from_a_later_release_is_read_but_not_changed() {
    let sandbox = Sandbox::new();
    let json = file_of("r", &reply()).replace("\"engine\"", "\"format_version\": 2, \"engine\"");
    sandbox.write(".pde/1--r/pde-r.json", &json);
    sandbox.pde(&["get", "r"]).ok().stderr_has("upgrade pde");
    sandbox.pde(&["tick", "r", "1"]).exits(1).stderr_has("later release");
    assert_eq!(sandbox.read(".pde/1--r/pde-r.json"), json);
}

#[test]
fn twenty_ticks_at_once_are_all_kept() {
    let sandbox = Sandbox::with_git();
    let numbers: Vec<String> = (1..=20).map(|number| number.to_string()).collect();
    let actions: Vec<_> = numbers.iter().map(|number| (number.as_str(), None)).collect();
    // A legacy record, so that the callers also race to give it a folder.
    sandbox.write(".pde/r.json", file_of("r", &with_actions(&actions)));
    in_parallel(&numbers, |number| drop(sandbox.pde(&["tick", "r", number]).ok()));
    assert_eq!(sandbox.json(&["list"])[0]["done"], 20);
    assert_eq!(sandbox.read(".pde/2603040506--r/pde-r.md").matches("[x]").count(), 20);
    assert_eq!(sandbox.git(&["status", "--short", "-uall"]).stdout.lines().count(), 3);
}

#[test]
fn an_interrupted_tick_can_be_run_again() {
    for (fault, code) in FAULTS {
        for (file, writes) in [(".pde/1--r/pde-r.json", 3), (".pde/r.json", 4)] {
            for nth in 1..=writes {
                let sandbox = Sandbox::new();
                sandbox.write(file, file_of("r", &reply()));
                let mut command = sandbox.command(&["tick", "r", "1"]);
                Run::of(command.env(fault, nth.to_string()), b"").exits(code);
                assert_eq!(sandbox.json(&["list"])[0]["done"], 0);
                assert_eq!(sandbox.json(&["tick", "r", "1"])["done"], 1);
                let export = sandbox.pde(&["export", "r"]).stdout.into_bytes();
                assert!(snapshot(&sandbox.root).iter().any(|(_, bytes)| *bytes == export));
            }
        }
    }
}
