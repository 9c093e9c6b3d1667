//! `pde check`.

mod collection;
mod commits;
mod files;
mod lessons;
mod loading;
mod plans;
mod reports;
mod repository;
mod skills;

use crate::support::{Run, Sandbox};

const SKILL: &str = ".claude/skills/kiln/SKILL.md";
const SOUND: &str = "---\nname: kiln\ndescription: Fire pottery in a kiln\n---\nBody\n";
const BROKEN: &str = "---\nname: kiln\ndescription: @kiln fires pottery\n---\nBody\n";
const CYCLE: &str = "- [ ] T001 Dig (depends on T002)\n- [ ] T002 Rake (depends on T001)\n";

/// Each error and warning of a run as "severity rule file:line".
fn found(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    all(sandbox, &[args, &["--quiet"]].concat())
}

/// The same with notes.
fn all(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let report = sandbox.pde(&[&["check", "--json"], args].concat()).json();
    let findings = report["findings"].as_array().unwrap_or_else(|| panic!("{report}"));
    let line = |one: &serde_json::Value| {
        let [severity, rule, file] = ["severity", "rule", "file"].map(|k| one[k].as_str().unwrap());
        format!("{severity} {rule} {file}:{}", one["line"])
    };
    findings.iter().map(line).collect()
}

fn commit(sandbox: &Sandbox) -> Run {
    sandbox.git(&["commit", "--quiet", "--message=test"])
}

fn commit_all(sandbox: &Sandbox) -> Run {
    sandbox.git(&["add", "--all"]).ok();
    commit(sandbox)
}

const NONE: [&str; 0] = [];
