//! Says how each kind of node is written as Markdown, in every dialect.

use super::escape::escape_into;
use super::inline::code_span;
use super::{Dialect, MarkdownWriter, directive, prefixed};
use crate::base::text::escape;
use crate::document::Footnote;
use crate::document::tree::{Mark, Node, Style};
use crate::document::write::html::names_table;
use crate::document::write::icons::{icon_sign, icon_words};
use crate::say;

impl MarkdownWriter<'_> {
    /// Appends a node. `next` is the one after it in its line.
    pub(super) fn node(&mut self, out: &mut String, node: &Node, next: Option<&Node>) {
        let (dialect, is_myst) = (self.dialect, self.dialect == Dialect::Myst);
        let markdown = match node {
            Node::Text(words) => return self.words(out, words, next),
            Node::Code(code) => code_span(code),
            Node::SoftBreak if self.in_cell || dialect == Dialect::GitHub => " ".into(),
            Node::SoftBreak => "\n".into(),
            Node::LineBreak if self.in_cell || dialect == Dialect::GitHubAndMkDocs => "<br>".into(),
            Node::LineBreak => "\\\n".into(),
            Node::Span(span) => return self.append(out, &span.children),
            Node::Styled(style, children) => return self.styled(out, *style, children, next),
            Node::Badge(badge) => match self.myst_badge(badge) {
                Some(role) => role,
                None => return self.styled(out, Style::Strong, &badge.children, next),
            },
            Node::Math(math) if math.is_block && is_myst => directive("math", "", &[], &math.latex),
            Node::Math(math) if math.is_block => self.code("math", &math.latex),
            Node::Math(math) => {
                let code = code_span(&math.latex.replace('\n', " "));
                if is_myst { format!("{{math}}{code}") } else { format!("${code}$") }
            }
            Node::Abbreviation(abbreviation) => {
                let (short, meaning) = &**abbreviation;
                let both = meaning.as_ref().map(|meaning| format!("{short} ({meaning})"));
                return escape_into(out, both.as_ref().unwrap_or(short), dialect);
            }
            Node::Link(link) => {
                let text = match icon_words(&link.children) {
                    Some(words) => self.link_text(&[Node::text(words)]),
                    None => self.link_text(&link.children),
                };
                return self.link(out, &link.address, &link.title, &text);
            }
            Node::TitleOf(link) => return escape_into(out, &self.links.title(link), dialect),
            Node::Image(image) => self.image(image),
            Node::Icon(name) => icon_sign(name).into(),
            Node::Checkbox(true) => if dialect == Dialect::GitHub { "[x] " } else { "☑ " }.into(),
            Node::Checkbox(false) => if dialect == Dialect::GitHub { "[ ] " } else { "☐ " }.into(),
            Node::Mark(Mark::Note(number)) => format!("<sup>({number})</sup>"),
            Node::Mark(mark) => return escape_into(out, &self.mark_words(mark), dialect),
            Node::FootnoteMark(at) => match &self.document.footnotes[*at] {
                Footnote { number: Some(number), .. } => format!("[^{number}]"),
                Footnote { label, .. } => return escape_into(out, &format!("[^{label}]"), dialect),
            },
            Node::Footnote(at, content) => return self.keep_footnote(*at, content),
            Node::Label(at) => self.label(*at),
            Node::Html(html) if html.is_block => self.raw_html(html).trim().into(),
            Node::Html(html) => self.raw_html(html),

            Node::Paragraph(children) => self.inline(children),
            Node::Heading(at, children) => self.heading(*at, children),
            Node::Entries(entries) => entries.html.trim_end().into(),
            Node::Sections(kept) => self.blocks(&kept.nodes),
            Node::Quote(children) => prefixed("> ", "> ", &self.indented(children, false)),
            Node::List(list) => self.list(list),
            Node::Definitions(parts) | Node::KeyFacts(parts) if is_myst => {
                self.myst_definitions(parts)
            }
            Node::Definitions(parts) | Node::KeyFacts(parts) => self.definitions(parts),
            // Sphinx allows a rule of Markdown's only between two paragraphs of a section.
            Node::Rule => if is_myst { "<hr>" } else { "___" }.into(),
            Node::CodeBlock(block) if is_myst => self.myst_code(block),
            Node::CodeBlock(block) => self.code_block(block),
            Node::Table(table) => self.table(table),
            Node::Container(container) if is_myst => self.myst_container(container),
            Node::Container(container) => self.container(container),
            Node::Names(names) => {
                let summary =
                    escape(&say!(self.document.words, "show-all", count = names.rows.len()));
                format!("<details><summary>{summary}</summary>{}</details>", names_table(names))
            }
            Node::Toctree(at) => self.toctree(*at),
            // It needs the theme's styles, and its widget links to it on the site.
            Node::Chart(_) => return,
        };
        out.push_str(&markdown);
    }
}
