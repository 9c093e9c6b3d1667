//! Recognises the layout of a folder that a user named.

use std::fs;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::finder::{Finder, Site};
use super::listing::FolderListing;
use crate::config::{self, Workspace};
use crate::diagnostic::Diagnostic;
use crate::error::{Result, describe};
use crate::files::slashed;
use crate::harness::{Harness, Kind, SKILLS};
use crate::surface::layout::{LIBRARY, PLAIN, PLANNING, SKILL_FILE, kind_and_folder};
use crate::surface::naming::{self, Area};
use crate::surface::{EMPTY_ROOT, MISSING_ROOT, Origin};
use crate::text;

/// The folders that pan-wizard lists in `skipped_roots` when they hold nothing.
const PAN_WIZARD_ROOTS: [&str; 4] = [
    "commands/pan",
    "pan-wizard-core/templates",
    "pan-wizard-core/references",
    "pan-wizard-core/learnings",
];

impl Finder {
    pub(super) fn source_root(&mut self, workspace: &Workspace, given: &Path) -> Result<()> {
        let declared = given.to_str().map(kind_and_folder);
        let (kind, given) =
            declared.map_or((None, given), |(kind, folder)| (kind, Path::new(folder)));
        // No shell expands the tilde in `--source-root=~/x` or in an MCP call.
        let root = match (given.strip_prefix("~"), &workspace.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => workspace.cwd.join(given),
        };
        let (first, before) = (self.surface.sources.len(), self.reached);
        let is_there =
            self.root(&root, kind, &slashed(given), &Site::new(Origin::Root, &root), None)?;
        let found = &self.surface.sources[first..];
        let holds = |folder: &&str| found.iter().any(|source| source.file.starts_with(folder));
        if is_there && (self.reached == before || PAN_WIZARD_ROOTS.iter().any(holds)) {
            let skipped = PAN_WIZARD_ROOTS.into_iter().filter(|folder| !holds(folder));
            let skipped: Vec<_> = skipped.collect();
            skipped.into_iter().for_each(|folder| self.skip_root(folder));
        }
        Ok(())
    }

    pub(super) fn configured_root(&mut self, workspace: &Workspace, given: &str) -> Result<()> {
        let site = Site::new(Origin::Root, &workspace.root);
        let (kind, given) = kind_and_folder(given);
        self.root(&workspace.resolve(given), kind, given, &site, Some(config::FILE_NAME)).map(drop)
    }

    /// Lists `root` and tells whether it is a folder. `named_in` is the file that names it.
    fn root(
        &mut self,
        root: &Path,
        kind: Option<Kind>,
        given: &str,
        site: &Site,
        named_in: Option<&str>,
    ) -> Result<bool> {
        let file = named_in.map(str::to_owned);
        if let Some(problem) = why_unusable(root, given) {
            self.surface.diagnostics.push(Diagnostic { file, ..problem });
            self.skip_root(given);
            return Ok(false);
        }
        let before = self.reached;
        let root: std::path::PathBuf = root.components().collect();
        match kind {
            Some(kind) => self.folder(&root, kind, &site.guessed())?,
            None => self.any_layout(&root, site)?,
        }
        if self.reached == before {
            let empty = Diagnostic::warning(
                EMPTY_ROOT,
                format!("the root `{given}` holds no entries"),
            )
            .help("name a folder that holds Markdown, skills/ or a harness folder like .claude/");
            self.surface.diagnostics.push(Diagnostic { file, ..empty });
        }
        Ok(true)
    }

    fn any_layout(&mut self, root: &Path, site: &Site) -> Result<()> {
        let (first, before) = (self.surface.sources.len(), self.reached);
        let name = root.file_name().unwrap_or_default();
        let harness = Harness::ALL.into_iter().find(|harness| {
            let folders = harness.folders();
            name == folders.project || root.ends_with(folders.user)
        });
        // The `references` of a single skill are its own, and no entries.
        if self.single_skill(root, site)? {
            return self.skill_folders(&root.join(SKILLS.0), site);
        }
        if name == PLANNING {
            return self.planning(root, site);
        }
        let inside = harness.map_or(&[][..], |harness| harness.folders().inside);
        let others = inside.iter().filter(|folder| !PLAIN.contains(folder));
        for &(folder, kind) in PLAIN.iter().chain(LIBRARY).chain(others) {
            // In a folder of skills, one may be called `templates`.
            let folder = root.join(folder);
            if folder.join(SKILL_FILE).is_file() && !folder.ends_with(SKILLS.0) {
                continue;
            }
            self.folder(&folder, kind, site)?;
        }
        let mut listing = FolderListing::of(root).unwrap_or_default();
        self.kits(root, &listing, site)?;
        self.harnesses_in(root, &listing, site)?;
        let has_layout = self.reached > before;
        let name = name.to_string_lossy();
        // The root may itself be one of the usual folders, or be named for what it holds.
        let usual = PLAIN.iter().chain(LIBRARY).find(|(folder, _)| name == *folder);
        let named = naming::kind_of_folder(&name, Area::Hidden).filter(|kind| kind.is_library());
        match (usual, named) {
            _ if has_layout => self.skills_directly_in(root, site)?,
            (Some(&(_, kind)), _) => return self.folder(root, kind, site),
            (None, Some(kind)) => return self.folder(root, kind, &site.guessed()),
            (None, None) => self.skill_folders(root, site)?,
        }
        // What else lies in a harness's folder for the user is its cache and its logs.
        if harness.is_some() {
            return Ok(());
        }
        let found = self.surface.sources[first..].iter().filter_map(|source| source.path());
        let taken: FxHashSet<_> = found.filter_map(|path| folder_between(root, path)).collect();
        listing.0.retain(|child| !taken.contains(child.name.as_encoded_bytes()));
        self.search(root, &listing, Area::Code.enter(&name, true), site)?;
        // The rest of a plain folder of notes counts too, but not that of a repository or a kit.
        let found = &self.surface.sources[first..];
        let holds_notes = !has_layout && found.iter().all(|source| source.kind.is_library());
        if holds_notes && (self.reached == before || !listing.has(".git")) {
            self.folder(root, Kind::Reference, &site.guessed())?;
        }
        Ok(())
    }

    fn skip_root(&mut self, root: &str) {
        if !self.surface.skipped_roots.iter().any(|skipped| skipped == root) {
            self.surface.skipped_roots.push(root.to_owned());
        }
    }
}

/// The `a` of `root/a/file`. Bytes are compared, since that is much cheaper than components.
fn folder_between<'a>(root: &Path, file: &'a Path) -> Option<&'a [u8]> {
    let (root, file) = (root.as_os_str().as_encoded_bytes(), file.as_os_str().as_encoded_bytes());
    let parts = file.strip_prefix(root)?.split(|&byte| std::path::is_separator(byte.into()));
    let mut parts = parts.filter(|part| !part.is_empty());
    parts.next().filter(|_| parts.count() == 1)
}

fn why_unusable(root: &Path, given: &str) -> Option<Diagnostic> {
    let (cause, help) = match fs::metadata(root) {
        Ok(metadata) if metadata.is_dir() => return None,
        Ok(_) => ("is not a folder".to_owned(), Some("name the folder that holds it".to_owned())),
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
            let kinds =
                "before `=`, write skill, command, template, reference, learning, agent or rule";
            let kinds = given.contains('=').then(|| kinds.to_owned());
            ("does not exist".to_owned(), kinds.or_else(|| near_folder(root, given)))
        }
        Err(cause) => (format!("cannot be read: {}", describe(&cause)), None),
    };
    let problem = Diagnostic::warning(MISSING_ROOT, format!("the root `{given}` {cause}"));
    Some(problem.help(help.unwrap_or_else(|| "check the path".to_owned())))
}

/// Suggests `given` with its first missing part replaced by a folder of a similar name.
fn near_folder(root: &Path, given: &str) -> Option<String> {
    let missing = root.ancestors().take_while(|folder| !folder.exists()).last()?;
    let slip = missing.file_name()?.to_str()?;
    let siblings = fs::read_dir(missing.parent()?).ok()?.flatten();
    let siblings = siblings.filter(|sibling| sibling.path().is_dir());
    let names: Vec<_> = siblings.filter_map(|dir| dir.file_name().into_string().ok()).collect();
    let meant = text::nearest(slip, names.iter().map(String::as_str))?;
    let parts: Vec<_> =
        given.split('/').map(|part| if part == slip { meant } else { part }).collect();
    Some(format!("did you mean `{}`?", parts.join("/")))
}
