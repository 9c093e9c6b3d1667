//! The note of what a session was told, under kills, a full disk and damage.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use crate::support::{Run, Sandbox, in_parallel, snapshot};

const LEDGER: &str = "Reconcile the ledger accounts against the invoices";
const FERRY: &str = "Book the ferry crossing for the vehicles";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .skill("reconcile-ledger", "Reconcile ledger accounts against invoices and refunds", "")
        .skill("ferry-booking", "Book a ferry crossing for people and vehicles", "");
    fs::create_dir(sandbox.path("tmp")).unwrap();
    sandbox
}

fn ask(sandbox: &Sandbox, mut hook: Command, prompt: &str) -> Run {
    let event =
        json!({ "hook_event_name": "UserPromptSubmit", "session_id": "a", "prompt": prompt });
    Run::of(hook.env("TMPDIR", sandbox.path("tmp")), event.to_string().as_bytes())
}

fn gets_a_hint(sandbox: &Sandbox, prompt: &str) -> bool {
    !ask(sandbox, sandbox.command(&["hook"]), prompt).ok().stdout.is_empty()
}

fn note(sandbox: &Sandbox) -> (PathBuf, Vec<u8>) {
    let (name, bytes) = snapshot(&sandbox.path("tmp")).pop().unwrap();
    (sandbox.path("tmp").join(name), bytes)
}

#[test]
fn a_killed_hook_loses_no_hint_and_forgets_none() {
    let sandbox = project();
    assert!(gets_a_hint(&sandbox, LEDGER));
    let mut killed = sandbox.command(&["hook"]);
    killed.env("PDE_KILL_AT_WRITE", "1");
    ask(&sandbox, killed, FERRY).exits(137);
    assert!(gets_a_hint(&sandbox, FERRY) && !gets_a_hint(&sandbox, LEDGER));
}

#[test]
fn on_a_full_disk_the_hint_is_still_given() {
    let sandbox = project();
    let mut full = sandbox.program("sh");
    full.args(["-c", "trap '' XFSZ; ulimit -f 0; exec pde hook"]);
    ask(&sandbox, full, LEDGER).ok().stdout_has("reconcile-ledger");
    assert!(gets_a_hint(&sandbox, LEDGER) && !gets_a_hint(&sandbox, LEDGER));
}

#[test]
fn a_note_that_is_cut_short_damaged_or_too_large_costs_one_repeat() {
    let sandbox = project();
    assert!(gets_a_hint(&sandbox, LEDGER));
    let (path, whole) = note(&sandbox);
    for damaged in [whole[..whole.len() - 3].to_vec(), b"\0\xff".to_vec(), vec![b'a'; 9 << 20]] {
        fs::write(&path, damaged).unwrap();
        assert!(gets_a_hint(&sandbox, LEDGER) && !gets_a_hint(&sandbox, LEDGER));
    }
}

#[test]
fn hooks_of_one_session_at_once_all_leave_their_mark() {
    let sandbox = project();
    in_parallel([LEDGER, FERRY], |prompt| assert!(gets_a_hint(&sandbox, prompt)));
    assert!(!gets_a_hint(&sandbox, LEDGER) && !gets_a_hint(&sandbox, FERRY));
}
