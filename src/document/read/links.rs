//! Links and images. One that stays inside the site is given the places that it starts from, and
//! is resolved once the whole site is known.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::LinkType;

use super::PageReader;
use super::items::{Items, Place};
use crate::base::memo::report;
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::Text;
use crate::document::tree::{Hyperlink, Image, Look, Node};
use crate::document::{Address, Base, Link, LinkKind, is_external};
use crate::input::config::DatasetSpec;
use crate::input::data::YAML_EXTENSIONS;
use crate::input::html::runs_code;
use crate::input::myst::{self, fold_label};
use crate::input::prose::{Home, Prose};
use crate::release::Release;
use crate::release::lints::StaleVersion;
use crate::template::{PageFacts, Part, Sources};

/// What all the links of a page share.
pub(super) struct PageLinks {
    /// The page's source folder.
    pub(super) folder: SitePath,
    /// The bases of a link that is written in the page.
    bases: Arc<[Base]>,
    /// On a draft's page, the draft, and what finds the version before it in an address.
    stale_version: Option<(Arc<Release>, StaleVersion)>,
    /// The links to history pages, by their product's position, their dataset's address and their key.
    histories: foldhash::HashMap<(usize, usize, Arc<str>), Address>,
}

impl PageLinks {
    /// Whether the page is a draft release's, and so is checked for the version before.
    pub(super) fn is_of_draft(&self) -> bool {
        self.stale_version.is_some()
    }

    pub(super) fn new(sources: &Sources, page: &PageFacts) -> Self {
        let stale_version =
            page.release.clone().filter(|release| release.draft).and_then(|draft| {
                let stale = StaleVersion::new(sources.product.catalog().previous(&draft)?, &draft);
                Some((draft, stale))
            });
        let folder = page.source.parent();
        let bases = Arc::new([Base::Folder(folder.clone())]);
        Self { folder, bases, stale_version, histories: Default::default() }
    }
}

/// A link's target, and where it was written.
pub(super) struct Target<'a> {
    /// As it was written.
    pub(super) text: &'a str,
    pub(super) span: Span,
    /// The number of the part that a template has placed there, such as a value's `url`.
    slot: Option<u32>,
    /// The address from a release's data that it is, if no template has printed it.
    data: Option<&'a Prose>,
}

impl<'a> Target<'a> {
    /// The `target` that is spelled at `range` of `text`.
    pub(super) fn at(target: &'a str, text: &'a Text, range: Range<usize>) -> Self {
        let slot = text.slot_at(range.start).map(|slot| slot.number);
        Self { text: target, span: text.span(range), slot, data: None }
    }

    /// A whole argument or option.
    pub(super) fn whole(text: &'a Text) -> Self {
        Self::at(text, text, 0..text.len())
    }
}

/// What the parser says of a link or an image.
pub(super) struct MarkdownLink<'a> {
    pub(super) link_type: LinkType,
    pub(super) target: &'a str,
    pub(super) title: &'a str,
    /// The label of its definition, if it has one.
    pub(super) label: &'a str,
    /// All of it.
    pub(super) range: Range<usize>,
    /// Whether it has no text.
    pub(super) is_empty: bool,
}

impl PageReader {
    /// A link that the site's index must resolve.
    pub(super) fn link(&mut self, kind: LinkKind, target: &Target) -> Link {
        let span = target.span.clone();
        let bases = self.bases(kind, target);
        let is_elsewhere = |via: &Span| via.file != span.file || self.expansion.templates_run > 0;
        let via = self.around.via.clone().filter(is_elsewhere);
        self.document.has_inside_links = true;
        let link = Link { kind, target: target.text.to_owned(), bases, span, via };
        if self.sources.product.keeps_secrets() && link.may_be_to_a_file() {
            self.document.files.push(link.clone());
        }
        if is_external(&link.target) {
            self.document.outside_links.push(link.clone());
        }
        link
    }

    /// A link that relbook makes, to the first of `targets` that exists. They have spaces between.
    pub(super) fn first_of(&mut self, targets: String) -> Address {
        self.document.has_inside_links = true;
        let (bases, span) = (self.links.bases.clone(), self.around.via.clone().unwrap_or_default());
        Address::Inside(Arc::new(Link::new(LinkKind::FirstOf, targets, bases, span)))
    }

    /// The link to a key's history page. A page's tables name each key many times.
    pub(super) fn history_link(&mut self, spec: &DatasetSpec, key: &Arc<str>) -> Address {
        let name = (self.sources.product.position, std::ptr::from_ref(spec).addr(), key.clone());
        if let Some(known) = self.links.histories.get(&name) {
            return known.clone();
        }
        let address =
            self.first_of(["/", &self.sources.product.history_path(spec, key).url()].concat());
        self.links.histories.insert(name, address.clone());
        address
    }

    /// Where a target points: out of the site as it is, or to a link that is resolved later.
    pub(super) fn address(&mut self, kind: LinkKind, target: &Target) -> Address {
        if self.around.prose.is_some() && !self.check_address_in_prose(kind, target) {
            return Address::Outside("#".into());
        }
        let takes_schemes = matches!(kind, LinkKind::Any | LinkKind::File | LinkKind::Download);
        if takes_schemes && is_external(target.text) && !self.has_own_scheme(target.text) {
            self.check_version_in(target);
            check_scheme(target);
            let span =
                self.prose_of(target).map_or_else(|| target.span.clone(), |url| url.whole_span());
            let link = Link::new(LinkKind::Any, target.text, self.links.bases.clone(), span);
            self.document.outside_links.push(link);
            return Address::Outside(target.text.into());
        }
        let link = self.link(kind, target);
        let data_folders = [self.sources.config.data_dir.name(), "/data/"];
        if kind == LinkKind::Download || data_folders.iter().any(|name| target.text.contains(name))
        {
            self.document.downloads.push(link.clone());
        }
        Address::Inside(Arc::new(link))
    }

    /// Where an address from a release's data points, such as a value's `url`.
    pub fn data_address(&mut self, url: &Prose) -> Address {
        let target = Target { text: url, span: url.whole_span(), slot: None, data: Some(url) };
        self.address(LinkKind::Any, &target)
    }

    /// The value of a release's data that a target is.
    fn prose_of(&self, target: &Target) -> Option<Prose> {
        match target.slot.and_then(|number| self.context.part(number)).as_deref() {
            Some(Part::Prose(prose)) => Some(prose.clone()),
            _ => target.data.cloned(),
        }
    }

    /// Whether a target starts with a scheme of MyST's, or with the name of one of `[projects]`.
    fn has_own_scheme(&self, target: &str) -> bool {
        let scheme = target.split_once(':').map_or("", |(scheme, _)| scheme);
        matches!(scheme, "project" | "path" | "inv")
            || self.sources.config.projects.contains_key(scheme)
    }

    /// Reports what is wrong with an address in release data, and says whether it may be published.
    fn check_address_in_prose(&self, kind: LinkKind, target: &Target) -> bool {
        if !myst::substitutions(target.text, &[]).is_empty() {
            report(unfilled_address(target.span.clone()).help("write the address in full"));
        }
        let is_harmful = kind != LinkKind::File && runs_code(target.text);
        if is_harmful {
            let message = "this address would run code in the reader's browser, and is left out";
            let problem = Problem::warning(Code::Url, message).at(target.span.clone());
            report(problem.help("link to a web address or to a page of the site"));
        }
        !is_harmful
    }

    /// What finds the version before the draft's, unless the text here is right to name it, as an
    /// older release's data is. The draft's own datasets are checked as files.
    fn stale_version_at(&self, span: &Span) -> Option<&StaleVersion> {
        let (draft, stale) = self.links.stale_version.as_ref()?;
        let is_older =
            |home: &Home| !home.is_notice && home.release.as_deref() != Some(&*draft.version);
        let is_exempt = span.file.parent() == draft.folder
            || self.around.via.as_ref() == Some(span)
            || self.around.prose.as_ref().is_some_and(|prose| is_older(prose.home()));
        (!is_exempt).then_some(stale)
    }

    fn check_version_in(&self, target: &Target) {
        let stale = self.stale_version_at(&target.span).filter(|_| self.prose_of(target).is_none());
        if let Some(problem) = stale.and_then(|stale| stale.in_url(target.text)) {
            report(problem.at(target.span.clone()));
        }
    }

    /// On a draft's page, reports where a block of code holds the version before. A notice's code
    /// is about the release that had the issue.
    pub(super) fn check_version_in_code(&self, code: &Text) {
        let is_notice = self.around.prose.as_ref().is_some_and(|prose| prose.home().is_notice);
        if let Some(stale) = self.stale_version_at(&code.whole_span()).filter(|_| !is_notice) {
            stale.in_code(code);
        }
    }

    fn bases(&self, kind: LinkKind, target: &Target) -> Arc<[Base]> {
        let included = match (kind, &self.around.relative_docs) {
            (LinkKind::File, _) => self.around.relative_images.as_ref(),
            (_, Some((folder, start))) if target.text.starts_with(start) => Some(folder),
            _ => None,
        };
        let page = || Base::Folder(included.unwrap_or(&self.links.folder).clone());
        if let Some(prose) = self.prose_of(target).as_ref().or(self.around.prose.as_ref()) {
            return self.bases_of_prose(prose, page());
        }
        match self.release_of_data_file(&target.span.file) {
            Some(release) => Arc::new([page(), release]),
            None if included.is_some() => Arc::new([page()]),
            None => self.links.bases.clone(),
        }
    }

    /// Prose is written for its release's page, and is shown on others too. A notice is written
    /// for every release that lists it.
    fn bases_of_prose(&self, prose: &Prose, page: Base) -> Arc<[Base]> {
        let (home, product) = (prose.home(), self.sources.products.at(&prose.home().path));
        let page_of = |version: &str| Base::ReleasePage(product.position, version.into());
        let own = home.release.as_deref().map(page_of);
        if !home.is_notice {
            return own.into_iter().chain([page]).collect();
        }
        let is_own_product = product.position == self.sources.product.position;
        let listing = self.around.release.as_deref().filter(|_| is_own_product).map(page_of);
        let latest = product.catalog().latest.as_ref().map(|latest| page_of(&latest.version));
        [listing, own, Some(page), latest].into_iter().flatten().collect()
    }

    /// For data that a template printed as a plain string, the page of the release that holds it.
    fn release_of_data_file(&self, file: &SitePath) -> Option<Base> {
        let config = &self.sources.config;
        if file.inside(&config.data_dir).is_none() || !file.has_extension(YAML_EXTENSIONS) {
            return None;
        }
        let product = self.sources.products.at(file);
        let catalog = product.catalog();
        let release = catalog.owning(file).or(catalog.latest.as_ref())?;
        Some(Base::ReleasePage(product.position, Arc::from(&*release.version)))
    }

    /// Where a link's target is written: in its definition, in its angle brackets, or after its
    /// text. Call it once the text has been read.
    fn target_of<'a>(&self, link: &MarkdownLink<'a>, items: &Items<'a>) -> Target<'a> {
        let (text, Range { start, end }) = (items.text, link.range.clone());
        let target_start = match link.link_type {
            LinkType::Autolink | LinkType::Email => start + 1,
            LinkType::Inline => {
                let text_end = if link.is_empty { start } else { items.end_of_content() };
                let after = text.get(text_end..end).and_then(|rest| rest.split_once("]("));
                after.map_or(start, |(_, rest)| {
                    end - rest.trim_start().trim_start_matches('<').len()
                })
            }
            _ => {
                let own = items.links.get(&fold_label(link.label));
                let definition = own.or_else(|| self.definitions.link(link.label));
                let span = definition.map_or_else(|| text.span(start..end), |it| it.span.clone());
                return Target { text: link.target, span, slot: None, data: None };
            }
        };
        Target::at(link.target, text, target_start..end.min(target_start + link.target.len()))
    }

    /// Reads the text of a link that was just opened. One that has none takes its target's title.
    pub(super) fn hyperlink(
        &mut self,
        link: &MarkdownLink,
        items: &mut Items,
        place: Place,
    ) -> Node {
        let mut children = self.children(items, place);
        let is_autolink = link.link_type == LinkType::Autolink;
        let is_typed_in_prose = is_autolink && self.is_prose(items.text, link.range.start);
        if is_typed_in_prose && !self.is_address(link.target) {
            return Node::text(format!("<{}>", link.target));
        }
        let target = self.target_of(link, items);
        let address = match link.link_type {
            LinkType::Email => Address::Outside(format!("mailto:{}", link.target)),
            _ => self.address(LinkKind::Any, &target),
        };
        let is_named = ["project:", "inv:"].iter().any(|scheme| link.target.starts_with(scheme));
        match &address {
            Address::Outside(url) if !is_autolink => check_is_followed(url, &target.span),
            Address::Inside(inside) if link.is_empty || (is_autolink && is_named) => {
                children = vec![Node::TitleOf(inside.clone())]
            }
            _ => {}
        }
        Hyperlink::titled(address, link.title, children)
    }

    /// To CommonMark, `<std::vector>` and `<host:port>` are addresses too.
    fn is_address(&self, target: &str) -> bool {
        let is_known = ["mailto:", "tel:", "gh-"].iter().any(|start| target.starts_with(start));
        target.contains("://") || is_known || self.has_own_scheme(target)
    }

    /// The image whose file a directive names.
    pub(super) fn image(&mut self, file: &Text, alt: Option<&Text>, look: Look) -> Node {
        let source = self.address(LinkKind::File, &Target::whole(file));
        let alt = alt.map(|alt| self.translated(alt)).unwrap_or_default();
        Node::Image(Box::new(Image { source, alt, title: String::new(), look }))
    }

    /// `node` inside a link, if a directive gives a `target` for it.
    pub(super) fn linked(&mut self, node: Node, target: Option<&Text>) -> Node {
        let Some(target) = target else { return node };
        Hyperlink::node(self.address(LinkKind::Any, &Target::whole(target)), vec![node])
    }

    /// Reads the words of an image that was just opened.
    pub(super) fn markdown_image(&mut self, link: &MarkdownLink, items: &mut Items) -> Node {
        let (alt, title) = (items.skip_element(), link.title.into());
        let source = self.address(LinkKind::File, &self.target_of(link, items));
        Node::Image(Box::new(Image { source, alt, title, look: Look::default() }))
    }
}

/// A Sphinx project may turn `gh-issue:12` and its kin into addresses. No browser can follow them.
fn check_scheme(target: &Target) {
    if target.text.starts_with("gh-") {
        let message = format!("`{}` would be published as it is, and lead nowhere", target.text);
        let problem = Problem::lint(Code::UnreadSyntax, message).at(target.span.clone());
        report(problem.help("write the whole address"));
    }
}

/// Reports `name:rest` where no browser knows the name, as in a slip for one of `[projects]`.
fn check_is_followed(url: &str, span: &Span) {
    const KNOWN: &[&str] = &[
        "mailto",
        "tel",
        "sms",
        "callto",
        "sip",
        "skype",
        "xmpp",
        "matrix",
        "irc",
        "news",
        "geo",
        "magnet",
        "urn",
        "data",
        "blob",
        "about",
        "javascript",
        "view-source",
        "vscode",
    ];
    let Some((scheme, rest)) = url.split_once(':') else { return };
    let is_known = KNOWN.contains(&&*scheme.to_lowercase()) || scheme.starts_with("ms-");
    if !is_known && !rest.starts_with('/') && !scheme.starts_with("gh-") && !scheme.contains('/') {
        let problem = Problem::lint(Code::DeadLink, format!("no browser can follow `{url}`"));
        let help = format!("write the whole address, or add `{scheme}` to [projects] in book.toml");
        report(problem.at(span.clone()).help(help));
    }
}

/// The problem of an address that would be published with its braces.
pub(super) fn unfilled_address(span: Span) -> Problem {
    Problem::lint(Code::UnfilledAddress, "the `{{ }}` in this address is not filled in").at(span)
}
