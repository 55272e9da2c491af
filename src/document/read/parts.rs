//! Makes the nodes of the parts that a template has placed in its output.

use std::ops::Range;
use std::sync::Arc;

use super::PageReader;
use super::items::Place;
use super::links::Target;
use crate::base::text::Text;
use crate::document::tree::{
    Container, ContainerKind, GridPart, Hyperlink, Look, Mark, Node, Span, Style, Table, push_text,
};
use crate::document::write::plain_text;
use crate::document::{LinkKind, is_external};
use crate::input::myst::Disguises;
use crate::template::{Part, Widget};

impl PageReader {
    /// The part whose text holds `offset`.
    pub(super) fn part_at(&self, text: &Text, offset: usize) -> Option<Arc<Part>> {
        self.context.part(text.slot_at(offset)?.number)
    }

    /// The nodes of the part at `range`.
    pub(super) fn placed(&mut self, text: &Text, range: Range<usize>, place: Place) -> Vec<Node> {
        let Some(part) = self.part_at(text, range.start) else {
            return vec![Node::Text(text[range].into())];
        };
        let via = self.around.via.clone().unwrap_or_default();
        self.expansion.enter_element(|| via.clone());
        let nodes = if self.expansion.has_stopped() { Vec::new() } else { self.part(&part, place) };
        self.expansion.leave_element();
        nodes
    }

    fn part(&mut self, part: &Part, place: Place) -> Vec<Node> {
        let (via, inside) = (self.around.via.clone().unwrap_or_default(), place.inside_span());
        let node = match part {
            Part::Prose(prose) => return self.placed_prose(prose, place),
            Part::Words(words, english) => {
                if let Some(english) = english.as_ref().filter(|_| place == Place::Heading) {
                    self.names.in_english.push((words.trim().into(), english.trim().into()));
                }
                return self.plain(words, inside);
            }
            Part::Link(words, target) => {
                let target = target.clone().into_generated(&via);
                let is_address = target.slot_at(0).is_some() || is_external(&target);
                let kind = if is_address { LinkKind::Any } else { LinkKind::FirstOf };
                let address = self.address(kind, &Target::whole(&target.trimmed()));
                Hyperlink::node(address, self.plain(words, inside))
            }
            Part::Badge(words, class) => {
                let words = plain_text(&self.plain(words, inside));
                Node::Mark(Mark::Badge(Box::new((class.clone(), words))))
            }
            Part::Span(words, class) => Span::themed(class, self.plain(words, inside)),
            Part::Subline(words) => {
                return vec![
                    Node::LineBreak,
                    Node::Styled(Style::Small, self.plain(words, inside)),
                ];
            }
            Part::Block(markdown, class, has_row_headings) => {
                let blocks = self.inner_markdown(markdown).into_iter();
                return blocks.map(|block| with_class(block, class, *has_row_headings)).collect();
            }
            Part::Widget(widget, markdown) => {
                let (mut widget, product) = (widget.clone(), &self.sources.product);
                widget.data.extend((!product.is_main()).then(|| ("folder".into(), product.url())));
                widget_node(widget, self.inner_markdown(markdown))
            }
            Part::Stage(days) => Node::Mark(Mark::Stage(Box::new(days.clone()))),
            Part::Chart(chart) => {
                let data =
                    vec![("start".into(), chart.start.clone()), ("end".into(), chart.end.clone())];
                widget_node(
                    Widget { name: "lifecycle-timeline", data },
                    vec![Node::Chart(chart.clone())],
                )
            }
            Part::Facts(facts, notes_id, classes) => self.facts_table(facts, notes_id, classes),
            Part::Sections(sections, level) => return self.sections(sections, *level),
            Part::Category(sections, key) => self.category_list(sections, key),
            Part::Sentences(all) => super::lists::sentences(all),
            Part::KeyFacts(step) => self.key_facts(step),
            Part::Timeline(steps) => self.timeline(steps),
            Part::Steps(steps, level) => {
                let mut nodes = Vec::new();
                steps.iter().for_each(|step| self.step(step, *level, &mut nodes));
                return nodes;
            }
        };
        vec![node]
    }

    /// Words that are not parsed, with the nodes of the parts among them.
    fn plain(&mut self, words: &Text, place: Place) -> Vec<Node> {
        self.expansion.spend(words.len(), &self.around.via.clone().unwrap_or_default());
        // The white space at either end lies outside the part's slot, and is read with the text there.
        let (words, mut nodes, mut done) = (&words.trimmed(), Vec::new(), 0);
        for range in Disguises::of(words).hidden.into_iter().chain(Some(words.len()..words.len())) {
            if done < range.start {
                push_text(&mut nodes, &words[done..range.start]);
            }
            done = range.end;
            if !range.is_empty() {
                nodes.extend(self.placed(words, range, place));
            }
        }
        nodes
    }

    /// Reads the Markdown that a template has put inside a part.
    fn inner_markdown(&mut self, markdown: &Text) -> Vec<Node> {
        let via = self.around.via.clone().unwrap_or_default();
        self.expansion.spend(markdown.len(), &via);
        self.markdown(&markdown.clone().into_generated(&via))
    }
}

fn widget_node(widget: Widget, children: Vec<Node>) -> Node {
    Container::node(ContainerKind::Widget(widget), Look::default(), Vec::new(), children)
}

/// Gives `class` to a paragraph, a list or a table.
fn with_class(mut block: Node, class: &str, has_row_headings: bool) -> Node {
    let look = Look { classes: class.into(), ..Look::default() };
    match &mut block {
        Node::Paragraph(line) => {
            return Container::node(
                ContainerKind::Paragraph,
                look,
                Vec::new(),
                std::mem::take(line),
            );
        }
        Node::List(list) => list.class = look.classes,
        Node::Table(table) => {
            table.look = look;
            if has_row_headings {
                head_rows(table);
            }
        }
        _ => {}
    }
    block
}

/// Makes each row's first cell its heading.
fn head_rows(table: &mut Table) {
    let columns = table.head.iter_mut().flat_map(|row| &mut row.cells).map(|cell| (cell, "col"));
    let rows = table.body.iter_mut().filter_map(|row| Some((row.cells.first_mut()?, "row")));
    for (cell, scope) in columns.chain(rows) {
        cell.is_heading = true;
        cell.in_grid =
            Some(Box::new(GridPart { colspan: 1, scope, class: "", details: Vec::new() }));
    }
}
