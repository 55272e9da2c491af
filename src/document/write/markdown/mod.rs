//! Writes a document as Markdown, to be read away from the site.
//!
//! What a [`Dialect`] has no syntax for becomes the nearest thing that it has, or the plain HTML
//! that GitHub lets through.

mod addresses;
mod anchors;
mod escape;
mod html;
mod inline;
mod myst;
mod nodes;
mod tables;

pub use escape::destination;
pub use myst::{MYST_EXTENSIONS, directive};

use crate::base::text::escape;
use crate::document::tree::{CodeBlock, Container, ContainerKind, Definition, List, Node};
use crate::document::{Document, Link};
use crate::say;

/// Parts two blocks that would otherwise run together, and shows nothing.
const SEPARATOR: &str = "<!-- -->";

/// Who is to read the Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// GitHub, in a release's body too, where a line end is a break and `@name` tells that person.
    GitHub,
    /// GitHub, and MkDocs too, whose parser is older than CommonMark.
    GitHubAndMkDocs,
    /// Sphinx, with MyST-Parser and sphinx-design.
    Myst,
}

/// Says where the links into the site lead.
pub trait Links {
    /// The address. Without one, only the link's text is written.
    fn address(&self, link: &Link) -> Option<String>;

    /// The same inside raw HTML, where no Markdown parser will adjust it.
    fn address_in_html(&self, link: &Link) -> Option<String> {
        self.address(link)
    }

    /// The title of what the link leads to.
    fn title(&self, link: &Link) -> String;

    /// The names under which links will look for the place that has this id.
    fn names_of(&self, _id: &str) -> Vec<String> {
        Vec::new()
    }
}

/// The document as Markdown, with a final line end.
pub fn markdown(document: &Document, dialect: Dialect, links: &dyn Links) -> String {
    let mut writer = MarkdownWriter {
        document,
        dialect,
        links,
        footnotes: Vec::new(),
        anchors: anchors::Anchors::default(),
        sections: Vec::new(),
        depth: 0,
        is_indented: false,
        in_cell: false,
        in_link: false,
        in_heading: false,
    };
    let mut blocks =
        vec![writer.blocks(&document.nodes), writer.waiting_labels().trim_end().into()];
    writer.footnotes.sort();
    blocks.extend(writer.footnotes.into_iter().map(|(_, footnote)| footnote));
    let text = paragraphs(blocks) + "\n";
    // MkDocs takes a first line such as `Status: old` for a setting, and hides it.
    let after_word =
        text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_".contains(c));
    match dialect == Dialect::GitHubAndMkDocs && after_word.starts_with(':') {
        true => paragraphs([SEPARATOR.into(), text]),
        false => text,
    }
}

struct MarkdownWriter<'a> {
    document: &'a Document,
    dialect: Dialect,
    links: &'a dyn Links,
    /// The footnotes that have been passed, to be written at the end: numbers and definitions.
    footnotes: Vec<(usize, String)>,
    anchors: anchors::Anchors,
    /// The levels of the headings above what is being written.
    sections: Vec<usize>,
    /// How many lists, quotes and containers lie around what is being written.
    depth: usize,
    /// Whether its lines will get a prefix, as in a list or a quote.
    is_indented: bool,
    /// Whether what is being written is a cell of a table with pipes, and so must stay on its line.
    in_cell: bool,
    /// Whether it is the text of a link or an image, which can hold no other link.
    in_link: bool,
    /// Whether it is a heading, where `@name` is a name and no mention.
    in_heading: bool,
}

/// Joins the blocks that are not empty, so that none runs into the next.
fn paragraphs(blocks: impl IntoIterator<Item = String>) -> String {
    let mut out = String::new();
    for block in blocks.into_iter().filter(|block| !block.is_empty()) {
        if !out.is_empty() {
            out += "\n\n";
            if would_join(out.trim_end(), &block, true) {
                out.extend([SEPARATOR, "\n\n"]);
            }
        }
        out += &block;
    }
    out
}

/// For a line that starts a list's item, whether the list is numbered.
fn item_kind(line: &str) -> Option<bool> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.len() < line.len();
    let after = rest.strip_prefix(if is_numbered { '.' } else { '-' })?;
    (after.is_empty() || after.starts_with([' ', '\n'])).then_some(is_numbered)
}

/// Whether `next` would be read as more of the list, the code or the quote that ends `text`. MkDocs
/// joins even lists of different kinds, and quotes.
fn would_join(text: &str, next: &str, is_for_mkdocs: bool) -> bool {
    let last_line = text.lines().next_back().unwrap_or_default();
    let open_list =
        || item_kind(text.lines().rfind(|line| !line.is_empty() && !line.starts_with(' '))?);
    match item_kind(next) {
        Some(kind) => open_list().is_some_and(|open| is_for_mkdocs || open == kind),
        None if next.starts_with("    ") => last_line.starts_with("    ") || open_list().is_some(),
        None => is_for_mkdocs && next.starts_with('>') && last_line.starts_with('>'),
    }
}

/// Puts `first` before the first line, and `rest` before the others.
fn prefixed(first: &str, rest: &str, text: &str) -> String {
    let prefixes = std::iter::once(first).chain(std::iter::repeat(rest));
    let line = |(prefix, line): (&str, &str)| match line {
        "" => prefix.trim_end().to_owned(),
        _ => [prefix, line].concat(),
    };
    Vec::from_iter(prefixes.zip(text.split('\n')).map(line)).join("\n")
}

/// More backticks than any run of them in `code` has.
pub fn backticks(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

impl MarkdownWriter<'_> {
    fn blocks(&mut self, nodes: &[Node]) -> String {
        self.blocks_of(nodes, false)
    }

    /// `is_item` if they are all the content of a list's item.
    fn blocks_of(&mut self, nodes: &[Node], is_item: bool) -> String {
        let (mut out, mut last): (String, Option<&Node>) = (String::new(), None);
        for run in nodes.chunk_by(|a, b| !a.is_block() && !b.is_block()) {
            let node = &run[0];
            let block = self.labelled(|writer| {
                if node.is_block() { writer.block(node) } else { writer.inline(run) }
            });
            if block.is_empty() {
                continue;
            }
            if let Some(last) = last {
                let is_for_mkdocs = self.dialect == Dialect::GitHubAndMkDocs;
                let would_join = would_join(&out, &block, is_for_mkdocs);
                // A blank line after the words of a tight list's item would make the list loose.
                let can_follow = !is_for_mkdocs || (is_item && matches!(node, Node::List(_)));
                let is_tight = !last.is_block() && can_follow && ends_a_paragraph(node);
                out += if is_tight { "\n" } else { "\n\n" };
                if would_join {
                    out.extend([SEPARATOR, "\n\n"]);
                }
            }
            out += &block;
            last = Some(node);
        }
        out
    }

    fn nested(&mut self, nodes: &[Node]) -> String {
        self.depth += 1;
        let text = self.blocks(nodes);
        self.depth -= 1;
        text
    }

    /// Blocks whose lines will get a prefix.
    fn indented(&mut self, nodes: &[Node], is_item: bool) -> String {
        let outside = (self.depth, self.is_indented);
        (self.depth, self.is_indented) = (self.depth + 1, true);
        let text = self.blocks_of(nodes, is_item);
        (self.depth, self.is_indented) = outside;
        text
    }

    fn block(&mut self, node: &Node) -> String {
        let mut out = String::new();
        self.node(&mut out, node, None);
        out
    }

    fn heading(&mut self, at: usize, children: &[Node]) -> String {
        let heading = &self.document.headings[at];
        let (mut level, plain) = (heading.level, [Node::text(&*heading.text)]);
        let children = if children.is_empty() { &plain } else { children };
        // Sphinx warns of a level that is skipped.
        if self.dialect == Dialect::Myst && self.depth == 0 {
            self.sections.retain(|above| *above < level);
            self.sections.push(level);
            level = self.sections.len();
        }
        self.in_heading = true;
        let mut title = self.inline(children).replace("\\\n", "<br>").replace('\n', " ");
        self.in_heading = false;
        // Closing signs are dropped. To MkDocs, the one in `C#` is such a sign too.
        let words = title.trim_end_matches('#');
        if words.ends_with(' ')
            || (self.dialect == Dialect::GitHubAndMkDocs && !words.ends_with('\\'))
        {
            title = format!("{words}{}", "\\#".repeat(title.len() - words.len()));
        }
        format!("{} {}{title}", "#".repeat(level), self.heading_anchors(at))
    }

    /// MkDocs numbers every list from 1, so one that goes on from another is HTML. Inside a list or a
    /// quote it reads no Markdown in HTML, so there the numbers are words.
    fn continued_list(&mut self, start: u64, list: &List) -> String {
        if self.is_indented {
            let items = (start..).zip(&list.items).map(|(number, item)| {
                let is_line = |node: &Node| !node.is_block() || matches!(node, Node::Paragraph(_));
                let gap = if item.first().is_none_or(is_line) { " " } else { "\n\n" };
                prefixed("-   ", "    ", &format!("{number}\\.{gap}{}", self.indented(item, true)))
            });
            return items.collect::<Vec<_>>().join("\n\n");
        }
        let item = |item: &Vec<Node>| {
            format!("<li markdown=\"block\">\n\n{}\n\n</li>\n", self.nested(item))
        };
        let items: String = list.items.iter().map(item).collect();
        format!("<ol start=\"{start}\" markdown=\"1\">\n{items}</ol>")
    }

    fn list(&mut self, list: &List) -> String {
        if self.dialect == Dialect::GitHubAndMkDocs
            && let Some(start) = list.start.filter(|start| *start != 1)
        {
            return self.continued_list(start, list);
        }
        let items: Vec<String> = list.items.iter().map(|item| self.indented(item, true)).collect();
        let mut is_loose =
            list.items.iter().flatten().any(|node| matches!(node, Node::Paragraph(_)));
        // MkDocs wants four spaces before an item's further blocks, and an empty line after them.
        let mut width = 0;
        if self.dialect == Dialect::GitHubAndMkDocs {
            is_loose |= items.iter().any(|item| item.contains("\n\n"));
            width = if list.items.iter().flatten().any(Node::is_block) { 4 } else { 0 };
        }
        let marked = (0..).zip(items).map(|(index, item)| {
            let marker = list.start.map_or("- ".into(), |start| format!("{}. ", start + index));
            let marker = format!("{marker:width$}");
            prefixed(&marker, &" ".repeat(marker.len()), &item)
        });
        marked.collect::<Vec<_>>().join(if is_loose { "\n\n" } else { "\n" })
    }

    /// GitHub has no definition lists, so each term is in bold, before its meanings.
    fn definitions(&mut self, parts: &[Definition]) -> String {
        let mut blocks = Vec::new();
        for entry in parts.chunk_by(|_, next| matches!(next, Definition::Meaning(_))) {
            match entry {
                [Definition::Term(term), Definition::Meaning(line)]
                    if !line.iter().any(Node::is_block) =>
                {
                    blocks.push(format!("{}: {}", self.bold(term), self.part_of_line(line).trim()))
                }
                _ => blocks.extend(entry.iter().map(|part| match part {
                    Definition::Term(term) => self.bold(term),
                    Definition::Meaning(meaning) => self.blocks(meaning),
                })),
            }
        }
        paragraphs(blocks)
    }

    fn code_block(&mut self, block: &CodeBlock) -> String {
        let caption = self.inline(block.caption.as_deref().unwrap_or_default());
        paragraphs([caption, self.code(&block.language, &block.code)])
    }

    fn code(&self, language: &str, code: &str) -> String {
        // MkDocs reads no fence inside a list or a quote.
        if self.dialect == Dialect::GitHubAndMkDocs && self.is_indented {
            return prefixed("    ", "    ", code.trim_matches('\n'));
        }
        let (fence, language) = (backticks(code, 3), language.replace('`', ""));
        let line_end = if code.is_empty() || code.ends_with('\n') { "" } else { "\n" };
        format!("{fence}{language}\n{code}{line_end}{fence}")
    }

    fn container(&mut self, Container { kind, title, children, .. }: &Container) -> String {
        use ContainerKind::*;
        match kind {
            Admonition { kind, .. } => {
                // GitHub has five alerts, which take no title and work only at the top level.
                let is_alert =
                    matches!(&**kind, "note" | "tip" | "important" | "warning" | "caution");
                let content = match is_alert && self.depth == 0 && self.dialect == Dialect::GitHub {
                    true => {
                        format!("[!{}]\n{}", kind.to_uppercase(), self.indented(children, false))
                    }
                    false => paragraphs([self.bold(title), self.indented(children, false)]),
                };
                prefixed("> ", "> ", &content)
            }
            Dropdown { is_open } => {
                let open = if *is_open { " open" } else { "" };
                let inside = self.holds_markdown();
                let summary = match self.html_line(title) {
                    Some(html) if html.is_empty() => {
                        format!(">{}", escape(&say!(self.document.words, "details")))
                    }
                    Some(html) => format!(">{html}"),
                    None => format!("{inside}>\n\n{}\n\n", self.inline(title)),
                };
                let start = format!("<details{open}{inside}><summary{summary}</summary>");
                paragraphs([start, self.nested(children), "</details>".into()])
            }
            Figure => paragraphs([self.blocks(children), self.blocks(title)]),
            Card(card) => {
                let blocks = [self.blocks(&card.header), self.bold(title), self.blocks(children)];
                let link = card.link.as_ref().map(|(address, name)| self.named_link(address, name));
                paragraphs(blocks.into_iter().chain(link))
            }
            TabSet(_)
            | Tab { .. }
            | Grid(_)
            | Picture
            | CaptionedTable
            | Rubric
            | Division
            | Paragraph
            | Widget(_) => paragraphs([self.bold(title), self.blocks(children)]),
        }
    }

    fn toctree(&mut self, at: usize) -> String {
        let toctree = &self.document.toctrees[at];
        let mut items = Vec::new();
        for entry in toctree.entries.iter().filter(|entry| !toctree.is_hidden && !entry.is_glob) {
            let title = entry.title.clone().unwrap_or_else(|| self.links.title(&entry.link));
            let address = crate::document::Address::Inside(entry.link.clone().into());
            items.push(format!("- {}", self.named_link(&address, &title)));
        }
        items.join("\n")
    }

    /// GitHub drops a footnote that nothing mentions, so such a one becomes plain blocks.
    fn keep_footnote(&mut self, at: usize, content: &[Node]) {
        let footnote = &self.document.footnotes[at];
        let (number, content) =
            (footnote.number.unwrap_or_default(), self.indented(content, false));
        self.footnotes.push(match footnote.is_mentioned {
            true => (number, prefixed(&format!("[^{number}]: "), "    ", &content)),
            false => (number, content),
        });
    }
}

/// Whether a block can start on the line below a paragraph's last.
fn ends_a_paragraph(node: &Node) -> bool {
    match node {
        Node::List(list) => {
            list.start.is_none_or(|start| start == 1)
                && list.items.first().is_some_and(|item| !item.is_empty())
        }
        Node::CodeBlock(block) => block.caption.is_none(),
        Node::Html(html) => {
            matches!(html.parts.first(), Some(crate::document::tree::HtmlPart::Markup(markup)) if markup.trim_start().starts_with("<details"))
        }
        Node::Quote(_) | Node::Heading(..) | Node::Names(_) => true,
        _ => false,
    }
}
