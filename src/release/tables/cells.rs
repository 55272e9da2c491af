//! What tables of facts are made of: values, and the notes below.

use std::sync::Arc;

use crate::base::IndexMap;
use serde::Serialize;
use smallvec::SmallVec;

use super::marks::Marks;
use super::whom::Whom;
use crate::base::text::{Origin, Text, escape, escape_markdown, tab_slug};
use crate::input::prose::{Form, Prose};
use crate::input::words::Words;
use crate::release::compare::naming::{NameTable, Naming};
use crate::release::record::ranges;
use crate::release::{Fact, Item, Status};
use crate::say;

/// One value in a cell.
#[derive(Clone, Default, Serialize)]
pub struct TableValue {
    /// Its text.
    pub name: Arc<str>,
    /// Where it links to.
    pub url: Option<Prose>,
    /// What is said of it alone.
    #[serde(flatten)]
    pub marks: Marks,
}

/// The values of one cell. Most have one.
pub(super) type TableValues = SmallVec<[TableValue; 1]>;

impl TableValue {
    /// A value with its link, and no marks.
    pub(super) fn of(item: &Item) -> Self {
        Self { name: item.name.clone(), url: item.url.clone(), ..Self::default() }
    }

    /// Gives it the `notes` and `urls` that some of `facts` have. A link that is not that of them all
    /// becomes a footnote, which says whose it is.
    pub(super) fn annotate(
        &mut self,
        [notes, urls]: [Holders; 2],
        facts: &[&Fact],
        whom: &Whom,
        footnotes: &mut Footnotes,
    ) {
        for (note, holders) in notes.each() {
            self.marks.notes.push(footnotes.add(Some(note), whom.among(holders, facts)));
        }
        for (url, holders) in urls.each() {
            match whom.among(holders, facts) {
                None => self.url = Some((*url).clone()),
                some => self.marks.notes.push(footnotes.add_link(&self.name, url, some)),
            }
        }
    }

    /// What a reader sees of it. Only values that are equal in this may be merged.
    fn appearance(&self) -> (&str, Option<&str>, &Marks) {
        (&self.name, self.url.as_ref().map(|url| &***url), &self.marks)
    }
}

impl PartialEq for TableValue {
    fn eq(&self, other: &Self) -> bool {
        self.appearance() == other.appearance()
    }
}

impl Eq for TableValue {}

impl std::hash::Hash for TableValue {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// Folds each run of versions that look alike but for their names.
pub(super) fn fold_values(values: Vec<TableValue>) -> Vec<TableValue> {
    let looks = values.iter().map(TableValue::appearance);
    let runs = runs_among_alike(looks.map(|(name, url, marks)| (name, (url, marks))));
    let value = |(label, run): (String, Vec<usize>)| {
        let first = run.into_iter().min().unwrap_or_default();
        TableValue { name: label.into(), ..values[first].clone() }
    };
    runs.into_iter().map(value).collect()
}

/// Finds the runs among versions that have the same look. Gives each run's label and its members'
/// positions, in the order of their first ones. A version alone is a run too.
pub(super) fn runs_among_alike<'a, Look: Eq + std::hash::Hash>(
    versions: impl Iterator<Item = (&'a str, Look)>,
) -> Vec<(String, Vec<usize>)> {
    let mut alike: IndexMap<Look, (Vec<&str>, Vec<usize>)> = IndexMap::default();
    for (at, (name, look)) in versions.enumerate() {
        alike.entry(look).or_default().extend([(name, at)]);
    }
    let mut all = Vec::new();
    for (names, positions) in alike.values() {
        for run in ranges::runs(names) {
            all.push((
                ranges::label(names, &run),
                Vec::from_iter(run.iter().map(|at| positions[*at])),
            ));
        }
    }
    all.sort_by_key(|(_, run)| run.iter().copied().min());
    all
}

/// The statuses that `facts` have, each once, but for plain support.
pub(super) fn legend<'a>(facts: impl IntoIterator<Item = &'a Fact>) -> Vec<Status> {
    let used: crate::base::IndexSet<&Status> =
        facts.into_iter().filter_map(Fact::marked_status).collect();
    used.into_iter().cloned().collect()
}

/// Each distinct note or address, with the facts that have it.
#[derive(Default)]
pub(super) struct Holders<'a>(Option<IndexMap<&'a str, (&'a Prose, Vec<&'a Fact>)>>);

impl<'a> Holders<'a> {
    /// Notes that `fact` has `prose`, if there is any.
    pub(super) fn add(&mut self, prose: Option<&'a Prose>, fact: &'a Fact) {
        let Some(prose) = prose else { return };
        let (_, facts) = self.0.get_or_insert_default().entry(prose).or_insert((prose, Vec::new()));
        if !facts.last().is_some_and(|last| std::ptr::eq(*last, fact)) {
            facts.push(fact);
        }
    }

    /// Each of them, in the order in which they were added.
    pub(super) fn each(&self) -> impl Iterator<Item = &(&'a Prose, Vec<&'a Fact>)> {
        self.0.iter().flat_map(IndexMap::values)
    }
}

/// A note below a table.
#[derive(Serialize)]
pub struct Footnote {
    /// A note from the data. Without one, the footnote only limits its row.
    pub markdown: Option<Prose>,
    /// The keys that it, or the row, is limited to.
    pub only: Option<String>,
    /// Every one of those keys, where `only` counts them.
    pub names: Vec<String>,
    /// The same as a table.
    pub table: NameTable,
}

/// The notes of one table, each once.
#[derive(Default)]
pub(super) struct Footnotes {
    by_words: IndexMap<(String, Option<Naming>), Option<Prose>>,
    /// The numbers that have been given out since this was last emptied.
    pub(super) used: Vec<usize>,
}

impl Footnotes {
    /// Adds a note unless it is there, and gives its number.
    pub(super) fn add(&mut self, markdown: Option<&Prose>, only: Option<Naming>) -> usize {
        let entry =
            self.by_words.entry((markdown.map(|note| note.to_string()).unwrap_or_default(), only));
        let number = entry.index() + 1;
        entry.or_insert_with(|| markdown.cloned());
        self.used.push(number);
        number
    }

    /// Adds a note that is only a link, for an address that holds for a part of what a value
    /// stands for.
    fn add_link(&mut self, name: &str, url: &Prose, only: Option<Naming>) -> usize {
        let mut link = Text::default();
        link.push_glue(&format!("[{}](<", escape_markdown(name)));
        link.push_new(&escape(url).replace('\\', "%5C"), Origin::Replaces(url.whole_span()));
        link.push_glue(">)");
        self.add(Some(&Prose::new(link, Form::Blocks, url.home().clone())), only)
    }

    /// The notes with these `numbers`, in that order, up to the first number that none has.
    pub(super) fn into_ordered(
        self,
        words: &Words,
        numbers: impl Iterator<Item = usize>,
    ) -> Vec<Footnote> {
        let note = |((_, only), markdown): (&(String, Option<Naming>), &Option<Prose>)| {
            let table = only.as_ref().map(Naming::table).unwrap_or_default();
            let only = only.as_ref().map(|only| only.say(words));
            Footnote { markdown: markdown.clone(), only, names: table.names(), table }
        };
        numbers.map_while(|number| self.by_words.get_index(number - 1)).map(note).collect()
    }
}

/// The label of the tab for a value, which may be empty, and the key by which like tabs of other
/// tables are chosen with it.
pub(super) fn tab_names(words: &Words, value: Option<&str>) -> (Option<String>, String) {
    let label = |words: &Words| {
        value.map(|name| if name.is_empty() { say!(words, "tab-other") } else { name.into() })
    };
    (label(words), tab_slug(&label(Words::english()).unwrap_or_default()))
}
