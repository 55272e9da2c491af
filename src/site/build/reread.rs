//! The work that needs each page's document again, after a build has dropped it.

use rayon::prelude::*;

use super::Builder;
use super::jobs::Job;
use super::plan::Maker;
use super::site::Site;
use crate::base::memo;
use crate::base::path::SitePath;
use crate::base::problem::{Problem, Span};

use crate::document::write::Dialect;
use crate::release::prose_of;
use crate::site::export::{BookExport, BookOptions, Exporter, MarkdownExport};
use crate::site::output::Sink;
use crate::site::page::{Brand, Excerpts, ReadPage};

impl Site {
    /// Reads a job's page, unless that is left out. The build has reported its problems, so a caller
    /// discards them.
    fn read_again(&self, job: &Job) -> Option<ReadPage> {
        self.site_index.whole().page(&job.output).filter(|page| !page.is_hidden)?;
        job.maker.read(&self.views, &job.output, None)
    }

    /// Reads each page again, and keeps what `take` makes of it.
    pub(super) fn reread<T: Send>(&self, take: impl Fn(ReadPage) -> T + Sync) -> Vec<T> {
        let read = |job: &&Job| memo::discard(|| self.read_again(job).map(&take));
        Vec::from_iter(self.jobs()).par_iter().filter_map(read).collect()
    }

    /// What reads the page at an output path again.
    fn reader(&self) -> impl Fn(&SitePath) -> Option<ReadPage> + Send + Sync {
        let jobs = foldhash::HashMap::from_iter(self.jobs().map(|job| (&job.output, job)));
        move |output| memo::discard(|| self.read_again(jobs.get(output)?))
    }

    /// The source of each output file that is a copy.
    fn copies(&self) -> foldhash::HashMap<SitePath, SitePath> {
        let copies = self.jobs().filter_map(|job| match &job.maker {
            Maker::Copy(source) => Some((job.output.clone(), source.clone())),
            _ => None,
        });
        copies.collect()
    }
}

impl Builder {
    /// Hands `sink` the pages of the last build as Markdown, with the files that they use. Returns
    /// the problems that only the export has.
    pub fn export(&self, dialect: Dialect, sink: &dyn Sink) -> Vec<Problem> {
        let Some(site) = &self.site else { return Vec::new() };
        let export = MarkdownExport::new(site.exporter(), dialect, site.copies());
        export.write(site.reader(), sink)
    }

    /// Hands `sink` the pages of the last build as one document. Returns how many pages that holds,
    /// and the problems that only the export has.
    pub fn export_book(&self, options: &BookOptions, sink: &dyn Sink) -> (usize, Vec<Problem>) {
        let Some(site) = &self.site else { return Default::default() };
        BookExport::new(site.exporter(), site.copies()).write(site.reader(), options, sink)
    }

    /// The addresses outside the site that the last build publishes, and where each is written: in
    /// pages, in release data whether a page shows it or not, in `[theme]` and in `[redirects]`.
    pub fn outside_addresses(&self) -> Vec<(String, Span)> {
        let Some(site) = &self.site else { return Vec::new() };
        let Exporter { sources, site_index } = site.exporter();
        let of_page = |page: ReadPage| {
            page.resolver(sources, site_index).outside_addresses(&page.document.outside_links)
        };
        let mut all = site.reread(of_page).concat();
        memo::discard(|| {
            for sources in sources.each() {
                let excerpts = Excerpts::new(&sources, site_index, None, "");
                let prose = prose_of(&sources.product, false);
                all.extend(prose.iter().flat_map(|prose| excerpts.outside_addresses(prose)));
            }
        });
        all.extend(Brand::of(sources, site_index).iter().flat_map(Brand::outside_addresses));
        let redirects = sources.config.redirects.iter();
        all.extend(redirects.map(|(_, target)| (target.text.clone(), target.span.clone())));
        all
    }
}
