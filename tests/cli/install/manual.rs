//! Completion scripts and man pages.

use crate::support::{Run, Sandbox};

#[test]
fn every_shell_completes_the_flags_of_nested_commands() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        Sandbox::new()
            .pde(&["completions", shell])
            .ok()
            .stdout_has("draft-file")
            .stdout_has("dry-run");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_target() {
    let script = "eval \"$(pde completions bash)\"; COMP_WORDS=(pde install git); COMP_CWORD=2
        _pde pde git install; echo \"${COMPREPLY[@]}\"";
    let run = Run::of(Sandbox::new().program("bash").args(["-c", script]), b"").ok();
    assert_eq!(run.stdout, "git-hook\n");
}

#[test]
fn each_command_has_a_man_page() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["man"]).ok().stdout_has(".TH pde 1").stdout_has("pde\\-install(1)");
    sandbox.pde(&["man", "man1"]).ok();
    assert!(sandbox.read("man1/pde-skills-align.1").contains("draft\\-file"));
    assert!(sandbox.read("man1/pde-install.1").contains("git\\-hook"));
}
