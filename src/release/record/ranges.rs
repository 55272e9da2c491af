//! Ranges of versions: `1.29-1.33` is read as five, and runs of three or more are folded again.
//!
//! `static/js/versions.js` folds by the same rules.

use super::version::{Parts, Stage};
use crate::base::problem::{Code, Problem};

/// The most versions that one range may stand for.
const MOST: u64 = 1_000;
const SHORTEST_RUN: usize = 3;
/// What may stand between a range's ends.
const JOINS: [&str; 13] =
    ["-", "‐", "‑", "‒", "–", "—", "−", "--", "->", "→", "..", "to", "through"];

/// A version of numbers alone, split before its last.
#[derive(Clone, Copy)]
struct Numbered<'a> {
    start: &'a str,
    last: u64,
    /// How many digits the last number is filled to, as in 24.04.
    width: usize,
}

impl<'a> Numbered<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let Parts { letters, numbers, .. } = Parts::of(text);
        let before = text.strip_suffix(numbers)?;
        let is_number = |part: &str| (1..10).contains(&part.len());
        let is_plain = (before == letters || before.eq_ignore_ascii_case("v"))
            && letters.bytes().all(|byte| byte.is_ascii_alphabetic());
        let last = numbers.rsplit('.').next()?;
        (is_plain && numbers.split('.').all(is_number)).then_some(())?;
        let width = if last.starts_with('0') { last.len() } else { 0 };
        Some(Self { start: &text[..text.len() - last.len()], last: last.parse().ok()?, width })
    }

    fn with_last(self, last: u64) -> String {
        format!("{}{last:01$}", self.start, self.width)
    }
}

/// The two ends of a range, if `text` is nothing else. `x86-64` is none.
fn ends(text: &str) -> Option<(Numbered<'_>, Numbered<'_>)> {
    let lower = text.to_ascii_lowercase();
    JOINS.iter().find_map(|join| {
        let at = lower.find(join)?;
        let (first, last) = (text[..at].trim(), text[at + join.len()..].trim());
        let ends = Numbered::parse(first).zip(Numbered::parse(last));
        ends.filter(|_| Parts::of(first).has_letters_of(Parts::of(last)))
    })
}

/// Whether `text` holds two versions, as `1.29 until 1.33` does. `8 Update 3` and `10 (64-bit)` hold
/// one.
fn holds_two(text: &str) -> bool {
    let own = Parts::of(text);
    let has_known_suffix =
        matches!(own.stage, Stage::Before | Stage::After) || !own.build.is_empty();
    let spaced = text.replace("..", " ").replace("-bit", "bit");
    let words = spaced.split(|c: char| !c.is_alphanumeric() && c != '.');
    let versions = words.map(|word| Parts::of(word.trim_matches('.'))).filter(|word| {
        let is_dotted = word.numbers.contains('.');
        !word.numbers.is_empty()
            && word.has_letters_of(own)
            && (is_dotted || word.tail.is_empty() || word.tail == ".x")
    });
    versions.skip(1).any(|other| other.numbers.contains('.') || !has_known_suffix)
}

/// The versions that `text` stands for; `None` if it is no range.
pub(crate) fn expand(text: &str) -> Option<Result<Vec<String>, Problem>> {
    if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && !text.contains("..") {
        return None;
    }
    let Some((first, last)) = ends(text) else {
        let help =
            "write a range as 1.29-1.33, or a list as [1.29, 1.33], and any remark as a `note`";
        let message = || format!("`{text}` holds two versions, but is no range");
        return holds_two(text).then(|| Err(Problem::error(Code::Range, message()).help(help)));
    };
    let numbers = |end: Numbered<'_>| end.start.trim_start_matches(char::is_alphabetic).to_owned();
    let wrong = |code, why: &str, help: &str| {
        Err(Problem::error(code, format!("the range `{text}` {why}")).help(help))
    };
    Some(if numbers(first) != numbers(last) {
        let help = "list a range for each, such as [1.8-1.9, 2.0-2.3]";
        wrong(Code::Range, "has ends that differ before their last part", help)
    } else if last.last < first.last {
        wrong(Code::Range, "runs backwards", "write the lower version first")
    } else if last.last - first.last >= MOST {
        wrong(Code::Limit, "is over the limit of 1,000 versions", "write a minimum, such as `14+`")
    } else {
        Ok((first.last..=last.last).map(|number| first.with_last(number)).collect())
    })
}

/// The positions of `names` in groups: each run of three or more in rising order, and each other
/// name alone. A group stands where its first name did.
pub(crate) fn runs(names: &[&str]) -> Vec<Vec<usize>> {
    if names.len() < SHORTEST_RUN {
        return (0..names.len()).map(|at| vec![at]).collect();
    }
    let numbered =
        names.iter().enumerate().filter_map(|(at, name)| Some((at, Numbered::parse(name)?)));
    let mut rising: Vec<(usize, Numbered)> = numbered.collect();
    rising.sort_by_key(|(_, version)| version.last);
    let mut free: foldhash::HashMap<&str, usize> =
        rising.iter().map(|(at, _)| (names[*at], *at)).collect();
    let (mut groups, mut is_grouped) = (Vec::new(), vec![false; names.len()]);
    for (_, first) in rising {
        let following = (first.last..first.last + MOST).map(|number| first.with_last(number));
        let run: Vec<usize> = following.map_while(|name| free.get(&*name).copied()).collect();
        if run.len() >= SHORTEST_RUN {
            for &at in &run {
                free.remove(names[at]);
                is_grouped[at] = true;
            }
            groups.push(run);
        }
    }
    groups.extend((0..names.len()).filter(|at| !is_grouped[*at]).map(|at| vec![at]));
    groups.sort_by_key(|group| group.iter().min().copied());
    groups
}

/// What one of the [`runs`] of `names` is written as.
pub(crate) fn label(names: &[&str], run: &[usize]) -> String {
    match run {
        [first, .., last] => format!("{}–{}", names[*first], names[*last]),
        _ => run.iter().map(|at| names[*at]).collect(),
    }
}

/// `names`, with each run as one.
pub(crate) fn fold(names: &[&str]) -> Vec<String> {
    runs(names).iter().map(|run| label(names, run)).collect()
}

/// Whether `text` is plainly a range of versions. `1.2-3` may be one version.
pub fn is_range(text: &str) -> bool {
    let is_one_word = text.contains('-') && !text.contains(' ') && text.matches('.').count() < 2;
    !is_one_word && expand(text).is_some_and(|versions| versions.is_ok())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_range_keeps_its_spelling() {
        let expanded = |text| expand(text).map(|range| range.map(|all| all.join(" ")).ok());
        assert_eq!(expanded("1.9 – 1.11"), Some(Some("1.9 1.10 1.11".into())));
        assert_eq!(expanded("v24.09-24.10"), Some(Some("v24.09 v24.10".into())));
        assert_eq!(["1.9-2.1", "1.9-11", "3-1", "1-1001"].map(expanded), [const { Some(None) }; 4]);
        for text in ["1 to 3", "1 Through 3", "1..3", "1--3", "1 -> 3", "1→3"] {
            assert_eq!(expanded(text), Some(Some("1 2 3".into())), "{text}");
        }
        assert_eq!(expanded("R9-R10"), Some(Some("R9 R10".into())));
        for text in
            ["1.2 until 1.4", "1.2, 1.4", "1.2~1.4", "1.x-3.x", "1-3 (beta)", "1...3", "1/2"]
        {
            assert_eq!(expanded(text), Some(None), "{text}");
        }
        for text in ["1.0-rc-1", "x86-64", "1.9", "15 SP5", "11 25H2", "10 (64-bit)", "14+", "1+2"]
        {
            assert_eq!(expanded(text), None, "{text}");
        }
        assert_eq!(fold(&["1.3", "9", "1.2", "1.1", "1.5", "1.6"]), ["1.1–1.3", "9", "1.5", "1.6"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn folding_and_expanding_changes_nothing(names in prop::collection::btree_set("(|v1\\.|1\\.|R)(0?[0-9]|1[0-2]|x)", 0..60)) {
            let folded = fold(&Vec::from_iter(names.iter().map(String::as_str)));
            let expanded = folded.iter().flat_map(|text| expand(text).map_or(vec![text.clone()], Result::unwrap));
            let expanded: Vec<String> = expanded.collect();
            prop_assert_eq!(expanded.len(), names.len());
            prop_assert_eq!(BTreeSet::from_iter(expanded), names);
        }
    }
}
