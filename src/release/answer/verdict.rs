//! Whether a release supports a reader's system.

use std::sync::Arc;

use super::{Absence, Reference, Standing, System};
use crate::input::config::{COMPONENTS, DatasetSpec, Status};
use crate::release::{Fact, Release};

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

impl System<'_> {
    /// What `release` says of the system.
    pub fn verdict(&self, release: &Arc<Release>) -> Verdict {
        let row = self.key.as_ref().and_then(|(spec, key)| self.product.row_of(release, spec, key));
        let name = row.zip(self.key.as_ref()).and_then(|(row, (spec, key))| {
            Some(row.cells[spec.key[0]].shared_text()).filter(|name| name != key)
        });
        let key = self.key.as_ref().map(|(spec, key)| self.standing_of_key(release, spec, key));
        let is_asked = key.as_ref().is_none_or(|key| key.is_supported() == Some(true));
        let components = self.product.config.dataset(COMPONENTS).into_iter().flat_map(|spec| {
            self.components.iter().map(|name| self.standing_of_key(release, spec, name))
        });
        Verdict {
            key,
            other_name: name,
            setting: self
                .setting
                .as_ref()
                .filter(|_| is_asked)
                .map(|(reference, setting)| self.standing_of_setting(release, reference, setting)),
            components: components.collect(),
        }
    }

    fn standing_of_key(
        &self,
        release: &Arc<Release>,
        spec: &Arc<DatasetSpec>,
        key: &str,
    ) -> Standing {
        match self.product.row_of(release, spec, key) {
            Some(row) => Standing::Listed(row.status().clone()),
            None if self.product.dataset(release, spec).is_some() => {
                Standing::Absent(Absence::NotSupported)
            }
            None => Standing::Absent(Absence::NotRecorded),
        }
    }

    fn standing_of_setting(
        &self,
        release: &Arc<Release>,
        of: &Reference,
        setting: &[Arc<str>],
    ) -> Standing {
        let Some(dataset) = self.product.dataset(release, &of.spec) else {
            return Standing::Absent(Absence::NotRecorded);
        };
        let facts = self.facts_of_key(release, of, &dataset);
        let statuses = self.facts_for(&facts, setting).into_iter().map(Fact::status);
        // A reader who names only a kind can take the best of its versions.
        let listed =
            statuses.map(Status::clone).map(Standing::Listed).min_by_key(Standing::gravity);
        listed.unwrap_or_else(|| {
            let mut columns = of.others.iter().zip(setting);
            let is_unfilled =
                columns.any(|(at, value)| !value.is_empty() && !dataset.recorded[*at]);
            let has_no_version =
                |fact: &&Fact| of.others[1..].iter().all(|at| fact.cells[*at].is_empty());
            Standing::Absent(if is_unfilled && !dataset.facts.is_empty() {
                Absence::NotRecorded
            } else if self
                .facts_for(&facts, &setting[..1])
                .iter()
                .filter(|fact| fact.is_supported())
                .any(has_no_version)
            {
                Absence::NotListed
            } else {
                Absence::in_recorded(&of.spec)
            })
        })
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
