//! `strong`, `possible` and `near` mean the same on any surface.

use super::{assert_unmatched, matches, project, task};
use crate::support::{Sandbox, texts};

const PROSE: &str = "Read the notes first, then check each result and report what you found. ";

fn surface(others: usize, body_sentences: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let body = PROSE.repeat(body_sentences);
    sandbox.skill("tide-tables", "Predict tides for a harbour from its harmonic constants.", &body);
    for number in 0..others {
        sandbox.skill(&format!("topic{number}"), &format!("Report on subject{number}."), &body);
    }
    sandbox
}

#[test]
fn the_levels_hold_from_few_skills_to_many_and_from_short_to_long() {
    for (others, body_sentences) in [(2, 0), (2, 100), (40, 100), (1500, 0)] {
        let sandbox = surface(others, body_sentences);
        let clear = task(&sandbox, "Predict the tides for Bergen harbour");
        assert_eq!(clear["matches"][0]["confidence"], "strong", "{others}: {clear:#}");
        assert_eq!(matches(&clear), ["tide-tables"]);
        assert_unmatched(&sandbox, "Check the result of the payroll export");
        assert_unmatched(&sandbox, "Rename the constant in the invoice parser");
    }
}

#[test]
fn a_body_alone_makes_an_entry_near_but_no_match() {
    let sandbox = project();
    sandbox.skill("studio", "House rules.", &"Wedge the clay before throwing. ".repeat(30));
    let task = task(&sandbox, "Wedge the clay");
    assert_eq!((matches(&task), texts(&task["near"], "name")), (vec![], vec!["studio"]));
}

#[test]
fn a_long_text_is_not_matched_by_the_words_that_it_shares_by_chance() {
    let letter = "Dear all, the allotment society met on Sunday to go over the year. The treasurer \
        read out the accounts, and we agreed to replace the gate, which half of us can never open. \
        Please see that the shed stays locked, find the missing wheelbarrow, and sign the book when \
        you borrow a tool. The table by the pond will be repainted in spring, and the committee will \
        call on plot holders whose weeds spread to their neighbours. Compost arrives in March.";
    assert_unmatched(&project(), letter);
}
