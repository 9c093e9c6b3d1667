//! Which folders are read.

use serde_json::json;

use super::*;
use crate::support::Run;

#[test]
fn a_plain_root_gives_every_kind_and_nothing_from_elsewhere() {
    let sandbox = Sandbox::new();
    fill(
        &sandbox,
        &[
            "kit/rules/tone.md",
            "kit/agents/critic.md",
            "kit/learnings/oven/heat.md",
            "kit/learnings/README.md",
            "kit/references/glaze.md",
            "kit/references/._glaze.md",
            "kit/templates/pots/bowl.md",
            "kit/commands/fire.MD",
            "kit/skills/kiln/SKILL.md",
            "kit/skills/kiln/references/own.md",
            "kit/skills/craft/wheel/skill.md",
            "kit/skills/node_modules/stray/SKILL.md",
            ".claude/skills/project/SKILL.md",
            "~/.claude/skills/user/SKILL.md",
        ],
    );
    let index = index(&sandbox, &["--source-root", "kit"]);
    assert_eq!(
        listing(&index),
        [
            "skill wheel",
            "skill kiln",
            "command fire",
            "template pots/bowl",
            "reference glaze",
            "learning oven/heat",
            "agent critic",
            "rule tone",
        ]
    );
    assert_eq!(files(&index)[1], "skills/kiln/SKILL.md");
    assert_eq!((&index["skipped_roots"], &index["diagnostics"]), (&json!([]), &json!([])));
}

#[test]
fn pan_wizards_layout_gives_its_keys_and_its_text() {
    let sandbox = Sandbox::new();
    let topics =
        json!({"topics": [{"name": "gone", "scope": "internal", "file": "../out.md"}, {}]});
    sandbox
        .write("pan/commands/pan/fire.md", "Fire the big kiln\n")
        .write("pan/pan-wizard-core/learnings/universal/heat.md", "Heat it up slowly\n")
        .write("pan/pan-wizard-core/learnings/index.json", topics.to_string())
        .write("out.md", "Outside the root\n");
    let json = sandbox.pde(&["skills", "index", "--source-root", "pan"]).ok().json();
    let first = json!({
        "kind": "command", "name": "fire", "description": "Fire the big kiln",
        "file": "commands/pan/fire.md", "tokens_est": 5, "origin": "root",
    });
    assert_eq!((&json["entries"][0], &json["total"]), (&first, &json!(2)));
    assert_eq!(json["by_kind"].to_string(), r#"{"command":1,"learning":1}"#);
    let raw = sandbox.pde(&["skills", "index", "--source-root", "pan", "--raw"]).ok().stdout;
    assert_eq!(
        raw.lines().collect::<Vec<_>>(),
        [
            "Skill index (2 entries):",
            "",
            "  [command  ] fire                                     5t  Fire the big kiln",
            "  [learning ] universal/heat                           5t  Heat it up slowly",
            "",
            "Skipped roots (missing/empty): pan-wizard-core/templates, pan-wizard-core/references",
        ]
    );
}

#[test]
fn a_root_may_be_any_folder_on_the_way_to_an_entry() {
    let sandbox = Sandbox::new();
    fill(
        &sandbox,
        &[
            "app/.claude/skills/kiln/SKILL.md",
            "app/.claude/skills/kiln/references/own.md",
            "loose/templates/SKILL.md",
            "loose/wheel/SKILL.md",
            "market/plugins/clay/skills/wedge/SKILL.md",
            "~/.codex/prompts/ship.md",
            "gsd/get-shit-done/templates/plan.md",
            "gsd/commands/gsd/next.md",
        ],
    );
    let found = |root| listing(&index(&sandbox, &["--source-root", root]));
    for root in
        ["app", "app/.claude/", "./app/.claude/skills", "app/.claude/skills/kiln/references/.."]
    {
        assert_eq!(found(root), ["skill kiln"], "{root}");
    }
    assert_eq!(found("loose"), ["skill templates", "skill wheel"]);
    assert_eq!(found("market"), ["skill wedge"]);
    assert_eq!(found("~/.codex"), ["command ship"]);
    assert_eq!(found("gsd"), ["command gsd:next", "template plan"]);
    assert_eq!(found("gsd/commands"), ["command gsd:next"]);
}

#[test]
fn a_mistyped_root_is_said_on_stdout_and_the_others_are_read() {
    let sandbox = Sandbox::new();
    fill(&sandbox, &["toolkit/skills/kiln/SKILL.md", "bare/notes.txt"]);
    let flags = ["--source-root", "tolkit/skills", "--source-root", "toolkit"];
    let both = index(&sandbox, &flags);
    assert_eq!((names(&both), &both["skipped_roots"]), (vec!["kiln"], &json!(["tolkit/skills"])));
    let raw = |root| sandbox.pde(&["skills", "index", "--raw", "--source-root", root]).ok().stdout;
    let missing = raw("tolkit/skills");
    assert!(missing.contains("`tolkit/skills` does not exist"), "{missing}");
    assert!(missing.contains("did you mean `toolkit/skills`?") && missing.contains("(0 entries)"));
    assert!(raw("bare").contains("`bare` holds no entries"));
    assert!(raw("bare/notes.txt").contains("is not a folder"));
}

#[test]
fn each_harness_is_read_in_the_project_and_at_home() {
    let sandbox = Sandbox::new();
    let project = [
        ".agents/skills/a/SKILL.md",
        ".claude/skills/b/SKILL.md",
        ".codex/skills/c/SKILL.md",
        ".gemini/skills/d/SKILL.md",
        ".github/skills/e/SKILL.md",
        ".cursor/skills/f/SKILL.md",
        ".opencode/skill/g/SKILL.md",
        "skills/h/SKILL.md",
        ".github/prompts/i.prompt.md",
        ".claude/gsd-core/references/j.md",
        ".github/agents/k.agent.md",
        ".github/instructions/l.instructions.md",
    ];
    fill(&sandbox, &project);
    fill(&sandbox, &["templates/mail.md", "skills/notes.md", ".github/workflows/ci.md"]);
    fill(
        &sandbox,
        &[
            "~/.agents/skills/m/SKILL.md",
            "~/.codex/skills/.system/n/SKILL.md",
            "~/.copilot/skills/o/SKILL.md",
            "~/.codex/prompts/p.md",
            "~/.config/opencode/commands/q.md",
        ],
    );
    let local = index(&sandbox, &["--scope", "project"]);
    assert_eq!(
        (names(&local).concat().as_str(), files(&local)),
        ("abcdefghijkl", project.to_vec())
    );
    let user = index(&sandbox, &["--scope", "user"]);
    assert_eq!(names(&user).concat(), "mnopq");
    assert!(files(&user).iter().all(|file| sandbox.root.join(file).is_file()));
    assert_eq!(names(&index(&sandbox, &[])).concat(), "abcdefghmnoipqjkl");
}

#[test]
fn the_project_reaches_from_the_working_folder_to_the_repositorys_root() {
    let sandbox = Sandbox::with_git();
    fill(
        &sandbox,
        &[
            "../.claude/skills/outside/SKILL.md",
            ".claude/skills/top/SKILL.md",
            "web/.claude/skills/near/SKILL.md",
            "api/.claude/skills/sibling/SKILL.md",
        ],
    );
    let run = Run::of(sandbox.command(&["skills", "index"]).current_dir(sandbox.path("web")), b"");
    assert_eq!(
        files(&run.ok().json()),
        [
            "web/.claude/skills/near/SKILL.md",
            ".claude/skills/top/SKILL.md",
            "api/.claude/skills/sibling/SKILL.md"
        ]
    );
}

#[test]
fn variables_move_the_users_folders() {
    let sandbox = Sandbox::new();
    fill(
        &sandbox,
        &[
            "~/.claude/skills/left/SKILL.md",
            "~/c/skills/a/SKILL.md",
            "~/g/.gemini/skills/b/SKILL.md",
            "~/x/opencode/skills/c/SKILL.md",
            "~/more/d/SKILL.md",
        ],
    );
    let mut command = sandbox.command(&["skills", "index"]);
    for (variable, folder) in [
        ("CLAUDE_CONFIG_DIR", "~/c"),
        ("GEMINI_CLI_HOME", "~/g"),
        ("XDG_CONFIG_HOME", "~/x"),
        ("COPILOT_SKILLS_DIRS", "~/more"),
    ] {
        command.env(variable, sandbox.path(folder));
    }
    assert_eq!(names(&Run::of(&mut command, b"").ok().json()), ["a", "b", "c", "d"]);
}

#[test]
fn settings_add_roots_and_leave_things_out() {
    let sandbox = Sandbox::new();
    let settings =
        "roots: [kit, gone]\nignore: [old-*, .cursor/, /kit/references/*.md, ~/.codex, '[']\n";
    fill(
        sandbox.write(".pde.yaml", settings),
        &[
            ".claude/skills/kiln/SKILL.md",
            ".claude/skills/old-kiln/SKILL.md",
            ".cursor/skills/a/SKILL.md",
            "kit/templates/bowl.md",
            "kit/references/b.md",
            "~/.codex/prompts/c.md",
            "~/.claude/agents/old-d.md",
        ],
    );
    let all = index(&sandbox, &[]);
    assert_eq!(files(&all), [".claude/skills/kiln/SKILL.md", "kit/templates/bowl.md"]);
    assert_eq!(rules(&all), ["ignore-pattern", "missing-root"]);
    assert_eq!(names(&index(&sandbox, &["--source-root", ".cursor"])), ["a"]);
}

#[test]
fn the_built_in_entries_stand_in_until_something_is_installed() {
    let sandbox = Sandbox::new();
    let bare = index(&sandbox, &[]);
    assert!(names(&bare).contains(&"pde-plan"));
    assert!(bare["by_kind"]["reference"].is_u64() && bare["by_kind"]["learning"].is_u64());
    assert_eq!((rules(&bare), &bare["builtin"]), (vec!["builtin-surface"], &json!(true)));
    assert!(
        sandbox.pde(&["skills", "index", "--raw"]).stdout.contains("the built-in ones are used")
    );

    sandbox.copy_in("skills/pde-plan", ".claude/skills/pde-plan");
    assert_eq!(index(&sandbox, &[])["total"], bare["total"]);

    sandbox.skill("kiln", "Fire pots", "");
    assert_eq!(names(&index(&sandbox, &[])), ["kiln", "pde-plan"]);
    let added = index(&sandbox, &["--builtin"]);
    assert_eq!((names(&added).len(), rules(&added)), (names(&bare).len() + 1, vec![]));
    assert_eq!(index(sandbox.write(".pde.yaml", "defaults: {builtin: true}"), &[]), added);
}

#[test]
fn harness_folders_and_kits_may_keep_skills_inside_skills() {
    let sandbox = Sandbox::new();
    for outer in [".agents/skills/pots", "skills/gsd-ns-plan"] {
        fill(&sandbox, &[&format!("{outer}/SKILL.md"), &format!("{outer}/skills/inner/SKILL.md")]);
    }
    assert_eq!(names(&index(&sandbox, &[])), ["pots", "inner", "gsd-ns-plan", "inner"]);
}

#[test]
fn any_folder_of_markdown_is_a_root_and_may_declare_its_kind() {
    let sandbox = Sandbox::new();
    fill(
        &sandbox,
        &["odds/glaze.md", "odds/README.md", "odds/adr/kiln.md", "x/solutions/a/vent.md"],
    );
    let found = |root| listing(&index(&sandbox, &["--source-root", root]));
    assert_eq!(found("odds"), ["reference glaze", "learning kiln"]);
    assert_eq!(found("x/solutions"), ["learning a/vent"]);
    assert_eq!(found("lessons=odds"), ["learning adr/kiln", "learning glaze"]);
    assert_eq!(found("skill=x/solutions/a"), ["skill vent"]);
    let mistyped = index(&sandbox, &["--source-root", "lore=odds"]);
    assert!(texts(&mistyped["diagnostics"], "help")[0].contains("before `=`, write skill"));

    sandbox.write(".pde.yaml", "roots: [rule=odds, {path: x, kind: learning}]");
    assert_eq!(
        listing(&own(&sandbox)),
        ["learning solutions/a/vent", "rule adr/kiln", "rule glaze"]
    );
}
