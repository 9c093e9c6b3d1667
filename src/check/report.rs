//! The result of a check: findings at their final levels, each with its source line.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::suppress::Suppressions;
use super::tree::Tree;
use super::{CheckRequest, rules};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Severity};
use crate::{files, text};

/// More of a line than this helps nobody, and minified JSON is one line.
const LONGEST_SOURCE: usize = 400;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Report {
    /// By file and line.
    pub findings: Vec<Finding>,
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
    pub passed: bool,
    pub checked: Checked,
    /// The rules at the levels that this run gave them.
    #[serde(skip)]
    pub rules: Vec<rules::ListedRule>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Finding {
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    /// The text of its line.
    pub source: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Checked {
    pub plans: usize,
    pub skills: usize,
    pub commands: usize,
    pub agents: usize,
    pub rules: usize,
    pub records: usize,
    pub workflows: usize,
    pub planning_folders: usize,
}

impl Report {
    pub(super) fn new(
        found: Vec<Diagnostic>,
        checked: Checked,
        tree: &Tree,
        config: &Config,
        request: &CheckRequest,
    ) -> Self {
        let mut by_file: BTreeMap<_, Vec<Diagnostic>> = BTreeMap::new();
        found.into_iter().for_each(|one| by_file.entry(one.file.clone()).or_default().push(one));
        let by_file: Vec<_> = by_file.into_iter().collect();
        let findings = files::map_in_parallel(
            &by_file,
            || (),
            |(), (file, found)| {
                let text = file.as_ref().and_then(|file| tree.text(file).ok());
                in_one_file(found, &text.unwrap_or_default(), config)
            },
        );
        let mut findings: Vec<Finding> = findings.into_iter().flatten().collect();
        findings.retain(|one| one.diagnostic.severity != Severity::Note || !request.without_notes);
        let count = |level| findings.iter().filter(|one| one.diagnostic.severity == level).count();
        let [errors, warnings, notes] =
            [Severity::Error, Severity::Warning, Severity::Note].map(count);
        let passed = errors == 0 && !(request.strict && warnings > 0);
        Self { findings, errors, warnings, notes, passed, checked, rules: rules::rules(config) }
    }
}

fn in_one_file(found: &[Diagnostic], text: &str, config: &Config) -> Vec<Finding> {
    let suppressions = Suppressions::of(text);
    let file = found.first().and_then(|first| first.file.clone());
    let slips = suppressions.slips().map(|slip| Diagnostic { file: file.clone(), ..slip });
    let standing = found.iter().filter(|one| !suppressions.covers(one)).cloned().chain(slips);
    let mut standing: Vec<Diagnostic> = standing
        .filter_map(|one| {
            Some(Diagnostic { severity: rules::level(config, one.rule, one.severity)?, ..one })
        })
        .collect();
    standing.sort_by_key(|one| (one.line, one.severity));
    standing.dedup();
    let lines: Vec<&str> = text.lines().collect();
    let finding = |diagnostic: Diagnostic| {
        let line = diagnostic.line.and_then(|line| lines.get(line.checked_sub(1)?));
        Finding { diagnostic, source: line.map(|line| text::shorten(line, LONGEST_SOURCE)) }
    };
    standing.into_iter().map(finding).collect()
}
