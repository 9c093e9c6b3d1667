//! The numbers of actions in a dependency such as "steps 1, 3 and 5-7".

use std::ops::RangeInclusive;

pub const STEP: &[&str] = &["action", "actions", "item", "items", "step", "steps", "task", "tasks"];
pub const RANGE: &[&str] = &["-", "–", "—", "..", "to", "through", "thru"];
const LIST: &[&str] = &[",", ";", "&", "+", "and", ",and"];

/// The number in "2", "#2" or "Step 2".
pub fn single(text: &str) -> Option<usize> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "()".contains(c)).to_lowercase();
    let after_word = STEP.iter().filter_map(|word| text.strip_prefix(word));
    let after_word = after_word.map(|rest| rest.trim_start_matches([' ', '-', '_']));
    after_word.chain([&*text]).find_map(|rest| rest.trim_start_matches('#').parse().ok())
}

/// None where it is not clear how two numbers are joined.
pub fn ranges(text: &str) -> Option<Vec<RangeInclusive<usize>>> {
    let text = text.to_lowercase();
    let (mut rest, mut ranges) = (text.as_str(), Vec::<RangeInclusive<usize>>::new());
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (gap, digits) = rest.split_at(start);
        rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: usize = digits[..digits.len() - rest.len()].parse().ok()?;
        let gap = gap.trim_end_matches('#').split_whitespace();
        let joiner: String = gap.clone().filter(|word| !STEP.contains(word)).collect();
        match ranges.last_mut() {
            None if gap.last() == Some("first") && number > 0 => ranges.push(1..=number),
            Some(last) if RANGE.contains(&joiner.as_str()) && *last.end() < number => {
                *last = *last.start()..=number;
            }
            Some(_) if !LIST.contains(&joiner.as_str()) => return None,
            _ => ranges.push(number..=number),
        }
    }
    (!ranges.is_empty()).then_some(ranges)
}
