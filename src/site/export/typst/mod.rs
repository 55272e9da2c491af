//! `relbook export --format typst|pdf`: the site, or some of its pages, as one document.

mod letters;
mod links;
mod pages;
mod program;

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Exporter;
use crate::base::memo;
use crate::base::path::SitePath;
use crate::base::problem::{Problem, Span, count};
use crate::base::text::direction_of;
use crate::document::write::typst::{Chapter, Cover, chapter, opening};
use crate::site::index::Outline;
use crate::site::output::{Content, Sink};
use crate::site::page::{ReadPage, no_site_url};
use links::{BookLinks, Uses};

const TYPST_FILE: &str = "book.typ";
const PDF_FILE: &str = "book.pdf";

/// What the command asks for.
pub struct BookOptions<'a> {
    /// The pages, as they were typed. With none, it is the whole site.
    pub pages: &'a [String],
    /// Whether the PDF is written, in the place of Typst's files.
    pub is_pdf: bool,
}

/// One export of a site that has been built.
pub struct BookExport<'a> {
    exporter: Exporter<'a>,
    /// The source of each output file that is a copy.
    copies: HashMap<SitePath, SitePath>,
    /// The document's pages, by their paths in the site's output.
    held: HashSet<SitePath>,
}

/// The document as Typst's files.
struct Manuscript {
    markup: String,
    /// Each image by its path beside the markup, and a place that shows it.
    images: BTreeMap<SitePath, (Content, Span)>,
    /// The source of each page, and the line of the markup at which it starts.
    starts: Vec<(SitePath, usize)>,
}

impl<'a> BookExport<'a> {
    /// Writes nothing yet.
    pub fn new(exporter: Exporter<'a>, copies: HashMap<SitePath, SitePath>) -> Self {
        Self { exporter, copies, held: HashSet::default() }
    }

    /// Hands `sink` the document. `read` gives the page at an output path. Returns how many pages the
    /// document holds, and what could not be exported.
    pub fn write(
        mut self,
        read: impl Fn(&SitePath) -> Option<ReadPage> + Sync + Send,
        options: &BookOptions,
        sink: &dyn Sink,
    ) -> (usize, Vec<Problem>) {
        let pages = match pages::choose(&self.exporter, options.pages) {
            Ok(chosen) => chosen,
            Err(problems) => return (0, problems),
        };
        self.held = pages.iter().map(|page| page.output.clone()).collect();
        let write =
            |page: Arc<Outline>| Some((read(&page.output).map(|it| self.chapter(it))?, page));
        let ((chapters, uses), pages): ((Vec<_>, Vec<_>), Vec<_>) =
            pages.into_par_iter().filter_map(write).unzip();
        let (manuscript, mut problems) = self.bind(&pages, &chapters, uses);
        if options.is_pdf {
            let made = program::Workshop::new().and_then(|workshop| {
                problems.extend(letters::missing(&workshop, &self.exporter, &pages, &chapters)?);
                workshop.pdf(&manuscript)
            });
            match made {
                Ok(pdf) => sink.put(&SitePath::new(PDF_FILE), Some(Content::new(pdf))),
                Err(problem) => problems.push(problem),
            }
        } else {
            sink.put(&SitePath::new(TYPST_FILE), Some(Content::new(manuscript.markup)));
            manuscript
                .images
                .into_iter()
                .for_each(|(path, (image, _))| sink.put(&path, Some(image)));
        }
        (pages.len(), problems)
    }

    fn chapter(&self, mut page: ReadPage) -> (Chapter, Uses) {
        memo::discard(|| {
            let url = self.exporter.on_site(&page.outline.output);
            let is_cut_off =
                page.make_portable(self.exporter.site_index, url.clone()) && url.is_none();
            let links = BookLinks::new(self, &page);
            let is_rtl = direction_of(&self.exporter.sources.config.language) == "rtl";
            let chapter = chapter(&page.document, &page.outline.output, is_rtl, &links);
            let mut uses = links.into_uses();
            let message =
                "a part of this page needs the site's scripts, and the export cannot link to it";
            let place = Span::start_of(&page.outline.source);
            uses.problems.extend(is_cut_off.then(|| no_site_url(message.into(), place)));
            (chapter, uses)
        })
    }

    /// Puts the chapters behind a title page.
    fn bind(
        &self,
        pages: &[Arc<Outline>],
        chapters: &[Chapter],
        each: Vec<Uses>,
    ) -> (Manuscript, Vec<Problem>) {
        let (config, mut uses) = (&self.exporter.sources.config, Uses::default());
        each.into_iter().for_each(|own| uses.extend(own));
        let logo = config.theme.as_ref().and_then(|theme| theme.logo.as_ref());
        let logo = logo.and_then(|logo| self.take_image(&logo.path, &logo.span, &mut uses));
        let (subtitle, depth) = match pages {
            [only] => (Some(&*only.title).filter(|title| *title != config.title), 3),
            _ => (config.description.as_deref(), 2),
        };
        let mut markup = opening(config, &Cover { subtitle, logo, depth });
        let (mut starts, mut line) = (Vec::new(), markup.lines().count() + 1);
        for (page, chapter) in pages.iter().zip(chapters) {
            starts.push((page.source.clone(), line));
            line += chapter.markup.lines().count();
            markup += &chapter.markup;
        }
        // A table may have hundreds of these, and one setting mends them all.
        if let Some((target, span)) = uses.cut_links.first() {
            let others = match uses.cut_links.len() - 1 {
                0 => String::new(),
                others => format!(", as for {}", count(others, "other link")),
            };
            let message =
                format!("`{target}` is not in the document, so only its text is exported{others}");
            uses.problems.push(no_site_url(message, span.clone()));
        }
        (Manuscript { markup, images: uses.images, starts }, uses.problems)
    }
}
