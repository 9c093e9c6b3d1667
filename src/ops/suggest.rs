//! What to tell an agent unasked, about a prompt or about its plan.

use rustc_hash::FxHashSet;

use crate::align::{self, AlignedTask, Confidence, Match, Options};
use crate::brief::{self, Brief, Level};
use crate::config::Workspace;
use crate::decompose::TypedPrompt;
use crate::error::Result;
use crate::plan::Plan;
use crate::surface::{Entry, Kind, Origin, Selection, Surface};
use crate::text::words;

/// Likely entries fill the answer up to this many.
const MOST_WITH_LIKELY: usize = 3;
/// The least score and relevance with which the prompt's own words speak for an entry. A score
/// alone will not do, since the best of many poor candidates can get a high one.
const ON_TOPIC: (u32, f32) = (40, 0.75);
/// The same once there is an answer, when a further line costs little.
const BESIDE_OTHERS: (u32, f32) = (15, 0.5);
/// From here on, an entry is made for a kind of work, and does not just share a word with it.
const MADE_FOR_WORK: f32 = 0.55;

pub struct SuggestedEntry {
    pub entry: Entry,
    /// It is a strong match for the prompt's own words. Otherwise it is only likely.
    pub is_sure: bool,
}

/// The entries that suit `prompt`, the surest first. Many prompts have none.
pub fn suggest(workspace: &Workspace, prompt: TypedPrompt) -> Result<Vec<SuggestedEntry>> {
    let TypedPrompt { whole, tasks, needs } = prompt;
    let said = whole.text.to_lowercase();
    let lists = [vec![whole], tasks].into_iter().chain(needs.into_iter().map(|need| vec![need]));
    let plans: Vec<Plan> = lists.map(|tasks| Plan::listed(tasks, Vec::new())).collect();
    let surface = Surface::find(workspace, &Selection::default())?;
    let options = Options::new(workspace);
    let (index, mut aligned) = align::align_plans(&Vec::from_iter(&plans), &surface, &options)?;
    for task in aligned.iter_mut().flatten() {
        let is_wanted = |found: &Match| {
            let entry = &index.entries[found.entry];
            found.score >= options.min_score
                && may_offer(workspace, entry)
                && own_name(entry).is_none_or(|name| is_meant(name, &said, is_strong(found)))
        };
        task.matches.retain(is_wanted);
        task.near.retain(is_wanted);
    }
    let [whole, tasks, needs @ ..] = aligned.as_slice() else { return Ok(Vec::new()) };
    let offer =
        |(entry, is_sure)| SuggestedEntry { entry: Entry::clone(&index.entries[entry]), is_sure };
    Ok(choose(whole, tasks, needs).into_iter().map(offer).collect())
}

/// The index of each entry to name, and whether it is sure.
fn choose(
    whole: &[AlignedTask],
    tasks: &[AlignedTask],
    needs: &[Vec<AlignedTask>],
) -> Vec<(usize, bool)> {
    let reaches = |found: &Match, (score, relevance): (u32, f32)| {
        found.score >= score && found.grounds.topic >= relevance
    };
    let for_whole = || whole.iter().flat_map(|task| task.matches.iter().chain(&task.near));
    // One step of a prompt, such as "follow the first entry", has too few words for a guess.
    let strong =
        || whole.iter().chain(tasks).flat_map(|task| &task.matches).filter(|it| is_strong(it));
    let on_topic: Vec<&Match> = for_whole().filter(|found| reaches(found, ON_TOPIC)).collect();
    let (firsts, seconds): (Vec<_>, Vec<_>) =
        needs.iter().flatten().map(made_for).map(|mut all| (all.next(), all.next())).unzip();
    let firsts: Vec<&Match> = firsts.into_iter().flatten().collect();

    let is_first_need = |found: &&Match| firsts.first().is_some_and(|it| it.entry == found.entry);
    let sure =
        strong().filter(|found| reaches(found, ON_TOPIC)).chain(strong().filter(is_first_need));
    // The kind of help and the topic take turns, so that each gets a place.
    let likely = firsts.iter().take(1).chain(on_topic.first()).chain(&firsts).chain(&on_topic);
    let beside = for_whole().filter(|found| reaches(found, BESIDE_OTHERS) && !found.general);
    let speaks = !firsts.is_empty() || !on_topic.is_empty();
    let further = seconds.into_iter().flatten().chain(beside).filter(|_| speaks);

    let mut seen = FxHashSet::default();
    let mut chosen =
        Vec::from_iter(sure.filter(|it| seen.insert(it.entry)).map(|it| (it.entry, true)));
    let likely = likely.copied().chain(further).filter(|found| seen.insert(found.entry));
    let room = MOST_WITH_LIKELY.saturating_sub(chosen.len());
    chosen.extend(likely.take(room).map(|found| (found.entry, false)));
    chosen
}

/// The entries for a kind of help. A lesson is about one event, and never for a whole kind.
fn made_for(need: &AlignedTask) -> impl Iterator<Item = &Match> {
    let is_for_it = |found: &&Match| is_strong(found) || found.grounds.work >= MADE_FOR_WORK;
    need.matches.iter().filter(|found| found.kind != Kind::Learning).filter(is_for_it)
}

fn is_strong(found: &Match) -> bool {
    found.confidence == Some(Confidence::Strong)
}

/// The brief of `plan` with strong matches only, and with no entry that is not `is_new`.
pub fn suggest_for_plan(
    workspace: &Workspace,
    plan: &Plan,
    token_budget: usize,
    is_new: impl Fn(&Entry) -> bool,
) -> Result<Brief> {
    // Our own skills make plans, and are no help in carrying one out.
    let may_offer =
        |entry: &Entry| own_name(entry).is_none() && is_new(entry) && may_offer(workspace, entry);
    let mut options = brief::BriefOptions {
        least: Level::Strong,
        with_notes: false,
        may_offer: &may_offer,
        ..brief::BriefOptions::new(workspace)
    };
    options.align.token_budget = token_budget;
    brief::of(workspace, plan, &Selection::default(), &options)
}

fn may_offer(workspace: &Workspace, entry: &Entry) -> bool {
    (entry.origin != Origin::Builtin || workspace.config.defaults.builtin)
        && !entry.is_for_people_only()
}

/// `NAME`, if `entry` is our own skill `pde-NAME`.
fn own_name(entry: &Entry) -> Option<&str> {
    entry.name.strip_prefix("pde-")
}

/// Whether `prompt` asks for our own skill `pde-NAME`. These speak of plans, tasks and progress, as
/// many prompts do that want none of them.
fn is_meant(name: &str, prompt: &str, is_strong: bool) -> bool {
    let said = words::split(prompt);
    let says = |word: &str| said.contains(&word);
    let is_its_verb = is_strong && said.first() == Some(&name);
    says("pde") || is_its_verb || name.contains('-') && name.split('-').all(says)
}
