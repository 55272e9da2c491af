//! Maps a value back to its spelling: a YAML scalar, a CSV cell, or the content of a code span.

use std::ops::Range;

use super::{Origin, Run, Text};
use crate::base::files::Source;

/// A part of a value, and the offset in its spelling that it is a copy of.
type Piece = (Range<usize>, Option<usize>);

/// Walks a value and its spelling in step. Decoding takes off quotes and changes white space, so
/// the other characters pair off in order. After a backslash escape they no longer do, and the
/// rest is one piece that is no copy.
fn pieces(spelling: &str, value: &str) -> Vec<Piece> {
    let mut at = match spelling.as_bytes().first() {
        _ if spelling == value => return vec![(0..value.len(), Some(0))],
        Some(b'"' | b'\'') if spelling.get(1..spelling.len() - 1) == Some(value) => {
            return vec![(0..value.len(), Some(1))];
        }
        Some(b'|' | b'>') if spelling.contains('\n') => spelling.find('\n').unwrap_or(0),
        Some(b'"' | b'\'') => 1,
        _ => 0,
    };
    let quote = spelling.chars().next().filter(|c| matches!(c, '"' | '\''));
    let mut pieces: Vec<Piece> = Vec::new();
    for (offset, c) in value.char_indices() {
        if !spelling[at..].starts_with(c) {
            if c.is_whitespace() && !pieces.is_empty() {
                continue;
            }
            let skipped =
                |other: char| other != c && (other.is_whitespace() || Some(other) == quote);
            at = spelling.len() - spelling[at..].trim_start_matches(skipped).len();
        }
        let copied_from = spelling[at..].starts_with(c).then_some(at);
        let continues = pieces.last().is_some_and(|(range, from)| {
            from.is_some_and(|from| from + offset - range.start == at)
        });
        if copied_from.is_none() || !continues {
            if let Some((range, _)) = pieces.last_mut() {
                range.end = offset;
            }
            pieces.push((offset..value.len(), copied_from));
        }
        if copied_from.is_none() {
            break;
        }
        at += c.len_utf8();
    }
    pieces
}

impl Text {
    /// The `value` that is spelled at `range` of a file.
    pub fn decoded_from(source: &Source, range: Range<usize>, value: &str) -> Self {
        let spelling = source.text.get(range.clone()).unwrap_or_default();
        Self::from_pieces(spelling, value, |copied_from| match copied_from {
            Some(at) => Origin::Copied(source.path.clone(), range.start + at),
            None => Origin::Replaces(source.span(range.clone())),
        })
    }

    /// The `value` that is spelled at `range` of this text.
    pub fn decoded(&self, range: Range<usize>, value: &str) -> Self {
        let spelling = self.get(range.clone()).unwrap_or_default();
        if spelling == value {
            return self.slice(range);
        }
        let mut text = Self::from_pieces(spelling, value, |copied_from| {
            let start = range.start + copied_from.unwrap_or(0);
            match self.run_at(start) {
                Some(run) if copied_from.is_some() && self.slot_at(start).is_none() => {
                    run.origin.skip(start.saturating_sub(run.start))
                }
                _ => Origin::Replaces(self.span(range.clone())),
            }
        });
        for run in &mut text.runs {
            run.is_generated |= self.is_generated(range.start);
        }
        text
    }

    fn from_pieces(spelling: &str, value: &str, origin: impl Fn(Option<usize>) -> Origin) -> Self {
        let mut runs: Vec<Run> = pieces(spelling, value)
            .into_iter()
            .map(|(part, from)| Run::new(part.start, origin(from)))
            .collect();
        if runs.is_empty() {
            runs.push(Run::new(0, origin(None)));
        }
        runs.shrink_to_fit();
        Self { string: value.to_owned(), runs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::path::SitePath;

    /// What is spelled at the place to which the value's `word` is mapped.
    fn mapped<'a>(spelling: &'a str, value: &str, word: &str) -> &'a str {
        let source = Source { path: SitePath::new("a.yaml"), text: spelling.into() };
        let text = Text::decoded_from(&source, 0..spelling.len(), value);
        let at = value.rfind(word).unwrap();
        &spelling[text.span(at..at + word.len()).range.start..]
    }

    #[test]
    fn each_word_is_mapped_to_its_own_spelling() {
        assert_eq!(mapped("| # ab\n  ab\n    ab\n  c", "ab\n  ab\nc", "ab"), "ab\n  c");
        assert_eq!(mapped("one\n   two three", "one two three", "three"), "three");
        assert_eq!(mapped("'it''s\n  so'", "it's so", "so"), "so'");
        assert_eq!(mapped("\"a \"\"b\"\" c\"", "a \"b\" c", "c"), "c\"");
    }

    #[test]
    fn what_follows_an_escape_stands_for_the_whole_value() {
        assert_eq!(mapped("\"a\\u00e9 b\"", "a\u{e9} b", "b"), "\"a\\u00e9 b\"");
    }
}
