//! Groups a table's rows, and merges their equal leading cells.

use std::ops::Deref;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

/// How many rows each cell of a row spans.
type Spans = SmallVec<[usize; 6]>;

/// Each row's position in `rows` and its cells' rowspans, in the order in which to show them.
pub(super) fn merge<T: Eq + std::hash::Hash>(
    rows: &[impl Deref<Target = [T]>],
) -> Vec<(usize, Spans)> {
    let order = grouped_order(rows);
    let spans = rowspans(&order.iter().map(|at| &rows[*at][..]).collect::<Vec<_>>());
    order.into_iter().zip(spans).collect()
}

/// The order that puts rows with equal leading cells together, each group where it first appears.
/// The rows are all of one length.
pub(super) fn grouped_order<T: Eq + std::hash::Hash>(
    rows: &[impl Deref<Target = [T]>],
) -> Vec<usize> {
    // For each cell, the first row that has the same cells up to it. The cell before says as much
    // of those before it, so no cell is hashed twice.
    let mut first_seen: HashMap<(usize, usize, &T), usize> =
        HashMap::with_capacity_and_hasher(rows.len() * 2, Default::default());
    let (width, mut ranks) =
        (rows.first().map_or(0, |row| row.len()), Vec::with_capacity(rows.len() * 4));
    for (at, row) in rows.iter().enumerate() {
        let (mut rank, mut is_as_above) = (0, at > 0);
        for (column, cell) in row.iter().enumerate() {
            // Most cells are those of the row above, which is quicker to see than to look up.
            is_as_above = is_as_above && rows[at - 1][column] == *cell;
            rank = match is_as_above {
                true => ranks[ranks.len() - width],
                false => *first_seen.entry((column, rank, cell)).or_insert(at),
            };
            ranks.push(rank);
        }
    }
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by_key(|at| &ranks[at * width..][..width]);
    order
}

/// How many rows each cell spans; 0 for one that is covered from above. A cell merges with the one
/// above if it and all before it are equal. The last column never merges, so no row is left empty.
fn rowspans<T: PartialEq>(rows: &[&[T]]) -> Vec<Spans> {
    let mut spans: Vec<Spans> = rows.iter().map(|row| smallvec![1; row.len()]).collect();
    for at in (1..rows.len()).rev() {
        let equal = rows[at].iter().zip(rows[at - 1]).take_while(|(a, b)| a == b).count();
        let (above, below) = spans.split_at_mut(at);
        let cells = above[at - 1].iter_mut().zip(&mut below[0]);
        for (upper, lower) in cells.take(equal.min(rows[at].len().saturating_sub(1))) {
            *upper += std::mem::take(lower);
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use crate::base::IndexSet;
    use foldhash::HashSet;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_merged_table_expands_to_its_rows(rows in prop::collection::vec(prop::collection::vec(0..3_u8, 4), 0..30)) {
            let order = grouped_order(&rows);
            let grouped: Vec<&[u8]> = order.iter().map(|at| &rows[*at][..]).collect();
            let mut expanded = vec![vec![None; 4]; rows.len()];
            for (at, spans) in rowspans(&grouped).iter().enumerate() {
                prop_assert_eq!(spans[3], 1);
                for (column, span) in spans.iter().enumerate() {
                    for row in &mut expanded[at..at + span] {
                        prop_assert_eq!(row[column].replace(grouped[at][column]), None);
                    }
                }
            }
            let expanded: Vec<Vec<u8>> = expanded.into_iter().map(|row| row.into_iter().flatten().collect()).collect();
            prop_assert_eq!(&expanded, &grouped);
            prop_assert_eq!(order.iter().collect::<HashSet<_>>().len(), rows.len());
            let first_cells = grouped.chunk_by(|a, b| a[0] == b[0]).map(|group| group[0][0]);
            prop_assert!(first_cells.eq(rows.iter().map(|row| row[0]).collect::<IndexSet<_>>()));
        }
    }
}
