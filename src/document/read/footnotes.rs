//! Footnotes: numbered by first mention. The page and each piece of prose have their own labels.

use indexmap::IndexMap;

use super::items::{Items, Place};
use super::{PageReader, Surroundings};
use crate::base::memo::report;
use crate::base::problem::{Code, Problem, Span};
use crate::document::Footnote;
use crate::document::tree::Node;
use crate::input::myst::fold_label;
use crate::input::prose::{Form, Prose};

/// What is known of a document's footnotes while it is being read.
#[derive(Default)]
pub(super) struct Footnotes {
    /// Each definition's place, by where its prose starts and its folded label. They are in the
    /// order of the document's footnotes.
    definitions: IndexMap<(Option<Span>, String), Option<Span>>,
    /// Each footnote's position and its first mention, in the order of those.
    mentions: Vec<(usize, Span)>,
    /// The definitions that prose takes from other values of its file, and for which footnote.
    borrowed: Vec<(usize, Prose, Surroundings)>,
}

fn undefined(label: &str, span: Span) -> Problem {
    let message = format!("the footnote `{label}` is not defined");
    let help = format!(
        "add a line `[^{label}]: …` outside any code block, or write `\\[` for a plain bracket"
    );
    Problem::lint(Code::UndefinedFootnote, message).at(span).help(help)
}

impl PageReader {
    /// The position of a footnote among the document's. `owner` is where its definition's prose starts.
    fn footnote_position(&mut self, owner: Option<Span>, label: &str) -> usize {
        let entry = self.footnotes.definitions.entry((owner, fold_label(label)));
        let position = entry.index();
        entry.or_default();
        if position == self.document.footnotes.len() {
            let footnote = Footnote { label: label.to_owned(), ..Footnote::default() };
            self.document.footnotes.push(footnote);
        }
        position
    }

    fn footnote_owner(&self) -> Option<Span> {
        self.around.prose.as_ref().map(Prose::start)
    }

    /// A mention of a footnote.
    pub(super) fn footnote_mark(&mut self, label: &str, span: Span, place: Place) -> Node {
        let folded = fold_label(label);
        let shared = self.definitions.borrowed_footnote(&folded).cloned();
        // A heading's words make its id, and so cannot wait for the end of the page.
        if place == Place::Heading && shared.is_none() && !self.definitions.has_footnote(&folded) {
            report(undefined(label, span));
            return Node::text(format!("[^{label}]"));
        }
        let owner = shared.as_ref().map(|shared| shared.owner.clone()).or(self.footnote_owner());
        let position = self.footnote_position(owner, label);
        if !std::mem::replace(&mut self.document.footnotes[position].is_mentioned, true) {
            self.footnotes.mentions.push((position, span));
            if let (Some(shared), Some(prose)) = (shared, &self.around.prose) {
                let form = Form::Footnote(shared.owner);
                let definition = Prose::new(shared.definition, form, prose.home().clone());
                self.footnotes.borrowed.push((position, definition, self.around.clone()));
            }
        }
        Node::FootnoteMark(position)
    }

    /// Reads the definition that was just opened. Prose that a page shows twice defines it once.
    pub(super) fn footnote(&mut self, label: &str, span: Span, items: &mut Items) -> Option<Node> {
        let position = self.footnote_position(self.footnote_owner(), label);
        let Some(first) = self.footnotes.definitions[position].clone() else {
            self.footnotes.definitions[position] = Some(span);
            return Some(Node::Footnote(position, self.children(items, Place::Blocks)));
        };
        if (&first.file, first.range.start) != (&span.file, span.range.start) {
            let message = format!("the footnote `{label}` is defined twice");
            let problem = Problem::error(Code::Footnote, message).at(span);
            report(problem.note("it is first defined here", first).help("rename one of the two"));
        }
        items.skip_element();
        None
    }

    /// Numbers the footnotes, and returns the borrowed ones that the document does not show yet.
    /// A footnote that nothing mentions is still shown, after the others.
    pub(super) fn finish_footnotes(&mut self) -> Vec<Node> {
        let (mut nodes, mut next) = (Vec::new(), 0);
        while let Some((position, definition, around)) = self.footnotes.borrowed.get(next).cloned()
        {
            if self.footnotes.definitions[position].is_none() {
                self.around = around;
                nodes.extend(self.prose_blocks(&definition));
            }
            next += 1;
        }
        let Footnotes { definitions, mentions, .. } = std::mem::take(&mut self.footnotes);
        let footnotes = &mut self.document.footnotes;
        let mut order = Vec::new();
        for (position, span) in mentions {
            if definitions[position].is_some() {
                order.push(position);
            } else if !self.expansion.has_stopped() {
                report(undefined(&footnotes[position].label, span));
            }
        }
        order.extend((0..footnotes.len()).filter(|position| !footnotes[*position].is_mentioned));
        for (number, position) in (1..).zip(order) {
            footnotes[position].number = Some(number);
            self.names.take_id(&format!("footnote-{number}"));
            if footnotes[position].is_mentioned {
                self.names.take_id(&format!("footnote-{number}-mention"));
            }
        }
        nodes
    }
}
