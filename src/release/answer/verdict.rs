//! Whether a release supports a reader's system.

use std::sync::Arc;

use super::{Absence, Reference, Standing, System};
use crate::input::config::{COMPONENTS, DatasetSpec};
use crate::release::{Fact, Product, RecordPart, Release};

/// The short answer, for a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// Every part of the system has a status that counts as support.
    Supported,
    /// Some part has not.
    Unsupported,
    /// The record cannot tell.
    Unknown,
}

/// What a release says of each part of a system that the reader has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The key's own standing.
    pub key: Option<Standing>,
    /// What the release calls the key, if that is not what the reader does.
    pub other_name: Option<Arc<str>>,
    /// The standing of the setting on that key. It is not asked for a key that is not supported.
    pub setting: Option<Standing>,
    /// That of each of the reader's components.
    pub components: Vec<Standing>,
}

impl Verdict {
    /// The worst standing of any part.
    pub fn worst(&self) -> Standing {
        let all = self.components.iter().chain(&self.key).chain(&self.setting);
        let worst = all.max_by_key(|standing| standing.gravity());
        worst.cloned().unwrap_or(Standing::Absent(Absence::NotRecorded))
    }

    /// The standing of the key with its setting, which is the worse of the two.
    pub fn of_machine(&self) -> Option<&Standing> {
        self.key.iter().chain(&self.setting).max_by_key(|standing| standing.gravity())
    }

    /// Yes, no, or that the record cannot tell.
    pub fn answer(&self) -> Answer {
        match self.worst().is_supported() {
            Some(true) => Answer::Supported,
            Some(false) => Answer::Unsupported,
            None => Answer::Unknown,
        }
    }
}

/// The newest release to recommend for a system: final, published, of the main stream and not
/// withdrawn.
#[derive(Debug)]
pub struct Newest {
    /// `None` if there is none.
    pub release: Option<Arc<Release>>,
    /// Whether the record says of each newer one that it does not support the system.
    pub is_certain: bool,
}

impl Product {
    /// Whether the record has all the issues that are open in `release`.
    pub fn has_all_issues(&self, release: &Release) -> bool {
        let is_in_doubt = self.notices().issues.iter().any(|one| one.is_unconfirmed_in(release));
        release.records(RecordPart::KnownIssues) && !is_in_doubt
    }

    /// What `release` says of one key, and its name there if that is another. A component that has
    /// moved to another dataset has the status of its first row there.
    pub fn standing_of_key(
        &self,
        release: &Arc<Release>,
        spec: &Arc<DatasetSpec>,
        key: &str,
    ) -> (Standing, Option<Arc<str>>) {
        if let Some(row) = self.row_of(release, spec, key) {
            let name = row.cells[spec.key[0]].shared_text();
            return (Standing::Listed(row.status().clone()), (*name != *key).then_some(name));
        } else if self.dataset(release, spec).is_none() {
            return (Standing::Absent(Absence::NotRecorded), None);
        }
        let home = spec.is_components().then(|| self.new_home(release, key)).flatten();
        (home.map_or(Standing::Absent(Absence::NotSupported), |it| Standing::Listed(it.1)), None)
    }
}

impl System<'_> {
    /// What `release` says of the system.
    pub fn verdict(&self, release: &Arc<Release>) -> Verdict {
        let standing = |spec, key| self.product.standing_of_key(release, spec, key);
        let (key, other_name) = self.key.as_ref().map(|(spec, key)| standing(spec, key)).unzip();
        let is_asked = key.as_ref().is_none_or(|key| key.is_supported() == Some(true));
        let setting = self.chosen_setting().filter(|_| is_asked);
        let setting = setting.map(|(of, setting)| self.standing_of_setting(release, of, setting));
        let components = self.components.iter().map(|name| {
            // A component that only changelog entries name was never in a release's list to drop.
            let spec = self.product.config.dataset(COMPONENTS);
            let spec = spec.filter(|spec| self.product.keys(spec).iter().any(|key| key.0 == *name));
            spec.map_or(Standing::Absent(Absence::NotListed), |spec| standing(spec, name).0)
        });
        Verdict { key, other_name: other_name.flatten(), setting, components: components.collect() }
    }

    fn standing_of_setting(
        &self,
        release: &Arc<Release>,
        of: &Reference,
        setting: &[Arc<str>],
    ) -> Standing {
        let mut columns = of.others.iter().zip(setting).filter(|(_, value)| !value.is_empty());
        let dataset = self.product.dataset(release, &of.spec);
        let Some(dataset) = dataset.filter(|own| columns.all(|(at, _)| own.speaks_of(*at))) else {
            return Standing::Absent(Absence::NotRecorded);
        };
        let facts = self.facts_of_key(release, of, &dataset);
        let listed = self.facts_for(&facts, setting).into_iter();
        let listed = listed.map(|fact| Standing::Listed(fact.status().clone()));
        // A row for `Comet` with no version does not say which versions are meant.
        let is_vague = |fact: &&Fact| {
            fact.is_supported() && of.others[1..].iter().all(|at| fact.cells[*at].is_empty())
        };
        let is_open = self.facts_for(&facts, &setting[..1]).iter().any(is_vague);
        let absence = if is_open { Absence::NotListed } else { Absence::in_recorded(&of.spec) };
        // A reader who names only a kind can take the best of its versions.
        let best = listed.min_by_key(|standing| (standing.gravity(), standing.name().to_owned()));
        best.unwrap_or(Standing::Absent(absence))
    }

    /// The newest release to recommend for the system.
    pub fn newest(&self) -> Newest {
        let mut is_certain = true;
        for release in self.product.catalog().shown().filter(|release| release.is_regular()) {
            match self.verdict(release).answer() {
                Answer::Supported => return Newest { release: Some(release.clone()), is_certain },
                Answer::Unknown => is_certain = false,
                Answer::Unsupported => {}
            }
        }
        Newest { release: None, is_certain }
    }
}
