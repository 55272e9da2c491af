//! Gathers a page's headings, labels and ids as they are read.

use std::sync::Arc;

use super::PageReader;
use crate::base::problem::Span;
use crate::document::anchors::{Heading, Label, LabelKind, Reserved};
use crate::document::tree::Node;

/// What is needed to name the places of a page, beside its headings and labels.
#[derive(Default)]
pub(super) struct Names {
    /// The first of the labels that nothing has followed yet. A heading takes those that wait.
    first_waiting: usize,
    /// The level of the last heading that no finished directive made, so that two directives in
    /// a row put their headings at the same level.
    pub(super) level_above: usize,
    pub(super) reserved: Reserved,
    /// From `<a name="…">`, which may repeat an id.
    pub(super) named_anchors: Vec<Arc<str>>,
    /// Each message in the heading that is being read, and the same in the built-in English or, if it
    /// is the site's own, in its source.
    pub(super) in_english: Vec<(String, String)>,
}

impl Names {
    /// Reserves an id for an element that is no heading. False if another has it.
    pub(super) fn take_id(&mut self, id: &str) -> bool {
        self.reserved.ids.insert(id.into())
    }

    /// `text` as it would be with the built-in English, and with no translation.
    pub(super) fn take_english(&mut self, text: &str) -> String {
        let messages = self.in_english.drain(..);
        messages.fold(text.to_owned(), |all, (own, english)| all.replacen(&own, &english, 1))
    }

    /// The names that no heading may have.
    pub(super) fn into_reserved(mut self) -> Reserved {
        self.reserved.ids.extend(self.named_anchors);
        self.reserved
    }
}

impl PageReader {
    /// Adds a label.
    pub(super) fn label(&mut self, name: &str, span: Span, kind: LabelKind) -> Node {
        self.document.labels.push(Label::new(name, span, kind));
        Node::Label(self.document.labels.len() - 1)
    }

    /// Whether a heading that came now would be named by a label.
    pub(super) fn has_waiting_labels(&self) -> bool {
        self.names.first_waiting < self.document.labels.len()
    }

    /// Notes that content has followed the labels so far, so that they name no later heading.
    pub(super) fn settle_labels(&mut self) {
        self.names.first_waiting = self.document.labels.len();
    }

    /// Adds a heading with the level that it is written at, and gives its position.
    pub(super) fn add_heading(&mut self, heading: Heading) -> usize {
        let level = (heading.level + self.around.heading_offset).min(6);
        let position = self.document.headings.len();
        for label in &mut self.document.labels[self.names.first_waiting..] {
            label.heading = Some(position);
        }
        self.settle_labels();
        self.names.level_above = level;
        let is_generated = heading.is_generated || self.around.prose.is_some();
        self.document.headings_mut().push(Heading { level, is_generated, ..heading });
        position
    }

    /// Gives a heading its text. Its ids stay the same when the site rewords a message in it.
    pub(super) fn name_heading(&mut self, position: usize, text: &str) {
        let english = self.names.take_english(text);
        let heading = &mut self.document.headings_mut()[position];
        (heading.text, heading.english) = (text.into(), (english != text).then(|| english.into()));
    }

    /// Marks the generated headings that are a release's name, such as `Acme 1.1.0`.
    pub(super) fn mark_release_headings(&mut self) {
        let mut named = Vec::new();
        for product in self.sources.products.iter() {
            let catalog = std::cell::LazyCell::new(|| product.catalog());
            let headings = self.document.headings.iter().enumerate();
            for (at, heading) in headings.filter(|(_, it)| it.is_generated && it.subject.is_none())
            {
                if let Some(version) = heading.text.strip_prefix(&product.name)
                    && let Some(release) = catalog.named(version.trim())
                {
                    named.push(((release.draft, release.date, release.version.clone()), at));
                }
            }
        }
        named.sort();
        for (order, (_, at)) in (0..).zip(named) {
            self.document.headings_mut()[at].release = Some(order);
        }
    }
}
