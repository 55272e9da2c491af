//! What a long page keeps from one build to the next.
//!
//! A changelog is read again whenever any entry is saved. It has thousands of headings, and nearly all
//! of them come out as before.

use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;

use super::anchors::{Heading, KeptNames};
use super::tree::Node;
use super::write::{Html, Words};
use crate::release::{Renames, Section};

/// All that one page keeps. For a short page that is nothing.
#[derive(Default)]
pub struct Kept {
    /// The ids of its headings and labels.
    pub(super) names: KeptNames,
    /// Its sections, by the position of their first heading.
    pub(super) sections: Mutex<HashMap<usize, Arc<KeptSections>>>,
}

/// Neighbouring sections of a changelog whose entries need nothing of their page.
#[derive(derive_more::Debug)]
#[debug("{nodes:?}")]
pub struct KeptSections {
    /// What they were read from. A saved entry gives its release new ones.
    pub(super) sections: Vec<Arc<Section>>,
    pub(super) setting: Setting,
    /// Their headings, before those were given ids.
    pub(super) headings: Vec<Heading>,
    /// The length of their entries' Markdown.
    pub(super) bytes: usize,
    /// The nodes that they stand for.
    pub(super) nodes: Vec<Node>,
    /// Their HTML, once it is written.
    pub(super) html: Mutex<Option<HtmlWithIds>>,
    /// Their words, for search.
    pub(super) words: OnceLock<Words>,
}

/// A page's headings, and HTML that has their ids.
type HtmlWithIds = (Arc<Vec<Heading>>, Arc<Html>);

/// What else the nodes of a section depend on.
#[derive(Clone, PartialEq)]
pub(super) struct Setting {
    /// The level of a component's heading.
    pub level: usize,
    /// What an `{include}` adds to that.
    pub heading_offset: usize,
    /// The position of the product to whose history pages the headings lead.
    pub product: usize,
    /// Those of that product's components, if the site has any.
    pub renames: Option<Arc<Renames>>,
}
