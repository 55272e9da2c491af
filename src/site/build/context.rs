//! What the jobs of one build work with, and the count of what they did.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::Options;
use super::jobs::Job;
use crate::site::index::{Index, SiteIndex};
use crate::site::output::Sink;
use crate::template::{Sources, Views};

/// Shared by the threads of one build.
pub(super) struct BuildContext<'a> {
    /// The site's files, data and templates, with and without drafts.
    pub views: &'a Views,
    /// The published one of `views`.
    pub sources: &'a Arc<Sources>,
    /// What exists, and where links lead.
    pub site_index: &'a SiteIndex,
    /// Takes the output files.
    pub sink: &'a dyn Sink,
    /// What the command asked for.
    pub options: &'a Options,
    /// The index of the build before.
    earlier: Arc<Index>,
    has_new_outlines: AtomicBool,
    rendered: AtomicUsize,
    steps: AtomicUsize,
    expected_steps: usize,
}

impl<'a> BuildContext<'a> {
    /// Starts a build that will take about `expected_steps` steps.
    pub(super) fn new(
        views: &'a Views,
        site_index: &'a SiteIndex,
        sink: &'a dyn Sink,
        options: &'a Options,
        expected_steps: usize,
    ) -> Self {
        Self {
            views,
            sources: &views.published,
            site_index,
            sink,
            options,
            earlier: site_index.whole(),
            has_new_outlines: AtomicBool::new(false),
            rendered: AtomicUsize::new(0),
            steps: AtomicUsize::new(0),
            expected_steps,
        }
    }

    /// Whether no earlier build has left an index.
    pub(super) fn is_cold(&self) -> bool {
        self.earlier.pages.is_empty()
    }

    /// Whether a scan found that a page's outline differs from the earlier index's.
    pub(super) fn has_new_outlines(&self) -> bool {
        self.has_new_outlines.load(Relaxed)
    }

    /// How many times a page has been rendered.
    pub(super) fn rendered(&self) -> usize {
        self.rendered.load(Relaxed)
    }

    /// Counts one step as done, for the progress bar.
    pub(super) fn step(&self) {
        (self.options.progress)(self.steps.fetch_add(1, Relaxed) + 1, self.expected_steps);
    }

    /// Scans a page. With `at_once`, a known page is also published, against the earlier index. If
    /// the new index then changes what it links to, it goes stale and is made again.
    pub(super) fn scan(&self, job: &Job, at_once: bool) {
        let (scanned, known) = (job.scan(self), self.earlier.page(&job.output));
        self.has_new_outlines
            .fetch_or(scanned.as_ref().map(|page| &page.outline) != known, Relaxed);
        self.step();
        if at_once && known.is_some() {
            self.make(job);
        }
    }

    /// Makes a job's file. The job keeps its problems, which are gathered when the build ends.
    pub(super) fn make(&self, job: &Job) {
        self.rendered.fetch_add(usize::from(job.is_page()), Relaxed);
        job.make(self);
        self.step();
    }
}
