//! What a `{support-table}` asks for, and the table that it gets.

use std::sync::Arc;

use serde::Serialize;

use super::cells::{Footnote, TableValue, TableValues};
use super::field::Field;
use super::marks::Marks;
use crate::input::config::DatasetSpec;
use crate::release::Status;

/// What a `{support-table}` asks for.
#[derive(Default)]
pub struct TableLayout {
    /// The columns to show.
    pub columns: Vec<Field>,
    /// The position in `columns` of the one whose values share a cell.
    pub join: Option<usize>,
    /// Each of its values gets a tab.
    pub tabs: Option<Field>,
    /// Each field, and the values of which a fact must have one to be shown.
    pub filters: Vec<(Field, Vec<String>)>,
}

/// A dataset in one release, laid out.
#[derive(Serialize)]
pub struct SupportTable {
    /// Its dataset.
    #[serde(skip)]
    pub spec: Arc<DatasetSpec>,
    /// For each column, the one of that dataset's own that it shows, if it shows one.
    #[serde(skip)]
    pub columns: Vec<Option<usize>>,
    /// For each column, the dataset in which its values have history pages.
    #[serde(skip)]
    pub histories: Vec<Option<Arc<DatasetSpec>>>,
    /// One for each column.
    pub headings: Vec<String>,
    /// Without `:tabs:`, one that has no label. None if no fact is left to show.
    pub tabs: Vec<Tab>,
}

/// The rows that share a value of the `:tabs:` field.
#[derive(Serialize)]
pub struct Tab {
    /// That value.
    pub label: Option<String>,
    /// The key by which it is chosen together with the like tabs of other tables.
    pub sync: String,
    /// In the order in which they are shown.
    pub rows: Vec<TableRow>,
    /// In the order of their numbers.
    pub footnotes: Vec<Footnote>,
    /// The statuses that its rows have, but for plain support.
    pub legend: Vec<Status>,
}

impl Tab {
    /// The values of each row in every column, with those of the cells that reach into it from above.
    pub fn whole_rows(&self) -> impl Iterator<Item = Vec<&[TableValue]>> {
        let mut latest: Vec<&[TableValue]> =
            vec![&[]; self.rows.first().map_or(0, |row| row.cells.len())];
        self.rows.iter().map(move |row| {
            row.cells.iter().for_each(|cell| latest[cell.column] = &cell.values);
            latest.clone()
        })
    }
}

/// The facts that look alike in the table's columns.
#[derive(Default, Serialize)]
pub struct TableRow {
    /// Without the cells that a row above spans.
    pub cells: Vec<TableCell>,
    /// What is said of the whole row.
    #[serde(flatten)]
    pub marks: Marks,
}

/// A cell of a row.
#[derive(Serialize)]
pub struct TableCell {
    /// Its position among the table's columns.
    #[serde(skip)]
    pub column: usize,
    /// What it lists.
    pub values: TableValues,
    /// How many rows it covers.
    pub rowspan: usize,
    /// The same values with those of the row's marks that are about them, if any are.
    #[serde(skip)]
    pub marked: Option<Box<[TableValue]>>,
}

impl TableCell {
    /// Its values as a page shows them.
    pub fn shown(&self) -> &[TableValue] {
        self.marked.as_deref().unwrap_or(&self.values)
    }
}
