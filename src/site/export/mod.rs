//! The output files that are not pages: JSON, CSV, the feed, redirects and the readers' data.

mod against;
mod api;
mod feed;
mod inventory;
mod llms;
mod markdown;
mod reader;
mod reader_notices;
mod redirects;
mod sitemap;
mod styles;
mod words;

use std::sync::Arc;

pub use against::AGAINST_CODES;
pub use markdown::MarkdownExport;
pub use styles::SIZES;

use crate::base::path::SitePath;
pub use crate::input::config::redirect_path;
use crate::release::pages::has_feed;
use crate::release::{Release, Version};
use crate::site::index::SiteIndex;
use crate::site::output::{Content, INVENTORY, LIFECYCLE_JSON, LLMS, NO_JEKYLL};
use crate::site::page::Excerpts;
use crate::template::Sources;

/// One of the files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Export {
    /// `api/releases.json`.
    ReleaseList,
    /// `api/lifecycle.json`.
    Lifecycle,
    /// The history page of a renamed key, which leads to this one.
    Renamed(SitePath),
    /// `api/releases/V.json`.
    Release(Version),
    /// `api/releases/V/DATASET.csv`.
    Csv(Version, String),
    /// `_data/index.js`.
    ReaderIndex,
    /// `_data/facts/V.js`.
    ReaderFacts(Version),
    /// `_data/changes/V.js`.
    ReaderChanges(Version),
    /// `objects.inv`.
    Inventory,
    /// `llms.txt`.
    Llms,
    /// `_data/notices/V.js`.
    ReaderNotices(Version),
    /// `_data/texts/N.js`.
    ReaderTexts(usize),
    /// `_data/support/DATASET/N.js`.
    ReaderSupport(String, usize),
    /// `_data/overview.js`.
    ReaderOverview,
    /// `feed.xml`.
    Feed,
    /// `sitemap.xml` or, with a number, one of its parts.
    Sitemap(Option<usize>),
    /// `.nojekyll`, without which GitHub Pages drops the folders whose names start with `_`.
    NoJekyll,
    /// `_theme/sizes.css`.
    Sizes,
    /// `_theme/icons.css`.
    InlineIcons,
    /// `_theme/words.js`.
    ScriptWords,
    /// `_theme/words.css`.
    StyleWords,
    /// `latest.html`, which leads to the latest release's page.
    Latest,
    /// One of the `[redirects]`.
    Redirect,
    /// `404.html`.
    NotFound,
    /// Leads to the first page, in a site that has no `index.md`.
    Home,
}

impl Export {
    /// Every file that the releases and the settings call for, except the `[redirects]`.
    pub fn all(sources: &Sources) -> Vec<(SitePath, Self)> {
        let (config, product) = (&sources.config, &sources.product);
        let catalog = product.catalog();
        let has_releases = catalog.shown().next().is_some();
        let has_latest_page = catalog
            .latest
            .as_ref()
            .is_some_and(|latest| product.page_of(&latest.version).is_some());
        let fixed = [
            ("api/releases.json", Self::ReleaseList, has_releases),
            (LIFECYCLE_JSON, Self::Lifecycle, has_releases),
            ("_data/index.js", Self::ReaderIndex, has_releases),
            ("_data/overview.js", Self::ReaderOverview, has_releases),
            ("feed.xml", Self::Feed, has_feed(config, &catalog)),
            ("sitemap.xml", Self::Sitemap(None), config.url.is_some()),
            ("latest.html", Self::Latest, has_latest_page),
            (INVENTORY, Self::Inventory, true),
            (LLMS, Self::Llms, config.llms),
            ("404.html", Self::NotFound, true),
            (NO_JEKYLL, Self::NoJekyll, true),
            (SIZES, Self::Sizes, true),
            (styles::INLINE_ICONS, Self::InlineIcons, true),
            ("_theme/words.js", Self::ScriptWords, true),
            ("_theme/words.css", Self::StyleWords, true),
        ];
        let mut all: Vec<(String, Self)> = fixed
            .into_iter()
            .filter(|file| file.2)
            .map(|(path, export, _)| (path.into(), export))
            .collect();
        for release in catalog.shown() {
            let version = || release.version.clone();
            all.push((format!("api/releases/{}.json", version()), Self::Release(version())));
            all.push((format!("_data/facts/{}.js", version()), Self::ReaderFacts(version())));
            all.push((format!("_data/changes/{}.js", version()), Self::ReaderChanges(version())));
            all.push((format!("_data/notices/{}.js", version()), Self::ReaderNotices(version())));
            for spec in
                config.datasets.iter().filter(|spec| product.dataset(release, spec).is_some())
            {
                all.push((
                    format!("api/releases/{}/{}.csv", version(), spec.name),
                    Self::Csv(version(), spec.name.clone()),
                ));
            }
        }
        let notices = product.notices().all().filter(|notice| notice.is_shown()).count();
        for part in 0..notices.div_ceil(reader_notices::TEXTS_A_FILE) {
            all.push((format!("_data/texts/{part}.js"), Self::ReaderTexts(part)));
        }
        for spec in config.datasets.iter().filter(|spec| spec.key.len() == 1) {
            for part in 0..product.keys(spec).len().div_ceil(reader::KEYS_A_FILE) {
                let path = format!("_data/support/{}/{part}.js", spec.name);
                all.push((path, Self::ReaderSupport(spec.name.clone(), part)));
            }
        }
        all.into_iter().map(|(path, export)| (SitePath::new(path), export)).collect()
    }

    /// Whether a file of the site's own may take its place.
    pub fn is_default(&self) -> bool {
        matches!(
            self,
            Self::NotFound
                | Self::Home
                | Self::Lifecycle
                | Self::Inventory
                | Self::Llms
                | Self::Renamed(_)
                | Self::NoJekyll
                | Self::Sitemap(Some(_))
                | Self::Sizes
                | Self::InlineIcons
                | Self::ScriptWords
                | Self::StyleWords
        )
    }
}

/// Makes the files.
pub struct Exporter<'a> {
    /// The site's files, data and templates.
    pub sources: &'a Arc<Sources>,
    /// What exists, and where links lead.
    pub site_index: &'a SiteIndex,
}

impl Exporter<'_> {
    /// The content of the file at `output`; `None` if there is nothing to publish.
    pub fn make(&self, export: &Export, output: &SitePath) -> Option<Content> {
        let catalog = self.sources.product.catalog();
        Some(match export {
            Export::ReleaseList => self.release_list().into(),
            Export::Lifecycle => self.lifecycle_json().into(),
            Export::Renamed(page) => self.redirect_to(output, page, "")?.into(),
            Export::Release(version) => self.release_json(catalog.get(version)?).into(),
            Export::Csv(version, name) => Content::Made(
                self.dataset_csv(catalog.get(version)?, self.sources.config.dataset(name)?)?.into(),
            ),
            Export::ReaderIndex => Content::Made(self.reader_index()),
            Export::ReaderFacts(version) => Content::Made(self.reader_facts(catalog.get(version)?)),
            Export::ReaderChanges(version) => {
                Content::Made(self.reader_changes(catalog.get(version)?))
            }
            Export::Inventory => Content::Made(self.inventory().into()),
            Export::Llms => self.llms().into(),
            Export::ReaderNotices(version) => {
                Content::Made(self.reader_notices(catalog.get(version)?))
            }
            Export::ReaderTexts(part) => Content::Made(self.reader_texts(*part)),
            Export::ReaderSupport(name, part) => {
                Content::Made(self.reader_support(self.sources.config.dataset(name)?, *part))
            }
            Export::ReaderOverview => Content::Made(self.reader_overview()),
            Export::Feed => self.feed()?.into(),
            Export::Sitemap(part) => self.sitemap(*part)?.into(),
            Export::NoJekyll => String::new().into(),
            Export::Sizes => self.sizes()?.into(),
            Export::InlineIcons => styles::inline_icons().into(),
            Export::ScriptWords => self.script_words().into(),
            Export::StyleWords => self.style_words().into(),
            Export::Latest => {
                self.redirect_to(output, &self.page_of(catalog.latest.as_ref()?)?, "")?.into()
            }
            Export::Redirect => self.redirect(output)?.into(),
            Export::NotFound => self.not_found(output)?.into(),
            Export::Home => {
                let navigation = self.site_index.navigation(output);
                self.redirect_to(output, &navigation.levels.first()?.entries().first()?.link, "")?
                    .into()
            }
        })
    }

    /// Writes a release's prose apart from any page, with `prefix` before the site's own URLs.
    pub fn excerpts<'e>(&'e self, release: Option<&Arc<Release>>, prefix: &'e str) -> Excerpts<'e> {
        Excerpts::new(self.sources, self.site_index, release, prefix)
    }

    /// The site's address, or nothing.
    pub fn base(&self) -> &str {
        self.sources.config.url.as_deref().unwrap_or_default()
    }

    fn page_of(&self, release: &Release) -> Option<SitePath> {
        self.site_index.release_page(self.sources, release)
    }
}
