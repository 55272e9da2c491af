//! Versions, and their order.

#[cfg(test)]
mod oracles;
mod parts;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use parts::{Parts, Stage, without_v};

use crate::base::problem::{Code, Problem};

/// A release's version, which is safe as a file name and in a URL. Two are equal if their texts are.
#[derive(
    Clone,
    Debug,
    Default,
    serde::Serialize,
    derive_more::Deref,
    derive_more::Display,
    derive_more::PartialEq,
    derive_more::Eq,
)]
#[display("{text}")]
#[serde(transparent)]
pub struct Version {
    #[deref(forward)]
    text: Arc<str>,
    /// Whether its release has a suffix such as `-1`, and says `prerelease: false`.
    #[eq(skip)]
    #[serde(skip)]
    is_revision: bool,
}

impl Version {
    /// Checks that `text` is plainly a version, which starts with a digit once a leading `v` is
    /// dropped. This is for text that may as well be a word, such as a heading or a file's name.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Self::parse_name(text).ok().filter(|it| it.letters().is_empty()).ok_or_else(|| wrong(text))
    }

    /// The same where `text` is meant to name a release, so letters may come first, as in `R580`.
    pub fn parse_name(text: &str) -> Result<Self, Problem> {
        let bare = without_v(text.trim());
        let numbered = bare.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let is_valid = numbered.starts_with(|c: char| c.is_ascii_digit())
            && bare.ends_with(|c: char| c.is_ascii_alphanumeric())
            && bare.chars().all(|c| c.is_ascii_alphanumeric() || ".-+_~".contains(c))
            && bare.len() <= 100;
        is_valid.then(|| Self { text: bare.into(), is_revision: false }).ok_or_else(|| wrong(text))
    }

    /// The same version as no pre-release; `None` unless its suffix leaves that open, as `-1` does.
    pub fn as_revision(&self) -> Option<Self> {
        let is_open = Parts::of(self).stage == Stage::Unknown;
        is_open.then(|| Self { text: self.shared(), is_revision: true })
    }

    /// Whether it is final only because its release says `prerelease: false`.
    pub fn is_revision(&self) -> bool {
        self.is_revision
    }

    pub(crate) fn parts(&self) -> Parts<'_> {
        if self.is_revision { Parts::of(self).as_revision() } else { Parts::of(self) }
    }

    /// Its text, without a copy.
    pub fn shared(&self) -> Arc<str> {
        self.text.clone()
    }

    /// What stands before its first digit: `R` of `R580`.
    pub fn letters(&self) -> &str {
        self.parts().letters
    }

    /// The part before any suffix or `+build`.
    pub fn core(&self) -> &str {
        let Parts { letters, numbers, tail, .. } = self.parts();
        &self[..letters.len() + numbers.len() + tail.len()]
    }

    /// Whether it is no pre-release.
    pub fn is_final(&self) -> bool {
        !self.parts().is_prerelease()
    }

    /// Whether it is to `version` what 10.2.0-rc1 is to 10.2.0.
    pub fn is_candidate_of(&self, version: &Self) -> bool {
        !self.is_final()
            && version.is_final()
            && self.parts().bare().key() == version.parts().bare().key()
            && self < version
    }

    /// Whether it is a build of the version `name`, as `2.0.1+acme1` is of `2.0.1`.
    pub fn is_build_of(&self, name: &str) -> bool {
        let own = Parts::of(self);
        !own.build.is_empty() && own.without_build().key() == Parts::of(name.trim()).key()
    }

    /// What the spellings of one version share, such as 1.2-rc1 and 1.2.0.RC1.
    pub fn identity(&self) -> String {
        Parts::of(self).identity()
    }

    /// Its first two parts: `1.1` of `1.1.4`.
    pub fn line(&self) -> &str {
        let core = self.core();
        core.match_indices('.').nth(1).map_or(core, |(at, _)| &core[..at])
    }

    /// Whether it starts with the whole parts of `line`: 1.1.4 is in `1.1`, and 1.10 is not.
    pub fn is_in_line(&self, line: &str) -> bool {
        let mut parts = self.core().split('.').chain(std::iter::repeat("0"));
        let is_next = |part| parts.next().is_some_and(|own| natural_order(own, part).is_eq());
        without_v(line).split('.').all(is_next)
    }
}

fn wrong(text: &str) -> Problem {
    Problem::error(Code::Version, format!("`{text}` is not a version"))
        .help("a version has a number and no spaces, as 10.1.0, 10.2.0-rc1 and R580 do")
}

/// Sorts any two texts as versions. `1.0` equals `1.0.0`, and an unknown suffix makes a pre-release.
pub fn compare_versions(a: &str, b: &str) -> Ordering {
    Parts::of(a).key().cmp(&Parts::of(b).key())
}

/// Whether two components' versions are the same, but for a leading `v`.
pub fn same_version(a: &str, b: &str) -> bool {
    without_v(a) == without_v(b)
}

/// Two components' versions, unless either is other text, such as a commit's hash. Both may start
/// with the same letters, as `llvm-18.1` and `llvm-19.0` do.
fn comparable<'a>(a: &'a str, b: &'a str) -> Option<(Parts<'a>, Parts<'a>)> {
    fn parts(text: &str) -> Option<Parts<'_>> {
        const SHORTEST_HASH: usize = 7;
        let (parts, unmarked) = (Parts::of(text), text.strip_prefix('g').unwrap_or(text));
        let is_hash = unmarked.len() >= SHORTEST_HASH
            && unmarked.bytes().all(|byte| byte.is_ascii_hexdigit())
            && !text.bytes().all(|byte| byte.is_ascii_digit());
        let is_word =
            !parts.letters.is_empty() && !parts.numbers.contains('.') && !parts.tail.is_empty();
        (!is_hash && !is_word && !parts.numbers.is_empty()).then_some(parts)
    }
    parts(a).zip(parts(b)).filter(|(a, b)| a.has_letters_of(*b))
}

/// The order of two components' versions, where it is certain. It is not for `1.2` and `1.2-1`,
/// which may be a pre-release or a package's revision, nor for builds that differ in their letters.
pub fn order_of_versions(a: &str, b: &str) -> Option<Ordering> {
    let (a, b) = comparable(a, b)?;
    let order = a.key().cmp(&b.key());
    let letters = |build: &str| build.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
    let is_certain = match a.without_build().key() == b.without_build().key() {
        true => a.build.is_empty() == b.build.is_empty() && letters(a.build) == letters(b.build),
        false => order == a.as_revision().key().cmp(&b.as_revision().key()),
    };
    is_certain.then_some(order)
}

/// The order in which a changelog would have two versions; `None` if either is other text. A
/// version without a build stands for each of its builds.
pub fn order_in_changelog(a: &str, b: &str) -> Option<Ordering> {
    Some(match comparable(a, b)? {
        (a, b) if a.build.is_empty() || b.build.is_empty() => {
            a.without_build().key().cmp(&b.without_build().key())
        }
        (a, b) => a.key().cmp(&b.key()),
    })
}

/// Alphabetical order without regard to case, with runs of digits in numeric order.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            if !run[0].is_ascii_digit() {
                // An empty part of `run` is compared much sooner than a literal `&[]`.
                return (run[0].to_ascii_lowercase(), 0, &run[..0]);
            }
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            (b'0', digits.len(), digits)
        })
    }
    runs(a).cmp(runs(b))
}

/// The first part of a version: `24` of `24.04.5`, and `11` of `11 25H2`.
pub(crate) fn first_part(version: &str) -> &str {
    without_v(version).split(['.', ' ', '-']).next().unwrap_or_default()
}

impl Hash for Version {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.text.cmp(&other.text) {
            Ordering::Equal => Ordering::Equal,
            by_text => self.parts().key().cmp(&other.parts().key()).then(by_text),
        }
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_rise_by_their_numbers_and_then_by_their_suffixes() {
        let order = "1.9 v1.10 2.0.dev1 2.0-SNAPSHOT 2.0-nightly.3 2.0a1.dev2 2.0a1 2.0-alpha.2 \
            2.0b2 2.0.M1 2.0-milestone2 2.0-ea 2.0pre1 2.0_preview2 2.0c1 2.0.CR2 2.0~rc3 2.0rc10 \
            2.0 2.0+9 2.0+10 2.0-p1-rc1 2.0-p1 2.0.post2 2.0u10 2.0a 2.0p 2.0.0.1 2.0.1.dev0 1:0.1";
        let order = Vec::from_iter(order.split(' '));
        for (at, low) in order.iter().enumerate() {
            for high in &order[at + 1..] {
                assert_eq!(compare_versions(low, high), Ordering::Less, "{low} {high}");
            }
        }
    }

    #[test]
    fn case_and_separators_do_not_matter() {
        for spellings in [
            ["1.10", "1.10.0", "v1.10.0.Final", "1.10-GA", "1.10.0.RELEASE"],
            ["2.0rc1", "2.0.0.RC1", "2.0_rc_1", "2.0 RC 1", "2.0-CR01"],
        ] {
            let all = spellings.map(|spelling| Parts::of(spelling).identity());
            assert!(all.iter().all(|identity| *identity == all[0]), "{spellings:?}");
        }
    }

    #[test]
    fn a_suffix_says_whether_it_is_a_pre_release() {
        let is_final = |text| Version::parse_name(text).unwrap().is_final();
        assert!("1.1.1a 1.0.0.K 8u392 1.0-sp1 1.0+rc1 1.0.Final R580".split(' ').all(is_final));
        assert!(!"1.0-1 1.0-a 1.0~p1 1.0.M1 1.1.1a-rc1 1.0.post1.dev1".split(' ').any(is_final));
    }

    #[test]
    fn a_line_is_made_of_whole_parts() {
        let is_in = |version, line| Version::parse(version).unwrap().is_in_line(line);
        assert!(is_in("1.1.4", "1.1") && is_in("1.1.4rc1", "v1") && is_in("2.post1", "2.0"));
        assert!(!is_in("1.10", "1.1") && !is_in("11.1", "1"));
    }

    #[test]
    fn no_order_is_claimed_that_could_be_wrong() {
        for (a, b) in [
            ("9f3c2a1", "1b2c3d4"),
            ("g9f3c2a1", "g1234567"),
            ("main", "1.0"),
            ("R580", "S570"),
            ("1.2.0", "1.2.0-1"),
            ("1.2+g9abc", "1.2+g1def"),
        ] {
            assert_eq!(order_of_versions(a, b), None, "{a} {b}");
        }
        for (a, b) in [("llvm-9.0", "llvm-18.1"), ("R95", "r580"), ("1-2", "1-10"), ("1-9", "2")] {
            assert_eq!(order_of_versions(a, b), Some(Ordering::Less), "{a} {b}");
        }
        assert_eq!(order_of_versions("v0.17.0", "0.17.0"), Some(Ordering::Equal));
    }

    #[test]
    fn a_version_cannot_be_a_path() {
        for text in ["../1", "1/2", "next", "1.", "", "1:2"] {
            assert!(Version::parse_name(text).is_err(), "{text}");
        }
    }
}
