//! Making a record from a request, by rules or with the caller's own model.

use schemars::JsonSchema;
use serde::Deserialize;

use super::plan_brief::PlanBrief;
use super::skills::Reply;
use crate::align;
use crate::brief::{self, Brief, Level};
use crate::config::Workspace;
use crate::decompose::{self, Breakdown, Decomposition, Prompt};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::plan::{Dialect, Plan};
use crate::record::{self, ParsedReply, RequestOptions, SaveOptions, Store};
use crate::surface::{Selection, Surface};

/// A request, and how to read it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct RequestText {
    /// A request in prose, or a draft plan
    pub prompt: String,
    pub options: Option<RequestOptions>,
    /// The file that `prompt` was read from.
    #[serde(skip)]
    pub file: Option<String>,
    #[serde(skip)]
    pub no_align: bool,
    #[serde(skip)]
    pub selection: Selection,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Decompose {
    #[serde(flatten)]
    pub wording: RequestText,
    /// Reply with the tasks and a brief of what applies, within token_budget
    #[serde(default)]
    pub brief: bool,
    /// Default: 1500
    pub token_budget: Option<usize>,
    /// Default: true
    pub save: Option<bool>,
    #[serde(flatten)]
    pub storing: SaveOptions,
    /// Add the four ceremonial stages
    #[serde(default)]
    pub stages: bool,
    #[serde(skip)]
    pub dialect: Option<Dialect>,
}

pub fn decompose(
    workspace: &Workspace,
    request: Decompose,
) -> Result<Reply<Decomposition, PlanBrief>> {
    let RequestText { prompt, options, file, no_align, selection } = request.wording;
    let save = request.save.unwrap_or(true).then_some(request.storing);
    let second_store = save.as_ref().and_then(|save| Store::new(workspace).second_store(save));
    let mut breakdown = Breakdown::of(&prompt, request.dialect, options.unwrap_or_default())
        .map_err(|error| error_in(file.as_deref(), error))?;
    if !no_align {
        add_skills(workspace, &selection, &mut breakdown)?;
    }
    let mut found = breakdown.finish(request.stages, |record| match &save {
        Some(save) => Store::new(workspace).save(record, save),
        None => Ok(record),
    })?;
    let is_in_prompt = |found: &&mut Diagnostic| found.line.is_some() && found.file.is_none();
    found.diagnostics.iter_mut().filter(is_in_prompt).for_each(|it| it.file.clone_from(&file));
    found.diagnostics.extend(second_store);
    if request.brief && !no_align {
        return PlanBrief::of(workspace, found, &selection, request.token_budget).map(Reply::Brief);
    }
    Ok(Reply::Full(found))
}

fn add_skills(workspace: &Workspace, selection: &Selection, to: &mut Breakdown) -> Result<()> {
    let surface = Surface::find(workspace, selection)?.without_private();
    let plan = Plan::listed(std::mem::take(&mut to.tasks), Vec::new());
    let (index, aligned) = align::align_plans(&[&plan], &surface, &align::Options::new(workspace))?;
    to.tasks = plan.tasks;
    for (task, aligned) in to.tasks.iter_mut().zip(aligned.iter().flatten()) {
        task.skills = aligned.skills();
    }
    to.diagnostics.extend(index.diagnostics);
    Ok(())
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct BuildPrompt {
    #[serde(flatten)]
    pub wording: RequestText,
    #[serde(skip)]
    pub token_budget: Option<usize>,
}

pub fn build_prompt(workspace: &Workspace, request: BuildPrompt) -> Result<Prompt> {
    let RequestText { prompt, options, no_align, selection, .. } = request.wording;
    let plan = Plan::listed(decompose::tasks(&prompt)?, Vec::new());
    // The model makes its own tasks, so ours are not named. It would obey a guess, so it gets none.
    let (least, names_tasks, with_notes) = (Level::Possible, false, false);
    let mut asked = brief::BriefOptions {
        least,
        names_tasks,
        with_notes,
        ..brief::BriefOptions::new(workspace)
    };
    asked.align = asked.align.asking(None, None, request.token_budget);
    let brief =
        if no_align { Brief::default() } else { brief::of(workspace, &plan, &selection, &asked)? };
    Ok(decompose::build_prompt(&prompt, options.unwrap_or_default(), brief))
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ParseReply {
    /// The model's answer, with the JSON anywhere in it
    pub llm_response: String,
    /// The request that it answers
    pub original_prompt: String,
    pub options: Option<RequestOptions>,
    #[serde(flatten)]
    pub storing: SaveOptions,
    /// The file that the answer was read from.
    #[serde(skip)]
    pub file: Option<String>,
}

pub fn parse_reply(workspace: &Workspace, request: ParseReply) -> Result<ParsedReply> {
    let ParseReply { llm_response, original_prompt, options, storing, file } = request;
    let (store, options) = (Store::new(workspace), options.unwrap_or_default());
    let mut parsed =
        record::parse_reply(&store, &llm_response, &original_prompt, options, &storing)
            .map_err(|error| error_in(file.as_deref(), error))?;
    parsed.diagnostics.extend(store.second_store(&storing));
    Ok(parsed)
}

/// An error with a line and no file is about the text that was given, which came from `file`.
fn error_in(file: Option<&str>, error: Error) -> Error {
    match file {
        Some(file) if error.file.is_none() && error.line.is_some() => error.in_file(file),
        _ => error,
    }
}
