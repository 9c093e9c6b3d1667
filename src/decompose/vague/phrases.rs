//! The vague phrases, by what each leaves open.

use std::sync::LazyLock;

use crate::decompose::lexicon::Phrases;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Vagueness {
    Hedge,
    Condition,
    Method,
    Amount,
    Quality,
    OpenList,
    Time,
}

const PHRASES: &[(Vagueness, &str)] = &[
    (
        Vagueness::Hedge,
        "maybe, perhaps, probably, possibly, not sure, unsure, not certain, i guess, i assume,
        i suppose, i suspect, not convinced, i doubt, wonder if, wonder whether, wondering if,
        wondering whether, might, no idea, ideally, presumably, tbd, to be decided,
        to be determined, could be wrong, may be wrong, not really sure, not entirely sure,
        do not know if, do not know whether, hopefully, on the fence, can not decide, or maybe,
        have a feeling, my guess, my hunch, leaning towards, leaning toward, not 100% sure,
        not totally sure, not quite sure, pretty sure, fairly sure, almost sure, not so sure,
        can not remember, do not remember, if i remember, iirc, afaik, as far as i know, up to you,
        your call, your choice, you decide, either is fine, either works, am open to,
        could be mistaken, may be mistaken, am guessing, not positive, undecided, no preference,
        no strong opinion, idk, dunno, not 100%, do not mind which",
    ),
    (Vagueness::Condition, "that make sense, that makes sense, what you can, where it applies"),
    (
        Vagueness::Method,
        "somehow, some kind of, some sort of, some way, in some way, some form of,
        one way or another, something like, or something, or similar, or whatever, something about,
        something that, somewhere, some other way, along those lines, or the like, or some other,
        or equivalent, whatever works, some type of, or anything like, or wherever, or whichever,
        or some such, or somesuch, or suchlike, whatever is best, whatever fits, whatever makes sense",
    ),
    (
        Vagueness::Amount,
        "a bit, a little, a tad, a touch, slightly, somewhat, a few, a couple, a couple of,
        a bunch of, a handful of, or so, or two, two or three, approximately, nothing too, not too,
        roughly, more or less, a lot more, enough, a smidge, a notch, a fair bit, a lot less,
        much more, much less, significantly, considerably, noticeably, marginally, reasonably,
        fairly, give or take, a while, or thereabouts, a hair, a shade, ever so slightly,
        a tiny bit, a wee bit, some more, some of them, some of these, some of those, some of the,
        a bunch, a ton, just about, drastically, substantially, lots of, plenty of,
        loads of, tons of, a number of times, in the ballpark, in the region of",
    ),
    (
        Vagueness::Quality,
        "better, prettier, nicer, cleaner, faster, quicker, smoother, simpler, nice, nicely,
        properly, proper, appropriate, appropriately, reasonable, sensible, decent, suitable,
        robust, user-friendly, user friendly, intuitive, modern, polished, professional, elegant,
        scalable, performant, production-ready, production ready, best practices, look good,
        looks good, gracefully, sane, sleeker, slicker, neater, beautiful, optimal, adequate,
        sufficient, clearer, crisper, cooler, fresher, tasteful, stylish, pleasant, pop more,
        stand out, eye-catching, meaningful, idiomatic, snappy, sleek, slick, look right,
        feel right, look great, look decent, smarter, easier to use, easier to read, a good, subtle,
        subtly, subtler, fancy, flashy, helpful, realistic, a rough, stronger, richer, tighter,
        sharper, smoothly, sensibly, intelligently, elegantly, tastefully, adequately, suitably,
        acceptable, pleasing, appealing, attractive, engaging, compelling, catchy, punchy, seamless,
        fluff, important, obvious, suspicious, risky, weird, safer, softer, gentler, calmer, leaner,
        breathing room, spruce up, jazz up, cleanly, neatly, improve it, improve things, key places",
    ),
    (
        Vagueness::OpenList,
        "etc, and so on, and so forth, and such, and more, and the like, and stuff, and things,
        whatnot, whatever else, anything else, everything else, any others, other things,
        other stuff, a few other things, among others, everything needed, everything necessary,
        everything required, whatever is needed, whatever you need, whatever it takes,
        whatever that takes, the usual, various, things like that, stuff like that, some stuff,
        some things, that kind of thing, that sort of thing, and others, and whatever,
        anything similar, anything related, and the rest, and any other, or any other,
        plus any other, and related, any related, and similar, and other, and all that,
        that kind of stuff, that sort of stuff, or anything, et cetera, what have you,
        related stuff, that kinda thing, that type of thing, you get the idea, you name it,
        you come across, you run into, you stumble on, to name a few, and what not",
    ),
    (
        Vagueness::Time,
        "at some point, eventually, sometime, someday, some day, soon, soonish, down the line,
        down the road, sooner or later, at some stage, one day, now and then, from time to time,
        once in a while, periodically, every so often, occasionally",
    ),
];

pub static TABLE: LazyLock<Phrases<Vagueness>> = LazyLock::new(|| Phrases::new(PHRASES));
