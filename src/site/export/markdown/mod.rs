//! `relbook export`: every page as Markdown for another tool to build, with the files that it uses.

mod links;
mod paths;
mod sphinx;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Exporter;
use crate::base::memo;
use crate::base::path::SitePath;
use crate::base::problem::{Problem, Span};
use crate::base::text::escape_markdown;
use crate::document::write::{Dialect, markdown};
use crate::site::index::Index;
use crate::site::output::{Content, Sink};
use crate::site::page::ReadPage;
use crate::site::page::no_site_url;
use links::{ExportLinks, Uses};
use sphinx::Navigation;

/// A page's path in the site's output, and an id in it.
type Place = (SitePath, Arc<str>);

/// The source of each output file that is a copy.
type Copies = HashMap<SitePath, SitePath>;

/// One export of a site that has been built.
pub struct MarkdownExport<'a> {
    exporter: Exporter<'a>,
    index: Arc<Index>,
    dialect: Dialect,
    copies: Copies,
    /// The places that links lead to. Each gets a name, whatever id the next tool would give it.
    linked: HashSet<Place>,
}

impl<'a> MarkdownExport<'a> {
    /// Writes nothing yet.
    pub fn new(exporter: Exporter<'a>, dialect: Dialect, copies: Copies) -> Self {
        let index = exporter.site_index.whole();
        Self { exporter, index, dialect, copies, linked: HashSet::default() }
    }

    /// Hands `sink` the pages and their files, and returns what could not be exported. `read` gives the
    /// page at an output path.
    pub fn write(
        mut self,
        read: impl Fn(&SitePath) -> Option<ReadPage> + Sync,
        sink: &dyn Sink,
    ) -> Vec<Problem> {
        let pages = Vec::from_iter(self.index.published().map(|page| page.output.clone()));
        // A first writing finds out what the links lead to. Keeping each page's tree for the second
        // would take several times the memory of a build.
        let uses_of = |output| Some(self.markdown(&mut read(output)?).1);
        let uses: Vec<Uses> = pages.par_iter().filter_map(uses_of).collect();
        let mut problems = Vec::new();
        let mut files = HashSet::default();
        for used in uses {
            self.linked.extend(used.places);
            files.extend(used.files);
            problems.extend(used.problems);
        }
        let navigation = Navigation::new(&self);
        let put = |output: &SitePath, description: Option<&str>, body: String| {
            let text = match self.dialect {
                Dialect::Myst => navigation.page(output, description, &body),
                _ => body,
            };
            sink.put(&self.page_path(output), Some(Content::new(text)));
        };
        pages.par_iter().filter_map(&read).for_each(|mut page| {
            let (body, _) = self.markdown(&mut page);
            put(&page.outline.output, page.facts.description.as_deref(), body)
        });
        if !pages.iter().any(|output| &**output == "index.html") {
            put(&SitePath::new("index.html"), None, self.contents());
        }
        for (output, path) in files {
            match Content::copy_of(&self.exporter.sources.files, &self.copies[&output]) {
                Ok(content) => sink.put(&path, Some(content)),
                Err(problem) => problems.push(problem),
            }
        }
        problems
    }

    fn make_portable(&self, page: &mut ReadPage) -> Option<Problem> {
        let url = self.exporter.on_site(&page.outline.output);
        let is_cut_off =
            memo::discard(|| page.make_portable(self.exporter.site_index, url.clone()))
                && url.is_none();
        let message =
            "a part of this page needs the site's scripts, and the export cannot link to it";
        is_cut_off.then(|| no_site_url(message.into(), Span::start_of(&page.outline.source)))
    }

    fn markdown(&self, page: &mut ReadPage) -> (String, Uses) {
        let problem = self.make_portable(page);
        let links = ExportLinks::new(self, page);
        let text = memo::discard(|| markdown(&page.document, self.dialect, &links));
        let mut uses = links.into_uses();
        uses.problems.extend(problem);
        (text, uses)
    }

    /// The home page of a site that has none.
    fn contents(&self) -> String {
        let mut text = format!("# {}\n\n", escape_markdown(&self.exporter.sources.config.title));
        for entry in self.index.reading_order() {
            let url = self.url(&SitePath::default(), &self.page_path(&entry.link));
            text += &format!("- [{}]({url})\n", escape_markdown(&entry.title));
        }
        text
    }
}
