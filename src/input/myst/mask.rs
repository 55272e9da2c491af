//! Disguises MyST's block syntax as CommonMark of the same length.
//!
//! pulldown-cmark knows no `:::` fence, `(label)=` or `%` comment. In the copy that it parses they
//! are a `~~~` fence and headings, so it decides where they count as blocks, even inside lists and
//! quotes. All text is then read from the original, at the same offsets.

use std::borrow::Cow;
use std::ops::Range;

use super::parse::options;
use super::{Extensions, cjk};
use crate::base::text::{Text, range_in, whole_lines};

/// Punctuation that means nothing to the parser.
const INERT: u8 = b';';

/// What else the parser must not see, beside MyST's block syntax.
#[derive(Default)]
pub struct Disguises {
    /// The values that a template placed in the text, in order. Each becomes one plain word.
    pub hidden: Vec<Range<usize>>,
    /// The offsets of the `<` that are text, and so must start no block of HTML.
    pub brackets: Vec<usize>,
    /// Whether the text is prose from data, where fewer lines are comments.
    pub is_prose: bool,
    /// The syntax that the site has asked for.
    pub extensions: Extensions,
}

impl Disguises {
    /// Hides each value that is placed in `text`, but for the addresses.
    pub fn of(text: &Text) -> Self {
        let placed = text.slots().filter(|(range, placed)| !placed.is_address && !range.is_empty());
        Self { hidden: placed.map(|(range, _)| range).collect(), ..Self::default() }
    }

    /// `text` with each hidden value as a word of the same length.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.hidden.is_empty() && self.brackets.is_empty() {
            return Cow::Borrowed(text);
        }
        let mut bytes = text.as_bytes().to_owned();
        for &at in &self.brackets {
            bytes[at] = INERT;
        }
        for range in &self.hidden {
            bytes[range.clone()].fill(b'x');
        }
        String::from_utf8(bytes).map_or(Cow::Borrowed(text), Cow::Owned)
    }
}

/// A text, and the copy of it that is parsed.
pub struct Masked<'a> {
    /// The text as it is.
    pub original: &'a str,
    /// The text in disguise.
    pub copy: Cow<'a, str>,
    /// Where the labels and comments start, in order.
    pub lines: Vec<usize>,
    /// What is hidden in it, and the syntax that it is read with.
    pub(super) disguises: &'a Disguises,
}

impl<'a> Masked<'a> {
    /// Whether anything is disguised.
    pub fn is_changed(&self) -> bool {
        matches!(self.copy, Cow::Owned(_))
    }

    /// Where each line of the tag at `range` lies. The parser gives it as `html`, which lacks the
    /// prefixes of the lists and quotes around it.
    pub(super) fn lines_of_tag(
        &self,
        html: &str,
        range: &Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        let lines = whole_lines(self.copy.get(range.clone()).unwrap_or_default());
        lines.zip(whole_lines(html)).map(|(line, own)| {
            let prefix = line.strip_suffix(own).unwrap_or_default();
            range_in(&self.copy, &line[prefix.len()..])
        })
    }

    /// The hidden values that lie in `range`.
    pub fn hidden_within(&self, range: &Range<usize>) -> &'a [Range<usize>] {
        let all = &self.disguises.hidden;
        let rest = &all[all.partition_point(|hidden| hidden.start < range.start)..];
        &rest[..rest.partition_point(|hidden| hidden.end <= range.end)]
    }
}

#[derive(Clone, Copy)]
struct OpenFence {
    marker: u8,
    length: usize,
    column: usize,
    start: usize,
}

/// The length of the indentation, quote marks and list markers that start `line`.
fn prefix_length(line: &[u8], with_list_markers: bool) -> usize {
    let mut at = 0;
    loop {
        let digits = line[at..].iter().take(10).take_while(|byte| byte.is_ascii_digit()).count();
        at += match &line[at + digits..] {
            [b' ' | b'\t' | b'>', ..] if digits == 0 => 1,
            [b'-' | b'+' | b'*', b' ' | b'\t', ..] if digits == 0 && with_list_markers => 2,
            [b'.' | b')', b' ' | b'\t', ..] if digits > 0 && with_list_markers => digits + 2,
            _ => return at,
        };
    }
}

/// What must start the next line for it to stay in the same list item or quote as `line`.
pub fn continuation_prefix(line: &str) -> String {
    let prefix = &line[..prefix_length(line.as_bytes(), true)];
    prefix.chars().map(|c| if matches!(c, '>' | '\t') { c } else { ' ' }).collect()
}

/// The name in a `(name)=` line.
pub(super) fn label(line: &str) -> Option<&str> {
    let name = line.trim_end().strip_prefix('(')?.strip_suffix(")=")?;
    Some(name.trim()).filter(|name| !name.is_empty() && !name.contains(['(', ')']))
}

/// Whether a line is MyST's `+++`, which parts a notebook's cells and shows nothing.
fn is_block_break(line: &str) -> bool {
    let rest = line.trim_start_matches('+').trim();
    line.starts_with("+++") && (rest.is_empty() || (rest.starts_with('{') && rest.ends_with('}')))
}

enum Edit {
    /// Fill these bytes with this one.
    Fill(Range<usize>, u8),
    /// Make a heading of this line, which the reader then takes for a label or drops.
    Heading(Range<usize>),
    /// This line starts with a colon and a word, which the parser would take for a definition.
    Colon(usize),
}

/// Calls `edit` for each disguise, and returns the fence that is still open at the end.
///
/// The open fence is tracked only to keep tildes and colons from closing each other. Any other
/// disguise is harmless where it is not needed, so a wrong guess here rarely matters.
fn scan(text: &str, mut edit: impl FnMut(Edit)) -> Option<OpenFence> {
    let mut open: Option<OpenFence> = None;
    for line in whole_lines(text) {
        let Range { start: line_start, end: next } = range_in(text, line);
        let column = prefix_length(line.as_bytes(), true);
        let (start, rest) = (line_start + column, line[column..].trim_end_matches('\n'));
        let indent = || prefix_length(line.as_bytes(), false);
        if open
            .is_some_and(|it| it.column > 3 && indent() + 3 < it.column && !rest.trim().is_empty())
        {
            open = None;
        }
        let Some(&marker) = rest.as_bytes().first() else { continue };
        // With no block after it, it is the text that CommonMark takes it for.
        let is_break = is_block_break(rest) && !text[next..].trim_start().is_empty();
        if marker == b'%' || (marker == b'(' && label(rest).is_some()) || is_break {
            edit(Edit::Heading(start..start + rest.len()));
        }
        if marker == b':' && !rest[1..].starts_with([' ', '\t', '-']) && !rest.starts_with(":::") {
            edit(Edit::Colon(start));
        }
        let length = rest.bytes().take_while(|byte| *byte == marker).count();
        if !matches!(marker, b'`' | b'~' | b':') || length < 3 {
            continue;
        }
        let (run, info) = (start..start + length, rest[length..].trim());
        match (marker, open.map(|fence| fence.marker)) {
            (b':', Some(b'~')) => {}
            (b':', _) => edit(Edit::Fill(run, b'~')),
            (b'~', Some(b':')) => edit(Edit::Fill(run, b'x')),
            _ => {}
        }
        match open {
            Some(fence) => {
                let fits =
                    marker == fence.marker && length >= fence.length && column < fence.column + 4;
                open = open.filter(|_| !(fits && info.is_empty() && column == indent()));
            }
            None if marker == b'`' && info.contains('`') => {}
            None => open = Some(OpenFence { marker, length, column, start }),
        }
    }
    open
}

/// Disguises `original`.
pub fn mask<'a>(original: &'a str, disguises: &'a Disguises) -> Masked<'a> {
    let plain = disguises.apply(original);
    let (mut copy, mut lines) = (Cow::Borrowed(plain.as_bytes()), Vec::new());
    let is_all_comment =
        disguises.is_prose && plain.lines().all(|line| line.is_empty() || line.starts_with('%'));
    scan(&plain, |edit| match edit {
        Edit::Fill(range, byte) => copy.to_mut()[range].fill(byte),
        Edit::Colon(at) if disguises.extensions.deflist => copy.to_mut()[at] = INERT,
        Edit::Colon(_) => {}
        Edit::Heading(range)
            if disguises.is_prose && (is_all_comment || is_percent_sign(&plain, &range)) => {}
        Edit::Heading(range) => {
            lines.push(range.start);
            let disguise = b"# ".iter().chain(std::iter::repeat(&b'x'));
            copy.to_mut()[range].iter_mut().zip(disguise).for_each(|(byte, new)| *byte = *new);
        }
    });
    let copy = match copy {
        Cow::Owned(bytes) => String::from_utf8(bytes).map_or(plain, Cow::Owned),
        Cow::Borrowed(_) => plain,
    };
    let copy = cjk::disguised(&copy, options(disguises.extensions)).map_or(copy, Cow::Owned);
    Masked { original, copy, lines, disguises }
}

/// In prose from data, a `%` is text if it starts a list's item or a word, as in `%APPDATA%`.
fn is_percent_sign(text: &str, line: &Range<usize>) -> bool {
    let Some(rest) = text[line.clone()].strip_prefix('%') else { return false };
    let before = text[..line.start].trim_end_matches([' ', '\t', '>']);
    rest.starts_with(|c: char| !c.is_whitespace()) || !(before.is_empty() || before.ends_with('\n'))
}

/// The offset at which each line's content starts, after its indentation, quote marks and bullets.
pub(super) fn content_starts(text: &str) -> impl Iterator<Item = usize> {
    text.lines().map(|line| range_in(text, line).start + prefix_length(line.as_bytes(), true))
}

/// The opening of a fence that `text` never closes.
pub fn unclosed_fence(text: &str) -> Option<Range<usize>> {
    scan(text, |_| {})
        .filter(|fence| fence.column < 4)
        .map(|fence| fence.start..fence.start + fence.length)
}
