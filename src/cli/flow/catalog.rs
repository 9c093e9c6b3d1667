//! The workflows of a library as text, for `flow find`.

use crate::cli::output::{BOLD, DIM, Page};
use crate::flow::Catalog;
use crate::text::counted;
use crate::text::escape::shell_word;

pub fn render(page: &mut Page, catalog: &Catalog) {
    if catalog.task.is_some() && !catalog.matched {
        let nearest = if catalog.workflows.is_empty() { "" } else { " The nearest:\n" };
        writeln!(page, "No workflow clearly fits.{nearest}");
    }
    for workflow in &catalog.workflows {
        let fit = workflow.confidence.map_or("near", |confidence| confidence.as_str());
        let fit = workflow.score.map(|score| format!("{fit}, score {score}, ")).unwrap_or_default();
        let size = counted(workflow.total_steps, "step");
        page.styled(BOLD, &workflow.id).styled(DIM, &format!("  {fit}{size}")).plain("\n");
        page.wrapped("  ", &workflow.description);
    }
    match (&catalog.task, catalog.workflows.first()) {
        (Some(_), Some(best)) if catalog.matched => {
            writeln!(page, "\nNext: pde flow start {} TASK", shell_word(&best.id));
        }
        (Some(_), _) => {
            writeln!(page, "\nNext: pde flow start ID TASK, or pde flow find to list them all")
        }
        (None, Some(_)) => writeln!(page, "\nNext: pde flow start ID TASK"),
        (None, None) => writeln!(page, "The library has no workflows."),
    }
}
