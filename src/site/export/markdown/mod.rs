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
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::escape_markdown;
use crate::document::write::{Dialect, markdown};
use crate::site::index::Index;
use crate::site::output::{Content, Sink};
use crate::site::page::ReadPage;
use links::{ExportLinks, Uses};
use sphinx::Navigation;

/// A page's path in the site's output, and an id in it.
type Place = (SitePath, Arc<str>);

/// One export of a site that has been built.
pub struct MarkdownExport<'a> {
    exporter: Exporter<'a>,
    index: Arc<Index>,
    dialect: Dialect,
    /// The source of each output file that is a copy.
    copies: HashMap<SitePath, SitePath>,
    /// The places that links lead to. Each gets a name, whatever id the next tool would give it.
    linked: HashSet<Place>,
}

fn no_site_url(message: String, span: Span) -> Problem {
    Problem::warning(Code::NoSiteUrl, message)
        .at(span)
        .help("give the site's address as `url` under [book] in book.toml")
}

impl<'a> MarkdownExport<'a> {
    /// `copies` gives the source of each output file that is a copy.
    pub fn new(
        exporter: Exporter<'a>,
        dialect: Dialect,
        copies: HashMap<SitePath, SitePath>,
    ) -> Self {
        Self {
            index: exporter.site_index.whole(),
            exporter,
            dialect,
            copies,
            linked: HashSet::default(),
        }
    }

    /// Hands `sink` the pages and their files, and returns what could not be exported.
    pub fn write(mut self, mut pages: Vec<ReadPage>, sink: &dyn Sink) -> Vec<Problem> {
        pages.retain(|page| &*page.outline.output != "404.html");
        let mut problems: Vec<Problem> =
            pages.par_iter_mut().filter_map(|page| self.make_portable(page)).collect();
        // A first writing finds out what the links lead to.
        let uses: Vec<Uses> = pages.par_iter().map(|page| self.markdown(page).1).collect();
        let mut files = HashSet::default();
        for used in uses {
            self.linked.extend(used.places);
            files.extend(used.files);
            problems.extend(used.problems);
        }
        let navigation = Navigation::new(&self);
        let put = |output: &SitePath, description: Option<&str>, body: String| {
            let text = if self.dialect == Dialect::Myst {
                navigation.page(output, description, &body)
            } else {
                body
            };
            sink.put(&self.page_path(output), Some(text.into()));
        };
        pages.par_iter().for_each(|page| {
            put(&page.outline.output, page.facts.description.as_deref(), self.markdown(page).0)
        });
        if !pages.iter().any(|page| &*page.outline.output == "index.html") {
            put(&SitePath::new("index.html"), None, self.contents());
        }
        for (output, path) in files {
            let source = &self.copies[&output];
            match self.exporter.sources.files.asset(source) {
                Ok((real, hash)) => sink.put(&path, Some(Content::Copied(real, hash))),
                Err(error) => problems.push(error.problem(source).at(Span::start_of(source))),
            }
        }
        problems
    }

    /// The whole address of an output file, if the site has a `url`.
    fn on_site(&self, output: &SitePath) -> Option<String> {
        Some(format!("{}{}", self.exporter.sources.config.url.as_ref()?, output.url()))
    }

    fn make_portable(&self, page: &mut ReadPage) -> Option<Problem> {
        let url = self.on_site(&page.outline.output);
        let is_cut_off =
            memo::discard(|| page.make_portable(self.exporter.site_index, url.clone()))
                && url.is_none();
        let message =
            "a part of this page needs the site's scripts, and the export cannot link to it";
        is_cut_off.then(|| no_site_url(message.into(), Span::start_of(&page.outline.source)))
    }

    fn markdown(&self, page: &ReadPage) -> (String, Uses) {
        let links = ExportLinks::new(self, page);
        (memo::discard(|| markdown(&page.document, self.dialect, &links)), links.into_uses())
    }

    /// The home page of a site that has none.
    fn contents(&self) -> String {
        let mut text = format!("# {}\n\n", escape_markdown(&self.exporter.sources.config.title));
        for entry in self.index.reading_order() {
            text += &format!(
                "- [{}]({})\n",
                escape_markdown(&entry.title),
                self.url(&SitePath::default(), &self.page_path(&entry.link))
            );
        }
        text
    }
}
