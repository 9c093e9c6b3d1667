//! The phrases that stand before a clause's verb and say how it is meant.

use std::sync::LazyLock;

use super::{Class, Phrases, Token};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Filler,
    /// One more thing, in no order.
    Also,
    Then,
    First,
    Foremost,
    /// Narrows what was just asked.
    Detail,
    /// Looks like a cue, but starts the clause itself.
    Stop,
    /// A subject, which is part of the opening only if a request follows.
    Person,
    Ask,
    /// A request whose verb ends in -ing.
    AskDoing,
    /// A wish to do something.
    Wish,
    /// A wish for help, which often only announces the requests after it.
    Help,
    /// A wish to have something.
    Want,
    Hedge,
    /// A hedged request.
    Suggest,
    /// A hedged request whose verb ends in -ing.
    SuggestDoing,
    /// A prohibition, unless it has a subject.
    Not,
    Forbid,
}

const CUES: &[(Cue, &str)] = &[
    (
        Cue::Filler,
        "and, but, so, or, ok, okay, oh, ah, well, hey, hi, hello, hi there, hey there, hi team, yes,
        yep, yeah, yup, nope, sure, alright, all right, great, cool, nice, perfect, good, awesome, hmm,
        um, ugh, sorry, apologies, thanks, thank you, thx, cheers, just, only, now, actually, really,
        still, simply, quickly, carefully, basically, honestly, anyway, definitely, always, again,
        instead, however, otherwise, therefore, urgently, urgent, asap, todo, task,
        for now, right now, real quick, when you can, when you get a chance, when you have a moment,
        when you have time, if you can, if possible, if you could, if you do not mind, this time,
        at least, today, tomorrow, tonight, lol, manually, either, somehow, at some point, eventually,
        not quite, not really, not bad, not yet, looks good, sounds good, ah ok, right then",
    ),
    (
        Cue::Also,
        "also, plus, additionally, in addition, furthermore, moreover, besides, lastly, separately,
        meanwhile, in parallel, at the same time, in the meantime, by the way, btw, on top of that,
        while you are at it, while you are there, while you are in there, while at it, one more thing,
        another thing, moving on, unrelated, independently, last but not least, apart from that",
    ),
    (
        Cue::Then,
        "then, →, next, next up, finally, afterwards, afterward, after that, after this, after which,
        following that, following this, subsequently, later, thereafter, secondly, thirdly, at the end,
        in the end, once done, when done, once finished, when finished, once that is done, from there,
        when that is done, after that is done, once this is done, once you are done, if so, if not,
        when you are done, once that works, with that done, based on that, based on this, after all that",
    ),
    (Cue::First, "first, firstly, first of all, first off, to begin with, to start with, initially"),
    (
        Cue::Foremost,
        "but first, before that, before all that, before any of that, beforehand, before anything else,
        before you start, before you begin, before you do, before you do that, before doing that,
        before doing so, before you do anything",
    ),
    (
        Cue::Stop,
        "we can not, we could not, you could not, should we, should i, should it, should the,
        should this, should they, should not we, should not it, should not the, should not this,
        should not that, so that, so far, so it, so they, next to, next time, first time,
        would it make, do we, do you, good to, nice to see, need for, instead of, keep going,
        wonder if, wonder whether, am wondering if, am wondering whether, not sure, not certain,
        not all, not every, not only",
    ),
    (Cue::Person, "i, we, you, someone, somebody"),
    (
        Cue::Ask,
        "please, kindly, can you, could you, would you, will you, can we, could we, can someone,
        could someone, let us, lets, go ahead and, go and, try to, try and, be sure to, make sure to,
        make sure you, remember to, do not forget to, see if you can, see whether you can,
        need you to, want you to, would like you to, should, must,
        have to, has to, needs to, ought to, had better, you can, we can, feel free to, time to, it is time to,
        would you be able to, are you able to,
        is it possible to, would it be possible to, any chance you could, any chance you can, why not,
        why do not you, why do not we, was wondering if you could, wonder if you could, proceed to,
        it would be great if you could, it would be nice if you could, would appreciate it if you could,
        would love it if you could, was hoping you could, am asking you to, would be great if you could,
        it would be helpful if you could, it would be helpful if you can, would be grateful if you could,
        can i get you to, you forgot to, care to, shall we,
        do me a favour and, do me a favor and, is there any chance you could, any chance we could,
        might as well, may as well, it makes sense to, it is better to, it is best to, best to, better to,
        am hoping you can, hoping you can, suggest we, propose we, say we, do you think you could,
        do you think you can, think you could, would you care to, would it be ok to, see if we can,
        would be happy if you could, would prefer you, would rather you, need someone to, make sure we,
        how about we, how about you, what if we, what if you, what do you say we, can i ask you to,
        be so kind as to",
    ),
    (
        Cue::AskDoing,
        "would you mind, do you mind, mind, how about, what about, start by, begin by, finish by, try,
        followed by, end by, any chance of, any chance, fancy, keep, suggest, recommend, get started on,
        start with, wrap up by, finish up by, time for, how do you feel about, would suggest,
        would recommend, have a go at, take a stab at, have a crack at",
    ),
    (
        Cue::Wish,
        "need to, want to, would like to, would love to, wish to, am trying to, are trying to,
        am looking to, are looking to, would prefer to, would rather, am hoping to, was hoping to,
        it would be nice to, it would be great to, it would be good to, would be nice to,
        would be good to, would be great to, it would help to, it would be helpful to, have got to,
        are going to need to, is there a way to, is there any way to",
    ),
    (
        Cue::Help,
        "help me, help me to, help us, help us to, help me with, assist me with, assist me in,
        need help, need help with, need help to, need some help with, need your help with,
        need your help in, need your help to, need assistance with, need assistance in, am interested in,
        need your assistance with, need your assistance in, need your assistance to, am curious",
    ),
    (Cue::Detail, "specifically, in particular, more specifically, that is to say, in other words, i mean"),
    (
        Cue::Want,
        "need, needs, want, wonder, am wondering, would expect, would like, would love,
        would prefer, require, wish, am looking for, are looking for, could use, could do with,
        would appreciate, am asking for, am after, can i get, can i have, can we get, can we have,
        could i get, could we get, could we have, it would be nice if, it would be great if,
        it would be good if, would be nice if, would be great if, it would help if,
        it would be cool if, it would be better if, feature request",
    ),
    (
        Cue::Hedge,
        "maybe, perhaps, probably, possibly, ideally, optionally, presumably, likely, i guess, i assume,
        i suppose, i expect, i suspect, if you have time, if there is time, time permitting, bonus,
        if time permits, if you want, if you like, nice to have",
    ),
    (Cue::Filler, "i think, i believe, i feel like, i reckon, will"),
    (
        Cue::Suggest,
        "might want to, may want to, might need to, may need to, might have to, may have to, we could,
        you could, we might, you might, you will need to, you will probably need to, it might be worth,
        might be worth, it may be worth, it might be good to, it might help to,
        wonder if we should, wonder whether we should, am wondering if we should,
        am wondering whether we should,
        it would not hurt to, would not hurt to, you will have to",
    ),
    (Cue::SuggestDoing, "consider, worth"),
    (Cue::Not, "do not, never, not, avoid, without, no more, under no circumstances, refrain from"),
    (
        Cue::Forbid,
        "no need to, no need for, there is no need to, do not want, do not need, do not have to, must not,
        should not, should never, must never, need not, make sure not to, be careful not to, try not to,
        take care not to, be sure not to, let us not, would rather not, you can not, hands off,
        never mind, do not bother, do not worry about, forget about, disregard, steer clear of, stay away from,
        hold off on, hold off",
    ),
];

static TABLE: LazyLock<Phrases<Cue>> = LazyLock::new(|| Phrases::new(CUES));

/// The cue that `tokens` start with. An adverb may stand inside it, as in "would also like to".
pub fn cue_at(tokens: &[Token]) -> Option<(Cue, usize)> {
    TABLE.at_passing(tokens, Some(Class::Adverb))
}
