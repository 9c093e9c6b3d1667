//! The newest records, at a cost that does not grow with the store.

use super::Store;
use crate::record::stored::Stored;

impl Store {
    /// At most `most` records without a parent, newest first. One that cannot be read is left out.
    pub fn newest(&self, most: usize) -> Vec<Stored> {
        let mut folders = self.contents(&self.folder).map(|top| top.folders).unwrap_or_default();
        // A record's folder starts with the time of its making.
        folders.sort_unstable_by(|a, b| b.cmp(a));
        let contents = folders.iter().take(most).filter_map(|folder| self.contents(folder).ok());
        let places = contents.flat_map(|contents| contents.places);
        places.filter_map(|place| Some(self.open(&place).ok()?.0)).collect()
    }
}
