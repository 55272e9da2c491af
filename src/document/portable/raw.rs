//! The elements that there is no node for, such as `<video>`. They stay HTML.

use super::Converter;
use super::elements::{Element, Piece};
use crate::base::text::escape;
use crate::document::tree::{HtmlPart, Node, RawHtml};
use crate::input::html::VOID;

/// Elements that are part of a line, even where they are written in a block of HTML.
const WITHIN_A_LINE: [&str; 12] =
    ["abbr", "bdi", "big", "cite", "dfn", "ins", "mark", "q", "samp", "u", "var", "wbr"];

impl Converter<'_> {
    /// Adds an element as raw HTML. One that is part of a line has ordinary nodes between its tags.
    pub(super) fn keep_raw(&mut self, mut element: Element, nodes: &mut Vec<Node>) {
        let html = |parts, is_block| Node::Html(Box::new(RawHtml { parts, is_block }));
        if element.is_in_block && !WITHIN_A_LINE.contains(&&*element.tag) {
            let parts = self.parts(element, false, nodes);
            return nodes.push(html(parts, true));
        }
        self.keep_names(&element, false, nodes);
        let (opening, closing) = tags_of(&mut element);
        nodes.push(html(opening, false));
        nodes.extend(self.convert(element.children));
        nodes.push(html(vec![closing], false));
    }

    /// All of an element. The labels for its ids are added to `nodes`. `in_pre` says that its white
    /// space counts.
    fn parts(
        &mut self,
        mut element: Element,
        in_pre: bool,
        nodes: &mut Vec<Node>,
    ) -> Vec<HtmlPart> {
        self.keep_names(&element, false, nodes);
        let (mut parts, closing) = tags_of(&mut element);
        let in_pre = in_pre || matches!(&*element.tag, "pre" | "textarea");
        let is_code = matches!(&*element.tag, "script" | "style");
        // An empty line would end the block of HTML.
        let line_end = if in_pre { "&#10;" } else { " " };
        let markup_of = |text: &str| HtmlPart::Markup(escape(text).replace('\n', line_end));
        for piece in element.children {
            match piece {
                Piece::Element(inner) => parts.extend(self.parts(inner, in_pre, nodes)),
                Piece::Text(code) if is_code => parts.push(HtmlPart::Markup(code)),
                Piece::Text(text) => parts.push(markup_of(&text)),
                Piece::Node(Node::Text(text)) => parts.push(markup_of(&text)),
                Piece::Node(node) => match parts.last_mut() {
                    Some(HtmlPart::Nodes(nodes)) => nodes.push(node),
                    _ => parts.push(HtmlPart::Nodes(vec![node])),
                },
            }
        }
        parts.push(closing);
        parts
    }
}

/// The opening tag, which takes the element's addresses, and the closing one.
fn tags_of(Element { tag, attributes, addresses, .. }: &mut Element) -> (Vec<HtmlPart>, HtmlPart) {
    let spelled = attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value)));
    let start = format!("<{tag}{}", String::from_iter(spelled).replace('\n', " "));
    let mut opening = vec![HtmlPart::Markup(start)];
    opening.extend(addresses.drain(..).map(|(name, address)| HtmlPart::Address(name, address)));
    opening.push(HtmlPart::Markup(">".into()));
    let closing = if VOID.contains(&tag.as_str()) { String::new() } else { format!("</{tag}>") };
    (opening, HtmlPart::Markup(closing))
}
