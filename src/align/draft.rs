//! Aligns a draft as a whole: what its dialect allows, and what reading it had to say.

use super::pass::align_request;
use super::request::{Request, Subject};
use super::{Alignment, Options};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::files;
use crate::limits::ADVISED_TASKS;
use crate::plan::Plan;
use crate::surface::{Selection, Surface};

pub fn align_draft(
    mut draft: Plan,
    workspace: &Workspace,
    selection: &Selection,
    options: &Options,
) -> Result<Alignment> {
    let mut diagnostics = std::mem::take(&mut draft.diagnostics);
    let (dialect, count) = (draft.dialect, draft.tasks.len());
    let most = options.max_tasks.filter(|&most| most > 0).unwrap_or(ADVISED_TASKS);
    if count > most {
        let help = format!("split it, or pass --max-tasks {count}");
        // One real plan in six is longer, so a document is only told.
        if !dialect.is_document() {
            return Err(Error::new(format!("draft has {count} tasks — max {most}")).help(help));
        }
        let message =
            format!("the plan has {count} tasks, and more than {most} are hard to follow");
        diagnostics.push(Diagnostic::note("too-many-tasks", message).help(help));
    }
    let options = options.suiting(&[&draft]);
    let (request, surface) = files::both(
        || Request::new(&[Subject::from(&draft)], &options),
        || Surface::find(workspace, selection),
    );
    let (request, surface) = (request?, surface?);
    let mut alignment = align_request(&request, &surface, &options)?;
    surface.drop_later();
    alignment.diagnostics.splice(0..0, diagnostics);
    Ok(alignment)
}
