//! The sentences about what changed in a dataset.

use std::sync::Arc;

use super::naming::{in_sentence, join_sharing};
use crate::input::config::{DatasetSpec, Status};
use crate::input::words::Words;
use crate::release::{
    Change, DatasetDiff, Fact, Key, NameTable, Naming, Product, Release, Statement, same_version,
};
use crate::say;

/// The sort of change that a sentence reports, by which the theme marks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SentenceKind {
    /// Facts that only the later release has.
    Added,
    /// A version that takes the place of another.
    Replaced,
    /// Facts that both releases have, with another name, value or status.
    Changed,
    /// Facts that only the earlier release has.
    Dropped,
}

/// A [`Statement`] in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// The sort of change that it reports.
    pub kind: SentenceKind,
    /// The name of its [`Change`], such as `renamed`.
    pub change: &'static str,
    /// The whole sentence, with its full stop.
    pub text: String,
    /// What a count in `text` stands for.
    pub table: NameTable,
}

impl serde::Serialize for Sentence {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { kind, change, text, table } = self;
        let names = table.names();
        serde_json::json!({"kind": kind, "change": change, "text": text, "names": names, "table": table}).serialize(out)
    }
}

impl Product {
    /// Statements about the dataset `spec`, as sentences about the later `release`.
    pub fn worded(
        &self,
        release: &Release,
        spec: &DatasetSpec,
        statements: &[Statement],
    ) -> Vec<Sentence> {
        let sentence = |statement: &Statement| {
            let (kind, things) = match &statement.change {
                Change::Added(things) => (SentenceKind::Added, Some(things)),
                Change::Dropped(things) => (SentenceKind::Dropped, Some(things)),
                Change::Replaced(..) => (SentenceKind::Replaced, None),
                _ => (SentenceKind::Changed, None),
            };
            // The rows of a counted change name their subjects too.
            let mut namings = things.into_iter().chain(&statement.scope).chain(&statement.on);
            let table =
                namings.find(|naming| matches!(naming, Naming::Counted(..))).map(Naming::table);
            let (text, change) = (self.text_of(statement, release, spec), &statement.change);
            Sentence { kind, change: change.into(), text, table: table.unwrap_or_default() }
        };
        statements.iter().map(sentence).collect()
    }

    fn text_of(&self, statement: &Statement, release: &Release, spec: &DatasetSpec) -> String {
        let (words, product, version) = (&self.config.words, &self.name, &release.version);
        let said =
            |naming: &Option<Naming>| naming.as_ref().map(|it| it.say(words)).unwrap_or_default();
        let (facts, subjects) = (said(&statement.scope), said(&statement.on));
        let holds = match (&statement.scope, &statement.on) {
            (None, None) => "everywhere",
            (Some(_), None) => "for",
            (None, Some(_)) => "on",
            (Some(_), Some(_)) => "for-on",
        };
        let list = |names: &[String]| match names {
            [] => say!(words, "no-value"),
            names => join_sharing(words, names),
        };
        match &statement.change {
            change @ (Change::Added(things) | Change::Dropped(things)) => {
                let id = match (change, spec.is_components()) {
                    (Change::Added(_), false) => "support-added",
                    (Change::Added(_), true) => "components-added",
                    (_, false) => "support-dropped",
                    (_, true) => "components-dropped",
                };
                say!(words, id, product, version, things = things.say(words), holds, subjects)
            }
            Change::Replaced(new, old) => {
                say!(words, "version-replaced", new, old, holds, subjects)
            }
            Change::MinimumMoved { of, versions: [old, new], is_raised, status } => {
                let id = if *is_raised { "minimum-raised" } else { "minimum-lowered" };
                let new =
                    status.as_ref().map_or(new.clone(), |status| with_status(words, new, status));
                say!(words, id, is_named = !of.is_empty(), name = of, old, new, holds, subjects)
            }
            Change::Narrowed(old, kept) => {
                say!(words, "minimum-narrowed", old, versions = list(kept), holds, subjects)
            }
            Change::Excepted(fact) => say!(words, "minimum-exception", fact, holds, subjects),
            Change::Renamed(old, new) => say!(words, "key-renamed", old, new),
            Change::Respelled(old, new) => say!(words, "key-respelled", old, new),
            Change::Moved(name, title) => {
                say!(words, "component-moved", name, title, product, version)
            }
            Change::Value { heading, lost, gained, keeps_some } => {
                let id = match (keeps_some, gained.is_empty(), lost.is_empty()) {
                    (false, ..) => "value-changed",
                    (true, false, true) => "value-gained",
                    (true, true, _) => "value-lost",
                    (true, false, false) => "value-gained-and-lost",
                };
                let (old, new) = (list(lost), list(gained));
                say!(words, id, heading, old, new, holds, facts, subjects)
            }
            Change::Status(old, new) => {
                let (old, new) = (old.label(words), new.label(words));
                say!(words, "status-changed", old, new, holds, facts, subjects)
            }
        }
    }

    /// Words facts by their dataset's `phrase`, or else by their unreferenced key columns.
    pub fn phrases<'a>(&'a self, spec: &'a DatasetSpec) -> impl Fn(&Fact) -> Arc<str> + 'a {
        let other_keys = spec.other_keys();
        // Most facts differ only in columns that the phrase never names, and so read alike.
        let used = spec.phrase_columns();
        let known = std::cell::RefCell::new(foldhash::HashMap::default());
        move |fact| {
            let phrased = spec.phrase.as_ref().and_then(|_| {
                let key = Key::joined([fact.key(&used), Key::of([fact.status().name()])]);
                let render = || self.wording.phrase(spec, fact).map(Arc::from);
                let shared = || self.phrases.get((spec.name.clone(), key), render);
                known.borrow_mut().entry(key).or_insert_with(shared).clone()
            });
            let plain = || fact.words(other_keys.iter().copied()).into();
            Some(phrased.unwrap_or_else(plain))
                .filter(|words| !words.is_empty())
                .unwrap_or_else(|| in_sentence(&spec.title).into())
        }
    }

    /// The same, with the fact's status if that is asked for and is not full support.
    pub(in crate::release) fn phrases_with_status<'a>(
        &'a self,
        spec: &'a DatasetSpec,
    ) -> impl Fn(&Fact, bool) -> String + 'a {
        let phrase = self.phrases(spec);
        move |fact, is_asked| match is_asked && !fact.status().is_plain() {
            true => with_status(&self.config.words, &phrase(fact), fact.status()),
            false => phrase(fact).to_string(),
        }
    }

    /// `1 added, none dropped, 85 in all`, or for components `3 added, 23 updated, 14 unchanged`.
    pub fn summary(&self, diff: &DatasetDiff, to: &Arc<Release>) -> String {
        let (words, all) =
            (&self.config.words, diff.after.facts().filter(|fact| fact.is_supported()).count());
        let (added, dropped) = (diff.gained().count(), diff.lost().count());
        if !diff.after.spec.is_components() {
            let changed = diff.altered().count();
            return say!(words, "summary-of-support", added, dropped, changed, all);
        }
        let is_updated = |(old, new): &(&Fact, &Fact)| {
            !same_version(&diff.before.all_versions(old), &diff.after.all_versions(new))
        };
        let (moved, downgraded) =
            (diff.altered().filter(is_updated).count(), diff.downgrades().count());
        let (updated, unchanged) = (moved - downgraded, all - added - moved);
        let is_gone = |fact: &&Fact| self.new_home(to, diff.before.name_of(fact)).is_none();
        let dropped = diff.lost().filter(is_gone).count();
        say!(words, "summary-of-components", added, updated, downgraded, unchanged, dropped)
    }
}

/// `Ubuntu 24.04 (preview)`.
pub(in crate::release) fn with_status(words: &Words, fact: &str, status: &Status) -> String {
    say!(words, "fact-with-status", fact, status = status.label(words))
}
