//! CSV, as spreadsheets save it.

mod table;

use std::ops::Range;

pub use table::{MOST_TITLE_ROWS, below_header, best_rows, check_values, values, without_guard};

use super::{Data, MAX_NODES, Node};
use crate::base::problem::{Code, Problem, Span};

/// The rows that are not empty, each a list of text cells. Without a `delimiter`, it is taken
/// from Excel's `sep=` line, or is whichever of comma, semicolon and tab fits the rows best.
///
/// A cell's range is its spelling, quotes included. A row's is its first line.
pub fn rows(
    text: &str,
    delimiter: Option<u8>,
    locate: &dyn Fn(Range<usize>) -> Span,
) -> Result<Vec<Node>, Problem> {
    let (declared, skipped) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\n', ..] => (Some(*delimiter), 6),
        _ => (None, 0),
    };
    let body = &text[skipped..];
    let delimiter = delimiter.or(declared).unwrap_or_else(|| guess_delimiter(body));
    let cleaned = Unspaced::new(body, delimiter);
    if let Some(at) = cleaned.unclosed_quote {
        let problem = Problem::error(Code::Csv, "this quote is never closed");
        let help = "close it, and write a quote inside a quoted cell twice";
        return Err(problem.at(locate(skipped + at..skipped + at + 1)).help(help));
    }
    let (mut rows, mut nodes) = (Vec::new(), 0);
    for record in reader(&cleaned.bytes, delimiter).records() {
        let record =
            record.map_err(|e| Problem::error(Code::Csv, e.to_string()).at(locate(0..0)))?;
        let row_start = record.position().map_or(0, |position| position.byte() as usize);
        let start = cleaned.original(row_start);
        let start = text.len() - text.get(skipped + start..).unwrap_or("").trim_start().len();
        let range = start..start + text[start..].find('\n').unwrap_or(text.len() - start);
        nodes += record.len() + 1;
        if nodes > MAX_NODES {
            let problem =
                Problem::error(Code::Limit, "this file is over the limit of 2,000,000 cells");
            return Err(problem.at(locate(range)));
        }
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            let mut cells = Vec::with_capacity(record.len());
            for (value, place) in record.iter().zip(cleaned.cells(row_start, delimiter)) {
                let spelling = trimmed(text, skipped + place.start..skipped + place.end);
                cells.push(Node::new(Data::Text(value.trim().into()), spelling));
            }
            rows.push(Node::new(Data::List(cells.into()), range));
        }
    }
    Ok(rows)
}

/// `range` less the white space at its two ends.
fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let range = text.floor_char_boundary(range.start)..text.floor_char_boundary(range.end);
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}

/// Turns rows into mappings keyed by the first row.
pub fn with_headers(
    rows: &[Node],
    locate: &dyn Fn(Range<usize>) -> Span,
) -> Result<Vec<Node>, Problem> {
    let Some((first, rows)) = rows.split_first() else { return Ok(Vec::new()) };
    let headers = first.items();
    let mut seen = foldhash::HashSet::default();
    if let Some(twice) = headers.iter().find(|h| !h.name().is_empty() && !seen.insert(h.name())) {
        let problem =
            Problem::error(Code::RepeatedKey, format!("the column `{}` is repeated", twice.name()));
        return Err(problem.at(locate(first.range())).help("give each column its own name"));
    }
    let mapping = |row: &Node| {
        if row.items().iter().skip(headers.len()).any(|cell| !cell.name().is_empty()) {
            let (cells, columns) = (row.items().len(), headers.len());
            let message = format!("this row has {cells} cells, but the header has {columns}");
            return Err(Problem::error(Code::Csv, message)
                .at(locate(row.range()))
                .note("the first row is the header", locate(first.range()))
                .help(
                    "quote cells that hold the delimiter, and remove any title above the header",
                ));
        }
        let blank = Node::new(Data::Text("".into()), row.range());
        let cells = row.items().iter().cloned().chain(std::iter::repeat(blank));
        let entries = headers.iter().cloned().zip(cells);
        let unnamed_and_empty = |(k, v): &(Node, Node)| k.name().is_empty() && v.name().is_empty();
        Ok(Node::new(Data::Map(entries.filter(|e| !unnamed_and_empty(e)).collect()), row.range()))
    };
    rows.iter().map(mapping).collect()
}

fn reader(bytes: &[u8], delimiter: u8) -> ::csv::Reader<&[u8]> {
    ::csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(bytes)
}

/// The delimiter under which most of the first rows have as many cells as the first.
fn guess_delimiter(text: &str) -> u8 {
    let fit = |delimiter: &u8| {
        let records = reader(text.as_bytes(), *delimiter).into_byte_records().take(50).flatten();
        let filled = records.filter(|row| !row.as_slice().trim_ascii().is_empty());
        let widths: Vec<usize> = filled.map(|row| row.len()).collect();
        let first = widths.first().copied().filter(|width| *width > 1);
        (widths.iter().filter(|width| Some(**width) == first).count(), first)
    };
    [b'\t', b';', b','].into_iter().max_by_key(fit).unwrap_or(b',')
}

/// The text without the spaces that people type between a delimiter and an opening quote, which
/// would make the csv crate read the quote as a letter.
struct Unspaced {
    bytes: Vec<u8>,
    /// For each removed space, the offset in `bytes` where it stood.
    removed: Vec<usize>,
    unclosed_quote: Option<usize>,
}

impl Unspaced {
    fn new(text: &str, delimiter: u8) -> Self {
        let mut out = Self { bytes: Vec::new(), removed: Vec::new(), unclosed_quote: None };
        let (mut starts_cell, mut just_closed) = (true, None);
        for (at, byte) in text.bytes().enumerate() {
            let closed = just_closed.take();
            match byte {
                b'"' if out.unclosed_quote.is_some() => just_closed = out.unclosed_quote.take(),
                b'"' if starts_cell || closed.is_some() => out.unclosed_quote = closed.or(Some(at)),
                b' ' if starts_cell => {
                    out.removed.push(out.bytes.len());
                    continue;
                }
                _ => {}
            }
            starts_cell = out.unclosed_quote.is_none() && (byte == delimiter || byte == b'\n');
            out.bytes.push(byte);
        }
        out
    }

    /// The offset in the text that an offset in `bytes` stands for, before any removed spaces.
    fn original(&self, offset: usize) -> usize {
        offset + self.removed.partition_point(|at| *at < offset)
    }

    /// The ranges in the text of the cells from the offset `at` of `bytes` on, past empty lines.
    fn cells(&self, mut at: usize, delimiter: u8) -> impl Iterator<Item = Range<usize>> {
        while matches!(self.bytes.get(at), Some(b'\n' | b'\r')) {
            at += 1;
        }
        std::iter::from_fn(move || {
            let rest = self.bytes.get(at..)?;
            let end = at + cell_length(rest, delimiter);
            let cell = self.original(at)..self.original(end);
            at = end + 1;
            Some(cell)
        })
    }
}

/// The length of the cell that `bytes` starts with.
fn cell_length(bytes: &[u8], delimiter: u8) -> usize {
    // A quote opens only at the cell's start, or straight after a closing one.
    let (mut in_quotes, mut may_open) = (false, true);
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == b'"' && (in_quotes || may_open) {
            (in_quotes, may_open) = (!in_quotes, true);
        } else if !in_quotes && [delimiter, b'\n', b'\r'].contains(&byte) {
            return at;
        } else {
            may_open = false;
        }
    }
    bytes.len()
}

/// The delimiter of one of Python's CSV dialects. `auto` leaves it to be worked out.
pub fn delimiter_of(dialect: &str) -> Result<Option<u8>, Problem> {
    match dialect {
        "excel" | "unix" => Ok(Some(b',')),
        "excel-tab" => Ok(Some(b'\t')),
        "auto" => Ok(None),
        _ => Err(Problem::error(Code::Option, format!("there is no CSV dialect `{dialect}`"))
            .suggest(dialect, ["excel", "excel-tab", "unix", "auto"])),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_has_the_range_of_its_own_spelling() {
        let text = "sep=;\na; a ;  \"b;\"\"c\"\"\" \n\n  \n\"two\nlines\";;5\" é;";
        let rows = rows(text, None, &|_| Span::default()).unwrap();
        let cells: Vec<&Node> = rows.iter().flat_map(Node::items).collect();
        let spellings: Vec<&str> = cells.iter().map(|cell| &text[cell.range()]).collect();
        assert_eq!(spellings, ["a", "a", "\"b;\"\"c\"\"\"", "\"two\nlines\"", "", "5\" é", ""]);
        assert_eq!((cells[0].range(), cells[1].range()), (6..7, 9..10));
    }
}
