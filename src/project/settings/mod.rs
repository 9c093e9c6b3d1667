//! config.json: GSD's keys, and the `cp` block with providers and behaviour.

mod keys;

use serde_json::{Value, json};

pub use keys::path_of;

use super::folder::{CONFIG, PlanningFolder};
use super::templates;
use crate::error::{Error, Result};
use crate::text;

pub const BLOCK: &str = "cp";

/// The file laid over the defaults, in memory only.
#[derive(Debug)]
pub struct ProjectSettings(Value);

impl Default for ProjectSettings {
    fn default() -> Self {
        let defaults = text::json::parse(&templates::fill("defaults.json", &[]));
        Self(json!({ BLOCK: defaults.unwrap_or(Value::Null) }))
    }
}

impl ProjectSettings {
    /// A workstream's own file is laid over the project's, as in GSD.
    pub fn read(folder: &PlanningFolder) -> Result<Self> {
        let mut settings =
            folder.parent.as_deref().map(Self::read).transpose()?.unwrap_or_default();
        if let Some(text) = folder.text(CONFIG)? {
            merge(&mut settings.0, parse(&text).map_err(|e| e.in_file(folder.show(CONFIG)))?);
        }
        Ok(settings)
    }

    /// What GSD puts before the name of each phase's folder, with its dash. It is empty by default.
    pub fn folder_prefix(&self) -> String {
        let code = self.0["project_code"].as_str().filter(|code| keys::is_project_code(code));
        code.map(|code| format!("{code}-")).unwrap_or_default()
    }

    /// A value of the `cp` block. It is null if there is none.
    pub fn own(&self, key: &str) -> &Value {
        &self.0[BLOCK][key]
    }

    pub fn is_on(&self, behavior: &str) -> bool {
        self.own("behavior")[behavior] != false
    }

    pub fn commits_changes(&self) -> bool {
        self.own("behavior")["atomic_commits"] == true
    }

    pub fn allows_commits(&self) -> bool {
        self.0["commit_docs"] != false && self.0["planning"]["commit_docs"] != false
    }

    /// The name and definition of a provider. `echo` is short for `echo-provider`.
    pub fn provider(&self, name: &str) -> Result<(&str, &Value)> {
        let providers = self.own("providers");
        let found = [name.to_owned(), format!("{name}-provider")]
            .into_iter()
            .find_map(|name| providers.as_object()?.iter().find(|(known, _)| **known == name));
        let found = found.map(|(name, provider)| (name.as_str(), provider));
        found.ok_or_else(|| unknown("provider", name, providers))
    }

    pub fn get(&self, path: &[&str]) -> Result<&Value> {
        path.iter().try_fold(&self.0, |value, key| {
            value.get(key).ok_or_else(|| unknown("setting", key, value))
        })
    }
}

fn parse(text: &str) -> Result<Value> {
    let value: Value = text::json::parse(text).map_err(|error| match error.help {
        Some(_) => error,
        None => error.help("GSD reads only strict JSON"),
    })?;
    let is_sound = value.is_object() && value.get(BLOCK).is_none_or(Value::is_object);
    if !is_sound {
        return Err(Error::new("the file and its `cp` must be JSON objects"));
    }
    refuse_quoted_switches(&value).map(|()| value)
}

/// `"false"` would silently count as true.
fn refuse_quoted_switches(value: &Value) -> Result<()> {
    let behaviors = value[BLOCK]["behavior"].as_object().into_iter().flatten();
    let commits = [value, &value["planning"]].map(|block| ("commit_docs", &block["commit_docs"]));
    let mut switches = behaviors.map(|(key, switch)| (key.as_str(), switch)).chain(commits);
    let is_quoted = |switch: &Value| {
        switch.as_str().is_some_and(|text| text.trim().to_lowercase().parse::<bool>().is_ok())
    };
    if let Some((key, switch)) = switches.find(|(_, switch)| is_quoted(switch)) {
        return Err(Error::new(format!("`{key}` is the text {switch}"))
            .help("write true or false without quotes"));
    }
    Ok(())
}

/// The user's values win, and lists are joined.
fn merge(base: &mut Value, user: Value) {
    match (base, user) {
        (Value::Object(base), Value::Object(user)) => {
            for (key, value) in user {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(base), Value::Array(mut user)) => {
            base.retain(|item| !user.contains(item));
            user.append(base);
            *base = user;
        }
        (base, user) => *base = user,
    }
}

fn unknown(what: &str, name: &str, among: &Value) -> Error {
    let keys = || among.as_object().into_iter().flat_map(|map| map.keys().map(String::as_str));
    let listed =
        || format!("there are: {}", text::shorten(&keys().collect::<Vec<_>>().join(", "), 200));
    let help = text::suggestion(name, keys()).or_else(|| keys().next().map(|_| listed()));
    Error { help, ..Error::new(format!("there is no {what} `{name}`")) }
}
