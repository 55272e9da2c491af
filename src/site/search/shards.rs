//! Merges the documents' terms into sorted lines of postings, and cuts those into shards.

use std::cmp::Ordering;

use compact_str::CompactString;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::SearchDocument;
use crate::base::IndexMap;

const SHARD_BYTES: usize = 48 << 10;

/// Terms are merged one group at a time, so that they are never all in a map at once. Each letter has
/// a group, as has each stretch of other characters between them.
const GROUPS: usize = 32;

/// Terms sort as their groups do.
fn group_of(term: &str) -> usize {
    match term.as_bytes().first().copied().unwrap_or_default() {
        ..b'2' => 0,
        b'2'..b'a' => 1,
        letter @ b'a'..=b'z' => 2 + usize::from(letter - b'a'),
        // Chinese and Japanese start with the bytes from E3 to E9.
        b'{'..0xE5 => 28,
        0xE5..0xE7 => 29,
        0xE7..0xE9 => 30,
        0xE9.. => 31,
    }
}

/// The terms of one document, by group.
pub(super) struct WeightedTerms {
    /// Each term, followed by a byte below 32 for its weight.
    text: Box<str>,
    /// Where each group starts in `text`, and then where the last one ends.
    starts: [u32; GROUPS + 1],
}

impl WeightedTerms {
    /// Takes each term with its weight, which is below 32.
    pub(super) fn new(terms: &[(CompactString, u8)]) -> Self {
        let mut starts = [0; GROUPS + 1];
        terms.iter().for_each(|(term, _)| starts[group_of(term) + 1] += term.len() as u32 + 1);
        (0..GROUPS).for_each(|group| starts[group + 1] += starts[group]);
        let (mut text, mut next) = (vec![0; starts[GROUPS] as usize], starts);
        for (term, weight) in terms {
            let at = &mut next[group_of(term)];
            text[*at as usize..][..term.len()].copy_from_slice(term.as_bytes());
            *at += term.len() as u32 + 1;
            text[*at as usize - 1] = *weight;
        }
        Self { text: String::from_utf8(text).expect("each weight is below 32").into(), starts }
    }

    fn in_group(&self, group: usize) -> impl Iterator<Item = (&str, u8)> {
        let mut rest = &self.text[self.starts[group] as usize..self.starts[group + 1] as usize];
        std::iter::from_fn(move || {
            let (term, after) = rest.split_at(rest.bytes().position(|byte| byte < b' ')?);
            rest = &after[1..];
            Some((term, after.as_bytes()[0]))
        })
    }
}

/// The documents that have one term. Most terms are in so few that this needs no allocation.
#[derive(Default)]
struct Postings {
    text: SmallVec<[u8; 16]>,
    last_document: u32,
}

/// Each shard's first term, and its lines.
pub(super) fn shards(documents: &[&SearchDocument]) -> Vec<(String, String)> {
    let groups = (0..GROUPS).into_par_iter().with_max_len(1);
    let groups: Vec<String> = groups.map(|group| sorted_lines(documents, group)).collect();
    let mut shards: Vec<(String, String)> = Vec::new();
    for group in groups {
        for line in group.split_inclusive('\n') {
            if shards.last().is_none_or(|(_, lines)| lines.len() + line.len() > SHARD_BYTES) {
                let term = line.split_once('\t').map_or(line, |(term, _)| term);
                shards.push((term.into(), String::with_capacity(SHARD_BYTES)));
            }
            let last = shards.len() - 1;
            shards[last].1 += line;
        }
    }
    shards
}

/// JavaScript compares strings by UTF-16 code units. That is the order of their bytes, unless they
/// part at two characters from U+E000 on.
fn order(a: &str, b: &str) -> Ordering {
    match a.bytes().zip(b.bytes()).find(|(a, b)| a != b) {
        None => a.len().cmp(&b.len()),
        Some((0xEE.., 0xEE..)) => a.encode_utf16().cmp(b.encode_utf16()),
        Some((a, b)) => a.cmp(&b),
    }
}

/// The lines of the terms in one group.
fn sorted_lines(documents: &[&SearchDocument], group: usize) -> String {
    let mut by_term: IndexMap<&str, Postings> = IndexMap::default();
    for (number, document) in (0..).zip(documents) {
        for (term, weight) in document.terms().in_group(group) {
            let Postings { text, last_document } = by_term.entry(term).or_default();
            push_base36(text, number - std::mem::replace(last_document, number));
            text.push(b'A' + weight);
        }
    }
    by_term.sort_unstable_by(|a, _, b, _| order(a, b));
    let bytes = by_term.iter().map(|(term, postings)| term.len() + postings.text.len() + 2).sum();
    let mut lines = String::with_capacity(bytes);
    for (term, postings) in &by_term {
        lines.extend([term, "\t", str::from_utf8(&postings.text).unwrap_or_default(), "\n"]);
    }
    lines
}

fn push_base36(out: &mut SmallVec<[u8; 16]>, number: u32) {
    if number >= 36 {
        push_base36(out, number / 36);
    }
    out.push(b"0123456789abcdefghijklmnopqrstuvwxyz"[number as usize % 36]);
}

#[cfg(test)]
mod tests {
    #[test]
    fn terms_are_in_the_order_of_javascript() {
        let terms = [
            "1",
            "9",
            "=a=",
            "z",
            "語",
            "한",
            "a",
            "ab",
            "b",
            "é",
            "内",
            "\u{20000}",
            "\u{20001}",
            "\u{F900}",
            "a\u{FA00}",
        ];
        for (a, b) in terms.iter().flat_map(|a| terms.map(|b| (a, b))) {
            assert_eq!(super::order(a, b), a.encode_utf16().cmp(b.encode_utf16()), "{a} {b}");
            assert!(
                super::order(a, b).is_gt() || super::group_of(a) <= super::group_of(b),
                "{a} {b}"
            );
        }
    }
}
