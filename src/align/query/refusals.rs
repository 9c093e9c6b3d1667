//! The parts of a task that turn something down, such as "do not use the release skill".

use std::borrow::Cow;
use std::ops::Range;

const NEGATIONS: [&str; 8] = ["not", "don't", "don’t", "dont", "never", "without", "avoid", "stop"];
/// After a negation, these refuse what follows. "Without downtime" is still about downtime.
const USES: [&str; 14] = [
    "use", "using", "run", "running", "call", "calling", "invoke", "invoking", "load", "loading",
    "apply", "follow", "trigger", "suggest",
];
const PAIRS: [[&str; 2]; 3] = [["instead", "of"], ["rather", "than"], ["no", "need"]];
/// Before a negation, these make it a report: "the page does not load its fonts".
const REPORTS: [&str; 10] =
    ["does", "did", "is", "are", "was", "will", "can", "could", "that", "which"];
const CLAUSE_ENDS: [&str; 6] = ["but", "and", "just", "instead", "—", "-"];
const LONGEST_REFUSAL: usize = 12;

/// `text` without its refusals, and those refusals.
pub fn separate(text: &str) -> (Cow<'_, str>, Vec<&str>) {
    let spans = spans(text);
    if spans.is_empty() {
        return (Cow::Borrowed(text), Vec::new());
    }
    let (mut kept, mut done) = (String::new(), 0);
    for span in &spans {
        kept.extend([&text[done..span.start], "; "]);
        done = span.end;
    }
    kept.push_str(&text[done..]);
    (Cow::Owned(kept), spans.into_iter().map(|span| &text[span]).collect())
}

fn spans(text: &str) -> Vec<Range<usize>> {
    let chunks: Vec<&str> = text.split_whitespace().collect();
    let start_of = |chunk: &str| chunk.as_ptr() as usize - text.as_ptr() as usize;
    let words: Vec<&str> = chunks.iter().map(|it| it.trim_matches(['*', '_', '(', ','])).collect();
    let is = |at: usize, list: &[&str]| {
        words.get(at).is_some_and(|word| list.iter().any(|known| known.eq_ignore_ascii_case(word)))
    };
    let (mut spans, mut at) = (Vec::new(), 0);
    while at + 2 < chunks.len() {
        let is_order = || at == 0 || !is(at - 1, &REPORTS);
        let refuses = (is(at, &NEGATIONS) && is(at + 1, &USES) && is_order())
            || PAIRS.iter().any(|[first, second]| is(at, &[first]) && is(at + 1, &[second]));
        if refuses {
            let start = start_of(chunks[at]);
            let end_of = |at: usize| start_of(chunks[at]) + chunks[at].len();
            let goes_on = |last: usize| {
                last + 1 < chunks.len().min(at + LONGEST_REFUSAL)
                    && !chunks[last].ends_with(['.', ';', ',', ':', '!', '?', ')'])
                    && !is(last + 1, &CLAUSE_ENDS)
                    && !text[end_of(last)..start_of(chunks[last + 1])].contains('\n')
            };
            at = (at + 2..).find(|&last| !goes_on(last)).unwrap_or(at);
            spans.push(start..end_of(at));
        }
        at += 1;
    }
    spans
}
