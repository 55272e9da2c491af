//! Reads a page in another language: each paragraph, heading or cell that an author typed is a message,
//! and its translation is read in its place.
//!
//! Blocks always come from the source. So every language has the same headings, tables and code.

use std::collections::BTreeSet;
use std::mem::{swap, take};
use std::ops::Range;

use pulldown_cmark::Event;

use super::PageReader;
use super::fixed_parts::fixed_parts;
use super::items::{Items, Place, Run};
use super::markdown::{guarded, without_guard};
use super::roles::fixed_part;
use crate::base::memo;
use crate::base::text::Text;
use crate::document::tree::{Node, Span};
use crate::document::write::plain_text;
use crate::input::myst::Item;
use crate::input::translation::{Message, is_typed};

/// The part of `text` that `run` was parsed from.
fn extent(text: &str, run: &Run) -> Option<Range<usize>> {
    let ranges = run.iter().filter(|(item, _)| !matches!(item, Item::Unread(_))).map(|it| &it.1);
    let (start, end) = (ranges.clone().map(|it| it.start).min()?, ranges.map(|it| it.end).max()?);
    // The item of an escaped character starts after its backslash.
    let start = start - usize::from(text.get(..start)?.ends_with('\\'));
    text.get(start..end).map(|_| start..end)
}

fn has_words(message: &Message, text: &str, run: &Run) -> bool {
    run.iter().any(|(item, range)| match item {
        Item::Event(Event::Text(_)) => message.has_words_in(text, range),
        Item::Role { name, content } => {
            fixed_part(name, content) != content.trim() && message.has_words_in(text, range)
        }
        _ => false,
    })
}

impl PageReader {
    /// Reads the message that `items` start with, if they start with one.
    pub(super) fn message(&mut self, items: &mut Items, place: Place) -> Vec<Node> {
        let (text, run) = (items.text, items.take_line());
        let Some((translation, range)) = self.translation.clone().zip(extent(text, &run)) else {
            return self.as_it_is(items, run, place);
        };
        let mut message = Message::new(text, range);
        if !has_words(&message, text, &run) {
            return self.as_it_is(items, run, place);
        }
        if items.is_in_table {
            message.id = message.id.replace("\\|", "|");
        }
        let earlier = self.names.in_english.len();
        let translated = translation.of(&message, |translated| {
            let fixed = self.fixed_parts(text, &run);
            self.read_translation(&translated, &fixed, place)
        });
        let Some(nodes) = translated else {
            let nodes = self.as_it_is(items, run, place);
            return match nodes.iter().any(Node::is_block) {
                true => nodes,
                false => vec![Span::in_language(&translation.source_language, nodes)],
            };
        };
        if place == Place::Heading {
            let source = self.in_source_language(|reader| reader.as_it_is(items, run, place));
            self.names.in_english.truncate(earlier);
            self.names.in_english.push((plain_text(&nodes), source.unwrap_or_default()));
        }
        nodes
    }

    /// Reads a `run` that was taken from `items`.
    fn as_it_is<'a>(&mut self, items: &mut Items<'a>, run: Run<'a>, place: Place) -> Vec<Node> {
        let mut own = Items::new(items.text, take(&mut items.links), run);
        own.is_message = true;
        let nodes = self.children(&mut own, place);
        items.links = own.links;
        nodes
    }

    fn fixed_parts(&self, text: &str, run: &Run) -> BTreeSet<String> {
        let autolinks = self.around.prose.as_ref().and_then(|it| it.home().autolinks.as_deref());
        fixed_parts(text, run, autolinks)
    }

    /// The nodes of a translation, if it is one paragraph with the `fixed` parts of its source.
    fn read_translation(
        &mut self,
        translated: &Text,
        fixed: &BTreeSet<String>,
        place: Place,
    ) -> Result<Vec<Node>, String> {
        let read = self.parse(&guarded(translated), |reader, parsed, text| {
            let mut items = Items::new(text, parsed.links, without_guard(parsed.items));
            // The paragraph's start and its end stand around the message.
            let (_, run, end) = (items.take(), items.take_line(), items.take());
            if end.is_none_or(|(_, range)| range.end < text.len()) || items.take().is_some() {
                return Some(Err("has a line that starts a block".into()));
            }
            let own = reader.fixed_parts(text, &run);
            let lacks = fixed.difference(&own).next().map(|part| format!("lacks {part}"));
            let adds = own.difference(fixed).next().map(|part| format!("adds {part}"));
            Some(match Vec::from_iter(lacks.into_iter().chain(adds)).join(", and ") {
                faults if faults.is_empty() => Ok(reader.as_it_is(&mut items, run, place)),
                faults => Err(faults),
            })
        });
        read.unwrap_or(Ok(Vec::new()))
    }

    /// In a translation, the plain words that `read` gives in the source's language. It leaves nothing
    /// in the document.
    pub(super) fn in_source_language(
        &mut self,
        read: impl FnOnce(&mut Self) -> Vec<Node>,
    ) -> Option<String> {
        self.translation.as_ref()?;
        let mut other = Self::new(&self.sources, &self.context, None);
        (other.translation, other.around) = (None, self.around.clone());
        swap(&mut self.definitions, &mut other.definitions);
        let words = plain_text(&memo::discard(|| read(&mut other)));
        swap(&mut self.definitions, &mut other.definitions);
        Some(other.names.take_english(&words))
    }

    /// Notes each title of `book.toml` that is printed in the heading at `range`, so that the heading's
    /// id is made of its source.
    pub(super) fn note_translated_titles(&mut self, text: &Text, range: Range<usize>) {
        let titles = &self.sources.config.source_titles;
        for (part, origin) in text.origins(range).take_while(|_| !titles.is_empty()) {
            let title = text[part.clone()].trim().replace('\\', "");
            if let Some(source) = titles.get(&title).filter(|_| !is_typed(text, part.start, origin))
            {
                self.names.in_english.push((title, source.clone()));
            }
        }
    }

    /// Words that are no Markdown, such as an image's `alt`, in the page's language.
    pub(super) fn translated(&self, text: &Text) -> String {
        self.translation
            .as_ref()
            .map_or_else(|| text.to_string(), |it| it.plain(text).into_string())
    }

    /// The same for words between two tags of raw HTML; `None` if they stay as they are.
    pub(super) fn translated_node(&self, text: &Text) -> Option<Node> {
        let translation = self.translation.as_ref()?;
        let node = |text: &Text| Node::text(text.to_string());
        match translation.of_plain(text) {
            Ok(translated) => translated.as_ref().map(node),
            Err(_) => Some(Span::in_language(&translation.source_language, vec![node(text)])),
        }
    }
}
