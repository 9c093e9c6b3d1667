//! Arguments that run no command.

use crate::support::Sandbox;

#[test]
fn the_name_of_a_nested_command_points_to_it() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["align", "plan.md"]).exits(2).stderr_has("did you mean `pde skills align`?");
    sandbox.pde(&["status"]).exits(2).stderr_has("`pde flow status` or `pde project status`?");
    let add = "did you mean `pde project phase add` or `pde project plan add`?";
    sandbox.pde(&["project", "add"]).exits(2).stderr_has(add);
    let refusal = sandbox.pde(&["--json", "align"]).exits(2).json();
    assert!(refusal["error"].as_str().unwrap().contains("`pde skills align`"));
}

#[test]
fn a_slip_gets_the_near_name_and_no_command_from_elsewhere() {
    let sandbox = Sandbox::new();
    sandbox.pde(&["chekc"]).exits(2).stderr_has("'check'");
    assert!(!sandbox.pde(&["skills", "list"]).exits(2).stderr.contains("pde list"));
}
