//! Makes the nodes of the long lists that a built-in template places whole: entries, sentences, and
//! a key's history. `parts.md.jinja` and `printed-history.md.jinja` print the same for a site that
//! restyles them, and a test holds the two together.

use std::sync::Arc;

use super::PageReader;
use super::prose::joined;
use crate::base::memo;
use crate::base::text::{escape_into, slug};
use crate::document::Address;
use crate::document::tree::{HtmlPart, Hyperlink, Node, RawHtml, push_text};
use crate::document::write::written_entries;
use crate::input::config::COMPONENTS;
use crate::release::{Category, Section, Sentence, Step};
use crate::template::PlacedList;

/// HTML that is put together here, and its words.
#[derive(Default)]
struct Markup {
    parts: Vec<HtmlPart>,
    html: String,
    words: String,
}

impl Markup {
    fn tags<const N: usize>(&mut self, pieces: [&str; N]) {
        pieces.into_iter().for_each(|piece| self.html.push_str(piece));
    }

    fn text(&mut self, words: &str) {
        escape_into(&mut self.html, words);
        self.words.extend([" ", words]);
    }

    fn end_part(&mut self) {
        let (html, words) = (std::mem::take(&mut self.html), std::mem::take(&mut self.words));
        self.parts.extend([HtmlPart::Markup(html), HtmlPart::Words(words + " ")]);
    }

    fn into_node(mut self) -> Node {
        self.end_part();
        Node::Html(Box::new(RawHtml { parts: self.parts, is_block: true }))
    }
}

fn sentences(sentences: &[Sentence]) -> Node {
    let mut out = Markup::default();
    out.tags(["<ul class=\"sentences\">"]);
    for sentence in sentences {
        out.tags(["\n<li class=\"", sentence.kind.into(), "\">"]);
        out.text(&sentence.text);
        if !sentence.table.rows.is_empty() {
            out.end_part();
            out.parts.push(HtmlPart::Nodes(vec![Node::Names(Box::new(sentence.table.clone()))]));
        }
        out.tags(["</li>"]);
    }
    out.tags(["\n</ul>\n"]);
    out.into_node()
}

/// A directive may read other files or the page's own settings, and leave only words.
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
        Node::List(list) => list.items.iter().all(|item| stands_alone(item)),
        _ => false,
    })
}

impl PageReader {
    /// The blocks of a placed list.
    pub(super) fn placed_list(&mut self, list: &PlacedList) -> Vec<Node> {
        let mut nodes = Vec::new();
        match list {
            PlacedList::Sections(sections, level) => {
                sections.iter().for_each(|section| self.section(section, *level, &mut nodes));
            }
            PlacedList::Sentences(all) => nodes.push(sentences(all)),
            PlacedList::Timeline(steps) => nodes.push(self.timeline(steps)),
            PlacedList::Steps(steps, level) => {
                steps.iter().for_each(|step| self.step(step, *level, &mut nodes))
            }
        }
        if !nodes.is_empty() {
            self.settle_labels();
        }
        nodes
    }

    /// Adds a heading that is only `text`, and gives its position.
    fn add_plain_heading(&mut self, level: usize, text: Arc<str>) -> usize {
        let position = self.open_heading(level.clamp(1, 6), true);
        self.document.headings_mut()[position].text = text;
        position
    }

    fn plain_heading(&mut self, level: usize, text: Arc<str>, address: Option<Address>) -> Node {
        let mut children = vec![Node::Text(text.to_string())];
        if let Some(address) = address {
            children = vec![Hyperlink::node(address, children)];
        }
        Node::Heading(self.add_plain_heading(level, text), children)
    }

    /// A component's heading, which leads to its history, and its entries.
    fn section(&mut self, section: &Section, level: usize, nodes: &mut Vec<Node>) {
        let config = self.sources.config.clone();
        let spec = config
            .dataset(COMPONENTS)
            .filter(|spec| spec.pages && !self.context.page().output.is_empty());
        let history =
            spec.zip(section.component.as_ref()).map(|(spec, name)| self.history_link(spec, name));
        nodes.push(self.plain_heading(level, section.title.clone(), history));
        self.categories(section, level + 1, nodes);
    }

    fn categories(&mut self, section: &Section, level: usize, nodes: &mut Vec<Node>) {
        // A draft's page has its own checks of the addresses and the code in its entries.
        let shares = self.kept_names.is_some() && !self.links.is_of_draft();
        let via = self.around.via.clone().unwrap_or_default();
        for category in &section.categories {
            let written = category.written.0.get().filter(|_| shares);
            let bytes = written.map_or_else(|| category.bytes(), |written| written.source_bytes);
            self.expansion.spend(bytes, &via);
            if self.expansion.has_stopped() {
                return;
            }
            let heading = self.add_plain_heading(level, category.heading.clone());
            match written {
                Some(written) => nodes.push(Node::Category(heading, written.clone())),
                None => self.read_category(category, heading, shares, nodes),
            }
        }
    }

    /// If it `shares` and the entries would be the same on any page, the category keeps them written.
    fn read_category(
        &mut self,
        category: &Category,
        heading: usize,
        shares: bool,
        nodes: &mut Vec<Node>,
    ) {
        let (entries, problems) = memo::capture(|| self.each_entry(&category.entries));
        memo::replay(&problems);
        let is_shared = shares
            && problems.is_empty()
            && !self.expansion.has_stopped()
            && !category.entries.iter().any(|entry| may_have_directive(entry))
            && entries.iter().all(|entry| stands_alone(entry));
        if is_shared {
            let write = || Arc::new(written_entries(&self.document, &entries, category.bytes()));
            return nodes
                .push(Node::Category(heading, category.written.0.get_or_init(write).clone()));
        }
        nodes.push(Node::Heading(heading, vec![Node::Text(category.heading.to_string())]));
        nodes.extend(joined(entries));
    }

    /// A key's state in each release, oldest first.
    fn timeline(&self, steps: &[Arc<Step>]) -> Node {
        let (config, mut out) = (&self.sources.config, Markup::default());
        // Only components have versions.
        let is_component = steps.iter().any(|step| step.version.is_some());
        out.tags(["<ol class=\"timeline\">"]);
        for alike in steps.chunk_by(|a, b| a.standing == b.standing).rev() {
            let state = alike[0].standing.name();
            let status = config.statuses.iter().find(|status| status.name() == state);
            let own = status.map(|status| status.label(&config.words));
            let label = match &own {
                Some(label) => label,
                None if is_component && state == "not supported" => "not included",
                None => state,
            };
            let tone = if status.is_some_and(|status| !status.is_supported()) {
                " not-supported"
            } else {
                ""
            };
            let start =
                format!("\n<li class=\"{}{tone}\"><span class=\"timeline-release\">", slug(state));
            for step in alike.iter().rev() {
                out.tags([&start]);
                out.text(&step.release);
                out.tags(["</span> <span class=\"timeline-state\">"]);
                match step.version.as_deref().filter(|version| !version.is_empty()) {
                    Some(version) if status.is_some_and(|status| status.is_plain()) => {
                        out.text(version)
                    }
                    Some(version) => out.text(&format!("{version} ({label})")),
                    None => out.text(label),
                }
                out.tags(["</span></li>"]);
            }
        }
        out.tags(["\n</ol>\n"]);
        out.into_node()
    }

    /// What changed for a key in one release, under the release's name.
    fn step(&mut self, step: &Step, level: usize, nodes: &mut Vec<Node>) {
        let sources = self.sources.clone();
        nodes.push(self.plain_heading(
            level,
            [&sources.product.name, " ", &step.release].concat().into(),
            None,
        ));
        let mut line = Vec::new();
        match (step.event, step.version.as_deref().filter(|version| !version.is_empty())) {
            (Some(crate::release::Event::Dropped), _) => push_text(&mut line, "Dropped."),
            (Some(_), Some(version)) => {
                push_text(&mut line, &format!("Added at version {version}."))
            }
            (Some(_), None) => push_text(&mut line, "Added."),
            (None, Some(version)) if step.sentences.is_empty() => {
                push_text(&mut line, &format!("Version {version}."))
            }
            (None, _) => {}
        }
        if let Some(page) = sources.product.page_of(&step.release) {
            let url = &*page.url;
            let targets = match &step.entries {
                Some(section) => ["/", url, "#", &section.anchor, " /", url].concat(),
                None => ["/", url].concat(),
            };
            let start = if line.is_empty() { "See " } else { " See " };
            push_text(&mut line, start);
            line.push(Hyperlink::node(
                self.first_of(targets),
                vec![Node::Text("the release's notes".into())],
            ));
            push_text(&mut line, ".");
        }
        nodes.extend((!line.is_empty()).then_some(Node::Paragraph(line)));
        nodes.extend((!step.sentences.is_empty()).then(|| sentences(&step.sentences)));
        if let Some(note) = &step.note {
            nodes.extend(self.prose_blocks(note));
        }
        if let Some(section) = &step.entries {
            self.categories(section, level + 1, nodes);
        }
    }
}
