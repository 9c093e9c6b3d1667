//! The one safe write: a reader sees the old file or the new one, never a part.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::owner;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};

// Of the name of a file that is still being written.
const PREFIX: &str = ".pde-";
const SUFFIX: &str = ".tmp";

/// Replaces or creates `path`, and its folders. A link is followed, and the file keeps its mode
/// and its owner. A shared file that cannot keep its owner gives a warning.
pub fn write_atomic(path: &Path, bytes: impl AsRef<[u8]>) -> Result<Option<Diagnostic>> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    create_folder(folder)?;
    let has_owner = replace(&target, folder, bytes.as_ref())
        .map_err(|cause| Error::io("write", path, &cause))?;
    let message = "this shared file is now yours, since only root could keep its owner";
    Ok((!has_owner).then(|| Diagnostic::warning("owner-changed", message).in_file(path)))
}

/// Tells whether the file still has its owner.
fn replace(target: &Path, folder: &Path, bytes: &[u8]) -> io::Result<bool> {
    // Opened by hand, so that a new file gets the usual mode and errors name no temporary path.
    let create = |path: &Path| fs::File::create_new(path);
    let mut temporary =
        tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)?;
    let mut has_owner = true;
    if let Ok(existing) = fs::metadata(target) {
        has_owner = owner::keep(temporary.as_file(), &existing)?;
        temporary.as_file().set_permissions(existing.permissions())?;
    } else {
        owner::inherit(temporary.path());
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    checkpoint()?;
    temporary.persist(target).map(|_| has_owner).map_err(|failure| failure.error)
}

/// The warning for an edit that had to change the encoding of `file`.
pub fn recoded(file: &str) -> Diagnostic {
    let message = "this file is now UTF-8, since its old encoding cannot hold the new text";
    Diagnostic::warning("recoded", message).in_file(file)
}

/// Removes what a killed write left in `folder`.
pub fn remove_temporaries(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub fn create_folder(path: &Path) -> Result<()> {
    let missing: Vec<&Path> = path.ancestors().take_while(|folder| !folder.exists()).collect();
    fs::create_dir_all(path).map_err(|cause| Error::io("create the folder", path, &cause))?;
    missing.into_iter().rev().for_each(owner::inherit);
    Ok(())
}

/// Moves a file or folder in one step.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    checkpoint()
        .and_then(|()| fs::rename(from, to))
        .map_err(|cause| Error::io("move", from, &cause))
}

/// Removes a file. One that is already gone is no error.
pub fn remove(path: &Path) -> Result<()> {
    match checkpoint().and_then(|()| fs::remove_file(path)) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Error::io("remove", path, &cause))
        }
        _ => Ok(()),
    }
}

/// The moment before a change becomes visible. In a build for tests, `PDE_KILL_AT_WRITE=N` ends
/// the process at the Nth without any clean-up (exit code 137), `PDE_FULL_AT_WRITE=N` fills the
/// disk from then on, and `PDE_FAIL_AT_WRITE=N` fails that write alone.
pub fn checkpoint() -> io::Result<()> {
    #[cfg(feature = "fault-injection")]
    {
        use std::sync::atomic::{AtomicUsize, Ordering};
        static WRITES: AtomicUsize = AtomicUsize::new(0);
        let count = WRITES.fetch_add(1, Ordering::Relaxed) + 1;
        let nth = |name| std::env::var(name).ok()?.parse::<usize>().ok();
        let is_reached = |name| nth(name).is_some_and(|nth| count >= nth);
        if is_reached("PDE_KILL_AT_WRITE") {
            std::process::exit(137);
        }
        if is_reached("PDE_FULL_AT_WRITE") || nth("PDE_FAIL_AT_WRITE") == Some(count) {
            return Err(io::ErrorKind::StorageFull.into());
        }
    }
    Ok(())
}
