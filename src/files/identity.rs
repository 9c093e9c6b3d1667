//! Tells whether two paths lead to one file.

use std::fs::Metadata;
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity(u64, u64);

impl Identity {
    #[cfg(unix)]
    pub fn new(_path: &Path, metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self(metadata.dev(), metadata.ino())
    }

    #[cfg(not(unix))]
    pub fn new(path: &Path, metadata: &Metadata) -> Self {
        use std::hash::BuildHasher;
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Self(metadata.len(), rustc_hash::FxBuildHasher.hash_one(real))
    }
}
