//! Ways of saving a file that `pde` reads through, but that harnesses trip on.

use crate::check::rules;
use crate::diagnostic::Diagnostic;
use crate::text::front_matter::FrontMatter;

const RESAVE: &str = "save the file as UTF-8 without a byte order mark";

pub fn check(bytes: &[u8], matter: &FrontMatter) -> Vec<Diagnostic> {
    // The decoder has refused binary files, so a zero byte means UTF-16.
    if memchr::memchr(0, bytes).is_some() {
        let message = "this file is UTF-16, which harnesses cannot read";
        return vec![rules::FRONT_MATTER.at(1, message).help(RESAVE)];
    }
    let mut found = Vec::new();
    let valid = encoding_rs::Encoding::utf8_valid_up_to(bytes);
    if valid < bytes.len() {
        let line = memchr::memchr_iter(b'\n', &bytes[..valid]).count() + 1;
        let message = "this line is not UTF-8, so harnesses garble it or skip the file";
        found.push(rules::MISREAD.at(line, message).help(RESAVE));
    }
    if matter.present && bytes.starts_with("\u{feff}".as_bytes()) {
        let message = "a byte order mark comes first, and hides the front matter from some loaders";
        found.push(rules::BYTE_ORDER_MARK.at(1, message).help(RESAVE));
    }
    let lines = bytes.split(|&byte| byte == b'\n').zip(1..matter.body_line);
    let mut odd = lines.filter(|(line, _)| has_false_space(&String::from_utf8_lossy(line)));
    if let Some((_, line)) = odd.next() {
        let message = "a non-breaking space follows this key, and YAML takes it for no space";
        found.push(rules::FRONT_MATTER.at(line, message).help("type a plain space in its place"));
    }
    found
}

fn has_false_space(line: &str) -> bool {
    let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    line.split_once(':').is_some_and(|(key, rest)| is_key(key) && rest.starts_with('\u{a0}'))
}
