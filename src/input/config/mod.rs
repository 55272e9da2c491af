//! `book.toml`.

mod component;
mod dataset;
mod language;
mod links;
mod markdown;
mod paths;
mod product;
mod projects;
mod redirects;
mod schema;
mod source;
mod status;
mod table;
mod theme;

use std::sync::Arc;

use globset::GlobSet;
use indexmap::IndexMap;

pub use component::ComponentSpec;
pub use dataset::{COMPONENTS, Column, DatasetSpec, is_dataset_name};
pub use language::{Language, language_tag};
pub use paths::is_slip_of;
pub use product::ProductSpec;
pub use projects::Project;
pub use redirects::redirect_path;
pub use source::{NestedSource, PathStep, ROW_KEYS};
pub use status::Status;
pub use table::Setting;
pub use theme::{Colour, StaticFile, ThemeSpec, parse_colour};

use crate::base::files::{Files, Source};
use crate::base::memo::{self, report, reported};
use crate::base::path::SitePath;
use crate::base::problem::{Code, LINTS, Problem, Severity, Span};
use crate::input::myst::Extensions;
use crate::input::translation::Translation;
use crate::input::words::Words;
use table::Table;

/// The settings file, whose folder is the site's root.
pub const FILE_NAME: &str = "book.toml";
/// The folder, in the site's root, of styles, scripts and other files that are copied as they are.
pub const STATIC_DIR: &str = "static";
/// The folder, beside those of the releases, of the entries that belong to none yet.
pub const UNRELEASED: &str = "unreleased";

/// The key of the category whose entries open the upgrade guide.
pub const BREAKING: &str = "breaking";
/// The key of the category whose entries open a release's notes.
pub const HIGHLIGHTS: &str = "highlights";
/// The key of the category of what a reader must do before an upgrade.
pub const UPGRADE: &str = "upgrade";
/// The categories that every site has, before its others. Each has a directive of its own.
pub const FEATURED: [&str; 2] = [HIGHLIGHTS, UPGRADE];

/// The keys of the built-in categories. The phrasebook has their headings.
const CATEGORIES: &[&str] = &[
    BREAKING,
    "added",
    "changed",
    "deprecated",
    "removed",
    "optimized",
    "fixed",
    "security",
    "known-issues",
    "upcoming",
];

/// The settings of `book.toml`, with defaults filled in.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The site's name, which is the only required setting.
    pub title: String,
    /// What is released, with the main product first. Code that needs releases is handed the
    /// `Product` that is made from one of these.
    pub products: Vec<ProductSpec>,
    /// What the site is about, if `book.toml` says.
    pub description: Option<String>,
    /// The address at which the site is published, ending with `/`; `None` if it is not set.
    pub url: Option<String>,
    /// The language tag of the pages; `en` by default.
    pub language: String,
    /// Every language that the site is published in, the source's first; none if that is the only one.
    pub languages: Vec<Language>,
    /// The translations, if these are the settings of the site in another language than its source's.
    pub translation: Option<Arc<Translation>>,
    /// There, what `book.toml` has for each translated title. Ids are made of that.
    pub source_titles: foldhash::HashMap<String, String>,
    /// The pattern for the address at which a page's source can be edited; `None` for no such link.
    pub edit_url_template: Option<String>,
    /// The folder of pages, relative to the site's root; `content` by default.
    pub src: SitePath,
    /// The output folder. It is kept as written, since it may lie outside the site.
    pub build_dir: Setting,
    /// The folder of releases and other data, relative to the site's root; `data` by default.
    pub data_dir: SitePath,
    /// The folders of the site's own templates, in the order in which they are searched.
    pub template_dirs: Vec<SitePath>,
    /// Patterns, relative to `src`, for the files and folders that are not published.
    pub exclude: GlobSet,
    /// The same as they are written.
    pub exclude_patterns: Vec<Setting>,
    /// `data-dir` and `template-dirs` as they are written, if they are.
    pub named_folders: Vec<Setting>,
    /// Whether the output has `llms.txt`, and each page as Markdown too.
    pub llms: bool,
    /// The syntax that the site has asked for.
    pub extensions: Extensions,
    /// The text that each `{{ name }}` of `[substitutions]` stands for.
    pub substitutions: IndexMap<String, Setting>,
    /// The site's brand; `None` without a `[theme]`.
    pub theme: Option<ThemeSpec>,
    /// The other sites that links may name.
    pub projects: IndexMap<String, Project>,
    /// Each old path and its target, as `[redirects]` has them.
    pub redirects: Vec<(Setting, Setting)>,
    /// Each redirect's target, by the output file of its old path.
    pub redirect_targets: foldhash::HashMap<SitePath, Setting>,
    /// The severity that `[lint]` gives each lint that it names; `None` allows the lint.
    pub lints: IndexMap<String, Option<Severity>>,
    /// The built-in statuses, and then the site's own.
    pub statuses: Vec<Status>,
    /// The declared datasets, and `components` whether declared or not.
    pub datasets: Vec<Arc<DatasetSpec>>,
    /// Each changelog category's key and heading, in order. A built-in one's is in English here, as
    /// changelogs have it and as ids are made of it.
    pub categories: IndexMap<Arc<str>, Arc<str>>,
    /// The headings that a page shows in place of those: the phrasebook's, or translated ones.
    pub category_headings: IndexMap<Arc<str>, Arc<str>>,
    /// How many of the first categories are [`FEATURED`] ones that the site has not declared.
    pub featured: usize,
    /// What `[component.NAME]` says of each component that it names.
    pub components: IndexMap<String, ComponentSpec>,
    /// The phrasebook.
    pub words: Words,
    /// Headings of changelogs, and what `[changelog.aliases]` says of each.
    pub aliases: Vec<(String, Alias)>,
}

/// What a changelog's heading is said to mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alias {
    /// The category at this position.
    Category(usize),
    /// Its entries are not wanted.
    Skip,
    /// It is only words: no release, component or category.
    Text,
    /// It stands above what is not released yet.
    Unreleased,
}

impl Config {
    /// Reads the site's `book.toml`; `None` once its errors have been reported.
    pub fn load(files: &Files) -> Option<Self> {
        let path = SitePath::new(FILE_NAME);
        let source = reported(files.require(&path).map_err(|p| p.or_at(Span::start_of(&path))))?;
        let (config, problems) = memo::capture(|| Self::parse(&source, files));
        memo::replay(&problems);
        config.filter(|_| !memo::has_errors(&problems))
    }

    fn parse(source: &Source, files: &Files) -> Option<Self> {
        reported(source.refuse_merge_markers())?;
        let parsed = toml::de::DeTable::parse(&source.text).map_err(|error| {
            Problem::error(Code::Toml, format!("invalid TOML: {}", error.message()))
                .at(source.span(error.span().unwrap_or_default()))
                .help("write each key once, as key = \"value\", with straight quotes and `/` in paths")
        });
        let parsed = reported(parsed)?;
        Some(Self::read(Table::new(source, Some(parsed.get_ref()), source.span(0..0)), files))
    }

    fn read(mut top: Table, files: &Files) -> Self {
        let mut config = Self::default();
        let main_product = config.read_book(top.table("book"));
        config.read_build(top.table("build"));
        config.words = Words::load(files, &config.template_dirs, &[&config.language]);
        config.read_languages(top.table("language"));
        let named = |table: Table| table.pairs().into_iter().map(|(key, value)| (key.text, value));
        config.substitutions = named(top.table("substitutions")).collect();
        config.projects = projects::read_all(top.table("projects"), files);
        config.extensions = markdown::read(top.table("markdown"));
        config.theme = theme::read(top.table("theme"));
        config.redirects = top.table("redirects").pairs();
        config.redirect_targets = redirects::by_output(&config.redirects);
        config.lints = top.table("lint").pairs().into_iter().filter_map(read_lint).collect();
        config.statuses = status::read_all(top.table("status"));
        config.datasets = dataset::read_all(top.table("dataset"), &config.words);
        config.read_products(main_product, top.table("product"));
        config.components = component::read_all(top.table("component"));
        config.read_autolinks(top.table("autolinks"));
        let mut changelog = top.table("changelog");
        config.categories =
            named(changelog.table("categories")).map(|(k, v)| (k.into(), v.text.into())).collect();
        config.add_built_in_categories();
        config.read_aliases(changelog.table("aliases"));
        changelog.finish();
        top.finish();
        config
    }

    fn add_built_in_categories(&mut self) {
        let featured =
            Vec::from_iter(FEATURED.iter().filter(|key| self.find_category(key).is_none()));
        let others = if self.categories.is_empty() { CATEGORIES } else { &[] };
        let headings = |words: &Words| {
            let heading = |key| words.say(&format!("category-{key}"), &[]).into();
            let keys = featured.iter().copied().chain(others);
            IndexMap::from_iter(keys.map(|key| (Arc::from(*key), heading(key))))
        };
        let own = std::mem::replace(&mut self.categories, headings(Words::english()));
        self.categories.extend(own);
        (self.category_headings, self.featured) = (headings(&self.words), featured.len());
    }

    fn read_aliases(&mut self, aliases: Table) {
        for (heading, meaning) in aliases.pairs() {
            let alias = match (self.category(&meaning.text), &*meaning.text.to_lowercase()) {
                (Ok(position), _) => Ok(Alias::Category(position)),
                (_, "skip") => Ok(Alias::Skip),
                (_, "text") => Ok(Alias::Text),
                (_, "unreleased") => Ok(Alias::Unreleased),
                (Err(problem), _) => Err(problem.at(meaning.span)),
            };
            self.aliases.extend(reported(alias).map(|alias| (heading.text, alias)));
        }
    }

    /// Gives what it says of the main product.
    fn read_book(&mut self, mut book: Table) -> ProductSpec {
        self.title = book.text("title").unwrap_or_default().text;
        if self.title.trim().is_empty() {
            let problem =
                Problem::error(Code::Config, "the site has no title").at(book.span.clone());
            report(problem.help("add `title = \"…\"` under `[book]`"));
        }
        let product = book.text("product").map_or_else(|| self.title.clone(), |name| name.text);
        let product = ProductSpec::read(product, &mut book);
        self.description = book.text("description").map(|description| description.text);
        self.url = book.text("url").map(|url| {
            if !url.text.starts_with("https://") && !url.text.starts_with("http://") {
                url.refuse("`url` is not a whole web address", "start it with https://");
            }
            as_folder(valid_address(url.text.trim()))
        });
        // Sphinx spells `zh-CN` as `zh_CN`.
        self.language = book.text("language").map_or("en".into(), |tag| tag.text.replace('_', "-"));
        self.src = book.text("src").map_or(SitePath::new("content"), folder);
        self.edit_url_template = book.text("edit-url-template").map(|template| template.text);
        book.finish();
        product
    }

    fn read_build(&mut self, mut build: Table) {
        self.build_dir = build
            .text("build-dir")
            .unwrap_or(Setting { text: "site".into(), span: build.span.clone() });
        let (data_dir, template_dirs) = (build.text("data-dir"), build.list("template-dirs"));
        self.named_folders =
            data_dir.iter().chain(template_dirs.iter().flatten()).cloned().collect();
        self.data_dir = data_dir.map_or(SitePath::new("data"), folder);
        self.template_dirs = match template_dirs {
            Some(folders) => folders.into_iter().map(folder).collect(),
            None => vec![SitePath::new("templates")],
        };
        let mut exclude = GlobSet::builder();
        self.exclude_patterns = build.list("exclude").unwrap_or_default();
        for pattern in &self.exclude_patterns {
            match paths::glob(&pattern.text) {
                Ok(glob) => drop(exclude.add(glob)),
                Err(error) => {
                    report(Problem::error(Code::Config, error.to_string()).at(pattern.span.clone()))
                }
            }
        }
        self.exclude = exclude.build().unwrap_or_default();
        self.llms = build.flag("llms") == Some(true);
        build.finish();
    }

    /// The dataset with exactly this name, if there is one.
    pub fn dataset(&self, name: &str) -> Option<&Arc<DatasetSpec>> {
        self.datasets.iter().find(|spec| spec.name == name)
    }

    /// The dataset whose keys a column of `spec` holds: the one that it refers to, or `spec` itself.
    pub fn owner_of<'a>(&'a self, spec: &'a DatasetSpec, column: usize) -> Option<&'a DatasetSpec> {
        let referenced = spec.referenced(column).and_then(|name| self.dataset(name));
        referenced.map(|spec| &**spec).or((spec.key == [column]).then_some(spec))
    }

    /// The name of the component that `[component.NAME]` gives the alias `name`, or else `name`.
    pub fn component_called<'a>(&'a self, name: &'a str) -> &'a str {
        let has_it =
            |spec: &ComponentSpec| spec.aliases.iter().any(|it| it.text.eq_ignore_ascii_case(name));
        self.components.iter().find(|(_, spec)| has_it(spec)).map_or(name, |(own, _)| own)
    }

    /// The status with this name, in any letter case.
    pub fn status(&self, name: &str) -> Result<&Status, Problem> {
        let found = self.statuses.iter().find(|status| status.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            Problem::error(Code::UnknownStatus, format!("`{name}` is not a status"))
                .suggest(name, self.statuses.iter().map(Status::name))
        })
    }

    /// The dataset with this name, or an error that suggests a similar one.
    pub fn require_dataset(&self, name: &str) -> Result<&Arc<DatasetSpec>, Problem> {
        let known = self.datasets.iter().map(|spec| &spec.name);
        self.dataset(name).ok_or_else(|| dataset::unknown_dataset(name, known))
    }

    /// The position of a category, named by its key or its heading in any letter case.
    pub fn category(&self, name: &str) -> Result<usize, Problem> {
        self.find_category(name).ok_or_else(|| {
            Problem::error(Code::UnknownCategory, format!("`{name}` is not a changelog category"))
                .suggest(name, self.categories.keys())
        })
    }

    /// The same, where it is no problem if there is none.
    pub fn find_category(&self, name: &str) -> Option<usize> {
        fn fold(text: &str) -> impl Iterator<Item = char> {
            let lower = text.trim().chars().flat_map(char::to_lowercase);
            lower.map(|c| if matches!(c, '_' | ' ' | '\u{a0}') { '-' } else { c })
        }
        let is_it = |own: &str| fold(own).eq(fold(name));
        self.categories.iter().position(|(key, heading)| is_it(key) || is_it(heading))
    }

    /// The path of the site's root on its server, as far as `url` tells it.
    pub fn base_path(&self) -> &str {
        let after_scheme =
            self.url.as_ref().and_then(|url| url.split_once("://")).map_or("", |(_, rest)| rest);
        after_scheme.find('/').map_or("/", |at| &after_scheme[at..])
    }

    /// The folders that the build reads, which the output must keep clear of.
    pub fn source_dirs(&self) -> Vec<SitePath> {
        let fixed = [self.src.clone(), self.data_dir.clone(), SitePath::new(STATIC_DIR)];
        fixed.into_iter().chain(self.template_dirs.iter().cloned()).collect()
    }

    /// The file that a page names: under `/data/` in the data folder, with another leading `/`
    /// in `src`, and otherwise from `folder`.
    pub fn resolve(&self, folder: &SitePath, path: &str) -> Result<SitePath, Problem> {
        let resolved = match (path.strip_prefix("/data/"), path.strip_prefix('/')) {
            (Some(rest), _) => self.data_dir.resolve(rest),
            (_, Some(rest)) => self.src.resolve(rest),
            _ => folder.resolve(path),
        };
        resolved.ok_or_else(|| crate::base::files::ReadError::Outside.problem(path))
    }

    /// The severity of a problem under `[lint]`; `None` if it is allowed.
    pub fn severity(&self, problem: &Problem) -> Option<Severity> {
        let level = self.lints.get(problem.code.name()).filter(|_| problem.is_lint);
        level.copied().unwrap_or(Some(problem.severity))
    }
}

/// A web address with the characters that its path may not hold percent-encoded.
fn valid_address(url: &str) -> String {
    let encoded = |byte: u8| match byte.is_ascii_graphic() && !br#""<>\^`{|}"#.contains(&byte) {
        true => char::from(byte).to_string(),
        false => percent_encoding::percent_encode_byte(byte).into(),
    };
    let (site, path) = url.split_at(url.match_indices('/').nth(2).map_or(url.len(), |(at, _)| at));
    site.to_owned() + &String::from_iter(path.bytes().map(encoded))
}

fn as_folder(url: String) -> String {
    if url.ends_with('/') { url } else { url + "/" }
}

fn folder(setting: Setting) -> SitePath {
    let relative =
        !setting.text.starts_with('/') && !std::path::Path::new(&setting.text).is_absolute();
    SitePath::default().resolve(&setting.text).filter(|_| relative).unwrap_or_else(|| {
        report(crate::base::files::ReadError::Outside.problem(&setting.text).at(setting.span));
        SitePath::default()
    })
}

fn read_lint((code, level): (Setting, Setting)) -> Option<(String, Option<Severity>)> {
    let known = || LINTS.iter().map(|(lint, _)| lint.name());
    if !known().any(|lint| lint == code.text) {
        let problem = Problem::error(Code::UnknownKey, format!("unknown lint `{}`", code.text));
        let problem = problem.at(code.span).help("correct its name, or remove this line");
        report(problem.suggest(&code.text, known()));
    }
    let severity = match &*level.text.to_lowercase() {
        "allow" => None,
        "warn" | "warning" => Some(Severity::Warning),
        "error" => Some(Severity::Error),
        other => {
            let problem = Problem::error(Code::Config, format!("`{other}` is not a lint level"));
            report(problem.at(level.span).suggest(other, ["allow", "warn", "error"]));
            return None;
        }
    };
    Some((code.text, severity))
}
