//! The pipeline, and all that it keeps for as long as `book.toml` is unchanged.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;

use super::context::BuildContext;
use super::findings::Findings;
use super::jobs::{Job, Jobs};
use super::plan::{Maker, Plan};
use super::{Options, draft_files};
use crate::base::files::Files;
use crate::base::memo::{self, Memo, Memos, report};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem};
use crate::input::config::Config;
use crate::release::{Catalog, Release, Version, lints};
use crate::site::index::{DOWNLOADS, Index, Outline, SiteIndex};
use crate::site::output::Sink;
use crate::site::page::Scanned;
use crate::site::search::{Search, SearchDocument};
use crate::template::{Sources, Views};

/// The plans, jobs and memos of a site, which are kept from build to build.
pub(super) struct Site {
    /// The site's files, data and templates.
    pub views: Arc<Views>,
    /// What exists, and where links lead.
    pub site_index: Arc<SiteIndex>,
    authored_plan: Memo<Arc<Plan>>,
    generated_plan: Memo<Arc<Plan>>,
    authored: Jobs,
    generated: Jobs,
    downloads: Jobs,
    release_checks: Memos<Version, ()>,
    /// The problems of the notices that are shown, and of those that are not.
    notice_checks: Memo<Arc<[memo::Problems; 2]>>,
    phrase_checks: Memo<()>,
    link_checks: Memo<()>,
    path_checks: Memo<()>,
    near_misses: Memo<Arc<[lints::NearMiss]>>,
    /// The files that the index leaves out, since only drafts use them.
    draft_files: BTreeSet<SitePath>,
    /// The latest release when the index was made, which decides where shared labels lead.
    indexed_latest: Option<Version>,
}

/// What one run of the pipeline did.
pub(super) struct Run {
    /// How many pages are published.
    pub pages: usize,
    /// How many times a page was rendered.
    pub rendered: usize,
    /// The search index, not yet written out.
    pub search: Arc<Search>,
}

impl Site {
    /// Reads nothing yet. Drafts are left out unless `drafts` is set.
    pub(super) fn new(files: Arc<Files>, config: Arc<Config>, drafts: bool) -> Self {
        Self {
            views: Arc::new(Views::new(files, config, drafts)),
            site_index: Arc::default(),
            authored_plan: Memo::default(),
            generated_plan: Memo::default(),
            authored: Jobs::default(),
            generated: Jobs::default(),
            downloads: Jobs::default(),
            release_checks: Memos::default(),
            notice_checks: Memo::default(),
            phrase_checks: Memo::default(),
            link_checks: Memo::default(),
            path_checks: Memo::default(),
            near_misses: Memo::default(),
            draft_files: BTreeSet::new(),
            indexed_latest: None,
        }
    }

    /// Hands `sink` each stale file, and adds every problem of the site to `findings`.
    pub(super) fn run(
        &mut self,
        sink: &dyn Sink,
        options: &Options,
        findings: &mut Findings,
    ) -> Run {
        let views = self.views.clone();
        let sources = &views.published;
        let site_index = self.site_index.clone();
        views.sweep();
        let catalog = findings.take(|| sources.product.catalog());
        sources.product.settle_renames();
        let mut replanned = self.plan_authored(findings);

        let stale: Vec<&Job> = self.authored.iter().filter(|job| job.needs_scan()).collect();
        let build = BuildContext::new(
            &views,
            &site_index,
            sink,
            options,
            catalog.all.len() + 2 * stale.len(),
        );
        // On a cold build, reading the releases first keeps pages from waiting on each other.
        // On a rebuild, the edited page comes before everything else.
        if build.is_cold() {
            catalog.all.par_iter().for_each(|release| read_keys(sources, release));
            let read_notices = || memo::discard(|| sources.product.notices());
            rayon::join(read_notices, || self.check_releases(&catalog, &build, findings));
        }
        stale.par_iter().for_each(|job| build.scan(job, !replanned));
        if !build.is_cold() {
            self.check_releases(&catalog, &build, findings);
        }

        self.prepare_histories(&catalog, findings);
        replanned |= self.plan_generated(findings);
        self.generated
            .par_iter()
            .filter(|job| job.needs_scan())
            .for_each(|job| build.scan(job, false));

        let latest = catalog.latest.as_ref().map(|latest| latest.version.clone());
        let jobs = self.authored.iter().chain(&*self.generated);
        let draft_files = findings.take(|| draft_files::find(&build, jobs));
        let has_changed = self.indexed_latest != latest || self.draft_files != draft_files;
        self.draft_files = draft_files;
        if replanned || build.has_new_outlines() || has_changed {
            replanned |= self.make_index(&build, latest);
        }

        let stale: Vec<&Job> = self.jobs().filter(|job| job.needs_making()).collect();
        stale.par_iter().for_each(|job| build.make(job));
        if replanned {
            let planned: HashSet<&SitePath> = self.jobs().map(|job| &job.output).collect();
            sink.retain(&|path| planned.contains(path));
        }

        let documents = self.gather(&build, findings);
        let has_page = |name: &str, path: &SitePath| {
            self.jobs()
                .filter_map(|job| job.scan(&build))
                .any(|page| page.uses_template(name, path))
        };
        findings.take(|| self.views.with_drafts.engine.templates.report_unused(has_page));
        self.check_the_rest(findings);
        Run {
            pages: documents.len(),
            rendered: build.rendered(),
            search: Arc::new(Search::new(documents)),
        }
    }

    /// The job of each output file.
    pub(super) fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.authored.iter().chain(&*self.generated).chain(&*self.downloads)
    }

    fn authored_plan(&self) -> Arc<Plan> {
        self.authored_plan.get(|| Arc::new(Plan::authored(&self.views.with_drafts)))
    }

    /// Plans the files under `src` and `static`. Says whether their jobs changed.
    fn plan_authored(&mut self, findings: &mut Findings) -> bool {
        let is_new = !self.authored_plan.is_fresh();
        let plan = findings.take(|| self.authored_plan());
        is_new && self.authored.follow(&plan.files)
    }

    /// Plans the files that relbook adds. Says whether their jobs changed.
    fn plan_generated(&mut self, findings: &mut Findings) -> bool {
        let is_new = !self.generated_plan.is_fresh();
        let make = || Arc::new(Plan::generated(&self.views.published, &self.authored_plan()));
        let plan = findings.take(|| self.generated_plan.get(make));
        is_new && self.generated.follow(&plan.files)
    }

    /// Makes the index from the pages' outlines. Says whether the jobs for downloads changed.
    fn make_index(&mut self, build: &BuildContext, latest: Option<Version>) -> bool {
        let pages = self.jobs().filter_map(|job| job.scan(build));
        let outlines: Vec<_> = pages.map(|page| self.outline_of(&page)).collect();
        let offered: BTreeSet<&SitePath> = outlines
            .iter()
            .filter(|page| !page.is_hidden)
            .flat_map(|page| &page.downloads)
            .collect();
        let copies = offered
            .into_iter()
            .map(|source| (SitePath::new(DOWNLOADS).join(source), Maker::Copy(source.clone())));
        let has_new_downloads = self.downloads.follow(&copies.collect::<Vec<_>>());
        let is_hidden = |job: &Job| {
            matches!(job.maker, Maker::Withheld(_)) || self.draft_files.contains(&job.output)
        };
        let files = self.jobs().map(|job| (job.output.clone(), is_hidden(job)));
        self.site_index.replace(Index::new(
            &self.views.published.config,
            outlines,
            files,
            latest.as_ref(),
        ));
        self.indexed_latest = latest;
        has_new_downloads
    }

    /// A page's outline, which is hidden if only drafts take the page in.
    fn outline_of(&self, page: &Scanned) -> Arc<Outline> {
        match self.draft_files.contains(&page.outline.output) {
            true => Arc::new(Outline { is_hidden: true, ..Outline::clone(&page.outline) }),
            false => page.outline.clone(),
        }
    }

    fn check_releases(&self, catalog: &Catalog, build: &BuildContext, findings: &mut Findings) {
        let check = |release: &Arc<Release>| {
            let check = || check_release(&self.views.published, release);
            let (_, problems) =
                memo::capture(|| self.release_checks.get(release.version.clone(), check));
            build.step();
            (problems, release.hidden)
        };
        for (problems, is_hidden) in catalog.all.par_iter().map(check).collect::<Vec<_>>() {
            findings.add(problems, is_hidden);
        }
    }

    /// Works out the history pages' content. A page gets its part through a gate, which passes on
    /// no problems, so they are gathered here.
    fn prepare_histories(&self, catalog: &Catalog, findings: &mut Findings) {
        let product = &self.views.published.product;
        let shown = catalog.all.par_iter().filter(|release| !release.hidden);
        let prepare = |release| memo::capture(|| product.prepare_histories(release)).1;
        for problems in shown.map(prepare).collect::<Vec<_>>() {
            findings.add(problems, false);
        }
        product.settle_histories();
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

    fn check_the_rest(&self, findings: &mut Findings) {
        let product = &self.views.published.product;
        findings.take(|| {
            for problem in &self.site_index.whole().problems {
                report(problem.clone());
            }
        });
        findings.take(|| self.phrase_checks.get(|| self.views.published.check_phrases()));
        findings.add(memo::capture(|| product.unreleased()).1, product.keeps_secrets());
        findings.take(|| product.lifecycle());
        findings.take(|| self.link_checks.get(|| product.check_links_into_drafts()));
        findings.take(|| self.path_checks.get(|| lints::check_settings(product)));
        let misses = findings.take(|| self.near_misses.get(|| lints::near_misses(product).into()));
        for miss in misses.iter().filter(|miss| !self.views.published.files.has_read(&miss.path)) {
            findings.add(vec![Arc::new(miss.problem.clone())], miss.is_hidden);
        }
        let by_visibility = findings.take(|| {
            self.notice_checks.get(|| {
                let notices = product.notices();
                let check = |is_hidden| {
                    notices
                        .all()
                        .filter(|notice| notice.is_hidden() == is_hidden)
                        .for_each(|notice| lints::check_notice(product, notice))
                };
                Arc::new([false, true].map(|is_hidden| memo::capture(|| check(is_hidden)).1))
            })
        });
        for (problems, is_hidden) in by_visibility.iter().zip([false, true]) {
            findings.add(problems.clone(), is_hidden);
        }
        self.release_checks.sweep();
        product.sweep();
    }
}

/// Reads the datasets that can have renames. The first check asks for those of every release, and
/// would read them all on one thread. Their problems come with the checks.
fn read_keys(sources: &Sources, release: &Arc<Release>) {
    for spec in sources.config.datasets.iter().filter(|spec| spec.key.len() == 1) {
        memo::discard(|| sources.product.dataset(release, spec));
    }
}

fn check_release(sources: &Sources, release: &Arc<Release>) {
    lints::check(&sources.product, release);
    if let Some((name, span)) = &release.page
        && sources.product.page_of(&release.version).is_none()
    {
        let problem = Problem::error(Code::MissingFile, format!("there is no page `{name}`"))
            .at(span.clone());
        report(problem.help(format!("give the page's path from `{}`", sources.config.src)));
    }
}
