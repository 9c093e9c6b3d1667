//! Comments that turn rules off for a line or a file.

use std::collections::BTreeSet;

use super::rules;
use crate::diagnostic::Diagnostic;
use crate::text::markdown::{self, LineKind};

pub const MARK: &str = "pde-ignore";
/// Stands for every rule, where a comment names none.
const ALL: &str = "";
/// Stands for every line.
const WHOLE_FILE: usize = 0;

#[derive(Debug, Default)]
pub struct Suppressions<'a> {
    /// Each line with a rule that is off there.
    off: BTreeSet<(usize, &'a str)>,
    /// Each rule that a comment names, with the comment's line.
    named: Vec<(usize, &'a str)>,
}

impl<'a> Suppressions<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut all = Self::default();
        if !text.contains(MARK) {
            return all;
        }
        for line in markdown::lines(text).filter(|line| line.kind != LineKind::Code) {
            let Some((before, after)) = line.text.split_once(MARK) else { continue };
            let before = before.trim_end();
            let Some(before) = before.strip_suffix("<!--").or(before.strip_suffix('#')) else {
                continue;
            };
            if before.matches('`').count() % 2 == 1 {
                continue;
            }
            let (target, list) = match after.strip_prefix("-file") {
                Some(list) => (WHOLE_FILE, list),
                None if before.trim().is_empty() => (line.number + 1, after),
                None => (line.number, after),
            };
            // Both the end of the comment and a reason start with two dashes.
            let list = list.split("--").next().unwrap_or_default();
            let names: Vec<_> =
                list.split([' ', '\t', ',', ':']).filter(|n| !n.is_empty()).collect();
            all.off.extend(names.is_empty().then_some((target, ALL)));
            all.off.extend(names.iter().map(|&name| (target, name)));
            all.named.extend(names.iter().map(|&name| (line.number, name)));
        }
        all
    }

    pub fn covers(&self, finding: &Diagnostic) -> bool {
        let mut lines = finding.line.into_iter().chain([WHOLE_FILE]);
        lines.any(|line| [finding.rule, ALL].iter().any(|&rule| self.off.contains(&(line, rule))))
    }

    /// The names that are no rule's, so that a comment which does nothing says why.
    pub fn slips(&self) -> impl Iterator<Item = Diagnostic> {
        const MOST: usize = 20;
        let slip = |&(line, name): &(usize, &str)| Some(rules::unknown(name)?.at_line(line));
        self.named.iter().filter_map(slip).take(MOST)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn a_slip_lies_on_a_line_with_a_comment(text in text_with(&["<!-- ", "# ", MARK, "-file", " -->", "`", "x"])) {
            for slip in Suppressions::of(&text).slips() {
                prop_assert!(text.split('\n').nth(slip.line.unwrap() - 1).unwrap().contains(MARK));
            }
        }
    }
}
