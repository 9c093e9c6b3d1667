//! What a merge of two branches leaves in the files that `pde` reads.

use super::everything;
use crate::support::Sandbox;

const RECEIPT: &str = ".pde/.install/project.json";

#[test]
fn the_receipts_of_two_branches_are_joined() {
    for style in ["merge", "diff3"] {
        let sandbox = Sandbox::with_git();
        let git = |line: &str| sandbox.git(&line.split(' ').collect::<Vec<_>>());
        git("commit --allow-empty -m Start").ok();
        git("tag start").ok();
        for harness in ["claude", "gemini"] {
            git(&format!("checkout -b {harness} start")).ok();
            sandbox.pde(&["install", harness]).ok();
            git("add -A").ok();
            git("commit -m Install").ok();
        }
        git(&format!("-c merge.conflictStyle={style} merge claude")).exits(1);

        let before = everything(&sandbox);
        sandbox.pde(&["uninstall", "--dry-run"]).ok().stderr_has("merge conflict");
        assert_eq!(everything(&sandbox), before);
        sandbox.pde(&["uninstall"]).ok().stderr_has("what both sides installed is kept");
        for gone in [RECEIPT, ".mcp.json", ".claude", ".gemini"] {
            assert!(!sandbox.path(gone).exists(), "{gone}");
        }
    }
}

#[test]
fn a_conflict_that_cannot_be_joined_is_named_with_its_line() {
    let text = "{\n<<<<<<< HEAD\n\"a\": 1\n=======\n\"a\": 2\n>>>>>>> other\n}\n";
    for (file, command) in [
        (RECEIPT, "install claude"),
        (".mcp.json", "install claude"),
        (".codex/config.toml", "install codex"),
        (".planning/config.json", "project config get"),
    ] {
        let sandbox = Sandbox::with_git();
        let run = sandbox.write(file, text).pde(&command.split(' ').collect::<Vec<_>>());
        run.exits(1).stderr_has(&format!("{file}:2")).stderr_has("merge conflict");
        assert_eq!(sandbox.read(file), text);
    }
}
