//! The pipeline, and all that it keeps for as long as `book.toml` is unchanged.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashSet;
use rayon::prelude::*;

use super::context::{BuildContext, Done};
use super::findings::Findings;
use super::jobs::{Job, follow};
use super::languages::InFolder;
use super::plan::{Maker, Plan};
use super::{Options, Outcome, draft_files};
use crate::base::memo::{self, Memo, Memos, report};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem};
use crate::release::{Product, Release, Version, lints};
use crate::site::export::Exporter;
use crate::site::index::{DOWNLOADS, Index, Outline, OutputFile, SiteIndex};
use crate::site::output::Sink;
use crate::site::page::{Brand, Scanned};
use crate::site::search::{Search, SearchDocument};
use crate::template::Views;

/// The plans, jobs and memos of a site, which are kept from build to build.
pub(super) struct Site {
    /// The site's files, data and templates.
    pub views: Arc<Views>,
    /// What exists, and where links lead.
    pub site_index: Arc<SiteIndex>,
    /// Its folder in the output. That is the root, but for a translation that is built with its source.
    pub folder: SitePath,
    /// The files under `src` and `static`.
    authored: Planned,
    /// The files that relbook adds.
    generated: Planned,
    downloads: Vec<Job>,
    checks: Checks,
    /// What the index was made from, beside the outlines: the latest releases, which decide where
    /// shared labels lead, and the files that are left out since only drafts use them.
    indexed: (Vec<Option<Version>>, BTreeSet<SitePath>),
}

/// A plan, and the job for each of its files.
#[derive(Default)]
struct Planned {
    plan: Memo<Arc<Plan>>,
    jobs: Vec<Job>,
}

impl Planned {
    /// Plans again if need be. Says whether the jobs changed.
    fn update(&mut self, make: impl FnOnce() -> Arc<Plan>) -> bool {
        let (is_new, plan) = (!self.plan.is_fresh(), self.plan.get(make));
        is_new && follow(&mut self.jobs, &plan.files)
    }
}

/// The checks that belong to no output file.
#[derive(Default)]
struct Checks {
    /// One for each product.
    products: Vec<ProductChecks>,
    phrases: Memo<()>,
    paths: Memo<()>,
    brand: Memo<()>,
}

#[derive(Default)]
struct ProductChecks {
    releases: Memos<Version, ()>,
    /// Of the notices that are shown, and of those that are not.
    notices: [Memo<()>; 2],
    links: Memo<()>,
    near_misses: Memo<Arc<[lints::NearMiss]>>,
}

/// The releases of all products.
type Releases<'a> = [(&'a Product, Arc<Release>)];

impl Site {
    /// Reads nothing yet.
    pub(super) fn new(views: Views, folder: SitePath) -> Self {
        let (site_index, authored, generated, downloads, indexed) = Default::default();
        let products = views.published.products.iter().map(|_| ProductChecks::default()).collect();
        let checks = Checks { products, ..Checks::default() };
        Self {
            views: Arc::new(views),
            site_index,
            folder,
            authored,
            generated,
            downloads,
            checks,
            indexed,
        }
    }

    /// Hands `sink` each stale file, and adds every problem of the site to `findings`.
    pub(super) fn run(
        &mut self,
        sink: &dyn Sink,
        options: &Options,
        findings: &mut Findings,
    ) -> Outcome {
        let (views, site_index) = (&self.views.clone(), &self.site_index.clone());
        let sources = &views.published;
        let sink = &InFolder { sink, folder: &self.folder.clone(), config: &sources.config };
        views.sweep();
        let (mut releases, mut latest) = (Vec::new(), Vec::new());
        for product in sources.products.iter() {
            let catalog = findings.take(|| product.catalog());
            releases.extend(catalog.all.iter().map(|release| (&**product, release.clone())));
            latest.push(catalog.latest.as_ref().map(|latest| latest.version.clone()));
            product.settle_renames();
        }
        let authored = || Arc::new(Plan::authored(&views.with_drafts));
        let mut replanned = findings.take(|| self.authored.update(authored));

        let stale = Vec::from_iter(self.authored.jobs.iter().filter(|job| job.needs_scan()));
        let expected_steps = releases.len() + 2 * stale.len();
        let (earlier, done) = (site_index.whole(), Done::default());
        let is_cold = earlier.pages.is_empty();
        let build = BuildContext {
            views,
            sources,
            site_index,
            sink,
            options,
            earlier,
            expected_steps,
            done,
        };
        // On a cold build, reading the releases first keeps pages from waiting on each other.
        // On a rebuild, the edited page comes before everything else.
        if is_cold {
            // The first check asks for the renames, which are in these datasets of every release.
            sources.products.iter().for_each(|it| it.read_ahead(|spec| spec.key.len() == 1));
            let read_the_rest = || {
                for product in sources.products.iter() {
                    memo::discard(|| (product.notices(), self.check_links_into_drafts(product)));
                }
            };
            rayon::join(read_the_rest, || self.read_releases(&releases, &build, findings));
        }
        one_by_one(&stale).for_each(|job| build.scan(job, !replanned));
        if !is_cold {
            self.read_releases(&releases, &build, findings);
        }
        sources.products.iter().for_each(|product| product.settle_histories());
        let generated = || Arc::new(Plan::generated(sources, self.authored.plan.get(authored)));
        replanned |= findings.take(|| self.generated.update(generated));
        let stale = one_by_one(&self.generated.jobs).filter(|job| job.needs_scan());
        stale.for_each(|job| build.scan(job, false));

        let jobs = self.authored.jobs.iter().chain(&self.generated.jobs);
        let indexed = (latest, findings.take(|| draft_files::find(&build, jobs)));
        if replanned || build.done.has_new_outlines.load(Relaxed) || indexed != self.indexed {
            self.indexed = indexed;
            replanned |= self.make_index(&build);
        }

        let stale: Vec<&Job> = self.jobs().filter(|job| job.needs_making()).collect();
        one_by_one(&stale).for_each(|job| build.make(job));
        if replanned {
            let planned: HashSet<&SitePath> = self.jobs().map(|job| &job.output).collect();
            sink.retain(&|path| planned.contains(path));
        }

        let documents = self.gather(&build, findings);
        self.check_the_rest(&build, findings);
        let (pages, rendered) = (documents.len(), build.done.rendered.into_inner());
        let search = vec![Arc::new(Search::new(&self.folder, documents))];
        Outcome { pages, rendered, search, reports: Vec::new() }
    }

    /// The job of each output file.
    pub(super) fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.authored.jobs.iter().chain(&self.generated.jobs).chain(&self.downloads)
    }

    /// The site as the last build left it.
    pub(super) fn exporter(&self) -> Exporter<'_> {
        Exporter { sources: &self.views.published, site_index: &self.site_index }
    }

    /// Makes the index from the pages' outlines. Says whether the jobs for downloads changed.
    fn make_index(&mut self, build: &BuildContext) -> bool {
        let pages = self.jobs().filter_map(|job| job.scan(build));
        let outlines: Vec<_> = pages.map(|page| self.outline_of(&page)).collect();
        let offered =
            outlines.iter().filter(|page| !page.is_hidden).flat_map(|page| &page.downloads);
        let copy = |it: &SitePath| (SitePath::new(DOWNLOADS).join(it), Maker::Copy(it.clone()));
        let copies = Vec::from_iter(BTreeSet::from_iter(offered).into_iter().map(copy));
        let has_new_downloads = follow(&mut self.downloads, &copies);
        let (latest, draft_files) = &self.indexed;
        let kind = |job: &Job| match job.maker {
            Maker::Withheld(_) => OutputFile::Withheld,
            Maker::OfSource => OutputFile::OfSource,
            _ if draft_files.contains(&job.output) => OutputFile::Withheld,
            _ => OutputFile::Published,
        };
        let files = self.jobs().map(|job| (job.output.clone(), kind(job)));
        let index = Index::new(&build.sources.config, outlines, files, latest);
        self.site_index.replace(index);
        has_new_downloads
    }

    /// A page's outline, which is hidden if only drafts take the page in.
    fn outline_of(&self, page: &Scanned) -> Arc<Outline> {
        let (_, draft_files) = &self.indexed;
        match draft_files.contains(&page.outline.output) {
            true => Arc::new(Outline { is_hidden: true, ..Outline::clone(&page.outline) }),
            false => page.outline.clone(),
        }
    }

    /// Checks each release, and works out its part of the history pages. A page gets that through a
    /// gate, which passes on no problems, so they are gathered here.
    fn read_releases(&self, releases: &Releases, build: &BuildContext, findings: &mut Findings) {
        let read = |(product, release): &(&Product, Arc<Release>)| {
            let checked = &self.checks.products[product.position].releases;
            let (_, problems) = memo::capture(|| {
                // For a translation, the source's build has checked it.
                if self.folder.is_empty() {
                    checked.get(release.version.clone(), || check_release(product, release));
                }
                if !release.hidden {
                    product.prepare_histories(release);
                }
            });
            build.step();
            (problems, release.hidden)
        };
        for (problems, is_hidden) in one_by_one(releases).map(read).collect::<Vec<_>>() {
            findings.add(problems, is_hidden);
        }
    }

    /// Takes every job's problems, and returns each published page's part of the search index.
    fn gather(&self, build: &BuildContext, findings: &mut Findings) -> Vec<Arc<[SearchDocument]>> {
        let mut documents = Vec::new();
        for job in self.jobs() {
            let page = job.scan(build);
            let is_hidden = page.as_ref().is_some_and(|page| self.outline_of(page).is_hidden);
            findings.add(job.make(build), is_hidden);
            documents.extend(page.filter(|_| !is_hidden).map(|page| page.search.clone()));
        }
        documents
    }

    fn check_the_rest(&self, build: &BuildContext, findings: &mut Findings) {
        let (sources, checks) = (build.sources, &self.checks);
        let pages = || self.jobs().filter_map(|job| job.scan(build));
        let has_page = |name: &str, path: &SitePath| pages().any(|it| it.uses_template(name, path));
        findings.take(|| {
            self.views.with_drafts.engine.templates.report_unused(has_page);
            self.site_index.whole().problems.iter().cloned().for_each(report);
            checks.phrases.get(|| sources.check_phrases());
            checks.brand.get(|| Brand::check(sources, &self.site_index));
            checks.paths.get(|| lints::check_settings(&sources.product));
        });
        sources.products.iter().for_each(|product| self.check_product(product, findings));
    }

    fn check_links_into_drafts(&self, product: &Product) {
        let check = || self.views.published.products.check_links_into_drafts(product);
        self.checks.products[product.position].links.get(check)
    }

    fn check_product(&self, product: &Product, findings: &mut Findings) {
        let (sources, checks) = (&self.views.published, &self.checks.products[product.position]);
        let misses = findings.take(|| {
            product.lifecycle();
            self.check_links_into_drafts(product);
            product.notices();
            checks.near_misses.get(|| lints::near_misses(product).into())
        });
        findings.add(memo::capture(|| product.unreleased()).1, product.keeps_secrets());
        for miss in misses.iter().filter(|miss| !sources.files.has_read(&miss.path)) {
            findings.add(vec![Arc::new(miss.problem.clone())], miss.is_hidden);
        }
        for (checked, is_hidden) in checks.notices.iter().zip([false, true]) {
            let check = || {
                let notices = memo::discard(|| product.notices());
                let alike = notices.all().filter(|notice| notice.is_hidden() == is_hidden);
                alike.for_each(|notice| lints::check_notice(product, notice));
            };
            findings.add(memo::capture(|| checked.get(check)).1, is_hidden);
        }
        checks.releases.sweep();
        product.sweep();
    }
}

/// `items` in parallel, so that an idle thread can take any that is not begun. By default rayon hands
/// out long runs of them, and the last run keeps the other threads waiting.
fn one_by_one<T: Sync>(items: &[T]) -> impl IndexedParallelIterator<Item = &T> {
    items.par_iter().with_max_len(1)
}

fn check_release(product: &Product, release: &Arc<Release>) {
    lints::check(product, release);
    if let Some((name, span)) = &release.page
        && product.page_of(&release.version).is_none()
    {
        let problem = Problem::error(Code::MissingFile, format!("there is no page `{name}`"))
            .at(span.clone());
        report(problem.help(format!("give the page's path from `{}`", product.folders.pages)));
    }
}
