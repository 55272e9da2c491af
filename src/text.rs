//! Text that remembers where each part of it was written.
//!
//! Includes, substitutions, templates and Markdown inside YAML all make new text out of old. The
//! map kept here is what lets a problem in the result name the line that the author must edit.

use std::ops::{Deref, Range};
use std::sync::Arc;

use crate::diag::{Clue, Inputs, Span};
use crate::files::Source;
use crate::path::SitePath;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Copied byte for byte from this offset of a file.
    Copied(SitePath, usize),
    /// Stands for this place as a whole, as a substitution's value does.
    Replaces(Span),
    /// Rendered by the directive at this place.
    Generated(Span, Arc<Inputs>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    string: String,
    /// Where each run of `string` starts, in order.
    runs: Vec<(usize, Origin)>,
}

impl Text {
    pub fn new(string: String, origin: Origin) -> Self {
        Self { string, runs: vec![(0, origin)] }
    }

    /// The value of a YAML scalar that is written at `range`, mapped line by line.
    pub fn quoted_from(source: &Source, range: Range<usize>, value: &str) -> Self {
        let mut text = Self::default();
        let mut rest = range.clone();
        for line in value.split_inclusive('\n') {
            let near = rest.start..rest.end.min(rest.start + line.len() + 1024);
            let near = source.text.get(near.start..source.text.floor_char_boundary(near.end));
            let origin = match near.and_then(|near| near.find(line.trim_end())) {
                Some(offset) => {
                    rest.start += offset + line.trim_end().len();
                    Origin::Copied(source.path.clone(), rest.start - line.trim_end().len())
                }
                None => Origin::Replaces(source.span(range.clone())),
            };
            text.push_new(line, origin);
        }
        text
    }

    pub fn push_new(&mut self, string: &str, origin: Origin) {
        self.runs.push((self.string.len(), origin));
        self.string.push_str(string);
    }

    /// Appends markup that nobody wrote, such as a bullet or a line end.
    pub fn push_glue(&mut self, string: &str) {
        self.string.push_str(string);
    }

    /// Appends a part of another text, with its origins.
    pub fn push(&mut self, from: &Text, range: Range<usize>) {
        let base = self.string.len();
        let first = from.runs.partition_point(|(at, _)| *at <= range.start).saturating_sub(1);
        for (at, origin) in from.runs[first..].iter().take_while(|(at, _)| *at <= range.end) {
            let skipped = range.start.saturating_sub(*at);
            let origin = match origin {
                Origin::Copied(file, offset) => Origin::Copied(file.clone(), offset + skipped),
                other => other.clone(),
            };
            self.runs.push((base + at.saturating_sub(range.start), origin));
        }
        self.string.push_str(&from.string[range]);
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut text = Self::default();
        text.push(self, range);
        text
    }

    /// The range of `part`, which must be a slice of this text.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.string.as_ptr() as usize;
        start..start + part.len()
    }

    pub fn trimmed(&self) -> Self {
        self.slice(self.range_of(self.trim()))
    }

    fn run_at(&self, offset: usize) -> Option<&(usize, Origin)> {
        self.runs.get(self.runs.partition_point(|(at, _)| *at <= offset).saturating_sub(1))
    }

    /// Whether the text at `offset` is as an author wrote it in a file, and so takes substitutions.
    pub fn is_copied(&self, offset: usize) -> bool {
        matches!(self.run_at(offset), Some((_, Origin::Copied(..))))
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        match self.run_at(range.start) {
            None => Span::default(),
            Some((at, Origin::Copied(file, offset))) => {
                let start = offset + range.start.saturating_sub(*at);
                Span::new(file, start..start + range.len())
            }
            Some((_, Origin::Replaces(span))) => span.clone(),
            Some((_, Origin::Generated(directive, inputs))) => {
                const REACH: usize = 200;
                let within = |at: usize| self.floor_char_boundary(at);
                let (start, end) =
                    (within(range.start), within(range.end.min(range.start + REACH)));
                let before = self[within(start.saturating_sub(REACH))..start].rsplit('\n').next();
                let after = self[start..within(end + REACH)].split('\n').next();
                let line = [before, after].into_iter().flatten().collect();
                let word = self[start..end].lines().next().unwrap_or_default().to_owned();
                let clue = Clue { line, word, inputs: inputs.clone() };
                Span { clue: Some(Arc::new(clue)), ..directive.clone() }
            }
        }
    }

    pub fn whole_span(&self) -> Span {
        self.span(0..self.len())
    }
}

impl From<Source> for Text {
    fn from(source: Source) -> Self {
        Self::new(source.text, Origin::Copied(source.path, 0))
    }
}

impl Deref for Text {
    type Target = str;
    fn deref(&self) -> &str {
        &self.string
    }
}

/// Markdown that was written in a data file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose(Arc<Text>);

impl From<Text> for Prose {
    fn from(text: Text) -> Self {
        Self(Arc::new(text))
    }
}

impl Deref for Prose {
    type Target = Text;
    fn deref(&self) -> &Text {
        &self.0
    }
}

/// Lower case, with each run of characters that are not letters or digits as one `-`.
pub fn slug(text: &str) -> String {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
    let lower = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfc().collect::<String>().to_lowercase()
    };
    let words =
        lower.split(|c: char| !c.is_alphanumeric() && (!is_combining_mark(c) || c == '\u{FE0F}'));
    let mut slug = String::with_capacity(lower.len());
    for word in words.filter(|word| !word.is_empty()) {
        if !slug.is_empty() {
            slug.push('-');
        }
        slug.push_str(word);
    }
    if slug.is_empty() { "section".into() } else { slug }
}

/// Appends `text` so that it stays text in HTML and XML, in content or in a quoted attribute.
pub fn escape_into(out: &mut String, text: &str) {
    // Most text needs nothing, and a test without an early exit is vectorised.
    let is_special = |byte: u8| byte < b' ' || matches!(byte, b'<' | b'>' | b'&' | b'"' | b'\'');
    if !text.bytes().fold(false, |any, byte| any | is_special(byte)) {
        return out.push_str(text);
    }
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let escaped = match byte {
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'&' => "&amp;",
            b'"' => "&quot;",
            b'\'' => "&#39;",
            // XML has no way to write these.
            0..=8 | 11 | 12 | 14..=31 => "\u{FFFD}",
            _ => continue,
        };
        out.push_str(&text[done..at]);
        out.push_str(escaped);
        done = at + 1;
    }
    out.push_str(&text[done..]);
}

pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    escape_into(&mut out, text);
    out
}

/// `a`, `a and b`, `a, b and c`; with semicolons if the items hold commas.
pub fn join_and<S: AsRef<str>>(items: &[S]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    let has_commas = items.len() > 2 && items.iter().any(|item| item.contains(", "));
    let (comma, and) = if has_commas { ("; ", "; and ") } else { (", ", " and ") };
    match items.split_last() {
        Some((last, [])) => last.to_string(),
        Some((last, others)) => others.join(comma) + and + last,
        None => String::new(),
    }
}
