//! A table's column: one of its dataset's own, or one reached through a reference (`gpu.family`).

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::problem::{Code, Problem};
use crate::input::config::DatasetSpec;
use crate::input::words::Words;
use crate::release::{Cell, Dataset, Fact, Product, Release};

/// What a table shows of each fact in one column.
#[derive(Clone)]
pub struct Field {
    /// As a directive's option spells it.
    pub name: String,
    /// The words above it.
    pub heading: String,
    /// The dataset whose keys its values are, if those have history pages.
    pub history: Option<Arc<DatasetSpec>>,
    /// `None` for `status`.
    column: Option<usize>,
    /// Each further step: the dataset that the last one refers to, and a column of it.
    steps: Vec<(Option<Arc<Dataset>>, usize)>,
    /// With these a status is given by its label, and without by its name.
    words: Option<Words>,
}

/// The versions that a `:where:` asks for, which a minimum may speak for.
pub(crate) fn filtered_versions(
    spec: &DatasetSpec,
    filters: &[(Field, Vec<String>)],
) -> crate::base::IndexSet<Arc<str>> {
    let of_versions = filters.iter().filter(|(field, _)| field.is_version_of(spec));
    of_versions.flat_map(|(_, names)| names).map(|name| Arc::from(&**name)).collect()
}

impl Field {
    /// Whether it is the key column `version` of `spec`.
    pub(super) fn is_version_of(&self, spec: &DatasetSpec) -> bool {
        spec.version_key().is_some_and(|at| self.is_column(at))
    }

    /// The field that `name` names in a dataset of `release`.
    pub fn parse(
        product: &Product,
        release: &Arc<Release>,
        spec: &DatasetSpec,
        name: &str,
    ) -> Result<Self, Problem> {
        let mut field = Self {
            name: name.into(),
            heading: crate::say!(product.config.words, "column-status"),
            history: None,
            column: None,
            steps: Vec::new(),
            words: Some(product.config.words.clone()),
        };
        if name == "status" {
            return Ok(field);
        }
        let mut parts: Vec<&str> =
            if spec.column(name).is_some() { vec![name] } else { name.split('.').collect() };
        let first = parts.remove(0);
        let mut at = spec.column(first).ok_or_else(|| spec.unknown_column(first))?;
        let mut spec = spec;
        field.column = Some(at);
        for part in parts {
            let column = &spec.columns[at];
            let target = column.references.as_ref().ok_or_else(|| {
                Problem::error(
                    Code::UnknownColumn,
                    format!("`{}` refers to no dataset, so `{name}` is no column", column.name),
                )
                .help("name the column in `references` in book.toml")
            })?;
            let target = product.config.require_dataset(&target.text)?;
            at = target.column(part).ok_or_else(|| target.unknown_column(part))?;
            field.steps.push((product.dataset(release, target), at));
            spec = target;
        }
        field.heading = spec.columns[at].heading.clone();
        let owner = product.config.owner_of(spec, at).filter(|owner| owner.pages);
        field.history = owner.and_then(|owner| product.config.dataset(&owner.name)).cloned();
        Ok(field)
    }

    /// The same field for a `:where:`, which names a status as the data does.
    pub fn for_filter(self) -> Self {
        Self { words: None, ..self }
    }

    /// Whether it is this column of its own dataset.
    pub fn is_column(&self, column: usize) -> bool {
        self.own_column() == Some(column)
    }

    /// The column of its own dataset that it is, if it is one.
    pub(super) fn own_column(&self) -> Option<usize> {
        self.column.filter(|_| self.steps.is_empty())
    }

    /// The column of its own dataset that it is or starts from; `None` for `status`.
    pub(super) fn first_column(&self) -> Option<usize> {
        self.column
    }

    /// Whether any value that it may show for a fact of `dataset` has a note or a link.
    pub(super) fn has_prose_in(&self, dataset: &Dataset) -> bool {
        let has_prose = |dataset: &Dataset, column: usize| {
            let mut items =
                dataset.facts_varying_in(column).flat_map(|it| it.cells[column].items());
            items.any(|item| item.note.is_some() || item.url.is_some())
        };
        match self.steps.last() {
            Some((other, column)) => other.as_ref().is_some_and(|it| has_prose(it, *column)),
            None => self.column.is_some_and(|column| has_prose(dataset, column)),
        }
    }

    /// The same as [`Field::cell`], without a copy where a dataset has that very cell.
    pub(super) fn cell_of<'a>(&'a self, fact: &'a Fact) -> Cow<'a, Cell> {
        let stored = match (self.column.map(|column| &fact.cells[column]), &self.steps[..]) {
            (own, []) => own,
            (Some(key), [(Some(dataset), column)]) if !key.is_list() => {
                dataset.named(key.name()).map(|other| &other.cells[*column])
            }
            _ => None,
        };
        stored.map_or_else(|| Cow::Owned(self.cell(fact)), Cow::Borrowed)
    }

    /// What it holds for a fact. A value that several references lead to is listed once.
    pub fn cell(&self, fact: &Fact) -> Cell {
        let Some(column) = self.column else {
            let label = self.words.as_ref().map(|words| fact.status().label(words));
            return Cell::named(label.as_deref().unwrap_or(fact.status().name()));
        };
        let mut cell = fact.cells[column].clone();
        for (dataset, column) in &self.steps {
            let follow = |name: &str| Some(dataset.as_ref()?.named(name)?.cells[*column].clone());
            cell = match cell.is_list() {
                true => {
                    let cells: Vec<Cell> = cell.names().filter_map(follow).collect();
                    let mut seen = foldhash::HashSet::default();
                    let items = cells.iter().flat_map(Cell::items).filter(|item| {
                        let [url, note] = [&item.url, &item.note]
                            .map(|prose| prose.as_deref().map(|text| &**text));
                        seen.insert((&item.name, url, note))
                    });
                    Cell::list(items.cloned().collect())
                }
                false => follow(cell.name()).unwrap_or_default(),
            };
        }
        cell
    }

    /// The column of `subjects` that this shows, if it is the `subject` column or one step on.
    pub fn column_of_subject(&self, subject: usize, subjects: &Dataset) -> Option<usize> {
        match &self.steps[..] {
            _ if self.column != Some(subject) => None,
            [] => Some(subjects.spec.key[0]),
            [(_, column)] => Some(*column),
            _ => None,
        }
    }
}
