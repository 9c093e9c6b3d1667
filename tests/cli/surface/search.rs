//! What the search of a repository finds, and where it does not look.

use serde_json::json;

use super::*;

#[test]
fn a_folder_under_docs_or_a_hidden_one_counts_by_its_name() {
    for (file, listed) in [
        ("docs/skills/deploy.md", "skill deploy"),
        ("docs/skills/changelog.md", "skill changelog"),
        ("docs/ai/skills/deploy/SKILL.md", "skill deploy"),
        (".llm/skills/testing/mocks.md", "skill mocks"),
        (".agent/skills/deploy/SKILL.md", "skill deploy"),
        ("tools/skills/deploy/SKILL.md", "skill deploy"),
        ("skills/deploy.md", "skill deploy"),
        ("docs/team/Lessons_Learned/outage.md", "learning outage"),
        ("docs/architecture/decision-records/gas.md", "learning gas"),
        ("documentation/postmortem/outage.md", "learning outage"),
        (".claude/memory/clay.md", "learning clay"),
        (".lessons/clay.md", "learning clay"),
        ("adr/gas.md", "learning gas"),
        ("ops/runbooks/db/restore.md", "reference db/restore"),
        (".github/playbooks/release.md", "reference release"),
        ("agent-os/standards/naming.md", "reference naming"),
        (".windsurf/rules/tone.md", "rule tone"),
        (".agent/workflows/ship.md", "command ship"),
        (".ai/agents/critic.md", "agent critic"),
    ] {
        let sandbox = Sandbox::new();
        fill(&sandbox, &[file]);
        assert_eq!(listing(&own(&sandbox)), [listed], "{file}");
    }
}

#[test]
fn a_products_own_docs_and_code_are_no_entries() {
    let sandbox = Sandbox::new();
    let others = "docs/guide.md docs/memory.md docs/commands/run.md docs/rules/no-eval.md \
        docs/machine-learning/a.md docs/memory-management/a.md docs/plans/lessons.md solutions/a.md \
        lessons/01.md src/prompts/a.md .github/workflows/a.md tools/a/SKILL.md tools/skills/tests/a/SKILL.md docs/skills/README.md";
    fill(&sandbox, &others.split(' ').collect::<Vec<_>>());
    assert_eq!(files(&own(&sandbox)), [""; 0]);
}

#[test]
fn a_packages_entries_apply_to_its_files() {
    let sandbox = Sandbox::with_git();
    fill(
        &sandbox,
        &["packages/web/.claude/skills/style/SKILL.md", "packages/api/docs/adr/rest.md"],
    );
    sandbox.write("packages/api/package.json", "{}");
    sandbox.write(
        "packages/web/.cursor/rules/tsx.mdc",
        "---\nglobs: *.tsx, src/app.ts\n---\nUse hooks here.",
    );
    let all = index(&sandbox, &[]);
    assert_eq!(texts(&all["entries"], "scope"), ["packages/web", "packages/api", "packages/web"]);
    assert_eq!(
        entry(&all, "tsx")["paths"],
        json!(["packages/web/**/*.tsx", "packages/web/src/app.ts"])
    );
    let inside = index(&sandbox, &["--workdir", "packages/web"]);
    assert_eq!(entry(&inside, "style")["scope"], json!(null));
}

#[test]
fn ignored_vendored_and_foreign_folders_are_not_searched() {
    let sandbox = Sandbox::with_git();
    let folders = "kept out/a apps/gen apps/gen-too private left node_modules/a vendor/a \
        third_party/a tests/fixtures/a clone .claude/worktrees/a";
    for folder in folders.split(' ') {
        fill(
            &sandbox,
            &[&format!("{folder}/.claude/skills/a/SKILL.md"), &format!("{folder}/docs/adr/b.md")],
        );
    }
    sandbox
        .write(".gitignore", "*.py[cod]\n/out\nk*/\n!kept/\n")
        .write("apps/.gitignore", "gen*\n")
        .write(".git/info/exclude", "private/\n")
        .write(".pde.yaml", "ignore: [left]")
        .write("clone/.git", "gitdir: elsewhere");
    assert_eq!(
        files(&index(&sandbox, &[])),
        ["kept/.claude/skills/a/SKILL.md", "kept/docs/adr/b.md"]
    );
}

#[test]
fn the_home_folder_is_not_searched_for_packages() {
    let sandbox = Sandbox::new();
    fill(
        &sandbox,
        &[
            "~/.claude/skills/mine/SKILL.md",
            "~/shop/.claude/skills/theirs/SKILL.md",
            "~/docs/adr/gas.md",
        ],
    );
    assert_eq!(
        names(&index(&sandbox, &["--workdir", sandbox.home.to_str().unwrap()])),
        ["mine", "gas"]
    );
}

#[test]
fn a_search_that_reaches_its_limit_says_so_and_still_reads_the_docs() {
    let sandbox = Sandbox::new();
    for number in 0..2100 {
        std::fs::create_dir_all(sandbox.path(&format!("data/{number}"))).unwrap();
    }
    fill(&sandbox, &["docs/team/old/skills/a.md"]);
    let all = index(&sandbox, &[]);
    assert_eq!((names(&all), rules(&all)), (vec!["a"], vec!["search-limit"]));
}
