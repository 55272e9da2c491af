//! Makes the nodes of the long lists that a template places whole: sentences, and a key's history.

use std::sync::Arc;

use super::PageReader;
use crate::base::text::slug;
use crate::document::Address;
use crate::document::anchors::Heading;
use crate::document::tree::{Definition, Hyperlink, List, Node, Span, push_text};
use crate::input::words::Piece;
use crate::release::{Absence, Event, Sentence, Standing, Step};
use crate::say;

/// Sentences about what changed, as a list.
pub(super) fn sentences(sentences: &[Sentence]) -> Node {
    let mut list = List { class: "sentences".into(), ..List::default() };
    for Sentence { kind, text, table, .. } in sentences {
        let names = (!table.rows.is_empty()).then(|| Node::Names(Box::new(table.clone())));
        list.items.push([Node::text(text)].into_iter().chain(names).collect());
        list.item_classes.push(<&str>::from(*kind).into());
    }
    Node::List(Box::new(list))
}

impl PageReader {
    /// A generated heading that is only its text, as a link if it has an address.
    pub(super) fn plain_heading(&mut self, heading: Heading, address: Option<Address>) -> Node {
        let link = address.map(|it| vec![Hyperlink::node(it, vec![Node::text(&*heading.text)])]);
        let level = heading.level.clamp(1, 6);
        let position = self.add_heading(Heading { level, is_generated: true, ..heading });
        Node::Heading(position, link.unwrap_or_default())
    }

    /// The columns of a key's row.
    pub(super) fn key_facts(&mut self, step: &Step) -> Node {
        let mut parts = Vec::new();
        for (heading, text, url) in step.row.iter().flat_map(|row| row.cells()) {
            let mut value = Vec::new();
            self.push_name(&mut value, &text, url);
            parts.push(Definition::Term(vec![Node::Text(heading.into())]));
            parts.push(Definition::Meaning(value));
        }
        Node::KeyFacts(parts)
    }

    /// A key's state in each release, oldest first.
    pub(super) fn timeline(&self, steps: &[Arc<Step>]) -> Node {
        let words = &self.document.words;
        let mut list = List { start: Some(1), class: "timeline".into(), ..List::default() };
        // Only components have versions.
        let is_component = steps.iter().any(|step| step.version.is_some());
        let absent = |absence| match absence {
            Absence::NotSupported if is_component => "timeline-not-included",
            Absence::NotSupported => "timeline-not-supported",
            Absence::NotListed | Absence::NotRecorded => "timeline-not-recorded",
        };
        for alike in steps.chunk_by(|a, b| a.standing == b.standing).rev() {
            let mut class = slug(alike[0].standing.name());
            let (state, is_plain) = match &alike[0].standing {
                Standing::Listed(status) => {
                    class += if status.is_supported() { "" } else { " not-supported" };
                    (status.label(words), status.is_plain())
                }
                Standing::Absent(absence) => (say!(words, absent(*absence)), false),
            };
            for step in alike.iter().rev() {
                let state = match step.version.as_deref().filter(|version| !version.is_empty()) {
                    Some(version) if is_plain => Node::text(version),
                    Some(fact) => Node::text(say!(words, "fact-with-status", fact, status = state)),
                    None => Node::text(&state),
                };
                list.item_classes.push(class.as_str().into());
                list.items.push(vec![
                    Span::themed("timeline-release", vec![Node::text(&*step.release)]),
                    Node::Text(" ".into()),
                    Span::themed("timeline-state", vec![state]),
                ]);
            }
        }
        Node::List(Box::new(list))
    }

    /// Adds to `nodes` what changed for a key in one release, under the release's name.
    pub(super) fn step(&mut self, step: &Step, level: usize, nodes: &mut Vec<Node>) {
        let sources = self.sources.clone();
        let (product, words) = (&sources.product, &sources.config.words);
        let text = [&product.name, " ", &step.release].concat().into();
        nodes.push(self.plain_heading(Heading::new(level, text), None));
        let event = match (step.event, step.version.as_deref().filter(|it| !it.is_empty())) {
            (Some(Event::Dropped), _) => Some(say!(words, "history-dropped")),
            (Some(Event::Added), Some(version)) => Some(say!(words, "history-added-at", version)),
            (Some(Event::Added), None) => Some(say!(words, "history-added")),
            (None, Some(version)) if step.sentences.is_empty() => {
                Some(say!(words, "history-version", version))
            }
            (None, _) => None,
        };
        let mut line = Vec::from_iter(event.map(Node::text));
        if let Some(page) = product.page_of(&step.release) {
            let url = &*page.url;
            let address = self.first_of(match &step.entries {
                Some(section) => ["/", url, "#", &section.anchor, " /", url].concat(),
                None => ["/", url].concat(),
            });
            if !line.is_empty() {
                push_text(&mut line, " ");
            }
            words.each_piece("history-see", &[], |piece| match piece {
                Piece::Words(words) => push_text(&mut line, words),
                Piece::Variable(_) => {
                    let text = Node::text(say!(words, "history-see-link"));
                    line.push(Hyperlink::node(address.clone(), vec![text]));
                }
            });
        }
        nodes.extend((!line.is_empty()).then_some(Node::Paragraph(line)));
        nodes.extend((!step.sentences.is_empty()).then(|| sentences(&step.sentences)));
        if let Some(note) = &step.note {
            nodes.extend(self.prose_blocks(note));
        }
        if let Some(section) = &step.entries {
            self.categories(&section.categories, level.saturating_add(1), nodes);
        }
    }
}
