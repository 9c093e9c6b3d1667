//! Words that leave a request open, and the question that would close each.

mod patterns;
mod phrases;

pub use phrases::Vagueness;

use super::lexicon::{Class, Shape, Token, Tokens, list, tokens};
use crate::record::Ambiguity;
use phrases::TABLE;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct VaguePhrase {
    /// As written.
    pub phrase: String,
    /// The phrase with the few words that it applies to.
    pub excerpt: String,
    pub question: String,
    pub kind: Vagueness,
}

impl From<VaguePhrase> for Ambiguity {
    fn from(found: VaguePhrase) -> Self {
        Self { text: found.excerpt, suggestion: found.question }
    }
}

/// The vague phrases of `text`, in order. Quotes and code are passed over.
pub fn vague_phrases(text: &str) -> Vec<VaguePhrase> {
    let mut found = Vec::new();
    scan(text, &tokens(text, 0..text.len()), &mut found);
    found
}

/// The doubt in the words before a verb, as in "maybe add a cache", which the action's text loses.
pub fn in_opening(text: &str, opening: &[Token], action: &str) -> Option<Ambiguity> {
    let (at, (kind, end)) =
        (0..opening.len()).find_map(|at| Some((at, phrase_at(opening, at)?)))?;
    let (phrase, action) = (opening[at..end].source(text), crate::text::shorten(action, 60));
    let suggestion = match kind {
        Vagueness::Hedge | Vagueness::Condition | Vagueness::Time => {
            format!("Is \"{action}\" part of this work, or optional?")
        }
        Vagueness::Method => format!("By what means should \"{action}\" be done?"),
        _ => return None,
    };
    Some(Ambiguity { text: format!("{phrase}: {action}"), suggestion })
}

/// The end of a list that trails off in dots after `tokens`, as "png, jpg..." does.
pub fn trailing_list(text: &str, tokens: &[Token]) -> Option<VaguePhrase> {
    let tokens = tokens.ahead(0, tokens.iter().rposition(|token| token.word != ",")? + 1);
    let length = tokens.iter().rev().take(4).position(|token| !token.is_content())?;
    let comma = tokens.len() - length - 1;
    let last = tokens.onward(comma + 1);
    let is_item = length > 0 && comma > 0 && tokens.word(comma) == ",";
    (is_item && phrase_at(last, 0).is_none()).then(|| {
        let (kind, phrase) = (Vagueness::OpenList, last.source(text));
        let excerpt = format!("{}...", tokens.onward(comma - 1).source(text));
        VaguePhrase { question: question(kind, &phrase, &excerpt), phrase, excerpt, kind }
    })
}

fn scan(text: &str, all: &[Token], found: &mut Vec<VaguePhrase>) {
    let mut at = 0;
    while let Some(token) = all.get(at) {
        if token.shape == Shape::Aside {
            scan(text, &tokens(text, token.start + 1..token.end - 1), found);
        }
        if matches!(token.word.as_str(), "..." | "…") && at + 1 == all.len() {
            found.extend(trailing_list(text, &all[..at]));
        }
        let Some((kind, mut end)) = phrase_at(all, at) else {
            at += 1;
            continue;
        };
        let phrase = all[at..end].source(text);
        // "Sleeker and more modern somehow" is one doubt.
        let next = |end: usize| {
            let is_joined = matches!(all.word(end), "and" | "or");
            let compared = patterns::comparison(all.onward(end + 1))
                .filter(|_| is_joined)
                .map(|length| end + 1 + length);
            compared.or_else(|| Some(phrase_at(all, end + usize::from(is_joined))?.1))
        };
        while let Some(later) =
            next(end).filter(|_| matches!(kind, Vagueness::Quality | Vagueness::Amount))
        {
            end = later;
        }
        if kind == Vagueness::Hedge {
            end = hedge_end(all, end);
        }
        let around = with_neighbours(all, at, end);
        let excerpt = around.source(text);
        found.push(VaguePhrase {
            question: question(kind, &phrase, &excerpt),
            phrase,
            excerpt,
            kind,
        });
        // A hedge covers whatever its excerpt shows.
        let shown = around.last().filter(|_| kind == Vagueness::Hedge).map_or(0, |last| last.end);
        at = end + all[end..].iter().take_while(|token| token.end <= shown).count();
    }
}

/// "Maybe a spinner or something" is one doubt too.
fn hedge_end(all: &[Token], end: usize) -> usize {
    let words = all.ahead(end, 6).iter().take_while(|token| token.shape != Shape::Mark).count();
    (end..end + words).find_map(|at| phrase_at(all, at)).map_or(end, |(_, later)| later)
}

/// The kind and the end of the vague phrase at `at`.
fn phrase_at(all: &[Token], at: usize) -> Option<(Vagueness, usize)> {
    all.get(at)?;
    let (kind, length) = TABLE.at(&all[at..]).or_else(|| patterns::at(all, at))?;
    (!is_exact(all, at, length, kind)).then_some((kind, at + length))
}

/// A phrase with the words that it applies to: those after it, or else those before.
fn with_neighbours(all: &[Token], start: usize, end: usize) -> &[Token] {
    let goes_on = |token: &&Token| {
        token.is_content() || token.is(Class::Determiner) || token.is(Class::Subject)
    };
    let after = all.ahead(end, all.ahead(end, 3).iter().take_while(goes_on).count());
    match after.iter().rposition(Token::is_content) {
        Some(last) => &all[start..=end + last],
        None if end - start > 2 => &all[start..end],
        None => {
            &all[start
                - all[..start].iter().rev().take(2).take_while(|token| token.is_content()).count()
                ..end]
        }
    }
}

/// "Faster than 200 ms" and "20% faster" give their measure.
fn is_exact(all: &[Token], at: usize, length: usize, kind: Vagueness) -> bool {
    let has_digit = |token: &Token| token.word.starts_with(|c: char| c.is_ascii_digit());
    let is_measured = all.ahead(at.saturating_sub(2), length + 6).iter().any(has_digit);
    let is_idiom = all.word(at + length) == "if"
        || all.word(at + length) == "to"
        || all.word(at + length) == "," && at == 0
        || at > 0 && all.word(at - 1) == "as"
        || all.ahead(at.saturating_sub(2), 2).says("would be");
    match kind {
        Vagueness::Quality => {
            // "The faster one" picks by a measure.
            let picks = at > 0
                && all.word(at - 1) == "the"
                && matches!(all.word(at + length), "one" | "of");
            is_measured || is_idiom || picks || at > 0 && all[at].is_capitalised
        }
        Vagueness::Time => is_idiom,
        // "See what you can find" goes on to say what it means.
        Vagueness::Condition => {
            all.word(at) == "what" && all.get(at + length).is_some_and(Token::is_content)
        }
        // "Above everything else" leaves nothing open.
        Vagueness::OpenList => at > 0 && list::RANKING_PREPOSITIONS.has(all.word(at - 1)),
        Vagueness::Amount => all
            .ahead(at + length, 3)
            .iter()
            .any(|token| token.is(Class::Generic) && all.ahead(at + length, 4).says(":")),
        // "What might cause it" doubts nothing that is asked for.
        Vagueness::Hedge => {
            all.word(at) == "might" && at > 0 && all.is(at - 1, Class::Subordinator)
        }
        _ => false,
    }
}

fn question(kind: Vagueness, phrase: &str, excerpt: &str) -> String {
    match kind {
        Vagueness::Hedge => format!("Is \"{excerpt}\" settled? If not, who decides, and on what?"),
        Vagueness::Condition => {
            format!("What decides \"{phrase}\"? Name the case in which it applies.")
        }
        Vagueness::Method => {
            format!("What exactly is meant by \"{excerpt}\"? Name it, or give an example.")
        }
        Vagueness::Amount => format!("How much is \"{excerpt}\"? Give a number or a range."),
        Vagueness::Quality => {
            format!("What would count as \"{excerpt}\"? Give a measure or an example.")
        }
        Vagueness::OpenList => format!("What else does \"{excerpt}\" cover? List every item."),
        Vagueness::Time => format!("When is \"{phrase}\"? Say whether it is part of this work."),
    }
}
