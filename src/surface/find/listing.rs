//! What a folder holds. One listing costs less than asking for each name that it might hold.

use std::cmp::Ordering;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

#[derive(Debug, Default)]
pub struct FolderListing(pub Vec<Child>);

#[derive(Debug)]
pub struct Child {
    pub is_link: bool,
    pub name: OsString,
    /// Anything but a folder, or a link that may be meant for one.
    pub is_file: bool,
}

impl FolderListing {
    /// In path order, but links come last, so that a file is found where it really lies.
    pub fn of(folder: &Path) -> io::Result<Self> {
        Self::of_some(folder, |_| true)
    }

    pub fn of_some(folder: &Path, is_wanted: impl Fn(&Child) -> bool) -> io::Result<Self> {
        let mut children = Vec::new();
        for entry in fs::read_dir(folder)? {
            children.extend(Some(Child::new(&entry?)?).filter(&is_wanted));
        }
        children.sort_unstable_by(|a, b| a.is_link.cmp(&b.is_link).then_with(|| a.compare(b)));
        Ok(Self(children))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|child| child.name == name)
    }

    /// The children whose names are text.
    pub fn named(&self) -> impl Iterator<Item = (&str, &Child)> {
        self.0.iter().filter_map(|child| Some((child.name.to_str()?, child)))
    }

    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.named().filter(|(_, child)| !child.is_file).map(|(name, _)| name)
    }
}

impl Child {
    /// As if a `/` followed each name, so that the paths below them are in order too.
    fn compare(&self, other: &Self) -> Ordering {
        let (own, other) = (self.name.as_encoded_bytes(), other.name.as_encoded_bytes());
        let shared = own.len().min(other.len());
        let next = |name: &[u8]| name.get(shared).copied().unwrap_or(b'/');
        own[..shared].cmp(&other[..shared]).then_with(|| next(own).cmp(&next(other)))
    }

    fn new(entry: &fs::DirEntry) -> io::Result<Self> {
        let (kind, name) = (entry.file_type()?, entry.file_name());
        let is_link = kind.is_symlink();
        let is_markdown =
            || Path::new(&name).extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("md"));
        let is_file =
            if is_link { is_markdown() && !entry.path().is_dir() } else { !kind.is_dir() };
        Ok(Self { is_link, name, is_file })
    }
}
