//! Verbs, by the kind of work that they ask for and by how often they are nouns instead.

use std::sync::LazyLock;

use super::Phrases;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    Design,
    Study,
    /// Giving the person an answer.
    Explain,
    /// Getting ready for the work that follows.
    Prepare,
    Create,
    #[default]
    Change,
    Fix,
    Remove,
    Connect,
    Run,
    Test,
    Document,
    Tell,
    Ship,
}

impl Kind {
    /// Whether it alters the product, so that testing and shipping wait for it.
    pub fn builds(self) -> bool {
        use Kind::{Change, Connect, Create, Fix, Prepare, Remove};
        matches!(self, Prepare | Create | Change | Fix | Remove | Connect)
    }

    /// Whether it only finds something out.
    pub fn learns(self) -> bool {
        matches!(self, Self::Design | Self::Study | Self::Explain)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    /// Hardly ever a noun or an adjective.
    Verb,
    Either,
    Noun,
}

#[derive(Debug, Clone, Copy)]
pub struct Verb {
    pub kind: Kind,
    pub lean: Lean,
    /// In tokens: a phrasal verb has several.
    pub length: usize,
}

/// Each row is a kind, then its verbs for [`Lean::Verb`], [`Lean::Either`] and [`Lean::Noun`].
const VERBS: &[(Kind, [&str; 3])] = &[
    (
        Kind::Design,
        [
            "decide, clarify, choose, propose, brainstorm, envision, prioritize,
            prioritise, suggest, recommend, rethink, think, think about, think through, come up with,
            agree, settle, devise, formulate, advise, imagine, plan out, map out, sketch out, weigh,
            consider, discuss, spec out, ask me, shortlist, ideate, reconsider, rank by, triage, scope out,
            check with, confirm with, talk through, reflect on, mull over, weigh up, advise on, nail down,
            think of, have a think, agree on, settle on, strategize, strategise, hash out, thrash out,
            rough out, mock up, dream up, think up, think over, talk over, talk about, ponder,
            conceive, conceptualize, conceptualise, decide on, pin down, firm up,
            align on, sound out, make up your mind, make a call, weigh in,
            deprioritize, deprioritise, reprioritize, reprioritise, rescope, replan, put forward,
            come back with, float the idea, kick around, bounce around, talk it over",
            "pick, justify, outline, sketch, architect, estimate",
            "design, plan, scope, model, wireframe, storyboard, whiteboard, pitch, debate, spec",
        ],
    ),
    (
        Kind::Study,
        [
            "investigate, analyze, analyse, explore, examine, inspect, understand, learn, find,
            find out, figure out, work out, look, look at, look into, look for, look up,
            look through, comb through, sift through, get to the bottom of, get familiar with,
            get acquainted with, glance at, peek at, poke around, pull up, reread, re-read, revisit,
            refer to, step through, root cause, root-cause, chase down, scour, take another look,
            have another look, detect, dig into, dig through, dig up, track down, hunt down,
            read through, read up on, go through, take a look, have a look, search for, identify,
            diagnose, determine, discover, locate, compare, retrieve, obtain, gather, collect,
            calculate, know, see, skim, predict, troubleshoot, browse, consult, familiarize,
            familiarise, pinpoint, grep, narrow down, bisect, interpret, observe, classify,
            quantify, evaluate, assess, seek, inquire, run through, keep an eye on, pore over, comb,
            peruse, trawl, read up, read about, look around, have a read, have a peek, take a peek,
            poke at, poke through, dive into, delve into, drill into, zero in on, home in on,
            hunt for, sniff out, suss out, puzzle out, piece together, get a feel for,
            get a sense of, get up to speed, catch up on, brush up on, acquaint, dissect, decipher,
            deduce, uncover, unearth, ascertain, cross-reference, reverse-engineer,
            reverse engineer, retrace, trace through, search through, scan through, take stock,
            look back, size up, characterize, characterise, make sense of, rule out, check up on,
            look in on, wrap your head around, get your head around, get a handle on, nose around",
            "read, research, study, trace, debug, measure, scan, dig, diff, contrast, probe, categorize, categorise",
            "search, benchmark, time, profile, count, survey, view, watch, forecast, list, interview,
            inventory, catalogue, catalog, gauge, tally, spot",
        ],
    ),
    (
        Kind::Explain,
        [
            "explain, summarize, summarise, tell me, tell us, show me, show us, walk me through,
            walk us through, walk through, talk me through, let me know, let us know, teach me,
            report back, point out, point me, recap, elaborate, enumerate, answer, remind me how,
            remind me what, remind me why, remind me where, remind me which, fill me in, brief me,
            take me through, run me through, remind me of, get back to me, catch me up,
            bring me up to speed, clue me in, enlighten, demystify, paraphrase, guide me, keep me posted,
            update me,
            say which, say what, say why, say whether, say if, sum up, spell out",
            "describe",
            "report",
        ],
    ),
    (
        Kind::Prepare,
        [
            "set up, initialize, initialise, init, back up, spin up, roll back, undo, revert,
            go back, back out, log in, sign in, check out, pull down",
            "install, setup, clone, download, provision, bootstrap, checkout, pull, stash",
            "fork, backup, branch",
        ],
    ),
    (
        Kind::Create,
        [
            "create, add, implement, define, declare, give me, provide me, write, make, generate,
            develop, introduce, put, put together, construct, produce, compose, establish, prepare,
            provide, insert, expose, draw, bake, cook, assemble, include, whip up, write up,
            draw up, stub out, flesh out, recreate, reimplement, append, prepend, embed, emit,
            derive, synthesize, invent, instantiate",
            "build, scaffold, draft, register, extract, compile, craft",
            "prototype, mock, stub, seed, support, code, record, plot, chart, script, author",
        ],
    ),
    (
        Kind::Change,
        [
            "modify, refactor, rename, rewrite, rework, improve, optimize, optimise, simplify,
            convert, migrate, adjust, enable, disable, configure, extend, enhance, replace, apply,
            allow, let, give, turn, turn on, turn off, bring, take, keep, leave, use, reuse,
            increase, decrease, reduce, raise, shorten, lengthen, widen, soften, tighten, loosen,
            harden, enlarge, shrink, reword, rephrase, reorder, rearrange, reorganize, restructure,
            consolidate, unify, combine, translate, localize, normalize, sanitize, encrypt, decrypt,
            compress, upgrade, downgrade, clean up, tidy, tidy up, speed up, slow down, break up,
            break down, break out, split up, pull out, factor out, swap out, fill in, fill out,
            set aside, hide, reveal, prevent, enforce, restrict, protect, accept, reject, approve,
            assign, attach, deprecate, expand, collapse, finish, continue, proceed, begin, do, redo,
            organize, organise, arrange, buy, pay, sell, renew, reserve, borrow, lend, hire,
            pick up, drop off, wash, vacuum, sweep, mow, feed, fold, chop, boil, pour, stir, serve,
            deliver, carry, hang, prune, visit, attend, meet, go, bump, tweak, tune, align, resize,
            rotate, inject, parse, serialize, persist, preserve, retain, maintain, manage, automate,
            activate, deactivate, allocate, customize, adapt, adopt, revise, refine, amend,
            redesign, revamp, overhaul, dedupe, deduplicate, debounce, memoize, paginate, truncate,
            flatten, isolate, decouple, encapsulate, populate, propagate, suppress, ignore, exclude,
            omit, catch, throw, treat, remind, invite, enroll, enrol, subscribe, lock down, redact,
            obfuscate, minify, transform, promote, demote, grant, revoke, deny, have, help, sign up,
            wrap up, cut down, scale up, scale down, opt, stick, tackle, divide, multiply, paint,
            encode, decode, eliminate, emphasize, darken, lighten, brighten, relocate, receive,
            follow, specify, teach, tuck, lose, compute, acquire, scrape, crawl, ingest, preheat,
            fry, grill, knead, simmer, donate, withdraw, reschedule, postpone, delegate, negotiate,
            recruit, calibrate, authenticate, authorize, inherit, instrument, expire, evict,
            invalidate, dismiss, deselect, dim, indent, unwrap, hoist, lift, relax, rely, squeeze,
            stretch, lay out, thicken, underline, stack up, line up, tone down, dial back, grey out,
            gray out, carry on, spread, nudge, pull in, roll up, switch over, fall back, default to,
            make use of, point at, work on, work through, keep going, dispose of, even out,
            focus on, start over, chase, reconcile, halve",
            "update, change, move, dump, forget, get, fetch, grab, select, hardcode, reverse, flip,
            escape, slide, set, switch, swap, edit, show, handle, wrap, split, copy, save, reset,
            restore, trim, pin, polish, lower, render, send back, disallow, skip, stop, pause,
            resume, cancel, close, open, upload, export, import, print, toggle, throttle, retry,
            redirect, refresh, reload, center, centre, highlight, inline, pass, return, store, mark,
            pack, secure, freeze, override, overwrite, shift, substitute, repeat, submit, transfer,
            clean, book, cap, crop, bind, separate, complete, insure, prefer, silence, mute",
            "port, place, call, play, click, paste, pop, query, access, touch, walk, exploit, force,
            bold, fade, scroll, space, size, sort, filter, format, style, display, log, cache,
            limit, load, stream, map, group, label, name, order, schedule, index, scale, lock,
            block, flag, default, base, drive, point, route, track, monitor, process, capture,
            bundle, package, mount, match, mirror, pad, position, stack, theme, color, colour,
            animate, focus, hash, sign, stage, water, plant, mix, rent, charge, refund, purchase,
            guard, gate, batch, queue, fill, cover, cut, break, hold, request, line, type, round,
            tint, blur, dock, snap, nest, prefix, suffix, clamp, scroll to, rate limit, stamp, tick,
            zoom, trap, shuffle, duplicate, archive, correlate, surface, forward, zip, mask, rank,
            rate, control, contact, file",
        ],
    ),
    (
        Kind::Fix,
        [
            "resolve, solve, fix up, sort out, deal with, take care of, rectify, mend, mitigate, work around,
            unbreak, iron out, remediate",
            "fix, repair, correct",
            "patch, address, hotfix",
        ],
    ),
    (
        Kind::Remove,
        [
            "remove, uninstall, get rid of, rip out, strip out, take out, tear down, throw away, discard,
            destroy, erase, retire, decommission, shut down, terminate, throw out, ditch, clear out",
            "delete, drop, strip, purge, wipe, kill, clear, nuke",
            "empty, scrap, flush",
        ],
    ),
    (
        Kind::Connect,
        [
            "integrate, connect, wire up, hook up, plug in, synchronize, synchronise, incorporate",
            "wire, sync, plug",
            "hook, link, join, tie",
        ],
    ),
    (
        Kind::Run,
        [
            "execute, perform, conduct, invoke, kick off, carry out, simulate, initiate, reboot, wait, try",
            "run, restart, start, rebuild",
            "trigger, train",
        ],
    ),
    (
        Kind::Test,
        [
            "verify, validate, confirm, ensure, make sure, make certain, double check, double-check,
            sanity check, sanity-check, reproduce, proofread, prove, assert, check for,
            check that, check if, check whether, see if, see whether, try out, critique, rerun, re-run,
            retest, recheck, smoke-test, spot-check, fuzz, vet, type-check, look over, go over, read over,
            check over, cross-check, test out, scrutinize, scrutinise, triple check, dry-run, dry run,
            click through, spell-check, fact-check, stress-test, load-test, try again, rehearse, eyeball,
            sense-check, sense check, gut-check, triple-check, spellcheck, re-check, re-test,
            reverify, revalidate, re-review, peer review, peer-review, code review, test drive, test-drive,
            road-test, pressure-test, unit-test, regression test, poke holes, kick the tires, kick the tyres,
            play with, play around, certify, satisfy yourself, convince yourself,
            click around, soak test, soak-test, pen-test, pentest, playtest",
            "check, review, audit, lint, typecheck, repro, exercise, hammer",
            "test, smoke test, load test, stress test, unit test, qa",
        ],
    ),
    (Kind::Document, ["write down, jot down, note down, annotate, mention", "document", "comment, note"]),
    (
        Kind::Tell,
        [
            "notify, inform, announce, tell, ask, respond, communicate, reach out, follow up, thank, warn",
            "send, ping, share, reply",
            "email, message, post, alert, text, present",
        ],
    ),
    (
        Kind::Ship,
        [
            "deploy, redeploy, publish, roll out, check in, force push, force-push, cherry-pick,
            distribute, go live",
            "commit, push, merge, ship, rebase, squash, launch",
            "release, tag, land",
        ],
    ),
];

/// Pairs that are nouns, though their first word is a verb.
const COMPOUNDS: &str = "pull request, pull requests, merge request, merge conflict, merge conflicts,
    commit message, commit messages, commit history, commit hash, push notification, push notifications,
    build time, build times, build step, build script, build errors, build output, start date, start time,
    open issues, open source, open questions, check box, drop shadow, drop down, read access, write access,
    read only, use case, use cases, return type, return value, audit log, audit logs, audit trail,
    run time, install script, install instructions, deploy script, review comments, retry logic,
    refresh token, refresh tokens, reset link, lint errors, lint rules, lint warnings, change log,
    debug logs, debug output, import statements, launch date, fix for, update on, look and feel,
    search results, search bar, search box, sort order, test results, test coverage, save button";

/// A compound has no meaning as a verb.
pub(super) static TABLE: LazyLock<Phrases<Option<(Kind, Lean)>>> = LazyLock::new(|| {
    let lists = VERBS.iter().flat_map(|&(kind, lists)| {
        let meanings = [Lean::Verb, Lean::Either, Lean::Noun].map(|lean| Some((kind, lean)));
        meanings.into_iter().zip(lists)
    });
    Phrases::new(&lists.chain([(None, COMPOUNDS)]).collect::<Vec<_>>())
});
