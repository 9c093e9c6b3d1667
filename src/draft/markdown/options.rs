//! Of headings such as "Option A" and "Option B (recommended)", only the chosen one holds work.

use rustc_hash::FxHashSet;

use super::row::OutlineRow;

const CHOSEN: [&str; 4] = ["(chosen)", "(preferred)", "(recommended)", "(selected)"];

pub fn is_option(row: &OutlineRow) -> bool {
    let title = row.heading().map_or("", |(_, title)| title);
    let rest = title.strip_prefix("Option ").or(title.strip_prefix("Alternative "));
    rest.and_then(|rest| rest.split([':', ' ', '.']).next()).is_some_and(|id| id.len() == 1)
}

/// The options that stand beside a chosen one. `rows` know the heading that they are under.
pub fn passed_over(rows: &[OutlineRow]) -> FxHashSet<usize> {
    let is_chosen = |row: &OutlineRow| {
        let title = row.words().to_lowercase();
        CHOSEN.iter().any(|remark| title.contains(remark))
    };
    let options = (0..rows.len()).filter(|&at| is_option(&rows[at]));
    let (chosen, others): (Vec<_>, Vec<_>) = options.partition(|&at| is_chosen(&rows[at]));
    let decided = FxHashSet::from_iter(chosen.iter().map(|&at| rows[at].under));
    others.into_iter().filter(|&at| decided.contains(&rows[at].under)).collect()
}
