//! The one parser of versions, for releases, components, minimums, ranges and changelog headings.
//!
//! `static/js/versions.js` follows the same rules.

use compact_str::CompactString;
use smallvec::SmallVec;

const SEPARATORS: [char; 4] = ['.', '-', '_', ' '];

/// The words of a pre-release, each with the name that it sorts by. Any other word sorts among these
/// by its own spelling, as in Semantic Versioning. A digit puts a word before all of those.
const BEFORE: [(&[&str], &str); 9] = [
    (&["dev"], "1"),
    (&["snapshot"], "2"),
    (&["nightly"], "3"),
    (&["alpha", "a"], "alpha"),
    (&["beta", "b"], "beta"),
    (&["milestone", "m"], "milestone"),
    (&["ea"], "milestone ea"),
    (&["pre", "preview"], "pre"),
    (&["rc", "c", "cr"], "rc"),
];
const AFTER: [&str; 8] = ["post", "p", "pl", "patch", "hotfix", "sp", "u", "update"];
const FINAL: [&str; 3] = ["final", "ga", "release"];

/// Any text, taken apart as a version such as `1:R2.0.1a-rc1+acme2`.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    /// `1`, or nothing.
    pub epoch: &'a str,
    /// `R`: all that stands before the first digit, unless that is a `v`.
    pub letters: &'a str,
    /// `2.0.1`; empty if the text has no digit.
    pub numbers: &'a str,
    /// `a`: what follows the numbers and is no suffix.
    pub tail: &'a str,
    /// `rc1`.
    pub suffix: &'a str,
    /// What the suffix makes of it.
    pub stage: Stage,
    /// `acme2`.
    pub build: &'a str,
}

/// Where a version stands among those with the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// `-rc1`, or anything after `~`.
    Before,
    /// `-1` or `-lts`, which may be a pre-release or a revision. It sorts as a pre-release.
    Unknown,
    /// It has no suffix, or one such as `.Final`.
    Bare,
    /// An unknown suffix that is said to make no pre-release.
    Revision,
    /// `.post1` or `-p1`.
    After,
}

/// What versions sort by. Two spellings of one version have the same.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey<'a> {
    letters: CompactString,
    epoch: Number<'a>,
    numbers: SmallVec<[Number<'a>; 4]>,
    tail: Vec<Token<'a>>,
    stage: Stage,
    suffix: Vec<Token<'a>>,
    build: Vec<Token<'a>>,
}

/// Digits with no zero before them, and their count first, so that they sort as numbers of any size.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Number<'a>(usize, &'a str);

/// A piece of a suffix. Where one suffix ends and another goes on, `End` is what it is compared with.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Token<'a> {
    Tilde,
    /// A word that puts a version before the one without it, as `dev` does in `rc1.dev1`.
    Early(&'static str),
    End,
    Late,
    Number(Number<'a>),
    Word(String),
}

/// What a word of a suffix means.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Before(&'static str),
    After,
    Final,
}

impl<'a> Parts<'a> {
    /// Takes `text` apart.
    pub(crate) fn of(text: &'a str) -> Self {
        let text = without_v(text);
        let (epoch, text) = match split_while(text, |c| c.is_ascii_digit()) {
            (epoch, rest) if !epoch.is_empty() && rest.starts_with([':', '!']) => {
                (epoch, &rest[1..])
            }
            _ => text.split_at(0),
        };
        let (letters, text) = split_while(text, |c| !c.is_ascii_digit());
        let (text, build) = text.split_once('+').unwrap_or((text, ""));
        let numbers = split_while(text, |c| c.is_ascii_digit() || c == '.').0.trim_end_matches('.');
        let rest = &text[numbers.len()..];
        let (tail, rest) = match leading_word(rest) {
            Some(_) => ("", rest),
            None => split_while(rest, |c| c != '-' && c != '~'),
        };
        let (stage, suffix) = suffix_in(rest);
        Self { epoch, letters, numbers, tail, suffix, stage, build }
    }

    /// The same, with an unknown suffix taken for a revision.
    pub(crate) fn as_revision(self) -> Self {
        if self.stage == Stage::Unknown { Self { stage: Stage::Revision, ..self } } else { self }
    }

    /// The same with no build.
    pub(crate) fn without_build(self) -> Self {
        Self { build: "", ..self }
    }

    /// The same with no suffix and no build.
    pub(crate) fn bare(self) -> Self {
        Self { suffix: "", stage: Stage::Bare, build: "", ..self }
    }

    /// Whether it is a pre-release, as `1.0-rc1` and `1.0.post1.dev1` are.
    pub(crate) fn is_prerelease(self) -> bool {
        let is_early = |token: &Token| *token < Token::End;
        self.stage < Stage::Bare
            || (self.stage == Stage::After && self.suffix_tokens().iter().any(is_early))
    }

    /// Whether both have the same letters before their numbers, in any case.
    pub(crate) fn has_letters_of(self, other: Self) -> bool {
        self.letters.eq_ignore_ascii_case(other.letters)
    }

    /// What it sorts by.
    pub(crate) fn key(self) -> SortKey<'a> {
        let mut numbers: SmallVec<_> = self.numbers.split('.').map(Number::of).collect();
        while numbers.last() == Some(&Number::of("0")) {
            numbers.pop();
        }
        let plain = |text| pieces(text).map(|(piece, _)| Token::plain(piece)).collect();
        SortKey {
            letters: CompactString::new(self.letters).to_ascii_lowercase(),
            epoch: Number::of(self.epoch),
            numbers,
            tail: plain(self.tail),
            stage: if self.stage == Stage::Unknown { Stage::Before } else { self.stage },
            suffix: self.suffix_tokens(),
            build: plain(self.build),
        }
    }

    /// A text that all spellings of this version share, and no other version has.
    pub(crate) fn identity(self) -> String {
        format!("{:?}", self.key())
    }

    fn suffix_tokens(self) -> Vec<Token<'a>> {
        let token = |(piece, rest)| match meaning(piece, rest) {
            Some(Meaning::Before(name)) if name < "a" || self.stage == Stage::After => {
                Token::Early(name)
            }
            Some(Meaning::Before(name)) => Token::Word(name.into()),
            Some(Meaning::After) => Token::Late,
            _ => Token::plain(piece),
        };
        let end = (self.stage != Stage::Bare).then_some(Token::End);
        pieces(self.suffix).map(token).chain(end).collect()
    }
}

impl<'a> Number<'a> {
    fn of(digits: &'a str) -> Self {
        let digits = digits.trim_start_matches('0');
        Self(digits.len(), digits)
    }
}

impl<'a> Token<'a> {
    fn plain(piece: &'a str) -> Self {
        match piece {
            "~" => Self::Tilde,
            _ if starts_with_digit(piece) => Self::Number(Number::of(piece)),
            _ => Self::Word(piece.to_lowercase()),
        }
    }
}

/// `text` without a `v` before its first digit.
pub(crate) fn without_v(text: &str) -> &str {
    text.strip_prefix(['v', 'V']).filter(|rest| starts_with_digit(rest)).unwrap_or(text)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

/// Each run of digits, each run of letters and each `~`, with all that follows it.
fn pieces(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        text = text
            .trim_start_matches(|c: char| !c.is_ascii_digit() && !c.is_alphabetic() && c != '~');
        let (piece, rest) = match text.chars().next()? {
            '~' => text.split_at(1),
            '0'..='9' => split_while(text, |c| c.is_ascii_digit()),
            _ => split_while(text, char::is_alphabetic),
        };
        text = rest;
        Some((piece, rest))
    })
}

/// A lone letter means nothing without a number, since 1.1.1a comes after 1.1.1 in the projects
/// that number so.
fn meaning(word: &str, rest: &str) -> Option<Meaning> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if word.len() == 1 && !starts_with_digit(rest.trim_start_matches(SEPARATORS)) {
        None
    } else if is_among(&AFTER) {
        Some(Meaning::After)
    } else if is_among(&FINAL) {
        Some(Meaning::Final)
    } else {
        BEFORE.iter().find(|(words, _)| is_among(words)).map(|(_, name)| Meaning::Before(name))
    }
}

/// The meaning of the word that `text` starts with after any separator, and what follows the word.
fn leading_word(text: &str) -> Option<(Meaning, &str)> {
    let (word, rest) = split_while(text.trim_start_matches(SEPARATORS), char::is_alphabetic);
    Some((meaning(word, rest)?, rest))
}

/// The suffix in what follows a version's numbers and tail.
fn suffix_in(mut text: &str) -> (Stage, &str) {
    let mut unknown = Stage::Unknown;
    while let Some((Meaning::Final, rest)) = leading_word(text) {
        (text, unknown) = (rest, Stage::Revision);
    }
    let suffix = text.trim_start_matches(SEPARATORS);
    match (suffix.strip_prefix('~'), leading_word(suffix)) {
        (Some(suffix), _) => (Stage::Before, suffix),
        (_, Some((Meaning::Before(_), _))) => (Stage::Before, suffix),
        (_, Some(_)) => (Stage::After, suffix),
        _ if suffix.is_empty() => (Stage::Bare, suffix),
        _ => (unknown, suffix),
    }
}
