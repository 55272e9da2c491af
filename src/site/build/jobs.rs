//! One job for each output file, kept from build to build.

use std::sync::Arc;

use foldhash::HashMap;

use super::context::BuildContext;
use super::plan::Maker;
use crate::base::files::{Files, merge_markers, unresolved_merge};
use crate::base::memo::{self, Memo, Problems, report, reported};
use crate::base::path::SitePath;
use crate::base::problem::{Problem, Span};
use crate::document::Kept;

use crate::input::theme;
use crate::site::export::{Exporter, TOKENS, with_default_tokens};
use crate::site::output::Content;
use crate::site::page::{self, Scanned};

/// The making of one output file.
pub(super) struct Job {
    /// The file's path in the output.
    pub output: SitePath,
    /// What the file is made from.
    pub maker: Maker,
    scanned: Memo<Option<Arc<Scanned>>>,
    kept: Arc<Kept>,
    made: Memo<()>,
}

impl Job {
    /// Whether it is a page whose scan is missing or stale.
    pub(super) fn needs_scan(&self) -> bool {
        self.maker.is_page() && !self.scanned.is_fresh()
    }

    /// Whether the file has not been made, or something that it was made from has changed.
    pub(super) fn needs_making(&self) -> bool {
        !self.made.is_fresh()
    }

    /// The scanned page; `None` for any other file. [`Job::make`] returns the scan's problems.
    pub(super) fn scan(&self, build: &BuildContext) -> Option<Arc<Scanned>> {
        memo::discard(|| self.scan_and_report(build))
    }

    fn scan_and_report(&self, build: &BuildContext) -> Option<Arc<Scanned>> {
        self.scanned.get(|| {
            let page = self.maker.read(build.views, &self.output, Some(&self.kept))?;
            Some(Arc::new(page.scan(build.sink.is_read())))
        })
    }

    /// Hands the file to the sink if it is stale, and returns all of its problems.
    pub(super) fn make(&self, build: &BuildContext) -> Problems {
        memo::capture(|| self.made.get(|| build.sink.put(&self.output, self.content(build)))).1
    }

    fn content(&self, build: &BuildContext) -> Option<Content> {
        let exporter = Exporter { sources: build.sources, site_index: build.site_index };
        match &self.maker {
            Maker::Page(_) | Maker::History(..) => {
                let page = self.scan_and_report(build)?;
                page::render(build.views, build.site_index, &page).map(Content::new)
            }
            // The page's own job reports its problems.
            Maker::Twin(maker) => memo::discard(|| {
                let output = SitePath::new(self.output.without_extension());
                let page = maker.read(build.views, &output, None)?;
                let is_shown = !build.site_index.withholds(&output);
                is_shown.then(|| Content::new(page::twin(build.sources, build.site_index, page)))
            }),
            Maker::Withheld(_) | Maker::OfSource => None,
            Maker::Copy(_) if build.site_index.withholds(&self.output) => None,
            Maker::BuiltIn(script) if self.output.has_extension(&["js"]) => {
                Some(Content::new(theme::without_comments(script)))
            }
            Maker::BuiltIn(bytes) => Some(Content::Made(bytes::Bytes::from_static(bytes))),
            Maker::Export(export) => export.make(&exporter, &self.output),
            Maker::Renamed(page) => exporter.redirect_to(&self.output, page, "").map(Content::new),
            Maker::Copy(source) => {
                check_is_merged(&build.sources.files, source);
                let copy = reported(Content::copy_of(&build.sources.files, source))?;
                let own = (&*self.output == TOKENS).then(|| copy.bytes().ok()).flatten();
                let completed = own.map(|own| Content::new(with_default_tokens(&own)));
                completed.or(Some(copy))
            }
        }
    }
}

/// Reports git's conflict markers in a text file that is copied as it is.
fn check_is_merged(files: &Files, source: &SitePath) {
    const TEXTS: [&str; 8] = ["text/", "xml", "json", "script", "yaml", "toml", "x-sh", "sql"];
    let kind = mime_guess::from_path(source.name()).first_raw();
    let has_no_extension = !source.name().trim_start_matches('.').contains('.');
    if !(has_no_extension || kind.is_some_and(|kind| TEXTS.iter().any(|text| kind.contains(text))))
    {
        return;
    }
    let bytes = files.bytes(source).unwrap_or_default();
    // git marks no file that has a NUL.
    if memchr::memmem::find(&bytes, b"<<<<<<< ").is_none() || bytes.contains(&0) {
        return;
    }
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    if let Some(at) = merge_markers(&text).find(|at| text[*at..].starts_with("<<<<<<< ")) {
        let problem = unresolved_merge(Problem::lint);
        report(problem.at(Span::new(source, at..at + 7)));
    }
}

/// Makes `jobs` those that are `wanted`. One that is still wanted keeps its memos. Says whether
/// anything changed.
pub(super) fn follow(jobs: &mut Vec<Job>, wanted: &[(SitePath, Maker)]) -> bool {
    let planned = wanted.iter().map(|(output, maker)| (output, maker));
    if jobs.iter().map(|job| (&job.output, &job.maker)).eq(planned) {
        return false;
    }
    let mut old: HashMap<_, _> = jobs.drain(..).map(|job| (job.output.clone(), job)).collect();
    for (output, maker) in wanted.iter().cloned() {
        let same = old.remove(&output).filter(|job| job.maker == maker);
        jobs.push(same.unwrap_or_else(|| {
            let (scanned, kept, made) = Default::default();
            Job { output, maker, scanned, kept, made }
        }));
    }
    true
}
