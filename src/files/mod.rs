//! The file system: bounded reads, atomic writes, locks and threads to read with.

mod identity;
mod lock;
mod owner;
mod parallel;
mod read;
mod spawn;
mod write;

use std::io::{self, ErrorKind};
use std::path::{Component, Path};

pub use crate::diagnostic::slashed;
pub use identity::Identity;
pub use lock::Lock;
pub use parallel::{
    FILES_IN_BATCH, both, drop_later, for_batches, map_in_batches, map_in_parallel,
};
pub use read::{
    read_bytes, read_for_editing, read_input, read_into, read_listed, read_start, read_stdin,
    read_stdin_bytes, read_stored, read_text,
};
pub use write::{
    checkpoint, create_folder, recoded, remove, remove_temporaries, rename, write_atomic,
};

/// Whether `cause` says that nothing is at the path, also where a file stands for one of its folders.
pub fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// `path` as output shows it: relative to `base` where it lies inside.
pub fn relative(path: &Path, base: &Path) -> String {
    match path.strip_prefix(base) {
        Ok(inner) if inner.as_os_str().is_empty() => ".".to_owned(),
        Ok(inner) => slashed(inner),
        Err(_) => slashed(path),
    }
}

/// Whether joining `path` to a folder names something inside that folder, links aside.
pub fn stays_inside(path: &str) -> bool {
    let is_plain = |component| matches!(component, Component::Normal(_) | Component::CurDir);
    !path.is_empty() && !path.contains(['\\', '\0']) && Path::new(path).components().all(is_plain)
}
