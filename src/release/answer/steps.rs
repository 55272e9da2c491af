//! What a reader must change to go from one release to another.

use std::sync::Arc;

use super::look::{Look, nearest};
use super::system::{Setting, label};
use super::{Absence, Answer, Newest, Reference, Standing, System, Verdict};
use crate::input::config::{COMPONENTS, DatasetSpec, Status};
use crate::release::record::version::first_part;
use crate::release::{RecordPart, Release, Route};

/// One fact, as a step names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Named {
    /// In the words of its dataset's `phrase`.
    pub phrase: Arc<str>,
    /// Its version, if that is in a column of ranges.
    pub ranged: Arc<str>,
    /// The system that it is for, where the reader could not tell.
    pub system: Option<Arc<str>>,
    /// Its status; `None` for plain support, and for what is dropped.
    pub status: Option<Status>,
}

/// One thing that a reader must do or know first.
#[derive(Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum UpgradeStep {
    /// The release does not support the reader's key, so another one is needed.
    OtherRelease(Newest),
    /// The release does not list the reader's setting.
    Move {
        /// What it lists for the key: of the same kind, or else the other kinds.
        instead: Vec<Named>,
    },
    /// Facts of the reader's system are gone.
    Replace {
        /// Those that are gone.
        dropped: Vec<Named>,
        /// What the release lists in their place, for the same system.
        instead: Vec<Named>,
        /// Whether the reader must have one of them, since they were all that was listed.
        is_certain: bool,
    },
    /// A fact stays, and a value of it, such as its kernel, is no longer listed.
    Change {
        /// The heading of the value's column.
        heading: String,
        /// The old values, and the new.
        values: [Vec<Arc<str>>; 2],
        /// The facts that it holds for; none if that is all of the reader's.
        only: Vec<Named>,
    },
    /// What the release lists for the system, where the earlier one gives nothing to compare with.
    Needs(Vec<Named>),
    /// The release lists nothing for the system, in a dataset that should have something.
    NoneListed,
    /// One of the reader's components is not in the release.
    Component {
        /// Its name.
        name: Arc<str>,
        /// The title of the dataset that now lists it, if one does.
        moved_to: Option<String>,
    },
    /// This many breaking changes concern the reader.
    Breaking(usize),
    /// The titles of the datasets that either release does not record.
    NotChecked(Vec<String>),
    /// There may be more breaking changes than the record has.
    BreakingNotChecked,
}

/// The opening of the upgrade guide, for one system.
pub struct Guide {
    /// What the release that the reader goes to says of the system.
    pub verdict: Verdict,
    /// Whether this is an upgrade from a release that supports it.
    pub was_supported: bool,
    /// Each with its dataset, if it has one. There are none only if all was checked.
    pub steps: Vec<(Option<Arc<DatasetSpec>>, UpgradeStep)>,
    /// The titles of the datasets that were compared.
    pub checked: Vec<String>,
}

impl System<'_> {
    /// What the reader must change on the way from `from` to `to`.
    pub fn guide(&self, from: &Arc<Release>, to: &Arc<Release>) -> Guide {
        let verdict = self.verdict(to);
        let was_supported =
            from.version < to.version && self.verdict(from).answer() == Answer::Supported;
        let mut guide = Guide { verdict, was_supported, steps: Vec::new(), checked: Vec::new() };
        if guide.verdict.key.as_ref().is_some_and(|key| key.is_supported() == Some(false)) {
            guide.steps.push((None, UpgradeStep::OtherRelease(self.newest())));
            return guide;
        }
        let mut unchecked = Vec::new();
        guide.checked.extend(
            self.key
                .iter()
                .filter(|_| {
                    guide.verdict.key.as_ref().is_some_and(|key| key.is_supported().is_some())
                })
                .map(|(spec, _)| spec.title.clone()),
        );
        self.add_component_steps(to, &mut guide, &mut unchecked);
        if let Some((spec, _)) =
            self.key.as_ref().filter(|(spec, _)| self.product.dataset(to, spec).is_none())
        {
            unchecked.push(spec.title.clone());
        }
        let must_move = guide.verdict.setting.as_ref().is_some_and(|standing| {
            standing.is_supported() != Some(true)
                && *standing != Standing::Absent(Absence::NotRecorded)
        });
        let targets = self.targets(to, must_move);
        for reference in self.references() {
            let [before, after] = [from, to].map(|end| self.product.dataset(end, &reference.spec));
            let titles = if before.is_some() && after.is_some() {
                &mut guide.checked
            } else {
                &mut unchecked
            };
            titles.push(reference.spec.title.clone());
            let Some(after) = &after else { continue };
            let look = Look::new(self, &reference, [before.as_deref(), Some(after)]);
            let steps = match self.is_of_settings(&reference.spec) && must_move {
                true => vec![look.move_step(to)],
                false => look.steps((from, before.as_deref()), (to, after), &targets),
            };
            guide.steps.extend(steps.into_iter().map(|step| (Some(reference.spec.clone()), step)));
        }
        guide.steps.extend(self.breaking_steps(from, to).into_iter().map(|step| (None, step)));
        guide
            .steps
            .extend((!unchecked.is_empty()).then_some((None, UpgradeStep::NotChecked(unchecked))));
        guide
    }

    /// What each dataset of `release` lists for the system; `None` for one that is not recorded.
    pub fn listed(&self, release: &Arc<Release>) -> Vec<(Arc<DatasetSpec>, Option<Vec<Named>>)> {
        let settings = Vec::from_iter(self.setting.iter().map(|(_, setting)| setting.clone()));
        let of = |reference: Reference| {
            let listed = self.product.dataset(release, &reference.spec).map(|dataset| {
                let look = Look::new(self, &reference, [None, Some(&dataset)]);
                look.named(&look.mine(release, &dataset, &settings), &settings, true)
            });
            (reference.spec, listed)
        };
        self.references().into_iter().map(of).collect()
    }

    fn add_component_steps(
        &self,
        to: &Arc<Release>,
        guide: &mut Guide,
        unchecked: &mut Vec<String>,
    ) {
        let spec = self.product.config.dataset(COMPONENTS).filter(|_| !self.components.is_empty());
        let Some(spec) = spec else { return };
        let titles =
            if self.product.components(to).is_some() { &mut guide.checked } else { unchecked };
        titles.push(spec.title.clone());
        for (name, standing) in self.components.iter().zip(&guide.verdict.components) {
            if standing.is_supported() == Some(false) {
                let moved_to = self.product.new_home(to, name).map(|spec| spec.title.clone());
                guide.steps.push((
                    Some(spec.clone()),
                    UpgradeStep::Component { name: name.clone(), moved_to },
                ));
            }
        }
    }

    /// The settings that the reader may have in `to`: their own or, if they must move, the nearest
    /// that it lists. For Ubuntu 24.04.4 that is another Ubuntu 24, or else any Ubuntu.
    fn targets(&self, to: &Arc<Release>, must_move: bool) -> Vec<Setting> {
        let Some((reference, own)) = &self.setting else { return Vec::new() };
        let Some(dataset) = self.product.dataset(to, &reference.spec).filter(|_| must_move) else {
            return vec![own.clone()];
        };
        let facts = self.facts_of_key(to, reference, &dataset);
        let listed = facts.into_iter().filter(|fact| fact.is_supported());
        let listed = Vec::from_iter(listed.map(self.product.settings_of(reference)));
        let major = |setting: &Setting| first_part(&label(&setting[1..])).to_owned();
        let nearness =
            |setting: &Setting| (setting[0] == own[0]).then(|| major(setting) == major(own));
        Some(nearest(listed, nearness))
            .filter(|near| !near.is_empty())
            .unwrap_or_else(|| vec![own.clone()])
    }

    fn breaking_steps(&self, from: &Arc<Release>, to: &Arc<Release>) -> Vec<UpgradeStep> {
        let (route, notices) = (Route::new(self.product, from, to), self.product.notices());
        let of_notices =
            route.breaking(&notices.breaking).into_iter().filter(|one| self.is_concerned_by(one));
        let of_entries = route.breaking_entries().into_iter().filter(|found| {
            self.is_among(COMPONENTS, &Vec::from_iter(found.entry.component.as_deref()))
        });
        let count = of_notices.count() + of_entries.count();
        let parts = [RecordPart::BreakingChanges, RecordPart::Changes];
        let is_whole =
            !route.has_gap && parts.iter().all(|part| route.not_recording(*part).is_empty());
        let counted = (count > 0).then_some(UpgradeStep::Breaking(count));
        counted.into_iter().chain((!is_whole).then_some(UpgradeStep::BreakingNotChecked)).collect()
    }
}
