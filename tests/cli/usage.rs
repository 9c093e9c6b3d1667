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

#[test]
fn the_top_help_starts_with_the_daily_loop_and_names_every_command_and_alias() {
    let sandbox = Sandbox::new();
    let help = sandbox.pde(&["--help"]).ok().stdout;
    let first_group = help.split("\n\n").nth(2).unwrap();
    assert!(first_group.starts_with("Daily commands:\n  skills align "), "{help}");

    // The help is written out, but this refusal lists what clap really accepts.
    let refusal = sandbox.pde(&["--raw"]).exits(2).stderr;
    let (_, rest) = refusal.split_once("[subcommands: ").unwrap();
    let names: Vec<&str> = rest.split_once(']').unwrap().0.split(", ").collect();
    assert!(names.len() > 20, "{refusal}");
    for name in names {
        let (row, alias) = (format!("\n  {name} "), format!("[alias: {name}]"));
        assert!(help.contains(&row) || help.contains(&alias), "{name} is not in:\n{help}");
    }
}
