//! File paths in prose, told from lookalikes such as `Node.js`, `3.2.0` and `and/or`.

use rustc_hash::FxHashSet;

use super::listed;

const LONGEST_PATH: usize = 400;

const EXTENSIONS: &str = "adoc astro avro bash bat bib bicep c cc cfg cjs clj cmake conf cpp cs \
    cshtml csproj css csv cts cxx dart db docx ejs erb erl ex exs feature fs gd gif go gql gradle \
    graphql groovy gz h hbs hcl heex hpp hs htm html ico ini ipynb j2 java jl jpeg jpg js json \
    json5 jsonc jsonl jsx kt kts less lock log lua md mdc mdx mjs mk ml mod mp3 mp4 mts nix \
    parquet pdf pem php pl plist png prisma properties proto ps1 py pyi razor rb rs rst sass \
    scala scss sh sln sol sql sqlite svelte svg swift tar tex tf tfvars tmpl toml ts tsv tsx txt \
    vue wasm wav webp xaml xlsx xml yaml yml zig zip zsh avif cabal eex elm gemspec jar jinja \
    leex liquid mmd njk nim pkl po pptx pug puml rake sqlite3 styl tgz ttf twig webm woff woff2 \
    xcconfig xhtml xls xsd xsl";
/// Endings that mark a copy of a file, as in `config.yml.example`.
const COPIES: &str = "bak dist example in orig sample template";
const BARE_NAMES: &str = "Brewfile CHANGELOG CODEOWNERS Caddyfile Containerfile Dockerfile \
    Gemfile Jenkinsfile Justfile LICENSE Makefile Pipfile Podfile Procfile README Rakefile \
    Vagrantfile go.sum justfile";
const DOT_NAMES: &str = "claude cursor cursorrules devcontainer editorconfig env git gitattributes \
    gitconfig github gitkeep gitmodules htaccess husky node-version python-version ruby-version \
    tool-versions venv vscode";
/// Products that are written `Name.js`.
const SCRIPT_PRODUCTS: &str = "alpine angular anime babylon backbone chart cytoscape d3 day \
    discord electron ember ethers express fabric fuse highlight knex leaflet mermaid moment nest \
    next nextauth node nuxt p5 pixi plotly react reveal solid three vue web3 xterm";
/// In lower case, these are more often a project's own files.
const CAPITALISED_PRODUCTS: &str = "Auth Math PDF Passport Stripe Video";
/// Objects whose members, as in `console.log`, look like extensions.
const RECEIVERS: &str = "console ctx express math req res resp self this window";
const DOMAINS: &str = "ai app co com dev edu gov in io net org";
/// Folders whose name alone shows that `name/word` is a path and not a pair of words.
const SOURCE_FOLDERS: &str = "apps assets bin cmd components crates docs examples internal lib \
    migrations node_modules packages pkg scripts specs src tests";
/// Folders that are also everyday words: a path, unless a word of [`COUNTERPARTS`] follows.
const LIKELY_FOLDERS: &str = "api app backend charts ci config configs content controllers core db \
    deploy dist fixtures frontend handlers helpers hooks infra locales models modules pages plugins \
    priv public routes samples script services spec static styles templates terraform test tools \
    utils vendor views web workflows";
/// Words that follow a slash as the other of a pair, as in `public/private` and `test/prod`.
const COUNTERPARTS: &str = "build cd cli client desktop dev dynamic lint mobile plan private prod \
    production release rollback sdk server service settings setup site staging ui verify website";
const SYSTEM_FOLDERS: &str = "etc opt srv tmp usr var";

/// The paths that `text` names, in order and once each, without line numbers or quotes.
pub fn find(text: &str) -> Vec<&str> {
    let is_gap = |c: char| {
        matches!(c, '`' | '"' | '\'' | '<' | '>' | ',' | ';' | '|' | '=')
            || !c.is_ascii() && "“”‘’—→，。、：；（）".contains(c)
    };
    // Most words are plain, and this is much quicker than the tests below.
    let is_plain = |word: &str| {
        let length =
            word.bytes().take_while(|&it| it.is_ascii_alphanumeric() || it == b'-').count();
        let (letters, rest) = word.split_at(length);
        matches!(rest, "" | "." | "," | ";" | ":") && !is_bare_name(letters)
    };
    let words = text.split_ascii_whitespace().filter(|word| !is_plain(word));
    let words = words.flat_map(str::split_whitespace);
    let words = words.flat_map(|word| word.split(is_gap)).flat_map(|word| word.split("]("));
    let mut seen = FxHashSet::default();
    let words = words.filter(|word| word.len() <= LONGEST_PATH).map(unwrapped);
    words.filter(|word| is_path(word) && seen.insert(*word)).collect()
}

/// `word` without the punctuation of the sentence around it, and without a place in the file.
fn unwrapped(mut word: &str) -> &str {
    const MOST_LAYERS: usize = 6;
    for _ in 0..MOST_LAYERS {
        let before = word.len();
        word = word.trim_end_matches(['.', ':', '!', '?', '…']);
        if word.contains('*') && !word.starts_with("**/") && !word.ends_with("/**") {
            word = word.trim_start_matches("**").trim_end_matches("**");
        }
        let has_brackets = word.bytes().any(|byte| b"()[]{}".contains(&byte));
        for (open, close) in
            [('(', ')'), ('[', ']'), ('{', '}')].into_iter().filter(|_| has_brackets)
        {
            let (opens, closes) = (word.matches(open).count(), word.matches(close).count());
            if opens > closes || (word.starts_with(open) && word.ends_with(close)) {
                word = word.strip_prefix(open).unwrap_or(word);
            } else if closes > opens {
                word = word.strip_suffix(close).unwrap_or(word);
            }
        }
        if word.len() == before {
            break;
        }
    }
    let word = word.strip_prefix('@').filter(|rest| !rest.starts_with('/')).unwrap_or(word);
    if word.contains("://") || has_drive(word) {
        return word;
    }
    word.split([':', '#']).next().unwrap_or(word)
}

/// Whether `word`, as it stands, names a file or a folder.
pub fn is_path(word: &str) -> bool {
    let word = if has_drive(word) { &word[2..] } else { word };
    let is_allowed = |c: char| c.is_alphanumeric() || "/\\._-~*@+$()[]{}".contains(c);
    if word.len() > LONGEST_PATH
        || !word.chars().all(is_allowed)
        || !word.contains(char::is_alphabetic)
        || word.contains("//")
        || word.matches('(').count() != word.matches(')').count()
    {
        return false;
    }
    match word.split_once(['/', '\\']) {
        Some((first, rest)) => is_nested_path(first, rest),
        None => is_file_name(word),
    }
}

fn is_nested_path(first: &str, rest: &str) -> bool {
    let name = rest.rsplit(['/', '\\']).next().unwrap_or(rest);
    let second = rest.split('/').next().unwrap_or(rest);
    if matches!(first, "." | ".." | "~") {
        return true;
    }
    let is_host = split_extension(first).is_some_and(|(_, end)| listed(DOMAINS, end));
    let is_product = |word: &str| word.starts_with(char::is_uppercase) && is_script_product(word);
    if is_host || is_product(first) || (is_product(name) && first.starts_with(char::is_uppercase)) {
        return false;
    }
    let has_extension = split_extension(name).is_some_and(|(_, end)| {
        end.len() <= 10 && end.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    if has_extension || is_file_name(name) {
        return true;
    }
    if first.is_empty() {
        // Other words that start with a slash are routes and slash commands.
        return listed(SYSTEM_FOLDERS, second) && second != rest;
    }
    name.is_empty()
        || first.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_lowercase))
        || first == "src"
        || (listed(SOURCE_FOLDERS, first) && !listed(SOURCE_FOLDERS, rest))
        || (listed(LIKELY_FOLDERS, first) && !is_pair(first, rest))
}

fn is_pair(first: &str, rest: &str) -> bool {
    // Frameworks keep their parts in folders such as `app/models` and `spec/views`.
    let is_layout = listed("app spec test", first) && rest.ends_with('s');
    let is_folder = listed(LIKELY_FOLDERS, rest) || listed(SOURCE_FOLDERS, rest);
    listed(COUNTERPARTS, &rest.to_lowercase()) || is_folder && !is_layout
}

fn is_bare_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase() || c == 'j') && listed(BARE_NAMES, name)
}

fn is_file_name(name: &str) -> bool {
    if let Some(hidden) = name.strip_prefix('.') {
        let stem = hidden.split('.').next().unwrap_or(hidden);
        if listed(DOT_NAMES, stem) || stem.ends_with("ignore") || stem.ends_with("rc") {
            return true;
        }
    }
    let Some((stem, extension)) = split_extension(name) else { return is_bare_name(name) };
    let is_member = listed(RECEIVERS, &stem.to_lowercase()) && !matches!(extension, "js" | "ts");
    let is_source = matches!(extension, "py" | "rs" | "go" | "md" | "c" | "h");
    (listed(EXTENSIONS, extension) && (!is_member || is_source) && !is_script_product(name))
        || listed(BARE_NAMES, name)
        || stem == "Dockerfile"
        || listed(COPIES, extension)
            && split_extension(stem).is_some_and(|(_, end)| listed(EXTENSIONS, end))
}

fn is_script_product(name: &str) -> bool {
    let is_product = |stem: &str| {
        listed(SCRIPT_PRODUCTS, &stem.to_lowercase()) || listed(CAPITALISED_PRODUCTS, stem)
    };
    name.strip_suffix(".js").is_some_and(is_product)
}

fn split_extension(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once('.').filter(|(stem, extension)| !stem.is_empty() && !extension.is_empty())
}

fn has_drive(word: &str) -> bool {
    matches!(word.as_bytes(), [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    #[test]
    fn paths_lose_the_punctuation_around_them() {
        let text = "Edit `src/pump.rs:10-20`, (see **NOTES.md**), [the guide](docs/a.md#top), \
                    @lib/x.py and app/(shop)/[id]/page.tsx. Then src/pump.rs.";
        let paths =
            ["src/pump.rs", "NOTES.md", "docs/a.md", "lib/x.py", "app/(shop)/[id]/page.tsx"];
        assert_eq!(find(text), paths);
    }

    #[test]
    fn files_and_folders_are_paths() {
        let paths = "auth.js .env.local .gitignore .pde.yaml Makefile build/ src/auth ./run /etc/hosts \
                     ~/.config/x *.rs src/**/*.ts C:\\work\\a.txt données.csv .github/workflows \
                     hooks/pre-push tools/dedupe spec/models app.yml.example .tool-versions";
        assert_eq!(find(paths), paths.split(' ').collect::<Vec<_>>());
    }

    #[test]
    fn lookalikes_are_not_paths() {
        let words = "Node.js React/Next.js 3.2.0 v1.2 and/or CI/CD e.g. .NET ASP.NET console.log \
                     /api/users 24/7 https://example.com/a.md example.com/a.html me@example.com \
                     user.name res.json() .md @scope/package docs/tests process.env ci/cd \
                     public/private frontend/backend test/prod app/server models/views";
        assert_eq!(find(words), [""; 0]);
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn whatever_is_found_is_a_path(text in text_with(&["a.rs", "/", "(", ")", "](", "**", "C:\\", ".", "@", ":"])) {
            prop_assert!(find(&text).into_iter().all(|path| is_path(path) && text.contains(path)));
        }
    }
}
