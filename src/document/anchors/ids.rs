//! Gives headings and labels their ids, and the other names that they answer to.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::slugs::{github_slug, mkdocs_slug, sphinx_id};
use super::{Anchor, Anchors, Heading, Label, LabelKind, Meaning};
use crate::base::text::slug;

/// The ids that one heading's words make. Headings that read alike share them.
struct Spelling {
    /// Ours.
    base: String,
    sphinx: Option<String>,
    /// GitHub's and MkDocs'.
    slugs: [String; 2],
    /// Whether another heading of the page has the same `base`.
    is_repeated: bool,
}

/// The headings of one page, while they are given their names.
struct Namer<'a> {
    headings: &'a mut [Heading],
    /// One for each heading.
    spellings: Vec<&'a Spelling>,
    anchors: Anchors,
}

/// Gives the headings and labels their ids. `taken` holds those of the page's other elements.
pub(super) fn assign(
    headings: &mut [Heading],
    labels: &mut [Label],
    taken: &HashSet<Arc<str>>,
) -> Anchors {
    let (distinct, positions) = spell(headings);
    let mut anchors = Anchors::default();
    anchors.names.reserve(taken.len() + 2 * headings.len());
    anchors.names.extend(taken.iter().map(|id| (id.clone(), Meaning::Element)));
    let spellings = positions.into_iter().map(|at| &distinct[at]).collect();
    let mut namer = Namer { headings, spellings, anchors };

    let first_label = namer.headings.len() as u32;
    for (at, label) in (first_label..).zip(labels.iter_mut()) {
        namer.give_label_its_id(label, at);
    }
    if namer.headings.iter().any(|heading| heading.release.is_some()) {
        namer.give_ids_by_release();
    } else {
        let all = Vec::from_iter(0..namer.headings.len());
        namer.give_ids(&all);
        all.into_iter().for_each(|at| namer.answer_to_its_name(at));
    }

    for (at, label) in (first_label..).zip(labels.iter_mut()) {
        label.title =
            label.heading.map(|at| namer.headings[at].text.clone()).or(label.title.take());
        if !label.name.contains(char::is_whitespace) {
            label.alias = namer.anchors.take(&label.name, Meaning::LeadsTo(at));
        }
    }
    for (at, label) in (first_label..).zip(labels.iter()) {
        label.site_wide_name().and_then(|name| namer.anchors.take(&name, Meaning::LeadsTo(at)));
    }
    namer.add_slugs(0, '-');
    namer.add_slugs(1, '_');

    let of_headings =
        namer.headings.iter().map(|heading| (&heading.id, Some(heading.text.clone())));
    let of_labels = labels.iter().map(|label| (&label.id, label.title.clone()));
    let places = of_headings.chain(of_labels).map(|(id, title)| Anchor { id: id.clone(), title });
    Anchors { places: places.collect(), ..namer.anchors }
}

/// The spelling of each distinct text, and for each heading the position of its own.
fn spell(headings: &[Heading]) -> (Vec<Spelling>, Vec<usize>) {
    let (mut distinct, mut known) = (Vec::new(), HashMap::<&str, usize>::default());
    let mut positions = Vec::with_capacity(headings.len());
    for Heading { text, english, .. } in headings {
        let text = english.as_ref().unwrap_or(text);
        positions.push(*known.entry(text).or_insert_with(|| {
            let (base, slugs) = (slug(text), [github_slug(text), mkdocs_slug(text)]);
            let sphinx = sphinx_id(text, &base);
            distinct.push(Spelling { sphinx, base, slugs, is_repeated: false });
            distinct.len() - 1
        }));
    }
    let counts = count(positions.iter().map(|at| &distinct[*at]));
    let repeated = Vec::from_iter(distinct.iter().map(|spelling| counts[&*spelling.base] > 1));
    for (spelling, is_repeated) in distinct.iter_mut().zip(repeated) {
        spelling.is_repeated = is_repeated;
    }
    (distinct, positions)
}

fn count<'a>(spellings: impl Iterator<Item = &'a Spelling>) -> HashMap<&'a str, usize> {
    let mut counts: HashMap<&str, usize> = HashMap::default();
    for spelling in spellings {
        *counts.entry(&spelling.base).or_default() += 1;
    }
    counts
}

fn below(parent: &str, base: &str) -> String {
    [parent, "-", base].concat()
}

/// The last number that was tried after each id.
type Numbers = HashMap<String, usize>;

impl Anchors {
    /// Takes `wanted` for the heading `at`, or else the first of `wanted-2`, `wanted-3` and so on
    /// that is free.
    fn take_numbered(&mut self, wanted: String, at: usize, numbers: &mut Numbers) -> Arc<str> {
        let meaning = Meaning::IdOf(at as u32);
        let mut taken = self.take(&wanted, meaning);
        loop {
            if let Some(id) = taken {
                return id;
            }
            let number = numbers.entry(wanted.clone()).and_modify(|last| *last += 1).or_insert(2);
            taken = self.take(&format!("{wanted}-{number}"), meaning);
        }
    }
}

impl Namer<'_> {
    /// The heading after a label takes its id, if that is the heading's own name or is asked for.
    fn give_label_its_id(&mut self, label: &mut Label, place: u32) {
        let is_exact = label.kind != LabelKind::Named;
        label.id = if is_exact { label.name.as_str().into() } else { slug(&label.name).into() };
        label.needs_element = self.anchors.take(&label.id, Meaning::LeadsTo(place)).is_some();
        let takes_it = |at: &usize| {
            self.headings[*at].id.is_empty() && (is_exact || self.spellings[*at].base == *label.id)
        };
        if let Some(at) = label.heading.filter(takes_it).filter(|_| label.needs_element) {
            (self.headings[at].id, label.needs_element) = (label.id.clone(), false);
        }
    }

    /// The ids that the `chosen` headings get if they are all that the page has. Those that are
    /// alone of their name go first, so that a prefixed id never displaces one.
    fn ids_for(&self, chosen: &[usize], anchors: &mut Anchors) -> Vec<Arc<str>> {
        let counts = (chosen.len() < self.headings.len())
            .then(|| count(chosen.iter().map(|at| self.spellings[*at])));
        let is_repeated = |spelling: &Spelling| {
            counts.as_ref().map_or(spelling.is_repeated, |counts| counts[&*spelling.base] > 1)
        };
        let own_name = |at: &usize| match (&self.headings[*at].id, self.spellings[*at]) {
            (given, _) if !given.is_empty() => Some(given.clone()),
            (_, spelling) if is_repeated(spelling) => None,
            (_, spelling) => anchors.take(&spelling.base, Meaning::IdOf(*at as u32)),
        };
        let first = Vec::from_iter(chosen.iter().map(own_name));

        let mut ids = Vec::<Arc<str>>::with_capacity(chosen.len());
        let mut numbers = Numbers::default();
        // The level of each heading above, and its position in `ids`.
        let mut parents: Vec<(usize, usize)> = Vec::new();
        for (&at, id) in chosen.iter().zip(first) {
            let (level, spelling) = (self.headings[at].level, self.spellings[at]);
            parents.retain(|(above, _)| *above < level);
            let id = id.unwrap_or_else(|| {
                let wanted = match parents.last().filter(|_| is_repeated(spelling)) {
                    Some((_, parent)) => below(&ids[*parent], &spelling.base),
                    None => spelling.base.clone(),
                };
                anchors.take_numbered(wanted, at, &mut numbers)
            });
            parents.push((level, ids.len()));
            ids.push(id);
        }
        ids
    }

    fn give_ids(&mut self, chosen: &[usize]) {
        let mut anchors = std::mem::take(&mut self.anchors);
        for (at, id) in chosen.iter().zip(self.ids_for(chosen, &mut anchors)) {
            self.headings[*at].id = id;
        }
        self.anchors = anchors;
    }

    /// On a page that has a part for each release, as a changelog has, a new release must change no
    /// other's ids. So an id in such a part starts with its parent's, even if its name is unique. The
    /// shorter ids that it would have on another page are aliases, which the oldest release keeps.
    fn give_ids_by_release(&mut self) {
        let mut all = Vec::from_iter(0..self.headings.len());
        let mut elsewhere = Anchors { names: self.anchors.names.clone(), ..Anchors::default() };
        let plain = self.ids_for(&all, &mut elsewhere);

        let inside = inside_releases(self.headings);
        self.give_ids(&Vec::from_iter(all.iter().copied().filter(|at| inside[*at].is_none())));
        let mut numbers = Numbers::default();
        for (at, place) in inside.iter().enumerate() {
            if let Some((_, parent)) = place.filter(|_| self.headings[at].id.is_empty()) {
                let wanted = below(&self.headings[parent].id, &self.spellings[at].base);
                self.headings[at].id = self.anchors.take_numbered(wanted, at, &mut numbers);
            }
        }

        all.sort_by_key(|at| inside[*at].map(|(release, _)| release));
        for at in all {
            self.answer_to_its_name(at);
            if let Some((_, parent)) = inside[at].filter(|_| self.spellings[at].is_repeated) {
                for alias in 0..self.headings[parent].aliases.len() {
                    let above = &self.headings[parent].aliases[alias];
                    self.answer_to(at, &below(above, &self.spellings[at].base));
                }
            }
        }
        for (at, id) in plain.iter().enumerate() {
            self.answer_to(at, id);
        }
    }

    fn answer_to(&mut self, at: usize, alias: &str) {
        self.headings[at].aliases.extend(self.anchors.take(alias, Meaning::IdOf(at as u32)));
    }

    fn answer_to_its_name(&mut self, at: usize) {
        let Spelling { base, sphinx, .. } = self.spellings[at];
        std::iter::once(base).chain(sphinx).for_each(|name| self.answer_to(at, name));
    }

    /// Has each heading answer to the id that another `tool` would publish it under, if that is free.
    /// The tool counts repeats after `separator`. Generated headings repeat by the hundred, so their
    /// counted ids work in the site's own links only.
    fn add_slugs(&mut self, tool: usize, separator: char) {
        // The first heading with each slug and, if there are more, all of them.
        let mut sharing: HashMap<&str, (u32, Vec<u32>)> = HashMap::default();
        for (at, (heading, spelling)) in (0..).zip(self.headings.iter_mut().zip(&self.spellings)) {
            let (name, meaning) = (&*spelling.slugs[tool], Meaning::LeadsTo(at));
            if name.is_empty() {
                continue;
            }
            let (first, all) = sharing.entry(name).or_insert((at, Vec::new()));
            if *first == at {
                heading.aliases.extend(self.anchors.take(name, meaning));
                continue;
            }
            all.extend(all.is_empty().then_some(*first));
            if !heading.is_generated {
                let counted = format!("{name}{separator}{}", all.len());
                heading.counted_aliases.extend(self.anchors.take(&counted, meaning));
            }
            all.push(at);
        }
        let repeated = sharing.into_iter().filter(|(_, (_, all))| !all.is_empty());
        let repeats = repeated.map(|(name, (_, all))| (format!("{name}{separator}"), all));
        self.anchors.repeats.extend(repeats);
    }
}

/// For each generated heading under a release's, that release and the position of its parent.
fn inside_releases(headings: &[Heading]) -> Vec<Option<(u32, usize)>> {
    let mut inside: Vec<Option<(u32, usize)>> = Vec::with_capacity(headings.len());
    let mut above: Vec<usize> = Vec::new();
    for (at, heading) in headings.iter().enumerate() {
        above.retain(|other| headings[*other].level < heading.level);
        let under = |parent: &usize| {
            let release = inside[*parent].map(|(release, _)| release).or(headings[*parent].release);
            Some((release?, *parent))
        };
        inside.push(above.last().filter(|_| heading.is_generated).and_then(under));
        above.push(at);
    }
    inside
}
