//! Reads prose from a release's data: an entry, a note or a notice. Each is parsed alone, so that
//! it looks the same wherever it is shown, and cannot change what stands around it.

use super::PageReader;
use super::items::Place;
use crate::base::text::Text;
use crate::document::tree::{HtmlPart, List, Node};
use crate::input::myst::Definitions;
use crate::input::prose::{Form, Prose};

impl PageReader {
    /// Prose that a template has placed. Its first paragraph is part of the line that it stands in.
    pub(super) fn placed_prose(&mut self, prose: &Prose, place: Place) -> Vec<Node> {
        if place != Place::Blocks {
            return self.prose_line(prose, place);
        }
        let mut nodes = self.prose_blocks(prose);
        if let Some(Node::Paragraph(line)) = nodes.first_mut() {
            let line = std::mem::take(line);
            nodes.splice(..1, line);
        }
        nodes
    }

    /// Reads prose where blocks may stand.
    pub(super) fn prose_blocks(&mut self, prose: &Prose) -> Vec<Node> {
        match prose.form() {
            Form::Entries(entries) => self.entries(entries),
            Form::Line => self.prose_line(prose, Place::Line),
            Form::Address => vec![Node::text(prose.to_string())],
            Form::Blocks | Form::Bullet | Form::Footnote(_) => {
                self.within(prose, |reader| reader.blocks(prose))
            }
        }
    }

    fn prose_line(&mut self, prose: &Prose, place: Place) -> Vec<Node> {
        match prose.form() {
            Form::Entries(entries) => self.entries(entries),
            _ => self.within(prose, |reader| reader.line(&prose.trimmed(), place)),
        }
    }

    /// Whether the text at `offset` was typed in the prose that is being read, and not in a file
    /// that it includes or a template that it calls.
    pub(super) fn is_prose(&self, text: &Text, offset: usize) -> bool {
        self.around.prose.as_ref().is_some_and(|prose| {
            !text.is_template_literal(offset)
                && text.span(offset..offset).file == prose.start().file
        })
    }

    /// Runs `read` with the links, footnotes and bases of `prose`, and none of the page's.
    fn within(&mut self, prose: &Prose, read: impl FnOnce(&mut Self) -> Vec<Node>) -> Vec<Node> {
        let definitions =
            std::mem::replace(&mut self.definitions, Definitions::within(&prose.home().file));
        let outer = self.around.prose.replace(prose.clone());
        let mut nodes = read(self);
        if let Some(links) = &prose.home().autolinks {
            super::mentions::link(&mut nodes, links);
        }
        self.around.prose = outer;
        self.definitions = definitions;
        nodes
    }

    /// The entries of one category. Those that are bullets form one list.
    pub(super) fn entries(&mut self, entries: &[Prose]) -> Vec<Node> {
        joined(self.each_entry(entries))
    }

    /// The blocks of each entry, as it would be alone.
    pub(super) fn each_entry(&mut self, entries: &[Prose]) -> Vec<Vec<Node>> {
        entries.iter().map(|entry| self.whole_entry(entry, None)).collect()
    }

    /// The blocks of one entry with its details. They start with `component`, if that is given.
    pub(super) fn whole_entry(&mut self, entry: &Prose, component: Option<&str>) -> Vec<Node> {
        self.settle_labels();
        let mut nodes = self.within(entry, |reader| reader.entry(entry));
        self.add_details(&mut nodes, entry, component);
        nodes
    }

    fn entry(&mut self, entry: &Prose) -> Vec<Node> {
        let mut nodes = self.blocks(&entry.as_listed());
        let (Form::Bullet, [Node::List(list)]) = (entry.form(), &mut nodes[..]) else {
            return nodes;
        };
        let [item] = &mut list.items[..] else { return nodes };
        if !item.iter().all(shows_nothing) || self.expansion.has_stopped() {
            return nodes;
        }
        // `[Linux]: crashes` is a definition to Markdown, and plainly a sentence to its author.
        let has_footnote = item.iter().any(|node| matches!(node, Node::Footnote(..)));
        if has_footnote || self.definitions.defines_an_address() {
            return std::mem::take(item);
        }
        let words = vec![Node::Text(entry.trim().into())];
        vec![List::node(None, vec![words])]
    }
}

/// The blocks of several entries, with neighbouring bullets in one list and the footnotes last.
pub(super) fn joined(entries: Vec<Vec<Node>>) -> Vec<Node> {
    let (mut nodes, mut footnotes) = (Vec::new(), Vec::new());
    for (at, node) in entries.into_iter().flat_map(|entry| entry.into_iter().enumerate()) {
        match (nodes.last_mut(), node) {
            (_, footnote @ Node::Footnote(..)) => footnotes.push(footnote),
            (Some(Node::List(last)), Node::List(list))
                if at == 0 && last.start.is_none() && list.start.is_none() =>
            {
                last.items.extend(list.items)
            }
            (_, node) => nodes.push(node),
        }
    }
    nodes.extend(footnotes);
    nodes
}

fn shows_nothing(node: &Node) -> bool {
    match node {
        Node::Html(html) => {
            matches!(&html.parts[..], [HtmlPart::Markup(markup)] if markup.trim_start().starts_with("<!--"))
        }
        other => other.is_blank(),
    }
}
