//! Tables as Markdown: with pipes where those can say it, and otherwise as HTML.

use super::{Dialect, MarkdownWriter, paragraphs};
use crate::base::text::escape;
use crate::document::tree::{Align, Cell, Mark, Node, Row, Table};
use crate::say;

impl MarkdownWriter<'_> {
    /// A table, and its notes below it.
    pub(super) fn table(&mut self, table: &Table) -> String {
        let fits_pipes = table.head.len() == 1
            && !table.head[0].cells.is_empty()
            && table.body.iter().all(|row| row.cells.len() == table.head[0].cells.len())
            && table.cells().all(|cell| self.fits_pipes(cell));
        let mut blocks =
            vec![if fits_pipes { self.pipe_table(table) } else { self.html_table(table) }];
        let explained = |(mark, meaning): &(Mark, String)| {
            let words = match mark {
                Mark::Sign(sign) => format!("{} {meaning}", sign.spellings().1),
                other => format!("{} {meaning}", self.mark_words(other).trim_start()),
            };
            format!("- {}", self.part_of_line(&[Node::text(words)]))
        };
        blocks.push(table.legend.iter().map(explained).collect::<Vec<_>>().join("\n"));
        for (number, note) in (1..).zip(&table.notes) {
            let (mark, content) = (format!("<sup>({number})</sup>"), self.nested(note));
            // A label has to stand on a line of its own.
            let starts_with_words = matches!(note.first(), Some(Node::Paragraph(_)))
                && !content.lines().next().is_some_and(|line| line.ends_with(")="));
            blocks.push(format!("{mark}{}{content}", if starts_with_words { " " } else { "\n\n" }));
        }
        paragraphs(blocks)
    }

    /// A mark in plain words, as it follows its value.
    pub(super) fn mark_words(&self, mark: &Mark) -> String {
        let words = &self.document.words;
        let label = match mark {
            Mark::Badge(badge) => badge.1.clone(),
            Mark::New => say!(words, "mark-new"),
            Mark::PartlyNew(names) => say!(words, "mark-partly-new", names),
            Mark::Changed => say!(words, "mark-changed"),
            Mark::Note(number) => number.to_string(),
            Mark::Sign(sign) => {
                let (class, character) = sign.spellings();
                return format!("{character} {}", words.say(&format!("sign-{class}"), &[]));
            }
            Mark::History(_) | Mark::Stage(_) => return String::new(),
        };
        format!(" ({label})")
    }

    fn fits_pipes(&self, cell: &Cell) -> bool {
        // MkDocs would show the backslash that a `|` in code needs.
        let is_spoiled = |node: &Node| {
            self.dialect == Dialect::GitHubAndMkDocs
                && matches!(node, Node::Code(code) if code.contains('|'))
        };
        cell.rowspan == 1
            && cell.colspan() == 1
            && details_of(cell).is_empty()
            && line_of(cell).is_some_and(|line| !line.iter().any(is_spoiled))
    }

    fn pipe_table(&mut self, table: &Table) -> String {
        let rule = table.head[0].cells.iter().map(|cell| match cell.align {
            Align::Start => "---|",
            Align::Center => ":-:|",
            Align::Right => "--:|",
        });
        let mut lines =
            vec![self.pipe_row(&table.head[0]), format!("|{}", rule.collect::<String>())];
        lines.extend(table.body.iter().map(|row| self.pipe_row(row)));
        lines.join("\n")
    }

    fn pipe_row(&mut self, row: &Row) -> String {
        let mut line = String::from("|");
        self.in_cell = true;
        for cell in &row.cells {
            let content = self.part_of_line(line_of(cell).unwrap_or_default());
            line += &format!(" {} |", content.trim().replace('|', "\\|").replace('\n', " "));
        }
        self.in_cell = false;
        line
    }

    fn html_table(&mut self, table: &Table) -> String {
        let is_all_html = table.cells().all(|cell| self.html_content(cell).is_some());
        let inside = if is_all_html { "" } else { self.holds_markdown() };
        // Sphinx's themes style a table that has one of these classes.
        let class = if self.dialect == Dialect::Myst { " class=\"docutils table\"" } else { "" };
        let mut out = format!("<table{class}{inside}>\n");
        let groups = [("thead", &table.head), ("tbody", &table.body)];
        for (tag, rows) in groups.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            out += &format!("<{tag}{inside}>\n");
            for row in rows {
                let cells = Vec::from_iter(row.cells.iter().map(|cell| self.html_cell(cell)));
                // MkDocs looks for an element that holds Markdown only at the start of a line.
                let gap = if is_all_html { "" } else { "\n" };
                out += &format!("<tr{inside}>{gap}{}{gap}</tr>\n", cells.join(gap));
            }
            out += &format!("</{tag}>\n");
        }
        out + "</table>"
    }

    /// A cell's content as HTML, if all of it can be that.
    fn html_content(&self, cell: &Cell) -> Option<String> {
        Some(self.html_line(line_of(cell)?)?.trim().to_owned())
    }

    fn html_cell(&mut self, cell: &Cell) -> String {
        let tag = if cell.is_heading { "th" } else { "td" };
        let mut attributes = String::new();
        for (name, span) in [("rowspan", cell.rowspan), ("colspan", cell.colspan())] {
            if span > 1 {
                attributes += &format!(" {name}=\"{span}\"");
            }
        }
        if let Some(part) = cell.in_grid.as_ref().filter(|part| !part.scope.is_empty()) {
            attributes += &format!(" scope=\"{}\"", part.scope);
        }
        let details: String =
            details_of(cell).iter().map(|words| format!("<p>{}</p>", escape(words))).collect();
        let content = match self.html_content(cell) {
            Some(html) if details.is_empty() => html,
            Some(html) => format!("<details><summary>{html}</summary>{details}</details>"),
            None => {
                if self.dialect == Dialect::GitHubAndMkDocs {
                    attributes += " markdown=\"block\"";
                }
                // Markdown counts inside HTML only between blank lines.
                format!("\n\n{}\n\n{details}", self.nested(&cell.children))
            }
        };
        format!("<{tag}{attributes}>{content}</{tag}>")
    }
}

/// The sentences that a cell of a grid opens to.
fn details_of(cell: &Cell) -> &[String] {
    cell.in_grid.as_ref().map_or(&[], |part| &part.details)
}

/// A cell's content, if that is no more than one line.
fn line_of(cell: &Cell) -> Option<&[Node]> {
    match &cell.children[..] {
        [Node::Paragraph(line)] => Some(line),
        nodes => Some(nodes).filter(|nodes| !nodes.iter().any(Node::is_block)),
    }
}
