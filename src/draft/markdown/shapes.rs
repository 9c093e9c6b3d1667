//! What a line is, where Markdown alone does not say: a caption, a wrapped line or a table's row.

use super::row::{CAPTION_LEVEL, OutlineRow, RowShape};
use crate::draft::label;
use crate::text::markdown;

/// The shape that `line` has by itself.
pub fn of_line(line: &str) -> RowShape<'_> {
    let content = line.trim();
    let is_tag = content.starts_with('<')
        && content.ends_with('>')
        && (content.contains("</") || content.matches('<').count() == 1);
    let is_link_definition = content.starts_with('[') && content.contains("]: http");
    let is_set_apart = content.starts_with(['|', '>']) || content.starts_with("![");
    if is_rule(content) || is_tag || is_link_definition || is_set_apart {
        RowShape::Block
    } else if let Some((level, title)) = markdown::heading(line) {
        RowShape::Heading { level, title }
    } else {
        markdown::list_item(line).map_or(RowShape::Text, RowShape::Item)
    }
}

fn is_rule(content: &str) -> bool {
    content.chars().all(|c| "-=*_~#+|:─═ ".contains(c))
}

/// Settles what each line of text is, now that its neighbours are known.
pub fn settle_text(rows: &mut [OutlineRow]) {
    let mut start: Option<OutlineRow> = None;
    for at in 0..rows.len() {
        let row = rows[at];
        if row.is_text() {
            let above = rows[..at].last().copied().filter(|_| !row.follows_blank);
            let continues =
                start.zip(above).is_some_and(|(start, above)| wraps(&start, &above, &row));
            rows[at].shape =
                if continues { RowShape::Wrapped } else { of_text(above, row, &rows[at + 1..]) };
        }
        match rows[at].shape {
            RowShape::Item(_) | RowShape::Text => start = Some(row),
            RowShape::Wrapped => {}
            _ => start = None,
        }
    }
}

fn of_text<'a>(
    above: Option<OutlineRow>,
    row: OutlineRow<'a>,
    following: &[OutlineRow],
) -> RowShape<'a> {
    let next = following.first();
    let below = next.filter(|next| !next.follows_blank).map_or("", |next| next.text);
    let is_made_of = |marks: &str| below.len() >= 3 && below.chars().all(|c| marks.contains(c));
    // Three hyphens also part one bare task from the next.
    let is_underlined = is_made_of("-~")
        && above.is_none_or(|above| is_rule(above.text))
        && (below.len() > 3 || following.get(1).is_some_and(|row| row.item().is_some()));
    let is_in_table = (is_made_of("-|: ") && below.contains('|'))
        || above.is_some_and(|above| {
            matches!(above.shape, RowShape::Block) && above.text.contains('|')
        });
    if is_made_of("=") {
        RowShape::Heading { level: 1, title: row.text }
    } else if is_underlined {
        RowShape::Heading { level: 2, title: row.text }
    } else if is_in_table && row.text.contains('|') {
        RowShape::Block
    } else if row.indent == 0 && next.is_some_and(|next| is_caption(&row, next)) {
        RowShape::Heading { level: CAPTION_LEVEL, title: row.text }
    } else {
        RowShape::Text
    }
}

/// Whether `row` goes on with the sentence that `start` began and `above` left off.
fn wraps(start: &OutlineRow, above: &OutlineRow, row: &OutlineRow) -> bool {
    /// Editors wrap no narrower than this.
    const FULL_LINE: usize = 68;
    const JOINING_WORDS: &[&str] = &["a", "an", "and", "of", "or", "that", "the", "with"];
    let is_lower = row.text.starts_with(char::is_lowercase);
    if row.indent > start.indent && start.item().is_some() {
        let is_field = !is_lower && label::field(row.text).is_some();
        return !is_field && !above.text.ends_with(':');
    }
    // Elsewhere the next line may as well be the next task.
    let last_word = above.words().rsplit_once(' ').map_or("", |(_, word)| word);
    let is_unfinished = above.text.ends_with(',') || JOINING_WORDS.contains(&last_word);
    let is_full = above.text.len() >= FULL_LINE && !above.text.ends_with(['.', '?', '!', ':', ')']);
    let is_sentence = start.item().is_some() || start.words().starts_with(char::is_uppercase);
    row.indent + 2 >= start.indent && is_lower && (is_unfinished || (is_full && is_sentence))
}

/// Whether a line of text only names what follows it.
fn is_caption(row: &OutlineRow, next: &OutlineRow) -> bool {
    let is_bold = |text: &str| {
        let inner =
            text.strip_prefix("**").and_then(|text| text.trim_end_matches(':').strip_suffix("**"));
        inner.is_some_and(|inner| !inner.contains("**"))
    };
    let is_bold_list = is_bold(next.text) && !next.text.contains(':') && !row.text.contains(':');
    // One word, or a word and a number as in "Version 2.0".
    let is_name = row.text.split_once(' ').is_none_or(|(_, rest)| label::is_number(rest));
    let leads_in = row.text.ends_with([':', '：']) && !matches!(next.shape, RowShape::Block);
    (is_bold(row.text) && !is_bold_list)
        || leads_in
        || row.text == "TODO"
        || (is_name && row.follows_blank && next.item().is_some())
}
