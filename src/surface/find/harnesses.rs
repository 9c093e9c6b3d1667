//! Reads the folders and settings that the table of harnesses names.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::finder::{Finder, Site};
use super::listing::FolderListing;
use crate::config::Workspace;
use crate::diagnostic::Severity;
use crate::error::Result;
use crate::files::is_absent;
use crate::harness::settings::{self, Settings, one_or_many};
use crate::harness::{Harness, Harnesses, Kind, SKILLS};
use crate::surface::layout::{KITS, LIBRARY};

impl Finder {
    /// The harness folders in `folder`, which holds `listing`.
    pub(super) fn harnesses_in(
        &mut self,
        folder: &Path,
        listing: &FolderListing,
        site: &Site,
    ) -> Result<()> {
        let mut harnesses: Vec<_> = listing.folders().filter_map(Harness::of_folder).collect();
        harnesses.sort();
        harnesses.into_iter().try_for_each(|harness| {
            self.harness(harness, &folder.join(harness.folders().project), site).map(drop)
        })
    }

    /// Reads one harness's folder, and tells whether it exists.
    pub(super) fn harness(&mut self, harness: Harness, folder: &Path, site: &Site) -> Result<bool> {
        let listing = match FolderListing::of(folder) {
            Ok(listing) => listing,
            Err(cause) if is_absent(&cause) => return Ok(false),
            Err(cause) => {
                self.unreadable(folder, &cause, site);
                return Ok(false);
            }
        };
        let own = [SKILLS].iter().chain(harness.folders().inside).chain(LIBRARY);
        for &(name, kind) in own.filter(|(name, _)| listing.has(name)) {
            // No harness loads a package's entries before it works in that package.
            let loaders =
                if site.is_loaded { harness.loaders(name, kind) } else { Harnesses::default() };
            self.folder(
                &folder.join(name),
                kind,
                &Site { harness: Some(harness), loaders, ..site.clone() },
            )?;
        }
        self.kits(folder, &listing, &Site { harness: Some(harness), ..site.clone() })?;
        Ok(true)
    }

    pub(super) fn kits(
        &mut self,
        folder: &Path,
        listing: &FolderListing,
        site: &Site,
    ) -> Result<()> {
        let mut kits = KITS.iter().filter(|kit| listing.has(kit));
        kits.try_for_each(|kit| self.folders(&folder.join(kit), LIBRARY, site))
    }

    pub(super) fn folders(
        &mut self,
        parent: &Path,
        folders: &[(&str, Kind)],
        site: &Site,
    ) -> Result<()> {
        folders.iter().try_for_each(|&(name, kind)| self.folder(&parent.join(name), kind, site))
    }

    /// Reads every harness's settings: the project's, and with `of_user` the user's too.
    pub(super) fn read_settings(&mut self, workspace: &Workspace, of_user: bool) {
        let (settings, errors) = Settings::all(workspace, of_user);
        let problems = errors.into_iter().map(|error| {
            let error = error.help("until it is mended, nothing that it turns off is left out");
            error.into_diagnostic("harness-settings", Severity::Warning)
        });
        self.surface.diagnostics.extend(problems);
        self.settings = settings;
    }

    /// The folders of skills that the user's settings add, or else the project's.
    pub(super) fn added_folders(
        &mut self,
        workspace: &Workspace,
        of_user: bool,
        site: &Site,
    ) -> Result<()> {
        let mut added = Vec::new();
        for file in self.settings.iter().filter(|file| file.is_users == of_user) {
            let Some(keys) = file.harness.row().settings.skill_folders else { continue };
            let folders =
                one_or_many(settings::value_at(&file.value, keys)).filter_map(Value::as_str);
            added.extend(folders.map(|folder| (file.harness, workspace.resolve(folder))));
        }
        added.into_iter().try_for_each(|(harness, folder)| {
            let folder: PathBuf = folder.components().collect();
            self.file_or_folder(&folder, Kind::Skill, &site.only_for(harness))
        })
    }
}
