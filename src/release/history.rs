//! The story of one key (a GPU, a component) across all releases.

use std::sync::Arc;

use foldhash::HashMap;

use super::compare::statements::Stater;
use super::{
    Absence, Cells, Dataset, Fact, HistoryKey, Product, Release, Section, Sentence, Standing, Stay,
    Version,
};
use crate::base::path::SitePath;
use crate::base::text::slug;
use crate::input::config::DatasetSpec;
use crate::input::prose::Prose;

/// The most bytes of a key that its page's name has.
const LONGEST: usize = 120;

/// How a key came to be in a release, or not to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Event {
    /// The release before did not support it.
    Added,
    /// Only the release before did.
    Dropped,
}

/// One key in one release.
#[derive(Debug, PartialEq, Eq)]
pub struct Step {
    /// The version of the release that this step describes.
    pub release: Version,
    /// What the release says of the key.
    pub standing: Standing,
    /// Set where the release before shows that it was added or dropped.
    pub event: Option<Event>,
    /// The key's row, if the release has one.
    pub row: Option<KeyRow>,
    /// The `note` on the key's row, if it has one.
    pub note: Option<Prose>,
    /// A component's version; `None` in other datasets, and where the component is absent.
    pub version: Option<Arc<str>>,
    /// What changed for the key since the previous release; empty if it was added or dropped.
    pub sentences: Vec<Sentence>,
    /// A component's changelog entries in this release, if it has any.
    pub entries: Option<Arc<Section>>,
}

/// A key's row in one release. Two are equal if a page shows them alike.
#[derive(Debug)]
pub struct KeyRow(Arc<DatasetSpec>, Cells);

impl KeyRow {
    /// The filled columns, each as heading, text and link.
    pub fn cells(&self) -> impl Iterator<Item = (&str, String, Option<&Prose>)> {
        let filled = self.0.columns.iter().zip(&self.1).filter(|(_, cell)| !cell.is_empty());
        filled.map(|(column, cell)| {
            let url = cell.items()[0].url.as_ref().filter(|_| cell.items().len() == 1);
            (&*column.heading, cell.text(), url)
        })
    }
}

impl PartialEq for KeyRow {
    fn eq(&self, other: &Self) -> bool {
        self.cells().eq(other.cells())
    }
}

impl Eq for KeyRow {}

/// A key's step in each release, newest first.
pub type History = Arc<[Arc<Step>]>;

impl Product {
    /// Works out one release's part of every history, so that this can be done in parallel.
    pub fn prepare_histories(&self, release: &Arc<Release>) {
        for spec in self.config.datasets.iter().filter(|spec| spec.pages) {
            self.steps(release, spec);
        }
    }

    /// The keys that get a history page. Of several names or spellings it is the newest.
    pub fn keys_with_pages(&self, spec: &Arc<DatasetSpec>) -> Vec<HistoryKey> {
        let renames = self.renames(spec);
        self.keys(spec).iter().filter(|(key, _)| renames.current(key) == &**key).cloned().collect()
    }

    fn steps(&self, release: &Arc<Release>, spec: &Arc<DatasetSpec>) -> Arc<ReleaseSteps> {
        self.steps.get((release.version.clone(), spec.name.clone()), || {
            Arc::new(ReleaseSteps::new(self, release, spec))
        })
    }

    fn trace(&self, (dataset, key): &(String, Arc<str>)) -> History {
        let Some(spec) = self.config.dataset(dataset) else { return Arc::new([]) };
        let timeline = self.timelines.get(dataset.clone(), || {
            self.catalog().shown().map(|release| self.steps(release, spec)).collect()
        });
        let page = page_name(key);
        timeline.iter().map(|steps| steps.of(&page)).collect()
    }

    /// A key's step in each shown release. After an edit this is the old answer until
    /// [`Product::settle_histories`], so only the pages whose history changed are made again.
    pub fn history(&self, spec: &DatasetSpec, key: &Arc<str>) -> History {
        let question = (spec.name.clone(), key.clone());
        self.histories.get(question.clone(), || self.trace(&question))
    }

    /// When the key of `history` was supported; `None` if it never was.
    pub fn stay_in(&self, history: &History) -> Option<Stay> {
        let catalog = self.catalog();
        let records = |step: &Step| step.standing != Standing::Absent(Absence::NotRecorded);
        let of = |step: &Arc<Step>| Some((catalog.get(&step.release)?.clone(), records(step)));
        let timeline: Vec<_> = history.iter().map(of).collect::<Option<_>>()?;
        let is_supported = |step: &Arc<Step>| step.standing.is_supported() == Some(true);
        let span =
            (history.iter().rposition(is_supported)?, history.iter().position(is_supported)?);
        Some(Stay::new(&timeline, &catalog, span))
    }

    /// Works out again the histories that were asked for, making stale the readers of any that
    /// changed.
    pub fn settle_histories(&self) {
        self.histories.settle(|question| self.trace(question));
    }
}

/// Every key of a dataset in one release.
#[derive(Debug)]
pub(super) struct ReleaseSteps {
    /// Each key's step, under the name of its page. Keys that differ only in spelling share one.
    by_page: HashMap<String, Arc<Step>>,
    /// What holds for any other key.
    absent: Arc<Step>,
}

impl ReleaseSteps {
    fn of(&self, page: &str) -> Arc<Step> {
        self.by_page.get(page).unwrap_or(&self.absent).clone()
    }

    fn new(product: &Product, release: &Arc<Release>, spec: &Arc<DatasetSpec>) -> Self {
        let dataset = product.dataset(release, spec);
        let absence = if dataset.is_some() { Absence::NotSupported } else { Absence::NotRecorded };
        let (renames, blank) =
            (product.renames(spec), || Step::blank(release, Standing::Absent(absence)));
        let page = |key: &str| page_name(renames.current(key));
        let mut steps: HashMap<String, Step> = HashMap::default();
        if let Some(dataset) = &dataset {
            let present =
                |fact| (page(dataset.name_of(fact)), Step::present(release, dataset, fact));
            steps.extend(dataset.facts().map(present));
        }
        if let Some(previous) = product.catalog().previous(release) {
            if let Some(diff) = product.dataset_diff(previous, release, spec) {
                let dropped = diff.lost().map(|fact| (Event::Dropped, fact));
                for (event, fact) in dropped.chain(diff.gained().map(|fact| (Event::Added, fact))) {
                    steps.entry(page(diff.after.name_of(fact))).or_insert_with(blank).event =
                        Some(event);
                }
            }
            for (key, sentences) in sentences_by_key(product, previous, release, spec) {
                if let Some(step) = steps.get_mut(&page(&key)).filter(|step| step.event.is_none()) {
                    step.sentences.extend(sentences);
                    step.sentences.shrink_to_fit();
                }
            }
        }
        if spec.is_components() {
            for section in product.sections(release).iter() {
                if let Some(name) = &section.component {
                    steps.entry(page(name)).or_insert_with(blank).entries = Some(section.clone());
                }
            }
        }
        let by_page = steps.into_iter().map(|(page, step)| (page, Arc::new(step))).collect();
        Self { by_page, absent: Arc::new(blank()) }
    }
}

/// What changed in each key's own row, and in the datasets that are about it.
fn sentences_by_key(
    product: &Product,
    previous: &Arc<Release>,
    release: &Arc<Release>,
    spec: &Arc<DatasetSpec>,
) -> Vec<(String, Vec<Sentence>)> {
    let mut all = Vec::new();
    for other in &product.config.datasets {
        let column = match other.subject() {
            _ if other.name == spec.name => spec.key[0],
            Some((column, target)) if target == spec.name => column,
            _ => continue,
        };
        product.with_stater(previous, release, other, |stater| {
            for (key, statements) in
                (Stater { names_subjects: false, ..stater }).statements_by(column)
            {
                all.push((key.to_owned(), product.worded(release, other, &statements)));
            }
        });
    }
    all
}

impl Step {
    /// Whether there is anything to tell of it, beside its state.
    pub fn has_news(&self) -> bool {
        self.event.is_some()
            || !self.sentences.is_empty()
            || self.entries.is_some()
            || self.note.as_ref().is_some_and(|note| !note.is_empty())
    }

    fn blank(release: &Release, standing: Standing) -> Self {
        Self {
            release: release.version.clone(),
            standing,
            event: None,
            row: None,
            note: None,
            version: None,
            sentences: Vec::new(),
            entries: None,
        }
    }

    fn present(release: &Release, dataset: &Dataset, fact: &Fact) -> Self {
        let spec = &dataset.spec;
        Self {
            row: Some(KeyRow(spec.clone(), fact.cells.clone())),
            note: fact.row.note.clone(),
            version: spec.is_components().then(|| dataset.all_versions(fact)),
            ..Self::blank(release, Standing::Listed(fact.status().clone()))
        }
    }
}

impl Product {
    /// Where a key's history page is published.
    pub fn history_path(&self, spec: &DatasetSpec, key: &str) -> SitePath {
        self.folders.output.join(&format!("{}/{}.html", spec.name, page_name(key)))
    }
}

/// Whether two keys are the same but for letter case and punctuation, and so have one history.
pub fn share_history(a: &str, b: &str) -> bool {
    // Most pairs differ in their first word or in a digit, which is quicker to see.
    let first_word = |key| str::bytes(key).take(LONGEST / 2).take_while(u8::is_ascii_alphanumeric);
    let start_alike = first_word(a).zip(first_word(b)).all(|(a, b)| a.eq_ignore_ascii_case(&b));
    let digits = |key| str::bytes(key).filter(u8::is_ascii_digit);
    a == b || (start_alike && digits(a).eq(digits(b)) && page_name(a) == page_name(b))
}

/// The name of a key's history page, which every file system accepts.
pub(super) fn page_name(key: &str) -> String {
    let mut name = if key.contains('+') { slug(&key.replace('+', "plus")) } else { slug(key) };
    if name.len() > LONGEST {
        let hash = xxhash_rust::xxh3::xxh3_64(key.as_bytes());
        name = format!("{}-{hash:016x}", &name[..name.floor_char_boundary(LONGEST)]);
    }
    let numbered = name.len() == 4 && name.ends_with(|c: char| c.is_ascii_digit());
    let device = matches!(&*name, "con" | "prn" | "aux" | "nul")
        || (numbered && (name.starts_with("com") || name.starts_with("lpt")));
    if device { name + "-page" } else { name }
}
