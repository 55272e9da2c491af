//! pulldown-cmark's events, with MyST's blocks and roles picked out.

use std::ops::Range;

use pulldown_cmark::{
    BrokenLink, BrokenLinkCallback, CodeBlockKind, CowStr, Event, OffsetIter, Options, Parser, Tag,
    TagEnd,
};

use super::brackets::push_html;
use super::definitions::{Definitions, LinkDefinitions, footnote_label, link_definitions};
use super::mask::{self, Disguises, Masked};
use super::{Attributes, Extensions, Owner, Unread, extensions};
use crate::base::text::Text;
use crate::input::html::runs_code;

/// The extensions of CommonMark that GitHub has.
pub(super) const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

/// What the parser is to read, in a site that has asked for `extensions`.
pub(super) fn options(extensions: Extensions) -> Options {
    let mut options = OPTIONS;
    options.set(Options::ENABLE_MATH, extensions.dollarmath);
    options.set(Options::ENABLE_DEFINITION_LIST, extensions.deflist);
    options
}

/// One step through a text.
pub enum Item<'a> {
    /// CommonMark's own.
    Event(Event<'a>),
    /// A code block or a directive.
    Fence(Box<Fence>),
    /// A whole block of raw HTML.
    HtmlBlock(Box<Text>),
    /// One tag or comment within a paragraph.
    InlineHtml(Box<Text>),
    /// `` {name}`content` ``.
    Role {
        /// What stands in the braces.
        name: &'a str,
        /// What stands in the backticks.
        content: CowStr<'a>,
    },
    /// `(name)=`.
    Label(&'a str),
    /// A value that a template placed here, and that was hidden from the parser.
    Placed,
    /// `{#id .class}`, and what it belongs to.
    Attributes(Box<Attributes>, Owner),
    /// An address that is written as plain words, and where it leads.
    BareAddress(String),
    /// Syntax that is not read. Its words are items too.
    Unread(Unread),
    /// The cells of a table's row for which its header has no column.
    ExtraCells,
}

impl<'a> Item<'a> {
    /// Its event, if it is one of CommonMark's own.
    pub(super) fn event(&self) -> Option<&Event<'a>> {
        if let Self::Event(event) = self { Some(event) } else { None }
    }
}

/// A code block or a directive.
pub struct Fence {
    /// What follows the opening fence.
    pub info: Range<usize>,
    /// The lines inside, without the prefixes of the lists and quotes around them.
    pub body: Text,
    /// Whether it is made of `:::`.
    pub is_colons: bool,
    /// What ends it.
    pub end: FenceEnd,
}

/// What ends a fence.
#[derive(Clone, Copy, PartialEq)]
pub enum FenceEnd {
    /// Its own closing line.
    Closed,
    /// The end of the text, or of its list item.
    Open,
    /// The closing line of a later fence, which it has taken in.
    Borrowed,
}

/// A parsed text.
pub struct Parsed<'a> {
    /// Each item, with its range in the text.
    pub items: Vec<(Item<'a>, Range<usize>)>,
    /// The links that the text defines.
    pub links: LinkDefinitions,
    /// The hidden values that stand in an item's text. The others stand in a tag, or in a link's
    /// address or title, where the parser has to see them.
    pub found: Vec<Range<usize>>,
}

/// The ranges in which substitutions are left alone: code, math, directives and raw HTML.
pub fn verbatim_ranges(text: &Text, extensions: Extensions) -> Vec<Range<usize>> {
    let disguises = Disguises { extensions, ..Disguises::of(text) };
    let masked = mask::mask(text, &disguises);
    let is_verbatim = |(event, range): &(Event, Range<usize>)| match event {
        Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock)
        | Event::Code(_)
        | Event::InlineMath(_)
        | Event::DisplayMath(_)
        | Event::InlineHtml(_) => true,
        Event::Start(Tag::Heading { .. }) => text.as_bytes()[range.start] == b'%',
        _ => false,
    };
    let events = Parser::new_ext(&masked.copy, options(extensions)).into_offset_iter();
    events.filter(is_verbatim).map(|(_, range)| range).collect()
}

/// Where each directive, label, comment and link to a script starts, once the stray tags of `text` are text.
pub fn active_starts(text: &str, extensions: Extensions) -> Vec<usize> {
    let disguises = Disguises::of_stray_tags(text, extensions);
    let masked = mask::mask(text, &disguises);
    let start = |(event, range): (Event, Range<usize>)| {
        let written = text.get(range.clone())?.trim_start();
        let is_active = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                written.starts_with(':') || info.trim_start().starts_with('{')
            }
            Event::Start(Tag::Heading { .. }) => masked.lines.binary_search(&range.start).is_ok(),
            Event::Start(Tag::Link { dest_url, .. }) => runs_code(&dest_url),
            _ => false,
        };
        is_active.then_some(range.end - written.len())
    };
    events(&masked, &Definitions::default()).filter_map(start).collect()
}

/// What the parser finds in a disguised text. `known` is what other parts have defined.
pub(super) fn events<'a>(
    masked: &'a Masked<'a>,
    known: &Definitions,
) -> OffsetIter<'a, impl BrokenLinkCallback<'a>> {
    let defined_apart = |link: BrokenLink<'a>| {
        // A character beside a label's emphasis may be in disguise.
        let as_written = || {
            let written = masked.original.get(link.span.clone())?.trim_end_matches("[]");
            let label = written.rsplit('[').next()?.strip_suffix(']')?;
            known.link(label).filter(|_| label.contains(['*', '~']))
        };
        let found = known.link(&link.reference).or_else(as_written)?;
        Some((found.address.clone().into(), found.title.clone().into()))
    };
    let (options, callback) = (options(masked.disguises.extensions), Some(defined_apart));
    Parser::new_with_broken_link_callback(&masked.copy, options, callback).into_offset_iter()
}

/// Parses `text`, of which `masked` is the disguise. `known` is what other parts have defined.
pub fn parse<'a>(text: &'a Text, masked: &'a Masked<'a>, known: &Definitions) -> Parsed<'a> {
    let events = events(masked, known);
    let links = link_definitions(text, events.reference_definitions());
    let items = Vec::with_capacity((text.len() / 10).min(1 << 16));
    let mut reader = ItemReader { text, masked, events, items, found: Vec::new() };
    while let Some((event, range)) = reader.events.next() {
        reader.event(event, range);
    }
    let items = extensions::read(reader.items, masked.original, masked.disguises.extensions);
    Parsed { items, links, found: reader.found }
}

struct ItemReader<'a, F> {
    text: &'a Text,
    masked: &'a Masked<'a>,
    events: OffsetIter<'a, F>,
    items: Vec<(Item<'a>, Range<usize>)>,
    found: Vec<Range<usize>>,
}

impl<'a, F: BrokenLinkCallback<'a>> ItemReader<'a, F> {
    fn event(&mut self, event: Event<'a>, range: Range<usize>) {
        let item = match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                Item::Fence(Box::new(self.fence(&kind, range.clone())))
            }
            Event::Start(Tag::HtmlBlock) => Item::HtmlBlock(Box::new(self.block_text(true).0)),
            // A value that is placed inside a tag is not found, and so is parsed as it is.
            Event::InlineHtml(html) => {
                let html = Item::InlineHtml(Box::new(self.inline_html(&html, &range)));
                return self.items.push((html, range));
            }
            Event::Start(Tag::Heading { .. })
                if self.masked.lines.binary_search(&range.start).is_ok() =>
            {
                self.events.find(|(event, _)| matches!(event, Event::End(TagEnd::Heading(_))));
                match self.masked.original.get(range.clone()).and_then(mask::label) {
                    Some(name) => Item::Label(name),
                    None => return,
                }
            }
            Event::Code(content) => return self.code_span(content, range),
            Event::InlineMath(source) => {
                Item::Event(Event::InlineMath(self.undisguised(source, &range)))
            }
            Event::DisplayMath(source) => {
                Item::Event(Event::DisplayMath(self.undisguised(source, &range)))
            }
            Event::Text(words) => return self.words(words, range),
            Event::End(TagEnd::TableRow) => {
                self.extra_cells(range.end);
                return self.items.push((Item::Event(event), range));
            }
            other => return self.items.push((Item::Event(other), range)),
        };
        self.found.extend_from_slice(self.masked.hidden_within(&range));
        self.items.push((item, range));
    }

    /// Whether `seen` is the masked copy at `range`, and so stands for the original there.
    fn is_as_written(&self, seen: &str, range: &Range<usize>) -> bool {
        self.masked.copy.get(range.clone()) == Some(seen) && self.text.get(range.clone()).is_some()
    }

    fn words(&mut self, words: CowStr<'a>, range: Range<usize>) {
        if &*words == "]" && self.footnote(range.end) {
            return;
        }
        if !self.masked.is_changed() || !self.is_as_written(&words, &range) {
            return self.items.push((Item::Event(Event::Text(words)), range));
        }
        let mut done = range.start;
        for hidden in self.masked.hidden_within(&range) {
            self.original_words(done..hidden.start);
            self.items.push((Item::Placed, hidden.clone()));
            self.found.push(hidden.clone());
            done = hidden.end;
        }
        self.original_words(done..range.end);
    }

    fn original_words(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            let words = CowStr::Borrowed(&self.masked.original[range.clone()]);
            self.items.push((Item::Event(Event::Text(words)), range));
        }
    }

    /// The formula at `range`, from the original if any of it was disguised.
    fn undisguised(&self, formula: CowStr<'a>, range: &Range<usize>) -> CowStr<'a> {
        match self.masked.original.get(range.clone()) {
            Some(written) if self.masked.copy.get(range.clone()) != Some(written) => {
                written.trim_matches('$').into()
            }
            _ => formula,
        }
    }

    /// A tag as it is written, without the prefixes of the lists and quotes around its later lines.
    fn inline_html(&self, html: &str, range: &Range<usize>) -> Text {
        let mut tag = Text::default();
        for line in self.masked.lines_of_tag(html, range) {
            push_html(&mut tag, self.text, line, &self.masked.disguises.brackets);
        }
        tag
    }

    /// The content of a code or HTML block without its containers' prefixes, and where it ends.
    fn block_text(&mut self, is_html: bool) -> (Text, usize) {
        let (mut body, mut end) = (Text::default(), 0);
        while let Some((Event::Text(piece) | Event::Html(piece), range)) = self.events.next() {
            end = range.end;
            match self.is_as_written(&piece, &range) {
                true if is_html => {
                    push_html(&mut body, self.text, range, &self.masked.disguises.brackets)
                }
                true => body.push(self.text, range),
                false => body.push_glue(&piece),
            }
        }
        (body, end)
    }

    fn fence(&mut self, kind: &CodeBlockKind, range: Range<usize>) -> Fence {
        let (body, body_end) = self.block_text(false);
        let masked = self.masked.copy.get(range.clone()).unwrap_or_default();
        let opening_end = range.start + masked.find('\n').unwrap_or(masked.len());
        let opening = self.masked.original.get(range.start..opening_end).unwrap_or_default();
        let marker = opening.trim_start().chars().next().filter(|_| kind.is_fenced());
        let Some(marker) = marker else {
            return Fence { info: 0..0, body, is_colons: false, end: FenceEnd::Closed };
        };
        let info = self.text.range_of(opening.trim_start().trim_start_matches(marker).trim());
        let after = self.masked.copy.get(body_end.max(opening_end)..range.end).unwrap_or_default();
        let opening = opening.trim_start();
        let run = opening.strip_suffix(opening.trim_start_matches(marker)).unwrap_or(opening);
        let is_opening = |line: &str| {
            let info = line.strip_prefix(run).filter(|info| !info.contains(marker));
            info.is_some_and(|info| info.starts_with(|c: char| c == '{' || c.is_alphabetic()))
        };
        let end = match after.contains(['`', '~']) {
            false => FenceEnd::Open,
            true if marker != ':' && body.lines().any(is_opening) => FenceEnd::Borrowed,
            true => FenceEnd::Closed,
        };
        Fence { info, body, is_colons: marker == ':', end }
    }

    /// The parser drops what follows a row's last cell.
    fn extra_cells(&mut self, row_end: usize) {
        let cells_end = self.items.last().map_or(row_end, |(_, cell)| cell.end);
        let rest = self.masked.original.get(cells_end..row_end).unwrap_or_default();
        let extra = rest.trim_matches(|c: char| c == '|' || c.is_whitespace());
        if !extra.is_empty() {
            self.items.push((Item::ExtraCells, self.text.range_of(extra)));
        }
    }

    /// Takes back the plain text from `start` on, which turns out to be markup.
    fn take_back(&mut self, start: usize) {
        while let Some((Item::Event(Event::Text(text)), range)) = self.items.last_mut() {
            if range.start < start {
                if range.end > start {
                    let kept =
                        text.floor_char_boundary(text.len().saturating_sub(range.end - start));
                    *text = text[..kept].to_owned().into();
                    range.end = start;
                }
                return;
            }
            self.items.pop();
        }
    }

    /// A role is a code span that follows `{name}`.
    fn code_span(&mut self, mut content: CowStr<'a>, range: Range<usize>) {
        let written = self.masked.original.get(range.clone()).unwrap_or_default();
        if self.masked.copy.get(range.clone()) != Some(written) {
            let lines: Vec<&str> = written.trim_matches('`').lines().map(str::trim).collect();
            content = lines.join(" ").into();
            self.found.extend_from_slice(self.masked.hidden_within(&range));
        }
        let before = self.masked.copy.get(..range.start).unwrap_or_default();
        let role = before.strip_suffix('}').and_then(|inside| {
            let outside =
                inside.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "-_+:".contains(c));
            let name = self.masked.original.get(outside.len()..inside.len())?;
            let is_role = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && !outside.strip_suffix('{')?.ends_with('\\');
            is_role.then(|| (name, outside.len() - 1))
        });
        match role {
            Some((name, start)) => {
                self.take_back(start);
                self.items.push((Item::Role { name, content }, start..range.end));
            }
            None => self.items.push((Item::Event(Event::Code(content)), range)),
        }
    }

    /// Makes a reference of a `[^label]` that the parser left as text, since it is defined in
    /// another part of the page, or nowhere. Says whether the `]` before `end` closes one.
    fn footnote(&mut self, end: usize) -> bool {
        let original = self.masked.original;
        let last_words = self.items.iter().rev().take(8).map_while(|(item, range)| match item {
            Item::Event(Event::Text(words)) => Some((&**words, range.start)),
            _ => None,
        });
        let Some((_, start)) = last_words.into_iter().find(|(words, _)| *words == "[") else {
            return false;
        };
        let label = original.get(start..end).and_then(footnote_label).unwrap_or_default();
        if label.trim().is_empty()
            || label.len() + 3 != end - start
            || original[..start].ends_with('\\')
        {
            return false;
        }
        self.take_back(start);
        self.items.push((Item::Event(Event::FootnoteReference(label.into())), start..end));
        true
    }
}
