//! The entries behind `{compare}`, and what it needs to find an upgrade's path.

use std::sync::Arc;

use bytes::Bytes;
use serde::Serialize;
use serde_json::{Value, json};

use super::Exporter;
use super::reader_notices::{Heads, affected_facts};
use crate::base::IndexMap;
use crate::input::config::{BREAKING, HIGHLIGHTS, UPGRADE};
use crate::input::prose::Prose;
use crate::release::{EntryIdentity, Release};
use crate::site::output::script::data_script;

/// A component, a category's key and heading, and its entries there.
type Entries = (Option<Arc<str>>, Arc<str>, Arc<str>, Vec<Shown>);

/// An entry's exact identity and its HTML. Where they apply, its `gist` and whom it concerns follow.
#[derive(Serialize)]
struct Shown(
    String,
    String,
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")] serde_json::Map<String, Value>,
);

impl Exporter<'_> {
    /// `_data/overview.js`: what the upgrade guide must know of every release, so that it need not
    /// load them all.
    pub(super) fn reader_overview(&self, heads: &Heads) -> Bytes {
        let (product, catalog) = (&self.sources.product, self.sources.product.catalog());
        let (mut components, mut leading) = (IndexMap::default(), IndexMap::default());
        for release in catalog.shown() {
            let sections = product.sections(release);
            let own = Vec::from_iter(sections.iter().map(|section| section.component.clone()));
            components.insert(&*release.version, own);
            let entries =
                self.entries(release, |key| [BREAKING, HIGHLIGHTS, UPGRADE].contains(&key));
            leading.extend((!entries.is_empty()).then_some((&*release.version, entries)));
        }
        let stops = product.component_stops().into_iter().map(|stop| {
            let each = catalog.shown().map(|it| (&*it.version, product.stop_standing(it, &stop)));
            json!({"name": stop.name, "version": stop.version, "standings": IndexMap::from_iter(each)})
        });
        data_script(&json!({
            "components": components,
            "leadingEntries": leading,
            "breaking": self.notice_heads(heads, |notice| !notice.is_issue),
            "maxStep": product.config.products[product.position].max_step,
            "stops": Vec::from_iter(stops),
        }))
    }

    /// `_data/changes/V.js`: the release's entries.
    pub(super) fn reader_changes(&self, release: &Arc<Release>) -> Bytes {
        data_script(&self.entries(release, |_| true))
    }

    /// The entries of the categories whose keys are wanted, by component and category.
    fn entries(&self, release: &Arc<Release>, is_wanted: fn(&str) -> bool) -> Vec<Entries> {
        let (product, mut all) = (&self.sources.product, Vec::new());
        let (excerpts, changes) = (self.excerpts(Some(release), ""), product.changes(release));
        let affects = changes
            .iter()
            .filter_map(|it| it.affects.as_ref().map(|own| (it.markdown.start(), own)));
        let affects = foldhash::HashMap::from_iter(affects);
        for section in product.sections(release).iter() {
            for category in section.categories.iter().filter(|category| is_wanted(&category.key)) {
                let (component, key) = (section.component.clone(), category.key.clone());
                let mut written = category.written.0.get().map(|written| written.each());
                let entry = |entry: &Prose| {
                    let html = written.as_mut().and_then(Iterator::next).map(String::from);
                    let EntryIdentity { exact, gist } =
                        EntryIdentity::of(component.as_deref(), &key, entry);
                    let mut more = serde_json::Map::new();
                    more.extend((gist != exact).then(|| ("gist".into(), gist.short().into())));
                    if let Some(affects) =
                        entry.home().details.as_ref().and_then(|_| affects.get(&entry.start()))
                    {
                        more.insert("affects".into(), json!(affects));
                        more.insert("affectedFacts".into(), affected_facts(affects));
                    }
                    Shown(exact.short(), html.unwrap_or_else(|| excerpts.entry_html(entry)), more)
                };
                let entries = category.entries.iter().map(entry).collect();
                all.push((component, key, category.heading.clone(), entries));
            }
        }
        all
    }
}
