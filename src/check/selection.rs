//! Which files a request stands for.

use std::path::Path;

use super::git::{self, GitIndex};
use super::tree::{self, STDIN, Tree};
use super::{CheckRequest, subject};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::files;

#[derive(Debug, Default)]
pub struct ChosenFiles {
    /// Named one by one.
    pub named: Vec<String>,
    /// Found in a folder or in the index.
    pub listed: Vec<String>,
    /// The folders that were asked for, in which every installed entry is checked too.
    pub folders: Vec<String>,
    /// What the staged changes add or change, of any type.
    pub written: Vec<String>,
    /// What the staged changes remove.
    pub deleted: Vec<String>,
    pub problems: Vec<Diagnostic>,
}

pub fn select(workspace: &Workspace, request: &CheckRequest) -> Result<(Tree, ChosenFiles)> {
    let mut tree = Tree::new(&workspace.root);
    let mut selection = if let Some(draft) = &request.draft {
        if request.staged || !request.paths.is_empty() {
            return Err(Error::usage("give a `draft` alone, without `paths` or `staged`"));
        }
        tree.stdin = crate::text::clean(draft).into_owned();
        ChosenFiles { named: vec![STDIN.to_owned()], ..ChosenFiles::default() }
    } else if request.staged {
        from_index(workspace, request, &mut tree)?
    } else {
        from_disk(workspace, request, &mut tree)?
    };
    selection.listed.retain(|file| subject::may_matter(file));
    Ok((tree, selection))
}

fn from_disk(
    workspace: &Workspace,
    request: &CheckRequest,
    tree: &mut Tree,
) -> Result<ChosenFiles> {
    let mut selection = ChosenFiles::default();
    selection.folders.extend(request.paths.is_empty().then(String::new));
    for given in &request.paths {
        if given == Path::new("-") {
            tree.stdin = files::read_stdin()?;
            selection.named.push(STDIN.to_owned());
            continue;
        }
        let name = name_of(workspace, tree, given);
        let metadata = workspace.cwd.join(given).metadata();
        let metadata = metadata.map_err(|cause| Error::io("read", given, &cause))?;
        let name = tree.through_links(&name).unwrap_or(name);
        if metadata.is_dir() { &mut selection.folders } else { &mut selection.named }.push(name);
    }
    for folder in &selection.folders {
        selection.listed.extend(tree.list(folder, usize::MAX, &mut selection.problems));
    }
    Ok(selection)
}

fn from_index(
    workspace: &Workspace,
    request: &CheckRequest,
    tree: &mut Tree,
) -> Result<ChosenFiles> {
    if !tree.is_repository() {
        let error = Error::new("--staged needs a git repository, and this folder is in none");
        return Err(error.help("run `pde check` without it"));
    }
    let mut selection = ChosenFiles::default();
    let changes = git::staged_changes(&tree.root)?;
    (selection.written, selection.deleted) = (changes.written.clone(), changes.deleted.clone());
    if request.paths.is_empty() {
        selection.listed = changes.written.clone();
        if selection.deleted.is_empty() && !selection.listed.iter().any(|f| subject::may_matter(f))
        {
            return Ok(selection);
        }
    }
    let index = GitIndex::read(&tree.root, &changes)?;
    for given in &request.paths {
        let name = name_of(workspace, tree, given);
        match index.under(&name) {
            [] if index.has(&name) && request.as_plan => selection.named.push(name),
            [] if index.has(&name) => selection.listed.push(name),
            [] if !name.is_empty() => {
                let error = Error::new("this is not in git's index").in_file(given);
                return Err(error.help("`git add` it, or leave out --staged"));
            }
            inside => selection.listed.extend_from_slice(inside),
        }
    }
    tree.index = Some(index);
    Ok(selection)
}

fn name_of(workspace: &Workspace, tree: &Tree, given: &Path) -> String {
    let full = files::slashed(&workspace.cwd.join(given));
    let (top, rest) = full.split_once('/').unwrap_or((&full, ""));
    tree.name_of(Path::new(&format!("{top}/{}", tree::joined("", rest))))
}
