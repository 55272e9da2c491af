//! Known issues and breaking changes: written once, and carried through the releases they touch.

use std::sync::Arc;

use super::affects::Affects;
use super::security::Security;
use crate::base::memo::Problems;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::slug;
use crate::input::prose::Prose;
use crate::release::{Release, Renames, Version};

/// The name of the file of known issues, and with `.d` of their folder.
pub const KNOWN_ISSUES: &str = "known-issues";
/// The name of the file of breaking changes, and with `.d` of their folder.
pub const BREAKING_CHANGES: &str = "breaking-changes";

/// What the record says of a notice in one release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeState {
    /// The issue is open, or the change is upcoming.
    Open,
    /// The issue is fixed, or the change is in effect.
    Ended,
    /// No ancestor of the release has to do with it.
    NotRecorded,
}

/// What became of an issue in some releases.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Turn {
    Found,
    Fixed,
    FoundAgain,
    FixedAgain,
    Open,
}

/// A known issue lasts from `found` until `fixed`, and a breaking change is upcoming from
/// `announced` until `effective`. Here both are called `from` and `until`.
#[derive(Debug, Default)]
pub struct Notice {
    /// Its anchor on a page, unique among all the site's notices.
    pub id: Arc<str>,
    /// Its heading, in Markdown.
    pub title: Prose,
    /// Where it is written.
    pub span: Span,
    /// The releases in which the issue was `found`, or the change was `announced`.
    pub from: Vec<Arc<Release>>,
    /// The versions in `found` or `announced` that are older than the site's first release.
    pub found_earlier: Vec<Version>,
    /// The site's first release, if the notice is older than that.
    pub inherited_by: Option<Arc<Release>>,
    /// The releases in which the issue is `fixed`, or the change is `effective`.
    pub until: Vec<Arc<Release>>,
    /// `effective` releases that do not exist yet.
    pub planned: Vec<Version>,
    /// Whom it concerns.
    pub affects: Affects,
    /// Whether a breaking change took effect before the site's first release.
    pub ended_earlier: bool,
    /// Where it names keys that only drafts have. They are not in `affects`.
    pub withheld_keys: Vec<Span>,
    /// What makes an issue an advisory.
    pub security: Security,
    /// A link to more about it, if one is given.
    pub url: Option<Prose>,
    /// Its description, in Markdown; empty if none is given.
    pub text: Prose,
    /// How it was resolved, which is published only once a release that ends it is named.
    pub resolution: Option<Prose>,
    /// True for a known issue, and false for a breaking change.
    pub is_issue: bool,
    /// What was wrong in its YAML, kept until [`check_notice`](crate::release::lints::check_notice)
    /// reports it.
    pub problems: Problems,
}

/// Every notice of the site, in the order written.
#[derive(Debug, Default)]
pub struct Notices {
    /// The known issues.
    pub issues: Vec<Notice>,
    /// The breaking changes.
    pub breaking: Vec<Notice>,
}

/// Checks that `id` can be an anchor, and part of a file's name.
pub fn check_notice_id(id: &str) -> Result<(), Problem> {
    if !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        return Ok(());
    }
    Err(Problem::error(Code::NoticeId, format!("`{id}` cannot be an anchor"))
        .help(format!("use letters, digits and `-`, as in `{}`", slug(id))))
}

fn shown(releases: &[Arc<Release>]) -> impl Iterator<Item = &Arc<Release>> + Clone {
    releases.iter().filter(|release| !release.hidden)
}

fn versions<'a>(
    all: impl IntoIterator<Item = &'a Arc<Release>>,
) -> impl Iterator<Item = &'a Version> {
    all.into_iter().map(|release| &release.version)
}

impl Notice {
    /// What the ancestors of `release` say of it.
    pub fn state_in(&self, release: &Release) -> NoticeState {
        let is_ancestor = |other: &&Arc<Release>| release.descends_from(other);
        let ends = || self.until.iter().filter(is_ancestor);
        // Where an issue came back after a fix, only a later fix cures it.
        let cures = |end: &Release, start: &Release| {
            let mut undone = self.until.iter().filter(|earlier| start.comes_after(earlier));
            undone.all(|earlier| end.comes_after(earlier))
        };
        if self.from.iter().filter(is_ancestor).any(|start| !ends().any(|end| cures(end, start))) {
            NoticeState::Open
        } else if ends().next().is_some() || self.ended_earlier {
            NoticeState::Ended
        } else if self.inherited_by.iter().any(|first| release.descends_from(first)) {
            NoticeState::Open
        } else {
            NoticeState::NotRecorded
        }
    }

    /// Whether an issue was found in a lower release across a gap, and is not known to be fixed since.
    pub fn is_unconfirmed_in(&self, release: &Release) -> bool {
        let is_fixed_after = |start: &Release| {
            self.until
                .iter()
                .any(|end| start.version < end.version && end.version <= release.version)
        };
        let may_have_it = |start: &Arc<Release>| {
            !start.hidden
                && start.has_gap_to(release)
                && start.version < release.version
                && !is_fixed_after(start)
        };
        self.from.iter().chain(&self.inherited_by).any(may_have_it)
            && self.state_in(release) == NoticeState::NotRecorded
    }

    /// Whether an issue is open, or a breaking change is upcoming, in `release`.
    pub fn is_open_in(&self, release: &Release) -> bool {
        self.state_in(release) == NoticeState::Open
    }

    /// Whether an issue is fixed, or a breaking change is in effect, in `release`.
    pub fn has_ended_by(&self, release: &Release) -> bool {
        match self.is_issue {
            true => self.state_in(release) == NoticeState::Ended,
            false => self.ended_earlier || self.until.iter().any(|end| release.descends_from(end)),
        }
    }

    /// The releases that it starts or ends in.
    pub fn releases(&self) -> impl Iterator<Item = &Arc<Release>> + Clone {
        self.from.iter().chain(&self.inherited_by).chain(&self.until)
    }

    /// Whether it concerns only drafts that are left out.
    pub fn is_hidden(&self) -> bool {
        self.releases().next().is_some() && !self.is_shown()
    }

    /// Whether it says anything of a draft that is left out.
    pub fn has_secrets(&self) -> bool {
        self.releases().any(|release| release.hidden)
            || !self.withheld_keys.is_empty()
            || !self.affects.selected.is_empty()
    }

    /// Whether its resolution is published, which it is once what ends it can be named.
    pub fn shows_resolution(&self) -> bool {
        shown(&self.until).next().is_some() || !self.planned.is_empty()
    }

    /// Whether any release of this build lists it.
    pub fn is_shown(&self) -> bool {
        self.releases().any(|release| !release.hidden)
    }

    /// An issue's story. A reader of a release that lacks the fix of a lower one is told that it is
    /// still open there.
    pub(crate) fn turns<'a>(
        &'a self,
        read_in: Option<&'a Release>,
    ) -> impl Iterator<Item = (Turn, Vec<&'a Version>)> {
        let follows_a_fix = |r: &&Arc<Release>| shown(&self.until).any(|end| r.comes_after(end));
        let (returns, starts): (Vec<_>, Vec<_>) = shown(&self.from).partition(follows_a_fix);
        let follows_a_return = |r: &&Arc<Release>| returns.iter().any(|start| r.comes_after(start));
        let (later_fixes, fixes): (Vec<_>, Vec<_>) = shown(&self.until).partition(follows_a_return);
        let ends_with_a_fix = returns.is_empty() || !later_fixes.is_empty();
        let last_fixes = if returns.is_empty() { &fixes } else { &later_fixes };
        let still_open = read_in.filter(|release| {
            let has_lower_fix = last_fixes.iter().any(|fix| fix.version < release.version);
            ends_with_a_fix && has_lower_fix && self.is_open_in(release)
        });
        let events: [(Turn, Vec<&Version>); 5] = [
            (Turn::Found, self.found_earlier.iter().chain(versions(starts)).collect()),
            (Turn::Fixed, versions(fixes).collect()),
            (Turn::FoundAgain, versions(returns).collect()),
            (Turn::FixedAgain, versions(later_fixes).collect()),
            (Turn::Open, still_open.iter().map(|release| &release.version).collect()),
        ];
        events.into_iter().filter(|(_, versions)| !versions.is_empty())
    }

    /// Whether its `affects` lists `key` under `dataset`, by any of its names.
    pub fn affects_key(&self, dataset: &str, key: &str, renames: &Renames) -> bool {
        let mut names = self.affects.keys.get(dataset).into_iter().flatten();
        names.any(|(name, _)| renames.are_one(name, key))
    }
}

/// What is shown and published of a notice. It names no draft that is left out.
impl serde::Serialize for Notice {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let (from, until) =
            if self.is_issue { ("found", "fixed") } else { ("announced", "effective") };
        let ends = Vec::from_iter(versions(shown(&self.until)).chain(&self.planned));
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("title", &self.title)?;
        let starts = self.found_earlier.iter().chain(versions(shown(&self.from)));
        map.serialize_entry(from, &Vec::from_iter(starts))?;
        map.serialize_entry(until, &ends)?;
        map.serialize_entry("affects", &self.affects)?;
        if !self.security.cve.is_empty() {
            map.serialize_entry("cve", &self.security.cve)?;
        }
        if !self.security.ghsa.is_empty() {
            map.serialize_entry("ghsa", &self.security.ghsa)?;
        }
        if let Some(cvss) = &self.security.cvss {
            map.serialize_entry("cvss", &cvss.vector)?;
            map.serialize_entry("score", &cvss.score)?;
        }
        if let Some(severity) = self.security.severity {
            map.serialize_entry("severity", severity)?;
        }
        map.serialize_entry("url", &self.url)?;
        map.serialize_entry("text", &self.text)?;
        let resolution = self.resolution.as_ref().filter(|_| self.shows_resolution());
        map.serialize_entry("resolution", &resolution)?;
        map.end()
    }
}

/// One of the lists that a release has of the notices.
#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum NoticeList {
    /// The issues that are open in the release.
    Known,
    /// Those that a lower release has, where a gap in the record hides whether this one does.
    Unconfirmed,
    /// The issues that are fixed in it, and were not in its `previous`.
    Resolved,
    /// The breaking changes that are in effect in it, and were not in its `previous`.
    Breaking,
    /// The breaking changes that are announced, but not yet in effect.
    Upcoming,
}

impl Notices {
    /// The known issues, then the breaking changes.
    pub fn all(&self) -> impl Iterator<Item = &Notice> {
        self.issues.iter().chain(&self.breaking)
    }

    /// Those in one `list` of `release`.
    pub fn of(
        &self,
        list: NoticeList,
        release: &Release,
        previous: Option<&Arc<Release>>,
    ) -> Vec<&Notice> {
        use NoticeList::*;
        let is_listed = |notice: &&Notice| match list {
            Known | Upcoming => notice.is_open_in(release),
            Unconfirmed => notice.is_unconfirmed_in(release),
            Resolved | Breaking => {
                notice.has_ended_by(release)
                    && !notice.ended_earlier
                    && !previous.is_some_and(|it| notice.has_ended_by(it))
            }
        };
        let all = if matches!(list, Breaking | Upcoming) { &self.breaking } else { &self.issues };
        all.iter().filter(is_listed).collect()
    }
}
