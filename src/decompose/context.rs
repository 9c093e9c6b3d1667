//! The files and tools that a request needs, and what it will produce.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::lexicon::{Kind, Token, Tokens, listed, tokens};
use super::request::{Action, Product, Request};
use crate::record::{CONSTRAINT_LABEL, Context, Outputs};
use crate::text::{distinct, paths};

/// Programs and services, as their makers write them. Names that are also plain words are left out.
const TOOLS: &str = "Angular Ansible AWS Azure Babel Bazel Biome Bun Caddy cargo Celery clippy \
    Cloudflare CMake curl Cypress Datadog Deno Django Docker DynamoDB Elasticsearch ESLint esbuild \
    FastAPI Fastify ffmpeg Figma Firebase Flask Flutter GCP git GitHub GitLab Gradle Grafana GraphQL \
    gRPC Helm Heroku Java Jenkins Jest Jira jq JUnit JWT Kafka Kotlin kubectl Kubernetes Laravel \
    MariaDB Maven Mocha MongoDB mypy MySQL Netlify Next.js nginx Node.js npm Nuxt OAuth OAuth2 \
    OpenAPI pandas pip Playwright pnpm Postgres PostgreSQL Prettier Prisma Prometheus pytest Python \
    PyTorch RabbitMQ Rails React Redis RSpec ruff Rust S3 Selenium Sentry Slack SQLite Storybook \
    Stripe Supabase Svelte Tailwind Terraform tox TypeScript uv Vercel Vite Vitest Vue webpack yarn";
/// These are tools only when written with a capital.
const ALSO_WORDS: [&str; 9] =
    ["bun", "celery", "flask", "helm", "prettier", "rails", "react", "rust", "slack"];

static TOOL_NAMES: LazyLock<rustc_hash::FxHashMap<String, &str>> =
    LazyLock::new(|| TOOLS.split(' ').map(|name| (name.to_lowercase(), name)).collect());

pub fn context(text: &str, request: &Request) -> Context {
    let of_actions =
        request.actions.iter().flat_map(|action| action.files.iter().map(String::as_str));
    let of_background = request.background.iter().flat_map(|sentence| paths::find(sentence));
    // In a report, `/robots.txt` is an address on a site.
    let of_background = of_background.filter(|path| path.rfind('/') != Some(0));
    let forbidden = forbidden_files(request);
    let of_rules = request.constraints.iter().flat_map(|rule| paths::find(rule));
    let of_rules = of_rules.filter(|path| !forbidden.contains(path));
    let constraints =
        request.constraints.iter().map(|constraint| format!("{CONSTRAINT_LABEL}{constraint}"));
    Context {
        files_needed: distinct(of_actions.chain(of_background).chain(of_rules)),
        tools_required: tools(text, request),
        assumptions: request.background.iter().cloned().chain(constraints).collect(),
    }
}

/// The part of a rule that keeps the work away from what it names. The rest says what to work with.
fn forbidding_part(rule: &str) -> &str {
    const POINTING: &str = "use uses using follow follows stick take only match compatible";
    const REFUSING: &str = "not dont cannot never no without avoid refrain stop instead rather \
        leave keep forget disregard off away clear";
    const EXCEPTING: &str = "but except besides break breaking";
    let all = tokens(rule, 0..rule.len());
    let refuses = |token: &Token| listed(REFUSING, &token.word) || token.word.ends_with("n't");
    let refusal = all.iter().position(refuses).unwrap_or(all.len());
    let points = all[..refusal].iter().any(|token| listed(POINTING, &token.word));
    let start = if points { refusal } else { 0 };
    let excepts =
        |&at: &usize| listed(EXCEPTING, all.word(at)) || all.ahead(at, 2).says("other than");
    let end = (refusal..all.len()).find(excepts).unwrap_or(all.len());
    let offset = |at: usize| all.get(at).map_or(rule.len(), |token| token.start);
    &rule[offset(start)..offset(end)]
}

fn forbidden_files(request: &Request) -> FxHashSet<&str> {
    request.constraints.iter().flat_map(|rule| paths::find(forbidding_part(rule))).collect()
}

fn tools(text: &str, request: &Request) -> Vec<String> {
    let wanted: FxHashSet<&str> =
        request.actions.iter().flat_map(|action| tools_in(&action.text)).collect();
    let forbidden: FxHashSet<&str> =
        request.constraints.iter().flat_map(|rule| tools_in(forbidding_part(rule))).collect();
    distinct(tools_in(text).filter(|tool| wanted.contains(tool) || !forbidden.contains(tool)))
}

fn tools_in(text: &str) -> impl Iterator<Item = &'static str> {
    let words =
        text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    words
        .filter(|word| !ALSO_WORDS.contains(word))
        .filter_map(|word| TOOL_NAMES.get(&word.to_lowercase()).copied())
}

pub fn outputs(request: &Request) -> Outputs {
    let forbidden = forbidden_files(request);
    let (mut artifacts, mut updates, mut communications) = (Vec::new(), Vec::new(), Vec::new());
    for action in &request.actions {
        let is_request =
            ["PR", "pull request", "merge request"].iter().any(|name| action.target.contains(name));
        if matches!(action.work(), Kind::Tell | Kind::Explain)
            || action.kind == Kind::Ship && is_request
        {
            communications.push(action.text.as_str());
        }
        let writes = action.kind.builds() || action.kind == Kind::Document;
        let files = action.files.iter().filter(|file| {
            writes && action.product != Some(Product::Message) && !forbidden.contains(file.as_str())
        });
        for file in files {
            match file_use(action, file) {
                FileUse::Created => artifacts.push(file.as_str()),
                FileUse::Changed => updates.push(file.as_str()),
                FileUse::Read => {}
            }
        }
    }
    let artifacts = distinct(artifacts);
    let created: FxHashSet<&str> = artifacts.iter().map(String::as_str).collect();
    let updates = distinct(updates.into_iter().filter(|file| !created.contains(file)));
    Outputs { updates, communications: distinct(communications), artifacts }
}

enum FileUse {
    Created,
    Changed,
    Read,
}

/// Judged by the verb, and by the words just before the path.
fn file_use(action: &Action, file: &str) -> FileUse {
    const CITING: &str = "using per like following match matching mirror mirroring same based \
        according see except excluding";
    let sample = &action.text[..action.text.floor_char_boundary(1000)];
    let lead = sample.split_once(file).map_or("", |(lead, _)| lead).to_lowercase();
    let near: Vec<&str> =
        lead.trim_end_matches(['`', '"', '\'']).split_whitespace().rev().take(4).collect();
    let has = |words: &[&str]| near.iter().any(|word| words.contains(word));
    let moves = matches!(action.verb.as_str(), "rename" | "move" | "copy" | "extract" | "split");
    let makes = action.kind == Kind::Create
        && !matches!(
            action.verb.as_str(),
            "add" | "put" | "insert" | "append" | "implement" | "make"
        );
    let is_place = near.first().is_some_and(|word| {
        matches!(*word, "in" | "to" | "into" | "of" | "on" | "inside" | "within")
    });
    let is_cited = near.iter().any(|word| listed(CITING, word));
    let borrows =
        action.kind == Kind::Create || listed("use reuse copy take import base", &action.verb);
    if is_cited
        || borrows && has(&["from"]) && !is_place
        || action.kind == Kind::Create && has(&["for"]) && !is_place
    {
        FileUse::Read
    } else if has(&["new", "called", "named"]) && !is_place
        || action.kind == Kind::Create && !is_place && !lead.is_empty()
        || makes && action.verb != "write" && !moves
        || moves && action.verb != "move" && has(&["to", "into"])
    {
        FileUse::Created
    } else {
        FileUse::Changed
    }
}
