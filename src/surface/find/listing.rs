//! What a folder holds. One listing costs less than asking for each name that it might hold.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

#[derive(Debug, Default)]
pub struct Listing(pub Vec<Child>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Child {
    pub is_link: bool,
    pub name: OsString,
    /// Anything but a folder, or a link that may be meant for one.
    pub is_file: bool,
}

impl Listing {
    /// In name order, but links come last, so that a file is found where it really lies.
    pub fn of(folder: &Path) -> io::Result<Self> {
        Self::of_some(folder, |_| true)
    }

    pub fn of_some(folder: &Path, is_wanted: impl Fn(&Child) -> bool) -> io::Result<Self> {
        let mut children = Vec::new();
        for entry in fs::read_dir(folder)? {
            children.extend(Some(Child::new(&entry?)?).filter(&is_wanted));
        }
        children.sort_unstable();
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
