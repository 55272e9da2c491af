//! Decides which files the output has, and what makes each of them.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::base::files::{Files, Listing, ReadError};
use crate::base::memo::{self, report, reported};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::site::settings;

use crate::input::config::{Config, STATIC_DIR, redirect_path};
use crate::input::theme;
use crate::release::{pages, share_history};
use crate::site::export::{Export, Exports, is_api};
use crate::site::output::{HTACCESS, NO_JEKYLL, WELL_KNOWN};
use crate::site::page::{self, Keeps, ReadPage};
use crate::site::search;
use crate::template::{Sources, Views};

/// What an output file is made from.
#[derive(Clone, PartialEq)]
pub(super) enum Maker {
    /// The Markdown page at this path.
    Page(SitePath),
    /// The history page of a key: its product's position, its dataset's name, and the key.
    History(usize, String, Arc<str>),
    /// The page that this makes, as Markdown.
    Twin(Box<Maker>),
    /// The file at this path, as it is.
    Copy(SitePath),
    /// A file of a draft that is left out. It is not published, but the draft may link to it.
    Withheld(SitePath),
    /// A static file of the built-in theme.
    BuiltIn(&'static [u8]),
    /// Something that is worked out from the site, such as JSON, the feed or a redirect.
    Export(Export),
    /// A file that a translation links to, and only its source publishes.
    OfSource,
    /// The history page of a renamed key, which leads to this one.
    Renamed(SitePath),
}

impl Maker {
    /// For a file that is no page.
    fn copy(sources: &Sources, source: &SitePath) -> Self {
        match sources.products.secret_of(source) {
            Some(_) => Self::Withheld(source.clone()),
            None => Self::Copy(source.clone()),
        }
    }

    /// Reads the page at `output`; `None` if this makes no page.
    pub(super) fn read(&self, views: &Views, output: &SitePath, kept: Keeps) -> Option<ReadPage> {
        match self {
            Self::Page(source) => Some(page::read(views, source, output, kept)),
            Self::History(product, dataset, key) => {
                let spec = views.published.config.dataset(dataset)?;
                Some(page::read_history(&views.published.of(*product), spec, key, output, kept))
            }
            _ => None,
        }
    }

    /// Whether it makes a page, written or generated.
    pub(super) fn is_page(&self) -> bool {
        matches!(self, Self::Page(_) | Self::History(..))
    }
}

/// Output files and their makers. No two of its paths clash, even where case does not count.
#[derive(Default)]
pub(super) struct Plan {
    /// Each output path, and what makes it.
    pub files: Vec<(SitePath, Maker)>,
    /// The plan that this one adds to.
    earlier: Option<Arc<Plan>>,
    /// The folders in which it can have nothing.
    reserved: Vec<SitePath>,
    /// Each file's and folder's path in lower case: its spelling, whether it is a file, and its cause.
    claims: HashMap<String, (SitePath, bool, Span)>,
}

impl Plan {
    fn new(config: &Config) -> Self {
        let languages = config.translated_languages().iter().map(|it| it.folder.clone());
        let own = [search::FOLDER, crate::site::index::DOWNLOADS].map(SitePath::new);
        Self { reserved: own.into_iter().chain(languages).collect(), ..Self::default() }
    }

    /// The pages and files under `src` and `static`.
    pub(super) fn authored(sources: &Sources) -> Self {
        let config = &sources.config;
        let mut plan = Self::new(config);
        let (listing, mut problems) = memo::capture(|| sources.files.walk(&config.src));
        // Nothing is lost with a dead link that is excluded.
        problems.retain(|problem| {
            problem.code != Code::Symlink
                || problem.span.as_ref().is_none_or(|span| pages::is_published(config, &span.file))
        });
        memo::replay(&problems);
        for source in listing.files.iter().filter(|source| pages::is_published(config, source)) {
            let maker = match pages::is_page(source) {
                true => Maker::Page(source.clone()),
                false => Maker::copy(sources, source),
            };
            if matches!(maker, Maker::Copy(_)) {
                check_is_not_for_another_tool(source, &listing);
            }
            plan.add(pages::output_path(config, source, &listing), maker, Span::start_of(source));
        }
        if plan.pages() == 0 {
            let problem =
                Problem::error(Code::NoPages, format!("there is no page in `{}`", config.src));
            let help = format!("write {}, or set `src` under [book]", config.src.join("index.md"));
            report(problem.at(settings()).help(help));
        }
        for source in &static_files(&sources.files) {
            let output = SitePath::new(source.inside(STATIC_DIR).unwrap_or(source));
            plan.add(output, Maker::copy(sources, source), Span::start_of(source));
        }
        plan
    }

    /// What relbook adds to the `authored` files.
    pub(super) fn generated(sources: &Arc<Sources>, authored: Arc<Self>) -> Self {
        let config = &sources.config;
        let mut plan = Self { earlier: Some(authored.clone()), ..Self::new(config) };
        for (path, bytes) in theme::files(&theme::STATIC) {
            plan.add_default(SitePath::new(path), Maker::BuiltIn(bytes));
        }
        for (old, _) in &config.redirects {
            if let Some(path) = reported(redirect_path(old)) {
                plan.add(path, Maker::Export(Export::redirect()), old.span.clone());
            }
        }
        // The datasets report their own problems.
        let Exports { required, defaults } = memo::discard(|| Exports::of(sources));
        let maker = |path: &SitePath, export| match config.translation {
            Some(_) if sources.products.iter().any(|it| is_api(it, path)) => Maker::OfSource,
            _ => Maker::Export(export),
        };
        for (path, export) in required {
            plan.add(path.clone(), maker(&path, export), settings());
        }
        for (path, export) in defaults {
            plan.add_default(path.clone(), maker(&path, export));
        }
        for product in sources.products.iter() {
            for spec in config.datasets.iter().filter(|spec| spec.pages) {
                let path = |key: &str| product.history_path(spec, key);
                for (key, span) in &product.keys_with_pages(spec) {
                    let maker = Maker::History(product.position, spec.name.clone(), key.clone());
                    plan.add(path(key), maker, span.clone());
                }
                let renames = product.renames(spec);
                for (old, new) in renames.all().filter(|(old, new)| !share_history(old, new)) {
                    plan.add_default(path(old), Maker::Renamed(path(new)));
                }
            }
        }
        if config.llms {
            let all = authored.files.iter().chain(&plan.files);
            let pages = all.filter(|(path, maker)| maker.is_page() && &**path != "404.html");
            for (path, maker) in Vec::from_iter(pages.cloned()) {
                plan.add_default(SitePath::new(format!("{path}.md")), Maker::Twin(Box::new(maker)));
            }
        }
        if config.url.is_some() && config.translation.is_none() {
            let pages = (authored.pages() + plan.pages()) * config.languages.len().max(1);
            for (path, part) in Export::sitemap_parts(pages) {
                plan.add_default(path, Maker::Export(part));
            }
        }
        plan
    }

    fn claim(&self, folded: &str) -> Option<&(SitePath, bool, Span)> {
        self.claims.get(folded).or_else(|| self.earlier.as_ref()?.claim(folded))
    }

    /// Adds a file of relbook's, unless the site has its own there or this plan has another already.
    fn add_default(&mut self, output: SitePath, maker: Maker) {
        let folded = folded(&output);
        let is_replaced =
            self.claim(&folded).is_some_and(|(own, is_file, _)| *is_file && *own == output);
        if !is_replaced && !self.claims.contains_key(&folded) {
            self.add(output, maker, settings());
        }
    }

    fn pages(&self) -> usize {
        self.files.iter().filter(|(_, maker)| maker.is_page()).count()
    }

    fn add(&mut self, output: SitePath, maker: Maker, cause: Span) {
        let first = output.names().next().unwrap_or_default();
        if let Some(folder) = self.reserved.iter().find(|it| it.eq_ignore_ascii_case(first)) {
            let message = format!("`{folder}` in the output is relbook's own");
            let problem = Problem::error(Code::OutputClash, message).at(cause);
            return report(problem.help("choose another name"));
        }
        let folders = output.ancestors().filter(|it| !it.is_empty()).map(|folder| (folder, false));
        for (path, is_file) in std::iter::once((output.clone(), true)).chain(folders) {
            let folded = folded(&path);
            match self.claim(&folded) {
                // Its own folders were claimed with it.
                Some((other, false, _)) if !is_file && *other == path => break,
                Some((other, _, first)) => return report(clash(&path, other, &cause, first)),
                None => self.claims.insert(folded, (path, is_file, cause.clone())),
            };
        }
        self.files.push((output, maker));
    }
}

/// A path as Windows and macOS compare it.
fn folded(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_lowercase().nfc().collect() }
}

/// Reports a file that is only copied, though another tool makes a page or the navigation of it.
fn check_is_not_for_another_tool(source: &SitePath, listing: &Listing) {
    let is_converted = || listing.files.contains(&*format!("{}.md", source.without_extension()));
    let (what, remedy) = if source.has_extension(&["rst", "rest"]) && !is_converted() {
        ("becomes no page, since reStructuredText is not read", "convert it to MyST")
    } else if source.has_extension(&["adoc", "asciidoc", "mdx"]) && !is_converted() {
        ("becomes no page, since only Markdown is read", "convert it to MyST")
    } else if source.has_extension(&["markdown", "mdown", "mkd"]) && !is_converted() {
        ("becomes no page, since a page's name ends in `.md`", "rename it")
    } else if matches!(source.name(), "_toc.yml" | "_toc.yaml" | "_toc.yml.in") {
        ("does not set the navigation", "list the pages in a `{toctree}` in index.md")
    } else {
        return;
    };
    let problem = Problem::lint(Code::UnreadSyntax, format!("`{source}` {what}"));
    let help = format!("{remedy}, or add it to `exclude` under [build]");
    report(problem.at(Span::start_of(source)).help(help));
}

/// The files under `static`. Of the hidden ones, only those that set up a host are taken.
fn static_files(files: &Files) -> BTreeSet<SitePath> {
    let root = SitePath::new(STATIC_DIR);
    let listings = [files.walk(&root), files.walk(&root.join(WELL_KNOWN))];
    let folders = listings.iter().flat_map(|listing| &listing.folders);
    let hidden = [root.clone(), root.join(WELL_KNOWN)]
        .into_iter()
        .chain(folders.cloned())
        .map(|folder| folder.join(HTACCESS))
        .chain([root.join(NO_JEKYLL)])
        // Any other failure is reported when the file is copied.
        .filter(|path| !matches!(files.asset(path), Err(ReadError::Missing | ReadError::NotAFile)));
    listings.iter().flat_map(|listing| listing.files.iter().cloned()).chain(hidden).collect()
}

fn clash(path: &SitePath, other: &SitePath, cause: &Span, first: &Span) -> Problem {
    let message = match path == other {
        true => format!("two sources would both be published as `{path}`"),
        false if path.nfc().eq(other.nfc()) => format!(
            "two names spell `{path}` with its accents stored in two ways, so on macOS they are one"
        ),
        false => format!(
            "`{path}` and `{other}` differ only in letter case, so on Windows and macOS they are one"
        ),
    };
    // What relbook adds by itself has no line to edit, so the author's file is named first.
    let error = |message| Problem::error(Code::OutputClash, message);
    let problem = match *cause == settings() {
        true => error(message + ": this one, and a file that relbook makes").at(first.clone()),
        false => error(message).at(cause.clone()).note("the other source", first.clone()),
    };
    problem.help("rename or remove one of the two")
}
