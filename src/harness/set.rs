//! A set of harnesses, small enough to keep with every entry.

use super::table::Harness;

const _: () = assert!(Harness::ALL.len() <= u64::BITS as usize);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Harnesses(u64);

impl Harnesses {
    pub fn such_that(is_member: impl Fn(Harness) -> bool) -> Self {
        let members = Harness::ALL.into_iter().filter(|&harness| is_member(harness));
        members.map(Self::from).fold(Self::default(), Self::with)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, harness: Harness) -> bool {
        self.0 & Self::from(harness).0 != 0
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl From<Harness> for Harnesses {
    fn from(harness: Harness) -> Self {
        Self(1 << harness as u32)
    }
}
