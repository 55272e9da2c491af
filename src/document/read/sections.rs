//! Makes the nodes of the changelog entries that a template places.

use std::sync::Arc;

use smallvec::SmallVec;

use super::PageReader;
use super::prose::joined;
use crate::base::memo;
use crate::base::problem::Span;
use crate::document::Address;
use crate::document::anchors::{Heading, Subject};
use crate::document::kept::Setting;
use crate::document::tree::{Container, Look, Mark, Node};
use crate::document::write::written_entries;
use crate::input::config::{COMPONENTS, FEATURED};
use crate::release::{Category, Section};

/// The highlights and the upgrade steps that a page shows, each category by where its first entry is
/// written. The page's changelog leaves out those that have a list of their own.
#[derive(Default)]
pub(super) struct Featured {
    /// Those that have a list of their own.
    pub(super) listed: foldhash::HashSet<Span>,
    in_changelog: foldhash::HashSet<Span>,
}

impl Featured {
    /// Whether a changelog has shown entries whose own list came further down.
    pub(super) fn are_repeated(&self) -> bool {
        !self.listed.is_disjoint(&self.in_changelog)
    }

    /// Whether a changelog is to show `category`.
    fn admits(&mut self, category: &Category) -> bool {
        if !FEATURED.contains(&&*category.key) {
            return true;
        }
        let start = category.entries[0].start();
        let is_admitted = !self.listed.contains(&start);
        self.in_changelog.extend(is_admitted.then_some(start));
        is_admitted
    }
}

/// Such an entry is never shared between pages: its directive may read the page's own settings, and
/// the nodes that it leaves would not show that.
fn may_have_directive(entry: &str) -> bool {
    let opens_one = |line: &str| ["```", "~~~", ":::"].iter().any(|fence| line.contains(fence));
    entry.contains('{') && entry.lines().any(|line| line.contains('{') && opens_one(line))
}

/// Whether `nodes` need nothing of their page: no id, no footnote, and no link within the site.
fn stands_alone(nodes: &[Node]) -> bool {
    nodes.iter().all(|node| match node {
        Node::Text(_) | Node::Code(_) | Node::SoftBreak | Node::LineBreak | Node::CodeBlock(_) => {
            true
        }
        Node::Styled(_, children) | Node::Paragraph(children) => stands_alone(children),
        Node::Link(link) => {
            matches!(link.address, Address::Outside(_)) && stands_alone(&link.children)
        }
        Node::Span(span) => span.is_themed && stands_alone(&span.children),
        Node::Mark(mark) => matches!(mark, Mark::Badge(_)),
        Node::List(list) => list.items.iter().all(|item| stands_alone(item)),
        _ => false,
    })
}

impl PageReader {
    /// The entries that `sections` have in one category, as one list in which each names its component.
    pub(super) fn category_list(&mut self, sections: &[Arc<Section>], key: &str) -> Node {
        let mut entries = Vec::new();
        for section in sections {
            let Some(category) = section.category(key) else { continue };
            self.spend(category.bytes());
            self.featured.listed.insert(category.entries[0].start());
            let component = section.component.as_deref();
            entries.extend(category.entries.iter().map(|entry| self.whole_entry(entry, component)));
        }
        Container::division(Look::of(format!("{key}-entries")), joined(entries))
    }

    /// Each component's heading, which leads to its history, and its entries.
    pub(super) fn sections(&mut self, mut sections: &[Arc<Section>], level: usize) -> Vec<Node> {
        let (product, heading_offset) = (&self.sources.product, self.around.heading_offset);
        let renames = self.sources.config.dataset(COMPONENTS).map(|spec| product.renames(spec));
        let setting = &Setting { level, heading_offset, product: product.position, renames };
        let mut nodes = Vec::new();
        while let Some((first, others)) = sections.split_first() {
            if let Some(kept) = self.kept_sections(sections, setting) {
                sections = &sections[kept.sections.len()..];
                nodes.push(Node::Sections(kept));
            } else {
                self.section(first, setting, &mut nodes);
                sections = others;
            }
        }
        nodes
    }

    /// Adds one of them to `nodes`.
    pub(super) fn section(&mut self, section: &Section, setting: &Setting, nodes: &mut Vec<Node>) {
        let shown: SmallVec<[_; 8]> =
            section.categories.iter().filter(|it| self.featured.admits(it)).collect();
        if shown.is_empty() {
            return;
        }
        let (sources, is_page) = (self.sources.clone(), !self.context.page().output.is_empty());
        let spec = sources.config.dataset(COMPONENTS).filter(|spec| spec.pages && is_page);
        let history =
            spec.zip(section.component.as_ref()).map(|(spec, name)| self.history_link(spec, name));
        let name = section.component.clone().unwrap_or_default();
        let current =
            setting.renames.as_ref().map(|all| all.current(&name)).filter(|it| **it != *name);
        let subject = Some(Subject::Component(current.map(Arc::from).unwrap_or(name)));
        let heading = Heading { subject, ..Heading::new(setting.level, section.title.clone()) };
        nodes.push(self.plain_heading(heading, history));
        self.categories(shown, setting.level.saturating_add(1), nodes);
    }

    /// Whether the page can take entries that another has written. A draft's has its own checks of the
    /// addresses and the code in them.
    pub(super) fn shares_entries(&self) -> bool {
        self.is_for_html && !self.links.is_of_draft()
    }

    /// Adds each category's heading and entries to `nodes`.
    pub(super) fn categories<'a>(
        &mut self,
        categories: impl IntoIterator<Item = &'a Category>,
        level: usize,
        nodes: &mut Vec<Node>,
    ) {
        let shares = self.shares_entries();
        for category in categories {
            let written = category.written.0.get().filter(|_| shares);
            self.spend(written.map_or_else(|| category.bytes(), |written| written.source_bytes));
            if self.expansion.has_stopped() {
                return;
            }
            let Category { key, heading, english, .. } = category;
            let subject = Some(Subject::Category(key.clone()));
            let english = (english != heading).then(|| english.clone());
            let heading = Heading { subject, english, ..Heading::new(level, heading.clone()) };
            nodes.push(self.plain_heading(heading, None));
            match written {
                Some(written) => nodes.push(Node::Entries(written.clone())),
                None => nodes.extend(self.read_category(category, shares)),
            }
        }
    }

    /// The nodes of a category's entries. If the page `shares` entries, and these would be the same on
    /// any page, their HTML is kept in the category for the next page that shows them.
    fn read_category(&mut self, category: &Category, shares: bool) -> Vec<Node> {
        let (entries, problems) = memo::capture(|| self.each_entry(&category.entries));
        memo::replay(&problems);
        let is_shared = shares
            && problems.is_empty()
            && !self.expansion.has_stopped()
            && !category.entries.iter().any(|entry| may_have_directive(entry))
            && entries.iter().all(|entry| stands_alone(entry));
        if !is_shared {
            return joined(entries);
        }
        let write = || Arc::new(written_entries(&self.document, &entries, category.bytes()));
        vec![Node::Entries(category.written.0.get_or_init(write).clone())]
    }
}
