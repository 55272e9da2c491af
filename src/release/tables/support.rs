//! Lays facts out as compatibility tables: tabs, grouped rows, merged cells and footnotes.

use std::sync::Arc;

use crate::base::{IndexMap, IndexSet};
use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use super::cells::{Footnotes, Holders, TableValue, TableValues, fold_values, legend, tab_names};
use super::field::{Field, filtered_versions};
use super::layout::{SupportTable, Tab, TableCell, TableLayout, TableRow};
use super::lines::{Line, lines, shown};
use super::marks::{Marks, Said};
use super::merge::merge;
use super::whom::Whom;
use crate::input::config::DatasetSpec;
use crate::input::words::Words;
use crate::release::record::ranges;
use crate::release::{Cell, Dataset, Fact, Item, Key, Product, Release};

/// The lines of one row.
type Lines<'l, 'a> = SmallVec<[&'l Line<'a>; 4]>;

/// A row before its cells are merged with those of others, and its notes get their numbers.
struct WholeRow {
    row: TableRow,
    /// Whether its joined cell lists several lines.
    is_joined: bool,
    /// Its notes, in the order in which they are to be numbered.
    notes: Vec<usize>,
}

/// Makes one table.
struct Tabulator<'a> {
    dataset: &'a Dataset,
    /// The dataset that the subject column refers to.
    subjects: Option<&'a Dataset>,
    layout: &'a TableLayout,
    words: &'a Words,
    /// The facts that the release before does not have.
    added: HashSet<*const Fact>,
    /// The key columns that the table does not show.
    hidden: Vec<usize>,
    /// For each of the table's columns, whether any value there has a note or a link. Few have.
    has_prose: Vec<bool>,
}

impl Product {
    /// A dataset laid out as a table with merged cells; `None` if the release does not record it.
    pub fn table(
        &self,
        release: &Arc<Release>,
        spec: &Arc<DatasetSpec>,
        layout: &TableLayout,
    ) -> Option<SupportTable> {
        let versions = filtered_versions(spec, &layout.filters);
        let dataset = &*self.dataset(release, spec)?.with_versions(&versions);
        let subjects =
            spec.subject().and_then(|(column, _)| self.referenced(release, spec, column));
        let diff = self
            .catalog()
            .previous(release)
            .and_then(|from| self.dataset_diff(from, release, spec));
        let added = diff.iter().flat_map(|diff| diff.gained());
        let added = added.filter_map(|fact| dataset.facts.get(&fact.key(&spec.key)));
        let is_hidden = |at: &usize| !layout.columns.iter().any(|field| field.is_column(*at));
        let hidden = spec.key.iter().copied().filter(is_hidden).collect();
        let (words, added) = (&self.config.words, added.map(std::ptr::from_ref).collect());
        let has_prose = layout.columns.iter().map(|field| field.has_prose_in(dataset)).collect();
        let subjects = subjects.as_deref();
        Some(Tabulator { words, dataset, subjects, layout, added, hidden, has_prose }.table())
    }
}

impl<'a> Tabulator<'a> {
    fn table(&self) -> SupportTable {
        let TableLayout { columns, tabs, filters, .. } = self.layout;
        let mut by_tab: IndexMap<String, Vec<&Fact>> = IndexMap::default();
        let passes = |fact: &&Fact| {
            filters.iter().all(|(field, wanted)| is_one_of(&field.cell_of(fact), wanted))
        };
        // Facts share their cells, so the tabs of each cell are found once.
        let mut tabs_of: HashMap<*const Item, SmallVec<[usize; 2]>> = HashMap::default();
        for fact in self.dataset.facts().filter(passes) {
            let mut find_tabs = || {
                let cell = tabs.as_ref().map(|field| field.cell_of(fact)).unwrap_or_default();
                let mut found = SmallVec::new();
                for name in cell.names().chain(cell.is_empty().then_some("")) {
                    let at = by_tab.get_index_of(name);
                    let at = at.unwrap_or_else(|| by_tab.insert_full(name.into(), Vec::new()).0);
                    // A cell may list a value twice.
                    found.extend((!found.contains(&at)).then_some(at));
                }
                found
            };
            let found = match tabs.as_ref().and_then(Field::first_column) {
                Some(column) => tabs_of
                    .entry(fact.cells[column].items().as_ptr())
                    .or_insert_with(find_tabs)
                    .clone(),
                None => find_tabs(),
            };
            found.into_iter().for_each(|at| by_tab[at].push(fact));
        }
        let tab =
            |(label, facts): (String, Vec<_>)| self.tab(tabs.is_some().then_some(label), &facts);
        SupportTable {
            spec: self.dataset.spec.clone(),
            columns: columns.iter().map(Field::own_column).collect(),
            histories: columns.iter().map(|field| field.history.clone()).collect(),
            headings: columns.iter().map(|field| field.heading.clone()).collect(),
            tabs: by_tab.into_iter().map(tab).collect(),
        }
    }

    /// The lines of each row, which differ only in the joined column.
    fn rows<'l>(&self, lines: &'l [Line<'a>]) -> Vec<Lines<'l, 'a>> {
        let (join, mut rows) = (self.layout.join, IndexMap::<Key, Lines>::default());
        if join.is_none() {
            return lines.iter().map(|line| smallvec![line]).collect();
        }
        rows.reserve(lines.len() / 2);
        for line in lines {
            rows.entry(shown(&line.cells, join)).or_default().push(line);
        }
        rows.into_values().collect()
    }

    fn tab(&self, label: Option<String>, facts: &[&'a Fact]) -> Tab {
        let mut footnotes = Footnotes::default();
        let implied = self.implied_in_tab(label.as_deref());
        let whole_row = |lines: &Lines| self.row(lines, implied.as_deref(), &mut footnotes);
        let lines = lines(&self.dataset.spec, &self.layout.columns, facts);
        let mut whole: Vec<WholeRow> = self.rows(&lines).iter().map(whole_row).collect();
        let appearances =
            whole.iter().enumerate().map(|(position, WholeRow { row, is_joined, .. })| {
                // A joined cell's values carry the marks of their own row, so it equals no other.
                let look = |(column, cell)| match *is_joined && Some(column) == self.layout.join {
                    true => (Some(position), &[][..]),
                    false => (None, TableCell::shown(cell)),
                };
                SmallVec::<[_; 4]>::from_iter(row.cells.iter().enumerate().map(look))
            });
        let merged = merge(&Vec::from_iter(appearances));

        let order: IndexSet<usize> =
            merged.iter().flat_map(|(at, _)| &whole[*at].notes).copied().collect();
        let renumber = |marks: &mut Marks| {
            if !marks.notes.is_empty() {
                let number = |note| order.get_index_of(&note).map_or(0, |position| position + 1);
                marks.notes.iter_mut().for_each(|note| *note = number(*note));
            }
        };
        let mut rows = Vec::with_capacity(merged.len());
        for (at, spans) in merged {
            let mut row = std::mem::take(&mut whole[at].row);
            row.cells.iter_mut().zip(spans).for_each(|(cell, rowspan)| cell.rowspan = rowspan);
            row.cells.retain(|cell| cell.rowspan > 0);
            if !whole[at].notes.is_empty() {
                renumber(&mut row.marks);
                for TableCell { values, marked, .. } in &mut row.cells {
                    let values = values.iter_mut().chain(marked.iter_mut().flatten());
                    values.for_each(|value| renumber(&mut value.marks));
                }
            }
            rows.push(row);
        }
        let (label, sync) = tab_names(self.words, label.as_deref());
        let footnotes = footnotes.into_ordered(self.words, order.into_iter());
        Tab { label, sync, rows, footnotes, legend: legend(facts.iter().copied()) }
    }

    fn row(
        &self,
        lines: &[&Line],
        in_tab: Option<&[&'a Fact]>,
        footnotes: &mut Footnotes,
    ) -> WholeRow {
        let whom = |line: &&Line| Whom {
            dataset: self.dataset,
            subjects: self.subjects,
            implied: in_tab.map(|subjects| self.implied_in_line(subjects, line)),
        };
        let whoms: SmallVec<[Whom; 4]> = lines.iter().map(whom).collect();
        let mut marks: SmallVec<[Marks; 4]> = lines
            .iter()
            .zip(&whoms)
            .map(|(line, whom)| self.marks(line, whom, footnotes))
            .collect();
        let shared = take_shared(&mut marks);
        let mut facts = SmallVec::<[&Fact; 8]>::new();
        lines.iter().for_each(|line| facts.extend_from_slice(&line.facts));
        let mut cells = Vec::with_capacity(self.layout.columns.len());
        for column in 0..self.layout.columns.len() {
            let mut values = TableValues::new();
            if Some(column) != self.layout.join {
                self.add_values(column, lines[0], (&facts, &whoms[0]), footnotes, &mut values);
            } else {
                values.reserve_exact(lines.len());
                for ((line, whom), marks) in lines.iter().zip(&whoms).zip(&marks) {
                    let start = values.len();
                    self.add_values(column, line, (&line.facts, whom), footnotes, &mut values);
                    for value in values[start..].iter_mut().filter(|_| !marks.is_empty()) {
                        let notes = marks.notes.iter().chain(&value.marks.notes).copied().collect();
                        value.marks = Said { notes, ..Said::clone(marks) }.into();
                    }
                }
                drop_repeats(&mut values);
            }
            cells.push(TableCell { column, values, rowspan: 1, marked: None });
        }
        if !shared.is_empty() {
            self.mark(&mut cells, &shared);
        }
        let (row, notes) = (TableRow { cells, marks: shared }, std::mem::take(&mut footnotes.used));
        WholeRow { row, is_joined: lines.len() > 1, notes }
    }

    /// Adds to `values` those of a line in the table's `column`. They stand for `facts`.
    fn add_values(
        &self,
        column: usize,
        line: &Line,
        (facts, whom): (&[&Fact], &Whom),
        footnotes: &mut Footnotes,
        values: &mut TableValues,
    ) {
        let (field, start) = (&self.layout.columns[column], values.len());
        let first = field.cell_of(facts[0]);
        for (position, item) in first.items().iter().enumerate() {
            let mut value = TableValue { name: item.name.clone(), ..TableValue::default() };
            if self.has_prose[column] {
                annotate(&mut value, position, (field, facts), whom, footnotes);
            }
            if line.folded.contains(&column) {
                value.name = line.cells[column].name().into();
            }
            values.push(value);
        }
        if self.dataset.spec.ranges.iter().any(|at| field.is_column(*at)) {
            let folded = fold_values(values.drain(start..).collect());
            values.extend(folded);
        }
    }

    /// Puts a row's marks on the value that they are about: its last key, which may be a version,
    /// and not a kernel that only describes it. A subject takes them only if it is the one key shown.
    fn mark(&self, cells: &mut [TableCell], marks: &Marks) {
        let (spec, columns) = (&self.dataset.spec, &self.layout.columns);
        let subject = spec.subject().map(|(column, _)| column);
        let rank = |at: &usize| {
            let key = spec.key.iter().copied().find(|column| columns[*at].is_column(*column));
            (key.is_some() && key != subject, key.is_some())
        };
        let filled: Vec<usize> =
            (0..cells.len()).filter(|at| !cells[*at].values.is_empty()).collect();
        let Some(last) = filled.iter().copied().max_by_key(rank) else {
            let blank = TableValue { marks: marks.clone(), ..TableValue::default() };
            if let Some(cell) = cells.last_mut() {
                cell.marked = Some(Box::new([blank]));
            }
            return;
        };
        // What holds for every value of a joined cell is said once, of the key before them.
        let before = filled.iter().copied().filter(|at| *at != last && rank(at).0).max();
        let said_once = before.filter(|_| cells[last].values.len() > 1).unwrap_or(last);
        let new = Said { new: marks.new, new_part: marks.new_part.clone(), ..Said::default() };
        let rest = Said { new: false, new_part: None, ..Said::clone(marks) };
        let parts = [(last, Marks::from(new)), (said_once, rest.into())];
        for (at, marks) in parts.into_iter().filter(|(_, marks)| !marks.is_empty()) {
            let TableCell { values, marked, .. } = &mut cells[at];
            let marked = marked.get_or_insert_with(|| values.as_slice().into());
            marked.iter_mut().for_each(|value| value.marks.add(&marks));
        }
    }

    /// A line's marks. Its notes are those of its rows, and of the key values that no cell shows.
    fn marks(&self, line: &Line, whom: &Whom, footnotes: &mut Footnotes) -> Marks {
        let mut noted = Holders::default();
        for fact in &line.facts {
            noted.add(fact.row.note.as_ref(), fact);
            for item in self.hidden.iter().flat_map(|column| fact.cells[*column].items()) {
                noted.add(item.note.as_ref(), fact);
            }
        }
        let mut notes = Vec::new();
        if let Some(limit) = whom.limit(&line.facts) {
            notes.push(footnotes.add(None, Some(limit)));
        }
        for (note, holders) in noted.each() {
            notes.push(footnotes.add(Some(note), whom.among(holders, &line.facts)));
        }
        let is_new = |fact: &&Fact| self.added.contains(&std::ptr::from_ref(*fact));
        let new = line.facts.iter().all(is_new);
        let new_part = line.folded.first().filter(|_| !new).and_then(|at| {
            let version = |fact: &&Fact| self.layout.columns[*at].cell(fact).name().to_owned();
            let old: HashSet<String> =
                line.facts.iter().filter(|fact| !is_new(fact)).map(version).collect();
            let added: IndexSet<String> =
                line.facts.iter().map(version).filter(|name| !old.contains(name)).collect();
            let added: Vec<&str> = added.iter().map(String::as_str).collect();
            (!added.is_empty()).then(|| self.words.all_of(&ranges::fold(&added)).into())
        });
        Said { new, new_part, notes, ..Said::status_of(line.facts[0]) }.into()
    }

    /// The column of the subjects' dataset that `field` shows, if it shows one.
    fn of_subject(&self, field: &Field) -> Option<usize> {
        field.column_of_subject(self.dataset.spec.subject()?.0, self.subjects?)
    }

    /// The subjects (GPUs) that a reader would take a tab to hold on, if the table does not name
    /// them: all that fit the tab and the filters.
    fn implied_in_tab(&self, tab: Option<&str>) -> Option<Vec<&'a Fact>> {
        let (subjects, layout) = (self.subjects?, self.layout);
        if layout.columns.iter().any(|field| self.of_subject(field) == Some(subjects.spec.key[0])) {
            return None;
        }
        let of_tab = layout.tabs.clone().zip(tab.map(|tab| vec![tab.to_owned()]));
        let conditions = layout.filters.iter().chain(&of_tab);
        let conditions = Vec::from_iter(
            conditions.filter_map(|(field, wanted)| Some((self.of_subject(field)?, wanted))),
        );
        let fits = |fact: &&Fact| {
            conditions.iter().all(|(at, wanted)| is_one_of(&fact.cells[*at], wanted))
        };
        Some(subjects.facts().filter(|fact| fact.is_supported()).filter(fits).collect())
    }

    /// Those of a tab's subjects that fit the line's own `gpu.*` cells.
    fn implied_in_line(&self, in_tab: &[&'a Fact], line: &Line) -> Vec<&'a Fact> {
        let mut subjects = in_tab.to_vec();
        for (field, cell) in self.layout.columns.iter().zip(&line.cells) {
            if let Some(at) = self.of_subject(field) {
                let wanted = [cell.name().to_owned()];
                subjects.retain(|fact| is_one_of(&fact.cells[at], &wanted));
            }
        }
        subjects
    }
}

/// Gives the `value` at a `position` of the cells that `facts` have in `field` the notes and links that
/// any of them gives it. A link that only some give becomes a footnote, which says whose it is.
fn annotate(
    value: &mut TableValue,
    position: usize,
    (field, facts): (&Field, &[&Fact]),
    whom: &Whom,
    footnotes: &mut Footnotes,
) {
    let cells = SmallVec::<[_; 8]>::from_iter(facts.iter().map(|fact| field.cell_of(fact)));
    let (mut notes, mut urls) = (Holders::default(), Holders::default());
    for (cell, fact) in cells.iter().zip(facts) {
        let Some(item) = cell.items().get(position) else { continue };
        notes.add(item.note.as_ref(), fact);
        urls.add(item.url.as_ref(), fact);
    }
    value.annotate([notes, urls], facts, whom, footnotes);
}

/// Keeps the first of the values that look alike, whether or not they are new.
fn drop_repeats(values: &mut TableValues) {
    let has_own_name = |(at, value): (usize, &TableValue)| {
        values[..at].iter().all(|other| other.name != value.name)
    };
    if values.len() > 8 || !values.iter().enumerate().all(has_own_name) {
        let mut seen = HashSet::default();
        let is_first = values.iter().map(|TableValue { name, url, marks, .. }| {
            seen.insert((name, url.as_ref().map(|url| &***url), &marks.status, &marks.notes))
        });
        let mut is_first = Vec::from_iter(is_first).into_iter();
        values.retain(|_| is_first.next() == Some(true));
    }
}

/// Takes out what holds for every value of a joined cell, to be said once, of the row.
fn take_shared(marks: &mut [Marks]) -> Marks {
    if marks[0].is_empty() {
        return Marks::default();
    }
    let is_everywhere = |note: &usize| marks.iter().all(|of| of.notes.contains(note));
    let shared = Said {
        new: marks.iter().all(|of| of.new),
        new_part: marks[0].new_part.clone().filter(|_| marks.len() == 1),
        status: marks[0]
            .status
            .clone()
            .filter(|_| marks.iter().all(|of| of.status == marks[0].status)),
        notes: marks[0].notes.iter().copied().filter(is_everywhere).collect(),
    };
    for of in marks {
        of.new &= !shared.new;
        of.new_part.take_if(|_| shared.new_part.is_some());
        of.status.take_if(|_| shared.status.is_some());
        of.notes.retain(|note| !shared.notes.contains(note));
    }
    shared.into()
}

/// Whether `cell` holds any of the `wanted` names. An empty name stands for an empty cell.
pub(super) fn is_one_of(cell: &Cell, wanted: &[String]) -> bool {
    wanted
        .iter()
        .any(|name| cell.names().any(|found| found == name) || (name.is_empty() && cell.is_empty()))
}
