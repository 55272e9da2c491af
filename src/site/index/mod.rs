//! What exists in the site: its pages, anchors, labels and navigation.
//!
//! The [`Index`] is made anew whenever a page's [`Outline`] changes. Pages never depend on it as a
//! whole. They ask a [`SiteIndex`] small questions, and are rendered again only if an answer changes.

mod hints;
mod links;
mod lookup;
mod nav;
mod projects;
mod toctrees;

use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;

pub use links::{DOWNLOADS, Resolver, download_source, linked_files};
pub use lookup::Destination;
pub use nav::{Branch, Level, NavEntry, Navigation};

use crate::base::memo::{Gates, Signal, lock};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Neighbours, Problem, Span};
use crate::document::Toctree;
use crate::document::anchors::{Anchor, Anchors};
use crate::input::config::Config;
use crate::release::pages::ReleasePage;
use crate::release::{Release, Version};
use crate::template::Sources;

/// What other pages can know of a page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// Its file.
    pub source: SitePath,
    /// Its path in the output.
    pub output: SitePath,
    /// Its name in links and in the navigation.
    pub title: Arc<str>,
    /// Its order among its siblings, lowest first.
    pub weight: Option<f64>,
    /// A draft, whether it is shown or left out.
    pub is_draft: bool,
    /// A draft that is left out.
    pub is_hidden: bool,
    /// Made by relbook, and so not in the navigation.
    pub is_generated: bool,
    /// The release that it names as its own, which the latest one is not by default.
    pub release: Option<Version>,
    /// The position of the product that it belongs to.
    pub product: usize,
    /// If it is a line's page, the ids of the sections that its releases should have. One that it
    /// lacks leads to its top.
    pub sections: Vec<String>,
    /// Every name that leads into it.
    pub anchors: Arc<Anchors>,
    /// Its site-wide labels, in the order of their names. Each that no other page may have comes
    /// with where it is written.
    pub labels: Vec<(String, Anchor, Option<Span>)>,
    /// In the order in which they stand in it.
    pub toctrees: Vec<Toctree>,
    /// Files that it offers or shows, and that are not otherwise published.
    pub downloads: Vec<SitePath>,
    /// The CSS declarations that it needs from the stylesheet of sizes.
    pub sizes: Vec<String>,
}

/// What a link can ask of the index.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Question {
    /// The page or the file at this path.
    Output(SitePath),
    /// An id or a label in this page.
    Anchor(SitePath, String),
    /// A label in this page.
    LabelIn(SitePath, String),
    /// A label in any page.
    Label(String),
    /// An id in the first published page that has it, among those of the product at this position.
    AnchorAnywhere(usize, String),
}

/// A place that a link can lead to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinkTarget {
    /// The path of its page or file in the output.
    pub output: SitePath,
    /// Its id, if it is a place within a page.
    pub id: Option<Arc<str>>,
    /// The text for a link to it that has none of its own.
    pub title: Option<Arc<str>>,
    /// If not, it is another kind of file.
    pub is_page: bool,
    /// Whether it belongs to a draft that is left out.
    pub is_hidden: bool,
}

impl LinkTarget {
    /// `#` and its id, or nothing.
    pub fn fragment(&self) -> String {
        self.id.as_ref().map(|id| format!("#{id}")).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
enum Output {
    /// A position in the index's pages.
    Page(usize),
    File(OutputFile),
}

/// What becomes of a file that is no page.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputFile {
    /// It is in the output.
    Published,
    /// It belongs to a draft that is left out.
    Withheld,
    /// A translation links to that of its source, which lies one folder further up.
    OfSource,
}

/// All that links can lead to, and the navigation.
#[derive(Default)]
pub struct Index {
    /// In the order of their paths.
    pub pages: Vec<Arc<Outline>>,
    outputs: HashMap<SitePath, Output>,
    /// For each label, positions in `pages` and in that page's labels.
    labels: HashMap<String, (usize, usize)>,
    /// For each page that has toctrees, what each of them lists.
    listings: HashMap<SitePath, Vec<Vec<toctrees::Listed>>>,
    tree: nav::Tree,
    /// The keys of `outputs` and of `labels`, sorted once a dead link needs a hint.
    output_names: OnceLock<Neighbours>,
    label_names: OnceLock<Neighbours>,
    /// The labels that are repeated.
    pub problems: Vec<Problem>,
}

impl Outline {
    fn target(&self, anchor: Option<&Anchor>) -> LinkTarget {
        LinkTarget {
            output: self.output.clone(),
            id: anchor.map(|anchor| anchor.id.clone()),
            title: anchor.map_or(Some(self.title.clone()), |anchor| anchor.title.clone()),
            is_page: true,
            is_hidden: self.is_hidden,
        }
    }

    fn anchor(&self, name: &str) -> Option<LinkTarget> {
        let by_label = || self.label(name).filter(|_| !name.is_empty());
        let top = || self.sections.iter().any(|id| id == name).then(|| self.target(None));
        self.anchors.get(name).map(|it| self.target(Some(&it))).or_else(by_label).or_else(top)
    }

    fn label(&self, name: &str) -> Option<LinkTarget> {
        let name = crate::input::myst::fold_label(name);
        let anchor = self.anchors.get(&name)?;
        let is_label = self.labels.binary_search_by(|(label, ..)| label.cmp(&name)).is_ok();
        is_label.then(|| self.target(Some(&anchor)))
    }
}

impl Index {
    /// `files` gives each output file, and `latest` each product's latest release.
    pub fn new(
        config: &Config,
        mut pages: Vec<Arc<Outline>>,
        files: impl Iterator<Item = (SitePath, OutputFile)>,
        latest: &[Option<Version>],
    ) -> Self {
        pages.sort_by(|a, b| a.output.cmp(&b.output));
        let mut outputs: HashMap<_, _> =
            files.map(|(path, file)| (path, Output::File(file))).collect();
        outputs.extend((0..).zip(&pages).map(|(at, page)| (page.output.clone(), Output::Page(at))));
        let mut index = Self { pages, outputs, ..Self::default() };
        index.gather_labels(latest);
        let listings = |page: &Arc<Outline>| {
            let each = page.toctrees.iter().map(|toctree| index.list(config, page, toctree));
            (page.output.clone(), each.collect())
        };
        index.listings =
            index.pages.iter().filter(|page| !page.toctrees.is_empty()).map(listings).collect();
        index.tree = nav::Tree::new(&index);
        index
    }

    /// Pages of different releases may share a label, as may pages that include the same file.
    /// From elsewhere, the label then leads to the latest release's page.
    fn gather_labels(&mut self, latest: &[Option<Version>]) {
        let rank = |page: &'_ Outline| {
            let (is_latest, product) = (page.release == latest[page.product], page.product);
            (!page.is_hidden, is_latest, std::cmp::Reverse(product), page.release.clone())
        };
        for (at, page) in self.pages.iter().enumerate() {
            for (position, (name, _, span)) in page.labels.iter().enumerate() {
                let (first, first_position) =
                    *self.labels.entry(name.clone()).or_insert((at, position));
                let (other, (.., other_span)) =
                    (&self.pages[first], &self.pages[first].labels[first_position]);
                let is_shared = other_span == span
                    || other.release != page.release
                    || (other.product != page.product && page.release.is_some())
                    || other.is_hidden
                    || page.is_hidden;
                if let (Some(span), Some(other_span), false) = (span, other_span, is_shared) {
                    let message = format!("the label `{name}` is repeated");
                    let problem = Problem::lint(Code::RepeatedLabel, message).at(span.clone());
                    let problem = problem.note("it is first given here", other_span.clone());
                    self.problems.push(problem.help("labels are site-wide: rename one of the two"));
                }
                if rank(page) > rank(other) {
                    self.labels.insert(name.clone(), (at, position));
                }
            }
        }
    }

    /// The page at this path in the output.
    pub fn page(&self, output: &str) -> Option<&Arc<Outline>> {
        match self.outputs.get(output)? {
            Output::Page(at) => Some(&self.pages[*at]),
            Output::File(_) => None,
        }
    }

    /// Whether a file that is no page, such as a redirect, is published at this path.
    pub fn has_file(&self, output: &str) -> bool {
        matches!(self.outputs.get(output), Some(Output::File(OutputFile::Published)))
    }

    /// The pages that others may be told of: no draft that is left out, and not `404.html`.
    pub fn published(&self) -> impl Iterator<Item = &Arc<Outline>> {
        self.pages.iter().filter(|page| !page.is_hidden && &*page.output != "404.html")
    }

    /// Where a site-wide label leads from any page that does not have it too.
    pub fn label(&self, name: &str) -> Option<LinkTarget> {
        let (page, label) = *self.labels.get(name)?;
        Some(self.pages[page].target(Some(&self.pages[page].labels[label].1)))
    }

    fn answer(&self, question: &Question) -> Option<LinkTarget> {
        match question {
            Question::Output(path) => Some(match *self.outputs.get(path)? {
                Output::Page(at) => self.pages[at].target(None),
                Output::File(OutputFile::OfSource) => {
                    LinkTarget { output: SitePath::new("..").join(path), ..LinkTarget::default() }
                }
                Output::File(file) => {
                    let is_hidden = file == OutputFile::Withheld;
                    LinkTarget { output: path.clone(), is_hidden, ..LinkTarget::default() }
                }
            }),
            Question::Anchor(path, name) => self.page(path)?.anchor(name),
            Question::LabelIn(path, name) => self.page(path)?.label(name),
            Question::Label(name) => self.label(name),
            Question::AnchorAnywhere(product, name) => {
                let mut own = self.published().filter(|page| page.product == *product);
                own.find_map(|page| Some(page.target(Some(&page.anchors.get(name)?))))
            }
        }
    }
}

/// The current index, behind gates.
#[derive(Default)]
pub struct SiteIndex {
    index: Mutex<Arc<Index>>,
    replaced: Signal,
    targets: Gates<Question, Option<LinkTarget>>,
    navigations: Gates<SitePath, Arc<Navigation>>,
    toctrees: Gates<(SitePath, usize), Arc<[Branch]>>,
}

impl SiteIndex {
    /// The whole index. Whoever reads it is made again after any change to it.
    pub fn whole(&self) -> Arc<Index> {
        self.replaced.read();
        lock(&self.index).clone()
    }

    /// Takes a new index, and makes stale whatever it answers differently.
    pub fn replace(&self, index: Index) {
        *lock(&self.index) = Arc::new(index);
        self.replaced.fire();
        self.targets.settle(|question| self.whole().answer(question));
        self.navigations.settle(|page| Arc::new(self.whole().tree.around(page)));
        self.toctrees.settle(|(page, number)| self.whole().toctree(page, *number));
    }

    fn ask(&self, question: Question) -> Option<LinkTarget> {
        self.targets.get(question.clone(), || self.whole().answer(&question))
    }

    /// Whether the file at this path in the output is left out, since only drafts use it.
    pub fn withholds(&self, output: &SitePath) -> bool {
        self.ask(Question::Output(output.clone())).is_some_and(|target| target.is_hidden)
    }

    /// A release's page, if it has one that is published.
    pub fn release_page(&self, sources: &Sources, release: &Release) -> Option<Arc<ReleasePage>> {
        let page = sources.product.page_of(&release.version)?;
        (!self.ask(Question::Output(page.output.clone()))?.is_hidden).then_some(page)
    }

    /// The first published page of a product that has this id, and the id's place in it.
    pub fn anchor_anywhere(&self, product: usize, id: String) -> Option<LinkTarget> {
        self.ask(Question::AnchorAnywhere(product, id))
    }

    /// The part of the navigation that a page shows.
    pub fn navigation(&self, page: &SitePath) -> Arc<Navigation> {
        self.navigations.get(page.clone(), || Arc::new(self.whole().tree.around(page)))
    }

    /// What a page's toctree lists.
    pub fn toctree(&self, page: &SitePath, number: usize) -> Arc<[Branch]> {
        self.toctrees.get((page.clone(), number), || self.whole().toctree(page, number))
    }
}
