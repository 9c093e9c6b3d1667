//! A numbered list is a procedure, to be done in its order, unless it shows that it only counts.

use crate::decompose::lexicon::{Tokens, list, tokens};
use crate::decompose::reading::{Action, Basis, OrderWord};
use crate::text::markdown;

/// Makes each step of each procedure in `text` wait for the step before it.
pub fn chain(text: &str, actions: &mut [Action]) {
    let lines: Vec<&str> = text.lines().collect();
    let line_of = |action: &Action| lines.get(action.line.wrapping_sub(1)).copied().unwrap_or("");
    let mut lists: Vec<Vec<usize>> = Vec::new();
    for (index, action) in actions.iter().enumerate() {
        let shares_item = index > 0 && actions[index - 1].sentence == action.sentence;
        let item = markdown::list_item(line_of(action));
        // An item that is not on a line of its own was found by its number.
        if !action.is_item || shares_item || item.is_some_and(|item| item.number.is_none()) {
            continue;
        }
        let last = lists.last_mut().filter(|list| {
            let is_same_line = list.last().is_some_and(|&last| actions[last].line == action.line);
            is_same_line || item.is_some_and(|item| item.number != Some("1"))
        });
        match last {
            Some(list) => list.push(index),
            None => lists.push(vec![index]),
        }
    }
    for steps in lists {
        let first = &actions[steps[0]];
        let number = markdown::list_item(line_of(first)).and_then(|item| item.number);
        let above = lines.iter().take(first.line.saturating_sub(1)).rev().take(2);
        let mut above = above.copied().filter(|line| !line.trim().is_empty());
        let introduction = if number.is_some() { above.next() } else { Some(line_of(first)) };
        let introduction = introduction.unwrap_or_default();
        let introduction = tokens(introduction, 0..introduction.floor_char_boundary(200));
        let introduction =
            introduction.split(|token| token.word == "1" || token.word == "(1)").next();
        let introduction = introduction.unwrap_or_default();
        let only_counts = introduction.says_any(list::COUNTED_THINGS)
            // A list that starts at 2 answers the questions of an earlier message.
            || number.is_some_and(|number| number != "1")
            || steps.iter().all(|&step| actions[step].verb == first.verb)
            || steps.iter().any(|&step| matches!(actions[step].basis, Basis::Indirect | Basis::Reported));
        if only_counts && !introduction.says_any(list::PROCEDURE_WORDS) {
            continue;
        }
        for &step in &steps[1..] {
            let action = &mut actions[step];
            if action.link == OrderWord::None && !action.is_placed {
                action.link = OrderWord::Then;
            }
        }
    }
}
