//! Whether a file that nobody named is certainly a plan.

use std::path::Path;

use super::{Dialect, parse};
use crate::diagnostic::slashed;
use crate::plan::Plan;
use crate::text::{front_matter, markdown};

/// Files that may hold checklists and sample plans without being plans.
const OTHER_DOCUMENTS: &[&str] = &[
    "agents",
    "changelog",
    "changes",
    "claude",
    "contributing",
    "gemini",
    "history",
    "readme",
    "skill",
    "summary",
    "template",
];
/// Folders whose files teach or show plans.
const OTHER_FOLDERS: &[&str] = &[
    "agents",
    "commands",
    "fixtures",
    "issue_template",
    "learnings",
    "mini-prompts",
    "node_modules",
    "prompts",
    "references",
    "rules",
    "skills",
    "templates",
    "testdata",
    "workflows",
];
const PLAN_NAMES: &[&str] = &["plan", "tasks", "todo"];
/// Folders below which the names of folders are those of features.
const PLAN_FOLDERS: &[&str] = &[".planning", ".kiro", ".taskmaster", "openspec", "plans", "specs"];

/// Whether `text`, saved at `path` under the project's root, is certainly a plan.
pub fn is_plan(path: &Path, text: &str) -> bool {
    let path = slashed(path).to_lowercase();
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let ends_in = |words: &[&str]| {
        stem.rsplit(['-', '_', '.', ' ']).next().is_some_and(|word| words.contains(&word))
    };
    let mut outer = folder.split('/').take_while(|name| !PLAN_FOLDERS.contains(name));
    if outer.any(|name| OTHER_FOLDERS.contains(&name))
        || OTHER_DOCUMENTS.contains(&stem)
        || ends_in(&["summary", "template"])
    {
        return false;
    }
    let is_in = |name| folder.split('/').any(|folder| folder == name);
    if extension == "json" {
        // In Task Master's own folder, even a file that no longer parses is its plan.
        let has_ids = |draft: Plan| draft.tasks.iter().any(|task| task.id.is_some());
        return stem == "tasks" && (is_in(".taskmaster") || parse(text, None).is_ok_and(has_ids));
    }
    let is_named = ends_in(PLAN_NAMES) || is_in("plans");
    if !matches!(extension, "md" | "markdown" | "txt" | "") {
        return false;
    }
    let Ok(draft) = parse(text, None) else { return is_named };
    match draft.dialect {
        Dialect::Gsd => is_named || front_matter::parse(text).get("phase").is_some(),
        _ if draft.tasks.is_empty() => false,
        Dialect::Cursor => true,
        Dialect::Superpowers => is_named || text.contains("superpowers:"),
        Dialect::Speckit | Dialect::Kiro | Dialect::Openspec | Dialect::Claude => is_named,
        Dialect::List => {
            let mut items =
                markdown::prose_lines(text).filter_map(|line| markdown::list_item(line.text));
            (PLAN_NAMES.contains(&stem) && draft.diagnostics.is_empty())
                || (is_named && items.any(|item| item.checkbox.is_some()))
        }
        Dialect::Json | Dialect::Taskmaster => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHECKLIST: &str = "# Title\n\n- [ ] Dig\n- [x] Rake\n";
    const ELEMENTS: &str = "<task><name>Dig</name></task>\n";
    const BULLETS: &str = "Our offer to you.\n\n- Free\n- Pro\n";

    #[test]
    fn plans_are_known_by_name_and_content() {
        for (path, text) in [
            ("PLAN.md", CHECKLIST),
            ("TODO", "dig\nrake\n"),
            (".planning/phases/01-a/01-01-PLAN.md", ELEMENTS),
            ("specs/commands/tasks.md", "- [ ] T001 Dig\n"),
            ("docs/plans/pump.md", "### Task 1: Dig\n"),
            (".taskmaster/tasks/tasks.json", "{\"master\":"),
        ] {
            assert!(is_plan(Path::new(path), text), "{path}");
        }
    }

    #[test]
    fn other_files_with_lists_are_not_plans() {
        for (path, text) in [
            ("README.md", CHECKLIST),
            ("docs/plans/README.md", CHECKLIST),
            ("CHANGELOG.md", BULLETS),
            ("docs/pricing-plan.md", BULLETS),
            ("docs/install.md", "## Step 1: Download\n## Step 2: Run\n"),
            (".claude/skills/dig/SKILL.md", CHECKLIST),
            (".claude/commands/plan.md", CHECKLIST),
            ("templates/PLAN.md", ELEMENTS),
            (".vscode/tasks.json", "{\"tasks\": [{\"label\": \"build\"}]}"),
        ] {
            assert!(!is_plan(Path::new(path), text), "{path}");
        }
    }
}
