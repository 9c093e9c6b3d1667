//! Findings for a CI service to show beside the code.

use serde_json::{Value, json};

use crate::check::{Finding, ListedRule, Report};
use crate::diagnostic::{Diagnostic, Severity};

/// Errors come first, since GitHub shows only so many annotations.
pub fn github(report: &Report) -> String {
    let mut found: Vec<&Diagnostic> = report.findings.iter().map(|one| &one.diagnostic).collect();
    found.sort_by_key(|finding| finding.severity);
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let annotation = |finding: &Diagnostic| {
        let level = match finding.severity {
            Severity::Note => "notice".to_owned(),
            severity => severity.to_string(),
        };
        let file = finding.file.as_deref().map(|f| data(f).replace(':', "%3A").replace(',', "%2C"));
        let file = file.map(|file| format!("file={file},")).unwrap_or_default();
        let line = finding.line.map(|line| format!("line={line},")).unwrap_or_default();
        format!("::{level} {file}{line}title={}::{}\n", finding.rule, data(&full_message(finding)))
    };
    found.into_iter().map(annotation).collect()
}

pub fn sarif(report: &Report, rules: &[ListedRule]) -> Value {
    let rule = |rule: &ListedRule| {
        let text = json!({ "text": rule.summary });
        json!({
            "id": rule.name,
            "shortDescription": text,
            "fullDescription": text,
            "help": text,
            "defaultConfiguration": { "level": rule.severity.map_or(json!("none"), |s| json!(s)) },
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "pde",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().map(rule).collect::<Vec<_>>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": report.findings.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn result(Finding { diagnostic, source }: &Finding) -> Value {
    let line = diagnostic.line.unwrap_or(1);
    let end = source.as_ref().map_or(0, |source| source.chars().count()) + 1;
    json!({
        "ruleId": diagnostic.rule,
        "level": diagnostic.severity,
        "message": { "text": full_message(diagnostic) },
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": uri(diagnostic.file.as_deref().unwrap_or(".")) },
            "region": { "startLine": line, "startColumn": 1, "endLine": line, "endColumn": end },
        }}],
    })
}

fn full_message(finding: &Diagnostic) -> String {
    let help = finding.help.as_ref().map(|help| format!("\nhelp: {help}"));
    finding.message.clone() + &help.unwrap_or_default()
}

fn uri(file: &str) -> String {
    let escaped = file.bytes().map(|byte| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/-_.~".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    });
    let scheme = if file.starts_with('/') { "file://" } else { "" };
    scheme.to_owned() + &escaped.collect::<String>()
}
