//! Computed values that a template can both look into and hand back to be placed whole. A field
//! becomes a template's value only if the template asks for it.

use std::sync::{Arc, Mutex, OnceLock};

use minijinja::value::{Enumerator, Object, ObjectRepr, Serde};
use minijinja::{Error, Value};

use crate::base::memo::lock;
use crate::release::{ComponentTable, Grid, Section, Sentence, Step, SupportTable};
use crate::template::scope::invalid;

/// What a template sees as a mapping.
pub trait Fields: Clone + Send + Sync + 'static {
    /// What it is, for a template that gives another value in its place.
    const DESCRIPTION: &str;
    /// The names that a loop over it gives.
    const NAMES: &[&str];

    /// The value under a name.
    fn field(&self, name: &str) -> Option<Value>;
}

#[derive(derive_more::Debug)]
#[debug("{}", T::DESCRIPTION)]
struct Typed<T: Fields> {
    inner: T,
    known: Mutex<Vec<(String, Value)>>,
}

/// A list of those. Most are only handed back, so its items become values once one is asked for.
#[derive(derive_more::Debug)]
#[debug("[…]")]
struct TypedList<T: Fields> {
    items: Vec<T>,
    values: OnceLock<Vec<Value>>,
}

/// `inner` as a template's value.
pub(super) fn typed(inner: impl Fields) -> Value {
    Value::from_object(Typed { inner, known: Mutex::default() })
}

/// The items as a template's list.
pub fn typed_list<'a, T: Fields>(items: impl IntoIterator<Item = &'a T>) -> Value {
    Value::from_object(TypedList {
        items: items.into_iter().cloned().collect(),
        values: OnceLock::new(),
    })
}

/// What a value from [`typed`] holds.
pub(super) fn inner_of<T: Fields>(value: &Value) -> Result<T, Error> {
    let inner = value.downcast_object_ref::<Typed<T>>().map(|typed| typed.inner.clone());
    inner.ok_or_else(|| invalid(format!("this takes {}", T::DESCRIPTION)))
}

/// The same for each item of a list, which the template may have filtered or sorted.
pub(super) fn inner_list<T: Fields>(list: &Value) -> Result<Vec<T>, Error> {
    match list.downcast_object_ref::<TypedList<T>>() {
        Some(whole) => Ok(whole.items.clone()),
        None => list.try_iter()?.map(|item| inner_of(&item)).collect(),
    }
}

impl<T: Fields> Object for TypedList<T> {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let at = key.as_usize()?;
        self.values.get_or_init(|| self.items.iter().cloned().map(typed).collect()).get(at).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.items.len())
    }
}

impl<T: Fields> Object for Typed<T> {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str()?;
        if let Some((_, value)) = lock(&self.known).iter().find(|(own, _)| own == name) {
            return Some(value.clone());
        }
        let value = self.inner.field(name)?;
        lock(&self.known).push((name.to_owned(), value.clone()));
        Some(value)
    }

    /// Otherwise an `if` would make every field, to count them.
    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let names = T::NAMES.iter().map(|name| Value::from(*name));
        Enumerator::Values(names.filter(|name| self.get_value(name).is_some()).collect())
    }
}

/// The content of one table of facts.
#[derive(Clone)]
pub enum Facts {
    /// A support table, and the position of one of its tabs.
    Support(Arc<SupportTable>, usize),
    /// A grid, and the position of one of its tabs.
    Grid(Arc<Grid>, usize),
    /// A table of components, and the URL of its release's own page.
    Components(Arc<ComponentTable>, Option<String>),
}

impl Fields for Facts {
    const DESCRIPTION: &str = "what `component_table` returns, or one of a table's `tabs`";
    const NAMES: &[&str] = &["label", "sync", "headings", "rows", "removed", "footnotes", "legend"];

    fn field(&self, name: &str) -> Option<Value> {
        Some(match (self, name) {
            (Self::Support(table, at), "label") => table.tabs[*at].label.clone().into(),
            (Self::Support(table, at), "sync") => Value::from(&table.tabs[*at].sync),
            (Self::Support(table, at), "rows") => Serde(&table.tabs[*at].rows).into(),
            (Self::Support(table, at), "footnotes") => Serde(&table.tabs[*at].footnotes).into(),
            (Self::Support(table, at), "legend") => Serde(&table.tabs[*at].legend).into(),
            (Self::Grid(grid, at), "label") => grid.tabs[*at].label.clone().into(),
            (Self::Grid(grid, at), "sync") => Value::from(&grid.tabs[*at].sync),
            (Self::Components(table, _), "headings") => Serde(&table.headings).into(),
            (Self::Components(table, _), "rows") => Serde(&table.rows).into(),
            (Self::Components(table, _), "removed") => Serde(&table.removed).into(),
            (Self::Components(table, _), "footnotes") => Serde(&table.footnotes).into(),
            (Self::Components(table, _), "legend") => Serde(&table.legend).into(),
            (Self::Components(table, _), "is_empty") => table.rows.is_empty().into(),
            _ => return None,
        })
    }
}

impl Fields for Arc<Section> {
    const DESCRIPTION: &str = "a release's `sections`";
    const NAMES: &[&str] = &["component", "version", "title", "anchor", "categories"];

    fn field(&self, name: &str) -> Option<Value> {
        Some(match name {
            "component" => self.component.clone().into(),
            "version" => self.version.clone().into(),
            "title" => Value::from(&self.title),
            "anchor" => Value::from(&self.anchor),
            "categories" => Serde(&self.categories).into(),
            "bytes" => {
                self.categories.iter().map(|category| category.bytes()).sum::<usize>().into()
            }
            _ => return None,
        })
    }
}

impl Fields for Sentence {
    const DESCRIPTION: &str = "the `sentences` of `support_changes` or of a history's step";
    const NAMES: &[&str] = &["kind", "change", "text", "names", "table"];

    fn field(&self, name: &str) -> Option<Value> {
        Some(match name {
            "kind" => <&str>::from(self.kind).into(),
            "change" => self.change.into(),
            "text" => Value::from(&self.text),
            "names" => self.table.names().into(),
            "table" => Serde(&self.table).into(),
            _ => return None,
        })
    }
}

impl Fields for Arc<Step> {
    const DESCRIPTION: &str = "a history's `steps`";
    const NAMES: &[&str] = &[
        "release",
        "state",
        "is_supported",
        "event",
        "cells",
        "note",
        "version",
        "sentences",
        "entries",
    ];

    fn field(&self, name: &str) -> Option<Value> {
        Some(match name {
            "release" => Value::from(&*self.release),
            "state" => Value::from(self.standing.name()),
            "is_supported" => (self.standing.is_supported() == Some(true)).into(),
            "event" => self.event.map(<&str>::from).into(),
            "cells" => Serde(Vec::from_iter(self.row.iter().flat_map(|row| row.cells()))).into(),
            "note" => Serde(&self.note).into(),
            "version" => self.version.as_deref().into(),
            "sentences" => typed_list(&self.sentences),
            "entries" => self.entries.clone().map(typed).into(),
            _ => return None,
        })
    }
}
