//! The rules that `pde check` holds workflows to.

use crate::diagnostic::rule_table;

rule_table! {
    INVALID_YAML "workflow-yaml" Error "A workflow file is not valid YAML";
    SHAPE "workflow-shape" Error "A workflow lacks steps, repeats a step id, or has a value of the wrong kind";
    PROMPT_PATH "workflow-prompt-path" Error "A prompt path leaves the library";
    MISSING_PROMPT "workflow-missing-prompt" Error "A step's prompt is missing or unreadable";
    EMPTY_PROMPT "workflow-empty-prompt" Warning "A step's prompt has no text";
    UNKNOWN_DEPENDENCY "workflow-unknown-dependency" Error "A step is named that the workflow lacks";
    LATER_DEPENDENCY "workflow-later-dependency" Error "A step depends on itself or a later step";
    UNPROVIDED_CONTEXT "workflow-unprovided-context" Warning "A step needs context that is neither an input nor an earlier step's output";
    MISSPELT_KEY "workflow-misspelt-key" Warning "An ignored key looks like a slip for a known one";
    UNSUPPORTED "workflow-unsupported" Warning "A step has a `loopback`, which is not followed";
    MISSING_PHASE "workflow-missing-phase" Note "A phase has no file in the library's `phases`";
}
