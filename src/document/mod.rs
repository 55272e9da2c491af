//! A page between reading and writing.
//!
//! 1. [`read`] turns MyST, with its includes, directives and templates, into a [`Document`].
//! 2. A document is a [`tree`] of nodes. Its links are still as they were written, each with the
//!    places that it starts from.
//! 3. [`write`] makes HTML, Markdown or the words for search of it. A writer knows no directive.
//!    A page that is to be read away from the site is first made [`portable`].
//!
//! The tree lives only while its page is scanned. What is kept is the HTML.

pub mod anchors;
mod kept;
mod link;
pub mod portable;
pub mod read;
pub mod tree;
pub mod write;

use std::sync::Arc;

pub use kept::{Kept, KeptSections};
pub use link::{Address, Base, Link, LinkKind, VIA, is_external};

use anchors::{Anchors, Heading, Label};
use tree::Node;

use crate::base::reuse::Reuse;
use crate::input::words::Words;
use crate::release::SupportTable;

/// A page, or a piece of prose, with everything in it expanded.
#[derive(Debug, Default)]
pub struct Document {
    /// Its content.
    pub nodes: Vec<Node>,
    /// The phrasebook, for the labels that a writer adds.
    pub words: Words,
    /// Where a writer leaves what another language can use too.
    pub reuse: Arc<Reuse>,
    /// Its headings, in order.
    pub headings: Arc<Vec<Heading>>,
    /// Its `(label)=` lines, `:name:` options and `{anchor}` directives, in order.
    pub labels: Vec<Label>,
    /// Every name that leads to a place in it.
    pub anchors: Arc<Anchors>,
    /// The footnotes that it mentions or defines.
    pub footnotes: Vec<Footnote>,
    /// Its `toctree` directives, in order.
    pub toctrees: Vec<Toctree>,
    /// Its support tables, in order.
    pub tables: Vec<ShownTable>,
    /// The links that may bring a file into the output: its `{download}` roles, and those that
    /// seem to lead into the data folder.
    pub downloads: Vec<Link>,
    /// Its links that may lead to a file that is no page, such as an image.
    pub files: Vec<Link>,
    /// Its links that have a scheme, or name another project.
    pub outside_links: Vec<Link>,
    /// Whether any of its links needs the site's index.
    pub has_inside_links: bool,
}

impl Document {
    /// Its headings, to be changed.
    fn headings_mut(&mut self) -> &mut Vec<Heading> {
        Arc::make_mut(&mut self.headings)
    }
}

/// A support table in a document, so that search can lead to it.
#[derive(derive_more::Debug)]
pub struct ShownTable {
    /// The whole table.
    #[debug(skip)]
    pub table: Arc<SupportTable>,
    /// The position of the tab that is shown.
    pub tab: usize,
    /// The position of the heading that it stands under.
    pub heading: Option<usize>,
}

/// What is known of a footnote once the whole document has been read.
#[derive(Debug, Default)]
pub struct Footnote {
    /// As its first mention spells it.
    pub label: String,
    /// From 1, in the order of first mention. `None` if it is never defined.
    pub number: Option<usize>,
    /// Whether anything refers to it.
    pub is_mentioned: bool,
}

/// A list of the pages below a page. They are looked up once the whole site is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toctree {
    /// The heading over the list.
    pub caption: Option<String>,
    /// One for each line.
    pub entries: Vec<ToctreeEntry>,
    /// Whether it is in the navigation only, and not on its page.
    pub is_hidden: bool,
    /// Whether the entries are listed last to first.
    pub is_reversed: bool,
    /// How many levels of it are shown on its page.
    pub depth: usize,
}

/// One line of a toctree.
#[derive(Clone, Debug, Eq)]
pub struct ToctreeEntry {
    /// The text to show in place of the page's title.
    pub title: Option<String>,
    /// The page, or the pattern.
    pub link: Link,
    /// Whether it is a pattern that stands for all the pages that match it.
    pub is_glob: bool,
}

/// Where an entry is written does not matter to the navigation.
impl PartialEq for ToctreeEntry {
    fn eq(&self, other: &Self) -> bool {
        (&self.title, &self.link.target, &self.link.bases, self.is_glob)
            == (&other.title, &other.link.target, &other.link.bases, other.is_glob)
    }
}
