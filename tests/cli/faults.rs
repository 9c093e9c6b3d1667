//! Every command that writes, under faults that the system itself raises.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;

use crate::record::reply;
use crate::support::{PDE, Run, Sandbox, snapshot};

const NOBODY: u32 = 65_534;

/// Each can run after those before it.
const WRITERS: &[&str] = &[
    "decompose --no-align Dig",
    "parse reply.json",
    "tick latest 1",
    "tick tasks.md 1",
    "learn Oil-the-hinge-every-month",
    "export latest --format mermaid --write",
    "flow start quick-fix Mend",
    "flow next",
    "flow skip --reason known",
    "flow stop",
    "project init Shop",
    "project milestone new Export",
    "project phase add Files",
    "project plan add Write",
    "project log design -d Daily",
    "project done 1-1 -d Stream",
    "project milestone complete",
    "project quick new Tidy",
    "project quick done",
    "project config set mode yolo",
    "install claude --hooks",
    "install cursor copilot --hooks",
];

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("reply.json", reply().to_string()).write(".mcp.json", "{\"mine\": 1}\n");
    sandbox.write("tasks.md", "- [ ] Dig\n- [ ] Sow\n");
    sandbox
}

/// Runs each writer under `fault`, which must change nothing, and then without it.
fn lose_nothing(fault: impl Fn(&Sandbox, &[&str])) {
    let sandbox = project();
    let contents = || {
        let mut files = snapshot(&sandbox.root);
        // Locks, and the temporary files of a killed writer, are empty.
        files.retain(|(_, bytes)| !bytes.is_empty());
        files
    };
    for line in WRITERS {
        let (args, before) = (line.split(' ').collect::<Vec<_>>(), contents());
        fault(&sandbox, &args);
        assert!(contents() == before, "pde {line}");
        sandbox.pde(&args).ok();
        assert!(contents() != before, "pde {line} writes nothing");
    }
}

#[test]
fn a_write_that_finds_no_room_changes_nothing() {
    lose_nothing(|sandbox, args| {
        let mut shell = sandbox.program("sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec pde \"$@\"", "sh"]).args(args);
        Run::of(&mut shell, b"").exits(1).stderr_has("file too large");
    });
}

#[test]
fn a_read_only_project_is_named_and_unchanged() {
    lose_nothing(|sandbox, args| {
        let run = |program, args: &[&str]| Run::of(sandbox.program(program).args(args), b"").ok();
        let mut command = sandbox.command(args);
        // Root may write anywhere, and another user may not reach the build folder.
        if sandbox.root.metadata().unwrap().uid() == 0 {
            run("cp", &[PDE, "../pde"]);
            run("chmod", &["-R", "a+rX", ".."]);
            command = sandbox.program("../pde");
            command.args(args).uid(NOBODY).gid(NOBODY);
        }
        run("chmod", &["-R", "a-w", "."]);
        let refused = Run::of(&mut command, b"");
        run("chmod", &["-R", "u+w", "."]);
        refused.exits(1).stderr_has("permission denied").stderr_has("check the permissions");
    });
}

/// Only root can give files away, so for anyone else this checks one owner alone.
#[test]
fn what_is_edited_or_made_belongs_to_the_projects_owner() {
    let sandbox = project();
    let run = |program, args: &[&str]| Run::of(sandbox.program(program).args(args), b"").ok();
    let is_root = sandbox.root.metadata().unwrap().uid() == 0;
    if is_root {
        run("chown", &["-R", "1234:1235", "."]);
    }
    for line in WRITERS {
        sandbox.pde(&line.split(' ').collect::<Vec<_>>()).ok();
    }
    let owner = |path: &std::path::Path| path.metadata().map(|m| (m.uid(), m.gid())).unwrap();
    for entry in walkdir::WalkDir::new(&sandbox.root).into_iter().map(Result::unwrap) {
        assert_eq!(owner(entry.path()), owner(&sandbox.root), "{}", entry.path().display());
    }

    // A third user cannot keep the owner, and so may edit only the files that are shared.
    if is_root {
        run("cp", &[PDE, "../pde"]);
        run("chmod", &["-R", "a+rwX", ".."]);
        let as_other = |line: &str| {
            let mut command = sandbox.program("../pde");
            Run::of(command.args(line.split(' ')).uid(NOBODY).gid(NOBODY), b"")
        };
        run("chmod", &["644", ".planning/config.json"]);
        let set = "project config set mode calm";
        as_other(set).exits(1).stderr_has("its owner 1234:1235 could not be kept");
        assert!(sandbox.read(".planning/config.json").contains("yolo"));
        run("chmod", &["666", ".planning/config.json"]);
        for line in [set, "tick tasks.md 2", "tick latest 2", "uninstall claude"] {
            as_other(line).ok().stderr_has("this shared file is now yours");
        }
        assert!(sandbox.read(".planning/config.json").contains("calm"));
    }
}
