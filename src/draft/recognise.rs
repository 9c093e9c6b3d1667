//! Whether a file that nobody named is certainly a plan.

use std::path::Path;

use crate::diagnostic::slashed;
use crate::error::Result;
use crate::plan::{Dialect, Plan};
use crate::text::{front_matter, markdown};

/// Files that may hold checklists and sample plans without being plans.
#[rustfmt::skip]
const OTHER_DOCUMENTS: &[&str] = &[
    "agents", "changelog", "changes", "claude", "contributing", "gemini", "history", "readme",
    "skill", "summary", "template",
];
/// Folders whose files teach or show plans.
#[rustfmt::skip]
const OTHER_FOLDERS: &[&str] = &[
    "agents", "commands", "fixtures", "issue_template", "learnings", "lessons", "mini-prompts",
    "node_modules", "prompts", "references", "rules", "skills", "solutions", "templates",
    "testdata", "workflows",
];
const TEXT_EXTENSIONS: &[&str] = &["md", "markdown", "txt", ""];
const DATA_EXTENSIONS: &[&str] = &["json", "yaml", "yml", "csv"];
const PLAN_NAMES: &[&str] = &["plan", "tasks", "todo"];
/// Folders below which the names of folders are those of features.
const PLAN_FOLDERS: &[&str] = &[".planning", ".kiro", ".taskmaster", "openspec", "plans", "specs"];

/// The folder, stem and extension of `path`.
fn parts(path: &str) -> (&str, &str, &str) {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (folder, stem, extension)
}

fn ends_in(stem: &str, words: &[&str]) -> bool {
    stem.rsplit(['-', '_', '.', ' ']).next().is_some_and(|word| words.contains(&word))
}

/// Whether a file called `name` is a plan in any folder, as `PLAN.md` and `TODO` are.
pub fn is_plan_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let (_, stem, extension) = parts(&name);
    ends_in(stem, PLAN_NAMES)
        && (TEXT_EXTENSIONS.contains(&extension)
            || (stem == "tasks" && DATA_EXTENSIONS.contains(&extension)))
}

/// Whether the file at `path` teaches, shows or sums up plans, and so is none.
pub fn is_other_document(path: &str) -> bool {
    let path = path.to_lowercase();
    let (folder, stem, _) = parts(&path);
    let mut outer = folder.split('/').take_while(|name| !PLAN_FOLDERS.contains(name));
    outer.any(|name| OTHER_FOLDERS.contains(&name))
        || OTHER_DOCUMENTS.contains(&stem)
        || ends_in(stem, &["summary", "template"])
}

/// `parse` reads `text`, and is called only where the path does not settle the matter.
pub fn is_plan(path: &Path, text: &str, parse: impl Fn() -> Result<Plan>) -> bool {
    let path = slashed(path).to_lowercase();
    if is_other_document(&path) {
        return false;
    }
    let (folder, stem, extension) = parts(&path);
    let is_in = |name| folder.split('/').any(|folder| folder == name);
    if extension == "json" {
        // In Task Master's own folder, even a file that no longer parses is its plan.
        let has_ids = |draft: Plan| draft.tasks.iter().any(|task| task.id.is_some());
        return stem == "tasks" && (is_in(".taskmaster") || parse().is_ok_and(has_ids));
    }
    let is_named = ends_in(stem, PLAN_NAMES) || is_in("plans");
    if !TEXT_EXTENSIONS.contains(&extension) {
        return false;
    }
    let Ok(draft) = parse() else { return is_named };
    match draft.dialect.name {
        "gsd" => is_named || front_matter::parse(text).get("phase").is_some(),
        _ if draft.tasks.is_empty() => false,
        "backlog" | "bmad" | "compound" | "cursor" | "execplan" => true,
        "superpowers" => is_named || text.contains("superpowers:"),
        "json" | "taskmaster" => false,
        _ if draft.dialect == Dialect::LIST => {
            let mut items =
                markdown::prose_lines(text).filter_map(|line| markdown::list_item(line.text));
            let is_numbered = is_named && draft.tasks.iter().all(|task| task.id.is_some());
            ((PLAN_NAMES.contains(&stem) || is_numbered) && draft.diagnostics.is_empty())
                || (is_named && items.any(|item| item.checkbox.is_some()))
        }
        _ => is_named,
    }
}
