//! Names a set of keys (GPUs) in few words, through their dataset's `group` columns.

use std::sync::Arc;

use crate::base::IndexMap;
use foldhash::HashSet;
use smallvec::SmallVec;

use crate::input::config::DatasetSpec;
use crate::release::{Dataset, Fact};

/// More names than this become counts.
pub(crate) const MOST_NAMES: usize = 8;

/// Some keys or facts, as a sentence refers to them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Naming {
    /// By their names, or by those of their groups.
    Listed(Vec<String>),
    /// By their number, with a table of them for a reader to unfold.
    Counted(Count, NameTable),
    /// By their values in the column with this heading: `kernel 6.8`.
    Values(String, Vec<String>),
    /// Some keys, and of their facts only some: `A1 with kernel 6.8`.
    With(Box<[Naming; 2]>),
}

/// How many things are meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// `12 of 40 Radeon, all 9 Ryzen and 2 other GPUs`, with the title of their dataset.
    Keys(Vec<Share>, String),
    /// `12 GPUs`, or without a title `12 configurations`.
    Facts(Option<String>),
    /// Some of the facts of a table's row, which stands for this many.
    InRow(usize),
}

/// The picked members of one group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    /// The group's name; empty for the dataset as a whole.
    pub group: String,
    /// How many are picked.
    pub part: usize,
    /// How many it has; `None` for the keys that are in no group.
    pub whole: Option<usize>,
}

impl Naming {
    /// What its count stands for; empty if it counts nothing.
    pub fn table(&self) -> NameTable {
        match self {
            Self::Listed(_) | Self::Values(..) => NameTable::default(),
            Self::Counted(_, table) => table.clone(),
            Self::With(both) => both[0].table(),
        }
    }
}

/// What a count expands to. It is empty where there is no count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct NameTable {
    /// One for each column.
    pub headings: Vec<String>,
    /// One for each thing that is counted.
    pub rows: Arc<[Vec<Arc<str>>]>,
    /// How many of the first columns together name a thing.
    #[serde(skip)]
    pub naming_columns: usize,
}

impl NameTable {
    /// Each counted thing in a few words.
    pub fn names(&self) -> Vec<String> {
        let name = |row: &Vec<Arc<str>>| {
            let cells = row.iter().take(self.naming_columns).filter(|cell| !cell.is_empty());
            Vec::from_iter(cells.map(|cell| &**cell)).join(" ")
        };
        self.rows.iter().map(name).collect()
    }

    /// `facts` in those of `columns` that any of them fills.
    pub(crate) fn of(
        spec: &DatasetSpec,
        facts: &[&Fact],
        columns: impl IntoIterator<Item = usize>,
    ) -> Self {
        let is_filled = |at: &usize| facts.iter().any(|fact| !fact.cells[*at].is_empty());
        let columns: Vec<usize> = columns.into_iter().filter(is_filled).collect();
        let row = |fact: &&Fact| columns.iter().map(|at| fact.cells[*at].shared_text()).collect();
        let headings = columns.iter().map(|at| spec.columns[*at].heading.clone()).collect();
        let naming_columns = columns.iter().take_while(|at| spec.key.contains(at)).count();
        Self { headings, rows: facts.iter().map(row).collect(), naming_columns }
    }
}

/// The keys that have each value of one `group` column.
type Members<'a> = IndexMap<&'a str, SmallVec<[&'a str; 8]>>;

/// The keys among which others are picked out.
pub(crate) struct KeySet<'a> {
    dataset: &'a Dataset,
    facts: Vec<&'a Fact>,
    /// For each `group` column, widest first, the members of each of its values.
    groups: Vec<Members<'a>>,
}

impl<'a> KeySet<'a> {
    /// The set of `facts`, which belong to `dataset`, sorted into that dataset's groups.
    pub(crate) fn new(dataset: &'a Dataset, facts: Vec<&'a Fact>) -> Self {
        let members = |column: &usize| {
            let mut members = Members::default();
            for fact in &facts {
                for group in fact.cells[*column].names() {
                    members.entry(group).or_default().push(dataset.name_of(fact));
                }
            }
            members
        };
        Self { dataset, groups: dataset.spec.group.iter().map(members).collect(), facts }
    }

    /// Names a group instead of its members where all of them are picked. A group of one is never
    /// named, since its member's own name says more.
    pub(crate) fn name(&self, picked: &[&str]) -> Naming {
        let set: HashSet<&str> = picked.iter().copied().collect();
        let mut named_as: foldhash::HashMap<&str, &str> = Default::default();
        for (group, members) in self.groups.iter().flatten() {
            if members.iter().all(|member| set.contains(member))
                && members.iter().filter(|member| !named_as.contains_key(*member)).count() > 1
            {
                for member in members {
                    named_as.entry(member).or_insert(group);
                }
            }
        }
        let keys = self.in_order(picked).into_iter();
        let names: crate::base::IndexSet<&str> =
            keys.map(|key| named_as.get(key).copied().unwrap_or(key)).collect();
        if names.len() > MOST_NAMES {
            let (spec, keys) = (&self.dataset.spec, self.in_order(picked).into_iter());
            let facts = Vec::from_iter(keys.filter_map(|name| self.dataset.named(name)));
            let groups = spec.group.iter().filter(|at| !spec.key.contains(at));
            let table = NameTable::of(spec, &facts, spec.key.iter().chain(groups).copied());
            return Naming::Counted(self.count(picked), table);
        }
        Naming::Listed(names.into_iter().map(String::from).collect())
    }

    fn in_order<'p>(&self, picked: &[&'p str]) -> Vec<&'p str> {
        let mut keys = picked.to_vec();
        keys.sort_by_cached_key(|key| {
            self.dataset.facts.get_index_of(&crate::release::Key::of([*key]))
        });
        keys.dedup();
        keys
    }

    /// Counts the picked keys by their widest group: `12 of 40 AMD Radeon and all 9 AMD Ryzen
    /// GPUs`.
    pub(crate) fn count(&self, picked: &[&str]) -> Count {
        let mut uncounted: HashSet<&str> = picked.iter().copied().collect();
        let (mut shares, all) = (Vec::new(), uncounted.len());
        for (group, members) in self.groups.first().into_iter().flatten() {
            let part = members.iter().filter(|member| uncounted.remove(*member)).count();
            let whole = Some(members.len());
            shares.extend((part > 0).then(|| Share { group: group.to_string(), part, whole }));
        }
        if shares.is_empty() || shares.len() > MOST_NAMES {
            let whole = Some(self.facts.len().max(all));
            shares = vec![Share { group: String::new(), part: all, whole }];
        } else if !uncounted.is_empty() {
            shares.push(Share { group: String::new(), part: uncounted.len(), whole: None });
        }
        Count::Keys(shares, self.dataset.spec.title.clone())
    }
}
