//! What `[theme]` adds to the frame of every page.

use std::sync::Arc;

use minijinja::Value;

use super::fill::{Filler, Urls, write_address};
use crate::base::files::ReadError;
use crate::base::memo::{self, report};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::{Text, escape_into};
use crate::document::read::PageReader;
use crate::document::write::{Hole, PackedHtml, fragment_html};
use crate::document::{Base, Document, Link, LinkKind, is_external};
use crate::input::config::{STATIC_DIR, Setting, StaticFile, ThemeSpec};
use crate::input::html::{Attribute, Found, scan};
use crate::release::check_url;
use crate::site::index::{Outline, Resolver, SiteIndex};
use crate::template::{Context, PageFacts, Sources};

/// The site's `[theme]`, with its Markdown read. It is the same on every page, so its links start
/// from the source folder, and its substitutions see the main product's latest release.
pub struct Brand<'a> {
    /// The settings.
    pub spec: &'a ThemeSpec,
    sources: Arc<Sources>,
    site_index: &'a SiteIndex,
    context: Context,
    /// Stands in for the page that shows the links.
    no_page: Outline,
    announcement: Option<Passage>,
    footer: Option<Passage>,
}

/// A setting that is Markdown.
struct Passage {
    document: Document,
    html: PackedHtml,
    span: Span,
}

impl<'a> Brand<'a> {
    /// `None` for a site without a `[theme]`. Only [`Brand::check`] reports its problems.
    pub fn of(sources: &'a Arc<Sources>, site_index: &'a SiteIndex) -> Option<Self> {
        let spec = sources.config.theme.as_ref()?;
        Some(memo::discard(|| Self::read(spec, sources, site_index)))
    }

    fn read(spec: &'a ThemeSpec, sources: &Arc<Sources>, site_index: &'a SiteIndex) -> Self {
        let sources = sources.of(0);
        let (source, release) =
            (sources.config.src.join("index.md"), sources.product.catalog().latest.clone());
        let context = sources.context(PageFacts { source, release, ..PageFacts::default() });
        let passage = |text: &Option<Text>, footnote_id| {
            let (text, reader) = (text.as_ref()?, PageReader::new(&sources, &context, None));
            let document = reader.generated(&context.substitute_all(text));
            let html = fragment_html(&document, footnote_id).pack();
            Some(Passage { document, html, span: text.whole_span() })
        };
        let announcement = passage(&spec.announcement, "announcement-footnote");
        let footer = passage(&spec.footer, "footer-footnote");
        let no_page = Outline::default();
        Self { spec, sources, site_index, context, no_page, announcement, footer }
    }

    /// Reports each missing file, each dead link and whatever would be loaded from another site.
    pub fn check(sources: &Arc<Sources>, site_index: &SiteIndex) {
        let Some(spec) = &sources.config.theme else { return };
        for StaticFile { path, span } in spec.files() {
            let (files, source) = (&sources.files, SitePath::new(STATIC_DIR).join(path));
            if !files.has(&source) {
                let error = files.asset(&source).err().unwrap_or(ReadError::Missing);
                report(files.explain(&source, &error).at(span.clone()));
            }
        }
        let brand = Brand::read(spec, sources, site_index);
        let filler = Filler { resolver: brand.resolver(), urls: &Urls::Under("") };
        for (_, target) in &spec.links {
            if check_url(&target.text, target.span.clone()) {
                filler.url(&brand.link(target));
            }
        }
        for passage in brand.passages() {
            check_loads(&brand.fill(passage, |link| filler.url(link)), &passage.span);
        }
    }

    /// What a layout sees as `theme`. `root` stands before each of the site's own URLs.
    pub fn value(&self, root: &str) -> Value {
        let (resolver, urls) = (self.resolver(), Urls::Under(root));
        let url = |link: &Link| match resolver.find(link) {
            Some(found) => Some(urls.destination(found)),
            // A dead link keeps its target, as it does in a page.
            None => (link.kind != LinkKind::FirstOf).then(|| link.target.clone()),
        };
        let file = |file: &Option<StaticFile>| file.as_ref().map(|file| urls.to(&file.path)).into();
        let html = |passage: &Option<Passage>| {
            passage.as_ref().map(|it| Value::from_safe_string(self.fill(it, url))).into()
        };
        let link = |(words, target): &(Setting, Setting)| {
            Value::from_pairs([
                ("title", Value::from(&words.text)),
                ("url", url(&self.link(target)).into()),
                ("external", is_external(&target.text).into()),
            ])
        };
        Value::from_pairs([
            ("logo", file(&self.spec.logo)),
            ("logo_dark", file(&self.spec.logo_dark)),
            ("favicon", file(&self.spec.favicon)),
            ("links", self.spec.links.iter().map(link).collect::<Value>()),
            ("announcement", html(&self.announcement)),
            ("footer", html(&self.footer)),
        ])
    }

    /// The HTML of the announcement and of the footer, which says what styles they need.
    pub fn html(&self) -> impl Iterator<Item = &PackedHtml> {
        self.passages().map(|passage| &passage.html)
    }

    /// The addresses outside the site that it links to, and where each is written.
    pub fn outside_addresses(&self) -> Vec<(String, Span)> {
        let written = self.passages().flat_map(|passage| &passage.document.outside_links).cloned();
        let links = self.spec.links.iter().map(|(_, target)| self.link(target)).chain(written);
        self.resolver().outside_addresses(&Vec::from_iter(links))
    }

    fn passages(&self) -> impl Iterator<Item = &Passage> {
        self.announcement.iter().chain(&self.footer)
    }

    fn resolver(&self) -> Resolver<'_> {
        Resolver::new(&self.sources, self.site_index, &self.context, &self.no_page)
    }

    fn link(&self, target: &Setting) -> Link {
        let bases = [Base::Folder(self.sources.config.src.clone())].into();
        Link::new(LinkKind::Any, target.text.trim(), bases, target.span.clone())
    }

    fn fill(&self, passage: &Passage, url: impl Fn(&Link) -> Option<String>) -> String {
        passage.html.fill(String::new(), |hole, out| match hole {
            Hole::Address(attribute, link) => write_address(out, attribute, url(link).as_deref()),
            Hole::Title(link) => escape_into(out, &self.resolver().title(link)),
            Hole::Toctree(_) | Hole::AfterTitle => {}
        })
    }
}

/// Reports what `html` would load from another site, since that would learn of every visit.
fn check_loads(html: &str, span: &Span) {
    scan(html, |found| {
        let Found::Attribute(Attribute { tag, name, value, .. }) = found else { return };
        let is_loaded = matches!(name, "src" | "srcset" | "poster")
            || matches!((tag, name), ("link", "href") | ("object", "data"));
        let is_outside = |url: &str| is_external(url) && !url.starts_with("data:");
        if is_loaded && value.split(',').map(str::trim).any(is_outside) {
            let message = format!("every page would load `{value}` from another site");
            let help = "put the file in static/, and give its path from there";
            report(Problem::error(Code::Config, message).at(span.clone()).help(help));
        }
    });
}
