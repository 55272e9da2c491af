//! Puts a page into its layout.

use std::sync::Arc;

use minijinja::Value;

use super::content::{contents_value, outline_value, with_content};
use super::fill::{Filler, Urls};
use super::sidebar::sidebar;
use super::{Brand, Excerpts, Frame, Scanned, direction, head, languages, or_report};
use crate::base::memo::{self, reported};
use crate::base::path::SitePath;
use crate::base::problem::{Problem, Span};
use crate::base::text::{direction_of, escape};
use crate::release::Release;
use crate::release::pages::has_feed;
use crate::say;
use crate::site::index::{NavEntry, Outline, Resolver, SiteIndex};
use crate::template::{Context, Job, PageFacts, Sources, Views};

const DEFAULT: &str = "page.html";
/// The page that a host shows for a missing one, and its layout.
const NOT_FOUND: &str = "404.html";
/// The templates that make the default layout.
const BUILT_IN_LAYOUT: [&str; 5] = [
    DEFAULT,
    "partials/banners.html",
    "partials/languages.html",
    "partials/picker.html",
    "partials/release-line.html",
];
/// These stand for `page.heading` and `page.body`. No escaped text can be taken for one.
const HEADING_MARK: &str = "<relbook-heading>";
const BODY_MARK: &str = "<relbook-body>";
/// About what a layout adds to a page.
const FRAME_BYTES: usize = 16 << 10;
/// The picker lists this many releases around the page's own, and the latest.
const MOST_PICKED: usize = 30;

/// The finished page; `None` for a draft that is left out, whose links are still checked.
pub fn render(views: &Views, site_index: &SiteIndex, page: &Scanned) -> Option<String> {
    let sources = if page.outline.is_draft { &views.with_drafts } else { &views.published };
    let sources = &sources.of(page.outline.product);
    let (context, output) = (sources.context(page.facts.clone()), &page.facts.output);
    let base = sources.config.base_path();
    let (urls, root) = match &**output {
        NOT_FOUND => (Urls::Under(base), base.into()),
        _ => (Urls::From(output), output.to_root()),
    };
    let filler = Filler {
        resolver: Resolver::new(sources, site_index, &context, &page.outline),
        urls: &urls,
    };
    if page.outline.is_hidden || site_index.withholds(output) {
        filler.fill(String::new(), &page.html);
        return None;
    }
    // Appends the page's content to `start`, and says where its title ends.
    let content_after = |mut start: String| {
        if !page.frame.lacks_heading {
            return filler.fill(start, &page.html);
        }
        start += &format!("<h1>{}</h1>\n", escape(&page.facts.title));
        let after_title = start.len();
        (filler.fill(start, &page.html).0, after_title)
    };
    let brand = Brand::of(&views.published, site_index);
    let (context, urls, root, brand) = (&context, &urls, &*root, brand.as_ref());
    let layout = Layout { sources, site_index, context, page, urls, root, brand };
    let name =
        page.frame.layout.as_ref().and_then(|(name, span)| {
            reported(find(sources, name).map_err(|p| p.or_at(span.clone())))
        });
    let name = name.as_deref().unwrap_or(DEFAULT);
    let is_stock = name == DEFAULT && BUILT_IN_LAYOUT.iter().all(|it| is_built_in(sources, it));
    // The built-in layout only prints the content. So it is given marks in its place, and the content
    // is then written straight into it. A template would copy a long page twice.
    let marks = || ([HEADING_MARK, BODY_MARK].concat(), HEADING_MARK.len());
    let (content, after_title) = if is_stock { marks() } else { content_after(String::new()) };
    let mut html = layout.apply(name, content, after_title);
    let alternates =
        (&**output != NOT_FOUND).then(|| languages::alternates(&sources.config, root, output));
    head::complete(&mut html, alternates.unwrap_or_default(), root, &page.html, brand);
    if is_stock {
        let (before, after) = html.rsplit_once(BODY_MARK).unwrap_or((&html, ""));
        let (before, between) = before.rsplit_once(HEADING_MARK).unwrap_or((before, ""));
        let mut start = String::with_capacity(html.len() + page.html.room);
        start += before;
        let (mut whole, after_title) = content_after(start);
        if !between.is_empty() {
            whole.insert_str(after_title, between);
        }
        html = whole + after;
    }
    Some(in_direction(sources, html))
}

/// `404.html` for a site that has no `404.md`. A layout is given all that it gets of any other page.
pub fn not_found(sources: &Arc<Sources>, site_index: &SiteIndex, output: &SitePath) -> String {
    let (config, root) = (&sources.config, sources.config.base_path());
    let page = &Scanned {
        outline: Arc::new(Outline { is_generated: true, ..Outline::default() }),
        facts: PageFacts {
            source: config.src.join(output),
            output: output.clone(),
            title: say!(config.words, "not-found-title"),
            release: sources.product.catalog().latest.clone(),
            ..PageFacts::default()
        },
        frame: Frame { html_meta: vec![("robots".into(), "noindex".into())], ..Frame::default() },
        ..Scanned::default()
    };
    let (context, urls) = (&sources.context(page.facts.clone()), &Urls::Under(root));
    let names = || context.value([("root", root.into())]);
    let content = sources.engine.render(Job::Layout("partials/not-found.html", 0), names);
    let content = or_report(content, crate::site::settings).unwrap_or_default().into_string();
    let after_title = content.find("</h1>").map_or(0, |at| at + "</h1>".len());
    let brand = Brand::of(sources, site_index);
    let layout = Layout { sources, site_index, context, page, urls, root, brand: brand.as_ref() };
    let apply = || layout.apply(NOT_FOUND, content, after_title);
    // A site's `page.html` may need what only its written pages have, such as front matter. This
    // page then has the built-in layout. The other pages report a layout that is broken.
    let mut html = if is_built_in(sources, NOT_FOUND) { memo::discard(apply) } else { apply() };
    head::complete(&mut html, String::new(), root, &page.html, layout.brand);
    in_direction(sources, html)
}

fn in_direction(sources: &Sources, page: String) -> String {
    if direction_of(&sources.config.language) == "rtl" { direction::marked(&page) } else { page }
}

fn is_built_in(sources: &Sources, name: &str) -> bool {
    matches!(sources.engine.templates.get(name), Ok(Some(template)) if template.is_built_in)
}

fn without_layout(content: &Value) -> String {
    format!(
        "<!doctype html><html><meta charset=\"utf-8\"><body><article>{content}</article></body></html>"
    )
}

/// The templates that `layout: NAME` may mean.
pub(super) fn candidates(name: &str) -> [String; 3] {
    [format!("{name}.html"), name.to_owned(), format!("layouts/{name}.html")]
}

fn find(sources: &Sources, name: &str) -> Result<String, Problem> {
    let templates = &sources.engine.templates;
    for candidate in candidates(name) {
        if templates.get(&candidate)?.is_some() {
            return Ok(candidate);
        }
    }
    Err(templates.missing(&format!("{}.html", name.trim_end_matches(".html"))))
}

struct Layout<'a> {
    sources: &'a Arc<Sources>,
    site_index: &'a SiteIndex,
    context: &'a Context,
    page: &'a Scanned,
    urls: &'a Urls<'a>,
    root: &'a str,
    brand: Option<&'a Brand<'a>>,
}

impl Layout<'_> {
    /// The page in the layout `name`.
    fn apply(&self, name: &str, content: String, after_title: usize) -> String {
        let (room, content) = (content.len() + FRAME_BYTES, Value::from_safe_string(content));
        let render = |name: &str| {
            let names = || self.names(&content, after_title);
            let rendered = self.sources.engine.render(Job::Layout(name, room), names);
            or_report(rendered, || Span::start_of(&self.page.facts.source))
        };
        // The preview still shows a page whose layout is broken.
        let html = [name, "built-in/page.html"].into_iter().find_map(render);
        html.map_or_else(|| without_layout(&content), |html| html.into_string())
    }

    fn names(&self, content: &Value, after_title: usize) -> Value {
        let (page, config) = (self.page, &self.sources.config);
        let navigation = self.site_index.navigation(&page.facts.output);
        let edit_url = config.edit_url_template.as_ref().filter(|_| !page.outline.is_generated);
        let open = navigation.levels.iter().filter_map(|level| level.entries().nth(level.open?));
        let ancestors = open.clone().take(open.count().saturating_sub(1));
        let own_page =
            page.release().and_then(|release| self.site_index.release_page(self.sources, release));
        let (is_own, is_draft) =
            (own_page.is_some_and(|own| own.is_all_of(&page.facts.output)), page.outline.is_draft);
        let banners = (is_draft || page.release().is_some()).then(|| {
            Excerpts::new(self.sources, self.site_index, page.release(), self.root)
                .banners(is_own, is_draft)
        });
        let PageFacts { source, output, .. } = &page.facts;
        let site_url = config.url.as_ref().filter(|_| &**output != NOT_FOUND);
        let meta = |(name, content): &(String, String)| {
            Value::from_pairs([("name", name), ("content", content)])
        };
        let fields = vec![
            ("toc", contents_value(&page.headings)),
            ("outline", outline_value(&page.headings)),
            ("html_meta", page.frame.html_meta.iter().map(meta).collect()),
            ("edit_url", edit_url.map(|url| url.replace("{path}", &source.url())).into()),
            ("canonical", site_url.map(|url| format!("{url}{}", output.url())).into()),
            ("reading_time", page.minutes.into()),
            ("draft", is_draft.into()),
            ("banners", Value::from_safe_string(banners.unwrap_or_default())),
            ("has_release", page.release().is_some().into()),
            ("is_release_page", is_own.into()),
            ("notices", page.release().map(|release| self.release_notices(release)).into()),
        ];
        let in_other_languages =
            if &**output == NOT_FOUND { &SitePath::new("index.html") } else { output };
        self.context.value([
            ("languages", languages::switch(config, self.root, in_other_languages)),
            ("page", with_content(self.context.page_value(fields), content.clone(), after_title)),
            ("root", self.root.into()),
            ("theme", self.brand.map(|brand| brand.value(self.root)).into()),
            ("nav", sidebar(self.urls, &navigation.levels)),
            ("breadcrumbs", ancestors.map(|entry| self.link(entry)).collect()),
            ("previous", navigation.previous.as_ref().map(|entry| self.link(entry)).into()),
            ("next", navigation.next.as_ref().map(|entry| self.link(entry)).into()),
            ("picker", page.release().iter().flat_map(|own| self.picker(own)).collect()),
            ("feed", [self.root, &self.sources.product.url(), "feed.xml"].concat().into()),
            ("has_feed", has_feed(config, &self.sources.product.catalog()).into()),
        ])
    }

    fn link(&self, entry: &NavEntry) -> Value {
        let (title, url) = (Value::from(&entry.title), self.urls.entry(entry).into());
        Value::from_pairs([("title", title), ("url", url)])
    }

    fn picker(&self, own: &Release) -> Vec<Value> {
        let catalog = self.sources.product.catalog();
        let at = catalog.shown().position(|release| release.version == own.version).unwrap_or(0);
        let last_start = catalog.shown().count().saturating_sub(MOST_PICKED);
        let start = at.saturating_sub(MOST_PICKED / 2).min(last_start);
        let is_latest = |release: &Release| {
            catalog.latest.as_ref().is_some_and(|latest| latest.version == release.version)
        };
        let listed = catalog.shown().enumerate().filter(|(at, release)| {
            (start..start + MOST_PICKED).contains(at) || is_latest(release)
        });
        let lifecycle = self.sources.product.lifecycle();
        let item = |(_, release): (usize, &Arc<Release>)| {
            let line = lifecycle.of(release);
            let newer = line.and_then(|it| it.newest.as_ref()).filter(|it| **it > release.version);
            let page = self.site_index.release_page(self.sources, release)?;
            Some(Value::from_pairs([
                ("release", self.context.release_value(release)),
                ("url", (self.urls.to(&page.output) + &page.fragment()).into()),
                ("current", (release.version == own.version).into()),
                ("latest", is_latest(release).into()),
                ("newer_patch", newer.map(|version| &**version).into()),
                ("end", line.and_then(|line| line.end.as_deref()).into()),
            ]))
        };
        listed.filter_map(item).collect()
    }

    /// Why the release was withdrawn, and its corrections, as HTML.
    fn release_notices(&self, release: &Arc<Release>) -> Value {
        let root = self.page.facts.output.to_root();
        let excerpts = Excerpts::new(self.sources, self.site_index, Some(release), &root);
        let html = |prose| Value::from_safe_string(excerpts.prose_html(prose));
        let corrections = release.corrections.iter().map(|c| {
            Value::from_pairs([("date", Value::from(c.date.to_string())), ("html", html(&c.text))])
        });
        Value::from_pairs([
            ("withdrawn", release.withdrawn.as_ref().map(html).into()),
            ("corrections", corrections.collect::<Value>()),
        ])
    }
}
