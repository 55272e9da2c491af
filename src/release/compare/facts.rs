//! How one dataset differs between two releases, fact by fact.
//!
//! `static/js/diff.js` follows the same rules for the compare page.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::release::answer::deciding;
use crate::release::record::minimums;
use crate::release::renames::current_name;
use crate::release::{Cell, Dataset, Fact, Key, PublishedFact, Renames, same_version};

/// The difference between two recordings of a dataset.
#[derive(Debug)]
pub struct DatasetDiff {
    /// The dataset in the release that is compared from.
    pub before: Arc<Dataset>,
    /// The dataset in the release that is compared to.
    pub after: Arc<Dataset>,
    /// The facts that only `after` has, in its order.
    pub added: Vec<Fact>,
    /// The facts that only `before` has, in its order.
    pub removed: Vec<Fact>,
    /// The old and the new fact, for each key whose name, values or status differ.
    pub changed: Vec<(Fact, Fact)>,
    /// The same for each added or removed fact that a minimum speaks for on the other side.
    carried: Vec<(Fact, Fact)>,
    /// The hashes of those facts.
    carried_keys: HashSet<Key>,
    /// For each column, the renames that its values follow.
    renames: Vec<Option<Arc<Renames>>>,
    /// The column `version`, if it is part of the key.
    version: Option<usize>,
    /// The same, if either side has a minimum there.
    minimums: Option<usize>,
}

impl DatasetDiff {
    /// Compares two recordings. A column that either has not filled is ignored, even in the key.
    pub fn new(before: &Arc<Dataset>, after: &Arc<Dataset>) -> Self {
        Self::with_renames(before, after, vec![None; after.spec.columns.len()])
    }

    /// The same, with the renames that each column's values follow.
    pub fn with_renames(
        before: &Arc<Dataset>,
        after: &Arc<Dataset>,
        renames: Vec<Option<Arc<Renames>>>,
    ) -> Self {
        let minimums = before.column_of_minimums().or(after.column_of_minimums());
        let mut diff = Self {
            before: before.clone(),
            after: after.clone(),
            added: Vec::new(),
            removed: Vec::new(),
            changed: Vec::new(),
            renames,
            carried: Vec::new(),
            carried_keys: HashSet::default(),
            version: after.spec.version_key(),
            minimums,
        };
        let columns = diff.compared_key();
        let are_own_keys = columns == after.spec.key
            && minimums.is_none()
            && diff.renames.iter().all(Option::is_none);
        if are_own_keys {
            diff.sort_by_own_keys(before, after);
            return diff;
        }
        let keys = |of: &Dataset| Vec::from_iter(of.facts().map(|fact| diff.key(fact, &columns)));
        let (old_keys, new_keys) = (keys(before), keys(after));
        let (old, new) = (by_key(before, &old_keys), by_key(after, &new_keys));
        let gone = before.facts().zip(&old_keys).filter(|(_, key)| !new.contains_key(key));
        let pairs = after.facts().zip(&new_keys).filter_map(|(fact, key)| match old.get(key) {
            None => Some((None, fact)),
            Some(was) => Some((Some(was.filter(|_| new[key].is_some())?), fact)),
        });
        diff.sort(gone.map(|(fact, _)| fact), pairs);
        diff.carry();
        diff
    }

    /// Pairs each added or removed version with the minimum that speaks for it on the other side. So
    /// `15` is no news after `14+`, unless its status is another.
    fn carry(&mut self) {
        let Some([before, after]) = self.versions() else { return };
        let added = self.added.iter().filter_map(|new| Some((before.implied(new)?, new.clone())));
        let removed =
            self.removed.iter().filter_map(|old| Some((old.clone(), after.implied(old)?)));
        let (mut carried, columns) = (Vec::from_iter(added.chain(removed)), self.compared_key());
        self.carried_keys = carried.iter().map(|(old, _)| self.key(old, &columns)).collect();
        carried.retain(|(old, new)| self.differs(old, new));
        self.carried = carried;
    }

    /// Pairs the facts by the keys that their datasets have for them.
    fn sort_by_own_keys(&mut self, before: &Dataset, after: &Dataset) {
        let (mut stays, mut pairs) = (vec![false; before.facts.len()], Vec::new());
        // Most facts follow the same one as before, which saves looking them up.
        let mut next = 0;
        // Facts with one key can differ only in what their rows say, so one pair speaks for the rest.
        let mut same_rows = None;
        for (key, fact) in &after.facts {
            let in_order = before.facts.get_index(next).filter(|(found, _)| *found == key);
            let Some(at) = in_order.map(|_| next).or_else(|| before.facts.get_index_of(key)) else {
                pairs.push((None, fact));
                continue;
            };
            (stays[at], next) = (true, at + 1);
            let was = &before.facts[at];
            let rows = Some((Arc::as_ptr(&was.row), Arc::as_ptr(&fact.row)));
            if rows == same_rows || !self.differs(was, fact) {
                same_rows = rows;
            } else {
                pairs.push((Some(was), fact));
            }
        }
        let gone = before.facts().zip(stays).filter(|(_, stays)| !stays);
        self.sort(gone.map(|(fact, _)| fact), pairs.into_iter());
    }

    /// Takes the facts that are `gone`, and each later fact with the earlier one of its key.
    fn sort<'a>(
        &mut self,
        gone: impl Iterator<Item = &'a Fact>,
        pairs: impl Iterator<Item = (Option<&'a Fact>, &'a Fact)>,
    ) {
        self.removed = gone.cloned().collect();
        for (was, fact) in pairs {
            match was {
                None => self.added.push(fact.clone()),
                Some(was) if self.differs(was, fact) => {
                    self.changed.push((was.clone(), fact.clone()))
                }
                Some(_) => {}
            }
        }
        self.removed.shrink_to_fit();
        self.added.shrink_to_fit();
        self.changed.shrink_to_fit();
    }

    /// What a value is matched by: a renamed key's newest name, or else the value itself.
    pub(crate) fn identity<'a>(&'a self, column: usize, name: &'a str) -> &'a str {
        current_name(&self.renames[column], name)
    }

    /// The hash by which a fact is matched in `columns`. A minimum's spelling does not count.
    pub(crate) fn key(&self, fact: &Fact, columns: &[usize]) -> Key {
        Key::joined(columns.iter().map(|&at| {
            let cell = &fact.cells[at];
            let minimum = self.minimums.filter(|own| *own == at);
            match minimum.and_then(|_| minimums::identity(cell.name())) {
                Some(minimum) => Key::of(["\0", &minimum]),
                None if self.renames[at].is_some() => Key::of([self.identity(at, cell.name())]),
                None => cell.key(),
            }
        }))
    }

    fn is_compared(&self, column: usize) -> bool {
        self.before.recorded[column] && self.after.recorded[column]
    }

    /// The key columns that facts are matched by: those that both sides fill, or all if a side has
    /// no facts.
    pub fn compared_key(&self) -> Vec<usize> {
        let either_is_empty = self.before.facts.is_empty() || self.after.facts.is_empty();
        let key = self.after.spec.key.iter().copied();
        key.filter(|column| either_is_empty || self.is_compared(*column)).collect()
    }

    /// The columns in which two facts of one key differ, among those that both sides fill. A key's
    /// own column differs if it was renamed, and one that refers to it does not.
    pub fn changed_columns(&self, old: &Fact, new: &Fact) -> impl Iterator<Item = usize> {
        let spec = &self.after.spec;
        (0..new.cells.len()).filter(move |&at| {
            let (old, new) = (&old.cells[at], &new.cells[at]);
            let identities = |cell: &'_ Cell| -> std::collections::BTreeSet<String> {
                cell.names().map(|name| self.identity(at, name).to_owned()).collect()
            };
            let is_respelled = || match spec.columns[at].references {
                Some(_) => identities(old) == identities(new),
                None if spec.is_components() && spec.columns[at].name == "version" => {
                    same_version(&old.shared_text(), &new.shared_text())
                }
                None => Some(at) == self.version && minimums::minimum(new.name()).is_some(),
            };
            self.is_compared(at) && !old.same(new) && !is_respelled()
        })
    }

    fn differs(&self, old: &Fact, new: &Fact) -> bool {
        old.status() != new.status() || self.changed_columns(old, new).next().is_some()
    }

    fn pairs(&self) -> impl Iterator<Item = (&Fact, &Fact)> {
        self.changed.iter().chain(&self.carried).map(|(old, new)| (old, new))
    }

    /// Those of the added or the removed facts of which the other side says nothing.
    fn unpaired<'a>(&'a self, facts: &'a [Fact]) -> impl Iterator<Item = &'a Fact> {
        let (columns, carried) = (self.compared_key(), &self.carried_keys);
        facts
            .iter()
            .filter(move |fact| carried.is_empty() || !carried.contains(&self.key(fact, &columns)))
    }

    /// The facts that are supported only in `after`, whether or not `before` lists them.
    pub fn gained(&self) -> impl Iterator<Item = &Fact> {
        let turned = self.pairs().filter(|(old, _)| !old.is_supported()).map(|(_, new)| new);
        self.unpaired(&self.added).chain(turned).filter(|fact| fact.is_supported())
    }

    /// The facts that are supported only in `before`, whether or not `after` lists them.
    pub fn lost(&self) -> impl Iterator<Item = &Fact> {
        let turned = self.pairs().filter(|(_, new)| !new.is_supported()).map(|(old, _)| old);
        self.unpaired(&self.removed).chain(turned).filter(|fact| fact.is_supported())
    }

    /// The changed facts that are supported in both.
    pub fn altered(&self) -> impl Iterator<Item = (&Fact, &Fact)> {
        self.pairs().filter(|(old, new)| old.is_supported() && new.is_supported())
    }

    /// The facts of both sides, sorted by all of their key but the version. `None` unless there is
    /// a minimum to look for.
    pub(crate) fn versions(&self) -> Option<[Versions<'_>; 2]> {
        let column = self.minimums?;
        let mut others = self.compared_key();
        others.remove(others.iter().position(|at| *at == column)?);
        Some([&self.before, &self.after].map(|side| {
            let mut facts: HashMap<Key, Vec<&Fact>> = HashMap::default();
            for fact in side.facts() {
                facts.entry(self.key(fact, &others)).or_default().push(fact);
            }
            Versions { diff: self, column, others: others.clone(), facts }
        }))
    }
}

/// The facts of one side, where those that differ only in their version stand together.
pub(crate) struct Versions<'a> {
    diff: &'a DatasetDiff,
    column: usize,
    others: Vec<usize>,
    facts: HashMap<Key, Vec<&'a Fact>>,
}

impl<'a> Versions<'a> {
    /// Those that are about the same thing as `fact`.
    pub(crate) fn beside(&self, fact: &Fact) -> &[&'a Fact] {
        self.facts.get(&self.diff.key(fact, &self.others)).map_or(&[], |facts| facts)
    }

    /// What this side says of the version of `fact`, which it does not list.
    fn implied(&self, fact: &Fact) -> Option<Fact> {
        let version = fact.cells[self.column].name();
        Some(deciding(self.beside(fact), self.column, version)?.for_version(self.column, version))
    }
}

/// The fact of each of `keys`; `None` where several share one, as they can once a key column is
/// left out.
fn by_key<'a>(dataset: &'a Dataset, keys: &[Key]) -> HashMap<Key, Option<&'a Fact>> {
    let mut facts = HashMap::with_capacity_and_hasher(keys.len(), Default::default());
    for (fact, key) in dataset.facts().zip(keys) {
        facts.entry(*key).and_modify(|found| *found = None).or_insert(Some(fact));
    }
    facts
}

impl Serialize for DatasetDiff {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Change<'a> {
            before: PublishedFact<'a>,
            after: PublishedFact<'a>,
        }
        #[derive(Serialize)]
        struct Facts<'a> {
            added: Vec<PublishedFact<'a>>,
            removed: Vec<PublishedFact<'a>>,
            changed: Vec<Change<'a>>,
        }
        let publish = |fact| PublishedFact(&self.after.spec, fact);
        let changed =
            self.changed.iter().map(|(a, b)| Change { before: publish(a), after: publish(b) });
        Facts {
            added: self.added.iter().map(publish).collect(),
            removed: self.removed.iter().map(publish).collect(),
            changed: changed.collect(),
        }
        .serialize(out)
    }
}
