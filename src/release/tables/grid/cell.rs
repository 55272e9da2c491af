//! What one cell of a grid says.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::IndexMap;

use super::places::{Path, Slice};
use crate::input::config::DatasetSpec;
use crate::input::words::Words;
use crate::release::stay::Stays;
use crate::release::tables::cells::{Footnotes, Holders, TableValue, fold_values};
use crate::release::tables::marks::Said;
use crate::release::tables::whom::Whom;
use crate::release::{Absence, Cell, Fact, Field, Status};
use crate::say;

/// One cell of a grid.
#[derive(Default)]
pub struct GridCell {
    /// Each value, and whether it holds for only some of what the cell stands for. A value's name
    /// is empty where the cell shows only a mark.
    pub values: Vec<(TableValue, bool)>,
    /// Why there are no values, if there are none.
    pub absence: Option<Absence>,
    /// Whether it differs from the release before.
    pub is_changed: bool,
    /// A sentence for each of its facts, which says when that held.
    pub details: Vec<String>,
}

/// The facts at one place, under each value and status that they show.
type Groups<'a> = IndexMap<(Arc<str>, &'a Status), Vec<&'a Fact>>;

/// Makes the cells of one grid.
pub(super) struct CellMaker<'a> {
    pub(super) words: &'a Words,
    pub(super) spec: &'a DatasetSpec,
    pub(super) slices: &'a [Slice],
    pub(super) stays: &'a Stays,
    /// Whether the releases are on an axis.
    pub(super) is_by_release: bool,
}

fn groups<'a>(slice: &'a Slice, place: &Path) -> Groups<'a> {
    let mut groups = Groups::default();
    for fact in slice.facts_at(place) {
        let cell = slice.shown_of(fact);
        let names = cell.items().iter().map(|item| item.name.clone());
        for name in names.chain(cell.is_empty().then(Arc::default)) {
            groups.entry((name, fact.status())).or_default().push(fact);
        }
    }
    groups
}

impl CellMaker<'_> {
    /// The cell at `place`, in the release at the position `release`.
    pub(super) fn cell(&self, release: usize, place: &Path, footnotes: &mut Footnotes) -> GridCell {
        let slice = &self.slices[release];
        let (found, mut cell) = (groups(slice, place), GridCell::default());
        cell.is_changed = self.is_by_release && self.is_changed(slice, place, &found);
        let Some(whom) = self.whom(slice, place).filter(|_| !found.is_empty()) else {
            let absence = self.absence(slice, place);
            if self.is_by_release && absence != Absence::NotRecorded {
                cell.details.extend(self.last_release(slice, place));
            }
            return GridCell { absence: Some(absence), ..cell };
        };
        let (mut values, mut limits) = (Vec::new(), BTreeSet::new());
        for ((name, _), facts) in &found {
            let limit = whom.limit(facts).map(|limit| footnotes.add(None, Some(limit)));
            limits.extend(limit);
            let mut value = self.value(slice, name, facts, &whom, footnotes);
            if let Some(note) = limit {
                value.marks.notes.insert(0, note);
            }
            values.push(value);
            self.add_details(slice, name, facts, &whom, found.len() > 1, &mut cell.details);
        }
        let column = slice.fields.cell.as_ref().and_then(Field::own_column);
        if column.is_some_and(|at| self.spec.ranges.contains(&at)) {
            values = fold_values(values);
        }
        let with_limit = |value: TableValue| {
            let is_limited = value.marks.notes.first().is_some_and(|note| limits.contains(note));
            (value, is_limited)
        };
        GridCell { values: values.into_iter().map(with_limit).collect(), ..cell }
    }

    /// For an empty place, the nearest earlier release of the grid that supports something there.
    fn last_release(&self, slice: &Slice, place: &Path) -> Option<String> {
        let mut earlier =
            self.slices.iter().filter(|other| other.release.version < slice.release.version);
        let last =
            earlier.find(|other| other.facts_at(place).iter().any(|fact| fact.is_supported()))?;
        Some(say!(self.words, "grid-last-listed", version = last.release.version))
    }

    fn whom<'s>(&self, slice: &'s Slice, place: &Path) -> Option<Whom<'s>> {
        let (dataset, subjects) = (slice.dataset.as_deref()?, slice.subjects.as_deref());
        Some(Whom { dataset, subjects, implied: slice.subjects_at(place) })
    }

    /// Whether the release lacks the dataset, or a column that other releases sort their facts by.
    fn is_unrecorded(&self, slice: &Slice) -> bool {
        let Some(dataset) = &slice.dataset else { return true };
        let mut unfilled = (0..slice.is_filled.len()).filter(|at| !slice.is_filled[*at]);
        !dataset.facts.is_empty()
            && unfilled.any(|at| self.slices.iter().any(|other| other.is_filled[at]))
    }

    fn absence(&self, slice: &Slice, place: &Path) -> Absence {
        let has_no_subject = slice.subjects_at(place).is_some_and(|subjects| subjects.is_empty());
        match self.is_unrecorded(slice) {
            _ if has_no_subject && slice.dataset.is_none() => Absence::NotSupported,
            true => Absence::NotRecorded,
            false if has_no_subject => Absence::NotSupported,
            false => Absence::in_recorded(self.spec),
        }
    }

    /// What cannot be compared, since either release does not record it, is no change.
    fn is_changed(&self, slice: &Slice, place: &Path, found: &Groups) -> bool {
        let is_previous =
            |other: &&Slice| slice.release.previous.as_ref() == Some(&other.release.version);
        let Some(previous) = self.slices.iter().find(is_previous) else { return false };
        let earlier = groups(previous, place);
        let has_values = |groups: &Groups| groups.keys().any(|(name, _)| !name.is_empty());
        let compares_values = has_values(found) && has_values(&earlier);
        let gist = |slice: &Slice, groups: &Groups| -> BTreeSet<(String, String, bool)> {
            let whom = self.whom(slice, place);
            let one = |((name, status), facts): (&(Arc<str>, &Status), &Vec<&Fact>)| {
                let name = if compares_values { name.trim_start_matches(['v', 'V']) } else { "" };
                (
                    name.to_owned(),
                    status.name().to_owned(),
                    whom.as_ref().is_some_and(|whom| whom.is_limited(facts)),
                )
            };
            groups.iter().filter(|((_, status), _)| status.is_supported()).map(one).collect()
        };
        !self.is_unrecorded(slice)
            && !self.is_unrecorded(previous)
            && gist(slice, found) != gist(previous, &earlier)
    }

    /// The value `name`, with the notes of its facts and of their keys. A link that only some of
    /// them give becomes a note.
    fn value(
        &self,
        slice: &Slice,
        name: &Arc<str>,
        facts: &[&Fact],
        whom: &Whom,
        footnotes: &mut Footnotes,
    ) -> TableValue {
        let cells: Vec<Cell> = facts.iter().map(|fact| slice.shown_of(fact)).collect();
        let (mut notes, mut urls) = (Holders::default(), Holders::default());
        for (fact, cell) in facts.iter().zip(&cells) {
            let own = cell.items().iter().find(|item| item.name == *name);
            notes.add(fact.row.note.as_ref(), fact);
            for item in self.spec.key.iter().flat_map(|at| fact.cells[*at].items()).chain(own) {
                notes.add(item.note.as_ref(), fact);
            }
            urls.add(own.and_then(|item| item.url.as_ref()), fact);
        }
        let marks = Said::status_of(facts[0]).into();
        let mut value = TableValue { name: name.clone(), marks, ..TableValue::default() };
        value.annotate([notes, urls], facts, whom, footnotes);
        value
    }

    /// Adds a sentence for each value of the keys that no heading shows, such as a system's versions.
    fn add_details(
        &self,
        slice: &Slice,
        name: &str,
        facts: &[&Fact],
        whom: &Whom,
        names_value: bool,
        details: &mut Vec<String>,
    ) {
        let fields = &slice.fields;
        let is_shown = |at: usize| {
            let mut shown = fields.axes.iter().flatten().chain(&fields.tabs).chain(&fields.cell);
            shown.any(|field| field.is_column(at))
                || self.spec.subject().is_some_and(|(subject, _)| subject == at)
        };
        let hidden: Vec<usize> =
            self.spec.key.iter().copied().filter(|at| !is_shown(*at)).collect();
        let mut by_words: IndexMap<String, Vec<&Fact>> = IndexMap::default();
        for fact in facts {
            by_words.entry(fact.words(hidden.iter().copied())).or_default().push(fact);
        }
        let is_one = by_words.len() == 1;
        for (words, facts) in by_words {
            let status = Some(facts[0].status()).filter(|status| names_value && !status.is_plain());
            let status = status.map(|status| status.label(self.words));
            let label = [Some(name).filter(|_| names_value), Some(&words), status.as_deref()];
            let label: Vec<&str> =
                label.into_iter().flatten().filter(|part| !part.is_empty()).collect();
            let limit = whom
                .limit(&facts)
                .filter(|_| !is_one)
                .map(|limit| say!(self.words, "only-on", subjects = limit.say(self.words)));
            let label = label.join(&say!(self.words, "list-separator", has_commas = false));
            let start = (!label.is_empty()).then(|| say!(self.words, "grid-detail-of", label));
            let parts: Vec<String> =
                [start, limit, self.when(name, &facts)].into_iter().flatten().collect();
            details.extend((!parts.is_empty()).then(|| parts.join(" ")));
        }
    }

    /// The first and the last release in which `facts` held.
    fn when(&self, value: &str, facts: &[&Fact]) -> Option<String> {
        let spans: BTreeSet<(usize, usize)> =
            facts.iter().filter_map(|fact| self.stays.span(fact, value)).collect();
        let widest =
            (spans.iter().map(|span| span.0).max()?, spans.iter().map(|span| span.1).min()?);
        let mut stay = self.stays.stay(widest).say(self.words);
        if facts.iter().any(|fact| self.stays.has_other_status(fact, value)) {
            stay = say!(self.words, "stay-with-status", stay);
        }
        let later = spans
            .iter()
            .rev()
            .filter(|span| span.0 != widest.0)
            .map(|span| self.stays.stay(*span).first.to_string());
        let later: Vec<String> = later.collect::<crate::base::IndexSet<_>>().into_iter().collect();
        let some = match (later.is_empty(), spans.iter().all(|span| span.1 == widest.1)) {
            (true, true) => return Some(stay),
            (true, false) => "ended",
            (false, true) => "began",
            (false, false) => "either",
        };
        Some(
            stay + " "
                + &say!(self.words, "stay-of-some", some, versions = self.words.all_of(&later)),
        )
    }
}
