//! Starts a project, or adds the files that one lacks.

use crate::error::Result;
use crate::files;
use crate::project::edit::state;
use crate::project::folder::{CONFIG, MILESTONES, PROJECT, PlanningFolder, ROADMAP, STATE};
use crate::project::store::{ChangeReport, ChangeTarget};
use crate::project::templates;

/// Without a `name`, the project is named after its folder.
pub fn init(
    target: ChangeTarget,
    name: Option<&str>,
    description: Option<&str>,
) -> Result<ChangeReport> {
    let folder = PlanningFolder::to_start(target.workspace)?;
    let of_folder = folder.project_root().file_name().unwrap_or_default().to_string_lossy();
    let name = match name {
        Some(name) => templates::name(name, "name")?,
        None => templates::name(&of_folder, "name").unwrap_or("Project".to_owned()),
    };
    let prompt = "<!-- What it does and who it is for, in two or three sentences. -->";
    let description = description.map_or(prompt.to_owned(), templates::line);
    files::create_folder(&folder.path)?;
    target.change(&mut |change| {
        let (date, had_state) = (change.date(), change.folder.has(STATE));
        let values = [("name", &*name), ("description", &description), ("date", &date)];
        for file in [PROJECT, ROADMAP, MILESTONES] {
            change.create(file, templates::fill(file, &values));
        }
        // A workstream's own settings would overrule the project's.
        if !change.folder.parent.as_ref().is_some_and(|top| top.has(CONFIG)) {
            change.create(CONFIG, templates::fill(CONFIG, &values));
        }
        for inner in ["phases", "quick"] {
            if !change.folder.has(inner) {
                change.put(&format!("{inner}/.gitkeep"), "");
            }
        }
        if !had_state {
            state::record(change, "Started tracking the project")?;
        }
        let is_whole = change.folder.staged.is_empty();
        let message = if is_whole { "nothing is missing".into() } else { format!("set up {name}") };
        Ok(ChangeReport::new(message).about(&name, PROJECT))
    })
}
