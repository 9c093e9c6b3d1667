//! GSD's two lock files, so that GSD and `pde` can write the same tree at once.
//!
//! GSD can only tell an abandoned lock by its age. `pde` also holds a system lock on the file, so
//! a lock that a killed `pde` left is taken over at once, and by one waiter only.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::files::Identity;
use crate::project::folder::PlanningFolder;

const ROADMAP_LOCK: (&str, Duration) = (".lock", Duration::from_secs(30));
const STATE_LOCK: (&str, Duration) = ("STATE.md.lock", Duration::from_secs(10));
/// A lock is signed as soon as it is made, so one that stays blank has lost its writer.
const BLANK_FOR: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(60);
const OWNER: &str = "pde";

/// Held until dropped.
#[derive(Debug)]
pub struct Locks {
    _state: LockFile,
    _roadmap: LockFile,
}

impl Locks {
    pub fn acquire(folder: &PlanningFolder) -> Result<Self> {
        let pid = std::process::id();
        let claim = json!({
            "pid": pid,
            "cwd": folder.project_root().to_string_lossy(),
            "acquired": jiff::Timestamp::now().to_string(),
            "owner": OWNER,
        });
        let own_pid = |text: &str| {
            let claim: Value = serde_json::from_str(text).ok()?;
            (claim["owner"] == OWNER).then(|| claim["pid"].to_string())
        };
        let roadmap =
            LockFile::acquire(folder, ROADMAP_LOCK, &claim.to_string(), |t| own_pid(t).is_some())?;
        let killed = own_pid(&roadmap.earlier_claim);
        let is_left = |text: &str| Some(text) == killed.as_deref();
        let state = LockFile::acquire(folder, STATE_LOCK, &pid.to_string(), is_left)?;
        Ok(Self { _state: state, _roadmap: roadmap })
    }
}

#[derive(Debug)]
struct LockFile {
    path: PathBuf,
    file: File,
    /// What the abandoned lock said, if this one took its place.
    earlier_claim: String,
}

impl LockFile {
    /// `is_ours` tells a claim whose writer would still hold the system lock if it were alive.
    fn acquire(
        folder: &PlanningFolder,
        (name, stale_after): (&str, Duration),
        claim: &str,
        is_ours: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let (path, shown) = (folder.path.join(name), folder.show(name));
        let failed = |cause| Error::io("lock", Path::new(&shown), &cause);
        let start = Instant::now();
        loop {
            let found = match File::create_new(&path) {
                Ok(file) => {
                    // A file system without locks leaves GSD's own rule, which still holds.
                    let _ = file.lock();
                    Some((file, String::new()))
                }
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                    abandoned(&path, stale_after, &is_ours).map_err(failed)?
                }
                Err(cause) => return Err(failed(cause)),
            };
            if let Some((file, earlier_claim)) = found {
                let mut lock = Self { path, file, earlier_claim };
                return lock.write(claim).map(|()| lock).map_err(failed);
            }
            if start.elapsed() > PATIENCE {
                let error = Error::new("another process has held this lock for a minute");
                return Err(error.in_file(&shown).help("wait for it, or remove the file"));
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn write(&mut self, claim: &str) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.file.write_all(claim.as_bytes())
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // Emptied, so that a waiter who has the file open does not take it for abandoned.
        let _ = fs::remove_file(&self.path);
        let _ = self.write("");
    }
}

/// The lock file and its claim, under a system lock, if its holder is gone.
fn abandoned(
    path: &Path,
    stale_after: Duration,
    is_ours: impl Fn(&str) -> bool,
) -> io::Result<Option<(File, String)>> {
    if fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("this is not a plain file"));
    }
    let file = match File::options().read(true).write(true).open(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    let is_free = match file.try_lock() {
        Err(TryLockError::WouldBlock) => return Ok(None),
        other => other.is_ok(),
    };
    let mut claim = Vec::new();
    (&file).take(1 << 16).read_to_end(&mut claim)?;
    let claim = String::from_utf8_lossy(&claim).into_owned();
    let held = file.metadata()?;
    let stale_after = if claim.is_empty() { BLANK_FOR } else { stale_after };
    let is_stale = held.modified()?.elapsed().is_ok_and(|age| age > stale_after);
    // The holder may have removed the file since it was opened here, and another may have replaced it.
    let is_held = |named| Identity::new(path, &named) == Identity::new(path, &held);
    let is_left = is_stale || (is_free && is_ours(&claim));
    Ok((is_left && path.metadata().is_ok_and(is_held)).then_some((file, claim)))
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_lock_that_was_never_signed_goes_stale_sooner() {
        for (claim, is_abandoned) in [("", true), ("1", false)] {
            let lock = tempfile::NamedTempFile::new().unwrap();
            fs::write(lock.path(), claim).unwrap();
            lock.as_file().set_modified(SystemTime::now() - 2 * BLANK_FOR).unwrap();
            let found = abandoned(lock.path(), Duration::MAX, |_| false).unwrap();
            assert_eq!(found.is_some(), is_abandoned);
        }
    }
}
