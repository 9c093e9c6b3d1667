//! Whether a file that nobody named is certainly a plan.

use std::path::Path;

use crate::diagnostic::slashed;
use crate::error::Result;
use crate::plan::{Dialect, Plan};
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

/// `parse` reads `text`, and is called only where the path does not settle the matter.
pub fn is_plan(path: &Path, text: &str, parse: impl Fn() -> Result<Plan>) -> bool {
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
        return stem == "tasks" && (is_in(".taskmaster") || parse().is_ok_and(has_ids));
    }
    let is_named = ends_in(PLAN_NAMES) || is_in("plans");
    if !matches!(extension, "md" | "markdown" | "txt" | "") {
        return false;
    }
    let Ok(draft) = parse() else { return is_named };
    match draft.dialect.name {
        "gsd" => is_named || front_matter::parse(text).get("phase").is_some(),
        _ if draft.tasks.is_empty() => false,
        "cursor" => true,
        "superpowers" => is_named || text.contains("superpowers:"),
        "json" | "taskmaster" => false,
        _ if draft.dialect == Dialect::LIST => {
            let mut items =
                markdown::prose_lines(text).filter_map(|line| markdown::list_item(line.text));
            (PLAN_NAMES.contains(&stem) && draft.diagnostics.is_empty())
                || (is_named && items.any(|item| item.checkbox.is_some()))
        }
        _ => is_named,
    }
}
