//! The enabled Claude Code plugins. Their cache also holds replaced and uninstalled versions, so
//! only the copies that `installed_plugins.json` names are read.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::Scope;
use super::finder::{Finder, Site};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::harness::{Harness, Plugins, folder_from, settings};
use crate::surface::{Kind, Origin};
use crate::{files, text};

const RULE: &str = "plugin";

/// A manifest key, which is also the default folder; its kind; and whether it adds to the default.
const PARTS: [(&str, Kind, bool); 3] = [
    ("skills", Kind::Skill, true),
    ("commands", Kind::Command, false),
    ("agents", Kind::Agent, false),
];

impl Finder {
    pub(super) fn plugins(
        &mut self,
        harness: Harness,
        workspace: &Workspace,
        scope: Scope,
    ) -> Result<()> {
        let Some(Plugins::InstallRecords) = harness.row().plugins else { return Ok(()) };
        let Some(claude) = harness.user_folder(workspace) else { return Ok(()) };
        let folder = folder_from("CLAUDE_CODE_PLUGIN_CACHE_DIR", workspace)
            .unwrap_or_else(|| claude.join("plugins"));
        let list = folder.join("installed_plugins.json");
        let installed = self.json(&list);
        let Some(plugins) = installed["plugins"].as_object() else { return Ok(()) };
        let switches = self.switches(harness, workspace);
        for (id, installs) in plugins.iter().collect::<BTreeMap<_, _>>() {
            let switch = switches.get(id).copied();
            let install = install_for(installs, workspace, scope).filter(|_| switch != Some(false));
            let Some(install) = install else { continue };
            let path = install["installPath"].as_str().filter(|path| !path.is_empty());
            match path.map(|path| folder.join(path)) {
                Some(path) if path.is_dir() => self.plugin(id, &path, switch)?,
                path => self.missing_plugin(id, path.as_deref(), &list),
            }
        }
        Ok(())
    }

    /// Which plugins the settings turn on or off. The later file wins.
    fn switches(&mut self, harness: Harness, workspace: &Workspace) -> BTreeMap<String, bool> {
        let mut switches = BTreeMap::new();
        for file in harness.settings_files(workspace) {
            let settings = self.json(&file);
            let listed = settings["enabledPlugins"].as_object().into_iter().flatten();
            switches.extend(listed.filter_map(|(id, on)| Some((id.clone(), on.as_bool()?))));
        }
        switches
    }

    fn plugin(&mut self, id: &str, folder: &Path, switch: Option<bool>) -> Result<()> {
        let manifest = self.json(&folder.join(".claude-plugin/plugin.json"));
        if switch.or(manifest["defaultEnabled"].as_bool()) == Some(false) {
            return Ok(());
        }
        let name = manifest["name"].as_str().or(id.split('@').next()).unwrap_or(id);
        let site = Site {
            plugin: Some(text::one_line(name).into()),
            ..Site::absolute(Origin::Plugin).of(Harness::Claude)
        };
        // At the top of a plugin, the folder's name is a version.
        self.skill_called(name, folder, &site)?;
        for (key, kind, adds) in PARTS {
            let mut paths: Vec<_> = one_or_many(&manifest[key]).filter_map(Value::as_str).collect();
            if adds || paths.is_empty() {
                paths.insert(0, key);
            }
            for path in paths {
                if !files::stays_inside(path) {
                    let message = format!("the plugin `{id}` names `{path}`, outside its folder");
                    self.surface
                        .diagnostics
                        .push(Diagnostic::warning(RULE, message).in_file(folder));
                    continue;
                }
                self.file_or_folder(&folder.join(path.trim_start_matches("./")), kind, &site)?;
            }
        }
        Ok(())
    }

    fn missing_plugin(&mut self, id: &str, path: Option<&Path>, list: &Path) {
        let path = path.map(files::slashed);
        let message = match &path {
            Some(path) => format!("the installPath of the plugin `{id}` does not exist: {path}"),
            None => format!("the plugin `{id}` has no installPath"),
        };
        let problem = Diagnostic::warning(RULE, message).in_file(list);
        self.surface.diagnostics.push(problem.help("install the plugin again, or uninstall it"));
        self.surface.skipped_roots.extend(path);
    }

    /// The value in a file. It is null if there is no file, or if the file is damaged and reported.
    fn json(&mut self, path: &Path) -> Value {
        settings::read(path).unwrap_or_else(|error| {
            let problem = error.in_file(path).into_diagnostic(RULE, Severity::Warning);
            self.surface.diagnostics.push(problem);
            Value::Null
        })
    }
}

/// The install for this project, else the user's.
fn install_for<'a>(installs: &'a Value, workspace: &Workspace, scope: Scope) -> Option<&'a Value> {
    let is_here = |install: &&Value| {
        let project =
            install["projectPath"].as_str().and_then(|path| std::fs::canonicalize(path).ok());
        let cwd = workspace.cwd.canonicalize().ok();
        project.zip(cwd).is_some_and(|(project, cwd)| cwd.starts_with(project))
    };
    let is_personal =
        |install: &&Value| !matches!(install["scope"].as_str(), Some("project" | "local"));
    let here = one_or_many(installs).filter(|install| !is_personal(install)).find(is_here);
    let personal = one_or_many(installs).find(is_personal);
    here.filter(|_| scope != Scope::User).or(personal.filter(|_| scope != Scope::Project))
}

fn one_or_many(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter()
}
