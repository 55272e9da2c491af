//! Writes a document as HTML, with a hole wherever the rest of the site is needed.

mod blocks;
mod chart;
mod containers;
mod extras;
mod tables;

pub(super) use tables::names_table;

use std::sync::Arc;

use super::holes::{Hole, Html, PackedHtml};
use crate::base::memo::lock;
use crate::document::anchors::Subject;
use crate::document::tree::{HtmlPart, Hyperlink, Image, List, Look, Node, Style};
use crate::document::{Address, Document, KeptSections};
use crate::say;

/// The class of an id that shifts as its page grows, and that nobody can therefore rely on.
pub const COUNTED_ALIAS: &str = "counted";

/// The HTML of a page, whose headings and labels have ids.
pub fn page_html(document: &Document) -> PackedHtml {
    let mut writer = HtmlWriter::new(document, true, "footnote");
    writer.out.packs = true;
    writer.write().pack()
}

/// HTML that is shown inside other pages. Only its footnotes have ids, which start with `footnote_id`.
pub fn fragment_html(document: &Document, footnote_id: &str) -> Html {
    HtmlWriter::new(document, false, footnote_id).write()
}

pub(super) struct HtmlWriter<'a> {
    document: &'a Document,
    pub(super) out: Html,
    is_page: bool,
    /// What the id of each footnote starts with.
    footnote_id: &'a str,
    /// The footnotes that have been passed, to be written at the end: positions and content.
    footnotes: Vec<(usize, &'a [Node])>,
    /// For each footnote, whether a mention of it has been written.
    is_mentioned: Vec<bool>,
    /// What the ids of the notes of the table being written start with.
    notes_id: &'a str,
    /// How many tables raw HTML has opened and not closed.
    open_raw_tables: usize,
    /// The name of the link beside each heading, of which a page may have thousands.
    heading_link: String,
}

impl<'a> HtmlWriter<'a> {
    pub(super) fn new(document: &'a Document, is_page: bool, footnote_id: &'a str) -> Self {
        Self {
            document,
            out: Html::default(),
            is_page,
            footnote_id,
            footnotes: Vec::new(),
            is_mentioned: vec![false; document.footnotes.len()],
            notes_id: "",
            open_raw_tables: 0,
            heading_link: if is_page { say!(document.words, "heading-link") } else { "".into() },
        }
    }

    fn write(mut self) -> Html {
        self.nodes(&self.document.nodes);
        self.footnote_list();
        self.out
    }

    pub(super) fn nodes(&mut self, nodes: &'a [Node]) {
        for node in nodes {
            self.node(node);
            self.out.pack_if_long();
        }
    }

    fn between(&mut self, open: &str, nodes: &'a [Node], close: &str) {
        self.out.push(open);
        self.nodes(nodes);
        self.out.push(close);
    }

    fn node(&mut self, node: &'a Node) {
        match node {
            Node::Text(words) => self.out.escaped(words),
            Node::Code(code) => self.out.element("code", &[], code),
            Node::SoftBreak => self.out.push("\n"),
            Node::LineBreak => self.out.push("<br>\n"),
            Node::Styled(style, children) => {
                let (open, close) = tags_of(*style);
                self.between(open, children, close);
            }
            Node::Abbreviation(abbreviation) => match &**abbreviation {
                (short, Some(meaning)) => self.out.element("abbr", &[("title", meaning)], short),
                (short, None) => self.out.element("abbr", &[], short),
            },
            Node::Span(span) => {
                self.out.has_extras |= !span.is_themed;
                self.span(&span.classes, span.language.as_deref(), &span.children)
            }
            Node::Badge(badge) => self.badge(badge),
            Node::Math(math) => self.math(math),
            Node::Link(link) => self.link(link),
            Node::TitleOf(link) => self.out.hole(Hole::Title(link.clone())),
            Node::Image(image) => self.image(image),
            Node::Icon(name) => {
                self.out.has_extras = true;
                let class = format!("icon icon-{name}");
                self.out.element("span", &[("class", &class), ("aria-hidden", "true")], "");
            }
            Node::Checkbox(is_done) => {
                self.out.push("<input type=\"checkbox\"");
                self.out.attribute("aria-label", &say!(self.document.words, "task", is_done));
                self.out.push(if *is_done { " disabled checked> " } else { " disabled> " });
            }
            Node::Mark(mark) => self.mark(mark),
            Node::FootnoteMark(at) => self.footnote_mark(*at),
            Node::Footnote(at, content) => self.footnotes.push((*at, content)),
            Node::Label(at) => {
                let label = &self.document.labels[*at];
                let ids = label.needs_element.then_some(&label.id).into_iter().chain(&label.alias);
                ids.filter(|_| self.is_page)
                    .for_each(|id| self.out.element("span", &[("id", id)], ""));
            }
            Node::Html(html) => html.parts.iter().for_each(|part| self.html_part(part)),
            Node::Paragraph(children) => self.between("<p>", children, "</p>\n"),
            Node::Heading(at, children) => self.heading(*at, children),
            Node::Entries(entries) => self.out.entries(entries),
            Node::Sections(kept) => self.kept_sections(kept),
            Node::Quote(children) => self.between("<blockquote>\n", children, "</blockquote>\n"),
            Node::List(list) => self.list(list),
            Node::Definitions(parts) => self.definitions(parts),
            Node::KeyFacts(parts) => self.key_facts(parts),
            Node::Chart(chart) => self.chart(chart),
            Node::Rule => self.out.push("<hr>\n"),
            Node::CodeBlock(block) => self.code_block(block),
            Node::Table(table) => self.table(table),
            Node::Container(container) => self.container(container),
            Node::Names(names) => self.names(names),
            Node::Toctree(at) if self.is_page => self.out.hole(Hole::Toctree(*at)),
            Node::Toctree(_) => {}
        }
    }

    /// They are written anew only if the page's headings have been given their ids anew.
    fn kept_sections(&mut self, kept: &KeptSections) {
        let (mut written, headings) = (lock(&kept.html), &self.document.headings);
        written.take_if(|(earlier, _)| !Arc::ptr_eq(earlier, headings));
        let (_, html) = written.get_or_insert_with(|| {
            let mut writer = HtmlWriter::new(self.document, self.is_page, self.footnote_id);
            writer.nodes(&kept.nodes);
            writer.out.text.shrink_to_fit();
            (headings.clone(), Arc::new(writer.out))
        });
        self.out.kept(html.clone());
    }

    /// Writes `<tag` with the theme's `classes` and the author's, and leaves the tag open.
    fn open_tag(&mut self, tag: &str, classes: &str, look: &Look) {
        self.out.text.extend(["<", tag]);
        self.optional("class", format!("{classes} {}", look.classes).trim());
    }

    /// Writes an attribute unless its value is empty.
    fn optional(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.out.attribute(name, value);
        }
    }

    /// Writes an element's own CSS. It stays inline in HTML that is shown away from its page, and
    /// where it could disturb the other rules of a stylesheet.
    fn style(&mut self, declarations: &str) {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || " :;.,%#-".contains(c);
        if self.is_page && !declarations.is_empty() && declarations.chars().all(is_plain) {
            self.out.size(declarations);
        } else {
            self.optional("style", declarations);
        }
    }

    fn address(&mut self, attribute: &'static str, address: &Address) {
        match address {
            Address::Outside(url) => self.out.attribute(attribute, url),
            Address::Inside(link) => self.out.hole(Hole::Address(attribute, link.clone())),
        }
    }

    fn link(&mut self, link: &'a Hyperlink) {
        self.out.push(if link.is_download { "<a class=\"download\" download" } else { "<a" });
        self.address("href", &link.address);
        self.optional("title", &link.title);
        self.between(">", &link.children, "</a>");
    }

    fn image(&mut self, image: &Image) {
        self.open_tag("img", "", &image.look);
        self.address("src", &image.source);
        self.out.attribute("alt", &image.alt);
        self.optional("title", &image.title);
        self.style(&image.look.style);
        self.out.push(" loading=\"lazy\">");
    }

    fn html_part(&mut self, part: &'a HtmlPart) {
        match part {
            HtmlPart::Markup(markup) => {
                // The classes of Font Awesome's icons start so.
                self.out.has_extras |= markup.contains("fa-");
                self.out.push(markup)
            }
            HtmlPart::Words(_) => {}
            HtmlPart::Address(attribute, address) => self.address(attribute, address),

            HtmlPart::TableStart => {
                self.open_raw_tables += 1;
                self.out.push(tables::OPEN_TABLE_WRAPPER);
            }
            HtmlPart::TableEnd if self.open_raw_tables > 0 => {
                self.open_raw_tables -= 1;
                self.out.push("</div>");
            }
            HtmlPart::TableEnd => {}
            HtmlPart::Nodes(nodes) => self.nodes(nodes),
        }
    }

    fn heading(&mut self, at: usize, children: &'a [Node]) {
        let heading = &self.document.headings[at];
        let tag = ["h1", "h2", "h3", "h4", "h5", "h6"][heading.level - 1];
        self.out.text.extend(["<", tag]);
        self.optional("id", if self.is_page { &heading.id } else { "" });
        match heading.subject.as_ref().filter(|_| self.is_page) {
            Some(Subject::Component(name)) => self.out.attribute("data-component", name),
            Some(Subject::Category(key)) => self.out.attribute("data-category", key),
            None => {}
        }
        self.out.push(">");
        for alias in heading.aliases.iter().filter(|_| self.is_page) {
            self.out.element("span", &[("id", alias)], "");
        }
        for alias in heading.counted_aliases.iter().filter(|_| self.is_page) {
            self.out.element("span", &[("class", COUNTED_ALIAS), ("id", alias)], "");
        }
        match children {
            [] => self.out.escaped(&heading.text),
            _ => self.nodes(children),
        }
        if self.is_page {
            self.out.push("<a class=\"heading-link\" href=\"#");
            self.out.escaped(&heading.id);
            self.out.push("\"");
            self.out.attribute("aria-label", &self.heading_link);
            self.out.push("></a>");
        }
        self.out.text.extend(["</", tag, ">\n"]);
        if self.is_page && at == 0 && heading.level == 1 {
            self.out.hole(Hole::AfterTitle);
        }
    }

    fn list(&mut self, list: &'a List) {
        match list.start {
            None => self.out.push("<ul"),
            Some(1) => self.out.push("<ol"),
            Some(start) => self.out.push(&format!("<ol start=\"{start}\"")),
        }
        self.optional("class", &list.class);
        self.out.push(">\n");
        for (at, item) in list.items.iter().enumerate() {
            self.out.push("<li");
            self.optional("class", list.item_classes.get(at).map_or("", |class| class));
            self.between(">", item, "</li>\n");
        }
        self.out.push(if list.start.is_some() { "</ol>\n" } else { "</ul>\n" });
    }

    /// A footnote that is never defined is shown as it was typed.
    fn footnote_mark(&mut self, at: usize) {
        let footnote = &self.document.footnotes[at];
        let Some(number) = footnote.number else {
            return self.out.escaped(&format!("[^{}]", footnote.label));
        };
        let id = format!("{}-{number}", self.footnote_id);
        self.out.push(&format!("<sup class=\"footnote-reference\"><a href=\"#{id}\""));
        if !std::mem::replace(&mut self.is_mentioned[at], true) {
            self.out.attribute("id", &format!("{id}-mention"));
        }
        self.out.attribute("aria-label", &say!(self.document.words, "footnote", number));
        self.out.push(&format!(" data-number=\"{number}\"></a></sup>"));
    }

    fn footnote_list(&mut self) {
        if self.footnotes.is_empty() {
            return;
        }
        self.out.push("<ol class=\"footnotes\">\n");
        // One footnote may hold the definition of another, which is then written after the rest.
        while !self.footnotes.is_empty() {
            let mut footnotes = std::mem::take(&mut self.footnotes);
            footnotes.sort_by_key(|(at, _)| self.document.footnotes[*at].number);
            for (at, content) in footnotes {
                let footnote = &self.document.footnotes[at];
                let id = format!("{}-{}", self.footnote_id, footnote.number.unwrap_or_default());
                self.between(&format!("<li id=\"{id}\">"), content, "");
                if footnote.is_mentioned {
                    self.out.push(&format!("<a class=\"footnote-back\" href=\"#{id}-mention\""));
                    self.out.attribute("aria-label", &say!(self.document.words, "footnote-back"));
                    self.out.push(">↩</a>");
                }
                self.out.push("</li>\n");
            }
        }
        self.out.push("</ol>\n");
    }
}

/// The opening and the closing tag of a style.
pub(super) fn tags_of(style: Style) -> (&'static str, &'static str) {
    match style {
        Style::Emphasis => ("<em>", "</em>"),
        Style::Strong => ("<strong>", "</strong>"),
        Style::Deleted => ("<del>", "</del>"),
        Style::Keyboard => ("<kbd>", "</kbd>"),
        Style::Subscript => ("<sub>", "</sub>"),
        Style::Superscript => ("<sup>", "</sup>"),
        Style::Small => ("<small>", "</small>"),
    }
}
