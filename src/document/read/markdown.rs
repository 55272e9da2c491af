//! Parses a text, and makes nodes of CommonMark's own elements.

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

use super::items::{Items, Place, Run};
use super::links::{MarkdownLink, Target};
use super::{PageReader, attributes, slips};
use crate::base::memo::report;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::Text;
use crate::document::LinkKind;
use crate::document::anchors::{Heading, LabelKind};
use crate::document::tree::{
    Align, Cell, Definition, Hyperlink, List, Node, Row, Style, Table, push_text,
};
use crate::document::write::plain_text;
use crate::input::myst::{self, Disguises, Item, Parsed};
use crate::template::Part;

/// Put before text that must be read as one paragraph, and dropped again. It is punctuation, so
/// emphasis can start right after it.
const LINE_GUARD: &str = "&#46;";

impl PageReader {
    /// Reads blocks, after their substitutions.
    pub(super) fn markdown(&mut self, text: &Text) -> Vec<Node> {
        let substituted = self.substitute(text);
        self.blocks(substituted.as_ref().unwrap_or(text))
    }

    /// The same text if it has no substitutions.
    pub(super) fn substituted(&mut self, text: &Text) -> Text {
        self.substitute(text).unwrap_or_else(|| text.clone())
    }

    /// Reads blocks whose substitutions are done.
    pub(super) fn blocks(&mut self, text: &Text) -> Vec<Node> {
        self.parse(text, |reader, parsed, text| {
            reader.children(&mut Items::new(text, parsed.links, parsed.items), Place::Blocks)
        })
    }

    /// Reads a title or a caption whose substitutions are done. Nothing in it starts a block.
    pub(super) fn line(&mut self, text: &Text, place: Place) -> Vec<Node> {
        if text.is_empty() {
            return Vec::new();
        }
        self.parse(&guarded(text), |reader, parsed, text| {
            let items = without_guard(parsed.items);
            reader.children(&mut Items::new(text, parsed.links, items), place)
        })
    }

    /// Parses `text`, and has `read` make nodes of that.
    pub(super) fn parse<T: Default>(
        &mut self,
        text: &Text,
        read: impl for<'a> FnOnce(&mut Self, Parsed<'a>, &'a Text) -> T,
    ) -> T {
        if self.expansion.has_stopped() || text.is_empty() {
            return T::default();
        }
        let disguises = self.disguises(text, Disguises::of(text).hidden);
        let masked = myst::mask(text, &disguises);
        let parsed = myst::parse(text, &masked, &self.definitions);
        if parsed.found.len() == disguises.hidden.len() {
            self.note(text, &masked.copy, &parsed);
            return read(self, parsed, text);
        }
        // The other placed values stand where only their text can count, as in a link's title.
        let disguises = self.disguises(text, parsed.found);
        let masked = myst::mask(text, &disguises);
        let parsed = myst::parse(text, &masked, &self.definitions);
        self.note(text, &masked.copy, &parsed);
        read(self, parsed, text)
    }

    /// What the parser is not to see of `text`: the `hidden` values, and in prose the tags that are text.
    fn disguises(&self, text: &Text, hidden: Vec<Range<usize>>) -> Disguises {
        let extensions = self.sources.config.extensions;
        let mut disguises = Disguises { hidden, extensions, ..Disguises::default() };
        if self.around.prose.is_some() {
            disguises.is_prose = self.is_prose(text, 0);
            disguises.show_stray_tags(text, &self.definitions, |at| self.is_prose(text, at));
        }
        disguises
    }

    /// Takes what `text` defines. `masked` is how the parser saw it, and so has no placed values.
    fn note(&mut self, text: &Text, masked: &str, parsed: &Parsed) {
        self.definitions.note_footnotes(masked);
        self.definitions.add_links(parsed.links.clone());
        slips::check_merge_markers(text, masked, &parsed.items);
    }

    /// Reads up to the end of the element that was just opened.
    pub(super) fn children(&mut self, items: &mut Items, place: Place) -> Vec<Node> {
        let (text, mut nodes) = (items.text, Vec::new());
        // Those that an attribute list has given to the next block.
        let mut classes = Vec::new();
        while !self.expansion.has_stopped() {
            if self.translation.is_some() && !items.is_message {
                nodes.extend(self.message(items, place));
            }
            let Some((item, range)) = items.take() else { break };
            let is_heading = matches!(item, Item::Event(Event::Start(Tag::Heading { .. })));
            let is_transparent =
                matches!(item, Item::Label(_) | Item::Fence(_) | Item::Attributes(..));
            if self.has_waiting_labels() && !is_heading && !is_transparent {
                // A placed list may start with a heading.
                let part = self.part_at(text, range.start);
                if !matches!(part.as_deref(), Some(Part::Sections(..) | Part::Steps(..))) {
                    self.settle_labels();
                }
            }
            let span = || text.span(range.clone());
            let start = nodes.len();
            match item {
                Item::Event(Event::End(_)) => break,
                Item::Event(Event::Start(tag)) => {
                    self.expansion.enter_element(span);
                    self.element(tag, range, items, place, &mut nodes);
                    self.expansion.leave_element();
                }
                // An escaped sign ends its text, so that a writer can keep it from making a mention.
                Item::Event(Event::Text(words)) if is_escaped_sign(&words, text, range.start) => {
                    push_text(&mut nodes, &words[..1]);
                    nodes.push(Node::Text(words[1..].into()));
                }
                Item::Event(Event::Text(words)) => push_text(&mut nodes, &words),
                Item::Event(event) => nodes.extend(self.leaf(event, span, place)),
                Item::Label(name) => nodes.push(self.label(name, span(), LabelKind::Named)),
                Item::Fence(fence) => nodes.extend(self.fence(text, &fence)),
                Item::HtmlBlock(html) => {
                    slips::check_html_is_closed(&html);
                    nodes.push(self.raw_html(&html, true))
                }
                Item::InlineHtml(html) => nodes.push(self.raw_html(&html, false)),
                Item::Role { name, content } => nodes.push(self.role(name, &content, text, range)),
                Item::Placed => nodes.extend(self.placed(text, range, place)),
                Item::Attributes(list, owner) => {
                    let rest = (&mut *items, place);
                    classes.extend(self.attributes(*list, owner, span(), rest, &mut nodes))
                }
                Item::BareAddress(url) => {
                    let target = Target::at(&url, text, range.clone());
                    let address = self.address(LinkKind::Any, &target);
                    nodes.push(Hyperlink::node(address, vec![Node::Text(text[range].into())]));
                }
                Item::Unread(syntax) => report(syntax.problem().at(span())),
                Item::ExtraCells => {}
            }
            if !classes.is_empty()
                && nodes.get(start..).and_then(<[_]>::last).is_some_and(Node::is_block)
            {
                attributes::wrap(&mut nodes, start, &take(&mut classes));
            }
        }
        nodes
    }

    /// The node of an event that has no others inside it.
    fn leaf(&mut self, event: Event, span: impl Fn() -> Span, place: Place) -> Option<Node> {
        Some(match event {
            Event::Code(code) => Node::Code((*code).into()),
            Event::SoftBreak => Node::SoftBreak,
            Event::HardBreak => Node::LineBreak,
            Event::Rule => Node::Rule,
            Event::TaskListMarker(is_ticked) => Node::Checkbox(is_ticked),
            Event::FootnoteReference(label) => self.footnote_mark(&label, span(), place),
            Event::InlineMath(latex) => self.formula(&latex, false, span()),
            Event::DisplayMath(latex) => self.formula(&latex, place == Place::Blocks, span()),
            _ => return None,
        })
    }

    /// Reads the element that `tag` opens, and adds it to `nodes`.
    fn element(
        &mut self,
        tag: Tag,
        range: Range<usize>,
        items: &mut Items,
        place: Place,
        nodes: &mut Vec<Node>,
    ) {
        let inside = place.inside_span();
        let node = match tag {
            Tag::Paragraph if place == Place::Blocks => {
                return push_paragraphs(nodes, self.children(items, place));
            }
            Tag::Paragraph => {
                nodes.extend((!nodes.is_empty()).then_some(Node::SoftBreak));
                return nodes.extend(self.children(items, place));
            }
            Tag::Heading { level, .. } => {
                let (level, is_generated) = (level as usize, items.text.is_generated(range.start));
                let position =
                    self.add_heading(Heading { level, is_generated, ..Heading::default() });
                let children = self.children(items, Place::Heading);
                self.note_translated_titles(items.text, range);
                self.name_heading(position, &plain_text(&children));
                Node::Heading(position, children)
            }
            Tag::BlockQuote(None) => Node::Quote(self.children(items, Place::Blocks)),
            Tag::BlockQuote(Some(kind)) => {
                let children = self.children(items, Place::Blocks);
                super::containers::alert(kind, children, &self.document.words)
            }
            Tag::List(start) => self.list(start, items),
            Tag::DefinitionList => self.definition_list(items),
            Tag::Table(alignments) => {
                items.is_in_table = true;
                let table = self.pipe_table(&alignments, items);
                items.is_in_table = false;
                table
            }
            Tag::FootnoteDefinition(label) => {
                return nodes.extend(self.footnote(&label, items.text.span(range), items));
            }
            Tag::Emphasis => Node::Styled(Style::Emphasis, self.children(items, inside)),
            Tag::Strong => Node::Styled(Style::Strong, self.children(items, inside)),
            Tag::Strikethrough => Node::Styled(Style::Deleted, self.children(items, inside)),
            Tag::Link { link_type, ref dest_url, ref title, ref id }
            | Tag::Image { link_type, ref dest_url, ref title, ref id } => {
                let (target, label, is_empty) = (dest_url, id, items.is_at_end());
                let link = MarkdownLink { link_type, target, title, label, range, is_empty };
                match tag {
                    Tag::Image { .. } => self.markdown_image(&link, items),
                    _ => self.hyperlink(&link, items, inside),
                }
            }
            _ => return nodes.extend(self.children(items, place)),
        };
        nodes.push(node);
    }

    fn list(&mut self, start: Option<u64>, items: &mut Items) -> Node {
        let mut list = List { start, ..List::default() };
        while let Some((Item::Event(Event::Start(Tag::Item)), range)) = items.take() {
            self.expansion.enter_element(|| items.text.span(range));
            list.items.push(self.children(items, Place::Blocks));
            self.expansion.leave_element();
        }
        Node::List(Box::new(list))
    }

    fn definition_list(&mut self, items: &mut Items) -> Node {
        let mut parts = Vec::new();
        while let Some((Item::Event(Event::Start(tag)), _)) = items.take() {
            parts.push(match tag {
                Tag::DefinitionListTitle => Definition::Term(self.children(items, Place::Line)),
                _ => Definition::Meaning(self.children(items, Place::Blocks)),
            });
        }
        Node::Definitions(parts)
    }

    fn pipe_table(&mut self, alignments: &[Alignment], items: &mut Items) -> Node {
        let (mut table, mut row) = (Table::default(), Row::default());
        while let Some((item, range)) = items.take().filter(|_| !self.expansion.has_stopped()) {
            match item {
                Item::Event(Event::Start(Tag::TableCell)) => {
                    let align = match alignments.get(row.cells.len()) {
                        Some(Alignment::Center) => Align::Center,
                        Some(Alignment::Right) => Align::Right,
                        _ => Align::Start,
                    };
                    let children = super::roles::in_cell(self.children(items, Place::Blocks));
                    row.cells.push(Cell { align, ..Cell::new(children, table.head.is_empty()) });
                }
                Item::ExtraCells => {
                    let message =
                        "this row has more cells than its header, and the rest are left out";
                    let help = "write a `|` inside a cell as `\\|`, even in code; or add a column";
                    let problem = Problem::lint(Code::ExtraCell, message).help(help);
                    report(problem.at(items.text.span(range)));
                }
                Item::Event(Event::End(TagEnd::TableHead)) => table.head.push(take(&mut row)),
                Item::Event(Event::End(TagEnd::TableRow)) => table.body.push(take(&mut row)),
                Item::Event(Event::End(_)) => break,
                _ => {}
            }
        }
        Node::Table(Box::new(table))
    }
}

/// `text` as one paragraph, whatever it starts with.
pub(super) fn guarded(text: &Text) -> Text {
    let mut guarded = Text::default();
    guarded.push_glue(LINE_GUARD);
    guarded.push(text, 0..text.len());
    guarded
}

/// The items of such a text, without the guard's own.
pub(super) fn without_guard(mut items: Run) -> Run {
    items.retain(|(item, at)| !(at.start == 0 && matches!(item, Item::Event(Event::Text(_)))));
    items
}

/// Whether `words`, which start at `at` of `text`, start with `\@` or `\#`, or with an entity for one.
fn is_escaped_sign(words: &str, text: &str, at: usize) -> bool {
    let is_escaped = |(before, rest): (&str, &str)| before.ends_with('\\') || rest.starts_with('&');
    words.starts_with(['@', '#']) && text.split_at_checked(at).is_some_and(is_escaped)
}

/// Adds a paragraph. The blocks that were placed in it go between its parts.
fn push_paragraphs(nodes: &mut Vec<Node>, content: Vec<Node>) {
    let is_shown = |line: &[Node]| !line.iter().all(Node::is_blank);
    if !content.iter().any(Node::is_block) && is_shown(&content) {
        return nodes.push(Node::Paragraph(content));
    }
    nodes.reserve(content.len());
    let mut rest = content.into_iter().peekable();
    while rest.peek().is_some() {
        let line = Vec::from_iter(std::iter::from_fn(|| rest.next_if(|node| !node.is_block())));
        let is_kept = |node: &Node| matches!(node, Node::Footnote(..) | Node::Label(_));
        match is_shown(&line) {
            true => nodes.push(Node::Paragraph(line)),
            false => nodes.extend(line.into_iter().filter(is_kept)),
        }
        nodes.extend(rest.next());
    }
}
