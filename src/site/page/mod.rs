//! A page's two steps: `scan` needs only its own sources, and `render` needs the site's index.

mod brand;
mod content;
mod direction;
mod excerpt;
mod fill;
mod head;
mod languages;
mod layout;
mod portable;
mod sidebar;

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::Serde;

pub use brand::Brand;
pub use excerpt::{Excerpts, no_site_url};
pub use layout::{not_found, render};
pub use portable::twin;

use crate::base::memo::{report, reported};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::Text;
use crate::document::anchors::{Anchor, Heading, Label, LabelKind};
use crate::document::read::{FrontMatter, PageReader};
use crate::document::write::{PackedHtml, page_html, words};
use crate::document::{Document, Kept, Link};
use crate::input::config::DatasetSpec;
use crate::input::data::Node;
use crate::input::front_matter::DraftMarks;
use crate::input::words::Piece;
use crate::release::{Catalog, Product, Release};
use crate::site::index::{Outline, Resolver, SiteIndex, download_source, linked_files};
use crate::site::search::{self, SearchDocument};
use crate::template::{Context, Job, PageFacts, Sources, Views, typed_list};

const WORDS_PER_MINUTE: usize = 230;
/// A history page's rank in search. Among equal matches the highest rank, from 0 to 9, comes first.
const HISTORY_RANK: u8 = 5;

/// What a page keeps from one build to the next. `None` for a page that is exported: that has no
/// layout, so its banners are put in its text.
pub type Keeps<'a> = Option<&'a Arc<Kept>>;

/// What a page's front matter asks of its layout.
#[derive(Default)]
struct Frame {
    layout: Option<(String, Span)>,
    html_meta: Vec<(String, String)>,
    /// Whether the title comes from front matter, and no heading shows it.
    lacks_heading: bool,
}

/// All that is kept of a page between the two steps.
#[derive(Default)]
pub struct Scanned {
    /// What other pages can know of it.
    pub outline: Arc<Outline>,
    /// Its part of the search index.
    pub search: Arc<[SearchDocument]>,
    /// Where the files that it links to would be published. It is empty in a build that shows drafts.
    pub linked_files: Box<[SitePath]>,
    /// The sources that it includes or loads, and the templates that it runs.
    pub read_files: Box<[SitePath]>,
    facts: PageFacts,
    html: PackedHtml,
    headings: Arc<Vec<Heading>>,
    frame: Frame,
    minutes: usize,
}

impl Scanned {
    /// Its front matter.
    pub fn meta(&self) -> &Node {
        &self.facts.meta
    }

    /// Whether it has a title, as a page does and a fragment of one does not.
    pub fn has_title(&self) -> bool {
        self.frame.lacks_heading || self.headings.iter().any(|heading| heading.level == 1)
    }

    /// Whether it runs the template with this name and path, or has it as its layout.
    pub fn uses_template(&self, name: &str, path: &SitePath) -> bool {
        let is_layout =
            |(own, _): &(String, Span)| layout::candidates(own).iter().any(|it| it == name);
        self.read_files.contains(path) || self.frame.layout.as_ref().is_some_and(is_layout)
    }

    /// Its links, with the entries of its toctrees.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        let entries = self.outline.toctrees.iter().flat_map(|toctree| &toctree.entries);
        self.html.links().chain(entries.map(|entry| &entry.link))
    }

    /// The release that the page names as its own.
    pub fn release(&self) -> Option<&Arc<Release>> {
        self.facts.release.as_ref().filter(|_| self.outline.release.is_some())
    }
}

/// A page as a document, before anything is written of it.
pub struct ReadPage {
    /// What other pages can know of it, but for its sizes, which its HTML gives.
    pub outline: Outline,
    /// Its content.
    pub document: Document,
    /// Its title and its description, among other things.
    pub facts: PageFacts,
    sources: Arc<Sources>,
    context: Context,
    frame: Frame,
    /// `None` for a page that search skips.
    rank: Option<u8>,
}

/// Reads and expands the page at `source`. Only a draft is given the view with drafts.
pub fn read(views: &Views, source: &SitePath, output: &SitePath, kept: Keeps) -> ReadPage {
    let file = views.with_drafts.files.require(source);
    let file = reported(file.map_err(|problem| problem.or_at(Span::start_of(source))));
    let text = file.map(Text::from).unwrap_or_default();
    let marks = DraftMarks::of(&text);
    let is_draft = views.published.products.is_draft_page(source, &marks);
    let sources = if is_draft { &views.with_drafts } else { &views.published };
    let sources = &sources.of(sources.config.product_at(source));
    marks.slip.into_iter().filter(|_| is_draft).for_each(report);
    let (mut front, body) = FrontMatter::take(text);
    let (product, catalog) = (&sources.product, sources.product.catalog());
    let require =
        |name: &Text| reported(catalog.require(name).map_err(|p| p.at(name.whole_span())));
    let asked = front.release.as_ref().and_then(require);
    let own_release = asked.cloned().or_else(|| product.release_of(source));
    let own_release = own_release.as_ref();
    let is_said = |key| front.meta.get(key).is_some();
    if !is_draft && !is_said("draft") && !is_said("release") {
        check_name(sources, source);
    }
    let unknown_version = product
        .version_in_name(source)
        .filter(|_| own_release.is_none() && !is_said("release") && !marks.is_draft);
    let first_heading =
        body.lines().find(|line| !line.trim().is_empty()).and_then(|line| line.strip_prefix("# "));
    let mut facts = PageFacts {
        source: source.clone(),
        output: output.clone(),
        title: front.title.as_deref().or(first_heading).unwrap_or(source.stem()).trim().to_owned(),
        description: front.description.as_deref().map(String::from),
        meta: front.meta.clone(),
        release: own_release.or(catalog.latest.as_ref()).cloned(),
        substitutions: std::mem::take(&mut front.substitutions),
        unknown_version: unknown_version.map(String::from),
    };
    let context = sources.context(facts.clone());
    let plain = |text: &Text| context.substitute_all(text).to_string();
    let translated = |text: &Text| match &sources.config.translation {
        Some(translation) => plain(&translation.plain(text)),
        None => plain(text),
    };
    let banners = kept.is_none().then(|| {
        let own_page = own_release.and_then(|own| sources.product.page_of(&own.version));
        let is_own = own_page.is_some_and(|own| own.is_all_of(output));
        banners(&context, own_release.is_some(), is_own, is_draft, false)
    });
    let reader = PageReader::new(sources, &context, own_release).keeping(kept);
    let document = reader.page(&body, &banners.unwrap_or_default());
    let heading =
        document.headings.iter().find(|heading| heading.level == 1).or(document.headings.first());
    let unnamed = if &**output == "index.html" { &sources.config.title } else { source.stem() };
    let from_heading =
        heading.map(|heading| heading.text.to_string()).filter(|text| !text.is_empty());
    facts.title =
        front.title.as_ref().map(translated).or(from_heading).unwrap_or_else(|| unnamed.to_owned());
    facts.description = front.description.as_ref().map(translated);
    // The layout shows no facts of a release that the page does not name.
    facts.unknown_version = None;
    let outline = Outline {
        weight: front.weight,
        is_draft,
        is_hidden: is_draft && sources.product.keeps_secrets(),
        release: own_release.map(|r| r.version.clone()),
        sections: sections_of_line(product, source),
        ..Outline::default()
    };
    let html_meta = front.html_meta.iter().map(|(name, content)| (name.clone(), plain(content)));
    let frame = Frame {
        lacks_heading: front.title.is_some() && heading.is_none_or(|heading| heading.level > 1),
        html_meta: html_meta.collect(),
        layout: front.layout,
    };
    let rank = front.is_searched.then(|| search_rank(&catalog, own_release));
    ReadPage { frame, rank, ..ReadPage::new(sources, context, facts, outline, document) }
}

/// The ids by which releases lead into the page at `source`, if that is a line's.
fn sections_of_line(product: &Product, source: &SitePath) -> Vec<String> {
    let Some(line) = product.line_of(source) else { return Vec::new() };
    let catalog = product.catalog();
    let own = catalog.all_in(&line);
    own.filter_map(|release| product.page_of(&release.version)?.section.clone()).collect()
}

/// Reports a page whose name holds a draft's version, since only its author knows whose it is.
fn check_name(sources: &Sources, source: &SitePath) {
    let Some(draft) = sources.product.draft_mentioned_by(source) else { return };
    let version = &draft.version;
    let message = format!("this page would be published, and is named for the draft {version}");
    let help = format!("write `release: {version}` in its front matter, or else `draft: false`");
    report(Problem::lint(Code::PageRelease, message).at(Span::start_of(source)).help(help));
}

/// The latest release's pages lead, then those of no release, then the others from new to old.
fn search_rank(catalog: &Catalog, release: Option<&Arc<Release>>) -> u8 {
    let Some(release) = release else { return search::CURRENT_RANK };
    if catalog.latest.as_ref().is_some_and(|latest| latest.version == release.version) {
        return 9;
    }
    let newer = catalog.shown().take(4).take_while(|other| other.version != release.version);
    6 - newer.count() as u8
}

/// Makes the history page of one key, from `history.md.jinja`.
pub fn read_history(
    sources: &Arc<Sources>,
    spec: &DatasetSpec,
    key: &Arc<str>,
    output: &SitePath,
    kept: Keeps,
) -> ReadPage {
    let product = &sources.product;
    let facts = PageFacts {
        source: sources.config.src.join(output),
        output: output.clone(),
        title: key.to_string(),
        release: product.catalog().latest.clone(),
        ..PageFacts::default()
    };
    let context = sources.context(facts.clone());
    let values = || {
        let (notices, renames) = (product.notices(), product.renames(spec));
        let history = product.history(spec, key);
        // The sentence's words, with a version between each two parts.
        let mut stay = vec![String::new()];
        if let Some(own) = product.stay_in(&history) {
            own.each_piece(&sources.config.words, |piece| match piece {
                Piece::Words(words) => stay.last_mut().into_iter().for_each(|it| *it += words),
                Piece::Variable(name) => stay.extend([own.version(name).to_string(), "".into()]),
            });
        }
        let shown = notices.all().filter(|notice| notice.is_shown());
        let about = shown.filter(|notice| notice.affects_key(&spec.name, key, &renames));
        let (issues, breaking): (Vec<_>, Vec<_>) = about.partition(|notice| notice.is_issue);
        context.value([
            ("key", Value::from(key)),
            ("dataset_name", Value::from(&spec.name)),
            ("steps", typed_list(history.iter())),
            ("listed", typed_list(history.iter().filter(|step| step.row.is_some()))),
            ("news", typed_list(history.iter().filter(|step| step.has_news()))),
            ("stay", stay.into()),
            ("issues", Serde(issues).into()),
            ("breaking", Serde(breaking).into()),
        ])
    };
    let text = generate(&context, "history.md.jinja", &spec.span, values);
    let document = PageReader::new(sources, &context, None).keeping(kept).generated(&text);
    let outline = Outline { is_generated: true, ..Outline::default() };
    ReadPage {
        rank: Some(HISTORY_RANK),
        ..ReadPage::new(sources, context, facts, outline, document)
    }
}

/// What a reader must know before relying on a page, which may name a release or be its own page.
fn banners(
    context: &Context,
    has_release: bool,
    is_release_page: bool,
    is_draft: bool,
    in_layout: bool,
) -> Text {
    if !has_release && !is_draft {
        return Text::default();
    }
    let flags = [
        ("has_release", has_release),
        ("is_release_page", is_release_page),
        ("is_draft", is_draft),
        ("in_layout", in_layout),
    ];
    let names = || context.value(flags.map(|(name, flag)| (name, flag.into())));
    generate(context, "banners.md.jinja", &Span::start_of(&context.page().source), names)
}

/// Renders a template that no directive asked for. Its faults are placed at `cause`.
fn generate(page: &Context, template: &str, cause: &Span, names: impl FnOnce() -> Value) -> Text {
    let rendered = or_report(page.render(Job::Named(template), names), || cause.clone());
    rendered.map(|rendered| rendered.into_generated(cause)).unwrap_or_default()
}

/// What a template rendered. If it failed, its problem is placed at `cause` unless it has a place.
pub fn or_report<T>(rendered: Result<T, Option<Problem>>, cause: impl Fn() -> Span) -> Option<T> {
    rendered.map_err(|failure| failure.map(|problem| report(problem.or_at(cause())))).ok()
}

impl ReadPage {
    /// `outline` has what the page's front matter says, and gets the rest from `document`.
    fn new(
        sources: &Arc<Sources>,
        context: Context,
        facts: PageFacts,
        outline: Outline,
        mut document: Document,
    ) -> Self {
        let downloads =
            document.downloads.iter().filter_map(|link| download_source(sources, &context, link));
        let site_wide = |label: &Label| {
            let anchor = Anchor { id: label.id.clone(), title: label.title.clone() };
            let span = (label.kind == LabelKind::Named).then(|| label.span.clone());
            Some((label.site_wide_name()?, anchor, span))
        };
        let mut labels: Vec<_> = document.labels.iter().filter_map(site_wide).collect();
        labels.sort_by(|a, b| a.0.cmp(&b.0));
        let outline = Outline {
            source: facts.source.clone(),
            product: sources.product.position,
            output: facts.output.clone(),
            title: facts.title.as_str().into(),
            downloads: downloads.collect(),
            labels,
            anchors: std::mem::take(&mut document.anchors),
            toctrees: std::mem::take(&mut document.toctrees),
            ..outline
        };
        let (sources, frame) = (sources.clone(), Frame::default());
        Self { outline, document, facts, sources, context, frame, rank: None }
    }

    /// What resolves its links.
    pub fn resolver<'a>(&'a self, sources: &'a Sources, site_index: &'a SiteIndex) -> Resolver<'a> {
        Resolver::new(sources, site_index, &self.context, &self.outline)
    }

    /// Writes its HTML and, `for_search`, its part of the index, and drops its document.
    pub fn scan(self, for_search: bool) -> Scanned {
        let Self { outline, document, facts, context, frame, rank, sources } = self;
        let (html, words) = (page_html(&document), words(&document));
        let spaces = memchr::memchr_iter(b' ', words.text.as_bytes()).count();
        let is_searched = for_search && !outline.is_hidden && &*facts.output != "404.html";
        let rank = rank.filter(|_| is_searched);
        let documents =
            rank.map(|rank| search::documents(&sources, &outline, rank, words, &document));
        Scanned {
            outline: Arc::new(Outline { sizes: html.sizes.clone(), ..outline }),
            search: documents.unwrap_or_default().into(),
            linked_files: linked_files(&sources, &document.files).into(),
            read_files: context.named_files().into_iter().collect(),
            facts,
            html,
            headings: document.headings,
            frame,
            minutes: spaces.div_ceil(WORDS_PER_MINUTE).max(1),
        }
    }
}
