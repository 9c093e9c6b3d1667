//! The title of a prompt or phase file, and its `##` sections by name.

use crate::text::markdown::{Section, Sections};
use crate::text::one_line;

/// Without a label such as `Step •`.
pub fn title(sections: &Sections) -> Option<String> {
    let title = sections.iter().find(|section| section.level == 1)?.title;
    let title = plain(title.split_once('•').map_or(title, |(_, name)| name));
    (!title.is_empty()).then(|| title.to_owned())
}

/// The section with the first of `names` that the file has, or else an empty one.
pub fn named<'s, 'a>(sections: &'s Sections<'a>, names: &[&str]) -> Section<'s, 'a> {
    let called = |name: &&str| {
        sections.iter().find(|one| one.level == 2 && plain(one.title).eq_ignore_ascii_case(name))
    };
    names.iter().find_map(called).unwrap_or_default()
}

/// The list items of that section, without bold marks.
pub fn items(sections: &Sections, names: &[&str]) -> Vec<String> {
    let items = named(sections, names).items().into_iter();
    items.map(|(_, text)| one_line(&text.replace("**", ""))).collect()
}

/// A heading without leading emoji, emphasis or a trailing parenthesis.
fn plain(heading: &str) -> &str {
    let name = heading.trim_start_matches(|c: char| !c.is_alphanumeric());
    let name = name.trim_end_matches([' ', '*', ':']);
    name.strip_suffix(')').and_then(|open| open.rsplit_once('(')).map_or(name, |cut| cut.0.trim())
}
