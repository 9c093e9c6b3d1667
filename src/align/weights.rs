//! What words and clues are worth before they reach the signals. These are set by hand; the fitted
//! weights are in `rank/table.rs`.

use super::lexicon::{self, Role};

// BM25F. The fields are the name, description, triggers, body and exclusions.
pub const FIELD_WEIGHTS: [f32; 5] = [16.0, 10.0, 4.0, 1.0, 0.0];
pub const B: [f32; 5] = [0.75, 0.75, 0.5, 0.75, 0.0];
pub const K1: f32 = 8.0;
/// Two words side by side say much the first time.
pub const K1_OF_PAIRS: f32 = 1.0;
pub const K1_OF_PRECEDENTS: f32 = 2.0;
/// BM25's k3.
pub const QUERY_SATURATION: f32 = 5.0;
/// A few entries say little about a word's idf, so this many without the word are imagined too.
pub const IMAGINED_ENTRIES: f32 = 30.0;
/// This many entries that hold a concept in their body count as one that is about it.
pub const PASSING_MENTIONS: usize = 5;

// What each kind of clue is worth, beside 1 for a word of the task.
pub const GLUE_WORD: f32 = 0.25;
pub const COMMON_WORD: f32 = 0.6;
pub const FREQUENT_WORD: f32 = 0.75;
pub const WORD_PAIR: f32 = 0.3;
pub const SYNONYM: f32 = 0.7;
pub const CUE: f32 = 0.6;
pub const TECHNOLOGY_NAME: f32 = 0.9;
pub const TECHNOLOGY_SIGN: f32 = 0.8;
pub const FILE_TYPE: f32 = 0.9;
pub const SURROUNDING_LANGUAGE: f32 = 0.3;
/// However many words point to it, a link counts for less than the word itself.
pub const MOST_LINKED: f32 = 0.9;
pub const TO_BROADER_CONCEPT: f32 = 0.3;
pub const TO_IMPLIED_TECHNOLOGY: f32 = 0.5;
/// Of the clues from one word of the task, the best counts in full and the others by this share.
pub const SAME_SOURCE: f32 = 0.3;

// What a word is worth where it stands.
pub const FIRST_WORD: f32 = 1.3;
pub const FADING: f32 = 0.2;
/// Folder and file names are mostly the project's own words.
pub const IN_PATH: f32 = 0.6;
pub const IN_IDENTIFIER: f32 = 0.5;
/// In brackets, or after a dash.
pub const IN_ASIDE: f32 = 0.6;
/// "Screen" says little in "screen reader".
pub const INSIDE_LONGER_PHRASE: f32 = 0.3;
pub const PHRASAL_VERB: f32 = 0.3;
pub const IN_FILES: f32 = 0.7;
pub const IN_DETAIL: f32 = 0.3;
pub const IN_HEADING: f32 = 0.25;
/// Between these lengths, a task's whole text comes to count beside its clues.
pub const SHORT_TASK_WORDS: f32 = 12.0;
pub const LONG_TASK_WORDS: f32 = 50.0;

// What each source counts for in telling a task's technology.
pub const SHOWN_IN_FILES: f32 = 6.0;
pub const SHOWN_IN_LINE: f32 = 4.0;
pub const SHOWN_IN_DETAIL: f32 = 0.8;
pub const SHOWN_IN_SECTION: f32 = 0.8;
pub const SHOWN_IN_PLAN: f32 = 1.2;
pub const SHOWN_IN_PROJECT: f32 = 0.8;

// An entry's name.
pub const NAME_BONUS: f32 = 0.3;
pub const FILLER_IN_NAME: f32 = 0.1;
pub const VAGUE_IN_NAME: f32 = 0.4;
pub const BROAD_IN_NAME: f32 = 0.2;
/// A word that neither the description nor the lexicon has is a brand, and no subject.
pub const BRAND_IN_NAME: f32 = 0.25;
pub const WIDENING_WORD: f32 = 0.1;
/// How fast a subject that the task lacks takes from an entry's generality.
pub const NARROWING: f32 = 2.0;

// Adjustments of relevance.
pub const DESCRIPTION_BONUS: f32 = 0.5;
pub const EXCLUSION_PENALTY: f32 = 0.3;
pub const UNMENTIONED_TECHNOLOGY: f32 = 0.6;
pub const RIVAL_TECHNOLOGY: f32 = 0.35;

// Evidence that makes a match whatever the words say, with the least score that it gives. A pair
// starts with how strong the evidence must be.
pub const TIED_TO_FILE: u32 = 75;
pub const TIED_TO_FOLDER: u32 = 60;
pub const CLOSE_PRECEDENT: (f32, u32) = (0.2, 60);
pub const FIRST_FOR_PART: (u32, u32) = (70, 60);
/// It holds among this many entries at most. Among more, one is likely written for the very topic.
pub const SURE_WORK: (f32, u32) = (0.7, 55);
pub const FEW_ENTRIES: usize = 40;
pub const SURE_LANGUAGE: (f32, u32) = (0.7, 55);

/// The power of an earlier task's likeness, so that one close task outweighs many distant ones.
pub const LIKENESS_POWER: i32 = 2;

/// How much the word with this key says, or nothing for a stop word.
pub fn of_word(key: &str) -> Option<f32> {
    let rows = lexicon::lookup(key);
    let is = |role| rows.iter().any(|row| row.role == role);
    let is_number = key.bytes().all(|byte| byte.is_ascii_digit());
    if is(Role::Stop) || (is_number && key.len() < 3) {
        return None;
    }
    let lists =
        [(Role::Glue, GLUE_WORD), (Role::Common, COMMON_WORD), (Role::Frequent, FREQUENT_WORD)];
    let listed = lists.into_iter().find(|&(role, _)| is(role)).map(|(_, weight)| weight);
    Some(if is_number { GLUE_WORD } else { listed.unwrap_or(1.0) })
}
