//! The output files that are not pages: JSON, CSV, the feed, redirects and the readers' data.

mod accent;
mod advisories;
mod against;
mod api;
mod calendar;
mod feed;
mod inventory;
mod llms;
mod markdown;
mod reader;
mod reader_entries;
mod reader_notices;
mod redirects;
mod sitemap;
mod styles;
mod typst;
mod words;

use std::sync::Arc;

pub use accent::ACCENT;
pub use against::AGAINST_CODES;
pub(super) use against::is_numbered;
pub use markdown::MarkdownExport;
pub use styles::{SIZES, TOKENS, with_default_tokens};
pub use typst::{BookExport, BookOptions};

use crate::base::path::SitePath;
pub use crate::input::config::redirect_path;
use crate::release::pages::{ReleasePage, has_feed};
use crate::release::{Product, Release, Version};
use crate::site::index::SiteIndex;
use crate::site::output::{
    ADVISORY_FEED, CALENDAR, Content, INVENTORY, LIFECYCLE_JSON, LLMS, NO_JEKYLL,
};
use crate::site::page::{Excerpts, not_found};
use crate::template::Sources;

/// How one of the files is made. It is given the file's path, and gives `None` if there is nothing
/// to publish.
#[derive(Clone)]
pub struct Export(Arc<Make>);

type Make = dyn Fn(&Exporter, &SitePath) -> Option<Content> + Send + Sync;

/// While `book.toml` stays the same, a file's path says how it is made. So two exports for the same
/// path are the same.
impl PartialEq for Export {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Export {
    fn new<C: Into<Vec<u8>>>(
        make: impl Fn(&Exporter, &SitePath) -> Option<C> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |site, path| make(site, path).map(Content::new)))
    }

    /// One of the `[redirects]`.
    pub fn redirect() -> Self {
        Self::new(|site, path| site.redirect(path))
    }

    /// The same file of the product at this position.
    fn of_product(self, product: usize) -> Self {
        Self(Arc::new(move |site, path| {
            self.make(&Exporter { sources: &site.sources.of(product), ..*site }, path)
        }))
    }

    /// The content of the file at `path`.
    pub fn make(&self, site: &Exporter, path: &SitePath) -> Option<Content> {
        self.0(site, path)
    }
}

/// Every file that the releases and the settings call for, except the `[redirects]`.
#[derive(Default)]
pub struct Exports {
    /// Those that no file of the site's own may take the place of.
    pub required: Vec<(SitePath, Export)>,
    /// The others.
    pub defaults: Vec<(SitePath, Export)>,
}

/// Whether one of a product's files is data for programs, which is the same in every language.
pub fn is_api(product: &Product, path: &SitePath) -> bool {
    path.inside(&product.folders.output).is_some_and(|own| own.starts_with("api/"))
}

impl Exports {
    /// Those of a site.
    pub fn of(sources: &Arc<Sources>) -> Self {
        let (config, mut all) = (&sources.config, Self::default());
        let mut default = |path: &str, export| all.defaults.push((SitePath::new(path), export));
        let mut require = |path: &str, export| all.required.push((SitePath::new(path), export));
        default("index.html", Export::new(|site, path| site.home(path)));
        default(
            "404.html",
            Export::new(|site, path| Some(not_found(site.sources, site.site_index, path))),
        );
        default(INVENTORY, Export::new(|site, _| Some(site.inventory())));
        // Without it, GitHub Pages drops the folders whose names start with `_`.
        default(NO_JEKYLL, Export::new(|_, _| Some("")));
        default(SIZES, Export::new(|site, _| site.sizes()));
        default(styles::INLINE_ICONS, Export::new(|_, _| Some(styles::inline_icons())));
        default("_theme/words.js", Export::new(|site, _| Some(site.script_words())));
        default("_theme/words.css", Export::new(|site, _| Some(site.style_words())));
        if let Some(colour) = config.theme.as_ref().and_then(|theme| theme.accent) {
            require(ACCENT, Export::new(move |_, _| Some(accent::stylesheet(colour))));
        }
        if config.llms {
            default(LLMS, Export::new(|site, _| Some(site.llms())));
        }
        if config.url.is_some() && config.translation.is_none() {
            require("sitemap.xml", Export::new(|site, _| site.sitemap(None)));
        }
        for product in sources.products.iter().filter(|product| !product.is_hidden()) {
            let Self { required, defaults } = Self::of_product(product);
            let placed = |(path, export): (SitePath, Export)| {
                (product.folders.output.join(&path), export.of_product(product.position))
            };
            all.required.extend(required.into_iter().map(placed));
            all.defaults.extend(defaults.into_iter().map(placed));
        }
        all
    }

    /// Those of one product, by their paths from its folder.
    fn of_product(product: &Product) -> Self {
        let (config, catalog, mut all) = (&product.config, product.catalog(), Self::default());
        let mut default = |path: &str, export| all.defaults.push((SitePath::new(path), export));
        let mut require = |path: &str, export| all.required.push((SitePath::new(path), export));
        let heads = Arc::new(reader_notices::Heads::default());
        if has_feed(config, &catalog) {
            require("feed.xml", Export::new(|site, _| site.feed()));
        }
        if catalog.latest.as_ref().is_some_and(|it| product.page_of(&it.version).is_some()) {
            require("latest.html", Export::new(|site, path| site.latest(path)));
        }
        if catalog.shown().next().is_some() {
            default(LIFECYCLE_JSON, Export::new(|site, _| Some(site.lifecycle_json())));
            require("api/releases.json", Export::new(|site, _| Some(site.release_list())));
            require("_data/index.js", Export::new(|site, _| Some(site.reader_index())));
            let heads = heads.clone();
            require(
                "_data/overview.js",
                Export::new(move |site, _| Some(site.reader_overview(&heads))),
            );
        }
        if product.lifecycle().has_calendar() {
            default(CALENDAR, Export::new(|site, _| Some(site.calendar())));
        }
        if config.url.is_some() && product.notices().advisories().next().is_some() {
            default(ADVISORY_FEED, Export::new(|site, path| site.advisory_feed(path)));
        }
        for id in product.notices().advisories().map(|issue| issue.id.clone()) {
            default(&format!("api/osv/{id}.json"), Export::new(move |site, _| site.osv(&id)));
        }
        for release in catalog.shown() {
            let (version, heads) = (&release.version, heads.clone());
            let json = of_release(version, |site, release| Some(site.release_json(release)));
            require(&format!("api/releases/{version}.json"), json);
            for (folder, export) in [
                ("facts", of_release(version, |site, it| Some(site.reader_facts(it)))),
                ("changes", of_release(version, |site, it| Some(site.reader_changes(it)))),
                (
                    "notices",
                    of_release(version, move |site, it| Some(site.reader_notices(it, &heads))),
                ),
            ] {
                require(&format!("_data/{folder}/{version}.js"), export);
            }
            for spec in config.datasets.iter().filter(|it| product.dataset(release, it).is_some()) {
                let (path, spec) =
                    (format!("api/releases/{version}/{}.csv", spec.name), spec.clone());
                require(&path, of_release(version, move |site, it| site.dataset_csv(it, &spec)));
            }
        }
        let notices = product.notices().all().filter(|notice| notice.is_shown()).count();
        for part in 0..notices.div_ceil(reader_notices::TEXTS_A_FILE) {
            let texts = Export::new(move |site, _| Some(site.reader_texts(part)));
            require(&format!("_data/texts/{part}.js"), texts);
        }
        for spec in config.datasets.iter().filter(|spec| spec.key.len() == 1) {
            for part in 0..product.keys(spec).len().div_ceil(reader::KEYS_A_FILE) {
                let (path, spec) = (format!("_data/support/{}/{part}.js", spec.name), spec.clone());
                require(&path, Export::new(move |site, _| Some(site.reader_support(&spec, part))));
            }
        }
        all
    }
}

/// A file of one release. The release is looked up when the file is made, since it may have changed.
fn of_release<C: Into<Vec<u8>>>(
    version: &Version,
    make: impl Fn(&Exporter, &Arc<Release>) -> Option<C> + Send + Sync + 'static,
) -> Export {
    let version = version.clone();
    Export::new(move |site, _| make(site, site.sources.product.catalog().get(&version)?))
}

/// Makes the files.
#[derive(Clone, Copy)]
pub struct Exporter<'a> {
    /// The site's files, data and templates.
    pub sources: &'a Arc<Sources>,
    /// What exists, and where links lead.
    pub site_index: &'a SiteIndex,
}

impl Exporter<'_> {
    /// Writes a release's prose apart from any page, with `prefix` before the site's own URLs.
    pub fn excerpts<'e>(&'e self, release: Option<&Arc<Release>>, prefix: &'e str) -> Excerpts<'e> {
        Excerpts::new(self.sources, self.site_index, release, prefix)
    }

    /// The site's address, or nothing.
    pub fn base(&self) -> &str {
        self.sources.config.url.as_deref().unwrap_or_default()
    }

    /// The whole address of an output file, if the site has a `url`.
    fn on_site(&self, output: &SitePath) -> Option<String> {
        Some(format!("{}{}", self.sources.config.url.as_ref()?, output.url()))
    }

    /// The address of the product's folder, or its path if the site has no `url`.
    fn product_base(&self) -> String {
        format!("{}{}", self.base(), self.sources.product.url())
    }

    fn page_of(&self, release: &Release) -> Option<Arc<ReleasePage>> {
        self.site_index.release_page(self.sources, release)
    }
}
