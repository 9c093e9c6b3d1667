//! Where workflows, phases and mini-prompts come from: folders, then the built-in library.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::definition::{PhaseGuide, StepPrompt};
use crate::assets::{self, Asset};
use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::{files, text};

/// The library of a project, and of a user, is this folder in its root.
pub const FOLDER: &str = ".agents";

#[derive(Debug, Clone, Copy)]
pub struct FileKind {
    pub folder: &'static str,
    pub extensions: &'static [&'static str],
}

pub const WORKFLOWS: FileKind = FileKind { folder: "workflows", extensions: &["yml", "yaml"] };
pub const PHASES: FileKind = FileKind { folder: "phases", extensions: &["md"] };
pub const PROMPTS: FileKind = FileKind { folder: "mini-prompts", extensions: &["md"] };

#[derive(Debug)]
pub struct Library {
    /// The first that has a name wins.
    folders: Vec<PathBuf>,
    builtin: Vec<Asset>,
    /// Files are shown relative to this.
    base: PathBuf,
}

#[derive(Debug)]
pub struct LibraryFile {
    pub file: String,
    pub text: String,
}

impl Library {
    /// The `only` folder, or else the project's, the user's and the built-in library.
    pub fn open(workspace: &Workspace, only: Option<&Path>) -> Result<Self> {
        let Some(only) = only else {
            let roots = std::iter::once(&workspace.root).chain(&workspace.home);
            return Ok(Self::new(
                roots.map(|root| root.join(FOLDER)).collect(),
                true,
                &workspace.cwd,
            ));
        };
        let folder = workspace.cwd.join(only);
        if !folder.join(WORKFLOWS.folder).is_dir() {
            let error = Error::new("this is no library: it has no `workflows` folder");
            let help = "give the folder that holds `workflows` and `mini-prompts`";
            return Err(error.in_file(only).help(help));
        }
        Ok(Self::new(vec![folder], false, &workspace.cwd))
    }

    pub fn new(folders: Vec<PathBuf>, has_builtin: bool, base: &Path) -> Self {
        let builtin = if has_builtin { assets::skills_under("library") } else { Vec::new() };
        Self { folders, builtin, base: base.to_owned() }
    }

    /// The name of everything on `kind`, sorted, and the folders that could not be listed.
    pub fn names(&self, kind: FileKind) -> (Vec<String>, Vec<Error>) {
        let depth = if kind.folder == PROMPTS.folder { 4 } else { 1 };
        let prefix = format!("library/{}/", kind.folder);
        let builtin = self.builtin.iter().filter_map(|asset| asset.path.strip_prefix(&prefix));
        let mut paths: Vec<String> = builtin.map(Into::into).collect();
        let mut errors = Vec::new();
        for folder in self.folders.iter().map(|root| root.join(kind.folder)) {
            let walk = walkdir::WalkDir::new(&folder).max_depth(depth);
            for entry in walk.into_iter().filter(|_| folder.is_dir()) {
                match entry {
                    Ok(entry) => paths.push(files::relative(entry.path(), &folder)),
                    Err(cause) => errors.push(Error::new(format!("cannot list: {cause}"))),
                }
            }
        }
        let name_of = |path: &String| {
            let (name, extension) = path.rsplit_once('.')?;
            (kind.extensions.contains(&extension) && !path.starts_with('.')).then(|| name.into())
        };
        let mut names: Vec<String> = paths.iter().filter_map(name_of).collect();
        names.sort();
        names.dedup();
        (names, errors)
    }

    pub fn read(&self, kind: FileKind, name: &str) -> Result<Option<LibraryFile>> {
        if !files::stays_inside(name) {
            return Ok(None);
        }
        let file_names = || kind.extensions.iter().map(|extension| format!("{name}.{extension}"));
        for root in &self.folders {
            let folder = root.join(kind.folder);
            let mut paths = file_names().map(|file| folder.join(file));
            if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
                let file = files::relative(&path, &self.base);
                let text = read_inside(&path, &[root, &folder]);
                return Ok(Some(LibraryFile {
                    text: text.map_err(|error| error.in_file(&file))?,
                    file,
                }));
            }
        }
        Ok(file_names().find_map(|file| {
            let path = format!("library/{}/{file}", kind.folder);
            let asset = self.builtin.iter().find(|asset| asset.path == path)?;
            Some(LibraryFile {
                file: format!("builtin:{path}"),
                text: text::clean(asset.text).into(),
            })
        }))
    }

    pub fn workflow(&self, id: &str) -> Result<LibraryFile> {
        self.read(WORKFLOWS, id)?.filter(|_| !id.contains('/')).ok_or_else(|| {
            let ids = self.names(WORKFLOWS).0;
            let help = text::suggestion(id, ids.iter().map(String::as_str));
            let find = "`pde flow find` lists them, and `pde flow find TASK` picks one";
            Error::new(format!("there is no workflow `{id}`"))
                .help(help.unwrap_or_else(|| find.to_owned()))
        })
    }

    /// Reads each of the prompts at `paths` once.
    pub fn prompts<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Prompts {
        let load = |path: &str| match self.read(PROMPTS, path)? {
            Some(source) => Ok(StepPrompt::parse(path, &source.file, &source.text)),
            None => Err(Error::new(format!("there is no prompt `{path}`"))),
        };
        let mut prompts = Prompts::new();
        for path in paths {
            prompts.entry(path.to_owned()).or_insert_with(|| load(path));
        }
        prompts
    }

    pub fn phase(&self, name: &str) -> Result<Option<PhaseGuide>> {
        Ok(self.read(PHASES, name)?.map(|source| PhaseGuide::parse(name, &source.text)))
    }
}

/// Prompts by path, or why one could not be read.
pub type Prompts = BTreeMap<String, Result<StepPrompt>>;

/// A prompt is handed to an agent whole, so a link must not make one of some other file.
fn read_inside(path: &Path, folders: &[&PathBuf]) -> Result<String> {
    let target = path.canonicalize().map_err(|cause| Error::io("read", path, &cause))?;
    let holds =
        |folder: &&PathBuf| folder.canonicalize().is_ok_and(|real| target.starts_with(real));
    if !folders.iter().any(holds) {
        let error = Error::new("this link leaves the library");
        return Err(error.help("copy the file in, or link its whole folder"));
    }
    files::read_text(path)
}
