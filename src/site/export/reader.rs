//! The data behind `{compatibility-matrix}` and `{compare}`, under `_data/`.
//!
//! Each release has its own files and the browser does the comparing, so the output grows with
//! the number of releases and not with its square, and an answer loads little of it. URLs start
//! from the site's root.

use std::sync::Arc;

use crate::base::{IndexMap, IndexSet};
use bytes::Bytes;
use serde::Serialize;
use serde_json::{Value, json};

use super::Exporter;
use crate::input::config::DatasetSpec;
use crate::input::prose::Prose;
use crate::release::{
    Category, Cell, Dataset, Fact, Release, Section, Status, entry_identity, history_path,
};
use crate::site::output::script::data_script;
use crate::site::page::Excerpts;

/// How many keys share a file under `_data/support/`.
pub(super) const KEYS_A_FILE: usize = 8;

/// A dataset in one release.
#[derive(Serialize)]
struct Facts<'a> {
    /// The columns' names. An open tab may hold the index of an earlier build, with another order.
    columns: Vec<&'a str>,
    /// Each fact: its cells in column order, the position of its phrase, its status, and the
    /// positions of its notes.
    facts: Vec<(&'a [Cell], usize, &'a Status, Vec<usize>)>,
    phrases: IndexSet<Arc<str>>,
    /// As HTML.
    notes: Vec<String>,
    /// The addresses of the values that have the same one in every fact.
    links: Links<'a>,
    /// The other addresses, by the position of their fact.
    #[serde(rename = "ownLinks")]
    own_links: IndexMap<usize, Links<'a>>,
}

/// One component's entries in one release.
#[derive(Serialize)]
struct ComponentEntries {
    component: Option<Arc<str>>,
    categories: Vec<CategoryEntries>,
}

#[derive(Serialize)]
struct CategoryEntries {
    key: Arc<str>,
    heading: Arc<str>,
    entries: Vec<ListedEntry>,
}

#[derive(Serialize)]
struct ListedEntry {
    id: String,
    html: String,
}

/// For each column, its values' names and their URLs.
type Links<'a> = Vec<IndexMap<&'a str, String>>;

/// The links of a dataset that all its facts agree on, and those of each fact that they do not.
fn links<'d>(dataset: &'d Dataset, excerpts: &Excerpts) -> (Links<'d>, IndexMap<usize, Links<'d>>) {
    let items = |fact: &'d Fact| {
        let cells = fact.cells.iter().enumerate();
        cells.flat_map(|(column, cell)| cell.items().iter().map(move |item| (column, item)))
    };
    let mut urls: IndexMap<&str, Option<String>> = IndexMap::default();
    // For each value that has an address anywhere: that address, and whether it has it everywhere.
    let mut agreed: foldhash::HashMap<(usize, &str), (&str, bool)> = Default::default();
    for (column, item) in dataset.facts().flat_map(items) {
        if let Some(address) = &item.url {
            urls.entry(address).or_insert_with(|| excerpts.address(address));
            agreed.entry((column, &item.name)).or_insert((address, true));
        }
    }
    let no_links = vec![IndexMap::default(); dataset.spec.columns.len()];
    let (mut shared, mut own) = (no_links.clone(), IndexMap::default());
    if agreed.is_empty() {
        return (shared, own);
    }
    for (column, item) in dataset.facts().flat_map(items) {
        if let Some((first, is_agreed)) = agreed.get_mut(&(column, &item.name)) {
            *is_agreed &= item.url.as_ref().is_some_and(|address| ***address == **first);
        }
    }
    for (position, fact) in dataset.facts().enumerate() {
        for (column, item) in items(fact) {
            let Some(url) = item.url.as_ref().and_then(|address| urls[&***address].as_ref()) else {
                continue;
            };
            let (_, is_agreed) = agreed[&(column, &*item.name)];
            let links = if is_agreed {
                &mut shared
            } else {
                own.entry(position).or_insert_with(|| no_links.clone())
            };
            links[column].entry(&item.name).or_insert_with(|| url.clone());
        }
    }
    (shared, own)
}

impl Exporter<'_> {
    /// `_data/index.js`: the releases and the datasets' shapes.
    pub(super) fn reader_index(&self) -> Bytes {
        let (product, config) = (&self.sources.product, &self.sources.config);
        let catalog = product.catalog();
        let datasets = config.datasets.iter().map(|spec| {
            let columns = spec.columns.iter().map(|column| {
                json!({"name": column.name, "heading": column.heading, "references": column.references.as_ref().map(|name| &name.text)})
            });
            let keys = if spec.key.len() == 1 { product.keys(spec) } else { Arc::default() };
            let pages = keys.iter().filter(|_| spec.pages).map(|(key, _)| (key.to_string(), Value::from(history_path(spec, key).url())));
            json!({
                "name": spec.name,
                "title": spec.title,
                "columns": columns.collect::<Vec<_>>(),
                "key": spec.key,
                "group": spec.group,
                "complete": spec.complete,
                "ranges": spec.ranges,
                "renames": IndexMap::from_iter(product.renames(spec).all()),
                "subject": spec.subject().map(|(column, _)| column),
                "keys": keys.iter().map(|(key, _)| key).collect::<Vec<_>>(),
                "pages": pages.collect::<serde_json::Map<_, _>>(),
            })
        });
        let statuses = config.statuses.iter().map(|status| {
            (status.name().into(), json!({"label": status.label(&config.words), "meaning": status.meaning(&config.words), "supported": status.is_supported()}))
        });
        let listed = catalog.shown().map(|release| self.reader_release(release));
        data_script(&json!({
            "format": 1,
            "product": product.name,
            "latest": catalog.latest.as_ref().map(|latest| &latest.version),
            "releases": listed.collect::<Vec<_>>(),
            "statuses": statuses.collect::<serde_json::Map<_, _>>(),
            "lines": product.lifecycle().lines,
            "datasets": datasets.collect::<Vec<_>>(),
            "keysAFile": KEYS_A_FILE,
        }))
    }

    /// A release's summary, with its parents and its line.
    fn reader_release(&self, release: &Arc<Release>) -> Value {
        let product = &self.sources.product;
        let mut summary = json!(self.summary(release, ""));
        summary["parents"] =
            product.catalog().parents(release).map(|parent| &*parent.version).collect();
        summary["line"] = json!(product.lifecycle().of(release).map(|line| &line.name));
        summary["isFinal"] = release.version.is_final().into();
        summary
    }

    /// `_data/support/DATASET/N.js`: for some of the dataset's keys, the releases that support each.
    pub(super) fn reader_support(&self, spec: &Arc<DatasetSpec>, part: usize) -> Bytes {
        let product = &self.sources.product;
        let (support, keys) = (product.support(spec), product.keys(spec));
        let own = keys.iter().skip(part * KEYS_A_FILE).take(KEYS_A_FILE);
        let own: IndexMap<_, _> = own.map(|(key, _)| (key, support.keys.get(key))).collect();
        // An open tab may hold the index of an earlier build, in which the positions mean others.
        let catalog = product.catalog();
        let versions: Vec<&str> = catalog.shown().map(|release| &*release.version).collect();
        data_script(&json!({"versions": versions, "recorded": support.recorded, "keys": own}))
    }

    /// `_data/overview.js`: what the upgrade guide must know of every release, so that it need not
    /// load them all.
    pub(super) fn reader_overview(&self) -> Bytes {
        let (product, catalog) = (&self.sources.product, self.sources.product.catalog());
        let (mut counts, mut breaking) = (IndexMap::default(), IndexMap::default());
        for release in catalog.shown() {
            let sections = product.sections(release);
            let count = |section: &Arc<Section>| {
                let entries = section.categories.iter().map(|category| category.entries.len());
                (section.component.clone(), entries.sum::<usize>())
            };
            counts.insert(&*release.version, Vec::from_iter(sections.iter().map(count)));
            let mut categories = sections.iter().flat_map(|section| &section.categories);
            if categories.any(|category| &*category.key == "breaking") {
                breaking.insert(&*release.version, self.entries(release, Some("breaking")));
            }
        }
        data_script(&json!({
            "counts": counts,
            "breakingEntries": breaking,
            "breaking": self.notice_heads(|notice| !notice.is_issue),
        }))
    }

    /// `_data/facts/V.js`: each dataset, or `null` where it is not recorded.
    pub(super) fn reader_facts(&self, release: &Arc<Release>) -> Bytes {
        let product = &self.sources.product;
        let datasets: Vec<_> = product
            .config
            .datasets
            .iter()
            .map(|spec| (&spec.name, product.dataset(release, spec)))
            .collect();
        let facts = datasets.iter().map(|(name, dataset)| {
            (name, dataset.as_ref().map(|dataset| self.facts(release, dataset)))
        });
        data_script(&facts.collect::<IndexMap<_, _>>())
    }

    fn facts<'d>(&self, release: &Arc<Release>, dataset: &'d Dataset) -> Facts<'d> {
        let phrase = self.sources.product.phrases(&dataset.spec);
        let (mut phrases, mut notes) = (IndexSet::default(), IndexMap::<&str, &Prose>::default());
        let mut facts = Vec::with_capacity(dataset.facts.len());
        // The columns that a fact's words can come from.
        let worded = [dataset.spec.phrase_columns(), dataset.spec.other_keys()].concat();
        let mut position = Fact::once_for_twins(worded, |fact| phrases.insert_full(phrase(fact)).0);
        for fact in dataset.facts() {
            let of_values =
                fact.cells.iter().flat_map(Cell::items).filter_map(|item| item.note.as_ref());
            let noted = fact
                .row
                .note
                .iter()
                .chain(of_values)
                .map(|note| notes.insert_full(note, note).0)
                .collect();
            facts.push((&*fact.cells, position(fact), fact.status(), noted));
        }
        drop(position);
        let excerpts = self.excerpts(Some(release), "");
        let (links, own_links) = links(dataset, &excerpts);
        Facts {
            columns: dataset.spec.columns.iter().map(|column| &*column.name).collect(),
            facts,
            phrases,
            notes: notes.values().map(|note| excerpts.prose_html(note)).collect(),
            links,
            own_links,
        }
    }

    /// `_data/changes/V.js`: the release's entries.
    pub(super) fn reader_changes(&self, release: &Arc<Release>) -> Bytes {
        data_script(&self.entries(release, None))
    }

    /// The entries by component and category, as HTML: all, or those of the category `only`. Entries
    /// with the same `id` say the same, in whichever release.
    fn entries(&self, release: &Arc<Release>, only: Option<&str>) -> Vec<ComponentEntries> {
        let excerpts = self.excerpts(Some(release), "");
        let of_section = |section: &Arc<Section>| {
            let of_category = |category: &Category| {
                let mut written = category.written.0.get().map(|written| written.each());
                let entry = |entry: &Prose| ListedEntry {
                    id: entry_identity(section.component.as_deref(), &category.key, entry).short(),
                    html: match written.as_mut().and_then(Iterator::next) {
                        Some(html) => html.into(),
                        None => excerpts.entry_html(entry),
                    },
                };
                let entries = category.entries.iter().map(entry).collect();
                CategoryEntries {
                    key: category.key.clone(),
                    heading: category.heading.clone(),
                    entries,
                }
            };
            let wanted = section
                .categories
                .iter()
                .filter(|category| only.is_none_or(|only| *category.key == *only));
            ComponentEntries {
                component: section.component.clone(),
                categories: wanted.map(of_category).collect(),
            }
        };
        let sections = self.sources.product.sections(release);
        sections.iter().map(of_section).filter(|own| !own.categories.is_empty()).collect()
    }
}
