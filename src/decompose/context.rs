//! The files and tools that a request needs, and what it will produce.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::lexicon::{Token, Tokens, VerbKind, list, tokens};
use super::reading::{Action, Product, Understanding};
use crate::record::{CONSTRAINT_LABEL, Outputs, RequestContext};
use crate::text::{distinct, paths};

static TOOL_NAMES: LazyLock<rustc_hash::FxHashMap<String, &str>> =
    LazyLock::new(|| list::TOOLS.entries().map(|name| (name.to_lowercase(), name)).collect());

pub fn context(request: &Understanding) -> RequestContext {
    let of_actions =
        request.actions.iter().flat_map(|action| action.files.iter().map(String::as_str));
    let of_background = request.background.iter().flat_map(|sentence| paths::find(sentence));
    // In a report, `/robots.txt` is an address on a site.
    let of_background = of_background.filter(|path| path.rfind('/') != Some(0));
    let forbidden = forbidden_files(request);
    let of_rules = request.constraints.iter().flat_map(|rule| paths::find(rule));
    let of_rules = of_rules.filter(|path| !forbidden.contains(path));
    let constraints =
        request.constraints.iter().map(|constraint| format!("{CONSTRAINT_LABEL}{constraint}"));
    RequestContext {
        files_needed: distinct(of_actions.chain(of_background).chain(of_rules)),
        tools_required: tools(request),
        assumptions: request.background.iter().cloned().chain(constraints).collect(),
    }
}

/// The part of a rule that keeps the work away from what it names. The rest says what to work with.
fn forbidding_part(rule: &str) -> &str {
    let all = tokens(rule, 0..rule.len());
    let refuses =
        |token: &Token| list::RULE_REFUSES.has(&token.word) || token.word.ends_with("n't");
    let refusal = all.iter().position(refuses).unwrap_or(all.len());
    let points = all[..refusal].iter().any(|token| list::RULE_POINTS_TO.has(&token.word));
    let start = if points { refusal } else { 0 };
    let excepts =
        |&at: &usize| list::RULE_EXCEPTS.has(all.word(at)) || all.ahead(at, 2).says("other than");
    let end = (refusal..all.len()).find(excepts).unwrap_or(all.len());
    let offset = |at: usize| all.get(at).map_or(rule.len(), |token| token.start);
    &rule[offset(start)..offset(end)]
}

fn forbidden_files(request: &Understanding) -> FxHashSet<&str> {
    request.constraints.iter().flat_map(|rule| paths::find(forbidding_part(rule))).collect()
}

fn tools(request: &Understanding) -> Vec<String> {
    let wanted: FxHashSet<&str> =
        request.actions.iter().flat_map(|action| tools_in(&action.text)).collect();
    let forbidden: FxHashSet<&str> =
        request.constraints.iter().flat_map(|rule| tools_in(forbidding_part(rule))).collect();
    let pasted = request.prompt.evidence.technologies.iter().flat_map(|name| tools_in(name));
    let named = tools_in(&request.prompt.typed).chain(pasted);
    distinct(named.filter(|tool| wanted.contains(tool) || !forbidden.contains(tool)))
}

fn tools_in(text: &str) -> impl Iterator<Item = &'static str> {
    let words =
        text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    words
        .filter(|word| !list::TOOLS_ONLY_WITH_CAPITAL.has(word))
        .filter_map(|word| TOOL_NAMES.get(&word.to_lowercase()).copied())
}

pub fn outputs(request: &Understanding) -> Outputs {
    let forbidden = forbidden_files(request);
    let (mut artifacts, mut updates, mut communications) = (Vec::new(), Vec::new(), Vec::new());
    for action in &request.actions {
        let is_request =
            ["PR", "pull request", "merge request"].iter().any(|name| action.target.contains(name));
        if matches!(action.work(), VerbKind::Tell | VerbKind::Explain)
            || action.kind == VerbKind::Ship && is_request
        {
            communications.push(action.text.as_str());
        }
        let writes = action.kind.builds() || action.kind == VerbKind::Document;
        let files = action.files.iter().filter(|file| {
            writes && action.product != Some(Product::Message) && !forbidden.contains(file.as_str())
        });
        for file in files.filter(|file| {
            !request.prompt.evidence.files.contains(file) || action.text.contains(*file)
        }) {
            match file_use(action, file) {
                FileUse::Created => artifacts.push(file.as_str()),
                FileUse::Changed => updates.push(file.as_str()),
                FileUse::Read => {}
            }
        }
    }
    let artifacts = distinct(artifacts);
    let created: FxHashSet<&str> = artifacts.iter().map(String::as_str).collect();
    let updates = distinct(updates.into_iter().filter(|file| !created.contains(file)));
    Outputs { updates, communications: distinct(communications), artifacts }
}

enum FileUse {
    Created,
    Changed,
    Read,
}

/// Judged by the verb, and by the words just before the path.
fn file_use(action: &Action, file: &str) -> FileUse {
    let sample = &action.text[..action.text.floor_char_boundary(1000)];
    let lead = sample.split_once(file).map_or("", |(lead, _)| lead).to_lowercase();
    let near: Vec<&str> =
        lead.trim_end_matches(['`', '"', '\'']).split_whitespace().rev().take(4).collect();
    let has = |words: &[&str]| near.iter().any(|word| words.contains(word));
    let moves = list::MOVING_VERBS.has(action.verb.as_str());
    let makes = action.kind == VerbKind::Create && !list::INSERTING_VERBS.has(action.verb.as_str());
    let is_place = near.first().is_some_and(|word| list::INSIDE_PREPOSITIONS.has(word));
    let is_cited = near.iter().any(|word| list::CITING_WORDS.has(word));
    let borrows = action.kind == VerbKind::Create || list::BORROWING_VERBS.has(&action.verb);
    if is_cited
        || borrows && has(&["from"]) && !is_place
        || action.kind == VerbKind::Create && has(&["for"]) && !is_place
    {
        FileUse::Read
    } else if has(&["new", "called", "named"]) && !is_place
        || action.kind == VerbKind::Create && !is_place && !lead.is_empty()
        || makes && action.verb != "write" && !moves
        || moves && action.verb != "move" && has(&["to", "into"])
    {
        FileUse::Created
    } else {
        FileUse::Changed
    }
}
