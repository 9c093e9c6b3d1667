//! Tells which entries an agent may invoke by itself. Each harness has its own way to forbid it.

use serde_json::{Map, Value};

use crate::config::Workspace;
use crate::surface::{Entry, Harness};
use crate::{files, text};

/// Claude Code's `skillOverrides`, by the skill's name.
pub struct Permissions(Map<String, Value>);

impl Permissions {
    pub fn of(workspace: &Workspace) -> Self {
        let project = Harness::Claude.project_folder(workspace);
        let user = Harness::Claude.user_folder(workspace).map(|user| user.join("settings.json"));
        // A later file wins.
        let project = ["settings.json", "settings.local.json"].map(|name| project.join(name));
        let overrides = user.into_iter().chain(project).filter_map(|file| {
            let settings: Value = text::json::parse(&files::read_text(&file).ok()?).ok()?;
            settings.get("skillOverrides")?.as_object().cloned()
        });
        Self(overrides.flatten().collect())
    }

    pub fn allow(&self, entry: &Entry) -> bool {
        let mut states =
            entry.alias.iter().chain([&entry.name]).filter_map(|name| self.0.get(name));
        let is_overridden = states.any(|state| state == "off" || state == "user-invocable-only");
        !entry.manual_only && !is_overridden && codex_policy(entry) != Some(false)
    }
}

fn codex_policy(entry: &Entry) -> Option<bool> {
    let file = entry.path.as_ref()?.parent()?.join("agents/openai.yaml");
    let settings: serde_yaml::Value = text::yaml::parse(&files::read_text(&file).ok()?).ok()?;
    settings.get("policy")?.get("allow_implicit_invocation")?.as_bool()
}
