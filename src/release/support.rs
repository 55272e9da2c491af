//! Which releases support each key of a dataset (a GPU): at all, and with each fact about it.

use std::sync::Arc;

use crate::base::IndexMap;
use foldhash::HashMap;
use serde::Serialize;

use super::{Key, Product};
use crate::base::memo;
use crate::input::config::DatasetSpec;

/// Stretches of the shown releases, which are highest first: each one's first and last position.
#[derive(Debug, Default, Serialize)]
pub struct Runs(Vec<(usize, usize)>);

impl Runs {
    /// Adds a position, which is no lower than any before.
    fn add(&mut self, at: usize) {
        match self.0.last_mut() {
            Some((_, last)) if *last + 1 >= at => *last = at,
            _ => self.0.push((at, at)),
        }
    }
}

/// A fact's other key columns, and the releases that support it.
type FactRuns = (Vec<Arc<str>>, Runs);

/// The releases that support one key.
#[derive(Debug, Default, Serialize)]
pub struct KeySupport {
    /// Those that list it as supported.
    runs: Runs,
    /// For each dataset whose key refers to it, its facts there.
    facts: IndexMap<String, Vec<FactRuns>>,
}

/// The releases that support each key of a dataset.
#[derive(Debug, Default)]
pub struct Support {
    /// For the dataset and those that refer to it, the releases that record each.
    pub recorded: IndexMap<String, Runs>,
    /// By each key's newest name.
    pub keys: HashMap<Arc<str>, KeySupport>,
}

impl Product {
    /// The releases that support each key of `spec`, whose key is one column.
    pub fn support(&self, spec: &Arc<DatasetSpec>) -> Arc<Support> {
        // The datasets report their own problems.
        self.support
            .get(spec.name.clone(), || Arc::new(memo::discard(|| self.gather_support(spec))))
    }

    fn gather_support(&self, spec: &Arc<DatasetSpec>) -> Support {
        let mut support = Support::default();
        for other in &self.config.datasets {
            let refers = |at: &usize| {
                other.columns[*at].references.as_ref().is_some_and(|name| *name.text == spec.name)
            };
            if other.name == spec.name {
                self.add_support(&mut support, spec, spec.key[0], true);
            } else if let Some(column) = other.key.iter().copied().find(refers) {
                self.add_support(&mut support, other, column, false);
            }
        }
        support
    }

    /// Adds the facts of `spec`, which have the key in `column`. They are its own rows if `is_own`.
    fn add_support(
        &self,
        support: &mut Support,
        spec: &Arc<DatasetSpec>,
        column: usize,
        is_own: bool,
    ) {
        let (catalog, renames) = (self.catalog(), self.renames_by_column(spec));
        let has_renames = renames.iter().any(Option::is_some);
        let recorded = support.recorded.entry(spec.name.clone()).or_default();
        let mut found: IndexMap<Key, (Arc<str>, FactRuns)> = IndexMap::default();
        for (position, release) in catalog.shown().enumerate() {
            let Some(dataset) = self.dataset(release, spec) else { continue };
            recorded.add(position);
            for (key, fact) in dataset.facts.iter().filter(|(_, fact)| fact.is_supported()) {
                let name = |at: &usize| {
                    let name = fact.cells[*at].name();
                    renames[*at].as_ref().map_or(name, |renames| renames.current(name))
                };
                let first_seen = || {
                    let others = spec.key.iter().filter(|at| **at != column).map(name);
                    (name(&column).into(), (others.map(Arc::from).collect(), Runs::default()))
                };
                let key = if has_renames { Key::of(spec.key.iter().map(name)) } else { *key };
                let (_, (_, runs)) = found.entry(key).or_insert_with(first_seen);
                runs.add(position);
            }
        }
        for (key, (others, runs)) in found.into_values() {
            let own = support.keys.entry(key).or_default();
            if is_own {
                own.runs = runs;
            } else {
                own.facts.entry(spec.name.clone()).or_default().push((others, runs));
            }
        }
    }
}
