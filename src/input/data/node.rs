//! A data file's values, each with the place where it was written.

use std::ops::Range;
use std::sync::Arc;

/// A value and its place. Cloning is cheap, and an alias shares its anchor's content and place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// The value.
    pub data: Data,
    start: u32,
    end: u32,
}

/// The kinds of value.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    /// `null`, `~`, or nothing at all.
    #[default]
    Null,
    /// A boolean, as it was spelled.
    Bool(Arc<str>),
    /// A number, as it was spelled. One such as `1.10`, which would print otherwise, is text.
    Number(Arc<str>),
    /// Text, with its quotes and escapes decoded.
    Text(Arc<str>),
    /// A list's items.
    List(Arc<[Node]>),
    /// A mapping's keys and values, in the order in which they were written.
    Map(Arc<[(Node, Node)]>),
}

impl Node {
    /// The value that is spelled at `range`.
    pub fn new(data: Data, range: Range<usize>) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { data, start: narrow(range.start), end: narrow(range.end) }
    }

    /// A text that is spelled at `range`.
    pub fn text(text: &str, range: Range<usize>) -> Self {
        Self::new(Data::Text(text.into()), range)
    }

    /// The same value in a text that has at the offset `to` what its own has at `from`.
    pub fn moved(&self, from: usize, to: usize) -> Self {
        let moved = |node: &Self| node.moved(from, to);
        let data = match &self.data {
            Data::List(items) => Data::List(items.iter().map(moved).collect()),
            Data::Map(all) => {
                Data::Map(all.iter().map(|(key, it)| (moved(key), moved(it))).collect())
            }
            scalar => scalar.clone(),
        };
        Self::new(data, self.range().start + to - from..self.range().end + to - from)
    }

    /// Where it is spelled, quotes included. Values from JSON have the range `0..0`.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The start and the end of [`Node::range`], in half the room.
    pub fn ends(&self) -> [u32; 2] {
        [self.start, self.end]
    }

    /// Whether it is null or left empty.
    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    /// Whether it is a mapping.
    pub fn is_map(&self) -> bool {
        matches!(self.data, Data::Map(_))
    }

    /// Whether it is a list.
    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    /// Itself and the values in it at any depth, in the order written. Keys are left out.
    pub fn walk(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            let items = if node.is_list() { node.items() } else { &[] };
            pending.extend(items.iter().chain(node.entries().iter().map(|(_, value)| value)).rev());
            Some(node)
        })
    }

    /// A mapping's keys; none for anything else.
    pub fn keys(&self) -> impl Iterator<Item = &Node> {
        self.entries().iter().map(|(key, _)| key)
    }

    /// Any scalar but null, as it was typed.
    pub fn scalar(&self) -> Option<&Arc<str>> {
        match &self.data {
            Data::Bool(text) | Data::Number(text) | Data::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The text of a mapping's key.
    pub fn name(&self) -> &str {
        self.scalar().map_or("null", |text| text)
    }

    /// A boolean's value; `None` for anything else.
    pub fn as_bool(&self) -> Option<bool> {
        match &self.data {
            Data::Bool(text) => Some(text.eq_ignore_ascii_case("true")),
            _ => None,
        }
    }

    /// A mapping's entries; none for anything else.
    pub fn entries(&self) -> &[(Node, Node)] {
        match &self.data {
            Data::Map(entries) => entries,
            _ => &[],
        }
    }

    /// A list's items, or the value alone; none for null.
    pub fn items(&self) -> &[Node] {
        match &self.data {
            Data::List(items) => items,
            Data::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// The value under `key`, unless it is null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let found = self.entries().iter().find(|(name, _)| name.name() == key);
        found.map(|(_, value)| value).filter(|value| !value.is_null())
    }

    /// What it is, in words for a message, such as `a list`.
    pub fn kind(&self) -> &'static str {
        match self.data {
            Data::Null => "nothing",
            Data::Bool(_) => "a boolean",
            Data::Number(_) => "a number",
            Data::Text(_) => "text",
            Data::List(_) => "a list",
            Data::Map(_) => "a mapping",
        }
    }

    /// The same value as JSON.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.data {
            Data::Null => serde_json::Value::Null,
            Data::Bool(_) => self.as_bool().into(),
            Data::Number(text) => text.parse().unwrap_or_else(|_| (**text).into()),
            Data::Text(text) => (**text).into(),
            Data::List(items) => items.iter().map(Node::to_json).collect(),
            Data::Map(entries) => entries.iter().map(|(k, v)| (k.name(), v.to_json())).collect(),
        }
    }
}
