//! Judges a plan's citations against the names that the project has, and those it need not have.

use std::collections::BTreeMap;

use glob::Pattern;

use super::citations::{CitedName, Form, spelling};
use crate::check::installed::Installed;
use crate::check::rules;
use crate::check::tree::{Tree, last_part};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::surface::{Kind, Place, place_of};
use crate::text;

/// The commands that harnesses bring with them.
const HARNESS_COMMANDS: &str = "about add-dir agent agents approvals auth batch btw bug chat clear \
    code-review compact compress config context copy cost debug delegate diff doctor edit effort \
    exit explain export extensions fast feedback fix fork goal help hooks ide init insights \
    install-github-app login logout loop mcp memory mention model models new output-style \
    permissions plan plugin plugins pr-comments quit redo release-notes reload-plugins rename \
    restore resume review rewind run sandbox schedule security-review sessions settings share \
    simplify skills stats status statusline tasks terminal-setup tests theme todos tools undo \
    upgrade usage verify vim";
const SYSTEM_FOLDERS: &str = "app bin data dev etc home mnt opt proc root srv sys tmp usr var";
/// Looking for a near miss reads every name, so only the first few citations get one.
const MOST_SUGGESTIONS: usize = 50;

type KnownNames<'a> = BTreeMap<String, &'a str>;

pub struct Known<'a> {
    workspace: &'a Workspace,
    tree: &'a Tree,
    /// Skills and commands, either of which a slash starts.
    invocable: KnownNames<'a>,
    templates: KnownNames<'a>,
    external: Vec<Pattern>,
}

impl<'a> Known<'a> {
    pub fn new(workspace: &'a Workspace, tree: &'a Tree, entries: &'a [Installed]) -> Self {
        let (mut invocable, mut templates) = (KnownNames::new(), KnownNames::new());
        for entry in entries.iter().filter(|entry| entry.is_in_surface) {
            let names = match entry.place.kind {
                Kind::Skill | Kind::Command => &mut invocable,
                Kind::Template => &mut templates,
                _ => continue,
            };
            let all = [&entry.place.name, &entry.listing.name, last_part(&entry.place.name)];
            names.extend(all.map(|name: &str| (spelling(name), name)));
        }
        let pattern = |name: &String| Pattern::new(&spelling(name.trim_start_matches('/'))).ok();
        let external = workspace.config.external.iter().filter_map(pattern).collect();
        Self { workspace, tree, invocable, templates, external }
    }

    pub fn judge(&self, citations: &[CitedName]) -> Vec<Diagnostic> {
        // A plan that says where outside the project a skill lies has left nothing unsaid.
        let inside = citations.iter().filter(|citation| !citation.is_outside);
        let missing = inside.filter_map(|one| Some((one, self.missing(one)?)));
        let finding = |(count, (citation, (kind, name))): (usize, (&CitedName, (Kind, String)))| {
            let names = self.names(kind);
            let near = (count < MOST_SUGGESTIONS).then(|| nearest(&name, names)).flatten();
            let is_slip = near.is_some_and(|near| is_slip(&name, near));
            if !citation.is_sure && !is_slip {
                return None;
            }
            let is_ours = is_slip || !(names.is_empty() || self.is_foreign(&name));
            // Where a project has no templates for agents, it means a template of another sort.
            if !is_ours && citation.form == Form::Called(Kind::Template) {
                return None;
            }
            let rule = if is_ours { rules::UNKNOWN_CITATION } else { rules::OUTSIDE_CITATION };
            let slash = if citation.form == Form::Slash { "/" } else { "" };
            let help = near.filter(|_| is_ours).map_or_else(
                || {
                    "if everyone installs it themselves, list it under `external` in .pde.yaml"
                        .into()
                },
                |near| format!("did you mean `{slash}{near}`?"),
            );
            let message = format!("the {kind} `{slash}{name}` is not installed in this project");
            Some(rule.at(citation.line, message).help(help))
        };
        missing.enumerate().filter_map(finding).collect()
    }

    pub fn judge_removed(&self, gone: &[Place], citations: &[CitedName]) -> Vec<Diagnostic> {
        let finding = |citation: &CitedName| {
            let (_, name) = self.missing(citation)?;
            let place = gone.iter().find(|place| spelling(&place.name) == spelling(&name))?;
            let message = format!("this commit removes the {} `{name}`", place.kind);
            let help = "cite what replaces it, or keep it";
            Some(rules::UNKNOWN_CITATION.at(citation.line, message).help(help))
        };
        citations.iter().filter_map(finding).collect()
    }

    fn names(&self, kind: Kind) -> &KnownNames<'a> {
        if kind == Kind::Template { &self.templates } else { &self.invocable }
    }

    /// The kind and name of what is cited, unless it is there or need not be.
    fn missing(&self, citation: &CitedName) -> Option<(Kind, String)> {
        let (kind, name) = match citation.form {
            Form::Slash => (Kind::Command, citation.name.to_owned()),
            Form::Called(kind) => (kind, citation.name.trim_end_matches(".md").to_owned()),
            Form::Path if self.tree.has(citation.name) => return None,
            Form::Path => place_of(self.workspace, citation.name).map(|at| (at.kind, at.name))?,
        };
        let (names, spelt) = (self.names(kind), spelling(&name));
        // A plugin puts its own name before those of its skills.
        let unprefixed = name.split_once(':').filter(|_| self.is_foreign(&name));
        let is_given = |list: &str| text::listed(list, &spelt);
        let is_there = names.contains_key(&spelt)
            || unprefixed.is_some_and(|(_, rest)| names.contains_key(&spelling(rest)))
            || kind != Kind::Template && (is_given(HARNESS_COMMANDS) || is_given(SYSTEM_FOLDERS))
            || name.starts_with("mcp__")
            || citation.form == Form::Slash && self.is_file(&name)
            || self.external.iter().any(|pattern| pattern.matches(&spelt));
        (!is_there).then_some((kind, name))
    }

    /// `/setup.sh` is a script and `/speckit.plan` a command, as the project's other names show.
    fn is_file(&self, name: &str) -> bool {
        self.tree.has(name) || name.contains('.') && self.is_foreign(name)
    }

    /// Whether `name` has a prefix that none of the project's own names has.
    fn is_foreign(&self, name: &str) -> bool {
        let kit = name.split_once('-').filter(|_| crate::surface::is_kit_name(name));
        name.split_once([':', '.']).or(kit).is_some_and(|(prefix, _)| {
            let prefix = spelling(prefix) + "-";
            let mut later = self.invocable.range(prefix.clone()..);
            later.next().is_none_or(|(known, _)| !known.starts_with(&prefix))
        })
    }
}

fn nearest<'a>(name: &str, names: &KnownNames<'a>) -> Option<&'a str> {
    names.get(text::nearest(&spelling(name), names.keys().map(String::as_str))?).copied()
}

/// Near enough to be a slip even where nothing else says that a command is meant. `/users` is no
/// slip for `user`.
fn is_slip(name: &str, known: &str) -> bool {
    let (name, known) = (spelling(name), spelling(known));
    let is_plural = name.trim_end_matches('s') == known.trim_end_matches('s');
    name.len() >= 6
        && strsim::osa_distance(&name, &known) == 1
        && (name.contains('-') || !is_plural)
}
