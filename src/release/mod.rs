//! Releases as data: what each one records, and what follows from comparing them.
//!
//! [`Product`] is the way in. Each thing that it gives is a memo, and reports its own problems.

pub mod advisories;
mod answer;
mod compare;
mod exposure;
mod history;
pub mod lints;
pub mod pages;
mod products;
mod record;
mod renames;
mod secrets;
mod shipping;
mod stay;
mod support;
mod tables;
mod words;

use std::sync::{Arc, Weak};

use rayon::prelude::*;

pub use crate::input::config::Status;
pub use answer::{
    Absence, Answer, Guide, Named, Newest, Reference, Standing, System, UpgradeStep, Verdict,
};
pub use compare::account::{Account, Datasets, Detail};
pub use compare::diff::Diff;
pub use compare::facts::DatasetDiff;
pub use compare::naming::{NameTable, Naming};
pub use compare::path::{ComponentStop, Hop, Remark, StopStanding};
pub use compare::revision::Revision;
pub use compare::route::{Route, RouteEntry};
pub use compare::statements::{Change, Statement};
pub use exposure::Exposure;
pub use history::{Event, History, Step, share_history};
pub use products::Products;
pub use record::affects::Affects;
pub use record::catalog::{Catalog, line_named};
pub use record::corrections::{Correction, OWN_FIELDS, UNDECLARED};
pub use record::dataset::{Cell, Cells, Dataset, Fact, Item, Key, PublishedFact, Row};
pub use record::date::{Date, parse_date};
pub use record::ending::Ending;
pub use record::entry::{Entry, EntryIdentity};
pub use record::file::{check_url, tidy};
pub use record::lifecycle::{Lifecycle, Line};
pub use record::notices::{
    BREAKING_CHANGES, KNOWN_ISSUES, Notice, NoticeList, NoticeState, Notices, check_notice_id,
};
pub use record::ranges::is_range;
pub use record::release::{RecordPart, Release, is_main_stream};
pub use record::schemas::FileKind;
pub use record::sections::{Category, Section};
pub use record::security::SEVERITIES;
pub(crate) use record::version::{Parts, Stage};
pub use record::version::{
    Version, compare_versions, natural_order, order_in_changelog, order_of_versions, same_version,
};
pub use record::written::{WrittenEntries, WrittenOnce};
pub use renames::Renames;
pub use secrets::prose_of;
pub use stay::Stay;
pub use support::{Support, add_run};
pub use tables::cells::{Footnote, TableValue};
pub use tables::components::{ComponentRow, ComponentTable};
pub use tables::field::Field;
pub use tables::grid::{Grid, GridCell, GridFields, GridHeading, GridLayout, GridTab};
pub use tables::layout::{SupportTable, Tab, TableLayout};
pub use tables::marks::Marks;
pub use words::{Sentence, SentenceKind};

use crate::base::files::Files;
use crate::base::memo::{self, Gates, Memo, Memos};
use crate::base::path::SitePath;
use crate::base::problem::Span;
use crate::base::text::Text;
use crate::input::config::{COMPONENTS, Config, DatasetSpec, UNRELEASED};
use compare::statements::Stater;
use compare::subjects::Subjects;
use history::ReleaseSteps;

/// What the release model needs of the template engine, which is built on top of it.
pub trait Wording: Send + Sync {
    /// Expands the substitutions in a note or a URL of `release`.
    fn substitute(&self, text: &Text, release: &Arc<Release>, catalog: &Arc<Catalog>) -> Text;
    /// Renders a dataset's `phrase`. `None` once an error has been reported.
    fn phrase(&self, spec: &DatasetSpec, fact: &Fact) -> Option<String>;
}

/// A key with a history page, and where it was last written.
pub type HistoryKey = (Arc<str>, Span);
type Pair = (Version, Version, String);

/// Where a product's files are.
pub struct Folders {
    /// Holds its notices.
    pub data: SitePath,
    /// Holds a folder for each release.
    pub releases: SitePath,
    /// Holds the entries that belong to no release yet.
    pub unreleased: SitePath,
    /// Holds its pages.
    pub pages: SitePath,
    /// Holds its files in the output. The main product's is the root.
    pub output: SitePath,
}

/// A product's releases and all that is derived from them, worked out on demand and kept between
/// builds.
pub struct Product {
    /// Its name, as sentences use it.
    pub name: String,
    /// Its place among the site's [`Products`].
    pub position: usize,
    all: Weak<Products>,
    /// Where its files are.
    pub folders: Folders,
    /// All of the site's files, drafts too. Nothing outside this room may have them.
    files: Arc<Files>,
    /// The settings from `book.toml`.
    pub config: Arc<Config>,
    wording: Box<dyn Wording>,
    drafts: bool,
    catalog: Memo<Arc<Catalog>>,
    notices: Memo<Arc<Notices>>,
    unreleased: Memo<Arc<[Entry]>>,
    datasets: Memos<(Version, String), Option<Arc<Dataset>>>,
    own_datasets: Memo<Arc<[Arc<DatasetSpec>]>>,
    /// By dataset: each fact that any release has, and how many of those are shown.
    ever_listed: Memos<String, Arc<(Dataset, usize)>>,
    own_changes: Memos<Version, Arc<[Entry]>>,
    shipped: Memos<Version, Arc<shipping::Shipped>>,
    changes: Memos<Version, Arc<[Entry]>>,
    sections: Memos<Version, Arc<[Arc<Section>]>>,
    diffs: Memos<Pair, Option<Arc<DatasetDiff>>>,
    sentences: Memos<Pair, Option<Arc<[Sentence]>>>,
    steps: Memos<(Version, String), Arc<ReleaseSteps>>,
    timelines: Memos<String, Arc<[Arc<ReleaseSteps>]>>,
    keys: Memos<String, Arc<[HistoryKey]>>,
    histories: Gates<(String, Arc<str>), History>,
    renames: Gates<String, Arc<Renames>>,
    stays: Memos<(String, Option<usize>), Arc<stay::Stays>>,
    support: Memos<String, Arc<crate::base::IndexMap<String, Support>>>,
    lifecycle: Memo<Arc<Lifecycle>>,
    record_files: Memo<Arc<secrets::RecordFiles>>,
    linked_folders: Memo<Arc<[(SitePath, String)]>>,
    pages: Memos<Version, Option<Arc<pages::ReleasePage>>>,
    /// By dataset, and by the values that its `phrase` names.
    phrases: Memos<(String, Key), Option<Arc<str>>>,
}

impl Product {
    /// Reads nothing yet. Draft releases are hidden unless `drafts` is set.
    pub fn new(
        (all, position): (Weak<Products>, usize),
        files: Arc<Files>,
        config: Arc<Config>,
        wording: Box<dyn Wording>,
        drafts: bool,
    ) -> Self {
        let spec = config.products[position].clone();
        let releases = spec.data.join("releases");
        let unreleased = releases.join(UNRELEASED);
        Self {
            name: spec.name,
            position,
            all,
            folders: Folders {
                data: spec.data,
                releases,
                unreleased,
                pages: spec.pages,
                output: spec.id,
            },
            files,
            config,
            wording,
            drafts,
            catalog: Memo::default(),
            notices: Memo::default(),
            unreleased: Memo::default(),
            datasets: Memos::default(),
            own_datasets: Memo::default(),
            ever_listed: Memos::default(),
            own_changes: Memos::default(),
            shipped: Memos::default(),
            changes: Memos::default(),
            sections: Memos::default(),
            diffs: Memos::default(),
            sentences: Memos::default(),
            steps: Memos::default(),
            timelines: Memos::default(),
            keys: Memos::default(),
            histories: Gates::default(),
            renames: Gates::default(),
            stays: Memos::default(),
            support: Memos::default(),
            lifecycle: Memo::default(),
            record_files: Memo::default(),
            linked_folders: Memo::default(),
            pages: Memos::default(),
            phrases: Memos::default(),
        }
    }

    /// The list of all releases, from each one's `release.yaml`.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog
            .get(|| Arc::new(Catalog::load(&self.files, &self.folders.releases, self.drafts)))
    }

    /// The site's known issues and breaking changes.
    pub fn notices(&self) -> Arc<Notices> {
        self.notices.get(|| Arc::new(Notices::load(self)))
    }

    /// The lines of releases, and when each ends.
    pub fn lifecycle(&self) -> Arc<Lifecycle> {
        self.lifecycle.get(|| Arc::new(Lifecycle::load(self)))
    }

    /// The page of the release with this version, if it has one: its own, or else its line's.
    pub fn page_of(&self, version: &Version) -> Option<Arc<pages::ReleasePage>> {
        let find = || self.find_page(self.catalog().get(version)?).map(Arc::new);
        self.pages.get(version.clone(), find)
    }

    /// The datasets that it has. All products share the declarations, so where there are several,
    /// those are the ones that a release of this build records.
    pub fn specs(&self) -> Arc<[Arc<DatasetSpec>]> {
        self.own_datasets.get(|| {
            let is_own = |spec: &&Arc<DatasetSpec>| {
                let has_it = |release: &Arc<Release>| self.dataset_file(release, spec).is_some();
                // A draft that is left out has its own pages checked, and nothing else is.
                let is_counted = |it: &&Arc<Release>| !it.hidden || self.is_hidden();
                self.config.products.len() == 1
                    || self.catalog().all.iter().filter(is_counted).any(has_it)
            };
            memo::discard(|| self.config.datasets.iter().filter(is_own).cloned().collect())
        })
    }

    /// The file that gives a release a dataset, after the folder that holds it: the release's own,
    /// or else its line's.
    pub fn dataset_file(&self, release: &Release, spec: &DatasetSpec) -> Option<[SitePath; 2]> {
        let catalog = self.catalog();
        let mut folders =
            [&release.folder].into_iter().chain(catalog.line_folders(&release.version));
        folders.find_map(|it| Some([it.clone(), self.dataset_file_in(it, spec)?]))
    }

    /// The file in `folder` that holds a dataset.
    pub fn dataset_file_in(&self, folder: &SitePath, spec: &DatasetSpec) -> Option<SitePath> {
        record::dataset_file::find(&self.files, folder, spec)
    }

    /// The facts of a dataset in one release; `None` if the release does not record it.
    pub fn dataset(&self, release: &Arc<Release>, spec: &Arc<DatasetSpec>) -> Option<Arc<Dataset>> {
        self.datasets.get((release.version.clone(), spec.name.clone()), || {
            self.catalog();
            record::rows::load(self, release, spec).map(Arc::new)
        })
    }

    /// Reads the `wanted` datasets of every release in parallel, for work that would read them one
    /// after another. Their problems come with that work. It must not be called inside a memo.
    pub fn read_ahead(&self, wanted: impl Fn(&DatasetSpec) -> bool + Sync) {
        memo::discard(|| self.catalog()).all.par_iter().for_each(|release| {
            for spec in self.config.datasets.iter().filter(|spec| wanted(spec)) {
                memo::discard(|| self.dataset(release, spec));
            }
        });
    }

    /// The release's `components` dataset; `None` if it is not declared or not recorded.
    pub fn components(&self, release: &Arc<Release>) -> Option<Arc<Dataset>> {
        self.dataset(release, self.config.dataset(COMPONENTS)?)
    }

    /// The dataset that a column refers to.
    pub fn referenced(
        &self,
        release: &Arc<Release>,
        spec: &DatasetSpec,
        column: usize,
    ) -> Option<Arc<Dataset>> {
        self.dataset(release, self.config.dataset(&spec.columns[column].references.as_ref()?.text)?)
    }

    /// The changelog entries in the release's `changes/` folder.
    pub fn own_changes(&self, release: &Arc<Release>) -> Arc<[Entry]> {
        self.own_changes.get(release.version.clone(), || {
            record::changes::load(self, release, &release.folder.join("changes")).into()
        })
    }

    /// The same, and then those of the products that it ships.
    pub fn changes(&self, release: &Arc<Release>) -> Arc<[Entry]> {
        if self.config.products.len() == 1 {
            return self.own_changes(release);
        }
        self.changes.get(release.version.clone(), || {
            let (own, shipped) = (self.own_changes(release), self.shipped(release));
            // An entry that was imported too is shown once.
            let known = foldhash::HashSet::from_iter(own.iter().map(|it| it.identity().exact));
            let new =
                shipped.entries.iter().filter(|entry| !known.contains(&entry.identity().exact));
            own.iter().chain(new).cloned().collect()
        })
    }

    /// The entries that belong to no release yet. Their components must be those of the highest
    /// release.
    pub fn unreleased(&self) -> Arc<[Entry]> {
        self.unreleased.get(|| {
            let (folder, catalog) = (&self.folders.unreleased, self.catalog());
            let Some(highest) = catalog.all.first() else { return Arc::default() };
            // That release reports its own problems, which may count differently.
            let (entries, problems) =
                memo::capture(|| record::changes::load(self, highest, folder));
            let is_here = |span: &Span| span.file.inside(folder).is_some();
            let own = problems.into_iter().filter(|p| p.span.as_ref().is_some_and(is_here));
            memo::replay(&Vec::from_iter(own));
            entries.into()
        })
    }

    /// The release's changelog entries, grouped by component.
    pub fn sections(&self, release: &Arc<Release>) -> Arc<[Arc<Section>]> {
        self.sections.get(release.version.clone(), || {
            record::sections::sections(
                self,
                &self.changes(release),
                self.components(release).as_deref(),
            )
            .into()
        })
    }

    /// How one dataset differs between two releases; `None` if either does not record it.
    pub fn dataset_diff(
        &self,
        from: &Arc<Release>,
        to: &Arc<Release>,
        spec: &Arc<DatasetSpec>,
    ) -> Option<Arc<DatasetDiff>> {
        self.diffs.get((from.version.clone(), to.version.clone(), spec.name.clone()), || {
            let (before, after) = (self.dataset(from, spec)?, self.dataset(to, spec)?);
            Some(Arc::new(DatasetDiff::with_renames(
                &before,
                &after,
                self.renames_between(spec, [from, to]),
            )))
        })
    }

    /// How every dataset and the notices differ between two releases.
    pub fn diff(&self, from: &Arc<Release>, to: &Arc<Release>) -> Diff {
        let specs = self.specs();
        let datasets =
            specs.iter().map(|spec| (spec.name.clone(), self.dataset_diff(from, to, spec)));
        Diff::new(self, &Route::new(self, from, to), datasets.collect())
    }

    fn with_stater<T>(
        &self,
        from: &Arc<Release>,
        to: &Arc<Release>,
        spec: &Arc<DatasetSpec>,
        tell: impl FnOnce(Stater) -> T,
    ) -> Option<T> {
        let diff = self.dataset_diff(from, to, spec)?;
        let subjects = spec.subject().and_then(|(column, name)| {
            Some((self.dataset_diff(from, to, self.config.dataset(name)?)?, column))
        });
        Some(tell(Stater {
            diff: &diff,
            subjects: subjects.as_ref().map(|(own, column)| Subjects::new(own, &diff, *column)),
            names_subjects: true,
            phrase: &self.phrases_with_status(spec),
            new_home: &|name| Some(self.new_home(to, name)?.0),
        }))
    }

    /// One dataset's changes between two releases; `None` if either does not record it.
    pub fn statements(
        &self,
        from: &Arc<Release>,
        to: &Arc<Release>,
        spec: &Arc<DatasetSpec>,
    ) -> Option<Vec<Statement>> {
        self.with_stater(from, to, spec, |stater| stater.statements())
    }

    /// The same in words.
    pub fn sentences(
        &self,
        from: &Arc<Release>,
        to: &Arc<Release>,
        spec: &Arc<DatasetSpec>,
    ) -> Option<Arc<[Sentence]>> {
        self.sentences.get((from.version.clone(), to.version.clone(), spec.name.clone()), || {
            Some(self.worded(to, spec, &self.statements(from, to, spec)?).into())
        })
    }

    /// Every key that a dataset has had in the releases that are shown, the newest release's first.
    pub fn keys(&self, spec: &Arc<DatasetSpec>) -> Arc<[HistoryKey]> {
        self.keys.get(spec.name.clone(), || {
            let mut keys: crate::base::IndexMap<Arc<str>, Span> = Default::default();
            for dataset in self.catalog().shown().filter_map(|release| self.dataset(release, spec))
            {
                for fact in dataset.facts() {
                    if !keys.contains_key(dataset.name_of(fact)) {
                        keys.insert(dataset.name_of(fact).into(), dataset.span(fact, spec.key[0]));
                    }
                }
            }
            keys.into_iter().collect()
        })
    }

    /// Frees what belongs to releases that are gone.
    pub fn sweep(&self) {
        self.datasets.sweep();
        self.own_changes.sweep();
        self.shipped.sweep();
        self.changes.sweep();
        self.sections.sweep();
        self.diffs.sweep();
        self.sentences.sweep();
        self.steps.sweep();
        self.stays.sweep();
        self.pages.sweep();
    }
}
