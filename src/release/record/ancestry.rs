//! Works out each release's ancestors: itself, its `previous`, what it includes, and theirs.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::catalog::unknown_release;
use crate::base::problem::{Code, Problem};
use crate::release::{Release, Version};

/// A release's place among the others. Releases are named by their positions in the catalog.
#[derive(Debug, Default)]
pub(super) struct Ancestry {
    position: usize,
    /// Its `previous`, and the releases that it includes.
    pub parents: Vec<usize>,
    ancestors: FixedBitSet,
}

impl Ancestry {
    /// Whether both have an ancestor in common.
    pub(super) fn meets(&self, other: &Self) -> bool {
        !self.ancestors.is_disjoint(&other.ancestors)
    }

    /// Whether `other` is that of an ancestor.
    pub(super) fn has(&self, other: &Self) -> bool {
        self.ancestors.contains(other.position)
    }
}

/// Joins the releases, which are highest first. A `previous` or an `includes` that cannot be is
/// added to its release's problems and left out, so that no release is its own ancestor.
pub(super) fn connect(all: &mut [Release], positions: &HashMap<Version, usize>) {
    // Only a release's own version knows whether it says `prerelease: false`.
    for at in 0..all.len() {
        if let Some(&previous) = all[at].previous.as_ref().and_then(|name| positions.get(name)) {
            all[at].previous = Some(all[previous].version.clone());
        }
    }
    let mut graph = Graph { parents: vec![Vec::new(); all.len()], leads_upward: false };
    // In a cycle, some release follows one that is not lower. Those come last, to take the blame.
    let follows_higher = |at: &usize| all[*at].previous.as_ref() >= Some(&all[*at].version);
    let (upward, downward): (Vec<usize>, Vec<usize>) = (0..all.len()).partition(follows_higher);
    for at in downward.into_iter().chain(upward) {
        let Some(previous) = &all[at].previous else { continue };
        if let Err(problem) = graph.add(all, at, previous, positions, "previous") {
            let problem = problem.at(all[at].previous_span.clone());
            all[at].problems.push(Arc::new(problem));
            all[at].previous = None;
        }
    }
    for at in 0..all.len() {
        for (version, span) in std::mem::take(&mut all[at].includes) {
            match graph.add(all, at, &version, positions, "includes") {
                Ok(()) => all[at].includes.push((version, span)),
                Err(problem) => all[at].problems.push(Arc::new(problem.at(span))),
            }
        }
    }
    for at in 0..all.len() {
        // A final release's pre-releases stand right after it. One that it cannot include, such
        // as a draft, is no mistake, since nobody wrote that it does.
        for other in
            all[at + 1..].iter().take_while(|r| r.version.is_candidate_of(&all[at].version))
        {
            graph.add(all, at, &other.version, positions, "includes").ok();
        }
    }
    for (position, ancestors) in graph.ancestors().into_iter().enumerate() {
        let parents = std::mem::take(&mut graph.parents[position]);
        all[position].ancestry = Ancestry { position, parents, ancestors };
    }
}

struct Graph {
    parents: Vec<Vec<usize>>,
    /// Whether any release has a parent that is not lower. Until one has, there can be no cycle.
    leads_upward: bool,
}

impl Graph {
    /// Makes the release `version` a parent of the one at `at`, which names it under `key`.
    fn add(
        &mut self,
        all: &[Release],
        at: usize,
        version: &Version,
        positions: &HashMap<Version, usize>,
        key: &str,
    ) -> Result<(), Problem> {
        let release = &all[at];
        let Some(&parent) = positions.get(version) else {
            let others = all.iter().filter(|other| other.version != release.version);
            return Err(unknown_release(version, others.map(|other| &*other.version)));
        };
        self.leads_upward |= parent <= at;
        if let Some(path) = self.leads_upward.then(|| self.path(parent, at)).flatten() {
            let names: Vec<&str> = path.iter().map(|step| &*all[*step].version).collect();
            let message =
                format!("`{key}` is circular: {} → {}", release.version, names.join(" → "));
            return Err(Problem::error(Code::PreviousCycle, message)
                .help(format!("name an earlier release, or leave `{key}` out")));
        }
        if all[parent].draft && !release.draft {
            let verb = if key == "previous" { "follow" } else { "include" };
            let message = format!("a published release cannot {verb} the draft {version}");
            return Err(Problem::error(Code::PreviousDraft, message)
                .help("publish the draft, or name another release"));
        }
        if !self.parents[at].contains(&parent) {
            self.parents[at].push(parent);
        }
        Ok(())
    }

    /// The way through parents from `start` to `end`, with both.
    fn path(&self, start: usize, end: usize) -> Option<Vec<usize>> {
        let mut reached_from: HashMap<usize, usize> = HashMap::default();
        let mut pending = vec![start];
        while let Some(at) = pending.pop() {
            if at == end {
                let back = std::iter::successors(Some(end), |at| reached_from.get(at).copied());
                let mut path: Vec<usize> = back.collect();
                path.reverse();
                return Some(path);
            }
            for &parent in &self.parents[at] {
                reached_from.entry(parent).or_insert_with(|| {
                    pending.push(parent);
                    at
                });
            }
        }
        None
    }

    /// Each release's ancestors. A release waits on the stack until its parents have theirs.
    fn ancestors(&self) -> Vec<FixedBitSet> {
        let count = self.parents.len();
        let mut known: Vec<Option<FixedBitSet>> = vec![None; count];
        let mut pending: Vec<usize> = (0..count).collect();
        while let Some(&at) = pending.last() {
            if let Some(&parent) = self.parents[at].iter().find(|parent| known[**parent].is_none())
            {
                pending.push(parent);
                continue;
            }
            let mut own = FixedBitSet::with_capacity(count);
            own.insert(at);
            for theirs in self.parents[at].iter().flat_map(|parent| &known[*parent]) {
                own.union_with(theirs);
            }
            known[at] = Some(own);
            pending.pop();
        }
        known.into_iter().flatten().collect()
    }
}
