//! What one dataset lists for a reader's system, and how that changes between two releases.

use std::sync::Arc;

use super::system::{Setting, label, versions_meet};
use super::{Named, Reference, System, UpgradeStep, deciding};
use crate::base::IndexMap;
use crate::release::record::version::first_part;
use crate::release::{Cell, Dataset, Fact, Release};

/// One dataset, as it bears on a system.
pub(super) struct Look<'a> {
    system: &'a System<'a>,
    reference: &'a Reference,
    is_of_settings: bool,
    /// The column that says which systems a row is for, if it is called as the settings' is: `os`.
    system_column: Option<usize>,
    /// Failing that, the key columns that hold systems, such as `host` and `guest`. Few readers use
    /// such a dataset, so none of its steps is certain.
    other_system_columns: Vec<usize>,
}

impl<'a> Look<'a> {
    /// `sides` are the dataset's recordings in the releases in question.
    pub(super) fn new(
        system: &'a System<'a>,
        reference: &'a Reference,
        sides: [Option<&Dataset>; 2],
    ) -> Self {
        let system_column = system.system_column(&reference.spec);
        let settings = system.settings_in.as_ref();
        let has_kinds = settings.is_some_and(|own| system.system_column(&own.spec).is_some());
        let holds_systems = |at: &usize| {
            let mut facts = sides.iter().flatten().flat_map(|side| side.facts_varying_in(*at));
            facts.any(|fact| system.kind_of(fact.cells[*at].name()).is_some())
        };
        let candidates = reference.others.iter().filter(|_| has_kinds && system_column.is_none());
        let other_system_columns = candidates.copied().filter(holds_systems).collect();
        let is_of_settings = system.is_of_settings(&reference.spec);
        Self { system, reference, is_of_settings, system_column, other_system_columns }
    }

    /// Those of [`Look::rows`] that are supported.
    pub(super) fn mine<'d>(
        &self,
        release: &Arc<Release>,
        dataset: &'d Dataset,
        settings: &[Setting],
    ) -> Vec<&'d Fact> {
        let rows = self.rows(release, dataset, settings).into_iter();
        rows.filter(|fact| fact.is_supported()).collect()
    }

    /// The facts of the reader's key that are for one of `settings`; with none, for any.
    fn rows<'d>(
        &self,
        release: &Arc<Release>,
        dataset: &'d Dataset,
        settings: &[Setting],
    ) -> Vec<&'d Fact> {
        let facts = self.system.facts_of_key(release, self.reference, dataset);
        let columns = Vec::from_iter(self.system_column.iter().chain(&self.other_system_columns));
        let is_for_them = |cell: &Cell| {
            // A host such as a hypervisor, which no reader can choose, is nobody's system.
            let is_known = |name| self.system.kind_of(name).is_some();
            let is_said = self.system_column.is_some() || cell.names().any(is_known);
            is_said && settings.iter().any(|one| self.system.is_for(cell, one))
        };
        let is_mine = |fact: &&Fact| columns.iter().any(|at| is_for_them(&fact.cells[**at]));
        match settings {
            [_, ..] if self.is_of_settings => {
                settings.iter().flat_map(|one| self.system.facts_for(&facts, one)).collect()
            }
            [_, ..] if !columns.is_empty() => facts.into_iter().filter(is_mine).collect(),
            _ => facts,
        }
    }

    /// `facts` in words. Each says which system it is for, unless the reader has only one.
    pub(super) fn named(
        &self,
        facts: &[&Fact],
        settings: &[Setting],
        with_status: bool,
    ) -> Vec<Named> {
        let phrase = self.system.product.phrases(&self.reference.spec);
        let ranged = self.reference.spec.ranged_key();
        let name = |fact: &&Fact| {
            let phrase = phrase(fact);
            let system = self.system_column.map(|at| fact.cells[at].shared_text());
            let system = system.filter(|system| settings.len() != 1 && !phrase.contains(&**system));
            let status = Some(fact.status().clone()).filter(|own| with_status && !own.is_plain());
            let ranged = ranged.map(|at| fact.cells[at].shared_text()).unwrap_or_default();
            Named { phrase, ranged, system, status }
        };
        facts.iter().map(name).collect()
    }

    /// The step for a reader whose setting `to` does not list. `targets` holds that setting, and gets
    /// the nearest that are listed, if any: for Ubuntu 24.04.4 another Ubuntu 24, or else any Ubuntu.
    pub(super) fn move_step(
        &self,
        to: &Arc<Release>,
        dataset: &Dataset,
        targets: &mut Vec<Setting>,
    ) -> UpgradeStep {
        let (listed, others) = (self.mine(to, dataset, &[]), &self.reference.others);
        let (own, setting) = (targets[0].clone(), self.system.product.settings_of(self.reference));
        // A setting of one value has no kind, so every other one is like it.
        let alike = self.system.facts_for(&listed, &own[..usize::from(others.len() > 1)]);
        let major = |setting: &Setting| first_part(&label(&setting[1..])).to_owned();
        let nearness = |one: &Setting| (one[0] == own[0]).then(|| major(one) == major(&own));
        let near = nearest(listed.iter().map(|fact| setting(fact)).collect(), nearness);
        *targets = if near.is_empty() { vec![own] } else { near };
        let kinds = listed.iter().map(|fact| fact.cells[others[0]].shared_text());
        let kinds = kinds.map(|phrase| Named { phrase, ..Named::default() }).collect();
        let instead = if alike.is_empty() { kinds } else { self.named(&alike, &[], true) };
        UpgradeStep::Move { instead }
    }

    /// The steps from what `from` lists for the reader's setting to what `to` lists for `targets`.
    pub(super) fn steps(
        &self,
        (from, before): (&Arc<Release>, Option<&Dataset>),
        (to, after): (&Arc<Release>, &Dataset),
        targets: &[Setting],
    ) -> Vec<UpgradeStep> {
        let (spec, system) = (&self.reference.spec, self.system);
        let own = system.setting.as_slice();
        let old = before.map(|before| self.mine(from, before, own)).unwrap_or_default();
        let new = self.mine(to, after, targets);
        let is_complete = self.reference.column.is_none_or(|at| spec.complete.contains(&at));
        let is_expected = is_complete || self.system_column.is_some();
        let is_needed = is_expected || self.reference.others.len() == 1;
        // A reader who has named a whole setting has it already.
        let has_it =
            self.is_of_settings && own.iter().any(|own| own.len() == self.reference.others.len());
        if old.is_empty() && new.is_empty() {
            return Vec::from_iter(is_expected.then_some(UpgradeStep::NoneListed));
        } else if old.is_empty() {
            let needs = UpgradeStep::Needs(self.named(&new, targets, true));
            return Vec::from_iter((is_needed && !has_it).then_some(needs));
        }
        let (mut gone, mut kept) = (Vec::new(), Vec::new());
        let (compared, rows) =
            (self.compared_columns(before, after), self.rows(to, after, targets));
        for fact in &old {
            match if has_it { new.first().copied() } else { self.later(fact, &rows, &compared) } {
                Some(later) => kept.push((*fact, later)),
                None => gone.push(*fact),
            }
        }
        let is_firm = self.other_system_columns.is_empty();
        let mut groups: IndexMap<_, Vec<&Fact>> = IndexMap::default();
        for fact in gone {
            groups.entry(self.group_of(fact, targets)).or_default().push(fact);
        }
        let is_certain = is_firm && is_needed && kept.is_empty() && groups.len() == 1;
        let replacement = |(group, dropped): (_, Vec<&Fact>)| {
            let (old_system, old_name): (&str, &str) = group;
            let kind = system.kind_of(old_system);
            let instead = nearest(new.clone(), |fact| {
                let (own, name) = self.group_of(fact, targets);
                let is_alike = kind.is_some() && system.kind_of(own) == kind;
                let is_same = own == old_system || versions_meet(own, old_system);
                (is_same || is_alike).then_some((is_same, name == old_name))
            });
            let (dropped, instead) =
                (self.named(&dropped, own, false), self.named(&instead, targets, true));
            UpgradeStep::Replace { dropped, instead, is_certain }
        };
        let mut steps = Vec::from_iter(groups.into_iter().map(replacement));
        steps.extend(self.changes(&kept, is_firm.then_some(old.len()), targets));
        steps
    }

    /// What tells a fact's replacements from the other facts: its system where the reader has
    /// chosen none, and its first other value, such as the driver's name, if it has a second.
    fn group_of<'f>(&self, fact: &'f Fact, targets: &[Setting]) -> (&'f str, &'f str) {
        let system = self.system_column.filter(|_| targets.is_empty());
        let others = self.reference.others.iter();
        let rest = Vec::from_iter(others.filter(|at| Some(**at) != self.system_column));
        let name = rest.first().filter(|_| rest.len() > 1).map(|at| fact.cells[**at].name());
        (system.map_or("", |at| fact.cells[at].name()), name.unwrap_or_default())
    }

    /// The key columns by which an earlier fact is found again. A row for the reader's next system
    /// stands for one for their old, and a column that either release leaves empty says nothing.
    fn compared_columns(&self, before: Option<&Dataset>, after: &Dataset) -> Vec<usize> {
        let ignored =
            self.system_column.filter(|_| self.system.setting.is_some() && !self.is_of_settings);
        let is_filled = |at: &usize| after.recorded[*at] && before.iter().any(|b| b.recorded[*at]);
        let others = self.reference.others.iter().copied();
        others.filter(|at| Some(*at) != ignored).filter(is_filled).collect()
    }

    /// The one of the later `rows` that speaks for `old`, if it is still supported.
    fn later<'f>(&self, old: &Fact, rows: &[&'f Fact], compared: &[usize]) -> Option<&'f Fact> {
        let version = self.reference.spec.version_key().filter(|at| compared.contains(at));
        let others = compared.iter().copied().filter(|at| Some(*at) != version).collect();
        let values =
            self.system.product.settings_of(&Reference { others, ..self.reference.clone() });
        let wanted = values(old);
        let alike = Vec::from_iter(rows.iter().copied().filter(|fact| values(fact) == wanted));
        match version {
            Some(at) => {
                deciding(&alike, at, old.cells[at].name()).filter(|fact| fact.is_supported())
            }
            None => alike.into_iter().find(|fact| fact.is_supported()),
        }
    }

    /// A step for each value that `kept` facts no longer list. It names its facts, unless it holds
    /// for `all` of the reader's.
    fn changes(
        &self,
        kept: &[(&Fact, &Fact)],
        all: Option<usize>,
        targets: &[Setting],
    ) -> Vec<UpgradeStep> {
        let spec = &self.reference.spec;
        let mut changes: IndexMap<_, Vec<&Fact>> = IndexMap::default();
        for (old, new) in kept {
            for at in (0..spec.columns.len()).filter(|at| !spec.key.contains(at)) {
                let names = |fact: &Fact| Vec::from_iter(fact.cells[at].names().map(Arc::from));
                let (was, is) = (names(old), names(new));
                if !is.is_empty() && was.iter().any(|value| !is.contains(value)) {
                    changes.entry((at, [was, is])).or_default().push(old);
                }
            }
        }
        let step = |((at, values), facts): ((usize, _), Vec<&Fact>)| {
            let only = if Some(facts.len()) == all { &[] } else { &facts[..] };
            let only = self.named(only, targets, false);
            UpgradeStep::Change { heading: spec.columns[at].heading.clone(), values, only }
        };
        changes.into_iter().map(step).collect()
    }
}

/// Those of `all` with the highest nearness. One that has none is never taken.
fn nearest<T, N: Ord>(all: Vec<T>, nearness: impl Fn(&T) -> Option<N>) -> Vec<T> {
    let highest = all.iter().filter_map(&nearness).max();
    all.into_iter().filter(|one| highest.is_some() && nearness(one) == highest).collect()
}
