//! Joins the pieces of raw HTML among some nodes into whole elements.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::base::text::escape;
use crate::document::Address;
use crate::document::tree::{HtmlPart, Node, RawHtml};

/// Elements that are whole with one tag.
pub(super) const VOID: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];
/// The elements are walked by recursion. The tags of any that lie deeper are dropped.
const DEEPEST: usize = 64;
/// The tag that stands for nodes, and the start of an attribute that stands for an address, while
/// the markup around them is tokenized.
const STAND_IN: &str = "relbook-part";

/// A part of an element's content.
pub(super) enum Piece {
    Element(Element),
    /// Text in the HTML, with its entities decoded.
    Text(String),
    /// A node that was no HTML.
    Node(Node),
}

/// An element, with its content.
#[derive(Default)]
pub(super) struct Element {
    /// In lower case.
    pub(super) tag: String,
    pub(super) attributes: Vec<(String, String)>,
    /// The attributes that hold an address.
    pub(super) addresses: Vec<(&'static str, Address)>,
    /// Whether it was opened in a block of HTML, and not within a line.
    pub(super) is_in_block: bool,
    pub(super) children: Vec<Piece>,
}

impl Element {
    /// The value of an attribute that holds no address.
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, _)| other == name).map(|(_, value)| &**value)
    }

    /// The value of an attribute that holds a whole number.
    pub(super) fn number(&self, name: &str) -> Option<usize> {
        self.attribute(name)?.trim().parse().ok()
    }

    /// Its class names.
    pub(super) fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").unwrap_or_default().split_whitespace()
    }
}

/// The nodes as pieces. An element that is never closed ends with them, and a closing tag that
/// closes nothing is dropped, as comments are.
pub(super) fn parse(nodes: Vec<Node>) -> Vec<Piece> {
    let mut builder = TreeBuilder { open: vec![Element::default()] };
    for node in nodes {
        match node {
            Node::Html(html) => builder.html(*html),
            other => builder.push(Piece::Node(other)),
        }
    }
    builder.close_from(1);
    builder.open.remove(0).children
}

struct TreeBuilder {
    /// Outermost first. The first stands for the nodes' parent.
    open: Vec<Element>,
}

impl TreeBuilder {
    fn push(&mut self, piece: Piece) {
        if let Some(parent) = self.open.last_mut() {
            parent.children.push(piece);
        }
    }

    /// Closes the open element at `position`, and those inside it.
    fn close_from(&mut self, position: usize) {
        while self.open.len() > position
            && let Some(element) = self.open.pop()
        {
            self.push(Piece::Element(element));
        }
    }

    fn html(&mut self, html: RawHtml) {
        let (mut markup, mut addresses, mut placed) = (String::new(), Vec::new(), Vec::new());
        for part in html.parts {
            match part {
                HtmlPart::Markup(text) => markup += &text,
                HtmlPart::Id(id) => markup += &format!(" id=\"{}\"", escape(&id)),
                HtmlPart::Address(name, address) => {
                    markup += &format!(" {STAND_IN}-{name}=\"{}\"", addresses.len());
                    addresses.push((name, address));
                }
                HtmlPart::Nodes(nodes) => {
                    markup += &format!("<{STAND_IN}>");
                    placed.push(nodes);
                }
                HtmlPart::Words(_) | HtmlPart::TableStart | HtmlPart::TableEnd => {}
            }
        }
        let (mut placed, mut emitter) = (placed.into_iter(), DefaultEmitter::default());
        emitter.naively_switch_states(true);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        for token in Tokenizer::new_with_emitter(&markup, emitter).flatten() {
            match token {
                Token::StartTag(tag) if text(&tag.name) == STAND_IN => placed
                    .next()
                    .into_iter()
                    .flatten()
                    .for_each(|node| self.push(Piece::Node(node))),
                Token::StartTag(tag) => self.start(&tag, &addresses, html.is_block),
                Token::EndTag(tag) => {
                    let name = text(&tag.name);
                    if let Some(position) =
                        self.open.iter().rposition(|element| element.tag == name)
                    {
                        self.close_from(position);
                    }
                }
                // A `<textarea>` holds a stand-in as text.
                Token::String(words) => {
                    for (number, words) in text(&words).split(&format!("<{STAND_IN}>")).enumerate()
                    {
                        let nodes = if number > 0 { placed.next() } else { None };
                        nodes.into_iter().flatten().for_each(|node| self.push(Piece::Node(node)));
                        self.push(Piece::Text(words.into()));
                    }
                }
                _ => {}
            }
        }
    }

    fn start(
        &mut self,
        tag: &StartTag<()>,
        addresses: &[(&'static str, Address)],
        is_in_block: bool,
    ) {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut element = Element { tag: text(&tag.name), is_in_block, ..Element::default() };
        for (name, value) in &tag.attributes {
            let (name, value) = (text(name), text(value));
            match value
                .parse()
                .ok()
                .filter(|_| name.starts_with(STAND_IN))
                .and_then(|at: usize| addresses.get(at))
            {
                Some(address) => element.addresses.push(address.clone()),
                None => element.attributes.push((name, value)),
            }
        }
        self.close_sibling(&element.tag);
        if tag.self_closing || VOID.contains(&&*element.tag) {
            self.push(Piece::Element(element));
        } else if self.open.len() < DEEPEST {
            self.open.push(element);
        }
    }

    /// Some elements need no closing tag, and end where the next of their kind starts.
    fn close_sibling(&mut self, tag: &str) {
        let (siblings, parents): (&[&str], &[&str]) = match tag {
            "li" => (&["li"], &["ul", "ol"]),
            "dt" | "dd" => (&["dt", "dd"], &["dl"]),
            "td" | "th" => (&["td", "th"], &["tr", "table"]),
            "tr" => (&["tr"], &["table"]),
            "tbody" | "tfoot" => (&["thead", "tbody"], &["table"]),
            "p" => (&["p"], &["td", "th", "li", "div"]),
            _ => return,
        };
        let is_bound = |element: &Element| {
            siblings.contains(&&*element.tag) || parents.contains(&&*element.tag)
        };
        if let Some(position) = self
            .open
            .iter()
            .rposition(is_bound)
            .filter(|at| siblings.contains(&&*self.open[*at].tag))
        {
            self.close_from(position);
        }
    }
}
