//! Tables as HTML, with their marks, legends and notes.

use super::HtmlWriter;
use crate::base::text::escape_into;
use crate::document::tree::{Align, Cell, Mark, Node, Row, Table};
use crate::release::NameTable;

/// Every table sits in one of these, which scrolls where the table is too wide.
pub(super) const OPEN_TABLE_WRAPPER: &str = "<div class=\"table-wrap\">";

impl<'a> HtmlWriter<'a> {
    /// Writes a table, and its notes below it.
    pub(super) fn table(&mut self, table: &'a Table) {
        self.notes_id = &table.notes_id;
        self.out.push(OPEN_TABLE_WRAPPER);
        self.open_tag("table", "", &table.look);
        self.out.push(">\n");
        for width in &table.widths {
            self.out.push("<col");
            self.style(&format!("width:{width}%"));
            self.out.push(">");
        }
        self.rows("<thead>", table, &table.head, "</thead>");
        self.rows("<tbody>\n", table, &table.body, "</tbody>");
        self.out.push("</table></div>\n");
        self.legend(&table.legend);
        for (number, note) in (1..).zip(&table.notes) {
            self.out.push("<div class=\"table-note\"");
            self.out.attribute("id", &format!("{}-{number}", table.notes_id));
            self.between(&format!(" data-number=\"{number}\">\n"), note, "</div>\n");
        }
    }

    fn legend(&mut self, legend: &[(Mark, String)]) {
        if legend.is_empty() {
            return;
        }
        self.out.push("<ul class=\"legend\" aria-label=\"Legend\">");
        for (mark, meaning) in legend {
            self.out.push("<li>");
            self.mark(mark);
            self.out.push(" ");
            self.out.escaped(meaning);
            self.out.push("</li>");
        }
        self.out.push("</ul>\n");
    }

    fn rows(&mut self, open: &str, table: &'a Table, rows: &'a [Row], close: &str) {
        if rows.is_empty() {
            return;
        }
        self.out.push(open);
        for row in rows {
            self.out.push(if row.is_new { "<tr class=\"new\">" } else { "<tr>" });
            row.cells.iter().for_each(|cell| self.cell(table, cell));
            self.out.push("</tr>\n");
        }
        self.out.push(close);
    }

    fn cell(&mut self, table: &'a Table, cell: &'a Cell) {
        self.out.push(if cell.is_heading { "<th" } else { "<td" });
        for (name, span) in [("rowspan", cell.rowspan), ("colspan", cell.colspan())] {
            if span > 1 {
                self.out.attribute(name, &span.to_string());
            }
        }
        let class = match cell.align {
            Align::Start => cell.in_grid.as_ref().map_or("", |part| part.class),
            Align::Center => "text-center",
            Align::Right => "text-right",
        };
        self.optional("scope", cell.in_grid.as_ref().map_or("", |part| part.scope));
        self.optional("class", class);
        match cell.in_grid.as_ref().filter(|_| cell.is_heading) {
            // The theme keeps this in view while the cell that it is in scrolls by.
            Some(_) => self.between("><span>", &cell.children, "</span>"),
            None => self.between(">", &cell.children, ""),
        }
        if let Some(part) = cell.in_grid.as_ref().filter(|part| !part.details.is_empty()) {
            self.cell_details(table, cell, &part.details);
        }
        self.out.push(if cell.is_heading { "</th>" } else { "</td>" });
    }

    /// What a cell of a grid opens to. The theme stretches the empty summary over the whole cell.
    fn cell_details(&mut self, table: &'a Table, cell: &Cell, details: &[String]) {
        self.out.push("<details><summary aria-label=\"Details\"></summary>");
        for sentence in details {
            self.out.push("<p>");
            self.out.escaped(sentence);
            self.out.push("</p>");
        }
        let numbers = cell.children.iter().filter_map(|node| match node {
            Node::Mark(Mark::Note(number)) => Some(*number),
            _ => None,
        });
        // Anything else may hold an id, which a page can have only once. It is in the note below.
        let is_repeatable = |node: &&Node| matches!(node, Node::Paragraph(_));
        for number in numbers.collect::<indexmap::IndexSet<_>>() {
            table.notes[number - 1].iter().filter(is_repeatable).for_each(|node| self.node(node));
        }
        self.out.push("</details>");
    }

    /// The theme draws "new" and the numbers of notes, so that a cell's text is its data alone.
    pub(super) fn mark(&mut self, mark: &Mark) {
        match mark {
            Mark::Status(status) => {
                let tone = if status.is_supported() { "" } else { " not-supported" };
                self.out.push(" <span");
                self.out.attribute("class", &format!("badge {}{tone}", status.name()));
                self.out.push(">");
                self.out.escaped(&status.label(crate::input::words::Words::english()));
                self.out.push("</span>");
            }
            Mark::New => self.out.push(
                "<span class=\"new-mark\" role=\"img\" aria-label=\"new in this release\"></span>",
            ),
            Mark::PartlyNew(names) => {
                self.out.push(" <span class=\"new-part\">new: ");
                self.out.escaped(names);
                self.out.push("</span>");
            }
            Mark::Changed => self
                .out
                .push("<span class=\"changed-mark\" role=\"img\" aria-label=\"changed\"></span>"),
            Mark::Sign(sign) => {
                let (class, _, words) = sign.spellings();
                self.out.push(&format!("<span class=\"sign {class}\"><span>{words}</span></span>"));
            }
            Mark::History(history) => {
                let (name, address) = &**history;
                self.out.push("<a class=\"history-link\"");
                self.address("href", address);
                self.out.attribute("title", &format!("History of {name}"));
                self.out.push("></a>");
            }
            Mark::Note(number) => {
                self.out.push("<a class=\"note-mark\"");
                self.out.attribute("href", &format!("#{}-{number}", self.notes_id));
                self.out
                    .push(&format!(" data-number=\"{number}\" aria-label=\"Note {number}\"></a>"));
            }
        }
    }

    /// Writes what a count stands for, folded.
    pub(super) fn names(&mut self, names: &NameTable) {
        let count = names.rows.len();
        self.out.push(&format!("<details class=\"names\"><summary>Show all {count}</summary>"));
        self.out.push(&format!("{OPEN_TABLE_WRAPPER}{}</div></details>\n", names_table(names)));
    }
}

/// What a count stands for, as a table on one line.
pub(in crate::document::write) fn names_table(names: &NameTable) -> String {
    fn row(out: &mut String, tag: &str, cells: &[impl AsRef<str>]) {
        out.push_str("<tr>");
        for cell in cells {
            out.extend(["<", tag, ">"]);
            escape_into(out, cell.as_ref());
            out.extend(["</", tag, ">"]);
        }
        out.push_str("</tr>");
    }
    let mut out = String::from("<table><thead>");
    row(&mut out, "th", &names.headings);
    out.push_str("</thead><tbody>");
    names.rows.iter().for_each(|cells| row(&mut out, "td", cells));
    out + "</tbody></table>"
}
