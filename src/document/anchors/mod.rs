//! Gives each heading its id, and lists every name by which a place in the page can be linked.

mod ids;
mod kept;
mod slugs;

use std::sync::Arc;

use foldhash::HashMap;
pub use kept::{KeptNames, Reserved, name};
pub(super) use slugs::{github_slug, mkdocs_slug};
use smallvec::SmallVec;

use crate::base::problem::Span;
use crate::base::text::tab_slug;
use crate::input::myst::fold_label;

/// A heading of a page.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// From 1 to 6.
    pub level: usize,
    /// Its words, without markup.
    pub text: Arc<str>,
    /// Its words before the site reworded or translated them. Its ids come from these.
    pub english: Option<Arc<str>>,
    /// What links to it end in.
    pub id: Arc<str>,
    /// Other ids that it answers to.
    pub aliases: SmallVec<[Arc<str>; 1]>,
    /// Yet others, which other tools give it by counting the headings of its name. They shift as
    /// the page grows.
    pub counted_aliases: Vec<Arc<str>>,
    /// Whether it comes from a template or from a release's data, and not from the page's author.
    pub is_generated: bool,
    /// If it is generated and is a release's name, that release's place in the order of publication.
    pub release: Option<u32>,
    /// What it stands above, for the script that filters a changelog.
    pub subject: Option<Subject>,
}

impl Heading {
    /// One that has no id yet.
    pub fn new(level: usize, text: Arc<str>) -> Self {
        Self { level, text, ..Self::default() }
    }
}

/// Whose entries a heading stands above.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// Those of the component that now has this name.
    Component(Arc<str>),
    /// Those of the category with this key.
    Category(Arc<str>),
}

/// How a label was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LabelKind {
    /// By `(name)=` or `:name:`. It is site-wide, and its id is made as a heading's is.
    #[default]
    Named,
    /// By `{anchor}`. It belongs to this page alone, and is its heading's own id.
    Anchor,
    /// By `{#id}`. It is its heading's own id, and site-wide, though other pages may have it too.
    Attribute,
}

/// A name that an author gave to a place.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// As it is written.
    pub name: String,
    /// Where it is written.
    pub span: Span,
    /// The heading that it stands before.
    pub heading: Option<usize>,
    /// A figure's or a table's caption.
    pub title: Option<Arc<str>>,
    /// How it was given.
    pub kind: LabelKind,
    /// What links to it end in.
    pub id: Arc<str>,
    /// False if a heading or another element has the id.
    pub needs_element: bool,
    /// Its name, if that can be an id too and is not its id: `2.4.1` beside `2-4-1`.
    pub alias: Option<Arc<str>>,
}

impl Label {
    /// A label that has no id yet.
    pub fn new(name: &str, span: Span, kind: LabelKind) -> Self {
        Self { name: name.into(), span, kind, ..Self::default() }
    }

    /// The name by which other pages know it, if they do.
    pub fn site_wide_name(&self) -> Option<String> {
        (self.kind != LabelKind::Anchor).then(|| fold_label(&self.name))
    }
}

/// A place in a page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Anchor {
    /// What links to it end in.
    pub id: Arc<str>,
    /// The text of a link to it that has none of its own.
    pub title: Option<Arc<str>>,
}

/// What a name stands for. A number is a position among a page's places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    /// It is the id of an element that has no title.
    Element,
    /// It is one of this place's ids.
    IdOf(u32),
    /// A link to it gets this place's own id.
    LeadsTo(u32),
}

/// Every name that leads into a page: ids, labels, and other tools' slugs for its headings.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Anchors {
    names: HashMap<Arc<str>, Meaning>,
    /// The headings, then the labels, then the tabs.
    places: Vec<Anchor>,
    /// The headings that share a slug, under the slug and the sign that its tool counts them after.
    /// A changelog has too many of them to spell each name out.
    repeats: HashMap<String, Vec<u32>>,
}

/// The name under which [`Anchors`] has a tab. No id is spelled so, and a link tries it last.
pub fn tab_name(id: &str) -> String {
    format!("tab {id}")
}

impl Anchors {
    /// The place that `name` leads to.
    pub fn get(&self, name: &str) -> Option<Anchor> {
        let place = |at: &u32| &self.places[*at as usize];
        let Some((name, meaning)) = self.names.get_key_value(name) else {
            return self.repeat(name).map(place).cloned();
        };
        Some(match meaning {
            Meaning::Element => Anchor { id: name.clone(), title: None },
            Meaning::IdOf(at) => Anchor { id: name.clone(), title: place(at).title.clone() },
            Meaning::LeadsTo(at) => place(at).clone(),
        })
    }

    /// The heading that a counted name such as `added-2` stands for.
    fn repeat(&self, name: &str) -> Option<&u32> {
        let start = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = Some(&name[start.len()..]).filter(|number| !number.starts_with('0'))?;
        self.repeats.get(start)?.get(number.parse::<usize>().ok()?)
    }

    /// The ids that its elements have, in order of their spelling.
    pub fn ids(&self) -> Vec<&str> {
        let is_id = |name: &&str| self.get(name).is_some_and(|anchor| *anchor.id == **name);
        let mut ids = Vec::from_iter(self.names.keys().map(|name| &**name).filter(is_id));
        ids.sort_unstable();
        ids
    }

    /// The same without aliases, so that each place has one.
    pub fn main_ids(&self) -> Vec<&str> {
        let is_main = |id: &&str| match self.names[*id] {
            Meaning::Element => true,
            Meaning::IdOf(at) | Meaning::LeadsTo(at) => *self.places[at as usize].id == **id,
        };
        self.ids().into_iter().filter(is_main).collect()
    }

    /// Adds a tab's label or sync key. No element has that id: the theme's script finds the tab by it.
    fn add_tab(&mut self, name: &str) {
        let id = tab_slug(name);
        if self.take(&tab_name(&id), Meaning::LeadsTo(self.places.len() as u32)).is_some() {
            self.places.push(Anchor { id: id.into(), title: Some(name.into()) });
        }
    }

    /// Gives `name` a meaning, unless it has one.
    fn take(&mut self, name: &str, meaning: Meaning) -> Option<Arc<str>> {
        let name = (!self.names.contains_key(name)).then(|| Arc::<str>::from(name))?;
        self.names.insert(name.clone(), meaning);
        Some(name)
    }
}
