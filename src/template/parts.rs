//! How a computed part passes through a template.
//!
//! A template gets a string, such as an entry's Markdown or a link's words. The part itself goes into
//! a list that belongs to the page, and the string's [`Slot`] has its number there. Where the string
//! is printed whole, the page's reader makes the part's nodes in its place.

use std::sync::{Arc, Mutex};

use minijinja::Value;
use serde::{Serialize, Serializer};

use super::context::fields::Facts;
use super::context::timeline::Timeline;
use super::{scope, traced};
use crate::base::memo::lock;
use crate::base::problem::Span;
use crate::base::text::{Origin, Slot, Text};
use crate::input::prose::{Form, Prose};
use crate::release::{Section, Sentence, Step};

/// What a page shows if a template edits a part that has no words of its own.
const NO_WORDS: &str = "(a table or a list, which its template must print unchanged)";

/// The parts that the templates of one page have made.
pub(super) type Parts = Arc<Mutex<Vec<Arc<Part>>>>;

/// What a template can place in its output. A `Text` in one may hold other parts.
pub enum Part {
    /// An entry, a note, a notice's text or an address, which is read alone.
    Prose(Prose),
    /// Plain words. For a message that may read otherwise there, also the built-in English, of which a heading's id is made.
    Words(Text, Option<String>),
    /// Plain words, and where they lead.
    Link(Text, Text),
    /// Plain words that mark the value before them, and their class.
    Badge(Text, String),
    /// Plain words, and their class.
    Span(Text, String),
    /// Plain words in small print, on a line of their own.
    Subline(Text),
    /// Markdown, the class for its paragraph, list or table, and whether a table's rows have headings.
    Block(Text, String, bool),
    /// A widget, and the Markdown that is shown until a script takes its place.
    Widget(Widget, Text),
    /// The [ends of the stages](crate::release::Line::stages) of a line of releases.
    Stage([String; 3]),
    /// The lines of releases as a picture.
    Chart(Arc<Timeline>),
    /// A table of facts, what the ids of its notes start with, and its classes.
    Facts(Facts, String, String),
    /// Changelog entries by component and category, and the level of the components' headings.
    Sections(Vec<Arc<Section>>, usize),
    /// The entries that these sections have in the category with this key, as one list.
    Category(Vec<Arc<Section>>, String),
    /// Sentences about what changed.
    Sentences(Vec<Sentence>),
    /// A key's row in one release.
    KeyFacts(Arc<Step>),
    /// A key's state in each release.
    Timeline(Vec<Arc<Step>>),
    /// What changed for a key in each release, and the level of the releases' headings.
    Steps(Vec<Arc<Step>>, usize),
}

/// A part of a page that one of the theme's scripts fills in.
#[derive(Clone, Debug)]
pub struct Widget {
    /// The class by which the script finds it.
    pub name: &'static str,
    /// The names and values of its `data-` attributes.
    pub data: Vec<(String, String)>,
}

impl Part {
    /// The string that stands for it. Outside a page, as in a layout, that is only a string.
    pub(super) fn place(self) -> Value {
        let (words, span) = match &self {
            Self::Prose(prose) => (prose.to_string(), prose.whole_span()),
            Self::Words(text, _)
            | Self::Link(text, _)
            | Self::Badge(text, _)
            | Self::Span(text, _)
            | Self::Subline(text) => (text.to_string(), Span::default()),
            _ => (NO_WORDS.into(), Span::default()),
        };
        let Some(parts) = scope::with(|scope| scope.parts.clone()) else { return words.into() };
        let is_address = matches!(&self, Self::Prose(prose) if *prose.form() == Form::Address);
        let mut parts = lock(&parts);
        let slot = Slot { span, number: parts.len() as u32, is_address };
        parts.push(Arc::new(self));
        traced(&Text::new(words, Origin::Placed(slot)))
    }
}

/// To a template, prose is a string that is placed where it is printed.
impl Serialize for Prose {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match minijinja::value::serializing_for_value() {
            true => Part::Prose(self.clone()).place().serialize(out),
            false => out.serialize_str(self),
        }
    }
}
