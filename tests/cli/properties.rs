//! What holds for any plan, through the real binary.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::support::{Run, Sandbox, texts};

const VERBS: &[&str] = &["Add", "Test", "Deploy", "Investigate", "Document", "Design"];
const TOPICS: &[&str] = &["kiln", "glaze", "clay", "wheel", "tests", "python", "login"];
const TASKS: usize = 7;

/// Tasks in any order, each with a verb and the lower numbers that it needs.
fn plan() -> impl Strategy<Value = Vec<(usize, &'static str, Vec<usize>)>> {
    let needs = |number: usize| subsequence(Vec::from_iter(1..number), 0..number.min(3));
    Vec::from_iter((1..=TASKS).map(|n| (Just(n), select(VERBS), needs(n)))).prop_shuffle()
}

/// Enough skills for several threads, many of which tie. Each has a place of its own.
fn skills() -> impl Strategy<Value = Vec<(usize, String)>> {
    let words = subsequence(TOPICS, 1..4).prop_map(|words| words.join(" "));
    Vec::from_iter((0..140).map(|number| (Just(number), words.clone()))).prop_shuffle()
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(0x7064_6521);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_action_stack_and_its_waves_respect_the_graph(plan in plan()) {
        let line = |(number, verb, needs): &(usize, &str, Vec<usize>)| {
            let needs = needs.iter().map(|need| format!(" (depends on T00{need})"));
            format!("- [ ] T00{number} {verb} the pot{number}{}\n", String::from_iter(needs))
        };
        let draft = String::from_iter(plan.iter().map(line));
        let record = Sandbox::new().json(&["decompose", "--no-align", "--draft", &draft]);
        let stack = texts(&record["result"]["actionStack"], "text");
        prop_assert_eq!(stack.len(), TASKS);
        let waves: Vec<Vec<usize>> = serde_json::from_value(record["plan"]["waves"].clone()).unwrap();
        let place = |number| stack.iter().position(|text| text.contains(&format!("pot{number}"))).unwrap();
        let wave = |number| waves.iter().position(|ids| ids.contains(&(place(number) + 1))).unwrap();
        for (number, _, needs) in plan {
            for need in needs {
                prop_assert!(place(need) < place(number) && wave(need) < wave(number), "{draft}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..config(4) })]

    #[test]
    fn neither_threads_nor_the_order_of_installing_change_an_alignment(
        mut skills in skills(), topics in subsequence(TOPICS, 2..5), threads in 2..8usize,
    ) {
        let draft = String::from_iter(topics.iter().map(|topic| format!("- Fix the {topic}\n")));
        let align = |skills: &[(usize, String)], threads: usize| {
            let sandbox = Sandbox::new();
            for (number, words) in skills {
                sandbox.skill(&format!("s{number}"), &format!("About {words}."), words);
            }
            let mut command = sandbox.command(&["skills", "align", "--explain", "--draft", &draft]);
            Run::of(command.env("PDE_THREADS", threads.to_string()), b"").ok().stdout
        };
        let shuffled = align(&skills, threads);
        skills.sort();
        prop_assert!(shuffled.contains("SKILL.md"));
        prop_assert_eq!(shuffled, align(&skills, 1));
    }
}
