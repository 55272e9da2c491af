//! Makes a page fit to be read away from the site, with none of its styles and scripts.
//!
//! The raw HTML of a site's pages and templates becomes ordinary nodes wherever there are nodes
//! for it. A Markdown writer can then write its links as links, which the next tool will adjust.

mod elements;
mod nodes;
mod raw;
mod tables;

use super::anchors::Heading;
use super::tree::{Container, ContainerKind, Definition, HtmlPart, Hyperlink, Look, Node};
use super::{Address, Document};
use crate::say;
use crate::template::Widget;
use nodes::Converter;

/// What only the site can say of a page.
pub struct Surroundings<'a> {
    /// Its title.
    pub title: &'a str,
    /// Its whole address on the site, if the site has a `url`.
    pub url: Option<String>,
    /// The blocks that stand for its toctree at this position.
    pub toctree: &'a dyn Fn(usize) -> Vec<Node>,
}

/// Rewrites `document`. Says whether a part of it works only on the site.
pub fn make(document: &mut Document, around: &Surroundings) -> bool {
    let (words, mut has_widget) = (&document.words, false);
    let mut converter =
        Converter { labels: &mut document.labels, unnamed_link: say!(words, "unnamed-link") };
    let mut link_to = |widget: &Widget| {
        has_widget = true;
        let text = vec![Node::Text(words.say(&format!("widget-{}", widget.name), &[]))];
        Some(Node::Paragraph(vec![Hyperlink::node(Address::Outside(around.url.clone()?), text)]))
    };
    rewrite(&mut document.nodes, &mut converter, around, &mut link_to);
    let first_level = document.nodes.iter().find_map(|node| match node {
        Node::Heading(at, _) => Some(document.headings[*at].level),
        _ => None,
    });
    if first_level != Some(1) {
        document.nodes.insert(
            0,
            Node::Heading(document.headings.len(), vec![Node::Text(around.title.into())]),
        );
        document.headings_mut().push(Heading {
            level: 1,
            text: around.title.into(),
            ..Heading::default()
        });
    }
    has_widget
}

/// `link_to` gives the paragraph that leads to a widget on the site.
fn rewrite(
    nodes: &mut Vec<Node>,
    converter: &mut Converter,
    around: &Surroundings,
    link_to: &mut dyn FnMut(&Widget) -> Option<Node>,
) {
    for node in nodes.iter_mut() {
        for children in child_lists(node) {
            rewrite(children, converter, around, link_to);
        }
        match node {
            Node::Toctree(at) => *node = division((around.toctree)(*at)),
            Node::Container(container) if let ContainerKind::Widget(widget) = &container.kind => {
                container.children.splice(..0, link_to(widget));
            }
            Node::Paragraph(children) if children.iter().any(Node::is_block) => {
                *node = division(std::mem::take(children))
            }
            _ => {}
        }
    }
    if nodes.iter().any(|node| matches!(node, Node::Html(_))) {
        *nodes = converter.convert(elements::parse(std::mem::take(nodes)));
    }
}

fn division(children: Vec<Node>) -> Node {
    Container::node(ContainerKind::Division, Look::default(), Vec::new(), children)
}

/// Each list of nodes that lies directly inside `node`.
fn child_lists(node: &mut Node) -> Vec<&mut Vec<Node>> {
    match node {
        Node::Styled(_, children)
        | Node::Footnote(_, children)
        | Node::Paragraph(children)
        | Node::Heading(_, children)
        | Node::Quote(children) => vec![children],
        Node::Span(span) => vec![&mut span.children],
        Node::Link(link) => vec![&mut link.children],
        Node::List(list) => list.items.iter_mut().collect(),
        Node::Definitions(parts) => parts
            .iter_mut()
            .map(|(Definition::Term(nodes) | Definition::Meaning(nodes))| nodes)
            .collect(),
        Node::CodeBlock(block) => block.caption.iter_mut().collect(),
        Node::Table(table) => {
            let cells = table.head.iter_mut().chain(&mut table.body).flat_map(|row| &mut row.cells);
            cells.map(|cell| &mut cell.children).chain(&mut table.notes).collect()
        }
        Node::Container(container) => {
            let mut lists = vec![&mut container.title, &mut container.children];
            if let ContainerKind::Card(card) = &mut container.kind {
                lists.push(&mut card.header);
            }
            lists
        }
        Node::Html(html) => {
            let placed = html.parts.iter_mut().filter_map(|part| match part {
                HtmlPart::Nodes(nodes) => Some(nodes),
                _ => None,
            });
            placed.collect()
        }
        _ => Vec::new(),
    }
}
