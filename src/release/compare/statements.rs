//! What there is to say of a dataset's changes, as values. `release/words` makes sentences of them.
//!
//! `static/js/statements.js` follows the same rules for the upgrade guide.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::changes::ChangeSet;
use super::lists::fold_wordings;
use super::naming::{Count, KeySet, MOST_NAMES, NameTable, Naming};
use super::subjects::Subjects;
use crate::base::{IndexMap, IndexSet};
use crate::release::record::minimums::{covers, minimum};
use crate::release::record::ranges;
use crate::release::{Cell, DatasetDiff, Fact, Status, share_history};

/// One thing that changed between two releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// What changed.
    pub change: Change,
    /// The facts whose value or status changed, unless that needs no saying.
    pub scope: Option<Naming>,
    /// The subjects, such as GPUs, on which it holds.
    pub on: Option<Naming>,
}

/// The kinds of change. A fact is given in the words of its dataset's `phrase`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Change {
    /// Only the later release supports these.
    Added(Naming),
    /// Only the earlier release supports these.
    Dropped(Naming),
    /// A fact, and the version with the same first part that it replaces, as 24.04.3 does 24.04.2.
    Replaced(String, String),
    /// The minimum version of something, which may be unnamed, went from one version to another.
    MinimumMoved {
        /// What has the minimum.
        of: String,
        /// The old version, and the new.
        versions: [String; 2],
        /// Whether the new one is higher.
        is_raised: bool,
        /// The new status, if that changed too.
        status: Option<Status>,
    },
    /// A minimum, and the versions above it that are all that is left.
    Narrowed(String, Vec<String>),
    /// A version that is not supported, though a minimum that is news takes it in.
    Excepted(String),
    /// A key's old name, and its new.
    Renamed(String, String),
    /// The same, where they differ only in case or punctuation.
    Respelled(String, String),
    /// A component, and the title of the dataset that now lists it.
    Moved(String, String),
    /// A column outside the key holds other values.
    Value {
        /// The column's heading.
        heading: String,
        /// Those that it no longer holds.
        lost: Vec<String>,
        /// Those that are new.
        gained: Vec<String>,
        /// Whether any of the old ones stays.
        keeps_some: bool,
    },
    /// The old status, and the new. Both count as support.
    Status(Status, Status),
}

/// Works out the statements about one dataset's diff.
pub(crate) struct Stater<'a> {
    /// The changes to tell.
    pub diff: &'a DatasetDiff,
    /// What the subject column (the GPU) refers to.
    pub subjects: Option<Subjects<'a>>,
    /// Gives the words for one fact, such as `Ubuntu 24.04`, with its status if that is asked for.
    pub phrase: &'a dyn Fn(&Fact, bool) -> String,
    /// Gives the title of the dataset that a dropped component has moved to.
    pub new_home: &'a dyn Fn(&str) -> Option<String>,
    /// Whether to say which subjects a change holds on. On a subject's own page there is no need.
    pub names_subjects: bool,
}

impl<'a> Stater<'a> {
    /// A fact's subject, under the name that the later release has for it.
    fn subject_of(&self, fact: &'a Fact) -> &'a str {
        let name =
            self.diff.after.spec.subject().map_or("", |(column, _)| fact.cells[column].name());
        self.subjects.as_ref().map_or(name, |subjects| subjects.later_name(name))
    }

    /// What is to be told. Facts that arrive or leave with their subject are not.
    fn changes(&self) -> ChangeSet<'a> {
        let column = self.diff.after.spec.subject().map(|(column, _)| column);
        ChangeSet::of(self.diff, |fact| {
            let name = column.map_or("", |column| fact.cells[column].name());
            name.is_empty() || self.subjects.as_ref().is_none_or(|subjects| subjects.stays(name))
        })
    }

    /// The statements for the whole diff.
    pub(crate) fn statements(&self) -> Vec<Statement> {
        self.state(self.changes())
    }

    /// The statements for each value of `column`, under its later name.
    pub(crate) fn statements_by(&self, column: usize) -> HashMap<&'a str, Vec<Statement>> {
        let diff = self.diff;
        let split = self.changes().split(|fact| diff.identity(column, fact.cells[column].name()));
        split.into_iter().map(|(name, changes)| (name, self.state(changes))).collect()
    }

    fn state(&self, mut changes: ChangeSet<'a>) -> Vec<Statement> {
        let dataset = &self.diff.after;
        let version = dataset.spec.column("version").unwrap_or_default();
        let replaced = changes.replaced.iter().map(|(old, new)| {
            (Change::Replaced((self.phrase)(new, true), old.cells[version].name().into()), *new)
        });
        let minimums =
            changes.moved_minimums.iter().map(|(old, new)| (self.minimum(old, new, version), *new));
        let narrowed = changes.narrowed.iter().map(|(old, kept)| {
            (Change::Narrowed((self.phrase)(old, false), self.folded(version, kept)), *old)
        });
        let excepted = changes
            .excepted
            .iter()
            .map(|fact| (Change::Excepted((self.phrase)(fact, false)), *fact));
        let mut all = self.additions_or_drops(true, &changes.added);
        for (change, facts) in self.alike(replaced.chain(minimums).chain(narrowed).chain(excepted))
        {
            all.push(self.on_subjects(change, None, &facts));
        }
        all.extend(self.changed_values(&changes.changed));
        changes.dropped.retain(|fact| {
            let name = dataset.name_of(fact);
            let home = dataset.spec.is_components().then(|| (self.new_home)(name)).flatten();
            let stays_dropped = home.is_none();
            all.extend(home.map(|title| Statement::of(Change::Moved(name.into(), title))));
            stays_dropped
        });
        all.extend(self.additions_or_drops(false, &changes.dropped));
        all
    }

    /// The statement of `change`, which says on which subjects its `facts` hold.
    fn on_subjects(&self, change: Change, scope: Option<Naming>, facts: &[&'a Fact]) -> Statement {
        let names = facts.iter().map(|fact| self.subject_of(fact));
        let names = Vec::from_iter(names.filter(|name| !name.is_empty()));
        let gist = |fact: &Fact| match change {
            Change::Added(_) | Change::Replaced(..) => (self.phrase)(fact, true),
            Change::Dropped(_) | Change::Excepted(_) => (self.phrase)(fact, false),
            _ => self.all_but_subject(fact),
        };
        let subjects = self.subjects.as_ref().filter(|_| self.names_subjects && !names.is_empty());
        let on = subjects.map(|subjects| {
            subjects.name(&names, |own: &[&Fact]| {
                let own: HashSet<String> = own.iter().map(|fact| gist(fact)).collect();
                let is_drop = matches!(change, Change::Dropped(_) | Change::Excepted(_));
                facts.iter().all(|fact| own.contains(&gist(fact)) != is_drop)
            })
        });
        Statement { change, scope, on }
    }

    fn all_but_subject(&self, fact: &Fact) -> String {
        let subject = self.diff.after.spec.subject().map(|(column, _)| column);
        let others = fact.cells.iter().enumerate().filter(|(at, _)| Some(*at) != subject);
        others.map(|(_, cell)| cell.text() + "\n").collect::<String>() + fact.status().name()
    }

    /// A fact's value in the first key column that takes ranges; empty if there is none.
    fn ranged(&self, fact: &'a Fact) -> &'a str {
        self.diff.after.spec.ranged_key().map_or("", |at| fact.cells[at].name())
    }

    /// Values of `column`, with runs as ranges if it takes them.
    fn folded(&self, column: usize, names: &[&str]) -> Vec<String> {
        match self.diff.after.spec.ranges.contains(&column) {
            true => ranges::fold(names),
            false => names.iter().map(|name| name.to_string()).collect(),
        }
    }

    fn minimum(&self, old: &Fact, new: &Fact, version: usize) -> Change {
        let bounds = [old, new].map(|fact| fact.cells[version].name());
        Change::MinimumMoved {
            of: new
                .words(self.diff.after.spec.other_keys().into_iter().filter(|at| *at != version)),
            versions: bounds.map(|bound| minimum(bound).unwrap_or(bound).into()),
            is_raised: covers(bounds[0], bounds[1]),
            status: Some(new.status().clone()).filter(|status| status != old.status()),
        }
    }

    /// The facts under each of the equal values. One without a subject is kept apart, as it holds on
    /// none.
    fn alike<T: Eq + std::hash::Hash>(
        &self,
        facts: impl Iterator<Item = (T, &'a Fact)>,
    ) -> impl Iterator<Item = (T, Vec<&'a Fact>)> {
        let mut groups: IndexMap<(T, bool), Vec<&Fact>> = IndexMap::default();
        for (value, fact) in facts {
            groups.entry((value, self.subject_of(fact).is_empty())).or_default().push(fact);
        }
        groups.into_iter().map(|((value, _), facts)| (value, facts))
    }

    /// Those for the same subjects share a statement.
    fn additions_or_drops(&self, is_added: bool, facts: &[&'a Fact]) -> Vec<Statement> {
        let side = if is_added { &self.diff.after } else { &self.diff.before };
        let change = if is_added { Change::Added } else { Change::Dropped };
        let (spec, word) = (&side.spec, |fact: &Fact| (self.phrase)(fact, is_added));
        let is_of_keys = spec.key.len() == 1 && self.subjects.is_none() && spec.ranges.is_empty();
        if is_of_keys && facts.len() > MOST_NAMES {
            let keys: Vec<&str> = facts.iter().map(|fact| side.name_of(fact)).collect();
            let all = KeySet::new(side, side.facts().filter(|fact| fact.is_supported()).collect());
            let mut table = NameTable::of(spec, facts, spec.key.iter().chain(&spec.group).copied());
            for (row, fact) in std::sync::Arc::make_mut(&mut table.rows).iter_mut().zip(facts) {
                row[0] = word(fact).into();
            }
            return vec![Statement::of(change(Naming::Counted(all.count(&keys), table)))];
        }
        let mut shared: IndexMap<BTreeSet<&str>, Vec<_>> = IndexMap::default();
        for (wording, facts) in self.alike(facts.iter().map(|fact| (word(fact), *fact))) {
            let subjects = facts.iter().map(|fact| self.subject_of(fact)).collect();
            shared.entry(subjects).or_default().push((wording, facts));
        }
        let statement = |all: Vec<(String, Vec<&'a Fact>)>| {
            let wordings = all.iter().map(|(wording, facts)| (&**wording, self.ranged(facts[0])));
            let things = Naming::Listed(fold_wordings(wordings));
            self.on_subjects(
                change(things),
                None,
                &Vec::from_iter(all.into_iter().flat_map(|one| one.1)),
            )
        };
        shared.into_values().map(statement).collect()
    }

    /// One statement for each rename, and for each column, old value and new value.
    fn changed_values(&self, changed: &[(&'a Fact, &'a Fact)]) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut by_change: IndexMap<Change, Vec<&Fact>> = IndexMap::default();
        for (old, new) in changed {
            for column in self.diff.changed_columns(old, new) {
                let (was, is) = (&old.cells[column], &new.cells[column]);
                if self.diff.after.spec.key.contains(&column) {
                    let is_alike =
                        share_history(was.name(), is.name()) && new.row.renamed_from.is_none();
                    let change = if is_alike { Change::Respelled } else { Change::Renamed };
                    statements.push(Statement::of(change(was.text(), is.text())));
                } else {
                    by_change.entry(self.value_change(column, was, is)).or_default().push(new);
                }
            }
            if old.status() != new.status() {
                let change = Change::Status(old.status().clone(), new.status().clone());
                by_change.entry(change).or_default().push(new);
            }
        }
        for (change, facts) in by_change {
            statements.push(self.on_subjects(change, self.scope(&facts), &facts));
        }
        statements
    }

    /// Which facts a change holds for. They are named only if each holds on every one of the
    /// subjects, so that the statement claims no more.
    fn scope(&self, facts: &[&'a Fact]) -> Option<Naming> {
        const MOST_BESIDE_SUBJECTS: usize = 3;
        let spec = &self.diff.after.spec;
        (spec.key.len() > 1 || self.names_subjects).then_some(())?;
        let others = spec.other_keys();
        let subjects: IndexSet<&str> = facts.iter().map(|fact| self.subject_of(fact)).collect();
        let words: IndexMap<String, &str> = facts
            .iter()
            .map(|fact| (fact.words(others.iter().copied()), self.ranged(fact)))
            .collect();
        words.keys().find(|words| !words.is_empty())?;
        let folded = fold_wordings(words.iter().map(|(words, version)| (&**words, *version)));
        let most = if spec.subject().is_some() { MOST_BESIDE_SUBJECTS } else { MOST_NAMES };
        Some(if folded.len() <= most && words.len() * subjects.len() == facts.len() {
            Naming::Listed(folded)
        } else {
            let title = (spec.key.len() == 1).then(|| spec.title.clone());
            Naming::Counted(
                Count::Facts(title),
                NameTable::of(spec, facts, spec.key.iter().copied()),
            )
        })
    }

    fn value_change(&self, column: usize, old: &Cell, new: &Cell) -> Change {
        let [lost, gained] = [(old, new), (new, old)].map(|(here, there)| {
            let identity = |name| self.diff.identity(column, name);
            let mut others = SmallVec::<[_; 8]>::from_iter(there.names().map(identity));
            others.sort_unstable();
            let is_here_alone =
                |name: &&str| others.binary_search(&self.diff.identity(column, name)).is_err();
            SmallVec::<[_; 8]>::from_iter(here.names().filter(is_here_alone))
        });
        Change::Value {
            heading: self.diff.after.spec.columns[column].heading.clone(),
            keeps_some: lost.len() < old.items().len(),
            lost: self.folded(column, &lost),
            gained: self.folded(column, &gained),
        }
    }
}

impl Statement {
    fn of(change: Change) -> Self {
        Self { change, scope: None, on: None }
    }
}
