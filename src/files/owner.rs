//! Who owns what `pde` writes. Under sudo or in a container, root must not take a user's files.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Gives the `new` file the owner and group of the `old` one that it replaces.
#[cfg(unix)]
pub fn keep(new: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let own = new.metadata()?;
    if (own.uid(), own.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    // A group that may do just what everyone may do is no reason to refuse an edit.
    let is_group_idle = (old.mode() >> 3) & 0o7 == old.mode() & 0o7;
    match fchown(new, Some(old.uid()), Some(old.gid())) {
        Err(_) if own.uid() != old.uid() || !is_group_idle => Err(io::Error::other(format!(
            "its owner {}:{} could not be kept; run this as that user, or take it over with chown",
            old.uid(),
            old.gid()
        ))),
        _ => Ok(()),
    }
}

/// Gives what root has just made to the owner of its folder.
#[cfg(unix)]
pub fn inherit(path: &Path) {
    use std::os::unix::fs::{MetadataExt, lchown};

    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if let Ok(folder) = folder.unwrap_or(Path::new(".")).metadata()
        && folder.uid() != 0
        && path.symlink_metadata().is_ok_and(|made| made.uid() == 0)
    {
        // Some file systems have no owners to change.
        let _ = lchown(path, Some(folder.uid()), Some(folder.gid()));
    }
}

#[cfg(not(unix))]
pub fn keep(_new: &File, _old: &Metadata) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn inherit(_path: &Path) {}
