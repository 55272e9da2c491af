//! What a table says beside a value: that it is new, its status, and its notes.

use std::sync::Arc;

use serde::Serialize;

use crate::release::{Fact, Status};

/// What a table says of a row or a value.
#[derive(Clone, Default, PartialEq, Eq, Serialize)]
pub struct Said {
    /// Whether the release before did not have it.
    pub new: bool,
    /// For a run of versions of which only some are new, those.
    pub new_part: Option<Arc<str>>,
    /// `None` for plain support.
    pub status: Option<Status>,
    /// Footnote numbers, from 1.
    pub notes: Vec<usize>,
}

static NOTHING: Said = Said { new: false, new_part: None, status: None, notes: Vec::new() };

impl Said {
    /// The status of `fact`, and nothing else.
    pub(super) fn status_of(fact: &Fact) -> Self {
        Self { status: fact.marked_status().cloned(), ..Self::default() }
    }

    fn is_empty(&self) -> bool {
        !self.new && self.new_part.is_none() && self.status.is_none() && self.notes.is_empty()
    }
}

/// A [`Said`] that takes no room until it is changed. Most values have nothing said of them.
#[derive(Clone, Default)]
pub struct Marks(Option<Box<Said>>);

impl From<Said> for Marks {
    fn from(said: Said) -> Self {
        Self((!said.is_empty()).then(|| Box::new(said)))
    }
}

impl std::ops::Deref for Marks {
    type Target = Said;

    fn deref(&self) -> &Said {
        self.0.as_deref().unwrap_or(&NOTHING)
    }
}

impl std::ops::DerefMut for Marks {
    fn deref_mut(&mut self) -> &mut Said {
        self.0.get_or_insert_default()
    }
}

impl PartialEq for Marks {
    fn eq(&self, other: &Self) -> bool {
        (self.is_empty() && other.is_empty()) || **self == **other
    }
}

impl Eq for Marks {}

impl std::hash::Hash for Marks {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.notes.hash(state);
    }
}

impl Serialize for Marks {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Said::serialize(self, out)
    }
}

impl Marks {
    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.0.as_deref().is_none_or(Said::is_empty)
    }

    /// Adds the marks of `other`.
    pub(super) fn add(&mut self, other: &Self) {
        self.new |= other.new;
        self.new_part = self.new_part.take().or_else(|| other.new_part.clone());
        self.status = self.status.take().or_else(|| other.status.clone());
        let own = std::mem::replace(&mut self.notes, other.notes.clone());
        self.notes.extend(own.into_iter().filter(|note| !other.notes.contains(note)));
    }
}
