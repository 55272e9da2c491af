//! Says whom a merged row, or a note or a link in it, applies to.

use crate::base::IndexSet;
use foldhash::HashSet;

use crate::release::compare::naming::{Count, KeySet, MOST_NAMES, NameTable, Naming};
use crate::release::{Dataset, Fact};

/// Names some of the facts of one row, by what tells them from the others.
pub(super) struct Whom<'a> {
    pub(super) dataset: &'a Dataset,
    /// The dataset that the subject column refers to.
    pub(super) subjects: Option<&'a Dataset>,
    /// The subjects (GPUs) that a reader would take the row to hold on, if the table does not
    /// name them.
    pub(super) implied: Option<Vec<&'a Fact>>,
}

fn values_in<'f>(facts: &[&'f Fact], column: usize) -> IndexSet<&'f str> {
    facts.iter().map(|fact| fact.cells[column].name()).collect()
}

impl Whom<'_> {
    /// Whether a reader would take `facts` to hold on more subjects than they do.
    pub(super) fn is_limited(&self, facts: &[&Fact]) -> bool {
        let Some((implied, subjects)) = self.implied.as_ref().zip(self.subjects) else {
            return false;
        };
        let Some((column, _)) = self.dataset.spec.subject() else { return false };
        let names: HashSet<&str> = facts.iter().map(|fact| fact.cells[column].name()).collect();
        implied.iter().any(|subject| !names.contains(subjects.name_of(subject)))
            && !names.contains("")
    }

    /// The subjects that `facts` hold on, if a reader would take them to hold on more.
    pub(super) fn limit(&self, facts: &[&Fact]) -> Option<Naming> {
        if !self.is_limited(facts) {
            return None;
        }
        let (column, _) = self.dataset.spec.subject()?;
        self.subjects_named(&values_in(facts, column))
    }

    fn subjects_named(&self, names: &IndexSet<&str>) -> Option<Naming> {
        let subjects = self.subjects?;
        let among = self.implied.clone().unwrap_or_else(|| subjects.facts().collect());
        Some(KeySet::new(subjects, among).name(&Vec::from_iter(names.iter().copied())))
    }

    /// The words for `picked`, unless they are all of the facts that they are picked from:
    /// `A1`, `kernel 6.8`, or `A1 with kernel 6.8`.
    pub(super) fn among(&self, picked: &[&Fact], all: &[&Fact]) -> Option<Naming> {
        if picked.len() == all.len() {
            return None;
        }
        let by_subject = self.dataset.spec.subject().and_then(|(column, _)| {
            let names = values_in(picked, column);
            let theirs = with_values(all, column, &names);
            let narrows = theirs.len() < all.len() && !names.contains("");
            Some((narrows.then(|| self.subjects_named(&names))??, theirs))
        });
        Some(match by_subject {
            None => self.by_columns(picked, all),
            Some((subjects, theirs)) if theirs.len() == picked.len() => subjects,
            Some((subjects, theirs)) => match self.by_one_column(picked, &theirs) {
                Some(rest @ Naming::Values(..)) => Naming::With(Box::new([subjects, rest])),
                _ => self.by_columns(picked, all),
            },
        })
    }

    /// Names the values of a key column that `picked` have and no others, if there is one.
    fn by_one_column(&self, picked: &[&Fact], all: &[&Fact]) -> Option<Naming> {
        let spec = &self.dataset.spec;
        let (column, names) =
            spec.key.iter().map(|column| (*column, values_in(picked, *column))).find(
                |(column, names)| {
                    !names.contains("") && with_values(all, *column, names).len() == picked.len()
                },
            )?;
        let heading = spec.columns[column].heading.clone();
        Some(if names.len() <= MOST_NAMES {
            Naming::Values(heading, names.into_iter().map(String::from).collect())
        } else {
            let rows = names.into_iter().map(|name| vec![name.into()]).collect();
            let table = NameTable { headings: vec![heading], rows, naming_columns: 1 };
            Naming::Counted(Count::InRow(all.len()), table)
        })
    }

    fn by_columns(&self, picked: &[&Fact], all: &[&Fact]) -> Naming {
        self.by_one_column(picked, all).unwrap_or_else(|| {
            let spec = &self.dataset.spec;
            let varying = spec.key.iter().copied().filter(|at| values_in(all, *at).len() > 1);
            let table = NameTable::of(spec, picked, varying);
            match picked.len() <= MOST_NAMES {
                true => Naming::Listed(table.names()),
                false => Naming::Counted(Count::InRow(all.len()), table),
            }
        })
    }
}

fn with_values<'f>(facts: &[&'f Fact], column: usize, names: &IndexSet<&str>) -> Vec<&'f Fact> {
    facts.iter().filter(|fact| names.contains(fact.cells[column].name())).copied().collect()
}
