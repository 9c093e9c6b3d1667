//! The rules of plans and skills, and the list of every rule.
//! An error is only for what is certainly broken.

use serde::Serialize;

use crate::config::{Config, RuleLevel};
use crate::diagnostic::Severity::{self, Error, Note, Warning};
use crate::diagnostic::{Diagnostic, rule_table};
use crate::plan::faults;
use crate::{draft, flow, project, record};

/// A rule at the level that the settings give it.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct ListedRule {
    pub name: &'static str,
    /// `None` where the settings turn it off.
    pub severity: Option<Severity>,
    pub summary: &'static str,
}

rule_table! {
    UNREADABLE_PLAN "unreadable-plan" Error "A plan is invalid JSON, is not text, or is over a limit";
    LOW_COVERAGE "low-coverage" Error "Fewer tasks have a match than `--min-coverage` asks";
    UNKNOWN_CITATION "unknown-citation" Warning "A plan cites a command, skill or template that is not installed";
    DUPLICATE_ID "duplicate-id" Warning "Two tasks have one id";
    DUPLICATE_TASK "duplicate-task" Warning "Two open tasks in one section say the same";
    PARALLEL_CONFLICT "parallel-conflict" Warning "Parallel tasks change one file";
    MISSING_FILE "missing-file" Warning "An open task changes a file that is not there, and that no earlier task creates";
    NOT_CREATED "file-not-created" Warning "A commit ticks a task, and lacks a file that the task was to create";
    UNKNOWN_REQUIREMENT "unknown-requirement" Warning "An open task cites a requirement that the spec does not have";
    VAGUE_TASK "vague-task" Warning "An open task is worded so that nobody can tell when it is done";
    TOO_MANY_TASKS "too-many-tasks" Warning "A plan has over 50 tasks";
    UNCOVERED_REQUIREMENT "uncovered-requirement" Note "No task cites a requirement of the spec";
    OUTSIDE_CITATION "outside-citation" Note "A plan cites what may come from a plugin or a user's own folder";
    UNCITED_MATCH "uncited-match" Note "An open task strongly matches something that the plan never names";
    GRANULARITY "granularity" Note "A task could be split, or merged with the next";
    UNMATCHED_TASKS "unmatched-tasks" Note "Open tasks match nothing installed";
    FRONT_MATTER "front-matter" Error "Harnesses cannot parse a skill or a command";
    MISSING_DESCRIPTION "missing-description" Error "A skill has no description";
    MISREAD "misread-front-matter" Warning "A harness may read front matter otherwise than it was meant";
    ARGUMENT_HINT "argument-hint" Warning "An unquoted `argument-hint` is a list or invalid YAML";
    MISSPELT_KEY "misspelt-key" Warning "An ignored key looks like a slip for a known one";
    SKILL_NAME "skill-name" Warning "A skill's name is missing, malformed, or not its folder's";
    TOO_LONG "field-too-long" Warning "A description or `compatibility` is over its limit";
    LOOSE_SKILL "loose-skill" Warning "A skill is a file outside a folder of its own";
    UNLOADED_SKILL "unloaded-skill" Warning "A skill or command lies in a folder, or has a file name, that its harness passes over";
    MISSING_BUNDLED_FILE "missing-bundled-file" Warning "A skill names a file of its own that is not there";
    REPLACED_DOLLAR "replaced-dollar" Warning "An amount or a `$1` in code will be replaced by an argument";
    EXAMPLE_RUNS "example-runs" Warning "An example will run as a shell command when the file loads";
    IGNORED_KEY "ignored-key" Warning "A harness of this project ignores `disable-model-invocation`";
    BROKEN_LINK "broken-link" Warning "A skill links to a file that is not there";
    SHADOWED_NAME "shadowed-name" Warning "One harness finds two different entries under one name";
    LISTING_BUDGET "listing-budget" Warning "A harness's skills do not all fit in its listing";
    COMPETING_SKILLS "competing-skills" Warning "Two skills describe the same tasks";
    GENERIC_DESCRIPTION "generic-description" Warning "A description has no word by which a task could find it";
    BYTE_ORDER_MARK "byte-order-mark" Note "A byte order mark comes before the front matter";
    TIED_LESSON "tied-lesson" Note "A lesson is about a file that the commit changes";
    ORPHANED_LESSON "orphaned-lesson" Warning "Every file that a lesson is about is gone";
    UNREADABLE "unreadable-file" Warning "A file, folder or link cannot be read";
    SETTING "unusable-setting" Warning "`.pde.yaml` or a comment names a rule, root or pattern that is of no use";
}

pub fn rules(config: &Config) -> Vec<ListedRule> {
    let tables = [faults::RULES, draft::RULES, RULES, record::RULES, flow::RULES, project::RULES];
    let listed = tables.into_iter().flatten().map(|rule| ListedRule {
        name: rule.name,
        severity: level(config, rule.name, rule.severity),
        summary: rule.summary,
    });
    listed.collect()
}

pub fn level(config: &Config, rule: &str, usual: Severity) -> Option<Severity> {
    match config.rules.get(rule) {
        None => Some(usual),
        Some(RuleLevel::Error) => Some(Error),
        Some(RuleLevel::Warning) => Some(Warning),
        Some(RuleLevel::Note) => Some(Note),
        Some(RuleLevel::Off) => None,
    }
}

/// A finding if no rule is called `name`.
pub fn unknown(name: &str) -> Option<Diagnostic> {
    let all = rules(&Config::default());
    all.iter().all(|rule| rule.name != name).then(|| {
        let help = crate::text::suggestion(name, all.iter().map(|rule| rule.name));
        SETTING
            .says(format!("there is no rule `{name}`"))
            .help(help.unwrap_or_else(|| "`pde check --rules` lists them".to_owned()))
    })
}
