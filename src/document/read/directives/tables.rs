//! `table`, `list-table` and `csv-table`.

use super::{Argument, Call, Code, Directive, PageReader, Place, Problem, Text, look};
use crate::document::tree::{Cell, Container, ContainerKind, Node, Row, Table};

/// Only `widths` counts here. The others style Sphinx's themes.
const SIZES: &[&str] = &["align", "width", "widths"];

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive { names: &["table"], argument: Argument::Title, options: &[SIZES], run: table },
    Directive {
        names: &["list-table"],
        argument: Argument::Title,
        options: &[SIZES, &["header-rows", "stub-columns"]],
        run: list_table,
    },
    Directive {
        names: &["csv-table"],
        argument: Argument::Title,
        options: &[
            SIZES,
            &["header", "header-rows", "stub-columns", "file", "encoding"],
            &["delim", "keepspace", "quote", "escape"],
        ],
        run: super::csv_table::csv_table,
    },
];

fn table(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    Ok(reader.titled_container(ContainerKind::CaptionedTable, call))
}

/// The items of a bullet list, each without its marker and its indentation.
fn list_items(text: &Text) -> Result<Vec<Text>, Problem> {
    let (mut items, mut indent): (Vec<Text>, usize) = (Vec::new(), 0);
    for line in text.lines_around_slots() {
        let content = line.trim_start_matches([' ', '\t']);
        let depth = line.len() - content.len();
        let after_marker = content.strip_prefix(['*', '-', '+']);
        let after_marker =
            after_marker.filter(|it| it.is_empty() || it.starts_with([' ', '\t', '\n']));
        match (items.last_mut(), after_marker) {
            (None, _) if content.trim().is_empty() => {}
            (Some(item), _) if depth >= indent || content.trim().is_empty() => {
                item.push(text, text.range_of(&line[depth.min(indent)..]))
            }
            (_, Some(rest)) => {
                let rest = rest.trim_start_matches([' ', '\t']);
                indent = if rest.trim().is_empty() { depth + 2 } else { line.len() - rest.len() };
                items.push(text.slice(text.range_of(rest)));
            }
            (Some(item), None) if !item.ends_with("\n\n") => {
                item.push(text, text.range_of(content))
            }
            (_, None) => {
                let message = "a list-table holds a list of rows, each a list of cells";
                let help = "start a row with `* - `, and each further cell with `  - `";
                let span = text.span(text.range_of(content.trim_end()));
                return Err(Problem::error(Code::ListTable, message).at(span).help(help));
            }
        }
    }
    Ok(items)
}

fn list_table(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let rows = list_items(&call.body)?;
    let cells = rows.iter().map(list_items).collect::<Result<Vec<_>, _>>()?;
    if let Some(at) = cells.iter().position(|row| row.len() != cells[0].len()) {
        let message =
            format!("this row has {} cells, but the first has {}", cells[at].len(), cells[0].len());
        let problem = Problem::error(Code::ListTable, message).at(rows[at].span(0..1));
        return Err(problem.help("write an empty cell as a lone `-`"));
    }
    reader.grid_table(call, &cells, 0)
}

impl PageReader {
    /// A table of `rows`, of which `given_headers` come before those that `:header-rows:` counts.
    pub(super) fn grid_table(
        &mut self,
        call: &Call,
        rows: &[Vec<Text>],
        given_headers: usize,
    ) -> Result<Vec<Node>, Problem> {
        let count = |option| Ok::<_, Problem>(call.count(option)?.unwrap_or(0));
        let (head, body) =
            rows.split_at(given_headers.saturating_add(count("header-rows")?).min(rows.len()));
        let (stubs, width) = (count("stub-columns")?, rows.iter().map(Vec::len).max().unwrap_or(0));
        self.expansion.spend(rows.len().saturating_mul(width).saturating_mul(10), &call.span);
        if self.expansion.has_stopped() {
            return Ok(Vec::new());
        }
        let shares = call.option("widths").map_or("", |widths| widths).split([' ', ',']);
        let shares = shares.filter_map(|share| share.parse::<u16>().ok());
        let shares = Vec::from_iter(shares.map(u64::from).take(width));
        let total = shares.iter().sum::<u64>().max(1);
        let title = self.line(&call.argument, Place::Line);
        let table = Table {
            head: head.iter().map(|row| self.table_row(row, width, width)).collect(),
            body: body.iter().map(|row| self.table_row(row, width, stubs)).collect(),
            widths: shares.iter().map(|share| share * 100 / total).collect(),
            ..Table::default()
        };
        let table = vec![Node::Table(Box::new(table))];
        Ok(vec![Container::node(ContainerKind::CaptionedTable, look(call), title, table)])
    }

    /// A row of `width` cells, of which the first `headings` are headings.
    fn table_row(&mut self, row: &[Text], width: usize, headings: usize) -> Row {
        let mut cells = Vec::with_capacity(width);
        for column in 0..width {
            let children = match row.get(column) {
                // Most cells are plain words, and need no parser.
                Some(cell) if is_plain(cell.trim()) && cell.slots().next().is_none() => {
                    vec![Node::Text(cell.trim().into())]
                }
                Some(cell) => crate::document::read::roles::in_cell(self.markdown(cell)),
                None => Vec::new(),
            };
            cells.push(Cell::new(children, column < headings));
        }
        Row { cells, is_new: false }
    }
}

/// A lone `-` or `*` in a cell is a mark, and not an empty list.
fn is_plain(cell: &str) -> bool {
    cell.len() <= 1
        || (cell.chars().all(|c| c.is_alphanumeric() || " ,./".contains(c)) && !cell.contains(". "))
}
