//! Makes a page fit to be read away from the site, with none of its styles and scripts.
//!
//! The raw HTML of a site's pages and templates becomes ordinary nodes wherever there are nodes
//! for it. A Markdown writer can then write its links as links, which the next tool will adjust.

mod elements;
mod nodes;
mod raw;
mod tables;

use super::anchors::{Heading, Label};
use super::tree::{Container, ContainerKind, Hyperlink, Look, Node};
use super::{Address, Document};
use crate::input::words::Words;

/// What only the site can say of a page.
pub struct Surroundings<'a> {
    /// Its title.
    pub title: &'a str,
    /// Its whole address on the site, if the site has a `url`.
    pub url: Option<String>,
    /// The blocks that stand for its toctree at this position.
    pub toctree: &'a dyn Fn(usize) -> Vec<Node>,
}

/// Converts the nodes of one page.
struct Converter<'a> {
    around: &'a Surroundings<'a>,
    words: &'a Words,
    /// The page's labels, to which each id is added.
    labels: &'a mut Vec<Label>,
    has_widget: bool,
}

/// Rewrites `document`. Says whether a part of it works only on the site.
pub fn make(document: &mut Document, around: &Surroundings) -> bool {
    let Document { nodes, words, labels, .. } = document;
    let mut converter = Converter { around, words, labels, has_widget: false };
    converter.rewrite(nodes);
    let has_widget = converter.has_widget;
    let first_level = document.nodes.iter().find_map(|node| match node {
        Node::Heading(at, _) => Some(document.headings[*at].level),
        _ => None,
    });
    if first_level != Some(1) {
        document.nodes.insert(0, Node::Heading(document.headings.len(), Vec::new()));
        let title = Heading { level: 1, text: around.title.into(), ..Heading::default() };
        document.headings_mut().push(title);
    }
    has_widget
}

impl Converter<'_> {
    fn rewrite(&mut self, nodes: &mut Vec<Node>) {
        for node in nodes.iter_mut() {
            node.child_lists().into_iter().for_each(|children| self.rewrite(children));
            match node {
                Node::Toctree(at) => *node = division((self.around.toctree)(*at)),
                Node::Container(container)
                    if let ContainerKind::Widget(widget) = &container.kind =>
                {
                    container.children.splice(..0, self.link_to_site(widget.name));
                }
                Node::Paragraph(children) if children.iter().any(Node::is_block) => {
                    *node = division(std::mem::take(children))
                }
                _ => {}
            }
        }
        if nodes.iter().any(|node| matches!(node, Node::Html(_))) {
            *nodes = self.convert(elements::parse(std::mem::take(nodes)));
        }
    }

    /// The paragraph that leads to a widget on the site, if the site has an address.
    fn link_to_site(&mut self, widget: &str) -> Option<Node> {
        self.has_widget = true;
        let address = Address::Outside(self.around.url.clone()?);
        let text = Node::text(self.words.say(&format!("widget-{widget}"), &[]));
        Some(Node::Paragraph(vec![Hyperlink::node(address, vec![text])]))
    }
}

fn division(children: Vec<Node>) -> Node {
    Container::division(Look::default(), children)
}
