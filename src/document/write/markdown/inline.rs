//! The parts of a line as Markdown.

use pulldown_cmark::{Event, Parser, Tag};

use super::escape::destination;
use super::{Dialect, MarkdownWriter, backticks};
use crate::base::text::{escape, whole_lines};
use crate::document::tree::{HtmlPart, Image, Node, RawHtml, Style};
use crate::document::write::html::tags_of;
use crate::document::{Address, is_external};

impl MarkdownWriter<'_> {
    /// The content of a paragraph, a heading or a cell.
    pub(super) fn inline(&mut self, nodes: &[Node]) -> String {
        let mut out = String::new();
        self.append(&mut out, nodes);
        match self.in_cell || self.in_heading {
            true => out.trim_ascii().into(),
            false => whole_lines(out.trim_ascii()).flat_map(|line| [guard(line), line]).collect(),
        }
    }

    /// A title as a line in bold, or nothing if there is none.
    pub(super) fn bold(&mut self, title: &[Node]) -> String {
        let mut out = String::new();
        self.styled(&mut out, Style::Strong, title, None);
        out
    }

    /// Appends nodes to the line in `out`.
    pub(super) fn append(&mut self, out: &mut String, nodes: &[Node]) {
        for (at, node) in nodes.iter().enumerate() {
            self.node(out, node, nodes.get(at + 1));
        }
    }

    /// Nodes that do not start their line, and so need no escape for that.
    pub(super) fn part_of_line(&mut self, nodes: &[Node]) -> String {
        let mut out = String::from("[");
        self.append(&mut out, nodes);
        out.split_off(1)
    }

    /// The text of a link or an image.
    pub(super) fn link_text(&mut self, nodes: &[Node]) -> String {
        let outside = std::mem::replace(&mut self.in_link, true);
        let text = self.part_of_line(nodes);
        self.in_link = outside;
        text
    }

    /// Markdown's own marks work only beside certain characters. Elsewhere the tags are written.
    pub(super) fn styled(
        &mut self,
        out: &mut String,
        style: Style,
        children: &[Node],
        next: Option<&Node>,
    ) {
        let inside = self.part_of_line(children);
        let (Some(first), Some(last)) = (inside.chars().next(), inside.chars().next_back()) else {
            return;
        };
        let after = match next {
            Some(Node::Text(words)) => words.chars().next(),
            Some(Node::SoftBreak) | None => None,
            Some(_) => Some('x'),
        };
        let is_mark = |c: char| matches!(c, '*' | '~');
        let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation();
        let fits = |inner: char, outer: Option<char>| {
            let suits = |outer| !is_mark(outer) && (inner.is_alphanumeric() || is_gap(outer));
            !inner.is_whitespace() && !is_mark(inner) && outer.is_none_or(suits)
        };
        let has_marks = fits(first, out.chars().next_back()) && fits(last, after);
        let (open, close) = match style {
            Style::Emphasis if has_marks => ("*", "*"),
            Style::Strong if has_marks => ("**", "**"),
            Style::Deleted if has_marks && self.dialect == Dialect::GitHub => ("~~", "~~"),
            Style::Small => ("", ""),
            _ => tags_of(style),
        };
        out.extend([open, &inside, close]);
    }

    /// Where a link or an image leads, if anywhere.
    pub(super) fn url(&self, address: &Address) -> Option<String> {
        match address {
            Address::Outside(url) => Some(url.clone()),
            Address::Inside(link) => self.links.address(link),
        }
    }

    /// Appends a link whose `text` is Markdown already.
    pub(super) fn link(&self, out: &mut String, address: &Address, title: &str, text: &str) {
        let Some(url) = self.url(address) else { return out.push_str(text) };
        if out.ends_with('!') {
            out.insert(out.len() - 1, '\\');
        }
        // MyST takes an address with any other scheme for the name of a page or a label.
        let has_known_scheme =
            ["http:", "https:", "ftp:", "mailto:"].iter().any(|scheme| url.starts_with(scheme));
        let is_bare = url == text && url.contains("://") && !url.contains([' ', '<', '>']);
        if self.dialect == Dialect::Myst && !has_known_scheme && (is_external(&url) || url == "#") {
            out.push_str(&format!("[{text}]({}){{.external}}", destination(&url, title)));
        } else if is_bare && title.is_empty() {
            out.extend(["<", &url, ">"]);
        } else {
            out.push_str(&format!("[{text}]({})", destination(&url, title)));
        }
    }

    /// A link whose text is the plain words `name`.
    pub(super) fn named_link(&mut self, address: &Address, name: &str) -> String {
        let (mut out, text) = (String::new(), self.link_text(&[Node::Text(name.into())]));
        self.link(&mut out, address, "", &text);
        out
    }

    /// An image; or its words, if it has no address.
    pub(super) fn image(&mut self, image: &Image) -> String {
        let alt = self.link_text(&[Node::text(&image.alt)]);
        let Some(url) = self.url(&image.source) else { return alt };
        format!("![{alt}]({}){}", destination(&url, &image.title), self.myst_size(image))
    }

    /// Raw HTML as it was written, with whole addresses.
    pub(super) fn raw_html(&mut self, html: &RawHtml) -> String {
        let mut out = String::new();
        for part in &html.parts {
            match part {
                HtmlPart::Markup(markup) => out.push_str(markup),
                HtmlPart::Address(attribute, address) => {
                    let url = match address {
                        Address::Outside(url) => Some(url.clone()),
                        Address::Inside(link) => self.links.address_in_html(link),
                    };
                    out.extend(url.map(|url| format!(" {attribute}=\"{}\"", escape(&url))));
                }

                // Markdown counts inside HTML only between blank lines.
                HtmlPart::Nodes(nodes) => out.extend(["\n\n", &self.nested(nodes), "\n\n"]),
                HtmlPart::Words(_) | HtmlPart::TableStart | HtmlPart::TableEnd => {}
            }
        }
        out
    }
}

/// What must stand before a line of a paragraph, so that its first tag starts no block of HTML. Escapes
/// and code would not count in that.
fn guard(line: &str) -> &'static str {
    let starts_a_block = || Parser::new(line).next() == Some(Event::Start(Tag::HtmlBlock));
    if line.starts_with('<') && starts_a_block() { "<span></span>" } else { "" }
}

/// Code within a line.
pub(super) fn code_span(code: &str) -> String {
    let is_spaced = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
    let padding = if is_spaced || code.starts_with('`') || code.ends_with('`') { " " } else { "" };
    let fence = backticks(code, 1);
    format!("{fence}{padding}{code}{padding}{fence}")
}
