//! Tables as HTML, with their marks, legends and notes.

use compact_str::ToCompactString;

use super::{Html, HtmlWriter};
use crate::base::text::escape;
use crate::document::tree::{Align, Cell, Mark, Node, Row, Table};
use crate::release::NameTable;
use crate::say;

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
        self.out.push("<ul class=\"legend\"");
        self.out.attribute("aria-label", &say!(self.document.words, "legend"));
        self.out.push(">");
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
                self.out.attribute(name, &span.to_compact_string());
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
        self.out.push("<details>");
        self.out.element("summary", &[("aria-label", &say!(self.document.words, "details"))], "");
        details.iter().for_each(|sentence| self.out.element("p", &[], sentence));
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
        let (words, out) = (&self.document.words, &mut self.out);
        match mark {
            Mark::Badge(badge) => {
                let [class, label] = [&badge.0, &badge.1].map(|text| escape(text));
                out.push(&format!(" <span class=\"badge {class}\">{label}</span>"));
            }
            Mark::Stage(days) => {
                let attributes = [
                    ("data-active-until", &*days[0]),
                    ("data-end-of-life", &days[1]),
                    ("data-extended-until", &days[2]),
                ];
                out.element("span", &attributes, "");
            }
            Mark::New | Mark::Changed => {
                let (class, label) = match mark {
                    Mark::New => ("new-mark", say!(words, "mark-new.label")),
                    _ => ("changed-mark", say!(words, "mark-changed.label")),
                };
                let attributes = [("class", class), ("role", "img"), ("aria-label", &label)];
                out.element("span", &attributes, "");
            }
            Mark::PartlyNew(names) => {
                let label = escape(&say!(words, "mark-partly-new", names));
                out.push(&format!(" <span class=\"new-part\">{label}</span>"));
            }
            Mark::Sign(sign) => {
                let class = sign.spellings().0;
                let label = escape(&words.say(&["sign-", class].concat(), &[]));
                out.push(&format!("<span class=\"sign {class}\"><span>{label}</span></span>"));
            }
            Mark::History(history) => {
                out.push("<a class=\"history-link\"");
                self.address("href", &history.1);
                self.out.attribute("title", &say!(words, "history-of", name = history.0));
                self.out.push("></a>");
            }
            Mark::Note(number) => {
                out.push("<a class=\"note-mark\"");
                out.attribute("href", &format!("#{}-{number}", self.notes_id));
                out.attribute("data-number", &number.to_string());
                out.attribute("aria-label", &say!(words, "table-note", number));
                out.push("></a>");
            }
        }
    }

    /// Writes what a count stands for, folded.
    pub(super) fn names(&mut self, names: &NameTable) {
        let summary = escape(&say!(self.document.words, "show-all", count = names.rows.len()));
        self.out.push(&format!("<details class=\"names\"><summary>{summary}</summary>"));
        self.out.push(&format!("{OPEN_TABLE_WRAPPER}{}</div></details>\n", names_table(names)));
    }
}

/// What a count stands for, as a table on one line.
pub(in crate::document::write) fn names_table(names: &NameTable) -> String {
    fn row(out: &mut Html, tag: &str, cells: &[impl AsRef<str>]) {
        out.push("<tr>");
        cells.iter().for_each(|cell| out.element(tag, &[], cell.as_ref()));
        out.push("</tr>");
    }
    let mut out = Html::default();
    out.push("<table><thead>");
    row(&mut out, "th", &names.headings);
    out.push("</thead><tbody>");
    names.rows.iter().for_each(|cells| row(&mut out, "td", cells));
    out.text + "</tbody></table>"
}
