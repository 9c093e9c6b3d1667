//! Text in a skill or command that a harness replaces or runs when it loads the file.

use regex::regex;

use crate::check::installed::Installed;
use crate::check::readers::Affected;
use crate::check::rules;
use crate::check::tree::Tree;
use crate::diagnostic::Diagnostic;
use crate::surface::Kind;
use crate::text::front_matter::FrontMatter;
use crate::text::markdown::{self, Line, LineKind};
use crate::text::{counted, shorten};

const MONEY_WORDS: &[&str] =
    &["budget", "charge", "cost", "credit", "fare", "fee", "pay", "price", "spend", "usd"];
const EXAMPLE_WORDS: &[&str] = &["example", "e.g.", "like this", "such as", "syntax", "template"];

pub fn check(entry: &Installed, text: &str, matter: &FrontMatter, tree: &Tree) -> Vec<Diagnostic> {
    let mut found = Vec::from_iter(replaced_dollars(entry, text, matter, tree));
    let examples = if text.contains("!`") { examples_that_run(text, matter) } else { Vec::new() };
    if !examples.is_empty()
        && let Some(affected) = Affected::by(|loading| loading.runs_commands, entry, tree)
    {
        found.extend(examples.into_iter().map(|(line, command)| {
            let message = format!(
                "{} will run `{}` as a command on loading this file, and stop if that fails",
                affected.names(),
                shorten(command.trim(), 60)
            );
            let help = "write `\\!` for the `!`, or move the example to a file that this links to";
            rules::EXAMPLE_RUNS.at(line, message).help(help)
        }));
    }
    found
}

/// One finding for the file, since a table of prices would otherwise fill the report.
fn replaced_dollars(
    entry: &Installed,
    text: &str,
    matter: &FrontMatter,
    tree: &Tree,
) -> Option<Diagnostic> {
    placeholders(text).next()?;
    let takes_arguments = entry.place.kind == Kind::Command
        || ["argument-hint", "arguments"].iter().any(|key| matter.field(key).is_some())
        || text.contains("$ARGUMENTS");
    let body = markdown::lines(text).filter(|line| line.kind != LineKind::FrontMatter);
    let mut spoilt = body.filter_map(|line| Some((line.number, literal(line, takes_arguments)?)));
    let (line, placeholder) = spoilt.next()?;
    let affected = Affected::by(|loading| loading.expands_arguments, entry, tree)?;
    let others = match spoilt.count() {
        0 => String::new(),
        count => format!(" (also on {})", counted(count, "later line")),
    };
    let message = format!(
        "{} will replace `{placeholder}` with a word of the arguments, if there are any{others}",
        affected.names()
    );
    let help = format!("write `\\{placeholder}` to keep it");
    Some(rules::REPLACED_DOLLAR.at(line, message).help(help))
}

/// Where `$0` to `$9` stand unescaped. Hardly any call has the words to fill a higher number.
fn placeholders(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'$', bytes).filter(move |&at| {
        bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
            && !bytes.get(at + 2).is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'_')
            && !bytes[..at].ends_with(b"\\")
    })
}

/// The first placeholder on `line` that its author cannot have meant as one.
fn literal<'a>(line: Line<'a>, takes_arguments: bool) -> Option<&'a str> {
    let text = line.text;
    placeholders(text).next()?;
    let lower = text.to_lowercase();
    let is_about_money = MONEY_WORDS.iter().any(|word| lower.contains(word));
    // In `awk '{print $2}' $1` only what stands in the quotes is awk's.
    let awk = text.find("awk ").and_then(|start| {
        let opening = start + text[start..].find('\'')? + 1;
        Some(opening..text[opening..].find('\'').map_or(text.len(), |length| opening + length))
    });
    let is_literal = |&at: &usize| {
        let after = &text.as_bytes()[at + 2..];
        let is_amount = matches!(after, [b'.' | b',', b'0'..=b'9', ..]);
        // Prose such as "Fix issue $1" may be meant so, though the skill declares no arguments.
        let may_be_meant = line.kind != LineKind::Code
            && text.as_bytes()[at + 1] <= b'2'
            && !is_about_money
            && !matches!(after, [b'-', b'0'..=b'9', ..]);
        is_amount
            || awk.as_ref().is_some_and(|program| program.contains(&at))
            || !(takes_arguments || may_be_meant)
    };
    placeholders(text).find(is_literal).map(|at| &text[at..at + 2])
}

/// Each `` !`command` `` that is only shown, with its line. Authors also fence a real one to frame
/// its output, so a block counts only if it is Markdown or is introduced as an example.
fn examples_that_run<'a>(text: &'a str, matter: &FrontMatter) -> Vec<(usize, &'a str)> {
    let allowed = matter.field("allowed-tools").map_or("", |field| field.raw);
    let (mut found, mut is_introduced, mut in_example) = (Vec::new(), false, None);
    for line in markdown::lines(text).filter(|line| line.kind != LineKind::FrontMatter) {
        if line.kind != LineKind::Code {
            in_example = None;
            if !line.text.trim().is_empty() {
                let words = line.text.to_lowercase();
                is_introduced = EXAMPLE_WORDS.iter().any(|word| words.contains(word));
            }
        } else if in_example.is_none() {
            let language = line.text.trim().trim_start_matches(['`', '~']);
            in_example = Some(is_introduced || matches!(language, "markdown" | "md" | "yaml"));
        }
        if !line.text.contains("!`") {
            continue;
        }
        let Some(call) = regex!(r"(?:^|[ \t])!`([^`]+)`").captures(line.text) else { continue };
        let Some(command) = call.get(1) else { continue };
        let before = &line.text[..command.start() - "!`".len()];
        let is_shown = in_example.unwrap_or_else(|| is_in_code_span(before));
        let program = command.as_str().split(' ').next().unwrap_or_default();
        if is_shown && (program.is_empty() || !allowed.contains(&format!("Bash({program}"))) {
            found.push((line.number, command.as_str()));
        }
    }
    found
}

/// Whether a code span is open at the end of `text`.
fn is_in_code_span(text: &str) -> bool {
    let runs = text.split(|c| c != '`').map(str::len).filter(|&length| length > 0);
    let open = runs.fold(None, |open, run| match open {
        Some(opening) if opening == run => None,
        _ => open.or(Some(run)),
    });
    open.is_some()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};
    use crate::text::front_matter;

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn what_is_reported_stands_on_its_line(text in text_with(&["$", "1", ".5", "\\", " !`", "`", "\n```md\n", "awk ", "'"])) {
            for line in markdown::lines(&text) {
                prop_assert!(literal(line, false).is_none_or(|found| line.text.contains(found)));
            }
            for (number, command) in examples_that_run(&text, &front_matter::parse(&text)) {
                prop_assert!(text.split('\n').nth(number - 1).unwrap().contains(command));
            }
        }
    }
}
