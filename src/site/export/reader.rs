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
use smallvec::SmallVec;

use super::Exporter;
use crate::input::config::DatasetSpec;
use crate::input::prose::Prose;
use crate::release::{Absence, Cell, Dataset, Fact, Key, Release, Standing, add_run};
use crate::site::output::script::data_script;

/// How many keys share a file under `_data/support/`.
pub(super) const KEYS_A_FILE: usize = 8;

/// A dataset in one release.
#[derive(Serialize)]
struct Facts<'a> {
    /// The columns' names. An open tab may hold the index of an earlier build, with another order.
    columns: Vec<&'a str>,
    /// Each different cell: its values, and the URL of each.
    cells: Vec<(&'a Cell, Vec<Option<String>>)>,
    /// For each fact in turn, the position in `cells` of each column, and then one in `rests`.
    places: Vec<u32>,
    /// What a fact has beside its cells: the position of its phrase, its status, and those of its notes.
    rests: IndexSet<(usize, &'a str, SmallVec<[usize; 2]>)>,
    phrases: IndexSet<Arc<str>>,
    /// As HTML.
    notes: Vec<String>,
    /// By a fact's position, that of its default version, if it marks one.
    defaults: IndexMap<usize, usize>,
}

impl Exporter<'_> {
    /// `_data/index.js`: the releases, the datasets' shapes and the phrasebook.
    pub(super) fn reader_index(&self) -> Bytes {
        let (product, config) = (&self.sources.product, &self.sources.config);
        let catalog = product.catalog();
        let specs = product.specs();
        let datasets = specs.iter().map(|spec| {
            let columns = spec.columns.iter().enumerate().map(|(at, column)| {
                json!({"name": column.name, "heading": column.heading, "references": spec.referenced(at)})
            });
            let all = if spec.key.len() == 1 { product.keys(spec) } else { Arc::default() };
            let keys = Vec::from_iter(all.iter().map(|(key, _)| key));
            let pages = keys.iter().filter(|_| spec.pages).map(|key| (key, product.history_path(spec, key).url()));
            json!({
                "name": spec.name,
                "title": spec.title,
                "columns": columns.collect::<Vec<_>>(),
                "key": spec.key,
                "group": spec.group,
                "complete": spec.complete,
                "ranges": spec.ranges,
                "renames": product.renames(spec).made,
                "absence": Standing::Absent(Absence::in_recorded(spec)).name(),
                "subject": spec.subject().map(|(column, _)| column),
                "keys": keys,
                "pages": IndexMap::from_iter(pages),
            })
        });
        let standings = Standing::all(&config.statuses).map(|standing| {
            let about = json!({
                "name": standing.name(),
                "label": standing.label(&config.words),
                "isSupported": standing.is_supported(),
                "gravity": standing.gravity(),
                "variants": [standing.variant(false), standing.variant(true)],
            });
            (standing.name().into(), about)
        });
        let listed = catalog.shown().map(|release| self.reader_release(release));
        data_script(&json!({
            "product": product.name,
            "folder": product.url(),
            "latest": catalog.latest.as_ref().map(|latest| &latest.version),
            "releases": listed.collect::<Vec<_>>(),
            "standings": standings.collect::<serde_json::Map<_, _>>(),
            "lines": product.lifecycle().lines,
            "datasets": datasets.collect::<Vec<_>>(),
            "keysAFile": KEYS_A_FILE,
            "words": self.messages(|id| !id.starts_with("review-")),
        }))
    }

    /// A release's summary, with its parents and its line.
    fn reader_release(&self, release: &Arc<Release>) -> Value {
        let product = &self.sources.product;
        let mut summary = json!(self.summary(release, ""));
        summary["parents"] =
            product.catalog().parents(release).map(|parent| &*parent.version).collect();
        summary["line"] = json!(product.lifecycle().of(release).map(|line| &line.name));
        summary["ownLine"] = release.version.line().into();
        summary["isFinal"] = release.version.is_final().into();
        summary
    }

    /// `_data/support/DATASET/N.js`: for some of the dataset's keys, the standing of each in every
    /// release, and its facts in the datasets that refer to it.
    pub(super) fn reader_support(&self, spec: &Arc<DatasetSpec>, part: usize) -> Bytes {
        let (product, catalog) = (&self.sources.product, self.sources.product.catalog());
        let (support, keys) = (product.support(spec), product.keys(spec));
        let renames = product.renames(spec);
        let own = keys.iter().skip(part * KEYS_A_FILE).take(KEYS_A_FILE);
        let mut own = Vec::from_iter(own.map(|(key, _)| (key, Vec::new())));
        // One release at a time, since its rows lie together in memory.
        for (at, release) in catalog.shown().enumerate() {
            for (key, standings) in &mut own {
                let (standing, other_name) = product.standing_of_key(release, spec, key);
                add_run(standings, at, &(standing.name().to_owned(), other_name));
            }
        }
        let own = own.into_iter().map(|(key, standings)| {
            let facts =
                support.iter().map(|(name, all)| (name, all.facts.get(renames.current(key))));
            (key, (standings, IndexMap::from_iter(facts)))
        });
        let datasets = support.iter().map(|(name, all)| (name, (&all.recorded, &all.settings)));
        // An open tab may hold the index of an earlier build, in which the positions mean others.
        let versions: Vec<&str> = catalog.shown().map(|release| &*release.version).collect();
        data_script(&(versions, IndexMap::from_iter(datasets), IndexMap::from_iter(own)))
    }

    /// `_data/facts/V.js`: each dataset that the release records.
    pub(super) fn reader_facts(&self, release: &Arc<Release>) -> Bytes {
        let product = &self.sources.product;
        let specs = product.config.datasets.iter();
        let datasets = Vec::from_iter(specs.filter_map(|spec| product.dataset(release, spec)));
        let facts = datasets.iter().map(|own| (&own.spec.name, self.facts(release, own)));
        data_script(&IndexMap::from_iter(facts))
    }

    fn facts<'d>(&self, release: &Arc<Release>, dataset: &'d Dataset) -> Facts<'d> {
        let phrase = self.sources.product.phrases(&dataset.spec);
        let (mut phrases, mut notes) = (IndexSet::default(), IndexMap::<&str, &Prose>::default());
        let (mut cells, mut places, mut rests) =
            (IndexMap::default(), Vec::new(), IndexSet::default());
        // The columns that a fact's words can come from.
        let worded = [dataset.spec.phrase_columns(), dataset.spec.other_keys()].concat();
        let mut position = Fact::once_for_twins(worded, |fact| phrases.insert_full(phrase(fact)).0);
        let (mut last, mut last_rest): (&[Cell], _) = (&[], 0);
        for fact in dataset.facts() {
            for (at, cell) in fact.cells.iter().enumerate() {
                let urls = cell.items().iter().map(|it| it.url.as_ref().map_or("", |url| url));
                let has_urls = || urls.clone().any(|url| !url.is_empty());
                // The facts of one row share most of their cells.
                places.push(match last.get(at).is_some_and(|above| above.is_shared_with(cell)) {
                    true => places[places.len() - last.len() - 1],
                    false => {
                        let key = (cell.key(), has_urls().then(|| Key::of(urls.clone())));
                        cells.insert_full(key, cell).0 as u32
                    }
                });
            }
            last = &fact.cells;
            let items = fact.cells.iter().flat_map(Cell::items);
            let noted = fact.row.note.iter().chain(items.filter_map(|item| item.note.as_ref()));
            let noted = noted.map(|note| notes.insert_full(note, note).0).collect();
            let rest = (position(fact), fact.status().name(), noted);
            if rests.get_index(last_rest) != Some(&rest) {
                last_rest = rests.insert_full(rest).0;
            }
            places.push(last_rest as u32);
        }
        drop(position);
        let excerpts = self.excerpts(Some(release), "");
        let with_urls = |cell: &'d Cell| {
            (cell, cell.items().iter().map(|it| excerpts.address(it.url.as_ref()?)).collect())
        };
        let with_several = dataset.facts().enumerate().filter(|_| dataset.spec.is_components());
        let defaults = with_several.filter_map(|(at, fact)| {
            Some((at, dataset.versions_of(fact)?.items().iter().position(|item| item.is_default)?))
        });
        Facts {
            defaults: defaults.collect(),
            columns: dataset.spec.columns.iter().map(|column| &*column.name).collect(),
            cells: cells.into_values().map(with_urls).collect(),
            places,
            rests,
            phrases,
            notes: notes.values().map(|note| excerpts.prose_html(note)).collect(),
        }
    }
}
