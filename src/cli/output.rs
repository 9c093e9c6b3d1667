//! The only place that prints.

use std::fmt;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::text;

pub const WIDTH: usize = 80;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

pub fn style_of(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD.bold(),
        Severity::Warning => DOUBTFUL.bold(),
        Severity::Note => AnsiColor::Cyan.on_default().bold(),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    /// Text, in colour on a terminal.
    Text,
    /// Text without colour.
    Raw,
}

/// Text to print. Whatever goes in loses its control characters, so only styles reach a terminal.
#[derive(Debug, Default)]
pub struct Page(String);

impl Page {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn plain(&mut self, text: &str) -> &mut Self {
        self.0.push_str(&text::escape::terminal(text));
        self
    }

    pub fn styled(&mut self, style: Style, text: &str) -> &mut Self {
        self.0.push_str(&format!("{style}{}{style:#}", text::escape::terminal(text)));
        self
    }

    /// A bold title on a line of its own, after an empty one.
    pub fn heading(&mut self, title: &str) -> &mut Self {
        self.plain("\n").styled(BOLD, title).plain("\n")
    }

    /// `text` as whole lines of at most 80 columns: the first after `lead`, the rest below it.
    pub fn wrapped(&mut self, lead: &str, text: &str) -> &mut Self {
        let indent = " ".repeat(textwrap::core::display_width(lead));
        self.plain(&wrap(lead, &indent, text)).plain("\n")
    }

    /// Lets `write!` and `writeln!` add plain text. They cannot fail here.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.plain(&arguments.to_string());
    }

    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.problem(diagnostic.severity, &diagnostic.summary(), diagnostic.help.as_deref());
    }

    fn problem(&mut self, severity: Severity, summary: &str, help: Option<&str>) {
        self.styled(style_of(severity), &severity.to_string());
        writeln!(self, ": {summary}");
        if let Some(help) = help {
            self.wrapped("  help: ", help);
        }
    }
}

/// Fills lines with `text`: the first after `lead`, the others after `indent`. No word is split,
/// so a path can still be copied.
pub fn wrap(lead: &str, indent: &str, text: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text::one_line(text), options).join("\n")
}

#[derive(Debug, Clone, Copy)]
pub struct Output {
    pub format: Format,
}

impl Output {
    pub fn is_json(self) -> bool {
        self.format == Format::Json
    }

    /// Prints `value` as JSON, or as the page that `render` writes, whichever was asked for.
    pub fn show<T: Serialize>(self, value: &T, render: impl FnOnce(&mut Page, &T)) -> Result<()> {
        if self.is_json() {
            return self.json(value);
        }
        let mut page = Page::new();
        render(&mut page, value);
        self.page(&page)
    }

    pub fn json(self, value: &impl Serialize) -> Result<()> {
        emit(io::stdout().lock(), &(text::json::pretty(value)? + "\n"))
    }

    pub fn json_line(self, value: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(value).map_err(|cause| Error::output(&cause.into()))?;
        emit(io::stdout().lock(), &(line + "\n"))
    }

    /// Prints a reply that is held to a token budget, so its JSON is compact and the `others` of its
    /// diagnostics go to stderr.
    pub fn brief(
        self,
        brief: &(impl Serialize + fmt::Display),
        others: &[Diagnostic],
    ) -> Result<()> {
        self.diagnostics(others);
        if self.is_json() { self.json_line(brief) } else { self.text(&brief.to_string()) }
    }

    pub fn page(self, page: &Page) -> Result<()> {
        emit(io::stdout().lock(), &self.coloured_for(&io::stdout(), page))
    }

    /// Prints plain text as it is, but for control characters.
    pub fn text(self, text: &str) -> Result<()> {
        emit(io::stdout().lock(), &text::escape::terminal(text))
    }

    /// Tells a person on stderr. In JSON mode it does nothing, since the JSON holds them.
    pub fn diagnostics(self, diagnostics: &[Diagnostic]) {
        if !self.is_json() {
            let mut page = Page::new();
            diagnostics.iter().for_each(|diagnostic| page.diagnostic(diagnostic));
            self.aside(&page);
        }
    }

    /// As [`Self::diagnostics`], but in JSON mode too, for JSON that has no room for them.
    pub fn diagnostics_always(self, diagnostics: &[Diagnostic]) {
        let format = if self.is_json() { Format::Raw } else { self.format };
        Self { format }.diagnostics(diagnostics);
    }

    /// Prints on stderr, where a failure has nowhere left to be told.
    pub fn aside(self, page: &Page) {
        let _ = emit(io::stderr().lock(), &self.coloured_for(&io::stderr(), page));
    }

    pub fn error(self, error: &Error) {
        if !self.is_json() || self.json(&serde_json::json!({ "error": error.to_string() })).is_err()
        {
            let mut page = Page::new();
            page.problem(Severity::Error, &error.summary(), error.help.as_deref());
            self.aside(&page);
        }
    }

    fn coloured_for(self, stream: &impl IsTerminal, page: &Page) -> String {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if self.format == Format::Text && stream.is_terminal() && !is_refused {
            return page.0.clone();
        }
        anstream::adapter::strip_str(&page.0).to_string()
    }
}

fn emit(mut stream: impl Write, text: &str) -> Result<()> {
    stream
        .write_all(text.as_bytes())
        .and_then(|()| stream.flush())
        .map_err(|cause| Error::output(&cause))
}
