//! Front matter from the first bytes of a file, for a reader that leaves the body unread.
//!
//! The end of the block has to be found here, so it is not handed to `gray_matter` to find again.
//! That saves 6% of a whole `skills align` run at 2,209 skills.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::block::{Block, key_of};
use super::{FrontMatter, read};
use crate::text;

/// Nearly all front matter ends within this many bytes.
pub const HEAD_BYTES: usize = 2048;

/// The YAML of a block that is clean UTF-8, starts with a key and lies between two plain fences.
#[derive(Debug, Clone, Copy)]
pub struct Head<'a>(&'a str);

impl<'a> Head<'a> {
    /// Anything unusual gives `None`, and the file is then to be read whole.
    pub fn cut_from(start: &'a [u8]) -> Option<Self> {
        static CLOSERS: LazyLock<[Finder; 2]> =
            LazyLock::new(|| ["\n---", "\n..."].map(Finder::new));
        let [dashes, dots] = &*CLOSERS;
        let inner = start.strip_prefix(b"---\n")?;
        let (yaml, rest) = inner.split_at(dashes.find(inner)? + 1);
        let is_plain = rest.starts_with(b"---\n") && dots.find(yaml).is_none();
        match text::decode(yaml) {
            Ok(Cow::Borrowed(yaml)) if is_plain => key_of(yaml).map(|_| Self(yaml)),
            _ => None,
        }
    }

    pub fn parse(self) -> FrontMatter<'a> {
        read(Block { yaml: self.0, fence_line: 1, closed: true, body: "" })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::config;

    const LINES: &[&str] = &[
        "a: b", "c: |", "  d", "  ---", "---", "---", "--- ", "----", "...", "# e", "", "f: g: h",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, ..config() })]

        #[test]
        fn a_head_reads_as_the_whole_file_does(lines in prop::collection::vec(prop::sample::select(LINES), 0..7)) {
            let text = format!("---\n{}\n---\nBody\n", lines.join("\n"));
            if let Some(head) = Head::cut_from(text.as_bytes()) {
                let whole = FrontMatter { body: "", ..crate::text::front_matter::parse(&text) };
                prop_assert_eq!(format!("{:?}", head.parse()), format!("{whole:?}"));
            }
        }
    }
}
