//! Cuts text into the terms that search can find. `static/js/terms.js` cuts queries to match.
//!
//! A word keeps the `.`, `_` and `-` inside it, so `7.1.1` and `replay-mode` are terms. Each tail
//! of a word that starts at one of its parts is a term too: `hipMemcpyAsync` also gives
//! `memcpyasync` and `async`. As a query matches the start of a term, `memcpy` finds it.

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

const LONGEST: usize = 64;
const MOST_TAILS: usize = 12;

/// Scripts that are written without spaces, and so are indexed as pairs of characters.
fn is_cjk(c: char) -> bool {
    matches!(c as u32, 0x0E00..=0x0E7F | 0x3040..=0x30FF | 0x3400..=0x9FFF | 0xAC00..=0xD7AF | 0xF900..=0xFAFF | 0x20000..=0x2FFFF)
}

/// Without accents, and with compatibility forms such as full-width letters made plain.
fn fold(text: &str) -> String {
    let signs_apart = text.chars().map(|c| if matches!(c, '™' | '℠') { ' ' } else { c });
    signs_apart.nfkd().filter(|c| !('\u{300}'..='\u{36F}').contains(c)).nfc().collect()
}

/// A name without what readers type in many ways: case, accents, spaces, a version's `v`, and any
/// punctuation but `+`, `#` and the dots of a number.
pub(super) fn as_name(text: &str) -> String {
    let plain = if text.is_ascii() { text.to_ascii_lowercase() } else { fold(text).to_lowercase() };
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    let is_kept = |(at, c): &(usize, char)| {
        let (before, after) = (&plain.as_bytes()[..*at], &plain[at + c.len_utf8()..]);
        match c {
            '.' => is_digit(before.last()) && is_digit(after.as_bytes().first()),
            'v' if before.last().is_none_or(|byte| *byte == b' ') => {
                let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
                rest.len() == after.len() || !rest.starts_with('.')
            }
            _ => is_letter_or_digit(*c) || matches!(c, '+' | '#'),
        }
    };
    plain.char_indices().filter(is_kept).map(|(_, c)| c).collect()
}

/// Calls `visit` with each term of `chunk`, which holds no space, and whether it is a whole word.
pub(super) fn each_term(chunk: &str, visit: &mut impl FnMut(&str, bool)) {
    // Most are one plain word.
    if (1..=LONGEST).contains(&chunk.len()) && chunk.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return visit(chunk, true);
    } else if chunk.is_ascii() {
        return each_word(chunk, visit);
    }
    let folded: Vec<char> = fold(chunk).chars().collect();
    for run in folded.chunk_by(|a, b| is_cjk(*a) == is_cjk(*b)) {
        if is_cjk(run[0]) {
            (0..run.len()).for_each(|at| visit(&String::from_iter(run[at..].iter().take(2)), true));
        } else {
            each_word(&String::from_iter(run), visit);
        }
    }
}

fn is_joiner(c: char) -> bool {
    matches!(c, '.' | '_' | '-')
}

fn is_letter_or_digit(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && unicode_normalization::char::is_combining_mark(c))
}

fn each_word(mut rest: &str, visit: &mut impl FnMut(&str, bool)) {
    while let Some(start) = rest.find(is_letter_or_digit) {
        rest = &rest[start..];
        let end = rest.find(|c| !is_letter_or_digit(c) && !is_joiner(c)).unwrap_or(rest.len());
        // `c++` keeps its signs, and `a+b` is two words.
        let word;
        (word, rest) = rest.split_at(if rest[end..].starts_with("++") { end + 2 } else { end });
        let word = word.trim_end_matches(is_joiner);
        let mut lower = CompactString::new(word);
        lower.make_ascii_lowercase();
        let is_one_part = word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        let starts = std::iter::once(0).chain(part_starts(word));
        for start in starts.take(if is_one_part { 1 } else { MOST_TAILS }) {
            match &lower[start..] {
                tail if tail.is_ascii() => visit(&tail[..tail.len().min(LONGEST)], start == 0),
                tail => {
                    visit(&String::from_iter(tail.to_lowercase().chars().take(LONGEST)), start == 0)
                }
            }
        }
    }
}

/// Where a word's later parts start. The parts of a version do not count, so that `1.1` does not
/// find `7.1.1`.
fn part_starts(word: &str) -> impl Iterator<Item = usize> {
    let pairs = word.chars().zip(word.char_indices().skip(1));
    let starts_part = move |(before, (at, c)): &(char, (usize, char))| match before {
        _ if is_joiner(*c) || *c == '+' => false,
        '.' => !c.is_ascii_digit() || !word[..at - 1].ends_with(|c: char| c.is_ascii_digit()),
        '_' | '-' => true,
        _ if c.is_ascii_digit() => !before.is_ascii_digit(),
        _ if c.is_uppercase() => {
            !before.is_uppercase() || word[at + c.len_utf8()..].starts_with(char::is_lowercase)
        }
        _ => false,
    };
    pairs.filter(starts_part).map(|(_, (at, _))| at)
}

#[cfg(test)]
mod tests {
    fn terms(text: &str) -> String {
        let mut found = Vec::new();
        for chunk in text.split(' ') {
            super::each_term(chunk, &mut |term, _| found.push(term.to_owned()));
        }
        found.join(" ")
    }

    #[test]
    fn versions_flags_and_identifiers_stay_whole_and_give_their_tails() {
        assert_eq!(terms("(v7.1.1)."), "v7.1.1 7.1.1");
        assert_eq!(terms("--replay-mode=kernel"), "replay-mode mode kernel");
        assert_eq!(terms("hipMemcpyAsync() C++"), "hipmemcpyasync memcpyasync async c++");
        assert_eq!(terms("MI300X"), "mi300x 300x x");
    }

    #[test]
    fn a_name_keeps_only_what_tells_it_from_another() {
        let names = ["Radeon™ PRO V710", "Acme v1.2-rc.1", "Node.js", "Max+ 395", "C#", "Café"];
        let plain = ["radeonprov710", "acme1.2rc1", "nodejs", "max+395", "c#", "cafe"];
        assert_eq!(names.map(super::as_name), plain);
    }

    #[test]
    fn accents_are_folded_and_cjk_is_paired() {
        assert_eq!(
            terms("Überträge Instinct™ GPU内存泄漏"),
            "ubertrage instinct gpu 内存 存泄 泄漏 漏"
        );
    }
}
