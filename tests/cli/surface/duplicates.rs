//! What is installed twice, and what only shares a name.

use super::*;

#[test]
fn a_copy_is_one_entry_and_the_nearest_is_kept() {
    let sandbox = Sandbox::new();
    let text = described("Fire pots");
    sandbox
        .write("~/.claude/skills/kiln/SKILL.md", &text)
        .write(".cursor/skills/kiln/SKILL.md", text.replace('\n', "\r\n"))
        .write(".claude/skills/kiln/SKILL.md", &text);
    assert_eq!(files(&index(&sandbox, &[])), [".claude/skills/kiln/SKILL.md"]);
}

#[test]
fn different_entries_with_one_name_stay_apart() {
    let sandbox = Sandbox::new();
    sandbox
        .write(".claude/skills/kiln/SKILL.md", described("Fire pots"))
        .write(".codex/skills/kiln/SKILL.md", described("Fire pots") + "At cone six.\n")
        .write(".claude/references/kiln.md", described("Fire pots"))
        .write("~/.claude/skills/kiln/SKILL.md", described("Dry timber"));
    assert_eq!(
        listing(&index(&sandbox, &[])),
        ["skill kiln", "skill kiln", "skill kiln", "reference kiln"]
    );
}

#[test]
fn a_kits_shims_and_conversions_are_one_command() {
    let sandbox = Sandbox::new();
    sandbox
        .write(".claude/commands/pan/fire.md", described("Fire pots") + "Read .claude/x\n")
        .write(".claude/skills/pan-fire.md", described("Fire pots") + "Run /pan:fire\n")
        .write(
            ".gemini/commands/pan/fire.toml",
            "description = 'Fire pots'\nprompt = 'Read .gemini/x'\n",
        )
        .write(".opencode/commands/pan-fire.md", described("Fire pots") + "Read .opencode/x\n")
        .write(".claude/pan-wizard-core/references/heat.md", "Heat it slowly.\n\nSee .claude/x\n")
        .write(".gemini/pan-wizard-core/references/heat.md", "Heat it slowly.\n\nSee .gemini/x\n");
    let expected = [".claude/commands/pan/fire.md", ".claude/pan-wizard-core/references/heat.md"];
    assert_eq!(files(&index(&sandbox, &[])), expected);
}

#[test]
fn roots_that_overlap_give_each_entry_and_fault_once() {
    let sandbox = Sandbox::new();
    sandbox.skill("kiln", "Fire: pots", "");
    let index = index(&sandbox, &["--source-root", ".", "--source-root", ".claude/skills"]);
    assert_eq!((names(&index), rules(&index)), (vec!["kiln"], vec!["front-matter"]));
}
