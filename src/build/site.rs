//! The pipeline, and all that it keeps for as long as `book.toml` is unchanged.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use foldhash::HashSet;
use rayon::prelude::*;

use super::jobs::{Job, Jobs, Workshop};
use super::plan::{Maker, Plan};
use super::{Findings, Options};
use crate::config::Config;
use crate::diag::Problem;
use crate::files::Files;
use crate::index::{Directory, Index};
use crate::jinja::Sources;
use crate::memo::{self, Memo, Memos, report};
use crate::output::Sink;
use crate::path::SitePath;
use crate::release::{Release, Version, lints};
use crate::search::Search;

pub struct Site {
    pub sources: Arc<Sources>,
    pub directory: Directory,
    authored_plan: Memo<Arc<Plan>>,
    generated_plan: Memo<Arc<Plan>>,
    authored: Jobs,
    generated: Jobs,
    downloads: Jobs,
    release_checks: Memos<Version, ()>,
    /// The problems of the notices that are shown, and of those that are not.
    notice_checks: Memo<Arc<[memo::Problems; 2]>>,
    phrase_checks: Memo<()>,
    /// The latest release when the index was made, which decides where shared labels lead.
    indexed_latest: Option<Version>,
}

/// What one run of the pipeline did.
pub struct Run {
    pub pages: usize,
    pub rendered: usize,
    pub search: Arc<Search>,
}

struct Progress<'a> {
    show: &'a (dyn Fn(usize, usize) + Sync),
    done: AtomicUsize,
    total: usize,
}

impl Progress<'_> {
    fn step(&self) {
        (self.show)(self.done.fetch_add(1, Relaxed) + 1, self.total);
    }
}

impl Site {
    pub fn new(files: Arc<Files>, config: Arc<Config>, drafts: bool) -> Self {
        Self {
            sources: Sources::new(files, config, drafts),
            directory: Directory::default(),
            authored_plan: Memo::default(),
            generated_plan: Memo::default(),
            authored: Jobs::default(),
            generated: Jobs::default(),
            downloads: Jobs::default(),
            release_checks: Memos::default(),
            notice_checks: Memo::default(),
            phrase_checks: Memo::default(),
            indexed_latest: None,
        }
    }

    pub fn run(&mut self, sink: &dyn Sink, options: &Options, findings: &mut Findings) -> Run {
        let (sources, releases) = (&self.sources, &self.sources.releases);
        let shop = Workshop { sources, directory: &self.directory, sink, drafts: options.drafts };
        sources.engine.sweep();

        let catalog = findings.take(|| releases.catalog());
        let is_new = !self.authored_plan.is_fresh();
        let plan = findings.take(|| self.authored_plan.get(|| Arc::new(Plan::authored(sources))));
        let mut replanned = is_new && self.authored.follow(&plan.files);

        // An edited page is published at once, against the index of the build before. If that
        // changes what it links to, it is rendered again below.
        let stale: Vec<&Job> = self.authored.iter().filter(|job| job.needs_scan()).collect();
        let total = catalog.all.len()
            + stale.len()
            + self.authored.iter().filter(|job| job.needs_making()).count();
        let progress = Progress { show: &*options.progress, done: AtomicUsize::new(0), total };
        let (index, reoutlined, rendered) =
            (self.directory.whole(), AtomicBool::new(false), AtomicUsize::new(0));
        let make = |job: &Job| {
            rendered.fetch_add(usize::from(job.is_page()), Relaxed);
            job.make(&shop);
            progress.step();
        };
        let scan = |job: &Job| {
            let (scanned, known) = (job.scan(&shop), index.page(&job.output));
            let is_same = scanned.as_ref().map(|page| &page.outline) == known;
            reoutlined.fetch_or(!is_same, Relaxed);
            if known.is_some() && !replanned {
                make(job);
            }
            progress.step();
        };
        let check_releases = || {
            let check = |release: &Arc<Release>| {
                let (_, problems) = memo::capture(|| {
                    self.release_checks
                        .get(release.version.clone(), || check_release(sources, release))
                });
                progress.step();
                (release.hidden, problems)
            };
            catalog.all.par_iter().map(check).collect::<Vec<_>>()
        };
        // On a cold build, reading the releases first keeps pages from waiting on each other.
        let checked = index.pages.is_empty().then(check_releases);
        stale.par_iter().for_each(|job| scan(job));
        for (is_hidden, problems) in checked.unwrap_or_else(check_releases) {
            findings.add(problems, is_hidden);
        }

        catalog
            .all
            .par_iter()
            .filter(|release| !release.hidden)
            .for_each(|release| releases.prepare_histories(release));
        releases.settle_histories();
        let is_new = !self.generated_plan.is_fresh();
        let generated = findings.take(|| {
            self.generated_plan.get(|| {
                Arc::new(Plan::generated(sources, &self.authored_plan.get(|| plan.clone())))
            })
        });
        let regenerated = is_new && self.generated.follow(&generated.files);
        self.generated.par_iter().filter(|job| job.needs_scan()).for_each(scan);
        replanned |= regenerated;

        let latest = catalog.latest.as_ref().map(|latest| latest.version.clone());
        if replanned
            || reoutlined.into_inner()
            || std::mem::replace(&mut self.indexed_latest, latest.clone()) != latest
        {
            let jobs = || self.authored.iter().chain(&*self.generated);
            let outlines: Vec<_> = jobs()
                .filter(|job| job.is_page())
                .filter_map(|job| Some(job.scan(&shop)?.outline.clone()))
                .collect();
            let offered: BTreeSet<&SitePath> = outlines
                .iter()
                .filter(|page| !page.is_hidden)
                .flat_map(|page| &page.downloads)
                .collect();
            let copies = offered.into_iter().map(|source| {
                (SitePath::new("_downloads").join(source), Maker::Copy(source.clone()))
            });
            replanned |= self.downloads.follow(&copies.collect::<Vec<_>>());
            self.directory.replace(Index::new(
                outlines,
                jobs().map(|job| (job.output.clone(), job.maker == Maker::Withheld)),
                latest.as_ref(),
            ));
            self.indexed_latest = latest;
        }

        let jobs: Vec<&Job> =
            self.authored.iter().chain(&*self.generated).chain(&*self.downloads).collect();
        jobs.iter()
            .filter(|job| job.needs_making())
            .collect::<Vec<_>>()
            .into_par_iter()
            .for_each(|job| make(job));
        if replanned {
            let planned: HashSet<&SitePath> = jobs.iter().map(|job| &job.output).collect();
            sink.retain(&|path| planned.contains(path));
        }

        let mut documents = Vec::new();
        for job in jobs {
            let page = job.is_page().then(|| job.scan(&shop)).flatten();
            let is_hidden = page.as_ref().is_some_and(|page| page.outline.is_hidden);
            findings.add(job.make(&shop), is_hidden);
            documents.extend(page.filter(|_| !is_hidden).map(|page| page.search.clone()));
        }
        self.check_the_rest(findings);
        Run {
            pages: documents.len(),
            rendered: rendered.into_inner(),
            search: Arc::new(Search::new(documents)),
        }
    }

    fn check_the_rest(&self, findings: &mut Findings) {
        let releases = &self.sources.releases;
        findings.take(|| self.directory.whole().problems.iter().cloned().for_each(report));
        findings.take(|| self.phrase_checks.get(|| self.sources.check_phrases()));
        let by_visibility = findings.take(|| {
            self.notice_checks.get(|| {
                let notices = releases.notices();
                let check = |is_hidden| {
                    notices
                        .all()
                        .filter(|notice| notice.is_hidden() == is_hidden)
                        .for_each(|notice| lints::check_notice(releases, notice))
                };
                Arc::new([false, true].map(|is_hidden| memo::capture(|| check(is_hidden)).1))
            })
        });
        for (problems, is_hidden) in by_visibility.iter().zip([false, true]) {
            findings.add(problems.clone(), is_hidden);
        }
        self.release_checks.sweep();
        self.sources.data.sweep();
        releases.sweep();
    }
}

fn check_release(sources: &Sources, release: &Arc<Release>) {
    lints::check(&sources.releases, release);
    if let Some((name, span)) = &release.page
        && crate::pages::release_page(&sources.files, &sources.config, release).is_none()
    {
        let problem =
            Problem::error("missing-file", format!("there is no page `{name}`")).at(span.clone());
        report(problem.help(format!("give the page's path from `{}`", sources.config.src)));
    }
}
