//! Which plugins are installed and on. A cache also holds replaced and uninstalled versions, so only
//! the copies that a harness's own records name are read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::finder::{Finder, Site};
use super::listing::FolderListing;
use super::plugins::{MARKETPLACE, RULE};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::harness::settings::one_or_many;
use crate::harness::{Harness, PluginRecords, folder_from};
use crate::surface::{Origin, Scope};
use crate::{files, text};

/// A plugin that no setting turns off.
#[derive(Default)]
struct Install {
    /// `name@marketplace`, or only a name.
    id: String,
    folder: PathBuf,
    /// Whether a setting turns it on, whatever its manifest says.
    is_chosen: bool,
    /// Its entry in its marketplace.
    listed: Value,
}

impl Finder {
    /// `home` is the harness's folder for the user.
    pub(super) fn installed_plugins(
        &mut self,
        harness: Harness,
        home: &Path,
        workspace: &Workspace,
        scope: Scope,
    ) -> Result<()> {
        let Some(plugins) = &harness.row().plugins else { return Ok(()) };
        let installs = match plugins.records {
            PluginRecords::InstallList => self.of_install_list(harness, home, workspace, scope),
            _ if scope == Scope::Project => Vec::new(),
            PluginRecords::Cache => self.of_cache(harness, home),
            PluginRecords::ConfigList => self.of_config_list(home),
            PluginRecords::Extensions => self.of_extensions(home, workspace),
        };
        for Install { id, folder, is_chosen, listed } in installs {
            let manifest = self.json(&folder.join(plugins.manifest));
            if !is_chosen && manifest["defaultEnabled"] == false {
                continue;
            }
            let name = manifest["name"].as_str().or(id.split('@').next()).unwrap_or(&id);
            let plugin = plugins.is_prefixed.then(|| text::one_line(name).into());
            let site = Site { plugin, ..Site::absolute(Origin::Plugin).only_for(harness) };
            // At the top of a plugin, the folder's name is a version.
            self.skill_called(name, &folder, &site)?;
            self.plugin(&folder, &manifest, &listed, &site)?;
        }
        Ok(())
    }

    fn of_install_list(
        &mut self,
        harness: Harness,
        home: &Path,
        workspace: &Workspace,
        scope: Scope,
    ) -> Vec<Install> {
        let base = folder_from("CLAUDE_CODE_PLUGIN_CACHE_DIR", workspace)
            .unwrap_or_else(|| home.join("plugins"));
        let list = base.join("installed_plugins.json");
        let records = self.json(&list);
        let switches = self.by_plugin(harness, "enabledPlugins");
        let mut installs = Vec::new();
        for (id, records) in members(&records["plugins"]).collect::<BTreeMap<_, _>>() {
            let switch = switches.get(id).and_then(Value::as_bool);
            let record = record_for(records, workspace, scope).filter(|_| switch != Some(false));
            let Some(record) = record else { continue };
            let path = record["installPath"].as_str().filter(|path| !path.is_empty());
            match path.map(|path| base.join(path)) {
                Some(folder) if folder.is_dir() => {
                    let listed = self.marketplace_entry(id, record, &folder, &base);
                    installs.push(Install {
                        id: id.clone(),
                        folder,
                        is_chosen: switch.is_some(),
                        listed,
                    });
                }
                path => self.missing_plugin(id, path.as_deref(), &list),
            }
        }
        installs
    }

    /// What the marketplace lists for a plugin. Newer install records repeat it.
    fn marketplace_entry(&mut self, id: &str, record: &Value, folder: &Path, base: &Path) -> Value {
        if let Some(mut listed) = record["entryDeclarations"].as_object().cloned() {
            listed.entry("strict").or_insert_with(|| record["strict"].clone());
            return listed.into();
        }
        // A catalogue can be large, and a plugin with a manifest does not need it.
        let Some((name, market)) = id.split_once('@') else { return Value::Null };
        if !files::stays_inside(market) || folder.join(".claude-plugin/plugin.json").exists() {
            return Value::Null;
        }
        let find = |copy: PathBuf| {
            let catalogue = self.json(&copy.join(MARKETPLACE));
            one_or_many(&catalogue["plugins"]).find(|listed| listed["name"] == name).cloned()
        };
        let copies = [folder.to_owned(), base.join("marketplaces").join(market)];
        copies.into_iter().find_map(find).unwrap_or_default()
    }

    fn of_cache(&self, harness: Harness, home: &Path) -> Vec<Install> {
        let install = |(id, settings): (String, Value)| {
            let (name, market) = id.split_once('@').filter(|_| settings["enabled"] != false)?;
            let inner = Some(format!("{market}/{name}")).filter(|it| files::stays_inside(it))?;
            let versions = home.join("plugins/cache").join(inner);
            let listing = FolderListing::of(&versions).ok()?;
            // A copy that is being worked on is called `local`, and comes before any release.
            let newest = listing.folders().max_by_key(|it| (*it == "local", numbers_in(it)))?;
            Some(Install {
                folder: versions.join(newest),
                id,
                is_chosen: true,
                listed: Value::Null,
            })
        };
        self.by_plugin(harness, "plugins").into_iter().filter_map(install).collect()
    }

    fn of_config_list(&mut self, home: &Path) -> Vec<Install> {
        let config = self.json(&home.join("config.json"));
        let install = |record: &Value| {
            let path = record["cache_path"].as_str().filter(|_| record["enabled"] != false)?;
            let id = record["name"].as_str().unwrap_or_default().to_owned();
            Some(Install { id, folder: home.join(path), is_chosen: true, listed: Value::Null })
        };
        one_or_many(&config["installedPlugins"]).filter_map(install).collect()
    }

    fn of_extensions(&mut self, home: &Path, workspace: &Workspace) -> Vec<Install> {
        let base = home.join("extensions");
        let Ok(listing) = FolderListing::of(&base) else { return Vec::new() };
        let switches = self.json(&base.join("extension-enablement.json"));
        let mut installs = Vec::new();
        for name in
            listing.folders().filter(|it| is_on_in(&switches[it]["overrides"], &workspace.cwd))
        {
            // An extension that is linked, not copied, has only this note in its folder.
            let note = self.json(&base.join(name).join(".gemini-extension-install.json"));
            let folder = base
                .join(note["source"].as_str().filter(|_| note["type"] == "link").unwrap_or(name));
            if folder.join("gemini-extension.json").exists() {
                installs.push(Install { id: name.to_owned(), folder, ..Install::default() });
            }
        }
        installs
    }

    /// What the harness's settings say under `key` about each plugin. The later file wins.
    fn by_plugin(&self, harness: Harness, key: &str) -> BTreeMap<String, Value> {
        let files = self.settings.iter().filter(|file| file.harness == harness);
        let said = files.flat_map(|file| members(&file.value[key]));
        said.map(|(id, value)| (id.clone(), value.clone())).collect()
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
}

/// The record for this project, else the user's.
fn record_for<'a>(records: &'a Value, workspace: &Workspace, scope: Scope) -> Option<&'a Value> {
    let is_here = |record: &&Value| {
        let project =
            record["projectPath"].as_str().and_then(|path| std::fs::canonicalize(path).ok());
        let cwd = workspace.cwd.canonicalize().ok();
        project.zip(cwd).is_some_and(|(project, cwd)| cwd.starts_with(project))
    };
    let is_personal =
        |record: &&Value| !matches!(record["scope"].as_str(), Some("project" | "local"));
    let here = one_or_many(records).filter(|record| !is_personal(record)).find(is_here);
    let personal = one_or_many(records).find(is_personal);
    here.filter(|_| scope != Scope::User).or(personal.filter(|_| scope != Scope::Project))
}

/// Whether an extension is on in `folder`. Each override names a folder, with a `*` at its end for
/// those below it too and a `!` before it for off. The last one that fits decides.
fn is_on_in(overrides: &Value, folder: &Path) -> bool {
    let fits = |rule: &&str| match rule.trim_start_matches('!') {
        rule if rule.ends_with('*') => folder.starts_with(rule.trim_end_matches('*')),
        rule => folder == Path::new(rule),
    };
    let last = one_or_many(overrides).filter_map(Value::as_str).filter(fits).last();
    last.is_none_or(|rule| !rule.starts_with('!'))
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The numbers of a version, so that 1.10 comes after 1.9.
fn numbers_in(version: &str) -> Vec<u64> {
    version.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
}
