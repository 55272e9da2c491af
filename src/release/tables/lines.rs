//! Gathers the facts that read as one line of a table, and folds runs of versions.

use std::borrow::Cow;
use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::cells::runs_among_alike;
use super::field::Field;
use crate::input::config::DatasetSpec;
use crate::release::{Cell, Fact, Key};

/// The facts that read as one row, or as one value of a joined cell.
pub(super) struct Line<'a> {
    /// What each column shows.
    pub(super) cells: SmallVec<[Cow<'a, Cell>; 4]>,
    /// They all have one status.
    pub(super) facts: SmallVec<[&'a Fact; 2]>,
    /// The columns whose cells stand for a run of versions.
    pub(super) folded: Vec<usize>,
}

/// The hash of what `cells` show, but for the one at `skipped`.
pub(super) fn shown(cells: &[Cow<Cell>], skipped: Option<usize>) -> Key {
    let others = cells.iter().enumerate().filter(|(at, _)| Some(*at) != skipped);
    Key::joined(others.map(|(_, cell)| cell.key()))
}

/// The lines that `facts` make in `columns`, in order of first appearance.
pub(super) fn lines<'a>(
    spec: &DatasetSpec,
    columns: &'a [Field],
    facts: &[&'a Fact],
) -> Vec<Line<'a>> {
    // In a table that shows all of the key, no two facts read alike.
    let is_shown = |at: &usize| columns.iter().any(|field| field.is_column(*at));
    let (may_repeat, mut positions) =
        (!spec.key.iter().all(is_shown), foldhash::HashMap::default());
    let mut lines: Vec<Line> = Vec::with_capacity(if may_repeat { 0 } else { facts.len() });
    let used = Vec::from_iter(columns.iter().filter_map(Field::first_column));
    for twins in facts.chunk_by(|a, b| a.is_twin_in(b, &used)) {
        let fact = twins[0];
        let cells: SmallVec<_> = columns.iter().map(|field| field.cell_of(fact)).collect();
        let look = may_repeat.then(|| (shown(&cells, None), fact.marked_status()));
        let at = look.map_or(lines.len(), |look| *positions.entry(look).or_insert(lines.len()));
        if at == lines.len() {
            lines.push(Line { cells, facts: SmallVec::new(), folded: Vec::new() });
        }
        lines[at].facts.extend_from_slice(twins);
    }
    for &column in spec.ranges.iter().filter(|column| spec.key.contains(column)) {
        if let Some(position) = columns.iter().position(|field| field.is_column(column)) {
            lines = fold(lines, position, |fact| all_but_version(spec, fact, column));
        }
    }
    lines
}

/// All that a fact says, but for its name in `column`.
fn all_but_version(spec: &DatasetSpec, fact: &Fact, column: usize) -> Key {
    let keys = spec.key.iter().filter(|at| **at != column).map(|at| fact.cells[*at].name());
    let items = fact.cells.iter().flat_map(Cell::items);
    let prose = items.flat_map(|item| [&item.note, &item.url]).chain([&fact.row.note]);
    Key::of(keys.chain(prose.flatten().map(|prose| &***prose)))
}

/// Makes one line of those that differ only in a run of versions, in the cell at `position`.
fn fold<'a>(lines: Vec<Line<'a>>, position: usize, gist: impl Fn(&Fact) -> Key) -> Vec<Line<'a>> {
    let look = |line: &Line| {
        let gists = BTreeSet::from_iter(line.facts.iter().map(|fact| gist(fact)));
        (shown(&line.cells, Some(position)), line.facts[0].status().clone(), gists)
    };
    let joined = |(label, run): (String, Vec<usize>)| {
        let Line { cells, folded, .. } = &lines[run.iter().copied().min().unwrap_or_default()];
        let facts = run.iter().flat_map(|at| &lines[*at].facts).copied().collect();
        let mut line = Line { cells: cells.clone(), facts, folded: folded.clone() };
        if run.len() > 1 {
            line.cells[position] = Cow::Owned(Cell::named(label));
            line.folded.push(position);
        }
        line
    };
    let runs = runs_among_alike(lines.iter().map(|line| (line.cells[position].name(), look(line))));
    runs.into_iter().map(joined).collect()
}
