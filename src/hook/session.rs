//! Remembers which entries a session has been told of, so that no hint is paid for twice.
//!
//! The note holds a fingerprint of each name. It is a convenience, so any trouble with it means an
//! empty one.

use std::fs::{self, DirBuilder, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::surface::Entry;
use crate::{files, text};

/// By then the agent's context has probably been compacted, and a reminder is of use again.
const LIFETIME: Duration = Duration::from_secs(6 * 60 * 60);

#[derive(Default)]
pub struct Session {
    note: Option<PathBuf>,
    told: String,
}

impl Session {
    /// Without an `id`, nothing is remembered.
    pub fn open(id: Option<&str>) -> Self {
        let note = id.and_then(|id| Some(private_folder().ok()?.join(text::fingerprint(id))));
        let fresh = note.as_deref().filter(|note| is_fresh(note));
        // A note that cannot be read is removed, or it would never be of use again.
        let read = |note| files::read_text(note).map_err(|_| fs::remove_file(note)).ok();
        Self { told: fresh.and_then(read).unwrap_or_default(), note }
    }

    pub fn was_told(&self, entry: &Entry) -> bool {
        self.told.contains(&key(entry))
    }

    pub fn remember(&self, entries: &[Entry]) {
        let lines: String = entries.iter().map(|entry| format!("\n{}", key(entry))).collect();
        let Some(note) = self.note.as_ref().filter(|_| !lines.is_empty()) else { return };
        if self.told.is_empty() {
            remove_expired(note.parent().unwrap_or(note));
        }
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        // One appending write lets two hooks of a session run at once without a lock.
        let file = options.create(true).append(true).open(note);
        let _ = file.and_then(|mut file| {
            files::checkpoint()?;
            file.write_all(lines.as_bytes())
        });
    }
}

/// All keys have one length, so one that a full disk cut short cannot pass for another.
fn key(entry: &Entry) -> String {
    text::fingerprint(&format!("{} {}", entry.kind, entry.name))
}

fn is_fresh(note: &Path) -> bool {
    let age = |metadata: Metadata| metadata.modified().ok()?.elapsed().ok();
    fs::symlink_metadata(note).is_ok_and(|metadata| age(metadata).is_none_or(|age| age < LIFETIME))
}

fn remove_expired(folder: &Path) {
    let notes = fs::read_dir(folder).into_iter().flatten().flatten().map(|note| note.path());
    for note in notes.filter(|note| !is_fresh(note)) {
        let _ = fs::remove_file(note);
    }
}

/// The temporary folder is shared, so a folder that someone else made or can enter is refused.
#[cfg(unix)]
fn private_folder() -> io::Result<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};

    // The standard library gives the user's id only as the owner of a new file.
    let user = tempfile::tempfile()?.metadata()?.uid();
    let folder = std::env::temp_dir().join(format!("pde-hints-{user}"));
    DirBuilder::new().mode(0o700).recursive(true).create(&folder)?;
    let found = fs::symlink_metadata(&folder)?;
    let is_private = found.is_dir() && found.uid() == user && found.mode() & 0o077 == 0;
    is_private.then_some(folder).ok_or(io::ErrorKind::PermissionDenied.into())
}

/// On Windows, each user has a temporary folder of their own.
#[cfg(not(unix))]
fn private_folder() -> io::Result<PathBuf> {
    let folder = std::env::temp_dir().join("pde-hints");
    DirBuilder::new().recursive(true).create(&folder).map(|()| folder)
}
