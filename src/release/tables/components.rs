//! A release's components beside those of the release before.

use std::sync::Arc;

use crate::base::{IndexMap, IndexSet};
use serde::Serialize;

use super::cells::{TableValue, legend};
use super::marks::{Marks, Said};
use super::merge::merge;
use crate::input::config::DatasetSpec;
use crate::input::prose::Prose;
use crate::release::{Dataset, DatasetDiff, Fact, Item, Section, Status, same_version};

/// What `{component-table}` shows.
pub struct ComponentTable {
    /// One for each column.
    pub headings: Vec<String>,
    /// One for each component.
    pub rows: Vec<ComponentRow>,
    /// The components that the release before had, and this one has not.
    pub removed: Vec<String>,
    /// In the order of their numbers.
    pub footnotes: Vec<Prose>,
    /// The statuses that its rows have, but for plain support.
    pub legend: Vec<Status>,
}

/// One component.
#[derive(Serialize)]
pub struct ComponentRow {
    /// Its key.
    pub name: String,
    /// Its versions in this release, with commas between.
    pub version: String,
    /// The position of the default one among them, if one is marked.
    pub default: Option<usize>,
    /// The version in the release before, if it was another.
    pub previous: Option<String>,
    /// Whether that was a higher one.
    pub is_downgrade: bool,
    /// The name in the release before, if it was another.
    pub renamed_from: Option<String>,
    /// The id of the heading over its entries, if it has any.
    pub anchor: Option<String>,
    /// What is said of it, with the notes of its values.
    #[serde(flatten)]
    pub marks: Marks,
    /// Without the cells that a row above spans.
    pub cells: Vec<ComponentCell>,
}

/// A cell of a component's row.
#[derive(Serialize)]
pub struct ComponentCell {
    /// The name of its column.
    pub column: String,
    /// What it lists.
    pub values: Vec<TableValue>,
    /// The dataset in which its values have history pages.
    #[serde(skip)]
    pub history: Option<Arc<DatasetSpec>>,
    /// How many rows it covers.
    pub rowspan: usize,
    /// Those of the row's marks that are about this cell.
    #[serde(skip)]
    pub marks: Marks,
}

impl ComponentTable {
    /// The `columns` of the components `now`, whose `diff` is from the release before. `sections` are the release's entries.
    pub fn new(
        now: &Dataset,
        diff: Option<&DatasetDiff>,
        sections: &[Arc<Section>],
        columns: &[usize],
    ) -> Self {
        let facts: Vec<_> = now.facts().collect();
        // Only the columns before the name, such as a group, are merged.
        let leading =
            columns.iter().position(|at| now.spec.key.contains(at)).map_or(0, |at| at + 1);
        let appearance = |fact: &&Fact| {
            let cell = |at: &usize| {
                let look = |item: &Item| {
                    (TableValue::of(item), item.note.as_ref().map(|note| note.to_string()))
                };
                fact.cells[*at].items().iter().map(look).collect::<Vec<_>>()
            };
            columns[..leading].iter().map(cell).collect::<Vec<_>>()
        };
        let identities: Vec<_> = facts.iter().map(appearance).collect();

        let anchors: foldhash::HashMap<_, _> =
            sections.iter().map(|s| (s.component.as_deref(), &s.anchor)).collect();
        let earlier: foldhash::HashMap<&str, &Fact> = diff
            .iter()
            .flat_map(|diff| &diff.changed)
            .map(|(old, new)| (now.name_of(new), old))
            .collect();
        let added: foldhash::HashSet<&str> =
            diff.iter().flat_map(|diff| diff.gained()).map(|fact| now.name_of(fact)).collect();
        let downgraded = diff.iter().flat_map(|diff| diff.downgrades()).map(|[name, ..]| name);
        let downgraded = foldhash::HashSet::from_iter(downgraded);
        // A row's note is mostly about its version. Whether it is new, and its status, are its name's.
        let shown = |column: Option<usize>| {
            column.filter(|at| columns.contains(at)).or(columns.last().copied())
        };
        let (name_column, version_column) =
            (shown(Some(now.spec.key[0])), shown(now.spec.column("version")));
        let mut footnotes: IndexMap<&str, Prose> = IndexMap::default();
        let mut rows = Vec::new();
        for (fact, spans) in merge(&identities).into_iter().map(|(at, spans)| (facts[at], spans)) {
            let (name, version, old) =
                (now.name_of(fact), now.all_versions(fact), earlier.get(now.name_of(fact)));
            let own = Said { new: added.contains(name), ..Said::status_of(fact) };
            let mut cells = Vec::new();
            for (position, &at) in columns.iter().enumerate() {
                let of_row = fact.row.note.iter().filter(|_| Some(at) == version_column);
                let notes = of_row.chain(fact.cells[at].items().iter().flat_map(|item| &item.note));
                let notes: IndexSet<usize> =
                    notes.map(|note| footnotes.insert_full(note, note.clone()).0 + 1).collect();
                let marks = if Some(at) == name_column { own.clone() } else { Said::default() };
                cells.push(ComponentCell {
                    column: now.spec.columns[at].name.clone(),
                    values: fact.cells[at].items().iter().map(TableValue::of).collect(),
                    history: (now.spec.pages && now.spec.key == [at]).then(|| now.spec.clone()),
                    rowspan: spans.get(position).copied().unwrap_or(1),
                    marks: Said { notes: notes.into_iter().collect(), ..marks }.into(),
                });
            }
            let notes: IndexSet<usize> =
                cells.iter().flat_map(|cell| &cell.marks.notes).copied().collect();
            cells.retain(|cell| cell.rowspan > 0);
            rows.push(ComponentRow {
                name: name.into(),
                version: version.to_string(),
                previous: old
                    .map(|old| now.all_versions(old).to_string())
                    .filter(|was| !same_version(was, &version)),
                is_downgrade: downgraded.contains(name),
                default: now
                    .versions_of(fact)
                    .and_then(|all| all.items().iter().position(|item| item.is_default)),
                renamed_from: old
                    .map(|old| now.name_of(old))
                    .filter(|was| *was != name)
                    .map(String::from),
                anchor: anchors.get(&Some(name)).map(|anchor| anchor.to_string()),
                marks: Said { notes: notes.into_iter().collect(), ..own }.into(),
                cells,
            });
        }
        Self {
            headings: columns.iter().map(|at| now.spec.columns[*at].heading.clone()).collect(),
            rows,
            removed: diff
                .iter()
                .flat_map(|diff| &diff.removed)
                .map(|fact| now.name_of(fact).into())
                .collect(),
            footnotes: footnotes.into_values().collect(),
            legend: legend(now.facts()),
        }
    }
}
