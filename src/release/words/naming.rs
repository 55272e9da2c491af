//! Lists and counts within a sentence. `static/js/naming.js` follows the same rules.

use crate::input::words::Words;
use crate::release::compare::naming::{Count, Naming, Share};
use crate::say;

impl Naming {
    /// The words for it, to go inside a sentence.
    pub fn say(&self, words: &Words) -> String {
        match self {
            Self::Listed(names) if names.contains(&String::new()) => {
                let others = say!(words, "naming-all-others");
                let names = names.iter().map(|name| if name.is_empty() { &others } else { name });
                join_sharing(words, &Vec::from_iter(names))
            }
            Self::Listed(names) => join_sharing(words, names),
            Self::Values(heading, values) => {
                let (noun, values) = (in_sentence(heading), join_sharing(words, values));
                say!(words, "naming-values", heading, noun, values)
            }
            Self::With(both) => {
                say!(words, "naming-with", keys = both[0].say(words), values = both[1].say(words))
            }
            Self::Counted(count, table) => count.say(words, table.rows.len()),
        }
    }
}

impl Count {
    fn say(&self, words: &Words, count: usize) -> String {
        match self {
            Self::Keys(shares, title) => {
                let shares =
                    words.all_of(&Vec::from_iter(shares.iter().map(|share| share.say(words))));
                say!(words, "count-of-keys", shares, title, noun = in_sentence(title))
            }
            Self::Facts(Some(title)) => {
                say!(words, "count-of-keys", shares = count, title, noun = in_sentence(title))
            }
            Self::Facts(None) => say!(words, "count-of-facts", count),
            Self::InRow(whole) => say!(words, "count-in-row", count, whole),
        }
    }
}

impl Share {
    fn say(&self, words: &Words) -> String {
        let Self { group, part, whole } = self;
        let Some(whole) = whole else { return say!(words, "share-of-others", part) };
        let id = if group.is_empty() { "share" } else { "share-of-group" };
        let size = match (part, whole) {
            _ if part < whole => "some",
            (_, 1) => "single",
            _ => "all",
        };
        say!(words, id, size, part, whole, group)
    }
}

/// A heading as it reads inside an English sentence: `Devices` loses its capital, and `GPUs` does not.
pub(super) fn in_sentence(heading: &str) -> String {
    let first_word = heading.split(' ').next().unwrap_or_default();
    match first_word.chars().skip(1).any(char::is_uppercase) {
        true => heading.to_owned(),
        false => first_word.to_lowercase() + &heading[first_word.len()..],
    }
}

/// The words of a name before its first with a digit: `AMD Instinct` of `AMD Instinct MI355X`. Of a
/// name without digits it is all but the last word, if that leaves two.
fn stem(name: &str) -> &str {
    let digit = name.find(|c: char| c.is_ascii_digit());
    let stem = name[..digit.unwrap_or(name.len())].rsplit_once(' ').map_or("", |(stem, _)| stem);
    if stem.contains(['(', ',']) || (digit.is_none() && !stem.contains(' ')) { "" } else { stem }
}

/// The words after a name's version, if they start with a lower-case word: ` for Linux`.
fn tail(name: &str) -> &str {
    let version_on = name.get(stem(name).len() + 1..).filter(|_| !stem(name).is_empty());
    let tail = version_on.and_then(|rest| Some(&rest[rest.find(' ')?..])).unwrap_or_default();
    if tail.trim_start().starts_with(|c: char| c.is_ascii_lowercase()) { tail } else { "" }
}

/// Joins names as `amdgpu 31.40.1, 31.40.0 and 31.30.0`, or `Tool 2 and 3 for Linux`.
pub(super) fn join_sharing<S: AsRef<str>>(words: &Words, names: &[S]) -> String {
    if let [only] = names {
        return only.as_ref().into();
    }
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let mut items = Vec::with_capacity(names.len());
    for run in
        names.chunk_by(|a, b| !stem(a).is_empty() && (stem(a), tail(a)) == (stem(b), tail(b)))
    {
        let (skipped, tail) = (stem(run[0]).len() + 1, tail(run[0]));
        let own = |(at, name): (usize, &&str)| {
            name[if at == 0 { 0 } else { skipped }..name.len() - tail.len()].to_owned()
        };
        let short: Vec<String> = run.iter().enumerate().map(own).collect();
        items.extend(if tail.is_empty() { short } else { vec![words.all_of(&short) + tail] });
    }
    words.all_of(&items)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_is_said_once_where_that_leaves_no_doubt() {
        for (names, expected) in [
            ("amdgpu 31.40.1|amdgpu 31.40.0|amdgpu 31.30.0", "amdgpu 31.40.1, 31.40.0 and 31.30.0"),
            ("Acme Big A1|Acme Big A2|Acme Small B1", "Acme Big A1, A2 and Acme Small B1"),
            (
                "Tool 1 for A|Tool 2 for A|Tool 3 for A|Tool 3 for B",
                "Tool 1, 2 and 3 for A and Tool 3 for B",
            ),
            ("Nova 1 XT|Nova 2 XT", "Nova 1 XT and 2 XT"),
            ("Acme Big|Acme Small", "Acme Big and Acme Small"),
            ("Acme Big Pro|Acme Big Max", "Acme Big Pro and Max"),
            (
                "KVM (Comet 1 guest)|KVM (Comet 2 guest)",
                "KVM (Comet 1 guest) and KVM (Comet 2 guest)",
            ),
        ] {
            assert_eq!(join_sharing(Words::english(), &Vec::from_iter(names.split('|'))), expected);
        }
    }
}
