//! Every tool: its name, what a model is told of it, and its operation.

use std::fmt::Display;

use serde_json::Value;

use super::legacy;
use super::tool::Tool;
use crate::ops::{self, Reply};

fn brief_as_text<F, B: Display>(reply: &Reply<F, B>, json: &Value) -> Vec<String> {
    match reply {
        Reply::Full(_) => vec![json.to_string()],
        Reply::Brief(brief) => vec![brief.to_string()],
    }
}

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::with_texts(
            "pde_align",
            "Find the installed skills and lessons that apply to a draft plan. Set brief=true: \
            the full reply is long.",
            ops::align,
            brief_as_text,
        )
        .summary(&["coverage", "vocabulary", "dropped", "diagnostics"])
        .core(&["draft", "draft_file", "id", "brief", "token_budget"]),
        Tool::new(
            "pde_skill",
            "Read one installed skill or lesson, or the part that fits a task.",
            ops::show,
        )
        .core(&["name", "task"]),
        Tool::new(
            "pde_check",
            "Find what is broken in plans, skills and lessons. Call it before a plan is settled.",
            |workspace, request: ops::Check| ops::check(workspace, &request),
        )
        .summary(&["passed", "errors", "warnings", "notes"])
        .core(&["paths", "draft"]),
        Tool::with_texts(
            "pde_plan",
            "Turn a request into ordered tasks with the skills that fit, and store the plan. Set \
            brief=true: the full reply is long.",
            ops::decompose,
            brief_as_text,
        )
        .summary(&["id", "diagnostics", "plan"])
        .core(&["prompt", "brief"])
        .writes(),
        Tool::new(
            "pde_decompose",
            "Get a prompt with which a model decomposes a request; give its answer to \
            pde_parse_response. pde_plan needs no model.",
            legacy::decompose,
        ),
        Tool::new(
            "pde_parse_response",
            "Check a model's answer to pde_decompose, and store it as a plan.",
            ops::parse_reply,
        )
        .writes(),
        Tool::with_texts(
            "pde_get",
            "Get a stored plan as JSON.",
            legacy::get,
            legacy::StoredJson::texts,
        ),
        Tool::with_texts(
            "pde_list",
            "List the stored plans, newest first.",
            legacy::list,
            legacy::ListReply::texts,
        ),
        Tool::new(
            "pde_tree",
            "List the stored plans under their parents, with their progress.",
            ops::tree,
        ),
        Tool::with_texts(
            "pde_export_markdown",
            "Get a stored plan as Markdown.",
            legacy::export,
            legacy::Exported::texts,
        ),
        Tool::new(
            "pde_validate_plan",
            "Check a stored plan's order and gaps, and get the questions to ask.",
            legacy::validate,
        ),
        Tool::new(
            "pde_next",
            "Get the next task of a plan (default: the open one), with its skills and lessons.",
            ops::next_task,
        )
        .core(&["id", "draft_file"]),
        Tool::new(
            "pde_tick",
            "Mark tasks done in a plan's file or a stored plan, and see which are ready next.",
            ops::tick,
        )
        .core(&["id", "draft_file", "tasks", "lines"])
        .writes(),
        Tool::new(
            "pde_learn",
            "Record what a later plan should know: a surprise, a correction or a costly mistake.",
            ops::learn,
        )
        .core(&["text", "files"])
        .writes(),
        Tool::new(
            "pde_project_status",
            "See where the project in .planning/ stands, and what comes next.",
            |workspace, choice: ops::project::WorkstreamChoice| {
                ops::project::status(&choice.applied_to(workspace))
            },
        ),
        // The workflow tools have the names that agents-playbook gave them.
        Tool::new(
            "get_available_workflows",
            "Find the step-by-step workflows that fit a task.",
            ops::find_workflows,
        ),
        Tool::new(
            "select_workflow",
            "Start a run of a workflow, and see its steps and inputs. Then call get_next_step \
            with current_step=0.",
            ops::start_run,
        )
        .writes(),
        Tool::new(
            "get_next_step",
            "Finish a step of a workflow, and get the next one that can run.",
            ops::next_step,
        )
        .writes(),
    ]
}
