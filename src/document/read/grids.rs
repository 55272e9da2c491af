//! Makes the nodes of a grid, which a template has placed with `facts_table`.

use std::collections::BTreeSet;

use super::PageReader;
use super::facts::{legend_of, mark_nodes};
use crate::document::tree::{Cell, GridPart, Hyperlink, Mark, Node, Row, Sign, Table, push_text};
use crate::release::{Absence, GridCell, GridHeading, GridTab};
use crate::say;

/// About what a cell adds to a page beside its words, in bytes.
const CELL_COST: usize = 64;

/// The heading of a column or of a row, as `scope` says. `spans` are its rows and its columns.
fn heading_cell(words: Vec<Node>, scope: &'static str, spans: [usize; 2], is_pinned: bool) -> Cell {
    let class = if is_pinned { "pinned" } else { "" };
    let part = GridPart { colspan: spans[1], scope, class, details: Vec::new() };
    Cell { rowspan: spans[0], in_grid: Some(Box::new(part)), ..Cell::new(words, true) }
}

impl PageReader {
    /// One tab of a grid. `corner` names the levels of the rows' headings.
    pub(super) fn grid(&mut self, corner: &[String], tab: &GridTab) -> Table {
        let mut table = Table::default();
        for (level, headings) in tab.head.iter().enumerate() {
            let mut cells = Vec::new();
            for (at, name) in corner.iter().enumerate().filter(|_| level == 0) {
                let (words, is_last) = (vec![Node::text(name)], at + 1 == corner.len());
                cells.push(heading_cell(words, "col", [tab.head.len(), 1], is_last));
            }
            for heading in headings {
                let words = self.heading_words(heading);
                cells.push(heading_cell(words, "col", [1, heading.span], false));
            }
            table.head.push(Row { cells, is_new: false });
        }
        let mut signs = BTreeSet::new();
        for (headings, own) in &tab.rows {
            let mut cells = Vec::with_capacity(headings.len() + own.len());
            for heading in headings {
                let words = self.heading_words(heading);
                cells.push(heading_cell(words, "row", [heading.span, 1], heading.is_innermost));
            }
            cells.extend(own.iter().map(|cell| self.grid_cell(cell, &mut signs)));
            table.body.push(Row { cells, is_new: false });
            if self.expansion.has_stopped() {
                break;
            }
        }
        let words = &self.document.words;
        let meaning = |sign: Sign| words.say(&format!("sign-{}.meaning", sign.spellings().0), &[]);
        table.legend = signs.into_iter().map(|sign| (Mark::Sign(sign), meaning(sign))).collect();
        table.legend.extend(legend_of(&tab.legend, words));
        if tab.rows.iter().flat_map(|(_, cells)| cells).any(|cell| cell.is_changed) {
            table.legend.push((Mark::Changed, say!(words, "mark-changed.meaning")));
        }
        table.notes = tab.footnotes.iter().map(|note| self.table_note(note)).collect();
        table
    }

    fn heading_words(&mut self, heading: &GridHeading) -> Vec<Node> {
        let words = vec![Node::text(match &*heading.text {
            "" => say!(self.document.words, "grid-not-given"),
            text => text.into(),
        })];
        let Some(page) = &heading.page else { return words };
        vec![Hyperlink::node(self.first_of(format!("/{page}")), words)]
    }

    /// `signs` gathers those that are used.
    fn grid_cell(&mut self, cell: &GridCell, signs: &mut BTreeSet<Sign>) -> Cell {
        let mut sign = |sign: Sign| {
            signs.insert(sign);
            Node::Mark(Mark::Sign(sign))
        };
        let mut nodes = Vec::from_iter(cell.absence.map(|absence| match absence {
            Absence::NotSupported => sign(Sign::No),
            Absence::NotListed => sign(Sign::NotListed),
            Absence::NotRecorded => sign(Sign::NotRecorded),
        }));
        for (at, (value, is_limited)) in cell.values.iter().enumerate() {
            if at > 0 {
                push_text(&mut nodes, if value.name.is_empty() { " " } else { ", " });
            }
            if !value.name.is_empty() {
                self.push_name(&mut nodes, &value.name, value.url.as_ref());
            }
            if *is_limited {
                nodes.push(sign(Sign::Some));
            } else if value.name.is_empty() && value.marks.status.is_none() {
                nodes.push(sign(Sign::Yes));
            }
            nodes.extend(mark_nodes(&value.marks, &self.document.words));
        }
        nodes.extend(cell.is_changed.then_some(Node::Mark(Mark::Changed)));
        self.spend(CELL_COST + cell.details.iter().map(String::len).sum::<usize>());
        let part = GridPart { colspan: 1, scope: "", class: "", details: cell.details.clone() };
        Cell { in_grid: Some(Box::new(part)), ..Cell::new(nodes, false) }
    }
}
