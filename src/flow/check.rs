//! What `pde check` asks of a workflow file.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::definition::{self, LocatedName, TASK, WorkflowStep};
use super::forecast::LoadedWorkflow;
use super::library::{self, Library, PHASES, PROMPTS, WORKFLOWS};
use super::rules;
use crate::diagnostic::Diagnostic;
use crate::text;

/// Each suggestion looks at every name, so only so many findings get one.
const MOST_SUGGESTIONS: usize = 100;

/// Whether this is one of our workflows, even a broken one, and not some other program's YAML.
pub fn is_workflow(path: &Path, text: &str) -> bool {
    let is_yaml = WORKFLOWS.extensions.iter().any(|&yaml| path.extension() == Some(yaml.as_ref()));
    let has_key = |key: &str| text.lines().any(|line| line.starts_with(key));
    let (root, is_shelved) = library_of(path);
    if !is_yaml || root.ends_with(".github") || has_key("jobs:") || has_key("apiVersion:") {
        return false;
    }
    let is_in_library = root.ends_with(library::FOLDER) || root.join(PROMPTS.folder).is_dir();
    let names_prompts = text.contains("mini_prompt:") || text.contains("miniPrompt:");
    let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    (is_shelved && is_in_library && !is_hidden) || (has_key("phases:") && names_prompts)
}

/// The findings for the workflow `text`, in line order. Prompts are looked for in the library
/// around `path` and never in the user's, so that every machine agrees.
pub fn check(path: &Path, text: &str) -> Vec<Diagnostic> {
    let (root, _) = library_of(path);
    let library = Library::new(vec![root.clone()], root.ends_with(library::FOLDER), &root);
    let (mut workflow, mut findings) = definition::read(text);
    findings.append(&mut workflow.warnings);
    let course = LoadedWorkflow::new(workflow, &library);
    findings.extend(missing_prompts(&course, &library));
    findings.extend(bad_dependencies(&course.workflow.steps));
    findings.extend(unprovided_context(&course));
    if root.join(PHASES.folder).is_dir() {
        findings.extend(missing_phases(&course, &library));
    }
    findings.sort_by_key(|finding| finding.line);
    findings.into_iter().map(|finding| finding.in_file(path)).collect()
}

/// The library that holds the file at `path`, and whether the file lies in its `workflows`.
fn library_of(path: &Path) -> (PathBuf, bool) {
    let mut folder = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    folder.pop();
    let is_shelved = folder.ends_with(WORKFLOWS.folder) && folder.pop();
    (folder, is_shelved)
}

fn missing_prompts(course: &LoadedWorkflow, library: &Library) -> Vec<Diagnostic> {
    let known = library.names(PROMPTS).0;
    let mut findings = Vec::new();
    for step in course.workflow.steps.iter().filter(|step| !step.prompt.text.is_empty()) {
        let LocatedName { text: path, line } = &step.prompt;
        if course.prompt(step).is_some_and(|prompt| prompt.text.is_empty()) {
            let finding = rules::EMPTY_PROMPT.at(*line, format!("prompt `{path}` is empty"));
            findings.push(finding.help("say in it what the step is to do"));
        }
        let Some(fault) = course.prompt_fault(step) else { continue };
        let help = (fault.help.clone())
            .or_else(|| suggestion(&findings, path, known.iter().map(String::as_str)))
            .unwrap_or_else(|| format!("write {}/{path}.md", PROMPTS.folder));
        findings.push(rules::MISSING_PROMPT.at(*line, fault.summary()).help(help));
    }
    findings
}

fn bad_dependencies(steps: &[WorkflowStep]) -> Vec<Diagnostic> {
    let ids = || steps.iter().map(|step| step.id.text.as_str());
    let indexes: HashMap<&str, usize> = ids().zip(0..steps.len()).rev().collect();
    let mut findings = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        for LocatedName { text: needed, line } in &step.dependencies {
            let (rule, fault, help) = match indexes.get(needed.as_str()) {
                Some(&other) if other < index => continue,
                Some(_) => (rules::LATER_DEPENDENCY, "does not come before it", None),
                None => {
                    let help = suggestion(&findings, needed, ids());
                    (rules::UNKNOWN_DEPENDENCY, "is not in this workflow", help)
                }
            };
            let message = format!("step `{}` depends on `{needed}`, which {fault}", step.id.text);
            let help = help.unwrap_or_else(|| "put that step first, or drop the dependency".into());
            findings.push(rule.at(*line, message).help(help));
        }
    }
    findings
}

fn unprovided_context(course: &LoadedWorkflow) -> Vec<Diagnostic> {
    let inputs = course.workflow.inputs.iter().map(|(key, _)| key.clone());
    let mut provided: HashSet<String> = inputs.chain([TASK.to_owned()]).collect();
    let mut findings = Vec::new();
    for step in &course.workflow.steps {
        let needed = course.needs(step).context.iter();
        for LocatedName { text: key, line } in needed.filter(|key| !provided.contains(&key.text)) {
            let line = if step.needs.is_some() { *line } else { step.prompt.line };
            let message = format!("step `{}` needs `{key}`, which nothing provides", step.id.text);
            let help = suggestion(&findings, key, provided.iter().map(String::as_str));
            let help = help.unwrap_or_else(|| {
                "add it to an earlier step's `outputs`, or to the workflow's `inputs`".to_owned()
            });
            findings.push(rules::UNPROVIDED_CONTEXT.at(line, message).help(help));
        }
        provided.extend(course.delivers(step));
    }
    findings
}

fn missing_phases(course: &LoadedWorkflow, library: &Library) -> Vec<Diagnostic> {
    let known = library.names(PHASES).0;
    let names = course.workflow.phases.iter().map(|phase| &phase.name);
    let finding = |LocatedName { text, line }: &LocatedName| {
        rules::MISSING_PHASE
            .at(*line, format!("phase `{text}` has no file"))
            .help(format!("write {}/{text}.md to give its steps a common purpose", PHASES.folder))
    };
    names.filter(|name| known.binary_search(&name.text).is_err()).map(finding).collect()
}

fn suggestion<'a>(
    findings: &[Diagnostic],
    word: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    (findings.len() < MOST_SUGGESTIONS).then(|| text::suggestion(word, names))?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets;

    #[test]
    fn every_built_in_workflow_passes() {
        let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("skills");
        let workflows = assets::skills_under("library/workflows");
        assert_eq!(workflows.len(), 10);
        for workflow in workflows {
            let path = library.join(&workflow.path);
            assert!(is_workflow(&path, workflow.text));
            assert_eq!(check(&path, workflow.text), []);
        }
    }

    #[test]
    fn each_defect_is_named_with_its_line() {
        let text = "inputs: [given]\nphases:\n- name: p\n  steps:\n  - id: first\n    \
            miniPrompt: qa/execute-test\n    dependencies:\n    - second\n    - third\n  \
            - id: second\n    miniPrompt: qa/execute-tests\n    prerequisites:\n      \
            requiredContext:\n      - given\n      - first_results\n      - \"luck\"\n";
        let findings = check(Path::new("copy/.agents/workflows/w.yml"), text);
        let found: Vec<_> = findings.iter().map(|f| (f.rule, f.line.unwrap())).collect();
        let expected = [
            ("workflow-missing-prompt", 6),
            ("workflow-later-dependency", 8),
            ("workflow-unknown-dependency", 9),
            ("workflow-unprovided-context", 16),
        ];
        assert_eq!(found, expected);
        assert_eq!(findings[0].help.as_deref(), Some("did you mean `qa/execute-tests`?"));
        assert_eq!(check(Path::new("w.yml"), "a: b\n c: [")[0].rule, "workflow-yaml");
    }

    #[test]
    fn a_library_of_its_own_is_judged_by_its_own_files() {
        let root = tempfile::tempdir().unwrap();
        for file in ["mini-prompts/blank.md", "phases/other.md"] {
            crate::files::write_atomic(&root.path().join(file), "").unwrap();
        }
        let text = "phases:\n- name: p\n  steps:\n  - {id: a, miniPrompt: blank}\n  \
            - {id: b, miniPrompt: qa/execute-tests}\n";
        let findings = check(&root.path().join("workflows/w.yml"), text);
        let found: Vec<_> = findings.iter().map(|finding| finding.rule).collect();
        assert_eq!(
            found,
            [rules::MISSING_PHASE.name, rules::EMPTY_PROMPT.name, rules::MISSING_PROMPT.name]
        );
    }

    #[test]
    fn other_programs_yaml_is_no_workflow() {
        let ours = "phases:\n- steps:\n  - mini_prompt: a\n";
        let cases = [
            ("playbook/workflows/a.yaml", ours, true),
            (".agents/workflows/a.yml", "name: [", true),
            ("playbook/workflows/a.md", ours, false),
            (".github/workflows/a.yml", ours, false),
            (".agents/workflows/a.yml", "on: push\njobs:\n", false),
            ("workflows/buildspec.yml", "phases:\n- name: build\n  steps: [make]\n", false),
        ];
        for (path, text, expected) in cases {
            assert_eq!(is_workflow(Path::new(path), text), expected, "{path}");
        }
    }
}
