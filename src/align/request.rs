//! Everything that is read from the tasks before the entries are.

use rustc_hash::FxHashMap;

use super::project::Project;
use super::query::{
    Link, Mentions, Passage, Query, QueryBuilder, Reader, Synonyms, parts, refusals,
};
use super::technology::Technologies;
use super::terms::{TermId, Terms};
use super::weights::{self, IN_DETAIL, IN_FILES, IN_HEADING};
use super::work::{self, Works};
use super::{Options, history};
use crate::draft::Located;
use crate::error::Result;
use crate::limits;
use crate::plan::{Plan, Task};

/// Some ten pages. What a task is about has been said by then.
const TEXT_BYTES: usize = 32 << 10;
/// The detail that is read of all tasks together, so that a huge plan stays quick.
const DETAIL_BYTES: usize = 1 << 20;
const HEADING_BYTES: usize = 200;
const MOST_FILES: usize = 12;
const MOST_FILES_TRIED: usize = 200;
/// With fewer tasks, a word that most of them hold is not all over the plan.
const FEWEST_FOR_SPREAD: usize = 5;

/// Tasks to align, with the text of the document that they were read from, where there is one.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    pub tasks: &'a [Task],
    pub text: &'a str,
}

impl<'a> From<&'a Plan> for Subject<'a> {
    fn from(plan: &'a Plan) -> Self {
        Self { tasks: &plan.tasks, text: &plan.text }
    }
}

pub struct Request<'a> {
    pub terms: Terms,
    pub plans: Vec<PlanQuery<'a>>,
    /// The project's own plans, unless precedents do not count.
    pub history: Option<Vec<Located>>,
}

pub struct PlanQuery<'a> {
    pub tasks: &'a [Task],
    pub queries: Vec<TaskQuery<'a>>,
    /// What the tasks are about together. It is empty where each stands alone.
    pub topics: Vec<(TermId, f32)>,
}

pub struct TaskQuery<'a> {
    pub task: &'a Task,
    /// Its line, files, headings and the start of its detail, with the lexicon's links.
    pub topic: Query,
    /// The same for each part that the task could be split into.
    pub parts: Vec<(&'a str, Query)>,
    /// Its line and all of its detail.
    pub passage: Passage,
    pub works: Works,
    /// The term that counts the names of each of its kinds of work in an entry.
    pub work_terms: Vec<(TermId, f32)>,
    pub technologies: Technologies,
    /// It is one of several tasks that belong together.
    pub is_in_plan: bool,
    /// Where it turns something down.
    pub refusals: Vec<&'a str>,
}

struct Builder<'o> {
    terms: Terms,
    reader: Reader,
    synonyms: Synonyms,
    project: Option<Project>,
    options: &'o Options,
    detail_bytes: usize,
}

impl<'a> Request<'a> {
    /// The plans share their terms, and nothing else.
    pub fn new(plans: &[Subject<'a>], options: &Options) -> Result<Self> {
        let tasks = || plans.iter().flat_map(|plan| plan.tasks);
        limits::check_word_count(tasks().map(Task::word_count).sum())?;
        plans.iter().try_for_each(|plan| limits::check_task_count(plan.tasks.len()))?;
        let mut builder = Builder {
            terms: Terms::new(),
            reader: Reader::default(),
            synonyms: Synonyms::new(&options.workspace.config.synonyms),
            project: (!options.independent).then(|| Project::read(&options.workspace.root)),
            options,
            detail_bytes: 0,
        };
        let plans = plans.iter().map(|&plan| builder.plan(plan)).collect();
        let has_history = !options.no_history && !options.independent;
        let history = has_history.then(|| history::locate(&options.workspace));
        Ok(Self { terms: builder.terms, plans, history })
    }
}

impl Builder<'_> {
    fn plan<'a>(&mut self, Subject { tasks, text }: Subject<'a>) -> PlanQuery<'a> {
        self.detail_bytes = TEXT_BYTES.min(DETAIL_BYTES / tasks.len().max(1));
        let (mut queries, details): (Vec<_>, Vec<_>) =
            (0..tasks.len()).map(|index| self.task(tasks, index)).unzip();
        let mut topics = Vec::new();
        let mut plan_works = Works::default();
        if !self.options.independent {
            self.add_surrounding_technologies(&mut queries, text);
            topics = self.add_spread(&mut queries);
            plan_works = Works::mean(queries.iter().map(|query| &query.works));
        }
        for (query, Mentions { works, length, .. }) in queries.iter_mut().zip(details) {
            let above = if self.options.independent {
                ""
            } else {
                first_bytes(above(query.task, tasks), HEADING_BYTES)
            };
            query.works =
                std::mem::take(&mut query.works).among(above, &plan_works, &works, length);
            let works = query.works.iter().filter(|(work, _)| work.has_spellings());
            query.work_terms =
                works.map(|(work, sure)| (self.terms.intern_topic(work), sure)).collect();
            query.topic.assume_languages(&query.technologies, &mut self.terms);
        }
        PlanQuery { tasks, queries, topics }
    }

    /// What the task says by itself, and what its detail mentions.
    fn task<'a>(&mut self, tasks: &'a [Task], index: usize) -> (TaskQuery<'a>, Mentions) {
        let task = &tasks[index];
        let (title, mut refusals) = refusals::separate(first_bytes(&task.text, TEXT_BYTES));
        let (detail, refused) = refusals::separate(first_bytes(&task.detail, self.detail_bytes));
        refusals.extend(refused);

        let mut builder = QueryBuilder::new(&mut self.terms, &self.synonyms);
        builder.add_text(&title, 1.0);
        let mut technologies = builder.technologies();
        let files = task.files.iter().take(MOST_FILES_TRIED);
        let unsaid = files.clone().filter(|file| !title.contains(*file)).take(MOST_FILES);
        unsaid.for_each(|file| builder.add_text(file, IN_FILES));
        builder.add_text(first_bytes(&detail, task.opening().len()), IN_DETAIL);
        if !self.options.independent {
            builder.add_context(first_bytes(above(task, tasks), HEADING_BYTES), IN_HEADING);
        }
        let topic = builder.finish();

        technologies.extend(&self.reader.mentions(&title).technologies, 0.5);
        let mentions = self.reader.mentions(first_bytes(task.whole_detail(), self.detail_bytes));
        technologies = scaled(&technologies.shares(), weights::SHOWN_IN_LINE);
        technologies
            .extend(&work::technologies_of(files.clone()).shares(), weights::SHOWN_IN_FILES);
        technologies.extend(&mentions.technologies.shares(), weights::SHOWN_IN_DETAIL);

        let part = |text: &'a str| {
            let mut builder = QueryBuilder::new(&mut self.terms, &self.synonyms);
            builder.add_text(&refusals::separate(text).0, 1.0);
            (text, builder.finish())
        };
        let parts = parts(&task.text).into_iter().map(part).collect();
        let texts = [(&*title, 2.0), (&*detail, 1.0)];
        let paths = self.reader.paths(files.take(2 * MOST_FILES), &mut self.terms);
        let query = TaskQuery {
            task,
            topic,
            parts,
            passage: Passage { paths, ..self.reader.passage(&texts, &mut self.terms) },
            works: Works::stated_by(task, &title),
            work_terms: Vec::new(),
            technologies,
            is_in_plan: !self.options.independent && tasks.len() > 1,
            refusals,
        };
        (query, mentions)
    }

    /// A task is likely in the technologies of its section, its plan and its project.
    fn add_surrounding_technologies(&mut self, queries: &mut [TaskQuery], text: &str) {
        let sum = |queries: &[TaskQuery]| {
            let mut sum = Technologies::default();
            queries.iter().for_each(|query| sum.extend(&query.technologies, 0.5));
            sum
        };
        let mut plan = sum(queries);
        plan.extend(&self.reader.mentions(first_bytes(text, DETAIL_BYTES)).technologies, 1.0);
        let mut around = scaled(&plan.shares(), weights::SHOWN_IN_PLAN);
        if let Some(project) = &self.project {
            around.extend(&project.technologies, weights::SHOWN_IN_PROJECT);
        }
        for section in queries.chunk_by_mut(|a, b| a.task.section == b.task.section) {
            let mut nearby = sum(section);
            let heading = section[0].task.section.as_deref().unwrap_or_default();
            nearby.extend(&self.reader.mentions(heading).technologies, 3.0);
            let nearby = nearby.shares();
            for query in section {
                query.technologies.extend(&nearby, weights::SHOWN_IN_SECTION);
                query.technologies.extend(&around, 1.0);
            }
        }
    }

    /// Tells each clue how widely its word is spread over the plan or project, and returns the
    /// plan's topics.
    fn add_spread(&mut self, queries: &mut [TaskQuery]) -> Vec<(TermId, f32)> {
        let count = queries.len();
        let mut sums: FxHashMap<TermId, (f32, f32)> = FxHashMap::default();
        for clue in queries.iter().flat_map(|query| &query.topic.clues).filter(|clue| !clue.is_glue)
        {
            let (tasks, weight) = sums.entry(clue.term).or_default();
            (*tasks, *weight) = (*tasks + 1.0, *weight + clue.weight.min(1.0));
        }
        for clue in queries.iter_mut().flat_map(|query| &mut query.topic.clues) {
            let tasks = sums.get(&clue.term).map_or(0.0, |&(tasks, _)| tasks);
            let is_own = |key| self.project.as_ref().is_some_and(|project| project.is_about(key));
            clue.spread = if clue.link == Link::Technology {
                0.0
            } else if self.terms.spellings(clue.term).take(1).any(is_own) {
                1.0
            } else if count >= FEWEST_FOR_SPREAD {
                ((tasks - 2.0) / count as f32 * 2.0).clamp(0.0, 1.0)
            } else {
                0.0
            };
        }
        let shared = sums.into_iter().filter(|&(_, (tasks, _))| tasks > 1.0);
        let mut topics: Vec<_> =
            shared.map(|(term, (_, sum))| (term, sum / count as f32)).collect();
        topics.sort_unstable_by_key(|&(term, _)| term);
        topics
    }
}

/// The task that `task` is a part of, else its heading.
fn above<'a>(task: &'a Task, tasks: &'a [Task]) -> &'a str {
    let parent = task.parent.and_then(|parent| tasks.get(parent));
    parent.map(|parent| parent.text.as_str()).or(task.section.as_deref()).unwrap_or_default()
}

fn scaled(technologies: &Technologies, share: f32) -> Technologies {
    let mut scaled = Technologies::default();
    scaled.extend(technologies, share);
    scaled
}

fn first_bytes(text: &str, count: usize) -> &str {
    &text[..text.floor_char_boundary(count)]
}
