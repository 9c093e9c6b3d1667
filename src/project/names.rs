//! Phase numbers, plan ids, milestone versions and slugs, compared without their padding.

use std::fmt;

use regex::regex;

/// `digits[letter](.digits)*`, ordered part by part: 2 < 2.1 < 2.10 < 2A < 3.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PhaseNumber {
    whole: u32,
    letter: Option<char>,
    decimals: Vec<u32>,
}

impl PhaseNumber {
    const BACKLOG: u32 = 999;

    pub fn parse(text: &str) -> Option<Self> {
        Self::leading(without_code(text.trim()))
            .filter(|(_, rest)| rest.is_empty())
            .map(|(number, _)| number)
    }

    /// The number that `text` starts with, and what follows it.
    pub fn leading(text: &str) -> Option<(Self, &str)> {
        let pattern = regex!(r"^([0-9]+)((?:[A-Za-z]\b)?)((?:\.[0-9]+)*)");
        let (written, [whole, letter, decimals]) = pattern.captures(text)?.extract();
        let number = Self {
            whole: whole.parse().ok()?,
            letter: letter.to_ascii_uppercase().pop(),
            decimals: decimals.split('.').skip(1).map(str::parse).collect::<Result<_, _>>().ok()?,
        };
        Some((number, &text[written.len()..]))
    }

    /// The whole number after all of `taken`.
    pub fn after_all<'a>(taken: impl Iterator<Item = &'a Self>) -> Self {
        let last = taken.filter(|number| !number.is_backlog()).map(|number| number.whole).max();
        Self { whole: last.unwrap_or(0).saturating_add(1), letter: None, decimals: Vec::new() }
    }

    /// The next free decimal of this number.
    pub fn inserted<'a>(&self, taken: impl Iterator<Item = &'a Self>) -> Self {
        let below = taken.filter(|other| (other.whole, other.letter) == (self.whole, self.letter));
        let last = below
            .filter_map(|other| other.decimals.strip_prefix(&self.decimals[..])?.first().copied())
            .max();
        let mut number = self.clone();
        number.decimals.push(last.unwrap_or(0).saturating_add(1));
        number
    }

    pub fn is_backlog(&self) -> bool {
        self.whole == Self::BACKLOG
    }

    /// As folders and plan ids have it: GSD finds `02.1`, but not `2.1`.
    pub fn padded(&self) -> String {
        format!("{}{self}", if self.whole < 10 { "0" } else { "" })
    }
}

impl fmt::Display for PhaseNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.whole)?;
        self.letter.iter().try_for_each(|letter| write!(f, "{letter}"))?;
        self.decimals.iter().try_for_each(|part| write!(f, ".{part}"))
    }
}

/// A plan's phase and its number there, shown as `02.1-01`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlanId {
    pub phase: PhaseNumber,
    pub number: u32,
    letter: Option<char>,
}

impl PlanId {
    pub fn new(phase: PhaseNumber, number: u32) -> Self {
        Self { phase, number, letter: None }
    }

    /// An id in any padding, or the path of the plan's file.
    pub fn parse(text: &str) -> Option<Self> {
        let name = text.trim().rsplit(['/', '\\']).next()?;
        let (id, rest) = Self::leading(without_code(name))?;
        (rest.is_empty() || rest.ends_with("-PLAN.md") || rest == "-PLAN").then_some(id)
    }

    /// The id that `text` starts with, and what follows it.
    pub fn leading(text: &str) -> Option<(Self, &str)> {
        let (phase, rest) = PhaseNumber::leading(text)?;
        let pattern = regex!(r"^-([0-9]+)((?:[A-Za-z]\b)?)");
        let (written, [number, letter]) = pattern.captures(rest)?.extract();
        let id = Self { phase, number: number.parse().ok()?, letter: letter.chars().next() };
        Some((id, &rest[written.len()..]))
    }

    /// The id in a file's name that ends with `suffix`, and what stands between: `-FIX`, or nothing.
    pub fn of_file<'a>(path: &'a str, suffix: &str) -> Option<(Self, &'a str)> {
        Self::leading(without_code(path.trim().rsplit(['/', '\\']).next()?.strip_suffix(suffix)?))
    }

    /// The part after the phase, as the `plan` key of front matter has it.
    pub fn own_part(&self) -> String {
        format!("{:02}{}", self.number, self.letter.map(String::from).unwrap_or_default())
    }
}

impl fmt::Display for PlanId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.phase.padded(), self.own_part())
    }
}

/// `text` without the project code that GSD may put before a phase's number, as in `CK-02`.
pub fn without_code(text: &str) -> &str {
    let is_code = |code: &str| {
        code.len() > 1
            && code.starts_with(|c: char| c.is_ascii_uppercase())
            && code.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
    };
    text.split_once('-').filter(|(code, _)| is_code(code)).map_or(text, |(_, rest)| rest)
}

pub fn leading_digits(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// The version that `text` starts with, such as `v1.0` or `v2.0.0-beta`, and what follows it.
pub fn leading_version(text: &str) -> Option<(&str, &str)> {
    let version = regex!("^[vV][0-9](?:[-.0-9A-Za-z]*[0-9A-Za-z])?").find(text)?;
    Some(text.split_at(version.end()))
}

/// What is left of a version without its `v` and its trailing zeros.
pub fn version_key(version: &str) -> String {
    version.trim_start_matches(['v', 'V']).trim_end_matches(".0").to_lowercase()
}

/// `text` as a part of a folder's name. It is empty if `text` has no Latin letter or digit.
pub fn slug(text: &str, longest: usize) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    slug.truncate(longest);
    slug.trim_end_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> PhaseNumber {
        PhaseNumber::parse(text).unwrap()
    }

    #[test]
    fn phases_compare_part_by_part_without_padding() {
        let rising = ["2", "02.1", "2.2", "2.10", "2a", "3", "10"].map(number);
        assert!(rising.is_sorted_by(|a, b| a < b));
        assert_eq!(number("02.01"), number("2.1"));
        assert_eq!(PhaseNumber::parse("99999999999999999999"), None);
    }

    #[test]
    fn new_numbers_renumber_nothing_and_skip_the_backlog() {
        let taken = ["1", "2", "2.1", "2.9", "3", "999.1"].map(number);
        assert_eq!(PhaseNumber::after_all(taken.iter()), number("4"));
        assert_eq!(number("2").inserted(taken.iter()), number("2.10"));
        assert_eq!(number("2.1").inserted(taken.iter()), number("2.1.1"));
    }

    #[test]
    fn a_plan_is_named_by_id_or_file() {
        for text in ["2.1-1", "02.1-01", "phases/02.1-fix/02.1-01-PLAN.md"] {
            assert_eq!(PlanId::parse(text).unwrap().to_string(), "02.1-01");
        }
        assert_eq!(PlanId::parse("2026-01-02"), None);
    }
}
