//! Spares serde_yaml the rows that it has read before.
//!
//! A release's dataset is mostly a copy of the one before. So each thread keeps the rows of the long
//! lists that it parsed last. Those that a text has again are left out of what serde_yaml is given, and
//! their nodes are put in as the cursor comes to them.
//!
//! Rows are found by their indentation alone, which is a guess: a line in a long text may look like
//! one. The cursor never comes to such a line as to an item, and the caller then parses the whole text.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;

use crate::base::text::{range_in, whole_lines};
use crate::input::data::Node;

/// A text with fewer rows is parsed whole, and leaves nothing behind.
const FEWEST_ROWS: usize = 8;
/// Past this many bytes of rows, a thread forgets them all. Their nodes take about ten times as much.
const MOST_BYTES: usize = 256 << 10;

/// What a row was read as.
pub(super) struct Parsed {
    /// Its value.
    pub node: Node,
    /// How many nodes that has.
    pub size: usize,
    /// How many levels they fill, or more.
    pub height: usize,
}

/// One thread's rows by their text, each with the offset at which it stood.
#[derive(Default)]
struct Known {
    rows: HashMap<Box<str>, Rc<(Parsed, usize)>>,
    bytes: usize,
}

thread_local! {
    static KNOWN: RefCell<Known> = RefCell::default();
}

/// An item of a list without brackets, other than its first and its last. So leaving rows out changes
/// neither how a list starts nor how it ends.
struct Row {
    /// The offset of its list's first dash.
    list: usize,
    /// From its dash to the next item's, so that its text says how far it is indented.
    range: Range<usize>,
    known: Option<Rc<(Parsed, usize)>>,
}

/// The rows of one text. By default there are none.
#[derive(Default)]
pub(super) struct Rows<'a> {
    text: &'a str,
    all: Vec<Row>,
}

impl<'a> Rows<'a> {
    /// Finds the rows of the outermost lists of `text`, and looks them up.
    pub(super) fn of(text: &'a str) -> Self {
        // The open list's column, its first dash and its latest.
        let (mut all, mut open) = (Vec::new(), None::<(usize, usize, usize)>);
        for line in whole_lines(text) {
            let column = line.bytes().take_while(|byte| *byte == b' ').count();
            let (words, dash) = (&line.as_bytes()[column..], range_in(text, line).start + column);
            let is_item = matches!(words, [b'-', b' ' | b'\n', ..]);
            open = match open {
                _ if matches!(words, [b'\n' | b'#', ..]) => open,
                Some((indent, ..)) if column > indent => open,
                Some((indent, list, last)) if is_item && column == indent => {
                    all.extend((last > list).then_some(Row {
                        list,
                        range: last..dash,
                        known: None,
                    }));
                    Some((indent, list, dash))
                }
                _ => is_item.then_some((column, dash, dash)),
            };
        }
        if all.len() < FEWEST_ROWS {
            return Self::default();
        }
        KNOWN.with_borrow(|known| {
            for row in &mut all {
                row.known = known.rows.get(&text[row.range.clone()]).cloned();
            }
        });
        Self { text, all }
    }

    /// The text without the rows that are known.
    pub(super) fn rest(&self) -> String {
        let (mut rest, mut done) = (String::new(), 0);
        for row in self.all.iter().filter(|row| row.known.is_some()) {
            rest += &self.text[done..row.range.start];
            done = row.range.end;
        }
        rest + &self.text[done..]
    }

    /// Whether the text has no rows, or too few.
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether each known row has been taken.
    pub(super) fn are_all_taken(&self) -> bool {
        self.all.iter().all(|row| row.known.is_none())
    }

    /// The position of the first row that starts at `offset` or after it.
    pub(super) fn position_at(&self, offset: usize) -> usize {
        self.all.partition_point(|row| row.range.start < offset)
    }

    /// Keeps `item`, if it is all that the row before `position` holds. `list` is the offset of its
    /// list's first dash, and `end` that of the next token.
    pub(super) fn learn(&self, position: usize, list: usize, end: usize, item: Parsed) {
        let before = position.checked_sub(1).map(|at| &self.all[at]);
        let Some(row) = before.filter(|row| row.list == list && row.range.end == end) else {
            return;
        };
        let text = &self.text[row.range.clone()];
        let after_dash = self.text.get(row.range.start + 1..item.node.range().start);
        // Anchors, aliases and tags reach beyond their row, and a comment may be reported.
        if !after_dash.is_some_and(|it| it.trim_ascii().is_empty())
            || text.bytes().any(|byte| matches!(byte, b'&' | b'*' | b'!' | b'#'))
            || text.len() > MOST_BYTES
        {
            return;
        }
        KNOWN.with_borrow_mut(|known| {
            if known.bytes + text.len() > MOST_BYTES {
                *known = Known::default();
            }
            known.bytes += text.len();
            known.rows.insert(text.into(), Rc::new((item, row.range.start)));
        });
    }

    /// The row at `position` and its end, if it is known, and is the item of `list` whose dash is at `dash`.
    pub(super) fn take(
        &mut self,
        position: usize,
        list: usize,
        dash: usize,
    ) -> Option<(Parsed, usize)> {
        let row =
            self.all.get_mut(position).filter(|it| it.list == list && it.range.start == dash)?;
        let (parsed, stood_at) = &*row.known.take()?;
        Some((Parsed { node: parsed.node.moved(*stood_at, dash), ..*parsed }, row.range.end))
    }
}
