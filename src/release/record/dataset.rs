//! The facts of one dataset in one release.

use std::sync::Arc;

use crate::base::IndexMap;
use serde::ser::SerializeMap;
use smallvec::SmallVec;

use crate::base::path::SitePath;
use crate::base::problem::Span;
use crate::input::config::{DatasetSpec, Status};
use crate::input::prose::Prose;

/// One value. It reads and compares as its name.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// The text that is shown and compared.
    pub name: Arc<str>,
    /// Where the name links to, with substitutions expanded.
    pub url: Option<Prose>,
    /// Whether `url` is not written beside it, but follows from its component.
    pub is_url_made: bool,
    /// A Markdown note on this value alone, with substitutions expanded.
    pub note: Option<Prose>,
    /// Whether it is the one of a component's several versions that is used unless another is chosen.
    pub is_default: bool,
}

/// What one fact holds in one column. It is empty if the column is left out, or is null, blank or an
/// empty list. Facts share their cells, and cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Cell(Option<Arc<(Key, Values)>>);

#[derive(Debug)]
enum Values {
    One(Item),
    /// There is at least one.
    List(Vec<Item>),
}

/// The cells of one fact. Up to five are held in place, since there may be a million facts.
pub type Cells = SmallVec<[Cell; 5]>;

impl Cell {
    /// A single value.
    pub fn one(item: Item) -> Self {
        Self(Some(Arc::new((Key::of([&*item.name]), Values::One(item)))))
    }

    /// A single value that is only a name.
    pub fn named(name: impl Into<Arc<str>>) -> Self {
        Self::one(Item { name: name.into(), ..Item::default() })
    }

    /// The values of a list or a selector, outside the key columns.
    pub fn list(items: Vec<Item>) -> Self {
        let key = Key::of(items.iter().map(|item| &*item.name));
        Self((!items.is_empty()).then(|| Arc::new((key, Values::List(items)))))
    }

    fn values(&self) -> Option<&Values> {
        self.0.as_deref().map(|(_, values)| values)
    }

    /// The hash of its names. That of an empty cell is the empty name's.
    pub fn key(&self) -> Key {
        self.0.as_deref().map_or_else(|| Key::of([""]), |(key, _)| *key)
    }

    /// Whether it was written as a list, even of one value.
    pub fn is_list(&self) -> bool {
        matches!(self.values(), Some(Values::List(_)))
    }

    /// Its values, in the order written.
    pub fn items(&self) -> &[Item] {
        match self.values() {
            None => &[],
            Some(Values::One(item)) => std::slice::from_ref(item),
            Some(Values::List(items)) => items,
        }
    }

    /// The names of its values, in the order written.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.items().iter().map(|item| &*item.name)
    }

    /// The first value's name, which is the only one in a key column; empty for none.
    pub fn name(&self) -> &str {
        self.names().next().unwrap_or_default()
    }

    /// Whether it holds no value.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The names of its values, with commas between.
    pub fn text(&self) -> String {
        self.shared_text().to_string()
    }

    /// The same, without a copy of a single name.
    pub fn shared_text(&self) -> Arc<str> {
        match self.items() {
            [item] => item.name.clone(),
            _ => Vec::from_iter(self.names()).join(", ").into(),
        }
    }

    /// Whether both are one cell, which facts share. That is much quicker to tell than [`Cell::same`].
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }

    /// Whether both hold the same values, in any order.
    pub fn same(&self, other: &Self) -> bool {
        let sorted = |cell| Self::names(cell).collect::<std::collections::BTreeSet<_>>();
        let may_be_reordered = self.items().len() > 1 || other.items().len() > 1;
        (self.key() == other.key() && self.is_empty() == other.is_empty())
            || (may_be_reordered && sorted(self) == sorted(other))
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.values() {
            None => out.serialize_none(),
            Some(Values::One(item)) => out.serialize_str(&item.name),
            Some(Values::List(_)) => out.collect_seq(self.names()),
        }
    }
}

/// What the facts of one written row share.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// `None` if the row gives no `status`, which counts as supported.
    pub status: Option<Status>,
    /// A Markdown note on the whole row, with substitutions expanded.
    pub note: Option<Prose>,
    /// A component's `changelog` flag. Either value turns off the lints that match entries to
    /// versions.
    pub changelog: Option<bool>,
    /// The key that the release before had for it, and where that is written.
    pub renamed_from: Option<Box<(Arc<str>, std::ops::Range<usize>)>>,
    /// Where the row is written, as byte offsets into the dataset's file.
    pub range: std::ops::Range<usize>,
    /// Where each column's value is written; the row itself for one that is left out.
    pub cell_ranges: SmallVec<[[u32; 2]; 4]>,
}

/// One combination of key values. A row with lists in its key columns expands into several.
#[derive(Clone, Debug)]
pub struct Fact {
    /// One for each of the dataset's columns.
    pub cells: Cells,
    /// The written row that it was expanded from.
    pub row: Arc<Row>,
}

/// A 128-bit hash of some names, which stands for them: a million facts are told apart without
/// a million lists of strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u128);

impl Key {
    /// Hashes `names`. Their order matters.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        // Most names are short, and hashing them together costs about as much as hashing one.
        let (mut hash, mut waiting, mut length) = (0_u128, [0; 128], 0);
        let mut add = |bytes: &[u8]| {
            hash = hash.rotate_left(1) ^ xxhash_rust::xxh3::xxh3_128_with_seed(bytes, hash as u64)
        };
        for name in names {
            if length + name.len() >= waiting.len() {
                add(&waiting[..std::mem::take(&mut length)]);
                add(name.as_bytes());
                continue;
            }
            waiting[length..length + name.len()].copy_from_slice(name.as_bytes());
            // No text has this byte.
            waiting[length + name.len()] = 0xFF;
            length += name.len() + 1;
        }
        add(&waiting[..length]);
        Self(hash)
    }

    /// One hash for several, whose order matters. That of one alone is itself.
    pub fn joined(keys: impl IntoIterator<Item = Self>) -> Self {
        // Each is well mixed already, so any large odd number does.
        const FACTOR: u128 = 0x2360_ED05_1FC6_5DA4_4385_DF64_9FCC_F645;
        let add = |all: u128, key: Self| all.wrapping_mul(FACTOR).rotate_left(64) ^ key.0;
        Self(keys.into_iter().fold(0, add))
    }

    /// Half of it in hexadecimal, for the browser to compare.
    pub fn short(self) -> String {
        format!("{:016x}", self.0 as u64)
    }
}

impl Fact {
    /// Its row's status, which is full support if none is written.
    pub fn status(&self) -> &Status {
        self.row.status.as_ref().unwrap_or(Status::plain())
    }

    /// Its status, unless that is full support, which needs no mark.
    pub fn marked_status(&self) -> Option<&Status> {
        self.row.status.as_ref().filter(|status| !status.is_plain())
    }

    /// Whether it counts as present, in sentences and verdicts.
    pub fn is_supported(&self) -> bool {
        self.row.status.as_ref().is_none_or(Status::is_supported)
    }

    /// Whether both are from one written row, and have its same cells in `columns`. What depends
    /// only on those is then the same for both, and the facts of a row stand side by side.
    pub fn is_twin_in(&self, other: &Self, columns: &[usize]) -> bool {
        Arc::ptr_eq(&self.row, &other.row)
            && columns.iter().all(|at| self.cells[*at].is_shared_with(&other.cells[*at]))
    }

    /// Wraps `work`, so that a fact which [is a twin](Self::is_twin_in) of the one before reuses its answer.
    pub fn once_for_twins<'a, T: Copy>(
        columns: Vec<usize>,
        mut work: impl FnMut(&'a Self) -> T,
    ) -> impl FnMut(&'a Self) -> T {
        let mut last: Option<(&Self, T)> = None;
        move |fact| match last {
            Some((other, answer)) if other.is_twin_in(fact, &columns) => answer,
            _ => last.insert((fact, work(fact))).1,
        }
    }

    /// The hash of its names in `columns`, which are indices into `cells`.
    pub fn key(&self, columns: &[usize]) -> Key {
        Key::joined(columns.iter().map(|column| self.cells[*column].key()))
    }

    /// The names in `columns`, with spaces between.
    pub fn words(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let names = columns.into_iter().map(|column| self.cells[column].name());
        SmallVec::<[_; 4]>::from_iter(names.filter(|name| !name.is_empty())).join(" ")
    }
}

/// One dataset's file in one release, with its rows expanded into facts.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// Its declaration in `book.toml`.
    pub spec: Arc<DatasetSpec>,
    /// The file that it was read from, relative to the site's root.
    pub path: SitePath,
    /// Each fact under the hash of its key columns, in the order written.
    pub facts: IndexMap<Key, Fact>,
    /// For each column, whether any fact fills it.
    pub recorded: Vec<bool>,
    /// Rows were lost to errors, so what seems to be missing from it is not worth reporting.
    pub is_broken: bool,
}

impl Dataset {
    /// Its facts, in the order written.
    pub fn facts(&self) -> impl ExactSizeIterator<Item = &Fact> + Clone {
        self.facts.values()
    }

    /// The same, without those that share their cell in `column` with the fact before. It has
    /// every value of that column, and is often much shorter.
    pub fn facts_varying_in(&self, column: usize) -> impl Iterator<Item = &Fact> {
        let mut last = None;
        self.facts().filter(move |fact| {
            let cell = &fact.cells[column];
            last.replace(cell).is_none_or(|last| !last.is_shared_with(cell))
        })
    }

    /// The fact that `name` is the key of, in a dataset whose key is one column.
    pub fn named(&self, name: &str) -> Option<&Fact> {
        self.facts.get(&Key::of([name]))
    }

    /// The key of a fact, in a dataset whose key is one column.
    pub fn name_of<'a>(&self, fact: &'a Fact) -> &'a str {
        fact.cells[self.spec.key[0]].name()
    }

    /// The key of every fact, in a dataset whose key is one column.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.facts().map(|fact| self.name_of(fact))
    }

    /// The fact's cell in the `version` column.
    pub fn versions_of<'a>(&self, fact: &'a Fact) -> Option<&'a Cell> {
        self.spec.column("version").map(|column| &fact.cells[column])
    }

    /// The fact's version; of several, the default or else the first. It is empty if there is none.
    pub fn version_of<'a>(&self, fact: &'a Fact) -> &'a str {
        let all = self.versions_of(fact).map_or(&[][..], Cell::items);
        all.iter().find(|item| item.is_default).or(all.first()).map_or("", |item| &item.name)
    }

    /// All of the fact's versions, with commas between.
    pub fn all_versions(&self, fact: &Fact) -> Arc<str> {
        self.versions_of(fact).map(Cell::shared_text).unwrap_or_default()
    }

    /// Where a fact's value in `column` is written, or its row if the value is left out.
    pub fn span(&self, fact: &Fact, column: usize) -> Span {
        let [start, end] = fact.row.cell_ranges[column];
        Span::new(&self.path, start as usize..end as usize)
    }

    /// Its facts in the form that is serialized for JSON and templates.
    pub fn published(&self) -> Vec<PublishedFact<'_>> {
        self.facts().map(|fact| PublishedFact(&self.spec, fact)).collect()
    }
}

/// A fact as JSON and templates see it.
pub struct PublishedFact<'a>(pub &'a DatasetSpec, pub &'a Fact);

impl serde::Serialize for PublishedFact<'_> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(spec, fact) = self;
        let mut map = out.serialize_map(None)?;
        let mut links: Option<IndexMap<&str, IndexMap<&str, &Prose>>> = None;
        for (column, cell) in spec.column_names().zip(&fact.cells) {
            map.serialize_entry(column, cell)?;
            for item in cell.items() {
                if item.is_default {
                    map.serialize_entry("default-version", &item.name)?;
                }
                if let Some(url) = &item.url {
                    let own = links.get_or_insert_default().entry(column).or_default();
                    own.insert(&item.name, url);
                }
            }
        }
        if let Some(status) = &fact.row.status {
            map.serialize_entry("status", status)?;
        }
        if let Some(note) = &fact.row.note {
            map.serialize_entry("note", note)?;
        }
        if let Some((old, _)) = fact.row.renamed_from.as_deref() {
            map.serialize_entry("renamed-from", old)?;
        }
        if let Some(links) = links {
            map.serialize_entry("links", &links)?;
        }
        map.end()
    }
}
