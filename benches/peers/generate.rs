//! Skills, lessons, plans and tasks of a realistic size and vocabulary, the same on every run.

use std::fmt::Write;

const PROSE: &str = concat!(
    include_str!("../../skills/pde-plan/SKILL.md"),
    include_str!("../../skills/library/learnings/atomic-writes.md"),
    include_str!("../../skills/library/learnings/safe-migrations.md"),
    include_str!("../../skills/library/references/tests-first.md"),
);
const TOPICS: &str = concat!(
    include_str!("../../src/align/lexicon/data/concepts/backend.txt"),
    include_str!("../../src/align/lexicon/data/concepts/data.txt"),
    include_str!("../../src/align/lexicon/data/concepts/frontend.txt"),
    include_str!("../../src/align/lexicon/data/concepts/infrastructure.txt"),
    include_str!("../../src/align/lexicon/data/concepts/security.txt"),
    include_str!("../../src/align/lexicon/data/concepts/testing.txt"),
);
/// About 9 KB a skill, as real ones are.
const BODY_LINES: usize = 110;

struct Writer {
    state: u64,
    prose: Vec<&'static str>,
    topics: Vec<&'static str>,
}

impl Writer {
    fn new(seed: u64) -> Self {
        let words = |text: &'static str| {
            text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1).collect()
        };
        Self { state: seed, prose: words(PROSE), topics: words(TOPICS) }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.state >> 33) as usize % bound
    }

    /// Mostly prose, with words near one place in the topics and a few that are found nowhere else.
    fn words(&mut self, count: usize, topic: usize) -> String {
        let mut word = |_| match (self.below(40), self.below(1 << 20)) {
            (0, pick) => {
                [pick, pick >> 10].map(|part| self.topics[part % self.topics.len()]).concat()
            }
            (1..14, pick) => self.topics[(topic + pick % 200) % self.topics.len()].to_owned(),
            (_, pick) => self.prose[pick % self.prose.len()].to_owned(),
        };
        (0..count).map(&mut word).collect::<Vec<_>>().join(" ")
    }

    fn body(&mut self, lines: usize, topic: usize) -> String {
        let mut text = String::new();
        for line in 0..lines {
            let start = ["\n## ", "", "- ", "- ", ""][line % 5];
            let _ = writeln!(text, "{start}{}.", self.words(12, topic));
        }
        text
    }
}

pub fn skills(count: usize) -> Vec<(String, String)> {
    let mut writer = Writer::new(1);
    let mut skill = |number| {
        let topic = writer.below(writer.topics.len() - 2);
        let name = format!("{}-{number}", writer.topics[topic..topic + 2].join("-").to_lowercase());
        let description = writer.words(35, topic);
        let body = writer.body(BODY_LINES, topic);
        let text = format!("---\nname: {name}\ndescription: {description}.\n---\n{body}");
        (name, text)
    };
    (0..count).map(&mut skill).collect()
}

pub fn tasks(count: usize) -> String {
    let mut writer = Writer::new(2);
    let mut task = |number| {
        let topic = writer.below(writer.topics.len());
        format!("- [ ] Add {} in src/part{number}.ts\n", writer.words(8, topic))
    };
    (0..count).map(&mut task).collect()
}

/// The file and text of each lesson, of about 5 KB, as compound-engineering writes them.
pub fn lessons(count: usize) -> Vec<(String, String)> {
    let mut writer = Writer::new(3);
    let mut lesson = |number| {
        let topic = writer.below(writer.topics.len());
        let (title, when) = (writer.words(9, topic), writer.words(14, topic));
        let tags = writer.words(5, topic).replace(' ', ", ");
        let text = format!(
            "---\ntitle: {title}\ndate: 2026-03-04\nmodule: src/part{number}.ts\n\
             applies_when:\n  - {when}\ntags: [{tags}]\n---\n{}",
            writer.body(60, topic)
        );
        (format!("docs/solutions/area-{}/lesson-{number}.md", number % 10), text)
    };
    (0..count).map(&mut lesson).collect()
}

/// The file and text of each finished plan: eight tasks, of which two end in a line of `cited`.
pub fn plans(count: usize, cited: &[String]) -> Vec<(String, String)> {
    let mut writer = Writer::new(4);
    let mut plan = |number| {
        let topic = writer.below(writer.topics.len());
        let (title, goal) = (writer.words(5, topic), writer.words(120, topic));
        let mut text = format!("# {title}\n\n{goal}.\n\n## Tasks\n\n");
        for task in 0..8 {
            let (work, detail) = (writer.words(8, topic), writer.words(70, topic));
            let citation = if task % 4 == 0 { &cited[writer.below(cited.len())] } else { "" };
            let _ = writeln!(text, "- [x] Add {work} in src/part{task}.ts\n  {detail}. {citation}");
        }
        (format!("docs/plans/2026-03-04-{number}-plan.md"), text)
    };
    (0..count).map(&mut plan).collect()
}
