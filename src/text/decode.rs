//! The one decoder: UTF-8, UTF-16 with a BOM, and Windows-1252.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};

const BOM: char = '\u{feff}';
const ESCAPE: char = '\u{1b}';

/// Text for reading: no BOM, `\n` line ends and plain spaces. A clean file is not copied.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    Ok(match to_text(bytes)?.0 {
        Cow::Borrowed(text) => clean(text),
        Cow::Owned(text) => Cow::Owned(clean(&text).into_owned()),
    })
}

/// `chardetng` names the encoding, and `encoding_rs` decodes it, letting a BOM overrule the name.
fn to_text(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static Encoding)> {
    let (text, encoding, is_damaged) = encoding_of(bytes).decode(bytes);
    let refuse = |at: Option<usize>, cause: &str| {
        let line = text[..at.unwrap_or(0)].matches('\n').count() + 1;
        Err(Error::new(cause).at_line(line).help("save it as plain text in UTF-8"))
    };
    if let at @ Some(_) = memchr::memchr(0, text.as_bytes()) {
        let cause = "this is not text, or is UTF-32 or UTF-16 without a BOM: it holds a NUL byte";
        refuse(at, cause)
    } else if is_damaged {
        refuse(text.find('\u{fffd}'), &format!("this is damaged {}", encoding.name()))
    } else if [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
        Ok((text, encoding))
    } else if encoding != WINDOWS_1252 {
        let cause = format!("this is not UTF-8: it looks like {}", encoding.name());
        refuse(text.find(|c: char| !c.is_ascii()), &cause)
    } else if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) {
        let stray = text.char_indices().nth(Encoding::utf8_valid_up_to(bytes));
        refuse(stray.map(|(at, _)| at), "this file mixes UTF-8 with Windows-1252")
    } else {
        Ok((text, encoding))
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector gives the same answer here, but takes longer than all the rest of a run.
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The domain of a Western country settles doubtful cases for Windows-1252.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// `text` without BOMs or a terminal's colour codes, with `\n` line ends, and with plain spaces for
/// non-breaking ones.
pub fn clean(text: &str) -> Cow<'_, str> {
    // Each of the characters below holds one of these bytes, and few others do.
    let suspects = memchr::memchr3_iter(b'\r', 0xA0, 0xBF, text.as_bytes());
    let mut suspects = suspects.chain(memchr::memchr3_iter(0xAF, 0x8B, 0x1B, text.as_bytes()));
    let odd = ['\r', BOM, ESCAPE, '\u{a0}', '\u{202f}', '\u{200b}'];
    if !suspects.any(|at| text[text.floor_char_boundary(at)..].starts_with(odd)) {
        return Cow::Borrowed(text);
    }
    let mut cleaned = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' => cleaned.push('\n'),
            '\u{a0}' | '\u{202f}' => cleaned.push(' '),
            BOM | '\u{200b}' => {}
            // `grep` follows each colour with a code that clears the rest of the line.
            'm' | 'K' if let Some(start) = open_colour_code(&cleaned) => cleaned.truncate(start),
            other => cleaned.push(other),
        }
    }
    Cow::Owned(cleaned)
}

/// Where a colour code starts, if `text` ends in all of one but its last letter.
fn open_colour_code(text: &str) -> Option<usize> {
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ';' || c == ':');
    before.strip_suffix('[')?.strip_suffix(ESCAPE).map(str::len)
}

/// Text for editing: exactly as saved but for the BOM, and able to go back into the same bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    has_bom: bool,
    encoding: &'static Encoding,
}

impl Default for Decoded {
    fn default() -> Self {
        Self { text: String::new(), has_bom: false, encoding: UTF_8 }
    }
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let (text, encoding) = to_text(bytes)?;
        Ok(Self { text: text.into(), has_bom: Encoding::for_bom(bytes).is_some(), encoding })
    }

    /// The line end that new lines in this file should have.
    pub fn line_end(&self) -> &'static str {
        match self.text.find(['\r', '\n']).map(|at| &self.text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    /// Whether this file's encoding has every character of `text`.
    pub fn can_hold(&self, text: &str) -> bool {
        self.encoding != WINDOWS_1252 || !WINDOWS_1252.encode(text).2
    }

    /// `text` as this file would save it. What Windows-1252 cannot hold turns the file into UTF-8.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text: String = self.has_bom.then_some(BOM).into_iter().chain(text.chars()).collect();
        // `encoding_rs` reads UTF-16 but does not write it.
        if [UTF_16LE, UTF_16BE].contains(&self.encoding) {
            let order = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            return text.encode_utf16().flat_map(order).collect();
        }
        match self.encoding.encode(&text) {
            (bytes, _, false) => bytes.into(),
            (_, _, true) => text.as_bytes().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            "\u{feff}café au lait\r\nx".encode_utf16().flat_map(to_bytes).collect()
        };
        for bytes in [
            "\u{feff}café\u{a0}au lait\r\nx".as_bytes().to_vec(),
            "café au\u{202f}la\u{200b}it\rx".as_bytes().to_vec(),
            b"caf\xe9\xa0au lait\nx".to_vec(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "café au lait\nx");
        }
    }

    #[test]
    fn colour_codes_go_and_their_lookalikes_stay() {
        assert_eq!(clean("\u{1b}[01;38:5:9m\u{1b}[K- Dig\u{1b}[m a[1m 5m"), "- Dig a[1m 5m");
    }

    proptest! {
        #![proptest_config(crate::testing::config())]

        #[test]
        fn editing_keeps_every_byte(start in prop::sample::select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe"]), rest: Vec<u8>) {
            let bytes = [start, &rest].concat();
            if let Ok(decoded) = Decoded::new(&bytes) {
                prop_assert_eq!(decoded.encode(&decoded.text), bytes);
            }
        }
    }
}
