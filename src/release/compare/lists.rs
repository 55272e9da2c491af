//! Folds a run of versions in a list of facts.
//!
//! `static/js/naming.js` follows the same rules for the compare page.

use crate::base::IndexMap;

use crate::release::record::ranges;

/// Makes `Comet 1–3` of `Comet 1`, `Comet 2` and `Comet 3`. Each wording comes with its version, which
/// is empty outside a column of ranges.
pub(crate) fn fold_wordings<'a>(
    worded: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Vec<String> {
    let mut frames: IndexMap<(&str, &str), Vec<&str>> = IndexMap::default();
    for (wording, version) in worded {
        let is_part = |c: char| c.is_alphanumeric() || c == '.';
        let stands_alone = |at: &usize| {
            !wording[..*at].ends_with(is_part)
                && !wording[at + version.len()..].starts_with(is_part)
        };
        let find = || wording.match_indices(version).map(|(at, _)| at).find(stands_alone);
        match (!version.is_empty()).then(find).flatten() {
            Some(at) => frames
                .entry((&wording[..at], &wording[at + version.len()..]))
                .or_default()
                .push(version),
            None => frames.entry((wording, "")).or_default().push(""),
        }
    }
    let framed = |(&(start, end), versions): (&(&str, &str), &Vec<&str>)| {
        Vec::from_iter(ranges::fold(versions).iter().map(|run| [start, &**run, end].concat()))
    };
    frames.iter().flat_map(framed).collect()
}
