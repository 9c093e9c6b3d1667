//! Dependencies between files, where each task has a file of its own as in Backlog.md.

use std::fs;
use std::path::{Path, PathBuf};

use crate::plan::{Plan, Task};
use crate::{draft, files};

/// The first open task that the task of `plan` depends on, with its file.
///
/// Such a file lies beside `path`, and its name starts with the task's id. A task that is not
/// there has been moved away as completed or archived, so it holds nothing up.
pub fn open_dependency(path: &Path, plan: &Plan) -> Option<(Task, PathBuf)> {
    let [task] = &plan.tasks[..] else { return None };
    if plan.dialect.name != "backlog" || !task.is_open() || task.depends_on.is_empty() {
        return None;
    }
    let listed = fs::read_dir(path.parent()?).ok()?.flatten();
    let mut siblings = Vec::from_iter(listed.map(|file| file.path()).filter(|file| file != path));
    siblings.sort();
    let open_task = |id: &str, file: &PathBuf| {
        let name = file.file_name()?.to_str()?;
        let (start, rest) = name.split_at_checked(id.len())?;
        if !start.eq_ignore_ascii_case(id) || rest.starts_with(char::is_alphanumeric) {
            return None;
        }
        let other =
            draft::parse(&files::read_text(file).ok()?, Some(plan.dialect)).ok()?.tasks.pop()?;
        let is_meant = other.id.as_ref()?.eq_ignore_ascii_case(id);
        (is_meant && other.is_open()).then(|| (other, file.clone()))
    };
    task.depends_on.iter().find_map(|id| siblings.iter().find_map(|file| open_task(id, file)))
}
