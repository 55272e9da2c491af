//! A parsed text while it is being read.

use std::ops::Range;

use pulldown_cmark::Event;

use crate::base::text::Text;
use crate::input::myst::{Item, LinkDefinitions, Owner};

/// What may stand where nodes are being read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Anything.
    Blocks,
    /// Only parts of a line.
    Line,
    /// Only parts of a line, whose words make the heading's id.
    Heading,
}

impl Place {
    /// The place inside a span or a link that stands here.
    pub(super) fn inside_span(self) -> Self {
        if self == Self::Heading { Self::Heading } else { Self::Line }
    }
}

/// The items of one text that have not been read yet.
pub(super) struct Items<'a> {
    /// The text that was parsed.
    pub(super) text: &'a Text,
    /// The links that it defines.
    pub(super) links: LinkDefinitions,
    rest: std::vec::IntoIter<(Item<'a>, Range<usize>)>,
    /// Where the last item ends, and the one before it.
    ends: [usize; 2],
}

impl<'a> Items<'a> {
    /// The `items` of `text`, which defines `links`.
    pub(super) fn new(
        text: &'a Text,
        links: LinkDefinitions,
        items: Vec<(Item<'a>, Range<usize>)>,
    ) -> Self {
        Self { text, links, rest: items.into_iter(), ends: [0, 0] }
    }

    /// Takes the next item.
    pub(super) fn take(&mut self) -> Option<(Item<'a>, Range<usize>)> {
        let (item, range) = self.rest.next()?;
        self.ends = [range.end, self.ends[0]];
        Some((item, range))
    }

    /// Whether the element that was just opened has no content.
    pub(super) fn is_at_end(&self) -> bool {
        matches!(self.rest.as_slice().first(), Some((Item::Event(Event::End(_)), _)))
    }

    /// Where the content ends of the element that was just closed.
    pub(super) fn end_of_content(&self) -> usize {
        self.ends[1]
    }

    /// Takes the rest of the element that was just opened, and gives its words.
    pub(super) fn skip_element(&mut self) -> String {
        let (mut all, mut depth) = (String::new(), 1);
        while let Some((item, range)) = self.take() {
            match item {
                Item::Event(Event::Start(_)) | Item::Attributes(_, Owner::Span) => depth += 1,
                Item::Event(Event::End(_)) if depth == 1 => break,
                Item::Event(Event::End(_)) => depth -= 1,
                Item::Event(Event::Text(words) | Event::Code(words) | Event::InlineMath(words))
                | Item::Role { content: words, .. } => all += &words,
                Item::Event(Event::SoftBreak | Event::HardBreak) => all.push(' '),
                Item::Event(Event::FootnoteReference(_)) | Item::Placed => {
                    all += self.text.get(range).unwrap_or_default()
                }
                _ => {}
            }
        }
        all
    }
}
