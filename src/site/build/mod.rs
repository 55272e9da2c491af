//! The one build function, behind `build`, `check`, `serve` and `watch`.
//!
//! A cold build is the same call as a rebuild, with empty memos.

mod context;
mod draft_files;
mod findings;
mod jobs;
mod languages;
mod one_file;
mod plan;
mod reread;
mod site;

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::base::files::Files;
use crate::base::memo::{self, Memo};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Report, Severity};
use crate::input::config::Config;
use crate::site::export::Exporter;
use crate::site::index::SiteIndex;
use crate::site::output::{Content, Sink};
use crate::site::search::Search;
use crate::template::{Sources, Views};
use findings::Findings;
pub use languages::Languages;
use languages::Translated;
use site::Site;

/// What a command asks of its builds.
pub struct Options {
    /// Whether draft releases and pages are published.
    pub drafts: bool,
    /// Which languages are built.
    pub languages: Languages,
    /// Is told how many steps are done, and of about how many.
    pub progress: Box<dyn Fn(usize, usize) + Send + Sync>,
}

impl Options {
    /// Options that build every language, and show no progress.
    pub fn new(drafts: bool) -> Self {
        Self { drafts, languages: Languages::All, progress: Box::new(|_, _| {}) }
    }

    /// The same for a command that needs no translation.
    pub fn of_source(drafts: bool) -> Self {
        Self { languages: Languages::Source, ..Self::new(drafts) }
    }
}

/// What one build found and did.
#[derive(Default)]
pub struct Outcome {
    /// In the order of their files and lines, each once.
    pub reports: Vec<Report>,
    /// How many pages are published.
    pub pages: usize,
    /// How many times a page was rendered in this build.
    pub rendered: usize,
    /// The index of each language; none if `book.toml` is too broken for anything to be built.
    pub search: Vec<Arc<Search>>,
}

impl Outcome {
    /// The problems of one severity, apart from those in drafts that are left out.
    pub fn count(&self, severity: Severity) -> usize {
        self.reports.iter().filter(|report| report.severity == severity && !report.in_draft).count()
    }

    /// Whether it has an error or, if `strict`, a warning.
    pub fn fails(&self, strict: bool) -> bool {
        self.count(Severity::Error) > 0 || (strict && self.count(Severity::Warning) > 0)
    }

    /// Finishes the search index, which the preview makes only if it is asked for.
    pub fn put_search(&self, sink: &dyn Sink) {
        for files in self.search.iter().map(|search| search.files().par_iter()) {
            files.for_each(|(path, bytes)| sink.put(path, Some(Content::Made(bytes.clone()))));
        }
    }
}

/// Builds one site, as often as it is asked, and redoes only what changed.
pub struct Builder {
    files: Arc<Files>,
    options: Options,
    config: Memo<Option<Arc<Config>>>,
    site: Option<Site>,
    /// One for each of the site's other languages.
    translations: Vec<Translated>,
}

impl Builder {
    /// `root` is the folder that holds `book.toml`.
    pub fn new(root: &Path, options: Options) -> Result<Self, Problem> {
        let files = Files::new(root).map_err(|error| {
            Problem::error(Code::Unreadable, format!("cannot open {}: {error}", root.display()))
        })?;
        let (config, site, translations) = Default::default();
        Ok(Self { files: Arc::new(files), options, config, site, translations })
    }

    /// Tell it of changes with [`Files::take_changes`] before building again.
    pub fn files(&self) -> &Arc<Files> {
        &self.files
    }

    /// Whether its builds include drafts.
    pub fn has_drafts(&self) -> bool {
        self.options.drafts
    }

    /// `None` if `book.toml` has errors, which it reports.
    pub fn config(&self) -> Option<Arc<Config>> {
        self.config.get(|| {
            let source = Config::load(&self.files)?;
            Some(Arc::new(match &self.options.languages {
                Languages::Only(tag) if !tag.eq_ignore_ascii_case(&source.language) => {
                    source.translated(&self.files, tag, self.options.drafts)
                }
                _ => source,
            }))
        })
    }

    /// The site's data and templates, without building it. `None` as for [`Builder::config`].
    pub fn sources(&mut self) -> Option<Arc<Sources>> {
        self.site().map(|site| site.views.published.clone())
    }

    /// The site as the last build left it.
    pub fn exporter(&self) -> Option<Exporter<'_>> {
        self.site.as_ref().map(Site::exporter)
    }

    /// What the last build found to exist.
    pub fn site_index(&self) -> Option<Arc<SiteIndex>> {
        self.site.as_ref().map(|site| site.site_index.clone())
    }

    fn site(&mut self) -> Option<&mut Site> {
        let config = self.config()?;
        if self.site.take_if(|site| !Arc::ptr_eq(&site.views.published.config, &config)).is_some() {
            self.translations.clear();
        }
        let views = || Views::new(self.files.clone(), config, self.options.drafts);
        let new = || Site::new(views(), SitePath::default());
        Some(self.site.get_or_insert_with(new))
    }

    /// Hands `sink` every file that changed since the last call, which must have had the same sink.
    pub fn build(&mut self, sink: &dyn Sink) -> Outcome {
        let mut findings = Findings::default();
        let has_config = findings.take(|| self.site().is_some());
        let mut outcome = Outcome::default();
        if has_config {
            let run = std::panic::AssertUnwindSafe(|| {
                let others =
                    self.config_to_translate().map_or(0, |it| it.translated_languages().len());
                self.files.reuse.reset(others);
                let mut outcome = self.build_source(sink, &mut findings);
                self.build_translations(sink, &mut outcome, &mut findings);
                outcome
            });
            outcome = std::panic::catch_unwind(run).unwrap_or_else(|_| {
                (self.site, self.translations) = Default::default();
                let message = "relbook failed on this site, through a fault of its own";
                let help = "please report it, with the message above";
                findings.take(|| memo::report(Problem::error(Code::Internal, message).help(help)));
                Outcome::default()
            });
        }
        self.files.reuse.reset(0);
        outcome.reports = self.reports_of(findings);
        outcome
    }

    /// Problems from outside a build, placed and filtered as a build's are.
    pub fn reports(&self, problems: impl IntoIterator<Item = Arc<Problem>>) -> Vec<Report> {
        let mut findings = Findings::default();
        findings.add(problems.into_iter().collect(), false);
        self.reports_of(findings)
    }

    fn reports_of(&self, findings: Findings) -> Vec<Report> {
        // Whoever began the work has gathered the problems of `book.toml`.
        let config = memo::discard(|| self.config());
        findings.into_reports(&self.files, config.as_deref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::site::output::Discard;

    #[test]
    fn a_problem_reported_outside_any_step_fails_the_build() {
        let root = tempfile::tempdir().unwrap();
        std::fs::write(root.path().join("book.toml"), "[book]\ntitle = \"Acme\"\n").unwrap();
        std::fs::create_dir(root.path().join("content")).unwrap();
        std::fs::write(root.path().join("content/index.md"), "# Acme\n").unwrap();
        let mut builder = Builder::new(root.path(), Options::new(false)).unwrap();
        let mut has_it = || {
            let outcome = builder.build(&Discard);
            outcome.fails(false) && outcome.reports.iter().any(|report| report.message == "stray")
        };
        std::thread::spawn(|| memo::report(Problem::error(Code::Csv, "stray"))).join().unwrap();
        assert!(has_it());
        assert!(!has_it());
    }
}
