//! The layout of the lexicon's hash table, which the build script writes and `pde` reads.
//!
//! At 152 skills it saves 11% of a whole `skills align` run against a binary search. Against the
//! `phf` crate it saves 6%, half of that because it holds no pointers to relocate at start-up.

pub const SLOTS: usize = 1 << 15;

/// FNV-1a, which is the same on the building and the running machine.
fn first_slot(key: &str) -> usize {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    (key.bytes().fold(0x811c_9dc5, step) >> 8) as usize % SLOTS
}

/// The slots in which `key` may be, in the order to try them.
pub fn probes(key: &str) -> impl Iterator<Item = usize> {
    let first = first_slot(key);
    (first..first + SLOTS).map(|slot| slot % SLOTS)
}
