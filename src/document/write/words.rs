//! Writes what a reader would read, for search, for the reading time and for titles.

use std::ops::Range;

use crate::document::anchors::Heading;
use crate::document::tree::{ContainerKind, Definition, HtmlPart, Mark, Node};
use crate::document::{Document, Footnote, KeptSections};

/// A document's words, with one space between blocks.
#[derive(Default)]
pub struct Words {
    /// All of them.
    pub text: String,
    /// The range of each heading in `text`, and its position in the document's headings.
    pub headings: Vec<(Range<usize>, usize)>,
}

/// The words of a whole document.
pub fn words(document: &Document) -> Words {
    let (footnotes, headings) = (&document.footnotes, &document.headings);
    let mut writer = WordWriter { out: Words::default(), footnotes, headings };
    writer.nodes(&document.nodes);
    writer.out
}

/// A heading or a caption without its markup.
pub fn plain_text(nodes: &[Node]) -> String {
    words_of(nodes.iter()).trim().to_owned()
}

/// The words of nodes that refer to nothing in their document.
pub(super) fn words_of<'a>(nodes: impl Iterator<Item = &'a Node>) -> String {
    let mut writer = WordWriter { out: Words::default(), footnotes: &[], headings: &[] };
    nodes.for_each(|node| writer.node(node));
    writer.out.text
}

struct WordWriter<'a> {
    out: Words,
    footnotes: &'a [Footnote],
    headings: &'a [Heading],
}

impl WordWriter<'_> {
    fn space(&mut self) {
        if !self.out.text.ends_with(' ') {
            self.out.text.push(' ');
        }
    }

    fn block(&mut self, nodes: &[Node]) {
        if !self.out.text.is_empty() {
            self.space();
        }
        self.nodes(nodes);
        self.space();
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            self.node(node);
        }
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Text(words) | Node::Code(words) => self.out.text.push_str(words),
            Node::Abbreviation(abbreviation) => self.out.text.push_str(&abbreviation.0),
            Node::SoftBreak | Node::LineBreak | Node::Rule => self.space(),
            Node::Styled(_, children) => self.nodes(children),
            Node::Span(span) => self.nodes(&span.children),
            Node::Badge(badge) => self.nodes(&badge.children),
            Node::Math(math) if math.is_block => self.block(&[Node::text(&math.latex)]),
            Node::Math(math) => self.out.text.push_str(&math.latex),
            Node::Link(link) => self.nodes(&link.children),
            Node::Mark(Mark::Badge(badge)) => {
                self.space();
                self.out.text.push_str(&badge.1);
            }
            Node::FootnoteMark(at) => {
                if let Some(Footnote { label, number: None, .. }) = self.footnotes.get(*at) {
                    self.out.text.extend(["[^", label, "]"]);
                }
            }
            Node::Html(html) => html.parts.iter().for_each(|part| self.html_part(part)),
            Node::Paragraph(children) | Node::Quote(children) | Node::Footnote(_, children) => {
                self.block(children)
            }
            Node::Heading(at, children) => self.heading(*at, children),
            Node::Entries(entries) => self.out.text.push_str(&entries.words),
            Node::Sections(kept) => self.kept_sections(kept),
            Node::List(list) => list.items.iter().for_each(|item| self.block(item)),
            Node::Definitions(parts) | Node::KeyFacts(parts) => {
                for Definition::Term(children) | Definition::Meaning(children) in parts {
                    self.block(children);
                }
            }
            Node::CodeBlock(block) => {
                self.block(block.caption.as_deref().unwrap_or_default());
                for word in block.code.split_ascii_whitespace() {
                    self.out.text.extend([word, " "]);
                }
            }
            Node::Table(table) => {
                let cells = table.cells().map(|cell| &cell.children);
                cells.chain(&table.notes).for_each(|nodes| self.block(nodes));
            }
            Node::Container(container) => {
                if let ContainerKind::Card(card) = &container.kind {
                    self.block(&card.header);
                }
                self.block(&container.title);
                self.block(&container.children);
            }
            Node::Names(names) => {
                self.space();
                names.rows.iter().flatten().for_each(|name| self.out.text.extend([name, " "]));
            }
            Node::TitleOf(_) | Node::Toctree(_) | Node::Label(_) | Node::Mark(_) => {}
            Node::Chart(_) | Node::Image(_) | Node::Icon(_) | Node::Checkbox(_) => {}
        }
    }

    fn heading(&mut self, at: usize, children: &[Node]) {
        self.space();
        let start = self.out.text.len();
        match self.headings.get(at) {
            Some(heading) if children.is_empty() => self.out.text.push_str(&heading.text),
            _ => self.nodes(children),
        }
        self.out.headings.push((start..self.out.text.len(), at));
        self.space();
    }

    fn kept_sections(&mut self, kept: &KeptSections) {
        let own = kept.words.get_or_init(|| {
            let mut writer = WordWriter { out: Words::default(), ..*self };
            writer.nodes(&kept.nodes);
            writer.out
        });
        // They start with a heading, and so with a space.
        self.out.text.truncate(self.out.text.len() - usize::from(self.out.text.ends_with(' ')));
        let start = self.out.text.len();
        let moved = |(range, at): &(Range<usize>, _)| (start + range.start..start + range.end, *at);
        self.out.headings.extend(own.headings.iter().map(moved));
        self.out.text += &own.text;
    }

    fn html_part(&mut self, part: &HtmlPart) {
        match part {
            HtmlPart::Words(words) => {
                if words.starts_with(' ') {
                    self.space();
                }
                self.out.text.push_str(words.trim_start_matches(' '));
            }
            HtmlPart::Nodes(nodes) => self.nodes(nodes),
            HtmlPart::Markup(_) | HtmlPart::Address(..) => {}
            HtmlPart::TableStart | HtmlPart::TableEnd => {}
        }
    }
}
