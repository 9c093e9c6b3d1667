//! Which keys mean something to `pde` or to GSD, and which values they take.

use regex::regex;
use serde_json::Value;

use super::{BLOCK, ProjectSettings};
use crate::error::{Error, Result};
use crate::{assets, limits, text};

/// The keys that lead to the setting `key`. Those of `pde` may be given without their blocks.
pub fn path_of(key: &str) -> Result<Vec<&str>> {
    let path: Vec<&str> = key.split('.').collect();
    if path.contains(&"") || path.len() > limits::YAML_DEPTH {
        let error = Error::usage(format!("`{key}` is no key"));
        return Err(error.help("write it as `workflow.research`"));
    }
    let defaults = ProjectSettings::default();
    let blocks: &[&str] = match path[0] {
        first if !defaults.own("behavior")[first].is_null() => &[BLOCK, "behavior"],
        first if first != "version" && !defaults.own(first).is_null() => &[BLOCK],
        _ => &[],
    };
    Ok([blocks, &path].concat())
}

impl ProjectSettings {
    /// Refuses a key that nothing reads, and a value that would mean nothing.
    pub fn check(&self, path: &[&str], value: &Value) -> Result<()> {
        if let Some(inner) = value.as_object().filter(|inner| !inner.is_empty()) {
            return inner
                .iter()
                .try_for_each(|(key, one)| self.check(&[path, &[key]].concat(), one));
        }
        let key = path.join(".");
        let require = |is_met: bool, what: &str| {
            is_met.then_some(()).ok_or_else(|| Error::usage(format!("`{key}` is {what}")))
        };
        let is_list = value.as_array().is_some_and(|list| list.iter().all(Value::is_string));
        match path {
            [BLOCK, "workflow_provider"] => {
                self.provider(value.as_str().unwrap_or(&value.to_string())).map(drop)
            }
            [BLOCK, "behavior", _] => {
                Self::default().get(path)?;
                require(value.is_boolean(), "true or false")
            }
            [BLOCK, "harnesses", _, "plugin_roots"]
            | [BLOCK, "providers", _, "detect", "any_of"]
            | [BLOCK, "providers", _, "plugin_shape", "required_subdirs"] => {
                require(is_list, r#"a list of paths, such as ["~/tools"]"#)
            }
            [BLOCK, "providers", _, "detect", "always"] => {
                require(value.is_boolean(), "true or false")
            }
            [BLOCK, "providers", _, "skills" | "prompts", role] => {
                Self::default().get(&[BLOCK, "providers", "manual", "skills", role])?;
                require(value.is_string(), "text")
            }
            [BLOCK, "providers", _, "description"]
            | [BLOCK, "providers", _, "detect", "command"]
            | [BLOCK, "providers", _, "plugin_shape", "dir_name"] => {
                require(value.is_string(), "text")
            }
            [BLOCK, ..] => {
                Self::default().get(path)?;
                require(false, "no setting that can be given such a value")
            }
            ["project_code"] => require(
                value.is_null() || value.as_str().is_some_and(is_project_code),
                "a short name of letters and digits, such as SHOP",
            ),
            _ if self.get(path).is_ok_and(Value::is_object) && key != "parallelization" => {
                require(false, "a block, so name one of the settings inside it")
            }
            _ => match gsd_keys().find(|known| covers(known, &key)) {
                Some(known) => {
                    require(value.is_boolean() || !known.ends_with('?'), "true or false")
                }
                // The file has it already, so a later GSD or another tool may read it.
                None if self.get(path).is_ok() => Ok(()),
                None => Err(unread(&key)),
            },
        }
    }
}

pub fn is_project_code(code: &str) -> bool {
    regex!("^[A-Za-z][0-9A-Za-z_]*$").is_match(code)
}

/// Each as `block.key`, with the mark that its file explains.
fn gsd_keys() -> impl Iterator<Item = String> {
    let lines = assets::template("gsd-settings.txt").unwrap_or_default().lines();
    let blocks = lines.filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once(": "));
    blocks.flat_map(|(block, keys)| {
        keys.split(' ').map(move |key| format!("{block}.{key}").trim_start_matches('.').to_owned())
    })
}

fn covers(known: &str, key: &str) -> bool {
    match known.strip_suffix('*') {
        Some(block) => key.starts_with(block),
        None => known.trim_end_matches('?') == key,
    }
}

fn unread(key: &str) -> Error {
    let mut known = Vec::from_iter(gsd_keys().map(|key| key.replace('?', "")));
    let defaults = ProjectSettings::default();
    known.extend(defaults.own("behavior").as_object().into_iter().flat_map(|m| m.keys().cloned()));
    known.push("workflow_provider".to_owned());
    let known = || known.iter().map(String::as_str);
    // The right name in the wrong block is a likelier slip than a wrong spelling.
    let misplaced = known().find(|known| known.rsplit('.').next() == key.rsplit('.').next());
    let help = match misplaced.or_else(|| text::nearest(key, known())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "if another tool reads it, add it to config.json by hand".to_owned(),
    };
    Error::new(format!("neither pde nor GSD reads a setting `{key}`")).help(help)
}
