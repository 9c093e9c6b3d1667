//! The one decoder: UTF-8 with or without a BOM, UTF-16 and Windows-1252.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};

const BOM: char = '\u{feff}';
const ESCAPE: char = '\u{1b}';
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
enum Encoding {
    #[default]
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    Windows1252,
}

/// Text for reading: no BOM, `\n` line ends and plain spaces. A clean file is not copied.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match utf16_order(bytes) {
        Some(big_endian) => Cow::Owned(from_utf16(bytes, big_endian)?),
        None => match encoding_rs::UTF_8
            .decode_without_bom_handling_and_without_replacement(refuse_binary(bytes)?)
        {
            Some(text) => text,
            None => Cow::Owned(from_mixed(bytes)),
        },
    };
    Ok(match text {
        Cow::Borrowed(text) => clean(text),
        Cow::Owned(text) => Cow::Owned(clean(&text).into_owned()),
    })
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
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    pub has_bom: bool,
    encoding: Encoding,
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        if let Some(big_endian) = utf16_order(bytes) {
            let text = from_utf16(bytes, big_endian)?;
            let has_bom = text.starts_with(BOM);
            let text = text.strip_prefix(BOM).unwrap_or(&text).to_owned();
            return Ok(Self { text, has_bom, encoding: Encoding::Utf16 { big_endian } });
        }
        let has_bom = bytes.starts_with(UTF8_BOM);
        let bytes = refuse_binary(bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes))?;
        Ok(match std::str::from_utf8(bytes) {
            Ok(text) => Self { text: text.to_owned(), has_bom, encoding: Encoding::Utf8 },
            Err(_) => Self {
                text: from_1252(bytes).into_owned(),
                has_bom,
                encoding: Encoding::Windows1252,
            },
        })
    }

    pub fn is_utf8(&self) -> bool {
        self.encoding == Encoding::Utf8
    }

    /// The line end that new lines in this file should have.
    pub fn line_end(&self) -> &'static str {
        match self.text.find(['\r', '\n']).map(|at| &self.text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    /// `text` as this file would save it. What Windows-1252 cannot hold turns the file into UTF-8.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        if let Encoding::Utf16 { big_endian } = self.encoding {
            let units = self.has_bom.then_some(0xFEFF).into_iter().chain(text.encode_utf16());
            return units
                .flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes })
                .collect();
        }
        let narrow = (self.encoding == Encoding::Windows1252).then(|| WINDOWS_1252.encode(text));
        let body = match &narrow {
            Some((bytes, _, false)) => bytes.as_ref(),
            _ => text.as_bytes(),
        };
        [if self.has_bom { UTF8_BOM } else { &[] }, body].concat()
    }
}

/// Whether `bytes` is big-endian, if it is UTF-16: by its BOM, or by where ASCII leaves its zeros.
fn utf16_order(bytes: &[u8]) -> Option<bool> {
    match bytes {
        [0xFF, 0xFE, ..] => return Some(false),
        [0xFE, 0xFF, ..] => return Some(true),
        _ => {}
    }
    let head = &bytes[..bytes.len().min(64)];
    memchr::memchr(0, head)?;
    let zeros_from =
        |start: usize| head.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros_from(0), zeros_from(1));
    (even.max(odd) * 4 > head.len() && even.min(odd) <= 1).then_some(even > odd)
}

fn from_utf16(bytes: &[u8], big_endian: bool) -> Result<String> {
    let encoding = if big_endian { UTF_16BE } else { UTF_16LE };
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    let text = text.filter(|text| !text.contains('\0'));
    text.map(Cow::into_owned)
        .ok_or_else(|| Error::new("this is damaged UTF-16, or UTF-32").help("save it as UTF-8"))
}

fn refuse_binary(bytes: &[u8]) -> Result<&[u8]> {
    match memchr::memchr(0, bytes) {
        None => Ok(bytes),
        Some(at) => Err(Error::new("this is not text: it holds a NUL byte")
            .at_line(memchr::memchr_iter(b'\n', &bytes[..at]).count() + 1)
            .help("save it as plain text in UTF-8")),
    }
}

fn from_1252(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(bytes).0
}

/// Only the bytes that are not UTF-8 are read as Windows-1252, since one pasted character should
/// not garble the rest of a file.
fn from_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&from_1252(chunk.invalid()));
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike() {
        let utf16 = |bom: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{bom}café au lait\r\nx").encode_utf16().flat_map(to_bytes).collect()
        };
        for bytes in [
            "\u{feff}café\u{a0}au lait\r\nx".as_bytes().to_vec(),
            "café au\u{202f}la\u{200b}it\rx".as_bytes().to_vec(),
            b"caf\xe9\xa0au lait\nx".to_vec(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "café au lait\nx");
        }
    }

    #[test]
    fn colour_codes_go_and_their_lookalikes_stay() {
        assert_eq!(clean("\u{1b}[01;38:5:9m\u{1b}[K- Dig\u{1b}[m a[1m 5m"), "- Dig a[1m 5m");
    }

    #[test]
    fn binary_data_is_refused_by_line() {
        assert_eq!(decode(b"one\ntwo\0\0\0three").unwrap_err().line, Some(2));
    }

    proptest! {
        #![proptest_config(crate::testing::config())]

        #[test]
        fn editing_keeps_every_byte(start in prop::sample::select(vec![&b""[..], UTF8_BOM, b"\xff\xfe"]), rest: Vec<u8>) {
            let bytes = [start, &rest].concat();
            if let Ok(decoded) = Decoded::new(&bytes) {
                prop_assert_eq!(decoded.encode(&decoded.text), bytes);
            }
        }
    }
}
