//! Makes the nodes of a table of facts, which a template has placed with `facts_table`.

use super::PageReader;

use crate::document::ShownTable;
use crate::document::tree::{Cell, Hyperlink, Look, Mark, Node, Row, Span, Table, push_text};
use crate::input::config::DatasetSpec;
use crate::input::prose::Prose;
use crate::input::words::Words;
use crate::release::{
    ComponentRow, ComponentTable, Footnote, Marks, Status, SupportTable, Tab, TableValue,
};
use crate::say;
use crate::template::Facts;

/// About what a cell adds to a page beside its words, in bytes.
const CELL_COST: usize = 16;

fn badge(status: &Status, words: &Words) -> Mark {
    let tone = if status.is_supported() { "" } else { " not-supported" };
    Mark::Badge(Box::new((format!("{}{tone}", status.name()), status.label(words))))
}

/// The nodes that follow a value with these marks.
pub(super) fn mark_nodes(marks: &Marks, words: &Words) -> impl Iterator<Item = Node> {
    let new = marks
        .new
        .then_some(Mark::New)
        .or_else(|| marks.new_part.as_deref().map(|it| Mark::PartlyNew(it.into())));
    let notes = marks.notes.iter().map(|number| Mark::Note(*number));
    let status = marks.status.as_ref().map(|status| badge(status, words));
    status.into_iter().chain(new).chain(notes).map(Node::Mark)
}

/// The legend's line for each status.
pub(super) fn legend_of(statuses: &[Status], words: &Words) -> Vec<(Mark, String)> {
    statuses.iter().map(|status| (badge(status, words), status.meaning(words))).collect()
}

fn heading_row(headings: &[String]) -> Vec<Row> {
    let cells = headings.iter().map(|heading| Cell::new(vec![Node::text(heading)], true));
    vec![Row { cells: cells.collect(), is_new: false }]
}

impl PageReader {
    /// Counts what a placed part adds to the page, at the directive that led to it.
    pub(super) fn spend(&mut self, bytes: usize) {
        match &self.around.via {
            Some(via) => self.expansion.spend(bytes, via),
            None => self.expansion.spend(bytes, &Default::default()),
        }
    }

    /// The table, with its notes.
    pub(super) fn facts_table(&mut self, facts: &Facts, notes_id: &str, classes: &str) -> Node {
        let mut table = match facts {
            Facts::Support(table, at) => {
                let heading = self.document.headings.len().checked_sub(1);
                self.document.tables.push(ShownTable { table: table.clone(), tab: *at, heading });
                self.support_table(table, &table.tabs[*at])
            }
            Facts::Grid(grid, tab) => self.grid(&grid.corner, &grid.tabs[*tab]),
            Facts::Components(table, page) => self.component_table(table, page.as_deref()),
        };
        for number in 1..=table.notes.len() {
            self.names.take_id(&format!("{notes_id}-{number}"));
        }
        table.notes_id = notes_id.into();
        table.look = Look::of(classes);
        Node::Table(Box::new(table))
    }

    /// Adds a name, as a link if it has an address.
    pub(super) fn push_name(&mut self, line: &mut Vec<Node>, name: &str, url: Option<&Prose>) {
        self.spend(CELL_COST + name.len() + url.map_or(0, |url| url.len()));
        let Some(url) = url else { return push_text(line, name) };
        line.push(Hyperlink::node(self.data_address(url), vec![Node::Text(name.into())]));
    }

    /// The nodes of a cell whose values have pages in the dataset `history`, if that is given.
    fn values(&mut self, values: &[TableValue], history: Option<&DatasetSpec>) -> Vec<Node> {
        let mut nodes = Vec::with_capacity(1);
        for (position, value) in values.iter().enumerate() {
            if position > 0 {
                push_text(&mut nodes, ", ");
            }
            self.value(value, history, &mut nodes);
            if !value.marks.is_empty() {
                nodes.extend(mark_nodes(&value.marks, &self.document.words));
            }
        }
        nodes
    }

    /// A key leads to its history page: by its name, or by a mark if the name has its own address.
    fn value(&mut self, value: &TableValue, history: Option<&DatasetSpec>, nodes: &mut Vec<Node>) {
        let TableValue { name, url, .. } = value;
        let Some(spec) = history else { return self.push_name(nodes, name, url.as_ref()) };
        let address = self.history_link(spec, name);
        let mut words = Vec::with_capacity(1);
        self.push_name(&mut words, name, url.as_ref());
        if url.is_some() {
            nodes.extend(words);
            nodes.push(Node::Mark(Mark::History(Box::new((name.to_string(), address)))));
        } else {
            nodes.push(Hyperlink::node(address, words));
        }
    }

    fn support_table(&mut self, whole: &SupportTable, tab: &Tab) -> Table {
        let mut table = Table { head: heading_row(&whole.headings), ..Table::default() };
        table.body.reserve(tab.rows.len());
        for row in &tab.rows {
            let mut cells = Vec::with_capacity(row.cells.len());
            for cell in &row.cells {
                let nodes = self.values(cell.shown(), whole.histories[cell.column].as_deref());
                cells.push(Cell { rowspan: cell.rowspan, ..Cell::new(nodes, false) });
            }
            table.body.push(Row { cells, is_new: row.marks.new });
            if self.expansion.has_stopped() {
                break;
            }
        }
        table.legend = legend_of(&tab.legend, &self.document.words);
        table.notes = tab.footnotes.iter().map(|note| self.table_note(note)).collect();
        table
    }

    /// The content of a note below a table.
    pub(super) fn table_note(&mut self, note: &Footnote) -> Vec<Node> {
        let mut nodes = Vec::new();
        if let Some(only) = &note.only {
            let id = if note.markdown.is_some() { "note-on" } else { "only-on" };
            let words = say!(self.document.words, id, subjects = only);
            nodes.push(Node::Paragraph(vec![Node::text(words)]));
            if !note.names.is_empty() {
                nodes.push(Node::Names(Box::new(note.table.clone())));
            }
        }
        if let Some(prose) = &note.markdown {
            self.spend(prose.len());
            nodes.extend(self.prose_blocks(prose));
        }
        nodes
    }

    /// `page` is the URL of the release's own page.
    fn component_table(&mut self, components: &ComponentTable, page: Option<&str>) -> Table {
        let mut table = Table { head: heading_row(&components.headings), ..Table::default() };
        for row in &components.rows {
            let mut cells = Vec::with_capacity(row.cells.len());
            for cell in &row.cells {
                let mut nodes = match &*cell.column {
                    "version" => self.version(row, &cell.values, page),
                    _ => self.values(&cell.values, cell.history.as_deref()),
                };
                if let Some(old) = row.renamed_from.as_ref().filter(|_| cell.column == "name") {
                    let was = say!(self.document.words, "component-was", old);
                    push_text(&mut nodes, &format!(" {was}"));
                }
                nodes.extend(mark_nodes(&cell.marks, &self.document.words));
                cells.push(Cell { rowspan: cell.rowspan, ..Cell::new(nodes, false) });
            }
            table.body.push(Row { cells, is_new: row.marks.new });
            if self.expansion.has_stopped() {
                break;
            }
        }
        table.legend = legend_of(&components.legend, &self.document.words);
        table.notes = components.footnotes.iter().map(|note| self.prose_blocks(note)).collect();
        table
    }

    /// A component's version, after the one before if that differs. It leads to the component's
    /// entries if there are any: on this page, or else on the release's own.
    fn version(
        &mut self,
        row: &ComponentRow,
        versions: &[TableValue],
        page: Option<&str>,
    ) -> Vec<Node> {
        let mut nodes = Vec::new();
        if let Some(previous) = &row.previous {
            push_text(&mut nodes, &format!("{previous} ⇒ "));
        }
        for (at, TableValue { name, url, .. }) in versions.iter().enumerate() {
            if at > 0 {
                push_text(&mut nodes, ", ");
            }
            match &row.anchor {
                Some(anchor) => {
                    let elsewhere = page.map(|it| format!(" /{it}#{anchor}")).unwrap_or_default();
                    let address = self.first_of(format!("#{anchor}{elsewhere}"));
                    nodes.push(Hyperlink::node(address, vec![Node::text(&**name)]));
                }
                None => self.push_name(&mut nodes, name, url.as_ref()),
            }
            if row.default == Some(at) {
                push_text(
                    &mut nodes,
                    &format!(" {}", say!(self.document.words, "version-default")),
                );
            }
        }
        let downgrade = row.is_downgrade.then(|| say!(self.document.words, "badge-downgrade"));
        let downgrade = downgrade.map(|label| Mark::Badge(Box::new(("deprecated".into(), label))));
        [Span::themed("version", nodes)].into_iter().chain(downgrade.map(Node::Mark)).collect()
    }
}
