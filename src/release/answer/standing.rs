//! Whether a release supports a fact. Sentences, tables, grids, the CSV and verdicts all ask here.
//!
//! Ranges are counted out when a dataset is read, and `renames.rs` says what a key is called in
//! each release. The rest is here: minimums and their exceptions, the status of the key that a fact
//! refers to, and what it means that no row says anything.

use std::sync::Arc;

use crate::base::{IndexMap, IndexSet};
use crate::input::config::{DatasetSpec, Status};
use crate::release::record::minimums::{covers, is_within, minimum};
use crate::release::{Cell, Dataset, Fact, Key, Product, Release, Row};

/// What a release says of one fact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A row gives it this status, which may or may not count as support.
    Listed(Status),
    /// No row has it.
    Absent(Absence),
}

/// What it means that no row has a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Absence {
    /// The record is whole, and lacks it.
    NotSupported,
    /// The dataset has no row for it, and need not have one.
    NotListed,
    /// The release does not record the dataset, or a column that the fact is found by.
    NotRecorded,
}

impl Standing {
    /// Whether it counts as support; `None` where the record cannot tell.
    pub fn is_supported(&self) -> Option<bool> {
        match self {
            Self::Listed(status) => Some(status.is_supported()),
            Self::Absent(Absence::NotSupported) => Some(false),
            Self::Absent(Absence::NotListed | Absence::NotRecorded) => None,
        }
    }

    /// What templates and class names call it: a status, `not supported`, and so on.
    pub fn name(&self) -> &str {
        match self {
            Self::Listed(status) => status.name(),
            Self::Absent(Absence::NotSupported) => "not supported",
            Self::Absent(Absence::NotListed) => "not listed",
            Self::Absent(Absence::NotRecorded) => "not recorded",
        }
    }

    /// Every standing that a site with these statuses can give.
    pub fn all(statuses: &[Status]) -> impl Iterator<Item = Self> {
        let absences = [Absence::NotSupported, Absence::NotListed, Absence::NotRecorded];
        statuses.iter().cloned().map(Self::Listed).chain(absences.map(Self::Absent))
    }

    /// Higher is worse news for a reader.
    pub(crate) fn gravity(&self) -> usize {
        const RISING: [&str; 3] = ["preview", "partial", "deprecated"];
        match (self, self.is_supported()) {
            (_, Some(false)) => 6,
            (Self::Absent(_), _) => 5,
            (Self::Listed(status), _) if status.is_plain() => 0,
            (Self::Listed(status), _) => {
                RISING.iter().position(|name| *name == status.name()).map_or(1, |at| at + 2)
            }
        }
    }
}

impl Absence {
    /// What it means in a release that records `spec`: a dataset about another's keys lists all
    /// that is supported only if it is declared `complete`.
    pub(crate) fn in_recorded(spec: &DatasetSpec) -> Self {
        match spec.subject().is_none_or(|(column, _)| spec.complete.contains(&column)) {
            true => Self::NotSupported,
            false => Self::NotListed,
        }
    }
}

/// Of facts that differ only in the version in `column`, the one that speaks for `version`.
///
/// With the rows `14+`, `15` and `17+`, that is `15` for 15 and 15.2, `14+` for 16, and `17+` for 18.
/// Without a minimum, a row speaks only for the very version that it names.
pub(crate) fn deciding<'a>(facts: &[&'a Fact], column: usize, version: &str) -> Option<&'a Fact> {
    let own = |fact: &'a Fact| fact.cells[column].name();
    let all = || facts.iter().copied();
    all().find(|fact| own(fact) == version).or_else(|| {
        let bounds = all().filter(|fact| covers(own(fact), version));
        let highest = bounds.reduce(|a, b| if covers(own(a), own(b)) { b } else { a })?;
        let exceptions =
            all().filter(|fact| minimum(version).is_none() && is_within(version, own(fact)));
        Some(exceptions.max_by_key(|fact| own(fact).len()).unwrap_or(highest))
    })
}

impl Fact {
    /// The fact for a `version` that this one speaks for.
    pub(crate) fn for_version(&self, column: usize, version: &str) -> Self {
        let mut implied = self.clone();
        implied.cells[column] = Cell::named(version);
        implied
    }
}

impl Dataset {
    /// Whether it records what is in `column`: some fact fills it, or there are no facts at all.
    pub(crate) fn speaks_of(&self, column: usize) -> bool {
        self.recorded[column] || self.facts.is_empty()
    }

    /// Its key column `version`, if any fact has a minimum there.
    pub(crate) fn column_of_minimums(&self) -> Option<usize> {
        let has_one = |at: &usize| {
            self.facts_varying_in(*at).any(|fact| minimum(fact.cells[*at].name()).is_some())
        };
        self.spec.version_key().filter(has_one)
    }

    /// The same dataset, and after its own facts one for each of `versions` that a minimum speaks for.
    pub(crate) fn with_versions(self: &Arc<Self>, versions: &IndexSet<Arc<str>>) -> Arc<Self> {
        let column = (!versions.is_empty()).then(|| self.column_of_minimums()).flatten();
        let Some(column) = column else { return self.clone() };
        let others = Vec::from_iter(self.spec.key.iter().copied().filter(|at| *at != column));
        let mut alike: IndexMap<Key, Vec<&Fact>> = IndexMap::default();
        for fact in self.facts() {
            alike.entry(fact.key(&others)).or_default().push(fact);
        }
        let mut wider = Self::clone(self);
        for facts in alike.values() {
            for version in versions {
                if let Some(fact) = deciding(facts, column, version) {
                    let implied = fact.for_version(column, version);
                    wider.facts.entry(implied.key(&self.spec.key)).or_insert(implied);
                }
            }
        }
        Arc::new(wider)
    }
}

impl Product {
    /// The versions that any of `releases` lists in a dataset, if any of them has a minimum there.
    pub(crate) fn versions_in(
        &self,
        spec: &Arc<DatasetSpec>,
        releases: &[Arc<Release>],
    ) -> IndexSet<Arc<str>> {
        let datasets = || releases.iter().filter_map(|release| self.dataset(release, spec));
        let Some(column) = datasets().find_map(|dataset| dataset.column_of_minimums()) else {
            return IndexSet::default();
        };
        let of = |dataset: Arc<Dataset>| {
            Vec::from_iter(
                dataset.facts_varying_in(column).map(|fact| fact.cells[column].shared_text()),
            )
        };
        datasets().flat_map(of).collect()
    }
}

/// Gives a fact the status of a key that it refers to, where that key is not supported. So a
/// selector for a whole family gives no system to a GPU that is dropped. `referenced` has the
/// dataset that each column refers to.
pub(crate) fn inherit_statuses(dataset: &mut Dataset, referenced: &[Option<Arc<Dataset>>]) {
    for &column in &dataset.spec.key {
        let keys = referenced[column].as_ref();
        let Some(keys) = keys.filter(|keys| !keys.facts().all(Fact::is_supported)) else {
            continue;
        };
        for fact in dataset.facts.values_mut().filter(|fact| fact.is_supported()) {
            if let Some(key) =
                keys.named(fact.cells[column].name()).filter(|key| !key.is_supported())
            {
                fact.row =
                    Arc::new(Row { status: key.row.status.clone(), ..Row::clone(&fact.row) });
            }
        }
    }
}
