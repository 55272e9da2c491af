//! Sorts a diff's facts by what is to be said of them.
//!
//! `static/js/changes.js` follows the same rules for the compare page.

use foldhash::HashMap;

use crate::release::record::minimums::{covers, minimum};
use crate::release::record::version::first_part;
use crate::release::{DatasetDiff, Fact, Key};

/// The changes to tell: all of a diff's, or those of one key.
#[derive(Default)]
pub(crate) struct ChangeSet<'a> {
    pub(super) added: Vec<&'a Fact>,
    /// The old fact and the new, as in the two below.
    pub(super) replaced: Vec<(&'a Fact, &'a Fact)>,
    pub(super) changed: Vec<(&'a Fact, &'a Fact)>,
    pub(super) moved_minimums: Vec<(&'a Fact, &'a Fact)>,
    /// A minimum that is gone, and the versions above it that are now listed one by one.
    pub(super) narrowed: Vec<(&'a Fact, Vec<&'a str>)>,
    pub(super) dropped: Vec<&'a Fact>,
    /// Versions that an added or a lowered minimum takes in, and that are not supported all the same.
    pub(super) excepted: Vec<&'a Fact>,
}

impl<'a> ChangeSet<'a> {
    /// The changes to the facts that pass `is_told`.
    pub(super) fn of(diff: &'a DatasetDiff, is_told: impl Fn(&Fact) -> bool) -> Self {
        let mut changes = Self {
            added: diff.gained().filter(|fact| is_told(fact)).collect(),
            changed: diff.altered().filter(|(_, new)| is_told(new)).collect(),
            dropped: diff.lost().filter(|fact| is_told(fact)).collect(),
            ..Self::default()
        };
        let key = diff.compared_key();
        if let Some(version) = diff.after.spec.version_key().filter(|at| key.contains(at)) {
            changes.sort_minimums(diff, version, is_told);
            changes.pair_versions(diff, version);
        }
        changes
    }

    /// A minimum that gives way to another has moved, and one that gives way to some of the versions
    /// above it is narrowed. Neither is dropped. A minimum that is news is told with its exceptions.
    fn sort_minimums(
        &mut self,
        diff: &'a DatasetDiff,
        version: usize,
        is_told: impl Fn(&Fact) -> bool,
    ) {
        let Some([before, after]) = diff.versions() else { return };
        let name = |fact: &'a Fact| fact.cells[version].name();
        let is_bound = |fact: &&'a Fact| fact.is_supported() && minimum(name(fact)).is_some();
        let (columns, mut said) = (diff.compared_key(), foldhash::HashSet::default());
        for old in diff.removed.iter().filter(is_bound).filter(|old| is_told(old)) {
            let [earlier, later] = [&before, &after]
                .map(|side| Vec::from_iter(side.beside(old).iter().copied().filter(is_bound)));
            let is_new = |new: &Fact| {
                before
                    .beside(old)
                    .iter()
                    .all(|own| diff.key(own, &columns) != diff.key(new, &columns))
            };
            if let ([_], [new]) = (&earlier[..], &later[..])
                && is_new(new)
                && (covers(name(old), name(new)) || covers(name(new), name(old)))
            {
                self.moved_minimums.push((old, new));
                said.extend([old, new].map(|fact| diff.key(fact, &columns)));
            }
        }
        let is_left = |fact: &Fact| !said.contains(&diff.key(fact, &columns));
        self.added.retain(|fact| is_left(fact));
        self.changed.retain(|(_, fact)| is_left(fact));
        let above = |bound: &'a Fact| {
            after.beside(bound).iter().copied().filter(move |own| covers(name(bound), name(own)))
        };
        self.dropped.retain(|old| {
            let kept = Vec::from_iter(above(old).filter(|own| own.is_supported()).map(name));
            let is_narrowed = is_left(old) && !kept.is_empty();
            self.narrowed.extend(is_narrowed.then_some((*old, kept)));
            is_left(old) && !is_narrowed
        });
        let dropped = foldhash::HashSet::from_iter(diff.lost().map(|old| diff.key(old, &columns)));
        let moved = self.moved_minimums.iter().map(|(old, new)| (name(old), *new));
        for (old, new) in self.added.iter().map(|new| ("", *new)).chain(moved) {
            self.excepted.extend(above(new).filter(|own| {
                let is_known = covers(old, name(own)) || dropped.contains(&diff.key(own, &columns));
                !own.is_supported() && !is_known
            }));
        }
    }

    /// One version replaces another if they are the only two, on both sides, with the same first part.
    fn pair_versions(&mut self, diff: &'a DatasetDiff, version: usize) {
        if self.added.is_empty() || self.dropped.is_empty() {
            return;
        }
        let others: Vec<usize> =
            diff.compared_key().into_iter().filter(|at| *at != version).collect();
        let line = |fact: &Fact| {
            (diff.key(fact, &others), Key::of([first_part(fact.cells[version].name())]))
        };
        let start = |fact: &'a Fact| first_part(fact.cells[version].name());
        let starts: foldhash::HashSet<&str> = self.added.iter().map(|fact| start(fact)).collect();
        let mut may_share = Fact::once_for_twins(vec![version], |fact| {
            starts.contains(start(fact)) && fact.is_supported()
        });
        let mut sharing: HashMap<(Key, Key), usize> = HashMap::default();
        for fact in diff.before.facts().chain(diff.after.facts()).filter(|fact| may_share(fact)) {
            *sharing.entry(line(fact)).or_default() += 1;
        }
        let mut unpaired: HashMap<_, &Fact> =
            self.dropped.iter().map(|fact| (line(fact), *fact)).collect();
        self.added.retain(|new| {
            let old = (sharing.get(&line(new)) == Some(&2))
                .then(|| unpaired.remove(&line(new)))
                .flatten();
            self.replaced.extend(old.map(|old| (old, *new)));
            old.is_none()
        });
        self.dropped.retain(|old| unpaired.contains_key(&line(old)));
    }

    /// The changes, grouped by the name that `name` gives each fact.
    pub(super) fn split(self, name: impl Fn(&'a Fact) -> &'a str) -> HashMap<&'a str, Self> {
        let mut all: HashMap<&str, Self> = HashMap::default();
        for fact in self.added {
            all.entry(name(fact)).or_default().added.push(fact);
        }
        for pair in self.replaced {
            all.entry(name(pair.1)).or_default().replaced.push(pair);
        }
        for pair in self.changed {
            all.entry(name(pair.1)).or_default().changed.push(pair);
        }
        for pair in self.moved_minimums {
            all.entry(name(pair.1)).or_default().moved_minimums.push(pair);
        }
        for narrowed in self.narrowed {
            all.entry(name(narrowed.0)).or_default().narrowed.push(narrowed);
        }
        for fact in self.excepted {
            all.entry(name(fact)).or_default().excepted.push(fact);
        }
        for fact in self.dropped {
            all.entry(name(fact)).or_default().dropped.push(fact);
        }
        all
    }
}
