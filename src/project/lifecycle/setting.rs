//! Reads and changes one setting of config.json, and keeps the file's layout.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstRootNode};
use serde::Serialize;
use serde_json::Value;

use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::project::folder::{CONFIG, PlanningFolder};
use crate::project::rules;
use crate::project::settings::{ProjectSettings, path_of};
use crate::project::store::{ChangeReport, ChangeTarget};
use crate::text::Decoded;

#[derive(Debug, Serialize)]
pub struct SettingValue {
    pub key: String,
    pub value: Value,
}

/// The value under a dotted `key`, defaults included. Without a key, all of them.
pub fn get_setting(workspace: &Workspace, key: Option<&str>) -> Result<SettingValue> {
    let settings = ProjectSettings::read(&PlanningFolder::find(workspace)?)?;
    let path = key.map(path_of).transpose()?.unwrap_or_default();
    Ok(SettingValue { key: path.join("."), value: settings.get(&path)?.clone() })
}

/// `written` is JSON, or else plain text.
pub fn set_setting(target: ChangeTarget, key: &str, written: &str) -> Result<ChangeReport> {
    let path = path_of(key)?;
    let parsed = serde_json::from_str::<Value>(written).ok();
    // `1.10` is a version, not the number 1.1.
    let is_exact = |value: &Value| !value.is_number() || written.eq(&value.to_string());
    let value = parsed.filter(is_exact).unwrap_or_else(|| written.into());
    target.change(&mut |change| {
        // The edit may be what mends the file, so the file is judged only afterwards.
        let fault = ProjectSettings::read(&change.folder).err();
        let saved = Decoded::new(&change.folder.bytes(CONFIG)?.unwrap_or(b"{}\n".into()));
        let edited = saved.and_then(|old| Ok(old.encode(&with_value(&old.text, &path, &value)?)));
        let edited = edited.map_err(|e| fault.unwrap_or(e.in_file(change.folder.show(CONFIG))))?;
        change.put(CONFIG, edited);
        change.settings.check(&path, &value)?;
        change.settings = ProjectSettings::read(&change.folder)?;
        refuse_overruled(&change.settings, &path, &value)?;
        change.diagnostics.retain(|found| found.rule != rules::CONFIG.name);
        Ok(ChangeReport::new(format!("set {} to {value}", path.join(".")))
            .about(path.join("."), CONFIG))
    })
}

/// Refuses a value that the rest of the file would leave without effect.
fn refuse_overruled(settings: &ProjectSettings, path: &[&str], value: &Value) -> Result<()> {
    // Lists and blocks are joined with the defaults, so they do not read back as given.
    let is_lost = !value.is_array() && !value.is_object() && settings.get(path).ok() != Some(value);
    let asks_for_commits =
        matches!(path, [.., "atomic_commits"] | ["commit_docs"]) && *value == true;
    let (cause, help) = if is_lost {
        ("config.json has that key twice", "remove one of them")
    } else if asks_for_commits && !settings.allows_commits() {
        ("`commit_docs` or `planning.commit_docs` is false", "set that to true first")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("`{}` would have no effect: {cause}", path.join("."))).help(help))
}

/// `text` with one value changed, and its layout kept.
fn with_value(text: &str, path: &[&str], value: &Value) -> Result<String> {
    let root = CstRootNode::parse(text, &ParseOptions::default())
        .map_err(|cause| Error::new(format!("invalid JSON: {cause}")))?;
    let mut object = root.object_value_or_set();
    let Some((last, parents)) = path.split_last() else { return Ok(text.to_owned()) };
    for key in parents {
        let refusal = || Error::new(format!("`{key}` is a value, so it has no settings inside"));
        object = object.object_value_or_create(key).ok_or_else(refusal)?;
    }
    match object.get(last) {
        Some(property) => property.set_value(input(value)),
        None => drop(object.append(last, input(value))),
    }
    Ok(root.to_string())
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(map) => {
            CstInputValue::Object(map.iter().map(|(k, v)| (k.clone(), input(v))).collect())
        }
    }
}
