//! Aligns a draft as a whole: what its dialect allows, and what reading it had to say.

use super::request::Request;
use super::{Alignment, Options, align_request};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::draft;
use crate::error::{Error, Result};
use crate::files;
use crate::limits::ADVISED_TASKS;
use crate::plan::{Order, Plan};
use crate::surface::{Selection, Surface};

pub fn align_draft(
    draft: Plan,
    workspace: &Workspace,
    selection: &Selection,
    options: &Options,
) -> Result<Alignment> {
    let Plan { dialect, tasks, mut diagnostics, .. } = draft;
    let count = tasks.len();
    if count == 0 {
        let cause =
            diagnostics.into_iter().find(|diagnostic| diagnostic.rule == draft::NO_TASKS.name);
        return Err(Error { help: cause.and_then(|d| d.help), ..Error::new("no tasks to align") });
    }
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
    let independent = options.independent || dialect.order == Order::Unrelated;
    let options = Options { independent, ..options.clone() };
    let (request, surface) =
        files::both(|| Request::new(&[&tasks], &options), || Surface::find(workspace, selection));
    let (request, surface) = (request?, surface?);
    let mut alignment = align_request(&request, &surface, &options)?;
    surface.drop_aside();
    alignment.diagnostics.splice(0..0, diagnostics);
    Ok(alignment)
}
