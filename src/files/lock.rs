//! The one lock. The system releases it when its holder dies, so it cannot go stale.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Identity;
use crate::error::{Error, Result};

const PATIENCE: Duration = Duration::from_secs(60);

/// Held until dropped. Take it before the read of a read-modify-write.
#[derive(Debug)]
pub struct Lock {
    file: File,
    /// The lock's file, if it goes when the lock does.
    transient: Option<PathBuf>,
}

impl Lock {
    /// Locks a file of its own at `path`: a data file would be swapped away by an atomic write.
    pub fn acquire(path: &Path) -> Result<Self> {
        if let Some(folder) = path.parent() {
            super::create_folder(folder)?;
        }
        let failed = |cause| Error::io("lock", path, &cause);
        let is_new = path.symlink_metadata().is_err();
        let file =
            File::options().create(true).append(true).read(true).open(path).map_err(failed)?;
        if is_new {
            super::owner::inherit(path);
        }
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self { file, transient: None }),
                Err(TryLockError::Error(cause)) => return Err(failed(cause)),
                Err(TryLockError::WouldBlock) if start.elapsed() < PATIENCE => {
                    std::thread::sleep(Duration::from_millis(5))
                }
                Err(TryLockError::WouldBlock) => {
                    let error =
                        Error::new("another process has held this lock for a minute").in_file(path);
                    return Err(error.help("wait for it to finish, or stop it"));
                }
            }
        }
    }

    /// A lock that leaves no file behind, for a folder that is not `pde`'s own.
    pub fn transient(path: &Path) -> Result<Self> {
        loop {
            let mut lock = Self::acquire(path)?;
            let held = lock.file.metadata().map_err(|cause| Error::io("lock", path, &cause))?;
            // The holder that was waited for has removed its file, which then guards nothing.
            let is_held = |named| Identity::new(path, &named) == Identity::new(path, &held);
            if path.metadata().is_ok_and(is_held) {
                lock.transient = Some(path.to_owned());
                return Ok(lock);
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.transient {
            let _ = std::fs::remove_file(path);
        }
    }
}
