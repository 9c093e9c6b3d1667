//! The Agent Skills rules for a skill's name, description and compatibility.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::check::installed::Installed;
use crate::check::listing::LISTED_CHARACTERS;
use crate::check::readers::Affected;
use crate::check::rules;
use crate::check::tree::Tree;
use crate::diagnostic::{Diagnostic, Severity};
use crate::text::front_matter::{FrontMatter, ProblemKind};
use crate::text::shorten;

const LONGEST_NAME: usize = 64;
const LIMITS: [(&str, usize); 2] = [("description", 1024), ("compatibility", 500)];

pub fn check(entry: &Installed, matter: &FrontMatter, tree: &Tree) -> Vec<Diagnostic> {
    // It is empty for a skill at the root, where it depends on who cloned it.
    let folder = &entry.place.name;
    if !matter.present {
        let help = "start the file with `---`, a `name:` line, a `description:` line and `---`";
        return vec![undescribed("front matter", entry, tree).at_line(1).help(help)];
    }
    if matter.problems.iter().any(|problem| problem.kind == ProblemKind::OverLimit) {
        return Vec::new();
    }
    let line = |key| matter.field(key).map_or(1, |field| field.line);
    let is_missing = |key| matter.text(key).is_none() && matter.get(key).is_none_or(is_blank);
    // As written, so the line end that closes a block of text counts too.
    let length = |key| matter.get(key).and_then(Value::as_str).map_or(0, |t| t.chars().count());
    let mut found = Vec::new();
    if is_missing("description") {
        let help = "add `description:` with what it does and when to use it";
        found.push(undescribed("description", entry, tree).at_line(line("description")).help(help));
    }
    let fault = match matter.text("name") {
        Some(name) => name_fault(name, folder),
        None => is_missing("name")
            .then(|| "this skill has no name, which the specification requires".into()),
    };
    found.extend(fault.map(|fault| rules::SKILL_NAME.at(line("name"), fault).help(rename(folder))));
    for (key, most) in LIMITS.into_iter().filter(|&(key, most)| length(key) > most) {
        let message =
            format!("the `{key}` has {} characters, and the limit is {most}", length(key));
        found.push(rules::TOO_LONG.at(line(key), message).help("move the detail into the body"));
    }
    let listed = length("description") + length("when_to_use");
    if listed > LISTED_CHARACTERS && length("when_to_use") > 0 {
        let message = format!(
            "`description` and `when_to_use` have {listed} characters, and Claude Code shows \
             {LISTED_CHARACTERS}"
        );
        found.push(rules::TOO_LONG.at(line("when_to_use"), message).help("shorten them"));
    }
    found
}

fn undescribed(lacking: &str, entry: &Installed, tree: &Tree) -> Diagnostic {
    let says = |result: &str| {
        rules::MISSING_DESCRIPTION.says(format!("this skill has no {lacking}, so {result}"))
    };
    match Affected::by(|loading| loading.needs_description, entry, tree) {
        Some(failing) => failing.graded(says(&format!("{} will skip it", failing.names()))),
        None => Diagnostic {
            severity: Severity::Warning,
            ..says("a harness has to guess what it is for")
        },
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.is_string()
}

fn name_fault(name: &str, folder: &str) -> Option<String> {
    let [name, folder] = [name, folder].map(|text| text.nfkc().collect::<String>());
    let differs = || format!("differs from that of its folder, `{folder}`");
    let fault = malformed(&name).map(str::to_owned);
    let fault = fault.or_else(|| (!folder.is_empty() && name != folder).then(differs))?;
    Some(format!("the name `{}` {fault}", shorten(&name, 80)))
}

fn malformed(name: &str) -> Option<&'static str> {
    if name.chars().count() > LONGEST_NAME {
        Some("is over the limit of 64 characters")
    } else if !name.chars().all(|c| c == '-' || c.is_alphanumeric()) {
        Some("may hold only letters, digits and hyphens")
    } else if name != name.to_lowercase() {
        Some("must be in lower case")
    } else if name.split('-').any(str::is_empty) {
        Some("may have a hyphen only between two words")
    } else {
        None
    }
}

fn rename(folder: &str) -> String {
    match malformed(folder) {
        None => format!("write `name: {folder}`, or give the folder and the skill one new name"),
        Some(_) => "give the folder and the skill one name, such as `pdf-forms`".to_owned(),
    }
}
