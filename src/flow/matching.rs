//! What workflows ask of the scorer: which fit a task, and which skills fit a step.

use super::definition::{StepPrompt, Workflow};
use super::library::PROMPTS;
use crate::align::{self, AlignedTask, Match, Options};
use crate::config::Workspace;
use crate::error::Result;
use crate::plan::Task;
use crate::surface::{Kind, Selection, Surface};
use crate::text::escape::yaml_string;

const MOST_WORKFLOWS: usize = 5;
const MOST_SKILLS: usize = 3;

/// The workflows that fit `task`, by id, and then those that only come near.
pub fn rank<'a>(
    workspace: &Workspace,
    task: &str,
    workflows: impl Iterator<Item = (&'a str, &'a Workflow)>,
) -> Result<Vec<Match>> {
    let entries = workflows.map(|(id, flow)| (Kind::Skill, id.into(), id.into(), as_skill(flow)));
    let ranked = best(workspace, task, &Surface::of_texts(entries), MOST_WORKFLOWS)?;
    Ok(ranked.into_iter().flat_map(|task| task.matches.into_iter().chain(task.near)).collect())
}

/// Steps are left out: workflows share them, so they tell little apart.
fn as_skill(Workflow { about, phases, .. }: &Workflow) -> String {
    let tags: Vec<String> = about.tags.iter().map(|tag| yaml_string(tag)).collect();
    let purposes = phases.iter().filter_map(|phase| phase.description.as_ref());
    let body = std::iter::once(&about.name).chain(&about.category).chain(purposes);
    let body: Vec<&str> = body.map(String::as_str).collect();
    let (description, tags) = (yaml_string(&about.description), tags.join(", "));
    format!("---\ndescription: {description}\ntags: [{tags}]\n---\n{}\n", body.join("\n"))
}

/// The installed entries that match a step's `prompt`, but for the prompts of its own `workflow`.
pub fn skills(
    workspace: &Workspace,
    prompt: &StepPrompt,
    workflow: &Workflow,
) -> Result<Vec<Match>> {
    let surface = Surface::find(workspace, &Selection::default())?;
    let task = format!("{}: {}", prompt.title, prompt.description);
    let is_own = |found: &Match| {
        let file_of = |path: &str| format!("{}/{path}.md", PROMPTS.folder);
        workflow.steps.iter().any(|step| found.file.ends_with(&file_of(&step.prompt.text)))
    };
    let ranked = best(workspace, &task, &surface, 3 * MOST_SKILLS)?;
    let matches = ranked.into_iter().flat_map(|task| task.matches);
    Ok(matches.filter(|found| !is_own(found)).take(MOST_SKILLS).collect())
}

fn best(
    workspace: &Workspace,
    task: &str,
    surface: &Surface,
    top: usize,
) -> Result<Option<AlignedTask>> {
    let mut options = Options::new(workspace);
    (options.top, options.independent) = (top, true);
    Ok(align::align(&[Task::new(task, 1)], surface, &options)?.tasks.pop())
}
