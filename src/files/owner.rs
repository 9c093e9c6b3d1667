//! Who owns what `pde` writes. Under sudo or in a container, root must not take a user's files.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Gives the `new` file the owner and group of the `old` one that it replaces.
///
/// Only root may give a file away. In a folder that people share, the edit still goes ahead if the
/// old owner loses no access by it, and the answer is then false.
#[cfg(unix)]
pub fn keep(new: &File, old: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let own = new.metadata()?;
    if (own.uid(), own.gid()) == (old.uid(), old.gid())
        || fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
    {
        return Ok(true);
    }
    let [owner, group, others] = [6, 3, 0].map(|shift| (old.mode() >> shift) & 0o6);
    // A group that may do just what everyone may do need not be kept.
    let has_group = fchown(new, None, Some(old.gid())).is_ok() || group == others;
    let has_owner = own.uid() == old.uid();
    if has_group && (has_owner || owner & group == owner) {
        return Ok(has_owner);
    }
    Err(io::Error::other(format!(
        "its owner {}:{} could not be kept; run this as that user, or take it over with chown",
        old.uid(),
        old.gid()
    )))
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
pub fn keep(_new: &File, _old: &Metadata) -> io::Result<bool> {
    Ok(true)
}

#[cfg(not(unix))]
pub fn inherit(_path: &Path) {}
