//! Skills that a harness will not load, or will load as something else.

use super::{NONE, SKILL, SOUND, found};
use crate::support::Sandbox;

const COLON: &str = "---\nname: kiln\ndescription: Fire pottery: bisque, glaze\n---\n";
const SHARED: &str = ".agents/skills/kiln/SKILL.md";

/// "severity rule" for each error and warning in a project that has `files`.
fn judged(files: &[(&str, &str)]) -> Vec<String> {
    let sandbox = Sandbox::new();
    for (file, text) in files {
        sandbox.write(file, text);
    }
    found(&sandbox, &[]).iter().map(|one| one.rsplit_once(' ').unwrap().0.to_owned()).collect()
}

fn with_body(body: &str) -> Vec<String> {
    judged(&[(SKILL, &SOUND.replace("Body", body))])
}

#[test]
fn a_fault_is_an_error_only_where_a_harness_of_the_project_fails() {
    let copilot = (".github/copilot-instructions.md", "");
    assert_eq!(judged(&[(SKILL, COLON)]), ["warning front-matter"]);
    assert_eq!(judged(&[(SKILL, COLON), copilot]), ["error front-matter"]);
    assert_eq!(judged(&[(".gemini/skills/kiln/SKILL.md", COLON), copilot]), NONE);
    Sandbox::new().write(SKILL, COLON).pde(&["check"]).ok().stdout_has("Copilot");

    let (bare, gemini) = ("# Kiln\n\nFire pottery.\n", ("GEMINI.md", ""));
    assert_eq!(judged(&[(SKILL, bare), gemini]), ["warning missing-description"]);
    assert_eq!(judged(&[(SHARED, bare), gemini]), ["error missing-description"]);
}

#[test]
fn a_switch_that_a_harness_of_the_project_ignores_is_named() {
    let manual = SOUND.replace("---\nBody", "disable-model-invocation: true\n---\nBody");
    let (skill, codex) = ((SHARED, manual.as_str()), (".codex/config.toml", ""));
    assert_eq!(judged(&[skill, codex]), ["warning ignored-key"]);
    assert_eq!(judged(&[skill]), NONE);
    assert_eq!(judged(&[(SKILL, &manual), codex]), NONE);
    assert_eq!(judged(&[skill, codex, (".agents/skills/kiln/agents/openai.yaml", "")]), NONE);
}

#[test]
fn a_group_folder_matters_only_to_a_harness_that_looks_one_level_down() {
    let (claude, shared) =
        (".claude/skills/craft/kiln/SKILL.md", ".agents/skills/craft/kiln/SKILL.md");
    assert_eq!(judged(&[(claude, SOUND)]), ["warning unloaded-skill"]);
    assert_eq!(judged(&[(shared, SOUND), ("GEMINI.md", "")]), ["warning unloaded-skill"]);
    for file in [shared, "skills/craft/kiln/SKILL.md", ".claude/skills/_old/kiln/SKILL.md"] {
        assert_eq!(judged(&[(file, SOUND)]), NONE, "{file}");
    }
    let router = "---\nname: craft\ndescription: Choose a craft\n---\nRead skills/kiln.\n";
    let inner = (".claude/skills/craft/skills/kiln/SKILL.md", SOUND);
    assert_eq!(judged(&[(".claude/skills/craft/SKILL.md", router), inner]), NONE);
}

#[cfg(unix)]
#[test]
fn a_link_makes_a_skill_one_that_the_linking_harness_loads() {
    let sandbox = Sandbox::new();
    sandbox.write(".claude/skills/craft/kiln/SKILL.md", SOUND);
    std::os::unix::fs::symlink("craft/kiln", sandbox.path(".claude/skills/kiln")).unwrap();
    assert_eq!(found(&sandbox, &[]), NONE);

    let sandbox = Sandbox::new();
    sandbox.write(SHARED, SOUND.replace("Body", "Gas is $1.50.")).write(".claude/skills/.keep", "");
    assert_eq!(found(&sandbox, &[]), NONE);
    let link = sandbox.path(".claude/skills/kiln");
    std::os::unix::fs::symlink("../../.agents/skills/kiln", link).unwrap();
    assert_eq!(found(&sandbox, &[]), [format!("warning replaced-dollar {SHARED}:5")]);
}

#[test]
fn a_skill_under_another_file_name_is_passed_over() {
    for name in ["skill.md", "SKILLS.md", "kiln.md", "README.md"] {
        let file = format!(".claude/skills/kiln/{name}");
        assert_eq!(judged(&[(&file, SOUND)]), ["warning unloaded-skill"], "{name}");
    }
    assert_eq!(judged(&[(SKILL, SOUND), (".claude/skills/kiln/notes.md", SOUND)]), NONE);
    assert_eq!(judged(&[(".codex/prompts/fire.md", "Fire it")]), ["warning unloaded-skill"]);
    assert_eq!(judged(&[(".claude/skills/shared/notes.md", "# Notes")]), NONE);
}

#[test]
fn a_bundled_file_is_missed_only_where_the_skill_needs_it() {
    let with_bundle = |body: &str| {
        let skill = SOUND.replace("Body", body);
        judged(&[
            (SKILL, &skill),
            (".claude/skills/kiln/scripts/fire.py", ""),
            ("scripts/ci.sh", ""),
        ])
    };
    for body in [
        "Run `${CLAUDE_SKILL_DIR}/scripts/cool.py` last.",
        "```sh\npython \"$SKILL_DIR/tools/cool.py\" --slow\n```",
        "Run `python scripts/cool.py`.",
    ] {
        assert_eq!(with_bundle(body), ["warning missing-bundled-file"], "{body}");
    }
    for body in [
        "Run `${CLAUDE_SKILL_DIR}/scripts/fire.py`, `./scripts/fire.py` and `scripts/ci.sh`.",
        "Save the log as `${CLAUDE_SKILL_DIR}/log.txt`.",
        "Read `${CLAUDE_SKILL_DIR}/local.md` if it exists.",
        "Read `${CLAUDE_SKILL_DIR}/glazes/<name>.md` and `references/cones.md`.",
        "Look at the shop's `tools/scripts/cool.py`.",
        "```markdown\nRun ${CLAUDE_SKILL_DIR}/scripts/yours.py\n```",
    ] {
        assert_eq!(with_bundle(body), NONE, "{body}");
    }
}

#[test]
fn a_dollar_and_a_digit_are_reported_unless_they_are_meant_as_an_argument() {
    for body in ["Gas is $1.50.", "The fee is $2.", "```sql\nWHERE id = $1\n```"] {
        assert_eq!(with_body(body), ["warning replaced-dollar"], "{body}");
    }
    for body in ["Gas is \\$1.50.", "A kiln is $900 or $5k.", "Fire batch $1.", "Use ${1}."] {
        assert_eq!(with_body(body), NONE, "{body}");
    }
    let command = |body| judged(&[(".claude/commands/fire.md", body)]);
    assert_eq!(command("```sh\nawk '{print}' $1\n```"), NONE);
    assert_eq!(command("Run `awk '{print $2}' log`."), ["warning replaced-dollar"]);
}

#[test]
fn a_command_that_is_only_shown_is_told_from_one_that_is_meant() {
    for body in [
        "```markdown\nHeat: !`thermometer`\n```",
        "For example:\n\n```\n!`thermometer`\n```",
        "Write `` !`thermometer` `` there.",
        "Avoid `if !` tests and `!=` too.",
    ] {
        assert_eq!(with_body(body), ["warning example-runs"], "{body}");
    }
    for body in [
        "Heat: !`thermometer`",
        "The state:\n```\n!`git status`\n```",
        "Use `format!` and `vec!`.",
        "```markdown\nHeat: \\!`thermometer`\n```",
    ] {
        assert_eq!(with_body(body), NONE, "{body}");
    }
}
