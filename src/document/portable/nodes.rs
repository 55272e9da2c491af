//! Makes ordinary nodes of HTML's elements.

use super::elements::{Element, Piece};
use super::{Converter, division};
use crate::document::anchors::{Label, LabelKind};
use crate::document::tree::{
    Container, ContainerKind, Definition, Hyperlink, Image, List, Look, Node, Style, push_text,
};
use crate::document::write::plain_text;
use crate::input::words::Words;
use crate::say;

/// The tags that there are nodes for, beside those of styles.
const KNOWN: [&[&str]; 4] = [
    &["a", "img", "br", "code", "tt", "span", "small", "time", "font"],
    &["p", "hr", "blockquote", "ul", "ol", "dl", "details", "table"],
    &["div", "section", "center", "figure", "figcaption"],
    &["h1", "h2", "h3", "h4", "h5", "h6"],
];

fn style_of(tag: &str) -> Option<Style> {
    Some(match tag {
        "em" | "i" => Style::Emphasis,
        "strong" | "b" => Style::Strong,
        "del" | "s" | "strike" => Style::Deleted,
        "kbd" => Style::Keyboard,
        "sub" => Style::Subscript,
        "sup" => Style::Superscript,
        _ => return None,
    })
}

/// Appends text as a browser shows it, with each run of white space as one space.
fn push_words(nodes: &mut Vec<Node>, text: &str) {
    for (position, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
        let has_space = matches!(nodes.last(), Some(Node::Text(last)) if last.ends_with(' '));
        if position > 0 && !has_space {
            push_text(nodes, " ");
        }
        if !word.is_empty() {
            push_text(nodes, word);
        }
    }
}

/// What the theme draws for an element that has no content of its own.
fn drawn(element: &Element) -> Option<Node> {
    const SETTINGS: [&str; 12] =
        ["solid", "regular", "brands", "fw", "xs", "sm", "lg", "xl", "2x", "3x", "spin", "li"];
    let mut icons = element.classes().filter_map(|class| class.strip_prefix("fa-"));
    let name = icons.find(|name| !SETTINGS.contains(name))?;
    element.children.is_empty().then(|| Node::Icon(name.into()))
}

impl Converter<'_> {
    /// The nodes of some content.
    pub(super) fn convert(&mut self, pieces: Vec<Piece>) -> Vec<Node> {
        let mut nodes = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Node(node) => nodes.push(node),
                Piece::Text(text) => push_words(&mut nodes, &text),
                Piece::Element(element) => self.element(element, &mut nodes),
            }
        }
        nodes
    }

    /// Adds a label for each name that links may know an element by. `needs_element` is false if
    /// the element stays as it is, and so keeps its id.
    pub(super) fn keep_names(
        &mut self,
        element: &Element,
        needs_element: bool,
        nodes: &mut Vec<Node>,
    ) {
        let name = element.attribute("name").filter(|_| element.tag == "a");
        for id in element.attribute("id").into_iter().chain(name) {
            nodes.push(Node::Label(self.labels.len()));
            let label = Label::new(id, Default::default(), LabelKind::Anchor);
            self.labels.push(Label { id: id.into(), needs_element, ..label });
        }
    }

    /// Adds the nodes of one element.
    pub(super) fn element(&mut self, mut element: Element, nodes: &mut Vec<Node>) {
        let tag = element.tag.clone();
        if style_of(&tag).is_none() && !KNOWN.iter().any(|tags| tags.contains(&&*tag)) {
            return self.keep_raw(element, nodes);
        }
        self.keep_names(&element, true, nodes);
        if let Some(node) = drawn(&element) {
            return nodes.push(node);
        }
        let pieces = std::mem::take(&mut element.children);
        let node = match &*tag {
            "br" => Node::LineBreak,
            "hr" => Node::Rule,
            "img" => return nodes.extend(image(element)),
            "ul" => self.list(None, pieces),
            "ol" => self.list(Some(element.number("start").unwrap_or(1) as u64), pieces),
            "dl" => Node::Definitions(self.definitions(pieces)),
            "details" => self.dropdown(&element, pieces),
            "table" => self.table(pieces, nodes),
            "div" | "section" | "center" | "figure" | "figcaption" => {
                division(self.convert(pieces))
            }
            "blockquote" => Node::Quote(self.convert(pieces)),
            _ => return nodes.extend(around_words(element, self.convert(pieces), self.words)),
        };
        nodes.push(node);
    }

    /// The content of an element whose own tags are not wanted.
    pub(super) fn content(&mut self, element: Element) -> Vec<Node> {
        let mut nodes = Vec::new();
        self.keep_names(&element, true, &mut nodes);
        nodes.extend(self.convert(element.children));
        nodes
    }

    fn list(&mut self, start: Option<u64>, pieces: Vec<Piece>) -> Node {
        let mut items: Vec<Vec<Node>> = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Element(item) if item.tag == "li" => items.push(self.content(item)),
                Piece::Text(text) if text.trim().is_empty() => {}
                stray => match items.last_mut() {
                    Some(item) => item.extend(self.convert(vec![stray])),
                    None => items.push(self.convert(vec![stray])),
                },
            }
        }
        List::node(start, items)
    }

    fn definitions(&mut self, pieces: Vec<Piece>) -> Vec<Definition> {
        let mut parts = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Element(part) => match &*part.tag {
                    "dt" => parts.push(Definition::Term(self.content(part))),
                    "dd" => parts.push(Definition::Meaning(self.content(part))),
                    "div" => parts.extend(self.definitions(part.children)),
                    _ => parts.push(Definition::Meaning(self.convert(vec![Piece::Element(part)]))),
                },
                Piece::Text(text) if text.trim().is_empty() => {}
                stray => parts.push(Definition::Meaning(self.convert(vec![stray]))),
            }
        }
        parts
    }

    fn dropdown(&mut self, element: &Element, mut pieces: Vec<Piece>) -> Node {
        let is_summary = |it: &mut Piece| matches!(it, Piece::Element(it) if it.tag == "summary");
        let summary = pieces.extract_if(.., is_summary).next();
        let mut title = match summary {
            Some(Piece::Element(summary)) => self.content(summary),
            _ => Vec::new(),
        };
        if title.iter().any(Node::is_block) {
            title = vec![Node::text(plain_text(&title))];
        }
        let kind = ContainerKind::Dropdown { is_open: element.attribute("open").is_some() };
        Container::node(kind, Look::default(), title, self.convert(pieces))
    }
}

fn image(mut element: Element) -> Option<Node> {
    let source = element.addresses.pop()?.1;
    let size = |name| element.number(name).map(|pixels| format!("{name}:{pixels}px;"));
    let style = ["width", "height"].into_iter().filter_map(size).collect();
    let look = Look { style, ..Look::default() };
    let [alt, title] = ["alt", "title"].map(|name| element.attribute(name).unwrap_or("").into());
    Some(Node::Image(Box::new(Image { source, alt, title, look })))
}

/// The nodes of an element that is meant to hold a line. If it holds blocks, it gives way to them,
/// and a link follows them.
fn around_words(mut element: Element, mut children: Vec<Node>, words: &Words) -> Vec<Node> {
    let address = element.addresses.pop().map(|(_, address)| address);
    if children.iter().any(Node::is_block) {
        let name = vec![Node::text(say!(words, "unnamed-link"))];
        children.extend(address.map(|address| Hyperlink::node(address, name)));
        return vec![division(children)];
    }
    let title = element.attribute("title").unwrap_or_default();
    let is_plain = children.iter().all(|node| matches!(node, Node::Text(_)));
    vec![match &*element.tag {
        _ if let Some(address) = address => Hyperlink::titled(address, title, children),
        tag if let Some(style) = style_of(tag) => Node::Styled(style, children),
        tag if tag.starts_with('h') => {
            Container::node(ContainerKind::Rubric, Look::default(), children, Vec::new())
        }
        "p" => Node::Paragraph(children),
        "code" | "tt" if is_plain && !children.is_empty() => {
            Node::Code(plain_text(&children).into())
        }
        _ => return children,
    }]
}
