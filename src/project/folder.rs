//! A `.planning/` folder as readers see it: the files on disk, and the edits not yet written.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::regex;

use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::{files, text};

pub const NAME: &str = ".planning";
pub const PROJECT: &str = "PROJECT.md";
pub const ROADMAP: &str = "ROADMAP.md";
pub const STATE: &str = "STATE.md";
pub const MILESTONES: &str = "MILESTONES.md";
pub const CONTEXT: &str = "MILESTONE-CONTEXT.md";
pub const CONFIG: &str = "config.json";
const WORKSTREAMS: &str = "workstreams";
/// The file in which GSD keeps the name of the workstream that is in use.
const ACTIVE_WORKSTREAM: &str = "active-workstream";
pub const JOURNAL: &str = ".pde-journal.json";

/// `.planning` itself, or one of its workstreams. Files are named by their path inside, with `/`.
#[derive(Debug)]
pub struct PlanningFolder {
    pub path: PathBuf,
    shown: String,
    /// For a workstream, the `.planning` folder whose PROJECT.md and settings it shares.
    pub parent: Option<Box<PlanningFolder>>,
    /// New contents by file. `None` removes the file.
    pub staged: BTreeMap<String, Option<Vec<u8>>>,
}

impl PlanningFolder {
    /// The folder at `path`, which messages call `shown`.
    pub fn at(path: &Path, shown: &str) -> Self {
        Self {
            path: path.to_owned(),
            shown: shown.to_owned(),
            parent: None,
            staged: BTreeMap::new(),
        }
    }

    /// The folder that commands work in: the chosen workstream, if the project has workstreams.
    pub fn find(workspace: &Workspace) -> Result<Self> {
        let top = Self::find_top(workspace)?;
        let names = top.workstream_names();
        let unclear = |message: String| {
            let help = match text::shorten(&names.join(", "), 200) {
                list if list.is_empty() => {
                    "start one with `pde project init --workstream NAME`".into()
                }
                list => format!("give --workstream or GSD_WORKSTREAM with one of: {list}"),
            };
            Err(Error::new(message).help(help))
        };
        // Like GSD, this passes over a pointer to a workstream that is gone.
        let pointer = || top.text(ACTIVE_WORKSTREAM).ok().flatten().map(|n| n.trim().to_owned());
        let chosen =
            asked_workstream(workspace).or_else(|| pointer().filter(|n| names.contains(n)));
        match (chosen, &names[..]) {
            (Some(name), _) if names.contains(&name) => Ok(top.workstream(&name)),
            (Some(name), _) => unclear(format!("there is no workstream `{name}`")),
            (None, _) if names.is_empty() || top.has(ROADMAP) => Ok(top),
            (None, [only]) => Ok(top.workstream(only)),
            (None, _) => unclear("the project has several workstreams, and none is chosen".into()),
        }
    }

    /// `.planning` itself.
    pub fn find_top(workspace: &Workspace) -> Result<Self> {
        let folder = Self::nearest(workspace);
        if folder.path.is_dir() {
            return Ok(folder);
        }
        Err(Error::new("there is no .planning folder in this project")
            .help("start one with `pde project init`"))
    }

    /// Where `init` starts: the workstream that is asked for, or else `.planning`.
    pub fn to_start(workspace: &Workspace) -> Result<Self> {
        let top = Self::nearest(workspace);
        let Some(name) = asked_workstream(workspace) else { return Ok(top) };
        if !regex!(r"^[0-9A-Za-z]+(?:\.?[-0-9A-Za-z_])*$").is_match(&name) {
            let error = Error::usage(format!("`{name}` cannot name a workstream"));
            return Err(error.help("use letters, digits, `-`, `_` and single dots"));
        }
        let workstream = top.workstream(&name);
        if !workstream.path.is_dir() && !top.has(PROJECT) {
            let error = Error::new("a workstream needs a project, and there is no PROJECT.md");
            return Err(error.help("run `pde project init` without a workstream first"));
        }
        Ok(workstream)
    }

    /// Every folder with a roadmap of its own: the workstreams, and this one unless they replace it.
    pub fn with_workstreams(self) -> Vec<Self> {
        let mut all = Vec::from_iter(self.workstream_names().iter().map(|n| self.workstream(n)));
        if all.is_empty() || self.has(ROADMAP) {
            all.insert(0, self);
        }
        all
    }

    fn workstream_names(&self) -> Vec<String> {
        let is_folder = |name: &String| self.path.join(WORKSTREAMS).join(name).is_dir();
        let names = self.list(WORKSTREAMS).unwrap_or_default().into_iter();
        names.filter(|name| !name.starts_with('.')).filter(is_folder).collect()
    }

    fn workstream(&self, name: &str) -> Self {
        let inner = format!("{WORKSTREAMS}/{name}");
        let parent = Some(Box::new(Self::at(&self.path, &self.shown)));
        Self { parent, ..Self::at(&self.path.join(&inner), &self.show(&inner)) }
    }

    /// What keeps a command that is suggested here in this workstream. It is empty outside one.
    pub fn workstream_flag(&self) -> String {
        self.workstream_name().map(|name| format!(" --workstream {name}")).unwrap_or_default()
    }

    pub fn workstream_name(&self) -> Option<&str> {
        self.parent.as_ref().and(self.shown.rsplit('/').next())
    }

    /// The nearest one from the working folder up to the project's root, else where it would be.
    fn nearest(workspace: &Workspace) -> Self {
        let is_last = |folder: &Path| folder == workspace.root || folder.join(NAME).is_dir();
        let steps = workspace.cwd.ancestors().position(is_last).unwrap_or(0);
        let parent = workspace.cwd.ancestors().nth(steps).unwrap_or(&workspace.cwd);
        Self::at(&parent.join(NAME), &format!("{}{NAME}", "../".repeat(steps)))
    }

    /// The folder that holds `.planning`.
    pub fn project_root(&self) -> &Path {
        let top = self.parent.as_deref().unwrap_or(self);
        top.path.parent().unwrap_or(&top.path)
    }

    /// The folder that `file` belongs to: workstreams share the project's PROJECT.md.
    fn owner_of(&self, file: &str) -> &Self {
        let is_shared = file == PROJECT && !self.staged.contains_key(file);
        self.parent
            .as_deref()
            .filter(|_| is_shared && !self.path.join(file).exists())
            .unwrap_or(self)
    }

    /// `file` as output shows it.
    pub fn show(&self, file: &str) -> String {
        format!("{}/{file}", self.owner_of(file).shown)
    }

    /// `file` from the project's root, as a plan names it.
    pub fn path_in_project(&self, file: &str) -> String {
        self.show(file).trim_start_matches("../").to_owned()
    }

    pub fn has(&self, file: &str) -> bool {
        let is_on_disk = || self.owner_of(file).path.join(file).exists();
        self.staged.get(file).map_or_else(is_on_disk, Option::is_some)
    }

    pub fn bytes(&self, file: &str) -> Result<Option<Vec<u8>>> {
        self.staged.get(file).map_or_else(|| self.bytes_on_disk(file), |bytes| Ok(bytes.clone()))
    }

    pub fn bytes_on_disk(&self, file: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path.join(file);
        if fs::metadata(&path).is_err_and(|cause| files::is_absent(&cause)) {
            return Ok(None);
        }
        files::read_bytes(&path).map(Some).map_err(|error| error.in_file(self.show(file)))
    }

    /// A file as clean text, or `None` if there is none.
    pub fn text(&self, file: &str) -> Result<Option<String>> {
        let decode = |bytes: Vec<u8>| text::decode(&bytes).map(Into::into);
        self.bytes(file)?.map(decode).transpose().map_err(|error| error.in_file(self.show(file)))
    }

    /// The names in a subfolder, in order. There are none in a missing folder or in a file.
    pub fn list(&self, inner: &str) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        let failed = |cause| Error::io("list", Path::new(&self.show(inner)), &cause);
        match fs::read_dir(self.path.join(inner)) {
            Ok(entries) => {
                for entry in entries {
                    names.insert(entry.map_err(failed)?.file_name().to_string_lossy().into_owned());
                }
            }
            Err(cause) if files::is_absent(&cause) => {}
            Err(cause) => return Err(failed(cause)),
        }
        let staged = self.staged.iter().filter(|(_, bytes)| bytes.is_some());
        let below = staged.filter_map(|(file, _)| file.strip_prefix(inner)?.strip_prefix('/'));
        names.extend(below.filter_map(|rest| rest.split('/').next()).map(str::to_owned));
        Ok(names)
    }
}

fn asked_workstream(workspace: &Workspace) -> Option<String> {
    let name = workspace.config.workstream.clone().or_else(|| std::env::var("GSD_WORKSTREAM").ok());
    name.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty())
}
