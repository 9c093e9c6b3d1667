//! Links from a skill to files that are not there, and bundled files that it names and lacks.

use pulldown_cmark::{Event, Parser, Tag};
use rustc_hash::FxHashSet;

use super::bundled::{self, Mention};
use crate::check::installed::Installed;
use crate::check::rules;
use crate::check::tree::{Tree, folder_of, is_inside, joined, last_part};
use crate::diagnostic::{Diagnostic, Rule};
use crate::text::markdown::{self, LineKind};

/// Signs of a link that only shows what one looks like, or that a program fills in.
const PLACEHOLDERS: &[&str] = &["{", "<", "[", "$", "*", "...", "…", "path/to/"];

pub fn check(file: &str, text: &str, tree: &Tree) -> Vec<Diagnostic> {
    broken(file, text, tree).into_iter().map(|(_, finding)| finding).collect()
}

/// The links in `skill` that break when `deleted` go.
pub fn links_to(deleted: &[String], skill: &Installed, tree: &Tree) -> Vec<Diagnostic> {
    let is_gone = |target: &str| deleted.iter().any(|file| is_inside(file, target));
    let found = broken(&skill.file, &skill.text, tree).into_iter();
    found.filter(|(target, _)| is_gone(target)).map(|(_, one)| one.in_file(&skill.file)).collect()
}

/// Each missing target, once, with its finding.
fn broken(file: &str, text: &str, tree: &Tree) -> Vec<(String, Diagnostic)> {
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    let mut report = |rule: Rule, verb: &str, Mention { line, path, target }| {
        if target.starts_with("..") || !seen.insert(target.clone()) || tree.has(&target) {
            return;
        }
        let (fault, help) = if tree.is_on_disk(&target) {
            ("is not in git's index", format!("`git add` {target}"))
        } else {
            ("does not exist", "correct the path, or add the file".to_owned())
        };
        let message = format!("this {verb} `{path}`, which {fault}");
        found.push((target, rule.at(line, message).help(help)));
    };
    for (line, path) in relative_links(text) {
        // An agent also tries a path from the root, and what lies above that differs by machine.
        if path.starts_with("..") || !tree.has(&joined("", &path)) {
            let target = joined(folder_of(file), &path);
            report(rules::BROKEN_LINK, "links to", Mention { line, path, target });
        }
    }
    for mention in bundled::find(file, text, tree) {
        report(rules::MISSING_BUNDLED_FILE, "needs the bundled file", mention);
    }
    found
}

/// With their lines. Only lines that may hold one are parsed, which is most of the speed of a check.
fn relative_links(text: &str) -> Vec<(usize, String)> {
    let mut links = Vec::new();
    if !text.contains("](") && !text.contains("]: ") {
        return links;
    }
    for line in markdown::lines(text).filter(|line| line.kind == LineKind::Prose) {
        if !line.text.contains("](") && !line.text.contains("]: ") {
            continue;
        }
        let parser = Parser::new(line.text.trim_start());
        let definitions = parser.reference_definitions().iter();
        let mut targets: Vec<_> = definitions.filter_map(|(_, one)| file_of(&one.dest)).collect();
        targets.extend(parser.filter_map(|event| match event {
            Event::Start(
                Tag::Link { dest_url, link_type, .. } | Tag::Image { dest_url, link_type, .. },
            ) if link_type == pulldown_cmark::LinkType::Inline => file_of(&dest_url),
            _ => None,
        }));
        links.extend(targets.into_iter().map(|path| (line.number, path)));
    }
    links
}

/// The file that a link's target names, if it is surely a relative path.
fn file_of(target: &str) -> Option<String> {
    let path = target.split(['#', '?']).next()?;
    let first = path.split('/').next()?;
    let is_elsewhere = path.starts_with(['/', '~', '@']) || path.contains(':');
    let is_host = first.starts_with("www.")
        || [".com", ".org", ".io", ".dev", ".net", ".ai"].iter().any(|end| first.ends_with(end));
    let is_sample = PLACEHOLDERS.iter().any(|sign| path.contains(sign));
    let is_file_or_folder = path.ends_with('/') || last_part(path).contains('.');
    (is_file_or_folder && !is_elsewhere && !is_host && !is_sample).then(|| unescaped(path))
}

/// `path` with each `%20` and the like as its byte.
fn unescaped(path: &str) -> String {
    let mut parts = path.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        let code = part.split_at_checked(2);
        let code = code.and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = code.unwrap_or((b'%', part));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn a_link_lies_on_a_line_with_a_bracket(text in text_with(&["[a](", ")", "b.md", "%", "%2", "../", "[a]: ", "`"])) {
            for (line, _) in relative_links(&text) {
                prop_assert!(text.split('\n').nth(line - 1).unwrap().contains(']'));
            }
        }
    }
}
