//! The one filter for entries that a harness's settings turn off.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::layout::SKILL_FILE;
use super::source::Source;
use crate::config::Workspace;
use crate::files::Identity;
use crate::harness::settings::{Settings, value_at};
use crate::harness::{Harness, Harnesses, Kind, Switch};

#[derive(Debug, Default)]
pub struct Switches(Vec<Setting>);

/// One setting of one harness, from all of its files. The last rule that matches decides.
#[derive(Debug)]
struct Setting {
    harness: Harness,
    /// Each with the file that holds it.
    rules: Vec<(Switched, Effect, String)>,
}

#[derive(Debug)]
enum Switched {
    AllSkills,
    /// A name, in which `*` stands for any text. Commands are skills to the harnesses.
    Skill(String),
    Agent(String),
    File(Identity),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Effect {
    On,
    PeopleOnly,
    Off,
}

/// What the settings say about one entry.
#[derive(Debug, Default)]
pub struct Ruling<'a> {
    /// The file that turns it off.
    pub off_in: Option<&'a str>,
    pub is_for_people_only: bool,
    /// The harnesses that load no skills at all.
    pub barred: Harnesses,
}

impl Switches {
    pub fn new(files: &[Settings], workspace: &Workspace) -> Self {
        let mut settings = Vec::new();
        for harness in Harness::ALL {
            for &(keys, switch) in harness.row().settings.switches {
                let mut rules = Vec::new();
                for file in files.iter().filter(|file| file.harness == harness) {
                    let shown = || crate::files::relative(&file.path, &workspace.root);
                    let found = read(switch, value_at(&file.value, keys), workspace).into_iter();
                    rules.extend(found.map(|(subject, effect)| (subject, effect, shown())));
                }
                settings.extend((!rules.is_empty()).then_some(Setting { harness, rules }));
            }
        }
        Self(settings)
    }

    /// `names` are all those that the entry goes by.
    pub fn judge(&self, source: &Source, names: &[&str]) -> Ruling<'_> {
        let mut verdict = Ruling::default();
        // A switch does not reach a namesake that lies in another harness's own folder.
        let reaches = |harness: Harness| {
            let is_common = |owner| owner == Harness::Shared || harness.reads(owner);
            source.harness.is_none_or(is_common) || source.loaders.contains(harness)
        };
        for Setting { harness, rules } in self.0.iter().filter(|setting| reaches(setting.harness)) {
            match rules.iter().rfind(|(subject, ..)| subject.covers(source, names)) {
                // Someone who gives one harness no skills still wants them in the others.
                Some((Switched::AllSkills, Effect::Off, _)) if source.harness != Some(*harness) => {
                    verdict.barred = verdict.barred.with((*harness).into());
                }
                Some((_, Effect::Off, file)) => verdict.off_in = Some(file),
                Some((_, Effect::PeopleOnly, _)) => verdict.is_for_people_only = true,
                Some((_, Effect::On, _)) | None => {}
            }
        }
        verdict
    }
}

impl Switched {
    fn skill(pattern: &str) -> Self {
        if pattern == "*" { Self::AllSkills } else { Self::Skill(pattern.to_owned()) }
    }

    fn covers(&self, source: &Source, names: &[&str]) -> bool {
        let is_named = |pattern: &str| match pattern.split_once('*') {
            Some((start, end)) => names.iter().any(|name| {
                // `deploy:*` is the skill `deploy` with any arguments, or all of a plugin's.
                name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))
                    || start.strip_suffix(':') == Some(name)
            }),
            None => names.contains(&pattern),
        };
        match self {
            Self::AllSkills => source.kind == Kind::Skill,
            Self::Skill(name) => {
                matches!(source.kind, Kind::Skill | Kind::Command) && is_named(name)
            }
            Self::Agent(name) => source.kind == Kind::Agent && is_named(name),
            Self::File(identity) => source.identity() == Some(*identity),
        }
    }
}

fn read(switch: Switch, value: &Value, workspace: &Workspace) -> Vec<(Switched, Effect)> {
    let items = value.as_array().into_iter().flatten();
    let texts = items.clone().filter_map(Value::as_str);
    let on_or_off = |is_on| if is_on { Effect::On } else { Effect::Off };
    match switch {
        Switch::All => {
            Vec::from_iter(value.as_bool().map(|on| (Switched::AllSkills, on_or_off(on))))
        }
        Switch::Names => texts.map(|name| (Switched::skill(name), Effect::Off)).collect(),
        Switch::Denials => texts.filter_map(denied).map(|one| (one, Effect::Off)).collect(),
        Switch::States => {
            let states = value.as_object().into_iter().flatten();
            let states = states.map(|(name, state)| (name.as_str(), state));
            let all = value.is_string().then_some(("*", value));
            states.chain(all).map(|(name, state)| (Switched::skill(name), effect(state))).collect()
        }
        Switch::Tables => {
            let rule = |table: &Value| {
                let by_path = table["path"].as_str().and_then(|it| file(&workspace.resolve(it)));
                let subject = by_path.or_else(|| table["name"].as_str().map(Switched::skill))?;
                Some((subject, on_or_off(table["enabled"] != false)))
            };
            items.filter_map(rule).collect()
        }
    }
}

fn effect(state: &Value) -> Effect {
    match state.as_str() {
        Some("off" | "deny") => Effect::Off,
        Some("user-invocable-only") => Effect::PeopleOnly,
        _ => Effect::On,
    }
}

/// What a rule such as `Skill(deploy)` denies. A ` *` after the name stands for any arguments.
fn denied(rule: &str) -> Option<Switched> {
    let (tool, name) = rule.trim().trim_end_matches(')').split_once('(').unwrap_or((rule, "*"));
    let name = name.trim().trim_start_matches('/').trim_end_matches(" *");
    match tool {
        "Skill" | "SlashCommand" => Some(Switched::skill(name)),
        "Agent" | "Task" => Some(Switched::Agent(name.to_owned())),
        _ => None,
    }
}

/// The skill at `path`, which is its file or its folder, by whichever link it is found.
fn file(path: &Path) -> Option<Switched> {
    let path = if path.is_dir() { &path.join(SKILL_FILE) } else { path };
    Some(Switched::File(Identity::new(path, &fs::metadata(path).ok()?)))
}
