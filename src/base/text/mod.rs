//! Text that remembers where each part of it was written.
//!
//! Includes, substitutions, templates and Markdown inside YAML all make new text out of old. The
//! map kept here is what lets a problem in the result name the line that the author must edit.

mod decoding;
mod direction;
mod rendering;
mod slots;
mod spelling;

use std::ops::Range;
use std::sync::Arc;

pub use direction::{direction_of, fragile_values, has_right_to_left};
pub use slots::Slot;
pub use spelling::{escape, escape_into, escape_markdown, join_and, on_one_line, slug, tab_slug};

use crate::base::files::Source;
use crate::base::path::SitePath;
use crate::base::problem::Span;

/// The range of `part`, which must be a slice of `whole`.
pub fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// The lines of `text` with their ends. On many short lines it is quicker than `split_inclusive`.
pub fn whole_lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |at| at + 1);
        let line;
        (line, text) = text.split_at(end);
        (end > 0).then_some(line)
    })
}

/// Whether one of `ranges`, which are in order and apart, holds `at`.
pub fn is_within(ranges: &[Range<usize>], at: usize) -> bool {
    let next = ranges.get(ranges.partition_point(|range| range.end <= at));
    next.is_some_and(|range| range.start <= at)
}

/// Where a run of text was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Copied byte for byte from this offset of a file.
    Copied(SitePath, usize),
    /// Stands for this place as a whole.
    Replaces(Span),
    /// The value of the `{{ … }}` at this place, and the expression in its braces.
    Substituted(Span, Arc<str>),
    /// A template's own text, byte for byte from this offset of its file.
    Literal(SitePath, usize),
    /// A template's own text that stands for this place as a whole, as a string constant does.
    Constant(Span),
    /// A value that a template printed, byte for byte from this offset of a data file.
    Data(SitePath, usize),
    /// A value that a template printed whole, and that is read apart from the text around it.
    Placed(Slot),
}

impl Origin {
    /// The origin of the same run without its first `bytes`.
    fn skip(&self, bytes: usize) -> Self {
        let mut origin = self.clone();
        if let Self::Copied(_, offset) | Self::Literal(_, offset) | Self::Data(_, offset) =
            &mut origin
        {
            *offset += bytes;
        }
        origin
    }

    /// Where the bytes at `range` of a run were written.
    fn span(&self, range: Range<usize>) -> Span {
        match self {
            Self::Copied(file, offset) | Self::Literal(file, offset) | Self::Data(file, offset) => {
                Span::new(file, offset + range.start..offset + range.start + range.len())
            }
            Self::Replaces(span) | Self::Substituted(span, _) | Self::Constant(span) => {
                span.clone()
            }
            Self::Placed(placed) => placed.span.clone(),
        }
    }

    fn is_template_literal(&self) -> bool {
        matches!(self, Self::Literal(..) | Self::Constant(_))
    }
}

/// A stretch of a text with one origin. It ends where the next one starts.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    start: usize,
    origin: Origin,
    /// Whether it has passed through a template, wherever it was written.
    is_generated: bool,
}

impl Run {
    fn new(start: usize, origin: Origin) -> Self {
        let is_generated =
            !matches!(origin, Origin::Copied(..) | Origin::Replaces(_) | Origin::Substituted(..));
        Self { start, origin, is_generated }
    }
}

/// A string, and the origin of each part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, derive_more::Deref)]
pub struct Text {
    #[deref(forward)]
    string: String,
    /// In the order of their starts.
    runs: Vec<Run>,
}

impl Text {
    /// A text with one origin.
    pub fn new(string: String, origin: Origin) -> Self {
        Self { string, runs: vec![Run::new(0, origin)] }
    }

    /// An empty text with room for `bytes`.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { string: String::with_capacity(bytes), runs: Vec::new() }
    }

    /// The string alone.
    pub fn into_string(self) -> String {
        self.string
    }

    /// Gives back the room that it does not use, for a text that is kept.
    pub fn shrink_to_fit(&mut self) {
        self.string.shrink_to_fit();
        self.runs.shrink_to_fit();
    }

    /// Appends a string with an origin of its own.
    pub fn push_new(&mut self, string: &str, origin: Origin) {
        self.runs.push(Run::new(self.string.len(), origin));
        self.string.push_str(string);
    }

    /// Appends markup that nobody wrote, such as a bullet or a line end.
    pub fn push_glue(&mut self, string: &str) {
        if let Some(Run { origin: Origin::Placed(placed), .. }) = self.runs.last() {
            let origin = Origin::Replaces(placed.span.clone());
            self.runs.push(Run { start: self.string.len(), origin, is_generated: true });
        }
        self.string.push_str(string);
    }

    /// Appends a part of another text, with its origins.
    pub fn push(&mut self, from: &Text, range: Range<usize>) {
        let base = self.string.len();
        for (number, run) in from.runs.iter().enumerate().skip(from.run_number(range.start)) {
            if run.start > range.end {
                break;
            }
            let origin = match &run.origin {
                Origin::Placed(placed) if from.cuts_run(number, &range) => {
                    Origin::Replaces(placed.span.clone())
                }
                other => other.skip(range.start.saturating_sub(run.start)),
            };
            let start = base + run.start.saturating_sub(range.start);
            self.runs.push(Run { start, origin, is_generated: run.is_generated });
        }
        self.string.push_str(&from.string[range]);
    }

    /// A part of this text, with its origins.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut text = Self::default();
        text.push(self, range);
        text
    }

    /// The range of `part`, which must be a slice of this text.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        range_in(self, part)
    }

    /// This text without the white space around it.
    pub fn trimmed(&self) -> Self {
        self.slice(self.range_of(self.trim()))
    }

    fn run_number(&self, offset: usize) -> usize {
        self.runs.partition_point(|run| run.start <= offset).saturating_sub(1)
    }

    fn run_at(&self, offset: usize) -> Option<&Run> {
        self.runs.get(self.run_number(offset))
    }

    /// Cuts `range` where the origin changes, and gives each part with its own.
    pub fn origins(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Origin)> {
        let (first, mut start) = (self.run_number(range.start), range.start);
        let parts = self.runs.iter().enumerate().skip(first).map_while(move |(number, run)| {
            let end = self.runs.get(number + 1).map_or(range.end, |next| next.start.min(range.end));
            (start < range.end).then(|| (std::mem::replace(&mut start, end)..end, &run.origin))
        });
        parts.filter(|(part, _)| !part.is_empty())
    }

    /// Whether the text at `offset` is as an author wrote it in a file, and so takes substitutions.
    pub fn is_copied(&self, offset: usize) -> bool {
        self.run_at(offset).is_some_and(|run| matches!(run.origin, Origin::Copied(..)))
    }

    /// Whether the text at `offset` came out of a template. A directive's body that its template
    /// prints is both generated and copied.
    pub fn is_generated(&self, offset: usize) -> bool {
        self.run_at(offset).is_some_and(|run| run.is_generated)
    }

    /// Whether the text at `offset` was typed in a template, as raw text or as a string constant.
    pub fn is_template_literal(&self, offset: usize) -> bool {
        self.run_at(offset).is_some_and(|run| run.origin.is_template_literal())
    }

    /// Where the text in `range` was written.
    pub fn span(&self, range: Range<usize>) -> Span {
        let Some(run) = self.run_at(range.start) else { return Span::default() };
        let start = range.start.saturating_sub(run.start);
        run.origin.span(start..start + range.len())
    }

    /// Where this text was written.
    pub fn whole_span(&self) -> Span {
        self.span(0..self.len())
    }
}

impl From<Source> for Text {
    fn from(source: Source) -> Self {
        Self::new(source.text, Origin::Copied(source.path, 0))
    }
}
