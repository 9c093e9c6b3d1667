//! The skills, commands and agents inside a plugin, be it installed or checked out.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::finder::{Finder, Site};
use super::listing::FolderListing;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::files;
use crate::harness::settings::{self, one_or_many};
use crate::harness::{Harness, Kind, SKILLS};

pub const RULE: &str = "plugin";
pub const MARKETPLACE: &str = ".claude-plugin/marketplace.json";

/// A manifest's keys, which are also the default folders.
const PARTS: [(&str, Kind); 3] = [SKILLS, ("commands", Kind::Command), ("agents", Kind::Agent)];

impl Finder {
    /// The entries of the plugin in `folder`. `listed` is its entry in a marketplace, or null.
    pub(super) fn plugin(
        &mut self,
        folder: &Path,
        manifest: &Value,
        listed: &Value,
        site: &Site,
    ) -> Result<()> {
        // A marketplace may cut several plugins from one folder, each with only what it lists.
        let is_whole_list = manifest.is_null() || listed["strict"] == false;
        for (key, kind) in PARTS {
            let named = one_or_many(&manifest[key]).chain(one_or_many(&listed[key]));
            let mut paths: Vec<_> = named.filter_map(Value::as_str).collect();
            // A manifest's skills add to the default folder, and its other lists replace theirs.
            if paths.is_empty() || (kind == Kind::Skill && !is_whole_list) {
                paths.insert(0, key);
            }
            for path in paths {
                if files::stays_inside(path) {
                    // A marketplace and its plugins' own manifests lead to the same folders.
                    let path = inside(folder, path);
                    if self.plugin_parts.insert((path.clone(), site.plugin.clone())) {
                        self.file_or_folder(&path, kind, site)?;
                    }
                } else {
                    let message = format!("this plugin names `{path}`, outside its folder");
                    let warning = Diagnostic::warning(RULE, message);
                    self.surface.diagnostics.push(warning.in_file(site.file_at(folder)));
                }
            }
        }
        Ok(())
    }

    /// Takes `folder` as the source of a plugin or a marketplace if it is one, and tells whether it is.
    pub(super) fn checkout(
        &mut self,
        folder: &Path,
        listing: &FolderListing,
        site: &Site,
    ) -> Result<bool> {
        let manifests = Harness::ALL.iter().filter_map(|harness| harness.row().plugins.as_ref());
        let is_there = |file: &&str| listing.has(file.split('/').next().unwrap_or(file));
        let manifest = manifests.map(|plugins| plugins.manifest).find(is_there);
        let is_among_plugins = folder.parent().is_some_and(|parent| parent.ends_with("plugins"))
            && PARTS.iter().any(|(key, _)| listing.has(key));
        if manifest.is_none() && !is_among_plugins {
            return Ok(false);
        }
        let manifest = manifest.map_or(Value::Null, |file| self.json(&folder.join(file)));
        self.plugin(folder, &manifest, &Value::Null, site)?;
        let market =
            if is_there(&MARKETPLACE) { self.json(&folder.join(MARKETPLACE)) } else { Value::Null };
        let base = market["metadata"]["pluginRoot"].as_str().filter(|it| files::stays_inside(it));
        for listed in one_or_many(&market["plugins"]) {
            // Any other source lies in another repository.
            if let Some(source) = listed["source"].as_str().filter(|it| files::stays_inside(it)) {
                let base = base.filter(|_| !source.starts_with("./")).unwrap_or(".");
                self.plugin(&inside(&folder.join(base), source), &Value::Null, listed, site)?;
            }
        }
        Ok(true)
    }

    /// The value in a plugin's file. It is null if there is no file, or if it is damaged and reported.
    pub(super) fn json(&mut self, path: &Path) -> Value {
        settings::read(path).unwrap_or_else(|error| {
            let problem = error.in_file(path).into_diagnostic(RULE, Severity::Warning);
            self.surface.diagnostics.push(problem);
            Value::Null
        })
    }
}

/// `path` in `folder`, without the `./` that manifests write.
fn inside(folder: &Path, path: &str) -> PathBuf {
    folder.join(path).components().collect()
}
